#!/usr/bin/env bash
# The example with its own SDL loop builds against an install, and plays.
set -euo pipefail

make -s -j"$(nproc)" check-sdl-loop

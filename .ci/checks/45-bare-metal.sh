#!/usr/bin/env bash
# The freestanding part fits a microcontroller, and draws there what it does here.
set -euo pipefail

make -s -j"$(nproc)" STRICT=1 bare-metal

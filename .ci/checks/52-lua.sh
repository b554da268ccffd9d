#!/usr/bin/env bash
set -euo pipefail

make -s -j"$(nproc)" check-lua

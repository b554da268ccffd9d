#!/usr/bin/env bash
# The freestanding part builds with no C library and no floating point, and has no variables
# outside functions.
set -euo pipefail

make -s -j"$(nproc)" STRICT=1 check-freestanding

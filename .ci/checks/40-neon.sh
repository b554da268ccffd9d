#!/usr/bin/env bash
# The NEON kernels draw what the scalar ones do, and an ARMv7 without NEON is not given them.
set -euo pipefail

tools/packages.sh install cross
make -s -j"$(nproc)" STRICT=1 check-neon

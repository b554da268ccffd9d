#!/usr/bin/env bash
# The benchmark's scenes take no more instructions than they did.
set -euo pipefail

tools/packages.sh install cross
make -s -j"$(nproc)" STRICT=1 check-counts

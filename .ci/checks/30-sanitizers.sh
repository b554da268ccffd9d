#!/usr/bin/env bash
# The tests under ASan and UBSan. With the argument "compile", it only builds them.
set -euo pipefail

goal=(test)
[[ ${1:-} != compile ]] || goal=(-j"$(nproc)" test-programs)
make -s "${goal[@]}" BUILD=build/sanitized SANITIZE=address,undefined CFLAGS=-O1

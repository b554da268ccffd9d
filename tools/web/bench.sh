#!/usr/bin/env bash
# Compares the samples' speed in WebAssembly with that of this machine's SSE2 kernels: see speed.c.
set -euo pipefail

printf '%-16s %8s %8s %6s\n' sample 'SSE2 us' 'web us' ratio
for replay in tests/samples/*.replay; do
    name=$(basename "$replay" .replay)
    native=$("$BUILD/speed" "roms/$name" "$replay")
    web=$(node --no-liftoff tools/web/run.js "$BUILD/cross/web/speed.wasm" "roms/$name" "$replay")
    awk '{ printf "%-16s %8d %8d %6.2f\n", $1, $2, $3, $3 / $2 }' <<<"$name ${native##*$'\n'} ${web##*$'\n'}"
done

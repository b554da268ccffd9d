#!/usr/bin/env bash
# Fails if a benchmark scene takes over 2% more instructions a frame than counts.txt says: see
# make check-counts in mk/counts.mk. With REPIN=1 it rewrites that file instead.
set -euo pipefail

pinned=tools/devices/counts.txt
counted=$BUILD/counts.txt
qemu() { env -i "$(command -v "$1")" -plugin "$BUILD/counter.so" "${@:2}"; }

for scene in parallax lit sprites swarm; do
    qemu qemu-x86_64 -cpu Haswell-v4,check=off "$BUILD/scenes" "$scene" avx2 2>/dev/null |
        awk -v scene="$scene" '{ print "x86-64", scene, $2 }'
    qemu qemu-arm -cpu cortex-a7 "$BUILD/armhf/scenes" "$scene" neon |
        awk -v scene="$scene" '{ print "armhf", scene, $2 }'
done >"$counted"
compiler="gcc $(cc -dumpfullversion)"
[[ -z ${REPIN:-} ]] || { echo "$compiler" && cat "$counted"; } >"$pinned"

if [[ $(head -n 1 "$pinned") != "$compiler" ]]; then
    cat "$counted"
    echo "NOT COMPARED: $pinned is for $(head -n 1 "$pinned"), and this is $compiler."
    [[ ${CI:-} != true ]]
    exit
fi
tail -n +2 "$pinned" | paste - "$counted" | awk '{
    worse = !$6 || $6 > $3 * 1.02
    printf "%-7s %-9s %9d %+6.1f%%%s\n", $1, $2, $6, ($6 / $3 - 1) * 100, worse ? "  TOO MANY" : ""
    failed += worse
} END { exit failed > 0 }'

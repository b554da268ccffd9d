#!/usr/bin/env bash
# Fails if a benchmark scene takes over 2% more instructions a frame than counts.txt says: see
# make check-counts in mk/devices.mk. With REPIN=1 it rewrites that file instead.
set -euo pipefail

pinned=tools/devices/counts.txt
counted=$BUILD/counts.txt
qemu() { env -i "$(command -v "$1")" -plugin "$BUILD/counter.so" "${@:2}"; }

count() {
    case $1 in
    x86-64) qemu qemu-x86_64 -cpu Haswell-v4,check=off "$BUILD/scenes" "$2" avx2 2>/dev/null ;;
    armhf) qemu qemu-arm -cpu cortex-a7 "$BUILD/armhf/scenes" "$2" neon ;;
    esac | awk -v name="$1 $2" '$1 == "mean" { count = $2 } END { print name, count + 0 }'
}

for scene in $("$BUILD/scenes"); do
    count x86-64 "$scene" >"$counted.other" &
    count armhf "$scene"
    wait $!
    cat "$counted.other"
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
    worse = $1 != $4 || $2 != $5 || !$6 || $6 > $3 * 1.02
    printf "%-7s %-17s %9d %+6.1f%%%s\n", $1, $2, $6, ($3 ? $6 / $3 - 1 : 0) * 100, worse ? "  TOO MANY" : ""
    failed += worse
} END { exit failed > 0 }'

#!/usr/bin/env bash
# Refuses a core that is too large, exports more than retro_*, or needs more than the C library.
# Usage: tools/dist/check-core.sh NEWEST_GLIBC|'' CORE...
set -euo pipefail

newest=$1
shift

refuse() {
    echo "$core $1" >&2
    exit 1
}

for core in "$@"; do
    size=$(wc -c <"$core")
    ((size < 2500000)) || refuse "has $size bytes, which is past 2.5 MB"

    exported=$(readelf -W --dyn-syms "$core" | awk '$5 ~ /GLOBAL|WEAK/ && $7 != "UND" { print $8 }')
    grep -qx retro_run <<<"$exported" || refuse "does not export retro_run"
    if others=$(grep -v ^retro_ <<<"$exported"); then refuse "exports $others"; fi

    # Before glibc 2.34, threads were in a file of their own.
    needed=$(readelf -d "$core" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p')
    if others=$(grep -vE '^(lib(c|m|pthread)\.so|ld-)' <<<"$needed"); then refuse "needs $others"; fi

    glibc=$(readelf -V "$core" | sed -n 's/.*GLIBC_\([0-9.]*\).*/\1/p' | sort -V | tail -1)
    [[ -z $newest ]] || printf '%s\n' "$glibc" "$newest" | sort -CV || refuse "needs glibc $glibc"
    echo "  $core: $size bytes; needs ${needed//$'\n'/ }${glibc:+; glibc $glibc}"
done

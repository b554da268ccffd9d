#!/usr/bin/env bash
# Refuses a core that is too large, exports more than retro_*, or needs more than its system has.
# Usage: tools/dist/check-core.sh NEWEST_GLIBC|'' CORE...
set -euo pipefail
# shellcheck source=tools/dist/llvm.sh
source "$(dirname "$0")/llvm.sh"

newest=$1
shift

refuse() {
    echo "$core $1" >&2
    exit 1
}

# Each of these sets `exported`, `needed`, `allowed` (a pattern for the second) and `most` bytes.
# Only Linux runs on handhelds, so the others are built for speed and have more room.

read_so() {
    exported=$(readelf -W --dyn-syms "$core" | awk '$5 ~ /GLOBAL|WEAK/ && $7 != "UND" { print $8 }')
    needed=$(readelf -d "$core" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p')
    # Before glibc 2.34, threads were in a file of their own.
    allowed='^(lib(c|m|pthread)\.so|ld-)' most=2500000
    glibc=$(readelf -V "$core" | sed -n 's/.*GLIBC_\([0-9.]*\).*/\1/p' | sort -V | tail -1)
    [[ -z $newest ]] || printf '%s\n' "$glibc" "$newest" | sort -CV || refuse "needs glibc $glibc"
}

read_dll() {
    exported=$(llvm readobj --coff-exports "$core" | sed -n 's/^ *Name: \(..*\)/\1/p')
    needed=$(llvm readobj --coff-imports "$core" | sed -n 's/^ *Name: //p' |
        sed 's/^api-ms-win-crt-.*/UCRT/' | sort -u)
    allowed='^(UCRT|KERNEL32\.dll|ADVAPI32\.dll)$' most=3000000
}

read_dylib() {
    [[ $(llvm lipo -archs "$core" | xargs -n 1 | sort | xargs) == 'arm64 x86_64' ]] ||
        refuse 'is not for both arm64 and x86_64'
    # Apple's own CPUs run nothing that is not signed.
    [[ $(llvm objdump --macho --arch=arm64 --private-headers "$core") == *LC_CODE_SIGNATURE* ]] ||
        refuse 'is not signed'
    exported=$(llvm objdump --macho --arch=all --exports-trie "$core" |
        sed -n 's/^0x[0-9A-F]* *_//p' | grep -vE '^(_mh_dylib_header|__dso_handle)' | sort -u)
    needed=$(llvm objdump --macho --arch=all --dylibs-used "$core" |
        awk '/compatibility/ && $1 !~ /_libretro/ { print $1 }' | sort -u)
    allowed='^/usr/lib/libSystem' most=6000000
}

for core in "$@"; do
    size=$(wc -c <"$core") glibc=
    "read_${core##*.}"
    ((size < most)) || refuse "has $size bytes, which is past $most"
    grep -qx retro_run <<<"$exported" || refuse "does not export retro_run"
    if others=$(grep -v ^retro_ <<<"$exported"); then refuse "exports $others"; fi
    if others=$(grep -vE "$allowed" <<<"$needed"); then refuse "needs $others"; fi
    echo "  $core: $size bytes; needs ${needed//$'\n'/ }${glibc:+; glibc $glibc}"
done

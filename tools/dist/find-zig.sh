#!/usr/bin/env bash
# Makes LINK a link to zig, whose C compiler can target an old glibc on any CPU. It is $ZIG, the one
# on the PATH, or else conda-forge's, installed beside the link.
# Usage: tools/dist/find-zig.sh LINK
set -euo pipefail

link=$1 version=0.13.0
mkdir -p "$(dirname "$link")"
if ! zig=$(command -v "${ZIG:-zig}"); then
    if [[ -n ${ZIG:-} ]] || ! command -v micromamba >/dev/null; then
        echo "Cross builds need zig $version (https://ziglang.org/download/) on the PATH or in ZIG," \
            "or micromamba to fetch it. For another compiler, see docs/devices.md." >&2
        exit 1
    fi
    echo "  GET zig $version"
    prefix=$(realpath "$(dirname "$link")")/conda
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "zig=$version"
    zig=$prefix/bin/zig
fi
ln -sf "$(realpath "$zig")" "$link"

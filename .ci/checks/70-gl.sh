#!/usr/bin/env bash
# The GL renderer on Mesa, and a build without it.
set -euo pipefail

make -s -j"$(nproc)" STRICT=1 check-gl

build=build/without-gl
rm -rf $build && mkdir $build && cp -a build/obj $build/
make -s -j"$(nproc)" STRICT=1 GL=0 BUILD=$build $build/kawara $build/kawara_libretro.so
if grep -l '#version' $build/kawara $build/kawara_libretro.so; then exit 1; fi
message=$($build/kawara render roms/starter --renderer gl -o $build/starter.png 2>&1) && exit 1
grep -q 'GL=0' <<<"$message"

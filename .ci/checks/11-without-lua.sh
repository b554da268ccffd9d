#!/usr/bin/env bash
# A build without Lua links none of it, and says why it runs no ROM.
set -euo pipefail

# The plain build's objects will do, but for those of the sources that ask whether there is Lua.
build=build/without-lua
make -s -j"$(nproc)" STRICT=1 build/kawara
rm -rf $build && mkdir $build && cp -a build/{obj,bundled,lacking-*} $build/
git grep -lw KWR_LUA -- '*.c' | sed "s|\(.*\)c|$build/obj/\1o|" | xargs rm -f
make -s -j"$(nproc)" STRICT=1 LUA=0 BUILD=$build SOURCES=build/sources $build/kawara
if nm $build/kawara | grep kwr_54_lua; then exit 1; fi
message=$($build/kawara render roms/starter -o $build/starter.png 2>&1) && exit 1
grep -q 'without Lua' <<<"$message"

#!/usr/bin/env bash
# Debian's Lua libraries run unchanged, as in the stock interpreter, while the game is rolled back.
# shellcheck source=tests/outside/common.sh
source "$(dirname "$0")/common.sh"

# Some are packaged only for an earlier Lua. The latest copy of each wins.
mkdir rom
for folder in /usr/share/lua/5.[1-4]; do
    for name in argparse binaryheap coxpcall dkjson inspect luassert mediator MessagePack moses pl say; do
        cp -rL "$folder/$name"{,.lua} rom 2>/dev/null || :
    done
done
cp "$repo/tests/outside/libraries.lua" rom/main.lua

(cd rom && LUA_PATH='?.lua;?/init.lua' LUA_CPATH=none lua5.4 -e \
    'kawara = {} dofile("main.lua") for _ = 1, 16 do kawara.update() end') >wanted
grep -q finished wanted || fail 'the stock interpreter did not get to the end'

[[ $("$built/kawara" check rom 2>&1) == 'rom: ok' ]] || fail 'kawara check has a false alarm'

"$built/tests/runs" rom 16 straight >log || fail 'the game stopped'
grep -v '^frame ' log | diff wanted - || fail 'the output is not that of the stock interpreter'
"$built/tests/runs" rom 16 rolled | diff log - || fail 'rolling back changed the run'
echo "ok: other people's Lua libraries"

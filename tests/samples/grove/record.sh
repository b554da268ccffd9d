#!/usr/bin/env bash
# Lets bot.lua play roms/grove, and writes what it pressed as tests/samples/grove.replay, with the
# steps whose pictures are pinned. Afterwards: REPIN=1 make test FOLDERS=samples
# Usage, from the top of the repository: tests/samples/grove/record.sh [KAWARA]
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r roms/grove "$work/game"
mv "$work/game/main.lua" "$work/game/game.lua"
cp tests/samples/grove/{hands,skills}.lua "$work/game"
cp tests/samples/grove/bot.lua "$work/game/main.lua"
"${1:-build/kawara}" render "$work/game" --frame 40000 -o "$work/last.png" >"$work/log"
length=$(sed -n 's/^input \([0-9]*\) end$/\1/p' "$work/log")
[[ $length ]] || { tail "$work/log" && echo "$0: the bot did not finish" && exit 1; } >&2

sed -n 's/^input //p' "$work/log" >tests/samples/grove.replay
sed -n 's/^picture //p' "$work/log" >tests/samples/grove/pictures.txt
cut -d' ' -f1 tests/samples/grove/pictures.txt >tests/samples/grove.frames
sed -i "s/^local LAST_STEP = .*/local LAST_STEP = $length/" tests/samples/grove.lua
echo "Recorded $length steps."

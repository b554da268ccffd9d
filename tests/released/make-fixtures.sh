#!/usr/bin/env bash
# Packs the tour as the ROM of this version's fixtures. test_released.c writes the rest of them.
# Usage: tests/released/make-fixtures.sh KAWARA VERSION FONT
set -euo pipefail

kawara=$1 here=$(dirname "$0")
fixtures=$here/$2
rom=$(mktemp -d)
trap 'rm -rf "$rom"' EXIT

"$kawara" new "$rom" >/dev/null
"$kawara" new "$rom/glade" --top-down >/dev/null
rm "$rom"/glade/{*.wav,main.lua,game.json}
cp "$3" "$rom/pixel.ttf"
cp "$here/tour.lua" "$rom/main.lua"
echo '{ "version": 1, "id": "tour", "save_bytes": 512 }' >"$rom/game.json"
echo '{ "version": 1, "rules": [{ "pattern": "??? ?#? ???" }] }' >"$rom/rules.json"
mkdir -p "$fixtures"
"$kawara" pack "$rom" -o "$fixtures/tour.kawara"
cp "$here/tour.replay" "$fixtures"

#!/usr/bin/env bash
# Random games must print the same, and have the same states, however and wherever they are run.
# Usage: compare.sh FIRST_SEED LAST_SEED RUNS [OTHER_RUNS...]
# RUNS is the program of tests/script/fresh/runs.c. OTHER_RUNS is a command that starts it on another
# CPU, which then does all but the first, straight run.
set -euo pipefail

first=$1 last=$2 runs=$3
other=("${@:4}")
((${#other[@]})) || other=("$runs")
frames=${FRAMES:-60}
game=$(mktemp -d)
trap 'rm -rf "$game"' EXIT
mkdir "$game/rom"

same() {
    cmp -s "$game/wanted" "$game/got" && return
    echo "seed $seed $kind: $1 differs"
    diff "$game/wanted" "$game/got" | sed -n 1,6p | cut -c -300
    exit 1
}

for ((seed = first; seed <= last; seed++)); do
    kind=all
    ((seed % 3)) || kind=defined
    lua5.4 "$(dirname "$0")/generate.lua" "$seed" $kind >"$game/rom/main.lua"
    "$runs" "$game/rom" "$frames" straight >"$game/wanted" || { tail "$game/wanted" && exit 1; }

    "${other[@]}" "$game/rom" "$frames" rolled >"$game/got" || :
    same 'rolling back'

    # From one to the other and back, each time in a fresh process.
    {
        "$runs" "$game/rom" $((1 + seed % (frames / 2))) save "$game/state"
        "${other[@]}" "$game/rom" $((frames / 2 + 1)) resume "$game/state"
        "$runs" "$game/rom" "$frames" resume "$game/state"
    } >"$game/got" || :
    same resuming

    [[ $kind == defined ]] || continue
    grep -v '^frame ' "$game/wanted" >"$game/got"
    (cd "$game/rom" && lua5.4 -e "kawara = {} dofile('main.lua')
        for _ = 1, $frames do kawara.update() end") >"$game/wanted"
    same 'the stock interpreter'
done
echo "seeds $first to $last agree"

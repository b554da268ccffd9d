#!/usr/bin/env bash
# Every sample's recorded run, and a ROM that raises errors, give the same sound, pictures and states
# in WebAssembly as here, and each side goes on alike from the other's state. ROMS='a b' picks some.
set -euo pipefail
# shellcheck source=tools/devices/common.sh
source tools/devices/common.sh

work=$BUILD/test-web/runs
rm -rf "$work"
mkdir -p "$work"

# Usage: play native|web GAME OUTPUT [OPTION]...
play() {
    probe_for native "$2"
    local program=("${probe[0]}")
    [[ $1 == native ]] || program=(node tools/web/run.js "$cross/web/${probe[0]##*/}.wasm")
    timeout 600 "${program[@]}" "${@:4}" "${probe[@]:1}" >"$work/$3"
}

check() {
    local game=$1 at=$work/$1 side other steps
    for side in native web; do play "$side" "$game" "$game.$side" --save "$at.$side.state"; done
    expect_same "$game differs in WebAssembly" "$at.native" "$at.web"
    expect_same "$game saves another state in WebAssembly" "$at.native.state" "$at.web.state"

    for side in native web; do
        [[ $side == web ]] && other=native || other=web
        play "$side" "$game" "$game.$side.loaded" --load "$at.$other.state"
        drop_start "$at.$side.loaded"
        tail -n "$(wc -l <"$at.$side.loaded")" "$at.native" >"$at.rest"
        expect_same "$game differs on $side from a $other state" "$at.rest" "$at.$side.loaded"
    done
    steps=$(grep -c ' sound ' "$at.web")
    echo "$game: $steps steps alike in WebAssembly, and across states"
}

for game in $(samples) "${other_roms[@]}"; do in_parallel check "$game"; done
finish

#!/usr/bin/env bash
# Every sample gives the same sound, pictures and states on every CPU, goes on alike from another
# CPU's state, and stays under 32 MB. CPUS='a b' picks those that are compared with REFERENCE.
set -euo pipefail
# shellcheck source=tools/devices/common.sh
source tools/devices/common.sh

work=$BUILD/test-devices/runs
rm -rf "$work"
mkdir -p "$work"
first=${REFERENCE:-x86-64}
read -ra games <<<"$(samples | xargs)"
[[ -n ${ROMS:-} ]] || games+=("${other_roms[@]}")
read -ra others <<<"${CPUS:-aarch64 armhf armv6-musl mips-musl}"

# Usage: play DEVICE SAMPLE OUTPUT [OPTION]...
play() {
    emulator "$1"
    probe_for "$1" "$2"
    timeout 1800 "${emulate[@]}" "${probe[0]}" "${@:4}" "${probe[@]:1}" | tr -d '\r' >"$work/$3"
}

check() {
    local game=$1 reference=$work/$1.$first device saver steps memory
    play "$first" "$game" "$game.$first" --save "$reference.state"
    for device in "${others[@]}"; do
        play "$device" "$game" "$game.$device" --save "$work/$game.$device.state"
        expect_same "$game differs on $device" "$reference" "$work/$game.$device"
        expect_same "$game saves another state on $device" "$reference.state" "$work/$game.$device.state"
    done

    # The states are the same bytes, so one from a neighbour stands for all.
    saver=${others[-1]}
    for device in "$first" "${others[@]}"; do
        play "$device" "$game" "$game.$device.loaded" --load "$work/$game.$saver.state"
        drop_start "$work/$game.$device.loaded"
        tail -n "$(wc -l <"$work/$game.$device.loaded")" "$reference" >"$reference.rest"
        expect_same "$game differs on $device from a state of $saver" "$reference.rest" \
            "$work/$game.$device.loaded"
        saver=$device
    done

    play "$first" "$game" "$game.memory" --memory
    steps=$(wc -l <"$reference") memory=$(tail -n 1 "$work/$game.memory")
    echo "$game: $steps steps alike on $first ${others[*]}, and across states; peak memory $memory KB"
    ((memory < 32 * 1024))
}

for game in "${games[@]}"; do in_parallel check "$game"; done
finish

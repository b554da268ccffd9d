#!/usr/bin/env bash
# Counts the instructions of a frame under qemu-user: see make bench-arm in mk/devices.mk.
set -euo pipefail
# shellcheck source=tools/devices/common.sh
source tools/devices/common.sh

results=$BUILD/bench-arm
rm -rf "$results"
mkdir -p "$results"
read -ra columns <<<"${COLUMNS_ARM:-armhf.neon armhf.scalar aarch64.neon aarch64.scalar}"
emulator armhf
all_scenes=$("${emulate[@]}" "$cross/armhf/scenes" && basename -a tools/devices/entities-*)
read -ra scenes <<<"${SCENES-$(xargs <<<"$all_scenes")}"
read -ra games <<<"$(samples | xargs)"

# Usage: count scene|game NAME DEVICE.KERNELS
count() {
    local device=${3%.*} kernels=${3#*.} program
    emulator "$device"
    if [[ $1 == scene && $2 == entities-* ]]; then
        program=("$cross/$device/probe" --count --frames 60 --kernels "$kernels" "tools/devices/$2")
    elif [[ $1 == scene ]]; then
        program=("$cross/$device/scenes" "$2" "$kernels")
    else
        probe_for "$device" "$2"
        program=("${probe[0]}" --count --kernels "$kernels" "${probe[@]:1}")
    fi
    env -i "$(command -v "${emulate[0]}")" "${emulate[@]:1}" \
        -plugin "$BUILD/counter.so${PROFILE:+,profile=on}" "${program[@]}" >"$results/$1.$2.$3"
}

for column in "${columns[@]}"; do
    for name in "${scenes[@]}"; do in_parallel count scene "$name" "$column"; done
    for name in "${games[@]}"; do in_parallel count game "$name" "$column"; done
done
finish

# Usage: row scene|game NAME GOAL_FOR_THE_MEAN [GOAL_FOR_THE_WORST]; goals are for armhf with NEON.
row() {
    printf '%-18s' "$2"
    for column in "${columns[@]}"; do
        awk -v game="${4:+1}" '$1 == "mean" {
            printf "%16s", sprintf(game ? "%.2f / %.2f" : "%.2f", $2 / 1e6, $4 / 1e6) }' \
            "$results/$1.$2.$column"
    done
    [[ -z $3 || ! -e $results/$1.$2.armhf.neon ]] || awk -v mean="$3" -v worst="${4:-}" '$1 == "mean" {
        missed = $2 >= mean * 1e6 || (worst && $4 >= worst * 1e6)
        printf "   under %s%s%s", mean, worst ? " / " worst : "", missed ? ": MISSED" : ""
        if (worst) printf " (worst is frame %d)", $6 }' "$results/$1.$2.armhf.neon"
    echo
}

echo "Millions of instructions a frame in RGB565, emulated. They are not times."
printf '%-18s' ''
printf '%16s' "${columns[@]/./ }"
printf '\nScenes at 640x480, and entities at 320x240\n'
declare -A goals=([parallax]=0.8 [lit]=2.5 [sprites]=3.5 [swarm]=17 [floor]=3.5 [turned]=3.5
    [zoom-0.7]=1.3 [zoom-1.3]=0.8 [matrix]=0.5 [matrix-soft]=3 [vignette]=2 [blur]=8 [glow]=5
    [palette-cycle]=1.5 [flipped]=3.5 [mixed-sizes]=2.5 [sorted]=0.7 [text]=1.3 [stacked]=0.32
    [stacked-animated]=0.32 [isometric]=0.32 [entities-as-sprites]=4.8 [entities-by-draw]=4.3)
for name in "${scenes[@]}"; do row scene "$name" "${goals[$name]:-}"; done
echo "Samples with script and sound, mean / worst"
for name in "${games[@]}"; do
    if [[ $name == swarm ]]; then row game "$name" 12 12; else row game "$name" 4 8; fi
done

[[ -z ${PROFILE:-} ]] || tail -n +1 "$results"/*

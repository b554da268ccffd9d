#!/usr/bin/env bash
# Plays one sample for 10,000 frames of seeded random input. If it quits, the next seed goes on.
# Usage: random-play.sh BUILD SAMPLE
set -euo pipefail

build=$1 name=$2 frames=10000
game=("$build/kawara_libretro.so" "roms/$name")
[[ ! -e roms/$name/main.c ]] || game=("$build/${name}_libretro.so" -)
for ((seed = 1, left = frames; left > 0; seed++, left -= played)); do
    played=$("$build/tests/trace" "${game[@]}" $seed $left straight | wc -l)
    ((played > 0))
done
echo "$name: survived $frames frames"

#!/usr/bin/env bash
# Builds examples/sdl-loop against an install, outside the checkout, and plays it on the CPU and with GL.
# shellcheck source=tests/outside/common.sh
source "$(dirname "$0")/common.sh"

make -s -C "$repo" install PREFIX="$HOME/prefix" >log
export PKG_CONFIG_PATH=$HOME/prefix/lib/pkgconfig LD_LIBRARY_PATH=$HOME/prefix/lib
prefix/bin/kawara new meadow >log
cp -r "$repo/examples/sdl-loop" example

read -ra flags <<<"$(pkg-config --cflags --libs kawara sdl2)"
cc -std=c11 -Wall -Wextra -Wpedantic -Werror example/*.c "${flags[@]}" -o by-hand
cmake -S example -B out -DCMAKE_PREFIX_PATH="$HOME/prefix" >log
cmake --build out >log
read -ra flags <<<"$(pkg-config --cflags --libs sdl2)"
cc -shared -fPIC "$repo/tests/outside/sdl-driver.c" "${flags[@]}" -o driver.so

# play KEYS PROGRAM ARGUMENT...: see sdl-driver.c for the keys.
play() { KEYS=$1 SDL_AUDIODRIVER=dummy LD_PRELOAD=$PWD/driver.so "${@:2}" >log 2>&1 || fail "$2 failed"; }
same_part() { same_picture "$1.ppm[$3]" "$2.ppm[$3]"; }
coins=120x30+0+0 level=640x420+0+60

# The hero runs, jumps through a coin, is saved in the air and lands. A restore repeats the landing.
run='1+Right 20=start 42+Z 60+F2 100=landed 110+F4 150=again 151.'
SDL_VIDEODRIVER=dummy play "$run" ./by-hand meadow
[[ $(head -n 1 log) == 'sound 42' ]] || fail 'the first sound is not that of the jump'
! same_part start landed $coins || fail 'no coin was counted'
same_part landed again $coins || fail 'the restore lost count of the coins'
same_part landed again $level || fail 'the run went another way after the restore'

SDL_VIDEODRIVER=dummy play '1+Right 1+Z 1+F4 41=next-day 42.' ./by-hand meadow
same_picture again.ppm next-day.ppm || fail 'a new process restored something else'

truncate -s -1 sdl-loop.save
SDL_VIDEODRIVER=dummy play '1+Right 1+F4 20=refused 21.' ./by-hand meadow
same_part start refused 640x360+0+120 || fail 'a damaged save changed the game'

# Where things are blended, GL may differ by 3 levels of 255.
start_display
play "${run//=/=gl-}" out/sdl-loop meadow --gl
for picture in start landed again; do
    compare -fuzz 1.2% -metric AE $picture.ppm gl-$picture.ppm null: 2>log || fail "GL's $picture differs"
done
echo 'ok: a program with its own SDL loop, on the CPU and with GL'

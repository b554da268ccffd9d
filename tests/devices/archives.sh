#!/usr/bin/env bash
# A maker's whole job, with nothing but one archive of `make dist`: start a game, play, check and pack
# it, and draw the packed game. Each archive must give the picture that this build does.
# It needs Wine, so make starts it through tests/windows/wine.sh.
set -euo pipefail
# shellcheck source=tools/devices/common.sh
source tools/devices/common.sh
# shellcheck source=tools/dist/debian.sh
source tools/dist/debian.sh

built=$(realpath "$BUILD")
work=$built/test-devices/archives
rm -rf "$work"
mkdir -p "$work"/{native,x86-64,aarch64,armhf,windows}
export SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy

# Usage: make_a_game DEVICE COMMAND...
make_a_game() (
    cd "$work/$1"
    shift
    "$@" new mygame
    "$@" mygame --frames 30 --saves saves
    "$@" check mygame --play 120
    "$@" pack mygame -o mygame.kawara
    "$@" render mygame.kawara --frame 60 -o picture.png
) >/dev/null

expect_same_game() { tests/devices/same-picture.py "$work"/{native,"$1"}/picture.png; }

# Usage: emulator_with_sdl DEVICE ARCHITECTURE TRIPLET; as `emulator`. A handheld has its own SDL2.
emulator_with_sdl() {
    local root=$built/cross/sdl-$2
    unpack_package "$root" "$2" libsdl2-2.0-0
    emulator "$1"
    emulate+=(-L "$root" -E "LD_LIBRARY_PATH=$root/lib/$3:$root/usr/lib/$3:$root/usr/lib/$3/pulseaudio")
}

make_a_game native "$built/kawara"

for device in x86-64 aarch64 armhf; do
    tar -xf "$built"/dist/kawara-*-"$device".tar.gz -C "$work/$device" --strip-components=1
    case $device in
    aarch64) emulator_with_sdl aarch64 arm64 aarch64-linux-gnu ;;
    armhf) emulator_with_sdl armhf armhf arm-linux-gnueabihf ;;
    *) emulator "$device" ;;
    esac
    make_a_game "$device" "${emulate[@]}" ./kawara
    expect_same_game "$device"
done

unzip -q "$built"/dist/kawara-*-windows.zip -d "$work/windows"
command=$(echo "$work"/windows/*/kawara.exe)
make_a_game windows wine "$command"
expect_same_game windows
cd "$work/windows"
wine "$command" pack mygame --target windows >/dev/null
wine mygame.exe --frames 30 --saves saves

echo "archives: those for x86-64, aarch64, armhf and Windows make, play and pack the same game"

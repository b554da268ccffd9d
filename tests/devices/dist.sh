#!/usr/bin/env bash
# What `make dist` gives works where it is unpacked: the players on each CPU, packing for every
# target, and the library.
set -euo pipefail
# shellcheck source=tools/devices/common.sh
source tools/devices/common.sh

work=$(realpath "$BUILD")/test-devices/dist
rm -rf "$work"
mkdir -p "$work"/{ports,data/PortMaster}

for device in x86-64 aarch64 armhf; do
    emulator "$device"
    status=0
    "${emulate[@]}" "$BUILD/dist/$device/kawara-console" starter --display /dev/null \
        --saves "$work/saves" 2>"$work/log" || status=$?
    # It has found the sample beside it, and run it, by the time it wants a display.
    ((status == 3)) || { cat "$work/log" >&2 && exit 1; }
done

# What PortMaster's control.txt gives a port.
cat >"$work/data/PortMaster/control.txt" <<END
directory=${work#/} DEVICE_ARCH=x86_64 CFW_NAME=test GPTOKEYB=true
get_controls() { sdl_controllerconfig=; }
pm_platform_helper() { :; }
pm_finish() { echo finished; }
END
mkdir "$work/brief"
echo '{"title": "Brief game", "author": "the test"}' >"$work/brief/game.json"
echo 'local steps = 0
function kawara.update()
    steps = steps + 1
    if steps == 130 then print("played") kawara.quit() end
end' >"$work/brief/main.lua"

mkdir "$work/archive"
tar -xf "$BUILD"/dist/kawara-*-x86-64.tar.gz -C "$work/archive" --strip-components=1

# The menu is not among the games that go to a frontend, and the command still finds it.
[[ ! -e $work/archive/roms/menu.kawara ]]
"$work/archive/kawara" render menu -o "$work/menu.png"

make -s install PREFIX="$work/prefix" >/dev/null
for command in "$work/prefix/bin/kawara" "$work/archive/kawara"; do
    for output in portmaster:port.zip linux:game windows:game.exe web:game.html; do
        "$command" pack "$work/brief" --target "${output%:*}" -o "$work/${output#*:}" >/dev/null
    done
done
diff <(unzip -Z1 "$BUILD"/dist/kawara-*-windows.zip | sed -n 's|^[^/]*/\(players/.*[^/]\)$|\1|p' | sort) \
    <(cd "$work/archive" && find players -type f | sort)

unzip -q "$work/port.zip" -d "$work/ports"
XDG_DATA_HOME=$work/data SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy timeout 60 "$work"/ports/*.sh >/dev/null
[[ $(cat "$work"/ports/*/log.txt) == played$'\n'finished ]] || { cat "$work"/ports/*/log.txt >&2 && exit 1; }

# The one-file game brings its own SDL2, and shows in a real window.
! readelf -d "$work/game" | grep NEEDED | grep -vE '\[(lib(c|m|dl|rt|pthread)\.so|ld-)' || exit 1
BUILD=$BUILD tests/outside/one-file.sh

cat >"$work/user.c" <<'END'
#include <kawara/kawara.h>
int crc32, inflate; /* The library has zlib inside, under other names. */
int main(void) {
    kwr_engine *engine;
    kwr_map map;
    return kwr_engine_create(0, &engine) || kwr_map_load(engine, "roms/starter/level.tmx", &map);
}
END
for library in "$work"/archive/lib/libkawara.{a,so}; do
    cc "$work/user.c" -I"$work/archive/include" "$library" -lm -o "$work/user"
    LD_LIBRARY_PATH=$work/archive/lib "$work/user"
done

# A game in C links as the archive's note says.
cp roms/bricks/*.[ch] "$work/archive"
(cd "$work/archive" && sed -n '/^A game in C/,$s/^  cc \(.*\)game\.c/cc \1*.c/p' README.txt | sh -e)
SDL_VIDEODRIVER=dummy "$work/archive/game" --frames 3 --mute --saves "$work/saves"
nm -D "$work/archive/game_libretro.so" | grep ' T retro_run$' >/dev/null

# The command builds for macOS, and that build writes nothing beside the source.
touch "$work/before-macos"
make -s cross-macos-arm64 GOALS="$cross/macos-arm64/kawara" >/dev/null
diff /dev/null <(find . -maxdepth 1 -type f -newer "$work/before-macos")
echo "dist: the console host starts on 3 CPUs; an archive and an install pack for every target"

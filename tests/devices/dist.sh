#!/usr/bin/env bash
# The players of `make dist` start on each CPU, and a PortMaster port runs from its own script.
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
"$BUILD/kawara" pack "$work/brief" --target portmaster -o "$work/port.zip" >/dev/null
unzip -q "$work/port.zip" -d "$work/ports"
XDG_DATA_HOME=$work/data SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy timeout 60 "$work"/ports/*.sh >/dev/null
[[ $(cat "$work"/ports/*/log.txt) == played$'\n'finished ]] || { cat "$work"/ports/*/log.txt >&2 && exit 1; }
echo "dist: the console host starts on 3 CPUs, and the port's script plays the game"

#!/usr/bin/env bash
# The desktop host in a real window, with real keys and a real mouse.
# shellcheck source=tests/outside/common.sh
source "$(dirname "$0")/common.sh"

start_display
export SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
cp -r "$repo/tests/support/hills" map

# shows SCALE OPTION...: whether the window holds that view of the map.
shows() {
    "$built/kawara" render map/level.tmx --size 320x200 --format xrgb8888 "${@:2}" -o view.png
    convert view.png -sample "$(($1 * 100))%" -background black -gravity center -extent "$size" view.png
    capture "$window" window.png && same_picture view.png window.png
}

"$built/kawara" map/level.tmx --size 320x200 --scale 2 --record run.replay 2>log &
playing=$!
window=$(xdotool search --sync --onlyvisible --name 'level - Kawara')
size=640x400
eventually shows 2 --camera 0,0

xdotool windowfocus --sync "$window" mousemove --window "$window" 400 200 mousedown 1 sleep 0.5 \
    mousemove --window "$window" 200 160 sleep 0.5 mouseup 1
eventually shows 2 --camera 100,20

size=1000x700
xdotool windowsize "$window" 1000 700 key Home
eventually shows 3 --camera 0,0

sed -i 's/name="hills"/& visible="0"/' map/level.tmx
eventually shows 3 --camera 0,0

xdotool key ctrl+q
wait "$playing" || fail 'it did not quit cleanly'
grep -q 'key.home' run.replay || fail 'the key was not recorded'
echo 'ok: scaling, dragging, keys, reloading and quitting in a window'

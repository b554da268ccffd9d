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

mkdir game
cat >game/main.lua <<'LUA'
local keyboard, name = kawara.keyboard, ""
keyboard.typing = true
function kawara.update()
  if kawara.step_count() == 5 then print("ready") end
  name = name .. keyboard.text
  if kawara.pad(1):pressed("b", "a", "y") then print("button") end
  if keyboard:pressed("enter") then print("name " .. name) end
end
function kawara.on_focus(focused) print("focus", focused) end
function kawara.on_quit() print("quit") end
LUA
setxkbmap de
"$built/kawara" game --scale 1 --saves saves --mute >log 2>&1 &
playing=$!
window=$(xdotool search --sync --onlyvisible --name 'game - Kawara')
xdotool windowfocus --sync "$window"
eventually grep -q ready log

# These are the places of Z, X and the semicolon on a US keyboard.
xdotool key 52 53 47 sleep 0.2 key Return
eventually grep -q 'name yxö' log
xdotool key --delay 200 Escape Down Return Return
eventually test -s saves/game.slot1.png
xdotool windowunmap "$window"
eventually grep -q 'focus.false' log
kill "$playing"
wait "$playing" || fail 'it did not quit cleanly'
[[ $(tail -n 1 log) == quit ]] || fail 'the game was not told of quitting'
! grep -q button log || fail 'typing pressed a button'
echo 'ok: typing in another layout, the menu, the focus and the call on quitting'

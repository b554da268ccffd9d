#!/usr/bin/env bash
# platform-maker, played in a real window with real keys and a real mouse.
# shellcheck source=tests/outside/common.sh
source "$(dirname "$0")/common.sh"

start_display
export SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
cp -r "$repo/roms/platform-maker" game
cat >>game/main.lua <<'LUA'
local last
local function report()
  local row = table.concat(scene:layer("ground"):read{ 7, 25, 3, 1 }, ",")
  local place = hero.standing and "on row " .. math.floor(hero.y + hero.height) // 16 or "aloft"
  local news = ("cells %s; hero %s%s"):format(row, place, hero.blocked_right and " at a wall" or "")
  if news ~= last then print(news) end
  last = news
end
local draw = kawara.draw
function kawara.draw(screen) draw(screen) report() end
LUA

"$built/kawara" game --scale 2 --mute >log 2>&1 &
playing=$!
window=$(xdotool search --sync --onlyvisible --name 'Platform Maker')
said() { tail -n 1 log | grep -q "$1"; }
point_at() { xdotool mousemove --window "$window" $(($1 * 32 + 16)) $((($2 - 15) * 32 + 16)); }
eventually said 'cells 0,0,0; hero on row 27'
xdotool windowfocus --sync "$window"

point_at 7 25
xdotool mousedown 1
eventually said 'cells 1,0,0'
point_at 9 25
eventually said 'cells 3,16,14' # Its two ends and its middle.
point_at 9 26
eventually said 'cells 3,16,19'
xdotool mouseup 1

xdotool keydown Right
eventually said 'on row 27 at a wall'
xdotool keyup Right sleep 0.2 keydown Shift_L
point_at 8 25
xdotool mousedown 1
eventually said 'cells 1,0,6'
xdotool mouseup 1 keyup Shift_L keydown z
eventually grep -q 'cells 1,0,6; hero aloft' log

xdotool keyup z key ctrl+q
wait "$playing" || fail 'it did not quit cleanly'
echo 'ok: drawing, running into what was drawn, erasing and jumping in a window'

#!/usr/bin/env bash
# The core in the real RetroArch. It exits with 0 when a feature does nothing, so each check looks at
# the effect.
# shellcheck source=tests/outside/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/outside/retro.sh
source "$repo/tests/outside/retro.sh"

expect() {
    "$built/kawara" render "${@:3}" -o expected.png
    same_picture "$2" expected.png || fail "$1: the picture is not that of kawara render"
    echo "ok: $1"
}

map=$repo/tests/support/hills/level.tmx
play '' "$map" 0 2 map.png
expect 'a map' map.png "$map" --size 480x270 --camera 8,0 --format xrgb8888
echo '<map' >cut.tmx
if retro '' cut.tmx --max-frames=1 || ! grep -q 'cut.tmx:' log; then fail 'a bad map was not refused'; fi

"$built/kawara" pack "$repo/tests/roms/tangle" -o game.kawara >/dev/null
play "$(settings true savestate_auto_save)" game.kawara 0 150 straight.png
expect 'a game from a replay' straight.png game.kawara --input in.replay
mv game.state.auto straight.state
mv game.srm straight.srm

play "$(settings true savestate_auto_save)" game.kawara 0 100 first.png
rm game.srm
# RetroArch runs one frame before it loads the state.
play "$(settings true savestate_auto_{load,save})" game.kawara 99 150 second.png
cmp game.state.auto straight.state || fail 'a state loaded in another process led elsewhere'
expect 'save, quit and load' second.png game.kawara --input in.replay

for second in false true; do
    rm game.srm game.state.auto
    play "$(settings true savestate_auto_save run_ahead_enabled && settings 2 run_ahead_frames &&
        settings $second run_ahead_secondary_instance)" game.kawara 0 150 ahead.png
    cmp game.state.auto straight.state || fail 'run-ahead changed the run'
    cmp game.srm straight.srm || fail 'run-ahead changed the save RAM'
    write_replays 0 152
    expect "run-ahead (second instance: $second)" ahead.png game.kawara --input in.replay
done

play '' game.kawara 0 1 saved.png
length=$(od -An -tu4 -j8 -N4 straight.srm)
sed -i "1i save $(od -An -v -tx1 -j20 -N$((length)) straight.srm | tr -d ' \n')" in.replay
expect 'save RAM' saved.png game.kawara --input in.replay

core=bricks retro '' --max-frames=5 --max-frames-ss --max-frames-ss-path=bricks.png || fail 'bricks failed'
[[ $(identify -format '%wx%h' bricks.png) == 320x240 ]] || fail 'bricks gave no picture'
echo 'ok: a game in C as its own core'

# Real keys in a real window. The game logs its steps, and quits on Start.
mkdir keys && touch keys/keys.kawara
cat >keys/main.lua <<'LUA'
local pad = kawara.pad(1)
function kawara.update()
  print("step " .. kawara.step_count() .. (pad:held("right") and " right" or ""))
  if pad:pressed("start") then kawara.quit() end
end
LUA
has_gone_back() { grep -o 'step [0-9]*' log | awk '$2 < last { found = 1 } { last = $2 } END { exit !found }'; }
window=$(settings gl video_driver && settings x input_driver && settings 1 video_scale)
start_display
retro "$window" "$map" --max-frames=5 --max-frames-ss --max-frames-ss-path=still.png || fail 'RetroArch failed'
expect 'duped frames in a window' still.png "$map" --size 480x270 --camera 0,0 --format xrgb8888
: >log
retro "$window"$'\n'"$(settings true vrr_runloop_enable rewind_enable)" keys/keys.kawara &
playing=$!
eventually grep -q 'step 30' log
xdotool search --sync --onlyvisible --name RetroArch windowfocus --sync keydown Right
eventually grep -q 'step .* right' log
xdotool keyup Right keydown r
eventually has_gone_back
xdotool keyup r keydown Return
wait "$playing" || fail 'the game did not quit'
echo 'ok: keys, rewind and quitting under Xvfb'

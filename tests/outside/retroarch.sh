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

rm -r kawara-saves
play "$(settings true savestate_auto_save)" game.kawara 0 100 first.png
rm -r game.srm kawara-saves
# RetroArch runs one frame before it loads the state.
play "$(settings true savestate_auto_{load,save})" game.kawara 99 150 second.png
cmp game.state.auto straight.state || fail 'a state loaded in another process led elsewhere'
expect 'save, quit and load' second.png game.kawara --input in.replay

for second in false true; do
    rm -rf game.srm game.state.auto kawara-saves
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

# Progress, with automatic states on as Onion has them. Each session plays for 400 frames, and gains
# seven levels. The second then outgrows its states, so that the first one's stays in place.
mkdir frog && touch frog/frog.kawara
cat >frog/main.lua <<'LUA'
local pad, save = kawara.pad(1), kawara.save
function kawara.update()
  print("level " .. (save.level or 0) .. " luck " .. luck)
  if pad:held("right") and kawara.step_count() % 50 == 0 and kawara.step_count() % 400 > 0 then
    save.level = (save.level or 0) + 1
  end
  if save.level == 14 and pad:held("right") then ballast = ("x"):rep(2000000) end
end
luck = math.random(1 << 40)
LUA
automatic=$(settings true savestate_auto_{load,save})
last_level() { grep -o 'level [0-9]*' log | tail -n 1; }
idle() { retro "$1" frog/frog.kawara --max-frames=10 || fail 'RetroArch failed'; }
expect_level() {
    [[ $(last_level) == "level $2" ]] || fail "$1: the game has $(last_level), not $2"
    echo "ok: $1"
}
sed -i /kawara_seed/d core.opt
play "$automatic" frog/frog.kawara 0 400 unused.png
cp frog.state.auto level7.state
play "$automatic" frog/frog.kawara 0 400 unused.png
cmp frog.state.auto level7.state || fail 'the state did not fail'
idle "$automatic"
expect_level 'a stale automatic state' 14

cp frog.srm level14.srm && cp level7.state frog.state.auto
idle "$automatic"
expect_level 'an old state that the player chose' 7
cmp frog.srm level14.srm || fail 'loading a state changed the save RAM'
play "$automatic"$'\n'"$(settings true block_sram_overwrite)" frog/frog.kawara 0 100 unused.png
grep -q 'saved over newer progress' log || fail 'the player was not told'
cp kawara-saves/frog.save.kept1 frog.srm
idle ''
expect_level 'progress that was saved over' 14

printf x | dd of=frog.srm bs=1 seek=22 conv=notrunc status=none
luck=$(grep -o 'luck [0-9]*' log | tail -n 1)
idle ''
expect_level 'damaged save RAM' 14
[[ -s kawara-saves/frog.save.unread1 ]] || fail 'damaged save RAM was not kept'
! grep -q "$luck" log || fail 'two starts had the same luck'

echo '{ "save_bytes": 4 }' >frog/game.json && rm -r kawara-saves
idle ''
idle ''
expect_level 'lowered save_bytes' 14
rm frog/game.json

# A frontend that is killed writes no save RAM.
rm -r kawara-saves frog.srm frog.state.auto
echo 'function kawara.draw() kawara.save.level = 5 end' >>frog/main.lua
retroarch -v -c base.cfg -L ./kawara_libretro.so frog/frog.kawara >/dev/null 2>&1 &
eventually test -s kawara-saves/frog.save
kill -KILL $! && { wait $! || true; } 2>/dev/null
sed -i '$d' frog/main.lua && rm -f frog.srm
idle "$automatic"
expect_level 'a kill' 5

beside=$(settings true save{files,states}_in_content_dir savestate_auto_{load,save})
play "$beside" frog/frog.kawara 0 100 unused.png
idle "$beside"
if [[ ! -s frog/frog.srm ]] || grep -q 'another version' log; then fail 'the game refused its own state'; fi
echo 'ok: saves beside the content'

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
settings enabled kawara_frame_duping >>core.opt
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

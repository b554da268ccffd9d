#!/usr/bin/env bash
# The core in the real RetroArch. It exits with 0 when a feature does nothing, so each check looks at
# the effect.
# shellcheck source=tests/outside/common.sh
source "$(dirname "$0")/common.sh"

cp "$built"/*_libretro.{so,info} .
settings() {
    local value=$1 key
    for key in "${@:2}"; do echo "$key = \"$value\""; done
}
{
    settings null {video,audio,input,input_joypad,midi,camera}_driver
    settings false audio_enable video_vsync video_gpu_screenshot pause_nonactive config_save_on_exit \
        {history_list,core_info_cache,gamemode,suspend_screensaver,network_cmd,network_remote,cheevos}_enable \
        discord_allow savestate_file_compression load_dummy_on_core_shutdown
    settings "$PWD" {savefile,savestate,cache,libretro}_directory libretro_info_path
    settings rgui menu_driver
    settings true global_core_options
    settings "$PWD/core.opt" core_options_path
} >base.cfg
# This leaves 20 questions a frame, of which the first is for pad 1's buttons.
settings disabled kawara_keyboard kawara_pointer >core.opt

# retro 'KEY = "VALUE"...' ARGUMENT...
retro() {
    echo "$1" >extra.cfg
    timeout 60 retroarch -v -c base.cfg --appendconfig extra.cfg -L "./${core:-kawara}_libretro.so" "${@:2}" >log 2>&1
}

# play SETTINGS CONTENT FIRST LAST PICTURE: those steps of the pattern below.
play() {
    write_replays "$3" "$4"
    retro "$1" "$2" -P in.bsv --max-frames=$(($4 - $3)) --max-frames-ss --max-frames-ss-path="$5" || fail "RetroArch failed"
}

# Holds right, with taps of B, Y and A: as in.bsv from step $1, and as in.replay from step 0.
write_replays() {
    local step words mask
    { printf 'BSV1' && head -c 12 /dev/zero; } >in.bsv
    for ((step = 0; step < $2; step++)); do
        words=right mask=128
        ((step % 20 != 5)) || words+=' b' mask=$((mask | 1))
        ((step % 30 != 9)) || words+=' y' mask=$((mask | 2))
        ((step % 14 != 2)) || words+=' a' mask=$((mask | 256))
        echo "$step $words"
        ((step < $1)) || printf '%b' "\\x$(printf %x $((mask & 255)))\\x$((mask >> 8))" "$(printf '\\0%.0s' {1..38})" >>in.bsv
    done >in.replay
}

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

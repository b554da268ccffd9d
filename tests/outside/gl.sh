#!/usr/bin/env bash
# The GL renderer in the command, in a window and in the real RetroArch, and doing without it.
# shellcheck source=tests/outside/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/outside/retro.sh
source "$repo/tests/outside/retro.sh"

kawara=$built/kawara
map=$repo/tests/support/hills/level.tmx
old_driver=(env MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLES_VERSION_OVERRIDE=2.0)
says() { grep -q "$1" log || fail "it did not say '$1'"; }

# Within 3 levels.
expect() {
    "$kawara" render "${@:3}" -o expected.png
    compare -fuzz 1.2% -metric AE "$2" expected.png null: 2>/dev/null || fail "$1: the picture is not the CPU's"
    echo "ok: $1"
}

! ldd "$kawara" "$built/kawara_libretro.so" | grep -E 'lib(E?GL|OpenGL)' || fail 'something links against GL'
"$kawara" pack "$repo/tests/roms/tangle" -o game.kawara >/dev/null
"$kawara" render "$map" --renderer gl -o map.png
expect 'render of a map' map.png "$map"
"$kawara" render game.kawara --frame 40 --renderer gl -o game.png
expect 'render of a game' game.png game.kawara --frame 40
if "${old_driver[@]}" "$kawara" render "$map" --renderer gl -o none.png 2>log || [[ -e none.png ]]; then
    fail 'render did without GL'
fi
says 'neither OpenGL ES 3.0 nor OpenGL 3.3'

start_display
shows_map() { capture "$window" window.png && same_picture view.png window.png; }
shows_more() { capture "$window" window.png && ! same_picture view.png window.png; }
"$kawara" render "$map" --size 320x200 --camera 0,0 --format xrgb8888 -o view.png
convert view.png -sample 200% view.png

# in_window [COMMAND...]
in_window() {
    "$@" "$kawara" "$map" --size 320x200 --scale 2 --renderer gl 2>log &
    local playing=$!
    eventually finds_map
    xdotool windowfocus --sync "$window" key F3
    eventually shows_more
    xdotool key F3
    eventually shows_map
    xdotool key ctrl+q
    wait "$playing" || fail 'it did not quit cleanly'
}
finds_map() { window=$(xdotool search --onlyvisible --name 'level - Kawara' 2>/dev/null) && shows_map 2>/dev/null; }

in_window
[[ ! -s log ]] || fail 'the window did not draw with GL'
in_window env MESA_GL_VERSION_OVERRIDE=2.1
[[ ! -s log ]] || fail 'the window did not turn to OpenGL ES'
in_window "${old_driver[@]}"
says 'drawing with the CPU, not GL: there is no context'
echo 'ok: a window with OpenGL, with OpenGL ES and with neither'

settings gl kawara_renderer >>core.opt
play '' game.kawara 0 20 null.png
says 'Drawing with the CPU, not GL: the frontend'
expect 'RetroArch with no video driver' null.png game.kawara --input in.replay

on_screen=$(settings glcore video_driver && settings x input_driver && settings 1 video_scale &&
    settings false video_font_enable video_smooth && settings true video_gpu_screenshot video_scale_integer)
# play_gl SETTINGS CONTENT FIRST LAST PICTURE
play_gl() {
    play "$on_screen"$'\n'"$1" "${@:2}"
    says 'Drawing with GL'
    ! grep 'Drawing with the CPU' log || fail 'it fell back'
}
rm -rf game.srm kawara-saves
play_gl "$(settings true savestate_auto_save)" game.kawara 0 40 first.png
expect 'RetroArch' first.png game.kawara --input in.replay
rm -rf game.srm kawara-saves
play_gl "$(settings true savestate_auto_load)" game.kawara 39 60 second.png
expect 'a state loaded in RetroArch' second.png game.kawara --input in.replay

# RetroArch's own video settings: the gl driver, with fonts on. Its start-up banner covers the picture
# for some seconds, and its messages cover the foot.
as_installed=$(settings gl video_driver && settings x input_driver && settings 1 video_scale)
"$kawara" render "$map" --size 480x270 --camera 0,0 --format xrgb8888 -o view.png
shows_top_of_map() {
    window=$(xdotool search --onlyvisible --name RetroArch 2>/dev/null) && capture "$window" usual.png 2>/dev/null &&
        compare -fuzz 1.2% -metric AE 'usual.png[480x150+0+0]' 'view.png[480x150+0+0]' null: 2>/dev/null
}
for ahead in false true; do
    retro "$as_installed"$'\n'"$(settings $ahead run_ahead_enabled)" "$map" &
    playing=$!
    eventually shows_top_of_map
    says 'Drawing with GL'
    kill "$(pgrep -P "$playing")"
    wait "$playing" || :
    echo "ok: default video settings (run-ahead: $ahead)"
done

# Going to full screen and back makes RetroArch replace the context twice.
has_contexts() { (($(grep -c 'Drawing with GL' log) >= $1)); }
finds_retroarch() { window=$(xdotool search --onlyvisible --name RetroArch 2>/dev/null) && shows_map 2>/dev/null; }
mkfifo commands
: >log
retro "$on_screen"$'\n'"$(settings true stdin_cmd_enable vrr_runloop_enable)" "$map" <commands &
playing=$!
exec 4>commands
for contexts in 2 3; do
    ((contexts == 3)) || eventually finds_retroarch
    echo FULLSCREEN_TOGGLE >&4
    eventually has_contexts $contexts
done
eventually finds_retroarch
kill "$(pgrep -P "$playing")"
wait "$playing" || :
echo 'ok: RetroArch replaces the context'

for source in "$repo"/roms/*/main.c; do
    core=$(basename "$(dirname "$source")")
    retro "$on_screen" --max-frames=30 --max-frames-ss --max-frames-ss-path=gl.png || fail "$core failed"
    says 'Drawing with GL'
    retro '' --max-frames=30 --max-frames-ss --max-frames-ss-path=cpu.png || fail "$core failed"
    compare -fuzz 1.2% -metric AE gl.png cpu.png null: 2>/dev/null || fail "$core: the picture is not the CPU's"
    echo "ok: $core"
done

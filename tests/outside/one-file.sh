#!/usr/bin/env bash
# A game that is packed with the Linux player of `make players`, in a real window.
# shellcheck source=tests/outside/common.sh
source "$(dirname "$0")/common.sh"

start_display
export SDL_AUDIODRIVER=dummy
mkdir game
echo '{"id": "one-file", "title": "One file"}' >game/game.json
convert -size 1x1 xc:red game/icon.png
cat >game/main.lua <<'END'
function kawara.update()
  if kawara.pad(1):pressed("right") then kawara.save.pressed = true end
end
function kawara.draw(screen)
  screen:rectangle(0, 0, 320, 240, kawara.save.pressed and 0x00ff00 or 0x0000ff)
end
END
"$built/kawara" pack game --target linux -o given >log
rm -r game

# shows COLOUR: whether the middle of the window has it.
shows() {
    capture "$window" window.png &&
        [[ $(convert window.png -depth 8 -format '%[hex:p{w/2,h/2}]' info:) == "$1"* ]]
}

# With SDL's GL and without, as a desktop may lack it.
for run in opengl:0000FF software:00FF00; do
    SDL_RENDER_DRIVER=${run%:*} ./given 2>log &
    playing=$!
    window=$(xdotool search --sync --onlyvisible --name '^One file$')
    eventually shows "${run#*:}"
    xdotool windowfocus --sync "$window" keydown Right sleep 0.3 keyup Right
    eventually shows 00FF00
    xdotool key ctrl+q
    wait "$playing" || fail 'it did not quit cleanly'
done
echo 'ok: a one-file game plays and saves in a window'

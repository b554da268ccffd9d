#!/usr/bin/env bash
# kawara.exe, the core's DLL and a packed game, under Wine and in a real window.
# shellcheck source=tests/outside/common.sh
source "$(dirname "$0")/../outside/common.sh"

windows=$built/cross/windows
start_display
export SDL_AUDIODRIVER=dummy SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
mkdir kawara
cp -r "$windows/kawara.exe" "$built/dist/players" kawara/

kawara() { timeout 100 wine "$HOME/kawara/kawara.exe" "$@"; }
ask() { timeout 100 wine "$windows/tests/ask.exe" "$@"; }

# refuses WORDS ARGUMENT...
refuses() {
    ! kawara "${@:2}" >log 2>&1 || fail "this should have failed: ${*:2}"
    grep -qF -- "$1" log || fail "no '$1' from: ${*:2}"
}

# shows COLOUR: whether the middle of the window has it.
shows() {
    capture "$window" window.png &&
        [[ $(convert window.png -depth 8 -format '%[hex:p{w/2,h/2}]' info:) == "$1"* ]]
}

open_window() { window=$(xdotool search --sync --onlyvisible --name "$1"); }
press() { xdotool windowfocus --sync "$window" keydown "$1" sleep 0.3 keyup "$1"; }

# Files are the same bytes as on Linux, whatever their names.
game='瓦 é game'
kawara new "$game" >log
grep -qF "\"$game\"" "$game/game.json" || fail 'the title is not the name of the folder'
kawara check ".\\$game\\" >log
long=$(printf 'a-folder-with-a-long-name/%.0s' {1..12})
mkdir -p "$long"
for output in 絵.png "${long}deep.png"; do
    echo older >"$output"
    kawara render "$game" --frame 30 -o "$output"
    "$built/kawara" render "$game" --frame 30 -o linux.png
    cmp "$output" linux.png
done
kawara pack "$game" >log
"$built/kawara" pack "$game" -o linux.kawara >log
diff <(unzip -p "$game.kawara") <(unzip -p linux.kawara)

# A file that another program has open is replaced once it lets go.
ask hold 絵.png >held &
eventually test -s held
kawara render "$game" --frame 60 -o 絵.png
! cmp -s 絵.png linux.png || fail 'the picture was not replaced'
chmod a-w 絵.png
refuses read-only render "$game" -o 絵.png
[[ -z $(find . -name '*.tmp') ]] || fail 'a temporary file was left'

# What a user types may be in any letter case, but not what a game or a map names.
cp -r "$repo/roms/starter" Cases
kawara check CASES cases/LEVEL.TMX >log
mv Cases/level.tmx Cases/Level.tmx
refuses 'Level.tmx differs only in letter case' check Cases
mv Cases/Level.tmx Cases/level.tmx
art=$(sed -n 's/.*<image source="\([^"]*\)".*/\1/p' Cases/*.t[ms]x | sed -n 1p)
mv "Cases/$art" "Cases/${art^^}"
refuses "${art^^} differs only in letter case" check Cases/level.tmx

mkdir stuck
echo 'while true do end' >stuck/main.lua
refuses 'main.lua:1' check stuck

# The core.
"$built/tests/frontend" "$built/kawara_libretro.so" linux.kawara >wanted
wine "$windows/tests/frontend.exe" "$windows/kawara_libretro.dll" linux.kawara | tr -d '\r' >got
cmp wanted got
[[ $(grep 'restored 1' got | cut -d ' ' -f 3 | sort -u | wc -l) -gt 1 ]] || fail 'the core did not play'

# An edit reloads.
cat >"$game/main.lua" <<'END'
local colors = { 0x112233, 0x00ff00, 0x0000ff }
function kawara.update()
  if kawara.pad(1):pressed("right") then kawara.save.presses = (kawara.save.presses or 0) + 1 end
end
function kawara.draw(screen)
  screen:rectangle(0, 0, 320, 240, colors[1 + (kawara.save.presses or 0)])
end
END
kawara "$game" --saves maker >log 2>&1 &
playing=$!
open_window 'game - Kawara'
eventually shows 112233
sed -i 's/0x112233/0xff0000/' "$game/main.lua"
eventually shows FF0000
press ctrl+q
wait "$playing" || fail 'it did not quit cleanly'

# The packed game has its icon and title, and is what Linux would have packed.
echo '{"id": "kawara-wine-test", "title": "Tiles 瓦 🎮", "author": "Zoë"}' >"$game/game.json"
convert -size 2x2 xc:none -fill red -draw 'point 0,0' -fill lime -draw 'point 1,0' \
    -fill blue -draw 'point 0,1' "$game/icon.png"
kawara pack "$game" --target windows -o ゲーム.exe >log
[[ $(ask about ゲーム.exe) == 'Tiles 瓦 🎮|Zoë|ffff0000 ff00ff00 ff0000ff 00000000' ]] ||
    fail "the program says of itself: $(ask about ゲーム.exe)"
objdump -p ゲーム.exe | grep -c 'Windows GUI' >/dev/null || fail 'it would open a console'
wine ゲーム.exe --licenses | grep -c 'LICENSE.sdl2' >/dev/null || fail "SDL's licence is missing"
rm -r "$game"

# It plays, and goes on from its save.
saves=$(winepath "$(wine cmd /c 'echo %APPDATA%' | tr -d '\r')")/kawara
rm -rf "$saves"
for colours in 'FF0000 00FF00' '00FF00 0000FF'; do
    ask start ゲーム.exe &
    playing=$!
    open_window '^Tiles'
    eventually shows "${colours% *}"
    press Right
    eventually shows "${colours#* }"
    [[ $(ask dpi 'Tiles 瓦 🎮') == [12] ]] || fail 'Windows would blur the window'
    press ctrl+q
    wait "$playing" || fail 'the game did not quit cleanly'
    [[ -s $saves/kawara-wine-test.save ]] || fail "there is no save in $saves"
done

# With no console, an error is a message box.
head -c -100 ゲーム.exe >short.exe
ask start short.exe &
playing=$!
open_window '^short.exe$'
[[ -z ${KEEP_PICTURES:-} ]] || { sleep 1 && capture "$window" "$KEEP_PICTURES/box.png"; }
press Return
! wait "$playing" || fail 'a game that is cut off should fail'
echo 'ok: new, check, render, reloading, pack, the core and a packed game under Wine'

#!/usr/bin/env bash
# Rewind and netplay through a coroutine's dialogue, and netplay of grove, in the real RetroArch.
#
# With netplay RetroArch listens on every address and tries to download a list of cores, so all of
# this runs in a network namespace that has only loopback.
if [[ ${1:-} != isolated ]]; then
    as_root=()
    ((EUID == 0)) || as_root=(--map-root-user)
    exec unshare --net "${as_root[@]}" "$0" isolated
fi
# shellcheck source=tests/outside/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=tests/outside/retro.sh
source "$repo/tests/outside/retro.sh"
ip link set lo up

mkdir talk && touch talk/talk.kawara
cat >talk/main.lua <<'LUA'
local scene, line, answers = kawara.scene(), 0, 0
local function say()
  line = line + 1
  local waited = 0
  local pad = kawara.wait(function()
    waited = waited + 1
    return kawara.pad(1):pressed("a") and 1 or kawara.pad(2):pressed("a") and 2 or waited > 20 and 0
  end)
  if pad > 0 then answers = answers * 3 % 1000003 + pad * waited end
end
scene:script(function() while true do assert(pcall(say)) end end)

function kawara.draw()
  print(("step %d line %d answers %d"):format(kawara.step_count(), line, answers))
  if kawara.pad(1):pressed("start") then kawara.quit() end
end
LUA
steps_in() { grep -oE 'step [0-9]+ line [0-9]+ answers [0-9]+' "$1"; }

# With no button pressed, a step must show the same line each time that it is played.
has_lost_two_lines() { steps_in log | awk '$4 > top { top = $4 } $4 <= top - 2 { found = 1 } END { exit !found }'; }
has_passed_line() { steps_in log | tail -n 1 | awk -v line="$1" '{ exit $4 <= line }'; }
start_display
: >log
retro "$(settings gl video_driver && settings x input_driver && settings 1 video_scale &&
    settings true vrr_runloop_enable rewind_enable)" talk/talk.kawara &
playing=$!
eventually grep -q 'line 5' log
xdotool search --sync --onlyvisible --name RetroArch windowfocus --sync keydown r
eventually has_lost_two_lines
xdotool keyup r
eventually has_passed_line "$(steps_in log | awk '$4 > top { top = $4 } END { print top }')"
xdotool keydown Return
wait "$playing" || fail 'the game did not quit'
[[ -z $(steps_in log | sort -u | cut -d' ' -f2 | uniq -d) ]] || fail 'a rewound step went another way'
echo 'ok: rewind through a dialogue'

# Usage: peer NAME REMOTE_PORT CONTENT ARGUMENT... &
peer() {
    {
        settings false netplay_{public_announce,nat_traversal,use_mitm_server}
        settings http://127.0.0.1:9/ core_updater_buildbot_{cores,assets}_url
        settings true vrr_runloop_enable network_remote_enable{,_user_p1}
        settings "$2" network_remote_base_port
    } >"$1.cfg"
    exec timeout 60 retroarch -v -c base.cfg --appendconfig "$1.cfg" -L ./kawara_libretro.so \
        --nick "$1" --check-frames 10 "${@:3}" >"$1.log" 2>&1
}

# Usage: set_button REMOTE_PORT BUTTON 0|1
declare -A octal_ids=([b]=0 [start]=3 [up]=4 [down]=5 [left]=6 [right]=7 [a]=10)
set_button() {
    printf '\0\0\0\0\1\0\0\0\0\0\0\0%b\0\0\0%b\0\0\0' "\\0${octal_ids[$2]}" "\\$3" >"/dev/udp/127.0.0.1/$1" || :
}

# Usage: press_while PID 'REMOTE_PORT BUTTON 0|1'...
press_while() {
    local press
    while kill -0 "$1" 2>/dev/null; do
        for press in "${@:2}"; do
            # shellcheck disable=SC2086
            set_button $press 2>/dev/null
            sleep 0.07
        done
    done
}

# A step may have been played with guessed input first, and the last few were never put right.
final() { steps_in "$1" | awk '{ last[$2] = $0 } END { for (step in last) print last[step] }' | sort -k2n; }
expect_agreement() {
    final guest.log | head -n -30 | tail -n 200 >guest.steps
    cp guest.log log
    (($(final host.log | grep -cFxf guest.steps) == 200)) || fail 'the host and the guest disagree'
}
count_values() { cut -d' ' -f"$1" guest.steps | sort -u | wc -l; }

# The guest joins in the middle of the dialogue, and so begins from the host's state.
peer host 55400 talk/talk.kawara --port 55435 --host --max-frames 3000 &
host=$!
eventually grep -qs 'line 3' host.log
peer guest 55420 talk/talk.kawara --port 55435 --connect 127.0.0.1 --max-frames 400 &
press_while $! '55400 a 1' '55420 a 1' '55400 a 0' '55420 a 0'
expect_agreement
(($(count_values 6) > 5)) || fail 'no presses reached the dialogue'
echo 'ok: netplay through a dialogue'
kill $host 2>/dev/null || :
wait $host || :

# The guest joins grove as its second hero, in the middle of a fight.
cp -r "$repo/roms/grove" grove && touch grove/grove.kawara && rm host.log
cat "$repo/tests/samples/grove/midway.lua" - >>grove/main.lua <<'LUA'
begin_with{ level = "Nest", spot = { x = 160, y = 136 }, hearts = 20, max_hearts = 20 }
function kawara.draw(screen)
  stage.draw(screen)
  local level = stage.screens[1] and stage.screens[1].level
  if not level or not level.scene.exists then return end
  local function places(type)
    local list = {}
    for index, body in ipairs(level.scene:bodies(type)) do list[index] = body.x .. "," .. body.y end
    return list
  end
  local heroes = places("hero")
  print(("step %d heroes %s %s hearts %d enemies [%s]"):format(kawara.step_count(), heroes[1],
    heroes[2], level.game.hearts, table.concat(places("enemy"), ";")))
end
LUA
steps_in() { grep -oE 'step [0-9]+ heroes .*\]' "$1"; }
peer host 55400 grove/grove.kawara --port 55436 --host --max-frames 3000 &
host=$!
eventually grep -qs 'enemies \[[0-9]' host.log
peer guest 55420 grove/grove.kawara --port 55436 --connect 127.0.0.1 --max-frames 400 &
guest=$!
has_joined() { set_button 55420 start "$((++tries % 2))" 2>/dev/null && grep -qsE 'heroes \S+ [0-9]' guest.log; }
tries=0
eventually has_joined
press_while $guest '55420 start 0' 55400\ {left,b}\ 1 55420\ {up,b}\ 1 55400\ {left,b}\ 0 55420\ {up,b}\ 0 \
    '55400 right 1' '55420 down 1' '55400 right 0' '55420 down 0'
expect_agreement
for field in 4 5 9; do (($(count_values $field) > 5)) || fail 'a hero or the enemies never moved'; done
echo 'ok: netplay of grove'
kill $host 2>/dev/null || :
wait $host || :

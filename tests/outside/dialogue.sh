#!/usr/bin/env bash
# Rewind and netplay through a coroutine's dialogue, in the real RetroArch.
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

# Usage: peer NAME REMOTE_PORT ARGUMENT... &
peer() {
    {
        settings false netplay_{public_announce,nat_traversal,use_mitm_server}
        settings http://127.0.0.1:9/ core_updater_buildbot_{cores,assets}_url
        settings true vrr_runloop_enable network_remote_enable{,_user_p1}
        settings "$2" network_remote_base_port
    } >"$1.cfg"
    exec timeout 60 retroarch -v -c base.cfg --appendconfig "$1.cfg" -L ./kawara_libretro.so \
        talk/talk.kawara --nick "$1" --port 55435 --check-frames 10 "${@:3}" >"$1.log" 2>&1
}

# Usage: set_button_a REMOTE_PORT 0|1
set_button_a() { printf '\0\0\0\0\1\0\0\0\0\0\0\0\10\0\0\0%b\0\0\0' "\\$2" >"/dev/udp/127.0.0.1/$1" || :; }

# The guest joins in the middle of the dialogue, and so begins from the host's state.
peer host 55400 --host --max-frames 3000 &
eventually grep -qs 'line 3' host.log
peer guest 55420 --connect 127.0.0.1 --max-frames 400 &
guest=$!
while kill -0 $guest 2>/dev/null; do
    for press in '55400 1' '55420 1' '55400 0' '55420 0'; do
        # shellcheck disable=SC2086
        set_button_a $press 2>/dev/null
        sleep 0.07
    done
done

# A step may have been played with guessed input first, and the last few were never put right.
final() { steps_in "$1" | awk '{ last[$2] = $0 } END { for (step in last) print last[step] }' | sort -k2n; }
final guest.log | tail -n 230 | head -n 200 >guest.steps
cp guest.log log
(($(cut -d' ' -f6 guest.steps | sort -u | wc -l) > 5)) || fail 'no presses reached the dialogue'
(($(final host.log | grep -cFxf guest.steps) == 200)) || fail 'the host and the guest disagree'
echo 'ok: netplay through a dialogue'

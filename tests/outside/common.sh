# shellcheck shell=bash
# Sourced by the checks that run other people's programs. Each works in an empty folder, which is
# also HOME, with the repository in $repo and the build folder in $built.
set -euo pipefail

repo=$PWD
built=$(realpath "${BUILD:-build}")
HOME=$(mktemp -d)
export repo built HOME XDG_CONFIG_HOME=$HOME XDG_DATA_HOME=$HOME
cd "$HOME"

# Usage: finish STATUS LAST_COMMAND. Programs write into HOME as they quit, so it waits for them.
finish() {
    [[ $1 == 0 || $2 == exit* ]] || echo "$0: stopped with status $1 at: $2" >&2
    jobs -p | xargs -r kill 2>/dev/null || :
    local deadline=$((SECONDS + 10))
    while [[ -n $(jobs -pr) ]] && ((SECONDS < deadline)); do sleep 0.05; done
    jobs -pr | xargs -r kill -KILL 2>/dev/null || :
    rm -rf "$HOME"
}
trap 'finish $? "$BASH_COMMAND"' EXIT

fail() {
    echo "$0: $*" >&2
    [[ ! -s log ]] || tail -n 20 log >&2
    exit 1
}

same_picture() { compare -metric AE "$1" "$2" null: 2>/dev/null; }

# capture WINDOW PICTURE. If the window has just been replaced, import waits for a click on another.
capture() { timeout 3 import -window "$1" "$2"; }

# With --sync it would wait for ever for a window that has gone.
xdotool() { timeout 20 xdotool "$@"; }

# Runs a command until it succeeds, for up to 20 seconds.
eventually() {
    local deadline=$((SECONDS + 20))
    until "$@"; do
        ((SECONDS < deadline)) || fail "never true: $*"
        sleep 0.1
    done
}

# Without -noreset the server restarts when its last client leaves, and refuses the next meanwhile.
start_display() {
    Xvfb -displayfd 3 -screen 0 1600x1200x24 -nolisten tcp -noreset 3>display 2>/dev/null &
    eventually test -s display
    DISPLAY=:$(<display)
    export DISPLAY LIBGL_ALWAYS_SOFTWARE=1
    unset WAYLAND_DISPLAY SDL_VIDEODRIVER
}

# shellcheck shell=bash disable=SC2034
# Sourced by the scripts that run the cross builds. They are started by make, which sets BUILD.

cross=$BUILD/cross

# Usage: emulator DEVICE; sets the array `emulate` to the words that go before a program of its.
emulator() {
    case $1 in
    x86-64) [[ $(uname -m) == x86_64 ]] && emulate=(env) || emulate=(qemu-x86_64 -L /usr/x86_64-linux-gnu) ;;
    native) emulate=(env) ;;
    windows) emulate=(wine) ;;
    aarch64) emulate=(qemu-aarch64 -cpu cortex-a53 -L /usr/aarch64-linux-gnu) ;;
    armhf) emulate=(qemu-arm -cpu cortex-a7 -L /usr/arm-linux-gnueabihf) ;;
    armv6-musl) emulate=(qemu-arm -cpu arm1176) ;;
    mips-musl) emulate=(qemu-mipsel -cpu 24Kf) ;;
    *) echo "there is no emulator for $1" >&2 && return 1 ;;
    esac
}

# The samples' names; ROMS='a b' picks some.
samples() {
    local file
    [[ -z ${ROMS:-} ]] || { echo "$ROMS" && return; }
    for file in roms/*/main.{lua,c}; do [[ ! -e $file ]] || basename "$(dirname "$file")"; done
}

# What no sample has: `errors` raises errors and yields across pcall, and `tour` has a TrueType font.
other_roms=(errors tour)
other_rom() {
    [[ $1 == tour ]] || { echo "tests/devices/$1" && return; }
    printf '%s\n' tests/released/*/tour.kawara | sort -V | tail -n 1
}

# Usage: probe_for DEVICE SAMPLE; sets the array `probe` to a command that plays its recorded run.
probe_for() {
    local replay program=$cross/$1/probe ending='' rom=roms/$2
    [[ $1 != native ]] || program=$BUILD/probe
    [[ $1 != windows ]] || ending=.exe
    [[ -d $rom ]] || rom=$(other_rom "$2")
    if [[ -e $rom/main.c ]]; then probe=("$program-$2$ending"); else probe=("$program$ending" "$rom"); fi
    for replay in "$rom"/*.replay tests/*/"$2".replay tests/*/*/"$2".replay; do
        [[ ! -e $replay ]] || { probe=("${probe[0]}" --input "$replay" "${probe[@]:1}") && break; }
    done
    [[ -z ${FRAMES:-} ]] || probe=("${probe[0]}" --frames "$FRAMES" "${probe[@]:1}")
}

# Usage: expect_same WHAT WANTED GOT
expect_same() {
    [[ -s $3 ]] && cmp -s "$2" "$3" && return
    echo "$1:" >&2
    diff "$2" "$3" | head -4 >&2
    return 1
}

# Usage: drop_start FILE; takes out of a probe's output what the game printed as it loaded.
drop_start() { sed -i -n '/^[0-9]* sound /,$p' "$1"; }

# Runs a command in the background, with at most one for each core. `finish` waits for them all, and
# fails if any did.
running=0 failures=0
in_parallel() {
    ((running < ${JOBS:-$(nproc)})) || reap
    "$@" &
    running=$((running + 1))
}

reap() {
    wait -n || failures=$((failures + 1))
    running=$((running - 1))
}

finish() {
    while ((running)); do reap; done
    ((failures == 0))
}

#!/usr/bin/env bash
# The console host of `make dist` on a real kernel under qemu, on KMS and on both depths of fbdev.
# It must show a sample, take a key, and give the console back after the quit chord or a signal.
set -euo pipefail
# shellcheck source=tools/dist/debian.sh
source tools/dist/debian.sh

kernel=$BUILD/cross/kernel dist=$BUILD/dist/x86-64 work=$BUILD/test-devices/console
kms=evdev,drm,drm_kms_helper,ttm,drm_ttm_helper,drm_vram_helper,bochs
if [[ ! -e $kernel/unpacked ]]; then
    echo "  GET a kernel"
    private_apt "$kernel/apt" deb amd64
    "${apt[@]}" install --yes --download-only --no-install-recommends linux-image-amd64 \
        busybox-static >/dev/null
    for package in "$kernel"/apt/cache/archives/{linux-image,busybox-static,libc6}*.deb; do
        dpkg -x "$package" "$kernel"
    done
    rm "$kernel"/apt/cache/archives/*.deb
    touch "$kernel/unpacked"
fi

rm -rf "$work"
mkdir -p "$work"/root/{bin,dev,proc,modules,lib64,lib/x86_64-linux-gnu}
cp "$kernel/bin/busybox" "$work/root/bin"
cp "$kernel"/lib/x86_64-linux-gnu/lib{c.so.6,m.so.6,dl.so.2,pthread.so.0} "$work/root/lib/x86_64-linux-gnu"
cp "$kernel/lib/x86_64-linux-gnu/ld-linux-x86-64.so.2" "$work/root/lib64"
cp "$dist/kawara-console" "$dist/roms/starter.kawara" "$BUILD/cross/x86-64/pad" "$work/root"
cp tests/devices/guest-init.sh "$work/root/init"
for module in ${kms//,/ } uinput; do
    find "$kernel/lib/modules" -name "$module.ko" -exec cp {} "$work/root/modules" \;
done
(cd "$work/root" && find . | cpio --quiet -o -H newc) >"$work/initrd"

# The game's animations run while it waits for a key.
for format in xrgb8888 rgb565; do
    for frame in {10..130..4}; do
        "$BUILD/kawara" render roms/starter --frame "$frame" --format $format -o "$work/$format-$frame.png"
    done
done

fail() {
    echo "console, $name: $1" >&2
    tail -20 "$case/log" >&2
    exit 1
}

# Usage: until_true WHAT COMMAND...
until_true() {
    local deadline=$((SECONDS + 240))
    until "${@:2}"; do
        { ((SECONDS < deadline)) && kill -0 "$machine"; } 2>/dev/null || fail "no $1"
        sleep 0.3
    done
}

said() { grep -qs "$1" "$case/log"; }
tell_qemu() { echo "$*" >&"$monitor"; }
tell_guest() { echo >&"$serial"; }

# The monitor does one thing at a time, so the first picture is whole once the second exists.
photograph() {
    rm -f "$case/after.ppm"
    tell_qemu screendump "$case/$1.ppm"
    tell_qemu screendump "$case/after.ppm"
    until_true "screen dump" test -e "$case/after.ppm"
}

shows() { photograph now && tests/devices/same-picture.py "$1" "$case/now.ppm" "${@:2}"; }

# Usage: try NAME QEMU_DEVICE KERNEL_ARGUMENTS FORMAT SCALE DEGREES ENDING EXIT_CODE
try() {
    name=$1 case=$work/$1
    mkdir "$case"
    mkfifo "$case"/{monitor.in,serial}
    : >"$case/monitor.out"
    exec {monitor}<>"$case/monitor.in" {serial}<>"$case/serial"
    timeout 900 qemu-system-x86_64 -accel tcg -cpu Nehalem -m 256 -nodefaults -nic none -display none \
        -no-reboot -serial stdio -monitor "pipe:$case/monitor" -device "$2" \
        -kernel "$kernel"/boot/vmlinuz-* -initrd "$work/initrd" \
        -append "console=ttyS0 quiet panic=-1 $3 ending=$7" <&"$serial" >"$case/log" 2>&1 &
    machine=$!
    trap 'kill "$machine" 2>/dev/null' EXIT

    until_true "boot" said 'guest: console'
    photograph console
    tell_guest
    until_true "keyboard" said 'for pad 1'
    until_true "picture of the game" shows "$work/$4-*.png" "$5" "$6"
    tell_qemu sendkey right 600
    until_true "key" said 'key 106'
    tell_guest
    [[ $7 != keyboard ]] || tell_qemu sendkey ctrl-q 600
    until_true "end" said 'guest: done'
    said "guest: exit $8" || fail "the exit code is not $8"
    said 'guest: same settings' || fail "the terminal's settings were not put back"
    (($8 != 0)) || said 'played: .*right' || fail "the game did not get the key"
    [[ $7 != gamepad ]] || said 'played: .*up.* x\|played: .* x.*up' || fail "the game did not get the pad"
    until_true "console after the game" shows "$case/console.ppm"
    tell_guest
    wait "$machine"
    trap - EXIT
    echo "console, $name: showed the game, took a key, and gave the console back ($7)"
}

try kms bochs-display,xres=800,yres=600 "modules=$kms" xrgb8888 2 0 keyboard 0
try kms-turned bochs-display,xres=480,yres=800 "modules=$kms options=--rotate=270" xrgb8888 2 270 SEGV 139
try fbdev-32 bochs-display,xres=640,yres=480 "modules=$kms options=--display=/dev/fb0,--rotate=180" \
    xrgb8888 2 180 TERM 0
try fbdev-16 VGA "vga=0x311 modules=evdev,uinput" rgb565 2 0 gamepad 0

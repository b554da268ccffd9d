#!/usr/bin/env bash
# The aarch64 core of `make dist` plays a packed sample in Debian's aarch64 RetroArch, under qemu,
# and ends on the picture that the command draws here for the same input.
set -euo pipefail
# shellcheck source=tools/dist/debian.sh
source tools/dist/debian.sh

root=$BUILD/cross/retroarch-arm64 dist=$BUILD/dist/aarch64 frames=90
unpack_package "$root" arm64 retroarch

work=$(realpath "$BUILD")/test-devices/retroarch
rm -rf "$work"
mkdir -p "$work"
cp "$dist"/kawara_libretro.{so,info} "$work"
{
    printf '%s_driver = "null"\n' video audio input input_joypad midi camera
    printf '%s = "false"\n' audio_enable video_vsync video_gpu_screenshot pause_nonactive \
        config_save_on_exit history_list_enable core_info_cache_enable gamemode_enable \
        suspend_screensaver_enable network_cmd_enable network_remote_enable cheevos_enable discord_allow
    for key in savefile_directory savestate_directory cache_directory libretro_directory libretro_info_path; do
        echo "$key = \"$work\""
    done
    echo 'menu_driver = "rgui"'
    echo 'savestate_auto_save = "true"'
} >"$work/retroarch.cfg"

root=$(realpath "$root")
libraries=$root/usr/lib/aarch64-linux-gnu
HOME=$work XDG_CONFIG_HOME=$work timeout 300 qemu-aarch64 -L "$root" \
    -E "LD_LIBRARY_PATH=$libraries:$root/lib/aarch64-linux-gnu:$libraries/pulseaudio:$libraries/blas:$libraries/lapack" \
    "$root/usr/bin/retroarch" -v -c "$work/retroarch.cfg" -L "$work/kawara_libretro.so" \
    "$dist/roms/starter.kawara" --max-frames=$frames --max-frames-ss \
    --max-frames-ss-path="$work/got.png" >"$work/log" 2>&1 || { tail "$work/log" >&2 && exit 1; }

"$BUILD/kawara" render roms/starter --frame $frames --format rgb565 -o "$work/wanted.png"
tests/devices/same-picture.py "$work/wanted.png" "$work/got.png"
[[ -s $work/starter.state.auto ]]
echo "retroarch: the aarch64 core drew frame $frames of starter as the command does, and saved a state"

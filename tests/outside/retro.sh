# shellcheck shell=bash disable=SC2154
# Sourced after common.sh by the checks that run RetroArch.

cp "$built"/*_libretro.{so,info} .
# Where libgamemode is installed and there is no session bus, it misuses D-Bus as RetroArch exits.
export DBUS_FATAL_WARNINGS=0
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
# The replays below begin with no state, so they hold no seed.
settings fixed kawara_seed >>core.opt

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

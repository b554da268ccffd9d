/* A small libretro frontend, with no dependency on the engine. It aborts when a core breaks one of
 * the rules that hold in every frame. */
#ifndef TESTS_FRONTEND_FRONTEND_H
#define TESTS_FRONTEND_FRONTEND_H

#include <libretro.h>

/* clang-format off */
#define CORE_FUNCTIONS(X) \
    X(api_version) X(init) X(deinit) X(get_system_info) X(get_system_av_info) X(set_environment) \
    X(set_video_refresh) X(set_audio_sample) X(set_audio_sample_batch) X(set_input_poll) \
    X(set_input_state) X(set_controller_port_device) X(reset) X(run) X(serialize_size) \
    X(serialize) X(unserialize) X(cheat_reset) X(cheat_set) X(load_game) X(load_game_special) \
    X(unload_game) X(get_region) X(get_memory_data) X(get_memory_size)
/* clang-format on */

extern struct core {
#define CORE_FIELD(name) __typeof__(retro_##name) *name;
    CORE_FUNCTIONS(CORE_FIELD)
#undef CORE_FIELD
} core;

/* What the frontend offers. Set these before frontend_start. */
extern struct offers {
    bool nothing; /* Every call fails, but for the pixel format. */
    bool dupes, bitmasks, buffer, only_rgb565;
    /* As minarch and Onion: only RGB565, nothing on the screen changes with a NULL frame, and the
     * core is run even if it refused the content. */
    bool like_a_handheld;
    unsigned options_version, vfs_version;
    size_t audio_frames; /* The most that one call takes. Zero takes all. */
    bool hides_frame, is_running_ahead, options_changed;
    const char *save_folder;
    const char *options;       /* "key=value key=value" */
    retro_input_state_t input; /* Never asked for a bitmask. */
} offers;

/* What the core has told or given it. */
extern struct seen {
    enum retro_pixel_format format;
    unsigned width, height;
    uint8_t *picture; /* Packed. */
    int16_t sound[800 * 2];
    unsigned dupes, lent_frames, vfs_opens, vfs_open_files, descriptors, ports, options,
        input_calls;
    unsigned options_command;
    retro_keyboard_event_t keyboard;
    uint16_t rumble[4][2]; /* By port and motor. */
    bool no_game, shut_down, offers_sticks;
    char log[8192], message[4096];
} seen;

void frontend_start(const char *core_path);
bool frontend_load(const char *content_path); /* NULL for none. */
void frontend_run(void);
void frontend_stop(void);

uint32_t frontend_pixel(unsigned x, unsigned y); /* As 0xRRGGBB or RGB565. */
uint64_t frontend_hash(const void *bytes, size_t size);
uint64_t frontend_picture_hash(void);

/* Its paths start with "vfs://", which the disk does not know. */
extern struct retro_vfs_interface frontend_vfs;

#endif

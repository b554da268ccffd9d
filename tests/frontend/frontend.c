#include "tests/frontend/frontend.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct core core;
struct offers offers = {.dupes = true, .bitmasks = true, .options_version = 2, .options = ""};
struct seen seen;

enum { LENT_PADDING = 24 };

static void *library;
static uint8_t *lent;
static struct {
    unsigned videos, polls;
    size_t audio;
} this_run;

static void require(bool holds, const char *rule) {
    if (holds) return;
    fprintf(stderr, "frontend: %s\n%s", rule, seen.log);
    abort();
}

static size_t row_bytes(void) {
    return seen.width * (seen.format == RETRO_PIXEL_FORMAT_RGB565 ? 2 : 4);
}

__attribute__((format(printf, 2, 3))) static void log_line(enum retro_log_level level,
                                                           const char *format, ...) {
    size_t length = strlen(seen.log);
    if (length > sizeof seen.log - 1024) length = 0;
    length += sprintf(seen.log + length, "%c ", "DIWE"[level]);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(seen.log + length, sizeof seen.log - length, format, arguments);
    va_end(arguments);
}

static bool find_option(struct retro_variable *variable) {
    static char value[64];
    const char *found = strstr(offers.options, variable->key);
    if (!found || sscanf(found + strlen(variable->key), "=%63s", value) != 1) return false;
    variable->value = value;
    return true;
}

static bool take_options(unsigned command, const void *data) {
    const struct retro_variable *variable = data;
    const struct retro_core_option_definition *first = data;
    const struct retro_core_options_v2 *second = data;
    seen.options_command = command;
    for (seen.options = 0;; seen.options++) {
        const char *key = command == RETRO_ENVIRONMENT_SET_VARIABLES ? variable[seen.options].key
                          : command == RETRO_ENVIRONMENT_SET_CORE_OPTIONS
                              ? first[seen.options].key
                              : second->definitions[seen.options].key;
        if (!key) return true;
        require(strncmp(key, "kawara_", 7) == 0, "an option's key has no prefix");
        require(command != RETRO_ENVIRONMENT_SET_VARIABLES ||
                    strstr(variable[seen.options].value, "; "),
                "a variable has no list of values");
    }
}

/* Full of rubbish, as a core may assume nothing of it. */
static bool take_rumble(unsigned port, enum retro_rumble_effect motor, uint16_t strength) {
    seen.rumble[port][motor] = strength;
    return true;
}

static bool lend_buffer(struct retro_framebuffer *buffer) {
    if (!offers.buffer) return false;
    buffer->data = lent;
    buffer->pitch = row_bytes() + LENT_PADDING;
    buffer->format = seen.format;
    memset(lent, 0x5a, buffer->pitch * seen.height);
    return true;
}

static bool answer(unsigned command, void *data) {
    switch (command) {
    case RETRO_ENVIRONMENT_GET_CAN_DUPE: *(bool *)data = offers.dupes; return true;
    case RETRO_ENVIRONMENT_GET_INPUT_BITMASKS: return offers.bitmasks;
    case RETRO_ENVIRONMENT_GET_LOG_INTERFACE:
        ((struct retro_log_callback *)data)->log = log_line;
        return true;
    case RETRO_ENVIRONMENT_GET_CORE_OPTIONS_VERSION:
        *(unsigned *)data = offers.options_version;
        return true;
    case RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY:
        *(const char **)data = offers.save_folder;
        return true;
    case RETRO_ENVIRONMENT_GET_VARIABLE: return find_option(data);
    case RETRO_ENVIRONMENT_GET_VARIABLE_UPDATE:
        *(bool *)data = offers.options_changed;
        offers.options_changed = false;
        return true;
    case RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE:
        *(int *)data = offers.hides_frame ? 0 : 3;
        return true;
    case RETRO_ENVIRONMENT_GET_SAVESTATE_CONTEXT:
        *(int *)data = offers.is_running_ahead;
        return true;
    case RETRO_ENVIRONMENT_GET_CURRENT_SOFTWARE_FRAMEBUFFER: return lend_buffer(data);
    case RETRO_ENVIRONMENT_GET_VFS_INTERFACE: {
        struct retro_vfs_interface_info *info = data;
        if (info->required_interface_version > offers.vfs_version) return false;
        info->iface = &frontend_vfs;
        return true;
    }
    default: return false;
    }
}

static bool environment(unsigned command, void *data) {
    if (command == RETRO_ENVIRONMENT_SET_PIXEL_FORMAT) {
        seen.format = *(enum retro_pixel_format *)data;
        return !(offers.only_rgb565 || offers.like_a_handheld) ||
               seen.format == RETRO_PIXEL_FORMAT_RGB565;
    }
    if (offers.nothing) return false;
    switch (command) {
    case RETRO_ENVIRONMENT_SET_SUPPORT_NO_GAME: seen.no_game = *(bool *)data; return true;
    case RETRO_ENVIRONMENT_SET_KEYBOARD_CALLBACK:
        seen.keyboard = ((struct retro_keyboard_callback *)data)->callback;
        return true;
    case RETRO_ENVIRONMENT_GET_RUMBLE_INTERFACE:
        ((struct retro_rumble_interface *)data)->set_rumble_state = take_rumble;
        return true;
    case RETRO_ENVIRONMENT_SHUTDOWN: return seen.shut_down = true;
    case RETRO_ENVIRONMENT_SET_MESSAGE:
        return snprintf(seen.message, sizeof seen.message, "%s",
                        ((struct retro_message *)data)->msg);
    case RETRO_ENVIRONMENT_SET_INPUT_DESCRIPTORS:
        for (seen.descriptors = 0;
             ((struct retro_input_descriptor *)data)[seen.descriptors].description;)
            seen.descriptors++;
        return true;
    case RETRO_ENVIRONMENT_SET_CONTROLLER_INFO:
        for (seen.ports = 0; ((struct retro_controller_info *)data)[seen.ports].types;)
            seen.ports++;
        const struct retro_controller_info *port = data;
        seen.offers_sticks =
            port->types && port->types[port->num_types - 1].id == RETRO_DEVICE_ANALOG;
        return true;
    case RETRO_ENVIRONMENT_SET_VARIABLES:
    case RETRO_ENVIRONMENT_SET_CORE_OPTIONS:
    case RETRO_ENVIRONMENT_SET_CORE_OPTIONS_V2: return take_options(command, data);
    default: return answer(command, data);
    }
}

static void take_video(const void *pixels, unsigned width, unsigned height, size_t pitch) {
    this_run.videos++;
    require(width == seen.width && height == seen.height,
            "a frame has another size than was declared");
    require(pixels || (offers.dupes && !offers.nothing), "a frame was duped without leave");
    require(pixels || offers.hides_frame || !offers.like_a_handheld, "a frame was not shown");
    seen.dupes += !pixels;
    seen.lent_frames += pixels == lent;
    if (!pixels || offers.hides_frame) return;
    require(pitch == row_bytes() + (pixels == lent ? LENT_PADDING : 0), "the pitch is wrong");
    for (unsigned y = 0; y < height; y++)
        memcpy(seen.picture + y * row_bytes(), (const uint8_t *)pixels + y * pitch, row_bytes());
}

static size_t take_audio(const int16_t *samples, size_t frames) {
    if (offers.audio_frames && frames > offers.audio_frames) frames = offers.audio_frames;
    require(this_run.audio + frames <= 800, "a run gave too much sound");
    if (!offers.hides_frame) memcpy(seen.sound + this_run.audio * 2, samples, frames * 4);
    this_run.audio += frames;
    return frames;
}

static void poll_input(void) { this_run.polls++; }

static int16_t give_input(unsigned port, unsigned device, unsigned index, unsigned id) {
    require(this_run.polls, "input was read before it was polled");
    seen.input_calls++;
    if (!offers.input) return 0;
    if (device != RETRO_DEVICE_JOYPAD || id != RETRO_DEVICE_ID_JOYPAD_MASK)
        return offers.input(port, device, index, id);
    require(offers.bitmasks && !offers.nothing, "a bitmask was read without leave");
    uint16_t mask = 0;
    for (unsigned bit = 0; bit < 16; bit++)
        mask |= (offers.input(port, device, index, bit) != 0) << bit;
    return (int16_t)mask;
}

void frontend_start(const char *core_path) {
    library = dlopen(core_path, RTLD_NOW);
    require(library, library ? "" : dlerror());
#define FIND(name) \
    require((core.name = dlsym(library, "retro_" #name)), "there is no retro_" #name);
    CORE_FUNCTIONS(FIND)
    require(core.api_version() == RETRO_API_VERSION, "the API's version is wrong");
    core.set_environment(environment);
    core.init();
    core.set_environment(environment);
    core.set_video_refresh(take_video);
    core.set_audio_sample_batch(take_audio);
    core.set_input_poll(poll_input);
    core.set_input_state(give_input);
}

bool frontend_load(const char *content_path) {
    bool loaded =
        core.load_game(content_path ? &(struct retro_game_info){.path = content_path} : NULL);
    if (!loaded && !offers.like_a_handheld) return false;
    struct retro_system_av_info info;
    core.get_system_av_info(&info);
    require(info.timing.fps == 60 && info.timing.sample_rate == 48000, "the timing is wrong");
    seen.width = info.geometry.base_width;
    seen.height = info.geometry.base_height;
    free(seen.picture);
    free(lent);
    seen.picture = calloc(seen.height, row_bytes());
    lent = calloc(seen.height, row_bytes() + LENT_PADDING);
    return loaded;
}

void frontend_run(void) {
    memset(&this_run, 0, sizeof this_run);
    seen.input_calls = 0;
    core.run();
    require(this_run.videos == 1 && this_run.polls && this_run.audio == 800,
            "a run needs one frame, a poll and 800 frames of sound");
}

void frontend_stop(void) {
    if (!library) return;
    core.unload_game();
    core.deinit();
    require(seen.vfs_open_files == 0, "files were left open");
    dlclose(library);
    free(seen.picture);
    free(lent);
    library = seen.picture = lent = NULL;
}

uint32_t frontend_pixel(unsigned x, unsigned y) {
    size_t at = (size_t)y * seen.width + x;
    return seen.format == RETRO_PIXEL_FORMAT_RGB565 ? ((uint16_t *)seen.picture)[at]
                                                    : ((uint32_t *)seen.picture)[at] & 0xffffff;
}

static uint64_t hash_masked(const uint8_t *bytes, size_t size, uint64_t mask) {
    uint64_t hash = size, word = 0;
    for (size_t at = 0; at + 8 <= size; at += 8) {
        memcpy(&word, bytes + at, 8);
        hash = ((hash << 5 | hash >> 59) ^ (word & mask)) * 0x9e3779b97f4a7c15U;
    }
    memcpy(&word, bytes + size / 8 * 8, size % 8);
    return hash + (word & mask);
}

uint64_t frontend_hash(const void *bytes, size_t size) {
    return hash_masked(bytes, size, UINT64_MAX);
}

uint64_t frontend_picture_hash(void) {
    return hash_masked(seen.picture, row_bytes() * seen.height,
                       seen.format == RETRO_PIXEL_FORMAT_RGB565 ? UINT64_MAX : 0x00ffffff00ffffffU);
}

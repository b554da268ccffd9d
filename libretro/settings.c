#include "libretro/settings.h"

#include "libretro/frontend.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Half the bytes a frame matter most on the 32-bit handhelds. */
#if defined(__arm__) || defined(__mips__)
#define FORMATS "rgb565", "xrgb8888"
#else
#define FORMATS "xrgb8888", "rgb565"
#endif

enum {
    RENDERER,
    FORMAT,
    THREADS,
    MAP_SIZE,
    DUPING,
    KEYBOARD,
    POINTER,
    SEED,
    EARLIER,
    COUNT,
    MOST_VALUES = 10
};

/* The first value is the default. */
static const struct setting {
    const char *key, *label, *help, *values[MOST_VALUES + 1];
} settings[COUNT] = {
    [RENDERER] = {"kawara_renderer",
                  "Renderer (reload)",
                  "gl draws on the GPU, and needs OpenGL 3.3 or OpenGL ES 3.0.",
                  {"cpu", "gl"}},
    [FORMAT] = {"kawara_pixel_format",
                "Pixel format (reload)",
                "RGB565 has fewer colours, and is faster on handhelds.",
                {FORMATS}},
    [THREADS] = {"kawara_threads",
                 "Drawing threads (reload)",
                 "More threads help on large screens. The picture is the same.",
                 {"1", "2", "3", "4"}},
    [MAP_SIZE] = {"kawara_map_size",
                  "Screen size for maps (reload)",
                  "A game chooses its own size.",
                  {"480x270", "320x240", "480x320", "640x360", "640x480", "1280x720"}},
    [DUPING] = {"kawara_frame_duping",
                "Skip unchanged frames",
                "Saves a little power. On some handhelds, menus and messages then stay on a still "
                "picture.",
                {"disabled", "enabled"}},
    [KEYBOARD] = {"kawara_keyboard",
                  "Keyboard",
                  "Lets games read keys, besides the pads.",
                  {"enabled", "disabled"}},
    [POINTER] = {"kawara_pointer",
                 "Mouse and touch",
                 "Lets games read the mouse and fingers.",
                 {"enabled", "disabled"}},
    [SEED] = {"kawara_seed",
              "Random numbers (reload)",
              "With fixed, every start has the same luck and the same date.",
              {"fresh", "fixed"}},
    [EARLIER] =
        {"kawara_earlier_save",
         "Bring back an earlier save",
         "Progress that a game saves over after you load an older state is kept aside; 1 is "
         "the latest. Choosing one restarts the game with it, and keeps the present one aside.",
         {"no", "1", "2", "3", "4", "5", "6", "7", "8", "9"}},
};

/* Frontends may keep these pointers, so each list is static. */
static void declare_version_2(void) {
    static struct retro_core_option_v2_category categories[1];
    static struct retro_core_option_v2_definition list[COUNT + 1];
    static const struct retro_core_options_v2 options = {categories, list};
    for (int i = 0; i < COUNT; i++) {
        list[i].key = settings[i].key;
        list[i].desc = settings[i].label;
        list[i].info = settings[i].help;
        list[i].default_value = settings[i].values[0];
        for (int v = 0; v < MOST_VALUES; v++) list[i].values[v].value = settings[i].values[v];
    }
    /* Its result only tells whether categories are shown. */
    kwr_frontend_ask(RETRO_ENVIRONMENT_SET_CORE_OPTIONS_V2, &options);
}

static bool declare_version_1(void) {
    static struct retro_core_option_definition list[COUNT + 1];
    for (int i = 0; i < COUNT; i++) {
        list[i].key = settings[i].key;
        list[i].desc = settings[i].label;
        list[i].info = settings[i].help;
        list[i].default_value = settings[i].values[0];
        for (int v = 0; v < MOST_VALUES; v++) list[i].values[v].value = settings[i].values[v];
    }
    return kwr_frontend_ask(RETRO_ENVIRONMENT_SET_CORE_OPTIONS, list);
}

static void declare_variables(void) {
    static struct retro_variable list[COUNT + 1];
    static char texts[COUNT][128];
    for (int i = 0; i < COUNT; i++) {
        size_t length = (size_t)snprintf(texts[i], sizeof texts[i], "%s;", settings[i].label);
        for (int v = 0; settings[i].values[v]; v++)
            length += (size_t)snprintf(texts[i] + length, sizeof texts[i] - length, "%c%s",
                                       v ? '|' : ' ', settings[i].values[v]);
        list[i] = (struct retro_variable){settings[i].key, texts[i]};
    }
    kwr_frontend_ask(RETRO_ENVIRONMENT_SET_VARIABLES, list);
}

void kwr_settings_declare(void) {
    unsigned version = 0;
    if (!kwr_frontend_ask(RETRO_ENVIRONMENT_GET_CORE_OPTIONS_VERSION, &version)) version = 0;
    if (version >= 2) declare_version_2();
    else if (version == 0 || !declare_version_1()) declare_variables();
}

static const char *value_of(int which) {
    const struct setting *setting = &settings[which];
    struct retro_variable variable = {setting->key, NULL};
    if (kwr_frontend_ask(RETRO_ENVIRONMENT_GET_VARIABLE, &variable) && variable.value)
        for (const char *const *value = setting->values; *value; value++)
            if (strcmp(*value, variable.value) == 0) return *value;
    return setting->values[0];
}

static bool has_value(int which, const char *value) { return strcmp(value_of(which), value) == 0; }

kwr_settings kwr_settings_read(void) {
    char *cross = NULL;
    kwr_settings read = {.format = has_value(FORMAT, "rgb565") ? KWR_RGB565 : KWR_XRGB8888,
                         .gl = has_value(RENDERER, "gl"),
                         .threads = (uint32_t)strtol(value_of(THREADS), NULL, 10),
                         .duping = has_value(DUPING, "enabled"),
                         .keyboard = has_value(KEYBOARD, "enabled"),
                         .pointer = has_value(POINTER, "enabled"),
                         .fresh_seed = has_value(SEED, "fresh"),
                         .earlier_save = (uint32_t)strtol(value_of(EARLIER), NULL, 10)};
    read.map_width = (int32_t)strtol(value_of(MAP_SIZE), &cross, 10);
    read.map_height = (int32_t)strtol(cross + 1, NULL, 10);
    return read;
}

void kwr_settings_clear_earlier_save(void) {
    const struct retro_variable cleared = {settings[EARLIER].key, settings[EARLIER].values[0]};
    kwr_frontend_ask(RETRO_ENVIRONMENT_SET_VARIABLE, &cleared);
}

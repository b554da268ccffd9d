/* The least that a libretro frontend can be, on Windows or Linux. It prints a hash of each second's
 * last picture and of its sound, and restores a state. Usage: frontend CORE ROM */
#include <libretro.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#define open_library(path) LoadLibraryA(path)
#define find_function(library, name) GetProcAddress(library, name)
#else
#include <dlfcn.h>
#define open_library(path) dlopen(path, RTLD_NOW)
#define find_function(library, name) dlsym(library, name)
#endif

#define CALL(name) ((__typeof__(&name))find_function(core, #name))

static unsigned long long picture, sound;
static unsigned frame, pixel_bytes = 2;

static void mix(unsigned long long *hash, const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) *hash = *hash * 1000003 + ((const uint8_t *)bytes)[i];
}

static bool answer(unsigned question, void *data) {
    if (question == RETRO_ENVIRONMENT_GET_VARIABLE) {
        struct retro_variable *option = data;
        option->value = strcmp(option->key, "kawara_seed") ? NULL : "fixed";
        return option->value;
    }
    if (question != RETRO_ENVIRONMENT_SET_PIXEL_FORMAT) return false;
    pixel_bytes = *(enum retro_pixel_format *)data == RETRO_PIXEL_FORMAT_XRGB8888 ? 4 : 2;
    return true;
}

static void show(const void *pixels, unsigned width, unsigned height, size_t pitch) {
    if (!pixels) return;
    picture = 0;
    for (unsigned y = 0; y < height; y++)
        for (unsigned x = 0; x < width; x++)
            mix(&picture, (const char *)pixels + y * pitch + x * pixel_bytes, pixel_bytes / 2 + 1);
}

static size_t play(const int16_t *samples, size_t frames) {
    mix(&sound, samples, 4 * frames);
    return frames;
}

static void poll_input(void) {}

static int16_t read_input(unsigned port, unsigned device, unsigned index, unsigned id) {
    (void)index;
    return port == 0 && device == RETRO_DEVICE_JOYPAD &&
           (id == RETRO_DEVICE_ID_JOYPAD_RIGHT || (id == RETRO_DEVICE_ID_JOYPAD_A && frame & 16));
}

int main(int argc, char **argv) {
    void *core = argc == 3 ? open_library(argv[1]) : NULL;
    if (!core) return 2;
    CALL(retro_set_environment)(answer);
    CALL(retro_set_video_refresh)(show);
    CALL(retro_set_audio_sample_batch)(play);
    CALL(retro_set_input_poll)(poll_input);
    CALL(retro_set_input_state)(read_input);
    CALL(retro_init)();
    if (!CALL(retro_load_game)(&(struct retro_game_info){.path = argv[2]})) return 1;

    size_t size = CALL(retro_serialize_size)();
    for (frame = 1; frame <= 240; frame++) {
        CALL(retro_run)();
        if (frame % 60) continue;
        void *state = calloc(size, 1);
        bool restored = CALL(retro_serialize)(state, size) && CALL(retro_unserialize)(state, size);
        free(state);
        printf("%u picture %016llx sound %016llx restored %d\n", frame, picture, sound, restored);
    }
    CALL(retro_unload_game)();
    CALL(retro_deinit)();
    return 0;
}

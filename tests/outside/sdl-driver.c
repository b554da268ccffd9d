/* Plays an SDL program with no change to it, through LD_PRELOAD. Its clock moves on by one step for
 * each round of events. $KEYS has words such as 10+Right and 40-Right, which press and release a
 * key before that step; 50=name, which writes that step's picture to name.ppm; and 60. to quit. It
 * prints in which steps there was sound. */
#include <SDL.h>
#include <stdbool.h>
#include <stdio.h>

enum { WIDTH = 640, HEIGHT = 480, GL_RGB_FORMAT = 0x1907, GL_BYTES = 0x1401 };

static long step;
static char picture[64];

Uint64 SDL_GetTicks64(void) { return (Uint64)(step * 1000 + 59) / 60; }

int SDL_PollEvent(SDL_Event *event) {
    static const char *keys;
    if (!keys) keys = SDL_getenv("KEYS");

    char *end = NULL, name[sizeof picture - 4];
    while (*keys && SDL_strtol(keys, &end, 10) == step + 1) {
        const size_t length = strcspn(end + 1, " ");
        SDL_snprintf(name, sizeof name, "%.*s", (int)length, end + 1);
        keys = end + 1 + length;
        if (*end == '=') {
            SDL_snprintf(picture, sizeof picture, "%s.ppm", name);
            continue;
        }

        *event = (SDL_Event){.type = *end == '.'   ? SDL_QUIT
                                     : *end == '+' ? SDL_KEYDOWN
                                                   : SDL_KEYUP};
        event->key.state = *end == '+' ? SDL_PRESSED : SDL_RELEASED;
        event->key.keysym.scancode = SDL_GetScancodeFromName(name);
        return 1;
    }
    step++;
    return 0;
}

int SDL_QueueAudio(SDL_AudioDeviceID dev, const void *data, Uint32 len) {
    const Sint16 *samples = data;
    bool is_loud = false;
    for (Uint32 i = 0; i < len / 2; i++) is_loud |= samples[i] != 0;
    if (dev && is_loud) printf("sound %ld\n", step);
    return 0;
}

static Uint8 pixels[HEIGHT][WIDTH][3];

static void write_picture(bool from_bottom) {
    FILE *file = fopen(picture, "wb");
    if (!file) return;
    (void)fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (int y = 0; y < HEIGHT; y++)
        (void)fwrite(pixels[from_bottom ? HEIGHT - 1 - y : y], sizeof pixels[0], 1, file);
    (void)fclose(file);
    picture[0] = '\0';
}

void SDL_RenderPresent(SDL_Renderer *renderer) {
    if (!picture[0]) return;
    SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGB24, pixels, sizeof pixels[0]);
    write_picture(false);
}

void SDL_GL_SwapWindow(SDL_Window *window) {
    (void)window;
    if (!picture[0]) return;
    void *address = SDL_GL_GetProcAddress("glReadPixels");
    void (*read_pixels)(int x, int y, int width, int height, unsigned format, unsigned type,
                        void *to);
    SDL_memcpy(&read_pixels, &address, sizeof address);
    read_pixels(0, 0, WIDTH, HEIGHT, GL_RGB_FORMAT, GL_BYTES, pixels);
    write_picture(true);
}

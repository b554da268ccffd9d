/* A window, a speaker and keys for the board of examples/bare-metal/streams.c, whose three files
 * are pipes in the current folder: `make play-board`. */
#include "examples/bare-metal/board.h"

#include <SDL.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum { SCALE = 3, MOST_QUEUED_BYTES = BOARD_SOUND_RATE / 5 * 2 };

static uint8_t buttons_down(void) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    return (uint8_t)(keys[SDL_SCANCODE_LEFT] * BUTTON_LEFT |
                     keys[SDL_SCANCODE_RIGHT] * BUTTON_RIGHT |
                     (keys[SDL_SCANCODE_Z] | keys[SDL_SCANCODE_SPACE]) * BUTTON_JUMP);
}

static bool show_frame(FILE *screen, SDL_Renderer *renderer, SDL_Texture *texture) {
    static uint16_t pixels[BOARD_HEIGHT * BOARD_WIDTH];
    if (fread(pixels, sizeof pixels, 1, screen) != 1) return false;
    for (int i = 0; i < BOARD_HEIGHT * BOARD_WIDTH; i++) pixels[i] = SDL_SwapBE16(pixels[i]);
    SDL_UpdateTexture(texture, NULL, pixels, BOARD_WIDTH * sizeof *pixels);
    SDL_RenderCopy(renderer, texture, NULL, NULL);
    SDL_RenderPresent(renderer);
    return true;
}

static void play_what_came(int sound, SDL_AudioDeviceID speaker) {
    int16_t samples[1024];
    for (ssize_t size; (size = read(sound, samples, sizeof samples)) > 0;)
        if (SDL_GetQueuedAudioSize(speaker) < MOST_QUEUED_BYTES)
            SDL_QueueAudio(speaker, samples, (Uint32)size);
}

int main(void) {
    /* In the board's order, since opening a pipe waits for its other end. */
    FILE *buttons = fopen("buttons", "wb"), *screen = fopen("screen", "rb");
    int sound = open("sound", O_RDONLY | O_NONBLOCK);
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    if (!buttons || !screen || sound < 0 || SDL_Init(SDL_INIT_VIDEO) ||
        SDL_CreateWindowAndRenderer(SCALE * BOARD_WIDTH, SCALE * BOARD_HEIGHT, 0, &window,
                                    &renderer)) {
        fprintf(stderr, "panel: needs a display, and the pipes buttons, screen and sound. %s\n",
                SDL_GetError());
        return 1;
    }
    SDL_SetWindowTitle(window, "Cortex-M0+: the arrows run, and Z jumps");
    SDL_Texture *texture = SDL_CreateTexture(
        renderer, SDL_PIXELFORMAT_RGB565, SDL_TEXTUREACCESS_STREAMING, BOARD_WIDTH, BOARD_HEIGHT);

    /* With no speaker, the calls on it do nothing. */
    SDL_InitSubSystem(SDL_INIT_AUDIO);
    SDL_AudioSpec form = {
        .freq = BOARD_SOUND_RATE, .format = AUDIO_S16LSB, .channels = 1, .samples = 512};
    SDL_AudioDeviceID speaker = SDL_OpenAudioDevice(NULL, 0, &form, NULL, 0);
    SDL_PauseAudioDevice(speaker, 0);

    for (uint64_t due = 0; !SDL_QuitRequested();) {
        SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
        fputc(buttons_down(), buttons);
        if (fflush(buttons) || !show_frame(screen, renderer, texture)) break;
        play_what_came(sound, speaker);

        uint64_t now = SDL_GetTicks64() * 1000;
        due = SDL_max(due + 1000000 / KWR_STEPS_PER_SECOND, now);
        SDL_Delay((Uint32)((due - now) / 1000));
    }
    fclose(buttons);
    fclose(screen);
    SDL_Quit();
    return 0;
}

/* A window that shows the game enlarged. */
#ifndef KWR_SDL_WINDOW_H
#define KWR_SDL_WINDOW_H

#include "platform/sdl/gpu.h"

#include <SDL.h>
#include <kawara/game.h>

typedef struct kwr_window {
    SDL_Window *window;
    kwr_gpu gpu; /* While it is open, it draws, and of the rest only the target's area is used. */
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    kwr_target target;
    kwr_scaling scaling;
    bool kept;    /* The target holds a picture. */
    bool exposed; /* The window does not. */
} kwr_window;

/* These two leave the reason for giving false in SDL_GetError. */
bool kwr_window_open(kwr_window *window, const kwr_manifest *manifest,
                     const kwr_play_options *options);
/* Gives the target the manifest's size, if it has another. */
bool kwr_window_fit(kwr_window *window, const kwr_manifest *manifest);
void kwr_window_close(kwr_window *window);

/* Does nothing if neither the target nor the window has changed. */
void kwr_window_present(kwr_window *window, bool changed);
/* Draws and presents with the GPU. If that fails it says why, and turns the window over to the CPU,
 * giving false if that fails too. */
bool kwr_window_show_on_gpu(kwr_window *window, kwr_player *player);
bool kwr_window_is_full_screen(const kwr_window *window);
void kwr_window_set_full_screen(kwr_window *window, bool full_screen);
/* From shares of the window's size to the game's pixels. */
SDL_Point kwr_window_to_screen(const kwr_window *window, float across, float down);

/* Where a screen goes in an output. */
SDL_Rect kwr_window_placement(int screen_width, int screen_height, int width, int height,
                              kwr_scaling scaling);

#endif

/* A window that shows our framebuffer at a whole multiple of its size. SDL draws nothing else. */
#ifndef KWR_SDL_WINDOW_H
#define KWR_SDL_WINDOW_H

#include "platform/host/options.h"

#include <SDL.h>
#include <kawara/game.h>

typedef struct kwr_window {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    kwr_target target;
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
void kwr_window_toggle_full_screen(kwr_window *window);
/* From shares of the window's size to the game's pixels. */
SDL_Point kwr_window_to_screen(const kwr_window *window, float across, float down);

/* Where a screen goes in an output: centred at the largest whole multiple, or shrunk to fit. */
SDL_Rect kwr_window_placement(int screen_width, int screen_height, int width, int height);

#endif

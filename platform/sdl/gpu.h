/* The GL renderer in a window. */
#ifndef KWR_SDL_GPU_H
#define KWR_SDL_GPU_H

#include "platform/gl/gl.h"
#include "platform/host/player.h"

#include <SDL.h>

/* Zeroed, it is closed. */
typedef struct kwr_gpu {
    SDL_GLContext context;
    kwr_gl *gl;
    bool has_drawn; /* In this context. */
    kwr_gl_reason why;
} kwr_gpu;

/* Chooses the kind of context for windows made from now on: desktop OpenGL, or ES. */
void kwr_gpu_prefer(bool es);
/* For a window made with SDL_WINDOW_OPENGL. Both leave the reason for giving false in `why`. */
bool kwr_gpu_open(kwr_gpu *gpu, SDL_Window *window);
/* Draws the player's frame at `place`, in a new context if the old one was lost. */
bool kwr_gpu_show(kwr_gpu *gpu, SDL_Window *window, kwr_player *player, SDL_Rect place);
void kwr_gpu_close(kwr_gpu *gpu);

#endif

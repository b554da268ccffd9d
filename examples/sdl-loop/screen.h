/* A window that shows an engine's scenes, drawn by the CPU or by the GL renderer. */
#ifndef SCREEN_H
#define SCREEN_H

#include <SDL.h>
#include <kawara/gl.h>

typedef struct screen {
    SDL_Window *window;
    SDL_Renderer *renderer; /* These two for the CPU, */
    SDL_Texture *texture;
    SDL_GLContext context; /* and these for GL. */
    kwr_gl *gl;
} screen;

/* Both leave the reason for a failure in SDL_GetError. Close it even if it did not open. */
bool screen_open(screen *self, bool with_gl);
bool screen_show(screen *self, kwr_engine *engine);
void screen_close(screen *self);

#endif

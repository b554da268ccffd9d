#include "platform/sdl/gpu.h"

void kwr_gpu_prefer(bool es) {
    SDL_GL_ResetAttributes();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, es ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, SDL_GL_CONTEXT_RESET_LOSE_CONTEXT);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
}

static kwr_gl_function load(const char *name) {
    void *address = SDL_GL_GetProcAddress(name);
    kwr_gl_function function = NULL;
    SDL_memcpy(&function, &address, sizeof function);
    return function;
}

bool kwr_gpu_open(kwr_gpu *gpu, SDL_Window *window) {
    gpu->context = window ? SDL_GL_CreateContext(window) : NULL;
    if (window && !gpu->context) { /* Not every driver can tell of a lost context. */
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION,
                            SDL_GL_CONTEXT_RESET_NO_NOTIFICATION);
        gpu->context = SDL_GL_CreateContext(window);
    }
    if (gpu->context) gpu->gl = kwr_gl_open(load, &gpu->why);
    else
        SDL_snprintf(gpu->why.text, sizeof gpu->why.text,
                     "there is no context for OpenGL 3.3 or OpenGL ES 3.0 (%s)", SDL_GetError());
    if (gpu->gl) SDL_GL_SetSwapInterval(1);
    else kwr_gpu_close(gpu);
    return gpu->gl;
}

/* The context takes all that is in it along. */
void kwr_gpu_close(kwr_gpu *gpu) {
    kwr_gl_abandon(gpu->gl);
    if (gpu->context) SDL_GL_DeleteContext(gpu->context);
    *gpu = (kwr_gpu){.why = gpu->why};
}

static kwr_status paint(void *user, kwr_engine *engine, const kwr_frame_desc *frame) {
    kwr_gpu *gpu = user;
    kwr_status status = kwr_gl_draw(gpu->gl, engine, frame);
    if (status != KWR_OK)
        SDL_utf8strlcpy(gpu->why.text, kwr_error_message(engine), sizeof gpu->why.text);
    return status;
}

static bool draw(kwr_gpu *gpu, kwr_player *player) {
    kwr_gl_stats stats = kwr_gl_get_stats(gpu->gl);
    char counts[64];
    SDL_snprintf(counts, sizeof counts, "%u draws  %u KB sent", (unsigned)stats.draw_calls,
                 (unsigned)((stats.uploaded_bytes + 1023) >> 10));
    SDL_strlcpy(gpu->why.text, "out of memory", sizeof gpu->why.text);
    return kwr_player_paint(player, &(kwr_painter){paint, gpu, counts});
}

bool kwr_gpu_show(kwr_gpu *gpu, SDL_Window *window, kwr_player *player, SDL_Rect place) {
    if (!draw(gpu, player)) {
        if (!gpu->has_drawn || !kwr_gl_is_broken(gpu->gl)) return false;
        kwr_gpu_close(gpu);
        if (!kwr_gpu_open(gpu, window) || !draw(gpu, player)) return false;
    } else {
        gpu->has_drawn = true;
    }
    int height = 0;
    SDL_GL_GetDrawableSize(window, NULL, &height);
    kwr_gl_present(gpu->gl, 0, height, (kwr_rect){place.x, place.y, place.w, place.h});
    SDL_GL_SwapWindow(window);
    return true;
}

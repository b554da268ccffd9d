#include "screen.h"

#include "game.h"

static bool open_window(screen *self, Uint32 flags) {
    self->window = SDL_CreateWindow("Kawara", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                                    WIDTH * 2, HEIGHT * 2, SDL_WINDOW_RESIZABLE | flags);
    if (self->window) SDL_SetWindowMinimumSize(self->window, WIDTH, HEIGHT);
    return self->window;
}

static bool pass_on(kwr_engine *engine, kwr_status status) {
    if (status != KWR_OK) SDL_SetError("%s", kwr_error_message(engine));
    return status == KWR_OK;
}

/* With the CPU, the engine draws straight into a texture's memory. */

static bool open_for_cpu(screen *self) {
    if (!open_window(self, 0)) return false;
    self->renderer = SDL_CreateRenderer(self->window, -1, SDL_RENDERER_PRESENTVSYNC);
    if (!self->renderer) return false;

    SDL_RenderSetLogicalSize(self->renderer, WIDTH, HEIGHT);
    SDL_RenderSetIntegerScale(self->renderer, SDL_TRUE);
    self->texture = SDL_CreateTexture(self->renderer, SDL_PIXELFORMAT_RGB888,
                                      SDL_TEXTUREACCESS_STREAMING, WIDTH, HEIGHT);
    return self->texture;
}

static bool show_with_cpu(screen *self, kwr_engine *engine) {
    void *pixels = NULL;
    int pitch = 0;
    if (SDL_LockTexture(self->texture, NULL, &pixels, &pitch) != 0) return false;
    const kwr_target target = {pixels, pitch, KWR_XRGB8888, {0, 0, WIDTH, HEIGHT}};
    const kwr_status status = kwr_render(engine, &target);
    SDL_UnlockTexture(self->texture);

    SDL_RenderClear(self->renderer);
    SDL_RenderCopy(self->renderer, self->texture, NULL, NULL);
    SDL_RenderPresent(self->renderer);
    return pass_on(engine, status);
}

/* With GL, it draws into a texture of its own, and copies that to the window. */

static kwr_gl_function find_function(const char *name) {
    /* ISO C has no cast from a pointer to data to a pointer to a function. */
    const union {
        void *address;
        kwr_gl_function function;
    } found = {SDL_GL_GetProcAddress(name)};
    return found.function;
}

static bool open_for_gl(screen *self) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    if (!open_window(self, SDL_WINDOW_OPENGL)) return false;
    self->context = SDL_GL_CreateContext(self->window);
    if (!self->context) return false;

    kwr_gl_reason why;
    SDL_GL_SetSwapInterval(1);
    self->gl = kwr_gl_open(find_function, &why);
    if (!self->gl) SDL_SetError("%s", why.text);
    return self->gl;
}

static bool show_with_gl(screen *self, kwr_engine *engine) {
    kwr_frame_desc frame = KWR_FRAME_DESC;
    frame.area = (kwr_rect){0, 0, WIDTH, HEIGHT};
    if (!pass_on(engine, kwr_gl_draw(self->gl, engine, &frame))) return false;

    /* At the largest whole multiple that fits, in the middle. */
    int width = 0, height = 0;
    SDL_GL_GetDrawableSize(self->window, &width, &height);
    const int scale = SDL_min(width / WIDTH, height / HEIGHT);
    const kwr_rect place = {(width - WIDTH * scale) / 2, (height - HEIGHT * scale) / 2,
                            WIDTH * scale, HEIGHT * scale};
    kwr_gl_present(self->gl, 0, height, place);
    SDL_GL_SwapWindow(self->window);
    return true;
}

bool screen_open(screen *self, bool with_gl) {
    return with_gl ? open_for_gl(self) : open_for_cpu(self);
}

bool screen_show(screen *self, kwr_engine *engine) {
    return self->gl ? show_with_gl(self, engine) : show_with_cpu(self, engine);
}

void screen_close(screen *self) {
    kwr_gl_close(self->gl);
    if (self->context) SDL_GL_DeleteContext(self->context);
    if (self->renderer) SDL_DestroyRenderer(self->renderer);
    if (self->window) SDL_DestroyWindow(self->window);
}

#include "platform/sdl/window.h"

#include "platform/host/arguments.h"

SDL_Rect kwr_window_placement(int screen_width, int screen_height, int width, int height,
                              kwr_scaling scaling) {
    if (scaling == KWR_SCALING_STRETCH)
        return (SDL_Rect){0, 0, SDL_max(width, 1), SDL_max(height, 1)};
    int scale =
        scaling == KWR_SCALING_FIT ? 0 : SDL_min(width / screen_width, height / screen_height);
    SDL_Rect place = {.w = screen_width * scale, .h = screen_height * scale};
    if (scale == 0) {
        place.w = SDL_max(SDL_min(width, height * screen_width / screen_height), 1);
        place.h = SDL_max(SDL_min(height, width * screen_height / screen_width), 1);
    }
    place.x = (width - place.w) / 2;
    place.y = (height - place.h) / 2;
    return place;
}

/* As large as fits in four fifths of the desktop. */
static int first_scale(const kwr_manifest *manifest) {
    SDL_Rect desktop = {0};
    SDL_GetDisplayUsableBounds(0, &desktop);
    return SDL_max(
        SDL_min(desktop.w * 4 / 5 / manifest->width, desktop.h * 4 / 5 / manifest->height), 1);
}

static void set_icon(SDL_Window *window, const uint32_t *pixels) {
    SDL_Surface *icon =
        SDL_CreateRGBSurfaceWithFormatFrom((void *)(uintptr_t)pixels, KWR_ICON_SIDE, KWR_ICON_SIDE,
                                           32, KWR_ICON_SIDE * 4, SDL_PIXELFORMAT_ARGB8888);
    if (icon) SDL_SetWindowIcon(window, icon);
    SDL_FreeSurface(icon);
}

static SDL_Window *create(const kwr_manifest *manifest, const kwr_play_options *options,
                          Uint32 flags) {
    int scale = options->scale ? (int)options->scale : first_scale(manifest);
    char title[300];
    SDL_snprintf(title, sizeof title, "%s%s", manifest->title, options->shipped ? "" : " - Kawara");
    flags |= SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
             (options->full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    SDL_Window *window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          manifest->width * scale, manifest->height * scale, flags);
    if (window && options->icon) set_icon(window, options->icon);
    return window;
}

static void give_up_gpu(kwr_window *window) {
    kwr_complain("warning: drawing with the CPU, not GL: %s", window->gpu.why.text);
    kwr_gpu_close(&window->gpu);
    SDL_GL_ResetAttributes();
}

/* A window is made for one kind of context. */
static void open_with_gpu(kwr_window *window, const kwr_manifest *manifest,
                          const kwr_play_options *options) {
    for (int es = 0; es < 2 && kwr_gl_is_built(&window->gpu.why); es++) {
        kwr_gpu_prefer(es);
        window->window = create(manifest, options, SDL_WINDOW_OPENGL);
        if (kwr_gpu_open(&window->gpu, window->window)) return;
        if (window->window) SDL_DestroyWindow(window->window);
        window->window = NULL;
    }
    give_up_gpu(window);
}

static bool open_renderer(kwr_window *window, const kwr_manifest *manifest) {
    window->renderer = SDL_CreateRenderer(window->window, -1, SDL_RENDERER_PRESENTVSYNC);
    return window->renderer && kwr_window_fit(window, manifest);
}

bool kwr_window_open(kwr_window *window, const kwr_manifest *manifest,
                     const kwr_play_options *options) {
    *window = (kwr_window){.target.format = options->format};
    if (options->gl) open_with_gpu(window, manifest, options);
    if (window->gpu.gl) return kwr_window_fit(window, manifest);
    window->window = create(manifest, options, 0);
    return window->window && open_renderer(window, manifest);
}

static void drop_target(kwr_window *window) {
    if (window->texture) SDL_DestroyTexture(window->texture);
    SDL_free(window->target.pixels);
    window->texture = NULL;
    window->target.pixels = NULL;
    window->kept = false;
}

bool kwr_window_fit(kwr_window *window, const kwr_manifest *manifest) {
    kwr_target *target = &window->target;
    if (target->pixels && target->area.width == manifest->width &&
        target->area.height == manifest->height)
        return true;
    drop_target(window);
    bool narrow = target->format == KWR_RGB565;
    target->area = (kwr_rect){0, 0, manifest->width, manifest->height};
    if (window->gpu.gl) return true;
    target->pitch = manifest->width * (narrow ? 2 : 4);
    target->pixels = SDL_calloc((size_t)manifest->height, (size_t)target->pitch);
    if (!target->pixels) return SDL_OutOfMemory() == 0;
    window->texture = SDL_CreateTexture(
        window->renderer, narrow ? SDL_PIXELFORMAT_RGB565 : SDL_PIXELFORMAT_RGB888,
        SDL_TEXTUREACCESS_STREAMING, manifest->width, manifest->height);
    return window->texture;
}

void kwr_window_close(kwr_window *window) {
    drop_target(window);
    kwr_gpu_close(&window->gpu);
    if (window->renderer) SDL_DestroyRenderer(window->renderer);
    if (window->window) SDL_DestroyWindow(window->window);
}

static SDL_Rect placement(const kwr_window *window, int *width, int *height) {
    if (window->gpu.gl) SDL_GL_GetDrawableSize(window->window, width, height);
    else SDL_GetRendererOutputSize(window->renderer, width, height);
    return kwr_window_placement(window->target.area.width, window->target.area.height, *width,
                                *height, window->scaling);
}

void kwr_window_present(kwr_window *window, bool changed) {
    if (!changed && !window->exposed) return;
    int width = 0, height = 0;
    SDL_Rect place = placement(window, &width, &height);
    SDL_UpdateTexture(window->texture, NULL, window->target.pixels, (int)window->target.pitch);
    SDL_RenderClear(window->renderer);
    SDL_RenderCopy(window->renderer, window->texture, NULL, &place);
    SDL_RenderPresent(window->renderer);
    window->kept = true;
    window->exposed = false;
}

bool kwr_window_show_on_gpu(kwr_window *window, kwr_player *player) {
    int width = 0, height = 0;
    if (kwr_gpu_show(&window->gpu, window->window, player, placement(window, &width, &height)))
        return true;
    give_up_gpu(window);
    return open_renderer(window, kwr_player_manifest(player));
}

bool kwr_window_is_full_screen(const kwr_window *window) {
    return SDL_GetWindowFlags(window->window) & SDL_WINDOW_FULLSCREEN;
}

void kwr_window_set_full_screen(kwr_window *window, bool full_screen) {
    SDL_SetWindowFullscreen(window->window, full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

static int to_screen(float share, int whole, int start, int length, int screen) {
    int64_t pixel = (int64_t)SDL_floorf(share * (float)whole) - start;
    int64_t scaled = pixel * screen,
            place = scaled / length - (scaled % length < 0); /* Rounded down. */
    return (int)SDL_max(SDL_min(place, INT16_MAX), INT16_MIN);
}

SDL_Point kwr_window_to_screen(const kwr_window *window, float across, float down) {
    int width = 0, height = 0;
    SDL_Rect place = placement(window, &width, &height);
    return (SDL_Point){to_screen(across, width, place.x, place.w, window->target.area.width),
                       to_screen(down, height, place.y, place.h, window->target.area.height)};
}

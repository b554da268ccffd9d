/* The tile layers of real maps, at five zooms, against SDL's renderer. SDL is given every help: a
 * texture for each tile with its flips baked in, no blending for the opaque ones, and a ready list
 * of just the tiles near the view. */
#include "bench.h"

#include <SDL.h>
#include <math.h>
#include <stdio.h>

typedef struct placed {
    SDL_Texture *texture;
    SDL_Rect at; /* In map pixels. */
    int order;
} placed;

typedef struct baked {
    kwr_cell cell;
    SDL_Texture *texture;
    SDL_Rect at; /* From the bottom left corner of a cell. */
} baked;

enum { MOST_PLACED = 1 << 20, MOST_BAKED = 1 << 13 };

typedef struct viewing {
    stage on;
    SDL_Renderer *renderer;
    double zoom;
    int x, y; /* The scroll of frame 0. */
    placed *tiles;
    baked *textures;
    int count, texture_count, layer_textures; /* Those before that were for other layers. */
} viewing;

static uint32_t straight_texel(const kwr_image_desc *image, int x, int y) {
    const uint8_t *row = (const uint8_t *)image->pixels + (size_t)y * image->pitch;
    if (image->colors) return row[x] < image->color_count ? image->colors[row[x]] : 0;
    uint32_t texel = ((const uint32_t *)(const void *)row)[x], alpha = texel >> 24, color = 0;
    for (int shift = 0; alpha && shift < 24; shift += 8)
        color |= (texel >> shift & 255) * 255 / alpha << shift;
    return alpha << 24 | color;
}

static baked bake(viewing *view, kwr_layer layer, const kwr_layer_desc *look, kwr_cell cell) {
    kwr_engine *engine = view->on.engine;
    kwr_tileset tileset;
    uint32_t id;
    if (kwr_tiles_resolve(engine, layer, cell, &tileset, &id) != KWR_OK)
        return (baked){.cell = cell};
    kwr_animation_desc animation = KWR_ANIMATION_DESC;
    for (uint32_t i = 0, still = id;
         kwr_tileset_animation_at(engine, tileset, i, &animation) == KWR_OK; i++)
        if (animation.tile == still) id = animation.frames[0].tile;
    kwr_tileset_desc set = KWR_TILESET_DESC;
    kwr_tile_desc tile = KWR_TILE_DESC;
    kwr_image_desc image = KWR_IMAGE_DESC;
    must(&view->on, kwr_tileset_get(engine, tileset, &set));
    must(&view->on, kwr_tileset_tile(engine, tileset, id, &tile));
    must(&view->on, kwr_image_get(engine, tile.image, &image));
    bool swapped = cell & KWR_FLIP_DIAGONAL, opaque = look->alpha == 255;
    int width = swapped ? tile.height : tile.width, height = swapped ? tile.width : tile.height;
    uint32_t *pixels = allocate((size_t)width * (size_t)height, sizeof *pixels);
    for (int at = 0; at < width * height; at++) {
        int x = cell & KWR_FLIP_X ? width - 1 - at % width : at % width;
        int y = cell & KWR_FLIP_Y ? height - 1 - at / width : at / width;
        pixels[at] = straight_texel(&image, tile.source.x + (swapped ? y : x),
                                    tile.source.y + (swapped ? x : y));
        opaque &= pixels[at] >> 24 == 255;
    }
    SDL_Texture *texture = SDL_CreateTexture(
        view->renderer, opaque ? SDL_PIXELFORMAT_RGB888 : SDL_PIXELFORMAT_ARGB8888,
        SDL_TEXTUREACCESS_STATIC, width, height);
    SDL_UpdateTexture(texture, NULL, pixels, width * 4);
    SDL_SetTextureBlendMode(texture, opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetTextureColorMod(texture, (Uint8)(look->tint >> 16), (Uint8)(look->tint >> 8),
                           (Uint8)look->tint);
    SDL_SetTextureAlphaMod(texture, look->alpha);
    free(pixels);
    return (baked){cell, texture, {set.offset_x, set.offset_y - height, width, height}};
}

static const baked *texture_of(viewing *view, kwr_layer layer, const kwr_layer_desc *look,
                               kwr_cell cell) {
    int at = view->layer_textures;
    while (at < view->texture_count && view->textures[at].cell != cell) at++;
    if (at == MOST_BAKED) return NULL;
    if (at == view->texture_count)
        view->textures[view->texture_count++] = bake(view, layer, look, cell);
    return view->textures[at].texture ? &view->textures[at] : NULL;
}

static int in_order(const void *first, const void *second) {
    const placed *a = first, *b = second;
    return a->order != b->order ? a->order - b->order : a->at.x - b->at.x;
}

static void list_tiles(viewing *view, const kwr_map_layer *data, kwr_layer layer, SDL_Rect near) {
    kwr_engine *engine = view->on.engine;
    int first = view->count;
    view->layer_textures = view->texture_count;
    for (int at = 0; at < data->used.width * data->used.height && view->count < MOST_PLACED; at++) {
        kwr_place place = {data->used.x + at % data->used.width,
                           data->used.y + at / data->used.width};
        kwr_cell cell;
        kwr_box box;
        must(&view->on, kwr_tiles_get(engine, layer, place, &cell));
        must(&view->on, kwr_tiles_to_world(engine, layer, place, &box));
        const baked *art = cell ? texture_of(view, layer, data->look, cell) : NULL;
        if (!art) continue;
        int foot = (int)((box.y + box.height + KWR_ONE / 2) >> 16);
        SDL_Rect to = {(int)((box.x + KWR_ONE / 2) >> 16) + art->at.x, foot + art->at.y, art->at.w,
                       art->at.h};
        if (SDL_HasIntersection(&to, &near))
            view->tiles[view->count++] = (placed){art->texture, to, foot};
    }
    qsort(view->tiles + first, (size_t)(view->count - first), sizeof *view->tiles, in_order);
}

static void draw_sdl(void *context, int frame) {
    const viewing *view = context;
    double half_width = view->on.work->width / 2.0, half_height = view->on.work->height / 2.0;
    double left = view->x + frame + half_width, top = view->y + half_height;
    SDL_RenderClear(view->renderer);
    for (const placed *tile = view->tiles; tile < view->tiles + view->count; tile++) {
        SDL_Rect at = tile->at,
                 to = {(int)floor((at.x - left) * view->zoom + half_width + 0.5),
                       (int)floor((at.y - top) * view->zoom + half_height + 0.5), 0, 0};
        to.w = (int)floor((at.x + at.w - left) * view->zoom + half_width + 0.5) - to.x;
        to.h = (int)floor((at.y + at.h - top) * view->zoom + half_height + 0.5) - to.y;
        if (to.x < view->on.work->width && to.x + to.w > 0)
            SDL_RenderCopy(view->renderer, tile->texture, NULL, &to);
    }
    SDL_RenderFlush(view->renderer);
}

static void draw_ours(void *context, int frame) {
    viewing *view = context;
    scroll_stage(&view->on, view->x + frame, view->y);
    must(&view->on, kwr_render(view->on.engine, &view->on.target));
}

static void open_map(viewing *view, const char *path) {
    stage *on = &view->on;
    kwr_map map;
    const kwr_map_data *data;
    kwr_placement_desc placement = KWR_PLACEMENT_DESC;
    placement.parallax = false;
    must(on, kwr_map_load(on->engine, path, &map));
    must(on, kwr_map_get(on->engine, map, &data));
    must(on, kwr_scene_add_map(on->engine, on->scene, map, &placement));
    int width = (int)(on->work->width / view->zoom) + 2,
        height = (int)(on->work->height / view->zoom) + 2;
    int x = (int)((data->bounds.x + data->bounds.width / 2) >> 16) - FRAMES / 2;
    int y = (int)((data->bounds.y + data->bounds.height / 2) >> 16);
    view->x = x - on->work->width / 2;
    view->y = y - on->work->height / 2;
    must(on, kwr_camera_zoom_at(on->engine, on->camera, (kwr_fixed)(view->zoom * KWR_ONE),
                                (kwr_point){0}));
    for (uint32_t i = 0; i < data->layer_count; i++) {
        kwr_layer layer;
        if (kwr_scene_layer_of(on->engine, on->scene, data->layers[i], &layer) != KWR_OK) continue;
        if (data->layers[i]->type != KWR_MAP_TILES) must(on, kwr_remove(on->engine, layer.id));
        else if (data->layers[i]->look->visible)
            list_tiles(view, data->layers[i], layer,
                       (SDL_Rect){x - width / 2, y - height / 2, width + FRAMES, height});
    }
}

static void compare_at(bench *run, const char *path, double zoom, SDL_Surface *screen) {
    viewing view = {bench_stage(run), SDL_CreateSoftwareRenderer(screen), zoom,
                    .tiles = allocate(MOST_PLACED, sizeof(placed)),
                    .textures = allocate(MOST_BAKED, sizeof(baked))};
    open_map(&view, path);
    char name[200];
    snprintf(name, sizeof name, "%s@%g", strrchr(path, '/') ? strrchr(path, '/') + 1 : path, zoom);
    bench_line lines[] = {{"sdl-renderer", draw_sdl, &view, 0}, {"kawara", draw_ours, &view, 0}};
    bench_group group = {.scene = name, .lines = lines, .count = 2};
    bench_measure(run, group);
    bench_against_peers(group, 3);
    /* SDL samples a scaled tile elsewhere, so squares are compared. */
    bench_compare(run, group, 1, 0, 32, run->work.format == KWR_RGB565 ? 6 : 24);
    SDL_DestroyRenderer(view.renderer);
    close_stage(&view.on);
    free(view.tiles);
    free(view.textures);
}

static void maps(bench *run) {
    static const double zooms[] = {1, 0.5, 2.5, 0.7, 1.3}; /* The last two miss the tile cache. */
    SDL_Surface *screen = SDL_CreateRGBSurfaceWithFormatFrom(
        run->target.pixels, run->work.width, run->work.height, 0, (int)run->target.pitch,
        run->work.format == KWR_RGB565 ? SDL_PIXELFORMAT_RGB565 : SDL_PIXELFORMAT_RGB888);
    if (!run->map_count) bench_note("maps", "not run: name some with --map");
    for (int i = 0; i < run->map_count; i++)
        for (size_t z = 0; z < SDL_arraysize(zooms); z++)
            compare_at(run, run->maps[i], zooms[z], screen);
    SDL_FreeSurface(screen);
}
BENCH_SCENE("maps", maps)

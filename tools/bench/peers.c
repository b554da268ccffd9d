#include "peers.h"

#include "peers_qt.h"

#include <SDL.h>
#include <math.h>
#include <pixman.h>

static const workload *work;
static SDL_Surface *screen, *sdl_tiles[TILES], *sdl_baked[LAYERS];
static SDL_Renderer *renderer;
static SDL_Texture *textures[TILES];
static pixman_image_t *px_screen, *px_tiles[TILES], *px_baked[LAYERS], *px_tint;
static uint32_t px_tint_pixel;

typedef void (*tile_putter)(int tile, int x, int y, uint32_t tint);

static void put_sdl_blit(int tile, int x, int y, uint32_t tint) {
    (void)tint;
    SDL_BlitSurface(sdl_tiles[tile], NULL, screen, &(SDL_Rect){x, y, 0, 0});
}

static SDL_Texture *tinted_texture(int tile, uint32_t tint) {
    bool solid = tile < OPAQUE_TILES && tint >> 24 == 255;
    SDL_SetTextureBlendMode(textures[tile], solid ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetTextureColorMod(textures[tile], (Uint8)(tint >> 16), (Uint8)(tint >> 8), (Uint8)tint);
    SDL_SetTextureAlphaMod(textures[tile], (Uint8)(tint >> 24));
    return textures[tile];
}

static void put_sdl_renderer(int tile, int x, int y, uint32_t tint) {
    SDL_Rect to = {x, y, work->tile_size, work->tile_size};
    SDL_RenderCopy(renderer, tinted_texture(tile, tint), NULL, &to);
}

static pixman_image_t *tint_mask(uint32_t tint) {
    if (tint == 0xffffffff) return NULL;
    uint32_t alpha = tint >> 24;
    px_tint_pixel = alpha << 24;
    for (int shift = 0; shift < 24; shift += 8)
        px_tint_pixel |= ((tint >> shift & 255) * alpha + 127) / 255 << shift;
    return px_tint;
}

/* pixman's per-channel mask also weighs the destination per channel, so its translucent
 * tints cost the same as the scene's but give other colours. SDL's picture is the reference. */
static void put_pixman(int tile, int x, int y, uint32_t tint) {
    pixman_op_t op = tile < OPAQUE_TILES && tint >> 24 == 255 ? PIXMAN_OP_SRC : PIXMAN_OP_OVER;
    pixman_image_composite32(op, px_tiles[tile], tint_mask(tint), px_screen, 0, 0, 0, 0, x, y,
                             work->tile_size, work->tile_size);
}

static void draw_layer(tile_putter put, int layer, const uint32_t *tints, int frame) {
    int scroll = layer_scroll(layer, frame), size = work->tile_size;
    for (int y = 0; y < work->rows; y++)
        for (int x = scroll / size; x <= (scroll + work->width - 1) / size; x++) {
            int at = y * MAP_COLUMNS + x, cell = work->cells[layer][at];
            if (cell) put(cell - 1, x * size - scroll, y * size, tints ? tints[at] : 0xffffffff);
        }
}

static void clear_screen(void) {
    memset(screen->pixels, 0, (size_t)screen->pitch * (size_t)work->height);
}

static void parallax(tile_putter put, int frame) {
    for (int layer = 0; layer < LAYERS; layer++) draw_layer(put, layer, NULL, frame);
}

static void parallax_sdl_baked(tile_putter put, int frame) {
    (void)put;
    for (int layer = 0; layer < LAYERS; layer++) {
        SDL_Rect from = {layer_scroll(layer, frame), 0, work->width, work->height};
        SDL_BlitSurface(sdl_baked[layer], &from, screen, NULL);
    }
}

static void parallax_pixman_baked(tile_putter put, int frame) {
    (void)put;
    for (int layer = 0; layer < LAYERS; layer++)
        pixman_image_composite32(layer ? PIXMAN_OP_OVER : PIXMAN_OP_SRC, px_baked[layer], NULL,
                                 px_screen, layer_scroll(layer, frame), 0, 0, 0, 0, 0, work->width,
                                 work->height);
}

static void lit(tile_putter put, int frame) {
    draw_layer(put, 0, work->tints[0], frame);
    draw_layer(put, 2, work->tints[1], frame);
}

static void sprites(tile_putter put, int frame) {
    clear_screen();
    for (int i = 0; i < SPRITES; i++)
        put(work->sprites[i].tile, sprite_x(work, i, frame), work->sprites[i].y, 0xffffffff);
}

static void swarm_sdl(tile_putter put, int frame) {
    (void)put;
    clear_screen();
    for (int i = 0; i < SWARM; i++) {
        const workload_sprite *sprite = &work->sprites[i];
        int size = (int)lroundf((float)work->tile_size * sprite->scale);
        SDL_Rect to = {sprite_x(work, i, frame) - size / 2, sprite->y - size / 2, size, size};
        SDL_RenderCopyEx(renderer, tinted_texture(sprite->tile, sprite->tint), NULL, &to,
                         (double)sprite_angle(work, i, frame) * 180 / M_PI, NULL, SDL_FLIP_NONE);
    }
}

static void swarm_pixman(tile_putter put, int frame) {
    (void)put;
    clear_screen();
    for (int i = 0; i < SWARM; i++) {
        const workload_sprite *sprite = &work->sprites[i];
        float cosine = cosf(sprite_angle(work, i, frame)),
              sine = sinf(sprite_angle(work, i, frame));
        int reach =
            1 + (int)((float)work->tile_size / 2 * sprite->scale * (fabsf(cosine) + fabsf(sine)));
        pixman_fixed_t c = pixman_double_to_fixed((double)(cosine / sprite->scale)),
                       centre = work->tile_size << 15,
                       n = pixman_double_to_fixed((double)(sine / sprite->scale));
        pixman_transform_t turn = {{{c, n, centre}, {-n, c, centre}, {0, 0, pixman_fixed_1}}};
        pixman_image_set_transform(px_tiles[sprite->tile], &turn);
        pixman_image_composite32(PIXMAN_OP_OVER, px_tiles[sprite->tile], tint_mask(sprite->tint),
                                 px_screen, -reach, -reach, 0, 0, sprite_x(work, i, frame) - reach,
                                 sprite->y - reach, 2 * reach, 2 * reach);
    }
    for (int t = 0; t < TILES; t++) pixman_image_set_transform(px_tiles[t], NULL);
}

static void parallax_qt_baked(tile_putter put, int frame) {
    (void)put;
    for (int layer = 0; layer < LAYERS; layer++) qt_put_baked(layer, layer_scroll(layer, frame));
}

static void swarm_qt(tile_putter put, int frame) {
    (void)put;
    clear_screen();
    for (int i = 0; i < SWARM; i++) {
        const workload_sprite *sprite = &work->sprites[i];
        qt_put_turned(i, sprite->tile, sprite->tint, sprite_x(work, i, frame), sprite->y,
                      sprite_angle(work, i, frame), sprite->scale);
    }
    qt_stop_turning();
}

/* Qt can fade a picture and cannot tint one, so it is given each cell ready tinted. */
static void lit_qt(tile_putter put, int frame) {
    (void)put;
    for (int layer = 0; layer <= 2; layer += 2) {
        int scroll = layer_scroll(layer, frame), size = work->tile_size;
        for (int y = 0; y < work->rows; y++)
            for (int x = scroll / size; x <= (scroll + work->width - 1) / size; x++) {
                int at = y * MAP_COLUMNS + x, cell = work->cells[layer][at];
                if (cell)
                    qt_put_tinted(SWARM + 2 * at + layer / 2, cell - 1, work->tints[layer / 2][at],
                                  x * size - scroll, y * size);
            }
    }
}

static void copy_frame(tile_putter put, int frame) {
    (void)put, (void)frame;
    memcpy(screen->pixels, sdl_baked[0]->pixels, (size_t)screen->pitch * (size_t)work->height);
}

static struct peer {
    const char *scene, *renderer;
    void (*draw)(tile_putter, int);
    tile_putter put;
} peers[] = {
    {"parallax", "sdl-renderer", parallax, put_sdl_renderer},
    {"parallax", "sdl-blit-rle", parallax, put_sdl_blit},
    {"parallax", "sdl-baked-rle", parallax_sdl_baked, NULL},
    {"parallax", "pixman", parallax, put_pixman},
    {"parallax", "pixman-baked", parallax_pixman_baked, NULL},
    {"parallax", "qt", parallax, qt_put_tile},
    {"parallax", "qt-baked", parallax_qt_baked, NULL},
    {"lit", "sdl-renderer", lit, put_sdl_renderer},
    {"lit", "pixman", lit, put_pixman},
    {"lit", "qt-pretinted", lit_qt, NULL},
    {"sprites", "sdl-renderer", sprites, put_sdl_renderer},
    {"sprites", "sdl-blit-rle", sprites, put_sdl_blit},
    {"sprites", "pixman", sprites, put_pixman},
    {"sprites", "qt", sprites, qt_put_tile},
    {"swarm", "sdl-renderer", swarm_sdl, NULL},
    {"swarm", "pixman", swarm_pixman, NULL},
    {"swarm", "qt-pretinted", swarm_qt, NULL},
    {"limit", "memcpy", copy_frame, NULL},
};

static uint32_t *paint(const uint8_t *cells, int columns, int rows) {
    int size = work->tile_size, width = columns * size;
    uint32_t *pixels = allocate((size_t)width * (size_t)rows * (size_t)size, sizeof *pixels);
    for (int y = 0; y < rows * size; y++)
        for (int x = 0; x < width; x++) {
            int cell = cells[y / size * columns + x / size];
            if (cell)
                pixels[y * width + x] =
                    work->palette[work->tiles[((cell - 1) * size + y % size) * size + x % size]];
        }
    return pixels;
}

/* Gives both libraries the picture in the screen's format wherever they can use that. */
static void share(uint32_t *pixels, int width, int height, bool solid, SDL_Surface **sdl,
                  pixman_image_t **px) {
    SDL_Surface *argb = SDL_CreateRGBSurfaceWithFormatFrom(pixels, width, height, 32, width * 4,
                                                           SDL_PIXELFORMAT_RGB888);
    *sdl = SDL_ConvertSurface(argb, screen->format, 0);
    SDL_FreeSurface(argb);
    if (solid) {
        *px = pixman_image_create_bits(pixman_image_get_format(px_screen), width, height,
                                       (*sdl)->pixels, (*sdl)->pitch);
        return;
    }
    SDL_SetColorKey(*sdl, SDL_TRUE, 0);
    SDL_SetSurfaceRLE(*sdl, 1);
    *px = pixman_image_create_bits(PIXMAN_a8r8g8b8, width, height, pixels, width * 4);
}

static void set_up(const kwr_target *target) {
    bool rgb565 = target->format == KWR_RGB565;
    int size = work->tile_size;
    Uint32 format = rgb565 ? SDL_PIXELFORMAT_RGB565 : SDL_PIXELFORMAT_RGB888;
    screen = SDL_CreateRGBSurfaceWithFormatFrom(target->pixels, work->width, work->height, 0,
                                                (int)target->pitch, format);
    renderer = SDL_CreateSoftwareRenderer(screen);
    px_screen = pixman_image_create_bits(rgb565 ? PIXMAN_r5g6b5 : PIXMAN_x8r8g8b8, work->width,
                                         work->height, screen->pixels, screen->pitch);
    px_tint = pixman_image_create_bits(PIXMAN_a8r8g8b8, 1, 1, &px_tint_pixel, 4);
    pixman_image_set_repeat(px_tint, PIXMAN_REPEAT_NORMAL);
    pixman_image_set_component_alpha(px_tint, 1);
    qt_open(target->pixels, work->width, work->height, (int)target->pitch, rgb565);
    for (int t = 0; t < TILES; t++) {
        bool solid = t < OPAQUE_TILES;
        uint32_t *pixels = paint(&(uint8_t){(uint8_t)(t + 1)}, 1, 1);
        share(pixels, size, size, solid, &sdl_tiles[t], &px_tiles[t]);
        qt_set_tile(t, pixels, size, solid);
        textures[t] =
            SDL_CreateTexture(renderer, solid ? SDL_PIXELFORMAT_RGB888 : SDL_PIXELFORMAT_ARGB8888,
                              SDL_TEXTUREACCESS_STATIC, size, size);
        SDL_UpdateTexture(textures[t], NULL, pixels, size * 4);
    }
    for (int layer = 0; layer < LAYERS; layer++) {
        uint32_t *pixels = paint(work->cells[layer], MAP_COLUMNS, work->rows);
        share(pixels, MAP_COLUMNS * size, work->rows * size, layer == 0, &sdl_baked[layer],
              &px_baked[layer]);
        qt_set_baked(layer, pixels, MAP_COLUMNS * size, work->rows * size, layer == 0);
    }
}

static void draw(void *context, int frame) {
    const struct peer *peer = context;
    peer->draw(peer->put, frame);
    SDL_RenderFlush(renderer);
}

int peer_lines(const bench *run, const char *scene, bench_line lines[MOST_PEERS]) {
    if (!work) {
        work = &run->work;
        set_up(&run->target);
    }
    int count = 0;
    for (struct peer *peer = peers; peer < peers + SDL_arraysize(peers); peer++)
        if (strcmp(peer->scene, scene) == 0)
            lines[count++] = (bench_line){peer->renderer, draw, peer, 0};
    return count;
}

/* A pass is what one camera shows of one layer, as a display list. It lasts from frame to frame
 * while nothing that it was made from changes. */
#ifndef KWR_RENDER_PASS_H
#define KWR_RENDER_PASS_H

#include "render/cover.h"
#include "render/list.h"
#include "render/tile_cache.h"
#include "scene/camera.h"

/* All in the frame's coordinates. It has no padding, so two can be compared as bytes. */
typedef struct kwr_view {
    kwr_projection projection;
    kwr_rect viewport; /* Sampling is anchored here, so that no pixel depends on the clip. */
    kwr_bounds clip;
    uint32_t format; /* A kwr_format. */
    uint32_t round_pixels;
} kwr_view;

/* Spare a pass the cached tile-up of a tileset, an animation and a cached tile for each cell and
 * sprite. */
typedef struct kwr_cell_memo {
    kwr_cell cell;
    uint32_t color; /* These three are of the blit that draws it with no tint. */
    const void *pixels;
    uint8_t op;
    uint8_t palette;         /* As in its style. */
    kwr_cached_tile *cached; /* NULL if there is no such tile. */
} kwr_cell_memo;

typedef struct kwr_sprite_memo {
    kwr_tile_key name;
    kwr_cached_tile *cached;
} kwr_sprite_memo;

typedef struct kwr_quad_source {
    const kwr_image_object *image; /* NULL for one white texel. */
    kwr_id palette;                /* That the cached tile was asked for in. */
} kwr_quad_source;

typedef struct kwr_pass kwr_pass;

/* For a layer that is no list of pictures: one of lights. Its list then holds only marks, by which
 * its changes are found. */
typedef struct kwr_pass_part kwr_pass_part;
struct kwr_pass_part {
    void (*draw)(const kwr_pass *pass, const kwr_kernels *kernels, const kwr_pixel_surface *surface,
                 uint32_t worker);
    void (*release)(kwr_pass_part *part);
};

struct kwr_pass {
    kwr_display_list list;
    kwr_pass_part *part; /* NULL until a layer has needed one. */
    bool part_draws;
    uint8_t blends; /* A bit for each kwr_blend that is used in it beside the layer's own. */
    KWR_ARRAY(kwr_quad_source)
    sources; /* Of the list's quads, if the cached tiles are `unbaked`. */
    kwr_view view;
    kwr_tile_cache *cache;
    uint32_t tiles, sprites;
    bool closes_cover; /* It and those in front of it hide all that is behind. */

    /* While it is being made. */
    kwr_point focus;
    bool plain;      /* The view neither zooms nor turns. */
    kwr_color color; /* The layer's tint and alpha. */
    kwr_blend blend;
    kwr_palette palette;
    kwr_time clock;

    /* What it was made from. */
    kwr_id camera, layer;
    uint64_t stamp, art_stamp, generation;
    kwr_period unchanged; /* The times on the layer's clock at which it would be the same. */

    uint64_t memo_stamp; /* Of the layer's tilesets and cell palettes. */
    kwr_period memo_period;
    KWR_ARRAY(kwr_cell_memo) cell_memos;
    KWR_ARRAY(kwr_sprite_memo) sprite_memos;
};

/* Empties it for a layer. A background has no layer. */
void kwr_pass_start(kwr_pass *pass, kwr_tile_cache *cache, const kwr_view *view,
                    const kwr_layer_object *layer);
void kwr_pass_forget_memos(kwr_pass *pass);
void kwr_pass_free(kwr_pass *pass);

/* `kernels` are by format. */
static inline void kwr_pass_draw(const kwr_pass *pass, const kwr_kernels *kernels,
                                 const kwr_pixel_surface *surface, uint32_t worker) {
    if (pass->part_draws) pass->part->draw(pass, kernels, surface, worker);
    else kwr_list_draw(&pass->list, &kernels[pass->list.format], surface);
}

/* What a layer's own clip leaves of another. */
kwr_bounds kwr_clip_to_layer(kwr_bounds clip, kwr_rect viewport, const kwr_layer_desc *layer);

/* How many memos to keep for that many different tiles: a power of two that suits the budget. */
uint32_t kwr_pass_memo_count(const kwr_pass *pass, uint32_t tiles);

/* The cached tile that a tile has now, on the pass's clock. As kwr_tile_cache_find. */
kwr_cached_tile *kwr_pass_find_tile(kwr_pass *pass, kwr_tile_key name);

/* Where a cached tile goes: at the top left pixel of `bounds`, u and v are its own texel
 * coordinates. */
typedef struct kwr_texel_mapping {
    kwr_bounds bounds;
    kwr_gradient u, v;
} kwr_texel_mapping;

typedef struct kwr_paint {
    kwr_color color;          /* With the layer's in it. */
    const kwr_color *corners; /* NULL, or four that multiply `color`: see kwr_quad. */
    uint8_t tint_mode;
} kwr_paint;

/* The bounds are within the clip, and not empty. */
void kwr_pass_add_quad(kwr_pass *pass, kwr_cached_tile *cached, const kwr_texel_mapping *mapping,
                       kwr_paint paint);

static inline kwr_color kwr_pass_color(const kwr_pass *pass, kwr_color own) {
    return pass->color == UINT32_MAX ? own : kwr_color_multiply(pass->color, own);
}

/* Whether a ready cached tile, in that colour, leaves nothing of what is behind it. */
static inline bool kwr_pass_hides(const kwr_pass *pass, const kwr_cached_tile *cached,
                                  kwr_color color) {
    return cached->opacity == KWR_OPACITY_OPAQUE && color >> 24 == 255 &&
           pass->blend == KWR_BLEND_NORMAL;
}

/* The cheapest blit for a cached tile that has `colors`. Sets the blit's pixels and colour. */
KWR_INLINE kwr_blit_op kwr_pass_choose_blit(const kwr_pass *pass, const kwr_cached_tile *cached,
                                            kwr_color color, kwr_blit *blit) {
    bool opaque = cached->opacity == KWR_OPACITY_OPAQUE;
    blit->pixels = cached->colors;
    blit->color = color;
    if (color != UINT32_MAX || pass->blend != KWR_BLEND_NORMAL) {
        if (kwr_pass_hides(pass, cached, color)) return KWR_BLIT_TINT;
        blit->color = kwr_tint_factors(color);
        return opaque && pass->blend == KWR_BLEND_NORMAL ? KWR_BLIT_FADE : KWR_BLIT_BLEND;
    }
    if (cached->opacity == KWR_OPACITY_SOFT) return KWR_BLIT_OVER;
    if (pass->list.format == KWR_RGB565) {
        if (!cached->narrow) return opaque ? KWR_BLIT_TINT : KWR_BLIT_OVER;
        blit->pixels = cached->narrow;
        blit->color = cached->key;
    }
    return opaque ? KWR_BLIT_COPY : KWR_BLIT_CUTOUT;
}

static inline bool kwr_pass_shows(const kwr_pass *pass, const kwr_cached_tile *cached, int64_t x,
                                  int64_t y) {
    kwr_bounds clip = pass->view.clip;
    return x < clip.right && y < clip.bottom && x + cached->width > clip.left &&
           y + cached->height > clip.top;
}

void kwr_pass_add_unbaked(kwr_pass *pass, kwr_cached_tile *cached, int32_t x, int32_t y,
                          kwr_color color);

/* At its own size, with its top left texel on a pixel at which kwr_pass_shows. */
#if KWR_SMALL
#define KWR_PASS_HELPER
#else
#define KWR_PASS_HELPER KWR_INLINE
#endif
KWR_PASS_HELPER void kwr_pass_add_upright(kwr_pass *pass, kwr_cached_tile *cached, int32_t x,
                                          int32_t y, kwr_color color);

#if !KWR_SMALL || defined KWR_PASS_BODIES
KWR_PASS_HELPER void kwr_pass_add_upright(kwr_pass *pass, kwr_cached_tile *cached, int32_t x,
                                          int32_t y, kwr_color color) {
    kwr_make_tile_ready(pass->cache, cached);
    if (KWR_UNLIKELY(!cached->colors)) {
        kwr_pass_add_unbaked(pass, cached, x, y, color);
        return;
    }
    kwr_blit blit = {.x = (int16_t)x, .y = (int16_t)y};
    kwr_blit_op op = kwr_pass_choose_blit(pass, cached, color, &blit);
    kwr_list_add_blit(&pass->list,
                      (kwr_blit_shape){(int16_t)cached->blit_width, (int16_t)cached->height,
                                       cached->pitch, (uint8_t)op, (uint8_t)pass->blend},
                      blit);
}
#endif

/* The first pixel whose centre is past a position: ties go to the lower texel. */
static inline int64_t kwr_nearest_pixel(kwr_coord position) {
    return (position + KWR_ONE / 2) >> 16;
}

#endif

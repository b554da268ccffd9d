#define KWR_PASS_BODIES /* See KWR_HELPER. */
#include "render/pass.h"

static const kwr_period always = {INT64_MIN, INT64_MAX};

void kwr_pass_forget_memos(kwr_pass *pass) {
    pass->cell_memos.count = pass->sprite_memos.count = 0;
    pass->memo_period = always;
}

void kwr_pass_start(kwr_pass *pass, kwr_tile_cache *cache, const kwr_view *view,
                    const kwr_layer_object *layer) {
    static const kwr_layer_object backdrop = {.desc = KWR_LAYER_DESC};
    if (!layer) layer = &backdrop;
    kwr_engine *engine = cache->engine;
    kwr_time clock = kwr_layer_clock(layer);
    if (pass->art_stamp != engine->art_stamp || pass->generation != cache->generation ||
        pass->layer != layer->object.id || pass->palette.id != layer->desc.palette.id ||
        pass->blend != layer->desc.blend || pass->view.format != view->format ||
        clock < pass->memo_period.first || clock > pass->memo_period.last)
        kwr_pass_forget_memos(pass);

    kwr_list_start(&pass->list, engine, (kwr_format)view->format, view->clip);
    pass->sources.count = pass->blends = 0;
    pass->part_draws = false;
    pass->view = *view;
    pass->cache = cache;
    pass->tiles = pass->sprites = 0;
    pass->focus = kwr_projection_focus(&view->projection, (kwr_vec){KWR_ONE, KWR_ONE});
    pass->plain = view->projection.zoom == KWR_ONE && view->projection.angle == 0;
    pass->color = (uint32_t)layer->desc.alpha << 24 | (layer->desc.tint & KWR_WHITE);
    pass->blend = layer->desc.blend;
    pass->palette = layer->desc.palette;
    pass->clock = clock;
    pass->layer = layer->object.id;
    pass->stamp = layer->object.stamp;
    pass->art_stamp = engine->art_stamp;
    pass->generation = cache->generation;
    pass->unchanged = pass->memo_period;
}

void kwr_pass_free(kwr_pass *pass) {
    if (pass->part) pass->part->release(pass->part);
    kwr_list_free(&pass->list);
    kwr_free(pass->list.engine, pass->sources.items);
    kwr_free(pass->list.engine, pass->cell_memos.items);
    kwr_free(pass->list.engine, pass->sprite_memos.items);
}

kwr_bounds kwr_clip_to_layer(kwr_bounds clip, kwr_rect viewport, const kwr_layer_desc *layer) {
    if (!kwr_rect_given(&layer->clip)) return clip;
    const int64_t left = (int64_t)viewport.x + layer->clip.x;
    const int64_t top = (int64_t)viewport.y + layer->clip.y;
    return kwr_bounds_within(clip, left, top, left + layer->clip.width, top + layer->clip.height);
}

uint32_t kwr_pass_memo_count(const kwr_pass *pass, uint32_t tiles) {
    enum { MOST = 1024, BUDGET_FOR_EACH = 1024 };
    size_t affordable = pass->list.engine->desc.cache_bytes / BUDGET_FOR_EACH;
    uint32_t count = 1;
    while (count < tiles && count < MOST && 2 * count <= affordable) count *= 2;
    return count;
}

kwr_cached_tile *kwr_pass_find_tile(kwr_pass *pass, kwr_tile_key name) {
    const kwr_tileset_object *tileset =
        kwr_object_peek(pass->list.engine, name.source, KWR_KIND_TILESET);
    const kwr_animation *animation =
        tileset ? kwr_animation_of(tileset, name.tile & KWR_CELL_NUMBER) : NULL;
    if (animation) {
        name.tile = (name.tile & KWR_TILE_FLIPS) |
                    kwr_animation_tile(animation, pass->clock, &pass->memo_period);
        pass->unchanged.first = kwr_max64(pass->unchanged.first, pass->memo_period.first);
        pass->unchanged.last = kwr_min64(pass->unchanged.last, pass->memo_period.last);
    }
    return kwr_tile_cache_find(pass->cache, name);
}

/* Takes texel t to side - 1 - t, exactly. */
static kwr_gradient mirrored(kwr_gradient along, int32_t side) {
    return (kwr_gradient){((int64_t)side << 32) - 1 - along.start, -along.across, -along.down};
}

static void sample_source(kwr_quad *quad, const kwr_cached_tile *cached) {
    kwr_gradient u = cached->flips & KWR_FLIP_X ? mirrored(quad->u, cached->width) : quad->u;
    kwr_gradient v = cached->flips & KWR_FLIP_Y ? mirrored(quad->v, cached->height) : quad->v;
    quad->u = cached->flips & KWR_FLIP_DIAGONAL ? v : u;
    quad->v = cached->flips & KWR_FLIP_DIAGONAL ? u : v;
    quad->pixels = kwr_image_at(cached->image, cached->source.x, cached->source.y);
    quad->palette = cached->palette ? cached->palette->premultiplied : NULL;
    quad->pitch = cached->image->pitch;
    quad->width = (int16_t)cached->source.width;
    quad->height = (int16_t)cached->source.height;
}

static void note_source(kwr_pass *pass, const kwr_cached_tile *cached) {
    if (KWR_RESERVE(pass->list.engine, pass->sources, 1))
        pass->sources.items[pass->sources.count++] =
            (kwr_quad_source){cached->image, cached->name.palette};
    else pass->list.failed = true;
}

void kwr_pass_add_quad(kwr_pass *pass, kwr_cached_tile *cached, const kwr_texel_mapping *mapping,
                       kwr_paint paint) {
    kwr_make_tile_ready(pass->cache, cached);
    if (cached->opacity == KWR_OPACITY_CLEAR) return;
    kwr_quad *quad = kwr_list_add_quad(&pass->list, pass->blend);
    if (!quad) return;
    if (KWR_UNLIKELY(pass->cache->unbaked)) note_source(pass, cached);
    *quad = (kwr_quad){
        .pixels = cached->colors,
        .pitch = cached->pitch,
        .width = (int16_t)cached->width,
        .height = (int16_t)cached->height,
        .bounds = mapping->bounds,
        .u = mapping->u,
        .v = mapping->v,
        .colors = {paint.color},
        .tint_mode = paint.tint_mode,
        .flags = cached->opacity == KWR_OPACITY_OPAQUE ? KWR_QUAD_OPAQUE : 0,
    };

    /* Corners flip with the picture, as they do if the quad does the flipping. */
    if (cached->image && (!cached->colors || (paint.corners && cached->flips)))
        sample_source(quad, cached);
    if (!paint.corners) return;
    static const uint8_t before_turning[4] = {2, 0, 3, 1};
    quad->flags |= KWR_QUAD_CORNERS;
    for (int i = 0; i < 4; i++)
        quad->colors[i] =
            kwr_color_multiply(paint.color, paint.corners[cached->turned ? before_turning[i] : i]);
}

void kwr_pass_add_unbaked(kwr_pass *pass, kwr_cached_tile *cached, int32_t x, int32_t y,
                          kwr_color color) {
    const int64_t texel = (int64_t)1 << 32;
    kwr_bounds bounds =
        kwr_bounds_within(pass->view.clip, x, y, x + cached->width, y + cached->height);
    kwr_texel_mapping mapping = {
        bounds, {(bounds.left - x) * texel, texel, 0}, {(bounds.top - y) * texel, 0, texel}};
    kwr_pass_add_quad(pass, cached, &mapping, (kwr_paint){.color = color});
}

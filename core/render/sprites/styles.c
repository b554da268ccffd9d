#include "render/sprites/styles.h"

/* The pixels of the upright box around a sprite's clip. */
static kwr_bounds clip_on_screen(const kwr_pass *pass, const kwr_sprite_desc *sprite) {
    const kwr_coord far = 4 * KWR_COORD_MAX;
    const kwr_point focus = kwr_projection_focus(&pass->view.projection, sprite->scroll_factor);
    const kwr_rect clip = sprite->clip;
    kwr_bounds all = {INT16_MAX, INT16_MAX, INT16_MIN, INT16_MIN};
    for (int i = 0; i < 4; i++) {
        const int64_t x = (int64_t)clip.x + (i & 1 ? clip.width : 0);
        const int64_t y = (int64_t)clip.y + (i & 2 ? clip.height : 0);
        kwr_point at = {kwr_clamp64(KWR_PIXELS(x) - focus.x, -far, far),
                        kwr_clamp64(KWR_PIXELS(y) - focus.y, -far, far)};
        at = kwr_project(&pass->view.projection, at);
        at = (kwr_point){kwr_nearest_pixel(at.x), kwr_nearest_pixel(at.y)};
        all = kwr_bounds_unite(all, kwr_bounds_within(pass->view.clip, at.x, at.y, at.x, at.y));
    }
    return all;
}

bool kwr_pass_take_style(kwr_pass *pass, const kwr_sprite_desc *sprite) {
    kwr_pass_style style = kwr_style_of_pass(pass);
    if (sprite->blend) {
        style.blend = (kwr_blend)sprite->blend;
        pass->blends |= (uint8_t)(1 << sprite->blend);
    }

    if (kwr_rect_given(&sprite->clip)) {
        if (kwr_rect_empty(sprite->clip)) return false;
        style.clip = clip_on_screen(pass, sprite);
    }
    kwr_pass_set_style(pass, style);
    return !kwr_bounds_empty(style.clip);
}

static kwr_rect transposed(kwr_rect rect, kwr_cell flips) {
    return flips & KWR_FLIP_DIAGONAL ? (kwr_rect){rect.y, rect.x, rect.height, rect.width} : rect;
}

/* Within a box of that size. */
static kwr_rect mirrored(kwr_rect rect, kwr_cell flips, int32_t width, int32_t height) {
    if (flips & KWR_FLIP_X) rect.x = width - rect.x - rect.width;
    if (flips & KWR_FLIP_Y) rect.y = height - rect.y - rect.height;
    return rect;
}

kwr_cached_tile *kwr_crop_tile(kwr_tile_cache *cache, kwr_cached_tile *whole, kwr_rect source,
                               kwr_cached_tile *part) {
    if (!kwr_within(source.x, KWR_IMAGE_MAX_SIDE) || !kwr_within(source.y, KWR_IMAGE_MAX_SIDE))
        return NULL;

    /* The source is in the tile as it was drawn, and the cached tile has the sprite's flips. */
    const kwr_cell flips = whole->name.tile;
    const kwr_rect box =
        mirrored(transposed(source, flips), flips, whole->box_width, whole->box_height);
    kwr_rect kept =
        kwr_rect_intersect(box, (kwr_rect){whole->x, whole->y, whole->width, whole->height});
    if (kwr_rect_empty(kept)) return NULL;

    kwr_make_tile_ready(cache, whole);
    *part = *whole;
    part->x = kept.x - box.x;
    part->y = kept.y - box.y;
    part->width = part->blit_width = kept.width;
    part->height = kept.height;
    part->box_width = box.width;
    part->box_height = box.height;

    kept.x -= whole->x;
    kept.y -= whole->y;
    if (part->colors) part->colors += kept.y * part->pitch + kept.x;
    if (part->narrow) part->narrow += kept.y * part->pitch + kept.x;
    part->source =
        transposed(mirrored(kept, whole->flips, whole->width, whole->height), whole->flips);
    part->source.x += whole->source.x;
    part->source.y += whole->source.y;
    return part;
}

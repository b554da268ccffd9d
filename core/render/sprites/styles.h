/* A sprite's own blend mode, clip and source. The first two stand in for the pass's while the
 * sprite is added, and the source makes a smaller cached tile, so the rest of the way is any
 * sprite's. */
#ifndef KWR_RENDER_SPRITES_STYLES_H
#define KWR_RENDER_SPRITES_STYLES_H

#include "render/pass.h"

static inline bool kwr_sprite_is_styled(const kwr_sprite_desc *sprite) {
    const kwr_rect *source = &sprite->source, *clip = &sprite->clip;
    return (sprite->blend | source->x | source->y | source->width | source->height | clip->x |
            clip->y | clip->width | clip->height) != 0;
}

typedef struct kwr_pass_style {
    kwr_bounds clip;
    kwr_blend blend;
} kwr_pass_style;

static inline kwr_pass_style kwr_style_of_pass(const kwr_pass *pass) {
    return (kwr_pass_style){pass->view.clip, pass->blend};
}

static inline void kwr_pass_set_style(kwr_pass *pass, kwr_pass_style style) {
    pass->view.clip = pass->list.clip = style.clip;
    pass->blend = style.blend;
}

/* Gives the pass the sprite's blend mode and clip. False if that leaves no pixel. */
bool kwr_pass_take_style(kwr_pass *pass, const kwr_sprite_desc *sprite);

/* Makes `part` what a source rectangle shows of a tile, and gives it; NULL if that is nothing. */
kwr_cached_tile *kwr_crop_tile(kwr_tile_cache *cache, kwr_cached_tile *whole, kwr_rect source,
                               kwr_cached_tile *part);

#endif

/* Sprites into a pass. */
#ifndef KWR_RENDER_SPRITES_H
#define KWR_RENDER_SPRITES_H

#include "render/pass.h"

/* In front of all that the pass has, unless it is out of view. `corners` may be NULL, and is
 * only for sprites with no style (styles.h): see kwr_paint. */
void kwr_pass_add_sprite(kwr_pass *pass, const kwr_sprite_desc *sprite, const kwr_color *corners);

typedef enum kwr_sprite_form {
    KWR_SPRITE_UNSEEN,
    KWR_SPRITE_BLIT,
    KWR_SPRITE_OTHER
} kwr_sprite_form;

/* What adding it would come to, without adding it. Sets `out` if that is one blit. */
kwr_sprite_form kwr_pass_sprite_form(kwr_pass *pass, const kwr_sprite_desc *sprite,
                                     kwr_shaped_blit *out);

/* Clear for one that is not visible. */
static inline kwr_color kwr_sprite_color(const kwr_pass *pass, const kwr_sprite_desc *sprite) {
    uint32_t alpha = sprite->visible ? sprite->alpha : 0;
    return kwr_pass_color(pass, alpha << 24 | (sprite->tint & KWR_WHITE));
}

/* The cached tile of a sprite that has a tileset. As kwr_tile_cache_find. */
kwr_cached_tile *kwr_pass_sprite_tile(kwr_pass *pass, const kwr_sprite_desc *sprite);
/* Whether it is drawn at its cached tile's own size. If so, `shift` gets what to add to its
 * position for the pixel of its top left texel, with a fraction that is to be dropped. */
bool kwr_pass_is_upright(const kwr_pass *pass, const kwr_cached_tile *cached,
                         const kwr_sprite_desc *sprite, kwr_point *shift);

/* For a tile that is scaled or turned: the sprite gives its place, and nothing of its art. */
void kwr_pass_add_posed(kwr_pass *pass, kwr_cached_tile *cached, const kwr_sprite_desc *pose,
                        kwr_color color);

#endif

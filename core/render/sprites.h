/* Sprites into a pass. */
#ifndef KWR_RENDER_SPRITES_H
#define KWR_RENDER_SPRITES_H

#include "render/pass.h"

/* In front of all that the pass has, unless it is out of view. `corners` may be NULL: see
 * kwr_paint. */
void kwr_pass_add_sprite(kwr_pass *pass, const kwr_sprite_desc *sprite, const kwr_color *corners);
void kwr_pass_add_sprites(kwr_pass *pass, const kwr_sprite_desc *sprites, uint32_t count);
/* False only if adding it would draw nothing. */
bool kwr_pass_may_show(kwr_pass *pass, const kwr_sprite_desc *sprite);

/* For a tile that is scaled or turned: the sprite gives its place, and nothing of its art. */
void kwr_pass_add_posed(kwr_pass *pass, kwr_look *look, const kwr_sprite_desc *pose,
                        kwr_color color);

#endif

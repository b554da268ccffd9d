#ifndef KWR_SCENE_SPRITE_STATE_H
#define KWR_SCENE_SPRITE_STATE_H

#include "base/io.h"

#include <kawara/sprite.h>

enum { KWR_SPRITE_LEAST_BYTES = 13 };

/* `before` is the sprite that comes before it in the state, or NULL. */
void kwr_sprite_transfer(kwr_io *io, kwr_sprite_desc *sprite, const kwr_sprite_desc *before);

#endif

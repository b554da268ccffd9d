/* The sprites of a layer that sorts them, while they wait for their turn. */
#ifndef KWR_RENDER_SPRITES_SORTED_H
#define KWR_RENDER_SPRITES_SORTED_H

#include "base/sort.h"
#include "render/pass.h"

/* In a key's index: the sprite is in `others`, and not in `blits`. */
#define KWR_NOT_A_BLIT 0x80000000U

typedef struct kwr_sprite_order {
    KWR_ARRAY(kwr_keyed) keys;
    KWR_ARRAY(kwr_shaped_blit) blits;
    KWR_ARRAY(kwr_sprite_desc) others;
    bool by_y;
} kwr_sprite_order;

/* Room for one more blit and its key. */
KWR_INLINE bool kwr_sprite_order_reserve(kwr_engine *engine, kwr_sprite_order *order) {
    return KWR_RESERVE(engine, order->keys, 1) && KWR_RESERVE(engine, order->blits, 1);
}

KWR_INLINE void kwr_sprite_order_add(kwr_sprite_order *order, kwr_coord y, kwr_fixed depth,
                                     uint32_t index) {
    order->keys.items[order->keys.count++] = (kwr_keyed){(order->by_y ? y : 0) + depth, index};
}

/* Unless it is out of view. Running out of memory fails the pass's list. */
void kwr_list_sprite_to_sort(kwr_pass *pass, kwr_sprite_order *order,
                             const kwr_sprite_desc *sprite);

#endif

/* A layer whose sprites sort among its tiles, by depth or by y. Tiles come nearly in order, and
 * sprites in none, so each kind is sorted by itself and the two are merged. Where they tie, tiles
 * go behind sprites, and each kind keeps its own order. */
#include "render/layers.h"

#include "raster/sampling.h"
#include "render/sprites/sprites.h"
#include "scene/tiles/depth.h"

/* Most sprites are one blit, which is worked out here, once, as a test of whether it shows. */
void kwr_list_sprite_to_sort(kwr_pass *pass, kwr_sprite_order *order,
                             const kwr_sprite_desc *sprite) {
    kwr_engine *engine = pass->list.engine;
    if (!kwr_sprite_order_reserve(engine, order) || !KWR_RESERVE(engine, order->others, 1)) {
        pass->list.failed = true;
        return;
    }

    kwr_sprite_form form =
        kwr_pass_sprite_form(pass, sprite, &order->blits.items[order->blits.count]);
    if (form == KWR_SPRITE_UNSEEN) return;
    if (form == KWR_SPRITE_OTHER) order->others.items[order->others.count] = *sprite;
    kwr_sprite_order_add(order, sprite->position.y, sprite->depth,
                         form == KWR_SPRITE_BLIT ? order->blits.count++
                                                 : order->others.count++ | KWR_NOT_A_BLIT);
}

static void key_cells(const kwr_tiling *tiling, const kwr_placed_cells *cells, bool by_y,
                      kwr_keyed *out) {
    kwr_tile_depths depths;
    kwr_tile_depths_start(&depths, tiling->pass->list.engine, tiling->layer);
    bool own_feet = KWR_SHORTCUTS && !depths.stacks && !depths.described;
    for (uint32_t i = 0; i < cells->count; i++) {
        const kwr_placed_cell *placed = &cells->items[i];
        out[i] = (kwr_keyed){!by_y      ? 0
                             : own_feet ? placed->foot.y - depths.lift
                                        : kwr_tile_depth(&depths, placed->cell, placed->foot),
                             i};
    }
}

/* Sprites in view spread over a screen's height, so dealing them into buckets by their keys leaves
 * only a few in each to be compared. */
static void sort_sprites(kwr_keyed *keys, kwr_keyed *spare, uint32_t count) {
    enum { BUCKETS = 256 };
    if (!KWR_SHORTCUTS || count < BUCKETS / 4) {
        kwr_sort_keyed(keys, spare, count);
        return;
    }
    int64_t least = INT64_MAX, most = INT64_MIN;
    for (uint32_t i = 0; i < count; i++)
        least = kwr_min64(least, keys[i].key), most = kwr_max64(most, keys[i].key);
    if (least == most) return;

    const int shift = kwr_max(kwr_highest_bit((uint64_t)(most - least)) - 7, 0);
    uint32_t ends[BUCKETS + 1] = {0};
    for (uint32_t i = 0; i < count; i++) ends[((keys[i].key - least) >> shift) + 1]++;
    for (int i = 1; i < BUCKETS; i++) ends[i] += ends[i - 1];
    memcpy(spare, keys, count * sizeof *keys);
    for (uint32_t i = 0; i < count; i++) keys[ends[(spare[i].key - least) >> shift]++] = spare[i];

    for (uint32_t i = 0, first = 0; i < BUCKETS; first = ends[i++])
        if (ends[i] - first > 1) kwr_sort_keyed(keys + first, spare, ends[i] - first);
}

KWR_INLINE void add_sprite(kwr_pass *pass, const kwr_sprite_order *order, uint32_t index) {
    if (!KWR_SHORTCUTS || index & KWR_NOT_A_BLIT) { /* Without them none is a blit. */
        kwr_pass_add_sprite(pass, &order->others.items[index & ~KWR_NOT_A_BLIT], NULL);
        return;
    }

    pass->sprites++;
    kwr_list_add_blit(&pass->list, order->blits.items[index].shape, order->blits.items[index].blit);
}

static void list_sprites(kwr_pass *pass, const kwr_batch *batch, kwr_sprite_order *order) {
    order->by_y = kwr_sorts_by_y(batch->layer.desc.sort);
    order->keys.count = order->blits.count = order->others.count = 0;
    kwr_pass_add_sprites(pass, batch, &(kwr_bulk_target){.order = order});
}

kwr_status kwr_pass_add_sorted_sprites(kwr_pass *pass, const kwr_batch *batch,
                                       kwr_layer_scratch *scratch) {
    kwr_sprite_order *order = &scratch->order;
    list_sprites(pass, batch, order);
    const uint32_t count = order->keys.count;
    if (count == 0) return KWR_OK;
    if (!KWR_RESERVE(pass->list.engine, order->keys, count)) return KWR_ERR_MEMORY;

    kwr_keyed *keys = order->keys.items;
    sort_sprites(keys, keys + count, count);
    for (uint32_t i = 0; i < count; i++) add_sprite(pass, order, keys[i].index);
    return KWR_OK;
}

kwr_status kwr_pass_add_sorted(kwr_pass *pass, const kwr_batch *batch, kwr_tiling *tiling,
                               kwr_layer_scratch *scratch) {
    kwr_sprite_order *order = &scratch->order;
    scratch->cells.count = 0;
    KWR_TRY(kwr_tiling_walk(tiling, &scratch->cells));
    list_sprites(pass, batch, order);

    /* The sprites' keys, then the cells', and then room to sort either. */
    const uint32_t sprite_count = order->keys.count, cell_count = scratch->cells.count;
    if (sprite_count + cell_count == 0) return KWR_OK;
    if (!KWR_RESERVE(pass->list.engine, order->keys, 2 * cell_count + sprite_count))
        return KWR_ERR_MEMORY;
    kwr_keyed *sprite = order->keys.items, *cell = sprite + sprite_count,
              *spare = cell + cell_count;
    key_cells(tiling, &scratch->cells, order->by_y, cell);
    sort_sprites(sprite, spare, sprite_count);
    kwr_sort_keyed(cell, spare, cell_count);

    for (const kwr_keyed *last_sprite = cell; sprite < last_sprite || cell < spare;) {
        if (cell < spare && (sprite == last_sprite || cell->key <= sprite->key))
            kwr_tiling_add_cell(tiling, &scratch->cells.items[cell++->index]);
        else add_sprite(pass, order, sprite++->index);
    }
    return KWR_OK;
}

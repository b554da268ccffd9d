/* A layer whose sprites sort among its tiles, by depth or by y. Tiles come nearly in order, and
 * sprites in none, so each kind is sorted by itself and the two are merged. Where they tie, tiles
 * go behind sprites, and each kind keeps its own order. */
#include "render/layers.h"

#include "render/sprites/sprites.h"
#include "scene/tiles/depth.h"

/* In a sorted sprite's index: it is in `sprites`, and not in `blits`. */
#define NOT_A_BLIT 0x80000000U

/* Most sprites are one blit, which is worked out here, once, as a test of whether it shows. */
static bool keep_if_shown(kwr_pass *pass, kwr_layer_scratch *scratch, const kwr_sprite_desc *sprite,
                          bool by_y) {
    kwr_engine *engine = pass->list.engine;
    if (!KWR_RESERVE(engine, scratch->order, 1) || !KWR_RESERVE(engine, scratch->blits, 1))
        return false;

    uint32_t index = scratch->blits.count;
    kwr_sprite_form form = kwr_pass_sprite_form(pass, sprite, &scratch->blits.items[index]);
    if (form == KWR_SPRITE_UNSEEN) return true;
    if (form == KWR_SPRITE_BLIT) {
        scratch->blits.count++;
    } else {
        if (!KWR_RESERVE(engine, scratch->sprites, 1)) return false;
        index = scratch->sprites.count | NOT_A_BLIT;
        scratch->sprites.items[scratch->sprites.count++] = *sprite;
    }

    scratch->order.items[scratch->order.count++] =
        (kwr_keyed){(by_y ? sprite->position.y : 0) + sprite->depth, index};
    return true;
}

static bool list_sprites(kwr_pass *pass, const kwr_batch *batch, kwr_layer_scratch *scratch,
                         bool by_y) {
    KWR_EACH_CHILD (child, &batch->layer.object)
        if (kwr_sprite_of(child) && !keep_if_shown(pass, scratch, kwr_sprite_of(child), by_y))
            return false;

    kwr_sprite_desc sprite;
    for (uint32_t i = 0, model = UINT32_MAX; i < batch->sprites.count; i++) {
        const kwr_bulk_sprite *bulk = &batch->sprites.items[i];
        if (kwr_bulk_model(bulk) != model)
            sprite = batch->models.items[model = kwr_bulk_model(bulk)];
        kwr_bulk_apply(bulk, &sprite);
        if (!keep_if_shown(pass, scratch, &sprite, by_y)) return false;
    }
    return true;
}

static void key_cells(const kwr_tiling *tiling, const kwr_placed_cells *cells, bool by_y,
                      kwr_keyed *out) {
    kwr_tile_depths depths;
    kwr_tile_depths_start(&depths, tiling->pass->list.engine, tiling->layer);
    bool own_feet = !depths.stacks && !depths.described;
    for (uint32_t i = 0; i < cells->count; i++) {
        const kwr_placed_cell *placed = &cells->items[i];
        out[i] = (kwr_keyed){!by_y      ? 0
                             : own_feet ? placed->foot.y - depths.lift
                                        : kwr_tile_depth(&depths, placed->cell, placed->foot),
                             i};
    }
}

static void add_sprite(kwr_pass *pass, const kwr_layer_scratch *scratch, uint32_t index) {
    if (index & NOT_A_BLIT) {
        kwr_pass_add_sprite(pass, &scratch->sprites.items[index & ~NOT_A_BLIT], NULL);
        return;
    }

    pass->sprites++;
    kwr_list_add_blit(&pass->list, scratch->blits.items[index].shape,
                      scratch->blits.items[index].blit);
}

kwr_status kwr_pass_add_sorted(kwr_pass *pass, const kwr_batch *batch, kwr_tiling *tiling,
                               kwr_layer_scratch *scratch) {
    const bool by_y = kwr_sorts_by_y(batch->layer.desc.sort);
    scratch->cells.count = scratch->sprites.count = scratch->blits.count = scratch->order.count = 0;
    if (tiling) KWR_TRY(kwr_tiling_walk(tiling, &scratch->cells));
    if (!list_sprites(pass, batch, scratch, by_y)) return KWR_ERR_MEMORY;

    /* The sprites' keys, then the cells', and then room to sort either. */
    const uint32_t sprite_count = scratch->order.count, cell_count = scratch->cells.count;
    if (sprite_count + cell_count == 0) return KWR_OK;
    if (!KWR_RESERVE(pass->list.engine, scratch->order, 2 * cell_count + sprite_count))
        return KWR_ERR_MEMORY;
    kwr_keyed *sprite = scratch->order.items, *cell = sprite + sprite_count,
              *spare = cell + cell_count;
    if (tiling) key_cells(tiling, &scratch->cells, by_y, cell);
    kwr_sort_keyed(sprite, spare, sprite_count);
    kwr_sort_keyed(cell, spare, cell_count);

    for (const kwr_keyed *last_sprite = cell; sprite < last_sprite || cell < spare;) {
        if (cell < spare && (sprite == last_sprite || cell->key <= sprite->key))
            kwr_tiling_add_cell(tiling, &scratch->cells.items[cell++->index]);
        else add_sprite(pass, scratch, sprite++->index);
    }
    return KWR_OK;
}

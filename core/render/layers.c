#include "render/layers.h"

#include "render/backdrop.h"
#include "render/sprites/members.h"
#include "render/sprites/sprites.h"
#include "scene/tiles/depth.h"

void kwr_layer_scratch_free(kwr_engine *engine, kwr_layer_scratch *scratch) {
    kwr_free(engine, scratch->grid.segments.items);
    kwr_free(engine, scratch->grid.edges.items);
    kwr_free(engine, scratch->grid.wanted.items);
    kwr_free(engine, scratch->grid.solids.items);
    kwr_free(engine, scratch->cells.items);
    kwr_free(engine, scratch->sprites.items);
    kwr_free(engine, scratch->order.items);
    kwr_free(engine, scratch->occlusion.strips.items);
}

static const kwr_sprite_desc *sprite_of(const kwr_object *child) {
    return child->kind->code == KWR_KIND_SPRITE ? &((const kwr_sprite_object *)child)->desc : NULL;
}

static bool has_sprites(const kwr_batch *batch) {
    KWR_EACH_CHILD (child, &batch->layer.object)
        if (sprite_of(child)) return true;
    return batch->sprites.count != 0;
}

bool kwr_layer_takes_cover(const kwr_layer_object *layer) {
    kwr_kind_code code = layer->object.kind->code;
    return code == KWR_KIND_IMAGE_LAYER ||
           (code == KWR_KIND_TILE_LAYER && !has_sprites((const kwr_batch *)layer));
}

static bool keep_if_shown(kwr_pass *pass, kwr_layer_scratch *scratch,
                          const kwr_sprite_desc *sprite) {
    if (!sprite || !kwr_pass_may_show(pass, sprite)) return true;
    if (!KWR_RESERVE(pass->list.engine, scratch->sprites, 1)) return false;
    scratch->sprites.items[scratch->sprites.count++] = *sprite;
    return true;
}

/* `tiling` is NULL if there are no cells. */
static kwr_status add_sorted(kwr_pass *pass, const kwr_batch *batch, kwr_tiling *tiling,
                             kwr_layer_scratch *scratch) {
    scratch->cells.count = scratch->sprites.count = 0;
    if (tiling) KWR_TRY(kwr_tiling_walk(tiling, &scratch->cells));
    KWR_EACH_CHILD (child, &batch->layer.object)
        if (!keep_if_shown(pass, scratch, sprite_of(child))) return KWR_ERR_MEMORY;
    for (uint32_t i = 0; i < batch->sprites.count; i++) {
        kwr_sprite_desc sprite = kwr_batch_sprite(batch, i);
        if (!keep_if_shown(pass, scratch, &sprite)) return KWR_ERR_MEMORY;
    }

    uint32_t cells = scratch->cells.count, count = cells + scratch->sprites.count;
    if (count == 0) return KWR_OK;
    if (!KWR_RESERVE(pass->list.engine, scratch->order, 2 * count)) return KWR_ERR_MEMORY;
    kwr_keyed *order = scratch->order.items;
    bool by_y = kwr_sorts_by_y(batch->layer.desc.sort);
    kwr_tile_depths depths;
    if (tiling) kwr_tile_depths_start(&depths, pass->list.engine, tiling->layer);
    for (uint32_t i = 0; i < cells; i++) {
        const kwr_placed_cell *placed = &scratch->cells.items[i];
        order[i] = (kwr_keyed){by_y ? kwr_tile_depth(&depths, placed->cell, placed->foot) : 0, i};
    }
    for (uint32_t i = cells; i < count; i++) {
        const kwr_sprite_desc *sprite = &scratch->sprites.items[i - cells];
        order[i] = (kwr_keyed){(by_y ? sprite->position.y : 0) + sprite->depth, i};
    }
    kwr_sort_keyed(order, order + count, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = order[i].index;
        if (index < cells) kwr_tiling_add_cell(tiling, &scratch->cells.items[index]);
        else kwr_pass_add_sprite(pass, &scratch->sprites.items[index - cells], NULL);
    }
    return KWR_OK;
}

void kwr_pass_add_unsorted(kwr_pass *pass, const kwr_batch *batch, kwr_layer_scratch *scratch) {
    KWR_EACH_CHILD (child, &batch->layer.object)
        if (sprite_of(child)) kwr_pass_add_sprite(pass, sprite_of(child), NULL);
    kwr_pass_add_bulk(pass, batch, &scratch->occlusion);
}

static kwr_status add_batch(kwr_pass *pass, const kwr_batch *batch, kwr_layer_scratch *scratch,
                            kwr_cover *cover) {
    kwr_tiling tiling;
    bool has_cells = batch->layer.object.kind->code == KWR_KIND_TILE_LAYER &&
                     kwr_tiling_start(&tiling, pass, (const kwr_tile_layer *)batch);
    bool gridded = has_cells && tiling.gridded;
    if (batch->layer.desc.sort != KWR_SORT_NONE && (!gridded || has_sprites(batch)))
        return add_sorted(pass, batch, has_cells ? &tiling : NULL, scratch);
    if (gridded) KWR_TRY(kwr_tiling_add_grid(&tiling, &scratch->grid, cover));
    else if (has_cells) KWR_TRY(kwr_tiling_walk(&tiling, NULL));
    kwr_pass_add_unsorted(pass, batch, scratch);
    return KWR_OK;
}

kwr_status kwr_pass_add_layer(kwr_pass *pass, kwr_layer_object *layer, kwr_layer_scratch *scratch,
                              kwr_cover *cover) {
    switch (layer->object.kind->code) {
    case KWR_KIND_TILE_LAYER:
    case KWR_KIND_BATCH_LAYER: return add_batch(pass, (const kwr_batch *)layer, scratch, cover);
    case KWR_KIND_IMAGE_LAYER:
        return kwr_pass_add_image(pass, (const kwr_image_layer *)layer, cover);
    case KWR_KIND_SPRITE_LAYER:
        kwr_pass_add_members(pass, (kwr_sprite_layer *)layer);
        return KWR_OK;
    default: return KWR_OK;
    }
}

/* Picks the way that a layer is drawn, by its kind, its tiles and whether it sorts. */
#include "render/layers.h"

#include "render/backdrop.h"
#include "render/sprites/members.h"
#include "render/sprites/sprites.h"

void kwr_layer_scratch_free(kwr_engine *engine, kwr_layer_scratch *scratch) {
    kwr_free(engine, scratch->grid.segments.items);
    kwr_free(engine, scratch->grid.edges.items);
    kwr_free(engine, scratch->grid.wanted.items);
    kwr_free(engine, scratch->grid.solids.items);
    kwr_free(engine, scratch->cells.items);
    kwr_free(engine, scratch->order.others.items);
    kwr_free(engine, scratch->order.blits.items);
    kwr_free(engine, scratch->order.keys.items);
    kwr_free(engine, scratch->occlusion.strips.items);
}

static bool has_sprites(const kwr_batch *batch) {
    KWR_EACH_CHILD (child, &batch->layer.object)
        if (kwr_sprite_of(child)) return true;
    return batch->sprites.count != 0;
}

bool kwr_layer_takes_cover(const kwr_layer_object *layer) {
    kwr_kind_code code = layer->object.kind->code;
    return code == KWR_KIND_IMAGE_LAYER ||
           (code == KWR_KIND_TILE_LAYER && !has_sprites((const kwr_batch *)layer));
}

void kwr_pass_add_unsorted(kwr_pass *pass, const kwr_batch *batch, kwr_layer_scratch *scratch) {
    KWR_EACH_CHILD (child, &batch->layer.object)
        if (kwr_sprite_of(child)) kwr_pass_add_sprite(pass, kwr_sprite_of(child), NULL);
    kwr_pass_add_bulk(pass, batch, &(kwr_bulk_target){.occlusion = &scratch->occlusion});
}

static kwr_status add_batch(kwr_pass *pass, const kwr_batch *batch, kwr_layer_scratch *scratch,
                            kwr_cover *cover) {
    kwr_tiling tiling;
    bool has_cells = batch->layer.object.kind->code == KWR_KIND_TILE_LAYER &&
                     kwr_tiling_start(&tiling, pass, (const kwr_tile_layer *)batch);
    bool gridded = has_cells && tiling.gridded;
    if (batch->layer.desc.sort != KWR_SORT_NONE && (!gridded || has_sprites(batch)))
        return kwr_pass_add_sorted(pass, batch, has_cells ? &tiling : NULL, scratch);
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

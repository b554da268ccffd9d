/* Picks the way that a layer is drawn, by its kind, its tiles and whether it sorts. */
#include "render/layers.h"

#include "render/drawing.h"
#include "render/sprites/sprites.h"
#include "scene/text/text_object.h"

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
        if (kwr_sprite_of(child) || child->kind->code == KWR_KIND_TEXT) return true;
    return batch->sprites.count != 0;
}

bool kwr_layer_takes_cover(const kwr_layer_object *layer) {
    kwr_kind_code code = layer->object.kind->code;
    return code == KWR_KIND_IMAGE_LAYER ||
           (code == KWR_KIND_TILE_LAYER && !has_sprites((const kwr_batch *)layer));
}

void kwr_pass_add_sprites(kwr_pass *pass, const kwr_batch *batch, const kwr_bulk_target *target) {
    KWR_EACH_CHILD (child, &batch->layer.object) {
        const kwr_sprite_desc *sprite = kwr_sprite_of(child);
        if (sprite && target->order) kwr_list_sprite_to_sort(pass, target->order, sprite);
        else if (sprite) kwr_pass_add_sprite(pass, sprite, NULL);
        if (child->kind->code != KWR_KIND_TEXT) continue;

        kwr_text_object *text = (kwr_text_object *)child;
        pass->list.failed |= text->refresh(pass->list.engine, text) != KWR_OK;
        kwr_pass_add_bulk(pass, &text->glyphs, target);
    }
    kwr_pass_add_bulk(pass, batch, target);
}

void kwr_pass_add_unsorted(kwr_pass *pass, const kwr_batch *batch, kwr_layer_scratch *scratch) {
    kwr_pass_add_sprites(pass, batch, &(kwr_bulk_target){.occlusion = &scratch->occlusion});
}

kwr_status kwr_pass_add_batch_layer(kwr_pass *pass, kwr_layer_object *layer,
                                    kwr_layer_scratch *scratch, kwr_cover *cover) {
    (void)cover;
    const kwr_batch *batch = (const kwr_batch *)layer;
    if (layer->desc.sort != KWR_SORT_NONE) return kwr_pass_add_sorted_sprites(pass, batch, scratch);
    kwr_pass_add_unsorted(pass, batch, scratch);
    return KWR_OK;
}

kwr_status kwr_pass_add_tile_layer(kwr_pass *pass, kwr_layer_object *layer,
                                   kwr_layer_scratch *scratch, kwr_cover *cover) {
    const kwr_batch *batch = (const kwr_batch *)layer;
    kwr_tiling tiling;
    if (!kwr_tiling_start(&tiling, pass, (const kwr_tile_layer *)layer))
        return kwr_pass_add_batch_layer(pass, layer, scratch, cover);
    if (layer->desc.sort != KWR_SORT_NONE && (!tiling.gridded || has_sprites(batch)))
        return kwr_pass_add_sorted(pass, batch, &tiling, scratch);

    KWR_TRY(tiling.gridded ? kwr_tiling_add_grid(&tiling, &scratch->grid, cover)
                           : kwr_tiling_walk(&tiling, NULL));
    kwr_pass_add_unsorted(pass, batch, scratch);
    return KWR_OK;
}

kwr_status kwr_pass_add_layer(kwr_pass *pass, kwr_layer_object *layer, kwr_layer_scratch *scratch,
                              kwr_cover *cover) {
    if (kwr_bounds_empty(pass->view.clip)) return KWR_OK;
    return layer->object.kind->drawing->add_layer(pass, layer, scratch, cover);
}

/* Any layer into a pass. */
#ifndef KWR_RENDER_LAYERS_H
#define KWR_RENDER_LAYERS_H

#include "base/sort.h"
#include "render/sprites/bulk.h"
#include "render/tiles/tiles.h"

/* Working memory, kept from frame to frame. */
typedef struct kwr_layer_scratch {
    kwr_grid_scratch grid;
    kwr_placed_cells cells;
    kwr_occlusion occlusion;
    kwr_sprite_order order;
    uint32_t workers; /* That may draw the frame at once. */
} kwr_layer_scratch;

void kwr_layer_scratch_free(kwr_engine *engine, kwr_layer_scratch *scratch);

/* Of a layer's child; NULL if that is no sprite. */
static inline const kwr_sprite_desc *kwr_sprite_of(const kwr_object *child) {
    return child->kind->code == KWR_KIND_SPRITE ? &((const kwr_sprite_object *)child)->desc : NULL;
}

/* The sprites, the text and then the bulk sprites of a layer, in the order they were added. */
void kwr_pass_add_sprites(kwr_pass *pass, const kwr_batch *batch, const kwr_bulk_target *target);

/* Whether it may hide and be hidden. Those with sprites do neither, so that a moving sprite does
 * not make the layers around it be prepared again. */
bool kwr_layer_takes_cover(const kwr_layer_object *layer);

/* Fills a pass that was started for the layer. `cover` is NULL unless the layer takes one. */
kwr_status kwr_pass_add_layer(kwr_pass *pass, kwr_layer_object *layer, kwr_layer_scratch *scratch,
                              kwr_cover *cover);
/* The same for two of the kinds. */
kwr_status kwr_pass_add_tile_layer(kwr_pass *pass, kwr_layer_object *layer,
                                   kwr_layer_scratch *scratch, kwr_cover *cover);
kwr_status kwr_pass_add_batch_layer(kwr_pass *pass, kwr_layer_object *layer,
                                    kwr_layer_scratch *scratch, kwr_cover *cover);
/* Its sprites and its cells, in the order that it asks for. */
kwr_status kwr_pass_add_sorted(kwr_pass *pass, const kwr_batch *batch, kwr_tiling *tiling,
                               kwr_layer_scratch *scratch);
/* The same with no cells, and so none of their code. */
kwr_status kwr_pass_add_sorted_sprites(kwr_pass *pass, const kwr_batch *batch,
                                       kwr_layer_scratch *scratch);
/* Only the layer's sprites, in the order they were added. */
void kwr_pass_add_unsorted(kwr_pass *pass, const kwr_batch *batch, kwr_layer_scratch *scratch);

#endif

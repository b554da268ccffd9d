#include "scene/sprites/pieces.h"

#include "scene/tiles/depth.h"

kwr_pieces kwr_pieces_start(kwr_engine *engine, kwr_color color, uint8_t alpha, uint8_t blend,
                            kwr_fixed depth) {
    kwr_pieces pieces = {.engine = engine, .model = KWR_SPRITE_DESC};
    pieces.model.depth = depth;
    pieces.model.tint = color & KWR_WHITE;
    pieces.model.alpha = (uint8_t)kwr_mul255(color >> 24, alpha);
    pieces.model.blend = blend;
    return pieces;
}

kwr_sprite_desc *kwr_pieces_add(kwr_pieces *pieces, kwr_coord x, kwr_coord y) {
    if (pieces->status != KWR_OK) return NULL;
    if (pieces->sprites.count == KWR_MAX_PIECES) {
        pieces->status = kwr_fail(pieces->engine, KWR_ERR_LIMIT,
                                  "this shape is past the limit of %d pieces", KWR_MAX_PIECES);
        return NULL;
    }
    if (!KWR_RESERVE(pieces->engine, pieces->sprites, 1)) {
        pieces->status = KWR_ERR_MEMORY;
        return NULL;
    }
    kwr_sprite_desc *piece = &pieces->sprites.items[pieces->sprites.count++];
    *piece = pieces->model;
    piece->position = (kwr_point){x, y};
    return piece;
}

static kwr_status add_to_batch(kwr_pieces *pieces, kwr_batch *batch, kwr_coord sort_y,
                               bool placed) {
    for (uint32_t i = 0; kwr_sorts_by_y(batch->layer.desc.sort) && i < pieces->sprites.count; i++) {
        kwr_sprite_desc *piece = &pieces->sprites.items[i];
        piece->depth = kwr_saturate(piece->depth + sort_y - piece->position.y);
    }
    return (placed ? kwr_batch_append : kwr_batch_append_transformed)(
        pieces->engine, batch, pieces->sprites.items, pieces->sprites.count);
}

kwr_status kwr_pieces_finish(kwr_pieces *pieces, kwr_batch *batch, kwr_coord sort_y, bool placed) {
    if (pieces->status == KWR_OK) pieces->status = add_to_batch(pieces, batch, sort_y, placed);
    kwr_free(pieces->engine, pieces->sprites.items);
    return pieces->status;
}

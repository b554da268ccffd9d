#include "logic/terrain/stroke.h"

kwr_status kwr_stroke_put(kwr_stroke *stroke, kwr_tile_layer *layer, kwr_place place,
                          kwr_cell cell) {
    kwr_engine *engine = stroke->engine;
    if (kwr_tile_layer_cell(layer, place.column, place.row) == cell) return KWR_OK;
    if (!layer->shape.dynamic)
        return kwr_fail(engine, KWR_ERR_REFUSED,
                        "a terrain that would change is on a static layer, and only a dynamic one "
                        "can be edited");
    int32_t x = place.column >> KWR_CHUNK_BITS, y = place.row >> KWR_CHUNK_BITS;
    kwr_chunk *chunk = kwr_table_get(&layer->cells.chunks, kwr_chunk_key(x, y));
    if (!chunk || chunk->stamp <= stroke->first_stamp) {
        if (!KWR_RESERVE(engine, stroke->backups, 1)) return KWR_ERR_MEMORY;
        KWR_TRY(kwr_cells_claim(engine, &layer->cells, x, y, false, &chunk));
        kwr_backup *backup = &stroke->backups.items[stroke->backups.count++];
        backup->layer = layer;
        backup->chunk = chunk;
        memcpy(backup->cells, chunk->cells, sizeof backup->cells);
    }
    kwr_chunk_set(&layer->cells, chunk, kwr_cell_index(place.column, place.row), cell);
    stroke->changed = kwr_rect_unite(stroke->changed, (kwr_rect){place.column, place.row, 1, 1});
    return KWR_OK;
}

kwr_status kwr_stroke_end(kwr_stroke *stroke, kwr_status status) {
    for (uint32_t i = 0; i < stroke->backups.count; i++) {
        const kwr_backup *backup = &stroke->backups.items[i];
        kwr_tile_layer *layer = backup->layer;
        for (int index = 0; index < KWR_CHUNK_CELLS && status != KWR_OK; index++)
            kwr_chunk_set(&layer->cells, backup->chunk, index, backup->cells[index]);
        kwr_cells_settle(stroke->engine, &layer->cells, backup->chunk->x, backup->chunk->y);
        layer->cells_stamp = kwr_touch(stroke->engine, &layer->batch.layer.object);
    }
    kwr_free(stroke->engine, stroke->backups.items);
    return status;
}

/* Reading a tile layer's cells and places. */
#include "scene/tiles/tile_layer.h"

static kwr_status check_place(kwr_engine *engine, kwr_place place) {
    KWR_TRY(kwr_check_range(engine, "the column", place.column, -KWR_PLACE_MAX, KWR_PLACE_MAX));
    return kwr_check_range(engine, "the row", place.row, -KWR_PLACE_MAX, KWR_PLACE_MAX);
}

kwr_status kwr_tiles_to_cell(kwr_engine *engine, kwr_layer layer, kwr_point point, kwr_place *out) {
    const kwr_tile_layer *found = kwr_tile_layer_find(engine, layer);
    if (!found) return KWR_ERR_HANDLE;
    KWR_TRY(kwr_check_point(engine, "the point", point));
    kwr_point offset = found->batch.layer.desc.offset;
    *out = kwr_cell_at(&found->shape, (kwr_point){point.x - offset.x, point.y - offset.y});
    return KWR_OK;
}

kwr_status kwr_tiles_to_world(kwr_engine *engine, kwr_layer layer, kwr_place place, kwr_box *out) {
    const kwr_tile_layer *found = kwr_tile_layer_find(engine, layer);
    if (!found) return KWR_ERR_HANDLE;
    KWR_TRY(check_place(engine, place));
    *out = kwr_cell_box(&found->shape, place);
    out->x += found->batch.layer.desc.offset.x;
    out->y += found->batch.layer.desc.offset.y;
    return KWR_OK;
}

kwr_status kwr_tiles_neighbors(kwr_engine *engine, kwr_layer layer, kwr_place place,
                               kwr_place out[8], uint32_t *count) {
    const kwr_tile_layer *found = kwr_tile_layer_find(engine, layer);
    if (!found) return KWR_ERR_HANDLE;
    KWR_TRY(check_place(engine, place));
    *count = kwr_cell_neighbors(&found->shape, place, out);
    return KWR_OK;
}

kwr_status kwr_tiles_bounds(kwr_engine *engine, kwr_layer layer, kwr_rect *out) {
    const kwr_tile_layer *found = kwr_tile_layer_find(engine, layer);
    if (!found) return KWR_ERR_HANDLE;
    *out = kwr_cells_bounds(&found->cells);
    return KWR_OK;
}

kwr_status kwr_tile_layer_clip(kwr_engine *engine, const kwr_tile_layer *layer,
                               const kwr_rect *area, kwr_rect *out) {
    *out = kwr_tile_layer_area(layer);
    if (!area) {
        if (!layer->shape.columns) *out = kwr_cells_bounds(&layer->cells);
        return KWR_OK;
    }
    if (area->width < 0 || area->height < 0)
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "an area of %dx%d cells has a negative side",
                        (int)area->width, (int)area->height);
    *out = kwr_rect_intersect(*out, *area);
    return KWR_OK;
}

kwr_status kwr_tiles_get(kwr_engine *engine, kwr_layer layer, kwr_place place, kwr_cell *out) {
    const kwr_tile_layer *found = kwr_tile_layer_find(engine, layer);
    if (!found) return KWR_ERR_HANDLE;
    *out = kwr_tile_layer_cell(found, place.column, place.row);
    return KWR_OK;
}

kwr_status kwr_tiles_read(kwr_engine *engine, kwr_layer layer, const kwr_rect *area,
                          kwr_cell *cells) {
    const kwr_tile_layer *found = kwr_tile_layer_find(engine, layer);
    if (!found) return KWR_ERR_HANDLE;
    kwr_rect inside;
    KWR_TRY(kwr_tile_layer_clip(engine, found, area, &inside));
    kwr_rect whole = area ? *area : inside;
    if (kwr_rect_empty(whole)) return KWR_OK;
    memset(cells, 0, (size_t)whole.width * (size_t)whole.height * sizeof *cells);
    for (int32_t row = inside.y; row < inside.y + inside.height; row++) {
        kwr_cell *line = cells + (size_t)(row - whole.y) * (size_t)whole.width;
        for (int32_t column = inside.x, count; column < inside.x + inside.width; column += count) {
            count = kwr_min(KWR_CHUNK_SIDE - (column & KWR_CHUNK_MASK),
                            inside.x + inside.width - column);
            const kwr_chunk *chunk = kwr_chunk_of(&found->cells, column, row);
            if (chunk)
                memcpy(line + (column - whole.x), &chunk->cells[kwr_cell_index(column, row)],
                       (size_t)count * sizeof *cells);
        }
    }
    return KWR_OK;
}

typedef struct search {
    kwr_rect area;
    uint32_t lowest, highest;
    kwr_place *out;
    uint32_t capacity, count;
} search;

static void search_span(search *query, const kwr_cells *cells, int32_t row, kwr_rect columns) {
    const kwr_chunk *chunk = NULL;
    for (int32_t column = columns.x; column < columns.x + columns.width; column++) {
        if (column == columns.x || !(column & KWR_CHUNK_MASK))
            chunk = kwr_chunk_of(cells, column, row);
        uint32_t number = chunk ? chunk->cells[kwr_cell_index(column, row)] & KWR_CELL_NUMBER : 0;
        if (number < query->lowest || number > query->highest) continue;
        if (query->count < query->capacity) query->out[query->count] = (kwr_place){column, row};
        query->count++;
    }
}

/* Only where there are chunks: a row of them at a time, to keep the order. */
static kwr_status search_chunks(kwr_engine *engine, search *query, const kwr_cells *cells) {
    kwr_chunk_list list = {0};
    kwr_status status = kwr_cells_list(engine, cells, query->area, &list);
    for (uint32_t first = 0, end = 0; first < list.count; first = end) {
        while (end < list.count && list.items[end]->y == list.items[first]->y) end++;
        kwr_rect rows = kwr_rect_intersect(query->area, kwr_chunk_area(list.items[first]));
        for (int32_t row = rows.y; row < rows.y + rows.height; row++)
            for (uint32_t i = first; i < end; i++)
                search_span(query, cells, row,
                            kwr_rect_intersect(query->area, kwr_chunk_area(list.items[i])));
    }
    kwr_free(engine, list.items);
    return status;
}

kwr_status kwr_tiles_search(kwr_engine *engine, kwr_layer layer, const kwr_rect *area,
                            uint32_t lowest, uint32_t highest, kwr_place *out, uint32_t capacity,
                            uint32_t *count) {
    const kwr_tile_layer *found = kwr_tile_layer_find(engine, layer);
    if (!found) return KWR_ERR_HANDLE;
    search query = {
        .lowest = lowest, .highest = highest, .out = out, .capacity = out ? capacity : 0};
    KWR_TRY(kwr_tile_layer_clip(engine, found, area, &query.area));
    if (lowest > 0) {
        KWR_TRY(search_chunks(engine, &query, &found->cells));
    } else {
        KWR_TRY(kwr_check_dense_area(engine, query.area));
        for (int32_t row = query.area.y; row < query.area.y + query.area.height; row++)
            search_span(&query, &found->cells, row, query.area);
    }
    *count = query.count;
    return KWR_OK;
}

kwr_status kwr_tiles_get_style(kwr_engine *engine, kwr_layer layer, kwr_place place,
                               kwr_style_desc *out) {
    const kwr_tile_layer *found = kwr_tile_layer_find(engine, layer);
    if (!found) return KWR_ERR_HANDLE;
    kwr_style style = kwr_cells_style(&found->cells, place.column, place.row);
    kwr_style_desc ours = {
        .size = sizeof ours,
        .tint = ~style.inverse_color & KWR_WHITE,
        .palette = kwr_style_palette(found, style),
        .alpha = (uint8_t)(~style.inverse_color >> 24),
        .visible = !style.hidden,
    };
    return kwr_desc_write(engine, out, &ours, "kwr_style_desc");
}

/* The cells of a layer that is being saved. */
#include "base/text.h"
#include "formats/base64.h"
#include "formats/map/tiled/save.h"
#include "scene/tiles/tile_layer.h"

#include <zlib.h>

/* Larger maps are compressed, which keeps them within the limit on JSON. */
#define MOST_PLAIN_CELLS (1 << 20)

typedef struct source {
    kwr_saver *saver;
    const kwr_cells *cells;
    /* A Weltmeister layer has cells of its own size, which become oversized tiles this many apart,
     * and counts in its own tileset. */
    int32_t spread;
    uint32_t skipped_numbers;
    bool packed;
} source;

static kwr_cell cell_at(const source *from, int32_t column, int32_t row) {
    if (from->spread > 1) {
        if (column % from->spread || row % from->spread != from->spread - 1) return 0;
        column /= from->spread;
        row /= from->spread;
    }
    kwr_cell cell = kwr_cells_get(from->cells, column, row);
    return cell ? cell + from->skipped_numbers : 0;
}

/* As text: cJSON would take 64 bytes for each cell, and print them all on one line. */
static cJSON *plain_data(const source *from, kwr_rect area) {
    enum { WIDEST = sizeof "\n4294967295," };
    char *text =
        kwr_alloc(from->saver->engine, (size_t)area.width * (size_t)area.height + 1, WIDEST);
    if (!text) return NULL;
    char *end = text;
    *end++ = '[';
    for (int32_t row = 0; row < area.height; row++)
        for (int32_t column = 0; column < area.width; column++)
            end +=
                kwr_format_text(end, WIDEST, "%s%s%u", row || column ? "," : "", column ? "" : "\n",
                                (unsigned)cell_at(from, area.x + column, area.y + row));
    *end = ']';
    cJSON *data = cJSON_CreateRaw(text);
    kwr_free(from->saver->engine, text);
    return data;
}

static cJSON *packed_data(const source *from, kwr_rect area) {
    kwr_engine *engine = from->saver->engine;
    uLong size = 4 * (uLong)area.width * (uLong)area.height, packed_size = compressBound(size);
    uint8_t *bytes = kwr_resize(engine, NULL, size + packed_size, 1), *at = bytes;
    if (!bytes) return NULL;
    for (int32_t row = 0; row < area.height; row++)
        for (int32_t column = 0; column < area.width; column++) {
            kwr_cell cell = cell_at(from, area.x + column, area.y + row);
            for (int shift = 0; shift < 32; shift += 8) *at++ = (uint8_t)(cell >> shift);
        }
    bool packed = compress(at, &packed_size, bytes, size) == Z_OK;
    char *text = packed ? kwr_alloc(engine, packed_size / 3 + 2, 4) : NULL;
    if (text) kwr_base64_encode(at, packed_size, text);
    cJSON *data = text ? cJSON_CreateString(text) : NULL;
    kwr_free(engine, text);
    kwr_free(engine, bytes);
    return data;
}

static void add_rect(kwr_saver *saver, cJSON *to, kwr_rect area, const char *x, const char *y) {
    kwr_save_add(saver, to, x, cJSON_CreateNumber(area.x));
    kwr_save_add(saver, to, y, cJSON_CreateNumber(area.y));
    kwr_save_add(saver, to, "width", cJSON_CreateNumber(area.width));
    kwr_save_add(saver, to, "height", cJSON_CreateNumber(area.height));
}

static void add_area(const source *from, cJSON *to, kwr_rect area) {
    kwr_saver *saver = from->saver;
    if (!kwr_save_try(saver, kwr_check_dense_area(saver->engine, area))) return;
    add_rect(saver, to, area, "x", "y");
    kwr_save_add(saver, to, "data",
                 from->packed ? packed_data(from, area) : plain_data(from, area));
}

static void add_chunks(const source *from, cJSON *layer) {
    kwr_saver *saver = from->saver;
    kwr_chunk_list list = {0};
    kwr_rect bounds = {0};
    kwr_save_try(saver,
                 kwr_cells_list(saver->engine, from->cells, kwr_cells_bounds(from->cells), &list));
    cJSON *chunks = kwr_save_add(saver, layer, "chunks", cJSON_CreateArray());
    for (uint32_t i = 0; i < list.count && saver->status == KWR_OK; i++) {
        if (kwr_chunk_is_blank(list.items[i])) continue;
        kwr_rect area = kwr_chunk_area(list.items[i]);
        add_area(from, kwr_save_add(saver, chunks, NULL, cJSON_CreateObject()), area);
        bounds = kwr_rect_unite(bounds, area);
    }
    kwr_free(saver->engine, list.items);
    add_rect(saver, layer, (kwr_rect){0}, "x", "y");
    add_rect(saver, layer, bounds, "startx", "starty");
}

/* Those that it has in the scene, or else in the file. */
static const kwr_cells *cells_of(kwr_saver *saver, const kwr_layer_entry *entry) {
    kwr_engine *engine = saver->engine;
    kwr_layer handle = {0};
    if (saver->scene.id) kwr_scene_layer_of(engine, saver->scene, &entry->data, &handle);
    const kwr_tile_layer *layer = handle.id ? kwr_tile_layer_find(engine, handle) : NULL;
    if (!layer)
        return ((const kwr_grid *)kwr_object_peek(engine, entry->cells, KWR_KIND_GRID))->cells;
    for (uint32_t i = 0; i < layer->tilesets.count; i++)
        if (!kwr_tileset_data(engine, layer->tilesets.items[i].tileset))
            kwr_log(
                engine, KWR_LOG_WARNING,
                "%s: layer \"%s\": the tileset from number %u is not the map's, and is left out",
                saver->path, entry->data.name, (unsigned)layer->tilesets.items[i].first_number);
    return &layer->cells;
}

void kwr_save_cells(kwr_saver *saver, cJSON *layer, const kwr_cell_data *data) {
    const kwr_layer_entry *entry = (const kwr_layer_entry *)data->layer;
    const kwr_map_data *map = &saver->map->data;
    source from = {saver, cells_of(saver, entry), entry->grid.cell_width / map->grid->cell_width,
                   entry->only_tileset ? entry->only_tileset->first_number - 1 : 0, data->packed};
    kwr_rect area = {0, 0, kwr_saturate((int64_t)entry->grid.columns * from.spread),
                     kwr_saturate((int64_t)entry->grid.rows * from.spread)};
    if (!area.width) area = kwr_cells_bounds(from.cells);
    int64_t cells = (int64_t)area.width * area.height;
    if (!map->grid->columns) {
        const kwr_cells *base = from.cells->base;
        cells =
            KWR_CHUNK_CELLS * ((int64_t)from.cells->chunks.count + (base ? base->chunks.count : 0));
    }
    from.packed |= cells > MOST_PLAIN_CELLS / map->layer_count;
    if (from.packed) {
        kwr_save_add(saver, layer, "encoding", cJSON_CreateString("base64"));
        kwr_save_add(saver, layer, "compression", cJSON_CreateString("zlib"));
    }
    if (map->grid->columns) add_area(&from, layer, area);
    else add_chunks(&from, layer);
    if (data->repeat)
        kwr_log(saver->engine, KWR_LOG_WARNING, "%s: layer \"%s\" repeats, which Tiled cannot say",
                saver->path, entry->data.name);
}

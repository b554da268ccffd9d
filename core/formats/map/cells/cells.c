#include "formats/map/cells/cells.h"

#include "formats/base64.h"
#include "formats/map/cells/unpack.h"
#include "scene/tiles/grid.h"

#define RUN_CELLS 2048
#define RECENT_NUMBERS 2048U
#define MOST_SIGHTINGS (1U << 18)
/* Thin areas take more memory than their cells do. */
#define MOST_CHUNKS (2 * KWR_MAP_MAX_CELLS / (KWR_CHUNK_SIDE * KWR_CHUNK_SIDE))

typedef struct kwr_cell_reader {
    kwr_loader *loader;
    const kwr_node *layer, *where;
    kwr_cell_data *cells; /* NULL if the layer failed. */
    kwr_grid *grid;
    kwr_packing packing;
    kwr_place origin; /* Old files can shift a layer by whole cells. */

    bool active; /* An area is begun, and has had no error. */
    kwr_rect area;
    kwr_place next;       /* Within the area: where `run` starts. */
    uint32_t count, room; /* Of `run`, which never passes the end of a row. */
    kwr_cell run[RUN_CELLS];

    uint64_t number; /* The part of one that CSV or bytes have given so far. */
    uint32_t digits; /* Or bytes. */
    bool negative, after_comma;
    kwr_base64 base64;
    kwr_unpacker unpacker;

    uint32_t recent[RECENT_NUMBERS]; /* Spares most cells a look at `seen`. */
    kwr_table seen;
    kwr_sighting **last_sighting;
} reader;

static const char *name_of(const reader *r) {
    return kwr_node_text(r->loader, r->layer, "name", "");
}

static int64_t cells_read(const reader *r) {
    return (int64_t)r->next.row * r->area.width + r->next.column + r->count;
}

static void fail(reader *r, const char *cause) {
    if (r->active)
        kwr_load_error(r->loader, r->where, "layer \"%s\": %s (after %lld of its %d by %d cells)",
                       name_of(r), cause, (long long)cells_read(r), (int)r->area.width,
                       (int)r->area.height);
    r->active = false;
}

static void sight(reader *r, uint32_t number, kwr_place place) {
    r->recent[number % RECENT_NUMBERS] = number;
    if (!number || r->seen.count == MOST_SIGHTINGS || kwr_table_get(&r->seen, number)) return;
    kwr_sighting *sighting = kwr_load_scratch(r->loader, 1, sizeof *sighting);
    if (!sighting || !kwr_load_remember(r->loader, &r->seen, number, sighting)) return;
    *sighting = (kwr_sighting){.number = number, .place = place};
    *r->last_sighting = sighting;
    r->last_sighting = &sighting->next;
}

static void store_run(reader *r) {
    int32_t first = 0, end = (int32_t)r->count;
    while (first < end && !(r->run[first] & KWR_CELL_NUMBER)) first++;
    while (first < end && !(r->run[end - 1] & KWR_CELL_NUMBER)) end--;
    if (first == end) return;
    kwr_place start = {r->area.x + r->next.column, r->area.y + r->next.row};
    for (int32_t i = first; i < end; i++) {
        uint32_t number = r->run[i] & KWR_CELL_NUMBER;
        r->run[i] = number ? r->run[i] : 0;
        if (KWR_UNLIKELY(r->recent[number % RECENT_NUMBERS] != number))
            sight(r, number, (kwr_place){start.column + i, start.row});
    }
    kwr_rect row = {start.column + first, start.row, end - first, 1};
    r->cells->used = kwr_rect_unite(r->cells->used, row);
    kwr_status status = kwr_cells_write(r->loader->engine, r->grid->cells, row, r->run + first, 0);
    r->active = kwr_load_try(r->loader, r->where, status);
}

static void start_run(reader *r) {
    r->count = 0;
    bool more = r->next.row < r->area.height;
    r->room = more ? (uint32_t)kwr_min(r->area.width - r->next.column, RUN_CELLS) : 0;
}

static void end_run(reader *r) {
    if (r->active) store_run(r);
    r->next.column += (int32_t)r->count;
    if (r->next.column == r->area.width) r->next = (kwr_place){0, r->next.row + 1};
    start_run(r);
}

KWR_INLINE void put(reader *r, kwr_cell cell) {
    if (KWR_UNLIKELY(r->room == 0)) {
        fail(r, r->packing ? "the data unpacks past its declared size"
                           : "there are more cells than its size allows");
        return;
    }
    r->run[r->count++] = cell;
    if (KWR_UNLIKELY(r->count == r->room)) end_run(r);
}

void kwr_cell_data_put(kwr_loader *loader, kwr_cell cell) {
    if (loader->cell_reader && loader->cell_reader->active) put(loader->cell_reader, cell);
}

static bool choose_encoding(reader *r, kwr_node *layer, bool *packed) {
    const char *encoding = kwr_node_text(r->loader, kwr_node_take(layer, "encoding"), NULL, "");
    const char *packing = kwr_node_text(r->loader, kwr_node_take(layer, "compression"), NULL, "");
    int index = kwr_word_index("zlib gzip zstd", packing);
    *packed = strcmp(encoding, "base64") == 0;
    r->packing = !*packed || index < 0 ? KWR_UNPACKED : index < 2 ? KWR_DEFLATE : KWR_ZSTD;
    bool bad_encoding = *encoding && !*packed && strcmp(encoding, "csv") != 0;
    if (!bad_encoding && (!*packed || !*packing || index >= 0)) return true;
    kwr_load_error(r->loader, layer, "layer \"%s\": the %s \"%s\" is not one of Tiled's",
                   name_of(r), bad_encoding ? "encoding" : "compression",
                   bad_encoding ? encoding : packing);
    return false;
}

kwr_cell_data *kwr_cell_data_open(kwr_loader *loader, kwr_node *layer) {
    if (!loader->cell_reader) loader->cell_reader = kwr_load_scratch(loader, 1, sizeof(reader));
    reader *r = loader->cell_reader;
    if (!r) return NULL;
    r->loader = loader;
    r->layer = layer;
    r->cells = NULL;
    r->active = false;
    memset(r->recent, 0, sizeof r->recent);
    kwr_table_free(loader->engine, &r->seen);
    r->seen = (kwr_table){0};
    r->origin.column = kwr_node_int(loader, layer, "x", -KWR_PLACE_MAX, KWR_PLACE_MAX, 0);
    r->origin.row = kwr_node_int(loader, layer, "y", -KWR_PLACE_MAX, KWR_PLACE_MAX, 0);

    kwr_cell_data *cells = kwr_load_alloc(loader, 1, sizeof *cells);
    kwr_node *data = cells ? kwr_node_ensure(loader, layer, "data", KWR_NODE_CELLS) : NULL;
    if (!data) return NULL;
    data->cells = cells;
    r->grid = kwr_grid_create(loader->engine);
    if (!kwr_load_allocated(loader, r->grid) || !choose_encoding(r, layer, &cells->packed))
        return NULL;
    cells->grid = r->grid->object.id;
    r->last_sighting = &cells->sightings;
    return r->cells = cells;
}

static int64_t chunks_across(int64_t cells) {
    return (cells + KWR_CHUNK_SIDE - 1) / KWR_CHUNK_SIDE;
}

void kwr_check_cell_total(kwr_loader *loader, double cells) {
    if (cells > KWR_MAP_MAX_CELLS)
        kwr_load_fail(loader, NULL, KWR_ERR_LIMIT,
                      "its layers together are past the limit of 64 Mi (67,108,864) stored cells");
}

static bool fits(reader *r, int64_t x, int64_t y, int64_t width, int64_t height) {
    kwr_loader *loader = r->loader;
    loader->cell_count += (uint64_t)(width * height);
    loader->chunk_count += (uint64_t)(chunks_across(width) * chunks_across(height));
    if (loader->cell_count > KWR_MAP_MAX_CELLS || loader->chunk_count > MOST_CHUNKS)
        kwr_load_fail(loader, r->where, KWR_ERR_LIMIT,
                      "layer \"%s\": %lld by %lld cells take the map past the limit of 64 Mi "
                      "(67,108,864) stored cells",
                      name_of(r), (long long)width, (long long)height);
    else if (x <= -KWR_PLACE_MAX || y <= -KWR_PLACE_MAX || x + width >= KWR_PLACE_MAX ||
             y + height >= KWR_PLACE_MAX)
        kwr_load_fail(loader, r->where, KWR_ERR_LIMIT,
                      "layer \"%s\": cells lie past the limit of 2^30 from the origin", name_of(r));
    return !loader->stopped;
}

static int64_t side_of(kwr_loader *loader, const kwr_node *node, const kwr_node *map,
                       const char *key) {
    if (!kwr_node_get(node, key) && kwr_node_get(map, key)) node = map;
    if (!kwr_node_require(loader, node, key)) return -1;
    return kwr_node_integer(loader, node, key, 0, INT32_MAX, -1);
}

void kwr_cell_data_begin(kwr_loader *loader, const kwr_node *map, const kwr_node *chunk) {
    reader *r = loader->cell_reader;
    if (!r || !r->cells) return;
    r->active = false;
    r->where = chunk ? chunk : r->layer;
    int64_t x = r->origin.column + kwr_node_integer(loader, chunk, "x", INT32_MIN, INT32_MAX, 0);
    int64_t y = r->origin.row + kwr_node_integer(loader, chunk, "y", INT32_MIN, INT32_MAX, 0);
    int64_t width = side_of(loader, r->where, chunk ? NULL : map, "width");
    int64_t height = side_of(loader, r->where, chunk ? NULL : map, "height");
    if (width < 0 || height < 0 || !fits(r, x, y, width, height)) return;
    r->area = (kwr_rect){(int32_t)x, (int32_t)y, (int32_t)width, (int32_t)height};
    r->next = (kwr_place){0};
    r->number = r->digits = 0;
    r->negative = r->after_comma = false;
    r->base64 = (kwr_base64){0};
    start_run(r);
    r->active = kwr_load_try(loader, r->where,
                             kwr_unpacker_start(loader->engine, &r->unpacker, r->packing));
}

/* Some tools write cells as signed numbers. */
KWR_INLINE void end_number(reader *r, uint64_t number) {
    if (KWR_UNLIKELY(number > (r->negative ? 0x80000000U : UINT32_MAX)))
        fail(r, "a cell's number is past 32 bits");
    else put(r, r->negative ? 0U - (kwr_cell)number : (kwr_cell)number);
    r->negative = r->after_comma = false;
}

static void feed_csv(reader *r, const char *text, size_t length) {
    uint64_t number = r->number;
    bool in_number = r->digits;
    for (const char *end = text + length; text < end; text++) {
        uint32_t digit = (uint32_t)(uint8_t)*text - '0';
        if (digit <= 9) {
            number = number > UINT32_MAX ? number : number * 10 + digit;
            in_number = true;
            continue;
        }
        if (in_number) end_number(r, number);
        if (*text == ',' && !r->after_comma) r->after_comma = true;
        else if (*text == '-' && !r->negative && !in_number) r->negative = true;
        else if ((uint8_t)*text > ' ') fail(r, "the CSV data holds something that is not a cell");
        if (!r->active) return;
        number = 0;
        in_number = false;
    }
    r->number = number;
    r->digits = in_number;
}

static bool take_bytes(void *context, const uint8_t *bytes, size_t count) {
    reader *r = context;
    for (size_t at = 0; at < count && r->active;) {
        if (r->digits == 0 && count - at >= 4) {
            put(r, bytes[at] | (kwr_cell)bytes[at + 1] << 8 | (kwr_cell)bytes[at + 2] << 16 |
                       (kwr_cell)bytes[at + 3] << 24);
            at += 4;
            continue;
        }
        r->number |= (uint64_t)bytes[at++] << 8 * r->digits++;
        if (r->digits < 4) continue;
        put(r, (kwr_cell)r->number);
        r->number = r->digits = 0;
    }
    return r->active;
}

static void feed_base64(reader *r, const char *text, size_t length) {
    uint8_t bytes[4096];
    for (size_t at = 0, count = 0; at < length && r->active; at += sizeof bytes) {
        size_t piece = length - at < sizeof bytes ? length - at : sizeof bytes;
        kwr_status status = KWR_OK;
        if (!kwr_base64_decode(&r->base64, text + at, piece, bytes, &count))
            fail(r, "the data is not base64");
        else status = kwr_unpack(&r->unpacker, bytes, count, take_bytes, r);
        if (status == KWR_ERR_MEMORY) r->active = kwr_load_allocated(r->loader, false);
        else if (status != KWR_OK) fail(r, "the compressed data is damaged");
    }
}

void kwr_cell_data_feed(kwr_loader *loader, const char *text, size_t length) {
    reader *r = loader->cell_reader;
    if (!r || !r->active) return;
    if (r->cells->packed) feed_base64(r, text, length);
    else feed_csv(r, text, length);
}

void kwr_cell_data_end(kwr_loader *loader, bool partial) {
    reader *r = loader->cell_reader;
    if (!r || !r->active) return;
    if (!r->cells->packed) feed_csv(r, " ", 1);
    bool short_of_cells = r->room && cells_read(r) && !partial;
    if (short_of_cells || r->digits || r->negative || r->unpacker.midway)
        fail(r, "the data ends too soon");
    else if (r->count) end_run(r);
    r->active = false;
}

void kwr_cell_reader_free(kwr_loader *loader) {
    if (!loader->cell_reader) return;
    kwr_table_free(loader->engine, &loader->cell_reader->seen);
    kwr_unpacker_free(&loader->cell_reader->unpacker);
}

#include "scene/tiles/grid.h"

#include "base/sort.h"

enum { MAX_CHUNKS = KWR_LAYER_MAX_CELLS / KWR_CHUNK_CELLS };

kwr_rect kwr_chunks_over(kwr_rect area) {
    if (kwr_rect_empty(area)) return (kwr_rect){0};
    int32_t x = area.x >> KWR_CHUNK_BITS, y = area.y >> KWR_CHUNK_BITS;
    return (kwr_rect){x, y, (int32_t)(((int64_t)area.x + area.width - 1) >> KWR_CHUNK_BITS) - x + 1,
                      (int32_t)(((int64_t)area.y + area.height - 1) >> KWR_CHUNK_BITS) - y + 1};
}

kwr_status kwr_check_dense_area(kwr_engine *engine, kwr_rect area) {
    kwr_rect over = kwr_chunks_over(area);
    if ((int64_t)over.width * over.height <= MAX_CHUNKS) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_LIMIT, "an area of %dx%d is past the limit of 64 Mi cells",
                    (int)area.width, (int)area.height);
}

/* Walks the chunks that show, in no order. Start `at` from zero. */
static const kwr_chunk *next_chunk(const kwr_cells *cells, uint32_t *at) {
    uint32_t own = cells->chunks.capacity;
    while (*at < own + (cells->base ? cells->base->chunks.capacity : 0)) {
        uint32_t index = (*at)++;
        kwr_slot slot =
            index < own ? cells->chunks.slots[index] : cells->base->chunks.slots[index - own];
        if (slot.value && (index < own || !kwr_table_get(&cells->chunks, slot.key)))
            return slot.value;
    }
    return NULL;
}

static kwr_status list_by_sorting(kwr_engine *engine, const kwr_cells *cells, kwr_rect over,
                                  uint32_t most, kwr_chunk_list *out) {
    kwr_keyed *order = kwr_alloc(engine, 2 * (size_t)most, sizeof *order);
    if (!order) return KWR_ERR_MEMORY;

    uint32_t count = 0, at = 0;
    for (const kwr_chunk *chunk; (chunk = next_chunk(cells, &at));) {
        uint32_t x = (uint32_t)(chunk->x - over.x), y = (uint32_t)(chunk->y - over.y);
        if (x < (uint32_t)over.width && y < (uint32_t)over.height)
            order[count++].key = (int64_t)kwr_chunk_key((int32_t)x, (int32_t)y);
    }

    kwr_sort_keyed(order, order + count, count);
    for (uint32_t i = 0; i < count; i++)
        out->items[out->count++] = kwr_chunk_at(cells, over.x + (int32_t)(order[i].key & INT32_MAX),
                                                over.y + (int32_t)(order[i].key >> 32));
    kwr_free(engine, order);
    return KWR_OK;
}

kwr_status kwr_cells_list(kwr_engine *engine, const kwr_cells *cells, kwr_rect area,
                          kwr_chunk_list *out) {
    kwr_rect over = kwr_rect_intersect(kwr_chunks_over(area), cells->summary.chunks);
    uint32_t stored = cells->chunks.count + (cells->base ? cells->base->chunks.count : 0);
    int64_t places = (int64_t)over.width * over.height;
    if (!KWR_RESERVE(engine, *out, (uint32_t)kwr_min64(places, stored))) return KWR_ERR_MEMORY;

    /* An area with more places than there are chunks is quicker to find from the chunks. */
    if (places > stored) return list_by_sorting(engine, cells, over, stored, out);
    for (int32_t y = over.y; y < over.y + over.height; y++)
        for (int32_t x = over.x; x < over.x + over.width; x++) {
            const kwr_chunk *chunk = kwr_chunk_at(cells, x, y);
            if (chunk) out->items[out->count++] = chunk;
        }
    return KWR_OK;
}

kwr_rect kwr_cells_bounds(const kwr_cells *cells) {
    kwr_rect bounds = {0};
    uint32_t at = 0;
    for (const kwr_chunk *chunk; (chunk = next_chunk(cells, &at));) {
        uint32_t columns = 0, rows = 0;
        for (int row = 0; row < KWR_CHUNK_SIDE; row++) {
            columns |= chunk->occupied[row];
            rows |= (uint32_t)(chunk->occupied[row] != 0) << row;
        }
        if (!columns) continue;

        int left = kwr_lowest_bit(columns), top = kwr_lowest_bit(rows);
        kwr_rect used = {chunk->x * KWR_CHUNK_SIDE + left, chunk->y * KWR_CHUNK_SIDE + top,
                         kwr_highest_bit(columns) - left + 1, kwr_highest_bit(rows) - top + 1};
        bounds = kwr_rect_unite(bounds, used);
    }
    return bounds;
}

uint64_t kwr_cells_stamp(const kwr_cells *cells, kwr_rect area) {
    if (kwr_rect_empty(area)) return 0;
    kwr_rect chunks = kwr_chunks_over(area);
    uint64_t stamp = 0;
    for (int32_t y = chunks.y; y < chunks.y + chunks.height; y++)
        for (int32_t x = chunks.x; x < chunks.x + chunks.width; x++) {
            const kwr_chunk *chunk = kwr_chunk_at(cells, x, y);
            if (chunk) stamp = kwr_mix(stamp + chunk->stamp) + kwr_chunk_key(x, y);
        }
    return stamp;
}

void kwr_chunk_free(kwr_engine *engine, kwr_chunk *chunk) {
    if (chunk && !kwr_is_shared(chunk)) {
        kwr_free(engine, chunk->styles);
        kwr_free(engine, chunk->packed);
    }
    kwr_free(engine, chunk);
}

static kwr_chunk *copy_chunk(kwr_engine *engine, const kwr_chunk *chunk) {
    kwr_chunk *copy = kwr_duplicate(engine, chunk, 1, sizeof *chunk);
    if (copy) copy->packed = NULL;
    if (!copy || !chunk->styles) return copy;
    copy->styles = kwr_duplicate(engine, chunk->styles, KWR_CHUNK_CELLS, sizeof(kwr_style));
    if (copy->styles) return copy;
    kwr_free(engine, copy);
    return NULL;
}

kwr_status kwr_cells_claim(kwr_engine *engine, kwr_cells *cells, int32_t x, int32_t y,
                           bool with_styles, kwr_chunk **out) {
    kwr_chunk *own = kwr_table_get(&cells->chunks, kwr_chunk_key(x, y));
    if (!own || kwr_is_shared(own)) {
        if (!own && cells->chunks.count >= MAX_CHUNKS)
            return kwr_fail(engine, KWR_ERR_LIMIT,
                            "a layer stores at most 64 Mi cells, counted in chunks of 16x16");
        if (!kwr_table_reserve(engine, &cells->chunks, 1)) return KWR_ERR_MEMORY;

        const kwr_chunk *shown = kwr_chunk_at(cells, x, y);
        kwr_chunk *fresh = shown ? copy_chunk(engine, shown) : kwr_alloc(engine, 1, sizeof *fresh);
        if (!fresh) return KWR_ERR_MEMORY;
        fresh->x = x;
        fresh->y = y;

        kwr_chunk_free(engine, own);
        kwr_table_put(&cells->chunks, kwr_chunk_key(x, y), fresh);
        cells->summary.chunks = kwr_rect_unite(cells->summary.chunks, (kwr_rect){x, y, 1, 1});
        own = fresh;
    }

    if (with_styles && !own->styles) {
        own->styles = kwr_alloc(engine, KWR_CHUNK_CELLS, sizeof(kwr_style));
        if (!own->styles) return KWR_ERR_MEMORY;
    }

    kwr_free(engine, own->packed);
    own->packed = NULL;
    own->stamp = ++engine->stamp;
    *out = own;
    return KWR_OK;
}

void kwr_cells_note(kwr_cells *cells, kwr_cell cell) {
    kwr_cell_summary *summary = &cells->summary;
    uint32_t number = cell & KWR_CELL_NUMBER;
    if (!number) return;
    if (!summary->lowest || number < summary->lowest) summary->lowest = number;
    if (number > summary->highest) summary->highest = number;
    summary->flips |= cell & ~KWR_CELL_NUMBER;
}

static bool all_zero(const void *bytes, size_t size) {
    /* All are equal if each equals the next. */
    const uint8_t *first = bytes;
    return *first == 0 && memcmp(first, first + 1, size - 1) == 0;
}

bool kwr_chunk_is_blank(const kwr_chunk *chunk) {
    return !chunk || (!chunk->styles && all_zero(chunk->occupied, sizeof chunk->occupied));
}

void kwr_cells_settle(kwr_engine *engine, kwr_cells *cells, int32_t x, int32_t y) {
    uint64_t key = kwr_chunk_key(x, y);
    kwr_chunk *chunk = kwr_table_get(&cells->chunks, key);
    if (!chunk) return;
    if (chunk->styles && all_zero(chunk->styles, KWR_CHUNK_CELLS * sizeof(kwr_style))) {
        kwr_free(engine, chunk->styles);
        chunk->styles = NULL;
    }

    /* A blank chunk stays where it has one of the base's to cover. */
    if (kwr_chunk_is_blank(chunk) && !(cells->base && kwr_table_get(&cells->base->chunks, key)))
        kwr_chunk_free(engine, kwr_table_take(&cells->chunks, key));
}

typedef struct source {
    kwr_rect area;
    const kwr_cell *values;
    size_t stride;
} source;

static kwr_rect part_in_chunk(const source *from, int32_t x, int32_t y) {
    kwr_rect chunk = {x * KWR_CHUNK_SIDE, y * KWR_CHUNK_SIDE, KWR_CHUNK_SIDE, KWR_CHUNK_SIDE};
    return kwr_rect_intersect(from->area, chunk);
}

static const kwr_cell *values_at(const source *from, int32_t column, int32_t row) {
    return from->values + (size_t)(row - from->area.y) * from->stride + (column - from->area.x);
}

static bool changes_chunk(const kwr_cells *cells, const source *from, int32_t x, int32_t y) {
    const kwr_chunk *chunk = kwr_chunk_at(cells, x, y);
    kwr_rect part = part_in_chunk(from, x, y);
    size_t bytes = (size_t)part.width * sizeof(kwr_cell);
    for (int32_t row = part.y; row < part.y + part.height; row++) {
        const kwr_cell *values = values_at(from, part.x, row);
        if (chunk ? memcmp(values, &chunk->cells[kwr_cell_index(part.x, row)], bytes) != 0
                  : !all_zero(values, bytes))
            return true;
    }
    return false;
}

static void write_chunk(kwr_cells *cells, const source *from, kwr_chunk *chunk) {
    kwr_rect part = part_in_chunk(from, chunk->x, chunk->y);
    for (int32_t row = part.y; row < part.y + part.height; row++) {
        const kwr_cell *values = values_at(from, part.x, row);
        int first = kwr_cell_index(part.x, row);
        for (int i = 0; i < part.width; i++) kwr_chunk_set(cells, chunk, first + i, values[i]);
    }
}

kwr_status kwr_cells_write(kwr_engine *engine, kwr_cells *cells, kwr_rect area,
                           const kwr_cell *values, size_t stride) {
    const source from = {area, values, stride};
    kwr_rect over = kwr_chunks_over(area);
    uint64_t stamp_before = engine->stamp;
    kwr_status status = KWR_OK;
    kwr_chunk *chunk = NULL;

    /* Chunks that would stay as they are need no copy, and remain shared with the map. */
    for (int32_t y = over.y; y < over.y + over.height && status == KWR_OK; y++)
        for (int32_t x = over.x; x < over.x + over.width && status == KWR_OK; x++)
            if (changes_chunk(cells, &from, x, y))
                status = kwr_cells_claim(engine, cells, x, y, false, &chunk);

    /* Those just claimed are known by their new stamps. */
    for (int32_t y = over.y; y < over.y + over.height; y++)
        for (int32_t x = over.x; x < over.x + over.width; x++) {
            chunk = kwr_table_get(&cells->chunks, kwr_chunk_key(x, y));
            if (!chunk || chunk->stamp <= stamp_before) continue;
            if (status == KWR_OK) write_chunk(cells, &from, chunk);
            kwr_cells_settle(engine, cells, x, y);
        }
    return status;
}

static void free_shared_cells(kwr_engine *engine, kwr_cells *cells) {
    if (cells && !kwr_is_shared(cells)) kwr_cells_release(engine, cells);
    kwr_free(engine, cells);
}

void kwr_cells_release(kwr_engine *engine, kwr_cells *cells) {
    if (cells->borrowed) return;
    for (uint32_t i = 0; i < cells->chunks.capacity; i++)
        kwr_chunk_free(engine, cells->chunks.slots[i].value);
    kwr_table_free(engine, &cells->chunks);
    free_shared_cells(engine, cells->base);
}

static void widen_summary(kwr_cells *cells, const kwr_cell_summary *other) {
    cells->summary.chunks = kwr_rect_unite(cells->summary.chunks, other->chunks);
    kwr_cells_note(cells, other->lowest);
    kwr_cells_note(cells, other->highest | other->flips);
}

void kwr_cells_set_base(kwr_engine *engine, kwr_cells *cells, kwr_cells *base) {
    kwr_share(base);
    free_shared_cells(engine, cells->base);
    cells->base = base;
    if (base) widen_summary(cells, &base->summary);
}

bool kwr_cells_share(kwr_engine *engine, kwr_cells *to, const kwr_cells *from) {
    if (!from->chunks.count) return true;
    kwr_slot *slots =
        kwr_duplicate(engine, from->chunks.slots, from->chunks.capacity, sizeof *slots);
    if (!slots) return false;
    to->chunks = from->chunks;
    to->chunks.slots = slots;
    for (uint32_t i = 0; i < to->chunks.capacity; i++) kwr_share(slots[i].value);
    widen_summary(to, &from->summary);
    return true;
}

static void release_grid(kwr_engine *engine, kwr_object *object) {
    free_shared_cells(engine, ((kwr_grid *)object)->cells);
}

static const kwr_kind grid_kind = {
    .code = KWR_KIND_GRID,
    .size = sizeof(kwr_grid),
    .release = release_grid,
};

kwr_grid *kwr_grid_create(kwr_engine *engine) {
    kwr_grid *grid = kwr_object_create(engine, &grid_kind, NULL);
    if (!grid) return NULL;
    grid->cells = kwr_alloc(engine, 1, sizeof *grid->cells);
    if (grid->cells) return grid;
    kwr_object_discard(engine, &grid->object);
    return NULL;
}

/* Cells in a state: only the chunks whose contents differ from what a restore starts with. Going by
 * contents makes the bytes the same however the cells came to be. */
#include "base/io.h"
#include "base/sort.h"
#include "scene/tiles/grid.h"

enum { LEAST_CHUNK_BYTES = 41 };

static bool same_contents(const kwr_chunk *a, const kwr_chunk *b) {
    if (a == b) return true;
    if (!a || !b) return kwr_chunk_is_blank(a) && kwr_chunk_is_blank(b);
    if (memcmp(a->cells, b->cells, sizeof a->cells) != 0 || !a->styles != !b->styles) return false;
    return !a->styles || memcmp(a->styles, b->styles, KWR_CHUNK_CELLS * sizeof(kwr_style)) == 0;
}

static void transfer_styles(kwr_io *io, kwr_chunk *chunk) {
    bool styled = chunk->styles != NULL;
    kwr_io_bool(io, &styled);
    if (!styled) return;
    if (kwr_io_restoring(io))
        chunk->styles = kwr_alloc(io->engine, KWR_CHUNK_CELLS, sizeof(kwr_style));
    if (!kwr_io_allocated(io, chunk->styles)) return;
    for (kwr_style *style = chunk->styles; style < chunk->styles + KWR_CHUNK_CELLS; style++) {
        KWR_IO(io, style->inverse_color);
        KWR_IO(io, style->palette);
        KWR_IO(io, style->hidden);
    }
}

static void transfer_chunk(kwr_io *io, kwr_chunk *chunk) {
    KWR_IO(io, chunk->x);
    KWR_IO(io, chunk->y);
    kwr_io_check(io, kwr_within(chunk->x, KWR_PLACE_MAX >> KWR_CHUNK_BITS) &&
                         kwr_within(chunk->y, KWR_PLACE_MAX >> KWR_CHUNK_BITS));
    kwr_io_integers(io, chunk->occupied, KWR_CHUNK_SIDE, sizeof *chunk->occupied);
    for (int row = 0; row < KWR_CHUNK_SIDE; row++) {
        /* From a row's first cell that is not empty to its last. */
        if (!chunk->occupied[row]) continue;
        int first = kwr_lowest_bit(chunk->occupied[row]),
            last = kwr_highest_bit(chunk->occupied[row]);
        kwr_io_integers(io, &chunk->cells[row * KWR_CHUNK_SIDE + first], (size_t)(last - first) + 1,
                        sizeof(kwr_cell));
    }
    transfer_styles(io, chunk);
}

/* Adds the keys of `table` whose chunks have to be saved. */
static uint32_t list_changed(const kwr_table *table, const kwr_cells *cells, const kwr_cells *start,
                             kwr_keyed *out) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < table->capacity; i++) {
        const kwr_chunk *chunk = table->slots[i].value;
        if (!chunk) continue;
        if (table != &cells->chunks && kwr_table_get(&cells->chunks, table->slots[i].key)) continue;
        if (!same_contents(kwr_chunk_at(cells, chunk->x, chunk->y),
                           kwr_chunk_at(start, chunk->x, chunk->y)))
            out[count++].key = (int64_t)table->slots[i].key;
    }
    return count;
}

static void save_cells(kwr_io *io, const kwr_cells *cells, const kwr_cells *baseline) {
    kwr_cells start = {.base = cells->base};
    if (baseline) start.chunks = baseline->chunks;
    size_t most = (size_t)cells->chunks.count + start.chunks.count;
    kwr_keyed *order = kwr_resize(io->engine, NULL, 2 * most, sizeof *order);
    if (!kwr_io_allocated(io, order)) {
        kwr_free(io->engine, order);
        return;
    }
    uint32_t count = list_changed(&cells->chunks, cells, &start, order);
    count += list_changed(&start.chunks, cells, &start, order + count);
    kwr_sort_keyed(order, order + count, count);
    KWR_IO(io, count);
    for (uint32_t i = 0; i < count; i++) {
        int32_t x = (int32_t)(uint32_t)order[i].key, y = (int32_t)(order[i].key >> 32);
        const kwr_chunk *chunk = kwr_chunk_at(cells, x, y);
        if (chunk) transfer_chunk(io, (kwr_chunk *)(uintptr_t)chunk);
        else transfer_chunk(io, &(kwr_chunk){.x = x, .y = y});
    }
    kwr_free(io->engine, order);
}

static void restore_chunk(kwr_io *io, kwr_cells *cells, const kwr_cells *previous) {
    kwr_engine *engine = io->engine;
    kwr_chunk *chunk = kwr_alloc(engine, 1, sizeof *chunk);
    if (kwr_io_allocated(io, chunk && kwr_table_reserve(engine, &cells->chunks, 1)) && chunk)
        transfer_chunk(io, chunk);
    if (!chunk || !kwr_io_ok(io)) {
        kwr_chunk_free(engine, chunk);
        return;
    }
    for (int i = 0; i < KWR_CHUNK_CELLS; i++) kwr_chunk_set(cells, chunk, i, chunk->cells[i]);
    int32_t x = chunk->x, y = chunk->y;
    cells->summary.chunks = kwr_rect_unite(cells->summary.chunks, (kwr_rect){x, y, 1, 1});
    chunk->stamp = ++engine->stamp;

    kwr_chunk *old = previous ? kwr_table_get(&previous->chunks, kwr_chunk_key(x, y)) : NULL;
    if (old && same_contents(old, chunk)) {
        kwr_chunk_free(engine, chunk);
        chunk = kwr_share(old);
    }
    kwr_chunk_free(engine, kwr_table_get(&cells->chunks, kwr_chunk_key(x, y)));
    kwr_table_put(&cells->chunks, kwr_chunk_key(x, y), chunk);
    kwr_cells_settle(engine, cells, x, y);
}

void kwr_cells_transfer(kwr_io *io, kwr_cells *cells, const kwr_cells *baseline,
                        const kwr_cells *previous) {
    if (!kwr_io_ok(io)) return;
    if (!kwr_io_restoring(io)) {
        save_cells(io, cells, baseline);
        return;
    }
    if (baseline) kwr_io_allocated(io, kwr_cells_share(io->engine, cells, baseline));
    for (uint32_t left = kwr_io_count(io, 0, LEAST_CHUNK_BYTES); left && kwr_io_ok(io); left--)
        restore_chunk(io, cells, previous);
}

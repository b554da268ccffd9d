/* Cells in a state: only the chunks whose contents differ from what a restore starts with. Going by
 * contents makes the bytes the same however the cells came to be.
 *
 * A chunk's cells are packed into as few bits as their numbers need, so that worlds that a game
 * generates fit a state. That is slow beside a copy, and rewind saves every frame: so a chunk keeps
 * its packed bytes until it changes, and a restore that meets those bytes takes the chunk as it is.
 */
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

static void read_unpacked_cells(kwr_io *io, kwr_chunk *chunk) {
    for (int row = 0; row < KWR_CHUNK_SIDE; row++) {
        /* From a row's first cell that is not empty to its last. */
        if (!chunk->occupied[row]) continue;
        int first = kwr_lowest_bit(chunk->occupied[row]),
            last = kwr_highest_bit(chunk->occupied[row]);
        kwr_io_integers(io, &chunk->cells[row * KWR_CHUNK_SIDE + first], (size_t)(last - first) + 1,
                        sizeof(kwr_cell));
    }
}

/* The bits under `mask` of each cell that is not empty. */
static void transfer_cell_bits(kwr_io *io, kwr_chunk *chunk, kwr_cell mask) {
    uint32_t values[KWR_CHUNK_CELLS], count = 0;
    uint8_t places[KWR_CHUNK_CELLS];
    int shift = kwr_lowest_bit(mask);
    for (int i = 0; i < KWR_CHUNK_CELLS; i++) {
        places[count] = (uint8_t)i;
        values[count] = (chunk->cells[i] & mask) >> shift;
        count += (uint32_t)chunk->occupied[i >> KWR_CHUNK_BITS] >> (i & KWR_CHUNK_MASK) & 1U;
    }

    kwr_io_packed(io, values, count);
    for (uint32_t i = 0; i < count && kwr_io_restoring(io); i++)
        chunk->cells[places[i]] |= values[i] << shift & mask;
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

/* All but its place. */
static void transfer_contents(kwr_io *io, kwr_chunk *chunk) {
    kwr_io_integers(io, chunk->occupied, KWR_CHUNK_SIDE, sizeof *chunk->occupied);
    if (kwr_io_has(io, 2)) {
        transfer_cell_bits(io, chunk, KWR_CELL_NUMBER);
        transfer_cell_bits(io, chunk, ~KWR_CELL_NUMBER);
    } else {
        read_unpacked_cells(io, chunk);
    }
    transfer_styles(io, chunk);
}

/* For a chunk of the layer's own: those of a base may be in read-only memory. */
static void save_own_chunk(kwr_io *io, kwr_chunk *chunk) {
    if (chunk->packed) {
        kwr_io_bytes(io, chunk->packed->bytes, chunk->packed->size);
        return;
    }
    size_t start = io->at;
    transfer_contents(io, chunk);
    if (!kwr_io_ok(io) || io->at > io->size) return;

    /* Without the memory for it, the next save is only slower. */
    size_t size = io->at - start;
    chunk->packed = kwr_resize(io->engine, NULL, 1, sizeof *chunk->packed + size);
    if (!chunk->packed) return;
    chunk->packed->size = (uint32_t)size;
    memcpy(chunk->packed->bytes, io->bytes + start, size);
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
    for (uint32_t i = 0; i < count && kwr_io_ok(io); i++) {
        uint64_t key = (uint64_t)order[i].key;
        KWR_IO(io, key);
        kwr_chunk *own = kwr_table_get(&cells->chunks, key);
        kwr_chunk *shown = cells->base ? kwr_table_get(&cells->base->chunks, key) : NULL;
        if (own) save_own_chunk(io, own);
        else transfer_contents(io, shown ? shown : &(kwr_chunk){0});
    }
    kwr_free(io->engine, order);
}

/* Passes over the next contents if they are those of `old`, which may be NULL. */
static bool skip_if_same(kwr_io *io, const kwr_chunk *old) {
    const kwr_packed_chunk *packed = old && io->version == KWR_STATE_VERSION ? old->packed : NULL;
    if (!packed || packed->size > io->size - io->at ||
        memcmp(packed->bytes, io->bytes + io->at, packed->size) != 0)
        return false;
    io->at += packed->size;
    return true;
}

/* A new chunk, or NULL if the restore has failed. */
static kwr_chunk *read_chunk(kwr_io *io, kwr_cells *cells, int32_t x, int32_t y) {
    kwr_chunk *chunk = kwr_alloc(io->engine, 1, sizeof *chunk);
    if (!kwr_io_allocated(io, chunk)) return NULL;
    transfer_contents(io, chunk);
    if (!kwr_io_ok(io)) {
        kwr_chunk_free(io->engine, chunk);
        return NULL;
    }

    /* Setting each cell to itself mends a damaged `occupied`, and widens the summary. */
    for (int i = 0; i < KWR_CHUNK_CELLS; i++) kwr_chunk_set(cells, chunk, i, chunk->cells[i]);
    chunk->x = x;
    chunk->y = y;
    chunk->stamp = ++io->engine->stamp;
    return chunk;
}

static void restore_chunk(kwr_io *io, kwr_cells *cells, const kwr_cells *previous) {
    enum { FARTHEST = KWR_PLACE_MAX >> KWR_CHUNK_BITS };
    kwr_engine *engine = io->engine;
    uint64_t key = 0;
    KWR_IO(io, key);
    int32_t x = (int32_t)(uint32_t)key, y = (int32_t)(key >> 32);
    if (!kwr_io_check(io, kwr_within(x, FARTHEST) && kwr_within(y, FARTHEST)) ||
        !kwr_io_allocated(io, kwr_table_reserve(engine, &cells->chunks, 1)))
        return;

    /* A chunk that is as it was keeps its stamp, and so what was cached from it. */
    kwr_chunk *old = previous ? kwr_table_get(&previous->chunks, key) : NULL;
    kwr_chunk *chunk = skip_if_same(io, old) ? kwr_share(old) : read_chunk(io, cells, x, y);
    if (!chunk) return;
    if (chunk == old) {
        kwr_cells_note(cells, previous->summary.lowest);
        kwr_cells_note(cells, previous->summary.highest | previous->summary.flips);
    } else if (old && same_contents(old, chunk)) {
        kwr_chunk_free(engine, chunk);
        chunk = kwr_share(old);
    }

    cells->summary.chunks = kwr_rect_unite(cells->summary.chunks, (kwr_rect){x, y, 1, 1});
    kwr_chunk_free(engine, kwr_table_get(&cells->chunks, key));
    kwr_table_put(&cells->chunks, key, chunk);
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

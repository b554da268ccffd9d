/* Cells in chunks. A map's file becomes grids, which never change; a tile layer lays its own edited
 * chunks over one. Chunks are shared (kwr_share) and copied before they are written. */
#ifndef KWR_SCENE_GRID_H
#define KWR_SCENE_GRID_H

#include "base/engine.h"

#include <kawara/tiles.h>

enum {
    KWR_CHUNK_BITS = 4,
    KWR_CHUNK_MASK = KWR_CHUNK_SIDE - 1,
    KWR_CHUNK_CELLS = KWR_CHUNK_SIDE * KWR_CHUNK_SIDE
};

/* What a state holds of a chunk. */
struct kwr_packed_chunk {
    uint32_t size;
    uint8_t bytes[];
};

_Static_assert(KWR_COUNT(((kwr_chunk *)0)->cells) == KWR_CHUNK_CELLS, "see layout.h");

static inline uint64_t kwr_chunk_key(int32_t x, int32_t y) {
    return (uint64_t)(uint32_t)y << 32 | (uint32_t)x;
}

/* NULL where there is nothing. */
static inline const kwr_chunk *kwr_chunk_at(const kwr_cells *cells, int32_t x, int32_t y) {
    const kwr_chunk *chunk = kwr_table_get(&cells->chunks, kwr_chunk_key(x, y));
    return chunk || !cells->base ? chunk : kwr_table_get(&cells->base->chunks, kwr_chunk_key(x, y));
}

static inline const kwr_chunk *kwr_chunk_of(const kwr_cells *cells, int32_t column, int32_t row) {
    return kwr_chunk_at(cells, column >> KWR_CHUNK_BITS, row >> KWR_CHUNK_BITS);
}

static inline int kwr_cell_index(int32_t column, int32_t row) {
    return (row & KWR_CHUNK_MASK) * KWR_CHUNK_SIDE + (column & KWR_CHUNK_MASK);
}

static inline kwr_cell kwr_cells_get(const kwr_cells *cells, int32_t column, int32_t row) {
    const kwr_chunk *chunk = kwr_chunk_of(cells, column, row);
    return chunk ? chunk->cells[kwr_cell_index(column, row)] : 0;
}

static inline kwr_style kwr_cells_style(const kwr_cells *cells, int32_t column, int32_t row) {
    const kwr_chunk *chunk = kwr_chunk_of(cells, column, row);
    return chunk && chunk->styles ? chunk->styles[kwr_cell_index(column, row)] : (kwr_style){0};
}

static inline kwr_rect kwr_chunk_area(const kwr_chunk *chunk) {
    return (kwr_rect){chunk->x * KWR_CHUNK_SIDE, chunk->y * KWR_CHUNK_SIDE, KWR_CHUNK_SIDE,
                      KWR_CHUNK_SIDE};
}

/* The chunks that an area of cells touches. */
kwr_rect kwr_chunks_over(kwr_rect area);

/* Refuses an area too large to visit cell by cell. */
kwr_status kwr_check_dense_area(kwr_engine *engine, kwr_rect area);

typedef KWR_ARRAY(const kwr_chunk *) kwr_chunk_list;
/* Those that exist in an area, row by row, in time that follows their number however large the area
 * is. Free the list's items, on failure too. */
kwr_status kwr_cells_list(kwr_engine *engine, const kwr_cells *cells, kwr_rect area,
                          kwr_chunk_list *out);
/* The smallest area that holds every cell that is not empty. */
kwr_rect kwr_cells_bounds(const kwr_cells *cells);
/* Changes whenever a cell in the area may have. */
uint64_t kwr_cells_stamp(const kwr_cells *cells, kwr_rect area);

/* An edit first claims its chunks, which may fail and changes nothing that shows; then it sets
 * cells, which cannot fail; and then, either way, it settles them. */
kwr_status kwr_cells_claim(kwr_engine *engine, kwr_cells *cells, int32_t x, int32_t y,
                           bool with_styles, kwr_chunk **out);
void kwr_cells_note(kwr_cells *cells, kwr_cell cell);
/* Frees what a claimed chunk no longer needs, which may be all of it. */
void kwr_cells_settle(kwr_engine *engine, kwr_cells *cells, int32_t x, int32_t y);

static inline void kwr_chunk_set(kwr_cells *cells, kwr_chunk *chunk, int index, kwr_cell cell) {
    uint32_t number = cell & KWR_CELL_NUMBER, bit = 1U << (index & KWR_CHUNK_MASK);
    uint16_t *occupied = &chunk->occupied[index >> KWR_CHUNK_BITS];
    chunk->cells[index] = number ? cell : 0;
    *occupied = (uint16_t)(number ? *occupied | bit : *occupied & ~bit);
    if (number && (cell < cells->summary.lowest || cell > cells->summary.highest))
        kwr_cells_note(cells, cell);
}

/* The three steps for a whole area, from `values` with rows `stride` apart. */
kwr_status kwr_cells_write(kwr_engine *engine, kwr_cells *cells, kwr_rect area,
                           const kwr_cell *values, size_t stride);

bool kwr_chunk_is_blank(const kwr_chunk *chunk);
/* Each gives up one hold. */
void kwr_chunk_free(kwr_engine *engine, kwr_chunk *chunk);
void kwr_cells_release(kwr_engine *engine, kwr_cells *cells);
/* Shares `base`, which may be NULL, in place of the present one. */
void kwr_cells_set_base(kwr_engine *engine, kwr_cells *cells, kwr_cells *base);
/* Gives `to`, which has no chunks of its own, a share in each of those of `from`. */
bool kwr_cells_share(kwr_engine *engine, kwr_cells *to, const kwr_cells *from);
/* Saves the chunks that differ from those of `baseline` (or, where it has none, of the base).
 * Restoring shares the unchanged ones with `previous`. Both may be NULL. */
void kwr_cells_transfer(kwr_io *io, kwr_cells *cells, const kwr_cells *baseline,
                        const kwr_cells *previous);

/* For loaders: make one while an asset is being built, and fill it with kwr_cells_write. */
typedef struct kwr_grid {
    kwr_object object;
    kwr_cells *cells;
} kwr_grid;

/* NULL when out of memory. */
kwr_grid *kwr_grid_create(kwr_engine *engine);

#endif

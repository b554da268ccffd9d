/* A cost grid is a pathfinder's copy of the costs in its area, laid out for searching. */
#ifndef KWR_LOGIC_PATHS_COST_GRID_H
#define KWR_LOGIC_PATHS_COST_GRID_H

#include "base/engine.h"
#include "logic/lattice.h"

#include <kawara/paths.h>

#define KWR_COST_GRID_MARGIN 2 /* Solid cells all round, so that no step leaves the grid. */
#define KWR_STEP_BITS 24       /* Fraction bits of the costs in a search. */
#define KWR_NEVER ((uint64_t)1 << 63)

/* A cell holds a grade: an index into a short list of costs. */
enum { KWR_GRADE_SOLID, KWR_GRADE_PLAIN, KWR_GRADE_NONE = 255 };

typedef struct kwr_cost_grid {
    kwr_lattice lattice;
    kwr_rect area;
    kwr_corner_rule corners;
    uint32_t ways;
    uint32_t stride, rows, cell_count; /* With the margin. */
    uint8_t *grades;
    uint8_t *around; /* For each cell, a bit for each direction that is open. */
    /* A bit for each open cell, in the order of travel north, east, south and west. Only where a
     * search may jump. */
    uint64_t *scans[4];
    uint64_t hash, solid_hash; /* Of the grades, and of which are solid, however they came about. */
    uint32_t population[256];
    uint64_t steps[2][256]; /* The cost of entering a grade: straight, and diagonally. */
    int32_t offsets[2][12]; /* To the neighbours in an even line and an odd one, 1.5 times round. */
    uint8_t moves[256];     /* The directions allowed, by those that are open. */
} kwr_cost_grid;

/* The first four fields are set, and the rest zero. Every cell starts solid. */
kwr_status kwr_cost_grid_open(kwr_engine *engine, kwr_cost_grid *grid, const kwr_fixed *costs,
                              uint32_t cost_count);
void kwr_cost_grid_free(kwr_engine *engine, kwr_cost_grid *grid);
void kwr_cost_grid_set(kwr_cost_grid *grid, kwr_place place, uint8_t grade);
bool kwr_cost_grid_sees(const kwr_cost_grid *grid, kwr_place from, kwr_place to);

static inline uint32_t kwr_cost_grid_cell(const kwr_cost_grid *grid, kwr_place place) {
    return (uint32_t)(place.row - grid->area.y + KWR_COST_GRID_MARGIN) * grid->stride +
           (uint32_t)(place.column - grid->area.x + KWR_COST_GRID_MARGIN);
}

static inline kwr_place kwr_cost_grid_place(const kwr_cost_grid *grid, uint32_t cell) {
    return (kwr_place){(int32_t)(cell % grid->stride) - KWR_COST_GRID_MARGIN + grid->area.x,
                       (int32_t)(cell / grid->stride) - KWR_COST_GRID_MARGIN + grid->area.y};
}

static inline uint8_t kwr_cost_grid_grade(const kwr_cost_grid *grid, kwr_place place) {
    return kwr_area_has(grid->area, place) ? grid->grades[kwr_cost_grid_cell(grid, place)]
                                           : KWR_GRADE_SOLID;
}

static inline const int32_t *kwr_cost_grid_offsets(const kwr_cost_grid *grid, kwr_place place) {
    return grid->offsets[(grid->lattice.stagger_x ? place.column : place.row) & 1];
}

/* Where a cell's bit is in a scan. */
static inline uint32_t kwr_scan_bit(const kwr_cost_grid *grid, int scan, kwr_place place) {
    uint32_t x = (uint32_t)(place.column - grid->area.x + KWR_COST_GRID_MARGIN);
    uint32_t y = (uint32_t)(place.row - grid->area.y + KWR_COST_GRID_MARGIN);
    uint32_t bit = scan & 1 ? y * grid->stride + x : x * grid->rows + y;
    return scan == 1 || scan == 2 ? bit : grid->cell_count - 1 - bit;
}

#endif

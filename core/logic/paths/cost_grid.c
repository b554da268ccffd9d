#include "logic/paths/cost_grid.h"

#define ROOT_TWO 1518500250 /* With 30 fraction bits. */

static bool may_pass(kwr_corner_rule rule, bool one_open, bool other_open) {
    return one_open + other_open >= 2 - (int)rule;
}

static uint8_t moves_among(const kwr_cost_grid *grid, unsigned open) {
    unsigned moves = open & kwr_lattice_sides(grid->lattice);
    for (int corner = 1; corner < 8 && grid->ways == 8; corner += 2)
        if (may_pass(grid->corners, open >> (corner - 1) & 1, open >> (corner + 1) % 8 & 1))
            moves |= open & 1U << corner;
    return (uint8_t)moves;
}

static void fill_tables(kwr_cost_grid *grid, const kwr_fixed *costs, uint32_t cost_count) {
    grid->steps[0][KWR_GRADE_SOLID] = grid->steps[1][KWR_GRADE_SOLID] = KWR_NEVER;
    for (uint32_t grade = KWR_GRADE_PLAIN; grade < cost_count; grade++) {
        int64_t straight = (int64_t)costs[grade] << (KWR_STEP_BITS - 16);
        grid->steps[0][grade] = (uint64_t)straight;
        grid->steps[1][grade] =
            (uint64_t)(grid->ways == 8 ? kwr_scale(straight, ROOT_TWO, 30) : straight);
    }

    for (int i = 0; i < 2 * 12; i++) {
        int32_t odd = i / 12;
        kwr_place next = kwr_place_beside(grid->lattice, (kwr_place){odd, odd}, i % 12);
        grid->offsets[odd][i % 12] = (next.row - odd) * (int32_t)grid->stride + next.column - odd;
    }

    for (unsigned open = 0; open < 256; open++) grid->moves[open] = moves_among(grid, open);
}

kwr_status kwr_cost_grid_open(kwr_engine *engine, kwr_cost_grid *grid, const kwr_fixed *costs,
                              uint32_t cost_count) {
    grid->stride = (uint32_t)grid->area.width + 2 * KWR_COST_GRID_MARGIN;
    grid->rows = (uint32_t)grid->area.height + 2 * KWR_COST_GRID_MARGIN;
    grid->cell_count = grid->stride * grid->rows;
    grid->population[KWR_GRADE_SOLID] = grid->cell_count;
    fill_tables(grid, costs, cost_count);

    grid->grades = kwr_alloc(engine, grid->cell_count, 1);
    grid->around = kwr_alloc(engine, grid->cell_count, 1);
    if (!grid->grades || !grid->around) return KWR_ERR_MEMORY;

    /* Jump points need square cells, eight ways and corners that are not cut. */
    if (grid->lattice.staggered || grid->ways != 8 || grid->corners != KWR_CORNERS_AVOID)
        return KWR_OK;
    for (int scan = 0; scan < 4; scan++) {
        grid->scans[scan] = kwr_alloc(engine, grid->cell_count / 64 + 2, sizeof(uint64_t));
        if (!grid->scans[scan]) return KWR_ERR_MEMORY;
    }
    return KWR_OK;
}

void kwr_cost_grid_free(kwr_engine *engine, kwr_cost_grid *grid) {
    kwr_free(engine, grid->grades);
    kwr_free(engine, grid->around);
    for (int scan = 0; scan < 4; scan++) kwr_free(engine, grid->scans[scan]);
}

static uint64_t hash_of(uint32_t cell, uint8_t grade) {
    return kwr_mix((uint64_t)cell << 8 | grade);
}

void kwr_cost_grid_set(kwr_cost_grid *grid, kwr_place place, uint8_t grade) {
    uint32_t cell = kwr_cost_grid_cell(grid, place);
    uint8_t old = grid->grades[cell];
    if (old == grade) return;
    grid->grades[cell] = grade;
    grid->population[old]--;
    grid->population[grade]++;
    grid->hash ^= hash_of(cell, old) ^ hash_of(cell, grade);

    /* The rest only says which cells are solid. */
    if (old != KWR_GRADE_SOLID && grade != KWR_GRADE_SOLID) return;
    const int32_t *offsets = kwr_cost_grid_offsets(grid, place);
    for (int way = 0; way < 8; way++)
        grid->around[cell + (uint32_t)offsets[way]] ^= (uint8_t)(1 << (way ^ 4));
    grid->solid_hash ^= hash_of(cell, KWR_GRADE_SOLID);

    for (int scan = 0; scan < 4 && grid->scans[0]; scan++) {
        uint32_t bit = kwr_scan_bit(grid, scan, place);
        grid->scans[scan][bit / 64] ^= (uint64_t)1 << bit % 64;
    }
}

typedef struct sight {
    const kwr_cost_grid *grid;
    kwr_site from, line;
} sight;

static kwr_site site_plus(kwr_site a, kwr_site b) { return (kwr_site){a.u + b.u, a.v + b.v}; }

static bool is_clear(const sight *look, kwr_site offset) {
    kwr_place place = kwr_place_of(look->grid->lattice, site_plus(look->from, offset));
    return (offset.u == look->line.u && offset.v == look->line.v) ||
           kwr_cost_grid_grade(look->grid, place) != KWR_GRADE_SOLID;
}

/* The side through which the line leaves the cell at an offset, or the two if it is a corner. */
static int exits_of(const sight *look, kwr_site offset, kwr_site exits[2]) {
    kwr_lattice lattice = look->grid->lattice;
    int64_t best_distance = 1, best_speed = 0;
    int count = 0;
    for (unsigned sides = kwr_lattice_sides(lattice); sides; sides &= sides - 1) {
        kwr_site step = kwr_direction(kwr_lowest_bit(sides));
        int64_t speed = kwr_site_dot(lattice, look->line, step);
        int64_t distance = kwr_site_dot(lattice, offset, step) + 1;
        int64_t later = distance * best_speed - best_distance * speed;
        if (speed <= 0 || later > 0) continue;

        /* At a hexagon's corner, a line that does not run along a side enters just one cell. */
        if (!later && lattice.hexagonal && speed < best_speed) continue;
        count = later || (lattice.hexagonal && speed > best_speed) ? 1 : 2;
        exits[count - 1] = step;
        best_distance = distance;
        best_speed = speed;
    }
    return count;
}

bool kwr_cost_grid_sees(const kwr_cost_grid *grid, kwr_place from, kwr_place to) {
    if (!kwr_area_has(grid->area, from) || !kwr_area_has(grid->area, to)) return false;
    kwr_site start = kwr_site_of(grid->lattice, from), end = kwr_site_of(grid->lattice, to);
    sight look = {grid, start, {end.u - start.u, end.v - start.v}};
    for (kwr_site at = {0, 0}; at.u != look.line.u || at.v != look.line.v;) {
        kwr_site exits[2] = {{0}};
        bool corner = exits_of(&look, at, exits) == 2;
        if (corner && !may_pass(grid->corners, is_clear(&look, site_plus(at, exits[0])),
                                is_clear(&look, site_plus(at, exits[1]))))
            return false;
        at = site_plus(at, corner ? site_plus(exits[0], exits[1]) : exits[0]);
        if (!is_clear(&look, at)) return false;
    }
    return true;
}

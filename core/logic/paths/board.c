#include "logic/paths/board.h"

#define ROOT_TWO 1518500250 /* With 30 fraction bits. */

static bool may_pass(kwr_corner_rule rule, bool one_open, bool other_open) {
    return one_open + other_open >= 2 - (int)rule;
}

static uint8_t moves_among(const kwr_board *board, unsigned open) {
    unsigned moves = open & kwr_lattice_sides(board->lattice);
    for (int corner = 1; corner < 8 && board->ways == 8; corner += 2)
        if (may_pass(board->corners, open >> (corner - 1) & 1, open >> (corner + 1) % 8 & 1))
            moves |= open & 1U << corner;
    return (uint8_t)moves;
}

static void fill_tables(kwr_board *board, const kwr_fixed *costs, uint32_t cost_count) {
    board->steps[0][KWR_GRADE_SOLID] = board->steps[1][KWR_GRADE_SOLID] = KWR_NEVER;
    for (uint32_t grade = KWR_GRADE_PLAIN; grade < cost_count; grade++) {
        int64_t straight = (int64_t)costs[grade] << (KWR_STEP_BITS - 16);
        board->steps[0][grade] = (uint64_t)straight;
        board->steps[1][grade] =
            (uint64_t)(board->ways == 8 ? kwr_scale(straight, ROOT_TWO, 30) : straight);
    }
    for (int i = 0; i < 2 * 12; i++) {
        int32_t odd = i / 12;
        kwr_place next = kwr_place_beside(board->lattice, (kwr_place){odd, odd}, i % 12);
        board->offsets[odd][i % 12] = (next.row - odd) * (int32_t)board->stride + next.column - odd;
    }
    for (unsigned open = 0; open < 256; open++) board->moves[open] = moves_among(board, open);
}

kwr_status kwr_board_open(kwr_engine *engine, kwr_board *board, const kwr_fixed *costs,
                          uint32_t cost_count) {
    board->stride = (uint32_t)board->area.width + 2 * KWR_BOARD_MARGIN;
    board->rows = (uint32_t)board->area.height + 2 * KWR_BOARD_MARGIN;
    board->cell_count = board->stride * board->rows;
    board->population[KWR_GRADE_SOLID] = board->cell_count;
    fill_tables(board, costs, cost_count);
    board->grades = kwr_alloc(engine, board->cell_count, 1);
    board->around = kwr_alloc(engine, board->cell_count, 1);
    if (!board->grades || !board->around) return KWR_ERR_MEMORY;
    if (board->lattice.staggered || board->ways != 8 || board->corners != KWR_CORNERS_AVOID)
        return KWR_OK;
    for (int lane = 0; lane < 4; lane++) {
        board->lanes[lane] = kwr_alloc(engine, board->cell_count / 64 + 2, sizeof(uint64_t));
        if (!board->lanes[lane]) return KWR_ERR_MEMORY;
    }
    return KWR_OK;
}

void kwr_board_free(kwr_engine *engine, kwr_board *board) {
    kwr_free(engine, board->grades);
    kwr_free(engine, board->around);
    for (int lane = 0; lane < 4; lane++) kwr_free(engine, board->lanes[lane]);
}

static uint64_t hash_of(uint32_t cell, uint8_t grade) {
    return kwr_mix((uint64_t)cell << 8 | grade);
}

void kwr_board_set(kwr_board *board, kwr_place place, uint8_t grade) {
    uint32_t cell = kwr_board_cell(board, place);
    uint8_t old = board->grades[cell];
    if (old == grade) return;
    board->grades[cell] = grade;
    board->population[old]--;
    board->population[grade]++;
    board->hash ^= hash_of(cell, old) ^ hash_of(cell, grade);
    if (old != KWR_GRADE_SOLID && grade != KWR_GRADE_SOLID) return;
    const int32_t *offsets = kwr_board_offsets(board, place);
    for (int way = 0; way < 8; way++)
        board->around[cell + (uint32_t)offsets[way]] ^= (uint8_t)(1 << (way ^ 4));
    board->solid_hash ^= hash_of(cell, KWR_GRADE_SOLID);
    for (int lane = 0; lane < 4 && board->lanes[0]; lane++) {
        uint32_t bit = kwr_lane_bit(board, lane, place);
        board->lanes[lane][bit / 64] ^= (uint64_t)1 << bit % 64;
    }
}

typedef struct sight {
    const kwr_board *board;
    kwr_site from, line;
} sight;

static kwr_site site_plus(kwr_site a, kwr_site b) { return (kwr_site){a.u + b.u, a.v + b.v}; }

static bool is_clear(const sight *look, kwr_site offset) {
    kwr_place place = kwr_place_of(look->board->lattice, site_plus(look->from, offset));
    return (offset.u == look->line.u && offset.v == look->line.v) ||
           kwr_board_grade(look->board, place) != KWR_GRADE_SOLID;
}

/* The side through which the line leaves the cell at an offset, or the two if it is a corner. */
static int exits_of(const sight *look, kwr_site offset, kwr_site exits[2]) {
    kwr_lattice lattice = look->board->lattice;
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

bool kwr_board_sees(const kwr_board *board, kwr_place from, kwr_place to) {
    if (!kwr_area_has(board->area, from) || !kwr_area_has(board->area, to)) return false;
    kwr_site start = kwr_site_of(board->lattice, from), end = kwr_site_of(board->lattice, to);
    sight look = {board, start, {end.u - start.u, end.v - start.v}};
    for (kwr_site at = {0, 0}; at.u != look.line.u || at.v != look.line.v;) {
        kwr_site exits[2] = {{0}};
        bool corner = exits_of(&look, at, exits) == 2;
        if (corner && !may_pass(board->corners, is_clear(&look, site_plus(at, exits[0])),
                                is_clear(&look, site_plus(at, exits[1]))))
            return false;
        at = site_plus(at, corner ? site_plus(exits[0], exits[1]) : exits[0]);
        if (!is_clear(&look, at)) return false;
    }
    return true;
}

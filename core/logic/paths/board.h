/* A board is a pathfinder's copy of the costs in its area, laid out for searching. */
#ifndef KWR_LOGIC_PATHS_BOARD_H
#define KWR_LOGIC_PATHS_BOARD_H

#include "base/engine.h"
#include "logic/lattice.h"

#include <kawara/paths.h>

#define KWR_BOARD_MARGIN 2 /* Solid cells all round, so that no step leaves the board. */
#define KWR_STEP_BITS 24   /* Fraction bits of the costs in a search. */
#define KWR_NEVER ((uint64_t)1 << 63)

/* A cell holds a grade: an index into a short list of costs. */
enum { KWR_GRADE_SOLID, KWR_GRADE_PLAIN, KWR_GRADE_NONE = 255 };

typedef struct kwr_board {
    kwr_lattice lattice;
    kwr_rect area;
    kwr_corner_rule corners;
    uint32_t ways;
    uint32_t stride, rows, cell_count; /* With the margin. */
    uint8_t *grades;
    uint8_t *around; /* For each cell, a bit for each direction that is open. */
    /* A bit for each open cell, in the order of travel north, east, south and west. Only where a
     * search may jump. */
    uint64_t *lanes[4];
    uint64_t hash, solid_hash; /* Of the grades, and of which are solid, however they came about. */
    uint32_t population[256];
    uint64_t steps[2][256]; /* The cost of entering a grade: straight, and diagonally. */
    int32_t offsets[2][12]; /* To the neighbours in an even line and an odd one, 1.5 times round. */
    uint8_t moves[256];     /* The directions allowed, by those that are open. */
} kwr_board;

/* The first four fields are set, and the rest zero. Every cell starts solid. */
kwr_status kwr_board_open(kwr_engine *engine, kwr_board *board, const kwr_fixed *costs,
                          uint32_t cost_count);
void kwr_board_free(kwr_engine *engine, kwr_board *board);
void kwr_board_set(kwr_board *board, kwr_place place, uint8_t grade);
bool kwr_board_sees(const kwr_board *board, kwr_place from, kwr_place to);

static inline uint32_t kwr_board_cell(const kwr_board *board, kwr_place place) {
    return (uint32_t)(place.row - board->area.y + KWR_BOARD_MARGIN) * board->stride +
           (uint32_t)(place.column - board->area.x + KWR_BOARD_MARGIN);
}

static inline kwr_place kwr_board_place(const kwr_board *board, uint32_t cell) {
    return (kwr_place){(int32_t)(cell % board->stride) - KWR_BOARD_MARGIN + board->area.x,
                       (int32_t)(cell / board->stride) - KWR_BOARD_MARGIN + board->area.y};
}

static inline uint8_t kwr_board_grade(const kwr_board *board, kwr_place place) {
    return kwr_area_has(board->area, place) ? board->grades[kwr_board_cell(board, place)]
                                            : KWR_GRADE_SOLID;
}

static inline const int32_t *kwr_board_offsets(const kwr_board *board, kwr_place place) {
    return board->offsets[(board->lattice.stagger_x ? place.column : place.row) & 1];
}

/* Where a cell's bit is in a lane. */
static inline uint32_t kwr_lane_bit(const kwr_board *board, int lane, kwr_place place) {
    uint32_t x = (uint32_t)(place.column - board->area.x + KWR_BOARD_MARGIN);
    uint32_t y = (uint32_t)(place.row - board->area.y + KWR_BOARD_MARGIN);
    uint32_t bit = lane & 1 ? y * board->stride + x : x * board->rows + y;
    return lane == 1 || lane == 2 ? bit : board->cell_count - 1 - bit;
}

#endif

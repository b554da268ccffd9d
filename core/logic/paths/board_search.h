/* A* on a board, with jump points where all open cells cost the same. */
#ifndef KWR_LOGIC_PATHS_BOARD_SEARCH_H
#define KWR_LOGIC_PATHS_BOARD_SEARCH_H

#include "logic/paths/board.h"

#define KWR_BUCKETS 2048

/* A place in a bucket. Ticket 0 ends a list. */
typedef struct kwr_ticket {
    uint32_t cell, next;
} kwr_ticket;

/* A landmark, as one search uses it. */
typedef struct kwr_guide {
    const uint16_t *marks; /* The cost to it from each cell, shifted down. NULL for no guide. */
    int32_t goal_mark;     /* Plus one, as marks are rounded. */
    int32_t shift;
} kwr_guide;

/* No more than the cost from a cell to the goal. It may be negative. */
static inline int64_t kwr_guide_estimate(const kwr_guide *guide, uint32_t cell) {
    return (guide->marks[cell] - guide->goal_mark) * ((int64_t)1 << guide->shift);
}

typedef struct kwr_board_search {
    const kwr_board *board;
    uint64_t *costs; /* Of each cell from the start, plus `base`. */
    uint8_t
        *arrivals; /* The direction of the step into each cell, and whether it awaits a visit. */
    /* Falls with each search, so that the costs left by earlier ones are higher than any new. */
    uint64_t base, range;

    kwr_place start, goal;
    bool nearest, jumping;
    kwr_site goal_site;
    uint32_t goal_cell, goal_bits[4];
    uint64_t per_long, per_short[2]; /* The estimate's weights; the second by diagonal. */
    kwr_guide guide;
    int64_t near_enough; /* No open cell is nearer to the goal. */

    uint64_t bucket; /* Those before it are done. */
    int bucket_shift;
    uint32_t buckets[KWR_BUCKETS];
    kwr_ticket *tickets;
    uint32_t queued, issued, returned; /* How many are in buckets; the highest; a list of spares. */
    uint64_t work;
    uint64_t bound; /* Only a lower cost and estimate can still improve the answer. */
    uint32_t best_cell;
    int64_t best_distance;
    kwr_path_outcome outcome;
} kwr_board_search;

kwr_status kwr_board_search_open(kwr_engine *engine, kwr_board_search *search,
                                 const kwr_board *board);
void kwr_board_search_free(kwr_engine *engine, kwr_board_search *search);

/* From an open cell. The board must not change until the last use of this search. */
void kwr_board_search_start(kwr_board_search *search, kwr_place start, kwr_place goal, bool nearest,
                            kwr_guide guide);
/* Finds the cost to `end` from every cell that can reach it. */
void kwr_board_search_flood(kwr_board_search *search, kwr_place end);
/* Goes on until it has an outcome, or has done that much work since it started. */
void kwr_board_search_run(kwr_board_search *search, uint64_t work);
kwr_path_result kwr_board_search_result(const kwr_board_search *search, kwr_place *places,
                                        uint32_t capacity);

#endif

/* A* on a grid, with jump points where all open cells cost the same. */
#ifndef KWR_LOGIC_PATHS_GRID_SEARCH_H
#define KWR_LOGIC_PATHS_GRID_SEARCH_H

#include "logic/paths/cost_grid.h"

#define KWR_BUCKETS 2048

/* A place in a bucket. Node 0 ends a list. */
typedef struct kwr_queue_node {
    uint32_t cell, next;
} kwr_queue_node;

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

typedef struct kwr_grid_search {
    const kwr_cost_grid *grid;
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
    kwr_queue_node *nodes;
    uint32_t queued, issued, returned; /* How many are in buckets; the highest; a list of spares. */
    uint64_t work;
    uint64_t bound; /* Only a lower cost and estimate can still improve the answer. */
    uint32_t best_cell;
    int64_t best_distance;
    kwr_path_outcome outcome;
} kwr_grid_search;

kwr_status kwr_grid_search_open(kwr_engine *engine, kwr_grid_search *search,
                                const kwr_cost_grid *grid);
void kwr_grid_search_free(kwr_engine *engine, kwr_grid_search *search);

/* From an open cell. The grid must not change until the last use of this search. */
void kwr_grid_search_start(kwr_grid_search *search, kwr_place start, kwr_place goal, bool nearest,
                           kwr_guide guide);
/* Finds the cost to `end` from every cell that can reach it. */
void kwr_grid_search_flood(kwr_grid_search *search, kwr_place end);
/* Goes on until it has an outcome, or has done that much work since it started. */
void kwr_grid_search_run(kwr_grid_search *search, uint64_t work);
kwr_path_result kwr_grid_search_result(const kwr_grid_search *search, kwr_place *places,
                                       uint32_t capacity);

#endif

/* Where costs vary, the distance to the goal is a poor estimate. A landmark is a cell to which
 * the cost from every other is known: what is left from a cell is at least its cost to the landmark
 * less the goal's. Each takes a search of the whole grid, so they are added one by one,
 * and only once queries on an unchanged grid have cost more than that. */
#ifndef KWR_LOGIC_PATHS_LANDMARKS_H
#define KWR_LOGIC_PATHS_LANDMARKS_H

#include "logic/paths/grid_search.h"

#define KWR_LANDMARKS 8

/* What the landmarks follow from. They decide between paths of equal cost, so states hold this. */
typedef struct kwr_landmark_plan {
    uint64_t grid_hash;
    uint64_t work;    /* Of the searches that landmarks could have sped up. */
    kwr_place origin; /* The first landmark. The others are round the edge of what it reaches. */
} kwr_landmark_plan;

/* A cache. */
typedef struct kwr_landmarks {
    uint16_t *marks; /* A cost grid of them for each landmark: see kwr_guide. */
    uint8_t shifts[KWR_LANDMARKS];
    uint32_t count;
    kwr_landmark_plan made_for;
} kwr_landmarks;

/* Leaves none for a grid that would not gain by them. */
kwr_status kwr_landmarks_open(kwr_engine *engine, kwr_landmarks *landmarks,
                              const kwr_cost_grid *grid, bool varied);
/* Makes those that the plan has paid for, which spoils the search, and picks the best for a query.
 */
kwr_guide kwr_landmarks_choose(kwr_landmarks *landmarks, kwr_grid_search *search,
                               const kwr_landmark_plan *plan, kwr_place start, kwr_place goal);

#endif

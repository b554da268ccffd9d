#include "logic/paths/landmarks.h"

enum {
    FEWEST_CELLS = 32 * 32,
    MOST_CELLS = 2048 * 2048, /* Past this they would take too much memory. */
    PRICE = 2,                /* Of a landmark, in searches of the whole grid. */
    UNREACHED = UINT16_MAX
};

kwr_status kwr_landmarks_open(kwr_engine *engine, kwr_landmarks *landmarks,
                              const kwr_cost_grid *grid, bool varied) {
    uint32_t cells = (uint32_t)grid->area.width * (uint32_t)grid->area.height;
    if ((grid->scans[0] && !varied) || cells < FEWEST_CELLS || cells > MOST_CELLS) return KWR_OK;
    landmarks->marks =
        kwr_resize(engine, NULL, grid->cell_count, KWR_LANDMARKS * sizeof *landmarks->marks);
    return landmarks->marks ? KWR_OK : KWR_ERR_MEMORY;
}

static uint32_t count_earned(const kwr_landmarks *landmarks, const kwr_cost_grid *grid,
                             const kwr_landmark_plan *plan) {
    if (!landmarks->marks || plan->grid_hash != grid->hash ||
        kwr_cost_grid_grade(grid, plan->origin) == KWR_GRADE_SOLID)
        return 0;
    uint64_t earned = plan->work / ((uint64_t)PRICE * grid->cell_count);
    return earned < KWR_LANDMARKS ? (uint32_t)earned : KWR_LANDMARKS;
}

/* The cell that the first landmark reaches and that is nearest to a corner or the middle of a side
 * of the grid. */
static kwr_place place_at_edge(const kwr_landmarks *landmarks, const kwr_cost_grid *grid) {
    static const uint8_t directions[KWR_LANDMARKS] = {0, 3, 7, 1, 5, 2, 4, 6};
    kwr_site towards = kwr_direction(directions[landmarks->count]);
    int32_t target_x = (int32_t)((towards.u + 1) * grid->stride / 2);
    int32_t target_y = (int32_t)((towards.v + 1) * grid->rows / 2);

    kwr_place best = landmarks->made_for.origin;
    uint32_t cell = 0;
    int32_t least = INT32_MAX;
    for (int32_t y = 0; y < (int32_t)grid->rows; y++)
        for (int32_t x = 0; x < (int32_t)grid->stride; x++, cell++) {
            int32_t distance =
                kwr_max(x - target_x, target_x - x) + kwr_max(y - target_y, target_y - y);
            if (distance < least && landmarks->marks[cell] != UNREACHED)
                least = distance, best = kwr_cost_grid_place(grid, cell);
        }
    return best;
}

static void add_landmark(kwr_landmarks *landmarks, kwr_grid_search *search) {
    const kwr_cost_grid *grid = search->grid;
    kwr_grid_search_flood(search, landmarks->count ? place_at_edge(landmarks, grid)
                                                   : landmarks->made_for.origin);

    /* The least shift with which the dearest cell fits in 16 bits. */
    int shift = 0;
    while (((search->bucket + 1) << search->bucket_shift) - search->base >= (uint64_t)UNREACHED
                                                                                << shift)
        shift++;

    uint16_t *marks = landmarks->marks + (size_t)landmarks->count * grid->cell_count;
    for (uint32_t cell = 0; cell < grid->cell_count; cell++) {
        uint64_t cost = search->costs[cell] - search->base;
        marks[cell] = (uint16_t)(cost < search->range ? cost >> shift : UNREACHED);
    }
    landmarks->shifts[landmarks->count++] = (uint8_t)shift;
}

kwr_guide kwr_landmarks_choose(kwr_landmarks *landmarks, kwr_grid_search *search,
                               const kwr_landmark_plan *plan, kwr_place start, kwr_place goal) {
    const kwr_cost_grid *grid = search->grid;
    uint32_t earned = count_earned(landmarks, grid, plan);
    kwr_guide best = {0};
    if (!earned || kwr_cost_grid_grade(grid, goal) == KWR_GRADE_SOLID) return best;

    if (landmarks->made_for.grid_hash != plan->grid_hash ||
        memcmp(&landmarks->made_for.origin, &plan->origin, sizeof plan->origin) != 0)
        landmarks->count = 0;
    landmarks->made_for = *plan;
    while (landmarks->count < earned) add_landmark(landmarks, search);

    uint32_t from = kwr_cost_grid_cell(grid, start), to = kwr_cost_grid_cell(grid, goal);
    for (uint32_t i = 0; i < earned; i++) {
        const uint16_t *marks = landmarks->marks + (size_t)i * grid->cell_count;
        if (marks[from] == UNREACHED || marks[to] == UNREACHED) continue;
        kwr_guide guide = {marks, marks[to] + 1, landmarks->shifts[i]};
        if (!best.marks || kwr_guide_estimate(&guide, from) > kwr_guide_estimate(&best, from))
            best = guide;
    }
    return best;
}

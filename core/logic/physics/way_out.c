/* The way out for a body that was put in a wall, or had one built on it.
 *
 * Walls are kept as edges, and those between two tiles look like any other, so no one edge can say
 * where the open ground is. Each guess is therefore tested: first what the nearest edges suggest,
 * then places in eight directions, further and further away. */
#include "logic/physics/sweep.h"

#define FARTHEST KWR_PIXELS(8192)

typedef struct escape {
    kwr_level *level;
    const kwr_sweep *sweep;
    kwr_point best;
    kwr_coord cost;
} escape;

/* Beyond the map there are no walls, but a body is seldom wanted there. */
static bool is_off_map(const kwr_level *level, const kwr_sweep *sweep) {
    const kwr_collision_map *map = level->grid;
    if (!map) return false;
    kwr_point middle = kwr_corners_middle(
        kwr_collision_localize(map, kwr_corners_at(sweep->position, sweep->extent)));
    for (int axis = KWR_X; axis <= KWR_Y; axis++)
        if (!kwr_ruler_has(&map->rulers[axis],
                           kwr_ruler_cell(&map->rulers[axis], KWR_ON(middle, axis))))
            return true;
    return false;
}

static void try_move(escape *work, kwr_point move) {
    enum { OFF_MAP_FACTOR = 8 };
    kwr_sweep there = *work->sweep;
    there.position = kwr_point_plus(there.position, move);
    there.floors = KWR_FLOORS_IGNORE;
    if (!kwr_within(move.x, FARTHEST) || !kwr_within(move.y, FARTHEST) ||
        !kwr_level_has_room(work->level, &there))
        return;

    /* Come back until it touches, by no more than the guesses are apart. */
    kwr_polar back = kwr_polar_of((kwr_point){-move.x, -move.y});
    kwr_point way = kwr_times(back.unit, kwr_min64(back.length, KWR_PIXELS(64)));
    kwr_swept touching;
    there.move = (kwr_vec){(kwr_fixed)way.x, (kwr_fixed)way.y};
    kwr_level_gather(work->level, &there);
    kwr_cast(&work->level->near, &there, &touching);
    there.position = touching.position;

    move = kwr_point_minus(there.position, work->sweep->position);
    kwr_coord cost = kwr_polar_of(move).length;
    if (is_off_map(work->level, &there)) cost *= OFF_MAP_FACTOR;
    if (cost >= work->cost) return;
    work->best = move;
    work->cost = cost;
}

/* Out of the wall that it is least far in, and so on. This finds a gap that only just fits. */
static void try_pushes(escape *work) {
    enum { ROUNDS = 6 };
    kwr_sweep there = *work->sweep;
    for (int round = 0; round < ROUNDS; round++) {
        kwr_hull hull = kwr_sweep_hull(&there);
        kwr_gap least = {INT64_MIN, {0, 0}};
        kwr_level_gather(work->level, &there);
        for (uint32_t i = 0; i < work->level->near.count; i++) {
            const kwr_wall *wall = &work->level->near.items[i];
            kwr_gap gap = kwr_wall_gap(wall, &hull);
            if (wall->type != KWR_WALL_ONE_WAY && gap.distance < -KWR_SLACK &&
                gap.distance > least.distance)
                least = gap;
        }
        if (least.distance == INT64_MIN) break;
        there.position = kwr_point_plus(there.position, kwr_times(least.normal, -least.distance));
    }
    try_move(work, kwr_point_minus(there.position, work->sweep->position));
}

kwr_vec kwr_level_way_out(kwr_level *level, const kwr_sweep *sweep) {
    /* Up comes first, and so wins a tie. */
    static const int8_t ways[8][2] = {{0, -1},  {-1, 0}, {1, 0},  {0, 1},
                                      {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    kwr_sweep still = {sweep->position, sweep->extent, .round = sweep->round};
    escape work = {level, &still, {0, 0}, INT64_MAX};
    try_pushes(&work);

    for (kwr_coord nearer = 0, reach = KWR_ONE; nearer < work.cost && reach <= FARTHEST;) {
        for (int i = 0; i < 8; i++)
            try_move(&work, (kwr_point){ways[i][0] * reach, ways[i][1] * reach});
        nearer = reach;
        reach += kwr_max64(reach / 8, KWR_ONE);
    }
    return (kwr_vec){(kwr_fixed)work.best.x, (kwr_fixed)work.best.y};
}

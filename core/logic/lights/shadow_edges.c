/* The edges that cast a light's shadows. Those are the sides of walls that face away from it, so
 * the wall itself is lit and its shadow begins behind it. A side that lies against another wall is
 * left out, or else each cell of a long wall would shade the next. Sides that continue each other
 * are joined, as drawing costs the same for an edge of any length. */
#include "logic/lights/shadow_edges.h"

#include "logic/lights/block_edges.h"

enum {
    HAIR = KWR_ONE / 256, /* Far enough off an edge to be on one side of it. */
    EDGES_TO_JOIN = 24    /* Cells come row by row, so a neighbour's edge is among the latest. */
};

typedef struct search {
    kwr_engine *engine;
    kwr_walls *walls;
    kwr_point center;
    kwr_corners area;
    kwr_fixed radius;
    kwr_shadow_edges *out;
} search;

/* Ends the visit, by failing, at the first wall that holds the point. */
static kwr_status stop_if_holding(void *context, const kwr_wall_part *part) {
    const kwr_corners *spot = context;
    if (!part->set) return kwr_corners_overlap(&part->box, spot) ? KWR_ERR_ARGUMENT : KWR_OK;

    kwr_corners local = kwr_wall_part_localize(part, *spot);
    for (uint32_t cursor = 1, i; kwr_box_tree_next(&part->set->outline_tree, &local, &cursor, &i);)
        if (part->set->outlines.items[i].type == KWR_WALL_SIDE &&
            kwr_outline_holds(part->set, i, local.low))
            return KWR_ERR_ARGUMENT;
    return KWR_OK;
}

/* In any but those of `skipped`, which may be NULL. */
static bool is_in_wall(kwr_walls *walls, const kwr_collision_map *skipped, kwr_point point) {
    kwr_corners spot = {point, {point.x + 1, point.y + 1}};
    for (kwr_collision_map *map = walls->maps; map && map < walls->maps + walls->count; map++)
        if (map != skipped &&
            kwr_collision_visit(map, spot, stop_if_holding, &spot) == KWR_ERR_ARGUMENT)
            return true;
    return false;
}

/* Which way is out of a wall, and what is known not to be there. */
typedef struct outside {
    kwr_point way; /* A hair long. Zero for a line, which has no inside. */
    const kwr_collision_map *open;
} outside;

/* Whether there is wall just outside an edge: at its middle, and near both of its ends. */
static bool is_covered(const search *work, kwr_point from, kwr_point to, const outside *beyond) {
    const kwr_point along = kwr_point_minus(to, from), start = kwr_point_plus(from, beyond->way);
    for (int part = 1; part < 64; part += 31) {
        kwr_point probe = {start.x + (along.x * part >> 6), start.y + (along.y * part >> 6)};
        if (!is_in_wall(work->walls, beyond->open, probe)) return false;
    }
    return true;
}

static bool same_vec(kwr_vec a, kwr_vec b) { return a.x == b.x && a.y == b.y; }

/* Lengthens an upright or level edge by one that continues it. */
static bool join(kwr_shadow_edge *old, kwr_shadow_edge new) {
    bool level = old->from.y == old->to.y && new.from.y == new.to.y;
    if (!level && !(old->from.x == old->to.x && new.from.x == new.to.x)) return false;
    if (same_vec(old->to, new.from)) old->to = new.to;
    else if (same_vec(old->from, new.to)) old->from = new.from;
    else return false;
    return true;
}

static kwr_status keep_edge(const search *work, kwr_shadow_edge edge) {
    kwr_shadow_edges *out = work->out;
    for (uint32_t i = out->list.count, tried = 0; i > 0 && tried < EDGES_TO_JOIN; tried++)
        if (join(&out->list.items[--i], edge)) return KWR_OK;
    return kwr_add_shadow_edge(work->engine, out, edge) ? KWR_OK : KWR_ERR_MEMORY;
}

static kwr_vec from_center(const search *work, kwr_point point) {
    return (kwr_vec){(kwr_fixed)(point.x - work->center.x), (kwr_fixed)(point.y - work->center.y)};
}

static kwr_status add_edge(const search *work, kwr_point from, kwr_point to,
                           const outside *beyond) {
    const kwr_corners box = kwr_corners_around(from, to);
    if (!kwr_corners_overlap(&box, &work->area)) return KWR_OK;

    /* Halving a long edge drops its far parts, which keeps all numbers within 32 bits. */
    if (kwr_max64(box.high.x - box.low.x, box.high.y - box.low.y) > 2 * (kwr_coord)work->radius) {
        kwr_point middle = kwr_corners_middle(box);
        KWR_TRY(add_edge(work, from, middle, beyond));
        return add_edge(work, middle, to, beyond);
    }

    const kwr_vec a = from_center(work, from), b = from_center(work, to);
    const int64_t turn = (int64_t)a.x * b.y - (int64_t)a.y * b.x;
    const kwr_shadow_edge edge = turn > 0 ? (kwr_shadow_edge){a, b} : (kwr_shadow_edge){b, a};
    if (!turn || !kwr_edge_may_be_within(edge, work->radius)) return KWR_OK;
    const bool is_line = !beyond->way.x && !beyond->way.y;
    return is_line || (turn > 0 && !is_covered(work, from, to, beyond)) ? keep_edge(work, edge)
                                                                        : KWR_OK;
}

/* The side of a block that faces (across, down). Its neighbour on the grid settles most cases. */
static kwr_status add_side(const search *work, const kwr_wall_part *block, kwr_point from,
                           kwr_point to, int32_t across, int32_t down) {
    kwr_collision_map *map = block->map;
    const kwr_place next = {block->name.place.column + across, block->name.place.row + down};
    const bool on_map = kwr_ruler_has(&map->rulers[KWR_X], next.column) &&
                        kwr_ruler_has(&map->rulers[KWR_Y], next.row);
    const kwr_solid *neighbor = on_map ? kwr_collision_shape(map, next) : NULL;
    if (neighbor && neighbor->type == KWR_COLLIDER_BLOCK) return KWR_OK;
    return add_edge(work, from, to,
                    &(outside){{across * HAIR, down * HAIR}, neighbor ? NULL : map});
}

static kwr_status add_block(const search *work, const kwr_wall_part *block) {
    const kwr_point light = work->center, low = block->box.low, high = block->box.high;
    const kwr_point top_right = {high.x, low.y}, bottom_left = {low.x, high.y};
    if (light.y > low.y) KWR_TRY(add_side(work, block, low, top_right, 0, -1));
    if (light.x < high.x) KWR_TRY(add_side(work, block, top_right, high, 1, 0));
    if (light.y < high.y) KWR_TRY(add_side(work, block, high, bottom_left, 0, 1));
    if (light.x > low.x) KWR_TRY(add_side(work, block, bottom_left, low, -1, 0));
    return KWR_OK;
}

static kwr_status add_part(void *context, const kwr_wall_part *part) {
    const search *work = context;
    if (!part->set) return add_block(work, part);

    const kwr_corners area = kwr_wall_part_localize(part, work->area);
    for (uint32_t cursor = 1, i; kwr_box_tree_next(&part->set->edge_tree, &area, &cursor, &i);) {
        const kwr_wall wall = kwr_outline_wall(part->set, i, part->at);
        if (wall.type == KWR_WALL_ONE_WAY) continue;
        const outside beyond = {kwr_times(wall.normal, wall.type == KWR_WALL_SIDE ? HAIR : 0),
                                NULL};
        KWR_TRY(add_edge(work, wall.from, wall.to, &beyond));
    }
    return KWR_OK;
}

/* Lights are often put right on the side or corner of a cell. Such a one is moved a hair into the
 * open. Gives false if there is none on any side. */
static bool step_into_the_open(kwr_walls *walls, kwr_point *center) {
    const kwr_point given = *center;
    for (int corner = 0; corner < 4; corner++) {
        *center = (kwr_point){given.x + (corner & 1 ? -HAIR : HAIR),
                              given.y + (corner & 2 ? -HAIR : HAIR)};
        if (!is_in_wall(walls, NULL, *center)) return true;
    }
    return false;
}

kwr_status kwr_find_shadow_edges(kwr_engine *engine, kwr_walls *walls, kwr_point center,
                                 kwr_fixed radius, kwr_shadow_edges *out) {
    out->list.count = 0;
    out->in_wall = !step_into_the_open(walls, &center);
    radius = kwr_max(radius, KWR_ONE);
    const kwr_corners area = kwr_corners_grown((kwr_corners){center, center}, radius);

    kwr_block_grid blocks;
    if (kwr_read_blocks(walls, area, &blocks))
        return kwr_add_block_edges(engine, &blocks, center, radius, out);
    return kwr_walls_visit(walls, area, add_part,
                           &(search){engine, walls, center, area, radius, out});
}

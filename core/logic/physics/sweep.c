/* Chooses between Impact's trace and the exact move: see sweep.h. */
#include "logic/physics/sweep.h"

/* For rounding, when lengths are compared. */
enum { LEEWAY = KWR_ONE / 256 };

/* Running off the foot of a long ramp, Impact lands on the floor a step early, with one corner
 * still in the ramp's thin end. That is let pass, up to a quarter of a pixel, for a box that is out
 * of it again after another step of `run`: it cannot be seen, and ported games keep their course.
 */
static bool leaves_foot_of_ramp(kwr_collision_map *map, kwr_place place, kwr_solid_part part,
                                kwr_corners box, kwr_fixed run) {
    int32_t dx = part.x2 - part.x1, dy = part.y2 - part.y1;
    return run && dx >= 3 * kwr_abs64(dy) && box.high.y == kwr_collision_cell(map, place).high.y &&
           !kwr_collision_behind(map, place, part, kwr_corners_moved(box, 0, -KWR_ONE / 4), 0) &&
           !kwr_collision_behind(map, place, part, kwr_corners_moved(box, run, 0), 0);
}

/* As kwr_walls_overlap, for one grid, but quicker and with no slack. */
KWR_INLINE bool is_in_grid(kwr_collision_map *map, kwr_point position, kwr_vec extent,
                           kwr_fixed run) {
    kwr_corners box = kwr_collision_localize(map, kwr_corners_at(position, extent));
    kwr_cell_span columns = kwr_ruler_span(&map->rulers[KWR_X], box.low.x, box.high.x);
    kwr_cell_span rows = kwr_ruler_span(&map->rulers[KWR_Y], box.low.y, box.high.y);
    for (kwr_place at = {0, rows.first}; at.row <= rows.last; at.row++)
        for (at.column = columns.first; at.column <= columns.last; at.column++) {
            const kwr_solid *shape = kwr_collision_shape(map, at);
            if (!shape) continue;
            if (shape->type == KWR_COLLIDER_BLOCK) return true;
            if (shape->type == KWR_COLLIDER_SLOPE &&
                kwr_collision_behind(map, at, shape->part, box, 1) &&
                !leaves_foot_of_ramp(map, at, shape->part, box, run))
                return true;
        }
    return false;
}

bool kwr_level_has_room(kwr_level *level, const kwr_sweep *sweep) {
    if (level->plain &&
        (!level->grid || !is_in_grid(level->grid, sweep->position, sweep->extent, 0)))
        return true;
    return !kwr_walls_overlap(&level->walls, kwr_sweep_hull(sweep));
}

void kwr_level_gather(kwr_level *level, const kwr_sweep *sweep) {
    /* A slide never turns back, so it strays from the move's box by less than the move's length. */
    kwr_coord length = kwr_abs64(sweep->move.x) + kwr_abs64(sweep->move.y);
    kwr_corners area = kwr_corners_grown(kwr_hull_box(kwr_sweep_hull(sweep)), length + KWR_SLACK);
    kwr_coord lift = kwr_abs64(sweep->move.x) * sweep->grip / KWR_ONE;
    area.low.y -= lift;
    area.high.y += lift;
    if (kwr_walls_gather(level->engine, &level->walls, area, &level->near, &level->may_be_held) !=
        KWR_OK)
        level->failed = true;
}

static bool is_longer(kwr_point gone, kwr_vec move) {
    int64_t x = kwr_abs64(move.x) + LEEWAY, y = kwr_abs64(move.y) + LEEWAY;
    return !kwr_within(gone.x, INT32_MAX) || !kwr_within(gone.y, INT32_MAX) ||
           gone.x * gone.x + gone.y * gone.y > x * x + y * y;
}

/* A one-way floor pulls up a box that has sunk in, which makes ledges forgiving. Here the pull is
 * paid for out of the move, and not added to it. */
static void pay_for_catch(const kwr_sweep *sweep, kwr_swept *out) {
    kwr_point gone = kwr_point_minus(out->position, sweep->position);
    int64_t x = sweep->move.x, y = sweep->move.y;
    if (!is_longer(gone, sweep->move) || !kwr_within(gone.y, kwr_abs64(x) + kwr_abs64(y))) return;
    int64_t spare = x * x + y * y - gone.y * gone.y;
    kwr_coord across = kwr_min64(kwr_square_root((uint64_t)kwr_max64(spare, 0)), kwr_abs64(gone.x));
    out->position.x = sweep->position.x + (gone.x < 0 ? -across : across);
}

/* Impact tests a line only where the whole move ends, so a long one can jump over a wall. */
static bool has_tunnelled(kwr_level *level, const kwr_sweep *sweep, kwr_point gone) {
    if (kwr_within(gone.x, sweep->extent.x / 2) && kwr_within(gone.y, sweep->extent.y / 2))
        return false;
    kwr_sweep middle = {kwr_corners_middle(kwr_corners_at(sweep->position, sweep->extent)),
                        .move = {(kwr_fixed)gone.x, (kwr_fixed)gone.y}, .floors = sweep->floors};
    kwr_swept ray;
    kwr_level_gather(level, &middle);
    return kwr_cast(&level->near, &middle, &ray);
}

/* Impact takes a slope's line to go on beyond its cell. That only smooths the way over a crest, but
 * it must not hold up a body in the air. */
static bool is_held_by_air(kwr_level *level, const kwr_sweep *sweep, const kwr_contact *slope,
                           kwr_point gone) {
    int64_t x = sweep->move.x, y = sweep->move.y;
    if ((gone.x * gone.x + gone.y * gone.y) / 5 >= (x * x + y * y) / 8) return false;
    kwr_point deeper = {sweep->position.x + gone.x + (slope->dy < 0 ? LEEWAY : -LEEWAY),
                        sweep->position.y + gone.y + (slope->dx > 0 ? LEEWAY : -LEEWAY)};
    return !is_in_grid(level->grid, deeper, sweep->extent, 0);
}

/* Between two slopes, a slanting move can end beyond a gap that is too narrow to come back by. */
static bool has_squeezed(kwr_level *level, const kwr_sweep *sweep, kwr_point end) {
    kwr_point from = sweep->position;
    return from.x != end.x && from.y != end.y &&
           is_in_grid(level->grid, (kwr_point){from.x, end.y}, sweep->extent, 0) &&
           is_in_grid(level->grid, (kwr_point){end.x, from.y}, sweep->extent, 0);
}

KWR_INLINE bool is_sound(kwr_level *level, const kwr_sweep *sweep, unsigned doubts,
                         kwr_swept *out) {
    if (doubts & KWR_TRACE_HIT_AIR || (doubts & KWR_TRACE_SAW_SLANT && sweep->grip)) return false;
    const kwr_contact *last = out->count ? &out->contacts[out->count - 1] : NULL;
    bool sloped = last && last->sloped, level_line = sloped && !last->dy;
    if (level_line) pay_for_catch(sweep, out);

    kwr_point gone = kwr_point_minus(out->position, sweep->position);
    if (sloped) {
        if (is_longer(gone, sweep->move)) return false;
        int64_t progress = gone.x * sweep->move.x + gone.y * sweep->move.y;
        if (!level_line && progress < 0 && is_longer(gone, (kwr_vec){0, 0})) return false;
        if (last->dx && last->dy && is_held_by_air(level, sweep, last, gone)) return false;
    } else if (last && (gone.x * sweep->move.x < 0 || gone.y * sweep->move.y < 0)) {
        return false; /* It was put back against the near side of a cell that it was in. */
    }

    bool runs = out->count == 1 && !sloped && last->dx > 0 && !sweep->grip;
    return !is_in_grid(level->grid, out->position, sweep->extent, runs ? sweep->move.x : 0) &&
           !(doubts & KWR_TRACE_SAW_SLANT && has_squeezed(level, sweep, out->position)) &&
           !(doubts & KWR_TRACE_SAW_LINE && has_tunnelled(level, sweep, gone));
}

static bool sees_only_grid(const kwr_level *level) {
    for (uint32_t i = 0; i < level->near.count; i++) {
        const kwr_wall *wall = &level->near.items[i];
        if (wall->drawn || wall->name.layer.id != level->grid->desc->layer.id) return false;
    }
    return true;
}

/* As kwr_level_has_room, from the walls that were gathered for the move. */
static bool starts_inside(kwr_level *level, const kwr_sweep *sweep) {
    kwr_hull hull = kwr_sweep_hull(sweep);
    kwr_corners box = kwr_hull_box(hull);
    for (uint32_t i = 0; i < level->near.count; i++) {
        const kwr_wall *wall = &level->near.items[i];
        kwr_corners around = kwr_wall_box(wall);
        if (wall->type != KWR_WALL_ONE_WAY && kwr_corners_overlap(&around, &box) &&
            kwr_wall_gap(wall, &hull).distance < -KWR_SLACK)
            return true;
    }
    return level->may_be_held && kwr_walls_overlap(&level->walls, hull);
}

bool kwr_sweep_level(kwr_level *level, const kwr_sweep *sweep, kwr_swept *out) {
    bool traces = level->grid && !sweep->round;
    if (!level->plain) {
        kwr_level_gather(level, sweep);
        if (starts_inside(level, sweep)) return false;
        traces = traces && level->near.count && sees_only_grid(level);
    }
    if (traces && is_sound(level, sweep, kwr_trace_box(level->grid, sweep, out), out)) return true;

    if (level->plain && !kwr_level_has_room(level, sweep)) return false;
    if (level->plain || traces) kwr_level_gather(level, sweep);
    kwr_slide(&level->near, sweep, out);
    return true;
}

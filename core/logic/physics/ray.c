/* Ray casts. Places along a ray are shares of its length, with 30 fraction bits. A ray goes from
 * cell to cell through a grid, and piece by piece past outlines and bodies, so that it looks at
 * nothing beyond what stops it. */
#include "logic/physics/world.h"

#define WHOLE_WAY ((int64_t)1 << 30)

typedef struct segment {
    kwr_point from, way;
} segment;

/* The part of a ray that is inside something. It began inside if `enter` is negative. */
typedef struct stretch {
    int64_t enter, leave;
    kwr_vec normal;
    kwr_point face; /* If the normal is along an axis, the exact coordinate on that axis. */
} stretch;

/* part / whole, rounded down, and at most one whole way past either end. */
static int64_t share_of(int64_t part, int64_t whole) {
    if (whole < 0) part = -part, whole = -whole;
    if (part < -whole) return -WHOLE_WAY;
    if (part / 2 >= whole) return 2 * WHOLE_WAY;
    int shift = kwr_max(kwr_highest_bit((uint64_t)whole) - 30, 0);
    return kwr_floor_divide((part >> shift) * WHOLE_WAY, whole >> shift);
}

static bool is_met(const stretch *inside) {
    return inside->enter <= inside->leave && inside->leave > 0 && inside->enter <= WHOLE_WAY;
}

static bool clip_to_box(const segment *ray, kwr_corners box, stretch *out) {
    *out = (stretch){.enter = -WHOLE_WAY, .leave = 2 * WHOLE_WAY};
    for (int axis = KWR_X; axis <= KWR_Y; axis++) {
        kwr_coord from = KWR_ON(ray->from, axis), way = KWR_ON(ray->way, axis);
        kwr_coord low = KWR_ON(box.low, axis), high = KWR_ON(box.high, axis);
        if (kwr_max64(from, from + way) < low || kwr_min64(from, from + way) >= high + (way < 0))
            return false;
        if (!way) continue;
        kwr_coord near = way > 0 ? low : high;
        int64_t enter = share_of(near - from, way);
        out->leave = kwr_min64(out->leave, share_of((way > 0 ? high : low) - from, way));
        if (enter <= out->enter) continue;
        *out = (stretch){enter, out->leave, {0, 0}, {near, near}};
        KWR_ON(out->normal, axis) = way > 0 ? -KWR_ONE : KWR_ONE;
    }
    return is_met(out);
}

static bool clip_to_line(const kwr_collision_map *map, const segment *ray, kwr_place place,
                         const kwr_solid *shape, stretch *out) {
    if (!clip_to_box(ray, kwr_collision_cell(map, place), out)) return false;
    kwr_incline line = kwr_collision_line(map, place, shape->part);
    int64_t before = kwr_incline_depth(&line, ray->from);
    int64_t after =
        kwr_incline_depth(&line, (kwr_point){ray->from.x + ray->way.x, ray->from.y + ray->way.y});

    bool filled = shape->type == KWR_COLLIDER_SLOPE;
    if (before == after) return filled && before > 0;
    int64_t crossing = share_of(-before, after - before);
    if (after < before) {
        out->leave = kwr_min64(out->leave, crossing);
        return filled && out->enter < out->leave && is_met(out);
    }

    /* The two shares are rounded differently, and are equal for a line along the cell's side. */
    if (crossing + 4 < out->enter || before > 0) return filled;
    out->enter = crossing;
    out->normal = kwr_incline_normal(&line);
    out->face = kwr_collision_part(map, place, shape->part).low;
    return is_met(out);
}

static bool clip_to_cell(kwr_collision_map *map, const segment *ray, kwr_place place,
                         stretch *out) {
    const kwr_solid *shape = kwr_collision_shape(map, place);
    if (!shape) return false;
    if (kwr_solid_is_line(shape)) return clip_to_line(map, ray, place, shape, out);
    return shape->type == KWR_COLLIDER_BLOCK &&
           clip_to_box(ray, kwr_collision_cell(map, place), out);
}

/* Visits the cells under the ray in order, until one stops it. */
static bool cast_at_tiles(kwr_collision_map *map, segment ray, kwr_place *place, stretch *out) {
    ray.from = (kwr_point){ray.from.x - map->origin.x, ray.from.y - map->origin.y};
    kwr_vec at, last;
    for (int axis = KWR_X; axis <= KWR_Y; axis++) {
        kwr_coord from = KWR_ON(ray.from, axis), way = KWR_ON(ray.way, axis);
        KWR_ON(at, axis) = kwr_ruler_cell(&map->rulers[axis], from);
        KWR_ON(last, axis) = kwr_ruler_cell(&map->rulers[axis], from + way - (way < 0));
    }

    while (!clip_to_cell(map, &ray, *place = (kwr_place){at.x, at.y}, out)) {
        if (at.x == last.x && at.y == last.y) return false;
        kwr_corners cell = kwr_collision_cell(map, *place);
        kwr_point edge = {ray.way.x > 0 ? cell.high.x : cell.low.x,
                          ray.way.y > 0 ? cell.high.y : cell.low.y};
        bool sideways =
            at.y == last.y || (at.x != last.x && kwr_abs64((edge.x - ray.from.x) * ray.way.y) <
                                                     kwr_abs64((edge.y - ray.from.y) * ray.way.x));
        int axis = sideways ? KWR_X : KWR_Y;
        KWR_ON(at, axis) += KWR_ON(ray.way, axis) > 0 ? 1 : -1;
    }
    out->face = (kwr_point){out->face.x + map->origin.x, out->face.y + map->origin.y};
    return true;
}

static kwr_coord along(kwr_coord way, int64_t share) { return (way * share + WHOLE_WAY / 2) >> 30; }

typedef struct caster {
    kwr_engine *engine;
    kwr_physics_object *world;
    const kwr_ray_desc *desc;
    segment ray;
    kwr_corners piece; /* The box around the part of the ray that is being looked at. */

    bool hit;
    stretch first;
    kwr_wall_name wall;
    kwr_id body;
} caster;

static void offer_wall(caster *cast, const stretch *inside, kwr_wall_name name) {
    if (name.layer.id && name.layer.id == cast->desc->ignore_layer.id) return;
    if (cast->hit && inside->enter >= cast->first.enter) return;
    cast->hit = true;
    cast->first = *inside;
    cast->wall = name;
}

static kwr_vec to_fixed(kwr_vec unit) {
    enum { DIVISOR = KWR_UNIT / KWR_ONE };
    return (kwr_vec){unit.x / DIVISOR, unit.y / DIVISOR};
}

static bool clip_to_edge(const segment *ray, const kwr_wall *edge, stretch *out) {
    kwr_point start = kwr_point_minus(ray->from, edge->from);
    kwr_vec normal = edge->normal;
    if (edge->type == KWR_WALL_LINE && kwr_along(ray->way, normal) > 0)
        normal = (kwr_vec){-normal.x, -normal.y};
    int64_t before = kwr_along(start, normal), closing = -kwr_along(ray->way, normal);
    if (before < 0 || closing <= 0 || before > closing) return false;

    /* With a little to spare, or a ray could slip between two edges. */
    int64_t share = share_of(before, closing);
    kwr_point at = {ray->from.x + along(ray->way.x, share), ray->from.y + along(ray->way.y, share)};
    kwr_corners box = kwr_corners_grown(kwr_wall_box(edge), KWR_GRAZE);
    *out = (stretch){share, share, to_fixed(normal), normal.x && normal.y ? at : edge->from};
    return kwr_corners_touch(&box, &(kwr_corners){at, at});
}

static kwr_status cast_at_part(void *context, const kwr_wall_part *part) {
    caster *cast = context;
    if (part->solid) return KWR_OK; /* cast_at_tiles sees to those. */
    const kwr_outline_set *set = part->set;
    kwr_corners area = kwr_wall_part_localize(part, cast->piece);
    kwr_point start = kwr_point_minus(cast->ray.from, part->at);
    kwr_wall_name name = part->name;

    for (uint32_t cursor = 1, i; kwr_box_tree_next(&set->edge_tree, &area, &cursor, &i);) {
        kwr_wall edge = kwr_outline_wall(set, i, part->at);
        stretch inside;
        name.object = edge.name.object;
        if (clip_to_edge(&cast->ray, &edge, &inside)) offer_wall(cast, &inside, name);
    }

    kwr_corners point = {start, start};
    if (!kwr_corners_touch(&area, &point)) return KWR_OK;
    /* From just ahead, so that a ray may leave a surface that it starts on. */
    start = kwr_point_plus(start, kwr_times(kwr_polar_of(cast->ray.way).unit, KWR_SLACK));
    for (uint32_t cursor = 1, i; kwr_box_tree_next(&set->outline_tree, &point, &cursor, &i);) {
        name.object = set->outlines.items[i].object;
        if (!(cast->hit && cast->first.enter <= 0) && kwr_outline_holds(set, i, start))
            offer_wall(cast, &(stretch){.enter = -1}, name);
    }
    return KWR_OK;
}

static bool clip_to_round(const segment *ray, const kwr_body_object *body, stretch *out) {
    if (!clip_to_box(ray, kwr_body_corners(body), out)) return false;
    kwr_wall wall = kwr_wall_of_hull(kwr_body_hull(body, body->desc.position));
    kwr_point entry = {along(ray->way.x, kwr_max64(out->enter, 0)),
                       along(ray->way.y, kwr_max64(out->enter, 0))};
    kwr_point from = kwr_point_plus(ray->from, entry);
    kwr_hull point = {{from, from}, 0};
    if (out->enter < 0 && kwr_wall_gap(&wall, &point).distance < -KWR_SLACK) return true;

    kwr_polar heading = kwr_polar_of(ray->way);
    kwr_coord length = heading.length, gone = kwr_polar_of(entry).length;
    kwr_wall_hit hit;
    heading.length -= gone;
    if (!kwr_wall_sweep(&wall, &point, heading, &hit)) return false;
    int64_t share = share_of(gone + hit.distance, length);
    *out = (stretch){share, share, to_fixed(hit.normal), kwr_point_plus(from, hit.travel)};
    return true;
}

/* A wall wins a tie, and then the body that was made first. */
static kwr_status cast_at_body(void *context, kwr_body_object *body) {
    caster *cast = context;
    kwr_id id = body->object.id;
    stretch inside;
    if (id == cast->desc->ignore.id || !kwr_body_is_among(body, cast->desc->types)) return KWR_OK;
    if (body->desc.round ? !clip_to_round(&cast->ray, body, &inside)
                         : !clip_to_box(&cast->ray, kwr_body_corners(body), &inside))
        return KWR_OK;
    if (cast->hit && inside.enter >= cast->first.enter + (id < cast->body)) return KWR_OK;

    cast->hit = true;
    cast->first = inside;
    cast->body = id;
    return KWR_OK;
}

static kwr_status look_at_outlines(caster *cast) {
    kwr_walls *walls = &cast->world->level.walls;
    for (uint32_t i = 0; i < walls->count; i++)
        if (!walls->maps[i].only_impact_shapes)
            KWR_TRY(kwr_collision_visit(&walls->maps[i], cast->piece, cast_at_part, cast));
    return KWR_OK;
}

static kwr_status look_at_bodies(caster *cast) {
    kwr_physics_object *world = cast->world;
    return kwr_index_visit(cast->engine, &world->index, &world->object, cast->piece, false,
                           cast_at_body, cast);
}

static kwr_status march(caster *cast, kwr_status (*look)(caster *cast)) {
    const kwr_coord piece = KWR_PIXELS(48);
    const segment *ray = &cast->ray;
    int64_t pieces = kwr_max64(kwr_abs64(ray->way.x), kwr_abs64(ray->way.y)) / piece + 1;
    int64_t step = WHOLE_WAY / pieces + 1;
    kwr_point from = ray->from;

    for (int64_t share = 0; share < WHOLE_WAY; share += step) {
        if (share && cast->hit && cast->first.enter < share) break;
        int64_t end = kwr_min64(share + step, WHOLE_WAY);
        kwr_point to = {ray->from.x + along(ray->way.x, end), ray->from.y + along(ray->way.y, end)};
        cast->piece = kwr_corners_grown(kwr_corners_around(from, to), KWR_GRAZE);
        KWR_TRY(look(cast));
        from = to;
    }
    return KWR_OK;
}

static kwr_status cast_at_walls(caster *cast) {
    kwr_walls *walls = &cast->world->level.walls;
    for (uint32_t i = 0; i < walls->count; i++) {
        kwr_wall_name name = {.layer = walls->descs[i].layer};
        stretch inside;
        if (walls->maps[i].orthogonal &&
            cast_at_tiles(&walls->maps[i], cast->ray, &name.place, &inside))
            offer_wall(cast, &inside, name);
    }
    return cast->world->level.plain ? KWR_OK : march(cast, look_at_outlines);
}

static void finish(const segment *ray, stretch first, kwr_ray_hit *hit) {
    if (first.enter < 0) first = (stretch){0};
    kwr_point way = {along(ray->way.x, first.enter), along(ray->way.y, first.enter)};
    for (int axis = KWR_X; axis <= KWR_Y; axis++)
        if (KWR_ON(first.normal, axis) && !KWR_ON(first.normal, !axis))
            KWR_ON(way, axis) = KWR_ON(first.face, axis) - KWR_ON(ray->from, axis);
    hit->point = (kwr_point){ray->from.x + way.x, ray->from.y + way.y};
    hit->distance = kwr_square_root((uint64_t)(way.x * way.x) + (uint64_t)(way.y * way.y));
    hit->normal = first.normal;
}

kwr_status kwr_physics_cast_ray(kwr_engine *engine, kwr_physics physics, const kwr_ray_desc *ray,
                                kwr_ray_hit *out) {
    *out = (kwr_ray_hit){0};
    kwr_physics_object *world = NULL;
    KWR_TRY(kwr_physics_find(engine, physics, &world));
    kwr_ray_desc desc = KWR_RAY_DESC;
    KWR_TRY(kwr_desc_read(engine, &desc, ray, "kwr_ray_desc"));
    KWR_CHECK_FIELDS(&desc, KWR_RAY_FIELDS);
    segment line = {desc.from, {desc.to.x - desc.from.x, desc.to.y - desc.from.y}};
    KWR_TRY(kwr_check_pair(engine, "the ray's reach", line.way.x, line.way.y, KWR_RAY_MAX_LENGTH));

    caster cast = {engine, world, &desc, line, .first.enter = WHOLE_WAY};
    if (desc.tiles) KWR_TRY(cast_at_walls(&cast));
    if (desc.types) KWR_TRY(march(&cast, look_at_bodies));

    if (cast.body) cast.wall = (kwr_wall_name){.object = 0};
    if (desc.wall) *desc.wall = cast.wall;
    *out = (kwr_ray_hit){.hit = cast.hit, .body = {cast.body}, .place = cast.wall.place};
    finish(&line, cast.first, out);
    return KWR_OK;
}

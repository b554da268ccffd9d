/* Ray casts. Places along a ray are shares of its length, with 30 fraction bits. */
#include "logic/physics/query.h"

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
    kwr_incline line = kwr_collision_line(map, place, shape->parts[0]);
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
    out->face = kwr_collision_part(map, place, shape->parts[0]).low;
    return is_met(out);
}

static bool clip_to_cell(kwr_collision_map *map, const segment *ray, kwr_place place,
                         stretch *out) {
    const kwr_solid *shape = kwr_collision_shape(map, place);
    if (!shape) return false;
    if (kwr_solid_is_line(shape)) return clip_to_line(map, ray, place, shape, out);
    bool met = false;
    for (int i = 0; i < shape->count; i++) {
        stretch inside;
        if (!clip_to_box(ray, kwr_collision_part(map, place, shape->parts[i]), &inside)) continue;
        if (!met || inside.enter < out->enter) *out = inside;
        met = true;
    }
    return met;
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
    kwr_physics_object *world = kwr_physics_find(engine, physics);
    if (!world) return KWR_ERR_HANDLE;
    kwr_ray_desc desc = KWR_RAY_DESC;
    KWR_TRY(kwr_desc_read(engine, &desc, ray, "kwr_ray_desc"));
    KWR_TRY(kwr_check_point(engine, "from", desc.from));
    KWR_TRY(kwr_check_point(engine, "to", desc.to));
    segment line = {desc.from, {desc.to.x - desc.from.x, desc.to.y - desc.from.y}};
    KWR_TRY(kwr_check_pair(engine, "the ray's reach", line.way.x, line.way.y, KWR_RAY_MAX_LENGTH));

    stretch first = {.enter = WHOLE_WAY}, inside;
    kwr_place place;
    if (desc.tiles && world->map.layer && cast_at_tiles(&world->map, line, &place, &inside)) {
        first = inside;
        *out = (kwr_ray_hit){.hit = true, .place = place};
    }
    KWR_EACH_CHILD (object, &world->object) {
        if (!desc.types) break;
        const kwr_body_object *body = (const kwr_body_object *)object;
        if (object->id == desc.ignore.id || !kwr_body_is_among(body, desc.types) ||
            !clip_to_box(&line, kwr_body_corners(body), &inside) ||
            (out->hit && inside.enter >= first.enter))
            continue;
        first = inside;
        *out = (kwr_ray_hit){.hit = true, .body = {object->id}};
    }
    finish(&line, first, out);
    return KWR_OK;
}

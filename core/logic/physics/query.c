/* What lies in an area. */
#include "logic/physics/world.h"

/* A point gets the least size there is. */
static kwr_status read_area(kwr_engine *engine, kwr_box area, kwr_corners *out) {
    KWR_TRY(kwr_check_box(engine, "area", area, 2 * KWR_COORD_MAX));
    *out = (kwr_corners){{area.x, area.y},
                         {area.x + kwr_max64(area.width, 1), area.y + kwr_max64(area.height, 1)}};
    return KWR_OK;
}

/* Bodies. */

typedef struct body_search {
    kwr_engine *engine;
    kwr_physics_object *world;
    kwr_corners area;
    uint32_t types;
} body_search;

static bool body_overlaps(const kwr_body_object *body, kwr_corners area) {
    kwr_corners box = kwr_body_corners(body);
    if (!kwr_corners_overlap(&box, &area)) return false;
    if (!body->desc.round) return true;
    kwr_wall wall = kwr_wall_of_hull(kwr_body_hull(body, body->desc.position));
    return kwr_wall_gap(&wall, &(kwr_hull){kwr_corners_shared(area, box), 0}).distance < 0;
}

static kwr_status note_body(void *context, kwr_body_object *body) {
    const body_search *search = context;
    kwr_physics_object *world = search->world;
    if (!kwr_body_is_among(body, search->types) || !body_overlaps(body, search->area))
        return KWR_OK;

    /* With as much again, to sort them in. */
    if (!KWR_RESERVE(search->engine, world->found, world->found.count + 2)) return KWR_ERR_MEMORY;
    world->found.items[world->found.count++] = (kwr_keyed){(int64_t)body->object.id, 0};
    return KWR_OK;
}

kwr_status kwr_physics_search(kwr_engine *engine, kwr_physics_object *world, kwr_corners area,
                              bool only_fixed, uint32_t types) {
    world->found.count = 0;
    KWR_TRY(kwr_index_visit(engine, &world->index, &world->object, area, only_fixed, note_body,
                            &(body_search){engine, world, area, types}));
    uint32_t count = world->found.count;
    if (count > 1) kwr_sort_keyed(world->found.items, world->found.items + count, count);
    return KWR_OK;
}

kwr_status kwr_physics_find_bodies(kwr_engine *engine, kwr_physics physics, kwr_box area,
                                   uint32_t types, kwr_body *out, uint32_t capacity,
                                   uint32_t *count) {
    *count = 0;
    kwr_physics_object *world = kwr_object_find(engine, physics.id, KWR_KIND_PHYSICS);
    if (!world) return KWR_ERR_HANDLE;
    kwr_corners wanted;
    KWR_TRY(read_area(engine, area, &wanted));
    KWR_TRY(kwr_physics_search(engine, world, wanted, false, types));

    *count = world->found.count;
    for (uint32_t i = 0; i < *count && i < capacity; i++)
        out[i].id = (kwr_id)world->found.items[i].key;
    return KWR_OK;
}

/* Walls. */

typedef struct wall_search {
    kwr_corners area;
    kwr_place *cells; /* With `only_cells`, in place of `walls`. */
    kwr_wall_name *walls;
    bool only_cells;
    uint32_t capacity, count;
} wall_search;

static void note_wall(wall_search *search, kwr_wall_name name) {
    if (search->count < search->capacity && search->only_cells)
        search->cells[search->count] = name.place;
    else if (search->count < search->capacity) search->walls[search->count] = name;
    search->count++;
}

static bool solid_overlaps(const kwr_wall_part *part, kwr_corners area) {
    if (!kwr_corners_overlap(&part->box, &area)) return false;
    if (part->solid->type == KWR_COLLIDER_BLOCK) return true;
    kwr_place place = part->name.place;
    kwr_corners inside = kwr_collision_localize(part->map, kwr_corners_shared(area, part->box));
    if (part->solid->type == KWR_COLLIDER_SLOPE)
        return kwr_collision_behind(part->map, place, part->solid->part, inside, KWR_SLACK);

    /* A one-way line must pass through the area. */
    kwr_incline line = kwr_collision_line(part->map, place, part->solid->part);
    kwr_corners turned = {inside.high, inside.low};
    return kwr_incline_depth(&line, kwr_incline_deepest(&line, &inside)) > 0 &&
           kwr_incline_depth(&line, kwr_incline_deepest(&line, &turned)) <= 0;
}

static kwr_status search_part(void *context, const kwr_wall_part *part) {
    wall_search *search = context;
    if (part->solid) {
        if (solid_overlaps(part, search->area)) note_wall(search, part->name);
        return KWR_OK;
    }

    bool is_cell = part->map->layer != NULL;
    if (search->only_cells && !is_cell) return KWR_OK;
    kwr_hull area = {kwr_wall_part_localize(part, search->area), 0};
    const kwr_outline_set *set = part->set;
    for (uint32_t cursor = 1, i; kwr_box_tree_next(&set->outline_tree, &area.core, &cursor, &i);) {
        if (!kwr_outline_overlaps(set, i, &area)) continue;

        /* An object of several shapes counts once. They follow each other in the set. */
        uint32_t object = set->outlines.items[i].object;
        bool first = true;
        for (uint32_t j = i; !is_cell && j-- && set->outlines.items[j].object == object;)
            first = first && !kwr_outline_overlaps(set, j, &area);
        if (first) note_wall(search, (kwr_wall_name){part->name.layer, part->name.place, object});
        if (is_cell) break;
    }
    return KWR_OK;
}

static kwr_status find_walls(kwr_engine *engine, kwr_physics physics, kwr_box area,
                             wall_search search, uint32_t *count) {
    *count = 0;
    kwr_physics_object *world = NULL;
    KWR_TRY(kwr_physics_find(engine, physics, &world));
    KWR_TRY(read_area(engine, area, &search.area));
    KWR_TRY(kwr_walls_visit(&world->level.walls, search.area, search_part, &search));
    *count = search.count;
    return KWR_OK;
}

kwr_status kwr_physics_find_cells(kwr_engine *engine, kwr_physics physics, kwr_box area,
                                  kwr_place *out, uint32_t capacity, uint32_t *count) {
    return find_walls(engine, physics, area,
                      (wall_search){.cells = out, .only_cells = true, .capacity = capacity}, count);
}

kwr_status kwr_physics_find_walls(kwr_engine *engine, kwr_physics physics, kwr_box area,
                                  kwr_wall_name *out, uint32_t capacity, uint32_t *count) {
    return find_walls(engine, physics, area, (wall_search){.walls = out, .capacity = capacity},
                      count);
}

/* Physics, paths and scenery. */
#include "tests/fuzz/calls.h"

static kwr_obstacle choose_obstacle(choices *from, kwr_point points[4]) {
    kwr_obstacle obstacle = {points, 2 + choose(from, 3), false};
    obstacle.open = obstacle.count == 2 || one_in(from, 3);
    for (uint32_t i = 0; i < obstacle.count; i++) points[i] = choose_point(from);
    return obstacle;
}

kwr_walls_desc choose_walls(kwr_engine *engine, choices *from, kwr_obstacle *obstacle,
                            kwr_point points[4]) {
    kwr_walls_desc walls = KWR_WALLS_DESC;
    if (one_in(from, 2)) {
        *obstacle = choose_obstacle(from, points);
        walls.obstacles = obstacle;
        walls.obstacle_count = 1;
    } else {
        walls.layer = one_in(from, 3) ? PICK(kwr_layer, BATCH_LAYER) : PICK(kwr_layer, TILE_LAYER);
    }
    VARY(walls.unmarked, 0, KWR_UNMARKED_IMPACT);
    TOGGLE(walls.tile_shapes);
    return walls;
}

static kwr_status create_physics(kwr_engine *engine, choices *from) {
    kwr_collider_desc collider = KWR_COLLIDER_DESC;
    collider.first = NUMBER(1, 9);
    collider.to = (kwr_vec){KWR_ONE, KWR_ONE / 2};
    VARY(collider.count, 0, 9);
    VARY(collider.type, 0, KWR_COLLIDER_IMPACT);
    VARY(collider.impact_id, 0, 56);
    VARY_PAIR(collider.from, 0, 1);
    VARY_PAIR(collider.to, 0, 1);
    kwr_physics_desc desc = KWR_PHYSICS_DESC;
    desc.layer = PICK(kwr_layer, TILE_LAYER);
    desc.colliders = &collider;
    desc.collider_count = 1;
    VARY_FIXED(desc.gravity, -800, 800);
    VARY(desc.unmarked, 0, KWR_UNMARKED_IMPACT);
    SOMETIMES(desc.property, "slip");
    SOMETIMES(desc.debug_layer, PICK(kwr_layer, BATCH_LAYER));
    kwr_point points[4];
    kwr_obstacle obstacle;
    kwr_walls_desc walls = choose_walls(engine, from, &obstacle, points);
    desc.walls = &walls;
    desc.wall_count = one_in(from, 2);
    if (one_in(from, 2)) return kwr_physics_set(engine, PICK(kwr_physics, PHYSICS), &desc);
    return kwr_physics_create(engine, PICK(kwr_scene, SCENE), &desc, &(kwr_physics){0});
}

static void vary_body(kwr_engine *engine, choices *from, kwr_body_desc *desc, bool is_new) {
    if (is_new) {
        desc->collides = KWR_COLLIDES_FIXED - choose(from, 5);
        desc->max_velocity = (kwr_vec){800 * KWR_ONE, 800 * KWR_ONE};
        desc->type = desc->check_against = 1;
    }
    VARY_PAIR(desc->position, -8, 56);
    VARY_PAIR(desc->extent, 0, 16);
    VARY_PAIR(desc->velocity, -800, 800);
    VARY_PAIR(desc->acceleration, -800, 800);
    VARY_PAIR(desc->friction, 0, 800);
    VARY_PAIR(desc->max_velocity, 0, 32000);
    VARY_FIXED(desc->gravity_factor, -2, 2);
    VARY_FIXED(desc->bounciness, 0, 2);
    VARY_FIXED(desc->min_bounce_speed, 0, 40);
    VARY_FIXED(desc->max_slope, 0, 16);
    VARY_FIXED(desc->corner_slip, 0, 8);
    SOMETIMES(desc->sprite, PICK(kwr_sprite, SPRITE));
    VARY_PAIR(desc->sprite_offset, -8, 8);
    TOGGLE(desc->grip);
    TOGGLE(desc->stick);
    TOGGLE(desc->drop_through);
    TOGGLE(desc->one_way);
    TOGGLE(desc->carries);
    TOGGLE(desc->ghost);
    TOGGLE(desc->tile_events);
    TOGGLE(desc->round);
}

CREATE_AND_SET(body, BODY, PICK(kwr_physics, PHYSICS))

static kwr_status ask_physics(kwr_engine *engine, choices *from) {
    kwr_physics physics = PICK(kwr_physics, PHYSICS);
    kwr_box area = choose_box(from);
    kwr_ray_desc ray = KWR_RAY_DESC;
    uint32_t count = 0;
    switch (choose(from, 4)) {
    case 0: return kwr_physics_find_bodies(engine, physics, area, 1, &ray.ignore, 1, &count);
    case 1: return kwr_physics_find_cells(engine, physics, area, (kwr_place[2]){0}, 2, &count);
    case 2: return kwr_physics_find_walls(engine, physics, area, (kwr_wall_name[2]){0}, 2, &count);
    default:
        ray.types = KWR_ANY_TYPE;
        ray.from = (kwr_point){area.x, area.y};
        ray.to = choose_point(from);
        return kwr_physics_cast_ray(engine, physics, &ray, &(kwr_ray_hit){0});
    }
}

static kwr_surface_desc choose_surface(kwr_engine *engine, choices *from, kwr_tile_cost *cost) {
    kwr_surface_desc surface = KWR_SURFACE_DESC;
    surface.layer = PICK(kwr_layer, TILE_LAYER);
    *cost = (kwr_tile_cost){1, 4, 2 * KWR_ONE};
    VARY(cost->lowest, 0, 4);
    VARY(cost->highest, 4, 16);
    VARY_FIXED(cost->cost, 0, 16);
    VARY_FIXED(surface.empty, 0, 4);
    VARY_FIXED(surface.filled, 0, 4);
    SOMETIMES(surface.cost_property, "slip");
    surface.costs = cost;
    surface.cost_count = !one_in(from, 2);
    return surface;
}

static kwr_status create_pathfinder(kwr_engine *engine, choices *from) {
    kwr_tile_cost costs[2];
    kwr_surface_desc surfaces[2];
    kwr_pathfinder_desc desc = KWR_PATHFINDER_DESC;
    desc.surfaces = surfaces;
    desc.surface_count = 1 + one_in(from, 4);
    for (uint32_t i = 0; i < desc.surface_count; i++)
        surfaces[i] = choose_surface(engine, from, &costs[i]);
    SOMETIMES(desc.ways, 2 * choose(from, 5));
    VARY(desc.corners, 0, KWR_CORNERS_SQUEEZE);
    if (one_in(from, 4)) choose_area(from, &desc.area);
    return kwr_pathfinder_create(engine, PICK(kwr_scene, SCENE), &desc, &(kwr_pathfinder){0});
}

static kwr_status find_path(kwr_engine *engine, choices *from) {
    kwr_pathfinder finder = PICK(kwr_pathfinder, PATHFINDER);
    kwr_path_desc desc = KWR_PATH_DESC;
    desc.start = choose_place(from);
    desc.goal = choose_place(from);
    VARY(desc.budget, 0, 9);
    TOGGLE(desc.nearest);
    if (one_in(from, 5)) return kwr_pathfinder_cost(engine, finder, desc.goal, &(kwr_fixed){0});
    if (one_in(from, 4))
        return kwr_pathfinder_sees(engine, finder, desc.start, desc.goal, &(bool){0});
    return kwr_pathfinder_find(engine, finder, &desc, (kwr_place[4]){0}, 4, &(kwr_path_result){0});
}

static kwr_status create_mesh(kwr_engine *engine, choices *from) {
    kwr_point points[3][4];
    kwr_obstacle obstacles[3];
    kwr_tile_cost costs[2];
    kwr_surface_desc surfaces[2];
    kwr_mesh_desc desc = KWR_MESH_DESC;
    if (!one_in(from, 3)) desc.bounds = (kwr_box){0, 0, KWR_PIXELS(56), KWR_PIXELS(40)};
    SOMETIMES(desc.bounds, choose_box(from));
    VARY_FIXED(desc.radius, 0, 4);
    desc.surfaces = surfaces;
    desc.surface_count = choose(from, 3);
    for (uint32_t i = 0; i < desc.surface_count; i++)
        surfaces[i] = choose_surface(engine, from, &costs[i]);
    desc.obstacles = obstacles;
    desc.obstacle_count = choose(from, 4);
    for (uint32_t i = 0; i < desc.obstacle_count; i++)
        obstacles[i] = choose_obstacle(from, points[i]);
    return kwr_mesh_create(engine, PICK(kwr_scene, SCENE), &desc, &(kwr_mesh){0});
}

static kwr_status change_mesh(kwr_engine *engine, choices *from) {
    kwr_mesh mesh = PICK(kwr_mesh, MESH);
    if (one_in(from, 3)) return kwr_mesh_remove_obstacle(engine, mesh, NUMBER(0, 3));
    kwr_point points[4];
    kwr_obstacle obstacle = choose_obstacle(from, points);
    return kwr_mesh_add_obstacle(engine, mesh, &obstacle, &(uint32_t){0});
}

static kwr_status find_mesh_path(kwr_engine *engine, choices *from) {
    kwr_mesh mesh = PICK(kwr_mesh, MESH);
    kwr_mesh_path_desc desc = KWR_MESH_PATH_DESC;
    kwr_point points[4];
    desc.start = choose_point(from);
    desc.goal = choose_point(from);
    TOGGLE(desc.nearest);
    if (one_in(from, 5)) return kwr_mesh_triangles(engine, mesh, points, 4, &(uint32_t){0});
    if (one_in(from, 4)) return kwr_mesh_is_open(engine, mesh, desc.goal, &(bool){0});
    return kwr_mesh_find(engine, mesh, &desc, points, 4, &(kwr_path_result){0});
}

static kwr_lane_desc choose_lane(kwr_engine *engine, choices *from) {
    kwr_lane_desc desc = KWR_LANE_DESC;
    if (one_in(from, 4)) desc.view = choose_box(from);
    else desc.camera = PICK(kwr_camera, CAMERA);
    if (!one_in(from, 4)) desc.layer = PICK(kwr_layer, BATCH_LAYER);
    VARY(desc.heading, 0, KWR_HEADING_UP);
    VARY_PAIR(desc.origin, -16, 48);
    VARY_FIXED(desc.travel, -99, 99);
    VARY_FIXED(desc.speed, -800, 800);
    VARY_FIXED(desc.margin, 0, 16);
    return desc;
}

static kwr_status create_strip(kwr_engine *engine, choices *from) {
    kwr_lane_desc lane = choose_lane(engine, from);
    kwr_piece_desc pieces[2] = {KWR_PIECE_DESC, KWR_PIECE_DESC};
    for (int i = 0; i < 2; i++) {
        pieces[i].tileset = PICK(kwr_tileset, TILESET);
        VARY(pieces[i].tile, 0, 3);
        VARY(pieces[i].length, 1, 20);
        VARY(pieces[i].weight, 0, 3);
        VARY_PAIR(pieces[i].offset, -8, 8);
        TOGGLE(pieces[i].rare);
    }
    kwr_strip_desc desc = KWR_STRIP_DESC;
    desc.pieces = pieces;
    desc.piece_count = KWR_COUNT(pieces);
    VARY_FIXED(desc.align, 0, 1);
    TOGGLE(desc.shuffle);
    return kwr_strip_create(engine, PICK(kwr_scene, SCENE), &lane, &desc, &(kwr_lane){0});
}

static kwr_status create_track(kwr_engine *engine, choices *from) {
    kwr_lane_desc lane = choose_lane(engine, from);
    return kwr_track_create(engine, PICK(kwr_scene, SCENE), &lane, &(kwr_lane){0});
}

static kwr_status add_to_track(kwr_engine *engine, choices *from) {
    kwr_item_desc item = KWR_ITEM_DESC;
    VARY(item.kind, 0, 3);
    VARY_FIXED(item.distance, -16, 80);
    VARY_FIXED(item.length, 0, 16);
    VARY_FIXED(item.period, 0, 64);
    VARY_FIXED(item.across, -8, 8);
    TOGGLE(item.rare);
    return kwr_track_add(engine, PICK(kwr_lane, TRACK), &item);
}

static kwr_status use_lane(kwr_engine *engine, choices *from) {
    kwr_lane lane = one_in(from, 2) ? PICK(kwr_lane, STRIP) : PICK(kwr_lane, TRACK);
    kwr_lane_desc desc = choose_lane(engine, from);
    kwr_piece pieces[2];
    switch (choose(from, 5)) {
    case 0: return kwr_lane_set(engine, lane, &desc);
    case 1: return kwr_lane_pieces(engine, lane, pieces, 2, &(uint32_t){0});
    case 2: return kwr_lane_piece(engine, lane, NUMBER(0, 3), pieces);
    case 3: return kwr_track_take_back(engine, lane, NUMBER(0, 3));
    default: return kwr_track_clear(engine, lane);
    }
}

const api_call logic_calls[] = {CALL(create_physics, BASIC),    CALL(create_body, BASIC),
                                CALL(set_body, OTHER),          CALL(ask_physics, OTHER),
                                CALL(create_pathfinder, MAKES), CALL(find_path, OTHER),
                                CALL(create_mesh, MAKES),       CALL(change_mesh, OTHER),
                                CALL(find_mesh_path, OTHER),    CALL(create_strip, MAKES),
                                CALL(create_track, MAKES),      CALL(add_to_track, MAKES),
                                CALL(use_lane, OTHER),          {0}};

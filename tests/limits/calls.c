/* A list that is too long has only its first item: the count must be refused before it is read. */
#include "tests/limits/limits.h"

#include <stdlib.h>

/* A case that changes a descriptor `desc` and makes one call. */
#define CASE(name, type, initialiser, change, call) \
    static kwr_status name(void) { \
        type desc = initialiser; \
        change; \
        return call; \
    }

static kwr_status far_position(void) {
    kwr_layer_desc desc = KWR_LAYER_DESC;
    desc.offset.x = KWR_COORD_MAX + 1;
    return kwr_layer_set(engine, layer, &desc);
}

static kwr_status large_edit(void) {
    return kwr_tiles_fill(engine, layer, &(kwr_rect){0, 0, 8193, 8192}, 1);
}

static kwr_status thin_edit(void) {
    return kwr_tiles_fill(engine, layer, &(kwr_rect){0, 0, 1, (4 << 20) + 16}, 1);
}

#define NEW_TILE_LAYER kwr_tile_layer_create(engine, scene, &desc, &layer)
CASE(columns, kwr_tile_layer_desc, KWR_TILE_LAYER_DESC,
     (desc.tileset = tileset, desc.rows = 1, desc.columns = (1 << 30) + 1), NEW_TILE_LAYER)
CASE(cell_side, kwr_tile_layer_desc, KWR_TILE_LAYER_DESC,
     (desc.cell_width = 16385, desc.cell_height = 1), NEW_TILE_LAYER)
CASE(image_side, kwr_image_desc, KWR_IMAGE_DESC,
     (desc.width = 16385, desc.height = 16384, desc.pixels = ""),
     kwr_image_create(engine, &desc, &image))
CASE(frame_side, kwr_frame_desc, KWR_FRAME_DESC, (desc.area.width = 16385, desc.area.height = 1),
     kwr_prepare(engine, &desc))
CASE(tiles, kwr_tileset_desc, KWR_TILESET_DESC,
     (desc.tiles = &(kwr_tile_desc)KWR_TILE_DESC, desc.tile_count = (1 << 20) + 1),
     kwr_tileset_create(engine, &desc, &tileset))
CASE(frames, kwr_animation_desc, KWR_ANIMATION_DESC,
     (desc.tile = 0, desc.frames = &(kwr_animation_frame){0}, desc.frame_count = 65537),
     kwr_tileset_add_animation(engine, tileset, &desc))
CASE(bulk_sprites, kwr_sprite_desc, KWR_SPRITE_DESC, ,
     kwr_batch_add(engine, layer, &desc, (1 << 22) + 1))
CASE(scroll_factor, kwr_layer_desc, KWR_LAYER_DESC, desc.scroll_factor.x = 256 * KWR_ONE + 1,
     kwr_layer_set(engine, layer, &desc))
CASE(zoom, kwr_camera_desc, KWR_CAMERA_DESC,
     (desc.viewport = (kwr_rect){0, 0, 1, 1}, desc.zoom = 64 * KWR_ONE + 1),
     kwr_camera_create(engine, scene, &desc, &(kwr_camera){0}))

static kwr_status palettes(void) {
    for (int32_t column = 0; column < 256; column++) {
        kwr_style_desc style = KWR_STYLE_DESC;
        prepare(kwr_palette_create(engine, (kwr_color[]){1}, 1, &style.palette));
        KWR_TRY(kwr_tiles_set_style(engine, layer, &(kwr_rect){column, 0, 1, 1}, &style,
                                    KWR_STYLE_ALL));
    }
    return KWR_OK;
}

static kwr_status cells_in_view(void) {
    prepare(kwr_tiles_put(engine, layer, (kwr_place){0, 0}, 1));
    prepare(kwr_tiles_put(engine, layer, (kwr_place){5000, 5000}, 1));
    kwr_camera_desc camera = KWR_CAMERA_DESC;
    kwr_frame_desc frame = KWR_FRAME_DESC;
    frame.area = camera.viewport = (kwr_rect){0, 0, 4097, 4097};
    prepare(kwr_camera_create(engine, scene, &camera, &(kwr_camera){0}));
    return kwr_prepare(engine, &frame);
}

static kwr_layer sprite_layer(void) {
    kwr_sprite_layer_desc desc = KWR_SPRITE_LAYER_DESC;
    desc.tileset = tileset;
    prepare(kwr_sprite_layer_create(engine, scene, &desc, &layer));
    return layer;
}

#define ADD_MEMBERS(count) kwr_members_add(engine, sprite_layer(), &desc, count)
CASE(members, kwr_member_desc, KWR_MEMBER_DESC, , ADD_MEMBERS((1 << 24) + 1))
CASE(channel_time, kwr_member_desc, KWR_MEMBER_DESC, desc.x.duration = KWR_SECONDS(360000) + 1,
     ADD_MEMBERS(1))
CASE(gravity_factor, kwr_member_desc, KWR_MEMBER_DESC,
     (desc.x.duration = 1, desc.x.gravity_factor = 64 * KWR_ONE + 1), ADD_MEMBERS(1))

static kwr_status add_filters(const kwr_filter_desc *desc, int count) {
    while (--count) prepare(kwr_filter_create(engine, layer.id, desc, &(kwr_filter){0}));
    return kwr_filter_create(engine, layer.id, desc, &(kwr_filter){0});
}

CASE(filters, kwr_filter_desc, KWR_FILTER_DESC, , add_filters(&desc, 17))
CASE(filter_reach, kwr_filter_desc, KWR_FILTER_DESC,
     (desc.type = KWR_FILTER_BLUR, desc.radius_x = 57), add_filters(&desc, 9))
CASE(blur_radius, kwr_filter_desc, KWR_FILTER_DESC, desc.radius_x = 65, add_filters(&desc, 1))
CASE(pixelate_block, kwr_filter_desc, KWR_FILTER_DESC, desc.block_width = 65, add_filters(&desc, 1))
CASE(lines, kwr_line_desc, KWR_LINE_DESC, , kwr_lines_set(engine, layer, 0, &desc, 16385))
CASE(line_scroll, kwr_line_desc, KWR_LINE_DESC, desc.scroll_x = (1 << 24) + 1,
     kwr_lines_set(engine, layer, 0, &desc, 1))
CASE(column_count, kwr_columns_desc, KWR_COLUMNS_DESC,
     (desc.scroll_y = (int32_t[]){0}, desc.count = 16385), kwr_columns_set(engine, layer, &desc))
CASE(column_scroll, kwr_columns_desc, KWR_COLUMNS_DESC,
     (desc.scroll_y = (int32_t[]){513}, desc.count = 1), kwr_columns_set(engine, layer, &desc))

static kwr_physics physics(void) {
    kwr_physics made;
    prepare(kwr_physics_create(engine, scene, NULL, &made));
    return made;
}

static kwr_layer layer_of_cells(int32_t side) {
    kwr_tile_layer_desc desc = KWR_TILE_LAYER_DESC;
    desc.cell_width = desc.cell_height = side;
    prepare(NEW_TILE_LAYER);
    return layer;
}

#define NEW_BODY kwr_body_create(engine, physics(), &desc, &(kwr_body){0})
#define NEW_PHYSICS kwr_physics_create(engine, scene, &desc, &(kwr_physics){0})
CASE(body_side, kwr_body_desc, KWR_BODY_DESC, desc.extent.x = 16384 * KWR_ONE + 1, NEW_BODY)
CASE(bounciness, kwr_body_desc, KWR_BODY_DESC, desc.bounciness = 16 * KWR_ONE + 1, NEW_BODY)
CASE(slope, kwr_body_desc, KWR_BODY_DESC, desc.max_slope = 16 * KWR_ONE + 1, NEW_BODY)
CASE(collision_cell, kwr_physics_desc, KWR_PHYSICS_DESC, desc.layer = layer_of_cells(4097),
     NEW_PHYSICS)
CASE(colliders, kwr_physics_desc, KWR_PHYSICS_DESC,
     (desc.colliders = &(kwr_collider_desc)KWR_COLLIDER_DESC, desc.collider_count = 65537),
     NEW_PHYSICS)
CASE(ray, kwr_ray_desc, KWR_RAY_DESC, desc.to.x = KWR_PIXELS(32767) + 1,
     kwr_physics_cast_ray(engine, physics(), &desc, &(kwr_ray_hit){0}))

static kwr_status make_strip(const kwr_piece_desc *piece, int32_t view) {
    kwr_lane_desc lane = KWR_LANE_DESC;
    kwr_strip_desc strip = KWR_STRIP_DESC;
    lane.view = (kwr_box){0, 0, KWR_PIXELS(view), KWR_ONE};
    strip.pieces = piece;
    strip.piece_count = 1;
    return kwr_strip_create(engine, scene, &lane, &strip, &(kwr_lane){0});
}

CASE(piece_weight, kwr_piece_desc, KWR_PIECE_DESC, (desc.length = 1, desc.weight = 4097),
     make_strip(&desc, 1))
CASE(piece_length, kwr_piece_desc, KWR_PIECE_DESC, desc.length = (1 << 18) + 1,
     make_strip(&desc, 1))

static kwr_status queued_items(void) {
    kwr_lane_desc lane = KWR_LANE_DESC;
    kwr_item_desc item = KWR_ITEM_DESC;
    kwr_lane track;
    lane.view = (kwr_box){0, 0, KWR_ONE, KWR_ONE};
    prepare(kwr_track_create(engine, scene, &lane, &track));
    for (int i = 0; i < 65536; i++) {
        item.distance = kwr_mix(i) % KWR_PIXELS(1000000);
        prepare(kwr_track_add(engine, track, &item));
    }
    return kwr_track_add(engine, track, &item);
}

#define NEW_TERRAIN kwr_terrain_create(engine, layer, &desc, &terrain)
static kwr_terrain terrain;

static kwr_status rules(void) {
    static kwr_rule_desc list[4097];
    for (size_t i = 0; i < KWR_COUNT(list); i++)
        list[i] = (kwr_rule_desc){sizeof *list, .pattern = "??? ?#? ???"};
    kwr_terrain_desc desc = KWR_TERRAIN_DESC;
    desc.rules = list;
    desc.rule_count = KWR_COUNT(list);
    return NEW_TERRAIN;
}

CASE(variants, kwr_terrain_desc, KWR_TERRAIN_DESC,
     (desc.sheet = KWR_SHEET_EDGE, desc.variants = calloc(65537, sizeof *desc.variants),
      desc.variant_count = 65537),
     NEW_TERRAIN)
CASE(stroke, kwr_terrain_desc, KWR_TERRAIN_DESC,
     (desc.sheet = KWR_SHEET_EDGE, prepare(NEW_TERRAIN)),
     kwr_terrain_paint(engine, terrain, &(kwr_rect){0, 0, 4097, 4096}))

static kwr_status make_pathfinder(kwr_surface_desc surface, uint32_t count, int32_t width) {
    static kwr_surface_desc *surfaces;
    surfaces = calloc(count, sizeof *surfaces);
    surface.layer = layer;
    for (uint32_t i = 0; i < count; i++) surfaces[i] = surface;
    kwr_pathfinder_desc desc = KWR_PATHFINDER_DESC;
    desc.area = (kwr_rect){0, 0, width, 4096};
    desc.surfaces = surfaces;
    desc.surface_count = count;
    return kwr_pathfinder_create(engine, scene, &desc, &(kwr_pathfinder){0});
}

static const kwr_tile_cost *different_costs(void) {
    static kwr_tile_cost costs[251];
    for (uint32_t i = 0; i < KWR_COUNT(costs); i++)
        costs[i] = (kwr_tile_cost){i + 1, i + 1, 99999 + i * 4096};
    return costs;
}

CASE(path_area, kwr_surface_desc, KWR_SURFACE_DESC, , make_pathfinder(desc, 1, 4097))
CASE(surfaces, kwr_surface_desc, KWR_SURFACE_DESC, , make_pathfinder(desc, 65, 1))
CASE(cost, kwr_surface_desc, KWR_SURFACE_DESC, desc.empty = 255 * KWR_ONE + 1,
     make_pathfinder(desc, 1, 1))
CASE(costs, kwr_surface_desc, KWR_SURFACE_DESC,
     (desc.costs = different_costs(), desc.cost_count = 251), make_pathfinder(desc, 1, 1))

static kwr_status make_mesh(int32_t side, const kwr_obstacle *obstacles, uint32_t count) {
    kwr_mesh_desc desc = KWR_MESH_DESC;
    desc.bounds = (kwr_box){0, 0, KWR_PIXELS(side), KWR_PIXELS(side)};
    desc.obstacles = obstacles;
    desc.obstacle_count = count;
    return kwr_mesh_create(engine, scene, &desc, &(kwr_mesh){0});
}

static kwr_status mesh_side(void) { return make_mesh((1 << 18) + 1, NULL, 0); }

static kwr_status obstacle_reach(void) {
    const kwr_point wall[] = {{0, 0}, {KWR_PIXELS((1 << 19) + 10), 0}};
    return make_mesh(8, &(kwr_obstacle){wall, 2, true}, 1);
}

static kwr_status mesh_corners(void) {
    enum { COUNT = (1 << 20) + 1 };
    kwr_point *points = malloc(COUNT * sizeof *points);
    for (int i = 0; i < COUNT; i++)
        points[i] = (kwr_point){(kwr_coord)i * KWR_ONE / 8, KWR_PIXELS(i % 2)};
    kwr_status status = make_mesh(1 << 18, &(kwr_obstacle){points, COUNT, true}, 1);
    free(points);
    return status;
}

static kwr_status mesh_crossings(void) {
    enum { EACH_WAY = 1025 };
    static kwr_point ends[2 * EACH_WAY][2];
    static kwr_obstacle walls[2 * EACH_WAY];
    for (int i = 0; i < 2 * EACH_WAY; i++) {
        kwr_coord at = KWR_PIXELS(2 + i / 2), far = KWR_PIXELS(EACH_WAY + 4);
        ends[i][0] = i % 2 ? (kwr_point){at, KWR_ONE} : (kwr_point){KWR_ONE, at};
        ends[i][1] = i % 2 ? (kwr_point){at, far} : (kwr_point){far, at};
        walls[i] = (kwr_obstacle){ends[i], 2, true};
    }
    return make_mesh(2 * EACH_WAY, walls, 2 * EACH_WAY);
}

CASE(sound_frames, kwr_sound_desc, KWR_SOUND_DESC,
     (desc.samples = (int16_t[]){0}, desc.frame_count = (1 << 29) + 1),
     kwr_sound_create(engine, &desc, &(kwr_sound){0}))

static kwr_status canvas_side(void) { return kwr_canvas_create(engine, 4097, 4096, &image); }

static kwr_status make_light(const kwr_light_desc *desc) {
    prepare(kwr_light_layer_create(engine, scene, NULL, &layer));
    return kwr_light_create(engine, layer, desc, &(kwr_light){0});
}

CASE(light_radius, kwr_light_desc, KWR_LIGHT_DESC, desc.radius = 2048 * KWR_ONE + 1,
     make_light(&desc))
CASE(light_steps, kwr_light_desc, KWR_LIGHT_DESC, desc.steps = 65, make_light(&desc))
CASE(scene_speed, kwr_scene_desc, KWR_SCENE_DESC, desc.speed = 16 * KWR_ONE + 1,
     kwr_scene_set(engine, scene, &desc))

static kwr_status pushes(void) {
    for (int i = 0; i < 64; i++) prepare(kwr_batch_push(engine, layer));
    return kwr_batch_push(engine, layer);
}

static kwr_status transform_scale(void) {
    prepare(kwr_batch_scale(engine, layer, (kwr_vec){16 * KWR_ONE, KWR_ONE}));
    return kwr_batch_scale(engine, layer, (kwr_vec){17 * KWR_ONE, KWR_ONE});
}

CASE(fallbacks, kwr_font_desc, KWR_FONT_DESC, (desc.fonts = (kwr_font[9]){0}, desc.font_count = 9),
     kwr_font_create(engine, &desc, &(kwr_font){0}))
CASE(font_size, kwr_font_file_desc, KWR_FONT_FILE_DESC, desc.pixel_size = 513,
     kwr_font_load_with(engine, "large.ttf", &desc, &(kwr_font){0}))

static kwr_status wall_entries(void) {
    kwr_walls_desc walls[64]; /* With `layer`, which is the first entry, that is 65. */
    for (size_t i = 0; i < KWR_COUNT(walls); i++) {
        walls[i] = (kwr_walls_desc)KWR_WALLS_DESC;
        walls[i].layer = layer;
    }
    kwr_physics_desc desc = KWR_PHYSICS_DESC;
    desc.walls = walls;
    desc.wall_count = KWR_COUNT(walls);
    return NEW_PHYSICS;
}

const limit_case call_limits[] = {LIMIT(far_position, "68719476736"),
                                  LIMIT(columns, "1073741824"),
                                  LIMIT(large_edit, "64 Mi"),
                                  LIMIT(thin_edit, "64 Mi"),
                                  LIMIT(image_side, "16384"),
                                  LIMIT(cell_side, "16384"),
                                  LIMIT(frame_side, "16384"),
                                  LIMIT(tiles, "1048576"),
                                  LIMIT(frames, "65536"),
                                  LIMIT(palettes, "255 palettes"),
                                  LIMIT(bulk_sprites, "4194304"),
                                  LIMIT(members, "16777216"),
                                  LIMIT(channel_time, "duration"),
                                  LIMIT(gravity_factor, "to 64"),
                                  LIMIT(filters, "16 filters"),
                                  LIMIT(filter_reach, "512"),
                                  LIMIT(blur_radius, "to 64"),
                                  LIMIT(pixelate_block, "to 64"),
                                  LIMIT(lines, "16384"),
                                  LIMIT(line_scroll, "16777216"),
                                  LIMIT(column_count, "16384"),
                                  LIMIT(column_scroll, "512"),
                                  LIMIT(cells_in_view, "2^24"),
                                  LIMIT(zoom, "to 64"),
                                  LIMIT(scroll_factor, "256"),
                                  LIMIT(body_side, "16384"),
                                  LIMIT(collision_cell, "4096"),
                                  LIMIT(bounciness, "to 16"),
                                  LIMIT(slope, "to 16"),
                                  LIMIT(colliders, "65536"),
                                  LIMIT(ray, "32767"),
                                  LIMIT(piece_weight, "4096"),
                                  LIMIT(piece_length, "262144"),
                                  LIMIT(queued_items, "65536"),
                                  LIMIT(rules, "4096"),
                                  LIMIT(variants, "65536"),
                                  LIMIT(stroke, "16 Mi"),
                                  LIMIT(path_area, "16 Mi"),
                                  LIMIT(surfaces, "64"),
                                  LIMIT(cost, "255"),
                                  LIMIT(costs, "250"),
                                  LIMIT(mesh_side, "262144"),
                                  LIMIT(obstacle_reach, "too far"),
                                  LIMIT(mesh_corners, "1048576"),
                                  LIMIT(mesh_crossings, "1048576"),
                                  LIMIT(sound_frames, "536870912"),
                                  LIMIT(canvas_side, "4096"),
                                  LIMIT(light_radius, "to 2048"),
                                  LIMIT(light_steps, "to 64"),
                                  LIMIT(scene_speed, "to 16"),
                                  LIMIT(pushes, "64"),
                                  LIMIT(transform_scale, "256"),
                                  LIMIT(fallbacks, "8"),
                                  LIMIT(font_size, "512"),
                                  LIMIT(wall_entries, "to 63"),
                                  {0}};

/* Lists of walls: layers of objects, drawn shapes, other grids, and paths that go by the same. */
#include "tests/logic/physics/rig.h"

#include <stdio.h>
#include <stdlib.h>

ENGINE_SUITE(walls);

static kwr_walls_desc list[3];
static uint32_t listed;
static char objects[4096];
static kwr_random dice;

static double any(double low, double high) {
    return low + (high - low) * kwr_random_below(&dice, 4096) / 4096;
}

/* The layer "tiles" is 10 by 10 cells, empty, and "things" has the objects. Tile 1 is plain, and
 * tile 2 is 32 pixels square, with those shapes. */
static void load(const char *grid, const char *shapes, const char *things) {
    static const uint8_t dot[58] = {
        'B', 'M', 58, [10] = 54, [14] = 40, [18] = 1, [22] = 1, [26] = 1, [28] = 24};
    static char text[8192], path[32];
    static int loads;
    static kwr_memory_file files[2] = {{"dot.bmp", dot, sizeof dot}};
    snprintf(path, sizeof path, "%d.tmx", loads++);
    snprintf(text, sizeof text,
             "<map %s width='10' height='10'>"
             "<tileset firstgid='1' name='rock' tilewidth='32' tileheight='32' columns='0'>"
             "<tile id='0' width='16' height='16'><image source='dot.bmp'/></tile>"
             "<tile id='1' width='32' height='32'><image source='dot.bmp'/>"
             "<objectgroup>%s</objectgroup></tile></tileset>"
             "<layer name='tiles' width='10' height='10'><data>%s</data></layer>"
             "<objectgroup name='things' offsetx='2'>%s</objectgroup></map>",
             grid, shapes, "", things);
    files[1] = (kwr_memory_file){path, text, strlen(text)};
    OK(kwr_files_set_memory(engine, files, 2));

    make_world(NULL, 0);
    kwr_map map;
    kwr_placement_desc placing = KWR_PLACEMENT_DESC;
    placing.all_dynamic = true;
    OK(kwr_map_load(engine, path, &map));
    OK(kwr_scene_add_map(engine, scene, map, &placing));
    list[0] = list[1] = list[2] = (kwr_walls_desc)KWR_WALLS_DESC;
    OK(kwr_scene_find_layer(engine, scene, "tiles", &list[0].layer));
    OK(kwr_scene_find_layer(engine, scene, "things", &list[1].layer));
    ground = list[0].layer;
    listed = 2;
}

static void collide(double gravity) {
    kwr_physics_desc desc = KWR_PHYSICS_DESC;
    desc.gravity = fixed(gravity);
    desc.walls = list;
    desc.wall_count = listed;
    OK(kwr_physics_set(engine, world, &desc));
}

#define SQUARE "orientation='orthogonal' tilewidth='16' tileheight='16'"

static const char *const GRIDS[] = {
    SQUARE,
    "orientation='isometric' tilewidth='32' tileheight='16'",
    "orientation='staggered' tilewidth='32' tileheight='16' staggeraxis='y' staggerindex='odd'",
    "orientation='staggered' tilewidth='24' tileheight='24' staggeraxis='x' staggerindex='even'",
    "orientation='hexagonal' tilewidth='24' tileheight='28' hexsidelength='14' staggeraxis='y' "
    "staggerindex='even'",
    "orientation='hexagonal' tilewidth='28' tileheight='24' hexsidelength='14' staggeraxis='x' "
    "staggerindex='odd'"};

static bool is_solid(double x, double y) {
    uint32_t count;
    OK(kwr_physics_find_walls(engine, world, box(x, y, 0, 0), NULL, 0, &count));
    return count;
}

static void put(int column, int row, kwr_cell cell) {
    OK(kwr_tiles_put(engine, ground, (kwr_place){column, row}, cell));
}

Test(walls, the_cells_of_every_orientation_are_solid_where_they_are) {
    for (size_t grid = 0; grid < KWR_COUNT(GRIDS); grid++) {
        load(GRIDS[grid], "", "");
        collide(0);
        for (int i = 0; i < 40; i++) put(any(0, 10), any(0, 10), 1);
        int solid = 0;
        for (int i = 0; i < 3000; i++) {
            double x = any(-20, 340) + 0.003, y = any(-20, 260) + 0.001;
            kwr_place place;
            kwr_cell cell;
            OK(kwr_tiles_to_cell(engine, ground, point(x, y), &place));
            OK(kwr_tiles_get(engine, ground, place, &cell));
            CHECK_THAT(is_solid(x, y) == (cell != 0), "grid %zu at %f, %f", grid, x, y);
            solid += cell != 0;
        }
        CHECK(solid > 100);
    }
}

Test(walls, a_tiles_shapes_count_exactly_and_beyond_its_cell) {
    load(SQUARE, "<object x='20' y='2'><polygon points='0,0 10,3 4,4 3,10'/></object>", "");
    collide(0);
    put(2, 2, 2); /* The tile covers 32 to 64 across, and 16 to 48 down. */
    CHECK(is_solid(53, 19) && is_solid(61, 20.9) && !is_solid(61, 20.6) && !is_solid(58, 24));
    CHECK(!is_solid(40, 40));
    put(2, 2, 2 | KWR_FLIP_X | KWR_FLIP_Y);
    CHECK(is_solid(43, 45) && !is_solid(53, 19));

    put(2, 2, 2);
    kwr_body_desc desc = body_at(100, 17);
    desc.velocity.x = fixed(-900);
    kwr_body body = add(desc);
    run(10);
    CHECK(get(body).position.x == fixed(62) && get(body).position.y == fixed(17));
}

Test(walls, objects_of_every_shape_are_walls_turned_or_not) {
    load(SQUARE, "<object x='0' y='24' width='8' height='8'/>",
         "<object id='1' x='8' y='10' width='20' height='10' rotation='90'/>"
         "<object id='2' x='98' y='0' width='100' height='40'><ellipse/></object>"
         "<object id='3' x='38' y='50'><polyline points='0,0 20,0 20,20'/></object>"
         "<object id='4' gid='2' x='98' y='164' width='64' height='64'/>"
         "<object id='5' x='0' y='100'><point/></object>"
         "<object id='6' x='0' y='120' width='9' height='9'><properties>"
         "<property name='collision' type='bool' value='false'/></properties></object>");
    collide(0);
    CHECK(is_solid(1, 29) && !is_solid(11, 15) && !is_solid(5, 125));
    for (int turn = 0; turn < 700; turn++) {
        double x = cos(turn / 100.0), y = sin(turn / 100.0);
        CHECK(is_solid(150 + 49.8 * x, 20 + 19.9 * y) &&
              !is_solid(150 + 50.01 * x, 20 + 20.01 * y));
    }
    CHECK(is_solid(115, 149) && !is_solid(117, 149) && !is_solid(115, 147));

    kwr_wall_name wall;
    kwr_ray_desc ray = {sizeof ray, 0, point(0, 60), point(99, 60), .tiles = true, .wall = &wall};
    kwr_ray_hit hit;
    for (int way = -1; way <= 1; way += 2) {
        OK(kwr_physics_cast_ray(engine, world, &ray, &hit));
        CHECK(hit.hit && hit.point.x == fixed(60) && hit.normal.x == way * KWR_ONE);
        CHECK(wall.object == 3 && wall.layer.id == list[1].layer.id);
        ray.from.x = fixed(99), ray.to.x = 0;
    }

    kwr_layer_desc look = KWR_LAYER_DESC;
    look.offset = point(52, 0);
    OK(kwr_layer_set(engine, list[1].layer, &look));
    CHECK(!is_solid(1, 29) && is_solid(51, 29));
    OK(kwr_remove(engine, list[1].layer.id));
    CHECK(!is_solid(51, 29));
    CHECK(!strstr(logged(engine), "wall"));
}

Test(walls, a_shape_that_cannot_be_a_wall_is_named_once) {
    load(SQUARE, "<object id='7' x='3' y='3'/>",
         "<object id='1' name='knot' x='0' y='0'><polygon points='0,0 9,9 9,0 0,9'/></object>"
         "<object id='2' x='20' y='0' width='9' height='0'/>"
         "<object id='3' x='40' y='0' width='9' height='9'/>");
    collide(0);
    collide(GRAVITY);
    OK(kwr_remove(engine, add(body_at(0, 0)).id));
    CHECK(is_solid(45, 5) && !is_solid(3, 4));

    const char *knot = strstr(logged(engine), "object 1 (\"knot\") of layer \"things\" cannot be "
                                              "a wall: the polygon crosses itself");
    CHECK(knot && !strstr(knot + 20, "knot"));
    CHECK(strstr(logged(engine), "object 2 of layer \"things\" cannot be a wall: it is empty"));
    CHECK(strstr(logged(engine), "object 7 of tile 1 of tileset \"rock\" cannot be a wall"));
}

Test(walls, a_body_slides_along_seams_and_slants_at_an_even_pace) {
    for (int variant = 0; variant < 12; variant++) {
        load(GRIDS[variant / 2 % 2], "", "");
        for (int column = 0; column < 10; column++) put(column, 9, 1);
        collide(0);
        bool slanted = variant / 2 % 2;
        kwr_body_desc desc = slanted ? body_at(30, 62) : body_at(4, 130);
        desc.round = variant % 2;
        kwr_body body = add(desc);
        kwr_vec push = vec(40 + variant, 90);
        double pace = slanted ? (real(push.x) * 2 + 90) * 2 / 5 / 60 : real(push.x) / 60;
        for (int step = 0; step < 90; step++) {
            kwr_coord before = get(body).position.x;
            SET(body, velocity, push);
            run(1);
            if (step > 30) CHECK_NEAR(get(body).position.x - before, pace);
            if (step > 30) CHECK_EQ(get(body).blocked, KWR_SIDE_BOTTOM);
        }
    }
}

Test(walls, shapes_that_miss_each_other_by_a_hair_are_still_a_floor) {
    load(SQUARE, "",
         "<object x='0' y='50' width='30' height='9'/>"
         "<object x='30.1' y='49.7' width='30' height='9'/>"
         "<object x='60' y='49' width='30' height='9'/>");
    collide(GRAVITY);
    kwr_body body = add(body_at(4, 42));
    for (int step = 0; step < 300; step++) {
        SET(body, velocity.x, fixed(15));
        run(1);
        CHECK(get(body).standing);
    }
    CHECK_EQ(get(body).position.x, fixed(54));
}

/* A room with tiles, a finer layer that is offset, and objects. */
static void make_random_room(size_t grid) {
    int at = 0;
    for (int i = 0; i < 4; i++) {
        static const char *const kinds[] = {"", "<ellipse/>",
                                            "<polygon points='0,0 30,5 9,9 4,25'/>",
                                            "<polyline points='0,0 25,0 40,20'/>"};
        at += snprintf(
            objects + at, sizeof objects - at,
            "<object id='%d' x='%f' y='%f' width='%f' height='%f' rotation='%f'>%s</object>", i + 1,
            any(0, 160), any(0, 160), any(2, 40), any(2, 40), any(0, 360), kinds[i]);
    }
    load(GRIDS[grid], "<object x='8' y='10' width='20' height='12'><ellipse/></object>", objects);
    for (int i = 0; i < 8; i++) put(any(0, 10), any(0, 10), 1 + i % 2 + (i / 2 % 2) * KWR_FLIP_X);

    kwr_tile_layer_desc fine = KWR_TILE_LAYER_DESC;
    fine.cell_width = fine.cell_height = 5;
    fine.dynamic = true;
    kwr_layer_desc look = KWR_LAYER_DESC;
    look.offset = point(1.5, 2);
    OK(kwr_tile_layer_create(engine, scene, &fine, &list[2].layer));
    OK(kwr_layer_set(engine, list[2].layer, &look));
    listed = 3;
    collide(0);
}

/* Gives whether there was a path. */
static bool follow(const kwr_point *path, uint32_t count, double radius, int seed) {
    if (count < 2) return false;
    kwr_body_desc desc = body_at(real(path->x) - radius, real(path->y) - radius);
    desc.extent = vec(2 * radius, 2 * radius);
    desc.round = true;
    kwr_body body = add(desc);
    for (uint32_t i = 1; i < count; i++) {
        double x = real(path[i].x - path[i - 1].x), y = real(path[i].y - path[i - 1].y);
        int steps = (int)(hypot(x, y) / 3) + 1;
        for (int step = 0; step < steps; step++) {
            SET(body, velocity, vec(x / steps * 60, y / steps * 60));
            run(1);
        }
        desc = get(body);
        double off = hypot(real(desc.position.x - path[i].x) + radius,
                           real(desc.position.y - path[i].y) + radius);
        CHECK_THAT(off < 0.05, "seed %d: stopped %f short of point %u", seed, off, i);
    }
    OK(kwr_remove(engine, body.id));
    return true;
}

static bool follow_mesh(kwr_mesh mesh, double radius, int seed) {
    kwr_point path[256];
    kwr_path_result result;
    kwr_mesh_path_desc query = {sizeof query, true, point(any(0, 200), any(0, 160)),
                                point(any(0, 200), any(0, 160))};
    bool open;
    OK(kwr_mesh_is_open(engine, mesh, query.start, &open));
    if (!open) return false;
    OK(kwr_mesh_find(engine, mesh, &query, path, 256, &result));
    return follow(path, result.count, radius, seed);
}

static bool follow_cells(kwr_pathfinder finder, double radius, int seed) {
    kwr_place places[100];
    kwr_point path[100];
    kwr_path_result result;
    kwr_path_desc query = {
        sizeof query, {any(0, 10), any(0, 10)}, {any(0, 10), any(0, 10)}, .nearest = true};
    if (kwr_pathfinder_find(engine, finder, &query, places, 100, &result) != KWR_OK) return false;
    for (uint32_t i = 0; i < result.count; i++) {
        kwr_box cell;
        OK(kwr_tiles_to_world(engine, ground, places[i], &cell));
        path[i] = (kwr_point){cell.x + cell.width / 2, cell.y + cell.height / 2};
    }
    return follow(path, result.count, radius, seed);
}

Test(walls, a_body_that_follows_a_path_from_the_same_list_is_never_stopped) {
    int by_mesh = 0, by_cells = 0;
    for (int seed = 0; seed < 120; seed++) {
        dice.state = seed;
        make_random_room(seed % KWR_COUNT(GRIDS));
        double radius = any(1, 6);
        kwr_mesh_desc ground_desc = {sizeof ground_desc, fixed(radius), .walls = list,
                                     .wall_count = 3};
        kwr_pathfinder_desc cells_desc = {sizeof cells_desc, .walls = list, .wall_count = 3};
        kwr_mesh mesh;
        kwr_pathfinder finder;
        OK(kwr_mesh_create(engine, scene, &ground_desc, &mesh));
        OK(kwr_pathfinder_create(engine, scene, &cells_desc, &finder));

        for (int trip = 0; trip < 8; trip++) {
            OK(kwr_tiles_put(engine, list[2].layer, (kwr_place){any(0, 32), any(0, 32)}, 1));
            by_mesh += follow_mesh(mesh, radius, seed);
            by_cells += follow_cells(finder, radius, seed);
        }
        OK(kwr_remove(engine, scene.id));
    }
    CHECK_THAT(by_mesh > 300 && by_cells > 300, "only %d and %d paths", by_mesh, by_cells);
}

Test(walls, a_list_survives_a_state_and_running_out_of_memory) {
    make_random_room(0);
    kwr_point corners[] = {point(0, 200), point(99, 190), point(50, 220)};
    list[2] = (kwr_walls_desc){sizeof *list, .obstacles = &(kwr_obstacle){corners, 3, false},
                               .obstacle_count = 1};
    kwr_physics_desc desc = {sizeof desc, fixed(GRAVITY), .walls = list, .wall_count = 3};
    saved_state before = save_state(engine);
    for (long count = 0;; count++) {
        fail_allocation_after(engine, count);
        kwr_status status = kwr_physics_set(engine, world, &desc);
        fail_allocation_after(engine, -1);
        if (status == KWR_OK) break;
        saved_state now = save_state(engine);
        CHECK(status == KWR_ERR_MEMORY && same_state(before, now));
        free(now.bytes);
    }
    free(before.bytes);

    kwr_body_desc ball = body_at(60, 170);
    ball.round = true;
    kwr_body body = add(ball);
    saved_state state = save_state(engine);
    run(40);
    kwr_point end = get(body).position;
    CHECK(get(body).standing);
    OK(kwr_remove(engine, scene.id));
    OK(kwr_state_restore(engine, state.bytes, state.size));
    run(40);
    CHECK(get(body).position.x == end.x && get(body).position.y == end.y);
    free(state.bytes);
}

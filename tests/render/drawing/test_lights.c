/* Lights against kawara/light.h, worked out here in floating point: the formula for brightness, and
 * for shadows a ray that is marched from the light to each pixel. */
#include "studio.h"

#include <math.h>
#include <stdlib.h>

ENGINE_SUITE(lights);

static studio in;
static photo seen;

static void open_night(kwr_color background, kwr_rgb ambient, const kwr_walls_desc *walls,
                       int count) {
    if (!in.scene.id || !kwr_exists(engine, in.scene.id)) in = open_studio(background);
    kwr_light_layer_desc desc = {sizeof desc, ambient, walls, count};
    OK(kwr_light_layer_create(engine, in.scene, &desc, &in.lighting));
}

static kwr_light add_light(kwr_light_desc desc) {
    kwr_light light;
    OK(kwr_light_create(engine, in.lighting, &desc, &light));
    return light;
}

static kwr_light_desc lamp_at(double x, double y, double radius) {
    kwr_light_desc desc = KWR_LIGHT_DESC;
    desc.position = AT(x, y);
    desc.radius = radius * KWR_ONE;
    return desc;
}

static double between(kwr_random *random, double low, double high) {
    return low + (high - low) * (kwr_mix(++random->state) >> 11) / 0x1p53;
}

typedef struct place {
    double x, y;
} place;

static double view_zoom = 1, view_angle;

/* The point of the world at the middle of a pixel, for a camera that has not scrolled. */
static place world_at(int x, int y) {
    const double across = x + 0.5 - STUDIO_WIDTH / 2.0, down = y + 0.5 - STUDIO_HEIGHT / 2.0;
    const double c = cos(view_angle) / view_zoom, s = sin(view_angle) / view_zoom;
    return (place){STUDIO_WIDTH / 2.0 + across * c + down * s,
                   STUDIO_HEIGHT / 2.0 - across * s + down * c};
}

static void pick_view(kwr_random *random, int round) {
    view_zoom = round % 3 == 1 ? between(random, 0.6, 2.5) : 1;
    view_angle = round % 4 == 2 ? between(random, 0, 6.28) : 0;
    EDIT_CAMERA(in.camera, desc.zoom = view_zoom * KWR_ONE,
                desc.rotation = view_angle / (2 * M_PI) * KWR_TURN);
}

static place from_light(const kwr_light_desc *light, place at) {
    return (place){at.x - light->position.x / 65536.0, at.y - light->position.y / 65536.0};
}

static double brightness(const kwr_light_desc *light, place at) {
    const place away = from_light(light, at);
    const double radius = light->radius / 65536.0, core = radius * (1 - light->falloff / 65536.0);
    const double t = (radius * radius - away.x * away.x - away.y * away.y) /
                     fmax(radius * radius - core * core, 1e-9);
    return pow(fmin(fmax(t, 0), 1), 2);
}

static int channel(uint32_t color, int index) { return color >> 8 * index & 255; }

Test(lights, add_up_by_the_formula_and_multiply_the_picture) {
    const kwr_color ground = 0xffffe0a0, ambient = 0x102040;
    for (int round = 0; round < 24; round++) {
        kwr_random random = {kwr_mix(round)};
        open_night(ground, ambient, NULL, 0);
        pick_view(&random, round);
        kwr_light_desc lamps[3];
        for (int i = 0; i < 3; i++) {
            lamps[i] =
                lamp_at(between(&random, -10, 110), 0, between(&random, 8, round ? 70 : 900));
            lamps[i].position.y = between(&random, -10, 85) * KWR_ONE;
            lamps[i].color = between(&random, 0, 0xffffff);
            lamps[i].intensity = between(&random, 0.2, 2) * KWR_ONE;
            lamps[i].falloff = between(&random, 0.1, 1) * KWR_ONE;
            add_light(lamps[i]);
        }

        take_photo(&seen);
        EACH_PIXEL(x, y)
        for (int part = 0; part < 3; part++) {
            double light = channel(ambient, part);
            for (int i = 0; i < 3; i++)
                light += channel(lamps[i].color, part) * (lamps[i].intensity / 65536.0) *
                         brightness(&lamps[i], world_at(x, y));
            const double wanted = fmin(light, 255) * channel(ground, part) / 255;
            CHECK_THAT(fabs(channel(seen.at[y][x], part) - wanted) < 3.5,
                       "round %d: %d, %d is %06x; channel %d should be %.1f", round, x, y,
                       seen.at[y][x], part, wanted);
        }
        OK(kwr_remove(engine, in.scene.id));
    }
}

Test(lights, steps_are_the_nearest_level_and_dithering_keeps_the_mean) {
    open_night(0xffffffff, 0, NULL, 0);
    kwr_light_desc lamp = lamp_at(50, 37, 200);
    lamp.position.x = KWR_PIXELS(-40);
    lamp.steps = 5;
    lamp.dither = false;
    const kwr_light light = add_light(lamp);
    take_photo(&seen);
    EACH_PIXEL(x, y) {
        const double exact = brightness(&lamp, world_at(x, y)) * 5;
        if (fabs(exact - floor(exact) - 0.5) > 0.01)
            CHECK_EQ(channel(seen.at[y][x], 0), 51 * lround(exact));
    }

    EDIT_LIGHT(light, desc.dither = true);
    take_photo(&seen);
    for (int top = 0; top + 4 <= STUDIO_HEIGHT; top += 4)
        for (int left = 0; left + 4 <= STUDIO_WIDTH; left += 4) {
            double error = 0;
            for (int i = 0; i < 16; i++) {
                const int x = left + i % 4, y = top + i / 4, level = channel(seen.at[y][x], 0);
                CHECK_EQ(level % 51, 0);
                error += (level - 255 * brightness(&lamp, world_at(x, y))) / 16;
            }
            CHECK_THAT(fabs(error) < 5, "the block at %d, %d is off by %.1f", left, top, error);
        }
}

Test(lights, a_cone_is_its_spread_wide_about_its_angle) {
    for (int round = 0; round < 60; round++) {
        kwr_random random = {kwr_mix(round + 100)};
        open_night(0xffffffff, 0, NULL, 0);
        pick_view(&random, round);
        kwr_light_desc lamp = lamp_at(round % 2 ? 50.5 : between(&random, 20, 80), 37.5, 400);
        lamp.falloff = 0;
        lamp.angle = (round < 16 ? round / 8.0 : between(&random, -2, 2)) * KWR_TURN;
        lamp.spread = (round < 16 ? (1 + round % 3) / 4.0 : between(&random, 0, 1)) * KWR_TURN;
        add_light(lamp);

        take_photo(&seen);
        EACH_PIXEL(x, y) {
            const place away = from_light(&lamp, world_at(x, y));
            const double off =
                fabs(remainder(atan2(away.y, away.x) - lamp.angle * 2 * M_PI / KWR_TURN, 2 * M_PI));
            const double inside = (lamp.spread * M_PI / KWR_TURN - off) * hypot(away.x, away.y);
            CHECK_THAT(fabs(inside) < 0.05 ||
                           seen.at[y][x] == (inside > 0 ? 0xffffffff : 0xff000000),
                       "round %d: %d, %d is %08x", round, x, y, seen.at[y][x]);
        }
        OK(kwr_remove(engine, in.scene.id));
    }
}

/* Cells of 8 pixels: 1 is a block, and 2 a slope that is solid below its rising diagonal. */
enum { COLUMNS = 13, ROWS = 10, CELL = 8 };
static kwr_cell cells[ROWS][COLUMNS];
static bool has_wedge;
static const place WEDGE[3] = {{300, -40}, {300, 60}, {70, 30}};

static bool is_solid(place at) {
    bool in_wedge = has_wedge;
    for (int i = 0; i < 3; i++) {
        const place a = WEDGE[i], b = WEDGE[(i + 1) % 3];
        in_wedge &= (b.x - a.x) * (at.y - a.y) > (b.y - a.y) * (at.x - a.x);
    }
    const int column = floor(at.x / CELL), row = floor(at.y / CELL);
    if (in_wedge || column < 0 || row < 0 || column >= COLUMNS || row >= ROWS) return in_wedge;
    return cells[row][column] == 1 ||
           (cells[row][column] == 2 && at.x - column * CELL + at.y - row * CELL > CELL);
}

/* Whether the ray has left a wall that it did not start in. */
static bool is_shaded(place from, place to, int marches) {
    bool inside = is_solid(from);
    int exits = -inside;
    for (int i = 1; i <= marches && exits < 1; i++) {
        const bool now = is_solid((place){from.x + (to.x - from.x) * i / marches,
                                          from.y + (to.y - from.y) * i / marches});
        exits += inside && !now;
        inside = now;
    }
    return exits >= 1;
}

/* A pixel on the very edge of a shadow may go either way. */
static bool may_be(bool shaded, place from, place to) {
    if (is_shaded(from, to, 200) == shaded) return true;
    for (int i = 0; i < 9; i++)
        if (is_shaded(from, (place){to.x + (i % 3 - 1) * 0.2, to.y + floor(i / 3.0 - 1) * 0.2},
                      4000) == shaded)
            return true;
    return false;
}

static kwr_walls_desc walls_of_cells(void) {
    static const kwr_collider_desc shapes[] = {
        {sizeof shapes[0], 1, 1, .type = KWR_COLLIDER_BLOCK},
        {sizeof shapes[0], 2, 1, KWR_COLLIDER_SLOPE, .from = {0, KWR_ONE}, .to = {KWR_ONE, 0}}};
    kwr_tile_layer_desc grid = KWR_TILE_LAYER_DESC;
    grid.columns = COLUMNS;
    grid.rows = ROWS;
    grid.cell_width = grid.cell_height = CELL;
    grid.cells = cells[0];
    grid.dynamic = true;
    kwr_walls_desc walls = KWR_WALLS_DESC;
    OK(kwr_tile_layer_create(engine, in.scene, &grid, &walls.layer));
    walls.colliders = shapes;
    walls.collider_count = 2;
    return walls;
}

Test(lights, shadows_begin_where_a_ray_leaves_a_wall) {
    int shaded = 0, started_inside = 0;
    for (int round = 0; round < 24; round++) {
        kwr_random random = {kwr_mix(round + 200)};
        has_wedge = round % 4 == 3;
        for (int i = 0; i < ROWS * COLUMNS; i++) {
            const double roll = has_wedge && i % COLUMNS > 7 ? 1 : between(&random, 0, 1);
            cells[i / COLUMNS][i % COLUMNS] = roll < 0.15 ? 1 : roll < 0.21 && round % 2 ? 2 : 0;
        }
        kwr_light_desc lamp = lamp_at(between(&random, 10, 60), 0, 200);
        lamp.position.y = between(&random, 10, 65) * KWR_ONE;
        const place from = {lamp.position.x / 65536.0, lamp.position.y / 65536.0};
        if (round % 5 == 0) cells[(int)from.y / CELL][(int)from.x / CELL] = 1;
        started_inside += is_solid(from);

        in = open_studio(0xffffffff);
        const kwr_point wedge[] = {AT(300, -40), AT(300, 60), AT(70, 30)};
        kwr_walls_desc walls[] = {walls_of_cells(), KWR_WALLS_DESC};
        walls[1].obstacles = &(kwr_obstacle){wedge, 3, false};
        walls[1].obstacle_count = 1;
        open_night(0, 0, walls, 1 + has_wedge);
        pick_view(&random, round);
        lamp.falloff = 0;
        lamp.shadows = true;
        add_light(lamp);

        take_photo(&seen);
        EACH_PIXEL(x, y) {
            const bool dark = seen.at[y][x] == 0xff000000;
            shaded += dark;
            CHECK_THAT((dark || seen.at[y][x] == 0xffffffff) && may_be(dark, from, world_at(x, y)),
                       "round %d: %d, %d is %08x", round, x, y, seen.at[y][x]);
        }
        OK(kwr_remove(engine, in.scene.id));
    }
    CHECK(shaded > 24 * 1000 && started_inside >= 5);
}

Test(lights, the_walls_of_physics_cast_shadows_and_an_edit_shows_at_once) {
    memset(cells, 0, sizeof cells);
    for (int row = 0; row < ROWS; row++) cells[row][6] = 1;
    in = open_studio(0xffffffff);
    kwr_physics_desc physics = KWR_PHYSICS_DESC;
    physics.layer = walls_of_cells().layer;
    OK(kwr_physics_create(engine, in.scene, &physics, &(kwr_physics){0}));
    open_night(0, 0, NULL, 0);

    /* Right on the wall's face, it is on that side of it. */
    kwr_light_desc lamp = lamp_at(48, 36, 60);
    lamp.falloff = 0;
    lamp.shadows = true;
    add_light(lamp);
    take_photo(&seen);
    CHECK(seen.at[36][40] == 0xffffffff && seen.at[36][55] == 0xffffffff);
    CHECK_EQ(seen.at[36][56], 0xff000000);

    OK(kwr_tiles_put(engine, physics.layer, (kwr_place){6, 4}, 0));
    take_photo(&seen);
    CHECK_EQ(seen.at[36][70], 0xffffffff);
}

Test(lights, one_follows_a_sprite_and_goes_with_it) {
    open_night(0xffffffff, 0, NULL, 0);
    kwr_sprite sprite;
    OK(kwr_sprite_create(engine, in.batch, &(kwr_sprite_desc)KWR_SPRITE_DESC, &sprite));
    kwr_light_desc lamp = lamp_at(10, 0, 3);
    lamp.falloff = 0;
    lamp.follow = sprite.id;
    const kwr_light light = add_light(lamp);
    take_photo(&seen);

    EDIT(sprite, KWR_SPRITE_DESC, sprite, desc.position = AT(40, 30));
    take_photo(&seen);
    CHECK(seen.at[30][50] == 0xffffffff && seen.at[0][10] == 0xff000000);

    OK(kwr_remove(engine, sprite.id));
    take_photo(&seen);
    CHECK_EQ(seen.at[30][50], 0xff000000);
    OK(kwr_step(engine));
    CHECK(!kwr_exists(engine, light.id));

    lamp.follow = in.camera.id;
    FAILS(kwr_light_create(engine, in.lighting, &lamp, &(kwr_light){0}), KWR_ERR_HANDLE, "or body");
}

Test(lights, leave_alone_what_is_clear_or_in_front_or_in_screen_space) {
    open_night(0, 0x804020, NULL, 0);
    kwr_layer layers[3] = {in.batch};
    for (int i = 0; i < 3; i++) {
        if (i) OK(kwr_batch_layer_create(engine, in.scene, NULL, &layers[i]));
        OK(kwr_batch_rectangle(engine, layers[i], (kwr_box){KWR_PIXELS(i), 0, KWR_ONE, KWR_ONE},
                               &(kwr_shape_desc)KWR_SHAPE_DESC));
    }
    EDIT_LAYER(layers[1], desc.screen_space = true);
    EDIT_LAYER(layers[2], desc.z = KWR_LIGHT_LAYER_Z + 1);
    take_photo(&seen);
    CHECK(!memcmp(seen.at[0], (uint32_t[]){0xff804020, 0xffffffff, 0xffffffff, 0}, 16));

    /* Half of the layer is half of the way from white. */
    EDIT_LAYER(in.lighting, desc.alpha = 128);
    take_photo(&seen);
    CHECK_EQ(seen.at[0][0], 0xffbf9f8f);
}

Test(lights, move_with_the_tiles_by_whole_pixels) {
    static photo before;
    memset(cells, 0, sizeof cells);
    cells[4][8] = cells[2][4] = 1;
    in = open_studio(0xffffffff);
    const kwr_walls_desc walls = walls_of_cells();
    open_night(0, 0x101010, &walls, 1);
    kwr_light_desc lamp = lamp_at(50.3, 36.6, 80);
    lamp.steps = 3;
    lamp.shadows = true;
    add_light(lamp);
    take_photo(&before);

    EDIT_CAMERA(in.camera, desc.scroll = AT(2.8, 1.3));
    take_photo(&seen);
    for (int y = 0; y + 1 < STUDIO_HEIGHT; y++)
        CHECK(!memcmp(seen.at[y], before.at[y + 1] + 3, (STUDIO_WIDTH - 3) * sizeof(uint32_t)));
}

Test(lights, the_largest_and_the_smallest_can_be_drawn) {
    memset(cells, 0, sizeof cells);
    cells[4][7] = 1;
    in = open_studio(0xffffffff);
    const kwr_walls_desc walls = walls_of_cells();
    open_night(0, 0, &walls, 1);
    kwr_light_desc lamp = lamp_at(-1500, 36, 2048);
    lamp.falloff = 0;
    lamp.shadows = true;
    const kwr_light light = add_light(lamp);
    EDIT_CAMERA(in.camera, desc.zoom = KWR_ZOOM_MAX, desc.scroll = AT(64 - 50.5, -1.5));
    take_photo(&seen);
    CHECK(seen.at[30][45] == 0xffffffff && seen.at[30][55] == 0xff000000);

    for (kwr_fixed radius = -KWR_ONE; radius <= KWR_ONE; radius += KWR_ONE / 64) {
        EDIT_LIGHT(light, desc.radius = radius, desc.position = AT(64, 20));
        EDIT_CAMERA(in.camera, desc.zoom = KWR_ONE, desc.scroll = AT(0, 0));
        take_photo(&seen);
        CHECK_EQ(seen.at[20][64] == 0xffffffff, radius > 0.71 * KWR_ONE);
    }
}

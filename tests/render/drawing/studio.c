#include "studio.h"

kwr_color art_at(int x, int y) {
    const uint32_t noise = (uint32_t)kwr_mix(y * 32 + x + 1);
    if (y < 16) return noise | 0xff000000;
    return x >= 16 ? noise | 0x20000000 : noise >> 30 ? noise | 0xff000000 : 0;
}

studio open_studio(kwr_color background) {
    studio made = {0};
    kwr_camera_desc camera = KWR_CAMERA_DESC;
    camera.viewport = (kwr_rect){0, 0, STUDIO_WIDTH, STUDIO_HEIGHT};
    camera.background = background;
    OK(kwr_scene_create(engine, NULL, &made.scene));
    OK(kwr_camera_create(engine, made.scene, &camera, &made.camera));
    OK(kwr_batch_layer_create(engine, made.scene, NULL, &made.batch));

    kwr_color pixels[32 * 32];
    for (int i = 0; i < 32 * 32; i++) pixels[i] = art_at(i % 32, i / 32);
    kwr_image_desc image = {sizeof image, KWR_IMAGE_ARGB, 32, 32, .pixels = pixels};
    OK(kwr_image_create(engine, &image, &made.image));
    kwr_tileset_desc grid = {sizeof grid, .image = made.image, .tile_width = 16, .tile_height = 16};
    OK(kwr_tileset_create(engine, &grid, &made.tileset));
    return made;
}

void take_photo(photo *out) {
    const kwr_rect all = {0, 0, STUDIO_WIDTH, STUDIO_HEIGHT};
    OK(kwr_render(engine, &(kwr_target){out->at, sizeof out->at[0], KWR_ARGB8888, all}));
}

static int32_t pick(kwr_random *random, int32_t low, int32_t high) {
    return low + (int32_t)(kwr_mix(++random->state) % (uint32_t)(high - low + 1));
}

static bool one_in(kwr_random *random, int32_t count) { return pick(random, 1, count) == 1; }

static kwr_point some_point(kwr_random *random) {
    const kwr_coord x = pick(random, -20 * KWR_ONE, 120 * KWR_ONE);
    return (kwr_point){x, pick(random, -20 * KWR_ONE, 95 * KWR_ONE)};
}

static kwr_rect some_rect(kwr_random *random, int32_t side) {
    const int32_t x = pick(random, -3, side / 2), y = pick(random, -3, side / 2);
    const int32_t width = pick(random, -side / 6, side);
    return (kwr_rect){x, y, width, pick(random, 1, side)};
}

static void change_light(kwr_light light, kwr_random *random) {
    kwr_light_desc desc = KWR_LIGHT_DESC;
    desc.position = some_point(random);
    desc.color = pick(random, 0, 0xffffff);
    desc.radius = pick(random, 0, 70 * KWR_ONE);
    desc.intensity = pick(random, 0, one_in(random, 4) ? 8 * KWR_ONE : KWR_ONE);
    desc.falloff = one_in(random, 5) ? 0 : pick(random, 0, KWR_ONE);
    desc.angle = pick(random, -KWR_TURN, KWR_TURN);
    if (one_in(random, 3)) desc.spread = pick(random, 0, KWR_TURN);
    if (one_in(random, 2)) desc.steps = pick(random, 1, one_in(random, 2) ? 6 : 64);
    desc.dither = one_in(random, 2);
    desc.shadows = !one_in(random, 4);
    OK(kwr_light_set(engine, light, &desc));
}

/* Runs are long enough for the fast ways of bulk sprites. */
static void refill_batch(const studio *in, kwr_random *random) {
    OK(kwr_batch_clear(engine, in->batch));
    for (int run = 0; run < 4; run++) {
        kwr_sprite_desc sprite = KWR_SPRITE_DESC;
        sprite.tileset = one_in(random, 4) ? in->canvas_tiles : in->tileset;
        if (one_in(random, 2)) sprite.blend = pick(random, 0, KWR_BLEND_ERASE);
        if (one_in(random, 3)) sprite.source = some_rect(random, 16);
        if (one_in(random, 2)) sprite.clip = some_rect(random, 90);
        if (one_in(random, 4)) sprite.rotation = pick(random, 0, KWR_TURN);
        sprite.flip_diagonal = one_in(random, 3);
        for (int left = one_in(random, 2) ? 12 : 1; left > 0; left--) {
            sprite.position = some_point(random);
            sprite.tile = pick(random, 0, 3);
            sprite.flip_x = one_in(random, 2);
            OK(kwr_batch_add(engine, in->batch, &sprite, 1));
        }
    }
}

static kwr_layer add_tiles(const studio *in, kwr_random *random, int32_t filled_one_in) {
    kwr_cell cells[12 * 10];
    for (int i = 0; i < 12 * 10; i++)
        cells[i] = one_in(random, filled_one_in) ? pick(random, 1, 2) : 0;
    kwr_tile_layer_desc grid = KWR_TILE_LAYER_DESC;
    grid.columns = 12;
    grid.rows = 10;
    grid.cell_width = grid.cell_height = 16;
    grid.tileset = filled_one_in == 1 ? in->canvas_tiles : in->tileset;
    grid.cells = cells;
    grid.dynamic = filled_one_in != 1;
    kwr_layer layer;
    OK(kwr_tile_layer_create(engine, in->scene, &grid, &layer));
    EDIT_LAYER(layer, desc.z = -1, desc.offset = AT(-30, -30));
    return layer;
}

static void add_filter(const studio *in, kwr_random *random) {
    const kwr_id owners[] = {in->camera.id, in->lighting.id, in->batch.id, in->walls.id};
    kwr_filter_desc desc = KWR_FILTER_DESC;
    OK(kwr_filter_add_preset(engine, &desc, KWR_PRESET_SEPIA, KWR_ONE));
    if (one_in(random, 2)) desc.type = one_in(random, 3) ? KWR_FILTER_MASK : KWR_FILTER_BLUR;
    desc.layer = one_in(random, 2) ? in->lighting : in->ground;
    desc.internal = one_in(random, 2);
    OK(kwr_filter_create(engine, owners[pick(random, 0, 3)], &desc, &(kwr_filter){0}));
}

static void add_wave(kwr_layer layer) {
    kwr_line_desc line = KWR_LINE_DESC;
    for (uint32_t y = 0; y < STUDIO_HEIGHT; y++) {
        line.scroll_x = y / 3 % 5;
        OK(kwr_lines_set(engine, layer, y, &line, 1));
    }
}

studio open_random_studio(kwr_random *random) {
    studio in = open_studio(one_in(random, 2) ? 0xff607080 : 0);
    OK(kwr_canvas_create(engine, 32, 32, &in.canvas));
    OK(kwr_canvas_clear(engine, in.canvas, 0xffc0b0a0));
    kwr_tileset_desc grid = {sizeof grid, .image = in.canvas, .tile_width = 16, .tile_height = 16};
    OK(kwr_tileset_create(engine, &grid, &in.canvas_tiles));
    in.ground = add_tiles(&in, random, 1);
    in.walls = add_tiles(&in, random, 5);

    kwr_walls_desc walls = KWR_WALLS_DESC;
    walls.layer = in.walls;
    kwr_light_layer_desc lighting = {sizeof lighting, pick(random, 0, 0xffffff) & 0x7f7f7f, &walls,
                                     1};
    OK(kwr_light_layer_create(engine, in.scene, &lighting, &in.lighting));
    for (size_t i = 0; i < KWR_COUNT(in.lights); i++) {
        OK(kwr_light_create(engine, in.lighting, &(kwr_light_desc)KWR_LIGHT_DESC, &in.lights[i]));
        change_light(in.lights[i], random);
    }

    OK(kwr_text_create(engine, in.batch, "Lamps and\nshadows", NULL, &in.text));
    refill_batch(&in, random);
    if (one_in(random, 3)) add_filter(&in, random);
    if (one_in(random, 5)) add_wave(one_in(random, 2) ? in.lighting : in.batch);
    return in;
}

static void change_view(const studio *in, kwr_random *random) {
    EDIT_CAMERA(in->camera, {
        desc.scroll.x += pick(random, -3 * KWR_ONE, 3 * KWR_ONE);
        if (one_in(random, 4))
            desc.zoom = one_in(random, 2) ? KWR_ONE : pick(random, 40000, 150000);
        if (one_in(random, 6)) desc.rotation = one_in(random, 2) ? 0 : pick(random, 0, KWR_TURN);
    });
}

static void change_layer(const studio *in, kwr_random *random) {
    const kwr_layer layers[] = {in->ground, in->walls, in->batch, in->lighting};
    const kwr_layer layer = layers[pick(random, 0, 3)];
    EDIT_LAYER(layer, {
        desc.clip = one_in(random, 3) ? (kwr_rect){0} : some_rect(random, 90);
        desc.alpha = one_in(random, 3) ? pick(random, 1, 255) : 255;
        desc.sort = one_in(random, 2) ? KWR_SORT_Y : KWR_SORT_NONE;
        if (layer.id == in->lighting.id)
            desc.blend = one_in(random, 4) ? KWR_BLEND_ADD : KWR_BLEND_MULTIPLY;
    });
}

void change_studio(studio *in, kwr_random *random) {
    const int32_t column = pick(random, 0, 11), row = pick(random, 0, 9);
    const kwr_color color = pick(random, 0, 0xffffff) | (one_in(random, 4) ? 0 : 0xff000000);
    switch (pick(random, 0, 9)) {
    case 0: refill_batch(in, random); break;
    case 1: change_layer(in, random); break;
    case 2: OK(kwr_tiles_put(engine, in->walls, (kwr_place){column, row}, row % 2)); break;
    case 3: OK(kwr_canvas_write(engine, in->canvas, (kwr_rect){column, row, 1, 1}, &color)); break;
    case 4:
        EDIT(text, KWR_TEXT_DESC, in->text, desc.position = some_point(random), desc.color = color,
             desc.clip = some_rect(random, 90), desc.blend = row % 3);
        break;
    case 5:
    case 6: change_view(in, random); break;
    case 7: break;
    default: change_light(in->lights[row % 5], random);
    }
}

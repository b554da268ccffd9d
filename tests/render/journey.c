#include "scene/fields.h"

#include "journey.h"

static int between(journey *trip, int low, int high) {
    return low + (int)kwr_random_below(&trip->dice, high - low + 1);
}
static bool one_in(journey *trip, int count) { return between(trip, 1, count) == 1; }
static uint32_t any_bits(journey *trip) { return (uint32_t)kwr_random_next(&trip->dice); }

/* Takes most of what would rule the shortcut out, but not all, as it must then stand back. */
static void tame_layer(journey *trip, plan_layer *layer, bool hard) {
    kwr_layer_desc *desc = &layer->desc;
    if (one_in(trip, 12)) return;
    if (layer->kind == PLAN_TILES && trip->theme != THEME_RECOLOR) layer->sprite_count = 0;
    desc->z = 0, desc->screen_space = false;
    desc->scroll_factor = (kwr_vec){KWR_ONE, KWR_ONE};
    desc->parallax_anchor = (kwr_vec){0, 0};
    desc->offset.x &= -KWR_ONE, desc->offset.y &= -KWR_ONE;
    bool can_repeat = layer->kind == PLAN_IMAGE ||
                      (layer->kind == PLAN_TILES && layer->shape.orientation == KWR_ORTHOGONAL);
    if (can_repeat && !one_in(trip, 3)) desc->repeat_x = desc->repeat_y = true;
    if (!hard) return;

    desc->tint = KWR_WHITE, desc->alpha = 255, desc->blend = KWR_BLEND_NORMAL;
    for (int i = 0; i < ROWS * COLUMNS; i++) layer->tints[i] = 0xffffffff;
    for (int i = 0; i < SPRITES; i++)
        layer->sprites[i].tint = KWR_WHITE, layer->sprites[i].alpha = 255;
}

static void tame(journey *trip, plan *scene) {
    bool hard = trip->theme == THEME_RECOLOR ? !one_in(trip, 6) : one_in(trip, 3);
    for (int i = 200; hard && i < 256; i++)
        scene->colors[0][i] |= 0xff000000, scene->colors[1][i] |= 0xff000000;
    for (int i = 0; i < scene->layer_count; i++) tame_layer(trip, &scene->layers[i], hard);

    kwr_camera_desc *camera = &scene->camera;
    camera->viewport = one_in(trip, 4) ? (kwr_rect){between(trip, -9, 20), between(trip, -9, 20),
                                                    between(trip, 90, 220), between(trip, 70, 150)}
                                       : (kwr_rect){0, 0, JOURNEY_WIDTH, JOURNEY_HEIGHT};
    if (hard && camera->background) camera->background |= 0xff000000;
    if (trip->theme == THEME_RESAMPLE || one_in(trip, 8)) {
        if (!one_in(trip, 4))
            camera->zoom = between(trip, KWR_ONE * 2 / 5, 4 * KWR_ONE) >> between(trip, 0, 1);
        if (one_in(trip, 2))
            camera->rotation = one_in(trip, 4) ? KWR_DEGREES(90) * between(trip, 1, 3)
                                               : between(trip, 1, KWR_TURN);
    } else {
        camera->zoom = KWR_ONE, camera->rotation = 0;
    }
}

static kwr_image any_indexed_image(journey *trip, const kwr_color *colors, int width, int height) {
    static uint8_t indices[300 * 200];
    for (int i = 0; i < width * height; i++) indices[i] = i / 7 % 3 ? any_bits(trip) : 0;
    kwr_image_desc desc = {sizeof desc,      KWR_IMAGE_INDEXED, width, height, indices,
                           .colors = colors, .color_count = 256};
    kwr_image image;
    OK_IN(trip->on.engine, kwr_image_create(trip->on.engine, &desc, &image));
    return image;
}

static void add_backdrops(journey *trip) {
    kwr_engine *in = trip->on.engine;
    kwr_color colors[256];
    for (int i = 0; i < 2; i++) {
        for (int at = 0; at < 256; at++) colors[at] = any_bits(trip) | 0xff000000;
        if (!one_in(trip, 5)) colors[one_in(trip, 3) ? 9 : 0] = 0;
        if (one_in(trip, 8)) colors[30] &= 0x7fffffff;
        OK_IN(in, kwr_palette_create(in, colors, one_in(trip, 2) ? 256 : 100, &trip->palettes[i]));
    }
    bool shared = one_in(trip, 2);
    for (int count = between(trip, 1, 3); count; count--) {
        kwr_layer layer;
        kwr_image image =
            any_indexed_image(trip, colors, between(trip, 60, 300), between(trip, 90, 200));
        OK_IN(in, kwr_image_layer_create(in, trip->on.scene, image, &layer));
        kwr_layer_desc desc = KWR_LAYER_DESC;
        desc.z = -9;
        desc.palette = trip->palettes[shared ? 0 : between(trip, 0, 1)];
        desc.repeat_x = !one_in(trip, 3), desc.repeat_y = !one_in(trip, 3);
        desc.scroll_factor.x = between(trip, 0, 2 * KWR_ONE);
        desc.offset.y = between(trip, -30 * KWR_ONE, 30 * KWR_ONE);
        OK_IN(in, kwr_layer_set(in, layer, &desc));
    }
}

static kwr_filter_desc any_filter(journey *trip, bool of_colors) {
    kwr_filter_desc desc = KWR_FILTER_DESC;
    desc.type =
        between(trip, 0, of_colors ? KWR_FILTER_THRESHOLD : KWR_ENUM_COUNT(KWR_FILTER_TYPES) - 1);
    for (int i = 0; i < 15; i++)
        desc.matrix[i] = between(trip, -KWR_ONE, KWR_ONE) / (i % 5 > 2 ? 4 : 1);
    if (!one_in(trip, 4)) desc.matrix[3] = desc.matrix[8] = desc.matrix[13] = 0;
    if (one_in(trip, 5))
        desc.matrix[between(trip, 0, 19)] = between(trip, -9 * KWR_ONE, 9 * KWR_ONE);
    desc.stops[0].color = any_bits(trip) | (one_in(trip, 4) ? 0 : 0xff000000);
    if (one_in(trip, 2)) desc.amount = between(trip, 0, KWR_ONE);
    if (desc.type == KWR_FILTER_GLOW && one_in(trip, 2))
        desc.amount = between(trip, 0, 64 * KWR_ONE) >> between(trip, 0, 5);
    desc.levels = between(trip, 2, one_in(trip, 2) ? 9 : 256);
    desc.threshold = between(trip, 0, KWR_ONE), desc.progress = between(trip, 0, KWR_ONE);
    desc.softness = one_in(trip, 3) ? 0 : between(trip, 0, KWR_ONE);
    desc.radius_x = between(trip, 0, one_in(trip, 8) ? 64 : 5),
    desc.radius_y = between(trip, 0, one_in(trip, 8) ? 64 : 5);
    desc.offset_x = between(trip, -9, 9), desc.offset_y = between(trip, -9, 9);
    desc.block_width = between(trip, 1, one_in(trip, 6) ? 64 : 9),
    desc.block_height = between(trip, 1, one_in(trip, 6) ? 64 : 9);
    if (one_in(trip, 2)) desc.color = any_bits(trip);
    desc.side = between(trip, 0, 3);
    desc.center = (kwr_vec){between(trip, 0, KWR_ONE), between(trip, 0, KWR_ONE)};
    desc.inner = between(trip, 0, KWR_ONE / 2), desc.outer = desc.inner + between(trip, 0, KWR_ONE);
    if (one_in(trip, 2))
        desc.area = (kwr_rect){-20, 7, between(trip, 1, 300), between(trip, 1, 200)};
    desc.internal = one_in(trip, 3), desc.invert = one_in(trip, 2), desc.knockout = one_in(trip, 4);
    desc.dither = one_in(trip, of_colors ? 8 : 2), desc.circular = one_in(trip, 2),
    desc.tiled = one_in(trip, 2);

    kwr_tileset_desc art = KWR_TILESET_DESC;
    OK_IN(trip->on.engine,
          kwr_tileset_get(trip->on.engine, trip->on.tilesets[between(trip, 0, SETS - 1)], &art));
    if (desc.type == KWR_FILTER_MASK && one_in(trip, 2)) desc.layer = trip->on.layers[0];
    else desc.image = art.image;
    return desc;
}

static void add_filters(journey *trip, bool of_colors) {
    for (int count = between(trip, 1, 2); count; count--) {
        kwr_filter_desc desc = any_filter(trip, of_colors);
        kwr_id owner =
            one_in(trip, 3) ? trip->on.layers[trip->layer_count - 1].id : trip->on.camera.id;
        OK_IN(trip->on.engine, kwr_filter_create(trip->on.engine, owner, &desc, &trip->filter));
    }
}

static void lay_floor(journey *trip) {
    kwr_engine *in = trip->on.engine;
    kwr_floor_desc floor = {sizeof floor, JOURNEY_WIDTH, JOURNEY_HEIGHT,
                            .horizon = between(trip, -40, 40)};
    floor.position = (kwr_point){between(trip, -99 * KWR_ONE, 300 * KWR_ONE),
                                 between(trip, -99 * KWR_ONE, 300 * KWR_ONE)};
    floor.angle =
        one_in(trip, 4) ? KWR_DEGREES(90) * between(trip, 0, 3) : between(trip, 0, KWR_TURN);
    floor.altitude = between(trip, KWR_ONE, 99 * KWR_ONE);
    OK_IN(in, kwr_lines_set_floor(in, trip->floor, &floor));

    kwr_line_desc line = KWR_LINE_DESC;
    int y = between(trip, 0, JOURNEY_HEIGHT - 1);
    OK_IN(in, kwr_lines_get(in, trip->floor, y, 1, &line));
    line.tint = any_bits(trip) & KWR_WHITE;
    if (one_in(trip, 2)) line.alpha = any_bits(trip);
    if (one_in(trip, 3)) line.palette = trip->on.palette;
    OK_IN(in, kwr_lines_set(in, trip->floor, y, &line, 1));
}

/* Sprites that share a model, from a grid or from an atlas of trimmed tiles of many sizes. */
static void add_bulk(journey *trip, kwr_layer layer) {
    kwr_engine *in = trip->on.engine;
    kwr_sprite_desc sprite = KWR_SPRITE_DESC;
    sprite.tileset = trip->on.tilesets[between(trip, 0, SETS - 1)];
    kwr_tile_desc tiles[TILES];
    for (int i = 0; i < TILES; i++) {
        tiles[i] = (kwr_tile_desc)KWR_TILE_DESC;
        OK_IN(in, kwr_tileset_tile(in, sprite.tileset, i, &tiles[i]));
        tiles[i].source.width = between(trip, 1, tiles[i].source.width);
        tiles[i].source.height = between(trip, 1, tiles[i].source.height);
        tiles[i].trim_x = between(trip, 0, tiles[i].width - tiles[i].source.width);
        tiles[i].height += between(trip, 0, 9);
        tiles[i].offset_y = between(trip, -9, 9);
    }
    kwr_tileset_desc atlas = {sizeof atlas, .tiles = tiles, .tile_count = TILES};
    if (one_in(trip, 2)) OK_IN(in, kwr_tileset_create(in, &atlas, &sprite.tileset));

    sprite.origin = (kwr_vec){between(trip, -2 * KWR_ONE, 2 * KWR_ONE), between(trip, 0, KWR_ONE)};
    if (one_in(trip, 3)) sprite.tint = any_bits(trip) & KWR_WHITE;
    bool diagonals = one_in(trip, 2);
    for (int i = between(trip, 5, 300); i; i--) {
        sprite.tile = between(trip, 0, TILES - 1);
        sprite.position = (kwr_point){between(trip, -70 * KWR_ONE, 300 * KWR_ONE),
                                      between(trip, -70 * KWR_ONE, 250 * KWR_ONE)};
        sprite.flip_x = one_in(trip, 2), sprite.flip_y = one_in(trip, 3);
        sprite.flip_diagonal = diagonals && one_in(trip, 3);
        OK_IN(in, kwr_batch_add(in, layer, &sprite, 1));
    }
}

journey start_journey(theme which, uint32_t seed, const kwr_engine_desc *desc) {
    static plan scene;
    journey trip = {.theme = which, .dice = {seed * 8 + which}};
    make_plan(&scene, seed * 8 + which);
    tame(&trip, &scene);
    trip.on = build_plan(&scene, desc);
    trip.layer_count = scene.layer_count;
    trip.speed = (kwr_point){between(&trip, -25 * KWR_ONE, 25 * KWR_ONE),
                             between(&trip, -15 * KWR_ONE, 15 * KWR_ONE)};

    kwr_engine *in = trip.on.engine;
    const kwr_animation_frame frames[] = {{3, 40}, {1, 30}, {5, 70}};
    for (int i = 0; i < SETS; i += 2)
        OK_IN(in, kwr_tileset_add_animation(in, trip.on.tilesets[i],
                                            &(kwr_animation_desc){sizeof(kwr_animation_desc), 1,
                                                                  NULL, frames + i / 2, 2}));
    for (int i = 0; i < scene.layer_count; i++) {
        plan_kind kind = trip.kinds[i] = scene.layers[i].kind;
        if (kind == PLAN_TILES) OK_IN(in, kwr_tile_layer_set_dynamic(in, trip.on.layers[i], false));
        if (which == THEME_BULK && kind != PLAN_IMAGE) add_bulk(&trip, trip.on.layers[i]);
        if (which == THEME_FLOOR && !trip.floor.id &&
            (kind == PLAN_IMAGE ||
             (kind == PLAN_TILES && scene.layers[i].shape.orientation == KWR_ORTHOGONAL)))
            trip.floor = trip.on.layers[i];
    }
    if (which == THEME_INDEXED) add_backdrops(&trip);
    if (which == THEME_RECOLOR || which == THEME_FILTERS || one_in(&trip, 6))
        add_filters(&trip, which == THEME_RECOLOR);

    /* A second camera lies on what the first has drawn. */
    scene.camera.viewport = (kwr_rect){between(&trip, 0, 150), 50, 100, 80};
    if (one_in(&trip, 6))
        OK_IN(in, kwr_camera_create(in, trip.on.scene, &scene.camera, &(kwr_camera){0}));
    return trip;
}

static void change_layer(journey *trip) {
    kwr_engine *in = trip->on.engine;
    int index = between(trip, 0, trip->layer_count - 1), what = between(trip, 0, 9);
    kwr_layer layer = trip->on.layers[index];
    kwr_layer_desc desc = KWR_LAYER_DESC;
    OK_IN(in, kwr_layer_get(in, layer, &desc));
    if (what == 0) desc.visible = !desc.visible;
    if (what == 1) desc.offset.x += KWR_ONE;
    if (what == 2) desc.blend = between(trip, 0, KWR_BLEND_ERASE);
    if (what == 3) desc.palette = desc.palette.id ? (kwr_palette){0} : trip->on.palette;
    if (what == 4) desc.alpha ^= 64;
    if (what == 5) desc.repeat_x = false;
    if (what == 6) desc.sort = between(trip, KWR_SORT_NONE, KWR_SORT_Y);
    OK_IN(in, kwr_layer_set(in, layer, &desc));
    if (what < 7 || trip->kinds[index] != PLAN_TILES) return;

    OK_IN(in, kwr_tile_layer_set_dynamic(in, layer, true));
    OK_IN(in,
          kwr_tiles_fill(in, layer, &(kwr_rect){between(trip, 0, 15), between(trip, 0, 15), 5, 3},
                         between(trip, 0, 2 * TILES)));
    OK_IN(in, kwr_tile_layer_set_dynamic(in, layer, false));
}

void travel(journey *trip) {
    kwr_engine *in = trip->on.engine;
    kwr_camera_desc camera = KWR_CAMERA_DESC;
    OK_IN(in, kwr_camera_get(in, trip->on.camera, &camera));
    if (one_in(trip, 8)) trip->speed = (kwr_point){-trip->speed.y, trip->speed.x};
    bool moves = !one_in(trip, 3);
    if (moves) camera.scroll.x += trip->speed.x, camera.scroll.y += trip->speed.y;
    if (one_in(trip, 30)) camera.background ^= 0x00402010;
    if (camera.zoom != KWR_ONE && one_in(trip, 6)) camera.zoom -= camera.zoom / 9;
    OK_IN(in, kwr_camera_set(in, trip->on.camera, &camera));

    if (one_in(trip, 5)) change_layer(trip);
    if (one_in(trip, 12)) OK_IN(in, kwr_palette_cycle(in, trip->on.palette, 0, 256, 3));
    if (trip->floor.id && moves) lay_floor(trip);
    if (trip->palettes[0].id && !one_in(trip, 3))
        OK_IN(in, kwr_palette_cycle(in, trip->palettes[one_in(trip, 4)], 10, 80, 1));
    if (trip->filter.id && one_in(trip, 4)) {
        kwr_filter_desc desc = any_filter(trip, trip->theme == THEME_RECOLOR);
        if (one_in(trip, 2)) {
            OK_IN(in, kwr_filter_get(in, trip->filter, &desc));
            desc.amount -= desc.amount / 4;
        }
        OK_IN(in, kwr_filter_set(in, trip->filter, &desc));
    }
    OK_IN(in, kwr_step(in));
}

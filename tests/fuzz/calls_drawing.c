/* Lights, canvases, text objects, transforms and tweens. */
#include "tests/fuzz/calls.h"

static kwr_layer choose_batch(kwr_engine *engine, choices *from) {
    return one_in(from, 4) ? PICK(kwr_layer, TILE_LAYER) : PICK(kwr_layer, BATCH_LAYER);
}

static kwr_status create_light_layer(kwr_engine *engine, choices *from) {
    kwr_point points[4];
    kwr_obstacle obstacle;
    kwr_walls_desc walls = choose_walls(engine, from, &obstacle, points);
    kwr_light_layer_desc desc = KWR_LIGHT_LAYER_DESC;
    desc.ambient = 0x404060;
    VARY_COLOR(desc.ambient);
    desc.walls = &walls;
    desc.wall_count = one_in(from, 2);
    if (one_in(from, 2)) return kwr_light_layer_set(engine, PICK(kwr_layer, LIGHT_LAYER), &desc);
    return kwr_light_layer_create(engine, PICK(kwr_scene, SCENE), &desc, &(kwr_layer){0});
}

static void vary_light(kwr_engine *engine, choices *from, kwr_light_desc *desc, bool is_new) {
    const uint64_t followed =
        KWR_KIND_BIT(KWR_KIND_SPRITE) | KWR_KIND_BIT(KWR_KIND_TEXT) | KWR_KIND_BIT(KWR_KIND_BODY);
    if (is_new) desc->radius = 24 * KWR_ONE, desc->shadows = true;
    VARY_COLOR(desc->color);
    VARY_PAIR(desc->position, -8, 56);
    SOMETIMES(desc->follow, choose_id(engine, from, followed));
    VARY_FIXED(desc->radius, 0, 64);
    VARY_FIXED(desc->intensity, 0, 8);
    VARY_FIXED(desc->falloff, 0, 1);
    VARY(desc->angle, 0, KWR_TURN);
    VARY(desc->spread, 0, KWR_TURN);
    VARY(desc->steps, 0, KWR_LIGHT_MAX_STEPS);
    TOGGLE(desc->dither);
    TOGGLE(desc->shadows);
    TOGGLE(desc->visible);
}

CREATE_AND_SET(light, LIGHT, PICK(kwr_layer, LIGHT_LAYER))

static kwr_status create_canvas(kwr_engine *engine, choices *from) {
    int32_t width = 32 - choose(from, 33);
    return kwr_canvas_create(engine, width, 24 - choose(from, 25), &(kwr_image){0});
}

static kwr_status use_canvas(kwr_engine *engine, choices *from) {
    kwr_image canvas = PICK(kwr_image, IMAGE);
    kwr_color pixels[8 * 8];
    const kwr_color color = choose(from, UINT32_MAX);
    for (size_t i = 0; i < KWR_COUNT(pixels); i++) pixels[i] = color * (i % 3);
    kwr_rect area = {NUMBER(-8, 32), 0, 8, 8};
    VARY(area.y, -8, 32);
    area.width -= choose(from, 10);

    switch (choose(from, 5)) {
    case 0: return kwr_canvas_draw(engine, canvas, ANY_LAYER);
    case 1: return kwr_canvas_capture(engine, canvas, PICK(kwr_camera, CAMERA));
    case 2: return kwr_canvas_write(engine, canvas, area, pixels);
    case 3: return kwr_image_read(engine, canvas, area, pixels);
    default: return kwr_canvas_clear(engine, canvas, color);
    }
}

static kwr_status create_text(kwr_engine *engine, choices *from) {
    kwr_text_desc desc = choose_text_style(engine, from);
    return kwr_text_create(engine, choose_batch(engine, from), "A B\nAA", &desc, &(kwr_text){0});
}

static kwr_status set_text(kwr_engine *engine, choices *from) {
    static const char *const strings[] = {"", "AAAA AAAA", "\xff\xe3\x81\x82"};
    kwr_text text = PICK(kwr_text, TEXT);
    if (one_in(from, 2))
        return kwr_text_set_string(engine, text, strings[choose(from, KWR_COUNT(strings))]);
    kwr_text_desc desc = choose_text_style(engine, from);
    return kwr_text_set(engine, text, &desc);
}

static kwr_status transform_batch(kwr_engine *engine, choices *from) {
    kwr_layer layer = choose_batch(engine, from);
    kwr_box box = choose_box(from);
    kwr_vec scale = {2 * KWR_ONE, KWR_ONE};
    VARY_PAIR(scale, -4, 4);

    switch (choose(from, 8)) {
    case 0: return kwr_batch_push(engine, layer);
    case 1: return kwr_batch_pop(engine, layer);
    case 2: return kwr_batch_reset(engine, layer);
    case 3: return kwr_batch_translate(engine, layer, choose_point(from));
    case 4: return kwr_batch_scale(engine, layer, scale);
    case 5: return kwr_batch_rotate(engine, layer, NUMBER(0, KWR_TURN));
    case 6: return kwr_batch_set_clip(engine, layer, one_in(from, 4) ? NULL : &box);
    default: return kwr_batch_to_local(engine, layer, choose_point(from), &(kwr_point){0});
    }
}

static kwr_tween_desc choose_tween(choices *from) {
    kwr_tween_desc desc = KWR_TWEEN_DESC;
    desc.duration = 50000;
    desc.to = choose_number(from, 0, KWR_PIXELS(32), 8);
    VARY(desc.from, 0, 255);
    VARY(desc.ease, 0, KWR_EASE_ELASTIC_IN_OUT);
    VARY(desc.duration, 0, 99999);
    VARY(desc.delay, 0, 30000);
    VARY(desc.count, 0, 3);
    TOGGLE(desc.yoyo);
    TOGGLE(desc.paused);
    return desc;
}

static kwr_status start_tween(kwr_engine *engine, choices *from) {
    static const char *const fields[] = {"position.x", "alpha", "tint",  "scale",   "radius",
                                         "speed",      "zoom",  "color", "rotation"};
    kwr_scene scene = PICK(kwr_scene, SCENE);
    const char *field = fields[choose(from, KWR_COUNT(fields))];
    kwr_tween_desc desc = choose_tween(from);
#define TWEEN(name, object) kwr_tween_##name(engine, scene, object, field, &desc, NULL)
    switch (choose(from, 9)) {
    case 0: return TWEEN(sprite, PICK(kwr_sprite, SPRITE));
    case 1: return TWEEN(text, PICK(kwr_text, TEXT));
    case 2: return TWEEN(layer, ANY_LAYER);
    case 3: return TWEEN(camera, PICK(kwr_camera, CAMERA));
    case 4: return TWEEN(scene, PICK(kwr_scene, SCENE));
    case 5: return TWEEN(filter, PICK(kwr_filter, FILTER));
    case 6: return TWEEN(light, PICK(kwr_light, LIGHT));
    case 7: return TWEEN(body, PICK(kwr_body, BODY));
    default: return kwr_tween_set(engine, PICK(kwr_tween, TWEEN), &desc);
    }
#undef TWEEN
}

const api_call drawing_calls[] = {CALL(create_light_layer, MAKES), CALL(create_light, MAKES),
                                  CALL(set_light, OTHER),          CALL(create_canvas, MAKES),
                                  CALL(use_canvas, OTHER),         CALL(create_text, MAKES),
                                  CALL(set_text, OTHER),           CALL(transform_batch, MAKES),
                                  CALL(start_tween, MAKES),        {0}};

#include "scene/fields.h"

#include "tests/render/sprites/random_effects.h"

kwr_filter_desc of_type(kwr_filter_type type) {
    kwr_filter_desc desc = KWR_FILTER_DESC;
    desc.type = type;
    return desc;
}

kwr_filter add_filter(kwr_id owner, kwr_filter_desc desc) {
    kwr_filter filter;
    OK(kwr_filter_create(engine, owner, &desc, &filter));
    return filter;
}

kwr_layer add_image(crowd made, kwr_image image, int x, int y) {
    kwr_layer layer;
    OK(kwr_image_layer_create(engine, made.scene, image, &layer));
    CHANGE_LAYER(layer, desc.offset = (kwr_point){KWR_PIXELS(x), KWR_PIXELS(y)});
    return layer;
}

kwr_layer add_dot(crowd made, int x, int y, kwr_color color) {
    kwr_image image;
    kwr_image_desc desc = {sizeof desc, .width = 1, .height = 1, .pixels = &color};
    OK(kwr_image_create(engine, &desc, &image));
    return add_image(made, image, x, y);
}

kwr_filter_desc random_filter(kwr_random *random, kwr_image image, kwr_layer mask) {
    kwr_filter_desc desc = of_type(between(random, 0, KWR_ENUM_COUNT(KWR_FILTER_TYPES) - 1));
    int32_t *lengths[] = {&desc.radius_x, &desc.radius_y,    &desc.offset_x,
                          &desc.offset_y, &desc.block_width, &desc.block_height};
    bool *flags[] = {&desc.internal, &desc.invert, &desc.dither, &desc.circular, &desc.tiled};
    for (int i = 0; i < 6; i++) *lengths[i] = between(random, i < 2 ? 0 : i < 4 ? -9 : 1, 9);
    for (int i = 0; i < 5; i++) *flags[i] = between(random, 0, 1);
    desc.matrix[between(random, 0, 19)] = between(random, -KWR_ONE, KWR_ONE);
    desc.progress = desc.softness = between(random, 0, KWR_ONE / 2);
    desc.side = between(random, 0, 3);
    desc.color = (kwr_color)kwr_random_next(random);
    if (between(random, 0, 1)) desc.area = (kwr_rect){-20, 7, 77, 31};
    if (desc.type == KWR_FILTER_MASK && between(random, 0, 1)) desc.layer = mask;
    else desc.image = image;
    return desc;
}

void add_random_lines(kwr_layer layer, kwr_random *random, bool affine) {
    kwr_line_desc line = KWR_LINE_DESC;
    int32_t columns[] = {between(random, -9, 9), 0, between(random, -40, 40)};
    kwr_floor_desc floor = {sizeof floor, WIDTH,           HEIGHT,
                            20,           .angle = 999999, .altitude = 9 * KWR_ONE};
    if (affine) OK(kwr_lines_set_floor(engine, layer, &floor));
    for (uint32_t i = 0; i < HEIGHT / 2; i++) {
        line.scroll_x += between(random, -20, 20);
        line.scroll_y = between(random, -3, 3);
        if (i % 11 == 0) line.tint = (kwr_rgb)kwr_random_next(random);
        OK(kwr_lines_set(engine, layer, i, &line, 1));
    }
    if (between(random, 0, 1))
        OK(kwr_columns_set(engine, layer,
                           &(kwr_columns_desc){sizeof(kwr_columns_desc), 5, 2, 3, columns}));
}

kwr_layer make_random_effects(crowd made, kwr_random *random) {
    kwr_image image = noise_image(31, 23);
    kwr_camera_desc camera = KWR_CAMERA_DESC;
    camera.viewport = (kwr_rect){between(random, -30, 9), between(random, -30, 9), 110, 80};
    camera.background = between(random, 0, 1) * 0xff203040;
    OK(kwr_camera_set(engine, made.camera, &camera));
    set_view(made.camera, between(random, -40, 0), between(random, -40, 0),
             between(random, 0, 1) ? KWR_ONE : between(random, KWR_ONE / 3, 3 * KWR_ONE),
             between(random, 0, 2) ? 0 : between(random, 0, KWR_TURN));
    kwr_layer layers[] = {add_image(made, image, 3, 1), add_dot(made, 20, 20, ~0U),
                          add_dot(made, 0, 0, 0xff806020)};
    CHANGE_LAYER(layers[0], desc.repeat_x = desc.repeat_y = true, desc.z = -1);
    CHANGE_LAYER(layers[2], desc.repeat_x = true, desc.screen_space = between(random, 0, 1));
    add_random_members(engine, made.layer, random, 40, 80);
    CHANGE_LAYER(made.layer, desc.paused = between(random, 0, 2));
    kwr_id owners[] = {layers[0].id, layers[1].id, made.layer.id, made.camera.id};
    for (int i = between(random, 1, 5); i--;)
        add_filter(owners[between(random, 0, 3)],
                   random_filter(random, image, layers[between(random, 0, 1)]));
    for (int i = 0; i < 3; i++)
        if (!between(random, 0, 4))
            add_random_lines((kwr_layer){owners[i]}, random, i == 0 && between(random, 0, 1));
    return layers[1];
}

void push_to_limits(crowd made, kwr_layer layer, kwr_random *random) {
    static const kwr_fixed zooms[] = {KWR_ZOOM_MIN * 16, KWR_ONE, KWR_ZOOM_MAX};
    kwr_camera_desc camera = KWR_CAMERA_DESC;
    int32_t side = between(random, 0, 1) ? KWR_VIEWPORT_MAX_SIDE : 500;
    camera.viewport = (kwr_rect){150 - side / 2, 100 - side / 2, side, side};
    camera.scroll.x = camera.scroll.y =
        between(random, 0, 3) ? KWR_PIXELS(-side / 2) : KWR_COORD_MAX;
    camera.zoom = zooms[between(random, 0, 2)];
    camera.rotation = between(random, 0, 1) * KWR_DEGREES(45);
    OK(kwr_camera_set(engine, made.camera, &camera));
    kwr_filter_desc shadow = of_type(KWR_FILTER_SHADOW);
    shadow.radius_x = KWR_FILTER_MAX_RADIUS;
    shadow.offset_x = -300;
    shadow.internal = between(random, 0, 1);
    add_filter(layer.id, shadow);
}

/* The four layers of `parallax` under each effect. */
#include "cliffs.h"

#include <stdlib.h>

void add_standard_filter(stage *on, kwr_filter_type type) {
    kwr_filter_desc desc = KWR_FILTER_DESC;
    kwr_tileset_desc art = KWR_TILESET_DESC;
    must(on, kwr_tileset_get(on->engine, on->tileset, &art));
    must(on, kwr_filter_add_preset(on->engine, &desc, KWR_PRESET_SEPIA, KWR_ONE));
    desc.type = type;
    desc.image = art.image;
    desc.radius_x = desc.radius_y = desc.offset_x = desc.offset_y = 4;
    desc.progress = KWR_ONE / 2;
    desc.softness = KWR_ONE / 10;

    bool on_layer = type == KWR_FILTER_GLOW || type == KWR_FILTER_SHADOW;
    must(on, kwr_filter_create(on->engine, on_layer ? on->layers[LAYERS - 1].id : on->camera.id,
                               &desc, &(kwr_filter){0}));
}

/* The layers repeat, so that they fill a view that is turned or zoomed out. */
static void set_up_view(stage *on, kwr_fixed zoom, kwr_angle rotation, kwr_fixed speed) {
    set_up_parallax(on, false);
    for (int i = 0; i < LAYERS; i++) {
        kwr_layer_desc layer = KWR_LAYER_DESC;
        must(on, kwr_layer_get(on->engine, on->layers[i], &layer));
        layer.repeat_x = layer.repeat_y = true;
        layer.scroll_factor.x = layer_scroll(i, speed);
        must(on, kwr_layer_set(on->engine, on->layers[i], &layer));
    }

    kwr_camera_desc camera = KWR_CAMERA_DESC;
    must(on, kwr_camera_get(on->engine, on->camera, &camera));
    camera.zoom = zoom;
    camera.rotation = rotation;
    must(on, kwr_camera_set(on->engine, on->camera, &camera));
}

static void turned(stage *on) { set_up_view(on, KWR_ONE, KWR_DEGREES(30), KWR_ONE); }
static void zoom_out(stage *on) { set_up_view(on, KWR_ONE * 7 / 10, 0, KWR_ONE); }
static void zoom_in(stage *on) { set_up_view(on, KWR_ONE * 13 / 10, 0, KWR_ONE); }

/* Layers that scroll by different fractions of a pixel cannot be resampled together. */
static void turned_apart(stage *on) { set_up_view(on, KWR_ONE, KWR_DEGREES(30), KWR_ONE / 5); }
static void zoom_apart(stage *on) { set_up_view(on, KWR_ONE * 7 / 10, 0, KWR_ONE / 5); }

static void floor_alone(stage *on) {
    set_up_view(on, KWR_ONE, 0, KWR_ONE);
    for (int i = 1; i < LAYERS; i++) must(on, kwr_remove(on->engine, on->layers[i].id));
}

static void draw_floor(void *context, int frame) {
    stage *on = context;
    kwr_floor_desc desc = KWR_FLOOR_DESC;
    desc.width = on->work->width;
    desc.height = on->work->height;
    desc.angle = KWR_DEGREES(30 + frame);
    desc.position.x = KWR_PIXELS(frame);
    must(on, kwr_lines_set_floor(on->engine, on->layers[0], &desc));
    must(on, kwr_render(on->engine, &on->target));
}

#define FILTERED(name, type) \
    static void name(stage *on) { \
        set_up_parallax(on, false); \
        add_standard_filter(on, type); \
    }
FILTERED(matrix, KWR_FILTER_COLOR_MATRIX)
FILTERED(vignette, KWR_FILTER_VIGNETTE)
FILTERED(blur, KWR_FILTER_BLUR)
FILTERED(glow, KWR_FILTER_GLOW)
FILTERED(pixelate, KWR_FILTER_PIXELATE)
FILTERED(displacement, KWR_FILTER_DISPLACEMENT)
FILTERED(mask, KWR_FILTER_MASK)
FILTERED(wipe, KWR_FILTER_WIPE)

/* With a translucent layer, recolouring the art would not give the filter's picture. */
#define FILTERED_SOFT(name, type) \
    static void name(stage *on) { \
        set_up_parallax(on, false); \
        add_standard_filter(on, type); \
        fade_front_layer(on); \
    }

static void fade_front_layer(stage *on) {
    kwr_layer_desc layer = KWR_LAYER_DESC;
    must(on, kwr_layer_get(on->engine, on->layers[LAYERS - 1], &layer));
    layer.alpha = 200;
    must(on, kwr_layer_set(on->engine, on->layers[LAYERS - 1], &layer));
}
FILTERED_SOFT(matrix_soft, KWR_FILTER_COLOR_MATRIX)
FILTERED_SOFT(gradient_soft, KWR_FILTER_GRADIENT_MAP)
FILTERED_SOFT(quantize_soft, KWR_FILTER_QUANTIZE)
FILTERED_SOFT(threshold_soft, KWR_FILTER_THRESHOLD)

/* Three indexed pictures of the screen's size, of which the nearer two are half clear. */
static void backdrops(stage *on) {
    const workload *work = on->work;
    must(on, kwr_palette_create(on->engine, work->palette, 256, &on->palette));
    uint32_t seed = work->seed;
    uint8_t *pixels = allocate((size_t)work->width, (size_t)work->height);
    for (int i = 0; i < 3; i++) {
        for (int at = 0; at < work->width * work->height; at++) {
            bool clear = i && (at % work->width / 23 + at / work->width / (9 * i)) % 2;
            pixels[at] = clear ? 0 : (uint8_t)(1 + random_below(&seed, 255));
        }
        kwr_image_desc desc = KWR_IMAGE_DESC;
        desc.format = KWR_IMAGE_INDEXED;
        desc.width = work->width;
        desc.height = work->height;
        desc.pixels = pixels;
        desc.colors = work->palette;
        desc.color_count = 256;
        kwr_image image;
        must(on, kwr_image_create(on->engine, &desc, &image));

        must(on, kwr_image_layer_create(on->engine, on->scene, image, &on->layers[i]));
        kwr_layer_desc layer = KWR_LAYER_DESC;
        layer.repeat_x = true;
        layer.palette = on->palette;
        layer.scroll_factor.x = layer_scroll(i, KWR_ONE);
        must(on, kwr_layer_set(on->engine, on->layers[i], &layer));
    }
    free(pixels);
}

static void draw_cycled(void *context, int frame) {
    stage *on = context;
    must(on, kwr_palette_cycle(on->engine, on->palette, 1, 255, 1));
    draw_scrolled(on, frame);
}

const named_scene effect_scenes[] = {
    {"floor", floor_alone, draw_floor},
    {"turned", turned, draw_scrolled},
    {"turned-apart", turned_apart, draw_scrolled},
    {"zoom-0.7", zoom_out, draw_scrolled},
    {"zoom-1.3", zoom_in, draw_scrolled},
    {"zoom-apart", zoom_apart, draw_scrolled},
    {"matrix", matrix, draw_scrolled},
    {"matrix-soft", matrix_soft, draw_scrolled},
    {"gradient-soft", gradient_soft, draw_scrolled},
    {"quantize-soft", quantize_soft, draw_scrolled},
    {"threshold-soft", threshold_soft, draw_scrolled},
    {"vignette", vignette, draw_scrolled},
    {"blur", blur, draw_scrolled},
    {"glow", glow, draw_scrolled},
    {"pixelate", pixelate, draw_scrolled},
    {"displacement", displacement, draw_scrolled},
    {"mask", mask, draw_scrolled},
    {"wipe", wipe, draw_scrolled},
    {"palette-cycle", backdrops, draw_cycled},
    {0},
};

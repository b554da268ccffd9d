/* Each filter against its formula in docs/effects.md, worked out in floating point. */
#include "tests/render/sprites/picture.h"

#include <math.h>

ENGINE_SUITE(filter_pixels);

/* The picture hangs over the view's left edge, and ends before its right. */
enum { LEFT = -7, TOP = 5, SOURCE_WIDTH = 90, SOURCE_HEIGHT = 70, MAP_WIDTH = 12, MAP_HEIGHT = 8 };
enum { RED, GREEN, BLUE, ALPHA };

typedef struct rgba {
    double of[4];
} rgba;

#define EACH(channel, count) for (int channel = 0; channel < (count); channel++)

static double real(kwr_fixed value) { return value / 65536.0; }
static double unit(double value) { return fmin(fmax(value, 0), 1); }

static rgba unpack(uint32_t color) {
    return (rgba){{(color >> 16 & 255) / 255.0, (color >> 8 & 255) / 255.0, (color & 255) / 255.0,
                   (color >> 24) / 255.0}};
}

static rgba sum(rgba a, double a_share, rgba b, double b_share) {
    EACH(c, 4) a.of[c] = a.of[c] * a_share + b.of[c] * b_share;
    return a;
}

static rgba times(rgba color, double share) { return sum(color, share, color, 0); }

static rgba straight(rgba color) {
    EACH(c, 3)
    color.of[c] = color.of[ALPHA] ? round(255 * color.of[c] / color.of[ALPHA] + 1e-9) / 255 : 0;
    return color;
}

static rgba premultiplied(rgba color) {
    EACH(c, 3) color.of[c] *= color.of[ALPHA];
    return color;
}

static rgba source(int x, int y) {
    x -= LEFT, y -= TOP;
    return unpack(x >= 0 && x < SOURCE_WIDTH && y >= 0 && y < SOURCE_HEIGHT ? noise_at(x, y) : 0);
}

static double edge(double value, double middle, double softness) {
    return softness ? unit((value - middle) / softness + 0.5) : value >= middle;
}

static rgba gradient(const kwr_filter_desc *desc, double position) {
    const kwr_gradient_stop *stop = desc->stops;
    if (position <= real(stop->position)) return unpack(stop->color);
    for (; stop + 1 < desc->stops + desc->stop_count; stop++) {
        double share = (position - real(stop->position)) / real(stop[1].position - stop->position);
        if (share < 1) return sum(unpack(stop->color), 1 - share, unpack(stop[1].color), share);
    }
    return unpack(stop->color);
}

static rgba recolored(const kwr_filter_desc *desc, int x, int y) {
    static const int bayer[16] = {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    rgba in = straight(source(x, y)), out = in;
    if (desc->type == KWR_FILTER_COLOR_MATRIX) EACH(row, 4) {
            double value = real(desc->matrix[row * 5 + 4]);
            EACH(c, 4) value += real(desc->matrix[row * 5 + c]) * in.of[c];
            out.of[row] = unit(value);
        }
    if (desc->type == KWR_FILTER_GRADIENT_MAP) {
        out = gradient(desc, 0.2126 * in.of[RED] + 0.7152 * in.of[GREEN] + 0.0722 * in.of[BLUE]);
        out.of[ALPHA] *= in.of[ALPHA];
    }
    if (desc->type == KWR_FILTER_QUANTIZE) {
        double limit = desc->dither ? (bayer[y % 4 * 4 + x % 4] + 0.5) / 16 : 0.5;
        EACH(c, 3)
        out.of[c] = floor(in.of[c] * (desc->levels - 1) + 1 - limit) / (desc->levels - 1);
    }
    if (desc->type == KWR_FILTER_THRESHOLD) EACH(c, 3)
    out.of[c] = fabs(desc->invert - edge(in.of[c], real(desc->threshold), real(desc->softness)));
    return sum(source(x, y), 1 - real(desc->amount), premultiplied(out), real(desc->amount));
}

static rgba blurred(const kwr_filter_desc *desc, int x, int y) {
    rgba total = {{0}};
    double across = desc->radius_x + 1, down = desc->radius_y + 1;
    for (int j = -desc->radius_y; j <= desc->radius_y; j++)
        for (int i = -desc->radius_x; i <= desc->radius_x; i++)
            total = sum(total, 1, source(x + i, y + j),
                        (across - fabs(i + 0.0)) * (down - fabs(j + 0.0)));
    return times(total, 1 / (across * across * down * down));
}

static rgba shadowed(const kwr_filter_desc *desc, int x, int y) {
    int moved = desc->type == KWR_FILTER_SHADOW;
    double cover = blurred(desc, x - moved * desc->offset_x, y - moved * desc->offset_y).of[ALPHA];
    return sum(source(x, y), !desc->knockout, premultiplied(unpack(desc->color)),
               unit(cover * real(desc->amount)) * (1 - source(x, y).of[ALPHA]));
}

static rgba pixelated(const kwr_filter_desc *desc, int x, int y) {
    rgba mean = {{0}};
    int width = desc->block_width, height = desc->block_height;
    EACH(i, width * height)
    mean = sum(mean, 1, source(x - x % width + i % width, y - y % height + i / width),
               1.0 / (width * height));
    return mean;
}

static rgba map_at(const kwr_filter_desc *desc, int x, int y) {
    kwr_rect area = desc->area.width ? desc->area : (kwr_rect){0, 0, WIDTH, HEIGHT};
    double u = (x + 0.5 - area.x) / area.width - 1e-9, v = (y + 0.5 - area.y) / area.height - 1e-9;
    if (!desc->tiled && (floor(u) || floor(v))) return unpack(0);
    return unpack(noise_at((u - floor(u)) * MAP_WIDTH, (v - floor(v)) * MAP_HEIGHT));
}

static rgba displaced(const kwr_filter_desc *desc, int x, int y) {
    rgba push = straight(map_at(desc, x, y));
    if (!push.of[ALPHA]) return source(x, y);
    return source(x + floor((round(push.of[RED] * 255) - 128) / 128 * desc->offset_x + 0.5),
                  y + floor((round(push.of[GREEN] * 255) - 128) / 128 * desc->offset_y + 0.5));
}

static rgba vignetted(const kwr_filter_desc *desc, int x, int y) {
    double across = (x + 0.5 - WIDTH * real(desc->center.x)) / (desc->circular ? HEIGHT : WIDTH);
    double down = (y + 0.5) / HEIGHT - real(desc->center.y), inner = pow(real(desc->inner), 2);
    double t = unit((across * across + down * down - inner) / (pow(real(desc->outer), 2) - inner));
    rgba color = unpack(desc->color);
    double share = t * t * (3 - 2 * t) * real(desc->amount) * color.of[ALPHA];
    color.of[ALPHA] = 1;
    return sum(source(x, y), 1 - share, color, share * source(x, y).of[ALPHA]);
}

static rgba wiped(const kwr_filter_desc *desc, int x, int y) {
    double places[] = {(x + 0.5) / WIDTH, 1 - (x + 0.5) / WIDTH, (y + 0.5) / HEIGHT,
                       1 - (y + 0.5) / HEIGHT};
    double soft = real(desc->softness), middle = real(desc->progress) * (1 + soft) - soft / 2;
    return times(source(x, y), fabs(desc->invert - edge(places[desc->side], middle, soft)));
}

static rgba by_formula(const kwr_filter_desc *desc, int x, int y) {
    switch (desc->type) {
    case KWR_FILTER_BLUR: return blurred(desc, x, y);
    case KWR_FILTER_GLOW:
    case KWR_FILTER_SHADOW: return shadowed(desc, x, y);
    case KWR_FILTER_PIXELATE: return pixelated(desc, x, y);
    case KWR_FILTER_DISPLACEMENT: return displaced(desc, x, y);
    case KWR_FILTER_VIGNETTE: return vignetted(desc, x, y);
    case KWR_FILTER_MASK:
        return times(source(x, y), fabs(desc->invert - map_at(desc, x, y).of[ALPHA]));
    case KWR_FILTER_WIPE: return wiped(desc, x, y);
    default: return recolored(desc, x, y);
    }
}

static void check_filter(kwr_filter_desc filter, int levels, int line) {
    static picture got, wanted;
    crowd made = make_crowd(engine);
    kwr_layer layer;
    OK(kwr_image_layer_create(engine, made.scene, noise_image(SOURCE_WIDTH, SOURCE_HEIGHT),
                              &layer));
    CHANGE_LAYER(layer, desc.offset = (kwr_point){KWR_PIXELS(LEFT), KWR_PIXELS(TOP)});
    filter.image = noise_image(MAP_WIDTH, MAP_HEIGHT);
    OK(kwr_filter_create(engine, layer.id, &filter, &(kwr_filter){0}));
    EACH(y, HEIGHT)
    EACH(x, WIDTH) {
        rgba color = by_formula(&filter, x, y);
        wanted.at[y][x] = 0;
        EACH(c, 4) wanted.at[y][x] |= (uint32_t)lround(color.of[c] * 255) << (48 - 8 * c) % 32;
    }
    render_picture(&got);
    check_picture(&got, &wanted, levels, "the filter on line", line);
    OK(kwr_remove(engine, made.scene.id));
}

#define CHECK_FILTER(levels, kind, ...) \
    do { \
        kwr_filter_desc f = KWR_FILTER_DESC; \
        f.type = KWR_FILTER_##kind; \
        __VA_ARGS__; \
        check_filter(f, levels, __LINE__); \
    } while (0)

Test(filter_pixels, color_matrix) {
    CHECK_FILTER(0, COLOR_MATRIX, f.amount = KWR_ONE);
    CHECK_FILTER(1, COLOR_MATRIX, EACH(i, 20) f.matrix[i] += (int16_t)kwr_mix(i + 1));
    CHECK_FILTER(1, COLOR_MATRIX, f.matrix[1] = -64 * KWR_ONE, f.matrix[19] = KWR_ONE / 4,
                 f.amount = KWR_ONE / 3);
}

Test(filter_pixels, gradient_map) {
    kwr_gradient_stop stops[] = {
        {KWR_ONE / 8, 0xff102080}, {KWR_ONE / 2, 0xc0a06040}, {KWR_ONE - 999, 0xffffe0a0}};
    CHECK_FILTER(2, GRADIENT_MAP, memcpy(f.stops, stops, sizeof stops), f.stop_count = 3);
    CHECK_FILTER(1, GRADIENT_MAP, f.stop_count = 1, f.amount = KWR_ONE / 2);
}

Test(filter_pixels, quantize_and_threshold) {
    for (int levels = 2; levels <= 256; levels *= levels) {
        CHECK_FILTER(1, QUANTIZE, f.levels = levels);
        CHECK_FILTER(1, QUANTIZE, f.levels = levels, f.dither = true);
    }
    CHECK_FILTER(0, THRESHOLD, f.threshold = KWR_ONE / 4);
    CHECK_FILTER(1, THRESHOLD, f.softness = KWR_ONE / 3, f.invert = true);
}

Test(filter_pixels, blur) {
    CHECK_FILTER(2, BLUR, f.radius_x = 3, f.radius_y = 5);
    CHECK_FILTER(2, BLUR, f.radius_x = 64, f.radius_y = 0);
    CHECK_FILTER(2, BLUR, f.radius_x = 0, f.radius_y = 1);
}

Test(filter_pixels, glow_and_shadow) {
    CHECK_FILTER(3, GLOW, f.color = 0xffffc040, f.amount = 2 * KWR_ONE);
    CHECK_FILTER(2, GLOW, f.color = 0x8000c0ff, f.knockout = true);
    CHECK_FILTER(2, SHADOW, f.offset_x = 9, f.offset_y = -14);
    CHECK_FILTER(1, SHADOW, f.radius_x = f.radius_y = 0, f.amount = KWR_ONE / 2);
}

Test(filter_pixels, pixelate) {
    CHECK_FILTER(0, PIXELATE, f.block_width = 7, f.block_height = 3);
    CHECK_FILTER(1, PIXELATE, f.block_width = 64, f.block_height = 2);
}

Test(filter_pixels, displacement_and_mask) {
    CHECK_FILTER(0, DISPLACEMENT, f.offset_x = 11, f.offset_y = -30);
    CHECK_FILTER(0, DISPLACEMENT, f.area = (kwr_rect){-100, 3, 18, 5}, f.tiled = true);
    CHECK_FILTER(1, MASK, f.area = (kwr_rect){20, -6, 50, 33});
    CHECK_FILTER(1, MASK, f.area = (kwr_rect){5, 5, 6, 4}, f.tiled = f.invert = true);
}

Test(filter_pixels, vignette_and_wipe) {
    CHECK_FILTER(3, VIGNETTE, f.amount = KWR_ONE);
    CHECK_FILTER(3, VIGNETTE, f.circular = true, f.center.x = KWR_ONE / 5, f.color = 0xc0ff2000,
                 f.amount = KWR_ONE * 3 / 4, f.inner = 0, f.outer = 2 * KWR_ONE);
    EACH(side, 4) {
        CHECK_FILTER(0, WIPE, f.side = side, f.progress = KWR_ONE * side / 3);
        CHECK_FILTER(1, WIPE, f.side = side, f.progress = KWR_ONE / 3, f.softness = KWR_ONE / 4,
                     f.invert = side % 2);
    }
}

static kwr_color through_presets(kwr_color color, kwr_color_preset preset, double amount,
                                 int times) {
    static picture got;
    crowd made = make_crowd(engine);
    kwr_camera_desc camera = KWR_CAMERA_DESC;
    kwr_filter_desc filter = KWR_FILTER_DESC;
    OK(kwr_camera_get(engine, made.camera, &camera));
    camera.background = color;
    OK(kwr_camera_set(engine, made.camera, &camera));
    while (times--) OK(kwr_filter_add_preset(engine, &filter, preset, KWR_FIXED(amount)));
    OK(kwr_filter_create(engine, made.camera.id, &filter, &(kwr_filter){0}));
    render_picture(&got);
    return got.at[9][9];
}

Test(filter_pixels, presets) {
    CHECK_EQ(through_presets(0xffc86428, KWR_PRESET_BRIGHTNESS, 0.5, 2), 0xff32190a);
    CHECK_EQ(through_presets(0xffc86428, KWR_PRESET_CONTRAST, 3, 1), 0xffff2d00);
    CHECK_EQ(through_presets(0xffc86428, KWR_PRESET_SATURATE, 0, 1), 0xff757575);
    CHECK_EQ(through_presets(0xffc86428, KWR_PRESET_GRAYSCALE, 1, 1), 0xff757575);
    CHECK_EQ(through_presets(0xffc86428, KWR_PRESET_HUE, 0.5, 1), 0xff2286c2);
    CHECK_EQ(through_presets(0xffc86428, KWR_PRESET_HUE, 0.25, 1), 0xff289422);
    CHECK_EQ(through_presets(0xffc86428, KWR_PRESET_NEGATIVE, 1, 3), 0xff379bd7);
    CHECK_EQ(through_presets(0xffc86428, KWR_PRESET_SEPIA, 1, 1), 0xffa39171);
    CHECK_EQ(through_presets(0xffc86428, KWR_PRESET_NIGHT, 1, 1), 0xff332c3b);
}

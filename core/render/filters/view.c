/* Filters that depend on where a pixel is in the view: the vignette and the wipe. */
#include "raster/pixel.h"
#include "render/filters/stage.h"

enum { SHARE_BITS = 13, SQUARE_BITS = 2 * SHARE_BITS };

/* The square of a pixel's distance from the centre along one axis, in shares of `unit`. */
static uint32_t squared_share(int32_t pixel, int32_t length, kwr_fixed centre, int32_t unit) {
    int64_t distance = kwr_abs64(KWR_PIXELS(pixel) + KWR_ONE / 2 - (int64_t)length * centre);
    uint32_t share = (uint32_t)kwr_min64(distance / unit >> (16 - SHARE_BITS), 3 << SHARE_BITS);
    return share * share;
}

static uint32_t squared_radius(kwr_fixed radius) {
    return (uint32_t)((int64_t)radius * radius >> (32 - SQUARE_BITS));
}

kwr_vignette_ramp kwr_vignette_ramp_of(const kwr_filter_desc *desc) {
    uint32_t inner = squared_radius(desc->inner);
    uint32_t span = (uint32_t)kwr_max64((int64_t)squared_radius(desc->outer) - inner, 1);
    int shift = kwr_max(kwr_highest_bit(span) - 12, 0);
    return (kwr_vignette_ramp){inner, span, shift, (255U << 22) / (span >> shift)};
}

/* The colour goes over the pixel where that is opaque, and leaves its alpha. */
KWR_INLINE uint32_t shaded(uint32_t pixel, uint32_t shade) {
    if (pixel < KWR_ALPHA_MASK)
        return (kwr_color_add(kwr_color_scale(pixel, ~shade >> 24),
                              kwr_color_scale(shade, pixel >> 24)) &
                KWR_WHITE) |
               (pixel & KWR_ALPHA_MASK);
    return kwr_color_scale(pixel, ~shade >> 24) + shade;
}

static void run_vignette(const kwr_stage *stage, kwr_filter_work *work, kwr_rect area) {
    const kwr_filter_desc *desc = &stage->desc;
    kwr_rect view = stage->view;
    const kwr_vignette_ramp ramp = kwr_vignette_ramp_of(desc);
    for (int32_t x = 0; x < area.width; x++)
        work->lanes[x] = squared_share(area.x + x - view.x, view.width, desc->center.x,
                                       desc->circular ? view.height : view.width);
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        uint32_t *row = kwr_canvas_at(&work->picture, area.x, y);
        uint32_t down = squared_share(y - view.y, view.height, desc->center.y, view.height);
        for (int32_t x = 0; x < area.width; x++) {
            uint32_t square = work->lanes[x] + down, past = square - ramp.inner;
            if (square < ramp.inner || !row[x]) continue;
            uint32_t step = past >= ramp.span
                                ? 255
                                : ((past >> ramp.shift) * ramp.reciprocal + (1 << 21)) >> 22;
            row[x] = shaded(row[x], stage->table[step]);
        }
    }
}

kwr_stage_function *kwr_prepare_vignette(kwr_stage *stage) {
    uint32_t color = kwr_premultiply(stage->desc.color);
    for (int32_t step = 0; step < 256; step++) {
        kwr_fixed smooth = step * step * (3 * 255 - 2 * step) / 255; /* Up to 255 * 255. */
        uint32_t strength = (uint32_t)(kwr_multiply(smooth, stage->desc.amount) + 127) / 255;
        stage->table[step] = kwr_color_scale(color, strength);
    }
    return run_vignette;
}

/* How much is left of a pixel. The soft edge starts wholly before the view and ends past it. */
static uint32_t wipe_cover(const kwr_filter_desc *desc, int32_t pixel, int32_t length) {
    bool backwards = desc->side == KWR_WIPE_RIGHT || desc->side == KWR_WIPE_BOTTOM;
    pixel = kwr_clamp(backwards ? length - 1 - pixel : pixel, 0, length - 1);
    kwr_fixed place = (kwr_fixed)((KWR_PIXELS(pixel) + KWR_ONE / 2) / length);
    kwr_fixed past =
        place - kwr_multiply(desc->progress, KWR_ONE + desc->softness) + desc->softness;
    int32_t cover = past >= desc->softness ? 255
                    : past <= 0            ? 0
                                           : (past * 255 + desc->softness / 2) / desc->softness;
    return (uint32_t)(desc->invert ? 255 - cover : cover);
}

static void fade_run(uint32_t *pixels, int32_t count, uint32_t cover) {
    if (cover == 0) memset(pixels, 0, (size_t)count * sizeof *pixels);
    else if (cover < 255)
        for (int32_t i = 0; i < count; i++) pixels[i] = kwr_color_scale(pixels[i], cover);
}

void kwr_run_wipe(const kwr_stage *stage, kwr_filter_work *work, kwr_rect area) {
    const kwr_filter_desc *desc = &stage->desc;
    kwr_rect view = stage->view;
    if (desc->side == KWR_WIPE_TOP || desc->side == KWR_WIPE_BOTTOM) {
        for (int32_t y = area.y; y < area.y + area.height; y++)
            fade_run(kwr_canvas_at(&work->picture, area.x, y), area.width,
                     wipe_cover(desc, y - view.y, view.height));
        return;
    }
    for (int32_t left = area.x, right = left; left < area.x + area.width; left = right) {
        uint32_t cover = wipe_cover(desc, left - view.x, view.width);
        do right++;
        while (right < area.x + area.width &&
               wipe_cover(desc, right - view.x, view.width) == cover);
        for (int32_t y = area.y; y < area.y + area.height; y++)
            fade_run(kwr_canvas_at(&work->picture, left, y), right - left, cover);
    }
}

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

static uint8_t vignette_strength(const kwr_filter_desc *desc, int32_t step) {
    kwr_fixed smooth = step * step * (3 * 255 - 2 * step) / 255; /* Up to 255 * 255. */
    return (uint8_t)((kwr_multiply(smooth, desc->amount) + 127) / 255);
}

/* A squared distance is one part for the column and one for the row. The lanes get the first. */
static void square_columns(const kwr_stage *stage, const kwr_filter_work *work, kwr_rect area) {
    kwr_rect view = stage->view;
    for (int32_t x = 0; x < area.width; x++)
        work->lanes[x] = squared_share(area.x + x - view.x, view.width, stage->desc.center.x,
                                       stage->desc.circular ? view.height : view.width);
}

static void find_strengths(const kwr_stage *stage, const kwr_filter_work *work, int32_t y,
                           int32_t count, uint8_t *out) {
    const kwr_vignette_ramp ramp = kwr_vignette_ramp_of(&stage->desc);
    kwr_rect view = stage->view;
    uint32_t down = squared_share(y - view.y, view.height, stage->desc.center.y, view.height);
    int32_t x = kwr_simd_share(work, count);
    if (x) work->simd->ramp(out, work->lanes, down, x, &ramp);
    for (; x < count; x++) {
        uint32_t square = work->lanes[x] + down, past = square - ramp.inner;
        out[x] = square < ramp.inner ? 0
                 : past >= ramp.span
                     ? 255
                     : (uint8_t)(((past >> ramp.shift) * ramp.reciprocal + (1 << 21)) >> 22);
    }

    const uint8_t *strengths = stage->as.curve.levels;
#pragma GCC unroll 8
    for (x = 0; x < count; x++) out[x] = strengths[out[x]];
}

void kwr_vignette_strengths(const kwr_stage *stage, const kwr_filter_work *work, kwr_rect area,
                            uint8_t *out) {
    square_columns(stage, work, area);
    for (int32_t y = 0; y < area.height; y++)
        find_strengths(stage, work, area.y + y, area.width, out + (ptrdiff_t)y * area.width);
}

static void run_vignette(const kwr_stage *stage, kwr_filter_work *work, kwr_rect area) {
    const bool kept = KWR_SHORTCUTS && stage->strengths;
    const uint32_t color = kwr_premultiply(stage->desc.color);
    const int32_t done = kwr_simd_share(work, area.width);
    uint8_t *found = (uint8_t *)(work->lanes + area.width);
    if (!kept) square_columns(stage, work, area);

    for (int32_t y = area.y; y < area.y + area.height; y++) {
        kwr_rect all = stage->strengths_area;
        const uint8_t *strengths = found;
        if (kept)
            strengths = stage->strengths + (ptrdiff_t)(y - all.y) * all.width + (area.x - all.x);
        else find_strengths(stage, work, y, area.width, found);

        uint32_t *row = kwr_canvas_at(&work->picture, area.x, y);
        if (done) work->simd->shade(row, strengths, done, color);
        for (int32_t x = done; x < area.width; x++)
            if (strengths[x] && row[x])
                row[x] = shaded(row[x], kwr_color_scale(color, strengths[x]));
    }
}

/* The table has the shade of each step, and the curve only its strength. */
kwr_stage_function *kwr_prepare_vignette(kwr_stage *stage) {
    uint32_t color = kwr_premultiply(stage->desc.color);
    for (int32_t step = 0; step < 256; step++) {
        stage->as.curve.levels[step] = vignette_strength(&stage->desc, step);
        stage->table[step] = kwr_color_scale(color, stage->as.curve.levels[step]);
    }
    return run_vignette;
}

/* How much is left of a pixel. The soft edge starts wholly before the view and ends past it. */
static uint32_t wipe_cover(const kwr_filter_desc *desc, int32_t pixel, int32_t length) {
    bool backwards = desc->side == KWR_WIPE_RIGHT || desc->side == KWR_WIPE_BOTTOM;
    pixel = kwr_clamp(backwards ? length - 1 - pixel : pixel, 0, length - 1);
    kwr_fixed place = (kwr_fixed)kwr_floor_divide(KWR_PIXELS(pixel) + KWR_ONE / 2, length);
    kwr_fixed past =
        place - kwr_multiply(desc->progress, KWR_ONE + desc->softness) + desc->softness;
    int32_t cover = past >= desc->softness ? 255
                    : past <= 0            ? 0
                                           : (past * 255 + desc->softness / 2) / desc->softness;
    return (uint32_t)(desc->invert ? 255 - cover : cover);
}

static void wipe_down(const kwr_stage *stage, const kwr_filter_work *work, kwr_rect area) {
    uint8_t *covers = (uint8_t *)work->lanes;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        uint32_t cover = wipe_cover(&stage->desc, y - stage->view.y, stage->view.height);
        uint32_t *row = kwr_canvas_at(&work->picture, area.x, y);
        if (cover == 0) memset(row, 0, (size_t)area.width * sizeof *row);
        else if (cover < 255)
            kwr_mask_row(work, row, memset(covers, (int)cover, (size_t)area.width), area.width,
                         false);
    }
}

void kwr_run_wipe(const kwr_stage *stage, kwr_filter_work *work, kwr_rect area) {
    if (stage->desc.side == KWR_WIPE_TOP || stage->desc.side == KWR_WIPE_BOTTOM) {
        wipe_down(stage, work, area);
        return;
    }

    uint8_t *covers = (uint8_t *)work->lanes;
    for (int32_t x = 0; x < area.width; x++)
        covers[x] =
            (uint8_t)wipe_cover(&stage->desc, area.x + x - stage->view.x, stage->view.width);
    for (int32_t y = area.y; y < area.y + area.height; y++)
        kwr_mask_row(work, kwr_canvas_at(&work->picture, area.x, y), covers, area.width, false);
}

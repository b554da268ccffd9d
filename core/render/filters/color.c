/* Filters that change each pixel's straight colour by itself. The functions here define each
 * result. The SIMD kernels take all whole blocks of pixels, in whatever form the filter has there.
 * Nearly all pixels of a picture are hard, and so need no division by their alpha. */
#include "render/filters/stage.h"

#define RECIPROCAL(alpha) ((255U * 65536 + (alpha)-1) / ((alpha) + !(alpha)))
#define RECIPROCALS_4(at) \
    RECIPROCAL(at), RECIPROCAL((at) + 1), RECIPROCAL((at) + 2), RECIPROCAL((at) + 3)
#define RECIPROCALS_16(at) \
    RECIPROCALS_4(at), RECIPROCALS_4((at) + 4), RECIPROCALS_4((at) + 8), RECIPROCALS_4((at) + 12)
#define RECIPROCALS_64(at) \
    RECIPROCALS_16(at), RECIPROCALS_16((at) + 16), RECIPROCALS_16((at) + 32), \
        RECIPROCALS_16((at) + 48)

static const uint32_t reciprocals[256] = {RECIPROCALS_64(0), RECIPROCALS_64(64),
                                          RECIPROCALS_64(128), RECIPROCALS_64(192)};

kwr_color kwr_unpremultiply_soft(uint32_t pixel) {
    uint32_t alpha = pixel >> 24;
    kwr_color color = pixel & ~KWR_WHITE;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t level = (uint32_t)kwr_min((int32_t)(pixel >> shift & 255), (int32_t)alpha);
        color |= (level * reciprocals[alpha] + 32768) >> 16 << shift;
    }
    return color;
}

typedef kwr_color recolor_function(const kwr_stage *stage, kwr_color color);

KWR_INLINE uint32_t recolored(const kwr_stage *stage, recolor_function *recolor, uint32_t pixel) {
    uint32_t result = recolor(stage, kwr_straighten(pixel));
    uint32_t share = (uint32_t)(stage->desc.amount + 128) >> 8;
    if (result < ~KWR_WHITE) result = kwr_premultiply(result);
    return share == 256 ? result : kwr_color_mix(pixel, result, share);
}

/* What the kernels take that is not kept in the stage. */
typedef struct row_settings {
    const uint32_t *gradient; /* Premultiplied. */
    kwr_quantizer quantizer;
} row_settings;

static void recolor_hard(const kwr_stage *stage, const kwr_filter_kernels *simd,
                         const row_settings *with, uint32_t *to, const uint32_t *from,
                         int32_t count, bool opaque) {
    static const uint32_t luma[3] = {KWR_LUMA_BLUE, KWR_LUMA_GREEN, KWR_LUMA_RED};
    switch (stage->form) {
    case KWR_FORM_MATRIX: simd->matrix(to, from, count, &stage->as.matrix, opaque); break;
    case KWR_FORM_GRADIENT: simd->gradient(to, from, count, with->gradient, luma); break;
    case KWR_FORM_CURVE: simd->curve(to, from, count, &stage->as.curve); break;
    case KWR_FORM_STEPS: simd->quantize(to, from, count, &with->quantizer); break;
    case KWR_FORM_STEPS_AND_CURVE:
        simd->quantize(to, from, count, &with->quantizer);
        simd->curve(to, to, count, &stage->as.curve);
        break;
    case KWR_FORM_WIDE_MATRIX:
        simd->wide_matrix(to, from, count, (const int32_t *)stage->table);
        simd->premultiply(to, NULL, count);
        break;
    }
}

/* Only a wide matrix looks at alphas. The others get opaque colours, which are faded afterwards. */
static void recolor_soft(const kwr_stage *stage, const kwr_filter_kernels *simd, row_settings with,
                         uint32_t *to, const uint32_t *from, int32_t count) {
    bool wide = stage->form == KWR_FORM_WIDE_MATRIX;
    with.gradient = stage->table;
    simd->straighten(to, from, count, reciprocals, wide ? 0 : ~KWR_WHITE);
    recolor_hard(stage, simd, &with, to, to, count, true);
    if (!wide) simd->premultiply(to, from, count);
}

/* Does the whole blocks of a row, if there are kernels, and gives how many pixels that was. */
static int32_t recolor_blocks(const kwr_stage *stage, const kwr_filter_work *work,
                              const row_settings *with, uint32_t *row, int32_t count) {
    enum { MIXED_AT_ONCE = 256, SOFT_AT_ONCE = 32 };
    const kwr_filter_kernels *simd = work->simd;
    uint32_t share = (uint32_t)(stage->desc.amount + 128) >> 8, apart[MIXED_AT_ONCE];
    count = kwr_simd_share(work, count);
    for (int32_t left = count, some, soft = SOFT_AT_ONCE; left; left -= some, row += some) {
        uint32_t *to = share == 256 ? row : apart;
        some = share == 256 ? left : kwr_min(left, MIXED_AT_ONCE);
        if (!work->opaque) some = simd->count_hard(row, some);
        if (some) {
            recolor_hard(stage, simd, with, to, row, some, work->opaque);
            soft = SOFT_AT_ONCE;
        } else {
            /* An edge is short, but a translucent area goes on. */
            some = kwr_min(left, soft);
            recolor_soft(stage, simd, *with, to = apart, row, some);
            soft = kwr_min(2 * soft, MIXED_AT_ONCE);
        }

        if (share != 256) simd->mix(row, apart, some, share);
        else if (to != row) memcpy(row, to, (size_t)some * sizeof *row);
    }
    return count;
}

/* Pixel art has few colours, so the plain loop remembers most results. The lanes hold pairs of a
 * pixel and its result. */
KWR_INLINE void recolor_area(const kwr_stage *stage, const kwr_filter_work *work, kwr_rect area,
                             recolor_function *recolor, const uint32_t *gradient) {
    const row_settings with = {gradient, stage->quantizer};
    int bits = kwr_highest_bit((uint32_t)area.width * (KWR_BLUR_LANES / 2));
    uint32_t *known = NULL;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        uint32_t *row = kwr_canvas_at(&work->picture, area.x, y);
        int32_t x = KWR_SHORTCUTS ? recolor_blocks(stage, work, &with, row, area.width) : 0;
        if (x < area.width && !known) {
            uint32_t for_clear = recolored(stage, recolor, 0);
            known = work->lanes;
            for (uint32_t i = 0; i < 2U << bits; i++) known[i] = i % 2 ? for_clear : 0;
        }

        for (; x < area.width; x++) {
            uint32_t pixel = row[x], *pair = known + 2 * (pixel * 0x9e3779b1U >> (32 - bits));
            if (KWR_UNLIKELY(pair[0] != pixel)) {
                pair[0] = pixel;
                pair[1] = recolored(stage, recolor, pixel);
            }
            row[x] = pair[1];
        }
    }
}

/* Five entries at their limit, times 255, stay within 32 bits. */
enum { MATRIX_BITS = KWR_MATRIX_BITS };

static kwr_color through_matrix(const kwr_stage *stage, kwr_color color) {
    int32_t red = (int32_t)(color >> 16 & 255), green = (int32_t)(color >> 8 & 255);
    int32_t blue = (int32_t)(color & 255), alpha = (int32_t)(color >> 24);
    const int32_t *row = (const int32_t *)stage->table;
    uint32_t rgba = 0;
    for (int i = 0; i < 4; i++, row += 5) {
        int32_t sum = row[0] * red + row[1] * green + row[2] * blue + row[3] * alpha + row[4];
        rgba = rgba << 8 | (uint32_t)kwr_clamp(sum >> MATRIX_BITS, 0, 255);
    }
    return rgba >> 8 | rgba << 24;
}

static void run_color_matrix(const kwr_stage *stage, kwr_filter_work *work, kwr_rect area) {
    recolor_area(stage, work, area, through_matrix, NULL);
}

/* The narrow kernel neither reads nor changes alphas, and has 16 bits for a weight. */
static void find_matrix_form(kwr_stage *stage) {
    const int32_t *rows = (const int32_t *)stage->table, *alpha_row = rows + 15;
    int32_t least_alpha = alpha_row[3] * 255 + alpha_row[4];
    for (int i = 0; i < 3; i++) least_alpha += kwr_min(alpha_row[i], 0) * 255;
    stage->keeps_opaque = least_alpha >> MATRIX_BITS >= 255;

    static const int32_t same_alpha[5] = {0, 0, 0, 1 << MATRIX_BITS, (1 << MATRIX_BITS) / 2};
    stage->form = KWR_FORM_WIDE_MATRIX;
    if (memcmp(alpha_row, same_alpha, sizeof same_alpha) != 0) return;

    for (int out = 0; out < 3; out++) {
        const int32_t *row = rows + 5 * (2 - out);
        if (row[3]) return;
        for (int in = 0; in < 3; in++) {
            if (!kwr_within(row[2 - in], INT16_MAX)) return;
            stage->as.matrix.weights[out][in] = (int16_t)row[2 - in];
        }
        stage->as.matrix.constants[out] = row[4];
    }
    stage->form = KWR_FORM_MATRIX;
}

kwr_stage_function *kwr_prepare_color_matrix(kwr_stage *stage) {
    enum { DROPPED = 16 - MATRIX_BITS };
    for (size_t i = 0; i < KWR_COUNT(stage->desc.matrix); i++) {
        int32_t entry = (stage->desc.matrix[i] + (1 << DROPPED) / 2) >> DROPPED;
        stage->table[i] = (uint32_t)(i % 5 == 4 ? entry * 255 + (1 << MATRIX_BITS) / 2 : entry);
    }

    stage->paints_clear = through_matrix(stage, 0) >> 24 != 0;
    if (KWR_SHORTCUTS) find_matrix_form(stage);
    return run_color_matrix;
}

static kwr_color through_gradient(const kwr_stage *stage, kwr_color color) {
    uint32_t brightness =
        (KWR_LUMA_RED * (color >> 16 & 255) + KWR_LUMA_GREEN * (color >> 8 & 255) +
         KWR_LUMA_BLUE * (color & 255) + KWR_ONE / 2) >>
        16;
    kwr_color mapped = stage->table[brightness];
    return kwr_mul255(mapped >> 24, color >> 24) << 24 | (mapped & KWR_WHITE);
}

static void run_gradient_map(const kwr_stage *stage, kwr_filter_work *work, kwr_rect area) {
    uint32_t premultiplied[257];
    for (int i = 0; KWR_SHORTCUTS && work->simd && i < 256; i++)
        premultiplied[i] = stage->keeps_opaque ? stage->table[i] : kwr_premultiply(stage->table[i]);
    premultiplied[256] = 0;
    recolor_area(stage, work, area, through_gradient, premultiplied);
}

static kwr_fixed share_of_level(int level) { return (level * KWR_ONE + 127) / 255; }

kwr_stage_function *kwr_prepare_gradient_map(kwr_stage *stage) {
    const kwr_gradient_stop *from = stage->desc.stops, *last = from + stage->desc.stop_count - 1;
    for (int level = 0; level < 256; level++) {
        kwr_fixed position = share_of_level(level);
        while (from < last && from[1].position <= position) from++;
        stage->table[level] = from->color;
        if (from == last || position <= from->position) continue;
        int32_t length = from[1].position - from->position;
        int32_t share = ((position - from->position) * 256 + length / 2) / length;
        stage->table[level] = kwr_color_mix(from->color, from[1].color, (uint32_t)share);
    }

    stage->form = KWR_FORM_GRADIENT;
    stage->keeps_opaque = KWR_SHORTCUTS;
    for (from = stage->desc.stops; KWR_SHORTCUTS && from <= last; from++)
        stage->keeps_opaque &= from->color >= ~KWR_WHITE;
    return run_gradient_map;
}

static kwr_color through_curve(const kwr_stage *stage, kwr_color color) {
    return (color & ~KWR_WHITE) | stage->table[color >> 16 & 255] << 16 |
           stage->table[color >> 8 & 255] << 8 | stage->table[color & 255];
}

static void run_curve(const kwr_stage *stage, kwr_filter_work *work, kwr_rect area) {
    recolor_area(stage, work, area, through_curve, NULL);
}

static void find_slope(kwr_curve *curve) {
    const uint8_t *levels = curve->levels;
    int first = 0, last = 255;
    while (first < 255 && levels[first + 1] == levels[0]) first++;
    while (last > first && levels[last - 1] == levels[255]) last--;
    curve->first = (uint8_t)first;
    curve->length = (uint8_t)(last - first);
    for (int i = 0; i < 256; i++) curve->slope[i] = levels[kwr_min(first + i, 255)] ^ levels[255];
}

static void find_curve_form(kwr_stage *stage) {
    for (int i = 0; i < 256; i++) stage->as.curve.levels[i] = (uint8_t)stage->table[i];
    find_slope(&stage->as.curve);
    stage->form = KWR_FORM_CURVE;
}

kwr_stage_function *kwr_prepare_threshold(kwr_stage *stage) {
    const kwr_filter_desc *desc = &stage->desc;
    for (int level = 0; level < 256; level++) {
        kwr_fixed past = share_of_level(level) - desc->threshold + desc->softness / 2;
        int32_t result = past >= desc->softness ? 255
                         : past <= 0            ? 0
                                     : (past * 255 + desc->softness / 2) / desc->softness;
        stage->table[level] = (uint32_t)(desc->invert ? 255 - result : result);
    }

    stage->keeps_opaque = true;
    if (KWR_SHORTCUTS) find_curve_form(stage);
    return run_curve;
}

/* An entry holds the level below, the level above, and the 32nds of the way between them. */
static uint32_t dithered(uint32_t entry, uint32_t limit) {
    return (entry >> 16 > limit ? entry >> 8 : entry) & 255;
}

static uint32_t dither_pixel(const kwr_stage *stage, uint32_t pixel, uint32_t limit) {
    kwr_color color = kwr_straighten(pixel);
    color = (color & ~KWR_WHITE) | dithered(stage->table[color >> 16 & 255], limit) << 16 |
            dithered(stage->table[color >> 8 & 255], limit) << 8 |
            dithered(stage->table[color & 255], limit);
    return color >= ~KWR_WHITE ? color : kwr_premultiply(color);
}

static void run_dither(const kwr_stage *stage, kwr_filter_work *work, kwr_rect area) {
    static const uint8_t bayer[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        uint32_t *row = kwr_canvas_at(&work->picture, area.x, y);
        const uint8_t *pattern = bayer[(y - stage->grid_y) & 3];

        /* What is left of a level, in 255ths, passes a limit in 32nds from this much on. */
        row_settings with = {.quantizer = stage->quantizer};
        for (int i = 0; KWR_SHORTCUTS && i < 4; i++) {
            int limit = 2 * pattern[(area.x + i - stage->grid_x) & 3];
            with.quantizer.biases[i] = (uint16_t)(255 - (255 * (limit + 1) + 31) / 32);
        }

        int32_t x = KWR_SHORTCUTS ? recolor_blocks(stage, work, &with, row, area.width) : 0;
        for (; x < area.width; x++)
            if (row[x])
                row[x] =
                    dither_pixel(stage, row[x], 2U * pattern[(area.x + x - stage->grid_x) & 3]);
    }
}

static uint32_t level_of_step(uint32_t step, uint32_t steps) {
    return (step * 255 + steps / 2) / steps;
}

/* The kernel has no division, so a step's level is a product with as many fraction bits as fit in
 * 16. For many steps those are too few. It then gives the step itself, to be looked up. */
static void find_steps_form(kwr_stage *stage, uint32_t steps) {
    uint32_t shift = 15 - (uint32_t)kwr_highest_bit(steps);
    uint32_t fraction = ((255 % steps << shift) + steps / 2) / steps;
    uint32_t rounding = ((steps / 2 * 2 + 1) << shift) / (2 * steps);
    bool exact = true;
    for (uint32_t step = 0; step <= steps; step++)
        exact &= step * (255 / steps) + ((step * fraction + rounding) >> shift) ==
                 level_of_step(step, steps);

    stage->form = exact ? KWR_FORM_STEPS : KWR_FORM_STEPS_AND_CURVE;
    stage->quantizer = (kwr_quantizer){(uint16_t)steps, 1, .biases = {127, 127, 127, 127}};
    if (exact) {
        stage->quantizer.whole = (uint16_t)(255 / steps);
        stage->quantizer.fraction = (uint16_t)fraction;
        stage->quantizer.rounding = (uint16_t)rounding;
        stage->quantizer.shift = (uint16_t)shift;
        return;
    }

    for (uint32_t step = 0; step < 256; step++)
        stage->as.curve.levels[step] = step < steps ? (uint8_t)level_of_step(step, steps) : 255;
    find_slope(&stage->as.curve);
}

kwr_stage_function *kwr_prepare_quantize(kwr_stage *stage) {
    uint32_t steps = (uint32_t)stage->desc.levels - 1;
    for (uint32_t level = 0; level < 256; level++) {
        uint32_t step = level * steps / 255, rest = level * steps % 255;
        uint32_t below = level_of_step(step, steps);
        uint32_t above = rest ? level_of_step(step + 1, steps) : below;
        if (stage->desc.dither) stage->table[level] = rest * 32 / 255 << 16 | above << 8 | below;
        else stage->table[level] = rest < 128 ? below : above;
    }

    stage->desc.amount = KWR_ONE;
    stage->keeps_opaque = true;
    if (KWR_SHORTCUTS) find_steps_form(stage, steps);
    return stage->desc.dither ? run_dither : run_curve;
}

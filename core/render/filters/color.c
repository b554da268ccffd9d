/* Filters that change each pixel's straight colour by itself. */
#include "render/filters/stage.h"

#define RECIPROCAL(alpha) ((255U * 65536 + (alpha)-1) / ((alpha) + !(alpha)))
#define RECIPROCALS_4(at) \
    RECIPROCAL(at), RECIPROCAL((at) + 1), RECIPROCAL((at) + 2), RECIPROCAL((at) + 3)
#define RECIPROCALS_16(at) \
    RECIPROCALS_4(at), RECIPROCALS_4((at) + 4), RECIPROCALS_4((at) + 8), RECIPROCALS_4((at) + 12)
#define RECIPROCALS_64(at) \
    RECIPROCALS_16(at), RECIPROCALS_16((at) + 16), RECIPROCALS_16((at) + 32), \
        RECIPROCALS_16((at) + 48)

kwr_color kwr_unpremultiply_soft(uint32_t pixel) {
    static const uint32_t reciprocals[256] = {RECIPROCALS_64(0), RECIPROCALS_64(64),
                                              RECIPROCALS_64(128), RECIPROCALS_64(192)};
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

/* Pixel art has few colours, so most results are remembered and not worked out. The lanes hold
 * pairs of a pixel and its result. */
KWR_INLINE void recolor_area(const kwr_stage *stage, const kwr_filter_work *work, kwr_rect area,
                             recolor_function *recolor) {
    int bits = kwr_highest_bit((uint32_t)area.width * (KWR_BLUR_LANES / 2));
    uint32_t *known = work->lanes, for_clear = recolored(stage, recolor, 0);
    for (uint32_t i = 0; i < 2U << bits; i++) known[i] = i % 2 ? for_clear : 0;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        uint32_t *row = kwr_canvas_at(&work->picture, area.x, y);
        for (int32_t x = 0; x < area.width; x++) {
            uint32_t pixel = row[x], *pair = known + 2 * (pixel * 0x9e3779b1U >> (32 - bits));
            if (KWR_UNLIKELY(pair[0] != pixel)) {
                pair[0] = pixel;
                pair[1] = recolored(stage, recolor, pixel);
            }
            row[x] = pair[1];
        }
    }
}

enum { MATRIX_BITS = 12 }; /* Five entries at their limit, times 255, stay within 32 bits. */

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
    recolor_area(stage, work, area, through_matrix);
}

kwr_stage_function *kwr_prepare_color_matrix(kwr_stage *stage) {
    enum { DROPPED = 16 - MATRIX_BITS };
    for (size_t i = 0; i < KWR_COUNT(stage->desc.matrix); i++) {
        int32_t entry = (stage->desc.matrix[i] + (1 << DROPPED) / 2) >> DROPPED;
        stage->table[i] = (uint32_t)(i % 5 == 4 ? entry * 255 + (1 << MATRIX_BITS) / 2 : entry);
    }
    stage->paints_clear = through_matrix(stage, 0) >> 24 != 0;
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
    recolor_area(stage, work, area, through_gradient);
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
    return run_gradient_map;
}

static kwr_color through_curve(const kwr_stage *stage, kwr_color color) {
    return (color & ~KWR_WHITE) | stage->table[color >> 16 & 255] << 16 |
           stage->table[color >> 8 & 255] << 8 | stage->table[color & 255];
}

static void run_curve(const kwr_stage *stage, kwr_filter_work *work, kwr_rect area) {
    recolor_area(stage, work, area, through_curve);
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
    return run_curve;
}

/* An entry holds the level below, the level above, and the 32nds of the way between them. */
static uint32_t dithered(uint32_t entry, uint32_t limit) {
    return (entry >> 16 > limit ? entry >> 8 : entry) & 255;
}

static void run_dither(const kwr_stage *stage, kwr_filter_work *work, kwr_rect area) {
    static const uint8_t bayer[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        uint32_t *row = kwr_canvas_at(&work->picture, area.x, y);
        const uint8_t *pattern = bayer[(y - stage->grid_y) & 3];
        for (int32_t x = 0; x < area.width; x++) {
            if (!row[x]) continue;
            kwr_color color = kwr_straighten(row[x]);
            uint32_t limit = 2U * pattern[(area.x + x - stage->grid_x) & 3];
            color = (color & ~KWR_WHITE) | dithered(stage->table[color >> 16 & 255], limit) << 16 |
                    dithered(stage->table[color >> 8 & 255], limit) << 8 |
                    dithered(stage->table[color & 255], limit);
            row[x] = color >= ~KWR_WHITE ? color : kwr_premultiply(color);
        }
    }
}

kwr_stage_function *kwr_prepare_quantize(kwr_stage *stage) {
    uint32_t steps = (uint32_t)stage->desc.levels - 1;
    for (uint32_t level = 0; level < 256; level++) {
        uint32_t step = level * steps / 255, rest = level * steps % 255;
        uint32_t below = (step * 255 + steps / 2) / steps;
        uint32_t above = rest ? ((step + 1) * 255 + steps / 2) / steps : below;
        if (stage->desc.dither) stage->table[level] = rest * 32 / 255 << 16 | above << 8 | below;
        else stage->table[level] = rest < 128 ? below : above;
    }
    stage->desc.amount = KWR_ONE;
    return stage->desc.dither ? run_dither : run_curve;
}

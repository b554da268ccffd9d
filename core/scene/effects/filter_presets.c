#include "scene/effects/filter.h"

/* The rows for red, green and blue: three weights and a constant. */
typedef struct color_map {
    kwr_fixed rows[3][4];
} color_map;

#define GRAY_ROW \
    { KWR_LUMA_RED, KWR_LUMA_GREEN, KWR_LUMA_BLUE, 0 }
#define ROW(red, green, blue) \
    { KWR_FIXED(red), KWR_FIXED(green), KWR_FIXED(blue), 0 }

static const color_map identity = {{ROW(1, 0, 0), ROW(0, 1, 0), ROW(0, 0, 1)}};
static const color_map gray = {{GRAY_ROW, GRAY_ROW, GRAY_ROW}};

static color_map mix(const color_map *from, const color_map *to, kwr_fixed amount) {
    color_map mixed = *from;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            mixed.rows[row][column] +=
                kwr_multiply(to->rows[row][column] - from->rows[row][column], amount);
    return mixed;
}

/* Turns colours about the axis of grays, as hueRotate does in SVG. */
static color_map hue_turn(kwr_fixed turns) {
    static const color_map quarter = {
        {ROW(-0.213, -0.715, 0.928), ROW(0.143, 0.140, -0.283), ROW(-0.787, 0.715, 0.072)}};
    kwr_angle angle = (turns & (KWR_ONE - 1)) * (KWR_TURN / KWR_ONE);
    color_map turned = mix(&gray, &identity, kwr_cos(angle));
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            turned.rows[row][column] += kwr_multiply(quarter.rows[row][column], kwr_sin(angle));
    return turned;
}

static color_map preset_map(kwr_color_preset preset, kwr_fixed amount) {
    enum { HALF = KWR_ONE / 2 };
    static const color_map black = {{{0}}};
    static const color_map flat = {{{0, 0, 0, HALF}, {0, 0, 0, HALF}, {0, 0, 0, HALF}}};
    static const color_map negative = {
        {{-KWR_ONE, 0, 0, KWR_ONE}, {0, -KWR_ONE, 0, KWR_ONE}, {0, 0, -KWR_ONE, KWR_ONE}}};
    static const color_map sepia = {
        {ROW(0.393, 0.769, 0.189), ROW(0.349, 0.686, 0.168), ROW(0.272, 0.534, 0.131)}};
    static const color_map night = {
        {ROW(0.2, 0.1, 0.02), ROW(0.05, 0.32, 0.05), ROW(0.1, 0.25, 0.35)}};
    switch (preset) {
    case KWR_PRESET_BRIGHTNESS: return mix(&black, &identity, amount);
    case KWR_PRESET_CONTRAST: return mix(&flat, &identity, amount);
    case KWR_PRESET_SATURATE: return mix(&gray, &identity, amount);
    case KWR_PRESET_HUE: return hue_turn(amount);
    case KWR_PRESET_GRAYSCALE: return mix(&identity, &gray, amount);
    case KWR_PRESET_NEGATIVE: return mix(&identity, &negative, amount);
    case KWR_PRESET_SEPIA: return mix(&identity, &sepia, amount);
    default: return mix(&identity, &night, amount);
    }
}

kwr_status kwr_filter_add_preset(kwr_engine *engine, kwr_filter_desc *desc, kwr_color_preset preset,
                                 kwr_fixed amount) {
    enum { MOST = KWR_FILTER_MAX_MATRIX * KWR_ONE };
    kwr_filter_desc ours = KWR_FILTER_DESC;
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_filter_desc"));
    KWR_TRY(kwr_check_range(engine, "preset", preset, 0, KWR_PRESET_NIGHT));
    if (preset != KWR_PRESET_HUE)
        KWR_TRY(kwr_check_fixed(engine, "the preset's amount", amount, -MOST, MOST));
    color_map map = preset_map(preset, amount);
    kwr_fixed before[3][5];
    memcpy(before, ours.matrix, sizeof before);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 5; column++) {
            int64_t sum = column == 4 ? (int64_t)map.rows[row][3] * KWR_ONE : 0;
            for (int i = 0; i < 3; i++) sum += (int64_t)map.rows[row][i] * before[i][column];
            sum = (sum + KWR_ONE / 2) >> 16;
            KWR_TRY(kwr_check_fixed(engine, "an entry of the matrix", sum, -MOST, MOST));
            ours.matrix[row * 5 + column] = (kwr_fixed)sum;
        }
    return kwr_desc_write(engine, desc, &ours, "kwr_filter_desc");
}

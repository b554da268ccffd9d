/* From a light's shape to the numbers that the kernels take. */
#include "render/lights/lights.h"

enum { UNIT_BITS = 15, UNIT = 1 << UNIT_BITS };

/* Picks the unit of squared distances, so that the fading part spans a power of two, which a shift
 * then takes to 0..1. Gives the radius squared in that unit. */
static uint32_t choose_unit(kwr_fixed falloff, kwr_light_table *table) {
    const uint64_t core = (uint64_t)(KWR_ONE - falloff);
    const uint32_t fading = (uint32_t)(KWR_ONE - (core * core >> 16));
    const int bits = fading < 4 ? 0 : kwr_highest_bit(fading - 1) - 1;
    table->gain = (int16_t)(UNIT_BITS - bits);
    return fading < 4 ? INT16_MAX : ((uint32_t)KWR_ONE << bits) / fading;
}

static void choose_colors(const kwr_light_shape *shape, kwr_light_table *table) {
    static const uint8_t bayer[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};

    /* A step is a power of two, so that a mask rounds down to one. */
    const int32_t step = shape->steps ? 1 << (13 - kwr_highest_bit((uint32_t)shape->steps)) : 1;
    table->scale = (int16_t)(shape->steps ? shape->steps * step : UNIT / 2);
    table->steps = (int16_t)-step;
    for (int y = 0; y < 4; y++)
        for (int x = 0; x < KWR_LIGHT_BLOCK; x++) {
            int32_t rank = bayer[(y + shape->dither / 4) & 3][(x + shape->dither) & 3];
            table->biases[y][x] = (int16_t)(shape->dither ? step * (2 * rank + 1) / 32 : step / 2);
        }

    /* The kernels round down, and the extra half level makes the brightest pixel the colour. */
    for (int channel = 0; channel < 3; channel++) {
        int32_t level = (int32_t)(shape->color >> 8 * channel & 255) * shape->intensity;
        table->factors[channel] = (int16_t)((level / 2 + KWR_ONE / 4) / table->scale);
    }
    table->factors[3] = 0;
}

/* Walks pixels along an axis, and gives the squares of their distances from the light. */
typedef struct ruler {
    int64_t distance, step; /* As shares of the radius, with 32 fraction bits. */
    uint32_t top;           /* The square of the radius. */
} ruler;

static ruler ruler_from(kwr_coord center, int64_t step, uint32_t top) {
    /* In two parts, so that moving the first pixel by one moves every distance by exactly a step.
     */
    const kwr_coord first = KWR_ONE / 2 - center;
    return (ruler){(first >> 16) * step + ((first & 0xffff) * step >> 16), step, top};
}

/* No pixel of a table is more than a few radii away. */
KWR_INLINE uint32_t next_square(ruler *along) {
    const int32_t away = (int32_t)(along->distance >> 16);
    const uint32_t share = (uint32_t)kwr_min(away < 0 ? -away : away, KWR_ONE);
    along->distance += along->step;
    return (uint32_t)((uint64_t)(share * along->top) * share >> 32);
}

/* The faint rim of a light adds nothing. This is how far it reaches, as a nearness. */
static int32_t faint_rim(const kwr_light_table *table) {
    const int32_t brightest =
        kwr_max(kwr_max(table->factors[0], table->factors[1]), table->factors[2]);
    const int32_t least_shine =
        table->steps == -1 ? (UNIT - 1) / brightest : -table->steps / 32 - 1;
    return (int32_t)kwr_square_root(((uint64_t)least_shine << 30) / (uint64_t)table->scale) >>
           table->gain;
}

/* The lit blocks spread out from the middle one and then draw back, so each row starts from those
 * of the row before. A block is lit if its column that is nearest to the middle is. */
static void fill_rows(kwr_light_row *row, const kwr_light_table *table,
                      const kwr_light_shape *shape, ruler down) {
    const uint16_t *columns = table->columns;
    const int32_t blocks = (shape->width + KWR_LIGHT_BLOCK - 1) / KWR_LIGHT_BLOCK,
                  rim = faint_rim(table);
    const int32_t middle =
        kwr_clamp((int32_t)(shape->center.x >> 16) / KWR_LIGHT_BLOCK, 0, blocks - 1);
    const kwr_light_row *const last = row + shape->height - 1;
    for (kwr_light_row *at = row; at <= last; at++)
        at->level = (uint16_t)(down.top - next_square(&down));

    int32_t first = middle, end = middle + 1;
    for (uint16_t before = 0; row <= last && row->level >= before; before = row++->level) {
        const int32_t lit = row->level - rim;
        while (first > 0 && columns[first * KWR_LIGHT_BLOCK - 1] < lit) first--;
        while (end < blocks && columns[end * KWR_LIGHT_BLOCK] < lit) end++;
        *row = (kwr_light_row){row->level, (uint16_t)first, (uint16_t)end};
    }

    for (; row <= last; row++) {
        const int32_t lit = row->level - rim;
        while (first < middle && columns[(first + 1) * KWR_LIGHT_BLOCK - 1] >= lit) first++;
        while (end > middle + 1 && columns[(end - 1) * KWR_LIGHT_BLOCK] >= lit) end--;
        *row = (kwr_light_row){row->level, (uint16_t)first, (uint16_t)end};
    }
}

bool kwr_trace_light(kwr_engine *engine, const kwr_light_shape *shape, kwr_traced_light *light) {
    const uint32_t height = (uint32_t)shape->height,
                   words_a_row = ((uint32_t)shape->width + 31) / 32;
    const uint32_t shadow_words = words_a_row * height, column_count = 32 * words_a_row;
    const uint32_t words = shadow_words + column_count / 2 + (3 * height + 1) / 2;
    light->memory.count = 0;
    if (!KWR_RESERVE(engine, light->memory, words + (shape->in_wall ? shadow_words : 0)))
        return false;
    light->memory.count = words;
    light->memory.items[words - 1] = 0;
    memset(light->memory.items, 0, shadow_words * sizeof(uint32_t));

    kwr_light_table *table = &light->table;
    uint16_t *columns = (uint16_t *)(light->memory.items + shadow_words);
    kwr_light_row *rows = (kwr_light_row *)(columns + column_count);
    table->shadow = (const uint8_t *)light->memory.items;
    table->shadow_pitch = (int32_t)(words_a_row * sizeof(uint32_t));
    table->columns = columns;
    table->rows = rows;
    choose_colors(shape, table);

    const uint32_t top = choose_unit(shape->falloff, table);
    const int64_t step = ((int64_t)1 << 48) / shape->radius;
    ruler across = ruler_from(shape->center.x, step, top);
    for (int32_t x = 0; x < shape->width; x++) columns[x] = (uint16_t)next_square(&across);
    for (uint32_t x = (uint32_t)shape->width; x < column_count; x++) columns[x] = (uint16_t)top;
    fill_rows(rows, table, shape, ruler_from(shape->center.y, step, top));
    return true;
}

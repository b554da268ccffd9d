/* The SIMD loops of lighting against the scalar ones, on tables of random numbers. */
#include "raster/lights/lights.h"

#include "trial.h"

enum { BLOCKS = 5, WIDTH = BLOCKS * KWR_LIGHT_BLOCK, ROWS = 6 };

static uint32_t below(uint64_t *seed, uint32_t end) { return (uint32_t)kwr_mix(++*seed) % end; }

static bool adds_alike(const kwr_light_kernels sets[2], uint64_t seed) {
    uint16_t columns[WIDTH];
    kwr_light_row rows[ROWS];
    uint8_t shadow[ROWS * BLOCKS];
    uint32_t sums[2][ROWS * WIDTH];
    const int16_t gain = 1 + below(&seed, 15), step = below(&seed, 2) ? 1 : 128 << below(&seed, 7);
    kwr_light_table table = {
        columns, rows, shadow, BLOCKS, gain, 8192 + below(&seed, 8193), -step, .factors = {0}};

    /* About half of the pixels are in the part that fades. */
    const uint32_t top = kwr_min(65536 >> gain, INT16_MAX);
    for (int i = 0; i < 3; i++) table.factors[i] = below(&seed, below(&seed, 2) ? 512 : 8192);
    for (int i = 0; i < 4 * KWR_LIGHT_BLOCK; i++) table.biases[i / 8][i % 8] = below(&seed, step);
    for (int i = 0; i < WIDTH; i++) columns[i] = below(&seed, top);
    for (int i = 0; i < ROWS; i++)
        rows[i] =
            (kwr_light_row){below(&seed, 4) ? top : INT16_MAX, below(&seed, 3), BLOCKS - i % 2};
    for (int i = 0; i < ROWS * BLOCKS; i++)
        shadow[i] = below(&seed, 2) ? below(&seed, 256) : i % 2 * 255U;
    for (int i = 0; i < ROWS * WIDTH; i++) sums[0][i] = sums[1][i] = kwr_mix(seed + i);

    const int32_t left = below(&seed, 3), first = below(&seed, 3);
    const kwr_rect part = {left, first, 1 + below(&seed, BLOCKS - left), ROWS - first};
    for (int set = 0; set < 2; set++) sets[set].add(sums[set], WIDTH, &table, part);
    return !memcmp(sums[0], sums[1], sizeof sums[0]);
}

static bool multiplies_alike(const kwr_light_kernels sets[2], uint64_t seed) {
    uint32_t light[WIDTH], rows[2][WIDTH + 1];
    for (int i = 0; i <= WIDTH; i++) rows[0][i] = rows[1][i] = kwr_mix(++seed);
    for (int i = 0; i < WIDTH; i++) light[i] = kwr_mix(++seed) | 0xff000000;

    const kwr_format format = below(&seed, 3);
    const int32_t blocks = below(&seed, BLOCKS + 1),
                  skipped = below(&seed, 2) * kwr_pixel_bytes(format);
    for (int set = 0; set < 2; set++)
        sets[set].multiply((uint8_t *)rows[set] + skipped, light, blocks, format);
    return !memcmp(rows[0], rows[1], sizeof rows[0]);
}

const char *compare_lights_with_scalar(uint32_t cases) {
    kwr_kernels best;
    kwr_kernels_for(KWR_KERNELS_BEST, KWR_ARGB8888, &best);
    const kwr_light_kernels sets[2] = {kwr_scalar_light_kernels(), kwr_light_kernels_for(&best)};
    for (uint64_t i = 0; i < cases; i++) {
        if (!adds_alike(sets, i << 20)) return "a light was added differently";
        if (!multiplies_alike(sets, i << 20)) return "a row was lit differently";
    }
    return NULL;
}

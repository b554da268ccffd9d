#include "raster/lights/lights.h"
#include "raster/pixel.h"
#include "raster/sets.h"

KWR_INLINE int32_t product(int32_t a, int32_t b) { return a * b >> 15; }

KWR_INLINE uint32_t light_at(const kwr_light_table *light, int32_t nearness, int32_t bias) {
    const int32_t t = kwr_min(nearness << light->gain, INT16_MAX);
    const int32_t shine = (product(product(t, light->scale), t) + bias) & light->steps;
    uint32_t color = 0;
    for (int channel = 0; channel < 3; channel++)
        color |= (uint32_t)kwr_min(product(shine, light->factors[channel]), 255) << 8 * channel;
    return color;
}

static void add(uint32_t *to, ptrdiff_t pitch, const kwr_light_table *light, kwr_rect part) {
    for (int32_t y = part.y; y < part.y + part.height; y++, to += pitch) {
        const kwr_light_row row = light->rows[y];
        const uint8_t *shadow = light->shadow + y * light->shadow_pitch;
        const int32_t end = kwr_min(row.end, part.x + part.width) * KWR_LIGHT_BLOCK;

        for (int32_t x = kwr_max(row.first, part.x) * KWR_LIGHT_BLOCK; x < end; x++) {
            const int32_t nearness = row.level - light->columns[x];
            if (nearness <= 0 || shadow[x >> 3] >> (x & 7) & 1) continue;
            uint32_t *pixel = to + (x - part.x * KWR_LIGHT_BLOCK);
            *pixel = kwr_color_add(*pixel, light_at(light, nearness, light->biases[y & 3][x & 7]));
        }
    }
}

void kwr_multiply_by_light(uint8_t *row, const uint32_t *light, int32_t count, kwr_format format) {
    const int bytes = kwr_pixel_bytes(format);
    for (int32_t x = 0; x < count; x++)
        kwr_store_pixel(row, x, bytes, kwr_color_multiply(kwr_load_pixel(row, x, bytes), light[x]));
}

static void multiply(uint8_t *row, const uint32_t *light, int32_t blocks, kwr_format format) {
    kwr_multiply_by_light(row, light, blocks * KWR_LIGHT_BLOCK, format);
}

kwr_light_kernels kwr_scalar_light_kernels(void) { return (kwr_light_kernels){add, multiply}; }

kwr_light_kernels kwr_light_kernels_for(const kwr_kernels *kernels) {
#if defined KWR_HAS_X86 || defined KWR_HAS_NEON
    /* Only the SIMD sets have loops for filters. */
    if (kernels->filters) return kwr_simd_light_kernels();
#else
    (void)kernels;
#endif
    return kwr_scalar_light_kernels();
}

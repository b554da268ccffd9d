#include "raster/swap.h"

static void swap_pixel(uint16_t *pixel) { *pixel = (uint16_t)(*pixel << 8 | *pixel >> 8); }

/* Two at a time, in a word that may be seen as pixels. Gives the pixel after the last pair. */
static uint16_t *swap_pairs(uint16_t *pixel, int32_t count) {
#ifdef __GNUC__
    typedef uint32_t __attribute__((may_alias)) pair;
    pair *at = (pair *)(void *)pixel;
    for (const pair *end = at + count; at < end; at++) {
#if defined __ARM_ARCH && __ARM_ARCH >= 6 && !defined __aarch64__
        __asm__("rev16 %0, %0" : "+l"(*at)); /* For size, gcc would use five instructions. */
#else
        *at = (*at & 0x00ff00ff) << 8 | (*at >> 8 & 0x00ff00ff);
#endif
    }
#else
    for (int32_t i = 0; i < 2 * count; i++) swap_pixel(pixel + i);
#endif
    return pixel + 2 * count;
}

void kwr_swap_565(const kwr_pixel_surface *surface) {
    const kwr_bounds clip = surface->clip;
    for (int32_t y = 0; y < clip.bottom - clip.top; y++) {
        uint16_t *pixel = (uint16_t *)(void *)(surface->pixels + y * surface->pitch);
        const uint16_t *end = pixel + (clip.right - clip.left);
        if ((uintptr_t)pixel % 4 && pixel < end) swap_pixel(pixel++);
        pixel = swap_pairs(pixel, (int32_t)(end - pixel) / 2);
        if (pixel < end) swap_pixel(pixel);
    }
}

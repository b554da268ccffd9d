#include "raster/sampling.h"

#include "raster/sets.h"

void kwr_resample(const kwr_pixel_surface *to, const kwr_resampling *from) {
    int32_t width = to->clip.right - to->clip.left, height = to->clip.bottom - to->clip.top;
    for (int32_t y = 0; y < height; y++) {
        uint8_t *row = to->pixels + y * to->pitch;
        int64_t u = from->u.start + from->u.down * y, v = from->v.start + from->v.down * y;
        for (int32_t x = 0; x < width; x++, u += from->u.across, v += from->v.across) {
            const uint8_t *texel =
                from->pixels + (int32_t)(v >> 32) * from->pitch + (int32_t)(u >> 32) * from->bytes;
            if (from->bytes == 2) memcpy(row + 2 * x, texel, 2);
            else memcpy(row + 4 * x, texel, 4);
        }
    }
}

void kwr_sample_line(uint32_t *to, int32_t count, const kwr_tile_map *map, kwr_wrapping u,
                     kwr_wrapping v) {
    const kwr_tile_map grid = *map;
    for (int32_t i = 0; i < count; i++) {
        uint32_t x = u.at >> 16, y = v.at >> 16;
        uint32_t column = x * grid.by_width.factor >> grid.by_width.shift;
        uint32_t row = y * grid.by_height.factor >> grid.by_height.shift;
        uintptr_t entry = grid.cells[row * grid.columns + column];
        to[i] = *(const uint32_t *)(entry + (uintptr_t)(y * grid.cell_width + x) * 4);

        u.at = kwr_wrapped_sum(u.at, u.step, u.period);
        v.at = kwr_wrapped_sum(v.at, v.step, v.period);
    }
}

void kwr_overlay_indices(kwr_index_rows rows, kwr_clear_indices clear, uint8_t tag) {
    for (ptrdiff_t y = 0; y < rows.height; y++) {
        const uint8_t *from = rows.from + y * rows.from_pitch;
        for (ptrdiff_t x = 0; x < rows.width; x++) {
            if (from[x] == clear.key || from[x] > clear.last_opaque) continue;
            rows.to[y * rows.to_pitch + x] = from[x];
            if (rows.tags) rows.tags[y * rows.to_pitch + x] = tag;
        }
    }
}

KWR_INLINE void put(uint8_t *to, int32_t x, uint32_t pixel, int bytes) {
    if (bytes == 2) ((uint16_t *)(void *)to)[x] = (uint16_t)pixel;
    else ((uint32_t *)(void *)to)[x] = pixel;
}

KWR_INLINE uint32_t get(const void *from, int bytes) {
    return bytes == 2 ? *(const uint16_t *)from : *(const uint32_t *)from;
}

#if defined KWR_HAS_NEON && !defined __aarch64__ && defined __ARM_FEATURE_UNALIGNED
/* In assembly, as compilers do not merge the loads of the offsets, nor the stores. */
#define GATHER_FOUR(load) \
    "ldm %[offsets]!, {r0-r3}\n" load " r0, [%[from], r0]\n" load " r1, [%[from], r1]\n" load \
    " r2, [%[from], r2]\n" load " r3, [%[from], r3]\n"
#define GATHER_WIDE GATHER_FOUR("ldr") "stm %[to]!, {r0-r3}\n"
#define GATHER_NARROW \
    GATHER_FOUR("ldrh") \
    "orr r0, r0, r1, lsl #16\n" \
    "orr r2, r2, r3, lsl #16\n" \
    "str r0, [%[to]], #4\n" \
    "str r2, [%[to]], #4\n"
#define GATHER_SIXTEEN(four) \
    __asm__ volatile(four four four four \
                     : [to] "+&r"(to), [offsets] "+&r"(offsets) \
                     : [from] "r"(from) \
                     : "r0", "r1", "r2", "r3", "memory")
#endif

/* Loads come four at a time before their stores, which lets a compiler merge them. */
KWR_INLINE void gather(uint8_t *to, const uint8_t *from, const int32_t *offsets, int32_t count,
                       int bytes) {
    for (; KWR_SHORTCUTS && count >= 16; count -= 16) {
#ifdef GATHER_SIXTEEN
        if (bytes == 2) GATHER_SIXTEEN(GATHER_NARROW);
        else GATHER_SIXTEEN(GATHER_WIDE);
#else
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++, offsets += 4, to += 4 * bytes) {
            uint32_t a = get(from + offsets[0], bytes), b = get(from + offsets[1], bytes);
            uint32_t c = get(from + offsets[2], bytes), d = get(from + offsets[3], bytes);
            put(to, 0, a, bytes), put(to, 1, b, bytes), put(to, 2, c, bytes), put(to, 3, d, bytes);
        }
#endif
    }
    for (int32_t x = 0; x < count; x++) put(to, x, get(from + offsets[x], bytes), bytes);
}

void kwr_gather(uint8_t *to, const uint8_t *from, const int32_t *offsets, int32_t count,
                int bytes) {
    if (bytes == 2) gather(to, from, offsets, count, 2);
    else gather(to, from, offsets, count, 4);
}

KWR_INLINE void look_up(uint8_t *to, const uint32_t *table, const uint8_t *indices,
                        const uint8_t *tags, bool tagged, int32_t count, int bytes) {
    enum { AT_ONCE = 32 };
    for (; count >= AT_ONCE; count -= AT_ONCE, indices += AT_ONCE, to += AT_ONCE * bytes) {
#pragma GCC unroll 32
        for (int x = 0; x < AT_ONCE; x++)
            put(to, x, table[(tagged ? tags[x] << 8 : 0) | indices[x]], bytes);
        if (tagged) tags += AT_ONCE;
    }
    for (int32_t x = 0; x < count; x++)
        put(to, x, table[(tagged ? tags[x] << 8 : 0) | indices[x]], bytes);
}

void kwr_look_up_colors(uint8_t *to, const uint32_t *table, const uint8_t *indices,
                        const uint8_t *tags, int32_t count, int bytes) {
    if (tags && bytes == 2) look_up(to, table, indices, tags, true, count, 2);
    else if (tags) look_up(to, table, indices, tags, true, count, 4);
    else if (bytes == 2) look_up(to, table, indices, tags, false, count, 2);
    else look_up(to, table, indices, tags, false, count, 4);
}

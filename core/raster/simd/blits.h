/* The loops of the SIMD sets, written once. A set's file defines these and then includes this:
 *
 *   block                       eight pixels, in whatever form suits its arithmetic
 *   load_32, load_565           a block from memory of any alignment
 *   store_32, store_565         and back
 *   multiply, add, invert       channel by channel, as in pixel.h
 *   alphas                      each pixel's alpha in all of its channels
 *   factors, factors_of, tinted a colour made ready to multiply by, and that product
 *   copy_bytes, cut_bytes       a copy and a cut-out of 16 or 32 bytes
 *
 * And, where they pay:
 *   copy_tile, cut_tile         HAS_TILE_LOOPS: the same for an even count of rows of 16 in RGB565
 *   copy_wide_tile, cut_wide_tile   and in 32 bits
 *   cut_row_pair                HAS_ROW_PAIRS: a cut-out of two packed rows of 8 in RGB565
 *   all_clear, all_opaque       HAS_BLOCK_TESTS: whether eight pixels in memory are so
 *                               PREFETCHES: asks for a 32-bit target's rows ahead of their blit */
#ifndef KWR_RASTER_SIMD_BLITS_H
#define KWR_RASTER_SIMD_BLITS_H

enum { BLOCK = 8 };

/* What happens to a block. From STEP_CONVERT on, the source is ARGB whatever the target. */
typedef enum step {
    STEP_COPY,
    STEP_CUTOUT,
    STEP_CONVERT,
    STEP_TINT,
    STEP_OVER,
    STEP_FADE,
    STEP_TINT_OVER,
    STEP_TINT_BLEND
} step;

/* Loops are inlined with `step` and `format` constant, so no test of those is left in them. */
typedef struct brush {
    factors tint;
    factors left_over; /* With STEP_FADE: what the colour's alpha leaves of the target. */
    ptrdiff_t ahead;   /* Bytes from this blit's place in the target to that of a later one. */
    step step;
    kwr_format format;
    kwr_blend blend;
    uint32_t color;
    bool prefetches;
} brush;

KWR_INLINE brush brush_of(step what, kwr_format format, kwr_blend blend, uint32_t color) {
    return (brush){.tint = factors_of(color),
                   .left_over = factors_of((~color >> 24) * 0x01010101),
                   .step = what,
                   .format = format,
                   .blend = blend,
                   .color = color};
}

/* A large frame does not fit in the near caches, and a CPU does not foresee so many short rows. */
KWR_INLINE void aim_prefetch(brush *with, const kwr_blit *blit, const kwr_blit *end,
                             ptrdiff_t pitch) {
#ifdef PREFETCHES
    const kwr_blit *later = end - blit > 2 ? blit + 2 : blit;
    with->prefetches = with->format != KWR_RGB565;
    with->ahead = (later->y - blit->y) * pitch + (later->x - blit->x) * 4;
#else
    (void)with, (void)blit, (void)end, (void)pitch;
#endif
}

KWR_INLINE void prefetch(const uint8_t *to, const brush *with) {
    if (with->prefetches) KWR_PREFETCH((const void *)((uintptr_t)to + (uintptr_t)with->ahead));
}

KWR_INLINE int target_bytes(const brush *with) { return kwr_pixel_bytes(with->format); }

KWR_INLINE int source_bytes(step what, kwr_format format) {
    return what <= STEP_CUTOUT ? kwr_pixel_bytes(format) : 4;
}

KWR_INLINE block blend_blocks(block source, block under, kwr_blend blend, kwr_format format) {
    if (blend == KWR_BLEND_ADD) return add(source, under);
    if (blend == KWR_BLEND_SCREEN) return add(source, multiply(under, invert(source)));
    block left_over = multiply(under, invert(alphas(source)));
    if (blend == KWR_BLEND_NORMAL) return add(source, left_over);
    if (blend == KWR_BLEND_ERASE) return left_over;
    block result = add(multiply(source, under), left_over);
    return format == KWR_ARGB8888 ? add(result, multiply(source, invert(alphas(under)))) : result;
}

/* For the steps that have an ARGB source. */
KWR_INLINE void paint_colors(uint8_t *to, block source, const brush *with) {
    bool narrow = with->format == KWR_RGB565;
    if (with->step != STEP_CONVERT && with->step != STEP_OVER) source = tinted(source, with->tint);
    if (with->step == STEP_FADE)
        source = add(source, tinted(narrow ? load_565(to) : load_32(to), with->left_over));
    else if (with->step >= STEP_OVER)
        source = blend_blocks(source, narrow ? load_565(to) : load_32(to),
                              with->step == STEP_TINT_BLEND ? with->blend : KWR_BLEND_NORMAL,
                              with->format);
    if (narrow) store_565(to, source);
    else store_32(to, source);
}

KWR_INLINE void paint_block(uint8_t *to, const void *from, const brush *with) {
    int size = BLOCK * target_bytes(with);
    if (with->step == STEP_COPY) copy_bytes(to, from, size);
    else if (with->step == STEP_CUTOUT) cut_bytes(to, from, size, with->format, with->color);
#ifdef HAS_BLOCK_TESTS
    else if (with->step == STEP_OVER && all_clear(from)) return;
    else if (with->step == STEP_OVER && all_opaque(from))
        paint_colors(to, load_32(from), &(brush){.step = STEP_CONVERT, .format = with->format});
#endif
    else paint_colors(to, load_32(from), with);
}

/* `width` is a whole number of blocks. */
KWR_INLINE void paint_row(uint8_t *to, const uint8_t *from, int32_t width, const brush *with) {
    int bytes = target_bytes(with), from_bytes = source_bytes(with->step, with->format);
    ptrdiff_t x = 0;
    if (from_bytes == 2) {
        for (; x + 2 * BLOCK <= width; x += 2 * BLOCK) {
            if (with->step == STEP_COPY) copy_bytes(to + x * 2, from + x * 2, 32);
            else cut_bytes(to + x * 2, from + x * 2, 32, KWR_RGB565, with->color);
        }
    }
    for (; with->prefetches && x + 2 * BLOCK <= width; x += 2 * BLOCK) {
        prefetch(to + (x + 2 * BLOCK - 1) * bytes, with);
        paint_block(to + x * bytes, from + x * from_bytes, with);
        paint_block(to + (x + BLOCK) * bytes, from + (x + BLOCK) * from_bytes, with);
    }
    if (x < width) prefetch(to + (width - 1) * bytes, with);
#pragma GCC unroll 2
    for (; x < width; x += BLOCK) paint_block(to + x * bytes, from + x * from_bytes, with);
}

typedef struct pitches {
    ptrdiff_t to, from;
} pitches;

KWR_INLINE void paint_rows(kwr_patch patch, pitches pitch, const brush *with) {
    for (;; patch.to += pitch.to, patch.from += pitch.from) {
        paint_row(patch.to, patch.from, patch.width, with);
        if (--patch.height == 0) break;
    }
}

/* Rows of 2 to 31 bytes, each as two moves that may overlap. */
KWR_INLINE void copy_ends(kwr_patch patch, pitches pitch, size_t row_bytes, size_t move) {
    for (ptrdiff_t y = 0; y < patch.height; y++) {
        uint8_t *to = patch.to + y * pitch.to;
        const uint8_t *from = patch.from + y * pitch.from;
        memcpy(to, from, move);
        memcpy(to + row_bytes - move, from + row_bytes - move, move);
    }
}

static void copy_sliver(uint8_t *to, const uint8_t *from, pitches pitch, int32_t row_bytes,
                        int32_t height) {
    kwr_patch patch = {to, from, 0, height};
    if (row_bytes >= 16) copy_ends(patch, pitch, (size_t)row_bytes, 16);
    else if (row_bytes >= 8) copy_ends(patch, pitch, (size_t)row_bytes, 8);
    else if (row_bytes >= 4) copy_ends(patch, pitch, (size_t)row_bytes, 4);
    else copy_ends(patch, pitch, 2, 2);
}

/* A patch narrower than a block goes through whole blocks on the stack. */
KWR_INLINE void paint_sliver(kwr_patch patch, pitches pitch, const brush *with) {
    enum { ROWS = 16, ROW_BYTES = BLOCK * 4 };
    int32_t to_bytes = patch.width * target_bytes(with);
    int32_t from_bytes = patch.width * source_bytes(with->step, with->format);
    if (with->step == STEP_COPY) {
        copy_sliver(patch.to, patch.from, pitch, to_bytes, patch.height);
        return;
    }
    for (int32_t y = 0; y < patch.height; y += ROWS) {
        _Alignas(ROW_BYTES) uint8_t source[ROWS * ROW_BYTES], under[ROWS * ROW_BYTES];
        int32_t rows = kwr_min(patch.height - y, ROWS);
        uint8_t *to = patch.to + y * pitch.to;
        copy_sliver(source, patch.from + y * pitch.from, (pitches){ROW_BYTES, pitch.from},
                    from_bytes, rows);
        if (with->step != STEP_TINT)
            copy_sliver(under, to, (pitches){ROW_BYTES, pitch.to}, to_bytes, rows);
        paint_rows((kwr_patch){under, source, BLOCK, rows}, (pitches){ROW_BYTES, ROW_BYTES}, with);
        copy_sliver(to, under, (pitches){pitch.to, ROW_BYTES}, to_bytes, rows);
    }
}

#ifdef HAS_TILE_LOOPS
/* A copy or cut-out of any size from 32 bytes by 2 rows, as tiles. The last ones overlap those
 * before, across and down, as painting such a pixel twice does no harm. */
KWR_INLINE void paint_as_tiles(kwr_patch patch, pitches pitch, const brush *with) {
    enum { TILE_BYTES = 32, MOST_ROWS = 32 };
    const int32_t last_x = patch.width * target_bytes(with) - TILE_BYTES;
    for (int32_t y = 0, rows; y < patch.height; y += rows) {
        rows = kwr_min(patch.height - y, MOST_ROWS) & -2;
        if (!rows) y--, rows = 2;
        uint8_t *to = patch.to + y * pitch.to;
        const uint8_t *from = patch.from + y * pitch.from;
        for (int32_t x = 0;; x = kwr_min(x + TILE_BYTES, last_x)) {
            if (with->step == STEP_COPY) copy_tile(to + x, from + x, pitch.to, pitch.from, rows);
            else cut_tile(to + x, from + x, pitch.to, pitch.from, rows, with->color);
            if (x == last_x) break;
        }
    }
}
#endif

KWR_INLINE void paint_patch(kwr_patch patch, pitches pitch, const brush *with) {
#ifdef HAS_TILE_LOOPS
    if ((with->step == STEP_COPY || (with->step == STEP_CUTOUT && with->format == KWR_RGB565)) &&
        patch.width * target_bytes(with) >= 32 && patch.height > 1) {
        paint_as_tiles(patch, pitch, with);
        return;
    }
#endif
    int32_t whole = patch.width & -BLOCK, rest = patch.width - whole;
    if (whole) paint_rows((kwr_patch){patch.to, patch.from, whole, patch.height}, pitch, with);
    if (!rest) return;
    if (!whole) {
        paint_sliver(patch, pitch, with);
        return;
    }
    /* The last block overlaps the one before. Where painting a pixel twice would show, the source's
     * pixels that are done are made clear. */
    patch.to += (patch.width - BLOCK) * target_bytes(with);
    patch.from += (patch.width - BLOCK) * source_bytes(with->step, with->format);
    if (with->step < STEP_OVER) {
        paint_rows((kwr_patch){patch.to, patch.from, BLOCK, patch.height}, pitch, with);
        return;
    }
    static const uint32_t ends[2 * BLOCK] = {[BLOCK] = ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U};
    block remaining = load_32(ends + rest);
    brush last = *with;
    if (last.step == STEP_FADE) last.step = STEP_TINT_OVER;
    for (ptrdiff_t y = 0; y < patch.height; y++)
        paint_colors(patch.to + y * pitch.to,
                     multiply(load_32(patch.from + y * pitch.from), remaining), &last);
}

/* Paints blits until one is not wholly inside the clip, and gives that one. `width` is a constant
 * and the height is even, which leaves a loop of little but loads and stores. `few_rows` is the
 * height if that is a constant too, or zero. */
KWR_INLINE const kwr_blit *paint_unclipped(const kwr_pixel_surface *surface,
                                           const kwr_blit_shape *shape, const kwr_blit *blit,
                                           const kwr_blit *end, int32_t width, int32_t few_rows,
                                           step what, kwr_format format) {
    kwr_bounds clip = surface->clip;
    int32_t height = shape->height;
    int32_t last_x = clip.right - clip.left - width, last_y = clip.bottom - clip.top - height;
    if (last_x < 0 || last_y < 0) return blit;
    uint8_t *pixels = surface->pixels;
    pitches pitch = {surface->pitch, (ptrdiff_t)shape->pitch * source_bytes(what, format)};
    for (; blit < end; blit++) {
        int32_t x = blit->x - clip.left, y = blit->y - clip.top;
        if ((uint32_t)x > (uint32_t)last_x || (uint32_t)y > (uint32_t)last_y) break;
        brush with = brush_of(what, format, KWR_BLEND_NORMAL, blit->color);
        aim_prefetch(&with, blit, end, pitch.to);
        uint8_t *to = pixels + y * pitch.to + x * target_bytes(&with);
        const uint8_t *from = blit->pixels;
#ifdef HAS_TILE_LOOPS
        if (what <= STEP_CUTOUT && width == 16) {
            bool narrow = format == KWR_RGB565;
            if (what == STEP_COPY && narrow) copy_tile(to, from, pitch.to, pitch.from, height);
            else if (what == STEP_COPY) copy_wide_tile(to, from, pitch.to, pitch.from, height);
            else if (narrow) cut_tile(to, from, pitch.to, pitch.from, height, blit->color);
            else cut_wide_tile(to, from, pitch.to, pitch.from, height);
            continue;
        }
#endif
#ifdef HAS_ROW_PAIRS
        if (what == STEP_CUTOUT && format == KWR_RGB565 && width == 8 && few_rows) {
#pragma GCC unroll 4
            for (int32_t row = 0; row < few_rows; row += 2, to += 2 * pitch.to, from += 32)
                cut_row_pair(to, to + pitch.to, from, blit->color);
            continue;
        }
#endif
#pragma GCC unroll 8
        for (int32_t row = 0; row < few_rows; row++) {
            if (width == 16) prefetch(to + row * pitch.to, &with);
            paint_row(to + row * pitch.to, from + row * width * target_bytes(&with), width, &with);
        }
        if (few_rows) continue;
        for (int32_t pairs = height / 2;; to += 2 * pitch.to, from += 2 * pitch.from) {
            paint_row(to, from, width, &with);
            paint_row(to + pitch.to, from + pitch.from, width, &with);
            if (--pairs == 0) break;
        }
    }
    return blit;
}

KWR_INLINE void paint_blits(const kwr_pixel_surface *surface, const kwr_blit_shape *shape,
                            const kwr_blit *blit, uint32_t count, step what, kwr_format format) {
    int from_bytes = source_bytes(what, format);
    pitches pitch = {surface->pitch, (ptrdiff_t)shape->pitch * from_bytes};
    bool regular = what != STEP_TINT_BLEND && shape->height > 0 && shape->height % 2 == 0;
    bool packed = what <= STEP_CUTOUT && shape->pitch == shape->width;
    const int32_t left = surface->clip.left - shape->width, right = surface->clip.right;
    for (const kwr_blit *end = blit + count; blit < end; blit++) {
        /* A narrow clip misses most of a row of tiles. */
        while (blit->x <= left || blit->x >= right)
            if (++blit == end) return;
        if (packed && shape->width == 8 && shape->height == 8)
            blit = paint_unclipped(surface, shape, blit, end, 8, 8, what, format);
        else if (packed && shape->width == 16 && shape->height == 4)
            blit = paint_unclipped(surface, shape, blit, end, 16, 4, what, format);
        else if (regular && shape->width == 8)
            blit = paint_unclipped(surface, shape, blit, end, 8, 0, what, format);
        else if (regular && shape->width == 16)
            blit = paint_unclipped(surface, shape, blit, end, 16, 0, what, format);
        if (blit == end) break;
        kwr_patch patch;
        if (!kwr_clip_blit(surface, shape, blit, kwr_pixel_bytes(format), from_bytes, &patch))
            continue;
        brush with = brush_of(what, format, (kwr_blend)shape->blend, blit->color);
        aim_prefetch(&with, blit, end, pitch.to);
        /* Two large blits take so long that what was fetched for the third would be gone again. */
        if (with.prefetches && shape->width >= 64) with.ahead = 4 * pitch.to;
        paint_patch(patch, pitch, &with);
    }
}

KWR_INLINE void blit_list(const kwr_pixel_surface *surface, const kwr_blit_shape *shape,
                          const kwr_blit *blits, uint32_t count, kwr_blit_op op,
                          kwr_format format) {
    if (op == KWR_BLIT_COPY) paint_blits(surface, shape, blits, count, STEP_COPY, format);
    else if (op == KWR_BLIT_CUTOUT) paint_blits(surface, shape, blits, count, STEP_CUTOUT, format);
    else if (op == KWR_BLIT_OVER) paint_blits(surface, shape, blits, count, STEP_OVER, format);
    else if (op == KWR_BLIT_TINT) paint_blits(surface, shape, blits, count, STEP_TINT, format);
    else if (op == KWR_BLIT_FADE) paint_blits(surface, shape, blits, count, STEP_FADE, format);
    else if (shape->blend == KWR_BLEND_NORMAL)
        paint_blits(surface, shape, blits, count, STEP_TINT_OVER, format);
    else paint_blits(surface, shape, blits, count, STEP_TINT_BLEND, format);
}

KWR_INLINE void blend_row(uint8_t *to, const uint32_t *from, int32_t count, uint32_t tint,
                          kwr_blend blend, kwr_format format) {
    brush with = brush_of(STEP_TINT_BLEND, format, blend, tint);
    paint_patch((kwr_patch){to, (const uint8_t *)from, count, 1}, (pitches){0, 0}, &with);
}

KWR_INLINE void clear(const kwr_pixel_surface *surface, uint32_t color, kwr_format format) {
    int32_t width = surface->clip.right - surface->clip.left;
    int32_t height = surface->clip.bottom - surface->clip.top;
    if (width <= 0 || height <= 0) return;
    int bytes = kwr_pixel_bytes(format);
    uint32_t word = bytes == 2 ? kwr_pack_565(color) * 0x10001U : color;
    const uint32_t pattern[BLOCK] = {word, word, word, word, word, word, word, word};
    ptrdiff_t pitch = surface->pitch, last = width * bytes - 32;
    if (last < 0) {
        copy_sliver(surface->pixels, (const uint8_t *)pattern, (pitches){pitch, 0}, width * bytes,
                    height);
        return;
    }
    for (uint8_t *row = surface->pixels;; row += pitch) {
#pragma GCC unroll 4
        for (ptrdiff_t at = 0; at < last; at += 32) copy_bytes(row + at, pattern, 32);
        copy_bytes(row + last, pattern, 32);
        if (--height == 0) break;
    }
}

#endif

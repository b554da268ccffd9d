/* The SIMD sets' loops for raster/sampling.h. Vectors work out where many pixels are, and plain
 * loads then fetch them. Besides vectors.h, a set's file defines:
 *
 *   lesser        the smaller of each pair of words
 *   pick_bytes    HAS_BYTE_PICKS: 16 bytes out of 32 in memory, and zero for an index past those
 *   pick_row      HAS_ROW_PICKS: what the plain one below does
 *   fetch_cells   HAS_CELL_FETCH: likewise */
#ifndef KWR_RASTER_SIMD_SAMPLING_H
#define KWR_RASTER_SIMD_SAMPLING_H

#include "raster/sampling.h"

enum { TURNED_COLUMNS = 192 };

/* A pixel's coordinate is its row's start plus its column's distance from there. The whole parts of
 * those distances are the same in every row, so a row only has to find which fractions carry. That
 * is exact for all 32 bits of fraction, and takes no multiplication. */
static void turn_columns(uint8_t *to, ptrdiff_t to_pitch, int32_t width, int32_t height,
                         const kwr_resampling *from) {
    int32_t wholes[TURNED_COLUMNS], offsets[TURNED_COLUMNS];
    /* Biased, as x86 compares only signed numbers. */
    uint32_t u_fractions[TURNED_COLUMNS], v_fractions[TURNED_COLUMNS];
    const uint32_t bias = 1U << 31;
    const int32_t pitch = from->pitch, bytes = from->bytes, padded = (width + 15) & -16;
    int64_t u = 0, v = 0;
    for (int32_t x = 0; x < padded; x++, u += from->u.across, v += from->v.across) {
        wholes[x] = (int32_t)(v >> 32) * pitch + (int32_t)(u >> 32) * bytes;
        u_fractions[x] = (uint32_t)u ^ bias;
        v_fractions[x] = (uint32_t)v ^ bias;
    }

    u = from->u.start, v = from->v.start;
    for (; height; height--, to += to_pitch, u += from->u.down, v += from->v.down) {
        int32_t u_room = (int32_t)(~(uint32_t)u ^ bias), v_room = (int32_t)(~(uint32_t)v ^ bias);
        for (int32_t first = 0; first < padded; first += 16) {
#pragma GCC unroll 4
            for (int32_t lane = 0; lane < 16; lane += LANES) {
                int32_t x = first + lane;
                signed_words right = ((signed_words)load_words(u_fractions + x) > u_room) & bytes;
                signed_words down = ((signed_words)load_words(v_fractions + x) > v_room) & pitch;
                store_words(offsets + x, load_words(wholes + x) + (words)(right + down));
            }
        }
        kwr_gather(to, from->pixels + (int32_t)(v >> 32) * pitch + (int32_t)(u >> 32) * bytes,
                   offsets, width, bytes);
    }
}

static void turn(const kwr_pixel_surface *to, const kwr_resampling *from) {
    int32_t width = to->clip.right - to->clip.left;
    kwr_resampling part = *from;
    for (int32_t x = 0; x < width; x += TURNED_COLUMNS) {
        turn_columns(to->pixels + x * from->bytes, to->pitch, kwr_min(width - x, TURNED_COLUMNS),
                     to->clip.bottom - to->clip.top, &part);
        part.u.start += part.u.across * TURNED_COLUMNS;
        part.v.start += part.v.across * TURNED_COLUMNS;
    }
}

#if defined HAS_BYTE_PICKS && !defined HAS_ROW_PICKS
/* For an even count of strips, which is not zero. */
KWR_INLINE void pick_row(uint8_t *to, const uint8_t *line, const int32_t *offsets,
                         const uint8_t *picks, int32_t strips) {
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < strips; i++)
        store_strip(to + 16 * i, pick_bytes(line + offsets[i], load_strip(picks + 16 * i)));
}
#endif

#ifdef HAS_BYTE_PICKS
/* Replaces the offsets of each 16 bytes of a row by which 32 bytes they are picked from, and how.
 * False, with nothing changed, if some lie farther apart than that. */
static bool plan_picks(int32_t *offsets, uint8_t *picks, int32_t strips, int32_t bytes) {
    int32_t pixels = 16 / bytes;
    for (int32_t i = 0; i < strips; i++)
        if ((uint32_t)(offsets[(i + 1) * pixels - 1] - offsets[i * pixels]) >= 32) return false;

    for (int32_t i = 0; i < strips; i++) {
        int32_t first = offsets[i * pixels];
        for (int32_t x = i * pixels; x < (i + 1) * pixels; x++) {
            uint32_t pick = (uint32_t)(offsets[x] - first) * 0x01010101 + 0x03020100;
            if (bytes == 2) memcpy(picks + 2 * x, &pick, 2);
            else memcpy(picks + 4 * x, &pick, 4);
        }
        offsets[i] = first;
    }
    return true;
}
#endif

/* Every row takes the same columns, and one that shows the same line as the last is a copy. */
static void stretch(const kwr_pixel_surface *to, const kwr_resampling *from) {
    const int32_t width = to->clip.right - to->clip.left, bytes = from->bytes;
    int32_t offsets[KWR_RESAMPLE_WIDEST], picked = 0;
    int64_t u = from->u.start, v = from->v.start;
    for (int32_t x = 0; x < width; x++, u += from->u.across)
        offsets[x] = (int32_t)(u >> 32) * bytes;
#ifdef HAS_BYTE_PICKS
    uint8_t picks[KWR_RESAMPLE_WIDEST * 4];
    int32_t strips = width * bytes / 32 * 2;
    if (from->u.across > 0 && plan_picks(offsets, picks, strips, bytes))
        picked = strips * 16 / bytes;
    else strips = 0;
#endif

    uint8_t *row = to->pixels;
    const uint8_t *last_line = NULL;
    for (int32_t y = to->clip.top; y < to->clip.bottom; y++, row += to->pitch, v += from->v.down) {
        const uint8_t *line = from->pixels + (int32_t)(v >> 32) * from->pitch;
        if (line == last_line) {
            memcpy(row, row - to->pitch, (size_t)width * (size_t)bytes);
            continue;
        }
        last_line = line;
#ifdef HAS_BYTE_PICKS
        if (strips) pick_row(row, line, offsets, picks, strips);
#endif
        if (picked < width)
            kwr_gather(row + picked * bytes, line, offsets + picked, width - picked, bytes);
    }
}

static void resample(const kwr_pixel_surface *to, const kwr_resampling *from) {
    if (from->u.down || from->v.across) turn(to, from);
    else stretch(to, from);
}

#ifndef HAS_CELL_FETCH
/* Replaces offsets, in words, by the texels that far from the entries of their cells. The count is
 * a multiple of 8, and not zero. */
KWR_INLINE void fetch_cells(uint32_t *texels, const uint32_t *indices, int32_t count,
                            const uintptr_t *cells) {
    for (; count; count -= 8, texels += 8, indices += 8) {
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++)
            texels[i] = *(const uint32_t *)(cells[indices[i]] + (uintptr_t)texels[i] * 4);
    }
}
#endif

/* Gives the coordinates of the first lanes, and makes the step that of a whole vector. */
KWR_INLINE words spread(kwr_wrapping *along) {
    uint32_t lanes[LANES], gone = 0;
    for (int i = 0; i < LANES; i++) {
        lanes[i] = kwr_wrapped_sum(along->at, gone, along->period);
        gone = kwr_wrapped_sum(gone, along->step, along->period);
    }
    along->step = gone;
    return load_words(lanes);
}

/* Taking the period off a sum that has not reached it wraps round to a larger number. */
KWR_INLINE words step_wrapping(words at, kwr_wrapping along) {
    at += along.step;
    return lesser(at, at - along.period);
}

/* With `shifts`, the cells' sides are powers of two, and a division is one shift. */
KWR_INLINE void sample_cells(uint32_t *to, int32_t count, const kwr_tile_map grid, kwr_wrapping u,
                             kwr_wrapping v, bool shifts) {
    enum { SPAN = 256 };
    words u_lanes = spread(&u), v_lanes = spread(&v);
    for (count = (count + 7) & -8; count > 0; count -= SPAN, to += SPAN) {
        uint32_t indices[SPAN], *index = indices;
        int32_t length = kwr_min(count, SPAN);
#pragma GCC unroll 1 /* Its constants fill the registers of a 32-bit ARM. */
        for (uint32_t *offset = to; offset < to + length; offset += LANES, index += LANES) {
            words x = u_lanes >> 16, y = v_lanes >> 16;
            words column = shifts ? u_lanes >> (grid.by_width.shift + 1)
                                  : x * grid.by_width.factor >> grid.by_width.shift;
            words row = shifts ? v_lanes >> (grid.by_height.shift + 1)
                               : y * grid.by_height.factor >> grid.by_height.shift;
            store_words(index, row * grid.columns + column);
            store_words(offset, y * grid.cell_width + x);
            u_lanes = step_wrapping(u_lanes, u);
            v_lanes = step_wrapping(v_lanes, v);
        }
        fetch_cells(to, indices, length, grid.cells);
    }
}

static void sample_line(uint32_t *to, int32_t count, const kwr_tile_map *map, kwr_wrapping u,
                        kwr_wrapping v) {
    const uint32_t of_power = kwr_divisor_of(1).factor;
    if (map->by_width.factor == of_power && map->by_height.factor == of_power)
        sample_cells(to, count, *map, u, v, true);
    else sample_cells(to, count, *map, u, v, false);
}

KWR_INLINE void overlay_vector(uint8_t *to, uint8_t *tags, bool tagged, bool has_tail,
                               const uint8_t *from, kwr_clear_indices clear, uint8_t tag) {
    octets indices = (octets)load_words(from), kept = (octets)(indices == clear.key);
    if (has_tail) kept |= (octets)(indices > clear.last_opaque);
    store_words(to, (words)(((octets)load_words(to) & kept) | (indices & ~kept)));
    if (tagged) store_words(tags, (words)(((octets)load_words(tags) & kept) | (tag & ~kept)));
}

/* The last vector of a row overlaps the one before, as laying an index twice does no harm. */
KWR_INLINE void overlay_vectors(kwr_index_rows rows, bool tagged, bool has_tail,
                                kwr_clear_indices clear, uint8_t tag) {
    const ptrdiff_t last = rows.width - VECTOR_BYTES;
    for (; rows.height; rows.height--, rows.to += rows.to_pitch, rows.from += rows.from_pitch) {
        uint8_t *to = rows.to;
        const uint8_t *from = rows.from;
#pragma GCC unroll 4
        for (ptrdiff_t x = 0; x < last; x += VECTOR_BYTES)
            overlay_vector(to + x, tagged ? rows.tags + x : NULL, tagged, has_tail, from + x, clear,
                           tag);
        overlay_vector(to + last, tagged ? rows.tags + last : NULL, tagged, has_tail, from + last,
                       clear, tag);
        if (tagged) rows.tags += rows.to_pitch;
    }
}

static void overlay_indices(kwr_index_rows rows, kwr_clear_indices clear, uint8_t tag) {
    if (rows.width < VECTOR_BYTES) kwr_overlay_indices(rows, clear, tag);
    else if (rows.tags) overlay_vectors(rows, true, true, clear, tag);
    else if (clear.last_opaque < 255) overlay_vectors(rows, false, true, clear, tag);
    else overlay_vectors(rows, false, false, clear, tag);
}

static const kwr_sampling_kernels sampling_kernels = {resample, sample_line, overlay_indices};

#endif

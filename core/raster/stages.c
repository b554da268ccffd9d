#include "raster/stages.h"

#include "raster/pixel.h"
#include "raster/uncut.h"
#include "raster/walk.h"

enum { PIECE = 64 };

static void fetch(uint32_t *texels, int32_t count, const kwr_quad *quad, const kwr_walk *walk,
                  kwr_pixel_span span) {
    const uint32_t *palette = quad->palette;
    const void *pixels = quad->pixels;
    ptrdiff_t pitch = quad->pitch;
    uint32_t u_step = walk->u_step, v_step = walk->v_step;
    int shift = walk->shift;
    for (int32_t i = 0; i < count; i++, span.u += u_step, span.v += v_step) {
        ptrdiff_t at = (ptrdiff_t)(span.v >> shift) * pitch + (ptrdiff_t)(span.u >> shift);
        texels[i] =
            palette ? palette[((const uint8_t *)pixels)[at]] : ((const uint32_t *)pixels)[at];
    }
}

/* Both the texel's channel and the result are premultiplied by `alpha`. Adding may pass 255. */
static uint32_t tint_channel(uint32_t texel, uint32_t alpha, uint32_t tint, kwr_tint_mode mode) {
    uint32_t headroom = alpha > texel ? alpha - texel : 0;
    if (mode == KWR_TINT_FILL) return kwr_mul255(tint, alpha);
    if (mode == KWR_TINT_ADD) return texel + kwr_mul255(tint, alpha);
    if (mode == KWR_TINT_SCREEN) return texel + kwr_mul255(tint, headroom);
    bool dark = mode == KWR_TINT_OVERLAY ? 2 * texel < alpha : tint < 128;
    return dark ? kwr_mul255(2 * texel, tint) : alpha - kwr_mul255(2 * headroom, 255 - tint);
}

static uint32_t tint_texel(uint32_t texel, kwr_color tint, kwr_tint_mode mode) {
    if (mode == KWR_TINT_MULTIPLY) return kwr_color_multiply(texel, kwr_tint_factors(tint));
    uint32_t alpha = texel >> 24, opacity = tint >> 24;
    uint32_t result = kwr_mul255(alpha, opacity) << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t channel = tint_channel(texel >> shift & 255, alpha, tint >> shift & 255, mode);
        channel = kwr_mul255(channel, opacity);
        result |= (channel < 255 ? channel : 255) << shift;
    }
    return result;
}

/* Turns a texel coordinate into a share of the picture's side, from 0 to 256. */
typedef struct ruler {
    int shift;
    uint32_t scale;
} ruler;

static ruler ruler_for(int32_t side, int fraction_bits) {
    uint32_t length = (uint32_t)side << fraction_bits;
    int shift = kwr_highest_bit(length) - 15;
    return (ruler){shift, (1U << 31) / (length >> shift)};
}

static uint32_t share_of(ruler along, uint32_t coordinate) {
    return ((coordinate >> along.shift) * along.scale + (1U << 22)) >> 23;
}

static kwr_color mix_corners(const kwr_color corners[4], uint32_t right, uint32_t down) {
    uint32_t far = right > down ? right : down, near = right + down - far;
    kwr_color first = corners[0], middle = corners[right > down ? 1 : 2], last = corners[3];
    kwr_color mixed = 0;
    for (int shift = 0; shift <= 8; shift += 8) {
        uint32_t pair = (first >> shift & 0xff00ff) * (256 - far) +
                        (middle >> shift & 0xff00ff) * (far - near) +
                        (last >> shift & 0xff00ff) * near + 0x800080;
        mixed |= (pair >> 8 & 0xff00ff) << shift;
    }
    return mixed;
}

static void tint_by_corners(uint32_t *texels, int32_t count, const kwr_quad *quad,
                            const kwr_walk *walk, const ruler rulers[2], kwr_pixel_span span) {
    for (int32_t i = 0; i < count; i++, span.u += walk->u_step, span.v += walk->v_step) {
        if (!texels[i]) continue;
        kwr_color tint =
            mix_corners(quad->colors, share_of(rulers[0], span.u), share_of(rulers[1], span.v));
        texels[i] = quad->flags & KWR_QUAD_UNCUT
                        ? kwr_tint_uncut(texels[i], tint, quad)
                        : tint_texel(texels[i], tint, (kwr_tint_mode)quad->tint_mode);
    }
}

static void tint_evenly(uint32_t *texels, int32_t count, const kwr_quad *quad) {
    for (int32_t i = 0; i < count; i++)
        if (texels[i])
            texels[i] = tint_texel(texels[i], quad->colors[0], (kwr_tint_mode)quad->tint_mode);
}

static void draw_in_stages(const kwr_pixel_surface *surface, const kwr_quad *quad, kwr_blend blend,
                           int bytes, kwr_row_blender blend_row) {
    kwr_walk walk;
    if (!kwr_walk_start(&walk, surface, quad, bytes)) return;
    kwr_walk_start_spans(&walk);
    bool corners = quad->flags & KWR_QUAD_CORNERS;
    bool blender_tints = !corners && quad->tint_mode == KWR_TINT_MULTIPLY;
    uint32_t row_tint = blender_tints ? kwr_tint_factors(quad->colors[0]) : 0xffffffff;
    ruler rulers[2] = {{0, 0}, {0, 0}};
    if (corners) {
        rulers[0] = ruler_for(quad->width, walk.shift);
        rulers[1] = ruler_for(quad->height, walk.shift);
    }

    while (walk.rows) {
        kwr_pixel_span spans[KWR_SPAN_ROWS];
        for (int32_t i = 0, found = kwr_walk_spans(&walk, spans); i < found; i++) {
            for (kwr_pixel_span span = spans[i]; span.count;) {
                uint32_t texels[PIECE];
                int32_t count = kwr_min(span.count, PIECE);
                fetch(texels, count, quad, &walk, span);
                if (corners) tint_by_corners(texels, count, quad, &walk, rulers, span);
                else if (!blender_tints) tint_evenly(texels, count, quad);
                blend_row(span.to, texels, count, row_tint, blend);
                span = (kwr_pixel_span){span.to + count * bytes, span.count - count,
                                        span.u + PIECE * walk.u_step, span.v + PIECE * walk.v_step};
            }
        }
    }
}

/* What a board with no tile cache spends most of its time on: indices at their own size, to RGB565.
 * Pixel art has runs of one colour, so a colour is looked up and packed once for each run. */
static KWR_NOINLINE void draw_index_runs(uint16_t *to, const uint16_t *end, const uint8_t *from,
                                         ptrdiff_t step, const uint32_t *palette) {
    while (to != end) {
        const uint8_t index = *from;
        const uint32_t color = palette[index];
        if (color >= KWR_ALPHA_MASK) {
            const uint16_t packed = kwr_pack_565(color);
            do *to++ = packed;
            while (to != end && *(from += step) == index);
        } else if (!color) {
            do to++;
            while (to != end && *(from += step) == index);
        } else {
            kwr_store_pixel(to, 0, 2, kwr_over(color, kwr_widen_565(*to)));
            if (++to != end) from += step;
        }
    }
}

/* With no tint and the normal blend, texels can go straight to the target. */
KWR_INLINE void draw_upright(const kwr_walk *walk, const kwr_quad *quad, bool indexed, int bytes) {
    const uint32_t *palette = quad->palette;
    uint32_t step = walk->u_step, previous_line = UINT32_MAX;
    int shift = walk->shift;
    uint32_t first_u = kwr_walk_narrow(walk, walk->u);
    uint64_t v = walk->v;
    for (int32_t y = 0; y < walk->rows; y++, v += (uint64_t)quad->v.down) {
        kwr_pixel_span span = {walk->row + y * walk->pitch, walk->width, first_u, 0};
        uint32_t line = (uint32_t)(v >> 32);
        if (line == previous_line) {
            memcpy(span.to, span.to - walk->pitch, (size_t)span.count * (size_t)bytes);
            continue;
        }
        if (quad->flags & KWR_QUAD_OPAQUE) previous_line = line;
        const void *texels =
            (const uint8_t *)quad->pixels + (ptrdiff_t)line * quad->pitch * (indexed ? 1 : 4);
        if (KWR_SMALL && indexed && bytes == 2 && (step == 1U << shift || -step == 1U << shift)) {
            uint16_t *to = (uint16_t *)(void *)span.to;
            draw_index_runs(to, to + span.count, (const uint8_t *)texels + (span.u >> shift),
                            step == 1U << shift ? 1 : -1, palette);
            continue;
        }

        for (int32_t x = 0; x < span.count; x++, span.u += step)
            kwr_put_pixel(span.to, x, bytes,
                          indexed ? palette[((const uint8_t *)texels)[span.u >> shift]]
                                  : ((const uint32_t *)texels)[span.u >> shift]);
    }
}

void kwr_draw_any_quad(const kwr_pixel_surface *surface, const kwr_quad *quad, kwr_blend blend,
                       int bytes, kwr_row_blender blend_row) {
    if (blend != KWR_BLEND_NORMAL || !kwr_quad_upright(quad) || !kwr_quad_untinted(quad)) {
        draw_in_stages(surface, quad, blend, bytes, blend_row);
        return;
    }

    kwr_walk walk;
    if (!kwr_walk_start_upright(&walk, surface, quad, bytes)) return;
    if (KWR_SMALL) draw_upright(&walk, quad, quad->palette != NULL, bytes);
    else if (quad->palette && bytes == 2) draw_upright(&walk, quad, true, 2);
    else if (quad->palette) draw_upright(&walk, quad, true, 4);
    else if (bytes == 2) draw_upright(&walk, quad, false, 2);
    else draw_upright(&walk, quad, false, 4);
}

void kwr_fill_in_stages(const kwr_pixel_surface *surface, uint32_t color, kwr_blend blend,
                        int bytes, kwr_row_blender blend_row) {
    int32_t width = surface->clip.right - surface->clip.left;
    int32_t height = surface->clip.bottom - surface->clip.top;
    uint32_t colors[PIECE];
    for (int32_t x = 0; x < kwr_min(width, PIECE); x++) colors[x] = color;
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x += PIECE)
            blend_row(surface->pixels + y * surface->pitch + x * bytes, colors,
                      kwr_min(width - x, PIECE), 0xffffffff, blend);
}

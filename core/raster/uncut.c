#include "raster/uncut.h"

#include "base/number.h"

enum { ONE = KWR_COLOR_RANGE_ONE };

static int32_t share(uint32_t byte, uint32_t span) { return (int32_t)((byte * span + 127) / 255); }

/* The texel's channel is premultiplied by `alpha`, and so is the result, which is in ONEths. */
static int32_t tint_channel(int32_t texel, int32_t alpha, int32_t tint, kwr_tint_mode mode) {
    if (mode == KWR_TINT_MULTIPLY) return texel * tint;
    if (mode == KWR_TINT_FILL) return alpha * tint;
    if (mode == KWR_TINT_ADD) return texel * ONE + alpha * tint;
    if (mode == KWR_TINT_SCREEN) return texel * ONE + (alpha - texel) * tint;
    bool dark = mode == KWR_TINT_OVERLAY ? 2 * texel < alpha : 2 * tint < ONE;
    return dark ? 2 * texel * tint : alpha * ONE - 2 * (alpha - texel) * (ONE - tint);
}

/* Both are in ONEths. Dropping four bits keeps the product within 32. */
static uint32_t fade(int32_t level, int32_t opacity) {
    enum { DIVISOR = ONE * ONE / 16 };
    uint32_t faded = ((uint32_t)kwr_max(level, 0) / 16 * (uint32_t)opacity + DIVISOR / 2) / DIVISOR;
    return faded < 255 ? faded : 255;
}

uint32_t kwr_tint_uncut(uint32_t texel, kwr_color color, const kwr_quad *quad) {
    int32_t alpha = (int32_t)(texel >> 24), opacity = share(color >> 24, quad->range.alpha_span);
    uint32_t result = fade(alpha * ONE, opacity) << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        int32_t tint = quad->range.tint_low + share(color >> shift & 255, quad->range.tint_span);
        int32_t level = tint_channel((int32_t)(texel >> shift & 255), alpha, tint,
                                     (kwr_tint_mode)quad->tint_mode);
        result |= fade(level, opacity) << shift;
    }
    return result;
}

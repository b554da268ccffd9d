/* The scalar kernels against the formulas, worked out a pixel at a time in floating point. */
#include "trial.h"

#include "tests/support/check.h"

#include <math.h>

/* Blue, green, red and alpha, from 0 to 1. */
typedef struct color {
    double of[4];
} color;
enum { ALPHA = 3 };

static color from_bytes(uint32_t pixel) {
    color result;
    for (int i = 0; i < 4; i++) result.of[i] = (pixel >> 8 * i & 255) / 255.0;
    return result;
}

static color from_565(uint32_t pixel) {
    uint32_t blue = pixel & 31, green = pixel >> 5 & 63, red = pixel >> 11;
    return from_bytes(0xff000000 | (red << 3 | red >> 2) << 16 | (green << 2 | green >> 4) << 8 |
                      blue << 3 | blue >> 2);
}

static double times(double a, double b) { return round(a * b * 255) / 255; }

static color multiplied(color a, color b) {
    for (int i = 0; i < 4; i++) a.of[i] = times(a.of[i], b.of[i]);
    return a;
}

static color blended(color source, color under, kwr_blend blend) {
    double a = source.of[ALPHA], d = under.of[ALPHA];
    color result;
    for (int i = 0; i < 4; i++) {
        double S = source.of[i], D = under.of[i];
        double by_mode[] = {
            [KWR_BLEND_NORMAL] = S + times(D, 1 - a),
            [KWR_BLEND_ADD] = S + D,
            [KWR_BLEND_MULTIPLY] = times(S, D) + times(S, 1 - d) + times(D, 1 - a),
            [KWR_BLEND_SCREEN] = S + times(D, 1 - S),
            [KWR_BLEND_ERASE] = times(D, 1 - a),
        };
        result.of[i] = fmin(by_mode[blend], 1);
    }
    return result;
}

static double tint_formula(double C, double T, kwr_tint_mode mode) {
    switch (mode) {
    case KWR_TINT_MULTIPLY: return C * T;
    case KWR_TINT_FILL: return T;
    case KWR_TINT_ADD: return C + T;
    case KWR_TINT_SCREEN: return 1 - (1 - C) * (1 - T);
    default:
        return (mode == KWR_TINT_OVERLAY ? C : T) < 0.5 ? 2 * C * T : 1 - 2 * (1 - C) * (1 - T);
    }
}

static color tint_at(const kwr_quad *quad, double u, double v) {
    color tl = from_bytes(quad->colors[0]), tr = from_bytes(quad->colors[1]);
    color bl = from_bytes(quad->colors[2]), br = from_bytes(quad->colors[3]), result = tl;
    for (int i = 0; quad->flags & KWR_QUAD_CORNERS && i < 4; i++)
        result.of[i] += u >= v ? (tr.of[i] - tl.of[i]) * u + (br.of[i] - tr.of[i]) * v
                               : (bl.of[i] - tl.of[i]) * v + (br.of[i] - bl.of[i]) * u;
    return result;
}

/* Whether the header fixes every rounding on the way to this quad's colours. */
static bool exactly_defined(const kwr_quad *quad) {
    return quad->tint_mode == KWR_TINT_MULTIPLY && !(quad->flags & KWR_QUAD_CORNERS);
}

static bool quad_color(const kwr_quad *quad, int x, int y, color *out) {
    kwr_bounds bounds = quad->bounds;
    if (x < bounds.left || x >= bounds.right || y < bounds.top || y >= bounds.bottom) return false;
    int64_t u =
        quad->u.start + quad->u.across * (x - bounds.left) + quad->u.down * (y - bounds.top);
    int64_t v =
        quad->v.start + quad->v.across * (x - bounds.left) + quad->v.down * (y - bounds.top);
    if (u < 0 || v < 0 || u >> 32 >= quad->width || v >> 32 >= quad->height) return false;
    int64_t at = (v >> 32) * quad->pitch + (u >> 32);
    color texel = from_bytes(quad->palette ? quad->palette[((const uint8_t *)quad->pixels)[at]]
                                           : ((const uint32_t *)quad->pixels)[at]);
    color tint = tint_at(quad, ldexp(u, -32) / quad->width, ldexp(v, -32) / quad->height);
    double opacity = tint.of[ALPHA], alpha = texel.of[ALPHA];
    if (exactly_defined(quad)) {
        for (int i = 0; i < ALPHA; i++) tint.of[i] = floor(tint.of[i] * opacity * 255 + 1e-6) / 255;
        *out = multiplied(texel, tint);
        return true;
    }
    for (int i = 0; i < ALPHA; i++) {
        double K = alpha > 0 ? tint_formula(texel.of[i] / alpha, tint.of[i], quad->tint_mode) : 0;
        if (quad->tint_mode == KWR_TINT_MULTIPLY) out->of[i] = texel.of[i] * tint.of[i] * opacity;
        else out->of[i] = fmin(K * alpha * opacity, 1);
    }
    out->of[ALPHA] = alpha * opacity;
    return true;
}

static bool blit_color(const trial *which, const kwr_blit *blit, int x, int y, color *out) {
    kwr_blit_shape shape = which->shape;
    x -= blit->x;
    y -= blit->y;
    if (x < 0 || y < 0 || x >= shape.width || y >= shape.height) return false;
    if (which->format == KWR_RGB565 && shape.op <= KWR_BLIT_CUTOUT) {
        uint16_t pixel = ((const uint16_t *)blit->pixels)[y * shape.pitch + x];
        *out = from_565(pixel);
        return shape.op == KWR_BLIT_COPY || pixel != blit->color;
    }
    *out = from_bytes(((const uint32_t *)blit->pixels)[y * shape.pitch + x]);
    if (shape.op >= KWR_BLIT_TINT) *out = multiplied(*out, from_bytes(blit->color));
    return true;
}

static color stored_color(const trial *which, const uint32_t *target, int x, int y) {
    uint32_t pixel = trial_pixel(which, target, x, y);
    if (which->format == KWR_RGB565) return from_565(pixel);
    return from_bytes(which->format == KWR_XRGB8888 ? pixel | 0xff000000 : pixel);
}

static color as_stored(color exact, kwr_format format) {
    if (format != KWR_ARGB8888) exact.of[ALPHA] = 1;
    if (format != KWR_RGB565) return exact;
    return from_565(lround(exact.of[2] * 255) >> 3 << 11 | lround(exact.of[1] * 255) >> 2 << 5 |
                    lround(exact.of[0] * 255) >> 3);
}

static color expected_color(const trial *which, int x, int y) {
    color result = stored_color(which, which->before, x, y), source = from_bytes(which->color);
    if (which->kind == TRIAL_CLEAR) return as_stored(source, which->format);
    for (uint32_t i = 0; i < (which->kind == TRIAL_FILL ? 1 : which->count); i++) {
        if (which->kind == TRIAL_BLITS && !blit_color(which, &which->blits[i], x, y, &source))
            continue;
        if (which->kind == TRIAL_QUADS && !quad_color(&which->quads[i], x, y, &source)) continue;
        result = as_stored(blended(source, result, which->blend), which->format);
    }
    return result;
}

static void check_trial(const trial *which, uint32_t seed, double levels) {
    static uint32_t drawn[KWR_COUNT(which->before)];
    kwr_kernels kernels;
    CHECK(kwr_kernels_for(KWR_KERNELS_SCALAR, which->format, &kernels));
    run_trial(which, &kernels, drawn);
    kwr_bounds clip = which->clip;
    for (int y = 0; y < TRIAL_HEIGHT; y++) {
        for (int x = 0; x < TRIAL_WIDTH; x++) {
            if (x < clip.left || x >= clip.right || y < clip.top || y >= clip.bottom) {
                CHECK_THAT(trial_pixel(which, drawn, x, y) ==
                               trial_pixel(which, which->before, x, y),
                           "seed %u: pixel %d, %d is outside the clip, and changed", seed, x, y);
                continue;
            }
            color got = stored_color(which, drawn, x, y), wanted = expected_color(which, x, y);
            for (int i = 0; i < 4; i++)
                CHECK_THAT(fabs(got.of[i] - wanted.of[i]) * 255 < levels + 0.001,
                           "seed %u: channel %d of pixel %d, %d is %.0f, not %.2f", seed, i, x, y,
                           got.of[i] * 255, wanted.of[i] * 255);
        }
    }
}

Test(formulas, hold_exactly_for_blits_fills_and_evenly_multiplied_quads) {
    static trial which;
    for (uint32_t seed = 0; seed < 4000; seed++) {
        make_trial(&which, seed);
        for (int i = 0; i < TRIAL_ITEMS; i++) {
            which.quads[i].tint_mode = KWR_TINT_MULTIPLY;
            which.quads[i].flags &= ~KWR_QUAD_CORNERS;
        }
        check_trial(&which, seed, 0);
        free_trial(&which);
    }
}

/* Over nothing, the picture is the tinted source itself. An even tint rounds twice; corners add the
 * error of 8-bit weights, to both tint and alpha, which some modes double. */
Test(formulas, hold_up_to_rounding_for_tint_modes_and_corners) {
    static trial which;
    for (uint32_t seed = 0, tried = 0; tried < 1200; seed++) {
        make_trial(&which, seed);
        kwr_quad *quad = &which.quads[0];
        if (which.kind == TRIAL_QUADS && !exactly_defined(quad)) {
            which.format = KWR_ARGB8888;
            which.blend = KWR_BLEND_NORMAL;
            which.count = 1;
            memset(which.before, 0, sizeof which.before);
            check_trial(&which, seed, quad->flags & KWR_QUAD_CORNERS ? 4 : 1);
            tried++;
        }
        free_trial(&which);
    }
}

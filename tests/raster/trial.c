#include "trial.h"

#include "base/number.h"

#include <stdio.h>
#include <stdlib.h>

static uint64_t random_state;

static uint32_t any(void) { return (uint32_t)kwr_mix(++random_state); }
static int below(int limit) { return (int)(any() % (uint32_t)limit); }
static int between(int low, int high) { return low + below(high - low + 1); }

typedef enum opacity { OPAQUE, CUT_OUT, SOFT, TOO_BRIGHT } opacity;

static uint32_t any_texel(opacity kind) {
    if (kind == OPAQUE || below(3) == 0) return any() | 0xff000000;
    if (kind == CUT_OUT || below(4) == 0) return 0;
    return kind == SOFT ? kwr_premultiply(any()) : any();
}

static uint32_t any_tint(void) {
    switch (below(4)) {
    case 0: return 0xffffffff;
    case 1: return any() | 0xffffff;
    case 2: return any() | 0xff000000;
    default: return any();
    }
}

static int any_side(int most) {
    static const int usual[] = {8, 16, 32};
    return below(2) ? usual[below(3)] : between(1, most);
}

static void make_blits(trial *out) {
    kwr_blit_op op = below(KWR_BLIT_OP_COUNT);
    if (op != KWR_BLIT_BLEND) out->blend = KWR_BLEND_NORMAL;
    int width = any_side(80), height = any_side(36), pitch = width + below(2) * below(9);
    out->shape = (kwr_blit_shape){width, height, pitch, op, out->blend};
    bool narrow = out->format == KWR_RGB565 && op <= KWR_BLIT_CUTOUT;
    opacity kind = op == KWR_BLIT_CUTOUT ? CUT_OUT
                   : op == KWR_BLIT_COPY || op == KWR_BLIT_TINT || op == KWR_BLIT_FADE
                       ? OPAQUE
                       : between(SOFT, TOO_BRIGHT);
    uint16_t key = any();
    int size = pitch * (height - 1) + width;
    out->picture = malloc((size_t)size * (narrow ? 2 : 4));
    for (int i = 0; i < size; i++) {
        uint32_t texel = any_texel(kind);
        if (narrow) ((uint16_t *)out->picture)[i] = texel ? kwr_pack_565(texel) : key;
        else ((uint32_t *)out->picture)[i] = texel;
    }
    for (uint32_t i = 0; i < out->count; i++) {
        kwr_blit *blit = &out->blits[i];
        blit->pixels = out->picture;
        blit->x = between(out->clip.left - width, out->clip.right);
        blit->y = between(out->clip.top - height, out->clip.bottom);
        blit->color = op == KWR_BLIT_CUTOUT ? key
                      : op == KWR_BLIT_TINT ? any() | 0xff000000
                                            : kwr_premultiply(any_tint());
    }
}

/* Texels a pixel: mostly near one, but also whole numbers, and extremes both ways. */
static int64_t any_step(void) {
    int64_t step = (int32_t)any();
    switch (below(8)) {
    case 0: return between(-2, 2) * ((int64_t)1 << 32);
    case 1: return between(-4, 4) * ((int64_t)1 << 30);
    case 2: return step >> below(32);
    case 3: return step * ((int64_t)1 << below(20));
    default: return step * 3;
    }
}

/* Some pixel of the bounds falls in the picture, often exactly on a texel's edge. */
static void aim(kwr_gradient *gradient, int side, int x, int y) {
    int64_t at = (int64_t)below(side) << 32;
    if (below(2)) at += below(2) ? any() : UINT32_MAX;
    gradient->start = at - gradient->across * x - gradient->down * y;
}

static void place_quad(kwr_quad *quad, kwr_bounds clip) {
    int left = between(clip.left - 30, clip.right), top = between(clip.top - 20, clip.bottom);
    int width = between(1, 110), height = between(1, 50);
    quad->bounds = (kwr_bounds){left, top, left + width, top + height};
    int bits = kwr_quad_fraction_bits(kwr_max(quad->width, quad->height) << below(2));
    bool upright = below(2);
    quad->u.across = kwr_quad_step(any_step(), bits);
    quad->u.down = upright ? 0 : any_step();
    quad->v.across = upright ? 0 : kwr_quad_step(any_step(), bits);
    quad->v.down = any_step();
    int x = below(width), y = below(height);
    aim(&quad->u, quad->width, x, y);
    aim(&quad->v, quad->height, x, y);
}

static void make_quads(trial *out) {
    bool long_picture = below(40) == 0, indexed = below(4) == 0;
    int width = long_picture ? between(1000, 5000) : any_side(70);
    int height = long_picture ? between(1, 3) : any_side(40), pitch = width + below(2) * below(9);
    int size = pitch * (height - 1) + width;
    opacity kind = below(4);
    out->picture = malloc((size_t)size * (indexed ? 1 : 4));
    for (int i = 0; indexed && i < 256; i++) out->palette[i] = any_texel(kind);
    for (int i = 0; i < size; i++) {
        if (indexed) ((uint8_t *)out->picture)[i] = any();
        else ((uint32_t *)out->picture)[i] = any_texel(kind);
    }
    for (uint32_t i = 0; i < out->count; i++) {
        kwr_quad *quad = &out->quads[i];
        *quad =
            (kwr_quad){.pixels = out->picture, .pitch = pitch, .width = width, .height = height};
        if (indexed) quad->palette = out->palette;
        for (int corner = 0; corner < 4; corner++) quad->colors[corner] = any_tint();
        if (below(3) == 0) quad->colors[0] = 0xffffffff;
        if (kind != TOO_BRIGHT && below(4) == 0) quad->tint_mode = below(KWR_TINT_HARD_LIGHT + 1);
        if (below(6) == 0) quad->flags |= KWR_QUAD_CORNERS;
        if (kind == OPAQUE && below(4)) quad->flags |= KWR_QUAD_OPAQUE;
        place_quad(quad, out->clip);
    }
}

void make_trial(trial *out, uint32_t seed) {
    random_state = (uint64_t)seed << 32;
    out->kind = below(12) ? between(TRIAL_BLITS, TRIAL_QUADS) : between(TRIAL_FILL, TRIAL_CLEAR);
    out->format = below(3);
    out->blend = below(2) ? KWR_BLEND_NORMAL : below(KWR_BLEND_ERASE + 1);
    out->bottom_up = below(4) == 0;
    out->count = between(1, TRIAL_ITEMS);
    out->color = any_texel(SOFT);
    out->picture = NULL;
    out->clip.left = between(1, 9);
    out->clip.top = between(1, 4);
    out->clip.right = between(out->clip.left, below(4) ? TRIAL_WIDTH - 9 : 20);
    out->clip.bottom = between(out->clip.top, TRIAL_HEIGHT - 1);
    uint32_t noise = any();
    for (size_t i = 0; i < KWR_COUNT(out->before); i++) {
        noise = noise * 1664525 + 1013904223;
        out->before[i] = noise ^ noise >> 15;
    }
    if (out->kind == TRIAL_BLITS) make_blits(out);
    if (out->kind == TRIAL_QUADS) make_quads(out);
}

void free_trial(trial *which) { free(which->picture); }

static int index_of(const trial *which, int x, int y) {
    return (which->bottom_up ? TRIAL_HEIGHT - 1 - y : y) * TRIAL_WIDTH + x;
}

uint32_t trial_pixel(const trial *which, const uint32_t *target, int x, int y) {
    int bytes = kwr_pixel_bytes(which->format);
    uint16_t narrow;
    if (bytes == 4) return target[index_of(which, x, y)];
    memcpy(&narrow, (const uint8_t *)target + index_of(which, x, y) * bytes, sizeof narrow);
    return narrow;
}

void run_trial(const trial *which, const kwr_kernels *kernels, uint32_t *target) {
    int bytes = kwr_pixel_bytes(which->format);
    memcpy(target, which->before, sizeof which->before);
    kwr_pixel_surface surface = {
        (uint8_t *)target + index_of(which, which->clip.left, which->clip.top) * bytes,
        (which->bottom_up ? -TRIAL_WIDTH : TRIAL_WIDTH) * bytes, which->clip};
    if (which->kind == TRIAL_BLITS)
        kernels->blit[which->shape.op](&surface, &which->shape, which->blits, which->count);
    if (which->kind == TRIAL_QUADS)
        kernels->quads(&surface, which->quads, which->count, which->blend);
    if (which->kind == TRIAL_FILL) kernels->fill(&surface, which->color, which->blend);
    if (which->kind == TRIAL_CLEAR) kernels->clear(&surface, which->color);
}

static const char *describe(const trial *which, uint32_t seed, const uint32_t *got,
                            const uint32_t *wanted) {
    static char message[200];
    for (int y = 0; y < TRIAL_HEIGHT; y++) {
        for (int x = 0; x < TRIAL_WIDTH; x++) {
            unsigned ours = trial_pixel(which, got, x, y), right = trial_pixel(which, wanted, x, y);
            if (ours == right) continue;
            snprintf(message, sizeof message,
                     "seed %u (kind %d, format %d, blend %d): pixel %d, %d is %08x, not %08x",
                     (unsigned)seed, which->kind, which->format, which->blend, x, y, ours, right);
            return message;
        }
    }
    return "bytes past the end of the target changed";
}

const char *compare_with_scalar(kwr_kernel_set set, uint32_t seeds) {
    kwr_kernels scalar[3], fast[3];
    for (kwr_format format = 0; format < 3; format++)
        if (!kwr_kernels_for(KWR_KERNELS_SCALAR, format, &scalar[format]) ||
            !kwr_kernels_for(set, format, &fast[format]))
            return "this build or this CPU lacks the set";
    static trial which;
    static uint32_t wanted[KWR_COUNT(which.before)], got[KWR_COUNT(which.before)];
    for (uint32_t seed = 0; seed < seeds; seed++) {
        make_trial(&which, seed);
        run_trial(&which, &scalar[which.format], wanted);
        run_trial(&which, &fast[which.format], got);
        free_trial(&which);
        if (memcmp(got, wanted, sizeof got) != 0) return describe(&which, seed, got, wanted);
    }
    return NULL;
}

#define KWR_NUMBER_BODIES /* See KWR_HELPER. */
#include "base/number.h"

kwr_fixed kwr_multiply(kwr_fixed a, kwr_fixed b) { return kwr_saturate((int64_t)a * b >> 16); }

kwr_fixed kwr_divide(kwr_fixed a, kwr_fixed b) {
    if (b == 0) return a < 0 ? INT32_MIN : INT32_MAX;
    int64_t dividend = (int64_t)a * KWR_ONE;
    return kwr_saturate(kwr_floor_divide(b < 0 ? -dividend : dividend, kwr_abs64(b)));
}

static int32_t multiply_30(int32_t a, int32_t b) {
    return (int32_t)(((int64_t)a * b + (1 << 29)) >> 30);
}

/* Taylor series, which within an eighth of a turn of zero are good to two parts in 10^9. */
static kwr_rotation small_rotation(int32_t angle) {
    enum { ONE = 1 << KWR_ROTATION_BITS, HALF_PI = 1686629713 };
    int32_t x = (int32_t)((int64_t)angle * HALF_PI >> 22);
    int32_t square = multiply_30(x, x);
    int32_t sin = ONE / 362880;
    int32_t cos = ONE / 40320 - multiply_30(square, ONE / 3628800);
    sin = ONE / 5040 - multiply_30(square, sin);
    cos = ONE / 720 - multiply_30(square, cos);
    sin = ONE / 120 - multiply_30(square, sin);
    cos = ONE / 24 - multiply_30(square, cos);
    sin = ONE / 6 - multiply_30(square, sin);
    cos = ONE / 2 - multiply_30(square, cos);
    return (kwr_rotation){ONE - multiply_30(square, cos),
                          multiply_30(x, ONE - multiply_30(square, sin))};
}

kwr_rotation kwr_rotation_of(kwr_angle angle) {
    uint32_t shifted = (uint32_t)angle + KWR_TURN / 8;
    kwr_rotation near = small_rotation((int32_t)(shifted % (KWR_TURN / 4)) - KWR_TURN / 8);
    switch (shifted / (KWR_TURN / 4) % 4) {
    case 0: return near;
    case 1: return (kwr_rotation){-near.sin, near.cos};
    case 2: return (kwr_rotation){-near.cos, -near.sin};
    default: return (kwr_rotation){near.sin, -near.cos};
    }
}

kwr_fixed kwr_sin(kwr_angle angle) { return (kwr_rotation_of(angle).sin + (1 << 13)) >> 14; }
kwr_fixed kwr_cos(kwr_angle angle) { return (kwr_rotation_of(angle).cos + (1 << 13)) >> 14; }

uint32_t kwr_square_root(uint64_t value) {
    if (value == 0) return 0;
    uint64_t root = 0;
    for (uint64_t bit = (uint64_t)1 << (kwr_highest_bit(value) & ~1); bit; bit >>= 2) {
        uint64_t trial = root + bit, fits = 0 - (uint64_t)(value >= trial); /* No branch to miss. */
        value -= trial & fits;
        root = (root >> 1) + (bit & fits);
    }
    return (uint32_t)root;
}

/* SplitMix64. */
uint64_t kwr_random_next(kwr_random *random) {
    random->state += 0x9e3779b97f4a7c15U;
    return kwr_mix(random->state);
}

uint32_t kwr_random_below(kwr_random *random, uint32_t limit) {
    uint64_t bits = kwr_random_next(random);
    return (uint32_t)(((bits >> 32) * limit + ((bits & UINT32_MAX) * limit >> 32)) >> 32);
}

uint64_t kwr_hash(const void *bytes, size_t size, uint64_t seed) {
    const uint8_t *at = bytes;
    uint64_t hash = kwr_mix(seed + size);
    for (; size >= 8; size -= 8, at += 8) {
        uint64_t word = (uint64_t)at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 |
                        (uint64_t)at[3] << 24 | (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 |
                        (uint64_t)at[6] << 48 | (uint64_t)at[7] << 56;
        hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 32;
    }
    for (size_t i = 0; i < size; i++) hash ^= (uint64_t)at[i] << 8 * i;
    return kwr_mix(hash);
}

kwr_rect kwr_rect_intersect(kwr_rect a, kwr_rect b) {
    int32_t x = kwr_max(a.x, b.x), y = kwr_max(a.y, b.y);
    int64_t width = kwr_min64((int64_t)a.x + a.width, (int64_t)b.x + b.width) - x;
    int64_t height = kwr_min64((int64_t)a.y + a.height, (int64_t)b.y + b.height) - y;
    if (width <= 0 || height <= 0) return (kwr_rect){0};
    return (kwr_rect){x, y, (int32_t)width, (int32_t)height};
}

kwr_rect kwr_rect_unite(kwr_rect a, kwr_rect b) {
    if (kwr_rect_empty(a)) return b;
    if (kwr_rect_empty(b)) return a;
    int32_t x = kwr_min(a.x, b.x), y = kwr_min(a.y, b.y);
    return (kwr_rect){
        x,
        y,
        kwr_saturate(kwr_max64((int64_t)a.x + a.width, (int64_t)b.x + b.width) - x),
        kwr_saturate(kwr_max64((int64_t)a.y + a.height, (int64_t)b.y + b.height) - y),
    };
}

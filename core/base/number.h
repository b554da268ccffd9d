/* Integer helpers. Right shifts of negative numbers are arithmetic on every compiler we support. */
#ifndef KWR_BASE_NUMBER_H
#define KWR_BASE_NUMBER_H

#include "base/common.h"

#include <kawara/number.h>

static inline int32_t kwr_min(int32_t a, int32_t b) { return a < b ? a : b; }
static inline int32_t kwr_max(int32_t a, int32_t b) { return a > b ? a : b; }
KWR_HELPER int64_t kwr_min64(int64_t a, int64_t b);
KWR_HELPER int64_t kwr_max64(int64_t a, int64_t b);
static inline int64_t kwr_abs64(int64_t a) { return a < 0 ? -a : a; }

static inline int32_t kwr_clamp(int32_t value, int32_t low, int32_t high) {
    return kwr_min(kwr_max(value, low), high);
}

KWR_HELPER int64_t kwr_clamp64(int64_t value, int64_t low, int64_t high);

KWR_HELPER int32_t kwr_saturate(int64_t value);

/* Whether a value is at most `limit` from zero. */
KWR_HELPER bool kwr_within(int64_t value, int64_t limit);

static inline bool kwr_point_valid(kwr_point point) {
    return kwr_within(point.x, KWR_COORD_MAX) && kwr_within(point.y, KWR_COORD_MAX);
}

/* On a 32-bit CPU, dividing 64 bits is a call of a hundred instructions. */
static inline bool kwr_divides_in_32_bits(int64_t value, int64_t divisor) {
    return sizeof(size_t) == 4 && (uint64_t)(value | divisor) >> 32 == 0;
}

/* Towards minus infinity, for a positive divisor. */
KWR_HELPER int64_t kwr_floor_divide(int64_t value, int64_t divisor);

KWR_HELPER int64_t kwr_floor_modulo(int64_t value, int64_t divisor);

/* floor(value * factor / 2^shift), for a shift up to 32. The product may pass 64 bits; the result
 * must not. */
KWR_HELPER int64_t kwr_scale(int64_t value, int32_t factor, int shift);

/* x * y / 255, rounded to nearest, for two bytes. */
static inline uint32_t kwr_mul255(uint32_t x, uint32_t y) {
    uint32_t product = x * y + 128;
    return (product + (product >> 8)) >> 8;
}

/* The same for each channel of two colours. */
KWR_HELPER uint32_t kwr_color_multiply(uint32_t a, uint32_t b);

/* The same for every channel of a colour and one byte, two channels at a time. */
KWR_HELPER uint32_t kwr_color_scale(uint32_t color, uint32_t byte);

KWR_HELPER uint32_t kwr_premultiply(kwr_color color);

/* Both for a value that is not zero. */
static inline int kwr_lowest_bit(uint64_t value) {
#if defined __GNUC__ && SIZE_MAX == UINT32_MAX /* Where gcc would call a function. */
    uint32_t low = (uint32_t)value;
    return low ? __builtin_ctz(low) : 32 + __builtin_ctz((uint32_t)(value >> 32));
#elif defined __GNUC__
    return __builtin_ctzll(value);
#else
    int bit = 0;
    while (!(value >> bit & 1)) bit++;
    return bit;
#endif
}

static inline int kwr_highest_bit(uint64_t value) {
#ifdef __GNUC__
    return 63 - __builtin_clzll(value);
#else
    int bit = 63;
    while (!(value >> bit)) bit--;
    return bit;
#endif
}

/* Scrambles a number; different numbers give different results. */
KWR_HELPER uint64_t kwr_mix(uint64_t value);

/* For tables and checksums, not for secrets. States depend on its values. */
uint64_t kwr_hash(const void *bytes, size_t size, uint64_t seed);

/* Rounded down. */
uint32_t kwr_square_root(uint64_t value);

/* A cosine and a sine with 30 fraction bits, exact at right angles. */
typedef struct kwr_rotation {
    int32_t cos, sin;
} kwr_rotation;
#define KWR_ROTATION_BITS 30

kwr_rotation kwr_rotation_of(kwr_angle angle);

KWR_HELPER kwr_point kwr_rotate(kwr_point point, kwr_rotation by);

/* Rounded down, so that no error builds up from step to step. */
KWR_HELPER kwr_time kwr_time_of_steps(uint64_t steps);

/* The part that two rectangles share; all zero if there is none. */
kwr_rect kwr_rect_intersect(kwr_rect a, kwr_rect b);
/* The smallest rectangle around both, of which an empty one counts for nothing. */
kwr_rect kwr_rect_unite(kwr_rect a, kwr_rect b);

static inline bool kwr_rect_empty(kwr_rect rect) { return rect.width <= 0 || rect.height <= 0; }

#if !KWR_SMALL || defined KWR_NUMBER_BODIES

KWR_HELPER int64_t kwr_min64(int64_t a, int64_t b) { return a < b ? a : b; }

KWR_HELPER int64_t kwr_max64(int64_t a, int64_t b) { return a > b ? a : b; }

KWR_HELPER int64_t kwr_clamp64(int64_t value, int64_t low, int64_t high) {
    return kwr_min64(kwr_max64(value, low), high);
}

KWR_HELPER int32_t kwr_saturate(int64_t value) {
    return (int32_t)kwr_clamp64(value, INT32_MIN, INT32_MAX);
}

KWR_HELPER bool kwr_within(int64_t value, int64_t limit) {
    return value >= -limit && value <= limit;
}

KWR_HELPER int64_t kwr_floor_divide(int64_t value, int64_t divisor) {
    if (kwr_divides_in_32_bits(value, divisor)) return (uint32_t)value / (uint32_t)divisor;
    return value / divisor - (value % divisor < 0);
}

KWR_HELPER int64_t kwr_floor_modulo(int64_t value, int64_t divisor) {
    if (kwr_divides_in_32_bits(value, divisor)) return (uint32_t)value % (uint32_t)divisor;
    int64_t rest = value % divisor;
    return rest < 0 ? rest + divisor : rest;
}

KWR_HELPER int64_t kwr_scale(int64_t value, int32_t factor, int shift) {
    uint64_t high = (uint64_t)((value >> 32) * factor) << (32 - shift);
    return (int64_t)(high + (uint64_t)((int64_t)(uint32_t)value * factor >> shift));
}

KWR_HELPER uint32_t kwr_color_multiply(uint32_t a, uint32_t b) {
    return kwr_mul255(a >> 24, b >> 24) << 24 | kwr_mul255(a >> 16 & 255, b >> 16 & 255) << 16 |
           kwr_mul255(a >> 8 & 255, b >> 8 & 255) << 8 | kwr_mul255(a & 255, b & 255);
}

KWR_HELPER uint32_t kwr_color_scale(uint32_t color, uint32_t byte) {
    uint32_t even = (color & 0xff00ff) * byte + 0x800080;
    uint32_t odd = (color >> 8 & 0xff00ff) * byte + 0x800080;
    return ((even + (even >> 8 & 0xff00ff)) >> 8 & 0xff00ff) |
           ((odd + (odd >> 8 & 0xff00ff)) & 0xff00ff00);
}

KWR_HELPER uint32_t kwr_premultiply(kwr_color color) {
    return kwr_color_scale(color | 0xff000000, color >> 24);
}

KWR_HELPER uint64_t kwr_mix(uint64_t value) {
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9U;
    value = (value ^ value >> 27) * 0x94d049bb133111ebU;
    return value ^ value >> 31;
}

KWR_HELPER kwr_point kwr_rotate(kwr_point point, kwr_rotation by) {
    return (kwr_point){
        kwr_scale(point.x, by.cos, KWR_ROTATION_BITS) +
            kwr_scale(point.y, -by.sin, KWR_ROTATION_BITS),
        kwr_scale(point.x, by.sin, KWR_ROTATION_BITS) +
            kwr_scale(point.y, by.cos, KWR_ROTATION_BITS),
    };
}

KWR_HELPER kwr_time kwr_time_of_steps(uint64_t steps) {
    return (kwr_time)(steps * 1000000 / KWR_STEPS_PER_SECOND);
}

#endif

#endif

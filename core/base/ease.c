#include "base/ease.h"

#include "base/error.h"
#include "base/number.h"
#include "base/text.h"

enum { ONE = KWR_EASE_ONE, HALF = ONE / 2 };
#define MILLIONTHS(count) ((int64_t)(count)*ONE / 1000000)

static int32_t times(int32_t a, int32_t b) { return (int32_t)((int64_t)a * b >> KWR_EASE_BITS); }

/* 2^(10(p - 1)), as a power of two times the series for 2^-x. */
static int32_t exponential(int32_t p) {
    enum { LN_2 = 744261118 };
    int64_t exponent = (int64_t)(ONE - p) * 10;
    int32_t x = times((int32_t)(exponent % ONE), LN_2);
    int32_t sum = ONE / 5040 - times(x, ONE / 40320);
    sum = ONE / 720 - times(x, sum);
    sum = ONE / 120 - times(x, sum);
    sum = ONE / 24 - times(x, sum);
    sum = ONE / 6 - times(x, sum);
    sum = ONE / 2 - times(x, sum);
    sum = ONE - times(x, sum);
    return (ONE - times(x, sum)) >> exponent / ONE;
}

/* 1 - cos(p * pi / 2), by its series. The last term is trimmed to end at exactly 1. */
static int32_t sine(int32_t p) {
    int32_t square = times(p, p);
    int32_t sum = 987048 - times(square, 26560);
    sum = 22401992 - times(square, sum);
    sum = 272375560 - times(square, sum);
    sum = 1324675880 - times(square, sum);
    return times(square, sum);
}

/* p^2((s + 1)p - s), arranged so that no part passes 2. */
static int32_t back(int32_t p, int64_t overshoot) {
    int32_t square = times(p, p), cube = times(square, p);
    return cube + (int32_t)((cube - square) * overshoot >> KWR_EASE_BITS);
}

/* Four arcs of one parabola. */
static int32_t bounce_out(int32_t p) {
    int64_t z = (int64_t)p * 11 / 4, eighth = ONE / 8;
    int32_t lowest = 0;
    if (z >= 20 * eighth) z -= 21 * eighth, lowest = ONE - ONE / 64;
    else if (z >= 16 * eighth) z -= 18 * eighth, lowest = ONE - ONE / 16;
    else if (z >= 8 * eighth) z -= 12 * eighth, lowest = ONE - ONE / 4;
    return lowest + times((int32_t)z, (int32_t)z);
}

/* Ten swings of a cosine, which grow as the exponential does. */
static int32_t elastic(int32_t p) {
    if (p == 0) return 0;
    const int32_t phase = (int32_t)((uint32_t)p * 10 % ONE);
    const int32_t from_crest = kwr_min(phase, ONE - phase);
    const int32_t cosine =
        from_crest <= ONE / 4 ? ONE - sine(4 * from_crest) : sine(4 * (HALF - from_crest)) - ONE;
    return times(exponential(p), cosine);
}

/* The form of a family that starts slowly. `family` is its first member. */
static int32_t ease_in(kwr_ease family, kwr_ease ease, int32_t p) {
    int32_t square = times(p, p);
    switch (family) {
    case KWR_EASE_QUAD_IN: return square;
    case KWR_EASE_CUBIC_IN: return times(square, p);
    case KWR_EASE_QUART_IN: return times(square, square);
    case KWR_EASE_QUINT_IN: return times(times(square, square), p);
    case KWR_EASE_SINE_IN: return sine(p);
    case KWR_EASE_EXPO_IN:
        return ease == family ? times(exponential(p), MILLIONTHS(999307)) : exponential(p);
    case KWR_EASE_CIRC_IN:
        return ONE - (int32_t)kwr_square_root((uint64_t)(ONE - p) * ((uint64_t)ONE + (uint32_t)p));
    case KWR_EASE_BACK_IN:
        return back(p, ease == KWR_EASE_BACK_IN_OUT ? MILLIONTHS(2594910) : MILLIONTHS(1701580));
    case KWR_EASE_BOUNCE_IN: return ONE - bounce_out(ONE - p);
    case KWR_EASE_ELASTIC_IN: return elastic(p);
    default: return times(square, ONE + (ONE - p) / 2);
    }
}

int32_t kwr_ease_fine(kwr_ease ease, int32_t progress) {
    if (ease == KWR_EASE_LINEAR) return progress;
    if (ease == KWR_EASE_STEPPED) return progress < HALF ? 0 : ONE;
    unsigned form = (unsigned)(ease - KWR_EASE_QUAD_IN) % 3;
    bool both_ends = form == 2, mirrored = both_ends ? progress >= HALF : form == 1;
    int32_t p = mirrored ? ONE - progress : progress;
    int32_t height = ease_in((kwr_ease)(ease - form), ease, p << both_ends) >> both_ends;
    return mirrored ? ONE - height : height;
}

kwr_fixed kwr_ease_at(kwr_ease ease, kwr_fixed progress) {
    enum { EXTRA = KWR_EASE_BITS - 16 };
    if ((unsigned)ease > KWR_EASE_LAST) ease = KWR_EASE_LINEAR;
    int32_t fine = kwr_ease_fine(ease, kwr_clamp(progress, 0, KWR_ONE) << EXTRA);
    return (fine + (1 << (EXTRA - 1))) >> EXTRA;
}

const char *kwr_ease_name(kwr_ease ease) {
    static const char names[][18] = {KWR_EASES(KWR_ENUM_NAME)};
    return (unsigned)ease <= KWR_EASE_LAST ? names[ease] : NULL;
}

kwr_status kwr_ease_find(kwr_engine *engine, const char *name, kwr_ease *out) {
    if (!name) return kwr_fail(engine, KWR_ERR_ARGUMENT, "the ease's name is NULL");
    for (unsigned ease = 0; ease <= KWR_EASE_LAST; ease++) {
        if (kwr_text_compare(name, kwr_ease_name((kwr_ease)ease)) != 0) continue;
        *out = (kwr_ease)ease;
        return KWR_OK;
    }
    return kwr_fail(engine, KWR_ERR_MISSING,
                    "no ease is named \"%s\": use linear, stepped, or one of quad, cubic, quart, "
                    "quint, sine, expo, circ, back, bounce, elastic and smoothstep followed by "
                    "_in, _out or _in_out",
                    name);
}

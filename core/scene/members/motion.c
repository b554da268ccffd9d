/* Where a channel is at a time, and how far it can get between two times. Both are formulas of the
 * clock, with no state, so a member costs nothing while it is out of view and any time can be set.
 * The GL renderer has the first in shaders/motion.glsl, and must get the same bits. */
#include "scene/members/member.h"

#include "base/ease.h"

int64_t kwr_product(int64_t a, int64_t b, int shift) {
    uint64_t x = (uint64_t)kwr_abs64(a), y = (uint64_t)kwr_abs64(b), most = KWR_VALUE_MAX;
    uint64_t low = (x & UINT32_MAX) * (y & UINT32_MAX), size = low >> shift;

    /* Long multiplication in halves of 32 bits, as C11 has nothing wider than 64. */
    if ((x | y) >> 32) {
        uint64_t high = (x >> 32) * (y >> 32);
        uint64_t middle = (x >> 32) * (y & UINT32_MAX) + (x & UINT32_MAX) * (y >> 32);
        bool huge = high >> 28 || (middle += high << 32) > most >> (32 - shift) || size > most;
        size = huge ? most : size + (middle << (32 - shift));
    }

    if (size > most) size = most;
    return (a < 0) != (b < 0) ? -(int64_t)size : (int64_t)size;
}

/* A moment in a motion: so many whole cycles, and the time since the last began. */
typedef struct phase {
    int64_t cycles;
    kwr_time into;
} phase;

KWR_INLINE phase phase_at(const kwr_member *member, const kwr_motion *motion, kwr_time time) {
    kwr_time delay = motion->delay, duration = motion->duration;
    if ((uint64_t)delay >= (uint64_t)duration * 2) delay = kwr_floor_modulo(delay, duration * 2);
    kwr_time age = time - member->values[KWR_VALUE_START] - delay;

    /* The first hour fits 32 bits, in which small CPUs divide many times faster. */
    int64_t cycles = (uint64_t)(age | duration) >> 32 ? kwr_floor_divide(age, duration)
                                                      : (uint32_t)age / (uint32_t)duration;
    kwr_time into = age - cycles * duration;

    bool backwards = motion->loop && motion->yoyo && cycles & 1;
    return (phase){cycles, backwards ? duration - into : into};
}

KWR_INLINE int64_t eased(const kwr_motion *motion, int64_t amplitude, phase at) {
    uint64_t into = (uint64_t)at.into, duration = (uint64_t)motion->duration;
    if (duration >> 33) into >>= 8, duration >>= 8;
    int32_t height = (int32_t)((into << KWR_EASE_BITS) / duration);
    if (motion->ease != KWR_EASE_LINEAR) height = kwr_ease_fine((kwr_ease)motion->ease, height);
    /* Rounded to nearest, so that a sixth of six frames is one. */
    int64_t travel = (kwr_scale(amplitude, height, KWR_EASE_BITS - 1) + 1) >> 1;
    return motion->loop ? travel : travel + kwr_product(amplitude, at.cycles, 0);
}

/* How long it has been falling, in seconds with 24 fraction bits. */
static int64_t seconds_fallen(const kwr_motion *motion, phase at) {
    enum { SECONDS_BY_2_50 = 1125899907 }; /* In a microsecond. */
    kwr_time time = motion->loop ? at.into : at.cycles * motion->duration + at.into;
    return kwr_product(time, SECONDS_BY_2_50, 26);
}

/* The mean speed over that time. */
static int64_t fall_speed(const kwr_motion *motion, int channel, kwr_fixed gravity,
                          int64_t seconds) {
    enum { RADIAN = 2670177 }; /* As a kwr_angle. */
    int64_t pull = gravity * motion->gravity_factor >> 16;
    int64_t thrown = motion->amplitude * (channel == KWR_VALUE_FRAME ? KWR_ONE : 1);
    if (channel == KWR_VALUE_ROTATION) pull = kwr_scale(pull, RADIAN, 16);
    return thrown + kwr_product(pull, seconds, 25);
}

int64_t kwr_channel_travel(const kwr_member *member, int channel, kwr_fixed gravity,
                           kwr_time time) {
    const kwr_motion *motion = &member->motions[channel];
    phase at = phase_at(member, motion, time);

    /* Frames are whole numbers, so they are worked out with a fraction that is then dropped. */
    int extra_bits = channel == KWR_VALUE_FRAME ? 16 : 0;
    if (!motion->gravity)
        return eased(motion, motion->amplitude * (1 << extra_bits), at) >> extra_bits;

    int64_t seconds = seconds_fallen(motion, at);
    return kwr_product(fall_speed(motion, channel, gravity, seconds), seconds, 24) >> extra_bits;
}

static kwr_range range_around(int64_t a, int64_t b, int64_t margin) {
    return (kwr_range){kwr_min64(a, b) - margin, kwr_max64(a, b) + margin};
}

static kwr_range range_unite(kwr_range a, kwr_range b) {
    return (kwr_range){kwr_min64(a.low, b.low), kwr_max64(a.high, b.high)};
}

/* The speed and the time each change one way only, so their product has its extremes at the ends.
 */
static kwr_range fall_range(const kwr_motion *motion, int channel, kwr_fixed gravity, phase first,
                            phase last) {
    int64_t seconds[2] = {seconds_fallen(motion, first), seconds_fallen(motion, last)};
    kwr_range at_speed[2];
    for (int i = 0; i < 2; i++) {
        int64_t speed = fall_speed(motion, channel, gravity, seconds[i]);
        at_speed[i] =
            range_around(kwr_product(speed, seconds[0], 24), kwr_product(speed, seconds[1], 24), 0);
    }
    return range_unite(at_speed[0], at_speed[1]);
}

static kwr_range ease_range(const kwr_motion *motion, phase first, phase last) {
    int64_t amplitude = motion->amplitude, size = kwr_abs64(amplitude);
    int overshoot = kwr_ease_overshoot((kwr_ease)motion->ease);
    bool bounces = motion->ease >= KWR_EASE_BOUNCE_IN && motion->ease <= KWR_EASE_BOUNCE_IN_OUT;
    bool whole_cycle = motion->loop && kwr_abs64(last.into - first.into) == motion->duration;

    /* An ease that only ever rises has its extremes at the two ends. The margin is for rounding. */
    if (!overshoot && !bounces && !whole_cycle)
        return range_around(eased(motion, amplitude, first), eased(motion, amplitude, last),
                            (size >> 18) + 2);

    /* Otherwise allow for all of each cycle that is touched. */
    int64_t margin = size / 8 * overshoot + 2;
    if (motion->loop) return range_around(0, amplitude, margin);
    return range_around(kwr_product(amplitude, first.cycles, 0),
                        kwr_product(amplitude, last.cycles, 0) + amplitude, margin);
}

/* Whether a loop is so wide and slow that a bound for a while is much tighter than one for ever. */
static bool gains_from_expiring(const kwr_motion *motion, int channel, kwr_range times) {
    return channel <= KWR_VALUE_Y && motion->duration / 2 > times.high - times.low &&
           (motion->gravity || kwr_abs64(motion->amplitude) > KWR_PIXELS(512));
}

kwr_range kwr_channel_range(const kwr_member *member, int channel, kwr_fixed gravity,
                            kwr_range times, bool *expires) {
    int64_t base = member->values[channel];
    if (!kwr_channel_moves(member, channel)) return (kwr_range){base, base};
    const kwr_motion *motion = &member->motions[channel];

    /* One whole cycle bounds a loop for ever. A shorter stretch holds only during `times`. */
    phase first = {0, 0}, last = {0, motion->duration};
    if (!motion->loop || gains_from_expiring(motion, channel, times)) {
        phase from = phase_at(member, motion, times.low), to = phase_at(member, motion, times.high);
        if (!motion->loop || from.cycles == to.cycles) first = from, last = to;
        *expires = true;
    }

    kwr_range travel = motion->gravity ? fall_range(motion, channel, gravity, first, last)
                                       : ease_range(motion, first, last);
    return (kwr_range){base + travel.low, base + travel.high};
}

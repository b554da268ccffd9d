/* Packs members. A layer may hold millions, and most of their fields are defaults or small round
 * numbers, so each is stored in the shortest of a few forms that holds it exactly. States hold
 * these bytes as they are: see docs/formats.md. */
#include "scene/members/member.h"

#include "base/ease.h"

/* A record is a list of fields, each of one or more values in one of four forms. Two bits pick the
 * form, and the first form takes no bytes: it is the default. */
typedef struct form {
    int64_t lowest;
    int32_t unit; /* A value is `lowest` plus this many times the number in the bytes. */
    uint8_t bytes;
} form;

typedef struct field {
    uint8_t first, count; /* Of its values. */
    form forms[4];
} field;

#define ONLY(value) \
    { value, 1, 0 }
#define FROM(lowest, bytes) \
    { lowest, 1, bytes }
#define STEPS(unit, bytes) \
    { -((int64_t)(unit) << (8 * (bytes)-1)), unit, bytes }
#define SIGNED(bytes) STEPS(1, bytes)
#define WIDEST FROM(-KWR_VALUE_MAX, 8)

#define POSITION ONLY(0), SIGNED(4), SIGNED(5), WIDEST
#define FACTOR(usual) ONLY(usual), STEPS(KWR_ONE / 8, 1), SIGNED(3), SIGNED(4)
#define SHARE(usual) ONLY(usual), FROM(0, 2), SIGNED(3), SIGNED(4)
#define COUNT ONLY(0), FROM(0, 1), FROM(0, 2), SIGNED(4)

static const field member_fields[] = {
    {KWR_VALUE_X, 1, {POSITION}},
    {KWR_VALUE_Y, 1, {POSITION}},
    {KWR_VALUE_ROTATION, 1, {ONLY(0), FROM(0, 3), SIGNED(3), SIGNED(4)}},
    {KWR_VALUE_SCALE_X, 1, {FACTOR(KWR_ONE)}},
    {KWR_VALUE_SCALE_Y, 1, {FACTOR(KWR_ONE)}},
    {KWR_VALUE_ALPHA, 1, {SHARE(KWR_ONE)}},
    {KWR_VALUE_TINT_BLEND, 1, {SHARE(KWR_ONE)}},
    {KWR_VALUE_FRAME, 1, {COUNT}},
    {KWR_VALUE_COLOR,
     1,
     {ONLY(UINT32_MAX), {KWR_WHITE, 1 << 24, 1}, FROM(0xff000000, 3), FROM(0, 4)}},
    {KWR_VALUE_CORNERS, 3, {ONLY(0), {0, 1 << 24, 1}, FROM(0, 3), FROM(0, 4)}},
    {KWR_VALUE_ORIGIN_X, 2, {ONLY(KWR_ONE / 2), STEPS(KWR_ONE / 16, 1), FROM(0, 2), SIGNED(4)}},
    {KWR_VALUE_SCROLL_X, 2, {ONLY(KWR_ONE), STEPS(KWR_ONE / 16, 1), FROM(0, 2), SIGNED(4)}},
    {KWR_VALUE_START, 1, {ONLY(0), FROM(0, 4), SIGNED(5), WIDEST}},
    {KWR_VALUE_ANIMATION, 1, {COUNT}},
    {KWR_VALUE_TINT_MODE, 1, {COUNT}},
};

/* The first forms of those fields, value by value. */
static const int64_t usual_values[KWR_VALUE_COUNT] = {
    [KWR_VALUE_SCALE_X] = KWR_ONE,      [KWR_VALUE_SCALE_Y] = KWR_ONE,
    [KWR_VALUE_ALPHA] = KWR_ONE,        [KWR_VALUE_TINT_BLEND] = KWR_ONE,
    [KWR_VALUE_COLOR] = UINT32_MAX,     [KWR_VALUE_ORIGIN_X] = KWR_ONE / 2,
    [KWR_VALUE_ORIGIN_Y] = KWR_ONE / 2, [KWR_VALUE_SCROLL_X] = KWR_ONE,
    [KWR_VALUE_SCROLL_Y] = KWR_ONE,
};

static const form amplitudes[KWR_CHANNEL_COUNT][4] = {
    {STEPS(KWR_ONE, 1), SIGNED(3), SIGNED(4), WIDEST},
    {STEPS(KWR_ONE, 1), SIGNED(3), SIGNED(4), WIDEST},
    {ONLY(0), STEPS(KWR_TURN / 8, 1), SIGNED(3), SIGNED(4)},
    {ONLY(0), SIGNED(2), SIGNED(3), SIGNED(4)},
    {ONLY(0), SIGNED(2), SIGNED(3), SIGNED(4)},
    {FROM(-KWR_ONE, 2), FROM(1, 2), SIGNED(3), SIGNED(4)},
    {FROM(-KWR_ONE, 2), FROM(1, 2), SIGNED(3), SIGNED(4)},
    {ONLY(0), SIGNED(1), SIGNED(2), SIGNED(4)},
};
static const form times[4] = {ONLY(0), {0, 1000, 2}, FROM(0, 3), SIGNED(5)};
static const form gravity_factors[4] = {ONLY(KWR_ONE), ONLY(0), FROM(0, 2), SIGNED(3)};

#define HAS_MOTION ((uint32_t)1 << 2 * KWR_COUNT(member_fields))
#define HAS_LATE_EASES (HAS_MOTION << 1) /* A byte has the sixth bit of each channel's ease. */
enum { EASE_BITS = 31, GRAVITY = 32, YOYO = 64, LOOP = 128 };

/* The record is full. docs/formats.md says how it may grow. */
enum { WIDEST_FIELDS = 88, WIDEST_MOTIONS = 2 * 23 + 6 * 19 };
_Static_assert(KWR_COUNT(member_fields) == 15 && KWR_VALUE_COUNT == 19,
               "the first word has forms for 15 fields, which hold these 19 values");
_Static_assert(KWR_CHANNEL_COUNT <= 8, "one byte tells which channels have motions");
_Static_assert(KWR_EASE_LAST <= 2 * EASE_BITS + 1,
               "an ease has five bits beside its flags, and one more");
_Static_assert(4 + WIDEST_FIELDS + 2 + WIDEST_MOTIONS <= KWR_RECORD_MAX, "a size is one byte");

static uint64_t largest_number(const form *in) {
    return in->bytes == 8 ? UINT64_MAX : ((uint64_t)1 << 8 * in->bytes) - 1;
}

static uint64_t number_for(const form *in, int64_t value) {
    uint64_t above = (uint64_t)value - (uint64_t)in->lowest;
    return in->unit == 1 ? above : above / (uint32_t)in->unit;
}

static bool holds(const form *in, const int64_t *values, int count) {
    for (int i = 0; i < count; i++) {
        uint64_t number = number_for(in, values[i]);
        if (values[i] < in->lowest || number > largest_number(in) ||
            (uint64_t)in->lowest + number * (uint32_t)in->unit != (uint64_t)values[i])
            return false;
    }
    return true;
}

static uint8_t *put_number(uint8_t *at, uint64_t number, int bytes) {
    for (; bytes--; number >>= 8) *at++ = (uint8_t)number;
    return at;
}

/* Writes values in the first form that holds them all, and says which. */
static uint32_t put(uint8_t **at, const form *forms, const int64_t *values, int count) {
    uint32_t choice = 0;
    while (choice < 3 && !holds(&forms[choice], values, count)) choice++;
    for (int i = 0; i < count; i++)
        *at = put_number(*at, number_for(&forms[choice], values[i]), forms[choice].bytes);
    return choice;
}

static uint8_t *put_motion(uint8_t *start, int channel, const kwr_motion *motion) {
    uint8_t *at = start + 2;
    uint32_t choices = put(&at, amplitudes[channel], &motion->amplitude, 1);
    choices |= put(&at, times, &motion->duration, 1) << 2;
    choices |= put(&at, times, &motion->delay, 1) << 4;
    choices |= put(&at, gravity_factors, &motion->gravity_factor, 1) << 6;

    start[0] = (uint8_t)choices;
    start[1] = (uint8_t)((motion->ease & EASE_BITS) | (motion->gravity ? GRAVITY : 0) |
                         (motion->yoyo ? YOYO : 0) | (motion->loop ? LOOP : 0));
    return at;
}

uint32_t kwr_member_pack(const kwr_member *member, uint8_t *record) {
    uint8_t *at = record + 4;
    uint32_t choices = member->has_motion ? HAS_MOTION : 0;
    for (uint32_t i = 0; i < KWR_COUNT(member_fields); i++) {
        const field *part = &member_fields[i];
        choices |= put(&at, part->forms, member->values + part->first, part->count) << 2 * i;
    }

    uint8_t late_eases = 0;
    for (int channel = 0; member->has_motion >> channel; channel++)
        if (member->has_motion >> channel & 1 && member->motions[channel].ease > EASE_BITS)
            late_eases |= (uint8_t)(1 << channel);
    put_number(record, choices | (late_eases ? HAS_LATE_EASES : 0), 4);

    if (member->has_motion) *at++ = member->has_motion;
    if (late_eases) *at++ = late_eases;
    for (int channel = 0; channel < KWR_CHANNEL_COUNT; channel++)
        if (member->has_motion >> channel & 1)
            at = put_motion(at, channel, &member->motions[channel]);
    return (uint32_t)(at - record);
}

KWR_INLINE uint32_t load_32(const uint8_t *at) {
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

KWR_INLINE int64_t take(const uint8_t **at, const form *in) {
    static const uint32_t masks[5] = {0, 0xff, 0xffff, 0xffffff, 0xffffffff};
    const uint8_t *bytes = *at;
    *at += in->bytes;
    if (in->bytes <= 4)
        return in->lowest +
               (int64_t)((uint64_t)(load_32(bytes) & masks[in->bytes]) * (uint32_t)in->unit);
    uint64_t high = load_32(bytes + 4) & masks[in->bytes - 4];
    return (int64_t)((uint64_t)in->lowest + (high << 32 | load_32(bytes)));
}

static const uint8_t *take_motion(const uint8_t *at, int channel, kwr_motion *motion) {
    unsigned choices = at[0], flags = at[1];
    at += 2;
    motion->amplitude = take(&at, &amplitudes[channel][choices & 3]);
    motion->duration = take(&at, &times[choices >> 2 & 3]);
    motion->delay = take(&at, &times[choices >> 4 & 3]);
    motion->gravity_factor = choices >> 6 ? take(&at, &gravity_factors[choices >> 6]) : KWR_ONE;
    motion->ease = flags & EASE_BITS;
    motion->gravity = flags & GRAVITY;
    motion->yoyo = flags & YOYO;
    motion->loop = flags & LOOP;
    return at;
}

uint32_t kwr_member_unpack(const uint8_t *record, kwr_member *out) {
    const uint8_t *at = record + 4;
    uint32_t choices = load_32(record);
    memcpy(out->values, usual_values, sizeof usual_values);

    /* Only the fields that are not at their defaults. */
    for (uint32_t left = choices & (HAS_MOTION - 1); left;) {
        int shift = kwr_lowest_bit(left) & ~1;
        const field *part = &member_fields[shift / 2];
        const form *in = &part->forms[left >> shift & 3];
        for (int i = 0; i < part->count; i++) out->values[part->first + i] = take(&at, in);
        left &= ~((uint32_t)3 << shift);
    }

    out->has_motion = choices & HAS_MOTION ? *at++ : 0;
    const uint32_t late_eases = choices & HAS_LATE_EASES ? *at++ : 0;
    for (uint32_t left = out->has_motion; left; left &= left - 1) {
        int channel = kwr_lowest_bit(left);
        at = take_motion(at, channel, &out->motions[channel]);
    }
    for (uint32_t left = late_eases & out->has_motion; left; left &= left - 1)
        out->motions[kwr_lowest_bit(left)].ease += EASE_BITS + 1;
    return (uint32_t)(at - record);
}

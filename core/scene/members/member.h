/* One member of a sprite layer: its fields, the record that stores them, and its motion. */
#ifndef KWR_SCENE_MEMBERS_MEMBER_H
#define KWR_SCENE_MEMBERS_MEMBER_H

#include "base/engine.h"

#include <kawara/sprite_layer.h>

/* The first eight are the channels' bases, in the order of kwr_member_desc. */
typedef enum kwr_member_value {
    KWR_VALUE_X,
    KWR_VALUE_Y,
    KWR_VALUE_ROTATION,
    KWR_VALUE_SCALE_X,
    KWR_VALUE_SCALE_Y,
    KWR_VALUE_ALPHA,
    KWR_VALUE_TINT_BLEND,
    KWR_VALUE_FRAME,
    KWR_VALUE_COLOR,   /* Of the top left corner. */
    KWR_VALUE_CORNERS, /* Three: the other corners' colours, each XORed with that one. */
    KWR_VALUE_ORIGIN_X = KWR_VALUE_CORNERS + 3,
    KWR_VALUE_ORIGIN_Y,
    KWR_VALUE_SCROLL_X,
    KWR_VALUE_SCROLL_Y,
    KWR_VALUE_START,
    KWR_VALUE_ANIMATION, /* See kwr_member_animation. */
    KWR_VALUE_TINT_MODE,
    KWR_VALUE_COUNT
} kwr_member_value;
#define KWR_CHANNEL_COUNT 8

/* A kwr_channel without its base. */
typedef struct kwr_motion {
    int64_t amplitude, duration, delay, gravity_factor;
    uint8_t ease;
    bool gravity, yoyo, loop;
} kwr_motion;

typedef struct kwr_member {
    int64_t values[KWR_VALUE_COUNT];
    uint8_t has_motion; /* A bit for each channel. The other motions are not filled in. */
    kwr_motion motions[KWR_CHANNEL_COUNT];
} kwr_member;

static inline kwr_color kwr_member_corner(const kwr_member *member, int corner) {
    const int64_t *colors = member->values + KWR_VALUE_COLOR;
    return (kwr_color)(corner ? colors[0] ^ colors[corner] : colors[0]);
}

/* A record holds a member without loss, in as few bytes as its values allow: see docs/formats.md.
 * Unpacking may read, and ignores, KWR_RECORD_PADDING bytes past its end. */
#define KWR_RECORD_MAX 255
#define KWR_RECORD_PADDING 8

/* Both give the record's size. Packing needs a member that passed kwr_member_check. */
uint32_t kwr_member_pack(const kwr_member *member, uint8_t *record);
uint32_t kwr_member_unpack(const uint8_t *record, kwr_member *out);

/* Fails, naming the field, if a value is past its limit. */
kwr_status kwr_member_check(kwr_engine *engine, const kwr_member *member);

/* Both leave out the animation. */
void kwr_member_from_desc(const kwr_member_desc *desc, kwr_member *out);
void kwr_member_to_desc(const kwr_member *member, kwr_member_desc *out);
/* Copies the masked fields. */
void kwr_member_desc_patch(kwr_member_desc *desc, const kwr_member_desc *from,
                           kwr_member_mask mask);

/* Values stop growing here, which leaves room to add a few of them up. */
#define KWR_VALUE_MAX ((int64_t)1 << 59)

/* a * b / 2^shift towards zero, for a shift below 32, and at most KWR_VALUE_MAX either way. */
int64_t kwr_product(int64_t a, int64_t b, int shift);

static inline bool kwr_channel_moves(const kwr_member *member, int channel) {
    return member->has_motion >> channel & 1 && member->motions[channel].duration;
}

/* What a channel's motion adds to its base at a time on the layer's clock. */
int64_t kwr_channel_travel(const kwr_member *member, int channel, kwr_fixed gravity, kwr_time time);

static inline int64_t kwr_channel_value(const kwr_member *member, int channel, kwr_fixed gravity,
                                        kwr_time time) {
    int64_t base = member->values[channel];
    if (!kwr_channel_moves(member, channel)) return base;
    return base + kwr_channel_travel(member, channel, gravity, time);
}

typedef struct kwr_range {
    int64_t low, high; /* Both included. */
} kwr_range;

/* Bounds a channel other than the frame during `times`. Sets `expires` unless the bound holds at
 * all other times too. */
kwr_range kwr_channel_range(const kwr_member *member, int channel, kwr_fixed gravity,
                            kwr_range times, bool *expires);

#endif

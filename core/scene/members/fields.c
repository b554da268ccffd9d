/* Between a member as the API describes it and as a list of values, which is easier to pack. */
#include "scene/members/member.h"

#include "base/ease.h"
#include "scene/enums.h"

static const size_t channel_offsets[KWR_CHANNEL_COUNT] = {
    offsetof(kwr_member_desc, x),          offsetof(kwr_member_desc, y),
    offsetof(kwr_member_desc, rotation),   offsetof(kwr_member_desc, scale_x),
    offsetof(kwr_member_desc, scale_y),    offsetof(kwr_member_desc, alpha),
    offsetof(kwr_member_desc, tint_blend), offsetof(kwr_member_desc, frame),
};

static kwr_channel *channel_of(const kwr_member_desc *desc, int channel) {
    return (kwr_channel *)((uintptr_t)desc + channel_offsets[channel]);
}

static kwr_status check_channel(kwr_engine *engine, const kwr_member *member, int channel) {
    int64_t most = channel <= KWR_VALUE_Y ? KWR_COORD_MAX : INT32_MAX;
    bool whole = channel == KWR_VALUE_ROTATION || channel == KWR_VALUE_FRAME;
    kwr_status (*check)(kwr_engine *, const char *, int64_t, int64_t, int64_t) =
        whole ? kwr_check_range : kwr_check_fixed;
    KWR_TRY(check(engine, "base", member->values[channel], -most, most));

    if (!(member->has_motion >> channel & 1)) return KWR_OK;
    const kwr_motion *motion = &member->motions[channel];
    KWR_TRY(check(engine, "amplitude", motion->amplitude, -most, most));
    KWR_TRY(kwr_check_range(engine, "duration", motion->duration, 0, KWR_CHANNEL_MAX_TIME));
    KWR_TRY(kwr_check_range(engine, "delay", motion->delay, -KWR_CHANNEL_MAX_TIME,
                            KWR_CHANNEL_MAX_TIME));
    KWR_TRY(kwr_check_range(engine, "ease", motion->ease, 0, KWR_EASE_LAST));
    return kwr_check_fixed(engine, "gravity_factor", motion->gravity_factor,
                           -KWR_GRAVITY_FACTOR_MAX, KWR_GRAVITY_FACTOR_MAX);
}

kwr_status kwr_member_check(kwr_engine *engine, const kwr_member *member) {
    static const char names[KWR_CHANNEL_COUNT][11] = {"x",       "y",     "rotation",   "scale_x",
                                                      "scale_y", "alpha", "tint_blend", "frame"};
    const int64_t *values = member->values;
    for (int channel = 0; channel < KWR_CHANNEL_COUNT; channel++) {
        kwr_status status = check_channel(engine, member, channel);
        if (status != KWR_OK)
            return kwr_fail(engine, status, "%s.%s", names[channel], engine->message);
    }

    KWR_TRY(kwr_check_pair(engine, "scroll_factor", values[KWR_VALUE_SCROLL_X],
                           values[KWR_VALUE_SCROLL_Y], KWR_SCROLL_FACTOR_MAX));
    KWR_TRY(kwr_check_range(engine, "start", values[KWR_VALUE_START], -KWR_TIME_MAX, KWR_TIME_MAX));
    return kwr_check_range(engine, "tint_mode", values[KWR_VALUE_TINT_MODE], 0,
                           KWR_ENUM_COUNT(KWR_TINT_MODES) - 1);
}

static bool has_motion(const kwr_channel *channel) {
    return channel->amplitude || channel->duration || channel->delay || channel->ease ||
           channel->gravity_factor != KWR_ONE || channel->gravity || !channel->yoyo ||
           !channel->loop;
}

void kwr_member_from_desc(const kwr_member_desc *desc, kwr_member *out) {
    out->has_motion = 0;
    for (int i = 0; i < KWR_CHANNEL_COUNT; i++) {
        const kwr_channel *from = channel_of(desc, i);
        uint8_t ease = (uint8_t)kwr_min64((uint32_t)from->ease, UINT8_MAX);
        out->values[i] = from->base;
        out->motions[i] =
            (kwr_motion){from->amplitude, from->duration, from->delay, from->gravity_factor, ease,
                         from->gravity,   from->yoyo,     from->loop};
        out->has_motion |= (uint8_t)(has_motion(from) << i);
    }

    /* The corners are usually all alike, and the XOR then leaves zeros, which take no bytes. */
    out->values[KWR_VALUE_COLOR] = desc->colors[0];
    for (int i = 0; i < 3; i++)
        out->values[KWR_VALUE_CORNERS + i] = desc->colors[0] ^ desc->colors[i + 1];

    out->values[KWR_VALUE_ORIGIN_X] = desc->origin.x;
    out->values[KWR_VALUE_ORIGIN_Y] = desc->origin.y;
    out->values[KWR_VALUE_SCROLL_X] = desc->scroll_factor.x;
    out->values[KWR_VALUE_SCROLL_Y] = desc->scroll_factor.y;
    out->values[KWR_VALUE_START] = desc->start;
    out->values[KWR_VALUE_ANIMATION] = 0;
    out->values[KWR_VALUE_TINT_MODE] = desc->tint_mode;
}

void kwr_member_to_desc(const kwr_member *member, kwr_member_desc *out) {
    const int64_t *values = member->values;
    *out = (kwr_member_desc)KWR_MEMBER_DESC;
    for (int i = 0; i < KWR_CHANNEL_COUNT; i++) {
        const kwr_motion *from = &member->motions[i];
        if (member->has_motion >> i & 1)
            *channel_of(out, i) = (kwr_channel){0,
                                                from->amplitude,
                                                from->duration,
                                                from->delay,
                                                (kwr_ease)from->ease,
                                                (kwr_fixed)from->gravity_factor,
                                                from->gravity,
                                                from->yoyo,
                                                from->loop};
        channel_of(out, i)->base = values[i];
    }

    for (int i = 0; i < 4; i++) out->colors[i] = kwr_member_corner(member, i);
    out->origin =
        (kwr_vec){(kwr_fixed)values[KWR_VALUE_ORIGIN_X], (kwr_fixed)values[KWR_VALUE_ORIGIN_Y]};
    out->scroll_factor =
        (kwr_vec){(kwr_fixed)values[KWR_VALUE_SCROLL_X], (kwr_fixed)values[KWR_VALUE_SCROLL_Y]};
    out->start = values[KWR_VALUE_START];
    out->tint_mode = (kwr_tint_mode)values[KWR_VALUE_TINT_MODE];
}

static void patch_channel(kwr_channel *channel, const kwr_channel *from, unsigned mask) {
    if (mask & KWR_CHANNEL_BASE) channel->base = from->base;
    if (mask & KWR_CHANNEL_AMPLITUDE) channel->amplitude = from->amplitude;
    if (mask & KWR_CHANNEL_DURATION) channel->duration = from->duration;
    if (mask & KWR_CHANNEL_DELAY) channel->delay = from->delay;
    if (mask & KWR_CHANNEL_EASE) channel->ease = from->ease;
    if (mask & KWR_CHANNEL_EASE) channel->gravity = from->gravity;
    if (mask & KWR_CHANNEL_GRAVITY_FACTOR) channel->gravity_factor = from->gravity_factor;
    if (mask & KWR_CHANNEL_YOYO) channel->yoyo = from->yoyo;
    if (mask & KWR_CHANNEL_LOOP) channel->loop = from->loop;
}

void kwr_member_desc_patch(kwr_member_desc *desc, const kwr_member_desc *from,
                           kwr_member_mask mask) {
    const uint8_t channels[] = {mask.x,       mask.y,     mask.rotation,   mask.scale_x,
                                mask.scale_y, mask.alpha, mask.tint_blend, mask.frame};
    for (int i = 0; i < KWR_CHANNEL_COUNT; i++)
        if (channels[i]) patch_channel(channel_of(desc, i), channel_of(from, i), channels[i]);

    for (int i = 0; i < 4; i++) {
        kwr_color bits = (mask.fields >> i & KWR_MEMBER_TINT ? KWR_WHITE : 0) |
                         (mask.fields >> i & KWR_MEMBER_ALPHA ? ~KWR_WHITE : 0);
        desc->colors[i] = (desc->colors[i] & ~bits) | (from->colors[i] & bits);
    }

    if (mask.fields & KWR_MEMBER_ORIGIN_X) desc->origin.x = from->origin.x;
    if (mask.fields & KWR_MEMBER_ORIGIN_Y) desc->origin.y = from->origin.y;
    if (mask.fields & KWR_MEMBER_SCROLL_FACTOR_X) desc->scroll_factor.x = from->scroll_factor.x;
    if (mask.fields & KWR_MEMBER_SCROLL_FACTOR_Y) desc->scroll_factor.y = from->scroll_factor.y;
    if (mask.fields & KWR_MEMBER_TINT_MODE) desc->tint_mode = from->tint_mode;
    if (mask.fields & KWR_MEMBER_ANIMATION) desc->animation = from->animation;
    if (mask.fields & KWR_MEMBER_START) desc->start = from->start;
}

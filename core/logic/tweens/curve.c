/* Where a tween is at a given time. Lua's tweens use this too. */
#include "logic/tweens/tween.h"

int64_t kwr_tween_mix(int64_t from, int64_t to, kwr_fixed share) {
    /* In two halves, as the whole product could pass 64 bits. */
    const int64_t way = to - from;
    return from + (way >> 16) * share + (((way & 0xffff) * share + KWR_ONE / 2) >> 16);
}

kwr_color kwr_tween_mix_colors(kwr_color from, kwr_color to, kwr_fixed share) {
    /* No colour is all zeros, but a fade from or to it is not meant to pass through black. */
    if (!from && to >> 24) from = to & KWR_WHITE;
    if (!to && from >> 24) to = from & KWR_WHITE;

    kwr_color mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const int64_t channel = kwr_tween_mix(from >> shift & 255, to >> shift & 255, share);
        mixed |= (kwr_color)kwr_clamp64(channel, 0, 255) << shift;
    }
    return mixed;
}

kwr_fixed kwr_tween_share(const kwr_tween_desc *desc, kwr_time time, bool *ended) {
    *ended = false;
    time = kwr_tween_time_moving(desc, time);
    if (time <= 0) return 0;

    /* A leg is one way, there or back. */
    const kwr_time duration = kwr_max64(desc->duration, 1);
    const int64_t legs = time / duration;
    *ended = desc->count && legs >= (int64_t)desc->count << desc->yoyo;
    if (*ended) return desc->yoyo ? 0 : KWR_ONE;

    /* A leg of over four years gives up its lowest bits, to leave room for the fraction. */
    const int spare = duration >> 47 ? 10 : 0;
    kwr_fixed progress = (kwr_fixed)((time % duration >> spare << 16) / (duration >> spare));
    if (desc->yoyo && legs & 1) progress = KWR_ONE - progress;
    return kwr_ease_at(desc->ease, progress);
}

int64_t kwr_tween_at(const kwr_tween_desc *desc, kwr_time time, bool *ended) {
    kwr_tween_desc ours = KWR_TWEEN_DESC;
    memcpy(&ours, desc, desc->size < sizeof ours ? desc->size : sizeof ours);
    ours.delay = kwr_clamp64(ours.delay, 0, KWR_TIME_MAX);
    ours.duration = kwr_min64(ours.duration, KWR_TIME_MAX);
    if (ours.from == KWR_TWEEN_PRESENT) ours.from = 0;

    bool is_over = false;
    const kwr_fixed share = kwr_tween_share(&ours, kwr_clamp64(time, -1, KWR_TIME_MAX), &is_over);
    if (ended) *ended = is_over;
    return kwr_tween_mix(kwr_clamp64(ours.from, -KWR_TWEEN_MAX, KWR_TWEEN_MAX),
                         kwr_clamp64(ours.to, -KWR_TWEEN_MAX, KWR_TWEEN_MAX), share);
}

#include "audio/sound.h"
#include "tools/kawara/export/flatten.h"

typedef struct source {
    const kwr_sound_object *sound;
    const int16_t *view; /* Of a stream, from frame `first` up to `end`. */
    uint32_t first, end;
} source;

static const int16_t *frame_at(source *from, uint32_t frame) {
    const kwr_sound_desc *desc = &from->sound->desc;
    if (desc->samples) return desc->samples + (size_t)frame * desc->channels;
    if (frame < from->first || frame >= from->end) {
        from->first = frame;
        from->end = (uint32_t)kwr_min64((int64_t)frame + KWR_VIEW_FRAMES, desc->frame_count);
        from->view = from->sound->stream->view(from->sound->stream, frame, from->end - frame);
    }
    return from->view + (size_t)(frame - from->first) * desc->channels;
}

static int16_t mean_of(int64_t sum, int64_t weight) {
    return (int16_t)kwr_floor_divide(2 * sum + weight, 2 * weight);
}

/* A new frame is the mean of the old ones over its time, which takes most of what a lower rate
 * cannot hold out of them. Time counts in units of which an old frame lasts `to->rate`. */
static void make_frame(source *from, const kwr_sound_desc *to, uint32_t frame, int16_t *out) {
    const kwr_sound_desc *old = &from->sound->desc;
    const int64_t start = (int64_t)frame * old->rate;
    const int64_t end = kwr_min64(start + old->rate, (int64_t)old->frame_count * to->rate);
    int64_t left = 0, right = 0;
    for (int64_t at = start, next; at < end; at = next) {
        const int16_t *samples = frame_at(from, (uint32_t)(at / to->rate));
        next = kwr_min64((at / to->rate + 1) * to->rate, end);
        left += samples[0] * (next - at);
        right += samples[old->channels - 1] * (next - at);
    }

    out[0] =
        to->channels == 1 ? mean_of(left + right, 2 * (end - start)) : mean_of(left, end - start);
    if (to->channels == 2) out[1] = mean_of(right, end - start);
}

kwr_status flatten_sound(kwr_engine *engine, kwr_sound sound, uint32_t rate, uint32_t channels,
                         kwr_sound *out) {
    source from = {.sound = kwr_object_find(engine, sound.id, KWR_KIND_SOUND)};
    if (!from.sound) return KWR_ERR_HANDLE;
    const kwr_sound_desc old = from.sound->desc;

    /* Starts round down and ends up, so that neither the sound nor its loop becomes empty. */
    kwr_sound_desc desc = old;
    if (rate < old.rate) desc.rate = rate;
    if (channels < old.channels) desc.channels = channels;
    desc.frame_count =
        (uint32_t)(((uint64_t)old.frame_count * desc.rate + old.rate - 1) / old.rate);
    desc.loop_start = (uint32_t)((uint64_t)old.loop_start * desc.rate / old.rate);
    desc.loop_end = (uint32_t)(((uint64_t)old.loop_end * desc.rate + old.rate - 1) / old.rate);

    int16_t *samples = kwr_resize(engine, NULL, desc.frame_count, desc.channels * sizeof *samples);
    if (!samples) return KWR_ERR_MEMORY;
    for (uint32_t frame = 0; frame < desc.frame_count; frame++)
        make_frame(&from, &desc, frame, samples + (size_t)frame * desc.channels);
    return kwr_sound_adopt(engine, desc, samples, NULL, out);
}

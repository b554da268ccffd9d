#include "audio/voice.h"

#include "audio/fields.h"
#include "audio/tone.h"
#include "base/io.h"

#define FULL_GAIN (1 << KWR_GAIN_BITS)
#define MAX_GAIN (KWR_VOLUME_MAX << (KWR_GAIN_BITS - 16))
#define MAX_TIME KWR_SECONDS(1000000)

kwr_sound_desc kwr_voice_source(const kwr_engine *engine, const kwr_voice_object *voice) {
    const kwr_sound_object *sound = kwr_object_peek(engine, voice->sound.id, KWR_KIND_SOUND);
    if (sound) return sound->desc;
    kwr_sound_desc source = KWR_SOUND_DESC;
    if (!voice->sound.id) source.loop_end = source.frame_count = kwr_tone_frames(&voice->tone);
    return source;
}

static uint32_t frame_at(const kwr_sound_desc *source, kwr_time time) {
    return (uint32_t)kwr_min64((time * source->rate + 500000) / 1000000, source->frame_count);
}

static kwr_time time_at(const kwr_sound_desc *source, uint64_t place) {
    return (kwr_time)(((place >> 16) * 1000000 + source->rate / 2) / source->rate);
}

/* Gives whether there is anything to repeat. */
static bool find_loop(const kwr_sound_desc *source, const kwr_voice_desc *desc, kwr_passage *out) {
    bool own = !desc->loop_start && !desc->loop_end;
    uint32_t start = own ? source->loop_start : frame_at(source, desc->loop_start);
    uint32_t end = desc->loop_end ? frame_at(source, desc->loop_end) : source->loop_end;
    if (start >= end) return false;
    out->loop_start = start;
    out->loop_end = end;
    return true;
}

static void find_gains(const kwr_voice_object *voice, int32_t level, int32_t gains[2]) {
    const kwr_mixer_desc *mixer = &((const kwr_mixer_object *)voice->object.owner)->desc;
    int64_t gain = (int64_t)level * voice->desc.volume >> 16;
    gain = gain * (voice->is_music ? mixer->music_volume : mixer->effects_volume) >> 16;
    gain = voice->desc.paused ? 0 : kwr_min64(gain * mixer->volume >> 16, MAX_GAIN);
    gains[0] = (int32_t)(gain * (KWR_ONE - kwr_max(voice->desc.pan, 0)) >> 16);
    gains[1] = (int32_t)(gain * (KWR_ONE + kwr_min(voice->desc.pan, 0)) >> 16);
}

static void play_passage(kwr_voice_object *voice, const kwr_sound_desc *source) {
    kwr_passage passage = {.from = {voice->passage.to[0], voice->passage.to[1]}};
    /* With no glide at the very start, which would blunt a drum. */
    if (!voice->started) find_gains(voice, voice->level, passage.from);
    voice->started = true;
    if (!voice->desc.paused || voice->stopping)
        voice->level = kwr_clamp(voice->level + voice->level_change, 0, FULL_GAIN);
    find_gains(voice, voice->level, passage.to);

    int64_t advance = ((int64_t)voice->desc.pitch * source->rate + KWR_SAMPLE_RATE / 2);
    passage.advance = (uint32_t)kwr_max64(advance / KWR_SAMPLE_RATE, 1);
    if (voice->desc.loop) find_loop(source, &voice->desc, &passage);
    passage.place = kwr_passage_wrap(&passage, voice->place);
    voice->passage = passage;
    /* A pause glides out over what comes next, which is heard again when it ends. */
    if (voice->desc.paused) return;
    uint64_t next = passage.place + (uint64_t)passage.advance * KWR_STEP_FRAMES;
    next = kwr_passage_wrap(&passage, next);
    voice->place = (uint64_t)kwr_min64((int64_t)next, (int64_t)source->frame_count << 16);
}

static void reserve_decoder(kwr_engine *engine, const kwr_voice_object *voice) {
    const kwr_sound_object *sound = kwr_object_peek(engine, voice->sound.id, KWR_KIND_SOUND);
    if (!sound || !sound->stream) return;
    uint32_t places = 0;
    KWR_EACH_CHILD (other, voice->object.owner)
        places += ((const kwr_voice_object *)other)->sound.id == voice->sound.id;
    sound->stream->reserve(engine, sound->stream, places);
}

static void step_voice(kwr_engine *engine, kwr_object *object) {
    kwr_voice_object *voice = (kwr_voice_object *)object;
    kwr_sound_desc source = kwr_voice_source(engine, voice);
    if (voice->ended || source.frame_count == 0) {
        kwr_object_remove(engine, object);
        return;
    }
    if (voice->desc.owner && !kwr_exists(engine, voice->desc.owner)) kwr_voice_fade_out(voice, 0);
    reserve_decoder(engine, voice);
    play_passage(voice, &source);
    voice->ended = voice->place >> 16 >= source.frame_count || (voice->stopping && !voice->level);
}

static kwr_status check_time(kwr_engine *engine, const char *field, kwr_time time) {
    if (time >= 0 && time <= MAX_TIME) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_ARGUMENT, "%s must be from 0 to 1,000,000 seconds", field);
}

kwr_status kwr_check_voice(kwr_engine *engine, const kwr_voice_desc *desc) {
    KWR_CHECK_FIELDS(desc, KWR_VOICE_FIELDS);
    KWR_TRY(check_time(engine, "time", desc->time));
    KWR_TRY(check_time(engine, "loop_start", desc->loop_start));
    KWR_TRY(check_time(engine, "loop_end", desc->loop_end));
    return check_time(engine, "fade", desc->fade);
}

static void transfer_passage(kwr_io *io, kwr_passage *passage) {
    KWR_IO(io, passage->place);
    KWR_IO(io, passage->advance);
    KWR_IO(io, passage->loop_start);
    KWR_IO(io, passage->loop_end);
    kwr_io_check(io, passage->place >> 16 <= KWR_SOUND_MAX_FRAMES &&
                         passage->advance <= KWR_MAX_ADVANCE &&
                         (!passage->loop_end || passage->loop_start < passage->loop_end));
    for (int side = 0; side < 2; side++) {
        KWR_IO(io, passage->from[side]);
        KWR_IO(io, passage->to[side]);
        kwr_io_check(io, (uint32_t)passage->from[side] <= MAX_GAIN &&
                             (uint32_t)passage->to[side] <= MAX_GAIN);
    }
}

static void transfer_voice(kwr_io *io, kwr_object *object) {
    kwr_voice_object *voice = (kwr_voice_object *)object;
    KWR_IO_DESC(io, &voice->desc, kwr_voice_desc, KWR_VOICE_FIELDS, KWR_VOICE_DESC,
                kwr_check_voice);
    KWR_IO(io, voice->sound.id);
    if (!voice->sound.id) kwr_tone_transfer(io, &voice->tone);
    KWR_IO(io, voice->place);
    KWR_IO(io, voice->level);
    KWR_IO(io, voice->level_change);
    kwr_io_check(io, voice->place >> 16 <= KWR_SOUND_MAX_FRAMES &&
                         (uint32_t)voice->level <= FULL_GAIN &&
                         kwr_within(voice->level_change, FULL_GAIN));
    kwr_io_bool(io, &voice->is_music);
    kwr_io_bool(io, &voice->started);
    kwr_io_bool(io, &voice->stopping);
    kwr_io_bool(io, &voice->ended);
    transfer_passage(io, &voice->passage);
}

const kwr_kind kwr_voice_kind = {
    .code = KWR_KIND_VOICE,
    .size = sizeof(kwr_voice_object),
    .owners = KWR_KIND_BIT(KWR_KIND_MIXER),
    .transfer = KWR_TRANSFER(transfer_voice),
    .step = step_voice,
};

/* Rounded up, so that a fade is never late. */
static int32_t change_a_step(int32_t distance, kwr_time fade) {
    int64_t steps = kwr_max64((fade * KWR_STEPS_PER_SECOND + 500000) / 1000000, 1);
    return (int32_t)((distance + steps - 1) / steps);
}

void kwr_voice_fade_out(kwr_voice_object *voice, kwr_time fade) {
    if (!voice->started) voice->level = 0;
    voice->level_change = kwr_min(voice->level_change, -change_a_step(voice->level, fade));
    voice->stopping = true;
}

static kwr_status apply(kwr_engine *engine, kwr_voice_object *voice, const kwr_voice_desc *desc) {
    KWR_TRY(kwr_check_voice(engine, desc));
    if (desc->owner && desc->owner != voice->desc.owner && !kwr_exists(engine, desc->owner))
        return kwr_fail(engine, KWR_ERR_HANDLE, "the voice's owner was removed");
    kwr_sound_desc source = kwr_voice_source(engine, voice);
    if (source.frame_count && !find_loop(&source, desc, &(kwr_passage){0}))
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "loop_start must come before loop_end, and before the sound's end");
    /* A time that was only read and written back must not cost the fraction of a frame. */
    if (desc->time != time_at(&source, voice->place)) {
        voice->place = (uint64_t)frame_at(&source, desc->time) << 16;
        voice->ended &= voice->stopping;
    }
    voice->desc = *desc;
    voice->desc.time = 0;
    return KWR_OK;
}

kwr_status kwr_voice_prepare(kwr_engine *engine, kwr_voice_object *voice,
                             const kwr_voice_desc *desc) {
    KWR_TRY(apply(engine, voice, desc));
    voice->level = desc->fade ? 0 : FULL_GAIN;
    voice->level_change = change_a_step(FULL_GAIN, desc->fade);
    return KWR_OK;
}

kwr_status kwr_voice_get(kwr_engine *engine, kwr_voice voice, kwr_voice_desc *out) {
    const kwr_voice_object *found = kwr_object_find(engine, voice.id, KWR_KIND_VOICE);
    if (!found) return KWR_ERR_HANDLE;
    kwr_sound_desc source = kwr_voice_source(engine, found);
    kwr_voice_desc ours = found->desc;
    ours.time = time_at(&source, found->place);
    return kwr_desc_write(engine, out, &ours, "kwr_voice_desc");
}

kwr_status kwr_voice_set(kwr_engine *engine, kwr_voice voice, const kwr_voice_desc *desc) {
    kwr_voice_desc ours = KWR_VOICE_DESC;
    KWR_TRY(kwr_voice_get(engine, voice, &ours));
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_voice_desc"));
    return apply(engine, kwr_object_peek(engine, voice.id, KWR_KIND_VOICE), &ours);
}

kwr_status kwr_voice_stop(kwr_engine *engine, kwr_voice voice, kwr_time fade) {
    kwr_voice_object *found = kwr_object_find(engine, voice.id, KWR_KIND_VOICE);
    if (!found) return KWR_ERR_HANDLE;
    KWR_TRY(check_time(engine, "fade", fade));
    kwr_voice_fade_out(found, fade);
    return KWR_OK;
}

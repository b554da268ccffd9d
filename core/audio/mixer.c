/* The mixer's volumes, and the starting of voices. */
#include "audio/fields.h"
#include "audio/tone.h"
#include "audio/voice.h"
#include "base/io.h"

static kwr_status check_mixer(kwr_engine *engine, const kwr_mixer_desc *desc) {
    KWR_CHECK_FIELDS(desc, KWR_MIXER_FIELDS);
    return KWR_OK;
}

static void transfer_mixer(kwr_io *io, kwr_object *object) {
    kwr_mixer_desc *desc = &((kwr_mixer_object *)object)->desc;
    KWR_IO_DESC(io, desc, kwr_mixer_desc, KWR_MIXER_FIELDS, KWR_MIXER_DESC, check_mixer);
}

static void step_mixer(kwr_engine *engine, kwr_object *object) {
    KWR_EACH_CHILD (voice, object) voice->kind->step(engine, voice);
}

const kwr_kind kwr_mixer_kind = {
    .code = KWR_KIND_MIXER,
    .size = sizeof(kwr_mixer_object),
    .transfer = KWR_TRANSFER(transfer_mixer),
    .step = step_mixer,
};

kwr_mixer_object *kwr_mixer_of(const kwr_engine *engine) {
    KWR_EACH_CHILD (object, &engine->root)
        if (object->kind->code == KWR_KIND_MIXER) return (kwr_mixer_object *)object;
    return NULL;
}

static kwr_mixer_object *make_mixer(kwr_engine *engine) {
    kwr_mixer_object *mixer = kwr_mixer_of(engine);
    if (mixer) return mixer;
    mixer = kwr_object_create(engine, &kwr_mixer_kind, NULL);
    if (mixer) mixer->desc = (kwr_mixer_desc)KWR_MIXER_DESC;
    return mixer;
}

kwr_status kwr_mixer_get(kwr_engine *engine, kwr_mixer_desc *out) {
    const kwr_mixer_object *mixer = kwr_mixer_of(engine);
    const kwr_mixer_desc defaults = KWR_MIXER_DESC;
    return kwr_desc_write(engine, out, mixer ? &mixer->desc : &defaults, "kwr_mixer_desc");
}

kwr_status kwr_mixer_set(kwr_engine *engine, const kwr_mixer_desc *desc) {
    kwr_mixer_desc ours = KWR_MIXER_DESC;
    KWR_TRY(kwr_mixer_get(engine, &ours));
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_mixer_desc"));
    KWR_TRY(check_mixer(engine, &ours));
    kwr_mixer_object *mixer = make_mixer(engine);
    if (!mixer) return KWR_ERR_MEMORY;
    mixer->desc = ours;
    return KWR_OK;
}

/* `victim` gets the voice that must give way to a new one, or NULL if there is room. */
static kwr_status find_room(kwr_engine *engine, kwr_mixer_object *mixer, kwr_object **victim) {
    kwr_object *stopping = NULL, *effect = NULL;
    int count = 0;
    KWR_EACH_CHILD (object, &mixer->object) {
        const kwr_voice_object *voice = (kwr_voice_object *)object;
        if (!stopping && (voice->stopping || voice->ended)) stopping = object;
        if (!effect && !voice->is_music && !voice->desc.loop) effect = object;
        count++;
    }
    *victim = count < KWR_MIXER_MAX_VOICES ? NULL : stopping ? stopping : effect;
    /* A listener that answers each end with a new voice would otherwise recur for ever. */
    if (count < KWR_MIXER_MAX_VOICES || (*victim && !mixer->replacing)) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_LIMIT, "all %d voices are in use; stop a looping one first",
                    KWR_MIXER_MAX_VOICES);
}

static kwr_voice_object *music_of(const kwr_mixer_object *mixer) {
    if (!mixer) return NULL;
    KWR_EACH_CHILD (object, &mixer->object) {
        kwr_voice_object *voice = (kwr_voice_object *)object;
        if (voice->is_music && !voice->stopping && !voice->ended) return voice;
    }
    return NULL;
}

static kwr_status start(kwr_engine *engine, kwr_voice_object model, const kwr_voice_desc *desc,
                        kwr_voice *out) {
    KWR_TRY(kwr_voice_prepare(engine, &model, desc));
    bool had_mixer = kwr_mixer_of(engine) != NULL;
    kwr_mixer_object *mixer = make_mixer(engine);
    if (!mixer) return KWR_ERR_MEMORY;
    kwr_voice_object *replaced_music = model.is_music ? music_of(mixer) : NULL;
    kwr_object *victim = NULL;
    KWR_TRY(find_room(engine, mixer, &victim));
    kwr_voice_object *voice = kwr_object_create(engine, &kwr_voice_kind, &mixer->object);
    if (!voice && !had_mixer) kwr_object_discard(engine, &mixer->object);
    if (!voice) return KWR_ERR_MEMORY;
    model.object = voice->object;
    *voice = model;
    if (out) out->id = voice->object.id;
    if (replaced_music) kwr_voice_fade_out(replaced_music, desc->fade);
    if (!victim) return KWR_OK;
    mixer->replacing = true;
    kwr_object_remove(engine, victim);
    mixer->replacing = false;
    return KWR_OK;
}

static kwr_status read_desc(kwr_engine *engine, kwr_voice_desc *ours, const kwr_voice_desc *theirs,
                            kwr_voice *out) {
    if (out) out->id = 0;
    if (theirs) KWR_TRY(kwr_desc_read(engine, ours, theirs, "kwr_voice_desc"));
    return kwr_check_voice(engine, ours);
}

kwr_status kwr_sound_play(kwr_engine *engine, kwr_sound sound, const kwr_voice_desc *desc,
                          kwr_voice *out) {
    kwr_voice_desc ours = KWR_VOICE_DESC;
    KWR_TRY(read_desc(engine, &ours, desc, out));
    if (!kwr_object_find(engine, sound.id, KWR_KIND_SOUND)) return KWR_ERR_HANDLE;
    return start(engine, (kwr_voice_object){.sound = sound}, &ours, out);
}

kwr_status kwr_tone_play(kwr_engine *engine, const kwr_tone_desc *tone, const kwr_voice_desc *desc,
                         kwr_voice *out) {
    kwr_voice_desc ours = KWR_VOICE_DESC;
    KWR_TRY(read_desc(engine, &ours, desc, out));
    kwr_voice_object model = {.tone = KWR_TONE_DESC};
    KWR_TRY(kwr_desc_read(engine, &model.tone, tone, "kwr_tone_desc"));
    KWR_TRY(kwr_check_tone(engine, &model.tone));
    return start(engine, model, &ours, out);
}

static kwr_status play_on(kwr_engine *engine, kwr_voice music, kwr_voice_desc *desc,
                          kwr_voice *out) {
    kwr_voice_desc present = KWR_VOICE_DESC;
    KWR_TRY(kwr_voice_get(engine, music, &present));
    desc->time = present.time;
    KWR_TRY(kwr_voice_set(engine, music, desc));
    if (out) *out = music;
    return KWR_OK;
}

kwr_status kwr_music_play(kwr_engine *engine, kwr_sound sound, const kwr_voice_desc *desc,
                          kwr_voice *out) {
    kwr_voice_desc ours = KWR_MUSIC_DESC;
    KWR_TRY(read_desc(engine, &ours, desc, out));
    kwr_voice_object *music = music_of(kwr_mixer_of(engine));
    if (!sound.id) {
        if (music) kwr_voice_fade_out(music, ours.fade);
        return KWR_OK;
    }
    if (!kwr_object_find(engine, sound.id, KWR_KIND_SOUND)) return KWR_ERR_HANDLE;
    if (music && music->sound.id == sound.id)
        return play_on(engine, (kwr_voice){music->object.id}, &ours, out);
    return start(engine, (kwr_voice_object){.sound = sound, .is_music = true}, &ours, out);
}

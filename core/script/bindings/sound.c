/* Sounds, music, tones and the mixer. */
#include "script/runtime/modules.h"

#include "audio/fields.h"
#include "base/engine.h"

#include <kawara/sound.h>

static kwr_id load_sound(lua_State *L, const char *path) {
    kwr_sound sound;
    kwr_lua_check(L, kwr_sound_load(kwr_lua_engine(L), path, &sound));
    return sound.id;
}

static const kwr_lua_class sound_class = {
    .name = "Sound", .base = &kwr_lua_object_class, .kind = KWR_KIND_SOUND, .load = load_sound};
static const kwr_lua_class voice_class = {
    .name = "Voice", .base = &kwr_lua_object_class, .kind = KWR_KIND_VOICE};
static const kwr_lua_class mixer_class = {.name = "Mixer"};

static kwr_sound sound_at(lua_State *L, int index) {
    return (kwr_sound){kwr_lua_id(L, index, &sound_class)};
}

/* Games work these out from distances and eases, which stray past the ends. */
static kwr_voice_desc *tamed(kwr_voice_desc *desc) {
    desc->volume = kwr_max(desc->volume, 0);
    desc->pan = kwr_clamp(desc->pan, -KWR_ONE, KWR_ONE);
    return desc;
}

/* A voice ends by itself, so one that has is no mistake: it is silent and ignores changes. */
static kwr_status get_voice(kwr_engine *engine, kwr_voice voice, kwr_voice_desc *out) {
    out->volume = 0;
    return kwr_exists(engine, voice.id) ? kwr_voice_get(engine, voice, out) : KWR_OK;
}

static kwr_status set_voice(kwr_engine *engine, kwr_voice voice, const kwr_voice_desc *desc) {
    kwr_voice_desc ours = *desc;
    return kwr_exists(engine, voice.id) ? kwr_voice_set(engine, voice, tamed(&ours)) : KWR_OK;
}

static kwr_status get_mixer(kwr_engine *engine, const kwr_lua_handle *handle, void *out) {
    (void)handle;
    return kwr_mixer_get(engine, out);
}

static kwr_status set_mixer(kwr_engine *engine, const kwr_lua_handle *handle, const void *desc) {
    (void)handle;
    kwr_mixer_desc ours = *(const kwr_mixer_desc *)desc;
    ours.volume = kwr_max(ours.volume, 0);
    ours.effects_volume = kwr_max(ours.effects_volume, 0);
    ours.music_volume = kwr_max(ours.music_volume, 0);
    return kwr_mixer_set(engine, &ours);
}

KWR_LUA_READ_ACCESS(sound_access, kwr_sound, kwr_sound_desc, KWR_SOUND_DESC, kwr_sound_get);
KWR_LUA_ACCESS(voice_access, kwr_voice, kwr_voice_desc, KWR_VOICE_DESC, get_voice, set_voice);
static const kwr_mixer_desc mixer_defaults = KWR_MIXER_DESC;
static const kwr_lua_access mixer_access = {&mixer_defaults, sizeof mixer_defaults, get_mixer,
                                            set_mixer};

static const kwr_lua_field voice_fields[] =
    KWR_LUA_TABLE(kwr_voice_desc, KWR_VOICE_FIELDS, KWR_LUA_CALLBACK("on_end"), {0});

/* The voice comes first, so that the places of its fields are the same here. */
typedef struct tone_options {
    kwr_voice_desc voice;
    kwr_tone_desc tone;
} tone_options;

#define TONE_ROW(T, member, type, version, range, lua) \
    {#member, KWR_LUA_##type, KWR_LUA_PLACE(T, tone.member), KWR_LUA_VALUES_##range},
static const kwr_lua_field tone_fields[] =
    KWR_LUA_TABLE(kwr_voice_desc, KWR_VOICE_FIELDS, KWR_TONE_FIELDS(TONE_ROW, tone_options){0});

/* Running out of voices depends on the play, and must not end the game. */
static int finish_voice(lua_State *L, int options, const kwr_lua_field *fields, kwr_status status,
                        const kwr_voice *voice) {
    kwr_engine *engine = kwr_lua_engine(L);
    if (status == KWR_ERR_LIMIT) kwr_log(engine, KWR_LOG_WARNING, "%s", kwr_error_message(engine));
    else kwr_lua_check(L, status);
    if (kwr_exists(engine, voice->id))
        return kwr_lua_finish(L, options, &voice_class, fields, voice->id);
    lua_pushnil(L);
    return 1;
}

static int play_sound(lua_State *L) {
    kwr_sound sound = sound_at(L, 1);
    kwr_voice_desc desc = KWR_VOICE_DESC;
    kwr_lua_begin(L, 2, &voice_class, voice_fields, &desc);
    kwr_voice voice;
    kwr_status status = kwr_sound_play(kwr_lua_engine(L), sound, tamed(&desc), &voice);
    return finish_voice(L, 2, voice_fields, status, &voice);
}

static int play_music(lua_State *L) {
    /* Tiled gives a file property that is not set as "". */
    bool none = !lua_toboolean(L, 1) || (lua_type(L, 1) == LUA_TSTRING && !lua_rawlen(L, 1));
    kwr_sound sound = none ? (kwr_sound){0} : sound_at(L, 1);
    kwr_voice_desc desc = KWR_MUSIC_DESC;
    kwr_lua_begin(L, 2, &voice_class, voice_fields, &desc);
    kwr_voice voice;
    kwr_status status = kwr_music_play(kwr_lua_engine(L), sound, tamed(&desc), &voice);
    return finish_voice(L, 2, voice_fields, status, &voice);
}

static int play_tone(lua_State *L) {
    tone_options given = {KWR_VOICE_DESC, KWR_TONE_DESC};
    kwr_lua_begin(L, 1, &voice_class, tone_fields, &given);
    kwr_voice voice;
    kwr_status status = kwr_tone_play(kwr_lua_engine(L), &given.tone, tamed(&given.voice), &voice);
    return finish_voice(L, 1, tone_fields, status, &voice);
}

static int stop(lua_State *L) {
    kwr_engine *engine = kwr_lua_engine(L);
    kwr_voice voice = {kwr_lua_id(L, 1, &voice_class)};
    kwr_time fade = kwr_lua_get_or(L, 2, KWR_LUA_TIME, "fade", 0);
    if (kwr_exists(engine, voice.id)) kwr_lua_check(L, kwr_voice_stop(engine, voice, fade));
    return 0;
}

static void on_removed(lua_State *L, const kwr_event *event) {
    if (kwr_id_kind(event->subject) == KWR_KIND_VOICE &&
        kwr_lua_push_callback(L, event->subject, "on_end"))
        lua_call(L, 1, 0);
}

static int get_duration(lua_State *L) {
    kwr_sound_desc desc = KWR_SOUND_DESC;
    kwr_lua_check(L, kwr_sound_get(kwr_lua_engine(L), sound_at(L, 1), &desc));
    lua_pushnumber(L, (double)desc.frame_count / desc.rate);
    return 1;
}

static const kwr_lua_field sound_fields[] =
    KWR_LUA_TABLE(kwr_sound_desc, KWR_SOUND_FIELDS,
                  KWR_LUA_COMPUTED("duration", get_duration, NULL), KWR_LUA_OPTION("samples"), {0});

static void read_samples(lua_State *L, kwr_sound_desc *desc) {
    if (!kwr_lua_option(L, 1, "samples")) kwr_lua_error(L, "a sound needs a path or samples");
    int list = lua_gettop(L);
    uint32_t count = kwr_lua_length(L, list, "samples");
    int16_t *samples = kwr_lua_scratch(L, count, sizeof *samples);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(L, list, i + 1);
        int64_t sample = kwr_lua_get(L, -1, KWR_LUA_FIXED, "a sample") / 2;
        samples[i] = (int16_t)kwr_clamp64(sample, INT16_MIN, INT16_MAX);
        lua_pop(L, 1);
    }
    desc->samples = samples;
    desc->frame_count = desc->channels == 2 ? count / 2 : count;
}

static int new_sound(lua_State *L) {
    if (!lua_istable(L, 1)) {
        kwr_lua_push_handle(L, sound_at(L, 1).id);
        return 1;
    }
    kwr_sound_desc desc = KWR_SOUND_DESC;
    kwr_lua_begin(L, 1, &sound_class, sound_fields, &desc);
    read_samples(L, &desc);
    kwr_sound sound;
    kwr_lua_check(L, kwr_sound_create(kwr_lua_engine(L), &desc, &sound));
    return kwr_lua_finish(L, 1, &sound_class, sound_fields, sound.id);
}

static void add_mixer(lua_State *L) {
    kwr_lua_push_part(L, &mixer_class, 0, 0);
    lua_setfield(L, -2, "mixer");
}

static const kwr_lua_field mixer_fields[] = KWR_LUA_TABLE(kwr_mixer_desc, KWR_MIXER_FIELDS, {0});
static const luaL_Reg sound_methods[] = {{"play", play_sound}, {0}};
static const luaL_Reg voice_methods[] = {{"stop", stop}, {0}};

const kwr_lua_module kwr_lua_sound_module = {
    .functions =
        (const luaL_Reg[]){{"music", play_music}, {"sound", new_sound}, {"tone", play_tone}, {0}},
    .members =
        (const kwr_lua_members[]){
            {&sound_class, sound_methods, sound_fields, .access = &sound_access},
            {&voice_class, voice_methods, voice_fields, .access = &voice_access},
            {&mixer_class, .fields = mixer_fields, .access = &mixer_access},
            {0},
        },
    .events = KWR_LUA_EVENT(KWR_EVENT_REMOVED),
    .listen = on_removed,
    .open = add_mixer,
};

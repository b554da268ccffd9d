/* The kinds of object that a tween can move, each made from its field table. */
#include "audio/fields.h"
#include "logic/fields.h"
#include "logic/physics/fields.h"
#include "logic/tweens/tween.h"
#include "scene/fields.h"
#include "scene/lights/fields.h"
#include "scene/text/fields.h"

/* X(code, name, handle, FIELDS). States hold the codes: never change or reuse one. */
#define TARGETS(X) \
    X(1, sprite, kwr_sprite, KWR_SPRITE_FIELDS) \
    X(2, text, kwr_text, KWR_TEXT_FIELDS) \
    X(3, layer, kwr_layer, KWR_LAYER_FIELDS) \
    X(4, camera, kwr_camera, KWR_CAMERA_FIELDS) \
    X(5, scene, kwr_scene, KWR_SCENE_FIELDS) \
    X(6, filter, kwr_filter, KWR_FILTER_FIELDS) \
    X(7, light, kwr_light, KWR_LIGHT_FIELDS) \
    X(8, light_layer, kwr_layer, KWR_LIGHT_LAYER_FIELDS) \
    X(9, body, kwr_body, KWR_BODY_FIELDS) \
    X(10, lane, kwr_lane, KWR_LANE_FIELDS) \
    X(11, voice, kwr_voice, KWR_VOICE_FIELDS)

#define ROW(T, member, type, version, range, lua) \
    {#member, offsetof(T, member), (uint8_t)KWR_FIELD_SIZE(T, member), KWR_TYPE_##type, \
     KWR_RANGE_##range},

#define DEFINE_TARGET(code, name, handle, FIELDS) \
    _Static_assert(sizeof(kwr_##name##_desc) <= KWR_TWEEN_DESC_ROOM, "a tween needs more room"); \
    static const kwr_tween_row name##_rows[] = {FIELDS(ROW, kwr_##name##_desc)}; \
    static kwr_status get_##name(kwr_engine *engine, kwr_id id, void *desc) { \
        return kwr_##name##_get(engine, (handle){id}, desc); \
    } \
    static kwr_status set_##name(kwr_engine *engine, kwr_id id, const void *desc) { \
        return kwr_##name##_set(engine, (handle){id}, desc); \
    } \
    static const kwr_tween_target name##_target = { \
        "kwr_" #name "_desc",      name##_rows, code,      KWR_COUNT(name##_rows), \
        sizeof(kwr_##name##_desc), get_##name,  set_##name}; \
    kwr_status kwr_tween_##name(kwr_engine *engine, kwr_scene scene, handle object, \
                                const char *field, const kwr_tween_desc *desc, kwr_tween *out) { \
        return kwr_tween_start(engine, scene, &name##_target, object.id, field, desc, out); \
    }
TARGETS(DEFINE_TARGET)

#define CASE(code, name, handle, FIELDS) \
    case code: return &name##_target;

const kwr_tween_target *kwr_tween_target_of(uint8_t code) {
    switch (code) {
        TARGETS(CASE)
    default: return NULL;
    }
}

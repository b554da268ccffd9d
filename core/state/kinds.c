/* Every kind of object that a state can hold. A program that never restores links none of them on
 * this account. */
#include "logic/paths/kinds.h"
#include "audio/voice.h"
#include "base/state.h"
#include "logic/physics/world.h"
#include "logic/scenery/lane.h"
#include "logic/terrain/terrain.h"
#include "logic/timer.h"
#include "logic/tweens/tween.h"
#include "scene/art/tileset.h"
#include "scene/camera.h"
#include "scene/effects/filter.h"
#include "scene/effects/lines.h"
#include "scene/lights/light.h"
#include "scene/map/placement.h"
#include "scene/members/sprite_layer.h"
#include "scene/text/font.h"
#include "scene/text/text_object.h"
#include "scene/tiles/tile_layer.h"

static const kwr_kind *const kinds[] = {
    &kwr_image_kind,        &kwr_palette_kind,        &kwr_tileset_kind,
    &kwr_scene_kind,        &kwr_camera_kind,         &kwr_timer_kind,
    &kwr_sprite_kind,       &kwr_tile_layer_kind,     &kwr_batch_layer_kind,
    &kwr_image_layer_kind,  &kwr_font_kind,           &kwr_placement_kind,
    &kwr_sound_kind,        &kwr_mixer_kind,          &kwr_voice_kind,
    &kwr_sprite_layer_kind, &kwr_physics_kind,        &kwr_body_kind,
    &kwr_strip_kind,        &kwr_track_kind,          &kwr_filter_kind,
    &kwr_lines_kind,        &kwr_pathfinder_kind,     &kwr_mesh_kind,
    &kwr_terrain_kind,      &kwr_light_layer_kind,    &kwr_light_kind,
    &kwr_text_kind,         &kwr_restored_tween_kind, NULL,
};

kwr_status kwr_state_restore(kwr_engine *engine, const void *state, size_t size) {
    if (!engine->fetch_asset) engine->fetch_asset = kwr_builtin_font_fetch;
    return kwr_state_restore_kinds(engine, state, size, kinds);
}

#ifndef KWR_SCENE_SPRITE_LAYER_H
#define KWR_SCENE_SPRITE_LAYER_H

#include "scene/members/index.h"

typedef struct kwr_sprite_layer {
    kwr_layer_object layer;
    kwr_sprite_layer_desc desc;
    KWR_ARRAY(kwr_animation *) animations;
    kwr_members members;

    /* Caches. */
    kwr_member_index *index;
    bool renumbered; /* Members were inserted or removed since the last frame. */
} kwr_sprite_layer;

extern const kwr_kind kwr_sprite_layer_kind;

/* Its `tileset` is NULL if that has been removed. */
kwr_member_setting kwr_sprite_layer_setting(const kwr_engine *engine,
                                            const kwr_sprite_layer *layer);

#endif

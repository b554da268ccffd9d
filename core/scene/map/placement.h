/* What a scene keeps of each map in it: which layers and sprites the map's parts became. */
#ifndef KWR_SCENE_PLACEMENT_H
#define KWR_SCENE_PLACEMENT_H

#include "scene/map/map.h"

typedef struct kwr_placed_part {
    uint32_t id;     /* Of the layer or the object, in the map. */
    uint32_t digest; /* Of what the file said, so that a reload touches only what it changed. */
    kwr_id made;     /* None for a group. */
} kwr_placed_part;

typedef KWR_ARRAY(kwr_placed_part) kwr_placed_parts;

/* A child of the scene. A world has one with no layers, and each of its maps another. */
typedef struct kwr_placement {
    kwr_object object;
    kwr_map map;
    kwr_id world; /* The placement of the world that it is part of, if any. */
    kwr_point position;
    int32_t z;
    kwr_tileset tileset;
    bool all_dynamic, parallax;
    kwr_placed_parts layers;  /* One for each of the map's, in its order. */
    kwr_placed_parts sprites; /* In order of id. */
} kwr_placement;

extern const kwr_kind kwr_placement_kind;

/* The first among this object and its later siblings. */
kwr_placement *kwr_placement_from(kwr_object *object);

#define KWR_EACH_PLACEMENT(placed, scene) \
    for (kwr_placement *placed = kwr_placement_from((scene)->first); placed; \
         placed = kwr_placement_from(placed->object.next))

/* The id of what one call of kwr_scene_add_map made: the placement itself, or its world. */
static inline kwr_id kwr_placement_copy(const kwr_placement *placed) {
    return placed->world ? placed->world : placed->object.id;
}

/* The map's latest copy. Fails with KWR_ERR_MISSING unless it is in the scene. */
kwr_status kwr_placement_find(kwr_engine *engine, kwr_scene scene, kwr_map map,
                              kwr_placement **out);
/* What the first layer of that name in its map became, or none. */
kwr_layer kwr_placement_layer_named(kwr_engine *engine, const kwr_placement *placed,
                                    const char *name);
/* The id of the placement that made a tile layer, or zero. */
kwr_id kwr_placement_with_layer(const kwr_engine *engine, kwr_layer layer);
/* What the first Weltmeister level's collision layer became, or none. */
kwr_layer kwr_placed_collision_layer(const kwr_engine *engine, const kwr_object *scene);
/* In a list that is in order of id. NULL if there is none. */
kwr_placed_part *kwr_placed_part_find(const kwr_placed_parts *parts, uint32_t id);

/* Brings every scene up to date with maps that were reloaded. Layers and sprites keep their
 * handles, and what a game did to them unless the file changed them too. */
kwr_status kwr_placements_refresh(kwr_engine *engine);

#endif

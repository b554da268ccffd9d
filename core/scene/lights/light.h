/* Lights, and what a renderer knows of their layer. The layer's kind is in logic/lights, with the
 * walls that cast its shadows. */
#ifndef KWR_SCENE_LIGHT_H
#define KWR_SCENE_LIGHT_H

#include "scene/layer.h"
#include "scene/lights/fields.h"

typedef struct kwr_light_object {
    kwr_object object;
    kwr_light_desc desc;
} kwr_light_object;

/* Where light would come out of a wall. It runs clockwise about the light, and counts from there.
 */
typedef struct kwr_shadow_edge {
    kwr_vec from, to;
} kwr_shadow_edge;

typedef struct kwr_shadow_edges {
    KWR_ARRAY(kwr_shadow_edge) list; /* No end is further than three radii on either axis. */
    bool in_wall;                    /* The light is, so it takes two edges to stop a ray. */
} kwr_shadow_edges;

typedef struct kwr_light_layer kwr_light_layer;
struct kwr_light_layer {
    kwr_layer_object layer; /* Its lights are its children. */
    kwr_light_layer_desc desc;
    /* Replaces `out` with the edges within a radius of a point of the world. */
    kwr_status (*find_edges)(kwr_engine *engine, kwr_light_layer *layer, kwr_point center,
                             kwr_fixed radius, kwr_shadow_edges *out);
};

extern const kwr_kind kwr_light_layer_kind, kwr_light_kind;
extern const kwr_drawing kwr_light_layer_drawing;

/* Where it is in the world. False if what it follows is gone. */
bool kwr_light_place(const kwr_engine *engine, const kwr_light_object *light, kwr_point *out);

#endif

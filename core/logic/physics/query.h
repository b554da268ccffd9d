/* What area queries, rays and the debug view share. */
#ifndef KWR_LOGIC_PHYSICS_QUERY_H
#define KWR_LOGIC_PHYSICS_QUERY_H

#include "logic/physics/world.h"

/* Calls `visit` for the cells with a shape under an area of the world, until it fails. */
typedef kwr_status (*kwr_cell_visitor)(void *context, kwr_place place, const kwr_solid *shape);
kwr_status kwr_collision_visit(kwr_collision_map *map, kwr_corners area, kwr_cell_visitor visit,
                               void *context);

static inline bool kwr_body_is_among(const kwr_body_object *body, uint32_t types) {
    return types == KWR_ANY_TYPE || body->desc.type & types;
}

#endif

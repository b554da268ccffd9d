/* The shapes that a cell can be given by number: Impact's, and a game's own colliders. */
#ifndef KWR_LOGIC_WALLS_SOLID_H
#define KWR_LOGIC_WALLS_SOLID_H

#include "base/engine.h"

#include <kawara/walls.h>

/* A cell's side in a shape's units. Halves, thirds and the pixels of all usual tile sizes are whole
 * numbers of them, so the slopes of neighbouring cells meet exactly. */
enum { KWR_SOLID_SIDE = 3840 };

/* A type beside those of kwr_collider: the tile's shapes were drawn in an editor. */
enum { KWR_SOLID_DRAWN = KWR_COLLIDER_IMPACT + 1 };

/* A line from (x1, y1) to (x2, y2), or a box with those as its top left and bottom right. */
typedef struct kwr_solid_part {
    int16_t x1, y1, x2, y2;
} kwr_solid_part;

typedef struct kwr_solid {
    uint8_t type; /* KWR_SOLID_DRAWN, or a kwr_collider other than KWR_COLLIDER_IMPACT. */
    kwr_solid_part part;
} kwr_solid;

static inline bool kwr_solid_is_line(const kwr_solid *shape) {
    return shape->type == KWR_COLLIDER_SLOPE || shape->type == KWR_COLLIDER_ONE_WAY;
}

static inline kwr_solid kwr_solid_of_part(kwr_collider type, kwr_solid_part part) {
    return (kwr_solid){(uint8_t)type, part};
}

kwr_solid kwr_solid_of_impact_id(uint32_t id);
kwr_solid kwr_solid_of_collider(const kwr_collider_desc *collider);
kwr_solid kwr_solid_flip(kwr_solid shape, kwr_cell flips);

/* Fails, naming the field, unless it describes a shape. */
kwr_status kwr_collider_check(kwr_engine *engine, const kwr_collider_desc *collider);

#endif

/* Fits what was drawn in an editor to the shapes that a cell can have. */
#ifndef KWR_LOGIC_PHYSICS_OUTLINE_H
#define KWR_LOGIC_PHYSICS_OUTLINE_H

#include "logic/physics/collision_map.h"

enum { KWR_OUTLINE_MAX_POINTS = 64 };

/* In a shape's units, and within the cell. */
typedef struct kwr_outline {
    kwr_vec points[KWR_OUTLINE_MAX_POINTS];
    uint32_t count;
} kwr_outline;

/* From points in the world. Those within half a pixel of the cell's side are moved onto it. */
void kwr_outline_fit(kwr_outline *out, const kwr_point *points, uint32_t count, kwr_corners cell);

/* Whether the polygon is the cell cut by one slanted line. */
bool kwr_outline_slope(const kwr_outline *polygon, kwr_solid_part *out);
/* Adds boxes that cover the polygon: exactly, if its sides are upright and level and they fit. */
void kwr_outline_add_boxes(const kwr_outline *polygon, kwr_solid *shape);
/* The one-way line from end to end of a polyline, or along the top of a polygon. */
kwr_solid kwr_outline_one_way(const kwr_outline *outline, bool closed);

#endif

/* A set of polygons and lines, kept as edges in a tree: the objects of a layer, or the shapes of
 * one tile. Polygons are never cut into convex pieces. A body meets their edges, and one test of a
 * point tells whether it is wholly inside. */
#ifndef KWR_LOGIC_WALLS_OUTLINE_H
#define KWR_LOGIC_WALLS_OUTLINE_H

#include "logic/walls/contact.h"

typedef KWR_ARRAY(kwr_point) kwr_points;

/* A shape on its way into a set. */
typedef struct kwr_figure {
    kwr_points points;
    bool open, one_way;
    bool convex; /* If that is known, which spares the search for crossings. */
} kwr_figure;

typedef struct kwr_outline_edge {
    kwr_corners box;
    kwr_point from, to;
    kwr_vec normal;
    uint32_t outline;
} kwr_outline_edge;

/* A polygon's edges follow each other, clockwise on the screen. */
typedef struct kwr_outline {
    kwr_corners box;
    uint32_t first, count;
    uint32_t object; /* See kwr_wall_name. */
    kwr_wall_type type;
} kwr_outline;

/* Empty when zeroed. */
typedef struct kwr_outline_set {
    KWR_ARRAY(kwr_outline_edge) edges;
    KWR_ARRAY(kwr_outline) outlines;
    kwr_box_tree edge_tree, outline_tree;
    /* With several outlines: a coarse bitmap over all of them, set under the box of each. Most
     * bodies are in the open, and learn that here without a search. */
    uint64_t *covered;
    int shift; /* From the world's units to its squares. */
} kwr_outline_set;

/* Fails with KWR_ERR_ARGUMENT, and says why, if the figure cannot be a wall. Changes the figure. */
kwr_status kwr_outline_add(kwr_engine *engine, kwr_outline_set *set, kwr_figure *figure,
                           uint32_t object);
/* After the last one, before any search. */
kwr_status kwr_outline_finish(kwr_engine *engine, kwr_outline_set *set);
void kwr_outline_free(kwr_engine *engine, kwr_outline_set *set);

/* False only if no outline touches the area. */
bool kwr_outline_may_touch(const kwr_outline_set *set, kwr_corners area);
bool kwr_outline_holds(const kwr_outline_set *set, uint32_t outline, kwr_point point);
/* Whether a hull is in an outline by more than KWR_SLACK. */
bool kwr_outline_overlaps(const kwr_outline_set *set, uint32_t outline, const kwr_hull *hull);

static inline kwr_wall kwr_outline_wall(const kwr_outline_set *set, uint32_t index, kwr_point at) {
    const kwr_outline_edge *edge = &set->edges.items[index];
    const kwr_outline *outline = &set->outlines.items[edge->outline];
    return (kwr_wall){kwr_point_plus(edge->from, at), kwr_point_plus(edge->to, at), edge->normal,
                      .type = (uint8_t)outline->type, .name.object = outline->object};
}

#endif

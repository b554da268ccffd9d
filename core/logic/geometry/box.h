/* Upright boxes in the world, and a tree that finds those in an area. */
#ifndef KWR_LOGIC_GEOMETRY_BOX_H
#define KWR_LOGIC_GEOMETRY_BOX_H

#include "base/engine.h"

enum { KWR_X, KWR_Y };

/* The x or the y of a point or a vector. */
#define KWR_ON(pair, axis) (*((axis) == KWR_X ? &(pair).x : &(pair).y))

static inline kwr_point kwr_point_plus(kwr_point a, kwr_point b) {
    return (kwr_point){a.x + b.x, a.y + b.y};
}

static inline kwr_point kwr_point_minus(kwr_point a, kwr_point b) {
    return (kwr_point){a.x - b.x, a.y - b.y};
}

static inline bool kwr_same_point(kwr_point a, kwr_point b) { return a.x == b.x && a.y == b.y; }

/* A box by its corners, or a line by its ends. */
typedef struct kwr_corners {
    kwr_point low, high;
} kwr_corners;

/* Boxes that only share an edge do not overlap. */
static inline bool kwr_corners_overlap_on(const kwr_corners *a, const kwr_corners *b, int axis) {
    return KWR_ON(a->low, axis) < KWR_ON(b->high, axis) &&
           KWR_ON(b->low, axis) < KWR_ON(a->high, axis);
}

static inline bool kwr_corners_overlap(const kwr_corners *a, const kwr_corners *b) {
    return kwr_corners_overlap_on(a, b, KWR_X) && kwr_corners_overlap_on(a, b, KWR_Y);
}

static inline bool kwr_corners_touch(const kwr_corners *a, const kwr_corners *b) {
    /* With no branches, which a search of a tree would miss half the time. */
    return (a->low.x <= b->high.x) & (b->low.x <= a->high.x) & (a->low.y <= b->high.y) &
           (b->low.y <= a->high.y);
}

static inline kwr_corners kwr_corners_at(kwr_point position, kwr_vec extent) {
    return (kwr_corners){position, {position.x + extent.x, position.y + extent.y}};
}

static inline kwr_corners kwr_corners_around(kwr_point a, kwr_point b) {
    return (kwr_corners){{kwr_min64(a.x, b.x), kwr_min64(a.y, b.y)},
                         {kwr_max64(a.x, b.x), kwr_max64(a.y, b.y)}};
}

static inline kwr_corners kwr_corners_moved(kwr_corners box, kwr_coord x, kwr_coord y) {
    return (kwr_corners){{box.low.x + x, box.low.y + y}, {box.high.x + x, box.high.y + y}};
}

static inline kwr_corners kwr_corners_grown(kwr_corners box, kwr_coord by) {
    return (kwr_corners){{box.low.x - by, box.low.y - by}, {box.high.x + by, box.high.y + by}};
}

static inline kwr_corners kwr_corners_unite(kwr_corners a, kwr_corners b) {
    return (kwr_corners){{kwr_min64(a.low.x, b.low.x), kwr_min64(a.low.y, b.low.y)},
                         {kwr_max64(a.high.x, b.high.x), kwr_max64(a.high.y, b.high.y)}};
}

/* For boxes that touch. */
static inline kwr_corners kwr_corners_shared(kwr_corners a, kwr_corners b) {
    return (kwr_corners){{kwr_max64(a.low.x, b.low.x), kwr_max64(a.low.y, b.low.y)},
                         {kwr_min64(a.high.x, b.high.x), kwr_min64(a.high.y, b.high.y)}};
}

static inline kwr_point kwr_corners_middle(kwr_corners box) {
    return (kwr_point){(box.low.x + box.high.x) >> 1, (box.low.y + box.high.y) >> 1};
}

/* A bounding volume hierarchy that is built once. Empty when zeroed. */
typedef struct kwr_box_tree {
    kwr_corners *nodes; /* Node 1 is the root, and the children of node n are 2n and 2n + 1. */
    uint32_t *items;    /* For each leaf, which box it is. */
    uint32_t leaves;
} kwr_box_tree;

/* From `count` boxes that lie `stride` bytes apart. Replaces what the tree held. */
kwr_status kwr_box_tree_build(kwr_engine *engine, kwr_box_tree *tree, const void *boxes,
                              size_t stride, uint32_t count);
void kwr_box_tree_free(kwr_engine *engine, kwr_box_tree *tree);
/* Finds the next box that touches `area`. `cursor` starts at 1. */
bool kwr_box_tree_next(const kwr_box_tree *tree, const kwr_corners *area, uint32_t *cursor,
                       uint32_t *item);

#endif

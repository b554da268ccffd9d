/* Finds the bodies in an area: a hashed, loose grid at several sizes.
 *
 * A body is in just one cell, the one that holds its top left corner, in the finest grid whose
 * cells are as large as it is. So moving one costs a comparison, and a search reads the cells under
 * the area and those just above and to the left. Fixed bodies have grids of their own.
 *
 * It is a cache. The first search builds it, so a game that makes none pays nothing. */
#ifndef KWR_LOGIC_PHYSICS_BODY_INDEX_H
#define KWR_LOGIC_PHYSICS_BODY_INDEX_H

#include "logic/geometry/box.h"

struct kwr_body_object;

enum { KWR_INDEX_SIZES = 6, KWR_INDEX_GRIDS = 2 * KWR_INDEX_SIZES };

typedef struct kwr_index_entry {
    struct kwr_body_object *next, **link; /* `link` is what points to this body. */
    uint32_t column, row, grid;           /* The first two wrap, which only costs a test. */
} kwr_index_entry;

typedef struct kwr_body_index {
    bool current; /* Unless it is, the rest and the bodies' entries mean nothing. */
    KWR_ARRAY(struct kwr_body_object *) buckets;
    uint32_t count, counts[KWR_INDEX_GRIDS];
} kwr_body_index;

/* For an index that is current. */
void kwr_index_add(kwr_body_index *index, struct kwr_body_object *body);
void kwr_index_update(kwr_body_index *index, struct kwr_body_object *body);
void kwr_index_remove(kwr_body_index *index, struct kwr_body_object *body);

/* Calls `visit` for each body of `world` whose box touches the area, in no order, until it fails.
 */
typedef kwr_status (*kwr_body_visitor)(void *context, struct kwr_body_object *body);
kwr_status kwr_index_visit(kwr_engine *engine, kwr_body_index *index, const kwr_object *world,
                           kwr_corners area, bool only_fixed, kwr_body_visitor visit,
                           void *context);

#endif

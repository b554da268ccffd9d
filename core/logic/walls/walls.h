/* A list of walls, as physics worlds, meshes and pathfinders keep it. It is the one place that says
 * what is solid, so that a path never leads where a body cannot go.
 *
 * The descriptors are state. Each has a collision map beside it, which is a cache. A search hands
 * out parts: a cell, or all the objects of a layer. */
#ifndef KWR_LOGIC_WALLS_WALLS_H
#define KWR_LOGIC_WALLS_WALLS_H

#include "base/io.h"
#include "logic/walls/collision_map.h"

/* Empty when zeroed. */
typedef struct kwr_walls {
    kwr_walls_desc *descs; /* It owns what they point to. */
    kwr_collision_map *maps;
    uint32_t count;
} kwr_walls;

/* Appends a checked copy of a caller's descriptor. A layer is not checked again if `old`, which may
 * be NULL, has it with the same property: a list whose layer was removed can still be set. */
kwr_status kwr_walls_add(kwr_engine *engine, kwr_walls *walls, const kwr_walls_desc *desc,
                         const kwr_walls *old);
/* The same for a caller's array. */
kwr_status kwr_walls_add_all(kwr_engine *engine, kwr_walls *walls, const kwr_walls_desc *descs,
                             uint32_t count, const kwr_walls *old);
void kwr_walls_free(kwr_engine *engine, kwr_walls *walls);
/* Equal for lists that say the same. */
uint64_t kwr_walls_hash(const kwr_walls *walls);

/* Restoring gives the list `count` entries with the defaults. */
void kwr_walls_transfer_count(kwr_io *io, kwr_walls *walls, uint32_t count);
/* All of an entry that follows its layer, but for its obstacles. */
void kwr_walls_transfer_rules(kwr_io *io, kwr_walls_desc *desc);
void kwr_walls_transfer(kwr_io *io, kwr_walls *walls);

/* Call before any search, and again whenever a listener has run. */
kwr_status kwr_walls_refresh(kwr_engine *engine, kwr_walls *walls);
/* Changes whenever the walls may have: those near an area, or all if that is NULL. */
uint64_t kwr_walls_stamp(const kwr_walls *walls, const kwr_corners *area);

typedef struct kwr_wall_part {
    kwr_collision_map *map;
    kwr_wall_name name;
    /* A block or a line of an orthogonal layer, as Impact's trace knows them; else NULL. */
    const kwr_solid *solid;
    kwr_corners box;            /* Of the cell of that solid, in the world. */
    const kwr_outline_set *set; /* NULL if the solid is a block. */
    kwr_point at;               /* Where the set's (0, 0) is in the world. */
} kwr_wall_part;

static inline kwr_corners kwr_wall_part_localize(const kwr_wall_part *part, kwr_corners area) {
    return kwr_corners_moved(area, -part->at.x, -part->at.y);
}

/* Calls `visit` for the parts that may overlap an area of the world, until it fails. */
typedef kwr_status (*kwr_wall_visitor)(void *context, const kwr_wall_part *part);
kwr_status kwr_walls_visit(kwr_walls *walls, kwr_corners area, kwr_wall_visitor visit,
                           void *context);
kwr_status kwr_collision_visit(kwr_collision_map *map, kwr_corners area, kwr_wall_visitor visit,
                               void *context);

/* Replaces the list with the boxes and edges in an area. `near_polygon` gets whether the middle
 * of the area is in the box around any outline. */
kwr_status kwr_walls_gather(kwr_engine *engine, kwr_walls *walls, kwr_corners area,
                            kwr_wall_list *out, bool *near_polygon);
/* Whether a hull is in any wall but a one-way one, by more than KWR_SLACK. */
bool kwr_walls_overlap(kwr_walls *walls, kwr_hull hull);

#endif

/* Navigation meshes as objects. A state holds their obstacles and layers. From those, mesh_update.c
 * keeps two sets of triangles up to date: of the bare ground, and of where the middle of an agent
 * may be. */
#ifndef KWR_LOGIC_PATHS_MESH_H
#define KWR_LOGIC_PATHS_MESH_H

#include "logic/paths/cost_cache.h"
#include "logic/paths/navmesh.h"
#include "logic/paths/obstacles.h"

/* An obstacle that can be taken away again. */
typedef struct kwr_added_obstacle {
    uint32_t id, segments;
} kwr_added_obstacle;

/* A run of the obstacles' segments that is closed. */
typedef struct kwr_loop_run {
    kwr_corners box; /* In units. */
    uint32_t first, count;
    uint64_t hash;
} kwr_loop_run;

/* Hashes of what a sector was made from: a quick one that changes whenever that may have, and one
 * of the loops themselves. */
typedef struct kwr_sector_source {
    uint64_t stamp, loops;
    uint32_t segments; /* Of its untangled loops, without those that start on its border. */
} kwr_sector_source;

typedef struct kwr_mesh_object {
    kwr_object object;
    kwr_point origin;
    kwr_fixed radius;
    kwr_loops obstacles;                 /* The bounds come first, and the added ones last. */
    KWR_ARRAY(kwr_added_obstacle) added; /* In order. */
    uint32_t last_id;
    kwr_surfaces surfaces;

    /* Caches. */
    kwr_cost_cache *costs;
    KWR_ARRAY(kwr_loop_run) runs; /* Empty after the obstacles change. */
    kwr_box_tree run_tree;
    kwr_sector_source *sources;
    kwr_navmesh bare, grown; /* The second only if the radius calls for it. */
    uint64_t built_for;      /* A stamp of all the layers, or zero. */
} kwr_mesh_object;

/* A unit less than the radius, which keeps a gap of twice the radius open. */
static inline int32_t kwr_mesh_growth(const kwr_mesh_object *mesh) {
    return kwr_max((mesh->radius >> KWR_VERTEX_SHIFT) - 1, 0);
}

/* Of the segments that a mesh keeps, with some slack for the thickness of lines. */
#define KWR_OBSTACLE_REACH (KWR_LOOP_REACH + 64)

/* mesh_bounds.c */

/* Fills in the state of a mesh that is all zero. `before` is NULL for a new one. */
kwr_status kwr_mesh_set_up(kwr_engine *engine, kwr_mesh_object *mesh, const kwr_mesh_desc *desc,
                           const kwr_surfaces *before);
/* Appends the segments of another's added obstacles, or of all of them. */
kwr_status kwr_mesh_copy_obstacles(kwr_engine *engine, kwr_mesh_object *to,
                                   const kwr_mesh_object *from, bool all);
/* Moves the bounds, if the area has changed. Then `before`, which is all zero, gets the origin and
 * the obstacles that the mesh had. Free its obstacles, whether or not this is undone. */
kwr_status kwr_mesh_follow_grounds(kwr_engine *engine, kwr_mesh_object *mesh,
                                   kwr_mesh_object *before);
void kwr_mesh_undo_following(kwr_engine *engine, kwr_mesh_object *mesh, kwr_mesh_object *before);

/* mesh_update.c */

kwr_status kwr_mesh_update(kwr_engine *engine, kwr_mesh_object *mesh);
void kwr_mesh_drop_caches(kwr_engine *engine, kwr_mesh_object *mesh);

#endif

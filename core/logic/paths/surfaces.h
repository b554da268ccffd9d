/* From the tiles of some layers to the grade of each cell, for pathfinders and meshes alike.
 *
 * The first layer gives the grid. The others may be of several maps, and each map's first is its
 * ground: that says where the map lies on the grid, and the map's others match it cell for cell. */
#ifndef KWR_LOGIC_PATHS_SURFACES_H
#define KWR_LOGIC_PATHS_SURFACES_H

#include "logic/paths/cost_grid.h"
#include "logic/walls/walls.h"

typedef struct kwr_grade_range {
    uint32_t lowest, highest;
    uint8_t grade;
} kwr_grade_range;

/* For the ground of a layer that is of no map. It matches the grid, over all the maps. */
#define KWR_NO_GROUND UINT8_MAX

typedef struct kwr_surface {
    kwr_layer layer;
    uint8_t empty, filled;
    uint8_t ground;                    /* An index into the list. A ground has its own. */
    KWR_ARRAY(kwr_grade_range) ranges; /* In order, and apart. */
    kwr_rect extent;                   /* Of a ground, in its own cells. */

    /* Not saved. */
    kwr_rect extent_before;
    kwr_rect covers; /* The cells of the grid around that extent. */
    kwr_id map;      /* Its placement, while the list is read. */
} kwr_surface;

typedef struct kwr_surfaces {
    KWR_ARRAY(kwr_surface) list;
    KWR_ARRAY(kwr_fixed) costs; /* By grade. */
    kwr_walls walls;            /* Solid, whatever the surfaces say. */
    bool stays_on_first;        /* That layer is of no map. */
    bool is_limited;
    kwr_rect limit; /* The cells that the caller asked for, if it did. */
    kwr_rect area;

    /* Not saved. */
    kwr_rect area_before;
    uint64_t measured; /* A stamp of the grounds that gave that area. */
} kwr_surfaces;

typedef struct kwr_surface_lists {
    const kwr_surface_desc *surfaces;
    const kwr_walls_desc *walls;
    uint32_t surface_count, wall_count;
    /* What these replace, if the scene's maps have changed. Those with some property may have gone.
     */
    const kwr_surfaces *before;
} kwr_surface_lists;

/* Where a map has no surface, its first tile layer among the walls becomes one that gives no costs.
 * Free `out` even after a failure. */
kwr_status kwr_surfaces_read(kwr_engine *engine, kwr_surface_lists lists, kwr_surfaces *out);
void kwr_surfaces_free(kwr_engine *engine, kwr_surfaces *surfaces);
void kwr_surfaces_transfer(kwr_io *io, kwr_surfaces *surfaces);
/* Equal for surfaces that grade every cell alike. */
uint64_t kwr_surfaces_hash(const kwr_surfaces *surfaces);

/* NULL leaves a message, and means KWR_ERR_HANDLE. */
const kwr_tile_layer *kwr_surface_layer(kwr_engine *engine, const kwr_surface *surface);
uint8_t kwr_surface_grade(const kwr_surface *surface, kwr_cell cell);

/* area.c */

/* Brings the grounds' extents up to date, and the area that holds them all. Those are state, so a
 * query that then fails, here or later, must undo it. */
kwr_status kwr_surfaces_measure(kwr_engine *engine, kwr_surfaces *surfaces);
void kwr_surfaces_undo_measure(kwr_surfaces *surfaces);
static inline bool kwr_surfaces_area_changed(const kwr_surfaces *surfaces) {
    return memcmp(&surfaces->area, &surfaces->area_before, sizeof surfaces->area) != 0;
}
void kwr_surfaces_keep_extents(kwr_surfaces *surfaces, const kwr_surfaces *before);
kwr_status kwr_surfaces_check_area(kwr_engine *engine, kwr_rect area);
/* The cell of one layer that has the middle of another's cell. */
kwr_place kwr_cell_on(const kwr_tile_layer *to, const kwr_tile_layer *from, kwr_place place);
/* Cells of one layer that hold all of some cells of another. */
kwr_rect kwr_cells_on(const kwr_tile_layer *to, const kwr_tile_layer *from, kwr_rect cells);

#endif

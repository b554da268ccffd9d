/* From the tiles of some layers to the grade of each cell, for pathfinders and meshes alike. */
#ifndef KWR_LOGIC_PATHS_SURFACES_H
#define KWR_LOGIC_PATHS_SURFACES_H

#include "logic/paths/cost_grid.h"
#include "logic/walls/walls.h"

typedef struct kwr_grade_range {
    uint32_t lowest, highest;
    uint8_t grade;
} kwr_grade_range;

typedef struct kwr_surface {
    kwr_layer layer;
    uint8_t empty, filled;
    KWR_ARRAY(kwr_grade_range) ranges; /* In order, and apart. */
} kwr_surface;

typedef struct kwr_surfaces {
    KWR_ARRAY(kwr_surface) list;
    KWR_ARRAY(kwr_fixed) costs; /* By grade. */
    kwr_walls walls;            /* Solid, whatever the surfaces say. */
    kwr_rect area;              /* Set by the owner. */
} kwr_surfaces;

/* With no surfaces, the first tile layer among the walls, if any, becomes one that gives no costs.
 * Free `out` even after a failure. */
kwr_status kwr_surfaces_read(kwr_engine *engine, const kwr_surface_desc *descs, uint32_t count,
                             const kwr_walls_desc *walls, uint32_t wall_count, kwr_surfaces *out);
void kwr_surfaces_free(kwr_engine *engine, kwr_surfaces *surfaces);
void kwr_surfaces_transfer(kwr_io *io, kwr_surfaces *surfaces);
/* Equal for surfaces that grade every cell alike. */
uint64_t kwr_surfaces_hash(const kwr_surfaces *surfaces);
kwr_status kwr_surfaces_check_area(kwr_engine *engine, kwr_rect area);

/* NULL leaves a message, and means KWR_ERR_HANDLE. */
const kwr_tile_layer *kwr_surface_layer(kwr_engine *engine, const kwr_surface *surface);
uint8_t kwr_surface_grade(const kwr_surface *surface, kwr_cell cell);

#endif

/* A mesh's bounds, and its obstacles as seen from their middle. Both change with its grounds. */
#include "logic/geometry/cells.h"
#include "logic/paths/fields.h"
#include "logic/paths/mesh.h"
#include "scene/map/map.h"

/* A box around an area, with a cell to spare for the staggered lines that stick out. */
static kwr_box box_of_cells(const kwr_tile_layer *layer, kwr_rect area) {
    kwr_box box = kwr_cell_box(&layer->shape, (kwr_place){area.x, area.y});
    for (int i = 0; i < 4; i++) {
        kwr_place corner = {area.x + (i & 1 ? area.width : -1),
                            area.y + (i & 2 ? area.height : -1)};
        box = kwr_box_unite(box, kwr_cell_box(&layer->shape, corner));
    }
    box.x += layer->batch.layer.desc.offset.x;
    box.y += layer->batch.layer.desc.offset.y;
    return box;
}

static kwr_rect cells_under(const kwr_tile_layer *layer, kwr_box box) {
    kwr_point offset = layer->batch.layer.desc.offset;
    kwr_corners area = {{box.x, box.y}, {box.x + box.width, box.y + box.height}};
    return kwr_cells_under(&layer->shape, kwr_corners_moved(area, -offset.x, -offset.y));
}

static kwr_status check_bounds(kwr_engine *engine, kwr_box bounds) {
    KWR_TRY(kwr_check_point(engine, "bounds", (kwr_point){bounds.x, bounds.y}));
    KWR_TRY(kwr_check_fixed(engine, "the width of the bounds", bounds.width, KWR_ONE,
                            KWR_MESH_MAX_SIDE));
    KWR_TRY(kwr_check_fixed(engine, "the height of the bounds", bounds.height, KWR_ONE,
                            KWR_MESH_MAX_SIDE));
    return kwr_check_point(engine, "bounds",
                           (kwr_point){bounds.x + bounds.width, bounds.y + bounds.height});
}

/* For a mesh that has no loops yet. */
static kwr_status open_bounds(kwr_engine *engine, kwr_mesh_object *mesh, kwr_box bounds) {
    KWR_TRY(check_bounds(engine, bounds));
    mesh->origin = (kwr_point){KWR_PIXELS((bounds.x + bounds.width / 2) >> 16),
                               KWR_PIXELS((bounds.y + bounds.height / 2) >> 16)};
    return kwr_loops_open_box(engine, &mesh->obstacles, mesh->origin, bounds);
}

kwr_status kwr_mesh_set_up(kwr_engine *engine, kwr_mesh_object *mesh, const kwr_mesh_desc *desc,
                           const kwr_surfaces *before) {
    KWR_CHECK_FIELDS(desc, KWR_MESH_FIELDS);
    mesh->radius = desc->radius;
    kwr_surfaces *surfaces = &mesh->surfaces;
    kwr_box bounds = desc->bounds;
    const kwr_surface_lists lists = {desc->surfaces, desc->walls, desc->surface_count,
                                     desc->wall_count, before};
    KWR_TRY(kwr_surfaces_read(engine, lists, surfaces));
    surfaces->is_limited = bounds.width || bounds.height;
    if (!surfaces->is_limited && !surfaces->list.count)
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "a mesh needs bounds, or a layer to take them from");
    if (surfaces->is_limited) KWR_TRY(check_bounds(engine, bounds));

    if (surfaces->list.count) {
        const kwr_tile_layer *layer = kwr_surface_layer(engine, surfaces->list.items);
        if (surfaces->is_limited) surfaces->limit = cells_under(layer, bounds);
        KWR_TRY(kwr_surfaces_measure(engine, surfaces));
        if (!surfaces->is_limited) bounds = box_of_cells(layer, surfaces->area);
    }
    KWR_TRY(open_bounds(engine, mesh, bounds));
    return kwr_loops_add_obstacles(engine, &mesh->obstacles, mesh->origin, desc);
}

static uint32_t first_after_bounds(const kwr_mesh_object *mesh) {
    uint32_t first = 0;
    for (uint64_t balance = 0; first < mesh->obstacles.count && (!first || balance);)
        balance += kwr_segment_balance(mesh->obstacles.items[first++]);
    return first;
}

static uint32_t first_added(const kwr_mesh_object *mesh) {
    uint32_t first = mesh->obstacles.count;
    for (uint32_t i = 0; i < mesh->added.count; i++) first -= mesh->added.items[i].segments;
    return first;
}

kwr_status kwr_mesh_copy_obstacles(kwr_engine *engine, kwr_mesh_object *to,
                                   const kwr_mesh_object *from, bool all) {
    const uint32_t first = all ? first_after_bounds(from) : first_added(from);
    for (uint32_t i = first; i < from->obstacles.count; i++) {
        const kwr_loop_segment old = from->obstacles.items[i];
        const kwr_vertex start = kwr_vertex_of(to->origin, kwr_point_of(from->origin, old.from)),
                         end = kwr_vertex_of(to->origin, kwr_point_of(from->origin, old.to));
        if (!kwr_within(start.x, KWR_OBSTACLE_REACH) || !kwr_within(start.y, KWR_OBSTACLE_REACH))
            return kwr_fail(engine, KWR_ERR_LIMIT,
                            "an obstacle has been left too far out of the mesh's bounds");
        KWR_TRY(kwr_loops_add(engine, &to->obstacles, start, end));
    }
    return KWR_OK;
}

kwr_status kwr_mesh_follow_grounds(kwr_engine *engine, kwr_mesh_object *mesh,
                                   kwr_mesh_object *before) {
    kwr_surfaces *surfaces = &mesh->surfaces;
    KWR_TRY(kwr_surfaces_measure(engine, surfaces));
    if (!kwr_surfaces_area_changed(surfaces)) return KWR_OK;
    kwr_mesh_drop_caches(engine, mesh);
    if (surfaces->is_limited) return KWR_OK;

    before->origin = mesh->origin;
    before->obstacles = mesh->obstacles;
    mesh->obstacles = (kwr_loops){0};
    const kwr_tile_layer *layer = kwr_surface_layer(engine, surfaces->list.items);
    KWR_TRY(open_bounds(engine, mesh, box_of_cells(layer, surfaces->area)));
    return kwr_mesh_copy_obstacles(engine, mesh, before, true);
}

void kwr_mesh_undo_following(kwr_engine *engine, kwr_mesh_object *mesh, kwr_mesh_object *before) {
    if (kwr_surfaces_area_changed(&mesh->surfaces)) kwr_mesh_drop_caches(engine, mesh);
    kwr_surfaces_undo_measure(&mesh->surfaces);
    if (!before->obstacles.items) return;
    const kwr_loops moved = mesh->obstacles;
    mesh->origin = before->origin;
    mesh->obstacles = before->obstacles;
    before->obstacles = moved;
}

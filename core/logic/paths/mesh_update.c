/* Finds the sectors of a mesh whose obstacles have changed, and gives them their new loops. */
#include "base/sort.h"
#include "logic/geometry/cells.h"
#include "logic/paths/mesh.h"

static void drop_navmeshes(kwr_engine *engine, kwr_mesh_object *mesh) {
    kwr_navmesh_free(engine, &mesh->bare);
    kwr_navmesh_free(engine, &mesh->grown);
    kwr_free(engine, mesh->sources);
    mesh->sources = NULL;
    mesh->built_for = 0;
    mesh->runs.count = 0;
}

static void drop_costs(kwr_engine *engine, kwr_mesh_object *mesh) {
    if (mesh->costs) kwr_cost_cache_free(engine, mesh->costs);
    kwr_free(engine, mesh->costs);
    mesh->costs = NULL;
}

void kwr_mesh_drop_caches(kwr_engine *engine, kwr_mesh_object *mesh) {
    drop_costs(engine, mesh);
    drop_navmeshes(engine, mesh);
    kwr_free(engine, mesh->runs.items);
    memset(&mesh->runs, 0, sizeof mesh->runs);
    kwr_box_tree_free(engine, &mesh->run_tree);
}

/* A run is closed when every vertex has been left as often as it was reached. */
static kwr_status find_runs(kwr_engine *engine, kwr_mesh_object *mesh) {
    kwr_loop_run run = {.count = 0};
    uint64_t balance = 0;
    for (uint32_t i = 0; i < mesh->obstacles.count; i++) {
        kwr_loop_segment segment = mesh->obstacles.items[i];
        kwr_corners start = {{segment.from.x, segment.from.y}, {segment.from.x, segment.from.y}};
        run.box = run.count++ ? kwr_corners_unite(run.box, start) : start;
        balance += kwr_segment_balance(segment);
        if (balance) continue;

        if (!KWR_RESERVE(engine, mesh->runs, 1)) return KWR_ERR_MEMORY;
        run.hash = kwr_hash(&mesh->obstacles.items[run.first], run.count * sizeof segment, 0);
        mesh->runs.items[mesh->runs.count++] = run;
        run = (kwr_loop_run){.first = i + 1};
    }
    return kwr_box_tree_build(engine, &mesh->run_tree, mesh->runs.items, sizeof run,
                              mesh->runs.count);
}

static kwr_status open_navmeshes(kwr_engine *engine, kwr_mesh_object *mesh) {
    const int64_t most = KWR_MESH_MAX_SIDE >> (KWR_VERTEX_SHIFT + 1); /* But in a damaged state. */
    kwr_corners bounds = mesh->runs.count ? mesh->runs.items->box : (kwr_corners){{0, 0}, {0, 0}};
    kwr_square area;
    for (int axis = KWR_X; axis <= KWR_Y; axis++) {
        KWR_ON(area.low, axis) = (int32_t)kwr_clamp64(KWR_ON(bounds.low, axis), -most - 256, most);
        KWR_ON(area.high, axis) =
            (int32_t)kwr_clamp64(KWR_ON(bounds.high, axis), -most, most + 256);
    }

    /* A sector reads a radius beyond itself, which should not be most of its work. */
    int32_t growth = kwr_mesh_growth(mesh);
    KWR_TRY(kwr_navmesh_open(engine, &mesh->bare, area, 4 * growth));
    if (growth) KWR_TRY(kwr_navmesh_open(engine, &mesh->grown, area, 4 * growth));
    mesh->sources = kwr_alloc(engine, kwr_sector_count(&mesh->bare), sizeof *mesh->sources);
    return mesh->sources ? KWR_OK : KWR_ERR_MEMORY;
}

/* All that can bear on one sector. */
typedef struct surroundings {
    kwr_engine *engine;
    kwr_mesh_object *mesh;
    const kwr_tile_layer *layer; /* The first surface's, or NULL. */
    kwr_square square;
    kwr_corners units, world; /* That square. */
    kwr_rect cells;
    kwr_loops loops, cut;
} surroundings;

static void look_around(surroundings *near, const kwr_sector *sector) {
    enum { SPARE = 64 };
    const kwr_mesh_object *mesh = near->mesh;
    int32_t growth = kwr_mesh_growth(mesh);
    kwr_square square = near->square =
        kwr_square_grown(sector->square, growth + growth / 8 + SPARE);
    near->units = kwr_corners_grown(
        (kwr_corners){{square.low.x, square.low.y}, {square.high.x, square.high.y}}, SPARE);
    square = kwr_square_grown(square, SPARE);
    near->world = (kwr_corners){kwr_point_of(mesh->origin, square.low),
                                kwr_point_of(mesh->origin, square.high)};
    if (!near->layer) return;

    kwr_point offset = near->layer->batch.layer.desc.offset;
    near->cells = kwr_rect_intersect(
        kwr_cells_under(&near->layer->shape, kwr_corners_moved(near->world, -offset.x, -offset.y)),
        mesh->surfaces.area);
}

static uint64_t stamp_of(const surroundings *near) {
    const kwr_mesh_object *mesh = near->mesh;
    uint64_t stamp = kwr_walls_stamp(&mesh->surfaces.walls, &near->world);
    for (uint32_t cursor = 1, i; kwr_box_tree_next(&mesh->run_tree, &near->units, &cursor, &i);)
        stamp += mesh->runs.items[i].hash;
    if (!near->layer) return stamp | 1;
    return kwr_hash(&near->layer->batch.layer.desc.offset, sizeof(kwr_point),
                    stamp + kwr_cost_cache_stamp(mesh->costs, near->cells)) |
           1;
}

/* In the obstacles' own order. The tree's depends on those far away, and the triangles must not. */
static kwr_status add_runs(surroundings *near) {
    const kwr_mesh_object *mesh = near->mesh;
    KWR_ARRAY(kwr_keyed) order = {0};
    kwr_status status = KWR_OK;
    for (uint32_t cursor = 1, i;
         status == KWR_OK && kwr_box_tree_next(&mesh->run_tree, &near->units, &cursor, &i);) {
        if (KWR_RESERVE(near->engine, order, order.count + 2))
            order.items[order.count++] = (kwr_keyed){i, i};
        else status = KWR_ERR_MEMORY;
    }
    if (order.count) kwr_sort_keyed(order.items, order.items + order.count, order.count);

    for (uint32_t i = 0; i < order.count; i++) {
        const kwr_loop_run *run = &mesh->runs.items[order.items[i].index];
        for (uint32_t j = run->first; status == KWR_OK && j < run->first + run->count; j++)
            status = kwr_loops_add(near->engine, &near->loops, mesh->obstacles.items[j].from,
                                   mesh->obstacles.items[j].to);
    }
    kwr_free(near->engine, order.items);
    return status;
}

static kwr_status gather_loops(surroundings *near) {
    kwr_mesh_object *mesh = near->mesh;
    near->loops.count = 0;
    KWR_TRY(add_runs(near));
    KWR_TRY(kwr_loops_add_walls(near->engine, &near->loops, mesh->origin, &mesh->surfaces.walls,
                                near->world));
    if (!near->layer) return KWR_OK;
    return kwr_loops_open_cells(near->engine, &near->loops, mesh->origin, &mesh->costs->grid,
                                near->layer, near->cells);
}

/* Beyond the bounds all is solid, and so it is beyond the first layer's cells. */
static int32_t outside_of(const surroundings *near) { return near->layer ? 2 : 1; }

/* The edge of the surroundings grows too, like any wall, but stops short of the sector. */
static kwr_status set_grown(surroundings *near, kwr_sector *sector) {
    kwr_triangles ground = {.edge_count = 0};
    kwr_status status = kwr_loops_cut(near->engine, &near->loops, near->square, &near->cut);
    if (status == KWR_OK)
        status = kwr_triangulate(near->engine, &near->cut, outside_of(near) + 1, &ground);
    near->cut.count = 0;
    if (status == KWR_OK)
        status = kwr_loops_grow(near->engine, &ground, kwr_mesh_growth(near->mesh), &near->cut);
    kwr_triangles_free(near->engine, &ground);
    return status == KWR_OK ? kwr_sector_set(near->engine, sector, &near->cut) : status;
}

/* What the sector's border adds does not count. */
static uint32_t count_segments(const kwr_sector *sector) {
    kwr_square inside = kwr_square_grown(sector->square, -1);
    uint32_t count = 0;
    for (uint32_t i = 0; i < sector->loops.count; i++)
        count += kwr_square_has(inside, sector->loops.items[i].from);
    return count;
}

static kwr_status update_sectors(surroundings *near) {
    kwr_mesh_object *mesh = near->mesh;
    bool grows = kwr_mesh_growth(mesh), changed = false;
    uint64_t segments = 0;
    for (uint32_t i = 0; i < kwr_sector_count(&mesh->bare); i++)
        segments += mesh->sources[i].segments;

    for (uint32_t i = 0; i < kwr_sector_count(&mesh->bare); i++) {
        kwr_sector_source *source = &mesh->sources[i], was = *source;
        look_around(near, &mesh->bare.sectors[i]);
        source->stamp = stamp_of(near);
        if (source->stamp == was.stamp) continue;

        KWR_TRY(gather_loops(near));
        source->loops =
            kwr_hash(near->loops.items, near->loops.count * sizeof(kwr_loop_segment), 0) | 1;
        if (source->loops == was.loops) continue;
        changed = true;
        KWR_TRY(kwr_sector_set(near->engine, &mesh->bare.sectors[i], &near->loops));

        /* The limit is the whole mesh's. A crossing is the start of two segments. */
        source->segments = count_segments(&mesh->bare.sectors[i]);
        segments = segments - was.segments + source->segments;
        if (segments > UINT64_C(2) * KWR_MESH_MAX_POINTS)
            return kwr_fail(near->engine, KWR_ERR_LIMIT,
                            "the obstacles have over %d corners and crossings",
                            KWR_MESH_MAX_POINTS);
        if (grows) KWR_TRY(set_grown(near, &mesh->grown.sectors[i]));
    }

    if (!changed) return KWR_OK;
    KWR_TRY(kwr_navmesh_update(near->engine, &mesh->bare, outside_of(near)));
    return grows ? kwr_navmesh_update(near->engine, &mesh->grown, 1) : KWR_OK;
}

static kwr_status update_costs(kwr_engine *engine, kwr_mesh_object *mesh) {
    if (!mesh->costs) {
        mesh->costs = kwr_alloc(engine, 1, sizeof *mesh->costs);
        kwr_status status = mesh->costs ? kwr_cost_cache_open(engine, mesh->costs, &mesh->surfaces)
                                        : KWR_ERR_MEMORY;
        if (status != KWR_OK) {
            drop_costs(engine, mesh);
            return status;
        }
    }
    return kwr_cost_cache_update(engine, mesh->costs, &mesh->surfaces, NULL);
}

kwr_status kwr_mesh_update(kwr_engine *engine, kwr_mesh_object *mesh) {
    surroundings near = {.engine = engine, .mesh = mesh};
    KWR_TRY(kwr_walls_refresh(engine, &mesh->surfaces.walls));
    uint64_t stamp = kwr_walls_stamp(&mesh->surfaces.walls, NULL);
    if (mesh->surfaces.list.count) {
        KWR_TRY(update_costs(engine, mesh));
        near.layer = kwr_surface_layer(engine, mesh->surfaces.list.items);
        stamp = kwr_hash(&near.layer->batch.layer.desc.offset, sizeof(kwr_point),
                         stamp + mesh->costs->grid.solid_hash);
    }
    if ((stamp | 1) == mesh->built_for && mesh->runs.count) return KWR_OK;

    kwr_status status = mesh->runs.count ? KWR_OK : find_runs(engine, mesh);
    if (status == KWR_OK && !mesh->sources) status = open_navmeshes(engine, mesh);
    if (status == KWR_OK) status = update_sectors(&near);
    kwr_free(engine, near.loops.items);
    kwr_free(engine, near.cut.items);

    if (status == KWR_OK) mesh->built_for = stamp | 1;
    else drop_navmeshes(engine, mesh);
    return status;
}

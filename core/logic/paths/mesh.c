/* Navigation meshes as objects. A state holds their obstacles; the floors are built from those and
 * from the solid cells, and again whenever the cells change. */
#include "base/io.h"
#include "logic/paths/kinds.h"
#include "logic/paths/navmesh.h"
#include "logic/paths/obstacles.h"
#include "logic/paths/survey.h"
#include "scene/map/map.h"

enum {
    GRAZE = 8, /* In units: a start no deeper in an obstacle has only been rounded into it. */
    CLEARING_REACH = 4 /* In radii: how far a start may step to get clear. */
};

typedef struct mesh_object {
    kwr_object object;
    kwr_point origin;
    kwr_fixed radius;
    kwr_loops obstacles; /* With the bounds. */
    kwr_surfaces surfaces;

    kwr_survey *survey;
    kwr_floor bare, grown; /* The second only if the radius calls for it. */
    uint64_t built_for;    /* A hash of the cells, or zero. */
} mesh_object;

static void drop_survey(kwr_engine *engine, mesh_object *mesh) {
    if (mesh->survey) kwr_survey_free(engine, mesh->survey);
    kwr_free(engine, mesh->survey);
    mesh->survey = NULL;
}

static void drop_floors(kwr_engine *engine, mesh_object *mesh) {
    kwr_floor_free(engine, &mesh->bare);
    kwr_floor_free(engine, &mesh->grown);
    mesh->built_for = 0;
}

static void release_mesh(kwr_engine *engine, kwr_object *object) {
    mesh_object *mesh = (mesh_object *)object;
    drop_survey(engine, mesh);
    drop_floors(engine, mesh);
    kwr_free(engine, mesh->obstacles.items);
    kwr_surfaces_free(engine, &mesh->surfaces);
}

static bool in_reach_and_closed(const kwr_loops *loops) {
    enum { SLACK = 64 }; /* For the thickness of lines. */
    uint64_t balance = 0;
    for (uint32_t i = 0; i < loops->count; i++) {
        kwr_loop_segment segment = loops->items[i];
        for (int end = 0; end < 2; end++) {
            kwr_vertex vertex = end ? segment.to : segment.from;
            if (!kwr_within(vertex.x, KWR_LOOP_REACH + SLACK) ||
                !kwr_within(vertex.y, KWR_LOOP_REACH + SLACK))
                return false;
        }
        if (kwr_same_vertex(segment.from, segment.to)) return false;
        balance += kwr_mix((uint64_t)kwr_vertex_order(segment.from)) -
                   kwr_mix((uint64_t)kwr_vertex_order(segment.to));
    }
    return !balance;
}

static void transfer_mesh(kwr_io *io, kwr_object *object) {
    mesh_object *mesh = (mesh_object *)object;
    kwr_io_point(io, &mesh->origin);
    KWR_IO(io, mesh->radius);
    KWR_IO_ARRAY(io, mesh->obstacles, sizeof(kwr_loop_segment));
    kwr_io_integers(io, mesh->obstacles.items, 4 * (size_t)mesh->obstacles.count, sizeof(int32_t));
    kwr_surfaces_transfer(io, &mesh->surfaces);
    if (kwr_io_restoring(io))
        kwr_io_check(io, mesh->radius >= 0 && in_reach_and_closed(&mesh->obstacles));
}

const kwr_kind kwr_mesh_kind = {
    .code = KWR_KIND_MESH,
    .size = sizeof(mesh_object),
    .owners = KWR_KIND_BIT(KWR_KIND_SCENE),
    .transfer = transfer_mesh,
    .release = release_mesh,
};

/* A unit less than the radius, which keeps a gap of twice the radius open. */
static int32_t growth_of(const mesh_object *mesh) {
    return kwr_max((mesh->radius >> KWR_VERTEX_SHIFT) - 1, 0);
}

static kwr_floor *walkable(mesh_object *mesh) {
    return growth_of(mesh) ? &mesh->grown : &mesh->bare;
}

static kwr_status build_floors(kwr_engine *engine, mesh_object *mesh, const kwr_tile_layer *layer,
                               kwr_loops *loops) {
    for (uint32_t i = 0; i < mesh->obstacles.count; i++)
        KWR_TRY(kwr_loops_add(engine, loops, mesh->obstacles.items[i].from,
                              mesh->obstacles.items[i].to));
    if (layer)
        KWR_TRY(kwr_loops_open_cells(engine, loops, mesh->origin, &mesh->survey->board, layer));
    KWR_TRY(kwr_floor_build(engine, loops, layer ? 2 : 1, &mesh->bare));
    if (!growth_of(mesh)) return KWR_OK;
    loops->count = 0;
    KWR_TRY(kwr_floor_grow(engine, &mesh->bare, growth_of(mesh), loops));
    return kwr_floor_build(engine, loops, 1, &mesh->grown);
}

static kwr_status survey_cells(kwr_engine *engine, mesh_object *mesh) {
    if (!mesh->survey) {
        mesh->survey = kwr_alloc(engine, 1, sizeof *mesh->survey);
        kwr_status status =
            mesh->survey ? kwr_survey_open(engine, mesh->survey, &mesh->surfaces) : KWR_ERR_MEMORY;
        if (status != KWR_OK) {
            drop_survey(engine, mesh);
            return status;
        }
    }
    return kwr_survey_update(engine, mesh->survey, &mesh->surfaces);
}

static kwr_status bring_up_to_date(kwr_engine *engine, mesh_object *mesh) {
    const kwr_tile_layer *layer = NULL;
    uint64_t cells = 1;
    if (mesh->surfaces.list.count) {
        KWR_TRY(survey_cells(engine, mesh));
        layer = kwr_surface_layer(engine, mesh->surfaces.list.items);
        cells |= kwr_hash(&layer->batch.layer.desc.offset, sizeof(kwr_point),
                          mesh->survey->board.solid_hash);
    }
    if (cells == mesh->built_for) return KWR_OK;
    drop_floors(engine, mesh);
    kwr_loops loops = {0};
    kwr_status status = build_floors(engine, mesh, layer, &loops);
    kwr_free(engine, loops.items);
    if (status == KWR_OK) mesh->built_for = cells;
    return status;
}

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
    kwr_rect area = {0};
    for (int i = 0; i < 4; i++) {
        kwr_point corner = {box.x - offset.x + (i & 1) * box.width,
                            box.y - offset.y + i / 2 * box.height};
        kwr_place place = kwr_cell_at(&layer->shape, corner);
        area = kwr_rect_unite(area, (kwr_rect){place.column - 1, place.row - 1, 3, 3});
    }
    return kwr_rect_intersect(area, kwr_tile_layer_area(layer));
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

static kwr_status set_up(kwr_engine *engine, mesh_object *mesh, const kwr_mesh_desc *desc) {
    KWR_TRY(kwr_check_fixed(engine, "radius", desc->radius, 0, INT32_MAX));
    mesh->radius = desc->radius;
    kwr_box bounds = desc->bounds;
    bool bounded = bounds.width || bounds.height;
    if (!bounded && !desc->surface_count)
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "a mesh needs bounds, or a layer to take them from");
    if (bounded) KWR_TRY(check_bounds(engine, bounds));
    if (desc->surface_count) {
        KWR_TRY(kwr_surfaces_read(engine, desc->surfaces, desc->surface_count, &mesh->surfaces));
        const kwr_tile_layer *layer = kwr_surface_layer(engine, mesh->surfaces.list.items);
        if (bounded) mesh->surfaces.area = cells_under(layer, bounds);
        else KWR_TRY(kwr_tile_layer_clip(engine, layer, NULL, &mesh->surfaces.area));
        KWR_TRY(kwr_surfaces_check_area(engine, mesh->surfaces.area));
        if (!bounded) bounds = box_of_cells(layer, mesh->surfaces.area);
        KWR_TRY(check_bounds(engine, bounds));
    }
    mesh->origin = (kwr_point){KWR_PIXELS((bounds.x + bounds.width / 2) >> 16),
                               KWR_PIXELS((bounds.y + bounds.height / 2) >> 16)};
    KWR_TRY(kwr_loops_open_box(engine, &mesh->obstacles, mesh->origin, bounds));
    KWR_TRY(kwr_loops_add_obstacles(engine, &mesh->obstacles, mesh->origin, desc));
    return bring_up_to_date(engine, mesh);
}

kwr_status kwr_mesh_create(kwr_engine *engine, kwr_scene scene, const kwr_mesh_desc *desc,
                           kwr_mesh *out) {
    out->id = 0;
    kwr_mesh_desc ours = KWR_MESH_DESC;
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_mesh_desc"));
    kwr_object *owner = kwr_object_find(engine, scene.id, KWR_KIND_SCENE);
    if (!owner) return KWR_ERR_HANDLE;
    mesh_object *mesh = kwr_object_create(engine, &kwr_mesh_kind, owner);
    if (!mesh) return KWR_ERR_MEMORY;
    kwr_status status = set_up(engine, mesh, &ours);
    if (status == KWR_OK) out->id = mesh->object.id;
    else kwr_object_discard(engine, &mesh->object);
    return status;
}

static kwr_status find_ready(kwr_engine *engine, kwr_mesh mesh, mesh_object **out) {
    *out = kwr_object_find(engine, mesh.id, KWR_KIND_MESH);
    return *out ? bring_up_to_date(engine, *out) : KWR_ERR_HANDLE;
}

/* Moves a vertex that is too near an obstacle straight to where the agent fits, if it can. */
static bool step_clear(mesh_object *mesh, kwr_vertex *vertex) {
    kwr_vertex from = *vertex;
    if (kwr_floor_region(walkable(mesh), from)) return true;
    return kwr_floor_nearest(walkable(mesh), 0, CLEARING_REACH * growth_of(mesh) + GRAZE, vertex) &&
           kwr_floor_search(&mesh->bare, from, *vertex) &&
           mesh->bare.corners.items[KWR_START_CORNER].parent == KWR_GOAL_CORNER;
}

static bool stands_on(kwr_floor *floor, kwr_vertex *vertex) {
    return kwr_floor_region(floor, *vertex) || kwr_floor_nearest(floor, 0, GRAZE, vertex);
}

typedef struct route {
    kwr_point *points;
    uint32_t capacity;
    kwr_path_result *result;
    kwr_vertex last;
} route;

static void go_to(route *way, kwr_vertex vertex, kwr_point point) {
    if (way->result->count && kwr_same_vertex(vertex, way->last)) return;
    if (way->result->count)
        way->result->cost = way->result->length += kwr_vertex_distance(way->last, vertex);
    if (way->result->count < way->capacity) way->points[way->result->count] = point;
    way->result->count++;
    way->last = vertex;
}

kwr_status kwr_mesh_find(kwr_engine *engine, kwr_mesh mesh, const kwr_mesh_path_desc *desc,
                         kwr_point *points, uint32_t capacity, kwr_path_result *out) {
    *out = (kwr_path_result){.outcome = KWR_PATH_NONE};
    kwr_mesh_path_desc ours = KWR_MESH_PATH_DESC;
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_mesh_path_desc"));
    KWR_TRY(kwr_check_point(engine, "the start", ours.start));
    KWR_TRY(kwr_check_point(engine, "the goal", ours.goal));
    mesh_object *found = NULL;
    KWR_TRY(find_ready(engine, mesh, &found));
    kwr_floor *floor = walkable(found);
    kwr_vertex start = kwr_vertex_of(found->origin, ours.start),
               goal = kwr_vertex_of(found->origin, ours.goal);
    if (!stands_on(&found->bare, &start))
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "the start, at %lld, %lld, is inside an obstacle or out of bounds",
                        (long long)(ours.start.x >> 16), (long long)(ours.start.y >> 16));
    kwr_vertex clear = start;
    if (!step_clear(found, &clear)) return KWR_OK;
    bool arrives = kwr_floor_search(floor, clear, goal);
    if (!arrives && !(ours.nearest &&
                      kwr_floor_nearest(floor, kwr_floor_region(floor, clear), INT32_MAX, &goal) &&
                      kwr_floor_search(floor, clear, goal)))
        return KWR_OK;

    out->outcome = arrives ? KWR_PATH_FOUND : KWR_PATH_NEAREST;
    route way = {points, points ? capacity : 0, out, start};
    go_to(&way, start, ours.start);
    const kwr_corner *corners = floor->corners.items;
    for (uint32_t at = KWR_START_CORNER; at != KWR_GOAL_CORNER; at = corners[at].parent)
        go_to(&way, corners[at].at, kwr_point_of(found->origin, corners[at].at));
    go_to(&way, goal, arrives ? ours.goal : kwr_point_of(found->origin, goal));
    return KWR_OK;
}

kwr_status kwr_mesh_is_open(kwr_engine *engine, kwr_mesh mesh, kwr_point point, bool *out) {
    mesh_object *found = NULL;
    KWR_TRY(kwr_check_point(engine, "the point", point));
    KWR_TRY(find_ready(engine, mesh, &found));
    *out = kwr_floor_region(walkable(found), kwr_vertex_of(found->origin, point)) != 0;
    return KWR_OK;
}

kwr_status kwr_mesh_triangles(kwr_engine *engine, kwr_mesh mesh, kwr_point *points,
                              uint32_t capacity, uint32_t *count) {
    *count = 0;
    mesh_object *found = NULL;
    KWR_TRY(find_ready(engine, mesh, &found));
    const kwr_floor *floor = walkable(found);
    for (uint32_t edge = 0; edge < floor->mesh.edge_count; edge++) {
        if (!floor->regions[edge / 3]) continue;
        if (points && *count < capacity)
            points[*count] = kwr_point_of(found->origin, kwr_edge_start(&floor->mesh, edge));
        ++*count;
    }
    return KWR_OK;
}

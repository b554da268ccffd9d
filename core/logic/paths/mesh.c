/* The calls of navigation meshes: see mesh.h. */
#include "logic/paths/mesh.h"

#include "base/io.h"
#include "logic/paths/fields.h"
#include "logic/paths/kinds.h"
#include "scene/map/map.h"

enum {
    GRAZE = 8, /* In units: a start no deeper in an obstacle has only been rounded into it. */
    CLEARING_REACH = 4 /* In radii: how far a start may step to get clear. */
};

static void release_mesh(kwr_engine *engine, kwr_object *object) {
    kwr_mesh_object *mesh = (kwr_mesh_object *)object;
    kwr_mesh_drop_caches(engine, mesh);
    kwr_free(engine, mesh->added.items);
    kwr_free(engine, mesh->obstacles.items);
    kwr_surfaces_free(engine, &mesh->surfaces);
}

static bool in_reach_and_closed(const kwr_loop_segment *segments, uint32_t count) {
    uint64_t balance = 0;
    for (uint32_t i = 0; i < count; i++) {
        for (int end = 0; end < 2; end++) {
            kwr_vertex vertex = end ? segments[i].to : segments[i].from;
            if (!kwr_within(vertex.x, KWR_OBSTACLE_REACH) ||
                !kwr_within(vertex.y, KWR_OBSTACLE_REACH))
                return false;
        }
        if (kwr_same_vertex(segments[i].from, segments[i].to)) return false;
        balance += kwr_segment_balance(segments[i]);
    }
    return !balance;
}

/* Each added obstacle must be closed by itself, as it may be taken away. */
static bool has_sound_obstacles(const kwr_mesh_object *mesh) {
    uint32_t end = mesh->obstacles.count;
    for (uint32_t i = mesh->added.count; i--;) {
        uint32_t count = mesh->added.items[i].segments;
        if (count >= end || !in_reach_and_closed(mesh->obstacles.items + end - count, count))
            return false;
        end -= count;
    }
    return end && in_reach_and_closed(mesh->obstacles.items, end);
}

static void transfer_mesh(kwr_io *io, kwr_object *object) {
    kwr_mesh_object *mesh = (kwr_mesh_object *)object;
    kwr_io_point(io, &mesh->origin);
    KWR_IO(io, mesh->radius);
    KWR_IO_ARRAY(io, mesh->obstacles, sizeof(kwr_loop_segment));
    kwr_io_integers(io, mesh->obstacles.items, 4 * (size_t)mesh->obstacles.count, sizeof(int32_t));
    kwr_surfaces_transfer(io, &mesh->surfaces);

    if (kwr_io_has(io, 2)) {
        KWR_IO(io, mesh->last_id);
        KWR_IO_ARRAY(io, mesh->added, sizeof(kwr_added_obstacle));
        kwr_io_integers(io, mesh->added.items, 2 * (size_t)mesh->added.count, sizeof(uint32_t));
    }
    if (kwr_io_restoring(io)) kwr_io_check(io, mesh->radius >= 0 && has_sound_obstacles(mesh));
}

const kwr_kind kwr_mesh_kind = {
    .code = KWR_KIND_MESH,
    .size = sizeof(kwr_mesh_object),
    .owners = KWR_KIND_BIT(KWR_KIND_SCENE),
    .transfer = KWR_TRANSFER(transfer_mesh),
    .release = release_mesh,
};

static kwr_navmesh *walkable(kwr_mesh_object *mesh) {
    return kwr_mesh_growth(mesh) ? &mesh->grown : &mesh->bare;
}

kwr_status kwr_mesh_create(kwr_engine *engine, kwr_scene scene, const kwr_mesh_desc *desc,
                           kwr_mesh *out) {
    out->id = 0;
    kwr_mesh_desc ours = KWR_MESH_DESC;
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_mesh_desc"));
    kwr_object *owner = kwr_object_find(engine, scene.id, KWR_KIND_SCENE);
    if (!owner) return KWR_ERR_HANDLE;
    kwr_mesh_object *mesh = kwr_object_create(engine, &kwr_mesh_kind, owner);
    if (!mesh) return KWR_ERR_MEMORY;
    kwr_status status = kwr_mesh_set_up(engine, mesh, &ours, NULL);
    if (status == KWR_OK) status = kwr_mesh_update(engine, mesh);
    if (status == KWR_OK) out->id = mesh->object.id;
    else kwr_object_discard(engine, &mesh->object);
    return status;
}

kwr_status kwr_mesh_renew(kwr_engine *engine, kwr_mesh mesh, const kwr_mesh_desc *desc,
                          bool keeps_obstacles) {
    kwr_mesh_object *found = kwr_object_find(engine, mesh.id, KWR_KIND_MESH);
    if (!found) return KWR_ERR_HANDLE;
    kwr_mesh_object fresh = {.object = found->object, .last_id = found->last_id};
    kwr_status status = kwr_mesh_set_up(engine, &fresh, desc, &found->surfaces);
    if (status == KWR_OK) status = kwr_mesh_copy_obstacles(engine, &fresh, found, keeps_obstacles);
    if (status != KWR_OK) {
        release_mesh(engine, &fresh.object);
        return status;
    }

    fresh.added = found->added;
    found->added.items = NULL;
    release_mesh(engine, &found->object);
    *found = fresh;
    return KWR_OK;
}

kwr_status kwr_mesh_add_obstacle(kwr_engine *engine, kwr_mesh mesh, const kwr_obstacle *obstacle,
                                 uint32_t *id) {
    *id = 0;
    kwr_mesh_object *found = kwr_object_find(engine, mesh.id, KWR_KIND_MESH);
    if (!found) return KWR_ERR_HANDLE;
    if (found->last_id == UINT32_MAX)
        return kwr_fail(engine, KWR_ERR_LIMIT, "the mesh has no ids left for obstacles");
    if (!KWR_RESERVE(engine, found->added, 1)) return KWR_ERR_MEMORY;

    uint32_t before = found->obstacles.count;
    kwr_mesh_desc desc = {sizeof desc, .obstacles = obstacle, .obstacle_count = 1};
    kwr_status status = kwr_loops_add_obstacles(engine, &found->obstacles, found->origin, &desc);
    if (status != KWR_OK) {
        found->obstacles.count = before;
        return status;
    }

    *id = ++found->last_id;
    found->added.items[found->added.count++] =
        (kwr_added_obstacle){*id, found->obstacles.count - before};
    found->runs.count = 0;
    return KWR_OK;
}

kwr_status kwr_mesh_remove_obstacle(kwr_engine *engine, kwr_mesh mesh, uint32_t id) {
    kwr_mesh_object *found = kwr_object_find(engine, mesh.id, KWR_KIND_MESH);
    if (!found) return KWR_ERR_HANDLE;
    uint32_t at = found->added.count, later = 0;
    for (; at && found->added.items[at - 1].id != id; at--)
        later += found->added.items[at - 1].segments;
    if (!at) return kwr_fail(engine, KWR_ERR_MISSING, "the mesh has no obstacle %u", (unsigned)id);

    kwr_added_obstacle *gone = &found->added.items[at - 1];
    kwr_loop_segment *rest = found->obstacles.items + found->obstacles.count - later;
    memmove(rest - gone->segments, rest, later * sizeof *rest);
    found->obstacles.count -= gone->segments;
    memmove(gone, gone + 1, (found->added.count-- - at) * sizeof *gone);
    found->runs.count = 0;
    return KWR_OK;
}

static kwr_status place_start(kwr_engine *engine, kwr_mesh_object *mesh, kwr_point start,
                              kwr_vertex *out) {
    *out = kwr_vertex_of(mesh->origin, start);
    if (kwr_navmesh_region(&mesh->bare, *out) || kwr_navmesh_nearest(&mesh->bare, 0, GRAZE, out))
        return KWR_OK;
    return kwr_fail(engine, KWR_ERR_ARGUMENT,
                    "the start, at %lld, %lld, is inside an obstacle or out of bounds",
                    (long long)(start.x >> 16), (long long)(start.y >> 16));
}

/* With a `start`, it also gives the vertex for that. Nothing in a query fails after this. */
static kwr_status find_ready(kwr_engine *engine, kwr_mesh id, const kwr_point *start,
                             kwr_vertex *vertex, kwr_mesh_object **out) {
    kwr_mesh_object *mesh = *out = kwr_object_find(engine, id.id, KWR_KIND_MESH);
    if (!mesh) return KWR_ERR_HANDLE;
    kwr_mesh_object before = {.radius = 0};
    kwr_status status = kwr_mesh_follow_grounds(engine, mesh, &before);
    if (status == KWR_OK) status = kwr_mesh_update(engine, mesh);
    if (status == KWR_OK && start) status = place_start(engine, mesh, *start, vertex);
    if (status != KWR_OK) kwr_mesh_undo_following(engine, mesh, &before);
    kwr_free(engine, before.obstacles.items);
    return status;
}

/* Moves a vertex that is too near an obstacle straight to where the agent fits, if it can. */
static bool step_clear(kwr_mesh_object *mesh, kwr_vertex *vertex) {
    kwr_vertex from = *vertex;
    if (kwr_navmesh_region(walkable(mesh), from)) return true;
    return kwr_navmesh_nearest(walkable(mesh), 0, CLEARING_REACH * kwr_mesh_growth(mesh) + GRAZE,
                               vertex) &&
           kwr_navmesh_search(&mesh->bare, from, *vertex) &&
           mesh->bare.start.parent == &mesh->bare.goal;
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

/* Obstacles grow by a hair less than the radius, and are rounded. Where there is room, a turn is
 * put a little further out, so that a body of that radius does not even brush the wall. */
static kwr_point point_beside(kwr_mesh_object *mesh, const kwr_nav_corner *corner) {
    enum { MARGIN = 4 };
    kwr_navmesh *navmesh = walkable(mesh);
    if (navmesh == &mesh->bare || corner == &navmesh->start)
        return kwr_point_of(mesh->origin, corner->at);
    kwr_vertex in = kwr_vertex_minus(corner->at, corner->before);
    kwr_vertex out = kwr_vertex_minus(corner->after, corner->at);
    kwr_vec a = kwr_polar_of((kwr_point){-in.y, in.x}).unit,
            b = kwr_polar_of((kwr_point){-out.y, out.x}).unit;
    kwr_vec away = kwr_polar_of((kwr_point){(int64_t)a.x + b.x, (int64_t)a.y + b.y}).unit;

    for (int margin = MARGIN; margin; margin /= 2) {
        kwr_point step = kwr_times(away, margin);
        kwr_vertex beside = {corner->at.x + (int32_t)step.x, corner->at.y + (int32_t)step.y};
        kwr_vertex beyond = {beside.x + (int32_t)step.x, beside.y + (int32_t)step.y};
        if (kwr_navmesh_region(navmesh, margin > 1 ? beyond : beside))
            return kwr_point_of(mesh->origin, beside);
    }
    return kwr_point_of(mesh->origin, corner->at);
}

kwr_status kwr_mesh_find(kwr_engine *engine, kwr_mesh mesh, const kwr_mesh_path_desc *desc,
                         kwr_point *points, uint32_t capacity, kwr_path_result *out) {
    *out = (kwr_path_result){.outcome = KWR_PATH_NONE};
    kwr_mesh_path_desc ours = KWR_MESH_PATH_DESC;
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_mesh_path_desc"));
    KWR_CHECK_FIELDS(&ours, KWR_MESH_PATH_FIELDS);
    kwr_mesh_object *found = NULL;
    kwr_vertex start = {0, 0};
    KWR_TRY(find_ready(engine, mesh, &ours.start, &start, &found));

    kwr_navmesh *navmesh = walkable(found);
    kwr_vertex goal = kwr_vertex_of(found->origin, ours.goal);
    kwr_vertex clear = start;
    if (!step_clear(found, &clear)) return KWR_OK;
    bool arrives = kwr_navmesh_search(navmesh, clear, goal);
    if (!arrives &&
        !(ours.nearest &&
          kwr_navmesh_nearest(navmesh, kwr_navmesh_region(navmesh, clear), INT32_MAX, &goal) &&
          kwr_navmesh_search(navmesh, clear, goal)))
        return KWR_OK;

    out->outcome = arrives ? KWR_PATH_FOUND : KWR_PATH_NEAREST;
    route way = {points, points ? capacity : 0, out, start};
    go_to(&way, start, ours.start);
    for (const kwr_nav_corner *corner = &navmesh->start; corner != &navmesh->goal;
         corner = corner->parent)
        go_to(&way, corner->at, point_beside(found, corner));
    go_to(&way, goal, arrives ? ours.goal : kwr_point_of(found->origin, goal));
    return KWR_OK;
}

kwr_status kwr_mesh_is_open(kwr_engine *engine, kwr_mesh mesh, kwr_point point, bool *out) {
    kwr_mesh_object *found = NULL;
    KWR_TRY(kwr_check_point(engine, "the point", point));
    KWR_TRY(find_ready(engine, mesh, NULL, NULL, &found));
    *out = kwr_navmesh_region(walkable(found), kwr_vertex_of(found->origin, point)) != 0;
    return KWR_OK;
}

kwr_status kwr_mesh_triangles(kwr_engine *engine, kwr_mesh mesh, kwr_point *points,
                              uint32_t capacity, uint32_t *count) {
    *count = 0;
    kwr_mesh_object *found = NULL;
    KWR_TRY(find_ready(engine, mesh, NULL, NULL, &found));

    const kwr_navmesh *navmesh = walkable(found);
    for (uint32_t i = 0; i < kwr_sector_count(navmesh); i++) {
        const kwr_sector *sector = &navmesh->sectors[i];
        for (uint32_t edge = 0; edge < sector->triangles.edge_count; edge++) {
            if (!sector->parts[edge / 3]) continue;
            if (points && *count < capacity)
                points[*count] =
                    kwr_point_of(found->origin, kwr_edge_start(&sector->triangles, edge));
            ++*count;
        }
    }
    return KWR_OK;
}

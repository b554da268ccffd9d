/* Finds the triangles at a place in a navigation mesh, and the nearest open place. */
#include "logic/paths/navmesh.h"

typedef struct listing {
    const kwr_navmesh *navmesh;
    kwr_located *out;
    uint32_t count;
} listing;

static uint32_t region_of(const kwr_navmesh *navmesh, const kwr_sector *sector, uint32_t edge) {
    return navmesh->regions.items[sector->first_part + sector->parts[edge / 3]];
}

static void list_if_open(listing *list, const kwr_sector *sector, uint32_t edge) {
    if (edge == KWR_NO_EDGE || !sector->parts[edge / 3]) return;
    list->out[list->count++] =
        (kwr_located){&sector->edges[edge - edge % 3], region_of(list->navmesh, sector, edge)};
}

static void locate_in(listing *list, const kwr_sector *sector, kwr_vertex at) {
    const kwr_triangles *mesh = &sector->triangles;
    uint32_t first = kwr_triangles_locate(mesh, 0, at);
    for (uint32_t start = first; start < first + 3; start++) {
        if (!kwr_same_vertex(kwr_edge_start(mesh, start), at)) continue;
        uint32_t edge = start;
        do {
            list_if_open(list, sector, edge);
            edge = mesh->edges[kwr_prior_edge(edge)].twin;
        } while (edge != start);
        return;
    }

    list_if_open(list, sector, first);
    for (uint32_t edge = first; edge < first + 3; edge++)
        if (!kwr_edge_side(mesh, edge, at)) list_if_open(list, sector, mesh->edges[edge].twin);
}

bool kwr_navmesh_on_border(const kwr_navmesh *navmesh, kwr_vertex at) {
    return (at.x - navmesh->low.x) % navmesh->side == 0 ||
           (at.y - navmesh->low.y) % navmesh->side == 0;
}

uint32_t kwr_navmesh_locate(const kwr_navmesh *navmesh, kwr_vertex at, kwr_located *out) {
    listing list = {navmesh, out, 0};
    int32_t column = (at.x - navmesh->low.x) / navmesh->side;
    int32_t row = (at.y - navmesh->low.y) / navmesh->side;

    /* On a border it is in the sectors before, too. */
    for (int32_t y = kwr_max(row - 1, 0); y <= kwr_min(row, navmesh->rows - 1); y++)
        for (int32_t x = kwr_max(column - 1, 0); x <= kwr_min(column, navmesh->columns - 1); x++) {
            const kwr_sector *sector = &navmesh->sectors[y * navmesh->columns + x];
            if (kwr_square_has(sector->square, at)) locate_in(&list, sector, at);
        }
    return list.count;
}

uint32_t kwr_navmesh_region(kwr_navmesh *navmesh, kwr_vertex at) {
    kwr_located *found = navmesh->goal_triangles.items;
    return kwr_navmesh_locate(navmesh, at, found) ? found->region : 0;
}

static kwr_vertex nearest_on(kwr_vertex a, kwr_vertex b, kwr_vertex at) {
    int64_t whole = kwr_squared_distance(a, b);
    int64_t part = kwr_dot(kwr_vertex_minus(b, a), kwr_vertex_minus(at, a));
    return part <= 0 ? a : part >= whole ? b : kwr_vertex_between(a, b, part, whole);
}

static int64_t squared_distance_to_box(kwr_vertex a, kwr_vertex b, kwr_vertex at) {
    kwr_vertex on_box = {kwr_clamp(at.x, kwr_min(a.x, b.x), kwr_max(a.x, b.x)),
                         kwr_clamp(at.y, kwr_min(a.y, b.y), kwr_max(a.y, b.y))};
    return kwr_squared_distance(on_box, at);
}

typedef struct nearest_wall {
    int64_t squared_distance;
    const kwr_nav_corner *wall;
    uint32_t region;
    kwr_vertex at;
} nearest_wall;

static void search_sector(const kwr_navmesh *navmesh, const kwr_sector *sector, uint32_t region,
                          kwr_vertex at, nearest_wall *best) {
    for (uint32_t i = 0; i < sector->corners.count; i++) {
        const kwr_nav_corner *wall = &sector->corners.items[i];
        uint32_t its = region_of(navmesh, sector, (uint32_t)(wall->wall_in - sector->edges));
        if (kwr_nav_twin(wall->wall_in) || (region && its != region) ||
            squared_distance_to_box(wall->before, wall->at, at) >= best->squared_distance)
            continue;

        kwr_vertex on_wall = nearest_on(wall->before, wall->at, at);
        int64_t squared = kwr_squared_distance(on_wall, at);
        if (squared < best->squared_distance) *best = (nearest_wall){squared, wall, its, on_wall};
    }
}

/* A rounded point of a wall may be just inside it. This finds an open one beside it, or, where the
 * ground is too thin for that, the wall's nearer end. */
static kwr_vertex open_vertex_near(kwr_navmesh *navmesh, const nearest_wall *found) {
    static const kwr_vertex nudges[] = {{0, 0}, {1, 0},  {0, 1},  {-1, 0}, {0, -1},
                                        {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    kwr_vertex a = found->wall->before, b = found->wall->at;
    for (size_t i = 0; i < KWR_COUNT(nudges); i++) {
        kwr_vertex nudged = kwr_vertex_plus(found->at, nudges[i]);
        if (kwr_orient(a, b, nudged) >= 0 && kwr_navmesh_region(navmesh, nudged) == found->region)
            return nudged;
    }
    return kwr_squared_distance(found->at, a) < kwr_squared_distance(found->at, b) ? a : b;
}

bool kwr_navmesh_nearest(kwr_navmesh *navmesh, uint32_t region, int32_t reach, kwr_vertex *at) {
    nearest_wall best = {.squared_distance = (int64_t)reach * reach};
    for (uint32_t i = 0; i < kwr_sector_count(navmesh); i++) {
        const kwr_sector *sector = &navmesh->sectors[i];
        if (squared_distance_to_box(sector->square.low, sector->square.high, *at) <
            best.squared_distance)
            search_sector(navmesh, sector, region, *at, &best);
    }
    if (best.wall) *at = open_vertex_near(navmesh, &best);
    return best.wall != NULL;
}

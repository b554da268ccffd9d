/* Joins the sectors of a navigation mesh, and finds places in it. */
#include "logic/paths/navmesh.h"

/* In units. Small meshes have up to 8 sectors a side, and vast ones up to 64. */
enum { SMALLEST_SIDE = 64 * 256, USUAL_SIDE = 256 * 256, FEW = 8, MOST = 64 };
/* Borders lie off the whole pixels that walls are usually on. */
enum { BORDER_OFFSET = 93 };

kwr_status kwr_navmesh_open(kwr_engine *engine, kwr_navmesh *navmesh, kwr_square area,
                            int32_t least_side) {
    kwr_vertex low = {area.low.x - BORDER_OFFSET, area.low.y - BORDER_OFFSET};
    kwr_vertex size = kwr_vertex_minus(area.high, low);
    int32_t side = SMALLEST_SIDE, longest = kwr_max(size.x, size.y);
    while (side < least_side || longest / side > (side < USUAL_SIDE ? FEW : MOST)) side *= 2;
    *navmesh = (kwr_navmesh){.low = low, .side = side};

    int32_t columns = size.x / side + 1, rows = size.y / side + 1;
    navmesh->sectors = kwr_alloc(engine, (size_t)columns * (size_t)rows, sizeof(kwr_sector));
    if (!navmesh->sectors) return KWR_ERR_MEMORY;
    navmesh->columns = columns;
    navmesh->rows = rows;
    for (int32_t i = 0; i < columns * rows; i++) {
        kwr_vertex corner = {low.x + i % columns * side, low.y + i / columns * side};
        navmesh->sectors[i].square = (kwr_square){corner, {corner.x + side, corner.y + side}};
    }
    return KWR_OK;
}

void kwr_navmesh_free(kwr_engine *engine, kwr_navmesh *navmesh) {
    for (uint32_t i = 0; i < kwr_sector_count(navmesh); i++)
        kwr_sector_free(engine, &navmesh->sectors[i]);
    void *blocks[] = {navmesh->sectors,
                      navmesh->regions.items,
                      navmesh->heap.items,
                      navmesh->start_triangles.items,
                      navmesh->goal_triangles.items,
                      navmesh->cones.items};
    for (size_t i = 0; i < KWR_COUNT(blocks); i++) kwr_free(engine, blocks[i]);
    *navmesh = (kwr_navmesh){.side = 0};
}

/* NULL beyond the mesh. */
static kwr_sector *sector_at(const kwr_navmesh *navmesh, int64_t column, int64_t row) {
    bool inside = column >= 0 && column < navmesh->columns && row >= 0 && row < navmesh->rows;
    return inside ? &navmesh->sectors[row * navmesh->columns + column] : NULL;
}

static kwr_sector *sector_near(const kwr_navmesh *navmesh, const kwr_sector *sector, int across,
                               int down) {
    int32_t index = (int32_t)(sector - navmesh->sectors);
    return sector_at(navmesh, index % navmesh->columns + across, index / navmesh->columns + down);
}

static kwr_sector *neighbor(const kwr_navmesh *navmesh, const kwr_sector *sector, int side) {
    int way = side & 1 ? 1 : -1;
    return sector_near(navmesh, sector, side / 2 ? 0 : way, side / 2 ? way : 0);
}

/* Also if only a neighbour's vertices on their border have changed. */
static kwr_status triangulate_if_changed(kwr_engine *engine, const kwr_navmesh *navmesh,
                                         kwr_sector *sector, int32_t outside) {
    const kwr_vertices *across[KWR_SECTOR_SIDES] = {0};
    bool affected = sector->changed;
    for (int side = 0; side < KWR_SECTOR_SIDES; side++) {
        const kwr_sector *other = neighbor(navmesh, sector, side);
        if (other) across[side] = &other->borders[side ^ 1];
        affected |= other && other->changed;
    }
    if (!affected) return KWR_OK;

    uint64_t borders = 0;
    for (int side = 0; side < KWR_SECTOR_SIDES; side++)
        if (across[side])
            borders =
                kwr_hash(across[side]->items, across[side]->count * sizeof(kwr_vertex), borders);
    if (!sector->changed && borders == sector->triangulated_for) return KWR_OK;
    sector->triangulated_for = borders;
    sector->relinked = true;
    return kwr_sector_triangulate(engine, sector, outside, across);
}

/* Where an edge is open on both sides of a border, it becomes a way through. */
static void join_side(const kwr_sector *sector, const kwr_sector *other, int side) {
    const uint32_t *ours = sector->portals[side].items, *theirs = other->portals[side ^ 1].items;
    uint32_t our_count = sector->portals[side].count, their_count = other->portals[side ^ 1].count;
    for (uint32_t i = 0; i < our_count; i++) kwr_nav_set_twin(&sector->edges[ours[i]], NULL);
    for (uint32_t j = 0; j < their_count; j++) kwr_nav_set_twin(&other->edges[theirs[j]], NULL);

    for (uint32_t i = 0, j = 0; i < our_count && j < their_count;) {
        kwr_nav_edge *edge = &sector->edges[ours[i]], *twin = &other->edges[theirs[j]];
        int64_t here = kwr_vertex_order(kwr_nav_start(edge)),
                there = kwr_vertex_order(kwr_nav_end(twin));
        if (here == there) {
            kwr_nav_set_twin(edge, twin);
            kwr_nav_set_twin(twin, edge);
        }
        i += here <= there;
        j += there <= here;
    }
}

static void find_corner(kwr_nav_corner *corner) {
    if (kwr_nav_twin(corner->wall_in)) return;
    kwr_nav_edge *out = kwr_nav_next(corner->wall_in);
    while (kwr_nav_twin(out)) out = kwr_nav_next(kwr_nav_twin(out));
    corner->wall_out = out;
    corner->after = kwr_nav_end(out);
    if (kwr_orient(corner->before, corner->at, corner->after) >= 0) return;

    for (kwr_nav_edge *edge = kwr_nav_next(corner->wall_in);;
         edge = kwr_nav_next(kwr_nav_twin(edge))) {
        kwr_nav_next(edge)->corner = corner;
        if (edge == out) return;
    }
}

/* The triangles around a corner on the border belong to up to four sectors. */
static void find_corners(const kwr_navmesh *navmesh, const kwr_sector *sector) {
    for (int i = 0; i < 9; i++) {
        const kwr_sector *near = sector_near(navmesh, sector, i % 3 - 1, i / 3 - 1);
        for (uint32_t j = 0; near && j < near->triangles.edge_count; j++)
            if (kwr_square_has(sector->square, near->edges[j].apex)) near->edges[j].corner = NULL;
    }
    for (int i = 0; i < 9; i++) {
        const kwr_sector *near = sector_near(navmesh, sector, i % 3 - 1, i / 3 - 1);
        for (uint32_t j = 0; near && j < near->corners.count; j++)
            if (kwr_square_has(sector->square, near->corners.items[j].at))
                find_corner(&near->corners.items[j]);
    }
}

static uint32_t part_of(const kwr_sector *sector, uint32_t edge) {
    return sector->first_part + sector->parts[edge / 3];
}

static uint32_t root_of(uint32_t *parents, uint32_t part) {
    while (parents[part] != part) part = parents[part] = parents[parents[part]];
    return part;
}

/* A union-find over the sectors' parts, which are few beside their triangles. */
static void join_regions(kwr_navmesh *navmesh) {
    uint32_t *parents = navmesh->regions.items;
    for (uint32_t i = 0; i < navmesh->regions.count; i++) parents[i] = i;
    for (uint32_t i = 0; i < kwr_sector_count(navmesh); i++)
        for (int side = 1; side < KWR_SECTOR_SIDES; side += 2) {
            const kwr_sector *sector = &navmesh->sectors[i],
                             *other = neighbor(navmesh, sector, side);
            for (uint32_t j = 0; other && j < sector->portals[side].count; j++) {
                uint32_t edge = sector->portals[side].items[j];
                const kwr_nav_edge *twin = kwr_nav_twin(&sector->edges[edge]);
                if (!twin) continue;
                uint32_t root = root_of(parents, part_of(sector, edge));
                parents[root_of(parents, part_of(other, (uint32_t)(twin - other->edges)))] = root;
            }
        }
    for (uint32_t i = 0; i < navmesh->regions.count; i++) parents[i] = root_of(parents, i);
}

static kwr_status make_room(kwr_engine *engine, kwr_navmesh *navmesh) {
    uint32_t parts = 0, triangles = 1, corners = 2;
    for (uint32_t i = 0; i < kwr_sector_count(navmesh); i++) {
        kwr_sector *sector = &navmesh->sectors[i];
        sector->first_part = parts;
        parts += sector->part_count;
        triangles += sector->open_count;
        corners += sector->corners.count;
    }

    navmesh->regions.count = 0;
    if (!KWR_RESERVE(engine, navmesh->regions, parts + 1) ||
        !KWR_RESERVE(engine, navmesh->heap, corners) ||
        !KWR_RESERVE(engine, navmesh->start_triangles, triangles) ||
        !KWR_RESERVE(engine, navmesh->goal_triangles, triangles) ||
        !KWR_RESERVE(engine, navmesh->cones, triangles))
        return KWR_ERR_MEMORY;
    navmesh->regions.count = parts + 1;
    return KWR_OK;
}

kwr_status kwr_navmesh_update(kwr_engine *engine, kwr_navmesh *navmesh, int32_t outside) {
    kwr_sector *first = navmesh->sectors, *end = first + kwr_sector_count(navmesh);
    for (kwr_sector *sector = first; sector < end; sector++)
        KWR_TRY(triangulate_if_changed(engine, navmesh, sector, outside));

    for (kwr_sector *sector = first; sector < end; sector++)
        for (int side = 0; sector->relinked && side < KWR_SECTOR_SIDES; side++)
            if (neighbor(navmesh, sector, side))
                join_side(sector, neighbor(navmesh, sector, side), side);
    for (kwr_sector *sector = first; sector < end; sector++) {
        if (sector->relinked) find_corners(navmesh, sector);
        sector->changed = sector->relinked = false;
    }

    KWR_TRY(make_room(engine, navmesh));
    join_regions(navmesh);
    return KWR_OK;
}

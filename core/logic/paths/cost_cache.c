#include "logic/paths/cost_cache.h"

#include "logic/geometry/cells.h"

kwr_status kwr_cost_cache_open(kwr_engine *engine, kwr_cost_cache *costs,
                               const kwr_surfaces *surfaces) {
    const kwr_tile_layer *layer = kwr_surface_layer(engine, surfaces->list.items);
    if (!layer) return KWR_ERR_HANDLE;
    KWR_TRY(kwr_surfaces_check_area(engine, surfaces->area));
    kwr_rect over = kwr_chunks_over(surfaces->area);
    costs->grid.lattice = kwr_lattice_of(&layer->shape);
    costs->grid.area = surfaces->area;
    costs->chunk_stamps =
        kwr_alloc(engine, (size_t)over.width * (size_t)over.height, sizeof(uint64_t));
    if (!costs->chunk_stamps) return KWR_ERR_MEMORY;
    return kwr_cost_grid_open(engine, &costs->grid, surfaces->costs.items, surfaces->costs.count);
}

void kwr_cost_cache_free(kwr_engine *engine, kwr_cost_cache *costs) {
    kwr_cost_grid_free(engine, &costs->grid);
    kwr_free(engine, costs->chunk_stamps);
}

typedef struct grading {
    kwr_cost_grid *grid;
    const kwr_surfaces *surfaces;
    kwr_walls *walls; /* NULL if there are none. */
    const kwr_tile_layer *layers[KWR_PATH_MAX_SURFACES];
    const kwr_chunk *chunks[KWR_PATH_MAX_SURFACES]; /* Of those that match the grid. */
    uint8_t near[KWR_PATH_MAX_SURFACES];            /* The surfaces that reach into the chunk. */
    uint32_t near_count;
    bool first_is_boundless; /* Then its empty cells must not count in the other maps. */
} grading;

static bool matches_grid(const kwr_surface *surface) {
    return !surface->ground || surface->ground == KWR_NO_GROUND;
}

/* The last surface with a grade decides. Between the maps all is solid. */
static uint8_t grade_by_surfaces(const grading *work, kwr_place place) {
    const kwr_surface *list = work->surfaces->list.items;
    uint8_t grade = KWR_GRADE_NONE;
    bool has_ground = false, is_in_other_map = false;
    for (uint32_t n = work->near_count; n-- && (grade == KWR_GRADE_NONE || !has_ground);) {
        const uint32_t i = work->near[n], ground = list[i].ground;
        kwr_place own = place;
        const kwr_chunk *chunk = work->chunks[i];
        if (!matches_grid(&list[i])) {
            own = kwr_cell_on(work->layers[ground], work->layers[0], place);
            chunk = kwr_chunk_of(&work->layers[i]->cells, own.column, own.row);
        }
        if (ground != KWR_NO_GROUND && !kwr_area_has(list[ground].extent, own)) continue;
        const kwr_cell cell = chunk ? chunk->cells[kwr_cell_index(own.column, own.row)] : 0;
        if (!ground && !cell && work->first_is_boundless && is_in_other_map) continue;
        has_ground |= ground != KWR_NO_GROUND;
        is_in_other_map |= !matches_grid(&list[i]);
        if (grade == KWR_GRADE_NONE) grade = kwr_surface_grade(&list[i], cell);
    }
    return has_ground ? grade : KWR_GRADE_SOLID;
}

static kwr_status grade_cell(const grading *work, kwr_place place) {
    uint8_t grade = grade_by_surfaces(work, place);
    bool walled = false;
    if (work->walls && grade != KWR_GRADE_SOLID)
        KWR_TRY(kwr_walls_enter_cell(work->walls, work->layers[0], place, &walled));
    if (walled) grade = KWR_GRADE_SOLID;
    kwr_cost_grid_set(work->grid, place, grade == KWR_GRADE_NONE ? KWR_GRADE_PLAIN : grade);
    return KWR_OK;
}

/* One is added so that no chunk at all differs from the zeros of a new cache. */
static uint64_t add_stamp(uint64_t stamps, uint64_t stamp) { return kwr_mix(stamps + stamp + 1); }

/* Of the walls near some cells, or of all. Moving the grid moves it against them. */
static uint64_t stamp_of_walls(const grading *work, const kwr_rect *cells) {
    if (!work->walls) return 0;
    kwr_point offset = work->layers[0]->batch.layer.desc.offset;
    kwr_corners area = {offset, offset};
    if (cells)
        area = kwr_corners_grown(
            kwr_corners_moved(kwr_cells_box(&work->layers[0]->shape, *cells), offset.x, offset.y),
            1);
    return kwr_hash(&offset, sizeof offset, kwr_walls_stamp(work->walls, cells ? &area : NULL));
}

/* Lists a surface if it reaches into a chunk, and gives a stamp of what it has there. */
static uint64_t look_at_surface(grading *work, uint32_t index, kwr_rect whole) {
    const kwr_surface *list = work->surfaces->list.items, *surface = &list[index];
    const kwr_tile_layer *layer = work->layers[index];
    kwr_rect cells = surface->ground == KWR_NO_GROUND
                         ? whole
                         : kwr_rect_intersect(whole, list[surface->ground].covers);
    if (kwr_rect_empty(cells)) return 0;
    work->near[work->near_count++] = (uint8_t)index;
    work->chunks[index] = kwr_chunk_of(&layer->cells, whole.x, whole.y);
    uint64_t stamp = kwr_hash(&cells, sizeof cells, 0);
    if (matches_grid(surface))
        return stamp + (work->chunks[index] ? work->chunks[index]->stamp : 0);

    const kwr_tile_layer *ground = work->layers[surface->ground];
    const kwr_point offset =
        kwr_point_minus(ground->batch.layer.desc.offset, work->layers[0]->batch.layer.desc.offset);
    cells = kwr_rect_intersect(kwr_cells_on(ground, work->layers[0], cells),
                               list[surface->ground].extent);
    stamp = kwr_hash(&cells, sizeof cells, kwr_hash(&offset, sizeof offset, stamp));
    return stamp + kwr_cells_stamp(&layer->cells, cells);
}

static kwr_status update_chunk(grading *work, int32_t x, int32_t y, uint64_t *seen) {
    kwr_rect whole = {x * KWR_CHUNK_SIDE, y * KWR_CHUNK_SIDE, KWR_CHUNK_SIDE, KWR_CHUNK_SIDE};
    uint64_t stamps = stamp_of_walls(work, &whole);
    work->near_count = 0;
    for (uint32_t i = 0; i < work->surfaces->list.count; i++)
        stamps = add_stamp(stamps, look_at_surface(work, i, whole));
    if (stamps == *seen) return KWR_OK;

    kwr_rect part = kwr_rect_intersect(whole, work->grid->area);
    *seen = 0; /* Should it fail half way. */
    for (int32_t row = part.y; row < part.y + part.height; row++)
        for (int32_t column = part.x; column < part.x + part.width; column++)
            KWR_TRY(grade_cell(work, (kwr_place){column, row}));
    *seen = stamps;
    return KWR_OK;
}

kwr_status kwr_cost_cache_update(kwr_engine *engine, kwr_cost_cache *costs,
                                 const kwr_surfaces *surfaces, kwr_walls *walls) {
    grading work;
    work.grid = &costs->grid;
    work.surfaces = surfaces;
    work.walls = walls && walls->count && surfaces->list.count ? walls : NULL;
    uint64_t layer_stamps = surfaces->measured, *seen = costs->chunk_stamps;
    for (uint32_t i = 0; i < surfaces->list.count; i++) {
        work.layers[i] = kwr_surface_layer(engine, &surfaces->list.items[i]);
        if (!work.layers[i]) return KWR_ERR_HANDLE;
        if (!i)
            work.first_is_boundless =
                surfaces->is_limited && !surfaces->stays_on_first && !work.layers[0]->shape.columns;
        layer_stamps = add_stamp(layer_stamps, work.layers[i]->cells_stamp);
    }
    layer_stamps += stamp_of_walls(&work, NULL);
    if (layer_stamps == costs->layer_stamps) return KWR_OK;

    kwr_rect over = kwr_chunks_over(surfaces->area);
    costs->layer_stamps = 0;
    for (int32_t y = over.y; y < over.y + over.height; y++)
        for (int32_t x = over.x; x < over.x + over.width; x++)
            KWR_TRY(update_chunk(&work, x, y, seen++));
    costs->layer_stamps = layer_stamps;
    return KWR_OK;
}

uint64_t kwr_cost_cache_stamp(const kwr_cost_cache *costs, kwr_rect cells) {
    if (kwr_rect_empty(cells)) return 0;
    kwr_rect all = kwr_chunks_over(costs->grid.area), over = kwr_chunks_over(cells);
    uint64_t stamp = 0;
    for (int32_t y = over.y - all.y; y < over.y - all.y + over.height; y++)
        for (int32_t x = over.x - all.x; x < over.x - all.x + over.width; x++)
            stamp =
                add_stamp(stamp, costs->chunk_stamps[(size_t)y * (size_t)all.width + (size_t)x]);
    return stamp;
}

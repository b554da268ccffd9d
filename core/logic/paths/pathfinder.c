/* Pathfinders as objects. A state holds only how much work a search has been granted: after a
 * restore the search is run again that far, so that it ends on the same frame. */
#include "base/io.h"
#include "logic/paths/cost_cache.h"
#include "logic/paths/fields.h"
#include "logic/paths/kinds.h"
#include "logic/paths/landmarks.h"

typedef struct budgeted_query {
    kwr_place start, goal;
    bool nearest;
    uint64_t grid_hash;
    uint64_t granted; /* The sum of the budgets so far; zero if there is no search. */
} budgeted_query;

/* A cache, which a restored pathfinder shares with the one that it replaces. */
typedef struct search_cache {
    uint64_t settings; /* A hash of all that it was made for. */
    kwr_cost_cache costs;
    kwr_grid_search search;
    budgeted_query asked; /* Of `search`, if that has a budget. */
    kwr_landmarks landmarks;
} search_cache;

typedef struct pathfinder_object {
    kwr_object object;
    uint32_t ways;
    kwr_corner_rule corners;
    kwr_surfaces surfaces;
    budgeted_query budgeted;
    kwr_landmark_plan plan;
    search_cache *cache;
} pathfinder_object;

static uint64_t settings_of(const pathfinder_object *finder) {
    return kwr_surfaces_hash(&finder->surfaces) + finder->ways * 4 + finder->corners;
}

static void drop_cache(kwr_engine *engine, pathfinder_object *finder) {
    if (finder->cache && !kwr_is_shared(finder->cache)) {
        kwr_cost_cache_free(engine, &finder->cache->costs);
        kwr_grid_search_free(engine, &finder->cache->search);
        kwr_free(engine, finder->cache->landmarks.marks);
    }
    kwr_free(engine, finder->cache);
    finder->cache = NULL;
}

static void release_pathfinder(kwr_engine *engine, kwr_object *object) {
    drop_cache(engine, (pathfinder_object *)object);
    kwr_surfaces_free(engine, &((pathfinder_object *)object)->surfaces);
}

static void transfer_pathfinder(kwr_io *io, kwr_object *object) {
    pathfinder_object *finder = (pathfinder_object *)object,
                      *previous = (pathfinder_object *)io->previous;
    KWR_IO(io, finder->ways);
    KWR_IO_ENUM(io, finder->corners, KWR_CORNERS_SQUEEZE);
    kwr_surfaces_transfer(io, &finder->surfaces);
    kwr_io_check(io, finder->surfaces.list.count > 0);

    kwr_io_integers(io, &finder->budgeted.start, 2, sizeof(int32_t));
    kwr_io_integers(io, &finder->budgeted.goal, 2, sizeof(int32_t));
    kwr_io_bool(io, &finder->budgeted.nearest);
    KWR_IO(io, finder->budgeted.grid_hash);
    KWR_IO(io, finder->budgeted.granted);
    KWR_IO(io, finder->plan.grid_hash);
    KWR_IO(io, finder->plan.work);
    kwr_io_integers(io, &finder->plan.origin, 2, sizeof(int32_t));

    if (kwr_io_restoring(io) && previous && previous->cache &&
        previous->cache->settings == settings_of(finder))
        finder->cache = kwr_share(previous->cache);
}

const kwr_kind kwr_pathfinder_kind = {
    .code = KWR_KIND_PATHFINDER,
    .size = sizeof(pathfinder_object),
    .owners = KWR_KIND_BIT(KWR_KIND_SCENE),
    .transfer = KWR_TRANSFER(transfer_pathfinder),
    .release = release_pathfinder,
};

static kwr_status check_ways(kwr_engine *engine, uint32_t ways, bool hexagonal) {
    if (hexagonal ? ways == 6 : ways == 4 || ways == 8) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_ARGUMENT, "ways is %u; on this layer it must be %s",
                    (unsigned)ways, hexagonal ? "6" : "4 or 8");
}

static kwr_status fill_cache(kwr_engine *engine, const pathfinder_object *finder,
                             search_cache *cache) {
    cache->settings = settings_of(finder);
    cache->costs.grid.ways = finder->ways;
    cache->costs.grid.corners = finder->corners;
    KWR_TRY(kwr_cost_cache_open(engine, &cache->costs, &finder->surfaces));
    KWR_TRY(check_ways(engine, finder->ways, cache->costs.grid.lattice.hexagonal));
    KWR_TRY(kwr_landmarks_open(engine, &cache->landmarks, &cache->costs.grid,
                               finder->surfaces.costs.count > KWR_GRADE_PLAIN + 1));
    return kwr_grid_search_open(engine, &cache->search, &cache->costs.grid);
}

static kwr_status bring_up_to_date(kwr_engine *engine, pathfinder_object *finder) {
    KWR_TRY(kwr_surfaces_measure(engine, &finder->surfaces));
    if (kwr_surfaces_area_changed(&finder->surfaces)) drop_cache(engine, finder);
    if (!finder->cache) {
        finder->cache = kwr_alloc(engine, 1, sizeof *finder->cache);
        kwr_status status =
            finder->cache ? fill_cache(engine, finder, finder->cache) : KWR_ERR_MEMORY;
        if (status != KWR_OK) {
            drop_cache(engine, finder);
            return status;
        }
    }
    KWR_TRY(kwr_walls_refresh(engine, &finder->surfaces.walls));
    return kwr_cost_cache_update(engine, &finder->cache->costs, &finder->surfaces,
                                 &finder->surfaces.walls);
}

static kwr_status set_up(kwr_engine *engine, pathfinder_object *finder,
                         const kwr_pathfinder_desc *desc, const kwr_surfaces *before) {
    KWR_CHECK_FIELDS(desc, KWR_PATHFINDER_FIELDS);
    const kwr_surface_lists lists = {desc->surfaces, desc->walls, desc->surface_count,
                                     desc->wall_count, before};
    KWR_TRY(kwr_surfaces_read(engine, lists, &finder->surfaces));
    if (!finder->surfaces.list.count)
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "a pathfinder needs a tile layer among its surfaces or walls");

    const kwr_tile_layer *layer = kwr_surface_layer(engine, finder->surfaces.list.items);
    KWR_TRY(kwr_tile_layer_clip(engine, layer, &desc->area, &(kwr_rect){0})); /* For its check. */
    finder->surfaces.is_limited = desc->area.width || desc->area.height;
    finder->surfaces.limit = desc->area;
    finder->ways = desc->ways ? desc->ways : layer->shape.orientation == KWR_HEXAGONAL ? 6 : 8;
    finder->corners = desc->corners;
    return bring_up_to_date(engine, finder);
}

kwr_status kwr_pathfinder_create(kwr_engine *engine, kwr_scene scene,
                                 const kwr_pathfinder_desc *desc, kwr_pathfinder *out) {
    out->id = 0;
    kwr_pathfinder_desc ours = KWR_PATHFINDER_DESC;
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_pathfinder_desc"));
    kwr_object *owner = kwr_object_find(engine, scene.id, KWR_KIND_SCENE);
    if (!owner) return KWR_ERR_HANDLE;
    pathfinder_object *finder = kwr_object_create(engine, &kwr_pathfinder_kind, owner);
    if (!finder) return KWR_ERR_MEMORY;
    kwr_status status = set_up(engine, finder, &ours, NULL);
    if (status == KWR_OK) out->id = finder->object.id;
    else kwr_object_discard(engine, &finder->object);
    return status;
}

kwr_status kwr_pathfinder_renew(kwr_engine *engine, kwr_pathfinder pathfinder,
                                const kwr_pathfinder_desc *desc) {
    pathfinder_object *finder = kwr_object_find(engine, pathfinder.id, KWR_KIND_PATHFINDER);
    if (!finder) return KWR_ERR_HANDLE;
    drop_cache(engine, finder); /* So that there are never two. */
    pathfinder_object fresh = {.object = finder->object};
    const kwr_status status = set_up(engine, &fresh, desc, &finder->surfaces);
    release_pathfinder(engine, status == KWR_OK ? &finder->object : &fresh.object);
    if (status == KWR_OK) *finder = fresh;
    return status;
}

static kwr_status check_start(kwr_engine *engine, const kwr_cost_grid *grid, kwr_place start) {
    if (kwr_cost_grid_grade(grid, start) != KWR_GRADE_SOLID) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_ARGUMENT, "the start, cell %d, %d, is %s", (int)start.column,
                    (int)start.row,
                    kwr_area_has(grid->area, start) ? "solid" : "outside the pathfinder's area");
}

/* `start` may be NULL. Nothing in a query fails after this. */
static kwr_status find_ready(kwr_engine *engine, kwr_pathfinder pathfinder, const kwr_place *start,
                             pathfinder_object **out) {
    pathfinder_object *finder = *out = kwr_object_find(engine, pathfinder.id, KWR_KIND_PATHFINDER);
    if (!finder) return KWR_ERR_HANDLE;
    kwr_status status = bring_up_to_date(engine, finder);
    if (status == KWR_OK && start) status = check_start(engine, &finder->cache->costs.grid, *start);

    const bool has_new_area = kwr_surfaces_area_changed(&finder->surfaces);
    if (status != KWR_OK) {
        if (has_new_area) drop_cache(engine, finder);
        kwr_surfaces_undo_measure(&finder->surfaces);
    } else if (has_new_area) {
        finder->budgeted = (budgeted_query){0};
        finder->plan = (kwr_landmark_plan){0};
    }
    return status;
}

static bool same_query(const budgeted_query *a, const budgeted_query *b) {
    return a->granted && a->grid_hash == b->grid_hash && a->nearest == b->nearest &&
           !memcmp(&a->start, &b->start, sizeof a->start) &&
           !memcmp(&a->goal, &b->goal, sizeof a->goal);
}

/* It uses no landmarks, as making one would break any budget. */
static void search_on_budget(pathfinder_object *finder, const kwr_path_desc *query) {
    search_cache *cache = finder->cache;
    budgeted_query now = {query->start, query->goal, query->nearest, cache->costs.grid.hash,
                          query->budget};
    if (same_query(&finder->budgeted, &now)) now.granted += finder->budgeted.granted;
    if (!same_query(&cache->asked, &now) || cache->asked.granted > now.granted)
        kwr_grid_search_start(&cache->search, now.start, now.goal, now.nearest, (kwr_guide){0});
    finder->budgeted = cache->asked = now;
    kwr_grid_search_run(&cache->search, now.granted);
}

static void search_to_end(pathfinder_object *finder, const kwr_path_desc *query) {
    search_cache *cache = finder->cache;
    const kwr_cost_grid *grid = &cache->costs.grid;
    kwr_landmark_plan *plan = &finder->plan;
    finder->budgeted = cache->asked = (budgeted_query){0};
    kwr_guide guide =
        kwr_landmarks_choose(&cache->landmarks, &cache->search, plan, query->start, query->goal);

    kwr_grid_search_start(&cache->search, query->start, query->goal, query->nearest, guide);
    kwr_grid_search_run(&cache->search, UINT64_MAX);

    if (cache->search.outcome != KWR_PATH_FOUND || cache->search.jumping) return;
    if (plan->grid_hash != grid->hash) *plan = (kwr_landmark_plan){grid->hash, 0, query->start};
    /* At most one landmark's worth, so that no query has to make two. */
    plan->work += cache->search.work < grid->cell_count ? cache->search.work : grid->cell_count;
}

kwr_status kwr_pathfinder_find(kwr_engine *engine, kwr_pathfinder pathfinder,
                               const kwr_path_desc *desc, kwr_place *places, uint32_t capacity,
                               kwr_path_result *out) {
    *out = (kwr_path_result){.outcome = KWR_PATH_NONE};
    kwr_path_desc ours = KWR_PATH_DESC;
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_path_desc"));
    pathfinder_object *finder = NULL;
    KWR_TRY(find_ready(engine, pathfinder, &ours.start, &finder));
    (ours.budget ? search_on_budget : search_to_end)(finder, &ours);
    *out = kwr_grid_search_result(&finder->cache->search, places, places ? capacity : 0);
    return KWR_OK;
}

kwr_status kwr_pathfinder_sees(kwr_engine *engine, kwr_pathfinder pathfinder, kwr_place from,
                               kwr_place to, bool *out) {
    pathfinder_object *finder = NULL;
    KWR_TRY(find_ready(engine, pathfinder, NULL, &finder));
    *out = kwr_cost_grid_sees(&finder->cache->costs.grid, from, to);
    return KWR_OK;
}

kwr_status kwr_pathfinder_cost(kwr_engine *engine, kwr_pathfinder pathfinder, kwr_place place,
                               kwr_fixed *out) {
    pathfinder_object *finder = NULL;
    KWR_TRY(find_ready(engine, pathfinder, NULL, &finder));
    *out = finder->surfaces.costs.items[kwr_cost_grid_grade(&finder->cache->costs.grid, place)];
    return KWR_OK;
}

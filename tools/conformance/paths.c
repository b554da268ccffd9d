#include "tools/conformance/commands.h"
#include "tools/conformance/moving_ai.h"

#include <stdio.h>

static kwr_status print_lengths(kwr_engine *engine, kwr_pathfinder pathfinder, const char *path,
                                const moving_ai_queries *queries) {
    for (uint32_t i = 0; i < queries->count; i++) {
        kwr_path_result result;
        kwr_status status =
            kwr_pathfinder_find(engine, pathfinder, &queries->items[i], NULL, 0, &result);
        if (status != KWR_OK)
            return kwr_fail(engine, status, "%s: query %u: %s", path, (unsigned)i + 1,
                            engine->message);
        if (result.outcome == KWR_PATH_FOUND) printf("%.5f\n", (double)result.length / KWR_ONE);
        else puts("-1");
    }
    return KWR_OK;
}

kwr_status conformance_paths(kwr_engine *engine, char **argument) {
    kwr_scene scene;
    kwr_surface_desc walls = KWR_SURFACE_DESC;
    KWR_TRY(kwr_scene_create(engine, NULL, &scene));
    KWR_TRY(moving_ai_load_map(engine, scene, argument[0], &walls.layer));
    kwr_pathfinder_desc desc = KWR_PATHFINDER_DESC;
    desc.surfaces = &walls;
    desc.surface_count = 1;
    kwr_pathfinder pathfinder;
    KWR_TRY(kwr_pathfinder_create(engine, scene, &desc, &pathfinder));
    moving_ai_queries queries = {0};
    kwr_status status = moving_ai_load_queries(engine, argument[1], &queries);
    if (status == KWR_OK) status = print_lengths(engine, pathfinder, argument[1], &queries);
    kwr_free(engine, queries.items);
    return status;
}

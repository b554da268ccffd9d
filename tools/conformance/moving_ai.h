/* The Moving AI Lab's grid benchmarks: a .map file, and a .scen file of queries on it. */
#ifndef TOOLS_CONFORMANCE_MOVING_AI_H
#define TOOLS_CONFORMANCE_MOVING_AI_H

#include "base/engine.h"

#include <kawara/paths.h>

/* A dynamic layer in which blocked cells hold tile 1 and open ones nothing. */
kwr_status moving_ai_load_map(kwr_engine *engine, kwr_scene scene, const char *path,
                              kwr_layer *out);

typedef KWR_ARRAY(kwr_path_desc) moving_ai_queries;
/* Free its items with kwr_free, on failure too. */
kwr_status moving_ai_load_queries(kwr_engine *engine, const char *path, moving_ai_queries *out);

#endif

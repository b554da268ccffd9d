#ifndef KWR_LOGIC_PATHS_KINDS_H
#define KWR_LOGIC_PATHS_KINDS_H

#include "base/object.h"

#include <kawara/paths.h>

extern const kwr_kind kwr_pathfinder_kind, kwr_mesh_kind;

/* For when the scene's maps have changed: each makes the object anew under its handle, or leaves it
 * as it was. A mesh keeps the obstacles that were added, and with `keeps_obstacles` all of them. */
kwr_status kwr_pathfinder_renew(kwr_engine *engine, kwr_pathfinder pathfinder,
                                const kwr_pathfinder_desc *desc);
kwr_status kwr_mesh_renew(kwr_engine *engine, kwr_mesh mesh, const kwr_mesh_desc *desc,
                          bool keeps_obstacles);

#endif

#ifndef KWR_LOGIC_PATHS_KINDS_H
#define KWR_LOGIC_PATHS_KINDS_H

#include "base/object.h"

extern const kwr_kind kwr_pathfinder_kind, kwr_mesh_kind;

#endif

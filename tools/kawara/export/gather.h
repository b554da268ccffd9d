/* Lays something that is loaded out as its import call wants it, pointing into the engine that
 * holds it. */
#ifndef KWR_TOOLS_EXPORT_GATHER_H
#define KWR_TOOLS_EXPORT_GATHER_H

#include "base/arena.h"
#include "base/table.h"
#include "tools/kawara/export/types.h"

typedef struct gathered {
    const c_type *type;
    const void *root;
    kwr_table new_ids; /* From an id in this engine to the one that importing gives. */
    kwr_arena arena;
} gathered;

/* A map, an image, an atlas, a font of one image, or a sound with its samples in memory. `out`
 * starts zeroed. Free it on failure too. */
kwr_status gather(kwr_engine *engine, kwr_id id, const char *name, gathered *out);
void free_gathered(kwr_engine *engine, gathered *all);

#endif

/* The graph that `load` left, of which a state holds only what has changed: see baseline.c. */
#ifndef KWR_SCRIPT_STATE_BASELINE_H
#define KWR_SCRIPT_STATE_BASELINE_H

#include "script/script.h"
#include "script/vm/inside.h"

typedef struct kwr_baseline {
    uint32_t count;
    const TValue *things; /* By number, less one. A table in the registry keeps them alive. */
    uint32_t *touched;    /* The ledger's. */
    kwr_table long_texts; /* By their hash. */

    uint8_t *image; /* The first record of each thing that can change. */
    uint32_t image_size, *records;
    uint64_t fingerprint;
} kwr_baseline;

/* The first place from `from` on whose thing is touched or tied, or else the baseline's count. */
uint32_t kwr_baseline_next_touched(const kwr_baseline *baseline, uint32_t from);

/* Empties a touched thing that the game can no longer reach, and leaves it out of states. Else it
 * would keep all that it was given, such as a whole level, for good. */
void kwr_baseline_drop(lua_State *L, GCObject *thing);

/* For a sweep, which has flagged all that it reached. The first gives whether it dropped any. */
bool kwr_baseline_drop_unreached(lua_State *L);
size_t kwr_baseline_unreached_bytes(const kwr_script *script);

#endif

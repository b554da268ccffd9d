/* The container of a state. Its layout is in docs/formats.md. */
#ifndef KWR_BASE_STATE_H
#define KWR_BASE_STATE_H

#include "base/engine.h"

#include <kawara/state.h>

/* kwr_state_restore, for the kinds in a list that ends with NULL. */
kwr_status kwr_state_restore_kinds(kwr_engine *engine, const void *state, size_t size,
                                   const kwr_kind *const *kinds);

/* Frees a table of objects that are in no tree, and the objects. */
void kwr_free_loose_objects(kwr_engine *engine, kwr_table *table);

#endif

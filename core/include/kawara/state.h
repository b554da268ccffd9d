/* Saving and restoring everything in an engine. A state is little-endian, holds no pointers, and
 * loads on any CPU. It names the assets that came from files, and does not contain them. */
#ifndef KAWARA_STATE_H
#define KAWARA_STATE_H

#include "engine.h"

/* Marks the bulk data that exists now (images, cells, members) as the baseline: later states hold
 * only what differs from it. An engine that restores such a state must have reached the same
 * baseline, usually by running the same set-up. */
KWR_API kwr_status kwr_state_mark_baseline(kwr_engine *engine);

/* `size` gets the state's size, also when that is past `capacity`, which is KWR_ERR_LIMIT. With a
 * NULL buffer it only measures. */
KWR_API kwr_status kwr_state_save(kwr_engine *engine, void *buffer, size_t capacity, size_t *size);

/* Handles mean what they meant when the state was saved. Bytes after its end are ignored. A damaged
 * state is refused and changes nothing. Not from a listener.
 *
 * It loads the files that the state names, if the engine reads files at all. A new engine does not,
 * so that a program with no files links no decoders: call kwr_files_set first, with NULL for the
 * disk. What was compiled into the program must be imported first. */
KWR_API kwr_status kwr_state_restore(kwr_engine *engine, const void *state, size_t size);

#endif

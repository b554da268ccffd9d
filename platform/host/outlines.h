/* Collision shapes for the overlay. They go into a game's own scenes, so that its cameras show
 * them, and out again before the game or a state can notice. */
#ifndef KWR_HOST_OUTLINES_H
#define KWR_HOST_OUTLINES_H

#include <kawara/engine.h>

/* Gives the mark to remove them by. Between the two calls, only draw. */
uint64_t kwr_outlines_add(kwr_engine *engine);
void kwr_outlines_remove(kwr_engine *engine, uint64_t mark);

#endif

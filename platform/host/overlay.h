/* The messages and figures that the player draws over a game. They have an engine of their own, so
 * that the game's states and frames know nothing of them. */
#ifndef KWR_HOST_OVERLAY_H
#define KWR_HOST_OVERLAY_H

#include <kawara/machine.h>

/* Starts zeroed. */
typedef struct kwr_overlay {
    kwr_engine *engine;
    kwr_layer screen;
    int32_t width, height;
} kwr_overlay;

/* Either text may be NULL. The target is the whole screen. */
kwr_status kwr_overlay_draw(kwr_overlay *overlay, const char *top, const char *bottom,
                            const kwr_target *target);
void kwr_overlay_free(kwr_overlay *overlay);
/* Only puts the texts in the overlay's engine, for another renderer to draw. */
kwr_status kwr_overlay_compose(kwr_overlay *overlay, const char *top, const char *bottom,
                               kwr_rect area);

#endif

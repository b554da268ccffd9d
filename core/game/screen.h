/* Drawing in screen pixels, on top of everything else. */
#ifndef KWR_GAME_SCREEN_H
#define KWR_GAME_SCREEN_H

#include "base/engine.h"

#include <kawara/host.h>
#include <kawara/sprite.h>

/* A batch layer in a scene of its own, in front of all others. */
kwr_status kwr_screen_create(kwr_engine *engine, int32_t width, int32_t height, kwr_layer *out);

/* One tile, whose top left pixel is the tip. */
kwr_status kwr_arrow_create(kwr_engine *engine, kwr_tileset *out);

typedef enum kwr_notice_place {
    KWR_NOTICE_TOP,
    KWR_NOTICE_BOTTOM,
    KWR_NOTICE_WHOLE
} kwr_notice_place;

/* How many times larger than usual a host's own texts are on a screen of that size. */
static inline int32_t kwr_screen_scale(int32_t width, int32_t height) {
    return kwr_max(kwr_min(width / 480, height / 270), 1);
}

/* Text on a panel, wrapped to fit a screen of that size. */
kwr_status kwr_screen_notice(kwr_engine *engine, kwr_layer screen, int32_t width, int32_t height,
                             const char *text, kwr_notice_place place);
/* In graph.c. At the bottom right, with as many of the latest times as fit. */
kwr_status kwr_screen_graph(kwr_engine *engine, kwr_layer screen, int32_t width, int32_t height,
                            const kwr_frame_time *times, uint32_t count);

#endif

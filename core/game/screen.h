/* Drawing in screen pixels, on top of everything else. */
#ifndef KWR_GAME_SCREEN_H
#define KWR_GAME_SCREEN_H

#include "base/engine.h"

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

/* Text on a panel, wrapped to fit a screen of that size. */
kwr_status kwr_screen_notice(kwr_engine *engine, kwr_layer screen, int32_t width, int32_t height,
                             const char *text, kwr_notice_place place);

#endif

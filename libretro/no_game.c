#include "libretro/no_game.h"

#include "libretro/frontend.h"
#include "libretro/video.h"

#include <kawara/host.h>

/* Zeroed while there is nothing to show. */
static kwr_video screen;

void kwr_no_game_explain(const char *reason) {
    const kwr_manifest fallback = KWR_MANIFEST;
    kwr_overlay_desc message = KWR_OVERLAY_DESC;
    message.width = fallback.width;
    message.height = fallback.height;
    message.top = reason;
    kwr_overlay *overlay = kwr_overlay_create();
    if (overlay && kwr_video_open(&screen, &fallback, KWR_RGB565))
        kwr_overlay_draw(overlay, &message, &screen.own);
    kwr_overlay_destroy(overlay);
}

void kwr_no_game_run(void) {
    if (kwr_frontend.poll) kwr_frontend.poll();
    const kwr_target *picture = &screen.own;
    if (picture->pixels && kwr_frontend.video)
        kwr_frontend.video(picture->pixels, (unsigned)picture->area.width,
                           (unsigned)picture->area.height, (size_t)picture->pitch);
}

void kwr_no_game_close(void) {
    kwr_video_close(&screen);
    screen = (kwr_video){0};
}

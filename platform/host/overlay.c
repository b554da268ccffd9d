#include "platform/host/overlay.h"

#include "game/screen.h"

void kwr_overlay_free(kwr_overlay *overlay) {
    kwr_engine_destroy(overlay->engine);
    *overlay = (kwr_overlay){0};
}

static kwr_status fit(kwr_overlay *overlay, kwr_rect area) {
    if (overlay->width == area.width && overlay->height == area.height) return KWR_OK;
    kwr_overlay_free(overlay);
    kwr_engine_desc desc = KWR_ENGINE_DESC;
    desc.cache_bytes = 0;
    KWR_TRY(kwr_engine_create(&desc, &overlay->engine));
    KWR_TRY(kwr_screen_create(overlay->engine, area.width, area.height, &overlay->screen));
    overlay->width = area.width;
    overlay->height = area.height;
    return KWR_OK;
}

static kwr_status add_notice(const kwr_overlay *overlay, const char *text, kwr_notice_place place) {
    if (!text) return KWR_OK;
    return kwr_screen_notice(overlay->engine, overlay->screen, overlay->width, overlay->height,
                             text, place);
}

kwr_status kwr_overlay_compose(kwr_overlay *overlay, const char *top, const char *bottom,
                               kwr_rect area) {
    KWR_TRY(fit(overlay, area));
    KWR_TRY(kwr_batch_clear(overlay->engine, overlay->screen));
    KWR_TRY(add_notice(overlay, top, KWR_NOTICE_TOP));
    return add_notice(overlay, bottom, KWR_NOTICE_BOTTOM);
}

kwr_status kwr_overlay_draw(kwr_overlay *overlay, const char *top, const char *bottom,
                            const kwr_target *target) {
    KWR_TRY(kwr_overlay_compose(overlay, top, bottom, target->area));
    kwr_frame_desc frame = KWR_FRAME_DESC;
    frame.format = target->format;
    frame.area = target->area;
    frame.overlay = true;
    KWR_TRY(kwr_prepare(overlay->engine, &frame));
    return kwr_draw(overlay->engine, target, NULL, 0);
}

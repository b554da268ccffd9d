/* What a host draws over a game. */
#include "game/screen.h"
#include "logic/physics/world.h"

#include <kawara/camera.h>
#include <kawara/host.h>
#include <stdlib.h>

struct kwr_overlay {
    kwr_engine *engine;
    kwr_layer screen;
    int32_t width, height;
};

kwr_overlay *kwr_overlay_create(void) { return calloc(1, sizeof(kwr_overlay)); }

void kwr_overlay_destroy(kwr_overlay *overlay) {
    if (overlay) kwr_engine_destroy(overlay->engine);
    free(overlay);
}

static kwr_status fit(kwr_overlay *overlay, int32_t width, int32_t height) {
    if (overlay->engine && overlay->width == width && overlay->height == height) return KWR_OK;
    kwr_engine_destroy(overlay->engine);
    *overlay = (kwr_overlay){0};
    kwr_engine_desc desc = KWR_ENGINE_DESC;
    desc.cache_bytes = 0;
    KWR_TRY(kwr_engine_create(&desc, &overlay->engine));
    KWR_TRY(kwr_screen_create(overlay->engine, width, height, &overlay->screen));
    overlay->width = width;
    overlay->height = height;
    return KWR_OK;
}

static kwr_status add_notice(const kwr_overlay *overlay, const char *text, kwr_notice_place place) {
    if (!text) return KWR_OK;
    return kwr_screen_notice(overlay->engine, overlay->screen, overlay->width, overlay->height,
                             text, place);
}

/* Gives the overlay a scene with the same cameras as the one that has this world. */
static kwr_status outline(kwr_engine *canvas, kwr_engine *game, kwr_physics_object *world) {
    kwr_scene_desc look = KWR_SCENE_DESC;
    kwr_scene scene;
    KWR_TRY(kwr_scene_get(game, (kwr_scene){world->object.owner->id}, &look));
    look.z = kwr_min(look.z, INT32_MAX - 1); /* Under the texts. */
    KWR_TRY(kwr_scene_create(canvas, &look, &scene));
    KWR_EACH_CHILD (child, world->object.owner) {
        kwr_camera_desc camera = KWR_CAMERA_DESC;
        if (child->kind->code != KWR_KIND_CAMERA) continue;
        KWR_TRY(kwr_camera_get(game, (kwr_camera){child->id}, &camera));
        camera.background = 0;
        KWR_TRY(kwr_camera_create(canvas, scene, &camera, &(kwr_camera){0}));
    }

    kwr_layer layer;
    KWR_TRY(kwr_batch_layer_create(canvas, scene, NULL, &layer));
    kwr_physics_show(game, world, canvas, layer);
    return KWR_OK;
}

static kwr_status replace_outlines(kwr_engine *canvas, kwr_engine *game) {
    /* The first scene is the screen's. */
    while (canvas->root.last != canvas->root.first) kwr_object_remove(canvas, canvas->root.last);
    if (!game) return KWR_OK;
    KWR_EACH_CHILD (scene, &game->root)
        KWR_EACH_CHILD (child, scene)
            if (child->kind->code == KWR_KIND_PHYSICS)
                KWR_TRY(outline(canvas, game, (kwr_physics_object *)child));
    return KWR_OK;
}

static kwr_status compose(kwr_overlay *overlay, const kwr_overlay_desc *given) {
    kwr_overlay_desc desc = KWR_OVERLAY_DESC;
    if (!given || given->size <= sizeof given->size || given->size > sizeof desc)
        return KWR_ERR_ARGUMENT;
    memcpy(&desc, given, given->size);
    KWR_TRY(fit(overlay, desc.width, desc.height));
    KWR_TRY(replace_outlines(overlay->engine, desc.outlines_of));
    KWR_TRY(kwr_batch_clear(overlay->engine, overlay->screen));
    if (desc.time_count)
        KWR_TRY(kwr_screen_graph(overlay->engine, overlay->screen, desc.width, desc.height,
                                 desc.times, desc.time_count));
    KWR_TRY(add_notice(overlay, desc.top, KWR_NOTICE_TOP));
    return add_notice(overlay, desc.bottom, KWR_NOTICE_BOTTOM);
}

kwr_engine *kwr_overlay_compose(kwr_overlay *overlay, const kwr_overlay_desc *desc) {
    return compose(overlay, desc) == KWR_OK ? overlay->engine : NULL;
}

kwr_status kwr_overlay_draw(kwr_overlay *overlay, const kwr_overlay_desc *desc,
                            const kwr_target *target) {
    KWR_TRY(compose(overlay, desc));
    kwr_frame_desc frame = KWR_FRAME_DESC;
    frame.format = target->format;
    frame.area = target->area;
    frame.overlay = true;
    KWR_TRY(kwr_prepare(overlay->engine, &frame));
    return kwr_draw(overlay->engine, target, NULL, 0);
}

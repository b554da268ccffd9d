/* Scenes, then each one's cameras, then the layers that each camera sees: all by z, and among
 * equals in the order that they were made. One stack holds the lists that are being gone through.
 */
#include "render/lineup.h"

#include "scene/tiles/tile_layer.h"

void kwr_lineup_free(kwr_engine *engine, kwr_lineup *lineup) {
    kwr_free(engine, lineup->entries.items);
    kwr_free(engine, lineup->stack.items);
    kwr_free(engine, lineup->order.items);
}

static bool layer_shows(const kwr_layer_desc *layer) { return layer->visible && layer->alpha; }

/* Of a scene, a camera or a layer. A light layer that is hidden still has a say in the order. */
static bool is_listed(const kwr_object *object, int32_t *z) {
    if (object->kind->code == KWR_KIND_SCENE) {
        const kwr_scene_desc *scene = &((const kwr_scene_object *)object)->desc;
        *z = scene->z;
        return scene->visible;
    }

    if (object->kind->code == KWR_KIND_CAMERA) {
        const kwr_camera_desc *camera = &((const kwr_camera_object *)object)->desc;
        *z = camera->z;
        return camera->visible;
    }

    const kwr_layer_desc *layer = &((const kwr_layer_object *)object)->desc;
    *z = layer->z;
    return layer_shows(layer) || object->kind->code == KWR_KIND_LIGHT_LAYER;
}

/* Pushes the children of those kinds that are listed, in order of z. */
static bool push_children(kwr_engine *engine, kwr_lineup *lineup, const kwr_object *owner,
                          uint64_t kinds) {
    uint32_t first = lineup->stack.count;
    bool sorted = true;
    lineup->order.count = 0;
    KWR_EACH_CHILD (child, owner) {
        int32_t z = 0;
        if (!(KWR_KIND_BIT(child->kind->code) & kinds) || !is_listed(child, &z)) continue;
        if (!KWR_RESERVE(engine, lineup->stack, 1) || !KWR_RESERVE(engine, lineup->order, 1))
            return false;
        sorted &= !lineup->order.count || lineup->order.items[lineup->order.count - 1].key <= z;
        lineup->order.items[lineup->order.count++] = (kwr_keyed){z, lineup->stack.count};
        lineup->stack.items[lineup->stack.count++] = child;
    }

    if (sorted) return true;
    uint32_t count = lineup->order.count;
    if (!KWR_RESERVE(engine, lineup->stack, count) || !KWR_RESERVE(engine, lineup->order, count))
        return false;
    kwr_sort_keyed(lineup->order.items, lineup->order.items + count, count);
    kwr_object **stack = lineup->stack.items;
    for (uint32_t i = 0; i < count; i++)
        stack[first + count + i] = stack[lineup->order.items[i].index];
    memcpy(stack + first, stack + first + count, count * sizeof *stack);
    return true;
}

/* One at a z of zero or less may be a backdrop, which must stay behind the sprites. */
static bool is_hud(const kwr_layer_object *layer) {
    return layer && layer->object.kind->code == KWR_KIND_BATCH_LAYER && layer->desc.screen_space &&
           layer->desc.z > 0;
}

/* Lights are for the world, so they go behind the layers in screen space that are just before them.
 * A camera's first entry has no layer, which ends each search. Gives the light's new place. */
static kwr_lineup_entry *put_light_behind_huds(kwr_lineup_entry *at) {
    const kwr_lineup_entry light = *at;
    for (; at[-1].layer && at[-1].layer->desc.screen_space; at--) *at = at[-1];

    /* The game did not choose to have the scene's own sprites in front of its HUD, and the first of
     * them must not turn that dark. So they go back with the light. */
    if (at[-1].layer && at[-1].layer->desc.z == KWR_OWN_LAYER_Z) {
        const kwr_lineup_entry sprites = at[-1];
        for (; is_hud(at[-2].layer); at--) *at = at[-2];
        at[-1] = sprites;
    }
    *at = light;
    return at;
}

static void add_layer(kwr_lineup *lineup, kwr_lineup_entry entry) {
    kwr_lineup_entry *at = &lineup->entries.items[lineup->entries.count++];
    *at = entry;
    if (entry.layer->object.kind->code != KWR_KIND_LIGHT_LAYER) return;
    if (!entry.layer->desc.screen_space) at = put_light_behind_huds(at);

    /* So a HUD stays where it is when night has faded to day. */
    if (layer_shows(&entry.layer->desc)) return;
    const kwr_lineup_entry *last = &lineup->entries.items[--lineup->entries.count];
    for (; at < last; at++) *at = at[1];
}

/* Its scene's layers are on the stack, from `layers` on. */
static bool add_camera(kwr_engine *engine, kwr_lineup *lineup, kwr_camera_object *camera,
                       uint32_t layers) {
    if (!KWR_RESERVE(engine, lineup->entries, 1 + lineup->stack.count - layers)) return false;
    lineup->entries.items[lineup->entries.count++] = (kwr_lineup_entry){camera, NULL};
    for (uint32_t at = layers; at < lineup->stack.count; at++) {
        kwr_layer_object *layer = (kwr_layer_object *)lineup->stack.items[at];
        if (!(layer->desc.mask & camera->desc.mask)) continue;
        if (layer->object.kind->code == KWR_KIND_TILE_LAYER)
            kwr_tile_layer_refresh(engine, (kwr_tile_layer *)layer);
        add_layer(lineup, (kwr_lineup_entry){camera, layer});
    }
    return true;
}

static bool add_scene(kwr_engine *engine, kwr_lineup *lineup, const kwr_object *scene,
                      kwr_rect area) {
    uint32_t cameras = lineup->stack.count;
    if (!push_children(engine, lineup, scene, KWR_KIND_BIT(KWR_KIND_CAMERA))) return false;
    uint32_t layers = lineup->stack.count;
    if (!push_children(engine, lineup, scene, KWR_ANY_LAYER)) return false;
    for (uint32_t i = cameras; i < layers; i++) {
        kwr_camera_object *camera = (kwr_camera_object *)lineup->stack.items[i];
        if (kwr_rect_empty(kwr_rect_intersect(camera->desc.viewport, area))) continue;
        if (!add_camera(engine, lineup, camera, layers)) return false;
    }
    lineup->stack.count = cameras;
    return true;
}

kwr_status kwr_line_up_camera(kwr_engine *engine, kwr_lineup *lineup, kwr_camera_object *camera) {
    lineup->entries.count = lineup->stack.count = 0;
    return push_children(engine, lineup, camera->object.owner, KWR_ANY_LAYER) &&
                   add_camera(engine, lineup, camera, 0)
               ? KWR_OK
               : KWR_ERR_MEMORY;
}

kwr_status kwr_line_up(kwr_engine *engine, kwr_lineup *lineup, kwr_rect area) {
    lineup->entries.count = lineup->stack.count = 0;
    if (!push_children(engine, lineup, &engine->root, KWR_KIND_BIT(KWR_KIND_SCENE)))
        return KWR_ERR_MEMORY;
    for (uint32_t i = 0; i < lineup->stack.count; i++)
        if (!add_scene(engine, lineup, lineup->stack.items[i], area)) return KWR_ERR_MEMORY;
    return KWR_OK;
}

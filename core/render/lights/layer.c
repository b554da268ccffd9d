/* Finds the lights of a layer that are in view, and keeps their tables up to date. */
#include "render/drawing.h"
#include "render/lights/lights.h"
#include "scene/sprites/batch.h"

enum { STRIP_ROWS = 16, STRIP_BUDGET_SHARE = 16 };

#define FARTHEST KWR_PIXELS((int64_t)1 << 20)
#define SMALLEST_RADIUS (KWR_ONE / 4)

static void release_lighting(kwr_pass_part *part) {
    kwr_lighting *lighting = (kwr_lighting *)part;
    kwr_engine *engine = lighting->engine;
    for (uint32_t i = 0; i < lighting->lights.count; i++)
        kwr_free(engine, lighting->lights.items[i].memory.items);
    void *blocks[] = {lighting->lights.items, lighting->strips.items, lighting->edges.list.items,
                      lighting->spans.items, lighting};
    for (size_t i = 0; i < KWR_COUNT(blocks); i++) kwr_free(engine, blocks[i]);
}

static kwr_lighting *lighting_of(kwr_pass *pass) {
    if (pass->part) return (kwr_lighting *)pass->part;
    kwr_lighting *made = kwr_alloc(pass->list.engine, 1, sizeof *made);
    if (!made) return NULL;
    made->part = (kwr_pass_part){kwr_draw_lighting, release_lighting};
    made->engine = pass->list.engine;
    pass->part = &made->part;
    return made;
}

/* Where the layer's origin is on the screen, if the view is plain. Tiles are then on whole pixels,
 * and so shadows and the pattern of dithering must be too, or they would shimmer. */
static kwr_point whole_origin(const kwr_pass *pass) {
    const kwr_point centre = pass->view.projection.centre;
    if (!pass->plain) return (kwr_point){pass->view.viewport.x, pass->view.viewport.y};
    return (kwr_point){kwr_nearest_pixel(centre.x - pass->focus.x),
                       kwr_nearest_pixel(centre.y - pass->focus.y)};
}

/* `at` is on the layer. False if the light adds nothing to the view. */
static bool find_shape(const kwr_pass *pass, const kwr_light_desc *light, kwr_point at,
                       kwr_light_shape *shape, kwr_bounds *bounds) {
    const kwr_projection *view = &pass->view.projection;
    const kwr_point away = {at.x - pass->focus.x, at.y - pass->focus.y},
                    origin = whole_origin(pass);
    const kwr_coord radius = (int64_t)light->radius * view->zoom >> 16;
    if (radius < SMALLEST_RADIUS || light->intensity <= 0 || light->spread <= 0 ||
        !kwr_within(away.x, FARTHEST) || !kwr_within(away.y, FARTHEST))
        return false;

    at = pass->plain ? (kwr_point){at.x + KWR_PIXELS(origin.x), at.y + KWR_PIXELS(origin.y)}
                     : kwr_project(view, away);
    *bounds = kwr_bounds_within(pass->view.clip, (at.x - radius) >> 16, (at.y - radius) >> 16,
                                ((at.x + radius) >> 16) + 1, ((at.y + radius) >> 16) + 1);
    if (kwr_bounds_empty(*bounds)) return false;

    const int64_t place = ((bounds->top - origin.y) & 3) * 4 + ((bounds->left - origin.x) & 3);
    *shape = (kwr_light_shape){
        .center = {at.x - KWR_PIXELS(bounds->left), at.y - KWR_PIXELS(bounds->top)},
        .radius = radius,
        .width = bounds->right - bounds->left,
        .height = bounds->bottom - bounds->top,
        .zoom = view->zoom,
        .falloff = light->falloff,
        .intensity = light->intensity,
        .rotation = view->rotation,
        .angle = ((light->angle & (KWR_TURN - 1)) + view->angle) & (KWR_TURN - 1),
        .spread = kwr_min(light->spread, KWR_TURN),
        .color = light->color,
        .steps = light->steps,
        .dither = light->steps && light->dither ? (uint16_t)(16 + place) : 0,
    };
    return true;
}

/* Where a layer's projection has its focus, counted like the places of its objects. */
static kwr_point focus_of(const kwr_projection *projection, const kwr_layer_desc *layer,
                          kwr_vec own_factor) {
    const kwr_point focus = kwr_projection_focus(projection, own_factor);
    return (kwr_point){focus.x + layer->offset.x, focus.y + layer->offset.y};
}

/* A sprite or text with parallax, or in screen space, does not show where its x and y are in the
 * world. Gives the place among the lights that shows where it does. */
static kwr_point allow_for_scrolling(const kwr_pass *pass, const kwr_layer_desc *lights,
                                     kwr_id follow, kwr_point at) {
    kwr_engine *engine = pass->list.engine;
    const kwr_object *target = follow ? kwr_table_get(&engine->objects, follow) : NULL;
    if (!target || !kwr_is_layer(target->owner)) return at;
    const kwr_camera_object *camera = kwr_object_peek(engine, pass->camera, KWR_KIND_CAMERA);
    if (!camera) return at;

    const kwr_layer_desc *layer = &((const kwr_layer_object *)target->owner)->desc;
    const kwr_vec whole = {KWR_ONE, KWR_ONE};
    const kwr_vec own_factor = target->kind->code == KWR_KIND_SPRITE
                                   ? ((const kwr_sprite_object *)target)->desc.scroll_factor
                                   : whole;
    const kwr_projection from = kwr_projection_of(camera, layer),
                         to = kwr_projection_of(camera, lights);
    const kwr_point old_focus = focus_of(&from, layer, own_factor),
                    new_focus = focus_of(&to, lights, whole);

    kwr_point away = {at.x - old_focus.x, at.y - old_focus.y};
    if (layer->screen_space != lights->screen_space && kwr_within(away.x, FARTHEST) &&
        kwr_within(away.y, FARTHEST))
        away = kwr_unproject(&to, kwr_project(&from, away));
    return (kwr_point){new_focus.x + away.x, new_focus.y + away.y};
}

static kwr_status add_light(kwr_pass *pass, kwr_lighting *lighting, kwr_light_layer *layer,
                            const kwr_light_object *light) {
    kwr_engine *engine = lighting->engine;
    const kwr_point offset = layer->layer.desc.offset;
    kwr_point at;
    if (!light->desc.visible || !kwr_light_place(engine, light, &at)) return KWR_OK;
    at = allow_for_scrolling(pass, &layer->layer.desc, light->desc.follow, at);

    kwr_light_shape shape;
    kwr_bounds bounds;
    if (!find_shape(pass, &light->desc, (kwr_point){at.x - offset.x, at.y - offset.y}, &shape,
                    &bounds))
        return KWR_OK;

    kwr_shadow_edges *edges = &lighting->edges;
    edges->list.count = edges->in_wall = 0;
    if (light->desc.shadows)
        KWR_TRY(layer->find_edges(engine, layer, at, light->desc.radius, edges));
    shape.in_wall = edges->in_wall;
    uint64_t key = kwr_hash(&shape, sizeof shape, 0);
    if (edges->list.count)
        key = kwr_hash(edges->list.items, edges->list.count * sizeof(kwr_shadow_edge), key);

    if (lighting->shown == lighting->lights.count) {
        if (!KWR_RESERVE(engine, lighting->lights, 1)) return KWR_ERR_MEMORY;
        lighting->lights.items[lighting->lights.count++] = (kwr_traced_light){0};
    }
    kwr_traced_light *traced = &lighting->lights.items[lighting->shown];
    if (traced->key != key) {
        traced->key = 0;
        if (!kwr_trace_light(engine, &shape, traced) ||
            !kwr_trace_shadows(lighting, &shape, traced))
            return KWR_ERR_MEMORY;
    }
    traced->key = key;
    traced->bounds = bounds;
    lighting->shown++;
    kwr_list_add_fill(&pass->list, KWR_RUN_MARKS, pass->blend, (kwr_fill){bounds, (uint32_t)key});
    return KWR_OK;
}

/* A light's blocks may stick out of the clip on either side. A small budget gets low strips. */
static kwr_status set_strips_aside(kwr_lighting *lighting, kwr_bounds clip, uint32_t workers) {
    lighting->strip_pitch = clip.right - clip.left + 2 * KWR_LIGHT_BLOCK;
    const size_t affordable = lighting->engine->desc.cache_bytes / STRIP_BUDGET_SHARE /
                              ((size_t)lighting->strip_pitch * sizeof(uint32_t));
    lighting->strip_rows = affordable < STRIP_ROWS ? kwr_max((int32_t)affordable, 1) : STRIP_ROWS;

    const uint32_t pixels = (uint32_t)(lighting->strip_pitch * lighting->strip_rows) * workers;
    return KWR_RESERVE(lighting->engine, lighting->strips, pixels) ? KWR_OK : KWR_ERR_MEMORY;
}

static kwr_status add_layer(kwr_pass *pass, kwr_layer_object *object, kwr_layer_scratch *scratch,
                            kwr_cover *cover) {
    (void)cover;
    kwr_light_layer *layer = (kwr_light_layer *)object;
    const uint32_t ambient = layer->desc.ambient | ~KWR_WHITE;
    if (ambient == UINT32_MAX && pass->blend == KWR_BLEND_MULTIPLY && !(~pass->color & KWR_WHITE))
        return KWR_OK;

    kwr_lighting *lighting = lighting_of(pass);
    if (!lighting) return KWR_ERR_MEMORY;
    KWR_TRY(set_strips_aside(lighting, pass->view.clip, scratch->workers));
    lighting->ambient = ambient;
    lighting->shown = 0;
    pass->part_draws = true;
    pass->blends |= 1 << KWR_BLEND_MULTIPLY;

    /* Walls, and what lights follow, change without touching this layer. */
    pass->unchanged = (kwr_period){INT64_MAX, INT64_MIN};
    const uint32_t look = (uint32_t)kwr_mix((uint64_t)pass->color << 32 | ambient);
    kwr_list_add_fill(&pass->list, KWR_RUN_MARKS, pass->blend, (kwr_fill){pass->view.clip, look});
    KWR_EACH_CHILD (child, &object->object)
        if (child->kind->code == KWR_KIND_LIGHT)
            KWR_TRY(add_light(pass, lighting, layer, (const kwr_light_object *)child));
    return KWR_OK;
}

const kwr_drawing kwr_light_layer_drawing = {.add_layer = add_layer};

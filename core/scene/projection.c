/* Where a camera shows things: between the world and the screen, within its bounds. */
#include "scene/camera.h"

static const kwr_vec unit_factor = {KWR_ONE, KWR_ONE};

kwr_coord kwr_unzoom(kwr_coord length, kwr_fixed zoom) {
    if (zoom == KWR_ONE) return length;

    /* In two parts, as the length times KWR_ONE may not fit. */
    return kwr_floor_divide(length, zoom) * KWR_ONE +
           kwr_floor_modulo(length, zoom) * KWR_ONE / zoom;
}

/* Half the size of the upright box around a screen rectangle's part of the world. */
static kwr_point world_half_size(kwr_point half, kwr_fixed zoom, kwr_rotation rotation) {
    kwr_point a = kwr_rotate(half, rotation),
              b = kwr_rotate((kwr_point){half.x, -half.y}, rotation);
    return (kwr_point){-kwr_unzoom(-kwr_max64(kwr_abs64(a.x), kwr_abs64(b.x)), zoom),
                       -kwr_unzoom(-kwr_max64(kwr_abs64(a.y), kwr_abs64(b.y)), zoom)};
}

static kwr_coord bounded_centre(kwr_coord centre, kwr_coord half_size, kwr_coord start,
                                kwr_coord size) {
    if (size == 0) return centre;
    if (size <= 2 * half_size) return start + size / 2;
    return kwr_clamp64(centre, start + half_size, start + size - half_size);
}

kwr_point kwr_bounded_scroll(const kwr_camera_desc *desc, kwr_point scroll) {
    if (desc->bounds.width || desc->bounds.height) {
        kwr_point half = kwr_half_viewport(desc);
        kwr_point half_size = world_half_size(half, desc->zoom, kwr_rotation_of(desc->rotation));
        scroll.x =
            bounded_centre(scroll.x + half.x, half_size.x, desc->bounds.x, desc->bounds.width) -
            half.x;
        scroll.y =
            bounded_centre(scroll.y + half.y, half_size.y, desc->bounds.y, desc->bounds.height) -
            half.y;
    }
    return (kwr_point){kwr_clamp64(scroll.x, -KWR_COORD_MAX, KWR_COORD_MAX),
                       kwr_clamp64(scroll.y, -KWR_COORD_MAX, KWR_COORD_MAX)};
}

static kwr_point shaken_scroll(const kwr_camera_object *camera) {
    kwr_point scroll = camera->desc.scroll;
    if (!camera->shake_steps_left) return scroll;

    /* A hash of the step, so that a shake uses up no random numbers and needs no state. */
    uint64_t noise =
        kwr_mix(camera->object.id + ((kwr_scene_object *)camera->object.owner)->clock.steps * 31);
    kwr_fixed strength =
        (kwr_fixed)((uint64_t)camera->shake_steps_left * KWR_ONE / camera->shake_steps);
    kwr_vec offset = {kwr_multiply(camera->shake.x, 2 * (int16_t)noise),
                      kwr_multiply(camera->shake.y, 2 * (int16_t)(noise >> 16))};

    scroll.x += kwr_unzoom(kwr_multiply(offset.x, strength), camera->desc.zoom);
    scroll.y += kwr_unzoom(kwr_multiply(offset.y, strength), camera->desc.zoom);
    return kwr_bounded_scroll(&camera->desc, scroll);
}

kwr_projection kwr_projection_at(const kwr_camera_desc *camera, kwr_point scroll,
                                 const kwr_layer_desc *layer) {
    static const kwr_layer_desc world = KWR_LAYER_DESC;
    if (!layer) layer = &world;

    kwr_point half = kwr_half_viewport(camera);
    kwr_projection projection = {
        .centre = {KWR_PIXELS(camera->viewport.x) + half.x,
                   KWR_PIXELS(camera->viewport.y) + half.y},
        .still = {half.x - layer->offset.x, half.y - layer->offset.y},
        .zoom = KWR_ONE,
        .rotation = {1 << KWR_ROTATION_BITS, 0},
    };
    if (layer->screen_space) return projection;

    /* Parallax scales the distance of this point from the origin, and not the scroll itself. */
    kwr_point pivot = {
        (int64_t)camera->viewport.width * layer->parallax_anchor.x + layer->parallax_origin.x,
        (int64_t)camera->viewport.height * layer->parallax_anchor.y + layer->parallax_origin.y};
    projection.still.x -= pivot.x;
    projection.still.y -= pivot.y;
    projection.travel = (kwr_point){scroll.x + pivot.x, scroll.y + pivot.y};

    projection.scroll_factor = layer->scroll_factor;
    projection.zoom = camera->zoom;
    projection.angle = camera->rotation & (KWR_TURN - 1);
    if (projection.angle) projection.rotation = kwr_rotation_of(projection.angle);
    return projection;
}

kwr_projection kwr_projection_of(const kwr_camera_object *camera, const kwr_layer_desc *layer) {
    return kwr_projection_at(&camera->desc, shaken_scroll(camera), layer);
}

static kwr_coord travelled(kwr_coord travel, kwr_fixed layer_factor, kwr_fixed own_factor) {
    kwr_fixed factor = kwr_multiply(layer_factor, own_factor);
    return kwr_scale(travel, kwr_clamp(factor, -KWR_SCROLL_FACTOR_MAX, KWR_SCROLL_FACTOR_MAX), 16);
}

kwr_point kwr_projection_focus(const kwr_projection *projection, kwr_vec own_factor) {
    kwr_vec factor = projection->scroll_factor;
    return (kwr_point){
        projection->still.x + travelled(projection->travel.x, factor.x, own_factor.x),
        projection->still.y + travelled(projection->travel.y, factor.y, own_factor.y)};
}

kwr_point kwr_project(const kwr_projection *projection, kwr_point from_focus) {
    kwr_point point = {kwr_scale(from_focus.x, projection->zoom, 16),
                       kwr_scale(from_focus.y, projection->zoom, 16)};
    if (projection->angle) point = kwr_rotate(point, projection->rotation);
    return (kwr_point){projection->centre.x + point.x, projection->centre.y + point.y};
}

kwr_point kwr_unproject(const kwr_projection *projection, kwr_point screen) {
    kwr_point point = {screen.x - projection->centre.x, screen.y - projection->centre.y};
    if (projection->angle)
        point =
            kwr_rotate(point, (kwr_rotation){projection->rotation.cos, -projection->rotation.sin});
    return (kwr_point){kwr_unzoom(point.x, projection->zoom),
                       kwr_unzoom(point.y, projection->zoom)};
}

kwr_box kwr_unproject_rect(const kwr_projection *projection, kwr_rect screen) {
    kwr_point half = {KWR_PIXELS(screen.width) / 2, KWR_PIXELS(screen.height) / 2};
    kwr_point middle = kwr_unproject(
        projection, (kwr_point){KWR_PIXELS(screen.x) + half.x, KWR_PIXELS(screen.y) + half.y});
    kwr_point half_size = world_half_size(half, projection->zoom, projection->rotation);
    return (kwr_box){middle.x - half_size.x, middle.y - half_size.y, 2 * half_size.x,
                     2 * half_size.y};
}

/* A projection with no shake, and its focus in the world. */
typedef struct camera_view {
    kwr_projection projection;
    kwr_point focus;
    kwr_rect viewport;
} camera_view;

static kwr_status find_view(kwr_engine *engine, kwr_camera camera, kwr_layer layer,
                            camera_view *out) {
    const kwr_camera_object *found = kwr_object_find(engine, camera.id, KWR_KIND_CAMERA);
    if (!found) return KWR_ERR_HANDLE;

    /* Points are in the world, so the layer's own offset is left out. */
    kwr_layer_desc seen = KWR_LAYER_DESC;
    if (layer.id) KWR_TRY(kwr_layer_get(engine, layer, &seen));
    seen.offset = (kwr_point){0};

    out->projection = kwr_projection_at(&found->desc, found->desc.scroll, &seen);
    out->focus = kwr_projection_focus(&out->projection, unit_factor);
    out->viewport = found->desc.viewport;
    return KWR_OK;
}

kwr_status kwr_camera_to_world(kwr_engine *engine, kwr_camera camera, kwr_layer layer,
                               kwr_point screen, kwr_point *out) {
    camera_view view;
    KWR_TRY(find_view(engine, camera, layer, &view));
    KWR_TRY(kwr_check_point(engine, "the screen point", screen));
    kwr_point point = kwr_unproject(&view.projection, screen);
    *out = (kwr_point){view.focus.x + point.x, view.focus.y + point.y};
    return KWR_OK;
}

kwr_status kwr_camera_to_screen(kwr_engine *engine, kwr_camera camera, kwr_layer layer,
                                kwr_point world, kwr_point *out) {
    const kwr_coord far = 4 * KWR_COORD_MAX;
    camera_view view;
    KWR_TRY(find_view(engine, camera, layer, &view));
    KWR_TRY(kwr_check_point(engine, "the world point", world));
    *out =
        kwr_project(&view.projection, (kwr_point){kwr_clamp64(world.x - view.focus.x, -far, far),
                                                  kwr_clamp64(world.y - view.focus.y, -far, far)});
    return KWR_OK;
}

kwr_status kwr_camera_view(kwr_engine *engine, kwr_camera camera, kwr_layer layer, kwr_box *out) {
    camera_view view;
    KWR_TRY(find_view(engine, camera, layer, &view));
    *out = kwr_unproject_rect(&view.projection, view.viewport);
    out->x += view.focus.x;
    out->y += view.focus.y;
    return KWR_OK;
}

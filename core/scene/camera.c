#include "scene/camera.h"

#include "base/io.h"

static const kwr_vec unit_factor = {KWR_ONE, KWR_ONE};

static kwr_point half_viewport(const kwr_camera_desc *desc) {
    return (kwr_point){KWR_PIXELS(desc->viewport.width) / 2, KWR_PIXELS(desc->viewport.height) / 2};
}

static kwr_coord unzoom(kwr_coord length, kwr_fixed zoom) {
    if (zoom == KWR_ONE) return length;
    return kwr_floor_divide(length, zoom) * KWR_ONE +
           kwr_floor_modulo(length, zoom) * KWR_ONE / zoom;
}

/* Half the size of the upright box around a screen rectangle's part of the world. */
static kwr_point world_reach(kwr_point half, kwr_fixed zoom, kwr_rotation rotation) {
    kwr_point a = kwr_rotate(half, rotation),
              b = kwr_rotate((kwr_point){half.x, -half.y}, rotation);
    return (kwr_point){-unzoom(-kwr_max64(kwr_abs64(a.x), kwr_abs64(b.x)), zoom),
                       -unzoom(-kwr_max64(kwr_abs64(a.y), kwr_abs64(b.y)), zoom)};
}

static kwr_coord bounded_centre(kwr_coord centre, kwr_coord reach, kwr_coord start,
                                kwr_coord size) {
    if (size == 0) return centre;
    if (size <= 2 * reach) return start + size / 2;
    return kwr_clamp64(centre, start + reach, start + size - reach);
}

static kwr_point bounded_scroll(const kwr_camera_desc *desc, kwr_point scroll) {
    if (desc->bounds.width || desc->bounds.height) {
        kwr_point half = half_viewport(desc);
        kwr_point reach = world_reach(half, desc->zoom, kwr_rotation_of(desc->rotation));
        scroll.x =
            bounded_centre(scroll.x + half.x, reach.x, desc->bounds.x, desc->bounds.width) - half.x;
        scroll.y = bounded_centre(scroll.y + half.y, reach.y, desc->bounds.y, desc->bounds.height) -
                   half.y;
    }
    return (kwr_point){kwr_clamp64(scroll.x, -KWR_COORD_MAX, KWR_COORD_MAX),
                       kwr_clamp64(scroll.y, -KWR_COORD_MAX, KWR_COORD_MAX)};
}

static kwr_point shaken_scroll(const kwr_camera_object *camera) {
    kwr_point scroll = camera->desc.scroll;
    if (!camera->shake_steps_left) return scroll;
    uint64_t noise =
        kwr_mix(camera->object.id + ((kwr_scene_object *)camera->object.owner)->steps * 31);
    kwr_fixed strength =
        (kwr_fixed)((uint64_t)camera->shake_steps_left * KWR_ONE / camera->shake_steps);
    kwr_vec push = {kwr_multiply(camera->shake.x, 2 * (int16_t)noise),
                    kwr_multiply(camera->shake.y, 2 * (int16_t)(noise >> 16))};
    scroll.x += unzoom(kwr_multiply(push.x, strength), camera->desc.zoom);
    scroll.y += unzoom(kwr_multiply(push.y, strength), camera->desc.zoom);
    return bounded_scroll(&camera->desc, scroll);
}

static kwr_projection project_from(const kwr_camera_desc *camera, kwr_point scroll,
                                   const kwr_layer_desc *layer) {
    static const kwr_layer_desc world = KWR_LAYER_DESC;
    if (!layer) layer = &world;
    kwr_point half = half_viewport(camera);
    kwr_projection projection = {
        .centre = {KWR_PIXELS(camera->viewport.x) + half.x,
                   KWR_PIXELS(camera->viewport.y) + half.y},
        .still = {half.x - layer->offset.x, half.y - layer->offset.y},
        .zoom = KWR_ONE,
        .rotation = {1 << KWR_ROTATION_BITS, 0},
    };
    if (layer->screen_space) return projection;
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
    return project_from(&camera->desc, shaken_scroll(camera), layer);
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
    return (kwr_point){unzoom(point.x, projection->zoom), unzoom(point.y, projection->zoom)};
}

kwr_box kwr_unproject_rect(const kwr_projection *projection, kwr_rect screen) {
    kwr_point half = {KWR_PIXELS(screen.width) / 2, KWR_PIXELS(screen.height) / 2};
    kwr_point middle = kwr_unproject(
        projection, (kwr_point){KWR_PIXELS(screen.x) + half.x, KWR_PIXELS(screen.y) + half.y});
    kwr_point reach = world_reach(half, projection->zoom, projection->rotation);
    return (kwr_box){middle.x - reach.x, middle.y - reach.y, 2 * reach.x, 2 * reach.y};
}

static kwr_status check_camera(kwr_engine *engine, const kwr_camera_desc *desc) {
    enum { MOST = KWR_VIEWPORT_MAX_SIDE };
    KWR_TRY(kwr_check_range(engine, "the viewport's x", desc->viewport.x, -MOST, MOST));
    KWR_TRY(kwr_check_range(engine, "the viewport's y", desc->viewport.y, -MOST, MOST));
    KWR_TRY(kwr_check_range(engine, "the viewport's width", desc->viewport.width, 1, MOST));
    KWR_TRY(kwr_check_range(engine, "the viewport's height", desc->viewport.height, 1, MOST));
    KWR_TRY(kwr_check_point(engine, "scroll", desc->scroll));
    KWR_TRY(kwr_check_point(engine, "the corner of the bounds",
                            (kwr_point){desc->bounds.x, desc->bounds.y}));
    KWR_TRY(kwr_check_fixed(engine, "the width of the bounds", desc->bounds.width, 0,
                            2 * KWR_COORD_MAX));
    KWR_TRY(kwr_check_fixed(engine, "the height of the bounds", desc->bounds.height, 0,
                            2 * KWR_COORD_MAX));
    return kwr_check_fixed(engine, "zoom", desc->zoom, KWR_ZOOM_MIN, KWR_ZOOM_MAX);
}

static kwr_status check_follow(kwr_engine *engine, const kwr_follow_desc *follow) {
    KWR_TRY(kwr_check_fixed(engine, "speed", follow->speed, 1, KWR_ONE));
    KWR_TRY(kwr_check_point(engine, "offset", follow->offset));
    return kwr_check_fixed(engine, "dead_zone", kwr_min(follow->dead_zone.x, follow->dead_zone.y),
                           0, INT32_MAX);
}

static void scroll_to(kwr_engine *engine, kwr_camera_object *camera, kwr_point scroll) {
    camera->desc.scroll = bounded_scroll(&camera->desc, scroll);
    kwr_touch(engine, &camera->object);
}

static kwr_coord approach(kwr_coord gap, kwr_coord slack, kwr_fixed speed) {
    kwr_coord beyond = kwr_max64(kwr_abs64(gap) - slack, 0);
    kwr_coord move = -kwr_scale(-beyond, speed, 16); /* Rounded up, so that it arrives. */
    return gap < 0 ? -move : move;
}

static void follow_target(kwr_engine *engine, kwr_camera_object *camera, bool jump) {
    const kwr_follow_desc *follow = &camera->follow;
    kwr_point goal = {0}, half = half_viewport(&camera->desc), scroll = camera->desc.scroll;
    if (follow->target) {
        const kwr_object *target = kwr_table_get(&engine->objects, follow->target);
        camera->following = target && target->kind->locate;
        if (!camera->following) return;
        goal = target->kind->locate(target);
    }
    kwr_fixed speed = jump ? KWR_ONE : follow->speed, zoom = camera->desc.zoom;
    kwr_vec slack = jump ? (kwr_vec){0} : follow->dead_zone;
    scroll.x +=
        approach(goal.x + follow->offset.x - half.x - scroll.x, unzoom(slack.x, zoom), speed);
    scroll.y +=
        approach(goal.y + follow->offset.y - half.y - scroll.y, unzoom(slack.y, zoom), speed);
    scroll_to(engine, camera, scroll);
}

static void step_camera(kwr_engine *engine, kwr_object *object) {
    kwr_camera_object *camera = (kwr_camera_object *)object;
    if (camera->following) follow_target(engine, camera, false);
    if (!camera->shake_steps_left) return;
    camera->shake_steps_left--;
    kwr_touch(engine, object);
}

static void transfer_follow(kwr_io *io, kwr_follow_desc *follow) {
    KWR_IO(io, follow->speed);
    KWR_IO(io, follow->target);
    kwr_io_point(io, &follow->offset);
    kwr_io_vec(io, &follow->dead_zone);
    if (kwr_io_restoring(io) && kwr_io_ok(io))
        kwr_io_check(io, check_follow(io->engine, follow) == KWR_OK);
}

static void transfer_camera(kwr_io *io, kwr_object *object) {
    kwr_camera_object *camera = (kwr_camera_object *)object;
    kwr_camera_desc *desc = &camera->desc;
    desc->size = sizeof *desc;
    KWR_IO(io, desc->z);
    kwr_io_rect(io, &desc->viewport);
    kwr_io_point(io, &desc->scroll);
    kwr_io_integers(io, &desc->bounds, 4, sizeof(kwr_coord));
    KWR_IO(io, desc->zoom);
    KWR_IO(io, desc->rotation);
    KWR_IO(io, desc->background);
    KWR_IO(io, desc->mask);
    kwr_io_bool(io, &desc->visible);
    kwr_io_bool(io, &desc->round_pixels);
    kwr_io_bool(io, &camera->following);
    if (camera->following) transfer_follow(io, &camera->follow);
    kwr_io_vec(io, &camera->shake);
    KWR_IO(io, camera->shake_steps);
    KWR_IO(io, camera->shake_steps_left);
    if (kwr_io_restoring(io) && kwr_io_ok(io))
        kwr_io_check(io, camera->shake_steps_left <= camera->shake_steps &&
                             check_camera(io->engine, desc) == KWR_OK);
}

const kwr_kind kwr_camera_kind = {
    .code = KWR_KIND_CAMERA,
    .phase = KWR_PHASE_CAMERAS,
    .size = sizeof(kwr_camera_object),
    .owners = KWR_KIND_BIT(KWR_KIND_SCENE),
    .transfer = transfer_camera,
    .step = step_camera,
};

kwr_status kwr_camera_create(kwr_engine *engine, kwr_scene scene, const kwr_camera_desc *desc,
                             kwr_camera *out) {
    out->id = 0;
    kwr_object *owner = kwr_object_find(engine, scene.id, KWR_KIND_SCENE);
    if (!owner) return KWR_ERR_HANDLE;
    kwr_camera_desc ours = KWR_CAMERA_DESC;
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_camera_desc"));
    KWR_TRY(check_camera(engine, &ours));
    kwr_camera_object *camera = kwr_object_create(engine, &kwr_camera_kind, owner);
    if (!camera) return KWR_ERR_MEMORY;
    camera->desc = ours;
    scroll_to(engine, camera, ours.scroll);
    out->id = camera->object.id;
    return KWR_OK;
}

kwr_status kwr_camera_get(kwr_engine *engine, kwr_camera camera, kwr_camera_desc *out) {
    const kwr_camera_object *found = kwr_object_find(engine, camera.id, KWR_KIND_CAMERA);
    return found ? kwr_desc_write(engine, out, &found->desc, "kwr_camera_desc") : KWR_ERR_HANDLE;
}

kwr_status kwr_camera_set(kwr_engine *engine, kwr_camera camera, const kwr_camera_desc *desc) {
    kwr_camera_object *found = kwr_object_find(engine, camera.id, KWR_KIND_CAMERA);
    if (!found) return KWR_ERR_HANDLE;
    kwr_camera_desc ours = found->desc;
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_camera_desc"));
    KWR_TRY(check_camera(engine, &ours));
    found->desc = ours;
    scroll_to(engine, found, ours.scroll);
    return KWR_OK;
}

kwr_status kwr_camera_zoom_at(kwr_engine *engine, kwr_camera camera, kwr_fixed zoom,
                              kwr_point screen) {
    kwr_camera_object *found = kwr_object_find(engine, camera.id, KWR_KIND_CAMERA);
    if (!found) return KWR_ERR_HANDLE;
    KWR_TRY(kwr_check_fixed(engine, "zoom", zoom, KWR_ZOOM_MIN, KWR_ZOOM_MAX));
    KWR_TRY(kwr_check_point(engine, "the screen point", screen));
    kwr_point scroll = found->desc.scroll;
    kwr_projection projection = project_from(&found->desc, scroll, NULL);
    kwr_point before = kwr_unproject(&projection, screen);
    projection.zoom = found->desc.zoom = zoom;
    kwr_point after = kwr_unproject(&projection, screen);
    scroll_to(engine, found,
              (kwr_point){scroll.x + before.x - after.x, scroll.y + before.y - after.y});
    return KWR_OK;
}

/* A projection with no shake, and its focus in the world. */
typedef struct lens {
    kwr_projection projection;
    kwr_point focus;
    kwr_rect viewport;
} lens;

static kwr_status find_lens(kwr_engine *engine, kwr_camera camera, kwr_layer layer, lens *out) {
    const kwr_camera_object *found = kwr_object_find(engine, camera.id, KWR_KIND_CAMERA);
    if (!found) return KWR_ERR_HANDLE;
    kwr_layer_desc seen = KWR_LAYER_DESC;
    if (layer.id) KWR_TRY(kwr_layer_get(engine, layer, &seen));
    seen.offset = (kwr_point){0};
    out->projection = project_from(&found->desc, found->desc.scroll, &seen);
    out->focus = kwr_projection_focus(&out->projection, unit_factor);
    out->viewport = found->desc.viewport;
    return KWR_OK;
}

kwr_status kwr_camera_to_world(kwr_engine *engine, kwr_camera camera, kwr_layer layer,
                               kwr_point screen, kwr_point *out) {
    lens through;
    KWR_TRY(find_lens(engine, camera, layer, &through));
    KWR_TRY(kwr_check_point(engine, "the screen point", screen));
    kwr_point point = kwr_unproject(&through.projection, screen);
    *out = (kwr_point){through.focus.x + point.x, through.focus.y + point.y};
    return KWR_OK;
}

kwr_status kwr_camera_to_screen(kwr_engine *engine, kwr_camera camera, kwr_layer layer,
                                kwr_point world, kwr_point *out) {
    const kwr_coord far = 4 * KWR_COORD_MAX;
    lens through;
    KWR_TRY(find_lens(engine, camera, layer, &through));
    KWR_TRY(kwr_check_point(engine, "the world point", world));
    *out = kwr_project(&through.projection,
                       (kwr_point){kwr_clamp64(world.x - through.focus.x, -far, far),
                                   kwr_clamp64(world.y - through.focus.y, -far, far)});
    return KWR_OK;
}

kwr_status kwr_camera_view(kwr_engine *engine, kwr_camera camera, kwr_layer layer, kwr_box *out) {
    lens through;
    KWR_TRY(find_lens(engine, camera, layer, &through));
    *out = kwr_unproject_rect(&through.projection, through.viewport);
    out->x += through.focus.x;
    out->y += through.focus.y;
    return KWR_OK;
}

kwr_status kwr_camera_follow(kwr_engine *engine, kwr_camera camera, const kwr_follow_desc *desc) {
    kwr_camera_object *found = kwr_object_find(engine, camera.id, KWR_KIND_CAMERA);
    if (!found) return KWR_ERR_HANDLE;
    if (!desc) {
        found->following = false;
        return KWR_OK;
    }
    kwr_follow_desc ours = KWR_FOLLOW_DESC;
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_follow_desc"));
    KWR_TRY(check_follow(engine, &ours));
    uint64_t followable = KWR_KIND_BIT(KWR_KIND_SPRITE) | KWR_KIND_BIT(KWR_KIND_BODY);
    if (ours.target && !kwr_object_find_any(engine, ours.target, followable, "sprite or body"))
        return KWR_ERR_HANDLE;
    bool jump = !found->following || ours.target != found->follow.target;
    found->follow = ours;
    found->following = true;
    if (jump) follow_target(engine, found, true);
    return KWR_OK;
}

kwr_status kwr_camera_shake(kwr_engine *engine, kwr_camera camera, kwr_vec pixels,
                            kwr_time duration) {
    kwr_camera_object *found = kwr_object_find(engine, camera.id, KWR_KIND_CAMERA);
    if (!found) return KWR_ERR_HANDLE;
    KWR_TRY(kwr_check_range(engine, "a shake's duration in microseconds", duration, 0,
                            KWR_SECONDS(24 * 60 * 60)));
    found->shake = pixels;
    found->shake_steps = (uint32_t)((duration * KWR_STEPS_PER_SECOND + 999999) / 1000000);
    found->shake_steps_left = found->shake_steps;
    kwr_touch(engine, &found->object);
    return KWR_OK;
}

#include "scene/camera.h"

#include "base/io.h"

static kwr_status check_camera(kwr_engine *engine, const kwr_camera_desc *desc) {
    enum { MOST = KWR_VIEWPORT_MAX_SIDE };
    KWR_CHECK_FIELDS(desc, KWR_CAMERA_FIELDS);
    KWR_TRY(kwr_check_range(engine, "viewport.x", desc->viewport.x, -MOST, MOST));
    return kwr_check_range(engine, "viewport.y", desc->viewport.y, -MOST, MOST);
}

static kwr_status check_follow(kwr_engine *engine, const kwr_follow_desc *follow) {
    KWR_CHECK_FIELDS(follow, KWR_FOLLOW_FIELDS);
    return KWR_OK;
}

static void scroll_to(kwr_engine *engine, kwr_camera_object *camera, kwr_point scroll) {
    camera->desc.scroll = kwr_bounded_scroll(&camera->desc, scroll);
    kwr_touch(engine, &camera->object);
}

static kwr_coord approach(kwr_coord gap, kwr_coord slack, kwr_fixed speed) {
    kwr_coord beyond = kwr_max64(kwr_abs64(gap) - slack, 0);
    kwr_coord move = -kwr_scale(-beyond, speed, 16); /* Rounded up, so that it arrives. */
    return gap < 0 ? -move : move;
}

static void follow_target(kwr_engine *engine, kwr_camera_object *camera, bool jump) {
    const kwr_follow_desc *follow = &camera->follow;
    kwr_point goal = {0}, half = kwr_half_viewport(&camera->desc), scroll = camera->desc.scroll;
    if (follow->target) {
        const kwr_object *target = kwr_table_get(&engine->objects, follow->target);
        camera->following = target && target->kind->locate;
        if (!camera->following) return;
        goal = target->kind->locate(target);
    }

    /* In slow motion, one that trails its target closes in more slowly too. */
    kwr_fixed speed = jump ? KWR_ONE : follow->speed, zoom = camera->desc.zoom;
    if (speed < KWR_ONE) speed = kwr_multiply(speed, kwr_step_share(camera->object.owner));
    kwr_vec slack = jump ? (kwr_vec){0} : follow->dead_zone;
    scroll.x +=
        approach(goal.x + follow->offset.x - half.x - scroll.x, kwr_unzoom(slack.x, zoom), speed);
    scroll.y +=
        approach(goal.y + follow->offset.y - half.y - scroll.y, kwr_unzoom(slack.y, zoom), speed);
    scroll_to(engine, camera, scroll);
}

static void step_camera(kwr_engine *engine, kwr_object *object) {
    kwr_camera_object *camera = (kwr_camera_object *)object;
    if (camera->following) follow_target(engine, camera, false);

    if (!camera->shake_steps_left) return;
    camera->shake_steps_left -= kwr_step_completes(object->owner);
    kwr_touch(engine, object);
}

static void transfer_camera(kwr_io *io, kwr_object *object) {
    kwr_camera_object *camera = (kwr_camera_object *)object;
    KWR_IO_DESC(io, &camera->desc, kwr_camera_desc, KWR_CAMERA_FIELDS, KWR_CAMERA_DESC,
                check_camera);

    kwr_io_bool(io, &camera->following);
    if (camera->following)
        KWR_IO_DESC(io, &camera->follow, kwr_follow_desc, KWR_FOLLOW_FIELDS, KWR_FOLLOW_DESC,
                    check_follow);

    kwr_io_vec(io, &camera->shake);
    KWR_IO(io, camera->shake_steps);
    KWR_IO(io, camera->shake_steps_left);
    kwr_io_check(io, camera->shake_steps_left <= camera->shake_steps);
}

const kwr_kind kwr_camera_kind = {
    .code = KWR_KIND_CAMERA,
    .phase = KWR_PHASE_CAMERAS,
    .size = sizeof(kwr_camera_object),
    .owners = KWR_KIND_BIT(KWR_KIND_SCENE),
    .transfer = KWR_TRANSFER(transfer_camera),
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

    /* Scrolls by as much as the new zoom would move what is at that point. */
    kwr_point scroll = found->desc.scroll;
    kwr_projection projection = kwr_projection_at(&found->desc, scroll, NULL);
    kwr_point before = kwr_unproject(&projection, screen);
    projection.zoom = found->desc.zoom = zoom;
    kwr_point after = kwr_unproject(&projection, screen);
    scroll_to(engine, found,
              (kwr_point){scroll.x + before.x - after.x, scroll.y + before.y - after.y});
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
    if (ours.target &&
        !kwr_object_find_any(engine, ours.target, KWR_FOLLOWABLE, "sprite, text or body"))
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

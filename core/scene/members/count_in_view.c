/* Counts the members in view. It asks no renderer, so a host that skips pictures gets the same. */
#include "scene/members/sprite_layer.h"

typedef struct counting {
    const kwr_members *members;
    kwr_member_setting setting;
    kwr_projection projection;
    kwr_rect viewport;
    kwr_point focus;
    kwr_box view; /* From the focus. */
    kwr_time time;
} counting;

static bool contains(kwr_box box, kwr_point point) {
    return point.x >= box.x && point.x - box.x < box.width && point.y >= box.y &&
           point.y - box.y < box.height;
}

static int64_t value_now(const counting *work, const kwr_member *member, int channel) {
    return kwr_channel_value(member, channel, work->setting.gravity, work->time);
}

static bool is_in_view(const counting *work, uint32_t index) {
    kwr_member member;
    kwr_member_unpack(kwr_members_record(work->members, index), &member);

    kwr_vec factor = {(kwr_fixed)member.values[KWR_VALUE_SCROLL_X],
                      (kwr_fixed)member.values[KWR_VALUE_SCROLL_Y]};
    kwr_point focus = factor.x == KWR_ONE && factor.y == KWR_ONE
                          ? work->focus
                          : kwr_projection_focus(&work->projection, factor);

    kwr_point place = {value_now(work, &member, KWR_VALUE_X) - focus.x,
                       value_now(work, &member, KWR_VALUE_Y) - focus.y};
    if (!contains(work->view, place) || value_now(work, &member, KWR_VALUE_ALPHA) <= 0)
        return false;

    /* Under rotation the view is only a box around what shows. */
    if (!work->projection.angle) return true;
    kwr_rect viewport = work->viewport;
    return contains((kwr_box){KWR_PIXELS(viewport.x), KWR_PIXELS(viewport.y),
                              KWR_PIXELS(viewport.width), KWR_PIXELS(viewport.height)},
                    kwr_project(&work->projection, place));
}

static uint32_t count_indexed(const counting *work, kwr_member_index *index) {
    uint32_t count = 0, first = 0;
    kwr_member_index_search(index, &work->projection, work->view);
    for (uint64_t found; (found = kwr_member_index_next(index, &first)) != 0;)
        for (; found; found &= found - 1)
            count += is_in_view(work, first + (uint32_t)kwr_lowest_bit(found));
    return count;
}

kwr_status kwr_members_count_in_view(kwr_engine *engine, kwr_layer layer, kwr_camera camera,
                                     uint32_t *out) {
    kwr_sprite_layer *found = kwr_object_find(engine, layer.id, KWR_KIND_SPRITE_LAYER);
    if (!found) return KWR_ERR_HANDLE;
    const kwr_camera_object *viewer = kwr_object_find(engine, camera.id, KWR_KIND_CAMERA);
    if (!viewer) return KWR_ERR_HANDLE;

    kwr_layer_desc layer_desc = KWR_LAYER_DESC;
    KWR_TRY(kwr_layer_get(engine, layer, &layer_desc));
    counting work = {.members = &found->members,
                     .setting = kwr_sprite_layer_setting(engine, found),
                     .projection = kwr_projection_of(viewer, &layer_desc),
                     .viewport = viewer->desc.viewport,
                     .time = kwr_layer_clock(&found->layer)};
    work.focus = kwr_projection_focus(&work.projection, (kwr_vec){KWR_ONE, KWR_ONE});
    work.view = kwr_unproject_rect(&work.projection, work.viewport);

    *out = 0;
    if (!work.setting.tileset || !found->members.count) return KWR_OK;

    /* Without the memory for an index, every member is looked at. */
    kwr_member_index_update(engine, &found->index, work.members, &work.setting, work.time);
    if (found->index) *out = count_indexed(&work, found->index);
    else
        for (uint32_t i = 0; i < found->members.count; i++) *out += is_in_view(&work, i);
    return KWR_OK;
}

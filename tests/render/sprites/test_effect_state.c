#include "scene/fields.h"

#include "tests/render/sprites/crowd.h"

#include <stdlib.h>

ENGINE_SUITE(effect_state);

static kwr_layer image_layer(kwr_scene scene, kwr_image *image) {
    kwr_layer layer;
    kwr_image_desc desc = {sizeof desc, .width = 1, .height = 1, .pixels = &(kwr_color){~0U}};
    OK(kwr_image_create(engine, &desc, image));
    OK(kwr_image_layer_create(engine, scene, *image, &layer));
    return layer;
}

Test(effect_state, bad_filters_are_named_and_change_nothing) {
    crowd made = make_crowd(engine), other = make_crowd(engine);
    kwr_filter filter, none;
    kwr_filter_desc good = KWR_FILTER_DESC, bad, got = KWR_FILTER_DESC;
    good.type = KWR_FILTER_BLUR;
    good.radius_x = 64;
    OK(kwr_filter_create(engine, made.camera.id, &good, &filter));
#define REFUSED(change, status, words) \
    (bad = good, change, FAILS(kwr_filter_set(engine, filter, &bad), status, words))
    REFUSED(bad.radius_y = 65, KWR_ERR_ARGUMENT, "radius_y");
    REFUSED(bad.type = KWR_ENUM_COUNT(KWR_FILTER_TYPES), KWR_ERR_ARGUMENT, "type");
    REFUSED(bad.amount = 2 * KWR_ONE, KWR_ERR_ARGUMENT, "amount");
    REFUSED(bad.block_width = 0, KWR_ERR_ARGUMENT, "block_width");
    REFUSED(bad.levels = 1, KWR_ERR_ARGUMENT, "levels");
    REFUSED(bad.stop_count = 17, KWR_ERR_ARGUMENT, "stops");
    REFUSED(bad.stop_count = 3, KWR_ERR_ARGUMENT, "position of a stop");
    REFUSED(bad.matrix[7] = INT32_MIN, KWR_ERR_ARGUMENT, "matrix");
    REFUSED(bad.type = KWR_FILTER_MASK, KWR_ERR_ARGUMENT, "an image or a layer");
    REFUSED(bad.type = KWR_FILTER_DISPLACEMENT, KWR_ERR_ARGUMENT, "needs an image");
    REFUSED(bad.layer = other.layer, KWR_ERR_ARGUMENT, "another scene");
    REFUSED(bad.image.id = made.layer.id, KWR_ERR_HANDLE, "wanted image");
    FAILS(kwr_filter_create(engine, made.scene.id, &good, &none), KWR_ERR_HANDLE,
          "layer or camera");
    OK(kwr_filter_get(engine, filter, &got));
    CHECK(got.type == KWR_FILTER_BLUR && got.radius_x == 64 && got.radius_y == 2);

    for (int i = 1; i < 8; i++) OK(kwr_filter_create(engine, made.camera.id, &good, &none));
    FAILS(kwr_filter_create(engine, made.camera.id, &good, &none), KWR_ERR_LIMIT, "reach 576");
    good.type = KWR_FILTER_WIPE;
    for (int i = 8; i < 16; i++) OK(kwr_filter_create(engine, made.camera.id, &good, &none));
    FAILS(kwr_filter_create(engine, made.camera.id, &good, &none), KWR_ERR_LIMIT, "16 filters");
    OK(kwr_remove(engine, made.camera.id));
    CHECK(!kwr_exists(engine, filter.id));
}

Test(effect_state, bad_lines_are_named_and_change_nothing) {
    crowd made = make_crowd(engine);
    kwr_line_desc lines[2] = {KWR_LINE_DESC, KWR_LINE_DESC}, got = KWR_LINE_DESC;
    lines[0].scroll_x = 5;
    lines[1].affine = true;
    FAILS(kwr_lines_set(engine, made.layer, 3, lines, 2), KWR_ERR_ARGUMENT, "line 4: only image");
    lines[1] = (kwr_line_desc){sizeof got, .scroll_y = INT32_MIN};
    FAILS(kwr_lines_set(engine, made.layer, 3, lines, 2), KWR_ERR_ARGUMENT, "line 4: scroll_y");
    FAILS(kwr_lines_set(engine, made.layer, UINT32_MAX, lines, 1), KWR_ERR_LIMIT, "limit");
    OK(kwr_lines_get(engine, made.layer, 3, 1, &got));
    CHECK_EQ(got.scroll_x, 0);
    kwr_columns_desc columns = {sizeof columns, 1, 0, 1, &(int32_t){513}};
    FAILS(kwr_columns_set(engine, made.layer, &columns), KWR_ERR_ARGUMENT, "scroll_y");
    for (long allowed = 0;; allowed++) {
        fail_allocation_after(engine, allowed);
        kwr_status status = kwr_lines_set(engine, made.layer, 3, lines, 1);
        fail_allocation_after(engine, -1);
        OK(kwr_lines_get(engine, made.layer, 3, 1, &got));
        CHECK_EQ(got.scroll_x, status == KWR_OK ? 5 : 0);
        if (status == KWR_OK) break;
    }
}

Test(effect_state, filters_lines_and_columns_survive_a_state) {
    crowd made = make_crowd(engine);
    kwr_filter filter;
    kwr_filter_desc desc = KWR_FILTER_DESC, got = KWR_FILTER_DESC;
    kwr_layer layer = image_layer(made.scene, &desc.image);
    desc.type = KWR_FILTER_MASK;
    desc.area = (kwr_rect){-3, 4, 5, 6};
    desc.internal = desc.tiled = true;
    desc.order = -2;
    OK(kwr_filter_add_preset(engine, &desc, KWR_PRESET_SEPIA, KWR_ONE));
    OK(kwr_filter_create(engine, layer.id, &desc, &filter));
    kwr_floor_desc floor = {sizeof floor, 96, 64, 10, {5, 6}, 12345, KWR_ONE * 20, 0};
    OK(kwr_lines_set_floor(engine, layer, &floor));
    kwr_columns_desc columns = {sizeof columns, 8, -3, 2, (int32_t[]){4, -7}};
    OK(kwr_columns_set(engine, layer, &columns));
    kwr_line_desc line = KWR_LINE_DESC, again = KWR_LINE_DESC;
    OK(kwr_lines_get(engine, layer, 40, 1, &line));
    saved_state state = save_state(engine);

    kwr_engine *fresh = new_engine(NULL);
    OK_IN(fresh, kwr_state_restore(fresh, state.bytes, state.size));
    OK_IN(fresh, kwr_filter_get(fresh, filter, &got));
    CHECK(!memcmp(&got, &desc, offsetof(kwr_filter_desc, tiled) + 1));
    OK_IN(fresh, kwr_lines_get(fresh, layer, 40, 1, &again));
    CHECK(again.affine && again.start.x == line.start.x && again.step.y == line.step.y);
    saved_state restored = save_state(fresh);
    CHECK(same_state(restored, state));
    free_engine(fresh);
    free(restored.bytes);
    free(state.bytes);
}

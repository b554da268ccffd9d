/* What the renderer's shortcuts keep from frame to frame. */
#include "render/renderer.h"

#include "studio.h"

ENGINE_SUITE(kept_memory);

static kwr_shortcut_data only_block(void) {
    static photo seen;
    take_photo(&seen);
    const kwr_shortcuts *shortcuts = &kwr_prepared_renderer(engine)->shortcuts;
    CHECK(shortcuts->kept.count == 1 && shortcuts->kept.items->memory);
    return *shortcuts->kept.items;
}

/* Blocks are found by a hash of ids, so it takes several filters to meet every case. */
Test(kept_memory, a_vignette_that_becomes_a_color_matrix_leaves_it_no_block) {
    const studio in = open_studio(0xff102030);
    for (int round = 0; round < 16; round++) {
        kwr_filter_desc desc = KWR_FILTER_DESC;
        desc.type = KWR_FILTER_VIGNETTE;
        kwr_filter filter;
        OK(kwr_filter_create(engine, in.camera.id, &desc, &filter));
        const kwr_shortcut_data strengths = only_block();

        desc.type = KWR_FILTER_COLOR_MATRIX;
        desc.matrix[0] = 0;
        OK(kwr_filter_set(engine, filter, &desc));
        CHECK(only_block().bytes != strengths.bytes);
        OK(kwr_remove(engine, filter.id));
    }
}

/* Passes are dealt out in order, so the recoloured art gets one that drew lights the frame before.
 */
Test(kept_memory, a_filtered_layer_shows_again_when_the_lights_behind_it_go) {
    static photo before, after;
    const studio in = open_studio(0xff102030);
    kwr_sprite_desc sprite = KWR_SPRITE_DESC;
    sprite.tileset = in.tileset;
    sprite.position = AT(20, 20);
    OK(kwr_batch_add(engine, in.batch, &sprite, 1));
    kwr_filter_desc no_red = KWR_FILTER_DESC;
    no_red.matrix[0] = 0;
    OK(kwr_filter_create(engine, in.batch.id, &no_red, &(kwr_filter){0}));

    /* Under this the lights have a pass among the effects' too. */
    kwr_filter_desc vignette = KWR_FILTER_DESC;
    vignette.type = KWR_FILTER_VIGNETTE;
    OK(kwr_filter_create(engine, in.camera.id, &vignette, &(kwr_filter){0}));
    take_photo(&before);

    kwr_layer lights[3];
    kwr_light_layer_desc dusk = KWR_LIGHT_LAYER_DESC;
    dusk.ambient = 0x808080;
    for (int i = 0; i < 3; i++) {
        OK(kwr_light_layer_create(engine, in.scene, &dusk, &lights[i]));
        EDIT_LAYER(lights[i], desc.z = -1);
    }
    take_photo(&after);

    for (int i = 0; i < 3; i++) OK(kwr_remove(engine, lights[i].id));
    take_photo(&after);
    CHECK(!memcmp(&before, &after, sizeof before));
}

/* The memory that the renderer's shortcuts keep from frame to frame. */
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

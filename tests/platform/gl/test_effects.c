#include "tests/render/sprites/random_effects.h"

#include "tests/platform/gl/compare.h"

GL_SUITE(effects);

/* An image layer on a clear frame is not blended, so each filter has the CPU's own input. */
Test(effects, each_filter_equals_the_cpus) {
    for (uint64_t seed = 1; seed <= 240; seed++) {
        kwr_random random = {seed};
        crowd made = make_crowd(engine);
        kwr_layer layer = add_image(made, noise_image(70, 50), 9, -3);
        kwr_layer mask = add_image(made, noise_image(40, 60), 20, 0);
        CHANGE_LAYER(mask, desc.visible = false);
        for (int i = 0; i < 1 + (seed % 4 == 0); i++) {
            kwr_filter_desc desc = random_filter(&random, noise_image(13, 9), mask);
            desc.amount = seed % 3 ? KWR_ONE : between(&random, 0, KWR_ONE);
            desc.knockout = seed % 5 == 0;
            add_filter(seed % 2 ? layer.id : made.camera.id, desc);
        }
        if (seed % 7 == 0) set_view(made.camera, 5, 7, 3 * KWR_ONE / 2, seed % 2 * KWR_DEGREES(30));
        CHECK_EQUAL(compare(engine, KWR_ARGB8888, WIDTH, HEIGHT), "seed", seed);
        close_engine();
        open_engine();
    }
}

Test(effects, lines_columns_and_filters_together_look_as_on_the_cpu) {
    difference total = {0};
    for (uint64_t seed = 1; seed <= 120; seed++) {
        kwr_random random = {seed};
        crowd made = make_crowd(engine);
        kwr_layer dot = make_random_effects(made, &random);
        if (seed % 20 == 0) push_to_limits(made, dot, &random);
        difference found = compare(engine, KWR_XRGB8888, WIDTH, HEIGHT);
        CHECK_ALIKE(found, "seed", seed);
        add_up(&total, found);
        close_engine();
        open_engine();
    }
    CHECK(total.drawn > 60 * WIDTH * HEIGHT);
}

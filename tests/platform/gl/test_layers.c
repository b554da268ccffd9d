/* Tile, image and batch layers, on the random scenes of the CPU renderer's tests. */
#include "tests/platform/gl/compare.h"
#include "tests/render/plan.h"

GL_SUITE(layers);

static plan scene;

static void remove_blending(plan *from) {
    for (int i = 0; i < 2 * 256; i++)
        if (from->colors[i / 256][i % 256]) from->colors[i / 256][i % 256] |= 0xff000000;
    from->camera.background |= 0xff000000;
    for (plan_layer *layer = from->layers; layer < from->layers + LAYERS; layer++) {
        layer->desc.blend = KWR_BLEND_NORMAL;
        layer->desc.alpha = 255;
        for (int i = 0; i < ROWS * COLUMNS; i++) layer->tints[i] |= 0xff000000;
        for (int i = 0; i < SPRITES; i++) layer->sprites[i].alpha = 255;
    }
}

static void animate(const built *on, uint32_t seed) {
    const kwr_animation_frame frames[] = {{3, 50}, {1, 30}, {0, seed % 5 ? 70 : 0}};
    const kwr_time times[] = {0, KWR_MILLISECONDS(50), KWR_MILLISECONDS(50) + 1, -1,
                              KWR_SECONDS(400 * 86400) + seed * 7919};
    kwr_animation_desc animation = {sizeof animation, 1, NULL, frames, 3};
    OK_IN(on->engine, kwr_tileset_add_animation(on->engine, on->tilesets[seed % SETS], &animation));
    for (int i = 0; i < scene.layer_count; i++)
        OK_IN(on->engine, kwr_layer_set_time(on->engine, on->layers[i], times[(seed / 5 + i) % 5]));
}

Test(layers, equal_the_cpus_where_nothing_is_blended_and_are_close_elsewhere) {
    long drawn = 0;
    for (uint32_t seed = 0; seed < 500; seed++) {
        bool blended = seed % 2;
        make_plan(&scene, seed);
        if (!blended) remove_blending(&scene);
        built on = build_plan(&scene, NULL);
        animate(&on, seed);
        difference found =
            compare(on.engine, seed % 4 == 1 ? KWR_XRGB8888 : KWR_ARGB8888, WIDTH, HEIGHT);
        if (blended) CHECK_CLOSE(found, "seed", seed);
        else CHECK_EQUAL(found, "seed", seed);
        drawn += found.drawn;
        free_engine(on.engine);
    }
    CHECK(drawn > 250 * PIXELS);
}

Test(layers, are_exact_far_from_the_origin) {
    for (uint32_t seed = 0; seed < 100; seed++) {
        const kwr_coord far = (seed % 2 ? 1 : -1) * (KWR_COORD_MAX / 4 + seed * 12345);
        make_plan(&scene, seed);
        remove_blending(&scene);
        scene.camera.scroll.x += far;
        for (plan_layer *layer = scene.layers; layer < scene.layers + LAYERS; layer++) {
            layer->desc.scroll_factor.x = KWR_ONE;
            if (!layer->desc.repeat_x) layer->desc.offset.x += far;
        }
        built on = build_plan(&scene, NULL);
        CHECK_EQUAL(compare(on.engine, KWR_ARGB8888, WIDTH, HEIGHT), "seed", seed);
        free_engine(on.engine);
    }
}

static void edit_something(const built *on, kwr_random *dice) {
    kwr_engine *in = on->engine;
    int index = kwr_random_below(dice, scene.layer_count), what = kwr_random_below(dice, 6);
    kwr_layer layer = on->layers[index];
    kwr_rect cells = {kwr_random_below(dice, 18), kwr_random_below(dice, 9), 5, 9};
    kwr_style_desc style = {sizeof style, 0x40ff80, on->palette, 255, cells.x % 3};
    if (what == 0) OK_IN(in, kwr_palette_cycle(in, on->palette, 1, 255, 3));
    if (what == 1) OK_IN(in, kwr_step(in));
    if (scene.layers[index].kind != PLAN_TILES) return;
    if (what == 2) OK_IN(in, kwr_tiles_fill(in, layer, &cells, kwr_random_below(dice, 3 * TILES)));
    if (what == 3) OK_IN(in, kwr_tiles_set_style(in, layer, &cells, &style, KWR_STYLE_ALL));
    if (what == 4) OK_IN(in, kwr_tiles_erase(in, layer, &(kwr_rect){cells.x / 9 * 16, 0, 16, 16}));
    if (what == 5 && cells.x < 3) kwr_remove(in, on->tilesets[cells.x].id);
}

Test(layers, follow_edits_and_restored_states) {
    for (uint32_t seed = 0; seed < 40; seed++) {
        kwr_random dice = {seed};
        make_plan(&scene, seed);
        remove_blending(&scene);
        built on = build_plan(&scene, NULL);
        saved_state state = save_state(on.engine);
        for (int step = 0; step < 12; step++) {
            if (step % 5 == 4)
                OK_IN(on.engine, kwr_state_restore(on.engine, state.bytes, state.size));
            else edit_something(&on, &dice);
            CHECK_EQUAL(compare(on.engine, KWR_ARGB8888, WIDTH, HEIGHT), "seed and step",
                        seed * 100 + step);
        }
        free(state.bytes);
        free_engine(on.engine);
    }
}

Test(layers, survive_each_allocation_failing) {
    static uint32_t pixels[PIXELS];
    const kwr_target target = target_of(pixels, KWR_ARGB8888);
    for (uint32_t seed = 0; seed < 6; seed++) {
        make_plan(&scene, seed);
        remove_blending(&scene);
        for (long allowed = 0, made = 1; allowed < made; allowed += 1 + allowed / 32) {
            built on = build_plan(&scene, NULL);
            long before = allocations_made(on.engine);
            fail_allocation_after(on.engine, allowed);
            kwr_status status = kwr_gl_render(headless.gl, on.engine, &target);
            CHECK(status == KWR_OK || status == KWR_ERR_MEMORY);
            fail_allocation_after(on.engine, -1);
            made = status == KWR_OK ? allocations_made(on.engine) - before : allowed * 2 + 2;
            CHECK_EQUAL(compare(on.engine, KWR_ARGB8888, WIDTH, HEIGHT), "allocation", allowed);
            free_engine(on.engine);
        }
    }
}

static void add_lines(const built *on, int index, kwr_random *dice) {
    const plan_layer *layer = &scene.layers[index];
    kwr_floor_desc floor = {sizeof floor,
                            WIDTH,
                            HEIGHT,
                            kwr_random_below(dice, 30),
                            {KWR_PIXELS(60), KWR_PIXELS(70)},
                            kwr_random_below(dice, KWR_TURN),
                            .altitude = 9 * KWR_ONE};
    if (layer->kind != PLAN_BATCH && !layer->shape.orientation && kwr_random_below(dice, 2))
        OK_IN(on->engine, kwr_lines_set_floor(on->engine, on->layers[index], &floor));
    for (uint32_t y = 0; y < HEIGHT; y++) {
        kwr_line_desc line = KWR_LINE_DESC;
        OK_IN(on->engine, kwr_lines_get(on->engine, on->layers[index], y, 1, &line));
        line.affine &= y < 50;
        line.scroll_x = y < 20 ? 7 : (int)kwr_random_below(dice, 50) - 25;
        line.scroll_y = y / 10 - 2;
        if (y / 8 % 3 == 1) line.palette = on->palette, line.tint = 0xff8040;
        if (y % 13 == 0) line.background = 0xff000000 | y << 2;
        OK_IN(on->engine, kwr_lines_set(on->engine, on->layers[index], y, &line, 1));
    }
}

Test(layers, equal_the_cpus_under_lines_and_as_floors) {
    for (uint32_t seed = 0; seed < 120; seed++) {
        kwr_random dice = {seed};
        make_plan(&scene, seed);
        remove_blending(&scene);
        built on = build_plan(&scene, NULL);
        animate(&on, seed);
        for (int i = 0; i < scene.layer_count; i += 2) add_lines(&on, i, &dice);
        CHECK_EQUAL(compare(on.engine, KWR_XRGB8888, WIDTH, HEIGHT), "seed", seed);
        free_engine(on.engine);
    }
}

#include "plan.h"

static plan scene;
static uint32_t got[PIXELS], wanted[PIXELS];

Test(pictures, equal_those_of_a_plain_painter) {
    static bool doubtful[PIXELS];
    long judged = 0, seeds = 300;
    for (uint32_t seed = 0; seed < seeds; seed++) {
        make_plan(&scene, seed);
        built on = build_plan(&scene, NULL);
        kwr_target target = target_of(got, KWR_ARGB8888);
        OK_IN(on.engine, kwr_render(on.engine, &target));
        paint_plan(&scene, wanted, doubtful);
        for (int i = 0; i < PIXELS; i++) {
            if (doubtful[i]) wanted[i] = got[i];
            else judged += wanted[i] != 0;
        }
        check_same(got, wanted, KWR_ARGB8888, "against the painter", seed);
        free_engine(on.engine);
    }
    CHECK(judged > seeds * PIXELS / 2);
}

static void draw_frame(kwr_engine *in, const kwr_frame_desc *frame, void *pixels) {
    kwr_target target = target_of(pixels, frame->format);
    OK_IN(in, kwr_prepare(in, frame));
    OK_IN(in, kwr_draw(in, &target, NULL, 0));
}

static kwr_frame_desc frame_of(kwr_format format) {
    kwr_frame_desc frame = KWR_FRAME_DESC;
    frame.format = format;
    frame.area = (kwr_rect){0, 0, WIDTH, HEIGHT};
    frame.background = 0x80204060;
    return frame;
}

/* With no cache, no hiding and the scalar kernels. */
static void draw_plainly(kwr_format format) {
    kwr_engine_desc desc = KWR_ENGINE_DESC;
    desc.cache_bytes = 0, desc.kernels = KWR_KERNELS_SCALAR;
    built on = build_plan(&scene, &desc);
    kwr_frame_desc frame = frame_of(format);
    frame.hiding = false;
    draw_frame(on.engine, &frame, wanted);
    free_engine(on.engine);
}

Test(pictures, do_not_depend_on_the_cache_on_hiding_or_on_the_kernels) {
    for (uint32_t seed = 0; seed < 400; seed++) {
        kwr_frame_desc frame = frame_of(seed % 3);
        make_plan(&scene, seed);
        draw_plainly(frame.format);
        kwr_engine_desc desc = KWR_ENGINE_DESC;
        if (seed % 4 == 0) desc.cache_bytes = seed * 40;
        built on = build_plan(&scene, &desc);
        memset(got, 0x55, sizeof got);
        draw_frame(on.engine, &frame, got);
        check_same(got, wanted, frame.format, "with every help", seed);
        kwr_frame_stats stats = KWR_FRAME_STATS;
        OK_IN(on.engine, kwr_frame_get_stats(on.engine, &stats));
        CHECK(stats.cache_bytes <= desc.cache_bytes);
        free_engine(on.engine);
    }
}

Test(pictures, do_not_depend_on_how_they_are_cut_up) {
    for (uint32_t seed = 0; seed < 150; seed++) {
        kwr_frame_desc frame = frame_of(seed % 3);
        make_plan(&scene, seed);
        built on = build_plan(&scene, NULL);
        draw_frame(on.engine, &frame, wanted);
        kwr_target target = target_of(got, frame.format);
        for (int prepare_each = 0; prepare_each < 2; prepare_each++) {
            memset(got, 0x55, sizeof got);
            for (int y = 0, height = 5 + seed % 17; y < HEIGHT; y += height) {
                for (int x = 0, width = 20 + seed % 41; x < WIDTH; x += width) {
                    frame.area = (kwr_rect){x, y, width, height};
                    if (prepare_each) OK_IN(on.engine, kwr_prepare(on.engine, &frame));
                    OK_IN(on.engine, kwr_draw(on.engine, &target, &frame.area, 0));
                }
            }
            check_same(got, wanted, frame.format, prepare_each ? "in areas" : "in pieces", seed);
        }
        free_engine(on.engine);
    }
}

/* Thousands of sprites with one model, and now and then another, against the same one by one. */
Test(pictures, of_a_crowd_equal_those_of_its_sprites) {
    static kwr_sprite_desc sprites[2000];
    for (uint32_t seed = 0; seed < 90; seed++) {
        make_plan(&scene, seed);
        kwr_random dice = {seed};
        scene.camera.zoom = KWR_ONE, scene.camera.rotation = 0, scene.layer_count = 0;
        for (int i = 0; i < (int)sizeof scene.sets[0].indices; i++)
            scene.sets[0].indices[i] = kwr_random_below(&dice, 3) ? 1 + i % 199 : 0;
        if (seed % 2) scene.sets[0].width = 10 + seed % 11, scene.sets[0].height = 4 + seed % 17;
        kwr_frame_desc frame = frame_of(seed % 3);
        for (int in_bulk = 0; in_bulk < 2; in_bulk++) {
            built on = build_plan(&scene, NULL);
            kwr_sprite_desc sprite = KWR_SPRITE_DESC;
            sprite.tileset = on.tilesets[0], sprite.flip_x = seed % 4 == 1,
            sprite.origin.y = KWR_ONE / 3;
            for (size_t i = 0; !in_bulk && i < KWR_COUNT(sprites); i++) {
                if (kwr_random_below(&dice, 700) == 0) sprite.alpha ^= 128;
                sprite.tile = kwr_random_below(&dice, TILES);
                sprite.position.x = kwr_random_below(&dice, 200 * KWR_ONE) - KWR_PIXELS(40);
                sprite.position.y = kwr_random_below(&dice, 180 * KWR_ONE) - KWR_PIXELS(40);
                sprites[i] = sprite;
            }
            kwr_layer batch;
            OK_IN(on.engine, kwr_batch_layer_create(on.engine, on.scene, NULL, &batch));
            if (in_bulk)
                OK_IN(on.engine, kwr_batch_add(on.engine, batch, sprites, KWR_COUNT(sprites)));
            for (size_t i = 0; !in_bulk && i < KWR_COUNT(sprites); i++)
                OK_IN(on.engine,
                      kwr_sprite_create(on.engine, batch, &sprites[i], &(kwr_sprite){0}));
            draw_frame(on.engine, &frame, in_bulk ? got : wanted);
            free_engine(on.engine);
        }
        check_same(got, wanted, frame.format, "in bulk", seed);
    }
}

/* One change of any kind that shows, or none. */
static void change_something(const built *on, kwr_random *dice) {
    kwr_engine *in = on->engine;
    int index = kwr_random_below(dice, scene.layer_count);
    kwr_layer layer = on->layers[index];
    const plan_layer *planned = &scene.layers[index];
    kwr_rect cells = {kwr_random_below(dice, 9), kwr_random_below(dice, 9), 2, 1};
    kwr_layer_desc desc = KWR_LAYER_DESC;
    kwr_camera_desc camera = scene.camera;
    OK_IN(in, kwr_layer_get(in, layer, &desc));
    uint32_t what = kwr_random_below(dice, 12);
    if (what == 0) desc.visible = !desc.visible;
    if (what == 1) desc.offset.x += KWR_ONE;
    if (what == 2) desc.blend = !desc.blend, desc.z = -desc.z;
    if (what == 3) desc.palette = desc.palette.id ? (kwr_palette){0} : on->palette;
    if (what <= 3) OK_IN(in, kwr_layer_set(in, layer, &desc));
    if (what == 4) OK_IN(in, kwr_palette_cycle(in, on->palette, 0, 256, 3));
    camera.scroll.y += cells.x * KWR_ONE;
    if (what == 5) OK_IN(in, kwr_camera_set(in, on->camera, &camera));
    if ((what == 6 || what == 7) && planned->kind == PLAN_TILES)
        OK_IN(in, kwr_tiles_fill(in, layer, &cells, kwr_random_below(dice, 2 * TILES)));
    kwr_sprite_desc sprite = KWR_SPRITE_DESC;
    sprite.tileset = on->tilesets[0];
    sprite.position = (kwr_point){KWR_PIXELS(cells.x * 9), KWR_PIXELS(cells.y * 9)};
    if (what == 8 && planned->kind != PLAN_IMAGE) OK_IN(in, kwr_batch_add(in, layer, &sprite, 1));
    if (what == 9 && planned->kind != PLAN_IMAGE) OK_IN(in, kwr_batch_clear(in, layer));
    OK_IN(in, kwr_step(in));
}

static void animate(const built *on) {
    const kwr_animation_frame frames[] = {{3, 40}, {1, 30}, {0, 70}};
    kwr_animation_desc animation = {sizeof animation, 1, NULL, frames, 3};
    OK_IN(on->engine, kwr_tileset_add_animation(on->engine, on->tilesets[0], &animation));
}

Test(pictures, stay_right_when_only_what_changed_is_drawn) {
    long partial_frames = 0;
    for (uint32_t seed = 0; seed < 60; seed++) {
        make_plan(&scene, seed);
        built on = build_plan(&scene, NULL), twin = build_plan(&scene, NULL);
        animate(&on), animate(&twin);
        kwr_random dice = {seed}, twin_dice = dice;
        kwr_frame_desc frame = frame_of(seed % 3), afresh = frame;
        frame.track_changes = true;
        kwr_target target = target_of(got, frame.format);
        for (int step = 0; step < 20; step++) {
            change_something(&on, &dice), change_something(&twin, &twin_dice);
            OK_IN(on.engine, kwr_prepare(on.engine, &frame));
            uint32_t count, area = 0;
            const kwr_rect *changes = kwr_frame_changes(on.engine, &count);
            for (uint32_t i = 0; i < count; i++) {
                OK_IN(on.engine, kwr_draw(on.engine, &target, &changes[i], 0));
                area += changes[i].width * changes[i].height;
            }
            partial_frames += area > 0 && area < PIXELS / 2;
            /* A frame in another format leaves the twin nothing to reuse. */
            afresh.format = frame.format == KWR_RGB565 ? KWR_XRGB8888 : KWR_RGB565;
            OK_IN(twin.engine, kwr_prepare(twin.engine, &afresh));
            afresh.format = frame.format;
            draw_frame(twin.engine, &afresh, wanted);
            check_same(got, wanted, frame.format, "by changes", seed * 100 + step);
        }
        free_engine(on.engine), free_engine(twin.engine);
    }
    CHECK(partial_frames > 50);
}

Test(pictures, survive_each_allocation_failing) {
    for (uint32_t seed = 0; seed < 8; seed++) {
        make_plan(&scene, seed);
        kwr_frame_desc frame = frame_of(KWR_RGB565);
        draw_plainly(frame.format);
        for (long allowed = 0, made = 1; allowed < made; allowed += 1 + allowed / 16) {
            built on = build_plan(&scene, NULL);
            long before = allocations_made(on.engine);
            fail_allocation_after(on.engine, allowed);
            kwr_status status = kwr_prepare(on.engine, &frame);
            CHECK(status == KWR_OK || status == KWR_ERR_MEMORY);
            fail_allocation_after(on.engine, -1);
            draw_frame(on.engine, &frame, got);
            made = allocations_made(on.engine) - before;
            check_same(got, wanted, frame.format, "after a failure", seed);
            free_engine(on.engine);
        }
    }
}

/* Every way of drawing a random scene gives the picture that the plainest one does: the scalar
 * kernels with no cache, in an engine that has only a state of it. */
#include "studio.h"

#include <pthread.h>
#include <stdlib.h>

ENGINE_SUITE(same_picture);

static const kwr_rect ALL = {0, 0, STUDIO_WIDTH, STUDIO_HEIGHT};

static kwr_target target_on(photo *picture, kwr_format format, kwr_rect area) {
    uint8_t *corner = (uint8_t *)picture->at[area.y] + area.x * (format == KWR_RGB565 ? 2 : 4);
    return (kwr_target){corner, sizeof picture->at[0], format, area};
}

static void check_same(const photo *got, const photo *wanted, kwr_format format, const char *way,
                       int seed, int frame) {
    const uint32_t mask = format == KWR_XRGB8888 ? 0xffffff : UINT32_MAX;
    EACH_PIXEL(x, y)
    CHECK_THAT(!((got->at[y][x] ^ wanted->at[y][x]) & mask),
               "%s, seed %d, frame %d: word %d of row %d is %08x, not %08x", way, seed, frame, x, y,
               got->at[y][x], wanted->at[y][x]);
}

/* Only what changed, each part by another worker. */
static void patch(photo *picture, kwr_format format) {
    kwr_frame_desc frame = KWR_FRAME_DESC;
    frame.format = format;
    frame.area = ALL;
    frame.track_changes = true;
    frame.workers = 3;
    OK(kwr_prepare(engine, &frame));

    uint32_t count = 0;
    const kwr_rect *changes = kwr_frame_changes(engine, &count);
    const kwr_target target = target_on(picture, format, ALL);
    for (uint32_t i = 0; i < count; i++) OK(kwr_draw(engine, &target, &changes[i], i % 3));
}

/* Each piece is a frame of its own. */
static void draw_pieces(kwr_engine *with, photo *picture, kwr_format format) {
    for (int y = 0; y < STUDIO_HEIGHT; y += 27)
        for (int x = 0; x < STUDIO_WIDTH; x += 43) {
            kwr_target target =
                target_on(picture, format, kwr_rect_intersect(ALL, (kwr_rect){x, y, 43, 27}));
            OK_IN(with, kwr_render(with, &target));
        }
}

static void play(int seed) {
    static photo patched, plain, pieces;
    patched = plain = pieces = (photo){0};
    const kwr_format format = seed % 3;
    kwr_random random = {kwr_mix(seed)};
    studio in = open_random_studio(&random);

    kwr_engine_desc plainest = KWR_ENGINE_DESC;
    plainest.kernels = KWR_KERNELS_SCALAR;
    plainest.cache_bytes = 0;
    kwr_engine *reference = new_engine(&plainest), *banded = new_engine(NULL);
    for (int frame = 0; frame < 24; frame++) {
        change_studio(&in, &random);
        patch(&patched, format);

        saved_state state = save_state(engine);
        OK_IN(reference, kwr_state_restore(reference, state.bytes, state.size));
        OK_IN(banded, kwr_state_restore(banded, state.bytes, state.size));
        free(state.bytes);
        const kwr_target whole = target_on(&plain, format, ALL);
        OK_IN(reference, kwr_render(reference, &whole));
        check_same(&patched, &plain, format, "changes", seed, frame);
        draw_pieces(banded, &pieces, format);
        check_same(&pieces, &plain, format, "pieces", seed, frame);
    }
    free_engine(reference);
    free_engine(banded);
}

Test(same_picture, with_simd_in_pieces_by_changes_and_from_a_state) {
    const char *asked = getenv("SEEDS");
    const int seeds = asked ? atoi(asked) : 24;
    for (int seed = 0; seed < seeds; seed++) {
        play(seed);
        close_engine();
        open_engine();
    }
}

typedef struct share {
    photo *picture;
    uint32_t worker;
} share;

enum { THREADS = 4 };

/* Many times over, so that the threads do run at once. */
static void *draw_share(void *context) {
    const share *own = context;
    const kwr_target target = target_on(own->picture, KWR_ARGB8888, ALL);
    for (int round = 0; round < 30; round++)
        for (int y = 5 * own->worker; y < STUDIO_HEIGHT; y += 5 * THREADS)
            kwr_draw(engine, &target, &(kwr_rect){0, y, STUDIO_WIDTH, 5}, own->worker);
    return NULL;
}

Test(same_picture, on_threads) {
    static photo alone, together;
    kwr_random random = {11};
    open_random_studio(&random);
    take_photo(&alone);

    kwr_frame_desc frame = KWR_FRAME_DESC;
    frame.format = KWR_ARGB8888;
    frame.area = ALL;
    frame.workers = THREADS;
    OK(kwr_prepare(engine, &frame));
    pthread_t threads[THREADS];
    share shares[THREADS];
    for (uint32_t i = 0; i < THREADS; i++) {
        shares[i] = (share){&together, i};
        CHECK(pthread_create(&threads[i], NULL, draw_share, &shares[i]) == 0);
    }
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    check_same(&together, &alone, KWR_ARGB8888, "threads", 11, 0);
}

Test(same_picture, a_still_scene_has_no_changes_and_a_moved_light_only_its_own) {
    static photo picture;
    studio in = open_studio(0xffffffff);
    kwr_light_layer_desc night = {sizeof night, .ambient = 0x202020};
    kwr_light_desc lamp = KWR_LIGHT_DESC;
    lamp.radius = 10 * KWR_ONE;
    OK(kwr_light_layer_create(engine, in.scene, &night, &in.lighting));
    for (int i = 0; i < 2; i++) {
        lamp.position = AT(20 + 50 * i, 30);
        OK(kwr_light_create(engine, in.lighting, &lamp, &in.lights[i]));
    }

    uint32_t count = 0;
    patch(&picture, KWR_XRGB8888);
    patch(&picture, KWR_XRGB8888);
    kwr_frame_changes(engine, &count);
    CHECK_EQ(count, 0);

    EDIT_LIGHT(in.lights[1], desc.position.x += KWR_ONE);
    patch(&picture, KWR_XRGB8888);
    const kwr_rect *changes = kwr_frame_changes(engine, &count);
    CHECK(count == 1 && changes->x == 60 && changes->width == 22 && changes->height == 21);
}

Test(same_picture, after_any_failed_allocation) {
    static photo wanted, got;
    kwr_random random = {7};
    studio in = open_random_studio(&random);
    OK(kwr_state_mark_baseline(engine));
    saved_state clean = save_state(engine);

    for (long allowed = -1, failed = 1; failed; allowed++) {
        fail_allocation_after(engine, allowed);
        const long before = allocations_made(engine);
        const kwr_target target = target_on(&got, KWR_ARGB8888, ALL);
        kwr_status status = kwr_canvas_capture(engine, in.canvas, in.camera);
        if (status == KWR_OK) status = kwr_text_set_string(engine, in.text, "Dusk");
        if (status == KWR_OK) status = kwr_render(engine, &target);
        failed = allowed < 0 || allocations_made(engine) - before > allowed;
        fail_allocation_after(engine, -1);

        CHECK(status == KWR_OK || status == KWR_ERR_MEMORY);
        if (allowed < 0) wanted = got;
        else if (status == KWR_OK) check_same(&got, &wanted, KWR_ARGB8888, "failing", 7, allowed);

        /* A new engine has no memory left over from the last try. */
        close_engine();
        open_engine();
        random.state = 7;
        in = open_random_studio(&random);
        OK(kwr_state_mark_baseline(engine));
        OK(kwr_state_restore(engine, clean.bytes, clean.size));
    }
    free(clean.bytes);
}

/* Each shortcut against the plain way: scalar kernels, no cache and no hiding. */
#include "raster/pixel.h"
#include "render/renderer.h"

#include "journey.h"

#include <stdlib.h>

enum { AREA = JOURNEY_WIDTH * JOURNEY_HEIGHT };

static uint32_t got[AREA], wanted[AREA];

static kwr_target target_in(void *pixels, kwr_format format) {
    return (kwr_target){pixels,
                        JOURNEY_WIDTH * kwr_pixel_bytes(format),
                        format,
                        {0, 0, JOURNEY_WIDTH, JOURNEY_HEIGHT}};
}

static kwr_frame_desc frame_for(uint32_t seed) {
    kwr_frame_desc frame = KWR_FRAME_DESC;
    frame.format = seed % 3;
    frame.area = (kwr_rect){0, 0, JOURNEY_WIDTH, JOURNEY_HEIGHT};
    frame.background = 0x80214365;
    frame.workers = 2;
    frame.track_changes = seed % 4 == 1;
    frame.overlay = seed % 8 == 2;
    return frame;
}

static bool took_shortcut(const journey *trip) {
    const kwr_effects *effects = &kwr_prepared_renderer(trip->on.engine)->effects;
    for (uint32_t i = 0; i < effects->nodes.count; i++) {
        const kwr_effect_node *node = &effects->nodes.items[i];
        const bool taken[] = {[THEME_CHUNKS] = node->chunks.ring != NULL,
                              [THEME_RESAMPLE] = node->kind == KWR_NODE_RESAMPLE,
                              [THEME_FLOOR] = node->floor != NULL,
                              [THEME_RECOLOR] = node->group.recolored,
                              [THEME_INDEXED] = node->kind == KWR_NODE_INDEXED,
                              [THEME_FILTERS] = node->kind == KWR_NODE_GROUP,
                              [THEME_BULK] = false};
        if (taken[trip->theme]) return true;
    }
    return trip->theme == THEME_BULK;
}

/* Only what changed, or else all of it: whole, or in pieces by two workers. */
static void draw_prepared(kwr_engine *in, const kwr_frame_desc *frame, uint32_t seed) {
    kwr_target target = target_in(got, frame->format);
    uint32_t count;
    const kwr_rect *changes = kwr_frame_changes(in, &count);
    for (uint32_t i = 0; frame->track_changes && i < count; i++)
        OK_IN(in, kwr_draw(in, &target, &changes[i], 0));
    if (frame->track_changes) return;

    memset(got, 0x55, sizeof got);
    int width = seed % 5 ? JOURNEY_WIDTH : 30 + seed % 71,
        height = seed % 5 > 1 ? JOURNEY_HEIGHT : 7 + seed % 40;
    for (int y = 0; y < JOURNEY_HEIGHT; y += height)
        for (int x = 0; x < JOURNEY_WIDTH; x += width)
            OK_IN(in, kwr_draw(in, &target, &(kwr_rect){x, y, width, height}, y / height % 2));
}

static void check_against_plain(journey *plain, kwr_frame_desc frame, uint32_t seed, int step) {
    frame.hiding = frame.track_changes = false;
    kwr_target target = target_in(memset(wanted, 0x55, sizeof wanted), frame.format);
    OK_IN(plain->on.engine, kwr_prepare(plain->on.engine, &frame));
    OK_IN(plain->on.engine, kwr_draw(plain->on.engine, &target, NULL, 0));
    if (!memcmp(got, wanted, (size_t)target.pitch * JOURNEY_HEIGHT)) return;

    uint32_t mask = frame.format == KWR_XRGB8888 ? KWR_WHITE : UINT32_MAX;
    int bytes = kwr_pixel_bytes(frame.format);
    for (int i = 0; i < AREA; i++) {
        uint32_t a = kwr_load_pixel(got, i, bytes) & mask,
                 b = kwr_load_pixel(wanted, i, bytes) & mask;
        if (a != b)
            CHECK_THAT(a == b, "theme %d, seed %u, step %d: pixel %d, %d is %08x, not %08x",
                       plain->theme, seed, step, i % JOURNEY_WIDTH, i / JOURNEY_WIDTH, a, b);
    }
}

static journey start_plain(theme which, uint32_t seed) {
    kwr_engine_desc desc = KWR_ENGINE_DESC;
    desc.cache_bytes = 0, desc.kernels = KWR_KERNELS_SCALAR;
    return start_journey(which, seed, &desc);
}

/* Every set that this CPU has gets its turn. */
static kwr_kernel_set kernels_for_seed(uint32_t seed) {
    kwr_kernels kernels;
    kwr_kernel_set set = seed % 7 <= KWR_KERNELS_NEON ? seed % 7 : KWR_KERNELS_SSE2;
    return kwr_kernels_for(set, KWR_RGB565, &kernels) ? set : KWR_KERNELS_BEST;
}

/* For each test. JOURNEYS=N in the environment asks for more or fewer. */
static uint32_t journeys(void) {
    const char *asked = getenv("JOURNEYS");
    return asked ? strtoul(asked, NULL, 10) : 24;
}

static void check_theme(theme which) {
    uint32_t seeds = journeys(), taken = 0;
    for (uint32_t seed = 0; seed < seeds; seed++) {
        kwr_engine_desc desc = KWR_ENGINE_DESC;
        desc.kernels = kernels_for_seed(seed);
        if (seed % 11 == 10) desc.cache_bytes = KWR_ROOMY_BUDGET;
        journey trip = start_journey(which, seed, &desc), plain = start_plain(which, seed);
        kwr_frame_desc frame = frame_for(seed);
        for (int step = 0; step < JOURNEY_STEPS; step++) {
            travel(&trip), travel(&plain);
            OK_IN(trip.on.engine, kwr_prepare(trip.on.engine, &frame));
            taken += took_shortcut(&trip);
            draw_prepared(trip.on.engine, &frame, seed);
            check_against_plain(&plain, frame, seed, step);

            kwr_frame_stats stats = KWR_FRAME_STATS;
            OK_IN(trip.on.engine, kwr_frame_get_stats(trip.on.engine, &stats));
            CHECK(stats.cache_bytes <= desc.cache_bytes);
        }
        free_engine(trip.on.engine), free_engine(plain.on.engine);
    }
    CHECK_THAT(taken >= seeds * JOURNEY_STEPS / 6, "only %u frames took the shortcut", taken);
}

Test(shortcuts, cached_layers_show_what_the_layers_do) { check_theme(THEME_CHUNKS); }
Test(shortcuts, turning_once_shows_what_turning_each_tile_does) { check_theme(THEME_RESAMPLE); }
Test(shortcuts, a_floors_table_shows_what_its_cells_do) { check_theme(THEME_FLOOR); }
Test(shortcuts, recoloured_art_shows_what_the_filter_does) { check_theme(THEME_RECOLOR); }
Test(shortcuts, combined_indices_show_what_the_backdrops_do) { check_theme(THEME_INDEXED); }
Test(shortcuts, filters_in_simd_equal_the_plain_ones) { check_theme(THEME_FILTERS); }
Test(shortcuts, flipped_and_mixed_sprites_are_the_same_in_bulk) { check_theme(THEME_BULK); }

/* Rows of any bits, of any premultiplied colours, of opaque ones, and of hard ones. */
static void filter_all_alphas(const kwr_filter_desc *desc, kwr_kernel_set set, uint32_t *pixels) {
    _Static_assert((int)PIXELS <= (int)AREA, "the picture fits");
    for (uint32_t i = 0; i < PIXELS; i++) {
        uint32_t dice = (uint32_t)kwr_mix(i + desc->levels * AREA), row = i / WIDTH % 4;
        pixels[i] = row == 0 ? dice : row == 1 ? kwr_premultiply(dice) : dice | ~KWR_WHITE;
        if (row == 3 && dice % 3 == 0) pixels[i] = 0;
    }

    kwr_kernels kernels;
    kwr_stage stage;
    uint32_t lanes[KWR_BLUR_LANES * WIDTH];
    kwr_rect area = {0, 0, WIDTH, HEIGHT};
    CHECK(kwr_kernels_for(set, KWR_ARGB8888, &kernels));
    kwr_engine *in = new_engine(NULL);
    CHECK(kwr_stage_prepare(in, desc, &(kwr_filter_space){area, 0, 0, KWR_ONE}, &stage));
    kwr_filter_work work = {.picture = {pixels, area}, .lanes = lanes, .simd = kernels.filters};
    kwr_stage_run(&stage, &work, area);
    free_engine(in);
}

static void check_all_alphas(const kwr_filter_desc *desc) {
    memset(wanted, 0, sizeof wanted), memset(got, 0, sizeof got);
    filter_all_alphas(desc, KWR_KERNELS_SCALAR, wanted);
    for (kwr_kernel_set set = KWR_KERNELS_SSE2; set <= KWR_KERNELS_NEON; set++) {
        if (!kwr_kernels_for(set, KWR_ARGB8888, &(kwr_kernels){0})) continue;
        filter_all_alphas(desc, set, got);
        CHECK_THAT(!memcmp(got, wanted, sizeof got), "set %d, filter %d, case %d", set, desc->type,
                   desc->levels);
    }
}

Test(shortcuts, filters_of_colours_in_simd_take_any_pixel_and_any_settings) {
    for (int32_t i = 2; i <= 256; i++) {
        kwr_filter_desc desc = KWR_FILTER_DESC;
        desc.levels = i;
        desc.amount = i % 3 ? KWR_ONE : i * 200;
        desc.dither = i % 4, desc.invert = i % 2;
        desc.threshold = i * 250, desc.softness = i % 16 * (i % 5 ? 256 : 4096);
        desc.stops[0].color = (uint32_t)kwr_mix(i) | (i % 2 ? ~KWR_WHITE : 0);
        desc.matrix[i % 20] = (int32_t)(kwr_mix(i) % (24 * KWR_ONE)) - 12 * KWR_ONE;
        for (desc.type = 0; desc.type <= KWR_FILTER_THRESHOLD; desc.type++) check_all_alphas(&desc);
    }
}

Test(shortcuts, survive_allocations_that_fail) {
    for (uint32_t seed = 0; seed < journeys(); seed++) {
        theme which = seed % (THEME_BULK + 1);
        journey trip = start_journey(which, seed, NULL), plain = start_plain(which, seed);
        kwr_frame_desc frame = frame_for(seed);
        for (int step = 0; step < JOURNEY_STEPS / 2; step++) {
            travel(&trip), travel(&plain);
            kwr_status status = KWR_ERR_MEMORY;
            for (long allowed = 0; status == KWR_ERR_MEMORY; allowed += 1 + seed % 3) {
                fail_allocation_after(trip.on.engine, allowed);
                status = kwr_prepare(trip.on.engine, &frame);
            }
            fail_allocation_after(trip.on.engine, -1);
            CHECK_EQ(status, KWR_OK);
            draw_prepared(trip.on.engine, &frame, seed);
            check_against_plain(&plain, frame, seed, step);
        }
        free_engine(trip.on.engine), free_engine(plain.on.engine);
    }
}

/* Whichever way it is drawn, and however long after it stopped. */
Test(shortcuts, a_scene_that_has_stopped_reports_no_changes) {
    for (uint32_t seed = 0; seed < journeys(); seed++) {
        journey trip = start_journey(seed % (THEME_BULK + 1), seed, NULL);
        kwr_frame_desc frame = frame_for(1);
        for (int step = 0; step < 400; step++) {
            if (step < 6) travel(&trip);
            OK_IN(trip.on.engine, kwr_prepare(trip.on.engine, &frame));
            uint32_t count;
            kwr_frame_changes(trip.on.engine, &count);
            CHECK_THAT(step < 6 || !count, "seed %u changed in frame %d", seed, step);
        }
        free_engine(trip.on.engine);
    }
}

/* The targets that make a sequence of calls, and check what the API promises of any sequence:
 *   - a call that fails changes nothing;
 *   - a saved state restores, and then saves as the same bytes;
 *   - caches, hiding, kernels and redrawing only the changes do not alter the picture.
 * SHOW_CALLS=1 in the environment prints each call. */
#include "scene/text/font.h"
#include "tests/fuzz/calls.h"
#include "tests/fuzz/targets.h"
#include "tests/support/seal.h"

#include <stdio.h>
#include <stdlib.h>

enum { STATE_ROOM = 1 << 16, MOST_CALLS = 64 };

static const api_call *const groups[] = {scene_calls,  tile_calls,  sprite_calls,
                                         effect_calls, logic_calls, drawing_calls};

typedef struct state {
    size_t size; /* Zero if there was no room for it. */
    uint8_t bytes[STATE_ROOM];
} state;

typedef struct sequence {
    kwr_engine *engine;
    choices from;
    int depth, calls_left;
    bool listener_called;
    /* A restore unloads nothing, and a map loads its images, so a fresh engine may have more. */
    bool may_lack_assets;
    kwr_format format;
    uint32_t pixels[SCREEN_HEIGHT][SCREEN_WIDTH];
    state before, after, kept;
} sequence;

static void save(kwr_engine *engine, state *out) {
    if (!worked(engine, kwr_state_save(engine, out->bytes, STATE_ROOM, &out->size))) out->size = 0;
}

static bool same(const state *a, const state *b, size_t from) {
    return a->size == b->size &&
           (!a->size || !memcmp(a->bytes + from, b->bytes + from, a->size - from));
}

static bool succeeds_with_memory(kwr_engine *engine, kwr_status status) {
    REQUIRE(status == KWR_OK || status == KWR_ERR_MEMORY, "%s", kwr_error_message(engine));
    return status == KWR_OK;
}

static void furnish(kwr_engine *engine, call_role role) {
    for (size_t i = 0; i < KWR_COUNT(groups); i++)
        for (const api_call *call = groups[i]; call->name; call++)
            if (call->role == role) MUST(engine, call->run(engine, &(choices){0}));
}

static kwr_engine *open_furnished(const kwr_engine_desc *desc) {
    kwr_engine *engine = rig_open(desc, "", (fuzz_input){0});
    furnish(engine, CALL_BASIC);
    /* The built-in font joins the state with its first use, even one that fails. */
    MUST(engine, kwr_font_get(engine, (kwr_font){0}, &(kwr_font_desc)KWR_FONT_DESC));
    MUST(engine, kwr_state_mark_baseline(engine));
    return engine;
}

static const api_call *choose_call(choices *from) {
    const api_call *all[128];
    uint32_t count = 0;
    for (size_t i = 0; i < KWR_COUNT(groups); i++)
        for (const api_call *call = groups[i]; call->name; call++) all[count++] = call;
    return all[choose(from, count)];
}

static void show(sequence *run, const char *name, kwr_status status) {
    if (getenv("SHOW_CALLS"))
        fprintf(stderr, "%*s%s: %s\n", 2 * run->depth, "", name,
                status == KWR_OK ? "ok" : kwr_error_message(run->engine));
}

static void call_from_listener(void *user, kwr_engine *engine, const kwr_event *event) {
    sequence *run = user;
    run->may_lack_assets |= event->type == KWR_EVENT_REMOVED && event->subject & KWR_ID_ASSET;
    if (run->depth == 3 || run->calls_left <= 0 || !one_in(&run->from, 4)) return;
    run->depth++, run->calls_left--;
    run->listener_called = true;
    const api_call *call = choose_call(&run->from);
    show(run, call->name, call->run(engine, &run->from));
    run->depth--;
}

static void make_call(sequence *run) {
    enum { AFTER_SERIAL = 32 }; /* A failure may use up ids. */
    const api_call *call = choose_call(&run->from);
    /* Text loads the built-in font on first use, and it stays loaded if the call then fails. */
    if (strstr(call->name, "_text"))
        worked(run->engine, kwr_builtin_font(run->engine, &(kwr_font){0}));
    save(run->engine, &run->before);
    run->listener_called = false;
    if (one_in(&run->from, 8)) rig_fail_allocation(choose(&run->from, 8));
    kwr_status status = call->run(run->engine, &run->from);
    rig_fail_allocation(-1);
    show(run, call->name, status);
    if (worked(run->engine, status) || run->listener_called) return;
    save(run->engine, &run->after);
    REQUIRE(same(&run->before, &run->after, AFTER_SERIAL), "%s failed, and changed the state",
            call->name);
}

static void step(sequence *run) {
    int16_t samples[2 * KWR_STEP_FRAMES];
    if (one_in(&run->from, 8)) rig_fail_allocation(choose(&run->from, 8));
    for (uint32_t left = 1 + choose(&run->from, 4); left; left--)
        show(run, "step", kwr_step(run->engine));
    rig_fail_allocation(-1);
    kwr_mix_step(run->engine, samples);
}

static void restore(sequence *run) {
    if (!run->kept.size) return;
    if (one_in(&run->from, 4)) rig_fail_allocation(choose(&run->from, 32));
    kwr_status status = kwr_state_restore(run->engine, run->kept.bytes, run->kept.size);
    rig_fail_allocation(-1);
    show(run, "restore", status);
    if (!succeeds_with_memory(run->engine, status)) return;
    save(run->engine, &run->after);
    REQUIRE(same(&run->kept, &run->after, 0), "a restored state saves as other bytes");
}

static void compare_picture(const sequence *run, kwr_engine *engine, const char *how) {
    uint32_t pixels[SCREEN_HEIGHT][SCREEN_WIDTH] = {0};
    kwr_target target = {pixels, sizeof pixels[0], run->format, SCREEN_AREA};
    MUST(engine, kwr_draw(engine, &target, NULL, 0));
    uint32_t meaningful = run->format == KWR_XRGB8888 ? KWR_WHITE : UINT32_MAX;
    for (int y = 0; y < SCREEN_HEIGHT; y++)
        for (int x = 0; x < SCREEN_WIDTH; x++)
            REQUIRE(!((pixels[y][x] ^ run->pixels[y][x]) & meaningful),
                    "%s, word %d of row %d is %08x, not %08x", how, x, y, pixels[y][x],
                    run->pixels[y][x]);
}

/* Draws only what changed since the last time. */
static bool draw(sequence *run) {
    kwr_frame_desc frame = KWR_FRAME_DESC;
    frame.format = run->format;
    frame.area = SCREEN_AREA;
    frame.track_changes = true;
    kwr_status status = kwr_prepare(run->engine, &frame);
    show(run, "draw", status);
    if (!worked(run->engine, status)) return false;
    kwr_target target = {run->pixels, sizeof run->pixels[0], run->format, SCREEN_AREA};
    uint32_t count = 0;
    for (const kwr_rect *area = kwr_frame_changes(run->engine, &count); count; count--, area++)
        MUST(run->engine, kwr_draw(run->engine, &target, area, 0));
    compare_picture(run, run->engine, "drawn whole");
    return true;
}

static void compare_with_fresh_engine(sequence *run) {
    save(run->engine, &run->before);
    if (!draw(run) || !run->before.size || run->may_lack_assets) return;
    kwr_engine_desc desc = KWR_ENGINE_DESC;
    desc.kernels = KWR_KERNELS_SCALAR;
    desc.cache_bytes = 0;
    kwr_engine *fresh = open_furnished(&desc);
    kwr_frame_desc frame = KWR_FRAME_DESC;
    frame.format = run->format;
    frame.area = SCREEN_AREA;
    frame.hiding = false;
    if (succeeds_with_memory(fresh,
                             kwr_state_restore(fresh, run->before.bytes, run->before.size)) &&
        worked(fresh, kwr_prepare(fresh, &frame)))
        compare_picture(run, fresh, "in a fresh engine");
    rig_close(fresh);
}

static sequence *start(fuzz_input input) {
    sequence *run = malloc(sizeof *run);
    memset(run, 0, offsetof(sequence, before));
    run->kept.size = 0;
    run->from.input = input;
    run->format = choose(&run->from, 3);
    kwr_engine_desc desc = KWR_ENGINE_DESC;
    if (one_in(&run->from, 4)) desc.cache_bytes = 4096;
    run->engine = open_furnished(&desc);
    kwr_listen(run->engine, call_from_listener, run);
    return run;
}

static void go_on(sequence *run, int calls) {
    for (run->calls_left = calls; run->calls_left > 0 && choices_left(&run->from);
         run->calls_left--) {
        switch (choose(&run->from, 24)) {
        case 1: save(run->engine, &run->kept); break;
        case 2: restore(run); break;
        case 3:
        case 4: step(run); break;
        case 5:
        case 6: draw(run); break;
        default: make_call(run);
        }
    }
}

static void finish(sequence *run) {
    step(run);
    compare_with_fresh_engine(run);
    rig_close(run->engine);
    free(run);
}

void make_calls(fuzz_input input, void (*inspect)(kwr_engine *engine)) {
    sequence *run = start(input);
    if (one_in(&run->from, 4)) furnish(run->engine, CALL_MAKES);
    go_on(run, MOST_CALLS);
    if (inspect) inspect(run->engine);
    finish(run);
}

bool fuzz_calls(fuzz_input input) {
    make_calls(input, NULL);
    return true;
}

/* Damages the state of an engine with one of everything, and goes on from it if it is accepted. */
bool fuzz_state(fuzz_input input) {
    sequence *run = start(input);
    furnish(run->engine, CALL_MAKES);
    go_on(run, choose(&run->from, 8));
    state *damaged = &run->after;
    save(run->engine, &run->before);
    save(run->engine, damaged);
    bool accepted = false;
    if (damaged->size) {
        damage(&run->from, damaged->bytes + SEAL_SIZE, damaged->size - SEAL_SIZE);
        seal(damaged->bytes, damaged->size);
        kwr_status status = kwr_state_restore(run->engine, damaged->bytes, damaged->size);
        show(run, "restore a damaged state", status);
        accepted = worked(run->engine, status);
        run->may_lack_assets |= accepted;
        save(run->engine, &run->after);
        REQUIRE(accepted || same(&run->before, &run->after, 0), "a refused state changed things");
    }
    if (accepted) go_on(run, MOST_CALLS / 4);
    finish(run);
    return accepted;
}

/* A machine's picture: the game's scenes, or the reason why it stopped. */
#include "game/run.h"
#include "game/screen.h"

/* Below this many pixels, waking threads costs more than it saves. */
enum { WORTH_SHARING = 128 * 1024 };

static kwr_status make_error_screen(kwr_machine *machine, const char *reason) {
    const kwr_manifest *manifest = &machine->manifest.fields;
    if (machine->drawn == machine->error_screen) machine->drawn = NULL;
    kwr_engine_destroy(machine->error_screen);
    if (kwr_engine_create(NULL, &machine->error_screen) != KWR_OK)
        return kwr_machine_fail(machine, KWR_ERR_MEMORY, "there is no memory to show: %s", reason);
    kwr_layer screen;
    kwr_status status =
        kwr_screen_create(machine->error_screen, manifest->width, manifest->height, &screen);
    if (status == KWR_OK)
        status = kwr_screen_notice(machine->error_screen, screen, manifest->width, manifest->height,
                                   reason, KWR_NOTICE_WHOLE);
    return kwr_machine_note(machine, machine->error_screen, status);
}

kwr_engine *kwr_machine_picture(kwr_machine *machine) {
    if (kwr_machine_start(machine) != KWR_OK) return NULL;
    const kwr_game *game = machine->game;
    if (game->stopped == KWR_OK) return game->engine;
    const kwr_manifest *manifest = &machine->manifest.fields;
    uint64_t hash = kwr_hash(game->reason, strlen(game->reason),
                             (uint64_t)manifest->width << 32 | (uint64_t)manifest->height) |
                    1;
    if (hash != machine->error_screen_hash)
        machine->error_screen_hash = make_error_screen(machine, game->reason) == KWR_OK ? hash : 0;
    return machine->error_screen_hash ? machine->error_screen : NULL;
}

typedef struct drawing {
    const kwr_engine *engine;
    const kwr_target *target;
    const kwr_rect *rects;
    uint32_t count, workers;
} drawing;

/* Each worker takes the same share of every rectangle's rows. */
static void draw_share(void *context, uint32_t worker) {
    const drawing *work = context;
    for (const kwr_rect *rect = work->rects; rect < work->rects + work->count; rect++) {
        int32_t top = (int32_t)((uint32_t)rect->height * worker / work->workers);
        int32_t bottom = (int32_t)((uint32_t)rect->height * (worker + 1) / work->workers);
        const kwr_rect band = {rect->x, rect->y + top, rect->width, bottom - top};
        if (bottom > top) kwr_draw(work->engine, work->target, &band, worker);
    }
}

static void draw_rects(const kwr_machine_desc *desc, drawing *work) {
    int64_t pixels = 0;
    for (uint32_t i = 0; i < work->count; i++)
        pixels += (int64_t)work->rects[i].width * work->rects[i].height;
    work->workers = pixels >= WORTH_SHARING ? desc->workers : 1;
    if (work->workers > 1) desc->parallel(desc->user, draw_share, work);
    else draw_share(work, 0);
}

kwr_status kwr_machine_draw(kwr_machine *machine, const kwr_target *target, kwr_redraw redraw,
                            bool *drawn) {
    if (drawn) *drawn = false;
    kwr_engine *engine = kwr_machine_picture(machine);
    if (!engine) return KWR_ERR_MEMORY;
    kwr_frame_desc frame = KWR_FRAME_DESC;
    frame.format = target->format;
    frame.area = target->area;
    frame.background = 0xff000000;
    frame.workers = machine->desc.workers;
    frame.track_changes = true; /* For the next frame too, which may ask for changes. */
    bool follows_on = machine->drawn == engine && redraw != KWR_REDRAW_ALL;
    machine->drawn = NULL;
    KWR_TRY(kwr_machine_note(machine, engine, kwr_prepare(engine, &frame)));
    if (kwr_draw(engine, target, &(kwr_rect){0}, 0) != KWR_OK)
        return kwr_machine_fail(machine, KWR_ERR_ARGUMENT,
                                "the target's pixels or pitch are wrong");
    machine->drawn = engine;

    drawing work = {engine, target, .rects = &target->area, .count = 1};
    if (follows_on) {
        uint32_t count = 0;
        const kwr_rect *changes = kwr_frame_changes(engine, &count);
        if (count == 0) return KWR_OK;
        if (redraw == KWR_REDRAW_CHANGES) work = (drawing){engine, target, changes, .count = count};
    }
    draw_rects(&machine->desc, &work);
    if (drawn) *drawn = true;
    return KWR_OK;
}

static kwr_status draw_band(void *machine, kwr_engine *engine, const kwr_target *band) {
    kwr_status status = kwr_machine_draw(machine, band, KWR_REDRAW_ALL, NULL);
    return status == KWR_OK ? status
                            : kwr_fail(engine, status, "%s", kwr_machine_error_message(machine));
}

kwr_status kwr_machine_screenshot(kwr_machine *machine, const char *path, kwr_format format) {
    const kwr_rect screen = {0, 0, machine->manifest.fields.width, machine->manifest.fields.height};
    return kwr_machine_note(
        machine, machine->memory,
        kwr_png_write(machine->memory, path, format, screen, draw_band, machine));
}

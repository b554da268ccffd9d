#include "game/run.h"

#include "base/text.h"
#include "game/screen.h"

#include <kawara/transform.h>

#include <kawara/state.h>
#include <stdlib.h>

/* Of files that are no longer in use, for a level that is entered again or a sound that repeats. */
enum { SPARE_ASSET_BYTES = 1 << 20 };

static void *allocate_within_budget(void *user, void *block, size_t old_size, size_t new_size) {
    kwr_game *game = user;
    size_t budget = game->manifest.fields.engine_bytes;
    if (budget && new_size > old_size && new_size - old_size > budget - game->engine_bytes) {
        game->over_budget = true;
        return NULL;
    }
    void *resized = NULL;
    if (new_size) resized = realloc(block, new_size);
    else free(block);
    if (resized || !new_size) game->engine_bytes += new_size - old_size;
    return resized;
}

static void forward_log(void *user, kwr_log_level level, const char *message) {
    kwr_machine_log(((kwr_game *)user)->machine, level, message);
}

static kwr_status equip(kwr_game *game) {
    kwr_machine *machine = game->machine;
    kwr_engine *engine = game->engine;
    const kwr_manifest *manifest = &game->manifest.fields;
    game->controls = kwr_controls_start(manifest->width, manifest->height);
    game->data = kwr_alloc(engine, 1, machine->kind.data_size);
    if (!game->data) return KWR_ERR_MEMORY;
    KWR_TRY(kwr_rom_mount(engine, &machine->rom));
    engine->restores_lazily = machine->rom.root.text[0]; /* The state's hash vouches for a ROM. */
    KWR_TRY(kwr_files_observe(engine, kwr_machine_watch_file, machine));
    KWR_TRY(kwr_screen_create(engine, manifest->width, manifest->height, &game->screen));
    return kwr_arrow_create(engine, &game->arrow);
}

static void free_run(kwr_game *game) {
    if (game->engine) {
        kwr_free(game->engine, game->data);
        kwr_engine_destroy(game->engine);
    }
    kwr_records_free(game->machine->memory, &game->start.records);
    kwr_records_free(game->machine->memory, &game->records);
    kwr_free(game->machine->memory, game);
}

static bool take_records(kwr_game *game, const kwr_records *records) {
    kwr_engine *memory = game->machine->memory;
    if (!kwr_records_copy(memory, &game->start.records, records)) return false;
    KWR_EACH_RECORD(record, &game->start.records)
    *record = (kwr_record){record->name, record->contents, .written = 0};
    return kwr_records_copy(memory, &game->records, &game->start.records);
}

kwr_status kwr_run_create(kwr_machine *machine, const kwr_owned_manifest *manifest,
                          const kwr_start *start, kwr_game **out) {
    *out = NULL;
    kwr_game *game = kwr_alloc(machine->memory, 1, sizeof *game);
    if (!game) return kwr_machine_note(machine, machine->memory, KWR_ERR_MEMORY);
    game->machine = machine;
    game->start = (kwr_start){start->seed, start->date, .records = {0}};
    kwr_manifest_copy(&game->manifest, manifest);
    if (!take_records(game, &start->records)) {
        free_run(game);
        return kwr_machine_note(machine, machine->memory, KWR_ERR_MEMORY);
    }

    kwr_engine_desc desc = KWR_ENGINE_DESC;
    desc.kernels = machine->desc.kernels;
    desc.allocator = allocate_within_budget;
    desc.logger = forward_log;
    desc.user = game;
    desc.seed = start->seed;
    /* Caches must leave the game most of its budget. */
    size_t quarter = manifest->fields.engine_bytes / 4;
    if (quarter && quarter < desc.cache_bytes) desc.cache_bytes = quarter;
    kwr_status status = kwr_engine_create(&desc, &game->engine);
    if (status == KWR_OK) status = kwr_machine_note(machine, game->engine, equip(game));
    else kwr_machine_fail(machine, status, "there is no memory for an engine");
    if (status == KWR_OK) *out = game;
    else free_run(game);
    return status;
}

void kwr_run_destroy(kwr_game *game) {
    if (!game) return;
    kwr_machine *machine = game->machine;
    if (machine->drawn == game->engine) machine->drawn = NULL;
    if (machine->kind.unload) {
        kwr_run_enter(game);
        machine->kind.unload(game);
        kwr_run_leave(game, KWR_OK);
    }
    free_run(game);
}

void kwr_run_enter(kwr_game *game) {
    const kwr_machine_desc *desc = &game->machine->desc;
    game->explanation[0] = '\0';
    game->over_budget = false;
    if (desc->watch) desc->watch(desc->user, game);
}

kwr_status kwr_run_leave(kwr_game *game, kwr_status status) {
    kwr_machine *machine = game->machine;
    if (machine->desc.watch) machine->desc.watch(machine->desc.user, NULL);
    if (status == KWR_OK) return KWR_OK;
    const char *reason = game->explanation[0] ? game->explanation : game->engine->message;
    if (!reason[0]) reason = "the game failed, and gave no reason";
    if (!game->over_budget) return kwr_machine_fail(machine, status, "%s", reason);
    return kwr_machine_fail(machine, status, "%s\nThe game's engine_bytes allow it %u bytes.",
                            reason, (unsigned)game->manifest.fields.engine_bytes);
}

static kwr_status draw_arrow(kwr_game *game) {
    const kwr_pointer *pointer = &game->controls.pointer;
    if (!(game->controls.pointer_options & KWR_POINTER_VISIBLE) ||
        pointer->source == KWR_POINTER_TOUCH)
        return KWR_OK;
    kwr_sprite_desc arrow = KWR_SPRITE_DESC;
    arrow.tileset = game->arrow;
    arrow.position = (kwr_point){KWR_PIXELS(pointer->x), KWR_PIXELS(pointer->y)};
    arrow.depth = INT32_MAX;
    return kwr_batch_add(game->engine, game->screen, &arrow, 1);
}

static kwr_status draw(kwr_game *game) {
    KWR_TRY(kwr_batch_clear(game->engine, game->screen));
    if (game->machine->kind.draw) KWR_TRY(game->machine->kind.draw(game));

    /* What the game left of a transform must not move the pointer, nor reach the next update. */
    KWR_TRY(kwr_batch_reset(game->engine, game->screen));
    return draw_arrow(game);
}

static kwr_status load(kwr_game *game) {
    if (game->machine->kind.load) KWR_TRY(game->machine->kind.load(game));
    KWR_TRY(kwr_state_mark_baseline(game->engine));
    return draw(game);
}

/* Where an unloaded file has since been deleted or broken, going on without it would be wrong. */
static kwr_status check_assets(kwr_engine *engine) {
    kwr_asset *missed = kwr_table_get(&engine->objects, engine->asset_failure);
    engine->asset_failure = 0;
    return missed ? kwr_asset_build(engine, missed) : KWR_OK;
}

static kwr_status pass_on_news(kwr_game *game) {
    const kwr_game_kind *kind = &game->machine->kind;
    const kwr_input *now = &game->controls.now;
    if (kind->focus && (now->host ^ game->controls.before.host) & KWR_HOST_AWAY)
        KWR_TRY(kind->focus(game, !(now->host & KWR_HOST_AWAY)));
    if (kind->menu && kwr_game_menu_item(game, now->menu_item))
        KWR_TRY(kind->menu(game, now->menu_item));
    return KWR_OK;
}

static kwr_status step(kwr_game *game) {
    const kwr_game_kind *kind = &game->machine->kind;
    game->engine->frames++;
    if (!kind->save_state || kind->keeps_only_handles)
        KWR_TRY(kwr_unload_unused(game->engine, SPARE_ASSET_BYTES));
    KWR_TRY(pass_on_news(game));
    if (kind->update) KWR_TRY(kind->update(game));
    KWR_TRY(kwr_step(game->engine));
    KWR_TRY(draw(game));
    return check_assets(game->engine);
}

/* A failing step may have written half of a change to the main record, so that goes back. A named
 * record is whole when the game asks for it to be stored, and stays. */
static kwr_status run_or_stop(kwr_game *game, kwr_status (*work)(kwr_game *game)) {
    kwr_engine *memory = game->machine->memory;
    const kwr_record *main = kwr_records_find(&game->records, KWR_MAIN_RECORD);
    const kwr_record before = main ? *main : (kwr_record){0};
    if (main) kwr_share(before.name);

    kwr_run_enter(game);
    game->stopped = kwr_run_leave(game, work(game));
    if (game->stopped != KWR_OK) {
        memcpy(game->reason, game->machine->message, sizeof game->reason);
        /* This needs no memory: the set has had room for that record before. */
        if (before.name) kwr_records_share(memory, &game->records, &before);
        else kwr_records_erase(memory, &game->records, KWR_MAIN_RECORD);
    }
    kwr_free(memory, before.name);
    return game->stopped;
}

kwr_status kwr_run_load(kwr_game *game) {
    game->loaded = run_or_stop(game, load) == KWR_OK;
    kwr_machine *machine = game->machine;
    if (!machine->files_of_load) machine->files_of_load = machine->watched.count;
    return game->stopped;
}

kwr_key_mapper kwr_run_key_mapper(const kwr_game *game) {
    if (!game->machine->desc.keyboard_pad) return KWR_MAPPER_HOST;
    return game->manifest.fields.keyboard_pad ? KWR_MAPPER_MACHINE : KWR_MAPPER_NONE;
}

kwr_status kwr_run_step(kwr_game *game, const kwr_input *input) {
    const kwr_manifest *manifest = &game->manifest.fields;
    kwr_controls_advance(&game->controls, input, kwr_run_key_mapper(game), manifest->width,
                         manifest->height);
    /* A game that saw it would run otherwise in a replay than it did live. */
    bool quitting = game->controls.now.quitting;
    game->controls.now.quitting = false;

    kwr_requests_advance(game);
    game->steps++;
    KWR_TRY(run_or_stop(game, step));
    return quitting || game->quit ? kwr_run_quit(game) : KWR_OK;
}

/* Apart from the step, so that a failure here takes back nothing that the step saved. */
kwr_status kwr_run_quit(kwr_game *game) {
    return game->machine->kind.quit ? run_or_stop(game, game->machine->kind.quit) : KWR_OK;
}

kwr_engine *kwr_game_engine(const kwr_game *game) { return game->engine; }
void *kwr_game_data(const kwr_game *game) { return game->data; }
const kwr_manifest *kwr_game_manifest(const kwr_game *game) { return &game->manifest.fields; }
const char *kwr_game_path(const kwr_game *game) { return game->machine->rom.main.text; }
bool kwr_game_developing(const kwr_game *game) { return game->machine->desc.developing; }
kwr_layer kwr_game_screen(const kwr_game *game) { return game->screen; }
void kwr_game_quit(kwr_game *game) { game->quit = true; }

/* No part can then be "..", or mean more on one system than on another. */
static bool is_path_of_ids(const char *path) {
    for (;;) {
        char part[KWR_ID_MAX_LENGTH + 2];
        const char *slash = strchr(path, '/');
        kwr_format_text(part, sizeof part, "%.*s",
                        (int)(slash ? slash - path : KWR_ID_MAX_LENGTH + 1), path);
        if (!kwr_is_game_id(part)) return false;
        if (!slash) return true;
        path = slash + 1;
    }
}

kwr_status kwr_game_launch(kwr_game *game, const char *name) {
    if (!name || strlen(name) >= sizeof game->machine->launched || !is_path_of_ids(name))
        return kwr_fail(game->engine, KWR_ERR_ARGUMENT,
                        "the name of a ROM, and each part of a path in it, is " KWR_ID_RULE
                        "; the whole has at most 255");
    memcpy(game->machine->launched, name, strlen(name) + 1);
    return KWR_OK;
}

kwr_status kwr_game_fail(kwr_game *game, kwr_status status, const char *reason) {
    kwr_format_text(game->explanation, sizeof game->explanation, "%s", reason ? reason : "");
    return status;
}

void kwr_game_interrupt(kwr_game *game) {
    if (game->machine->kind.interrupt) game->machine->kind.interrupt(game);
}

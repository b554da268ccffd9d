#include "base/text.h"
#include "game/run.h"

kwr_status kwr_machine_fail(kwr_machine *machine, kwr_status status, const char *format, ...) {
    char text[KWR_REASON_SIZE]; /* The old message may be an argument. */
    va_list arguments;
    va_start(arguments, format);
    size_t length = kwr_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    memcpy(machine->message, text, length + 1);
    return status;
}

kwr_status kwr_machine_note(kwr_machine *machine, const kwr_engine *engine, kwr_status status) {
    if (status != KWR_OK) kwr_machine_fail(machine, status, "%s", engine->message);
    return status;
}

void kwr_machine_log(const kwr_machine *machine, kwr_log_level level, const char *message) {
    if (machine->desc.logger) machine->desc.logger(machine->desc.user, level, message);
}

void kwr_machine_tell(kwr_machine *machine, const char *format, ...) {
    char line[sizeof machine->notice];
    va_list arguments;
    va_start(arguments, format);
    kwr_vformat(line, sizeof line, format, arguments);
    va_end(arguments);
    if (strstr(machine->notice, line)) return;

    kwr_machine_log(machine, KWR_LOG_WARNING, line);
    size_t length = strlen(machine->notice);
    kwr_format_text(machine->notice + length, sizeof line - length, "%s%s", length ? " " : "",
                    line);
}

const char *kwr_machine_take_notice(kwr_machine *machine) {
    if (!machine->notice[0]) return NULL;
    memcpy(machine->notice_taken, machine->notice, sizeof machine->notice);
    machine->notice[0] = '\0';
    return machine->notice_taken;
}

static kwr_status log_failure(const kwr_machine *machine, kwr_status status) {
    if (status != KWR_OK) kwr_machine_log(machine, KWR_LOG_ERROR, machine->message);
    return status;
}

kwr_status kwr_machine_read_manifest(kwr_machine *machine, kwr_owned_manifest *out) {
    if (machine->rom.root.text[0])
        kwr_machine_watch_file(machine, machine->memory, KWR_ROM_MANIFEST);
    KWR_TRY(kwr_manifest_read(machine->memory, &machine->kind, &machine->rom, out));
    if (machine->desc.width) out->fields.width = machine->desc.width;
    if (machine->desc.height) out->fields.height = machine->desc.height;
    return KWR_OK;
}

static kwr_status set_up(kwr_machine *machine, const kwr_machine_desc *given) {
    kwr_engine *memory = machine->memory;
    kwr_machine_desc *desc = &machine->desc;
    *desc = (kwr_machine_desc)KWR_MACHINE_DESC;
    machine->kind.size = sizeof machine->kind;
    KWR_TRY(kwr_desc_read(memory, desc, given, "kwr_machine_desc"));
    if (!desc->kind) return kwr_fail(memory, KWR_ERR_ARGUMENT, "kwr_machine_desc needs a kind");
    KWR_TRY(kwr_desc_read(memory, &machine->kind, desc->kind, "kwr_game_kind"));
    if (!machine->kind.save_state != !machine->kind.restore_state ||
        !machine->kind.save_state != !machine->kind.commit_state)
        return kwr_fail(memory, KWR_ERR_ARGUMENT,
                        "a kwr_game_kind has save_state, restore_state and commit_state, or none");
    KWR_TRY(kwr_check_range(memory, "width", desc->width, 0, KWR_SCREEN_MAX_SIDE));
    KWR_TRY(kwr_check_range(memory, "height", desc->height, 0, KWR_SCREEN_MAX_SIDE));
    KWR_TRY(kwr_check_range(memory, "kernels", desc->kernels, KWR_KERNELS_BEST, KWR_KERNELS_NEON));
    if (!desc->parallel || !desc->workers) desc->workers = 1;

    KWR_TRY(kwr_rom_locate(memory, &machine->kind, desc->path, desc->files, &machine->rom));
    desc->path = NULL;
    desc->files = NULL;
    KWR_TRY(kwr_rom_mount(memory, &machine->rom));
    KWR_TRY(kwr_rom_recognize(memory, &machine->rom));
    KWR_TRY(kwr_machine_read_manifest(machine, &machine->manifest));
    return kwr_store_reserve_ram(machine,
                                 KWR_SAVE_HEADER_SIZE + machine->manifest.fields.save_bytes);
}

kwr_status kwr_machine_open(const kwr_machine_desc *desc, kwr_machine **out) {
    *out = NULL;
    kwr_engine *memory = NULL;
    KWR_TRY(kwr_engine_create(NULL, &memory));
    kwr_machine *machine = kwr_alloc(memory, 1, sizeof *machine);
    if (!machine) {
        kwr_engine_destroy(memory);
        return KWR_ERR_MEMORY;
    }
    machine->memory = memory;
    machine->advice = "";
    machine->mix = (kwr_mix_desc)KWR_MIX_DESC;
    kwr_status status =
        log_failure(machine, kwr_machine_note(machine, memory, set_up(machine, desc)));
    if (status == KWR_OK) *out = machine;
    else kwr_machine_close(machine);
    return status;
}

void kwr_machine_close(kwr_machine *machine) {
    if (!machine) return;
    kwr_engine *memory = machine->memory;
    kwr_run_destroy(machine->game);
    kwr_engine_destroy(machine->error_screen);
    for (uint32_t i = 0; i < machine->watched.count; i++) {
        kwr_free(memory, machine->watched.items[i].path);
        kwr_free(memory, machine->watched.items[i].assets.items);
    }
    kwr_free(memory, machine->watched.items);
    kwr_store_free(machine);
    kwr_files_set(memory, NULL); /* Its archive may be read through the machine's own fields. */
    kwr_free(memory, machine);
    kwr_engine_destroy(memory);
}

const kwr_manifest *kwr_machine_manifest(const kwr_machine *machine) {
    return &machine->manifest.fields;
}

const char *kwr_machine_error_message(const kwr_machine *machine) { return machine->message; }

void kwr_machine_set_start(kwr_machine *machine, uint64_t seed, int64_t date) {
    machine->desc.seed = seed;
    machine->desc.date = date;
}

void kwr_machine_get_start(const kwr_machine *machine, uint64_t *seed, int64_t *date) {
    *seed = machine->desc.seed;
    *date = machine->desc.date;
}

kwr_status kwr_machine_new_run(kwr_machine *machine, const kwr_owned_manifest *manifest,
                               kwr_game **out) {
    KWR_TRY(kwr_machine_note(machine, machine->memory, kwr_store_read_ram(machine, NULL)));
    const kwr_start start = {machine->desc.seed, machine->desc.date, machine->store.now.records};
    return kwr_run_create(machine, manifest, &start, out);
}

kwr_status kwr_machine_adopt(kwr_machine *machine, kwr_game *game) {
    kwr_run_destroy(machine->game);
    machine->game = game;
    kwr_status status = kwr_store_branch(machine, &game->start.records, 0, 0);
    if (status == KWR_OK) status = kwr_store_update(machine);
    return kwr_machine_note(machine, machine->memory, status);
}

void kwr_machine_forget_step(kwr_machine *machine) {
    machine->launched[0] = '\0';
    machine->stepped = false;
}

/* Two runs at once could be more than a small device has room for, so the old one ends first. */
static kwr_status load_in_place_of_present(kwr_machine *machine, kwr_game *game) {
    kwr_run_destroy(machine->game);
    machine->game = NULL;
    kwr_machine_forget_step(machine);
    return log_failure(machine, kwr_run_load(game));
}

kwr_status kwr_machine_reset(kwr_machine *machine) {
    kwr_game *game = NULL;
    KWR_TRY(log_failure(machine, kwr_machine_new_run(machine, &machine->manifest, &game)));
    kwr_status status = load_in_place_of_present(machine, game);
    kwr_status adopted = log_failure(machine, kwr_machine_adopt(machine, game));
    return status == KWR_OK ? adopted : status;
}

kwr_status kwr_machine_start_again(kwr_machine *machine, const kwr_start *start, uint64_t steps) {
    kwr_game *game = NULL;
    KWR_TRY(kwr_run_create(machine, &machine->manifest, start, &game));
    load_in_place_of_present(machine, game);
    machine->game = game;
    game->records_changed = false;
    kwr_machine_set_start(machine, start->seed, start->date);
    return kwr_machine_note(machine, machine->memory,
                            kwr_store_branch(machine, &game->records, 0, steps));
}

kwr_status kwr_machine_start(kwr_machine *machine) {
    kwr_status status = machine->game ? KWR_OK : kwr_machine_reset(machine);
    return machine->game ? KWR_OK : status;
}

static kwr_status store_step(kwr_machine *machine, kwr_step_kind kind) {
    if (kind == KWR_STEP_UNSURE) return KWR_OK;
    return kind == KWR_STEP_NEW ? kwr_store_update(machine) : kwr_store_repeat(machine);
}

kwr_status kwr_machine_step_as(kwr_machine *machine, const kwr_input *input, kwr_step_kind kind) {
    kwr_machine_forget_step(machine);
    KWR_TRY(kwr_machine_start(machine));
    kwr_game *game = machine->game;
    kwr_status status = game->stopped;
    machine->store.changed_on_quitting = false;
    if (status != KWR_OK) {
        kwr_machine_fail(machine, status, "%s", game->reason);
    } else if (!game->quit) {
        status = log_failure(machine, kwr_run_step(game, input));
        machine->stepped = status == KWR_OK;
    }

    /* It is tried again after the next step. */
    if (store_step(machine, kind) != KWR_OK)
        kwr_machine_tell(machine, "Progress is not being saved, as memory has run out.");
    return status;
}

kwr_status kwr_machine_step(kwr_machine *machine, const kwr_input *input) {
    return kwr_machine_step_as(machine, input, KWR_STEP_NEW);
}

kwr_status kwr_machine_quit(kwr_machine *machine) {
    kwr_game *game = machine->game;
    if (!game || game->stopped != KWR_OK || game->quit) return KWR_OK;

    /* What an unsure step wrote is not stored for this alone. */
    bool was_waiting = game->records_changed;
    game->records_changed = false;
    kwr_status status = log_failure(machine, kwr_run_quit(game));
    if (!game->records_changed) {
        game->records_changed = was_waiting;
        return status;
    }

    machine->store.changed_on_quitting = true;
    KWR_TRY(log_failure(machine,
                        kwr_machine_note(machine, machine->memory, kwr_store_update(machine))));
    return status;
}

const char *kwr_machine_launched(const kwr_machine *machine) {
    return machine->stepped && machine->launched[0] ? machine->launched : NULL;
}

uint64_t kwr_machine_step_count(const kwr_machine *machine) {
    return machine->game ? machine->game->steps : 0;
}

kwr_status kwr_machine_status(const kwr_machine *machine) {
    return machine->game ? machine->game->stopped : KWR_OK;
}

const kwr_game *kwr_machine_game(const kwr_machine *machine) { return machine->game; }

void kwr_machine_resume(kwr_machine *machine) {
    if (machine->game) machine->game->quit = false;
}

size_t kwr_machine_script_bytes(const kwr_machine *machine) {
    return machine->game && machine->kind.memory ? machine->kind.memory(machine->game) : 0;
}

bool kwr_machine_has_quit(const kwr_machine *machine) {
    return machine->game && machine->game->quit;
}

const int16_t *kwr_machine_sound(kwr_machine *machine) {
    if (machine->stepped)
        kwr_mix_block(machine->game->engine, &machine->mix, 0, KWR_STEP_FRAMES, machine->sound);
    else memset(machine->sound, 0, sizeof machine->sound);
    return machine->sound;
}

void kwr_machine_set_volumes(kwr_machine *machine, kwr_fixed music, kwr_fixed effects) {
    machine->mix.music_volume = kwr_clamp(music, 0, KWR_ONE);
    machine->mix.effects_volume = kwr_clamp(effects, 0, KWR_ONE);
}

void *kwr_machine_save_ram(kwr_machine *machine, size_t *size) {
    *size = machine->store.ram_size;
    return machine->store.ram;
}

uint64_t kwr_machine_save_ram_changes(const kwr_machine *machine) { return machine->store.changes; }

kwr_status kwr_machine_check(kwr_machine *machine) {
    if (!machine->kind.check) return KWR_OK;
    kwr_game *game = NULL;
    KWR_TRY(kwr_run_create(machine, &machine->manifest, &(kwr_start){0}, &game));
    kwr_run_enter(game);
    kwr_status status = kwr_run_leave(game, machine->kind.check(game));
    kwr_run_destroy(game);
    return status;
}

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

static kwr_status log_failure(const kwr_machine *machine, kwr_status status) {
    if (status != KWR_OK) kwr_machine_log(machine, KWR_LOG_ERROR, machine->message);
    return status;
}

kwr_status kwr_machine_read_manifest(kwr_machine *machine, kwr_owned_manifest *out) {
    if (machine->rom.root.text[0]) kwr_machine_watch_file(machine, machine->desk, KWR_ROM_MANIFEST);
    KWR_TRY(kwr_manifest_read(machine->desk, &machine->kind, &machine->rom, out));
    if (machine->desc.width) out->fields.width = machine->desc.width;
    if (machine->desc.height) out->fields.height = machine->desc.height;
    return KWR_OK;
}

static kwr_status set_up(kwr_machine *machine, const kwr_machine_desc *given) {
    kwr_engine *desk = machine->desk;
    kwr_machine_desc *desc = &machine->desc;
    *desc = (kwr_machine_desc)KWR_MACHINE_DESC;
    machine->kind.size = sizeof machine->kind;
    KWR_TRY(kwr_desc_read(desk, desc, given, "kwr_machine_desc"));
    if (!desc->kind) return kwr_fail(desk, KWR_ERR_ARGUMENT, "kwr_machine_desc needs a kind");
    KWR_TRY(kwr_desc_read(desk, &machine->kind, desc->kind, "kwr_game_kind"));
    if (!machine->kind.save_state != !machine->kind.restore_state ||
        !machine->kind.save_state != !machine->kind.commit_state)
        return kwr_fail(desk, KWR_ERR_ARGUMENT,
                        "a kwr_game_kind has save_state, restore_state and commit_state, or none");
    KWR_TRY(kwr_check_range(desk, "width", desc->width, 0, KWR_SCREEN_MAX_SIDE));
    KWR_TRY(kwr_check_range(desk, "height", desc->height, 0, KWR_SCREEN_MAX_SIDE));
    KWR_TRY(kwr_check_range(desk, "kernels", desc->kernels, KWR_KERNELS_BEST, KWR_KERNELS_NEON));
    if (!desc->parallel || !desc->workers) desc->workers = 1;

    KWR_TRY(kwr_rom_locate(desk, &machine->kind, desc->path, desc->files, &machine->rom));
    desc->path = NULL;
    desc->files = NULL;
    KWR_TRY(kwr_rom_mount(desk, &machine->rom));
    KWR_TRY(kwr_rom_recognize(desk, &machine->rom));
    KWR_TRY(kwr_machine_read_manifest(machine, &machine->manifest));
    machine->save_ram_size = KWR_SAVE_HEADER_SIZE + machine->manifest.fields.save_bytes;
    machine->save_ram = kwr_alloc(desk, machine->save_ram_size, 1);
    return machine->save_ram ? KWR_OK : KWR_ERR_MEMORY;
}

kwr_status kwr_machine_open(const kwr_machine_desc *desc, kwr_machine **out) {
    *out = NULL;
    kwr_engine *desk = NULL;
    KWR_TRY(kwr_engine_create(NULL, &desk));
    kwr_machine *machine = kwr_alloc(desk, 1, sizeof *machine);
    if (!machine) {
        kwr_engine_destroy(desk);
        return KWR_ERR_MEMORY;
    }
    machine->desk = desk;
    kwr_status status =
        log_failure(machine, kwr_machine_note(machine, desk, set_up(machine, desc)));
    if (status == KWR_OK) *out = machine;
    else kwr_machine_close(machine);
    return status;
}

void kwr_machine_close(kwr_machine *machine) {
    if (!machine) return;
    kwr_engine *desk = machine->desk;
    kwr_run_destroy(machine->game);
    kwr_engine_destroy(machine->notice);
    for (uint32_t i = 0; i < machine->watched.count; i++) {
        kwr_free(desk, machine->watched.items[i].path);
        kwr_free(desk, machine->watched.items[i].assets.items);
    }
    kwr_free(desk, machine->watched.items);
    kwr_free(desk, machine->save_ram);
    kwr_files_set(desk, NULL); /* Its archive may be read through the machine's own fields. */
    kwr_free(desk, machine);
    kwr_engine_destroy(desk);
}

const kwr_manifest *kwr_machine_manifest(const kwr_machine *machine) {
    return &machine->manifest.fields;
}

const char *kwr_machine_error_message(const kwr_machine *machine) { return machine->message; }

kwr_status kwr_machine_new_run(kwr_machine *machine, const kwr_owned_manifest *manifest,
                               kwr_game **out) {
    kwr_span save;
    const char *fault = kwr_save_ram_read(machine->save_ram, machine->save_ram_size, &save);
    if (fault) {
        char warning[128];
        kwr_format_text(warning, sizeof warning, "starting without the lasting save: %s", fault);
        kwr_machine_log(machine, KWR_LOG_WARNING, warning);
    }
    return kwr_run_create(machine, manifest, machine->desc.seed, save, out);
}

void kwr_machine_adopt(kwr_machine *machine, kwr_game *game) {
    if (game != machine->game) kwr_run_destroy(machine->game);
    machine->game = game;
    if (!game) return;
    /* What a failing step wrote may be half of a change. */
    if (!game->save_changed || game->stopped != KWR_OK) return;
    game->save_changed = false;
    kwr_span stored;
    kwr_save_ram_read(machine->save_ram, machine->save_ram_size, &stored);
    if (kwr_span_equal(stored, game->save)) return;
    kwr_save_ram_write(machine->save_ram, machine->save_ram_size, game->save);
    machine->save_ram_changes++;
}

void kwr_machine_forget_step(kwr_machine *machine) {
    machine->launched[0] = '\0';
    machine->stepped = false;
}

kwr_status kwr_machine_reset(kwr_machine *machine) {
    kwr_game *game = NULL;
    KWR_TRY(log_failure(machine, kwr_machine_new_run(machine, &machine->manifest, &game)));
    /* Two runs at once could be more than a small device has room for. */
    kwr_machine_adopt(machine, NULL);
    kwr_machine_forget_step(machine);
    kwr_status status = log_failure(machine, kwr_run_load(game));
    kwr_machine_adopt(machine, game);
    return status;
}

kwr_status kwr_machine_start(kwr_machine *machine) {
    kwr_status status = machine->game ? KWR_OK : kwr_machine_reset(machine);
    return machine->game ? KWR_OK : status;
}

kwr_status kwr_machine_step(kwr_machine *machine, const kwr_input *input) {
    kwr_machine_forget_step(machine);
    KWR_TRY(kwr_machine_start(machine));
    kwr_game *game = machine->game;
    if (game->stopped != KWR_OK)
        return kwr_machine_fail(machine, game->stopped, "%s", game->reason);
    if (game->quit) return KWR_OK;
    KWR_TRY(log_failure(machine, kwr_run_step(game, input)));
    kwr_machine_adopt(machine, game);
    machine->stepped = true;
    return KWR_OK;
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
    if (machine->stepped) kwr_mix_step(machine->game->engine, machine->sound);
    else memset(machine->sound, 0, sizeof machine->sound);
    return machine->sound;
}

void *kwr_machine_save_ram(kwr_machine *machine, size_t *size) {
    *size = machine->save_ram_size;
    return machine->save_ram;
}

uint64_t kwr_machine_save_ram_changes(const kwr_machine *machine) {
    return machine->save_ram_changes;
}

kwr_status kwr_machine_check(kwr_machine *machine) {
    if (!machine->kind.check) return KWR_OK;
    kwr_game *game = NULL;
    KWR_TRY(kwr_run_create(machine, &machine->manifest, 0, (kwr_span){0}, &game));
    kwr_run_enter(game);
    kwr_status status = kwr_run_leave(game, machine->kind.check(game));
    kwr_run_destroy(game);
    return status;
}

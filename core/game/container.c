/* A game's state: the run's own fields, the kind's section, then the engine's state. The layout is
 * in docs/formats.md. */
#include "game/run.h"

#include <kawara/state.h>

enum { GAME_MAGIC = 0x4752574b /* "KWRG" */, GAME_VERSION = 2, HEADER_SIZE = 24 };

typedef struct header {
    uint32_t magic, version;
    uint32_t own_size, size; /* Without the engine's state, and with it. */
    uint64_t checksum;       /* Of the rest of `own_size`. The engine's state has its own. */
} header;

/* A restore further back than this is no rollback, whatever the host says. */
enum { MOST_ROLLBACK_STEPS = 10 * KWR_STEPS_PER_SECOND };

/* When restoring, the spans point into the state, and the records are its own. */
typedef struct contents {
    uint64_t identity, edition, steps;
    kwr_start start;
    kwr_records records;
    kwr_span reason;
    kwr_controls controls;
    kwr_standing_requests standing;
    bool quit;
    kwr_status stopped;
    kwr_span section, engine_state; /* Both empty if the game has stopped. */
} contents;

static void transfer_header(kwr_io *io, header *head) {
    KWR_IO(io, head->magic);
    KWR_IO(io, head->version);
    KWR_IO(io, head->own_size);
    KWR_IO(io, head->size);
    KWR_IO(io, head->checksum);
}

static void transfer_fields(kwr_io *io, contents *state, const kwr_game *present) {
    KWR_IO(io, state->identity);
    KWR_IO(io, state->start.seed);
    KWR_IO(io, state->steps);
    kwr_controls_transfer(io, &state->controls);
    kwr_io_bool(io, &state->quit);
    KWR_IO_ENUM(io, state->stopped, KWR_ERR_SCRIPT);
    kwr_span_transfer(io, &state->reason);
    if (kwr_io_has(io, 2)) {
        KWR_IO(io, state->start.date);
        KWR_IO(io, state->edition);
        kwr_requests_transfer(io, &state->standing);
    }
    kwr_records_transfer(io, &state->start.records, NULL, present ? &present->start.records : NULL);
    kwr_records_transfer(io, &state->records, &state->start.records,
                         present ? &present->records : NULL);
}

static kwr_status hash_files(kwr_machine *machine, uint64_t *hash) {
    if (machine->rom.root.text[0]) return kwr_rom_hash(machine->memory, hash);
    /* With no ROM, the files are those that `load` read. */
    KWR_TRY(kwr_machine_start(machine));
    for (uint32_t i = 0; i < machine->files_of_load; i++) {
        const char *path = machine->watched.items[i].path;
        if (kwr_file_exists(machine->memory, path))
            KWR_TRY(kwr_hash_file(machine->memory, path, hash));
    }
    if (!machine->rom.main.text[0])
        *hash = kwr_hash(machine->manifest.id, strlen(machine->manifest.id), *hash);
    return KWR_OK;
}

static kwr_status identify(kwr_machine *machine) {
    const kwr_manifest *manifest = &machine->manifest.fields;
    if (manifest->state_bytes == 0)
        return kwr_machine_fail(machine, KWR_ERR_REFUSED,
                                "%s has no save states: its state_bytes are zero", manifest->title);
    if (machine->identified) return KWR_OK;
    uint64_t hash = 0;
    KWR_TRY(kwr_machine_note(machine, machine->memory, hash_files(machine, &hash)));
    machine->identity =
        kwr_mix(hash) ^ ((uint64_t)manifest->width << 16 | (uint64_t)manifest->height);
    machine->identified = true;
    return KWR_OK;
}

static size_t room_left(const kwr_io *io) { return io->at < io->size ? io->size - io->at : 0; }
static uint8_t *place_of(const kwr_io *io) { return io->bytes + (io->size - room_left(io)); }

/* Both of these leave it to the caller to notice that there was no room. */
static kwr_status save_section(kwr_game *game, kwr_io *io) {
    const kwr_game_kind *kind = &game->machine->kind;
    if (!kind->save_state) {
        kwr_io_bytes(io, game->data, kind->data_size);
        return KWR_OK;
    }
    size_t size = 0;
    kwr_run_enter(game);
    kwr_status status =
        kwr_run_leave(game, kind->save_state(game, place_of(io), room_left(io), &size));
    bool too_large = status == KWR_ERR_LIMIT && size > room_left(io);
    io->at += size;
    return too_large ? KWR_OK : status;
}

static kwr_status save_engine(kwr_game *game, kwr_io *io) {
    size_t size = 0;
    kwr_status status = kwr_state_save(game->engine, place_of(io), room_left(io), &size);
    bool too_large = size > room_left(io);
    io->at += size;
    return too_large ? KWR_OK : kwr_machine_note(game->machine, game->engine, status);
}

static kwr_status save_state(kwr_machine *machine, void *buffer, size_t capacity, size_t *size) {
    KWR_TRY(identify(machine));
    KWR_TRY(kwr_machine_start(machine));
    kwr_game *game = machine->game;
    bool running = game->stopped == KWR_OK;
    size_t budget = machine->manifest.fields.state_bytes;
    contents state = {.identity = machine->identity,
                      .edition = game->edition,
                      .steps = game->steps,
                      .start = game->start,
                      .records = game->records,
                      .reason = {(const uint8_t *)game->reason, running ? 0 : strlen(game->reason)},
                      .controls = game->controls,
                      .standing = game->standing,
                      .quit = game->quit,
                      .stopped = game->stopped};
    kwr_io io = {
        .mode = KWR_IO_SAVE, .bytes = buffer, .size = capacity < budget ? capacity : budget};
    io.at = HEADER_SIZE;
    transfer_fields(&io, &state, NULL);
    if (running) KWR_TRY(save_section(game, &io));
    size_t own_size = io.at;
    if (running) KWR_TRY(save_engine(game, &io));
    *size = io.at;
    if (io.at > budget)
        return kwr_machine_fail(machine, KWR_ERR_LIMIT,
                                "the state needs %zu bytes, and the game's state_bytes allow %zu",
                                io.at, budget);
    if (io.at > capacity)
        return kwr_machine_fail(machine, KWR_ERR_LIMIT,
                                "the state needs %zu bytes, and has room for %zu", io.at, capacity);
    header head = {GAME_MAGIC, GAME_VERSION, (uint32_t)own_size, (uint32_t)io.at,
                   kwr_hash(io.bytes + HEADER_SIZE, own_size - HEADER_SIZE, 0)};
    io.at = 0;
    transfer_header(&io, &head);
    return KWR_OK;
}

kwr_status kwr_machine_save_state(kwr_machine *machine, void *buffer, size_t capacity,
                                  size_t *size) {
    *size = 0;
    if (!buffer) return kwr_machine_fail(machine, KWR_ERR_ARGUMENT, "a state needs a buffer");
    kwr_status status = save_state(machine, buffer, capacity, size);
    /* Some frontends keep the buffer all the same. A header with no size says what it is. */
    if (status != KWR_OK)
        transfer_header(&(kwr_io){.mode = KWR_IO_SAVE, .bytes = buffer, .size = capacity},
                        &(header){GAME_MAGIC, GAME_VERSION, .size = 0});
    return status;
}

static kwr_status refuse(kwr_machine *machine, const char *why) {
    kwr_machine_fail(machine, KWR_ERR_FORMAT, "%s", why);
    return KWR_ERR_FORMAT;
}

static kwr_status read_contents(kwr_machine *machine, const uint8_t *bytes, size_t size,
                                contents *out) {
    kwr_io io = {machine->memory, KWR_IO_RESTORE, .bytes = (uint8_t *)(uintptr_t)bytes,
                 .size = size};
    header head = {0};
    transfer_header(&io, &head);
    if (head.magic != GAME_MAGIC) return refuse(machine, "this is not the state of a Kawara game");
    if (head.version > GAME_VERSION) return refuse(machine, "this state needs a newer Kawara");
    if (!kwr_io_ok(&io) || head.size > size) return refuse(machine, "the state is cut off");
    if (!head.size && !head.own_size && !head.checksum)
        return kwr_machine_fail(machine, KWR_ERR_MISSING,
                                "no state could be saved at that point of the game");
    if (head.own_size < HEADER_SIZE || head.own_size > head.size ||
        head.checksum != kwr_hash(bytes + HEADER_SIZE, head.own_size - HEADER_SIZE, 0))
        return refuse(machine, "the state is damaged: its checksum is wrong");
    io.size = head.own_size;
    io.version = head.version;
    transfer_fields(&io, out, machine->game);
    if (io.status == KWR_ERR_MEMORY) return kwr_machine_note(machine, machine->memory, io.status);
    if (kwr_io_ok(&io) && out->identity != machine->identity)
        return refuse(machine, "the state is from another game, or another version of this one");
    if (!kwr_io_check(&io, head.version && out->reason.size < KWR_REASON_SIZE))
        return refuse(machine, "the state is damaged");
    out->section = (kwr_span){bytes + io.at, head.own_size - io.at};
    out->engine_state = (kwr_span){bytes + head.own_size, head.size - head.own_size};
    return KWR_OK;
}

static kwr_status restore_engine(kwr_game *game, const contents *state) {
    return kwr_state_restore(game->engine, state->engine_state.bytes, state->engine_state.size);
}

static kwr_status restore_game_and_engine(kwr_game *game, const contents *state) {
    const kwr_game_kind *kind = &game->machine->kind;
    if (!kind->restore_state) {
        if (state->section.size != kind->data_size)
            return kwr_game_fail(game, KWR_ERR_FORMAT,
                                 "the state is from another build of the game");
        KWR_TRY(restore_engine(game, state));
        memcpy(game->data, state->section.bytes, kind->data_size);
        return KWR_OK;
    }
    void *staged = NULL;
    KWR_TRY(kind->restore_state(game, state->section.bytes, state->section.size, &staged));
    kwr_status status = restore_engine(game, state);
    if (status != KWR_OK) kwr_game_fail(game, status, game->engine->message);
    kind->commit_state(game, staged, status == KWR_OK);
    return status;
}

/* Takes the state's records. */
static kwr_status restore_run(kwr_game *game, contents *state) {
    if (state->stopped == KWR_OK) {
        kwr_run_enter(game);
        KWR_TRY(kwr_run_leave(game, restore_game_and_engine(game, state)));
    }
    kwr_records_move(game->machine->memory, &game->records, &state->records);
    game->steps = state->steps;
    game->controls = state->controls;
    game->standing = state->standing;
    game->quit = state->quit;
    game->stopped = state->stopped;
    if (state->reason.size) memcpy(game->reason, state->reason.bytes, state->reason.size);
    game->reason[state->reason.size] = '\0';
    return KWR_OK;
}

/* A state holds only what differs from the baseline, so it needs a run that began the same way. */
static bool can_take(const kwr_game *game, const contents *state) {
    return game && (game->loaded || state->stopped != KWR_OK) && game->edition == state->edition &&
           game->start.seed == state->start.seed && game->start.date == state->start.date &&
           kwr_records_equal(&game->start.records, &state->start.records);
}

/* What was stored when the present run began, before its `load` had a say. */
static const kwr_records *stored_at_start(const kwr_machine *machine) {
    return machine->game ? &machine->game->start.records : &machine->store.now.records;
}

/* The last session stored progress, and ended without a state that has it. */
static bool is_left_over(const kwr_machine *machine, const contents *state) {
    const kwr_save_mark *mark = &machine->store.left_mark;
    bool is_later = state->start.seed == mark->seed && state->steps >= mark->step;
    return mark->is_set && !is_later &&
           !kwr_records_equal(&state->records, stored_at_start(machine));
}

/* How much play a load takes back, which decides whether the player hears of what it displaces. */
static uint64_t steps_back_to(const kwr_machine *machine, const contents *state,
                              kwr_restore_kind kind) {
    const kwr_game *game = machine->game;
    if (can_take(game, state))
        return game->steps > state->steps ? game->steps - state->steps : state->steps - game->steps;

    /* A frontend's last state comes just before what the game saves on quitting. */
    const kwr_save_mark *mark = &machine->store.left_mark;
    bool is_last = mark->is_set && state->start.seed == mark->seed && state->steps == mark->step;
    bool goes_on = kind == KWR_RESTORE_RESUME &&
                   (is_last || kwr_records_equal(&state->records, stored_at_start(machine)));
    return goes_on ? 0 : UINT64_MAX;
}

static kwr_status restore(kwr_machine *machine, contents *state, kwr_restore_kind kind) {
    KWR_TRY(kwr_machine_note(machine, machine->memory,
                             machine->game ? KWR_OK : kwr_store_read_ram(machine, NULL)));
    kwr_game *game = machine->game;
    bool same_run = can_take(game, state);
    if (!same_run && state->edition)
        return kwr_machine_fail(machine, KWR_ERR_REFUSED,
                                "the state was saved after files were reloaded, and lasts only "
                                "until the game restarts or reloads again");
    if (!same_run && kind == KWR_RESTORE_RESUME && is_left_over(machine, state)) {
        machine->store.left_mark.is_set = false;
        return kwr_machine_fail(machine, KWR_ERR_REFUSED,
                                "This state is older than your saved progress, so the game starts "
                                "from that. Load the state again to go back to it.");
    }
    uint64_t steps_back = steps_back_to(machine, state, kind);
    bool rolls_back = kind == KWR_RESTORE_ROLLBACK && steps_back <= MOST_ROLLBACK_STEPS &&
                      state->steps >= machine->store.branch_step;

    kwr_status status = KWR_OK;
    if (!same_run) {
        KWR_TRY(kwr_run_create(machine, &machine->manifest, &state->start, &game));
        if (state->stopped == KWR_OK) status = kwr_run_load(game);
    }
    if (status == KWR_OK) status = restore_run(game, state);
    if (!same_run) kwr_run_destroy(status == KWR_OK ? machine->game : game);
    KWR_TRY(status);
    machine->game = game;
    kwr_machine_forget_step(machine);
    kwr_machine_set_start(machine, game->start.seed, game->start.date);

    game->records_changed = rolls_back;
    status = rolls_back ? kwr_store_update(machine)
                        : kwr_store_branch(machine, &game->records, game->steps, steps_back);
    return kwr_machine_note(machine, machine->memory, status);
}

kwr_status kwr_machine_restore_as(kwr_machine *machine, const void *state, size_t size,
                                  kwr_restore_kind kind) {
    contents read = {0};
    KWR_TRY(identify(machine));
    kwr_status status = read_contents(machine, state, size, &read);
    if (status == KWR_OK) status = restore(machine, &read, kind);
    kwr_records_free(machine->memory, &read.start.records);
    kwr_records_free(machine->memory, &read.records);
    return status;
}

kwr_status kwr_machine_restore_state(kwr_machine *machine, const void *state, size_t size) {
    return kwr_machine_restore_as(machine, state, size, KWR_RESTORE_LOAD);
}

/* The targets around a running game: the ROM in tests/roms/tangle, with its files in beside/. */
#include "formats/little_endian.h"
#include "game/replay.h"
#include "game/rom.h"
#include "game/saves/block.h"
#include "tests/fuzz/choices.h"
#include "tests/fuzz/targets.h"
#include "tests/support/seal.h"

#include <kawara/lua.h>

static kwr_machine *open_file(kwr_engine *files_of, const kwr_game_kind *kind, const char *path) {
    kwr_files_desc files = rig_files(files_of);
    kwr_machine_desc desc = KWR_MACHINE_DESC;
    desc.kind = kind;
    desc.path = path;
    desc.files = &files;
    kwr_machine *machine = NULL;
    kwr_machine_open(&desc, &machine);
    return machine;
}

static kwr_machine *open_game(kwr_engine *files_of, const kwr_game_kind *kind) {
    return open_file(files_of, kind, "rom/main.lua");
}

static bool play_game(kwr_machine *machine, int steps) {
    kwr_input input = KWR_INPUT;
    for (int step = 0; step < steps; step++) {
        input.pads[0].buttons = step % 2 ? 0 : KWR_BUTTON_A | KWR_BUTTON_B | KWR_BUTTON_Y;
        kwr_machine_step(machine, &input);
        kwr_machine_sound(machine);
    }
    uint16_t pixels[SCREEN_HEIGHT][SCREEN_WIDTH];
    kwr_target target = {pixels, sizeof pixels[0], KWR_RGB565, SCREEN_AREA};
    kwr_machine_draw(machine, &target, KWR_REDRAW_ALL, NULL);
    return kwr_machine_status(machine) == KWR_OK;
}

bool fuzz_manifest(fuzz_input input) {
    static const kwr_game_kind empty = {.size = sizeof empty};
    kwr_engine *engine = rig_open(NULL, KWR_ROM_MANIFEST, input);
    kwr_machine *machine = open_game(engine, &empty);
    if (machine) play_game(machine, 1);
    kwr_machine_close(machine);
    rig_close(engine);
    return machine != NULL;
}

/* The input is the whole of the save RAM, and then the game's bytes, which get a sound header. */
bool fuzz_save(fuzz_input input) {
    kwr_engine *engine = rig_open(NULL, "input", (fuzz_input){0});
    kwr_machine *machine = open_game(engine, kwr_lua_kind());
    size_t size = 0;
    void *ram = kwr_machine_save_ram(machine, &size);
    memcpy(ram, input.bytes, input.size < size ? input.size : size);
    kwr_machine_reset(machine);
    kwr_record record = {.name = KWR_MAIN_RECORD, .contents = {input.bytes, input.size}};
    kwr_block_write(&(kwr_save){.records = {&record, input.size != 0, 1}}, ram, size);
    kwr_machine_reset(machine);
    bool played = play_game(machine, 1);
    kwr_machine_close(machine);
    rig_close(engine);
    return played;
}

/* What was read must print as a text that reads as the same run. */
static void print_and_parse(kwr_engine *engine, const kwr_replay *replay) {
    char *text = NULL;
    size_t size = 0;
    if (!worked(engine, kwr_replay_print(engine, replay, &text, &size))) return;
    kwr_replay again = {0};
    if (kwr_replay_parse(engine, "printed", text, size, &again) == KWR_OK) {
        REQUIRE(again.length == replay->length && again.seed == replay->seed &&
                    again.date == replay->date && kwr_records_equal(&again.save, &replay->save),
                "the replay changed by printing it:\n%s", text);
    } else {
        REQUIRE(rig_ran_short(engine), "%s\n%s", kwr_error_message(engine), text);
    }
    kwr_replay_free(engine, &again);
    kwr_free(engine, text);
}

bool fuzz_replay(fuzz_input input) {
    kwr_engine *engine = rig_open(NULL, "input", input);
    kwr_replay replay = {0};
    const char *text = (const char *)input.bytes;
    kwr_status status = kwr_replay_parse(engine, "input", text, input.size, &replay);
    if (status == KWR_ERR_MEMORY)
        status = kwr_replay_parse(engine, "input", text, input.size, &replay);
    if (worked(engine, status)) print_and_parse(engine, &replay);
    kwr_replay_free(engine, &replay);
    rig_close(engine);
    return status == KWR_OK;
}

/* Damages the game's own part of a state: the run's fields, and the script's objects and
 * coroutines. */
bool fuzz_game_state(fuzz_input input) {
    kwr_engine *engine = rig_open(NULL, "input", (fuzz_input){0});
    kwr_machine *machine = open_file(engine, kwr_lua_kind(), "rom/coroutines.lua");
    uint8_t state[1 << 16];
    size_t size = 0;
    REQUIRE(play_game(machine, 3) &&
                kwr_machine_save_state(machine, state, sizeof state, &size) == KWR_OK,
            "%s", kwr_machine_error_message(machine));
    size_t own_size = kwr_read_u32(state + 8);
    damage(&(choices){input, 0}, state + SEAL_SIZE, own_size - SEAL_SIZE);
    seal(state, own_size);
    bool accepted = kwr_machine_restore_state(machine, state, size) == KWR_OK;
    REQUIRE(play_game(machine, 3) || accepted, "a refused state stopped the game");
    kwr_machine_save_state(machine, state, sizeof state, &size);
    kwr_machine_close(machine);
    rig_close(engine);
    return accepted;
}

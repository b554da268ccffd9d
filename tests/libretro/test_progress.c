/* Stored progress in a frontend that keeps NAME.srm as RetroArch does. */
#include "tests/frontend/frontend.h"
#include "tests/support/workspace.h"

#include <stdio.h>

static uint8_t state[1 << 20], other[1 << 20];
static unsigned buttons;
static char ram_file[64];

static int16_t give_buttons(unsigned port, unsigned device, unsigned index, unsigned id) {
    (void)index;
    return !port && device == RETRO_DEVICE_JOYPAD && buttons >> id & 1;
}

enum {
    NEXT_LEVEL = 1 << RETRO_DEVICE_ID_JOYPAD_A,
    OUTGROW_STATES = 1 << RETRO_DEVICE_ID_JOYPAD_B,
    WRITE_DIARY = 1 << RETRO_DEVICE_ID_JOYPAD_X
};

/* Its background's blue is the level, and its green a random number from `load`. */
static void put_game(const char *folder) {
    workspace_put(workspace_format("%s/main.lua", folder),
                  "local pad, save, scene = kawara.pad(1), kawara.save, kawara.scene{}\n"
                  "local luck = math.random(0, 0xffff)\n"
                  "function kawara.update()\n"
                  "  if pad:held('a') then save.level = (save.level or 0) + 1 end\n"
                  "  if pad:held('b') then big = ('x'):rep(2000000) end\n"
                  "  if pad:held('x') then save.diary = ('dear diary '):rep(100) end\n"
                  "  scene.camera.background = luck << 8 | (save.level or 0)\n"
                  "end\n");
}

static void set_up(void) {
    workspace_open();
    offers.input = give_buttons;
    offers.save_folder = "saves";
    RUN("mkdir saves");
    put_game("game");
    RUN("touch game/frog.kawara");
    frontend_start(workspace_format("%s/kawara_libretro.so", getenv("BUILT")));
}

static void tear_down(void) {
    frontend_stop();
    workspace_close();
}

TestSuite(progress, .init = set_up, .fini = tear_down);

static void move_ram(const char *mode) {
    FILE *file = fopen(ram_file, mode);
    void *ram = core.get_memory_data(RETRO_MEMORY_SAVE_RAM);
    size_t size = core.get_memory_size(RETRO_MEMORY_SAVE_RAM);
    if (!file) return;
    CHECK((*mode == 'r' ? fread(ram, 1, size, file) : fwrite(ram, 1, size, file)) > 0);
    fclose(file);
}

static void run(int frames, unsigned held) {
    for (buttons = held; frames; frames--) frontend_run();
    buttons = 0;
}

static void load(const char *folder, const char *file) {
    snprintf(ram_file, sizeof ram_file, "%s/%.*s.srm",
             offers.save_folder ? offers.save_folder : "saves", (int)(strrchr(file, '.') - file),
             file);
    CHECK_THAT(frontend_load(workspace_format("%s/%s", folder, file)), "%s", seen.log);
    move_ram("rb");
    seen.message[0] = '\0';
    run(1, 0);
}

static void quit(void) {
    move_ram("wb");
    core.unload_game();
}

static void start(void) { load("game", "frog.kawara"); }
static int level(void) { return frontend_pixel(0, 0) & 0xff; }

static void start_again(void) {
    quit();
    start();
}

Test(progress, loading_and_rewinding_store_nothing_and_what_is_saved_over_comes_back) {
    start();
    run(1, NEXT_LEVEL);
    CHECK(core.serialize(state, sizeof state));
    run(20, NEXT_LEVEL);
    for (int frame = 0; frame < 200; frame++) {
        CHECK(core.unserialize(state, sizeof state));
        run(1, NEXT_LEVEL); /* A rewind runs each frame that it shows. */
    }
    CHECK_EQ(level(), 2);
    start_again();
    CHECK_EQ(level(), 21);

    CHECK(core.unserialize(state, sizeof state));
    run(2, NEXT_LEVEL);
    CHECK_HAS(seen.message, "kept aside");
    start_again();
    CHECK_EQ(level(), 3);
    offers.options = "kawara_earlier_save=1";
    offers.options_changed = true;
    run(2, 0);
    CHECK_EQ(level(), 21);
    start_again(); /* The option may stay set, and then does nothing. */
    CHECK_EQ(level(), 21);
}

Test(progress, with_no_folder_what_is_kept_aside_stays_in_the_save_ram) {
    offers.save_folder = NULL;
    start();
    CHECK(core.serialize(state, sizeof state));
    run(9, NEXT_LEVEL);
    CHECK(core.unserialize(state, sizeof state));
    run(2, NEXT_LEVEL);
    start_again();
    offers.options = "kawara_earlier_save=1";
    offers.options_changed = true;
    run(2, 0);
    CHECK_EQ(level(), 9);
    RUN("test \"$(ls saves)\" = frog.srm");
}

Test(progress, frames_that_run_ahead_takes_back_leave_nothing) {
    start();
    run(3, NEXT_LEVEL);
    offers.is_running_ahead = true;
    for (int frame = 0; frame < 400; frame++) {
        run(1, frame == 200 ? NEXT_LEVEL : 0);
        CHECK(core.serialize(state, sizeof state));
        run(2, NEXT_LEVEL);
        CHECK(core.unserialize(state, sizeof state));
    }
    start_again();
    CHECK(level() == 4 && !seen.message[0]);
    RUN("test \"$(ls saves/kawara-saves | xargs)\" = 'frog.save frog.save.owner'");
}

static void check_stale_state_is_passed_over(bool killed) {
    start();
    run(2, NEXT_LEVEL);
    CHECK(core.serialize(state, sizeof state));
    start_again();
    CHECK(core.unserialize(state, sizeof state));
    run(7, NEXT_LEVEL);
    if (killed) {
        run(300, 0);
        RUN("cp -a saves left");
        core.unload_game();
        RUN("rm -r saves && mv left saves");
    } else {
        run(1, OUTGROW_STATES);
        CHECK(!core.serialize(other, sizeof other));
        quit();
    }
    start();
    CHECK(!core.unserialize(state, sizeof state));
    CHECK_HAS(seen.message, "older than your saved progress");
    run(1, 0);
    CHECK_EQ(level(), 9);
    CHECK(core.unserialize(state, sizeof state)); /* The player insists. */
}

Test(progress, an_automatic_state_that_could_not_be_replaced_is_passed_over) {
    check_stale_state_is_passed_over(false);
}

Test(progress, that_holds_with_no_folder) {
    offers.save_folder = NULL;
    check_stale_state_is_passed_over(false);
}

Test(progress, a_frontend_that_was_killed_loses_nothing) { check_stale_state_is_passed_over(true); }

Test(progress, a_rewind_stands_still_at_a_state_that_could_not_be_made) {
    start();
    run(1, OUTGROW_STATES);
    CHECK(!core.serialize(state, sizeof state));
    for (int frame = 0; frame < 5; frame++) {
        CHECK(!core.unserialize(state, sizeof state));
        run(1, NEXT_LEVEL);
    }
    CHECK(level() == 0 && !strstr(seen.log, "damaged"));
    CHECK_HAS(seen.message, "no state could be saved");
}

Test(progress, newer_ram_that_the_frontend_puts_back_is_not_lost) {
    start();
    run(200, 0);
    CHECK(core.serialize(state, sizeof state));
    start_again();
    run(9, NEXT_LEVEL);
    move_ram("wb");
    CHECK(core.unserialize(state, sizeof state));
    move_ram("rb");
    run(2, NEXT_LEVEL);
    quit();
    RUN("test -s saves/kawara-saves/frog.save.[kr]*1");
}

Test(progress, damaged_ram_is_copied_and_the_game_goes_on_from_the_backup) {
    start();
    run(5, NEXT_LEVEL | WRITE_DIARY);
    quit();
    RUN("printf x | dd of=saves/frog.srm bs=1 seek=40 conv=notrunc 2>&1 && cp saves/frog.srm "
        "damaged");
    start();
    CHECK_HAS(seen.message, "it is damaged");
    CHECK_EQ(level(), 5);
    RUN("cmp -n 1000 damaged saves/kawara-saves/frog.save.unread1");
}

Test(progress, ram_that_cannot_be_read_or_copied_is_left_alone) {
    offers.save_folder = NULL;
    start();
    run(5, NEXT_LEVEL | WRITE_DIARY);
    quit();
    workspace_put("game/game.json", "{ \"save_bytes\": 100 }");
    RUN("cp saves/frog.srm before");
    start();
    CHECK_HAS(seen.message, "larger than the game's save_bytes");
    run(2, NEXT_LEVEL);
    CHECK_HAS(seen.message, "Progress is not being saved");
    quit();
    RUN("cmp -n 120 before saves/frog.srm");
}

Test(progress, ram_over_a_lowered_budget_is_read_whole) {
    start();
    run(5, NEXT_LEVEL | WRITE_DIARY);
    quit();
    workspace_put("game/game.json", "{ \"save_bytes\": 100 }");
    RUN("rm -r saves/kawara-saves"); /* As 1.0 left it. */
    start();
    run(1, NEXT_LEVEL);
    start_again();
    CHECK_EQ(level(), 6);
}

Test(progress, deleting_the_frontends_file_starts_afresh) {
    start();
    run(5, NEXT_LEVEL);
    quit();
    RUN("rm saves/frog.srm");
    start();
    CHECK_EQ(level(), 0);
    CHECK_HAS(seen.message, "kept aside");
}

Test(progress, an_update_with_a_new_file_name_finds_the_old_save) {
    RUN("touch game/frog-1.0.kawara game/frog-1.1.kawara");
    load("game", "frog-1.0.kawara");
    run(5, NEXT_LEVEL);
    quit();
    RUN("rm -r saves/kawara-saves");
    load("game", "frog-1.1.kawara");
    CHECK_EQ(level(), 5);
}

Test(progress, games_that_are_loaded_as_main_lua_keep_their_own_saves) {
    put_game("toad");
    for (int round = 0; round < 2; round++) {
        load("game", "main.lua");
        CHECK_EQ(level(), round * 5);
        run(5, NEXT_LEVEL);
        quit();
        load("toad", "main.lua");
        CHECK_EQ(level(), round * 2);
        run(2, NEXT_LEVEL);
        quit();
    }
}

Test(progress, games_whose_files_have_one_name_keep_their_own_saves) {
    put_game("toad");
    workspace_put("game/game.json", "{ \"id\": \"frog\" }");
    workspace_put("toad/game.json", "{ \"id\": \"toad\" }");
    RUN("touch toad/frog.kawara");
    for (int round = 0; round < 3; round++) {
        start();
        CHECK_EQ(level(), round * 5);
        run(5, NEXT_LEVEL);
        quit();
        load("toad", "frog.kawara");
        CHECK_EQ(level(), round * 2);
        run(2, NEXT_LEVEL);
        quit();
    }
}

Test(progress, saves_beside_the_content_are_no_part_of_the_game) {
    offers.save_folder = "game";
    start();
    run(2, NEXT_LEVEL);
    CHECK(core.serialize(state, sizeof state));
    quit();
    RUN("cd game && touch frog.state frog.state12 frog.state.auto frog.state.auto.png main.srm");
    start();
    CHECK(core.unserialize(state, sizeof state));
    quit();
    RUN("echo data >game/door.state && kawara pack game -o packed.kawara && "
        "test \"$(unzip -Z1 packed.kawara | xargs)\" = 'door.state main.lua'");
}

Test(progress, each_start_has_new_luck_and_a_state_brings_its_own) {
    start();
    uint32_t first = frontend_pixel(0, 0), differing = 0;
    CHECK(core.serialize(state, sizeof state));
    for (int i = 0; i < 3; i++) {
        start_again();
        differing += frontend_pixel(0, 0) != first;
    }
    CHECK(differing >= 2);

    /* Both sides of netplay reset from the same state. */
    uint32_t after_reset[2];
    for (int side = 0; side < 2; side++) {
        start_again();
        CHECK(core.unserialize(state, sizeof state));
        run(1, 0);
        CHECK_EQ(frontend_pixel(0, 0), first);
        core.reset();
        run(1, 0);
        after_reset[side] = frontend_pixel(0, 0);
    }
    CHECK_EQ(after_reset[0], after_reset[1]);
}

Test(progress, what_a_game_saves_on_quitting_outlives_the_frontends_older_copy) {
    workspace_put("game/main.lua", "local scene, level = kawara.scene{}, kawara.save.level or 0\n"
                                   "function kawara.update()\n"
                                   "  if kawara.pad(1):held('a') then level = level + 1 end\n"
                                   "  scene.camera.background = level\n"
                                   "end\n"
                                   "function kawara.on_quit() kawara.save.level = level end\n");
    start();
    run(5, NEXT_LEVEL);
    start_again();
    CHECK_EQ(level(), 5);

    /* With automatic states, the last one is from just before that save. */
    for (int session = 1; session <= 2; session++) {
        run(3, NEXT_LEVEL);
        CHECK(core.serialize(state, sizeof state));
        start_again();
        CHECK(core.unserialize(state, sizeof state));
        run(2, 0);
        CHECK(level() == 5 + 3 * session && !seen.message[0]);
    }
    CHECK(!strstr(seen.log, "saved over"));
}

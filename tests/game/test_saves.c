/* Stored progress in files: nothing takes it back, and nothing is written over without a copy. */
#include "tests/game/slots.h"

#define SAVE "saves/game.save"

static slots_host host, second;

static void tear_down(void) {
    if (host.machine) slots_close(&host, false);
    if (second.machine) slots_close(&second, false);
    workspace_close();
}

TestSuite(saves, .init = workspace_open, .fini = tear_down);

static void reopen(const char *rom) {
    if (host.machine) slots_close(&host, false);
    host = slots_open(rom);
}

static void check_told(slots_host *who, const char *words) {
    const char *notice = kwr_machine_take_notice(who->machine);
    CHECK_THAT(notice && strstr(notice, words), "told \"%s\", not \"%s\"", notice, words);
}

static void bring_back(uint32_t index, uint32_t of) {
    uint32_t count = 0;
    CHECK_EQ(kwr_saves_find_earlier(host.saves, &count), KWR_OK);
    CHECK_EQ(count, of);
    CHECK_EQ(kwr_saves_bring_back(host.saves, index), KWR_OK);
    CHECK_EQ(kwr_history_restart(host.history), KWR_OK);
}

Test(saves, an_old_state_displaces_only_the_record_that_the_game_then_writes) {
    reopen(NULL);
    slots_write(&host, 1, 1);
    CHECK_EQ(kwr_history_save_state(host.history, "old.state"), KWR_OK);
    slots_write(&host, 1, 21);
    slots_write(&host, 2, 40);
    reopen(NULL);
    CHECK_EQ(kwr_history_load_state(host.history, "old.state"), KWR_OK);
    slots_wait(&host, 200);
    CHECK(slots_seen(&host, 1) == 1 && slots_seen(&host, 2) == 0);
    CHECK(slots_in_file(SAVE, 1) == 21 && !kwr_machine_take_notice(host.machine));

    slots_write(&host, 1, 1); /* The same bytes, but asked for. */
    check_told(&host, "saved over newer progress");
    reopen(NULL);
    CHECK(slots_seen(&host, 1) == 1 && slots_seen(&host, 2) == 40);
    slots_write(&host, 2, 41);
    bring_back(0, 1);
    CHECK(slots_seen(&host, 1) == 21 && slots_seen(&host, 2) == 41);
    CHECK_EQ(slots_in_file(SAVE ".kept1", 1), 21);
    bring_back(0, 2);
    CHECK_EQ(slots_seen(&host, 1), 1);
}

Test(saves, a_short_rewind_is_kept_without_a_word_and_a_long_one_is_told) {
    reopen(NULL);
    slots_wait(&host, 100);
    slots_write(&host, 0, 5);
    slots_wait(&host, 2000);
    for (int i = 0; i < 2050; i++) CHECK_EQ(kwr_history_rewind(host.history), KWR_OK);
    CHECK_EQ(kwr_history_save_state(host.history, "old.state"), KWR_OK);
    slots_write(&host, 0, 6);
    slots_wait(&host, 4000);
    CHECK(!kwr_machine_take_notice(host.machine) && slots_in_file(SAVE ".rewound1", 0) == 5);
    CHECK_EQ(kwr_history_load_state(host.history, "old.state"), KWR_OK);
    slots_write(&host, 0, 7);
    check_told(&host, "kept aside");
}

Test(saves, steps_that_are_rolled_back_leave_nothing_behind) {
    reopen(NULL);
    slots_write(&host, 1, 1);
    CHECK_EQ(kwr_history_save_state(host.history, "old.state"), KWR_OK);
    slots_write(&host, 1, 2);
    CHECK_EQ(kwr_history_load_state(host.history, "old.state"), KWR_OK);
    saved_state real = machine_state(host.machine);
    slots_write(&host, 1, 3);
    slots_write(&host, 2, 4);
    CHECK_EQ(kwr_machine_restore_as(host.machine, real.bytes, real.size, KWR_RESTORE_ROLLBACK),
             KWR_OK);
    free(real.bytes);
    reopen(NULL);
    CHECK(slots_seen(&host, 1) == 2 && slots_seen(&host, 2) == 0);
    RUN("! ls saves | grep -e kept -e rewound");
}

static void check_unreadable(const char *damage, const char *why) {
    RUN("rm -rf saves");
    reopen(NULL);
    slots_write(&host, 0, 9);
    slots_write(&host, 1, 9);
    slots_close(&host, false);
    RUN("rm " SAVE ".backup && %s && cp " SAVE " damaged", damage);
    for (int start = 0; start < 2; start++) {
        reopen(NULL);
        check_told(&host, why);
        CHECK_EQ(slots_seen(&host, 0), 0);
    }
    slots_write(&host, 0, 1);
    RUN("cmp damaged " SAVE ".unread1 && test ! -e " SAVE ".unread2");
    CHECK_EQ(slots_in_file(SAVE, 0), 1);
    slots_close(&host, false);
}

#define POKE(at, bytes) "printf '" bytes "' | dd of=" SAVE " bs=1 seek=" #at " conv=notrunc 2>&1"

Test(saves, a_file_that_cannot_be_read_is_copied_once_and_the_player_is_told) {
    check_unreadable(POKE(27, "x"), "it is damaged");
    check_unreadable(POKE(4, "\\003"), "it needs a newer Kawara");
    check_unreadable(POKE(0, "\\0\\0\\0\\0\\0\\0\\0\\0\\0\\0\\0\\0\\0\\0\\0\\0\\0\\0\\0\\0"),
                     "it is damaged");
    check_unreadable("truncate -s 25 " SAVE, "it is cut off");
    check_unreadable("truncate -s 0 " SAVE, "it is cut off");
}

Test(saves, a_save_over_a_lowered_budget_is_read_whole) {
    workspace_put("game/game.json", "{}");
    reopen("game");
    for (int slot = 0; slot < SLOTS; slot++) slots_write(&host, slot, 5);
    workspace_put("game/game.json", "{ \"save_bytes\": 4 }");
    reopen("game");
    slots_write(&host, 1, 6);
    reopen("game");
    CHECK(slots_seen(&host, 0) == 5 && slots_seen(&host, 1) == 6 && slots_seen(&host, 2) == 5);
}

Test(saves, a_folder_that_fails_is_told_of_and_tried_again) {
    workspace_put("saves", "a file is in the way");
    reopen(NULL);
    slots_write(&host, 1, 3);
    check_told(&host, "Progress is not being saved");
    slots_wait(&host, 200);
    CHECK(!kwr_machine_take_notice(host.machine));
    RUN("rm saves");
    slots_wait(&host, 60);
    CHECK_EQ(slots_in_file(SAVE, 1), 3);
}

Test(saves, two_running_copies_merge_their_records_and_keep_what_clashes) {
    reopen(NULL);
    second = slots_open(NULL);
    slots_write(&host, 1, 10);
    slots_write(&second, 2, 20);
    check_told(&second, "Another copy");
    slots_write(&host, 0, 11);
    slots_write(&second, 0, 22);
    slots_close(&second, false);
    reopen(NULL);
    CHECK(slots_seen(&host, 0) == 22 && slots_seen(&host, 1) == 10 && slots_seen(&host, 2) == 20);
    bring_back(0, 1);
    CHECK_EQ(slots_seen(&host, 0), 11);
}

static int inherited_by(const char *name, const char *manifest) {
    workspace_put(workspace_format("%s/game.json", name), manifest);
    reopen(name);
    int number = slots_seen(&host, 1);
    slots_close(&host, true);
    return number;
}

Test(saves, a_game_with_no_id_finds_the_save_of_its_older_version) {
    workspace_put("frog-1.0/game.json", "{}");
    reopen("frog-1.0");
    slots_write(&host, 1, 7);
    static const char *const updates[] = {
        "frog-1.1", "frog", "Frog v2", "frog_1_2-beta", "frog-1.0 (1)", "frog(2)", "frog-20261201"};
    for (size_t i = 0; i < KWR_COUNT(updates); i++)
        CHECK_THAT(inherited_by(updates[i], "{}") == 7, "%s", updates[i]);
    static const char *const others[] = {"frog-2", "frogs-1.1", "frog-quest-1.1", "fro"};
    for (size_t i = 0; i < KWR_COUNT(others); i++)
        CHECK_THAT(inherited_by(others[i], "{}") == 0, "%s", others[i]);
    CHECK_EQ(inherited_by("frog-3.0", "{ \"id\": \"frog-3.0\" }"), 0);

    reopen("frog-1.1");
    slots_write(&host, 1, 8);
    CHECK(slots_in_file("saves/frog-1.0.save", 1) == 7 &&
          slots_in_file("saves/frog-1.1.save", 1) == 8);
}

static void put_game(const char *rom, const char *manifest, const char *script) {
    workspace_put(workspace_format("%s/game.json", rom), manifest);
    workspace_put(workspace_format("%s/main.lua", rom), script);
}

Test(saves, games_of_one_file_name_and_no_id_keep_their_own_saves) {
    put_game("ann/game", "{ \"title\": \"Frog\" }", "-- Frog.");
    put_game("bob/game", "{ \"title\": \"Toad\" }", "");
    for (int round = 0; round < 2; round++) {
        reopen("ann/game");
        CHECK_EQ(slots_seen(&host, 1), round * 7);
        slots_write(&host, 1, 7);
        reopen("bob/game");
        CHECK_EQ(slots_seen(&host, 1), round * 8);
        if (!round) check_told(&host, "saves as game~2.save");
        slots_write(&host, 1, 8);
    }
    CHECK(!strcmp(kwr_saves_name(host.saves), "game~2"));

    put_game("update/game", "{ \"title\": \"Toad 1.1\" }", "-- Version 2.");
    reopen("update/game");
    CHECK(slots_seen(&host, 1) == 8 && !kwr_machine_take_notice(host.machine));
}

Test(saves, what_may_be_an_update_or_another_game_starts_from_a_copy) {
    put_game("ann/game", "{}", "-- One.");
    reopen("ann/game");
    slots_write(&host, 1, 7);
    put_game("ann/game", "{}", "-- One, edited in its place.");
    reopen("ann/game");
    slots_write(&host, 1, 8);
    slots_close(&host, false);
    RUN("mv ann moved");
    reopen("moved/game");
    CHECK(slots_seen(&host, 1) == 8 && !strcmp(kwr_saves_name(host.saves), "game"));

    put_game("bob/game", "{}", "-- Two.");
    reopen("bob/game");
    check_told(&host, "starts from a copy of game.save");
    CHECK_EQ(slots_seen(&host, 1), 8);
    slots_write(&host, 1, 9);
    reopen("moved/game");
    CHECK_EQ(slots_seen(&host, 1), 8);
    reopen("bob/game");
    CHECK(slots_seen(&host, 1) == 9 && !kwr_machine_take_notice(host.machine));
}

Test(saves, a_save_is_not_lost_with_its_owner_file) {
    put_game("game", "{}", "");
    static const char *const harms[] = {"rm", "truncate -s 9", "truncate -s 0"};
    for (int i = 0; i < (int)KWR_COUNT(harms); i++) {
        reopen("game");
        CHECK_EQ(slots_seen(&host, 1), i);
        slots_write(&host, 1, i + 1);
        slots_close(&host, false);
        RUN("%s " SAVE ".owner", harms[i]);
    }
    reopen("game");
    CHECK(slots_seen(&host, 1) == 3 && !strcmp(kwr_saves_name(host.saves), "game"));
}

/* Gives the number that the game found, and stores another. */
static int play(const char *rom, const char *manifest, const char *script, int number) {
    put_game(rom, manifest, script);
    reopen(rom);
    const int found = slots_seen(&host, 1);
    slots_write(&host, 1, number);
    return found;
}

#define FROG "{ \"title\": \"Frog\" }"
#define TOAD "{ \"title\": \"Toad\" }"

Test(saves, each_of_two_namesakes_finds_its_own_older_version) {
    play("bob/game-1.0", TOAD, "-- Toad.", 1);
    play("ann/game-1.0", FROG, "-- Frog.", 2);
    CHECK_EQ(play("bob/game-1.1", TOAD, "-- Toad 1.1.", 3), 1);
    CHECK_EQ(play("ann/game-1.1", FROG, "-- Frog 1.1.", 4), 2);
}

Test(saves, a_game_keeps_its_save_when_it_gains_an_id_or_a_new_title) {
    play("ann/game", "{ \"id\": \"game\", \"title\": \"Frog\" }", "-- Frog.", 1);
    CHECK_EQ(play("bob/game", TOAD, "-- Toad.", 2), 0);
    CHECK_EQ(play("bob/game", "{ \"title\": \"Newt\" }", "-- Toad.", 3), 2);
    CHECK_EQ(play("bob/game", TOAD, "-- Toad.", 4), 3);
    slots_close(&host, false);
    RUN("rm -r saves");

    play("ann/game", FROG, "-- Frog.", 1);
    play("bob/game", TOAD, "-- Toad.", 2);
    CHECK_EQ(play("new/game", "{ \"id\": \"game\", \"title\": \"Toad\" }", "-- Toad 2.", 3), 2);
    CHECK_EQ(slots_in_file(SAVE, 1), 1);
}

Test(saves, games_that_share_only_their_main_script_are_two) {
    workspace_put("ann/game/game.lua", "-- Frog.");
    workspace_put("bob/game/game.lua", "-- Toad.");
    play("ann/game", "{}", "require 'game'", 1);
    play("bob/game", "{}", "require 'game'", 2);
    CHECK_EQ(slots_in_file(SAVE, 1), 1);
}

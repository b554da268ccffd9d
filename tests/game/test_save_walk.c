/* A seeded random walk of two running copies that play, save, load, rewind, die and start again.
 *
 * Every number that a game writes is new. A number may leave the disk only if a game that saw it
 * wrote or erased that slot: any other that was ever in the save file must still be in the folder.
 */
#include "tests/game/slots.h"

#include <glob.h>

WORKSPACE_SUITE(save_walk);

enum { WALKS = 12, MOVES = 250, NUMBERS = MOVES + 1 };

typedef struct walk {
    kwr_random random;
    slots_host hosts[2];
    int latest;
    bool was_stored[NUMBERS], was_replaced[NUMBERS];
    int displaced;
} walk;

static void note_save(const kwr_save *save, bool *found) {
    for (int slot = 0; slot < SLOTS; slot++) found[slots_in(&save->records, slot)] = true;
    for (uint32_t i = 0; i < save->kept.count; i++) {
        kwr_save inner;
        OK(kwr_block_read(engine, save->kept.items[i].block, &inner));
        note_save(&inner, found);
        kwr_save_free(engine, &inner);
    }
}

static void note_files(const char *pattern, bool *found) {
    glob_t files = {0};
    glob(pattern, 0, NULL, &files);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        kwr_save save;
        CHECK_THAT(slots_read_file(files.gl_pathv[i], &save), "%s", files.gl_pathv[i]);
        note_save(&save, found);
        kwr_save_free(engine, &save);
    }
    globfree(&files);
}

static void check_disk(walk *at, uint64_t seed, int move) {
    bool found[NUMBERS] = {false};
    note_files("saves/game.save", at->was_stored);
    note_files("saves/game.save", found);
    note_files("saves/game.save.[kr]*", found);
    for (int number = 1; number <= at->latest; number++)
        CHECK_THAT(found[number] || !at->was_stored[number] || at->was_replaced[number],
                   "seed %d, move %d: %d is lost", (int)seed, move, number);
}

static void write_slot(walk *at, slots_host *host, bool erasing) {
    int slot = kwr_random_next(&at->random) % SLOTS;
    at->was_replaced[slots_seen(host, slot)] = true;
    slots_write(host, slot, erasing ? 0 : ++at->latest);
}

static void go_back(walk *at, slots_host *host, const char *state) {
    uint64_t changes = kwr_machine_save_ram_changes(host->machine);
    if (state) kwr_history_load_state(host->history, state);
    else
        for (int left = kwr_random_next(&at->random) % 100; left; left--)
            kwr_history_rewind(host->history);
    CHECK_EQ(kwr_machine_save_ram_changes(host->machine), changes);
}

static void bring_back(walk *at, slots_host *host) {
    uint32_t count = 0;
    CHECK_EQ(kwr_saves_find_earlier(host->saves, &count), KWR_OK);
    if (!count) return;
    CHECK_EQ(kwr_saves_bring_back(host->saves, kwr_random_next(&at->random) % count), KWR_OK);
    CHECK_EQ(kwr_history_restart(host->history), KWR_OK);
    at->displaced++;
}

static void make_move(walk *at) {
    slots_host *host = &at->hosts[kwr_random_next(&at->random) % 4 == 0];
    const char *state = workspace_format("%d.state", (int)(kwr_random_next(&at->random) % 3));
    uint32_t move = kwr_random_next(&at->random) % 20;
    if (move < 7) write_slot(at, host, move == 0);
    else if (move < 10) slots_wait(host, kwr_random_next(&at->random) % 150);
    else if (move < 12) CHECK_EQ(kwr_history_save_state(host->history, state), KWR_OK);
    else if (move < 16) go_back(at, host, move < 14 ? state : NULL);
    else if (move == 16) CHECK_EQ(kwr_history_restart(host->history), KWR_OK);
    else if (move == 17) bring_back(at, host);
    else slots_close(host, move == 18), *host = slots_open(NULL);
}

Test(save_walk, no_stored_record_is_ever_unrecoverable) {
    for (uint64_t seed = 1; seed <= WALKS; seed++) {
        RUN("rm -rf saves *.state*");
        walk at = {.random = {seed}, .hosts = {slots_open(NULL), slots_open(NULL)}};
        for (int move = 0; move < MOVES; move++) {
            make_move(&at);
            check_disk(&at, seed, move);
        }
        slots_close(&at.hosts[0], false);
        slots_close(&at.hosts[1], false);
        check_disk(&at, seed, MOVES);
        CHECK_THAT(at.displaced > 0, "seed %d kept nothing aside", (int)seed);
    }
}

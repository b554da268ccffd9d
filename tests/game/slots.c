#include "tests/game/slots.h"

#include "game/saves/folder.h"

static const char *const names[SLOTS] = {KWR_MAIN_RECORD, "a", "b"};

static kwr_status update(kwr_game *game) {
    const kwr_mouse order = kwr_game_input(game)->mouse;
    if (!order.x) return KWR_OK;
    const int16_t number = order.y;
    if (order.x == 1) return kwr_game_write_save(game, &number, number ? sizeof number : 0);
    if (number) return kwr_game_write_record(game, names[order.x - 1], &number, sizeof number);
    kwr_game_erase_record(game, names[order.x - 1]);
    return KWR_OK;
}

static void describe(kwr_manifest *manifest) { manifest->save_bytes = 256; }

slots_host slots_open(const char *rom) {
    static const kwr_game_kind kind = {.size = sizeof kind, .describe = describe, .update = update};
    static uint64_t seed;
    kwr_machine_desc desc = probe_desc(rom);
    desc.kind = &kind;
    desc.seed = ++seed;
    slots_host host = {.machine = open_machine(desc)};
    kwr_saves_desc saves = KWR_SAVES_DESC;
    saves.folder = "saves";
    CHECK_EQ(kwr_saves_open(host.machine, &saves, &host.saves), KWR_OK);
    CHECK_EQ(kwr_history_open(host.machine, NULL, &host.history), KWR_OK);
    kwr_history_allow_rewind(host.history);
    kwr_saves_read(host.saves, NULL);
    CHECK_EQ(kwr_history_restart(host.history), KWR_OK);
    return host;
}

void slots_close(slots_host *host, bool killed) {
    if (killed) host->saves->was_read = false, host->saves->stamp = 0;
    kwr_saves_close(host->saves);
    kwr_history_close(host->history);
    kwr_machine_close(host->machine);
    *host = (slots_host){0};
}

kwr_input slots_input(int slot, int number) {
    kwr_input input = KWR_INPUT;
    input.mouse = (kwr_mouse){.x = slot + 1, .y = number};
    return input;
}

void slots_write(slots_host *host, int slot, int number) {
    const kwr_input input = slots_input(slot, number);
    CHECK_THAT(kwr_history_step(host->history, &input) == KWR_OK, "%s", probe_log);
    kwr_saves_sync(host->saves);
}

void slots_wait(slots_host *host, int steps) {
    while (steps--) slots_write(host, -1, 0);
}

int slots_in(const kwr_records *records, int slot) {
    const kwr_record *record = kwr_records_find(records, names[slot]);
    int16_t number = 0;
    if (record) memcpy(&number, record->contents.bytes, sizeof number);
    return number;
}

int slots_seen(const slots_host *host, int slot) {
    const kwr_game *game = kwr_machine_game(host->machine);
    size_t size = 0;
    int16_t number = 0;
    const void *bytes =
        slot ? kwr_game_read_record(game, names[slot], &size) : kwr_game_read_save(game, &size);
    if (size) memcpy(&number, bytes, sizeof number);
    return number;
}

bool slots_read_file(const char *path, kwr_save *out) {
    kwr_bytes file;
    *out = (kwr_save){0};
    if (kwr_file_read_all(engine, path, 1 << 20, &file) != KWR_OK) return false;
    bool read = kwr_block_read(engine, (kwr_span){(uint8_t *)file.data, file.size}, out) == KWR_OK;
    kwr_free(engine, file.data);
    return read;
}

int slots_in_file(const char *path, int slot) {
    kwr_save save;
    CHECK_THAT(slots_read_file(path, &save), "%s: %s", path, kwr_error_message(engine));
    int number = slots_in(&save.records, slot);
    kwr_save_free(engine, &save);
    return number;
}

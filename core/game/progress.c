/* A game's side of lasting progress: its own set of records, and the date. */
#include "base/text.h"
#include "game/run.h"

const void *kwr_game_read_record(const kwr_game *game, const char *name, size_t *size) {
    const kwr_record *record =
        kwr_is_record_name(name) ? kwr_records_find(&game->records, name) : NULL;
    *size = record ? record->contents.size : 0;
    return record ? record->contents.bytes : NULL;
}

const void *kwr_game_read_save(const kwr_game *game, size_t *size) {
    const kwr_record *main = kwr_records_find(&game->records, KWR_MAIN_RECORD);
    *size = main ? main->contents.size : 0;
    return main ? (const void *)main->contents.bytes : "";
}

const char *kwr_game_record_name(const kwr_game *game, uint32_t index) {
    uint64_t place = (uint64_t)index + (kwr_records_find(&game->records, KWR_MAIN_RECORD) != NULL);
    return place < game->records.count ? game->records.items[place].name : NULL;
}

size_t kwr_game_room(const kwr_game *game) {
    /* An update of the game may have lowered save_bytes below what its players have stored. */
    size_t budget = game->manifest.fields.save_bytes,
           at_start = kwr_records_size(&game->start.records);
    return budget > at_start ? budget : at_start;
}

kwr_status kwr_game_check_room(kwr_game *game, const char *name, size_t size) {
    size_t needed = size > INT32_MAX ? size : kwr_records_size_with(&game->records, name, size);
    if (needed <= kwr_game_room(game)) return KWR_OK;

    kwr_set_message(game->engine,
                    "the lasting save needs %zu bytes, and the game's save_bytes allow %u", needed,
                    (unsigned)game->manifest.fields.save_bytes);
    if (!game->told_of_overflow)
        kwr_machine_tell(game->machine,
                         "Progress was not saved: %s. The last save that fitted is kept.",
                         game->engine->message);
    game->told_of_overflow = true;
    return KWR_ERR_LIMIT;
}

static kwr_status write(kwr_game *game, const char *name, kwr_span contents) {
    kwr_engine *memory = game->machine->memory;
    if (contents.size && !contents.bytes)
        return kwr_fail(game->engine, KWR_ERR_ARGUMENT, "%zu bytes cannot be NULL", contents.size);
    KWR_TRY(kwr_game_check_room(game, name, contents.size));
    if (!name[0] && !contents.size) kwr_records_erase(memory, &game->records, name);
    else if (!kwr_records_write(memory, &game->records, name, contents, game->steps + 1))
        return kwr_fail(game->engine, KWR_ERR_MEMORY, "%s", memory->message);

    game->records_changed = true;
    game->told_of_overflow &= name[0] != '\0';
    return KWR_OK;
}

kwr_status kwr_game_write_save(kwr_game *game, const void *bytes, size_t size) {
    kwr_span present = {0};
    present.bytes = kwr_game_read_save(game, &present.size);
    if ((bytes || !size) && kwr_span_equal(present, (kwr_span){bytes, size})) return KWR_OK;
    return write(game, KWR_MAIN_RECORD, (kwr_span){bytes, size});
}

kwr_status kwr_game_write_record(kwr_game *game, const char *name, const void *bytes, size_t size) {
    if (!kwr_is_record_name(name))
        return kwr_fail(game->engine, KWR_ERR_ARGUMENT, "the name of a record has 1 to %d bytes",
                        KWR_RECORD_NAME_MAX);
    if (kwr_game_record_name(game, KWR_RECORDS_MAX - 1) && !kwr_records_find(&game->records, name))
        return kwr_fail(game->engine, KWR_ERR_LIMIT, "a game may have %d records", KWR_RECORDS_MAX);
    return write(game, name, (kwr_span){bytes, size});
}

bool kwr_game_erase_record(kwr_game *game, const char *name) {
    if (!kwr_is_record_name(name) || !kwr_records_find(&game->records, name)) return false;
    kwr_records_erase(game->machine->memory, &game->records, name);
    game->records_changed = true;
    return true;
}

kwr_status kwr_game_keep_unread(kwr_game *game, const char *name, const char *why) {
    kwr_engine *memory = game->machine->memory;
    kwr_record *record = kwr_records_find(&game->records, name);
    if (!record || record->has_copy) return KWR_OK;
    kwr_span block = kwr_block_make(memory, &(kwr_save){.records = {record, 1, 1}});
    record->has_copy = block.bytes && kwr_store_keep_unread(game->machine, block, why) == KWR_OK;
    kwr_free(memory, (void *)(uintptr_t)block.bytes);
    return record->has_copy ? KWR_OK
                            : kwr_fail(game->engine, KWR_ERR_MEMORY, "%s", memory->message);
}

kwr_date kwr_date_of(int64_t seconds) {
    enum { DAY = 24 * 60 * 60, DAYS_TO_THE_YEAR_10000 = 2932897, FIRST_WEEKDAY = 4 };
    seconds = kwr_min64(kwr_max64(seconds, 0), (int64_t)DAYS_TO_THE_YEAR_10000 * DAY - 1);
    int32_t days = (int32_t)(seconds / DAY), time = (int32_t)(seconds % DAY);
    kwr_date date = {.seconds = seconds,
                     .year = 1970,
                     .month = 1,
                     .hour = (uint8_t)(time / 3600),
                     .minute = (uint8_t)(time / 60 % 60),
                     .second = (uint8_t)(time % 60),
                     .weekday = (uint8_t)((days + FIRST_WEEKDAY) % 7)};

    /* A year at a time while that is sure to fit, and then a month at a time. */
    static const uint8_t month_lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    for (;;) {
        bool leap = date.year % 4 == 0 && (date.year % 100 != 0 || date.year % 400 == 0);
        bool whole_year = days >= 365 + leap;
        int32_t length =
            whole_year ? 365 + leap : month_lengths[date.month - 1] + (leap && date.month == 2);
        if (days < length) break;
        days -= length;
        if (whole_year) date.year++;
        else date.month++;
    }
    date.day = (uint8_t)(days + 1);
    return date;
}

kwr_date kwr_game_date(const kwr_game *game) {
    return kwr_date_of(kwr_date_of(game->start.date).seconds +
                       (int64_t)(game->steps / KWR_STEPS_PER_SECOND));
}

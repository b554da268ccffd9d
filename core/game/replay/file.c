/* Replays on the disk, and starting a machine from one. */
#include "formats/output.h"
#include "game/replay.h"
#include "game/run.h"

kwr_status kwr_replay_read_file(kwr_engine *engine, const char *path, kwr_replay *out) {
    kwr_bytes text;
    *out = (kwr_replay){0};
    KWR_TRY(kwr_file_read_text(engine, path, KWR_REPLAY_MAX_BYTES, &text));
    kwr_status status = kwr_replay_parse(engine, path, text.data, text.size, out);
    kwr_free(engine, text.data);
    return status;
}

kwr_status kwr_replay_write_file(kwr_engine *engine, const char *path, const kwr_replay *replay) {
    char *text = NULL;
    size_t size = 0;
    KWR_TRY(kwr_replay_print(engine, replay, &text, &size));
    kwr_status status = kwr_file_write(engine, path, text, size);
    kwr_free(engine, text);
    return status;
}

kwr_status kwr_replay_start(kwr_engine *engine, const kwr_replay *replay, kwr_machine *machine) {
    kwr_records save = {0};
    bool ready = kwr_store_read_ram(machine, NULL) == KWR_OK &&
                 kwr_records_import(machine->memory, &save, &replay->save) &&
                 kwr_store_replace(machine, &save, NULL, KWR_KEPT_REPLACED) == KWR_OK;
    kwr_records_free(machine->memory, &save);
    if (!ready) return kwr_fail(engine, KWR_ERR_MEMORY, "%s", machine->memory->message);

    kwr_store_publish(machine);
    kwr_machine_set_start(machine, replay->seed ? replay->seed : machine->desc.seed, replay->date);
    kwr_machine_reset(machine);
    return KWR_OK;
}

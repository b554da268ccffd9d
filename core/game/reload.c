/* Reloading on save. The machine remembers each file that a run has read, with its stamp then. */
#include "base/text.h"
#include "game/run.h"
#include "scene/map/placement.h"

void kwr_machine_watch_file(void *user, kwr_engine *engine, const char *path) {
    kwr_machine *machine = user;
    /* Only the first `load` of a game with no ROM matters to a player: see container.c. */
    if (!machine->desc.developing && (machine->rom.root.text[0] || machine->files_of_load)) return;
    for (uint32_t i = 0; i < machine->watched.count; i++) {
        kwr_watched_file *file = &machine->watched.items[i];
        if (strcmp(file->path, path) != 0) continue;
        file->is_asset |= engine->loading != NULL;
        return;
    }
    kwr_engine *desk = machine->desk;
    char *copy = KWR_RESERVE(desk, machine->watched, 1) ? kwr_text_copy(desk, path) : NULL;
    if (copy)
        machine->watched.items[machine->watched.count++] = (kwr_watched_file){
            .path = copy, .stamp = kwr_file_stamp(desk, path), .is_asset = engine->loading != NULL};
}

static bool find_changes(kwr_machine *machine) {
    bool any = false;
    for (uint32_t i = 0; i < machine->watched.count; i++) {
        kwr_watched_file *file = &machine->watched.items[i];
        uint64_t stamp = kwr_file_stamp(machine->desk, file->path);
        if (stamp != file->stamp) any = file->changed = true;
        file->stamp = stamp;
    }
    return any;
}

static kwr_status mix_in_stamp(void *user, kwr_engine *engine, const char *path) {
    uint64_t *all = user;
    *all = kwr_hash(path, strlen(path), *all ^ kwr_file_stamp(engine, path));
    return KWR_OK;
}

/* What mends a broken game may be a file that it has never read. */
static bool folder_changed(kwr_machine *machine) {
    uint64_t before = machine->folder_stamp;
    machine->folder_stamp = 0;
    if (machine->rom.root.text[0])
        kwr_rom_walk(machine->desk, mix_in_stamp, &machine->folder_stamp);
    return before && before != machine->folder_stamp;
}

static bool has_changed(const kwr_machine *machine, const char *path) {
    for (uint32_t i = 0; i < machine->watched.count; i++)
        if (machine->watched.items[i].changed && strcmp(machine->watched.items[i].path, path) == 0)
            return true;
    return false;
}

static bool is_single_file(const kwr_asset *asset) {
    return asset->name.kind == KWR_KIND_IMAGE || asset->name.kind == KWR_KIND_SOUND;
}

/* Assets are in order of id, and reloading one may add others. */
static kwr_asset *asset_after(const kwr_engine *engine, kwr_id id) {
    KWR_EACH_CHILD (object, &engine->assets)
        if (object->id > id) return (kwr_asset *)object;
    return NULL;
}

/* Maps, atlases and fonts are made of several files, and depend on the sizes of their images. So
 * all of them are read again, after the images. */
static kwr_status reload_assets(kwr_machine *machine) {
    kwr_engine *engine = machine->game->engine;
    for (int compound = 0; compound < 2; compound++)
        for (kwr_asset *asset = asset_after(engine, 0); asset;) {
            kwr_id id = asset->object.id;
            bool single = is_single_file(asset);
            if (compound ? !single : single && has_changed(machine, asset->name.path))
                KWR_TRY(kwr_machine_note(machine, engine, kwr_asset_reload(engine, asset)));
            asset = asset_after(engine, id);
        }
    machine->drawn = NULL;
    return kwr_machine_note(machine, engine, kwr_placements_refresh(engine));
}

static bool asks_for_restart(kwr_machine *machine) {
    bool restart = false;
    for (uint32_t i = 0; i < machine->watched.count; i++) {
        const kwr_watched_file file = machine->watched.items[i];
        if (!file.changed) continue;
        if (!machine->kind.changed || strcmp(file.path, KWR_ROM_MANIFEST) == 0) {
            restart |= !file.is_asset;
            continue;
        }
        kwr_run_enter(machine->game);
        restart |= machine->kind.changed(machine->game, file.path, file.is_asset);
        kwr_run_leave(machine->game, KWR_OK);
    }
    return restart;
}

static kwr_status restart(kwr_machine *machine) {
    kwr_engine *desk = machine->desk;
    kwr_owned_manifest manifest;
    KWR_TRY(kwr_machine_note(machine, desk, kwr_machine_read_manifest(machine, &manifest)));
    /* The host has found the lasting save by these two. */
    memcpy(manifest.id, machine->manifest.id, sizeof manifest.id);
    manifest.fields.save_bytes = machine->manifest.fields.save_bytes;
    kwr_game *game = NULL;
    KWR_TRY(kwr_machine_new_run(machine, &manifest, &game));
    kwr_status status = kwr_run_load(game);
    if (status != KWR_OK && machine->game->stopped == KWR_OK) {
        kwr_run_destroy(game);
        return status;
    }
    kwr_manifest_copy(&machine->manifest, &manifest);
    kwr_machine_adopt(machine, game);
    return status;
}

static kwr_status apply_changes(kwr_machine *machine, kwr_reload *outcome) {
    bool any_asset = false, is_archive = false;
    for (uint32_t i = 0; i < machine->watched.count; i++)
        any_asset |= machine->watched.items[i].changed && machine->watched.items[i].is_asset;
    if (machine->rom.root.text[0]) {
        is_archive = kwr_path_is_archive(machine->rom.root.text);
        KWR_TRY(
            kwr_machine_note(machine, machine->desk, kwr_rom_mount(machine->desk, &machine->rom)));
    }
    if (machine->game->stopped == KWR_OK && !is_archive) {
        if (any_asset) KWR_TRY(reload_assets(machine));
        *outcome = KWR_RELOAD_IN_PLACE;
        if (!asks_for_restart(machine)) return KWR_OK;
    }
    *outcome = KWR_RELOAD_RESTART;
    return restart(machine);
}

kwr_status kwr_machine_reload(kwr_machine *machine, kwr_reload *outcome) {
    *outcome = KWR_RELOAD_NONE;
    if (!machine->desc.developing)
        return kwr_machine_fail(machine, KWR_ERR_REFUSED, "only a developing machine reloads");
    if (!machine->game) return KWR_OK;
    bool broken = machine->reload_failed || machine->game->stopped != KWR_OK;
    bool changed = find_changes(machine);
    if (broken || changed) changed |= folder_changed(machine);
    if (!broken && !changed) machine->folder_stamp = 0;
    if (!changed) return KWR_OK;

    machine->identified = false;
    kwr_machine_forget_step(machine);
    kwr_status status = apply_changes(machine, outcome);
    machine->reload_failed = status != KWR_OK;
    if (machine->reload_failed) {
        /* The files stay marked, so that the next try takes in all of them. */
        *outcome = KWR_RELOAD_NONE;
        kwr_machine_log(machine, KWR_LOG_ERROR, machine->message);
        return status;
    }
    for (uint32_t i = 0; i < machine->watched.count; i++) machine->watched.items[i].changed = false;
    return KWR_OK;
}

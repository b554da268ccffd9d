/* Reloading on save. The machine remembers each file that a run has read, with its stamp then. */
#include "base/text.h"
#include "game/run.h"
#include "scene/art/tileset.h"
#include "scene/map/placement.h"

static kwr_watched_file *watched_file(kwr_machine *machine, const char *path) {
    for (uint32_t i = 0; i < machine->watched.count; i++)
        if (strcmp(machine->watched.items[i].path, path) == 0) return &machine->watched.items[i];
    kwr_engine *memory = machine->memory;
    char *copy = KWR_RESERVE(memory, machine->watched, 1) ? kwr_text_copy(memory, path) : NULL;
    if (!copy) return NULL;
    kwr_watched_file *file = &machine->watched.items[machine->watched.count++];
    *file = (kwr_watched_file){.path = copy, .stamp = kwr_file_stamp(memory, path)};
    return file;
}

static bool was_read_by(const kwr_watched_file *file, const kwr_asset *asset) {
    for (uint32_t i = 0; i < file->assets.count; i++)
        if (file->assets.items[i] == asset->object.id) return true;
    return false;
}

void kwr_machine_watch_file(void *user, kwr_engine *engine, const char *path) {
    kwr_machine *machine = user;
    /* Only the first `load` of a game with no ROM matters to a player: see container.c. */
    if (!machine->desc.developing && (machine->rom.root.text[0] || machine->files_of_load)) return;
    kwr_watched_file *file = watched_file(machine, path);
    const kwr_asset *reader = engine->loading;
    if (file && reader && !was_read_by(file, reader) &&
        KWR_RESERVE(machine->memory, file->assets, 1))
        file->assets.items[file->assets.count++] = reader->object.id;
}

static bool find_changes(kwr_machine *machine) {
    bool any = false;
    for (uint32_t i = 0; i < machine->watched.count; i++) {
        kwr_watched_file *file = &machine->watched.items[i];
        uint64_t stamp = kwr_file_stamp(machine->memory, file->path);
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
        kwr_rom_walk(machine->memory, mix_in_stamp, &machine->folder_stamp);
    return before && before != machine->folder_stamp;
}

/* With `own`, only the file that the asset is named after counts. */
static bool read_a_changed_file(const kwr_machine *machine, const kwr_asset *asset, bool own) {
    for (uint32_t i = 0; i < machine->watched.count; i++) {
        const kwr_watched_file *file = &machine->watched.items[i];
        if (file->changed && was_read_by(file, asset) &&
            (!own || strcmp(file->path, asset->name.path) == 0))
            return true;
    }
    return false;
}

/* Brings an asset up to date after those that it depends on: a map's tilesets follow the sizes of
 * their images. `seen` has an entry for each asset looked at, which is the asset if it changed. */
static kwr_status refresh(kwr_machine *machine, kwr_asset *asset, kwr_table *seen, bool *changed) {
    kwr_engine *engine = machine->game->engine;
    const void *known = kwr_table_get(seen, asset->object.id);
    if (known) {
        *changed |= known == asset;
        return KWR_OK;
    }
    if (!kwr_table_reserve(engine, seen, 1)) return KWR_ERR_MEMORY;
    kwr_table_put(seen, asset->object.id, machine);

    bool stale = read_a_changed_file(machine, asset, false);
    for (uint32_t i = 0; i < asset->dependencies.count; i++)
        KWR_TRY(refresh(machine, asset->dependencies.items[i].asset, seen, &stale));
    if (!stale) return KWR_OK;
    kwr_table_put(seen, asset->object.id, asset);
    *changed = true;

    /* One that nothing uses can wait until something does, unless its own file may be at fault. */
    if (asset->marked || read_a_changed_file(machine, asset, true) ||
        !kwr_asset_can_unload(engine, asset))
        return kwr_asset_reload(engine, asset);
    kwr_asset_unload(engine, asset);
    return KWR_OK;
}

static kwr_status reload_assets(kwr_machine *machine) {
    kwr_engine *engine = machine->game->engine;
    machine->drawn = NULL;
    KWR_TRY(kwr_assets_mark(engine));
    kwr_table seen = {0};
    kwr_status status = KWR_OK;
    KWR_EACH_ASSET (asset, engine)
        if (status == KWR_OK) status = refresh(machine, asset, &seen, &(bool){false});
    kwr_table_free(engine, &seen);
    return status == KWR_OK ? kwr_placements_refresh(engine) : status;
}

static uint64_t stir_size(uint64_t hash, const kwr_engine *engine, kwr_image image) {
    const kwr_image_object *found = kwr_object_peek(engine, image.id, KWR_KIND_IMAGE);
    return found ? kwr_mix(hash + (uint64_t)found->width) + (uint64_t)found->height : hash;
}

/* A tileset that the game cut from an image fits only that size of it. Only the game can cut it
 * again, so it restarts when this changes. */
static uint64_t hash_sizes_of_cut_images(kwr_engine *engine) {
    uint64_t hash = 0;
    KWR_EACH_CHILD (object, &engine->root) {
        if (object->kind->code != KWR_KIND_TILESET) continue;
        const kwr_tileset_object *tileset = (const kwr_tileset_object *)object;
        hash = stir_size(hash, engine, tileset->desc.image);
        for (uint32_t i = 0; i < tileset->list.count; i++)
            hash = stir_size(hash, engine, tileset->list.items[i].image);
    }
    return hash;
}

static bool asks_for_restart(kwr_machine *machine) {
    bool restart = false;
    for (uint32_t i = 0; i < machine->watched.count; i++) {
        const kwr_watched_file file = machine->watched.items[i];
        if (!file.changed) continue;
        bool is_asset = file.assets.count;
        if (!machine->kind.changed || strcmp(file.path, KWR_ROM_MANIFEST) == 0) {
            restart |= !is_asset;
            continue;
        }
        kwr_run_enter(machine->game);
        restart |= machine->kind.changed(machine->game, file.path, is_asset);
        kwr_run_leave(machine->game, KWR_OK);
    }
    return restart;
}

static kwr_status restart(kwr_machine *machine) {
    kwr_engine *memory = machine->memory;
    kwr_owned_manifest manifest;
    KWR_TRY(kwr_machine_note(machine, memory, kwr_machine_read_manifest(machine, &manifest)));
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
    kwr_status adopted = kwr_machine_adopt(machine, game);
    return status == KWR_OK ? adopted : status;
}

static kwr_status apply_changes(kwr_machine *machine, kwr_reload *outcome) {
    bool any_asset = false, is_archive = false;
    for (uint32_t i = 0; i < machine->watched.count; i++)
        any_asset |= machine->watched.items[i].changed && machine->watched.items[i].assets.count;
    if (machine->rom.root.text[0]) {
        is_archive = kwr_path_is_archive(machine->rom.root.text);
        KWR_TRY(kwr_machine_note(machine, machine->memory,
                                 kwr_rom_mount(machine->memory, &machine->rom)));
    }
    if (machine->game->stopped == KWR_OK && !is_archive) {
        kwr_engine *engine = machine->game->engine;
        uint64_t sizes = hash_sizes_of_cut_images(engine);
        if (any_asset) KWR_TRY(kwr_machine_note(machine, engine, reload_assets(machine)));
        *outcome = KWR_RELOAD_IN_PLACE;
        if (!asks_for_restart(machine) && sizes == hash_sizes_of_cut_images(engine)) return KWR_OK;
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

    /* A state holds only what differs from the game as `load` left it, and from now on a new `load`
     * would leave something else. */
    machine->identified = false;
    machine->game->edition =
        kwr_mix(machine->game->edition ^ machine->folder_stamp ^ machine->game->steps) | 1;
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

#include "tools/kawara/pack/one_file.h"

#include "base/text.h"
#include "formats/archive/zip_write.h"
#include "formats/little_endian.h"
#include "formats/output.h"
#include "platform/host/options.h"
#include "platform/system/program.h"
#include "tools/kawara/pack/slot.h"
#include "tools/kawara/pack/windows_program.h"

enum { MOST_PLAYER_BYTES = 32 << 20, MOST_LICENCE_BYTES = 1 << 20 };

typedef struct job {
    kwr_engine *engine;
    const packed_game *game;
    const one_file_options *options;
    game_icon icon;
    kwr_bytes program; /* The player at first, and then all that is written. */
    size_t slot_at;
} job;

static kwr_status append(job *work, const void *bytes, size_t count) {
    kwr_bytes *program = &work->program;
    char *grown = kwr_resize(work->engine, program->data, program->size + count, 1);
    if (!grown) return KWR_ERR_MEMORY;
    memcpy(grown + program->size, bytes, count);
    *program = (kwr_bytes){grown, program->size + count};
    return KWR_OK;
}

static game_slot *slot_of(const job *work) {
    return (game_slot *)(work->program.data + work->slot_at);
}

/* Notes that all from `start` on is that part. */
static void end_part(job *work, slot_part part, size_t start) {
    kwr_write_u32(slot_of(work)->start[part], (uint32_t)start);
    kwr_write_u32(slot_of(work)->size[part], (uint32_t)(work->program.size - start));
}

static kwr_status read_player(job *work) {
    const char *path = work->options->player;
    KWR_TRY(kwr_file_read_all(work->engine, path, MOST_PLAYER_BYTES, &work->program));
    const game_slot own = own_slot(), *slot = find_slot(work->program.data, work->program.size);
    if (!slot || memcmp(slot, &own, sizeof own) != 0)
        return kwr_fail(work->engine, KWR_ERR_FORMAT,
                        "%s: is not a player of Kawara %s; `make players` builds those", path,
                        kwr_version());
    work->slot_at = (size_t)((const char *)slot - work->program.data);
    return KWR_OK;
}

static kwr_status append_licence(job *work, const char *folder, const char *name) {
    kwr_path path, heading;
    kwr_bytes text;
    KWR_TRY(kwr_path_join(work->engine, folder, name, &path));
    KWR_TRY(append(work, heading.text,
                   kwr_format_text(heading.text, sizeof heading.text, "\n==== %s\n\n", name)));
    KWR_TRY(kwr_file_read_all(work->engine, path.text, MOST_LICENCE_BYTES, &text));
    kwr_status status = append(work, text.data, text.size);
    kwr_free(work->engine, text.data);
    return status;
}

/* The libraries in the player ask that their notices go wherever it does. */
static kwr_status append_licences(job *work) {
    kwr_path folder;
    kwr_listing listing;
    size_t start = work->program.size;
    KWR_TRY(kwr_path_beside(work->engine, work->options->player, "licenses", &folder));
    kwr_status status = kwr_folder_list(work->engine, folder.text, &listing);
    for (uint32_t i = 0; i < listing.count && status == KWR_OK; i++)
        status = append_licence(work, folder.text, listing.items[i].name);
    kwr_listing_free(work->engine, &listing);
    end_part(work, PART_LICENCES, start);
    return status;
}

static kwr_status append_window_icon(job *work) {
    uint8_t pixels[KWR_ICON_SIDE][KWR_ICON_SIDE * 4];
    for (int32_t y = 0; y < KWR_ICON_SIDE; y++)
        draw_icon_row(&work->icon, KWR_ICON_SIDE, y, pixels[y]);
    KWR_TRY(append(work, pixels, sizeof pixels));
    end_part(work, PART_ICON, work->program.size - sizeof pixels);
    return KWR_OK;
}

static kwr_status append_rom(job *work) {
    const packed_game *game = work->game;
    KWR_TRY(append(work, game->zip.data, game->zip.size));
    end_part(work, PART_ROM, work->program.size - game->zip.size);
    kwr_format_text(slot_of(work)->name, sizeof slot_of(work)->name, "%s", game->name.text);
    return KWR_OK;
}

static kwr_status write_output(job *work) {
    const one_file_options *options = work->options;
    const kwr_memory_file file = {options->name, work->program.data, work->program.size};
    if (kwr_path_ends_with(options->output, ".zip")) {
        KWR_TRY(kwr_files_set_memory(work->engine, &file, 1));
        kwr_status status = kwr_zip_write(work->engine, options->output, &file.path, 1);
        kwr_files_set(work->engine, NULL);
        return status;
    }

    KWR_TRY(kwr_file_write(work->engine, options->output, file.bytes, file.size));
    kwr_program_make_runnable(options->output);
    return KWR_OK;
}

static kwr_status build(job *work) {
    KWR_TRY(load_icon(work->engine, work->game, &work->icon));
    KWR_TRY(kwr_files_set_root(work->engine, NULL));
    KWR_TRY(read_player(work));
    if (work->options->windows)
        KWR_TRY(brand_windows_program(work->engine, work->options->player, &work->program,
                                      work->game, &work->icon));
    KWR_TRY(append_licences(work));
    KWR_TRY(append_window_icon(work));
    KWR_TRY(append_rom(work));
    return write_output(work);
}

kwr_status pack_one_file(kwr_engine *engine, const packed_game *game,
                         const one_file_options *options) {
    job work = {.engine = engine, .game = game, .options = options};
    kwr_status status = build(&work);
    kwr_free(engine, work.icon.picture.pixels);
    kwr_free(engine, work.program.data);
    return status;
}

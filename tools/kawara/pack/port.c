#include "tools/kawara/pack/port.h"

#include "base/text.h"
#include "formats/archive/zip_write.h"
#include "formats/disk.h"
#include "formats/output.h"
#include "platform/system/program.h"
#include "tools/kawara/pack/players.h"

#include <spng.h>
#include <stdio.h>
#include <stdlib.h>

enum { SCREENSHOT_WIDTH = 640, SCREENSHOT_HEIGHT = 480 };

/* A device of `make dist`, and PortMaster's name for it. */
static const char *const devices[][2] = {
    {"aarch64", "aarch64"}, {"armhf", "armhf"}, {"x86-64", "x86_64"}};

typedef struct port {
    kwr_engine *engine;
    bool zipped;
    port_names names;
    const packed_game *game;
    const char *players;
    KWR_ARRAY(kwr_memory_file) files;
} port;

/* In the zip all but the script lies in the port's folder, and in the
 * repository's layout the listings lie beside it. */
typedef enum place { AT_TOP, IN_FOLDER, LISTING } place;

/* Takes the bytes over. */
static kwr_status add_file(port *work, place where, const char *name, void *bytes, size_t size) {
    kwr_path path;
    bool inside = where == IN_FOLDER || (where == LISTING && work->zipped);
    kwr_format_text(path.text, sizeof path.text, "%s%s%s", inside ? work->names.port : "",
                    inside ? "/" : "", name);
    char *copy =
        KWR_RESERVE(work->engine, work->files, 1) ? kwr_text_copy(work->engine, path.text) : NULL;
    if (copy) work->files.items[work->files.count++] = (kwr_memory_file){copy, bytes, size};
    else kwr_free(work->engine, bytes);
    return copy ? KWR_OK : KWR_ERR_MEMORY;
}

static kwr_status add_bytes(port *work, place where, const char *name, const void *bytes,
                            size_t size) {
    void *copy = kwr_duplicate(work->engine, bytes, size, 1);
    return copy ? add_file(work, where, name, copy, size) : KWR_ERR_MEMORY;
}

static kwr_status add_copy(port *work, place where, const char *name, const char *source) {
    kwr_bytes file;
    KWR_TRY(kwr_file_read_all(work->engine, source, KWR_ARCHIVE_MAX_BYTES, &file));
    return add_file(work, where, name, file.data, file.size);
}

static kwr_status add_text(port *work, place where, const char *name,
                           bool (*write)(kwr_engine *, const port_names *, port_text *)) {
    port_text text = {0};
    if (write(work->engine, &work->names, &text))
        return add_file(work, where, name, text.items, text.count);
    kwr_free(work->engine, text.items);
    return KWR_ERR_MEMORY;
}

static kwr_path dist_path(const port *work, size_t device, const char *name) {
    kwr_path path;
    kwr_format_text(path.text, sizeof path.text, "%s/%s/%s", work->players, devices[device][0],
                    name);
    return path;
}

bool find_port_players(kwr_engine *engine, const char *given, kwr_path *out) {
    for (size_t i = 0; i < KWR_COUNT(devices); i++) {
        char player[32];
        kwr_format_text(player, sizeof player, "%s/kawara", devices[i][0]);
        if (find_players(engine, given, player, out)) return true;
    }
    return false;
}

static kwr_status add_licences(port *work, size_t device) {
    kwr_listing listing = {0};
    kwr_status status =
        kwr_folder_list(work->engine, dist_path(work, device, "licenses").text, &listing);
    for (uint32_t i = 0; i < listing.count && status == KWR_OK; i++) {
        kwr_path name;
        kwr_format_text(name.text, sizeof name.text, "licenses/%s", listing.items[i].name);
        status = add_copy(work, IN_FOLDER, name.text, dist_path(work, device, name.text).text);
    }
    kwr_listing_free(work->engine, &listing);
    return status;
}

static kwr_status add_players(port *work) {
    port_names *names = &work->names;
    for (size_t i = 0; i < KWR_COUNT(devices); i++) {
        char name[32];
        kwr_format_text(name, sizeof name, "kawara.%s", devices[i][1]);
        kwr_path player = dist_path(work, i, "kawara");
        if (!kwr_disk_stamp(player.text)) continue;
        KWR_TRY(add_copy(work, IN_FOLDER, name, player.text));
        if (!names->architecture_count) KWR_TRY(add_licences(work, i));
        names->architectures[names->architecture_count++] = devices[i][1];
    }
    return KWR_OK;
}

/* By the smallest whole number that reaches the size which PortMaster asks for. */
static kwr_status add_enlarged(port *work, const kwr_picture *picture) {
    uint32_t scale = 1 + (uint32_t)kwr_max((SCREENSHOT_WIDTH - 1) / picture->width,
                                           (SCREENSHOT_HEIGHT - 1) / picture->height);
    struct spng_ihdr header = {.width = (uint32_t)picture->width * scale,
                               .height = (uint32_t)picture->height * scale,
                               .bit_depth = 8,
                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR};
    uint8_t *row = kwr_alloc(work->engine, header.width, 3);
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    int error = !row || !png || spng_set_option(png, SPNG_ENCODE_TO_BUFFER, 1) ||
                spng_set_ihdr(png, &header) ||
                spng_encode_image(png, NULL, 0, SPNG_FMT_PNG,
                                  SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);

    for (uint32_t y = 0; !error; y++) {
        const kwr_color *from =
            (const kwr_color *)picture->pixels + y / scale * (size_t)picture->width;
        for (uint32_t at = 0; at < 3 * header.width; at++)
            row[at] = (uint8_t)(from[at / 3 / scale] >> (16 - at % 3 * 8));
        error = spng_encode_row(png, row, 3 * (size_t)header.width);
    }

    size_t size = 0;
    void *file = error == SPNG_EOI ? spng_get_png_buffer(png, &size, &error) : NULL;
    kwr_status status = file ? add_bytes(work, LISTING, "screenshot.png", file, size)
                             : kwr_fail(work->engine, KWR_ERR_MEMORY, "out of memory");
    free(file);
    spng_ctx_free(png);
    kwr_free(work->engine, row);
    return status;
}

static kwr_status add_screenshot(port *work) {
    if (kwr_file_exists(work->engine, "screenshot.png"))
        return add_copy(work, LISTING, "screenshot.png", "screenshot.png");
    kwr_picture picture;
    kwr_status status = photograph_game(work->engine, work->game, &picture);
    if (status == KWR_OK) status = add_enlarged(work, &picture);
    kwr_free(work->engine, picture.pixels);
    return status;
}

/* All that comes from inside the ROM, which is mounted until then. */
static kwr_status read_rom(port *work) {
    static const char *const licences[] = {"LICENSE", "LICENSE.txt", "LICENSE.md"};
    const packed_game *game = work->game;
    port_names *names = &work->names;
    names->title = game->manifest.title;
    names->description = game->description ? game->description : names->title;
    names->author = game->author ? game->author : "its author";
    if (!game->author)
        kwr_log(work->engine, KWR_LOG_WARNING, "%s: game.json names no \"author\" to credit",
                game->path);
    name_port(game->manifest.id, names);

    KWR_TRY(add_screenshot(work));
    for (size_t i = 0; i < KWR_COUNT(licences); i++)
        if (kwr_file_exists(work->engine, licences[i]))
            return add_copy(work, IN_FOLDER, "licenses/LICENSE.game.txt", licences[i]);
    return KWR_OK;
}

static kwr_status gather(port *work) {
    KWR_TRY(read_rom(work));
    KWR_TRY(kwr_files_set_root(work->engine, NULL));

    kwr_path name;
    kwr_format_text(name.text, sizeof name.text, "%s.kawara", work->names.port);
    KWR_TRY(add_bytes(work, IN_FOLDER, name.text, work->game->zip.data, work->game->zip.size));
    KWR_TRY(add_players(work));
    kwr_format_text(name.text, sizeof name.text, "%s.sh", work->names.script);
    KWR_TRY(add_text(work, AT_TOP, name.text, write_launcher));
    KWR_TRY(add_text(work, LISTING, "port.json", write_port_json));
    KWR_TRY(add_text(work, LISTING, "gameinfo.xml", write_game_info));
    return add_text(work, LISTING, "README.md", write_read_me);
}

static kwr_status write_zip(port *work, const char *output) {
    const char **paths = kwr_alloc(work->engine, work->files.count, sizeof *paths);
    if (!paths) return KWR_ERR_MEMORY;
    for (uint32_t i = 0; i < work->files.count; i++) paths[i] = work->files.items[i].path;
    kwr_status status = kwr_files_set_memory(work->engine, work->files.items, work->files.count);
    if (status == KWR_OK) status = kwr_zip_write(work->engine, output, paths, work->files.count);
    kwr_free(work->engine, paths);
    return status;
}

static kwr_status write_folder(port *work, const char *output) {
    kwr_engine *engine = work->engine;
    kwr_listing listing = {0};
    bool taken = kwr_folder_list(engine, output, &listing) == KWR_OK && listing.count;
    kwr_listing_free(engine, &listing);
    if (taken) return kwr_fail(engine, KWR_ERR_FILE, "%s: is not empty; name a new folder", output);
    for (const kwr_memory_file *file = work->files.items;
         file < work->files.items + work->files.count; file++) {
        kwr_path path, folder;
        const char *why = NULL;
        KWR_TRY(kwr_path_join(engine, output, file->path, &path));
        KWR_TRY(kwr_path_beside(engine, path.text, ".", &folder));
        if (folder.text[0] && !kwr_disk_make_folder(folder.text, &why))
            return kwr_fail(engine, KWR_ERR_FILE, "%s: %s", folder.text, why);
        KWR_TRY(kwr_file_write(engine, path.text, file->bytes, file->size));
        if (kwr_is_program(file->bytes, file->size)) kwr_program_make_runnable(path.text);
    }
    return KWR_OK;
}

static kwr_status make_port(port *work, const char *output) {
    KWR_TRY(gather(work));
    kwr_path named;
    kwr_format_text(named.text, sizeof named.text, "%s.zip", work->names.port);
    if (!output) output = named.text;
    KWR_TRY(work->zipped ? write_zip(work, output) : write_folder(work, output));
    printf("Wrote the port %s, for", output);
    for (int i = 0; i < work->names.architecture_count; i++)
        printf(" %s", work->names.architectures[i]);
    putchar('\n');
    return KWR_OK;
}

kwr_status pack_port(kwr_engine *engine, const packed_game *game, const char *players,
                     const char *output) {
    port work = {.engine = engine,
                 .zipped = !output || kwr_path_ends_with(output, ".zip"),
                 .game = game,
                 .players = players};
    kwr_status status = make_port(&work, output);
    for (uint32_t i = 0; i < work.files.count; i++) {
        kwr_free(engine, (void *)(uintptr_t)work.files.items[i].path);
        kwr_free(engine, (void *)(uintptr_t)work.files.items[i].bytes);
    }
    kwr_free(engine, work.files.items);
    return status;
}

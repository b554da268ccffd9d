#include "tools/kawara/port.h"

#include "base/text.h"
#include "formats/archive/zip_write.h"
#include "formats/disk.h"
#include "formats/json.h"
#include "formats/output.h"
#include "game/rom.h"
#include "platform/host/arguments.h"
#include "platform/host/threads.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SCREENSHOT_STEP = 120, SCREENSHOT_WIDTH = 640, SCREENSHOT_HEIGHT = 480 };

/* A device of `make dist`, and PortMaster's name for it. */
static const char *const devices[][2] = {
    {"aarch64", "aarch64"}, {"armhf", "armhf"}, {"x86-64", "x86_64"}};

typedef struct port {
    kwr_engine *engine;
    bool zipped;
    port_names names;
    kwr_owned_manifest manifest;
    kwr_json json;
    kwr_path dist, scratch; /* The second is a temporary file, for the writers that need one. */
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
    kwr_format_text(path.text, sizeof path.text, "%s/%s/%s", work->dist.text, devices[device][0],
                    name);
    return path;
}

static bool has_players(const port *work) {
    for (size_t i = 0; i < KWR_COUNT(devices); i++)
        if (kwr_disk_stamp(dist_path(work, i, "kawara").text)) return true;
    return false;
}

static kwr_status find_dist(port *work, const char *given) {
    /* From build/kawara, and from build/dist/DEVICE/kawara. */
    static const char *const places[] = {"dist", ".."};
    kwr_path program = {""};
    if (given) kwr_format_text(work->dist.text, sizeof work->dist.text, "%s", given);
    else if (readlink("/proc/self/exe", program.text, sizeof program.text - 1) > 0)
        for (size_t i = 0; i < KWR_COUNT(places) && !(i && has_players(work)); i++)
            KWR_TRY(kwr_path_beside(work->engine, program.text, places[i], &work->dist));
    if (has_players(work)) return KWR_OK;
    return kwr_fail(work->engine, KWR_ERR_FILE,
                    "%s%sa port needs the players that `make dist` builds: name the folder that "
                    "holds aarch64/ and armhf/ with --dist",
                    given ? given : "", given ? " has no players; " : "");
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

typedef struct enlarged {
    kwr_target picture;
    int32_t scale;
} enlarged;

static kwr_status enlarge_band(void *user, kwr_engine *engine, const kwr_target *band) {
    (void)engine;
    const enlarged *from = user;
    for (int32_t y = 0; y < band->area.height; y++) {
        const uint32_t *row = (const uint32_t *)from->picture.pixels +
                              (band->area.y + y) / from->scale * from->picture.area.width;
        uint32_t *to = (void *)((uint8_t *)band->pixels + y * band->pitch);
        for (int32_t x = 0; x < band->area.width; x++) to[x] = row[x / from->scale];
    }
    return KWR_OK;
}

static kwr_status photograph(port *work, kwr_machine *machine) {
    int32_t width = work->manifest.fields.width, height = work->manifest.fields.height;
    int32_t scale = 1 + kwr_max((SCREENSHOT_WIDTH - 1) / width, (SCREENSHOT_HEIGHT - 1) / height);
    void *pixels = kwr_alloc(work->engine, (size_t)height, (size_t)width * 4);
    if (!pixels) return KWR_ERR_MEMORY;
    enlarged from = {{pixels, width * 4, KWR_XRGB8888, {0, 0, width, height}}, scale};
    kwr_status status = KWR_OK;
    for (int step = 0; step < SCREENSHOT_STEP && status == KWR_OK; step++)
        status = kwr_machine_step(machine, NULL);
    if (status == KWR_OK) status = kwr_machine_draw(machine, &from.picture, KWR_REDRAW_ALL, NULL);
    if (status != KWR_OK)
        kwr_set_message(work->engine, "not packed: %s", kwr_machine_error_message(machine));
    else
        status =
            kwr_png_write(work->engine, work->scratch.text, KWR_XRGB8888,
                          (kwr_rect){0, 0, width * scale, height * scale}, enlarge_band, &from);
    kwr_free(work->engine, pixels);
    return status;
}

static kwr_status add_screenshot(port *work, const char *rom) {
    kwr_machine_desc desc = KWR_MACHINE_DESC;
    desc.kind = kwr_game_kind_for(rom);
    desc.path = rom;
    kwr_host_threads *threads = kwr_host_threads_start(&desc);
    kwr_machine *machine = NULL;
    kwr_status status = kwr_machine_open(&desc, &machine);
    if (status == KWR_OK) status = photograph(work, machine);
    else kwr_set_message(work->engine, "%s: does not open", rom);
    kwr_machine_close(machine);
    kwr_host_threads_stop(threads);
    return status == KWR_OK ? add_copy(work, LISTING, "screenshot.png", work->scratch.text)
                            : status;
}

/* All that comes from inside the ROM, which is mounted until then. */
static kwr_status read_rom(port *work, const char *path, bool *has_screenshot) {
    static const char *const licences[] = {"LICENSE", "LICENSE.txt", "LICENSE.md"};
    kwr_engine *engine = work->engine;
    if (kwr_file_exists(engine, KWR_ROM_MANIFEST))
        KWR_TRY(kwr_json_load(engine, KWR_ROM_MANIFEST, &work->json));
    port_names *names = &work->names;
    names->title = work->manifest.title;
    names->description = kwr_json_text(&work->json, work->json.root, "description", names->title);
    names->author = kwr_json_text(&work->json, work->json.root, "author", NULL);
    KWR_TRY(work->json.status);
    if (!names->author) {
        kwr_log(engine, KWR_LOG_WARNING, "%s: game.json names no \"author\" to credit", path);
        names->author = "its author";
    }
    name_port(work->manifest.id, names);
    *has_screenshot = kwr_file_exists(engine, "screenshot.png");
    if (*has_screenshot) KWR_TRY(add_copy(work, LISTING, "screenshot.png", "screenshot.png"));
    for (size_t i = 0; i < KWR_COUNT(licences); i++)
        if (kwr_file_exists(engine, licences[i]))
            return add_copy(work, IN_FOLDER, "licenses/LICENSE.game.txt", licences[i]);
    return KWR_OK;
}

static kwr_status gather(port *work, const char *path, rom_packer pack) {
    kwr_engine *engine = work->engine;
    const kwr_game_kind *kind = kwr_game_kind_for(path);
    kwr_rom rom;
    kwr_path name;
    bool has_screenshot = false;
    KWR_TRY(kwr_rom_locate(engine, kind, path, NULL, &rom));
    KWR_TRY(kwr_rom_mount(engine, &rom));
    KWR_TRY(kwr_manifest_read(engine, kind, &rom, &work->manifest));
    KWR_TRY(read_rom(work, path, &has_screenshot));
    KWR_TRY(pack(engine, work->scratch.text, &(uint32_t){0}));
    KWR_TRY(kwr_files_set_root(engine, NULL));
    kwr_format_text(name.text, sizeof name.text, "%s.kawara", work->names.port);
    KWR_TRY(add_copy(work, IN_FOLDER, name.text, work->scratch.text));
    if (!has_screenshot) KWR_TRY(add_screenshot(work, path));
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
        if (kwr_is_program(file->bytes, file->size)) chmod(path.text, 0755);
    }
    return KWR_OK;
}

static kwr_status make_port(port *work, const char *rom, rom_packer pack, const char *output) {
    KWR_TRY(gather(work, rom, pack));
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

kwr_status pack_port(kwr_engine *engine, const char *rom, rom_packer pack, const char *dist,
                     const char *output) {
    port work = {.engine = engine, .zipped = !output || kwr_path_ends_with(output, ".zip")};
    KWR_TRY(find_dist(&work, dist));
    const char *temporary = getenv("TMPDIR");
    kwr_format_text(work.scratch.text, sizeof work.scratch.text, "%s/kawara-XXXXXX",
                    temporary && *temporary ? temporary : "/tmp");
    int fd = mkstemp(work.scratch.text);
    if (fd < 0) return kwr_fail(engine, KWR_ERR_FILE, "%s: %s", work.scratch.text, strerror(errno));
    close(fd);
    kwr_status status = make_port(&work, rom, pack, output);
    unlink(work.scratch.text);
    for (uint32_t i = 0; i < work.files.count; i++) {
        kwr_free(engine, (void *)(uintptr_t)work.files.items[i].path);
        kwr_free(engine, (void *)(uintptr_t)work.files.items[i].bytes);
    }
    kwr_free(engine, work.files.items);
    if (work.json.root) kwr_json_free(&work.json);
    return status;
}

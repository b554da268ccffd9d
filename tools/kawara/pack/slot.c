#include "tools/kawara/pack/slot.h"

#include "formats/little_endian.h"
#include "formats/path.h"
#include "platform/host/arguments.h"
#include "platform/sdl/play.h"
#include "platform/system/system.h"

#include <stdio.h>
#include <stdlib.h>

/* Volatile, so that the compiler neither assumes that it stays empty nor copies the mark. */
static volatile game_slot slot = {
    .mark = "Kawara's slot for a packed game",
    .version = {KWR_VERSION_MAJOR, KWR_VERSION_MINOR, KWR_VERSION_PATCH}};

game_slot own_slot(void) { return slot; }

game_slot *find_slot(char *program, size_t size) {
    const game_slot own = own_slot();
    for (size_t at = 0; at + sizeof own <= size; at++)
        if (program[at] == own.mark[0] && memcmp(program + at, own.mark, sizeof own.mark) == 0)
            return (game_slot *)(program + at);
    return NULL;
}

bool is_one_file_game(void) { return kwr_read_u32(own_slot().size[PART_ROM]); }

/* The machine reads the disk as ever, but for one path: that of a ROM that would lie beside the
 * program, which leads into the program instead. */
typedef struct own_file {
    game_slot slot;
    kwr_files_desc disk;
    void *handle;
    char rom[KWR_PATH_SIZE];
} own_file;

static uint32_t size_of(const own_file *self, slot_part part) {
    return kwr_read_u32(self->slot.size[part]);
}

static kwr_status read_part(const own_file *self, slot_part part, uint64_t offset, void *bytes,
                            size_t count, const char **why) {
    return self->disk.read(NULL, self->handle, kwr_read_u32(self->slot.start[part]) + offset, bytes,
                           count, why);
}

static kwr_status open_file(void *user, const char *path, void **file, uint64_t *size,
                            const char **why) {
    own_file *self = user;
    if (strcmp(path, self->rom) != 0) return self->disk.open(NULL, path, file, size, why);
    *file = self;
    *size = size_of(self, PART_ROM);
    return KWR_OK;
}

static kwr_status read_file(void *user, void *file, uint64_t offset, void *bytes, size_t count,
                            const char **why) {
    const own_file *self = user;
    return file == self ? read_part(self, PART_ROM, offset, bytes, count, why)
                        : self->disk.read(NULL, file, offset, bytes, count, why);
}

static void close_file(void *user, void *file) {
    const own_file *self = user;
    if (file != self) self->disk.close(NULL, file);
}

static kwr_status list_folder(void *user, const char *path, kwr_file_visitor visit, void *context) {
    const own_file *self = user;
    return strcmp(path, self->rom) == 0 ? KWR_ERR_MISSING
                                        : self->disk.list(NULL, path, visit, context);
}

/* It stays open for as long as the program runs. */
static bool open_self(own_file *self) {
    char program[KWR_PATH_SIZE];
    uint64_t size = 0;
    const char *why = NULL;
    if (!kwr_system_program_path(program)) return kwr_complain("the game cannot find its own file");
    if (self->disk.open(NULL, program, &self->handle, &size, &why) != KWR_OK)
        return kwr_complain("%s: %s", program, why);
    if (size < (uint64_t)kwr_read_u32(self->slot.start[PART_ROM]) + size_of(self, PART_ROM))
        return kwr_complain("%s is cut off; download or copy it again", program);

    int length = snprintf(self->rom, sizeof self->rom, "%.*s%s.kawara",
                          (int)(kwr_path_name(program) - program), program, self->slot.name);
    return (unsigned)length < sizeof self->rom || kwr_complain("%s: the path is too long", program);
}

/* To be freed. NULL after saying why. */
static void *load_part(const own_file *self, slot_part part) {
    const char *why = "out of memory";
    char *bytes = calloc(size_of(self, part) + 1, 1);
    if (bytes && read_part(self, part, 0, bytes, size_of(self, part), &why) == KWR_OK) return bytes;
    kwr_complain("the game's own file: %s", why);
    free(bytes);
    return NULL;
}

static int print_licences(const own_file *self) {
    char *text = load_part(self, PART_LICENCES);
    if (text) fputs(text, stdout);
    free(text);
    return text ? KWR_EXIT_OK : KWR_EXIT_FAILED;
}

static int play(own_file *self, kwr_play_options options) {
    const kwr_files_desc files = {sizeof files, self,       open_file,
                                  read_file,    close_file, list_folder};
    uint32_t *icon = load_part(self, PART_ICON);
    if (!icon) return KWR_EXIT_FAILED;
    options.path = self->rom;
    options.files = &files;
    options.icon = icon;
    options.shipped = true;
    int code = kwr_play(&options);
    free(icon);
    return code;
}

int play_one_file_game(int argc, char **argv) {
    own_file self = {.slot = own_slot(), .disk = kwr_disk_files()};
    if (!open_self(&self)) return KWR_EXIT_FAILED;
    if (argc == 2 && strcmp(argv[1], "--licenses") == 0) return print_licences(&self);

    kwr_play_options options;
    if (!kwr_play_options_read(argc, argv, &options)) return KWR_EXIT_USAGE;
    if (options.help) {
        printf("Usage: %s [OPTION]...\n\n  --licenses        of what is built in\n",
               kwr_path_name(argv[0]));
        kwr_play_options_print(true);
    } else if (options.version) {
        printf("Built with Kawara %s\n", kwr_version());
    } else if (options.path) {
        kwr_complain("this is one game, and does not open %s", options.path);
        return KWR_EXIT_USAGE;
    }
    return options.help || options.version ? KWR_EXIT_OK : play(&self, options);
}

#include "audio/sound.h"
#include "base/asset.h"
#include "base/text.h"
#include "formats/contents.h"
#include "formats/path.h"
#include "tools/kawara/commands.h"
#include "tools/kawara/export/flatten.h"
#include "tools/kawara/export/write.h"

#include <kawara/atlas.h>
#include <kawara/map.h>
#include <stdio.h>

enum { NAME_SIZE = 64 };
static const char name_letters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

static const char help[] =
    "Usage: kawara export-c FILE [-o OUT.c] [OPTIONS]\n"
    "Writes a map with its art, an image, an atlas, a font or a sound as constants in C, which\n"
    "kwr_map_import and the calls of kawara/import.h use in place. The file works only with this\n"
    "version of Kawara.\n\n"
    "  -o, --output FILE  where to write (the standard output)\n"
    "  --name NAME        of the constant (level_map for level.tmx, jump_sound for jump.wav)\n"
    "For a font:\n"
    "  --characters TEXT  the only ones to keep (all of a bitmap font, Latin-1 of a TrueType one)\n"
    "  --size PIXELS      of a TrueType font's em (a pixel font's own, or else 12)\n"
    "  --smooth           soft edges for a TrueType font\n"
    "For a sound:\n"
    "  --rate HZ          lower its rate to this\n"
    "  --mono             mix its two sides into one";

typedef struct request {
    const char *path, *output, *name;
    const char *characters;
    uint64_t size, rate;
    bool smooth, mono;
} request;

/* What a file may become. Tiled's tilesets become maps with no layers, which keep their tiles'
 * data. */
typedef struct form {
    kwr_contents contents;
    const char *word;
} form;

static form form_of(kwr_engine *engine, const char *path) {
    static const form forms[] = {{KWR_HOLDS_IMAGE, "image"},
                                 {KWR_HOLDS_ATLAS, "atlas"},
                                 {KWR_HOLDS_FONT, "font"},
                                 {KWR_HOLDS_SOUND, "sound"},
                                 {KWR_HOLDS_TILESET, "map"}};
    kwr_path file;
    kwr_contents contents = KWR_HOLDS_UNKNOWN;
    bool is_part = kwr_path_split_part(path, &file) != NULL;

    /* The loader of maps will say what is wrong with a file that cannot be read. */
    kwr_file_contents(engine, is_part ? file.text : path, &contents);
    if (is_part && contents == KWR_HOLDS_ATLAS) contents = KWR_HOLDS_IMAGE;
    for (size_t i = 0; i < KWR_COUNT(forms); i++)
        if (forms[i].contents == contents) return forms[i];
    return (form){KWR_HOLDS_MAP, "map"};
}

static void name_after_file(const char *path, const char *word, char name[NAME_SIZE]) {
    const char *file = kwr_path_name(path);
    int length = kwr_min((int)strcspn(file, "."), NAME_SIZE - (int)sizeof "_atlas");
    if (kwr_is_digit(*file)) kwr_format_text(name, NAME_SIZE, "%s_%.*s", word, length, file);
    else kwr_format_text(name, NAME_SIZE, "%.*s_%s", length, file, word);
    for (char *at = name; *(at += strspn(at, name_letters));) *at = '_';
}

static bool check_name(const char *name) {
    size_t length = strspn(name, name_letters);
    return (length && length < NAME_SIZE && !name[length] && !kwr_is_digit(*name)) ||
           kwr_complain("--name takes a name in C of up to %d characters, not '%s'", NAME_SIZE - 1,
                        name);
}

static kwr_status load_font(kwr_engine *engine, const request *asked, kwr_id *out) {
    kwr_font_file_desc desc = KWR_FONT_FILE_DESC;
    desc.pixel_size = (int32_t)asked->size;
    desc.smooth = asked->smooth;
    kwr_font font;
    KWR_TRY(kwr_font_load_with(engine, asked->path, &desc, &font));
    KWR_TRY(flatten_font(engine, font, asked->characters, &font));
    *out = font.id;
    return KWR_OK;
}

static kwr_status load_sound(kwr_engine *engine, const request *asked, kwr_id *out) {
    kwr_sound sound;
    KWR_TRY(kwr_sound_load(engine, asked->path, &sound));
    KWR_TRY(flatten_sound(engine, sound, asked->rate ? (uint32_t)asked->rate : KWR_SOUND_MAX_RATE,
                          asked->mono ? 1 : 2, &sound));
    *out = sound.id;
    return KWR_OK;
}

static kwr_status load(kwr_engine *engine, const request *asked, kwr_contents contents,
                       kwr_id *out) {
    if (contents != KWR_HOLDS_FONT && (asked->characters || asked->size || asked->smooth))
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "%s: is no font, so it takes no --characters, --size or --smooth",
                        asked->path);
    if (contents != KWR_HOLDS_SOUND && (asked->rate || asked->mono))
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "%s: is no sound, so it takes no --rate or --mono", asked->path);
    if (contents == KWR_HOLDS_FONT) return load_font(engine, asked, out);
    if (contents == KWR_HOLDS_SOUND) return load_sound(engine, asked, out);

    kwr_image image = {0};
    kwr_tileset tileset = {0};
    kwr_map map = {0};
    if (contents == KWR_HOLDS_IMAGE) KWR_TRY(kwr_image_load(engine, asked->path, NULL, &image));
    else if (contents == KWR_HOLDS_ATLAS) KWR_TRY(kwr_atlas_load(engine, asked->path, &tileset));
    else if (contents == KWR_HOLDS_TILESET)
        KWR_TRY(kwr_tileset_load(engine, asked->path, &tileset));
    else KWR_TRY(kwr_map_load(engine, asked->path, &map));

    if (contents == KWR_HOLDS_TILESET)
        map.id = kwr_asset_of(kwr_object_peek(engine, tileset.id, KWR_KIND_TILESET))->result;
    *out = map.id ? map.id : tileset.id ? tileset.id : image.id;
    return KWR_OK;
}

/* A slip of the hand must not replace somebody's art. */
static kwr_status check_output(kwr_engine *engine, const char *output) {
    kwr_contents contents = KWR_HOLDS_UNKNOWN;
    if (output && !kwr_path_ends_with(output, ".c")) kwr_file_contents(engine, output, &contents);
    if (contents == KWR_HOLDS_UNKNOWN) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_ARGUMENT,
                    "%s: is a file of a game's; give -o a name such as out.c", output);
}

/* False after saying why. */
static bool read_option(int option, request *asked) {
    switch (option) {
    case 'o': asked->output = optarg; return true;
    case 'n': return check_name(asked->name = optarg);
    case 'c': asked->characters = optarg; return true;
    case 's': return kwr_read_count("--size", optarg, 1, KWR_FONT_MAX_PIXEL_SIZE, &asked->size);
    case 'S': return asked->smooth = true;
    case 'r':
        return kwr_read_count("--rate", optarg, KWR_SOUND_MIN_RATE, KWR_SOUND_MAX_RATE,
                              &asked->rate);
    case 'm': return asked->mono = true;
    default: return false;
    }
}

int command_export_c(int argc, char **argv) {
    static const struct option options[] = {{"output", required_argument, NULL, 'o'},
                                            {"name", required_argument, NULL, 'n'},
                                            {"characters", required_argument, NULL, 'c'},
                                            {"size", required_argument, NULL, 's'},
                                            {"smooth", no_argument, NULL, 'S'},
                                            {"rate", required_argument, NULL, 'r'},
                                            {"mono", no_argument, NULL, 'm'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    request asked = {0};
    for (int option; (option = kwr_next_option(argc, argv, "o:h", options)) != -1;) {
        if (option == 'h') return puts(help) < 0 ? KWR_EXIT_FAILED : KWR_EXIT_OK;
        if (!read_option(option, &asked)) return KWR_EXIT_USAGE;
    }
    if (!kwr_read_path(argc, argv, "a file", &asked.path)) return KWR_EXIT_USAGE;

    kwr_engine *engine = open_engine(KWR_KERNELS_BEST);
    if (!engine) return KWR_EXIT_FAILED;
    form found = form_of(engine, asked.path);
    char own_name[NAME_SIZE];
    name_after_file(asked.path, found.word, own_name);

    kwr_id id = 0;
    kwr_status status = check_output(engine, asked.output);
    if (status == KWR_OK) status = load(engine, &asked, found.contents, &id);
    if (status == KWR_OK)
        status = export_as_c(engine, id, asked.name ? asked.name : own_name, asked.output);
    return close_engine(engine, status);
}

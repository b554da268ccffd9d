#include "base/text.h"
#include "formats/output.h"
#include "tools/kawara/commands.h"
#include "tools/kawara/pack/one_file.h"
#include "tools/kawara/pack/players.h"
#include "tools/kawara/pack/port.h"
#include "tools/kawara/pack/web.h"

#include <stdio.h>

static const char help[] =
    "Usage: kawara pack DIR [--target NAME] [-o FILE]\n\n"
    "Checks a ROM, and then packs it into one file. The same files always give the same bytes.\n"
    "Hidden files, editors' backups and sessions, replays and packed games are left out.\n\n"
    "  --target NAME        with none, a .kawara file, for Kawara and RetroArch\n"
    "      web              a page, .html; or a .zip of it, for itch.io\n"
    "      windows          a program, .exe; or a .zip of it\n"
    "      linux            a program for x86-64; or a .zip of it\n"
    "      portmaster       a .zip to install; or a folder, for PortMaster's repository\n"
    "  -o, --output FILE    (named after the ROM's folder, in the current folder)\n"
    "  --dist DIR           where the players are, if they did not come with this command\n\n"
    "The title is that of game.json, and the icon is the ROM's icon.png.";

typedef enum target { AS_ROM, FOR_WEB, FOR_WINDOWS, FOR_LINUX, FOR_PORTMASTER } target;

/* What is written ends with `ending` or .zip, where `must_end` says so. That keeps a slip from
 * replacing one of the game's own files. */
static const struct {
    const char *name, *player, *ending;
    bool must_end;
} targets[] = {[AS_ROM] = {NULL, NULL, ".kawara", true},
               [FOR_WEB] = {"web", "web/kawara-player.html", ".html", true},
               [FOR_WINDOWS] = {"windows", "windows/kawara.exe", ".exe", true},
               [FOR_LINUX] = {"linux", "linux/kawara", ".x86_64", false},
               [FOR_PORTMASTER] = {"portmaster", NULL, ".zip", false}};

typedef struct pack_options {
    const char *path, *output, *dist;
    target target;
} pack_options;

static kwr_status find_player(kwr_engine *engine, const pack_options *options, kwr_path *out) {
    const char *player = targets[options->target].player;
    if (options->target == AS_ROM) return KWR_OK;
    if (player ? !find_players(engine, options->dist, player, out)
               : !find_port_players(engine, options->dist, out))
        return fail_for_player(engine, options->dist, targets[options->target].name);
    return player ? kwr_path_join(engine, out->text, player, out) : KWR_OK;
}

/* A program for Linux may have any name, so this goes by what has that name now. */
static kwr_status protect_other_files(kwr_engine *engine, const pack_options *options) {
    const char *output = options->output;
    if (options->target != FOR_LINUX || !output || kwr_path_ends_with(output, ".zip") ||
        !kwr_file_exists(engine, output))
        return KWR_OK;

    kwr_file file;
    char head[4] = "";
    size_t got = 0;
    if (kwr_file_open(engine, output, &file) == KWR_OK)
        kwr_file_read(&file, head, sizeof head, &got);
    kwr_file_close(&file);
    if (!got || memcmp(head, "\177ELF", sizeof head) == 0) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_REFUSED, "%s: is not a program, and is not replaced", output);
}

static kwr_status write_game(kwr_engine *engine, const pack_options *options,
                             const packed_game *game, const char *player) {
    if (options->target == FOR_PORTMASTER) return pack_port(engine, game, player, options->output);

    kwr_path named;
    kwr_format_text(named.text, sizeof named.text, "%s%s", game->name.text,
                    targets[options->target].ending);
    const char *output = options->output ? options->output : named.text;
    const one_file_options program = {options->target == FOR_WINDOWS, player, output, named.text};
    if (options->target == AS_ROM && !game->manifest.has_id)
        kwr_log(
            engine, KWR_LOG_WARNING,
            "%s: game.json has no \"id\", so players will not find their saves if you rename %s",
            game->path, output);

    if (options->target == AS_ROM)
        KWR_TRY(kwr_file_write(engine, output, game->zip.data, game->zip.size));
    else if (options->target == FOR_WEB) KWR_TRY(pack_web(engine, game, player, output));
    else KWR_TRY(pack_one_file(engine, game, &program));

    printf("Packed %u file%s into %s\n", game->file_count, game->file_count == 1 ? "" : "s",
           output);
    return KWR_OK;
}

static kwr_status pack(kwr_engine *engine, const pack_options *options) {
    kwr_path player = {""};
    KWR_TRY(find_player(engine, options, &player));
    KWR_TRY(protect_other_files(engine, options));

    packed_game game;
    kwr_status status = packed_game_read(engine, options->path, &game);
    if (status == KWR_OK) status = write_game(engine, options, &game, player.text);
    packed_game_free(engine, &game);
    return status;
}

static bool read_target(const char *name, target *out) {
    for (*out = FOR_WEB; *out <= FOR_PORTMASTER; ++*out)
        if (strcmp(name, targets[*out].name) == 0) return true;
    return kwr_complain("--target takes web, windows, linux or portmaster, not '%s'", name);
}

static bool read_option(int option, pack_options *out) {
    if (option == 'o') out->output = optarg;
    else if (option == 'd') out->dist = optarg;
    else return option == 't' && read_target(optarg, &out->target);
    return true;
}

static bool check_options(const pack_options *options) {
    if (options->dist && options->target == AS_ROM)
        return kwr_complain("--dist goes with --target");
    const char *output = options->output, *ending = targets[options->target].ending;
    if (!output || !targets[options->target].must_end || kwr_path_ends_with(output, ending) ||
        kwr_path_ends_with(output, ".zip"))
        return true;
    if (options->target == AS_ROM)
        return kwr_complain("a packed ROM's name ends with .kawara or .zip, and '%s' does not; for "
                            "a program or a page, give --target",
                            output);
    return kwr_complain("with --target %s the name ends with %s or .zip, and '%s' does not",
                        targets[options->target].name, ending, output);
}

int command_pack(int argc, char **argv) {
    static const struct option known[] = {{"output", required_argument, NULL, 'o'},
                                          {"target", required_argument, NULL, 't'},
                                          {"dist", required_argument, NULL, 'd'},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
    pack_options options = {0};
    for (int option; (option = kwr_next_option(argc, argv, "o:h", known)) != -1;) {
        if (option == 'h') puts(help);
        if (!read_option(option, &options)) return option == 'h' ? KWR_EXIT_OK : KWR_EXIT_USAGE;
    }
    if (!kwr_read_path(argc, argv, "the folder of a ROM", &options.path) ||
        !check_options(&options))
        return KWR_EXIT_USAGE;
    kwr_engine *engine = open_engine(KWR_KERNELS_BEST);
    return engine ? close_engine(engine, pack(engine, &options)) : KWR_EXIT_FAILED;
}

/* kawara saves: what was kept aside of a game's progress, and bringing it back. */
#include "platform/host/earlier_save.h"
#include "platform/host/find_rom.h"
#include "platform/system/system.h"
#include "tools/kawara/commands.h"

#include <stdio.h>

static const char help[] =
    "Usage: kawara saves ROM [OPTION]...\n\n"
    "Lists the earlier saves of a game: progress that was kept aside when the game saved over "
    "it.\n\n"
    "  --bring-back N    stores number N of that list again, and keeps the present one aside\n"
    "  --saves DIR       where the saves are (~/.local/share/kawara)";

static kwr_status list(kwr_saves *saves, uint64_t chosen) {
    uint32_t count = 0;
    KWR_TRY(kwr_saves_read(saves, NULL));
    KWR_TRY(kwr_saves_find_earlier(saves, &count));
    if (chosen) KWR_TRY(kwr_saves_bring_back(saves, (uint32_t)chosen - 1));
    if (!count) puts("No earlier save has been kept aside.");

    for (uint32_t number = 1; number <= count; number++) {
        const kwr_earlier_save *save = kwr_saves_earlier(saves, number - 1);
        char when[64];
        kwr_describe_keeping(save, when, sizeof when);
        if (!chosen) printf("%3u  %s: %s\n", (unsigned)number, when, save->records);
        else if (chosen == number) printf("Brought back: %s: %s\n", when, save->records);
    }
    return KWR_OK;
}

static bool run(const char *path, const char *folder, uint64_t chosen) {
    /* Named as a player names it, so that both find the same saves. */
    char bundled[KWR_PATH_SIZE], whole[KWR_PATH_SIZE], root[KWR_PATH_SIZE];
    kwr_machine_desc game = KWR_MACHINE_DESC;
    path = kwr_find_rom(path, bundled);
    if (!kwr_system_absolute_path(path, whole) || !kwr_rom_root(whole, root))
        return kwr_complain("%s: this is not a ROM", path);
    game.path = root;
    game.kind = kwr_game_kind_for(root);
    game.logger = kwr_log_to_terminal;
    kwr_machine *machine = NULL;
    if (kwr_machine_open(&game, &machine) != KWR_OK) return false;

    kwr_saves_desc desc = KWR_SAVES_DESC;
    kwr_saves *saves = NULL;
    desc.folder = folder;
    bool well =
        (kwr_saves_open(machine, &desc, &saves) == KWR_OK && list(saves, chosen) == KWR_OK) ||
        kwr_complain("%s", kwr_machine_error_message(machine));
    well &= kwr_saves_close(saves) == KWR_OK;
    kwr_machine_close(machine);
    return well;
}

int command_saves(int argc, char **argv) {
    static const struct option options[] = {{"bring-back", required_argument, NULL, 'b'},
                                            {"saves", required_argument, NULL, 'd'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    char usual[KWR_PATH_SIZE];
    const char *path = NULL, *folder = kwr_system_data_folder(usual) ? usual : NULL;
    uint64_t chosen = 0;
    for (int option; (option = kwr_next_option(argc, argv, "h", options)) != -1;) {
        if (option == 'h') return puts(help), KWR_EXIT_OK;
        if (option == 'd') folder = optarg;
        else if (option != 'b' || !kwr_read_count("--bring-back", optarg, 1, UINT32_MAX, &chosen))
            return KWR_EXIT_USAGE;
    }
    if (!kwr_read_path(argc, argv, "a ROM", &path)) return KWR_EXIT_USAGE;
    return run(path, folder, chosen) ? KWR_EXIT_OK : KWR_EXIT_FAILED;
}

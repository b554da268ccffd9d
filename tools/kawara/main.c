#include "platform/sdl/play.h"
#include "platform/system/program.h"
#include "tools/kawara/commands.h"
#include "tools/kawara/pack/slot.h"

#include <stdio.h>

static const struct {
    const char *name, *arguments, *summary;
    int (*run)(int argc, char **argv);
} commands[] = {
    {"new", "DIR", "write a small game to start from", command_new},
    {"check", "PATH... [--play N]", "list the problems of ROMs and maps", command_check},
    {"profile", "ROM [--input FILE]", "show where a game's time and memory go", command_profile},
    {"pack", "DIR [--target NAME]", "make a ROM one file, a page or a program", command_pack},
    {"render", "PATH -o OUT.png", "draw a map, or a frame of a ROM", command_render},
    {"saves", "ROM [--bring-back N]", "list the saves that were kept aside", command_saves},
    {"info", "PATH [--json]", "show what a map holds", command_info},
    {"export-c", "FILE -o OUT.c", "write a map, art or a sound as constants in C",
     command_export_c},
};

kwr_engine *open_engine(kwr_kernel_set kernels) {
    kwr_engine_desc desc = KWR_ENGINE_DESC;
    desc.kernels = kernels;
    desc.logger = kwr_log_to_terminal;
    kwr_engine *engine = NULL;
    if (kwr_engine_create(&desc, &engine) != KWR_OK) kwr_complain("out of memory");
    return engine;
}

int close_engine(kwr_engine *engine, kwr_status status) {
    if (status != KWR_OK && engine->message[0]) kwr_complain("%s", engine->message);
    kwr_engine_destroy(engine);
    return status == KWR_OK ? KWR_EXIT_OK : KWR_EXIT_FAILED;
}

static void print_help(void) {
    printf("Usage:\n  kawara %-30s %s\n", "[PATH] [OPTION]...", "play a ROM, or view a map");
    for (size_t i = 0; i < KWR_COUNT(commands); i++)
        printf("  kawara %s %-*s %s\n", commands[i].name, 29 - (int)strlen(commands[i].name),
               commands[i].arguments, commands[i].summary);
    puts("\nA ROM is a folder with a main.lua, or a .kawara or .zip file of one. With no PATH, a "
         "menu\n"
         "of the samples opens. Each command has its own --help. Options for playing:");
    kwr_play_options_print(true);
    puts("  Maps: arrows or drag scroll, + and - or the wheel zoom, B shows the background colour");
}

static int run(int argc, char **argv) {
    for (size_t i = 0; argc > 1 && i < KWR_COUNT(commands); i++)
        if (strcmp(argv[1], commands[i].name) == 0) return commands[i].run(argc - 1, argv + 1);
    kwr_play_options options;
    if (!kwr_play_options_read(argc, argv, &options)) return KWR_EXIT_USAGE;
    if (options.version) printf("kawara %s\n", kwr_version());
    else if (options.help) print_help();
    else return kwr_play(&options);
    return KWR_EXIT_OK;
}

int main(int argc, char **argv) {
    kwr_program_start(&argc, &argv);
    int code = is_one_file_game() ? play_one_file_game(argc, argv) : run(argc, argv);
    if (code != KWR_EXIT_OK) kwr_program_alert(kwr_last_complaint());

    if (fflush(stdout) == 0 && !ferror(stdout)) return code;
    kwr_complain("cannot write to the standard output");
    return KWR_EXIT_FAILED;
}

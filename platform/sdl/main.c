/* The main function of a game in C. It is in libkawara-player.a, and a program may bring its own.
 */
#include "platform/host/arguments.h"
#include "platform/sdl/play.h"
#include "platform/system/program.h"

#include <stdio.h>

static int run(int argc, char **argv) {
    kwr_play_options options;
    if (!kwr_play_options_read(argc, argv, &options)) return KWR_EXIT_USAGE;
    if (options.help) {
        printf("Usage: %s [OPTION]...\n\n", argv[0]);
        kwr_play_options_print(true);
    } else if (options.version) {
        printf("Built with Kawara %s\n", kwr_version());
    }
    return options.help || options.version ? KWR_EXIT_OK : kwr_play(&options);
}

int main(int argc, char **argv) {
    kwr_program_start(&argc, &argv);
    int code = run(argc, argv);
    if (code != KWR_EXIT_OK) kwr_program_alert(kwr_last_complaint());
    return code;
}

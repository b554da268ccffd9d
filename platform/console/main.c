/* The main function of kawara-console, and of a game in C that links libkawara-console.a. */
#include "platform/console/play.h"
#include "platform/host/arguments.h"

#include <stdio.h>
#include <string.h>

static void print_help(const char *program) {
    printf("Usage: %s [OPTION]... ROM|MAP\n"
           "Plays on the Linux console, through KMS or a framebuffer.\n"
           "Select with Start opens the menu. Holding them, or Ctrl+Q, quits.\n\n"
           "  --display PATH    a KMS card or a framebuffer (the first of either that works)\n"
           "  --rotate DEGREES  0, 90, 180 or 270, clockwise (what KMS says of the panel)\n"
           "  --fit             fill the screen, at a scale that need not be whole\n"
           "  --controls FILE   what the device's key and axis codes mean\n"
           "  --show-input      print those codes as they come\n"
           "  --sound NAME      an ALSA device (default)\n",
           program);
    kwr_play_options_print(false);
}

static bool read_rotation(const char *text, int *quarter_turns) {
    static const char *const degrees[] = {"0", "90", "180", "270"};
    for (*quarter_turns = 0; *quarter_turns < 4; ++*quarter_turns)
        if (strcmp(text, degrees[*quarter_turns]) == 0) return true;
    return kwr_complain("--rotate takes 0, 90, 180 or 270, not '%s'", text);
}

enum { DISPLAY = KWR_FIRST_HOST_OPTION, ROTATE, FIT, CONTROLS, SHOW_INPUT, SOUND };

static bool read_option(int option, void *user) {
    kwr_console_options *out = user;
    switch (option) {
    case DISPLAY: out->display = optarg; return true;
    case CONTROLS: out->controls = optarg; return true;
    case SOUND: out->sound = optarg; return true;
    case FIT: return out->play.fit = true;
    case SHOW_INPUT: return out->show_input = true;
    default: return read_rotation(optarg, &out->quarter_turns);
    }
}

int main(int argc, char **argv) {
    kwr_console_options options = {.sound = "default", .quarter_turns = -1};
    const kwr_host_options own = {{{"display", required_argument, NULL, DISPLAY},
                                   {"rotate", required_argument, NULL, ROTATE},
                                   {"fit", no_argument, NULL, FIT},
                                   {"controls", required_argument, NULL, CONTROLS},
                                   {"show-input", no_argument, NULL, SHOW_INPUT},
                                   {"sound", required_argument, NULL, SOUND}},
                                  read_option,
                                  &options};
    if (!kwr_play_options_read_with(argc, argv, &own, &options.play)) return KWR_EXIT_USAGE;
    options.play.no_window = true;
    if (options.play.help) print_help(argv[0]);
    else if (options.play.version) printf("Kawara %s\n", kwr_version());
    else return kwr_console_play(&options);
    return KWR_EXIT_OK;
}

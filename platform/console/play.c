#include "platform/console/play.h"

#include "platform/console/display.h"
#include "platform/console/evdev.h"
#include "platform/console/speaker.h"
#include "platform/console/terminal.h"
#include "platform/host/arguments.h"
#include "platform/host/player.h"
#include "platform/system/system.h"
#include "raster/raster.h"

#include <errno.h>

enum { MOST_PAGES = 2 };

typedef struct console {
    const kwr_console_options *options;
    kwr_mapping mapping;
    kwr_display *display;
    kwr_player *player;
    kwr_evdev devices;
    kwr_speaker *speaker;
    kwr_scaler scaler;
    int pages_to_clear; /* They may hold the console's text, or a picture of another size. */
    kwr_scaling scaling;
    kwr_console_key held;
    kwr_input typed; /* Only its text, until a step takes that. */
} console;

static bool read_mapping(const char *path, kwr_mapping *mapping) {
    kwr_engine *engine = NULL;
    kwr_mapping_init(mapping);
    if (!path) return true;
    if (kwr_engine_create(NULL, &engine) != KWR_OK) return kwr_complain("out of memory");
    bool well =
        kwr_mapping_read(engine, path, mapping) == KWR_OK || kwr_complain("%s", engine->message);
    kwr_engine_destroy(engine);
    return well;
}

static bool rescale(console *host, const kwr_manifest *manifest) {
    kwr_panel panel = host->display->panel;
    if (host->options->quarter_turns >= 0) panel.quarter_turns = host->options->quarter_turns;
    host->pages_to_clear = MOST_PAGES;
    kwr_scaler_close(&host->scaler);
    return kwr_scaler_open(&host->scaler, &panel, manifest->width, manifest->height, host->scaling,
                           host->options->play.kernels != KWR_KERNELS_SCALAR) ||
           kwr_complain("out of memory");
}

static void clear(const kwr_panel *panel, kwr_page page) {
    size_t row_bytes = (size_t)panel->width * (size_t)kwr_pixel_bytes(panel->format);
    for (int32_t y = 0; y < panel->height; y++) memset(page.pixels + y * page.pitch, 0, row_bytes);
}

static bool show(console *host, kwr_scaling scaling) {
    const kwr_manifest *manifest = kwr_player_manifest(host->player);
    const kwr_target *picture = &host->scaler.picture;
    bool kept = picture->area.width == manifest->width &&
                picture->area.height == manifest->height && host->scaling == scaling;
    host->scaling = scaling;
    if (!kept && !rescale(host, manifest)) return false;
    if (!kwr_player_draw(host->player, picture, kept)) return true;
    kwr_display *display = host->display;
    kwr_page page = display->begin(display);
    if (host->pages_to_clear) {
        host->pages_to_clear--;
        clear(&display->panel, page);
    }
    kwr_scaler_run(&host->scaler, page.pixels, page.pitch);
    return display->present(display) || kwr_complain("the screen failed: %s", strerror(errno));
}

static bool any_key_is_down(const kwr_input *input) {
    static const uint8_t none[sizeof input->keys];
    return memcmp(input->keys, none, sizeof none) != 0;
}

static bool take_input(void *user, kwr_input *out) {
    console *host = user;
    const kwr_console_key before = host->held;
    host->held =
        kwr_controllers_take(host->devices.controllers, host->devices.count, &host->mapping, out);
    out->host = KWR_HOST_FULL_SCREEN;
    /* The buttons of some handhelds are keys to the kernel, and must not type. */
    if (any_key_is_down(out)) kwr_input_add_text(out, host->typed.text);
    host->typed = (kwr_input)KWR_INPUT;

    if (host->held == before || host->held == KWR_CONSOLE_NONE) return true;
    if (host->held == KWR_CONSOLE_QUIT) kwr_player_leave(host->player);
    else kwr_player_toggle_menu(host->player);
    return false;
}

static void play_sound(void *user, const int16_t *samples) {
    console *host = user;
    if (host->speaker) kwr_speaker_play(host->speaker, samples);
}

static bool frame(console *host) {
    /* In this order, no text comes before its key. */
    kwr_terminal_read(&host->typed);
    kwr_evdev_poll(&host->devices);
    kwr_player_frame(host->player, kwr_system_now(),
                     &(kwr_player_devices){take_input, play_sound, host});

    const kwr_player_requests requests = kwr_player_take_requests(host->player);
    kwr_evdev_rumble(&host->devices, requests.game.rumble);
    return show(host, requests.scaling);
}

static bool run(console *host) {
    while (!kwr_player_is_done(host->player)) {
        kwr_system_sleep_until(kwr_player_next_frame(host->player));
        if (!frame(host)) return false;
    }
    return true;
}

static bool play_on_display(console *host) {
    const kwr_console_options *options = host->options;
    kwr_evdev_open(&host->devices, options->show_input);
    if (!options->play.mute && !kwr_player_is_viewer(host->player))
        host->speaker = kwr_speaker_open(options->sound);
    kwr_terminal_take();
    bool well = run(host);
    kwr_speaker_close(host->speaker);
    kwr_evdev_close(&host->devices);
    kwr_scaler_close(&host->scaler);
    return well;
}

int kwr_console_play(const kwr_console_options *options) {
    console host = {.options = options, .typed = KWR_INPUT};
    if (!read_mapping(options->controls, &host.mapping)) return KWR_EXIT_FAILED;
    host.player = kwr_player_open(&options->play);
    if (!host.player) return KWR_EXIT_FAILED;
    int code = KWR_EXIT_NO_DISPLAY;
    host.display = kwr_display_open(options->display, options->play.format);
    if (host.display) {
        code = play_on_display(&host) ? KWR_EXIT_OK : KWR_EXIT_FAILED;
        host.display->close(host.display);
        kwr_terminal_give_back();
    }
    int closed = kwr_player_close(host.player);
    return code == KWR_EXIT_OK ? closed : code;
}

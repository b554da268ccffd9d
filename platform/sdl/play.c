#include "platform/sdl/play.h"

#include "platform/host/arguments.h"
#include "platform/host/player.h"
#include "platform/sdl/devices.h"
#include "platform/system/system.h"

#include <string.h>

enum {
    STEP_BYTES = KWR_STEP_FRAMES * 2 * sizeof(int16_t),
    STEPS_OF_CUSHION = 2,
    MOST_STEPS_QUEUED = 8
};

typedef struct desktop {
    kwr_player *player;
    kwr_window window;
    kwr_devices devices;
    SDL_AudioDeviceID speaker;
    bool closed;
} desktop;

static SDL_AudioDeviceID open_speaker(void) {
    const SDL_AudioSpec wanted = {
        .freq = KWR_SAMPLE_RATE, .format = AUDIO_S16SYS, .channels = 2, .samples = 512};
    SDL_AudioDeviceID speaker =
        SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 ? SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0) : 0;
    if (speaker) SDL_PauseAudioDevice(speaker, 0);
    else kwr_complain("warning: there will be no sound: %s", SDL_GetError());
    return speaker;
}

/* The speaker's clock is not ours, so the queue drifts. It is put right only at its two ends. */
static void play_sound(void *user, const int16_t *samples) {
    static const uint8_t silence[STEPS_OF_CUSHION * STEP_BYTES];
    SDL_AudioDeviceID speaker = ((desktop *)user)->speaker;
    if (!speaker) return;
    Uint32 queued = SDL_GetQueuedAudioSize(speaker);
    if (queued == 0) SDL_QueueAudio(speaker, silence, sizeof silence);
    if (queued < MOST_STEPS_QUEUED * STEP_BYTES) SDL_QueueAudio(speaker, samples, STEP_BYTES);
}

/* Gives whether the key was the window's own. */
static bool handle_window_key(desktop *host, const SDL_KeyboardEvent *event) {
    SDL_Keycode key = event->keysym.sym;
    bool full_screen = key == SDLK_F11 || (key == SDLK_RETURN && event->keysym.mod & KMOD_ALT);
    bool quit = key == SDLK_q && event->keysym.mod & KMOD_CTRL;
    if (full_screen && !event->repeat)
        kwr_window_set_full_screen(&host->window, !kwr_window_is_full_screen(&host->window));
    host->closed |= quit;
    return full_screen || quit;
}

static void handle_events(desktop *host) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        host->window.exposed |=
            event.type == SDL_WINDOWEVENT || event.type == SDL_RENDER_TARGETS_RESET;
        if (event.type == SDL_QUIT) host->closed = true;
        else if (event.type == SDL_CONTROLLERBUTTONDOWN &&
                 event.cbutton.button == SDL_CONTROLLER_BUTTON_GUIDE)
            kwr_player_toggle_menu(host->player);
        else if (event.type != SDL_KEYDOWN || !handle_window_key(host, &event.key))
            kwr_devices_handle(&host->devices, &host->window, &event);
    }
}

static void follow_requests(desktop *host) {
    const kwr_player_requests requests = kwr_player_take_requests(host->player);
    kwr_devices_follow(&host->devices, &requests.game);
    if (requests.game.full_screen)
        kwr_window_set_full_screen(&host->window, requests.game.full_screen == KWR_SWITCH_ON);
    host->window.exposed |= host->window.scaling != requests.scaling;
    host->window.scaling = requests.scaling;
}

static bool show(desktop *host) {
    kwr_window *window = &host->window;
    if (!kwr_window_fit(window, kwr_player_manifest(host->player))) return false;
    if (SDL_GetWindowFlags(window->window) & SDL_WINDOW_MINIMIZED) return true;
    bool may_point = kwr_devices_may_point(&host->devices, SDL_GetCurrentVideoDriver());
    SDL_ShowCursor(may_point && !kwr_player_shows_pointer(host->player));
    if (window->gpu.gl) return kwr_window_show_on_gpu(window, host->player);
    kwr_window_present(window, kwr_player_draw(host->player, &window->target, window->kept));
    return true;
}

static bool take_input(void *user, kwr_input *out) {
    desktop *host = user;
    *out = kwr_devices_take(&host->devices);
    if (kwr_window_is_full_screen(&host->window)) out->host |= KWR_HOST_FULL_SCREEN;
    return !host->closed;
}

static bool frame(desktop *host) {
    handle_events(host);
    kwr_player_frame(host->player, kwr_system_now(),
                     &(kwr_player_devices){take_input, play_sound, host});
    follow_requests(host);
    return show(host);
}

static bool run(desktop *host) {
    while (!host->closed && !kwr_player_is_done(host->player)) {
        kwr_system_sleep_until(kwr_player_next_frame(host->player));
        if (!frame(host)) return false;
    }
    return true;
}

/* With no display, SDL falls back to a driver that shows nothing. */
static bool open_display(void) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    /* With neither variable, Wayland's library prints an error of its own as SDL passes it over. */
    if (!SDL_getenv("XDG_RUNTIME_DIR")) SDL_setenv("WAYLAND_DISPLAY", "/dev/null", 0);
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return false;
    const char *driver = SDL_GetCurrentVideoDriver(), *chosen = SDL_getenv("SDL_VIDEODRIVER");
    return (chosen && *chosen) ||
           !(strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0);
}

static int play_in_window(desktop *host, const kwr_play_options *options) {
    if (!open_display()) {
        kwr_complain("there is no display to open a window on");
        return KWR_EXIT_NO_DISPLAY;
    }
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0)
        kwr_complain("warning: pads will not work: %s", SDL_GetError());
    if (!options->mute && !kwr_player_is_viewer(host->player)) host->speaker = open_speaker();

    kwr_play_options first = *options;
    first.full_screen |= kwr_player_take_requests(host->player).game.full_screen == KWR_SWITCH_ON;
    bool well = kwr_window_open(&host->window, kwr_player_manifest(host->player), &first);
    SDL_StopTextInput();
    if (!well || !run(host)) well = kwr_complain("the window failed: %s", SDL_GetError());
    kwr_devices_close(&host->devices);
    kwr_window_close(&host->window);
    return well ? KWR_EXIT_OK : KWR_EXIT_FAILED;
}

int kwr_play(const kwr_play_options *options) {
    desktop host = {.player = kwr_player_open(options), .devices.a_on_right = options->a_on_right};
    if (!host.player) return KWR_EXIT_FAILED;
    int played = play_in_window(&host, options), closed = kwr_player_close(host.player);
    SDL_Quit();
    return played == KWR_EXIT_OK ? closed : played;
}

#include "platform/host/player.h"

#include "base/text.h"
#include "platform/host/arguments.h"
#include "platform/host/clock.h"
#include "platform/host/outlines.h"
#include "platform/host/overlay.h"
#include "platform/host/session.h"
#include "platform/host/shelf.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

enum { TICKS_A_RELOAD = 12, TICKS_A_MESSAGE = 150, TICKS_A_READING = 30, TICKS_TO_REPEAT = 20 };
enum { MOST_SESSIONS = 4, BACK_CHORD = KWR_BUTTON_SELECT | KWR_BUTTON_START };

/* From F1 on. */
typedef enum action {
    SHOW_KEYS,
    QUICK_SAVE,
    SHOW_FIGURES,
    QUICK_LOAD,
    RESTART,
    PAUSE,
    SINGLE_STEP,
    SCREENSHOT,
    REWIND,
    RETRACE,
    ACTION_COUNT
} action;

/* The worst of the latest half second. */
typedef struct reading {
    kwr_time shown, worst;
} reading;

struct kwr_player {
    kwr_play_options options;
    kwr_engine *engine;                  /* For memory, messages and the disk. */
    kwr_session sessions[MOST_SESSIONS]; /* Each was launched by the one before. */
    kwr_session *session;                /* The one that plays. */
    kwr_overlay overlay;

    uint64_t ticks, message_until;
    uint32_t held_for[ACTION_COUNT]; /* In ticks. */
    kwr_input left_over;             /* Held since another game had the input, and so ignored. */
    char message[KWR_MESSAGE_SIZE];
    char reload_error[KWR_MESSAGE_SIZE];
    bool paused, shows_keys, shows_figures;
    bool stale; /* The host's picture is not the machine's last one. */
    bool leaving, failed, save_failed;
    reading step_time, draw_time;
};

static volatile sig_atomic_t signalled;

static void note_signal(int number) { signalled = number; }

static void catch_signals(void) {
    /* A second Ctrl+C ends even a game that is stuck. */
    struct sigaction handling = {.sa_handler = note_signal, .sa_flags = (int)SA_RESETHAND};
    signalled = 0;
    sigaction(SIGINT, &handling, NULL);
    handling.sa_flags = 0;
    sigaction(SIGTERM, &handling, NULL);
    sigaction(SIGHUP, &handling, NULL);
}

const char *kwr_player_keys(void) {
    return "  F1 these keys, F3 overlay, F8 screenshot\n"
           "  F2 quick save, F4 quick load, F5 restart\n"
           "  F6 pause, F7 single step, F9 rewind (hold)\n"
           "  F10 replay the input when a script changes\n"
           "  F11 full screen, Ctrl+Q quit\n"
           "  Escape or Select+Start: back to the menu\n"
           "  Pad: arrows, Z (B), X (A), A (Y), S (X), Q (L),\n"
           "  W (R), Enter (Start), right Shift (Select)";
}

KWR_PRINTF(2, 3) static void say(kwr_player *player, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    kwr_vformat(player->message, sizeof player->message, format, arguments);
    va_end(arguments);
    player->message_until = player->ticks + TICKS_A_MESSAGE;
}

static void report(kwr_player *player, kwr_status status, const char *success) {
    say(player, "%s", status == KWR_OK ? success : player->engine->message);
    if (status != KWR_OK) kwr_complain("%s", player->engine->message);
}

kwr_player *kwr_player_open(const kwr_play_options *options) {
    kwr_player *player = calloc(1, sizeof *player);
    kwr_engine_desc desc = KWR_ENGINE_DESC;
    desc.logger = kwr_log_to_terminal;
    if (!player || kwr_engine_create(&desc, &player->engine) != KWR_OK) {
        free(player);
        kwr_complain("out of memory");
        return NULL;
    }
    kwr_path bundled;
    kwr_play_options first = player->options = *options;
    /* A game in C needs no path, and has no use for our ROMs. */
    if (!kwr_game_kind_for(NULL)) first.path = kwr_shelf_resolve(options->path, &bundled);
    player->session = player->sessions;
    catch_signals();
    if (kwr_session_open(player->session, player->engine, &first)) return player;
    kwr_engine_destroy(player->engine);
    free(player);
    return NULL;
}

int kwr_player_close(kwr_player *player) {
    bool well = !player->failed && kwr_machine_status(player->session->machine) == KWR_OK;
    for (ptrdiff_t i = player->session - player->sessions; i >= 0; i--)
        well &= kwr_session_close(&player->sessions[i]);
    kwr_overlay_free(&player->overlay);
    kwr_engine_destroy(player->engine);
    free(player);
    return well ? KWR_EXIT_OK : KWR_EXIT_FAILED;
}

const kwr_manifest *kwr_player_manifest(const kwr_player *player) {
    return kwr_machine_manifest(player->session->machine);
}

bool kwr_player_is_viewer(const kwr_player *player) { return player->session->is_viewer; }

bool kwr_player_shows_pointer(const kwr_player *player) {
    const kwr_machine *machine = player->session->machine;
    const kwr_game *game = kwr_machine_game(machine);
    return game && kwr_machine_status(machine) == KWR_OK &&
           kwr_game_get_pointer_options(game) & KWR_POINTER_VISIBLE;
}

bool kwr_player_is_done(const kwr_player *player) {
    return signalled || player->leaving ||
           (player->options.frames && player->ticks >= player->options.frames);
}

static void switch_to(kwr_player *player, kwr_session *session) {
    player->session = session;
    player->reload_error[0] = '\0';
    player->message_until = 0;
    player->paused = false;
    player->stale = true;
    memset(&player->left_over, 0xff, sizeof player->left_over);
}

void kwr_player_leave(kwr_player *player) {
    if (player->session == player->sessions) {
        player->leaving = true;
        return;
    }
    player->failed |= !kwr_session_close(player->session);
    switch_to(player, player->session - 1);
}

static void launch(kwr_player *player, const char *name) {
    kwr_session *next = player->session + 1;
    kwr_path path;
    kwr_play_options options = player->options;
    options.path = path.text;
    options.record = options.input = NULL;
    if (strchr(name, '/')) { /* A map has no screen size of its own, so it keeps the present one. */
        options.width = kwr_player_manifest(player)->width;
        options.height = kwr_player_manifest(player)->height;
    }
    if (next == player->sessions + MOST_SESSIONS)
        say(player, "Games launch each other at most %d deep", MOST_SESSIONS - 1);
    else if (!kwr_shelf_find_beside(player->session->path.text, name, &path))
        say(player, "There is no ROM named %s beside this one", name);
    else if (!kwr_session_open(next, player->engine, &options))
        say(player, "%s does not open", name);
    else switch_to(player, next);
}

static void reload(kwr_player *player) {
    kwr_session *session = player->session;
    kwr_reload outcome = KWR_RELOAD_NONE;
    if (kwr_machine_reload(session->machine, &outcome) != KWR_OK) {
        kwr_history_drop_snapshots(&session->history);
        kwr_format_text(player->reload_error, sizeof player->reload_error, "%s",
                        kwr_machine_error_message(session->machine));
    }
    if (outcome == KWR_RELOAD_NONE) return;
    player->reload_error[0] = '\0';
    kwr_history_drop_snapshots(&session->history);
    /* It starts once more, as the history has to see the save that the run begins with. */
    if (outcome == KWR_RELOAD_IN_PLACE) say(player, "Reloaded");
    else if (player->options.retrace)
        report(player, kwr_history_retrace(&session->history), "Retraced");
    else report(player, kwr_session_restart(session), "Restarted");
    kwr_log_to_terminal(NULL, KWR_LOG_INFO, player->message);
}

static void take_screenshot(kwr_player *player) {
    kwr_path path;
    kwr_status status = kwr_session_screenshot(player->session, player->options.format, &path);
    report(player, status, path.text);
    if (status == KWR_OK) printf("Wrote %s\n", path.text);
    player->stale = true;
}

static void act(kwr_player *player, action which) {
    switch (which) {
    case SHOW_KEYS: player->shows_keys ^= true; break;
    case SHOW_FIGURES: player->shows_figures ^= true; break;
    case QUICK_SAVE: report(player, kwr_session_quick_save(player->session), "Saved"); break;
    case QUICK_LOAD: report(player, kwr_session_quick_load(player->session), "Loaded"); break;
    case RESTART: report(player, kwr_session_restart(player->session), "Restarted"); break;
    case PAUSE: player->paused ^= true; break;
    case SINGLE_STEP: player->paused = true; break;
    case SCREENSHOT: take_screenshot(player); break;
    case RETRACE:
        player->options.retrace ^= true;
        say(player, "A changed script %s",
            player->options.retrace ? "replays your input" : "starts afresh");
        break;
    default: break;
    }
}

static void take_function_keys(kwr_player *player, kwr_input *input) {
    for (action which = 0; which < ACTION_COUNT; which++) {
        kwr_key key = (kwr_key)(KWR_KEY_F1 + which);
        player->held_for[which] = kwr_input_get_key(input, key) ? player->held_for[which] + 1 : 0;
        kwr_input_set_key(input, key, false);
        if (player->held_for[which] == 1) act(player, which);
    }
}

static void drop_left_overs(kwr_input *left_over, kwr_input *input) {
    for (int i = 0; i < KWR_PADS; i++)
        input->pads[i].buttons ^= left_over->pads[i].buttons &= input->pads[i].buttons;
    for (size_t i = 0; i < sizeof input->keys; i++)
        input->keys[i] ^= left_over->keys[i] &= input->keys[i];
    input->mouse.buttons ^= left_over->mouse.buttons &= input->mouse.buttons;
}

static bool asks_to_leave(const kwr_player *player, const kwr_input *input) {
    bool escape = kwr_input_get_key(input, KWR_KEY_ESCAPE);
    if (player->session == player->sessions) return escape && player->session->is_viewer;
    return escape || (input->pads[0].buttons & BACK_CHORD) == BACK_CHORD;
}

static void note_time(const kwr_player *player, reading *of, kwr_time since) {
    of->worst = kwr_max64(of->worst, kwr_clock_now() - since);
    if (player->ticks % TICKS_A_READING == 0 || !of->shown) *of = (reading){.shown = of->worst};
}

static const int16_t *advance(kwr_player *player, const kwr_input *live) {
    kwr_session *session = player->session;
    if (player->held_for[REWIND]) {
        if (kwr_history_rewind(&session->history) != KWR_OK)
            say(player, "%s", player->engine->message);
        return NULL;
    }
    uint32_t stepping = player->held_for[SINGLE_STEP];
    if (player->paused && stepping != 1 && stepping <= TICKS_TO_REPEAT) return NULL;
    if (kwr_machine_status(session->machine) != KWR_OK) return NULL;
    kwr_time began = kwr_clock_now();
    kwr_session_step(session, live);
    const int16_t *sound = kwr_machine_sound(session->machine);
    note_time(player, &player->step_time, began);
    const char *launched = kwr_machine_launched(session->machine);
    if (launched) launch(player, launched);
    return sound;
}

const int16_t *kwr_player_tick(kwr_player *player, const kwr_input *input) {
    kwr_session *session = player->session;
    kwr_input live = *input;
    player->ticks++;
    fflush(stdout); /* What the game printed, also into a pipe. */
    if (session->developing && player->ticks % TICKS_A_RELOAD == 0) reload(player);
    take_function_keys(player, &live);
    drop_left_overs(&player->left_over, &live);
    bool leaves = asks_to_leave(player, &live);
    const int16_t *sound = leaves ? NULL : advance(player, &live);
    kwr_status stored = kwr_storage_write_save(&session->storage, kwr_clock_now());
    if (stored != KWR_OK && !player->save_failed) report(player, stored, "");
    player->save_failed |= stored != KWR_OK;
    if (!leaves && !kwr_machine_has_quit(player->session->machine)) return sound;
    kwr_player_leave(player);
    return NULL;
}

/* What is shown besides the game. */
typedef struct notices {
    const char *top, *bottom;
    kwr_engine *inspected; /* NULL unless its outlines and figures are. */
    uint64_t mark;
    char figures[256];
} notices;

static void begin_notices(const kwr_player *player, notices *out) {
    kwr_machine *machine = player->session->machine;
    bool running = kwr_machine_status(machine) == KWR_OK;
    out->inspected = player->shows_figures && running ? kwr_machine_picture(machine) : NULL;
    out->top = player->shows_keys                   ? kwr_player_keys()
               : player->reload_error[0] && running ? player->reload_error
               : out->inspected                     ? out->figures
                                                    : NULL;
    out->bottom = player->ticks < player->message_until ? player->message
                  : player->paused                      ? "Paused"
                                                        : NULL;
    out->mark = out->inspected ? kwr_outlines_add(out->inspected) : 0;
}

/* After the game was drawn. With no `counts`, they are the CPU renderer's. */
static void end_notices(const kwr_player *player, notices *shown, const char *counts) {
    if (!shown->inspected) return;
    const kwr_machine *machine = player->session->machine;
    kwr_frame_stats stats = KWR_FRAME_STATS;
    char in_view[48];
    kwr_frame_get_stats(shown->inspected, &stats);
    snprintf(in_view, sizeof in_view, "%u tiles  %u sprites", (unsigned)stats.tiles,
             (unsigned)stats.sprites);
    snprintf(shown->figures, sizeof shown->figures,
             "step %.2f ms  draw %.2f ms\nengine %zu KB  script %zu KB\n%s  frame %llu",
             (double)player->step_time.shown / 1000, (double)player->draw_time.shown / 1000,
             kwr_memory_used(shown->inspected) >> 10, kwr_machine_script_bytes(machine) >> 10,
             counts ? counts : in_view, (unsigned long long)kwr_machine_step_count(machine));
    kwr_outlines_remove(shown->inspected, shown->mark);
}

static bool draw_game(kwr_player *player, const kwr_target *target, kwr_redraw redraw) {
    kwr_machine *machine = player->session->machine;
    kwr_time began = kwr_clock_now();
    bool drawn = false;
    if (kwr_machine_draw(machine, target, redraw, &drawn) != KWR_OK) {
        player->failed = player->leaving = true;
        kwr_complain("%s", kwr_machine_error_message(machine));
    }
    note_time(player, &player->draw_time, began);
    return drawn;
}

bool kwr_player_draw(kwr_player *player, const kwr_target *target, bool kept) {
    notices shown;
    begin_notices(player, &shown);
    bool whole = shown.top || shown.bottom || player->stale || !kept;
    player->stale = shown.top || shown.bottom;
    bool drawn = draw_game(player, target, whole ? KWR_REDRAW_ALL : KWR_REDRAW_CHANGES);
    end_notices(player, &shown, NULL);
    if (player->stale) kwr_overlay_draw(&player->overlay, shown.top, shown.bottom, target);
    return drawn;
}

bool kwr_player_paint(kwr_player *player, const kwr_painter *painter) {
    const kwr_manifest *manifest = kwr_player_manifest(player);
    kwr_frame_desc frame = KWR_FRAME_DESC;
    frame.area = (kwr_rect){0, 0, manifest->width, manifest->height};
    notices shown;
    begin_notices(player, &shown);
    kwr_time began = kwr_clock_now();
    kwr_engine *picture = kwr_machine_picture(player->session->machine);
    bool painted = picture && painter->draw(painter->user, picture, &frame) == KWR_OK;
    note_time(player, &player->draw_time, began);
    end_notices(player, &shown, painter->counts);
    frame.overlay = true;
    if (painted && (shown.top || shown.bottom) &&
        kwr_overlay_compose(&player->overlay, shown.top, shown.bottom, frame.area) == KWR_OK)
        painted = painter->draw(painter->user, player->overlay.engine, &frame) == KWR_OK;
    return painted;
}

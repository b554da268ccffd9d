/* A player's picture: the game, and the messages and figures over it. */
#include "platform/host/arguments.h"
#include "platform/host/player_state.h"
#include "platform/system/system.h"

#include <stdio.h>
#include <string.h>

enum { FRAMES_A_READING = 30 };

static uint32_t capped(kwr_time time) { return (uint32_t)KWR_MIN(time, UINT32_MAX); }

/* A picture with no step before it is left out, so that pausing keeps the graph to look at. */
static void note_times(kwr_player *player, kwr_time drawing_began) {
    if (!player->has_stepped) return;
    memmove(player->times, player->times + 1, sizeof player->times - sizeof *player->times);
    player->times[KWR_TIMED_FRAMES - 1] =
        (kwr_frame_time){capped(player->step_time), capped(kwr_system_now() - drawing_began)};
    player->step_time = 0;
    player->has_stepped = false;
}

/* Of the latest whole half second, so that the figures stay long enough to read. */
static kwr_frame_time worst_times(const kwr_player *player) {
    const uint64_t steps = kwr_machine_step_count(player->session->machine);
    const int end =
        KWR_TIMED_FRAMES - (steps < FRAMES_A_READING ? 0 : (int)(steps % FRAMES_A_READING));
    kwr_frame_time worst = {0, 0};
    for (int i = end - FRAMES_A_READING; i < end; i++) {
        worst.step = KWR_MAX(worst.step, player->times[i].step);
        worst.draw = KWR_MAX(worst.draw, player->times[i].draw);
    }
    return worst;
}

/* What is shown besides the game. */
typedef struct notices {
    const char *top, *bottom;
    kwr_engine *menu;
    kwr_engine *inspected; /* NULL unless its outlines and figures are. */
    char figures[256];
} notices;

static void begin_notices(kwr_player *player, notices *out) {
    kwr_machine *machine = player->session->machine;
    *out = (notices){.menu = kwr_menu_picture(player)};
    if (player->ticks < player->message_until) out->bottom = player->message;
    if (out->menu) return;

    bool running = kwr_machine_status(machine) == KWR_OK;
    out->inspected = player->shows_figures && running ? kwr_machine_picture(machine) : NULL;
    out->top = player->shows_keys                   ? kwr_player_keys()
               : player->reload_error[0] && running ? player->reload_error
               : out->inspected                     ? out->figures
                                                    : NULL;
    if (!out->bottom && player->paused) out->bottom = "Paused";
}

/* After the game was drawn. With no `counts`, they are the CPU renderer's. */
static void end_notices(const kwr_player *player, notices *shown, const char *counts) {
    if (!shown->inspected) return;
    const kwr_machine *machine = player->session->machine;
    kwr_frame_stats stats = KWR_FRAME_STATS;
    const kwr_frame_time worst = worst_times(player);
    char in_view[48];
    kwr_frame_get_stats(shown->inspected, &stats);
    snprintf(in_view, sizeof in_view, "%u tiles  %u sprites", (unsigned)stats.tiles,
             (unsigned)stats.sprites);
    snprintf(shown->figures, sizeof shown->figures,
             "step %.2f ms  draw %.2f ms\nengine %zu KB  script %zu KB\n%s  frame %llu",
             (double)worst.step / 1000, (double)worst.draw / 1000,
             kwr_memory_used(shown->inspected) >> 10, kwr_machine_script_bytes(machine) >> 10,
             counts ? counts : in_view, (unsigned long long)kwr_machine_step_count(machine));
}

static kwr_overlay_desc overlay_for(const kwr_player *player, const notices *shown) {
    kwr_overlay_desc desc = KWR_OVERLAY_DESC;
    desc.width = kwr_player_manifest(player)->width;
    desc.height = kwr_player_manifest(player)->height;
    desc.top = shown->top;
    desc.bottom = shown->bottom;
    desc.outlines_of = shown->inspected;
    desc.times = player->times;
    desc.time_count = shown->inspected ? KWR_TIMED_FRAMES : 0;
    return desc;
}

static bool draw_game(kwr_player *player, const kwr_target *target, kwr_redraw redraw) {
    kwr_machine *machine = player->session->machine;
    kwr_time began = kwr_system_now();
    bool drawn = false;
    if (kwr_machine_draw(machine, target, redraw, &drawn) != KWR_OK) {
        player->failed = player->leaving = true;
        kwr_complain("%s", kwr_machine_error_message(machine));
    }
    note_times(player, began);
    return drawn;
}

static void draw_over(kwr_engine *engine, const kwr_target *target) {
    kwr_frame_desc frame = KWR_FRAME_DESC;
    frame.format = target->format;
    frame.area = target->area;
    frame.overlay = true;
    if (kwr_prepare(engine, &frame) == KWR_OK) kwr_draw(engine, target, NULL, 0);
}

bool kwr_player_draw(kwr_player *player, const kwr_target *target, bool kept) {
    notices shown;
    begin_notices(player, &shown);
    const bool has_texts = shown.top || shown.bottom;
    const bool whole = has_texts || shown.menu || player->stale || !kept;
    player->stale = has_texts || shown.menu;

    bool drawn = draw_game(player, target, whole ? KWR_REDRAW_ALL : KWR_REDRAW_CHANGES);
    end_notices(player, &shown, NULL);
    const kwr_overlay_desc overlay = overlay_for(player, &shown);
    if (shown.menu) draw_over(shown.menu, target);
    if (has_texts) kwr_overlay_draw(player->overlay, &overlay, target);
    return drawn;
}

bool kwr_player_paint(kwr_player *player, const kwr_painter *painter) {
    const kwr_manifest *manifest = kwr_player_manifest(player);
    kwr_frame_desc frame = KWR_FRAME_DESC;
    frame.area = (kwr_rect){0, 0, manifest->width, manifest->height};
    notices shown;
    begin_notices(player, &shown);
    kwr_time began = kwr_system_now();
    kwr_engine *picture = kwr_machine_picture(player->session->machine);
    bool painted = picture && painter->draw(painter->user, picture, &frame) == KWR_OK;
    note_times(player, began);
    end_notices(player, &shown, painter->counts);

    frame.overlay = true;
    if (painted && shown.menu) painted = painter->draw(painter->user, shown.menu, &frame) == KWR_OK;
    if (!painted || (!shown.top && !shown.bottom)) return painted;

    const kwr_overlay_desc overlay = overlay_for(player, &shown);
    kwr_engine *above = kwr_overlay_compose(player->overlay, &overlay);
    return !above || painter->draw(painter->user, above, &frame) == KWR_OK;
}

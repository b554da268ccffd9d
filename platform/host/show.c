/* A player's picture: the game, and the messages and figures over it. */
#include "platform/host/arguments.h"
#include "platform/host/player_state.h"
#include "platform/system/system.h"

#include <stdio.h>

enum { TICKS_A_READING = 30 };

void kwr_player_note_time(const kwr_player *player, kwr_time_reading *of, kwr_time since) {
    kwr_time taken = kwr_system_now() - since;
    if (taken > of->worst) of->worst = taken;
    if (player->ticks % TICKS_A_READING == 0 || !of->shown)
        *of = (kwr_time_reading){.shown = of->worst};
}

/* What is shown besides the game. */
typedef struct notices {
    const char *top, *bottom;
    kwr_engine *inspected; /* NULL unless its outlines and figures are. */
    char figures[256];
} notices;

static void begin_notices(const kwr_player *player, notices *out) {
    kwr_machine *machine = player->session->machine;
    bool running = kwr_machine_status(machine) == KWR_OK;
    out->inspected = player->shows_figures && running ? kwr_machine_picture(machine) : NULL;
    out->top = player->picker.count                 ? player->picker.text
               : player->shows_keys                 ? kwr_player_keys()
               : player->reload_error[0] && running ? player->reload_error
               : out->inspected                     ? out->figures
                                                    : NULL;
    out->bottom = player->ticks < player->message_until ? player->message
                  : player->paused                      ? "Paused"
                                                        : NULL;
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
}

static kwr_overlay_desc overlay_for(const kwr_player *player, const notices *shown) {
    kwr_overlay_desc desc = KWR_OVERLAY_DESC;
    desc.width = kwr_player_manifest(player)->width;
    desc.height = kwr_player_manifest(player)->height;
    desc.top = shown->top;
    desc.bottom = shown->bottom;
    desc.outlines_of = shown->inspected;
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
    kwr_player_note_time(player, &player->draw_time, began);
    return drawn;
}

bool kwr_player_draw(kwr_player *player, const kwr_target *target, bool kept) {
    notices shown;
    begin_notices(player, &shown);
    bool whole = shown.top || shown.bottom || player->stale || !kept;
    player->stale = shown.top || shown.bottom;
    bool drawn = draw_game(player, target, whole ? KWR_REDRAW_ALL : KWR_REDRAW_CHANGES);
    end_notices(player, &shown, NULL);
    const kwr_overlay_desc overlay = overlay_for(player, &shown);
    if (player->stale) kwr_overlay_draw(player->overlay, &overlay, target);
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
    kwr_player_note_time(player, &player->draw_time, began);
    end_notices(player, &shown, painter->counts);
    if (!painted || (!shown.top && !shown.bottom)) return painted;

    const kwr_overlay_desc overlay = overlay_for(player, &shown);
    kwr_engine *above = kwr_overlay_compose(player->overlay, &overlay);
    frame.overlay = true;
    return !above || painter->draw(painter->user, above, &frame) == KWR_OK;
}

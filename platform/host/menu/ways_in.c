/* The keys and buttons that open the menu, without taking any from a game that uses them. */
#include "platform/host/player_state.h"

/* The second is for systems that end a game on the first, as PortMaster does. It also leads to the
 * earlier saves of a game that has turned the menu off. */
enum {
    MENU_CHORD = KWR_BUTTON_SELECT | KWR_BUTTON_START,
    LONG_CHORD = KWR_BUTTON_SELECT | KWR_BUTTON_L | KWR_BUTTON_R,
    TICKS_OF_A_HOLD = KWR_STEPS_PER_SECOND
};

static bool has_menu(const kwr_player *player) {
    const kwr_machine *machine = player->session->machine;
    const kwr_game *game = kwr_machine_game(machine);
    if (player->session->is_viewer) return false;
    /* A game that has failed can no longer offer a way out of its own. */
    return !game || kwr_machine_status(machine) != KWR_OK || kwr_game_menu_is_enabled(game);
}

void kwr_player_toggle_menu(kwr_player *player) {
    if (player->menu.depth) kwr_menu_close(player);
    else if (has_menu(player)) kwr_menu_open(player, kwr_main_page);
}

/* Without the menu, the same keys leave a map, or a game that another has launched. */
static void call_for_menu(kwr_player *player) {
    if (has_menu(player)) kwr_menu_open(player, kwr_main_page);
    else if (player->session != player->sessions || player->session->is_viewer)
        kwr_player_leave(player);
}

static bool any_pad_holds(const kwr_input *input, uint32_t buttons) {
    for (int i = 0; i < KWR_PADS; i++)
        if ((input->pads[i].buttons & buttons) == buttons) return true;
    return false;
}

static bool all_fingers_are_down(const kwr_input *input) {
    for (int i = 0; i < KWR_TOUCHES; i++)
        if (!input->touches[i].down) return false;
    return true;
}

static bool escape_went_down(const kwr_input *now, const kwr_input *before) {
    return kwr_input_get_key(now, KWR_KEY_ESCAPE) && !kwr_input_get_key(before, KWR_KEY_ESCAPE);
}

void kwr_menu_answer_chords(kwr_player *player, const kwr_input *before) {
    const kwr_input *now = &player->latest;
    uint32_t *menu_chord = &player->menu_chord_held_for, *long_chord = &player->long_chord_held_for;
    *menu_chord = any_pad_holds(now, MENU_CHORD) ? *menu_chord + 1 : 0;
    *long_chord = any_pad_holds(now, LONG_CHORD) ? *long_chord + 1 : 0;

    if (*menu_chord == TICKS_OF_A_HOLD && kwr_player_can_leave(player)) kwr_player_leave(player);
    else if (player->menu.depth) return;
    else if (*long_chord == TICKS_OF_A_HOLD)
        kwr_menu_open(player, has_menu(player) ? kwr_main_page : kwr_earlier_saves_page);
    else if (*menu_chord == 1) {
        const kwr_session *session = player->session;
        call_for_menu(player);
        /* Having left one game, the same hold does not leave the next. */
        if (player->session != session) *menu_chord = TICKS_OF_A_HOLD;
    } else if (escape_went_down(now, before) && kwr_input_get_key(now, KWR_KEY_SHIFT))
        call_for_menu(player);
    else if (all_fingers_are_down(now) && !all_fingers_are_down(before) && has_menu(player))
        call_for_menu(player);
}

void kwr_menu_answer_spare_keys(kwr_player *player, const kwr_input *before) {
    const kwr_requests *game = kwr_machine_requests(player->session->machine);
    kwr_input now = player->latest, earlier = *before;
    kwr_remap(&player->settings, &now);
    kwr_remap(&player->settings, &earlier);
    const bool start =
        any_pad_holds(&now, KWR_BUTTON_START) && !any_pad_holds(&earlier, KWR_BUTTON_START);

    if (escape_went_down(&now, before) && (!game->reads_escape || player->session->is_viewer))
        call_for_menu(player);
    else if (start && !game->reads_start && has_menu(player)) call_for_menu(player);
}

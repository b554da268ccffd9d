/* The menu's first page, and those on states and saves. */
#include "platform/host/earlier_save.h"
#include "platform/host/player_state.h"

#include <stdio.h>

static kwr_slots slots_of(kwr_player *player) {
    const kwr_menu_canvas *canvas = &player->menu.canvas;
    const kwr_rect size = kwr_menu_lay_out(canvas, &player->menu.view).picture_size;
    return (kwr_slots){player->session, size.width * canvas->scale, size.height * canvas->scale};
}

/* A failure leaves the menu open, so that the player can choose again. */
static void finish(kwr_player *player, const char *failure, const char *success) {
    kwr_player_report(player, failure, success);
    if (!failure) kwr_menu_close(player);
}

/* Questions. */

static void go_back(kwr_player *player, int unused) {
    (void)unused;
    kwr_menu_go_back(player);
}

static void agree(kwr_player *player, int unused) {
    (void)unused;
    kwr_menu_go_back(player);
    player->menu.question.action(player, player->menu.question.argument);
}

static void question_page(kwr_player *player, kwr_menu_view *view) {
    const kwr_menu_question *question = &player->menu.question;
    snprintf(view->title, sizeof view->title, "%s?", question->verb);
    snprintf(view->note, sizeof view->note, "%s", question->note);
    kwr_menu_add(view, "Cancel", go_back, 0);
    kwr_menu_add(view, question->verb, agree, 0);
}

static void ask(kwr_player *player, kwr_menu_question question) {
    player->menu.question = question;
    kwr_menu_enter(player, question_page);
}

/* States. */

static void save_state(kwr_player *player, int slot) {
    const kwr_slots slots = slots_of(player);
    /* A state is tied to the files as they are on the disk, so the game must have those. */
    kwr_player_reload(player);
    finish(player, kwr_slot_save(&slots, slot), "Saved");
}

static void choose_to_save(kwr_player *player, int slot) {
    if (!player->menu.slots[slot].date) save_state(player, slot);
    else ask(player, (kwr_menu_question){"Replace", "This slot holds a state.", save_state, slot});
}

static void load_state(kwr_player *player, int slot) {
    const kwr_slots slots = slots_of(player);
    finish(player, kwr_slot_load(&slots, slot), "Loaded");
}

static kwr_menu_row *add_slot(const kwr_menu *menu, kwr_menu_view *view, int slot,
                              kwr_menu_action *action) {
    kwr_menu_row *row = kwr_menu_add(view, "Undo", action, slot);
    if (slot != KWR_UNDO_SLOT) snprintf(row->label, sizeof row->label, "Slot %d", slot);
    row->picture = menu->slots[slot].picture;
    if (menu->slots[slot].date)
        kwr_describe_date(menu->slots[slot].date, row->value, sizeof row->value);
    else snprintf(row->value, sizeof row->value, "Empty");
    return row;
}

static void save_page(kwr_player *player, kwr_menu_view *view) {
    snprintf(view->title, sizeof view->title, "Save state");
    view->style = KWR_LIST_PICTURES;
    for (int slot = 1; slot <= KWR_STATE_SLOTS; slot++)
        add_slot(&player->menu, view, slot, choose_to_save);
}

static void load_page(kwr_player *player, kwr_menu_view *view) {
    const kwr_menu *menu = &player->menu;
    snprintf(view->title, sizeof view->title, "Load state");
    view->style = KWR_LIST_PICTURES;
    for (int slot = 1; slot <= KWR_STATE_SLOTS; slot++)
        add_slot(menu, view, slot, load_state)->is_disabled = !menu->slots[slot].date;
    if (menu->slots[KWR_UNDO_SLOT].date) add_slot(menu, view, KWR_UNDO_SLOT, load_state);
}

/* It starts on the slot that was saved last. */
static void show_slots(kwr_player *player, int to_load) {
    kwr_menu *menu = &player->menu;
    const kwr_slots slots = slots_of(player);
    int newest = 1;
    for (int slot = 0; slot <= KWR_STATE_SLOTS; slot++)
        menu->slots[slot] = kwr_slot_look(&slots, slot, menu->canvas.engine);
    for (int slot = 1; slot <= KWR_STATE_SLOTS; slot++)
        if (menu->slots[slot].date > menu->slots[newest].date) newest = slot;

    kwr_menu_enter(player, to_load ? load_page : save_page);
    menu->levels[menu->depth - 1].selected = newest - 1;
}

static void rewind_a_step(kwr_player *player, int unused) {
    (void)unused;
    kwr_player_rewind(player);
}

static void rewind_page(kwr_player *player, kwr_menu_view *view) {
    (void)player;
    snprintf(view->title, sizeof view->title, "Rewind");
    view->style = KWR_LIST_STRIP;
    view->while_held = rewind_a_step;
    kwr_menu_add(view, "Hold to go back in time", NULL, 0);
}

static void show_rewind(kwr_player *player, int unused) {
    (void)unused;
    kwr_menu_enter(player, rewind_page);
}

/* Earlier saves. */

static void bring_back(kwr_player *player, int index) {
    kwr_session *session = player->session;
    const kwr_slots slots = slots_of(player);
    kwr_slots_keep_for_undo(&slots);
    player->menu.has_found_earlier = false;
    const char *failure =
        kwr_session_failure(session, kwr_saves_bring_back(session->saves, (uint32_t)index));
    finish(player, failure ? failure : kwr_session_restart(session, true),
           "The earlier save is back");
}

static void choose_earlier_save(kwr_player *player, int index) {
    ask(player, (kwr_menu_question){"Bring it back",
                                    "The game restarts. What this replaces is kept here in turn.",
                                    bring_back, index});
}

void kwr_earlier_saves_page(kwr_player *player, kwr_menu_view *view) {
    kwr_menu *menu = &player->menu;
    kwr_saves *saves = player->session->saves;
    if (saves && !menu->has_found_earlier) kwr_saves_find_earlier(saves, &menu->earlier_count);
    menu->has_found_earlier = true;

    snprintf(view->title, sizeof view->title, "Earlier saves");
    if (!menu->earlier_count) {
        snprintf(view->note, sizeof view->note,
                 "There are none. If the game ever saves over newer progress, that is kept here.");
        kwr_menu_add(view, "Back", go_back, 0);
        return;
    }

    view->style = KWR_LIST_TWO_LINES;
    for (uint32_t i = 0; i < menu->earlier_count; i++) {
        const kwr_earlier_save *save = kwr_saves_earlier(saves, i);
        kwr_menu_row *row = kwr_menu_add(view, "", choose_earlier_save, (int)i);
        kwr_describe_keeping(save, row->label, sizeof row->label);
        snprintf(row->value, sizeof row->value, "%.*s", (int)sizeof row->value - 1, save->records);
    }
}

static void show_earlier_saves(kwr_player *player, int unused) {
    (void)unused;
    kwr_menu_enter(player, kwr_earlier_saves_page);
}

/* The first page. */

static void resume(kwr_player *player, int item) {
    player->chosen_item = (uint8_t)item;
    player->paused = false;
    kwr_menu_close(player);
}

static void show_options(kwr_player *player, int unused) {
    (void)unused;
    kwr_menu_enter(player, kwr_options_page);
}

static void restart(kwr_player *player, int unused) {
    const kwr_slots slots = slots_of(player);
    (void)unused;
    kwr_slots_keep_for_undo(&slots);
    kwr_history_quit(player->session->history);
    finish(player, kwr_session_restart(player->session, true), "Restarted");
}

static void quit(kwr_player *player, int unused) {
    (void)unused;
    kwr_player_leave(player);
}

static void choose_to_end(kwr_player *player, int to_quit) {
    ask(player,
        (kwr_menu_question){to_quit ? "Quit" : "Restart", "The game keeps only what it has saved.",
                            to_quit ? quit : restart, 0});
}

static void add_link(kwr_menu_view *view, const char *label, kwr_menu_action *action,
                     int argument) {
    kwr_menu_add(view, label, action, argument)->kind = KWR_ROW_LINK;
}

void kwr_main_page(kwr_player *player, kwr_menu_view *view) {
    const kwr_session *session = player->session;
    const kwr_manifest *manifest = kwr_player_manifest(player);
    const kwr_game *game = kwr_machine_game(session->machine);
    const bool is_running = game && kwr_machine_status(session->machine) == KWR_OK;
    snprintf(view->title, sizeof view->title, "%s", manifest->title);

    kwr_menu_add(view, is_running ? "Resume" : "Close", resume, 0);
    for (uint32_t item = 1; is_running && item <= KWR_MENU_ITEMS; item++)
        if (kwr_game_menu_item(game, item))
            kwr_menu_add(view, kwr_game_menu_item(game, item), resume, (int)item);

    if (manifest->state_bytes && is_running) add_link(view, "Save state", show_slots, false);
    if (manifest->state_bytes) add_link(view, "Load state", show_slots, true);
    if (manifest->state_bytes && session->rewinds) add_link(view, "Rewind", show_rewind, 0);
    add_link(view, "Options", show_options, 0);
    if (manifest->save_bytes && session->saves)
        add_link(view, "Earlier saves", show_earlier_saves, 0);

    kwr_menu_add(view, "Restart", choose_to_end, false);
    if (kwr_player_can_leave(player)) kwr_menu_add(view, "Quit", choose_to_end, true);
}

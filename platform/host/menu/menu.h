/* The menu for players. It is a stack of pages, and a page is a function that lists its rows from
 * how things stand now, so nothing that it shows can go stale. menu.c moves through the rows,
 * pages.c has what they say and do, and view.h how they look. */
#ifndef KWR_HOST_MENU_MENU_H
#define KWR_HOST_MENU_MENU_H

#include "platform/host/menu/commands.h"
#include "platform/host/menu/slots.h"
#include "platform/host/menu/view.h"

typedef void kwr_menu_page(kwr_player *player, kwr_menu_view *view);

typedef struct kwr_menu_level {
    kwr_menu_page *page;
    int selected, first;
} kwr_menu_level;

/* How a click or a touch began. */
typedef struct kwr_menu_touch {
    int row, first; /* That it landed on, and that was then at the top. */
    int32_t y;
    bool is_on_slider, has_scrolled;
} kwr_menu_touch;

/* "Quit?", with the answers "Cancel" and "Quit". */
typedef struct kwr_menu_question {
    const char *verb, *note;
    kwr_menu_action *action;
    int argument;
} kwr_menu_question;

enum { KWR_MENU_DEPTH = 4 };

/* Closed when zeroed. */
typedef struct kwr_menu {
    int depth;
    kwr_menu_level levels[KWR_MENU_DEPTH];
    kwr_menu_canvas canvas;
    kwr_menu_view view;
    kwr_menu_reader reader;
    kwr_menu_touch touch;
    int steps_of_sound; /* That are left. */
    int16_t sound[KWR_STEP_FRAMES * 2];

    /* What pages remember. */
    kwr_state_slot slots[KWR_STATE_SLOTS + 1];
    bool has_found_earlier;
    uint32_t earlier_count;
    kwr_menu_question question;
    struct {
        uint8_t *sources; /* The settings' keys or buttons. NULL unless it waits for a press. */
        int button;
        uint32_t ticks_left;
    } binding;
} kwr_menu;

/* With that page as its first. What is down now does nothing until it has been let go. */
void kwr_menu_open(kwr_player *player, kwr_menu_page *page);
void kwr_menu_close(kwr_player *player);
/* Gives KWR_STEP_FRAMES of sound, or NULL if it makes none. */
const int16_t *kwr_menu_tick(kwr_player *player, const kwr_input *input);
/* The engine whose scenes show it, or NULL while it is closed. */
kwr_engine *kwr_menu_picture(kwr_player *player);

/* ways_in.c. Both compare the player's latest input with the one before. */

/* These work in any game. They go by the real buttons, whatever those are mapped to. */
void kwr_menu_answer_chords(kwr_player *player, const kwr_input *before);
/* Escape and Start are the game's first. Only its step shows whether it has a use for them. */
void kwr_menu_answer_spare_keys(kwr_player *player, const kwr_input *before);

/* For pages. */

void kwr_menu_enter(kwr_player *player, kwr_menu_page *page);
void kwr_menu_go_back(kwr_player *player);
/* Adds a row with that label. What it gives may be a dummy, for a row that is scrolled away. */
kwr_menu_row *kwr_menu_add(kwr_menu_view *view, const char *label, kwr_menu_action *action,
                           int argument);

/* pages.c */

kwr_menu_page kwr_main_page, kwr_earlier_saves_page;

/* option_pages.c */

kwr_menu_page kwr_options_page;
/* In place of moving through rows, while `binding` waits. */
void kwr_menu_await_binding(kwr_player *player);

#endif

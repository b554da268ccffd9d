/* How a page of the menu looks: a panel with a title, a note, a list of rows and a line of hints.
 * It is drawn at the game's own resolution, by an engine that the game knows nothing of. A list
 * that is too long scrolls by whole rows. */
#ifndef KWR_HOST_MENU_VIEW_H
#define KWR_HOST_MENU_VIEW_H

#include "platform/host/player.h"

#include <kawara/input.h>
#include <kawara/layer.h>
#include <kawara/tileset.h>

#define KWR_MENU_MOST_SHOWN 20

typedef void kwr_menu_action(kwr_player *player, int argument);

typedef enum kwr_row_kind {
    KWR_ROW_ACTION, /* Its value is on the right. */
    KWR_ROW_LINK,   /* To another page. */
    KWR_ROW_CHOICE, /* Left and right change it. */
    KWR_ROW_SLIDER
} kwr_row_kind;

typedef struct kwr_menu_row {
    kwr_row_kind kind;
    char label[96], value[96];
    kwr_tileset picture;
    bool is_disabled;

    /* Choosing it calls `action`, or else steps `setting`, which is from 0 to `most`. */
    kwr_menu_action *action;
    int argument;
    uint8_t *setting, most;
} kwr_menu_row;

typedef enum kwr_list_style {
    KWR_LIST_PLAIN,
    KWR_LIST_TWO_LINES, /* The value is under the label. */
    KWR_LIST_PICTURES,  /* The same, beside a picture. */
    KWR_LIST_STRIP      /* Plain, at the foot of the screen, with the game in full view. */
} kwr_list_style;

typedef struct kwr_menu_view {
    char title[96], note[160];
    kwr_list_style style;
    int count, selected, first;
    /* From the first that shows. The last takes those that do not. */
    kwr_menu_row rows[KWR_MENU_MOST_SHOWN + 1];
    kwr_menu_action *while_held; /* Called in each tick in which a row is held down. */

    bool is_top; /* Going back closes the menu. */
    kwr_device device;
    bool right_chooses;
} kwr_menu_view;

typedef struct kwr_menu_canvas {
    kwr_engine *engine;
    kwr_layer layer;
    int32_t screen_width, screen_height;
    int32_t scale;         /* Pixels to a unit, so that large screens get large letters. */
    int32_t width, height; /* In units. */
} kwr_menu_canvas;

/* In units. */
typedef struct kwr_menu_layout {
    kwr_rect panel, header, note, list, footer;
    int32_t row_height;
    int shown;             /* How many rows fit. */
    kwr_rect slider;       /* In the first row. */
    kwr_rect picture_size; /* In a list with pictures. */
} kwr_menu_layout;

enum { KWR_MENU_INSET = 6 }; /* From the panel's side to its texts. */

/* False when out of memory. Close it either way. */
bool kwr_menu_canvas_open(kwr_menu_canvas *canvas, int32_t width, int32_t height);
void kwr_menu_canvas_close(kwr_menu_canvas *canvas);

kwr_menu_layout kwr_menu_lay_out(const kwr_menu_canvas *canvas, const kwr_menu_view *view);
/* In paint.c. Makes the canvas's scenes show the view. */
void kwr_menu_paint(const kwr_menu_canvas *canvas, const kwr_menu_view *view);

#endif

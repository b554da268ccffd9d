/* What a game asks of its host: rumble, full screen and the menu for players. A host reads all of
 * it after each step, and what comes of it returns as input, so no run depends on its host. */
#ifndef KWR_GAME_INPUT_REQUESTS_H
#define KWR_GAME_INPUT_REQUESTS_H

#include "base/io.h"

#include <kawara/machine.h>

/* Those that last, and so are state. There are none when it is zeroed. */
typedef struct kwr_standing_requests {
    kwr_rumble rumble[KWR_PADS];
    uint16_t rumble_steps[KWR_PADS]; /* That are left, with the present one. */
    bool menu_is_off;
    char menu_items[KWR_MENU_ITEMS][KWR_MENU_LABEL_MAX + 1];
} kwr_standing_requests;

/* Those that are made once. */
typedef struct kwr_passing_requests {
    kwr_switch full_screen;
    bool opens_menu;
} kwr_passing_requests;

/* For how many more steps the game counts as reading these. No game can see it, so it is no state.
 */
typedef struct kwr_interests {
    uint8_t escape, start, text;
} kwr_interests;
#define KWR_STEPS_OF_INTEREST 15

/* At the start of each step. */
void kwr_requests_advance(kwr_game *game);
void kwr_requests_transfer(kwr_io *io, kwr_standing_requests *requests);

#endif

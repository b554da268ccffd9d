#include "base/text.h"
#include "game/run.h"

void kwr_requests_advance(kwr_game *game) {
    kwr_standing_requests *standing = &game->standing;
    for (int pad = 0; pad < KWR_PADS; pad++)
        if (standing->rumble_steps[pad] && --standing->rumble_steps[pad] == 0)
            standing->rumble[pad] = (kwr_rumble){0, 0};

    /* What `load` asked for waits until the host looks, which is after the first step. */
    if (game->steps) game->passing = (kwr_passing_requests){0};

    kwr_interests *interests = &game->machine->interests;
    if (interests->escape) interests->escape--;
    if (interests->start) interests->start--;
    if (interests->text) interests->text--;
}

void kwr_requests_transfer(kwr_io *io, kwr_standing_requests *requests) {
    for (int pad = 0; pad < KWR_PADS; pad++) {
        KWR_IO(io, requests->rumble_steps[pad]);
        if (!requests->rumble_steps[pad]) continue;
        KWR_IO(io, requests->rumble[pad].heavy);
        KWR_IO(io, requests->rumble[pad].light);
    }

    kwr_io_bool(io, &requests->menu_is_off);
    for (int item = 0; item < KWR_MENU_ITEMS; item++) {
        char *label = requests->menu_items[item];
        uint8_t length = kwr_io_small(io, (unsigned)strlen(label), KWR_MENU_LABEL_MAX);
        if (length) kwr_io_bytes(io, label, length);
    }
}

const kwr_requests *kwr_machine_requests(kwr_machine *machine) {
    const kwr_game *game = machine->game;
    kwr_requests *out = &machine->requests;
    *out = (kwr_requests){0};
    if (!game || game->stopped != KWR_OK || game->quit) return out;

    out->typing = game->controls.typing;
    out->takes_text = out->typing || machine->interests.text;
    out->reads_escape = machine->interests.escape;
    out->reads_start = machine->interests.start;
    if (!machine->stepped) return out;

    out->full_screen = game->passing.full_screen;
    out->opens_menu = game->passing.opens_menu;
    memcpy(out->rumble, game->standing.rumble, sizeof out->rumble);
    return out;
}

static uint16_t motor_level(kwr_fixed strength) { return (uint16_t)kwr_min(strength, UINT16_MAX); }

kwr_status kwr_game_rumble(kwr_game *game, uint32_t pad, kwr_fixed heavy, kwr_fixed light,
                           kwr_time duration) {
    KWR_TRY(kwr_check_range(game->engine, "pad", pad, 0, KWR_PADS - 1));
    if (heavy < 0 || heavy > KWR_ONE || light < 0 || light > KWR_ONE)
        return kwr_fail(game->engine, KWR_ERR_ARGUMENT, "a rumble's strength is from 0 to 1");
    if (duration < 0 || duration > KWR_RUMBLE_MAX_DURATION)
        return kwr_fail(game->engine, KWR_ERR_ARGUMENT, "a rumble lasts from 0 to 60 seconds");

    /* The nearest count of steps, but any rumble is felt. */
    int64_t steps = (duration * KWR_STEPS_PER_SECOND + KWR_SECONDS(1) / 2) / KWR_SECONDS(1);
    game->standing.rumble_steps[pad] = (uint16_t)(duration && !steps ? 1 : steps);
    game->standing.rumble[pad] =
        duration ? (kwr_rumble){motor_level(heavy), motor_level(light)} : (kwr_rumble){0, 0};
    return KWR_OK;
}

void kwr_game_set_full_screen(kwr_game *game, bool full_screen) {
    game->passing.full_screen = full_screen ? KWR_SWITCH_ON : KWR_SWITCH_OFF;
}

void kwr_game_open_menu(kwr_game *game) { game->passing.opens_menu = true; }

void kwr_game_enable_menu(kwr_game *game, bool enabled) { game->standing.menu_is_off = !enabled; }

bool kwr_game_menu_is_enabled(const kwr_game *game) { return !game->standing.menu_is_off; }

kwr_status kwr_game_set_menu_item(kwr_game *game, uint32_t item, const char *label) {
    KWR_TRY(kwr_check_range(game->engine, "a menu's item", item, 1, KWR_MENU_ITEMS));
    if (label && (!label[0] || strlen(label) > KWR_MENU_LABEL_MAX))
        return kwr_fail(game->engine, KWR_ERR_ARGUMENT, "an item's label has 1 to %d bytes",
                        KWR_MENU_LABEL_MAX);

    char *kept = game->standing.menu_items[item - 1];
    kwr_format_text(kept, KWR_MENU_LABEL_MAX + 1, "%s", label ? label : "");
    kwr_text_make_printable(kept, false);
    return KWR_OK;
}

const char *kwr_game_menu_item(const kwr_game *game, uint32_t item) {
    if (item < 1 || item > KWR_MENU_ITEMS) return NULL;
    const char *label = game->standing.menu_items[item - 1];
    return label[0] ? label : NULL;
}

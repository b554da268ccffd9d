/* The menu's pages of settings: sound, screen, keys and buttons. */
#include "platform/host/player_state.h"

#include <stdio.h>
#include <string.h>

/* A pad has no button to spare for giving up, so waiting does that. */
enum { TICKS_TO_BIND = 5 * KWR_STEPS_PER_SECOND };

/* By bit, in the order in which a player looks for them. */
static const uint8_t listed_buttons[KWR_BUTTONS] = {4, 5, 6,  7,  8,  0,  9,  1,
                                                    3, 2, 10, 11, 12, 13, 14, 15};

static const char *label_of_bit(int bit) { return kwr_button_label((kwr_button)(1U << bit)); }

/* Pads disagree on the letters of these four. */
static const char *label_of_real_button(int bit) {
    switch (1U << bit) {
    case KWR_BUTTON_A: return "Right button";
    case KWR_BUTTON_B: return "Bottom button";
    case KWR_BUTTON_X: return "Top button";
    case KWR_BUTTON_Y: return "Left button";
    default: return label_of_bit(bit);
    }
}

static bool binds_keys(const kwr_player *player) {
    return player->menu.binding.sources == player->settings.keys;
}

static void binding_page(kwr_player *player, kwr_menu_view *view) {
    const kwr_menu *menu = &player->menu;
    snprintf(view->title, sizeof view->title, "%s", binds_keys(player) ? "Keyboard" : "Gamepad");
    snprintf(view->note, sizeof view->note, "Press a %s for %s.\nTo keep the old one, wait %u s.",
             binds_keys(player) ? "key" : "button", label_of_bit(menu->binding.button),
             (unsigned)(menu->binding.ticks_left + KWR_STEPS_PER_SECOND - 1) /
                 KWR_STEPS_PER_SECOND);
}

void kwr_menu_await_binding(kwr_player *player) {
    kwr_menu *menu = &player->menu;
    const kwr_menu_commands *commands = &menu->reader.commands;
    const int key = kwr_key_can_be_bound(commands->key) ? (int)commands->key : -1;
    const int source = binds_keys(player) ? key : commands->button;
    if (source >= 0) kwr_bind(menu->binding.sources, menu->binding.button, (uint8_t)source);

    const bool gives_up =
        commands->given & KWR_MENU_BACK || commands->lifted || --menu->binding.ticks_left == 0;
    if (source >= 0 || gives_up) kwr_menu_go_back(player);
}

static void begin_binding(kwr_player *player, uint8_t *sources, int button) {
    player->menu.binding.sources = sources;
    player->menu.binding.button = button;
    player->menu.binding.ticks_left = TICKS_TO_BIND;
    kwr_menu_enter(player, binding_page);
}

static void bind_key(kwr_player *player, int button) {
    begin_binding(player, player->settings.keys, button);
}

static void bind_button(kwr_player *player, int button) {
    begin_binding(player, player->settings.buttons, button);
}

static void reset_controls(kwr_player *player, int of_keys) {
    const kwr_player_settings defaults = kwr_default_player_settings();
    if (of_keys) memcpy(player->settings.keys, defaults.keys, KWR_BUTTONS);
    else memcpy(player->settings.buttons, defaults.buttons, KWR_BUTTONS);
}

static void list_controls(const kwr_player_settings *settings, kwr_menu_view *view, bool of_keys) {
    snprintf(view->title, sizeof view->title, "%s", of_keys ? "Keyboard" : "Gamepad");
    for (int i = 0; i < KWR_BUTTONS; i++) {
        const int bit = listed_buttons[i];
        const char *source = of_keys ? kwr_key_label((kwr_key)settings->keys[bit])
                                     : label_of_real_button(settings->buttons[bit]);
        kwr_menu_row *row =
            kwr_menu_add(view, label_of_bit(bit), of_keys ? bind_key : bind_button, bit);
        snprintf(row->value, sizeof row->value, "%s", source ? source : "None");
    }
    kwr_menu_add(view, "Reset all", reset_controls, of_keys);
}

static void keys_page(kwr_player *player, kwr_menu_view *view) {
    list_controls(&player->settings, view, true);
}

static void buttons_page(kwr_player *player, kwr_menu_view *view) {
    list_controls(&player->settings, view, false);
}

static void show_controls(kwr_player *player, int of_keys) {
    kwr_menu_enter(player, of_keys ? keys_page : buttons_page);
}

static void add_slider(kwr_menu_view *view, const char *label, uint8_t *setting) {
    kwr_menu_row *row = kwr_menu_add(view, label, NULL, 0);
    row->kind = KWR_ROW_SLIDER;
    row->setting = setting;
    row->most = KWR_FULL_VOLUME;
}

static kwr_menu_row *add_choice(kwr_menu_view *view, const char *label, const char *value,
                                uint8_t *setting, uint8_t most) {
    kwr_menu_row *row = kwr_menu_add(view, label, NULL, 0);
    row->kind = KWR_ROW_CHOICE;
    row->setting = setting;
    row->most = most;
    snprintf(row->value, sizeof row->value, "%s", value);
    return row;
}

/* The setting follows once the host has done it. */
static void switch_full_screen(kwr_player *player, int unused) {
    (void)unused;
    player->full_screen_request = player->is_full_screen ? KWR_SWITCH_OFF : KWR_SWITCH_ON;
}

void kwr_options_page(kwr_player *player, kwr_menu_view *view) {
    static const char *const scalings[] = {[KWR_SCALING_WHOLE] = "Whole pixels",
                                           [KWR_SCALING_FIT] = "Fit",
                                           [KWR_SCALING_STRETCH] = "Stretch"};
    kwr_player_settings *settings = &player->settings;
    snprintf(view->title, sizeof view->title, "Options");
    add_slider(view, "Volume", &settings->volume);
    add_slider(view, "Music", &settings->music);
    add_slider(view, "Effects", &settings->effects);

    if (!player->options.no_window)
        add_choice(view, "Full screen", player->is_full_screen ? "On" : "Off", NULL, 1)->action =
            switch_full_screen;
    add_choice(view, "Scaling", scalings[settings->scaling], &settings->scaling,
               KWR_SCALING_STRETCH);

    add_choice(view, "Rumble", settings->rumble ? "On" : "Off", &settings->rumble, 1);
    kwr_menu_add(view, "Gamepad", show_controls, false)->kind = KWR_ROW_LINK;
    if (kwr_player_manifest(player)->keyboard_pad)
        kwr_menu_add(view, "Keyboard", show_controls, true)->kind = KWR_ROW_LINK;
}

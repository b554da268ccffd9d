#include "platform/host/player_state.h"

#include <stdio.h>

enum { STEPS_A_BEEP = 5 };
enum { NO_ROW = -1, OUTSIDE = -2 /* The panel, or on its mark for going back. */ };

static kwr_menu_level *top_level(kwr_menu *menu) { return &menu->levels[menu->depth - 1]; }

kwr_menu_row *kwr_menu_add(kwr_menu_view *view, const char *label, kwr_menu_action *action,
                           int argument) {
    const int place = view->count++ - view->first;
    kwr_menu_row *row =
        &view->rows[place >= 0 && place < KWR_MENU_MOST_SHOWN ? place : KWR_MENU_MOST_SHOWN];
    *row = (kwr_menu_row){.action = action, .argument = argument};
    snprintf(row->label, sizeof row->label, "%s", label);
    return row;
}

static void list_rows(kwr_player *player) {
    kwr_menu *menu = &player->menu;
    const kwr_menu_level *level = top_level(menu);
    menu->view = (kwr_menu_view){.selected = level->selected,
                                 .first = level->first,
                                 .is_top = menu->depth == 1,
                                 .device = menu->reader.commands.device,
                                 .right_chooses = menu->reader.right_chooses};
    level->page(player, &menu->view);
}

/* Brings the view up to date, with the selected row in it. */
static kwr_menu_layout refresh(kwr_player *player) {
    kwr_menu *menu = &player->menu;
    kwr_menu_level *level = top_level(menu);
    list_rows(player);
    const kwr_menu_layout layout = kwr_menu_lay_out(&menu->canvas, &menu->view);
    const int count = menu->view.count;
    if (!count) return layout;

    level->selected = KWR_CLAMP(level->selected, 0, count - 1);
    level->first = KWR_CLAMP(level->first, level->selected - layout.shown + 1, level->selected);
    level->first = KWR_CLAMP(level->first, 0, count - layout.shown);
    list_rows(player);
    return layout;
}

void kwr_menu_enter(kwr_player *player, kwr_menu_page *page) {
    kwr_menu *menu = &player->menu;
    menu->levels[menu->depth++] = (kwr_menu_level){.page = page};
    menu->touch.row = NO_ROW;
}

void kwr_menu_go_back(kwr_player *player) {
    kwr_menu *menu = &player->menu;
    menu->binding.sources = NULL;
    menu->touch.row = NO_ROW;
    if (menu->depth > 1) menu->depth--;
    else kwr_menu_close(player);
}

void kwr_menu_open(kwr_player *player, kwr_menu_page *page) {
    kwr_menu *menu = &player->menu;
    const kwr_manifest *manifest = kwr_player_manifest(player);
    if (menu->depth) return;
    if (!kwr_menu_canvas_open(&menu->canvas, manifest->width, manifest->height)) {
        kwr_menu_canvas_close(&menu->canvas);
        kwr_player_say(player, "There is no memory for the menu");
        return;
    }

    /* Handhelds have their A on the right, and most pads for desktops at the bottom. */
    menu->reader = kwr_menu_reader_start(&player->latest, player->device,
                                         player->options.a_on_right || player->options.no_window);
    player->message_until = 0;
    kwr_menu_enter(player, page);
}

void kwr_menu_close(kwr_player *player) {
    if (!player->menu.depth) return;
    kwr_menu_canvas_close(&player->menu.canvas);
    player->menu = (kwr_menu){0};
    player->stale = true;
    kwr_player_ignore_what_is_held(player);
    kwr_player_keep_settings(player);
}

kwr_engine *kwr_menu_picture(kwr_player *player) {
    kwr_menu *menu = &player->menu;
    const kwr_manifest *manifest = kwr_player_manifest(player);
    /* A reload may change the screen's size. */
    if (menu->canvas.screen_width != manifest->width ||
        menu->canvas.screen_height != manifest->height)
        kwr_menu_close(player);
    if (!menu->depth) return NULL;

    refresh(player);
    kwr_menu_paint(&menu->canvas, &menu->view);
    return menu->canvas.engine;
}

static const kwr_menu_row *selected_row(kwr_menu *menu) {
    return &menu->view.rows[top_level(menu)->selected - menu->view.first];
}

/* `way` is -1 for left and 1 for right, or zero for choosing it. */
static void work_row(kwr_player *player, int way) {
    const kwr_menu_row row = *selected_row(&player->menu);
    const bool takes_ways = row.kind == KWR_ROW_CHOICE || row.kind == KWR_ROW_SLIDER;
    if (row.is_disabled || (way && !takes_ways)) return;

    if (row.action) row.action(player, row.argument);
    else if (row.kind == KWR_ROW_SLIDER)
        *row.setting = (uint8_t)KWR_CLAMP(*row.setting + way, 0, row.most);
    else if (row.kind == KWR_ROW_CHOICE)
        *row.setting = (uint8_t)((*row.setting + (way < 0 ? row.most : 1)) % (row.most + 1));
}

static void follow_commands(kwr_player *player) {
    kwr_menu *menu = &player->menu;
    const kwr_menu_commands *commands = &menu->reader.commands;
    const uint32_t given = commands->given;
    kwr_menu_level *level = top_level(menu);
    const int count = menu->view.count;

    if (given & KWR_MENU_CLOSE) kwr_menu_close(player);
    else if (given & KWR_MENU_BACK) kwr_menu_go_back(player);
    else if (!count) return;
    else if (given & KWR_MENU_CHOOSE) work_row(player, 0);
    else if (given & KWR_MENU_UP) level->selected = (level->selected + count - 1) % count;
    else if (given & KWR_MENU_DOWN) level->selected = (level->selected + 1) % count;
    else if (given & KWR_MENU_LEFT) work_row(player, -1);
    else if (given & KWR_MENU_RIGHT) work_row(player, 1);
    else level->selected -= commands->wheel;
}

static bool contains(kwr_rect rect, int32_t x, int32_t y) {
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

static int row_at(const kwr_menu *menu, const kwr_menu_layout *layout, int32_t x, int32_t y) {
    const kwr_rect header = layout->header;
    const kwr_rect mark = {header.x + header.width - 2 * header.height, header.y, 2 * header.height,
                           header.height};
    if (!contains(layout->panel, x, y) || contains(mark, x, y)) return OUTSIDE;
    if (!contains(layout->list, x, y)) return NO_ROW;
    return menu->view.first + (y - layout->list.y) / layout->row_height;
}

/* A drag moves the slider that it began on, or else scrolls the list. */
static void drag(kwr_menu *menu, const kwr_menu_layout *layout, int32_t x, int32_t y) {
    kwr_menu_level *level = top_level(menu);
    const kwr_menu_row *row = selected_row(menu);
    if (menu->touch.is_on_slider && row->kind == KWR_ROW_SLIDER) {
        const int32_t pitch = layout->slider.width / row->most;
        *row->setting = (uint8_t)KWR_CLAMP((x - layout->slider.x + pitch) / pitch, 0, row->most);
        return;
    }

    const int rows = (menu->touch.y - y) / layout->row_height;
    menu->touch.has_scrolled |= rows != 0;
    if (!menu->touch.has_scrolled) return;
    level->first = KWR_CLAMP(menu->touch.first + rows, 0, menu->view.count - layout->shown);
    level->selected = KWR_CLAMP(level->selected, level->first, level->first + layout->shown - 1);
}

static void follow_pointer(kwr_player *player, const kwr_menu_layout *layout) {
    kwr_menu *menu = &player->menu;
    const kwr_menu_commands *commands = &menu->reader.commands;
    const int32_t x = commands->x / menu->canvas.scale, y = commands->y / menu->canvas.scale;
    const int row = row_at(menu, layout, x, y);
    const bool hovers = commands->moved && !commands->touching && !commands->lifted;
    if (row >= 0 && (hovers || commands->landed)) top_level(menu)->selected = row;
    if (commands->landed)
        menu->touch = (kwr_menu_touch){.row = row,
                                       .first = menu->view.first,
                                       .y = y,
                                       .is_on_slider = x >= layout->slider.x - KWR_MENU_INSET};

    if (commands->touching && menu->touch.row >= 0) drag(menu, layout, x, y);
    if (!commands->lifted || row != menu->touch.row || menu->touch.has_scrolled) return;
    if (row == OUTSIDE) kwr_menu_go_back(player);
    else if (row == top_level(menu)->selected) work_row(player, 0);
}

static void follow_input(kwr_player *player, const kwr_input *input) {
    kwr_menu *menu = &player->menu;
    const kwr_menu_commands *commands = &menu->reader.commands;
    kwr_menu_read(&menu->reader, input);
    if (menu->binding.sources) {
        kwr_menu_await_binding(player);
        return;
    }

    const kwr_menu_layout layout = refresh(player);
    const bool holds_row = commands->held & (KWR_MENU_CHOOSE | KWR_MENU_LEFT) ||
                           (commands->touching && menu->touch.row >= 0);
    if (holds_row && menu->view.while_held) menu->view.while_held(player, 0);

    if (commands->given || commands->wheel) follow_commands(player);
    else follow_pointer(player, &layout);
}

/* The game is silent meanwhile, so a beep tells how loud a new volume is. */
static void beep(kwr_menu *menu, kwr_fixed gain) {
    kwr_tone_desc tone = KWR_TONE_DESC;
    kwr_voice_desc voice = KWR_VOICE_DESC;
    tone.wave = KWR_WAVE_TRIANGLE;
    tone.duration = KWR_SECONDS(STEPS_A_BEEP) / KWR_STEPS_PER_SECOND;
    voice.volume = gain;
    if (kwr_tone_play(menu->canvas.engine, &tone, &voice, NULL) == KWR_OK)
        menu->steps_of_sound = STEPS_A_BEEP;
}

const int16_t *kwr_menu_tick(kwr_player *player, const kwr_input *input) {
    kwr_menu *menu = &player->menu;
    const kwr_player_settings before = player->settings, *now = &player->settings;
    follow_input(player, input);
    if (!menu->depth) return NULL;

    if (now->volume != before.volume) beep(menu, kwr_gain_of(now, KWR_FULL_VOLUME));
    if (now->music != before.music) beep(menu, kwr_gain_of(now, now->music));
    if (now->effects != before.effects) beep(menu, kwr_gain_of(now, now->effects));
    if (!menu->steps_of_sound || kwr_step(menu->canvas.engine) != KWR_OK) return NULL;

    menu->steps_of_sound--;
    kwr_mix_step(menu->canvas.engine, menu->sound);
    return menu->sound;
}

#include "platform/host/save_picker.h"

#include "platform/host/macros.h"

#include <stdio.h>

void kwr_describe_earlier_save(const kwr_earlier_save *save, char *text, size_t size) {
    static const char *const reasons[] = {[KWR_KEPT_REWOUND] = "rewound",
                                          [KWR_KEPT_REPLACED] = "replaced",
                                          [KWR_KEPT_UNREAD] = "set aside"};
    const kwr_date date = kwr_date_of(save->date);
    char when[32] = "this session";
    if (save->date)
        snprintf(when, sizeof when, "%04d-%02d-%02d %02d:%02d", (int)date.year, date.month,
                 date.day, date.hour, date.minute);
    snprintf(text, size, "%s, %s: %s", when, reasons[save->reason], save->records);
}

static void describe(kwr_save_picker *picker, const kwr_saves *saves) {
    char about[320];
    kwr_describe_earlier_save(kwr_saves_earlier(saves, picker->chosen), about, sizeof about);
    snprintf(picker->text, sizeof picker->text,
             "Earlier save %u of %u\n%s\nLeft, right: choose   B or Escape: cancel\n"
             "A or Enter: bring it back, and restart",
             (unsigned)picker->chosen + 1, (unsigned)picker->count, about);
}

bool kwr_save_picker_open(kwr_save_picker *picker, kwr_saves *saves) {
    *picker = (kwr_save_picker){.held = UINT32_MAX};
    if (saves) kwr_saves_find_earlier(saves, &picker->count);
    if (picker->count) describe(picker, saves);
    return picker->count;
}

static uint32_t buttons_of(const kwr_input *input) {
    static const struct {
        kwr_key key;
        uint32_t button;
    } keys[] = {{KWR_KEY_LEFT, KWR_BUTTON_LEFT}, {KWR_KEY_RIGHT, KWR_BUTTON_RIGHT},
                {KWR_KEY_ENTER, KWR_BUTTON_A},   {KWR_KEY_LETTER('x'), KWR_BUTTON_A},
                {KWR_KEY_ESCAPE, KWR_BUTTON_B},  {KWR_KEY_LETTER('z'), KWR_BUTTON_B}};
    uint32_t buttons = input->pads[0].buttons;
    for (size_t i = 0; i < KWR_COUNT(keys); i++)
        if (kwr_input_get_key(input, keys[i].key)) buttons |= keys[i].button;
    return buttons;
}

bool kwr_save_picker_tick(kwr_save_picker *picker, const kwr_saves *saves, const kwr_input *input) {
    uint32_t held = buttons_of(input), pressed = held & ~picker->held;
    picker->held = held;
    if (pressed & KWR_BUTTON_RIGHT) picker->chosen = (picker->chosen + 1) % picker->count;
    if (pressed & KWR_BUTTON_LEFT)
        picker->chosen = (picker->chosen + picker->count - 1) % picker->count;
    describe(picker, saves);

    if (pressed & (KWR_BUTTON_A | KWR_BUTTON_B)) picker->count = 0;
    return pressed & KWR_BUTTON_A;
}

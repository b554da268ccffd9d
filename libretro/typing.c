#include "libretro/typing.h"

#include "libretro/frontend.h"

#include <string.h>

/* Global, as the callback has no context. */
static char typed[256];

static void hear_key(bool down, unsigned key, uint32_t character, uint16_t modifiers) {
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    const size_t length = strlen(typed);
    const size_t more = (size_t)(character > 0x7f) + (character > 0x7ff) + (character > 0xffff);
    (void)key, (void)modifiers;
    if (!down || !character || character > 0x10ffff || length + more + 1 >= sizeof typed) return;

    char *out = typed + length;
    *out++ = (char)(leads[more] | character >> 6 * more);
    for (size_t left = more; left--;) *out++ = (char)(0x80 | (character >> 6 * left & 0x3f));
    *out = '\0';
}

void kwr_typing_listen(void) {
    static const struct retro_keyboard_callback callback = {hear_key};
    typed[0] = '\0';
    kwr_frontend_ask(RETRO_ENVIRONMENT_SET_KEYBOARD_CALLBACK, &callback);
}

void kwr_typing_take(kwr_input *input) {
    const char *rest = input ? typed + kwr_input_add_text(input, typed) : "";
    memmove(typed, rest, strlen(rest) + 1);
}

/* What a player means by their input, in the menu. It goes by the real buttons and by fixed keys,
 * so no remapping can shut a player out. */
#ifndef KWR_HOST_MENU_COMMANDS_H
#define KWR_HOST_MENU_COMMANDS_H

#include <kawara/input.h>

/* Bits. */
enum {
    KWR_MENU_UP = 1 << 0,
    KWR_MENU_DOWN = 1 << 1,
    KWR_MENU_LEFT = 1 << 2,
    KWR_MENU_RIGHT = 1 << 3,
    KWR_MENU_CHOOSE = 1 << 4,
    KWR_MENU_BACK = 1 << 5,
    KWR_MENU_CLOSE = 1 << 6
};

typedef struct kwr_menu_commands {
    uint32_t given, held; /* A direction that is held is given again and again. */
    kwr_key key;          /* One that went down, if any. */
    int button;           /* The same as a bit of a pad, or -1. */
    kwr_device device;

    /* The mouse or the first finger, in the screen's pixels. */
    int32_t x, y, wheel;
    bool moved, landed, touching, lifted;
} kwr_menu_commands;

typedef struct kwr_menu_reader {
    bool right_chooses; /* Of the pad's face buttons. Otherwise the bottom one does. */
    kwr_input before;
    uint32_t steps_held;
    kwr_menu_commands commands;
} kwr_menu_reader;

/* What `held` has down counts only once it has been let go. */
kwr_menu_reader kwr_menu_reader_start(const kwr_input *held, kwr_device device, bool right_chooses);
/* Brings `commands` up to date, once in each tick. */
void kwr_menu_read(kwr_menu_reader *reader, const kwr_input *input);

#endif

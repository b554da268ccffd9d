/* What a player has chosen in the menu, and the file that keeps it (see docs/menu.md). */
#ifndef KWR_HOST_SETTINGS_H
#define KWR_HOST_SETTINGS_H

#include <kawara/input.h>

#define KWR_FULL_VOLUME 10

typedef struct kwr_player_settings {
    uint8_t volume, music, effects; /* Up to KWR_FULL_VOLUME. */
    uint8_t full_screen, rumble;    /* 0 or 1. */
    uint8_t scaling;                /* A kwr_scaling. */
    /* For each of the game's buttons, by bit: its key, and the bit of the real button that presses
     * it. No key or real button has two. */
    uint8_t keys[KWR_BUTTONS], buttons[KWR_BUTTONS];
} kwr_player_settings;

kwr_player_settings kwr_default_player_settings(void);
/* Changes what the file names, if there is one. A line that it cannot read gets a warning. */
void kwr_player_settings_read(kwr_player_settings *settings, const char *path);
/* Gives NULL, or why it failed. */
const char *kwr_player_settings_write(const kwr_player_settings *settings, const char *path);

/* Gives a button a new source in `keys` or `buttons`. Whichever had that gets the old one. */
void kwr_bind(uint8_t sources[KWR_BUTTONS], int button, uint8_t source);
/* Escape and the function keys work the player. */
bool kwr_key_can_be_bound(kwr_key key);
/* From what the devices gave to what the game should get. */
void kwr_remap(const kwr_player_settings *settings, kwr_input *input);
/* The factor for a volume, under the overall one. */
kwr_fixed kwr_gain_of(const kwr_player_settings *settings, uint8_t volume);

#endif

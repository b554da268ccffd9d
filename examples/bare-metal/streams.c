/* A board of three files in the current folder. Each frame reads a byte from "buttons", and adds to
 * "screen" and "sound". They can be recordings, or pipes to tools/boards/panel.c. */
#include "streams.h"

#include "board.h"

static intptr_t buttons_stream, screen_stream, sound_stream;
static bool opened, failed;

bool board_next_frame(uint8_t *buttons) {
    if (!opened) {
        buttons_stream = stream_open("buttons", false);
        screen_stream = stream_open("screen", true);
        sound_stream = stream_open("sound", true);
        opened = true;
        failed = buttons_stream == -1 || screen_stream == -1 || sound_stream == -1;
        if (failed) board_print("cannot open the files buttons, screen and sound\n");
    }
    return !failed && stream_read(buttons_stream, buttons, 1);
}

void board_show(const uint16_t *pixels) {
    failed |= !stream_write(screen_stream, pixels, sizeof(uint16_t[BOARD_BAND_ROWS][BOARD_WIDTH]));
}

void board_play(const int16_t *samples, uint32_t count) {
    failed |= !stream_write(sound_stream, samples, count * sizeof *samples);
}

/* In place of a display: hashes every pixel of every frame, on a board and on a desktop alike. */
#include "board.h"
#include "demo.h"
#include "pool.h"

enum { FRAMES = 120 };

static uint32_t hash = 2166136261U;

void show_band(const uint16_t *pixels, int32_t top) {
    for (int i = 0; i < DEMO_WIDTH * DEMO_BAND_ROWS; i++) hash = (hash ^ pixels[i]) * 16777619U;
    hash = (hash ^ hash >> 16) + (uint32_t)top;
}

void print_number(const char *label, uint32_t value) {
    char digits[12] = {[10] = '\n'}, *first = digits + 10;
    do *--first = (char)('0' + value % 10);
    while (value /= 10);
    board_print(label);
    board_print(first);
}

int main(void) {
    const char *failure = run_demo(FRAMES);
    if (failure) {
        board_print(failure);
        board_print("\n");
        return 1;
    }
    print_number("hash ", hash);
    print_number("pool ", (uint32_t)pool_peak());
    return 0;
}

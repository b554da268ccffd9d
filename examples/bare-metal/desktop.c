/* In place of cortex_m.c, to run the same programs on a desktop. */
#include "board.h"
#include "streams.h"

#include <stdio.h>

intptr_t stream_open(const char *name, bool writes) {
    FILE *file = fopen(name, writes ? "wb" : "rb");
    return file ? (intptr_t)file : -1;
}

bool stream_read(intptr_t stream, void *bytes, size_t count) {
    return fread(bytes, 1, count, (FILE *)stream) == count;
}

bool stream_write(intptr_t stream, const void *bytes, size_t count) {
    return fwrite(bytes, 1, count, (FILE *)stream) == count && fflush((FILE *)stream) == 0;
}

void board_print(const char *text) { fputs(text, stdout); }

uint32_t board_ticks(void) { return 0; }

#include "samples.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char scratch[] = "/tmp/kawara-test-XXXXXX";

void open_samples(void) {
    open_engine();
    OK(kwr_files_set_root(engine, SAMPLES));
}

void open_scratch(void) {
    open_engine();
    CHECK(mkdtemp(scratch) && chdir(scratch) == 0);
}

void close_scratch(void) {
    close_engine();
    CHECK(system(text_of("rm -r %s", scratch)) == 0);
}

const char *text_of(const char *format, ...) {
    static char buffers[8][4096];
    static int turn;
    char *text = buffers[turn++ % 8];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof buffers[0], format, arguments);
    va_end(arguments);
    return text;
}

kwr_bytes contents_of(const char *path) {
    static char pool[4 << 20];
    static size_t used;
    kwr_bytes file;
    OK(kwr_file_read_all(engine, path, sizeof pool - used - 8, &file));
    kwr_bytes copy = {memcpy(pool + used, file.data, file.size), file.size};
    used += (file.size + 8) & ~(size_t)7;
    kwr_free(engine, file.data);
    return copy;
}

void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

void serve(const char *path, const void *bytes, size_t size) {
    static kwr_memory_file files[16];
    static uint32_t count;
    uint32_t at = 0;
    while (at < count && strcmp(files[at].path, path) != 0) at++;
    CHECK(at < KWR_COUNT(files));
    files[at] = (kwr_memory_file){path, bytes, size};
    count += at == count;
    OK(kwr_files_set_memory(engine, files, count));
}

void serve_text(const char *path, const char *text) { serve(path, text, strlen(text)); }

void check_running_out_of_memory(kwr_status (*load)(void)) {
    for (long allowed = 0;; allowed++) {
        fail_allocation_after(engine, allowed);
        kwr_status status = load();
        fail_allocation_after(engine, -1);
        if (status == KWR_OK && allowed > 0) return;
        FAILS(status, KWR_ERR_MEMORY, "memory");
    }
}

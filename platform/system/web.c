/* The system of a web page: the browser's clocks, no threads, and the files of web_disk.c. */
#include "platform/system/web.h"

#include "base/number.h"
#include "platform/system/system.h"

#include <stdio.h>

KWR_IMPORT("now") double page_milliseconds(void);
KWR_IMPORT("date") double page_local_seconds(void);
KWR_IMPORT("random") uint32_t page_random(void);

kwr_time kwr_system_now(void) { return (kwr_time)(page_milliseconds() * 1000); }

int64_t kwr_system_date(void) { return (int64_t)page_local_seconds(); }

uint64_t kwr_system_seed(void) { return (uint64_t)page_random() << 32 | page_random() | 1; }

/* A page is told that it is closing, and has no signals. */
void kwr_system_catch_quit(void) {}
bool kwr_system_asked_to_quit(void) { return false; }

bool kwr_system_absolute_path(const char *path, char out[KWR_PATH_SIZE]) {
    return (unsigned)snprintf(out, KWR_PATH_SIZE, "%s%s", *path == '/' ? "" : "/", path) <
           KWR_PATH_SIZE;
}

bool kwr_system_program_path(char out[KWR_PATH_SIZE]) {
    out[0] = '\0';
    return false;
}

/* The one folder that the page keeps in the browser's storage. */
bool kwr_system_data_folder(char out[KWR_PATH_SIZE]) {
    return kwr_system_absolute_path("saves", out);
}

#include "platform/system/program.h"

#include <sys/stat.h>

void kwr_program_start(int *argc, char ***argv) { (void)argc, (void)argv; }

void kwr_program_alert(const char *text) { (void)text; }

void kwr_program_make_runnable(const char *path) {
    struct stat about;
    if (stat(path, &about) == 0 && S_ISREG(about.st_mode))
        chmod(path, (about.st_mode & 0777) | (about.st_mode & 0444) >> 2);
}

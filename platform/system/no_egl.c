/* In place of platform/gl/headless.c on Windows and macOS, where GL needs a window. */
#include "platform/gl/headless.h"

#include <stdio.h>

bool kwr_headless_open(kwr_headless *headless, kwr_gl_flavor flavor, kwr_gl_reason *why) {
    (void)flavor;
    *headless = (kwr_headless){0};
    snprintf(why->text, sizeof why->text, "only Linux can draw with GL and no window");
    return false;
}

void kwr_headless_close(kwr_headless *headless) { (void)headless; }

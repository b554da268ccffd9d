#include "platform/console/display.h"

#include "platform/host/arguments.h"

#include <stdio.h>
#include <unistd.h>

enum { MOST_CARDS = 8 };

static kwr_display *open_named(const char *path, kwr_format format) {
    const char *not_card = NULL, *not_framebuffer = NULL;
    kwr_display *display = kwr_kms_open(path, format, &not_card);
    if (!display) display = kwr_fbdev_open(path, &not_framebuffer);
    if (display) return display;
    if (strcmp(not_card, not_framebuffer) == 0) kwr_complain("%s: %s", path, not_card);
    else
        kwr_complain("%s: as a KMS card, %s; as a framebuffer, %s", path, not_card,
                     not_framebuffer);
    return NULL;
}

kwr_display *kwr_display_open(const char *path, kwr_format format) {
    if (path) return open_named(path, format);
    const char *no_card = "there is no /dev/dri/card0", *no_framebuffer = NULL;
    kwr_display *display = NULL;
    for (int number = 0; number < MOST_CARDS && !display; number++) {
        char card[32];
        snprintf(card, sizeof card, "/dev/dri/card%d", number);
        if (access(card, F_OK) == 0) display = kwr_kms_open(card, format, &no_card);
    }
    if (!display) display = kwr_fbdev_open("/dev/fb0", &no_framebuffer);
    if (!display)
        kwr_complain("there is no screen to use (KMS: %s; /dev/fb0: %s)", no_card, no_framebuffer);
    return display;
}

/* A screen with no window system: KMS dumb buffers, or a framebuffer device. */
#ifndef KWR_CONSOLE_DISPLAY_H
#define KWR_CONSOLE_DISPLAY_H

#include "platform/console/scaler.h"

typedef struct kwr_page {
    uint8_t *pixels;
    ptrdiff_t pitch;
} kwr_page;

/* The start of each kind's own struct. */
typedef struct kwr_display {
    kwr_panel panel;
    /* Waits until a page may be written. There are at most two. */
    kwr_page (*begin)(struct kwr_display *display);
    /* A failure leaves errno set. */
    bool (*present)(struct kwr_display *display);
    /* Puts back what was there before, and frees it. */
    void (*close)(struct kwr_display *display);
} kwr_display;

/* NULL sets `why`. `format` is a wish: the panel says what was granted. */
kwr_display *kwr_kms_open(const char *path, kwr_format format, const char **why);
kwr_display *kwr_fbdev_open(const char *path, const char **why);

/* With no path, the first card that drives a screen, else the first framebuffer. NULL after saying
 * why. */
kwr_display *kwr_display_open(const char *path, kwr_format format);

#endif

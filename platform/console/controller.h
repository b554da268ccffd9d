/* What one input device is doing, worked out from its events, and what that means to a game. */
#ifndef KWR_CONSOLE_CONTROLLER_H
#define KWR_CONSOLE_CONTROLLER_H

#include "platform/console/mapping.h"

#define KWR_LONG_BITS (8 * sizeof(long))

/* As the kernel gives it. */
typedef struct kwr_code_set {
    unsigned long words[KEY_CNT / KWR_LONG_BITS];
} kwr_code_set;

static inline bool kwr_code_in(const kwr_code_set *set, unsigned code) {
    return set->words[code / KWR_LONG_BITS] >> code % KWR_LONG_BITS & 1;
}

typedef struct kwr_controller {
    int pad;         /* The one that it works. */
    bool x_is_north; /* As on Xbox pads, whose driver goes by the letters and not by the places. */
    kwr_code_set held;
    kwr_code_set tapped;                /* Since the last step, so that a short press counts. */
    struct input_absinfo axes[ABS_CNT]; /* One with no range is not there. */
} kwr_controller;

void kwr_controller_note(kwr_controller *controller, const struct input_event *event);

/* What is held that is the host's own. */
typedef enum kwr_console_key {
    KWR_CONSOLE_NONE,
    KWR_CONSOLE_QUIT, /* The mapping's chord, or Ctrl+Q. */
    KWR_CONSOLE_MENU  /* A pad's Guide or Home. */
} kwr_console_key;

/* One step's input from all of them. */
kwr_console_key kwr_controllers_take(kwr_controller *controllers, int count,
                                     const kwr_mapping *mapping, kwr_input *out);

#endif

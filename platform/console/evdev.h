/* The keyboards and pads in /dev/input, as they come and go. */
#ifndef KWR_CONSOLE_EVDEV_H
#define KWR_CONSOLE_EVDEV_H

#include "platform/console/controller.h"

#include <kawara/machine.h>

#define KWR_EVDEV_MAX 16

typedef struct kwr_evdev_file {
    int fd, number;
    bool is_gamepad; /* Has a pad to itself. The others all work pad 0. */
    bool can_rumble;
    int16_t effect; /* The kernel's number for its rumble, or -1. */
    kwr_rumble rumble;
} kwr_evdev_file;

typedef struct kwr_evdev {
    bool verbose; /* Prints each device and each event. */
    int watch, count;
    kwr_evdev_file files[KWR_EVDEV_MAX];
    kwr_controller controllers[KWR_EVDEV_MAX];
} kwr_evdev;

/* Warns if it finds none. */
void kwr_evdev_open(kwr_evdev *devices, bool verbose);
/* Brings the controllers up to date, without waiting. */
void kwr_evdev_poll(kwr_evdev *devices);
/* Closing a device stops its rumble too. */
void kwr_evdev_rumble(kwr_evdev *devices, const kwr_rumble rumble[KWR_PADS]);
void kwr_evdev_close(kwr_evdev *devices);

#endif

/* What the kernel's key and axis codes mean. The file's format is in docs/formats.md. */
#ifndef KWR_CONSOLE_MAPPING_H
#define KWR_CONSOLE_MAPPING_H

#include "base/engine.h"

#include <kawara/input.h>
#include <linux/input.h>

#define KWR_CHORD_MAX 4

typedef enum kwr_axis_role {
    KWR_AXIS_NONE,
    KWR_AXIS_LEFT_X,
    KWR_AXIS_LEFT_Y,
    KWR_AXIS_RIGHT_X,
    KWR_AXIS_RIGHT_Y,
    KWR_AXIS_DPAD_X,
    KWR_AXIS_DPAD_Y,
    KWR_AXIS_L2,
    KWR_AXIS_R2,
    KWR_AXIS_ROLE_COUNT
} kwr_axis_role;

typedef struct kwr_axis_use {
    uint8_t role;
    bool inverted;
} kwr_axis_use;

typedef struct kwr_mapping {
    uint16_t buttons[KEY_CNT]; /* A code with none is a key of the keyboard, if anything. */
    kwr_axis_use axes[ABS_CNT];
    uint16_t chord[KWR_CHORD_MAX]; /* Codes that quit when held together. */
    int chord_length;
} kwr_mapping;

/* The kernel's standard gamepad. */
void kwr_mapping_init(kwr_mapping *mapping);
/* Changes what the file names, or on failure nothing. */
kwr_status kwr_mapping_read(kwr_engine *engine, const char *path, kwr_mapping *mapping);

kwr_key kwr_key_of_code(unsigned code);

#endif

/* The core's options. */
#ifndef KWR_LIBRETRO_SETTINGS_H
#define KWR_LIBRETRO_SETTINGS_H

#include <kawara/render.h>

typedef struct kwr_settings {
    /* These count when content is loaded. */
    kwr_format format;
    bool gl;
    uint32_t threads;
    int32_t map_width, map_height;
    /* These count at once. */
    bool duping, keyboard, pointer;
} kwr_settings;

/* In the newest form that the frontend knows. */
void kwr_settings_declare(void);
/* A value that is missing or unknown is the default. */
kwr_settings kwr_settings_read(void);

#endif

/* The core's options. */
#ifndef KWR_LIBRETRO_SETTINGS_H
#define KWR_LIBRETRO_SETTINGS_H

#include <kawara/render.h>

typedef struct kwr_settings {
    /* These count when content is loaded. */
    kwr_format format;
    bool gl, fresh_seed;
    uint32_t threads;
    int32_t map_width, map_height;
    /* These count at once. */
    bool duping, keyboard, pointer;
    uint32_t earlier_save; /* From 1. Only a change of it counts. */
} kwr_settings;

/* In the newest form that the frontend knows. */
void kwr_settings_declare(void);
/* A value that is missing or unknown is the default. */
kwr_settings kwr_settings_read(void);
/* Where the frontend lets a core do that. */
void kwr_settings_clear_earlier_save(void);

#endif

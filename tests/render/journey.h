/* Seeded scenes that each invite one of the renderer's shortcuts, and seeded things that then
 * happen to them. The same seed gives the same journey in any engine. */
#ifndef TESTS_RENDER_JOURNEY_H
#define TESTS_RENDER_JOURNEY_H

#include "plan.h"

enum { JOURNEY_WIDTH = 203, JOURNEY_HEIGHT = 141, JOURNEY_STEPS = 12 };

typedef enum theme {
    THEME_CHUNKS,
    THEME_RESAMPLE,
    THEME_FLOOR,
    THEME_RECOLOR,
    THEME_INDEXED,
    THEME_FILTERS,
    THEME_BULK
} theme;

typedef struct journey {
    built on;
    theme theme;
    kwr_random dice;
    int layer_count;
    plan_kind kinds[LAYERS];
    kwr_point speed;
    kwr_palette palettes[2];
    kwr_filter filter;
    kwr_layer floor;
} journey;

journey start_journey(theme which, uint32_t seed, const kwr_engine_desc *desc);
/* Moves the camera on, perhaps changes something else, and steps the engine. */
void travel(journey *trip);

#endif

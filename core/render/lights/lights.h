/* A light layer's pass. Preparing turns each light in view into a small table (raster/lights), with
 * a bit for each pixel that is in shadow. Drawing adds the tables up on a strip of rows, which
 * stays in the CPU's cache, and multiplies the target by that strip.
 *
 * A table counts from the light's own corner, and is made again only if it would differ. So a lamp
 * that stands still costs little to prepare, even while the camera scrolls. */
#ifndef KWR_RENDER_LIGHTS_H
#define KWR_RENDER_LIGHTS_H

#include "raster/lights/lights.h"
#include "render/layers.h"
#include "scene/lights/light.h"

/* All that a light's table depends on, but for its shadows. It has no padding. */
typedef struct kwr_light_shape {
    kwr_point center; /* From the corner of its bounds, in screen pixels. */
    kwr_coord radius;
    int32_t width, height;
    kwr_fixed zoom, falloff, intensity;
    kwr_rotation rotation; /* Of the view. */
    kwr_angle angle, spread;
    kwr_rgb color;
    int32_t steps;
    uint16_t in_wall; /* As in kwr_shadow_edges. */
    uint16_t dither;  /* Zero, or 16 plus the place of its corner in the pattern. */
} kwr_light_shape;

typedef struct kwr_traced_light {
    kwr_bounds bounds;
    uint64_t key; /* Of what the table was made from, or zero. */
    kwr_light_table table;
    KWR_ARRAY(uint32_t)
    memory; /* The table's shadow, columns and rows, and in a wall room for a second shadow. */
} kwr_traced_light;

/* Where the sides of a shadow cross a row: its first pixel, and the one after its last. */
typedef struct kwr_shadow_span {
    int32_t left, right;
} kwr_shadow_span;

typedef struct kwr_lighting {
    kwr_pass_part part;
    kwr_engine *engine;
    uint32_t ambient;                   /* Opaque. */
    KWR_ARRAY(kwr_traced_light) lights; /* Those past `shown` keep their memory. */
    uint32_t shown;
    KWR_ARRAY(uint32_t) strips; /* One for each worker. */
    int32_t strip_pitch, strip_rows;

    /* Working memory. */
    kwr_shadow_edges edges;
    KWR_ARRAY(kwr_shadow_span) spans;
} kwr_lighting;

/* Makes the table, with no shadows. False when out of memory. */
bool kwr_trace_light(kwr_engine *engine, const kwr_light_shape *shape, kwr_traced_light *light);
/* Then shades what is outside its cone, and behind the lighting's edges. Likewise. */
bool kwr_trace_shadows(kwr_lighting *lighting, const kwr_light_shape *shape,
                       kwr_traced_light *light);

void kwr_draw_lighting(const kwr_pass *pass, const kwr_kernels *kernels,
                       const kwr_pixel_surface *surface, uint32_t worker);

#endif

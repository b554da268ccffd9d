/* The general way to draw a quad: a piece of a row at a time is fetched, tinted and blended. The
 * SIMD sets have fused loops for the common cases, and leave the rest to this. */
#ifndef KWR_RASTER_STAGES_H
#define KWR_RASTER_STAGES_H

#include "raster/raster.h"

/* Blends `count` colours, each times the premultiplied `tint`, into a row of the target. */
typedef void (*kwr_row_blender)(uint8_t *to, const uint32_t *from, int32_t count, uint32_t tint,
                                kwr_blend blend);

void kwr_draw_any_quad(const kwr_pixel_surface *surface, const kwr_quad *quad, kwr_blend blend,
                       int bytes, kwr_row_blender blend_row);
void kwr_fill_in_stages(const kwr_pixel_surface *surface, uint32_t color, kwr_blend blend,
                        int bytes, kwr_row_blender blend_row);

#endif

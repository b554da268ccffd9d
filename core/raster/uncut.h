/* Tints and alphas that leave the range of a byte, as a member's do when an ease overshoots. */
#ifndef KWR_RASTER_UNCUT_H
#define KWR_RASTER_UNCUT_H

#include "raster/raster.h"

/* Tints a texel by a colour of a KWR_QUAD_UNCUT quad. Only the result is cut, so its channels may
 * pass its alpha. */
uint32_t kwr_tint_uncut(uint32_t texel, kwr_color color, const kwr_quad *quad);

#endif

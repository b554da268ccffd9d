#ifndef KWR_RASTER_SWAP_H
#define KWR_RASTER_SWAP_H

#include "raster/raster.h"

/* Exchanges the two bytes of every RGB565 pixel in the clip. */
void kwr_swap_565(const kwr_pixel_surface *surface);

#endif

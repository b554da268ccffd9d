#ifndef KWR_RENDER_ROUNDED_H
#define KWR_RENDER_ROUNDED_H

#include "render/pass.h"

/* Past this length of a side, rounding one corner does as well as rounding all. */
#define KWR_ROUNDED_SIDE_MAX KWR_PIXELS(2048)

/* Adds a cached tile that lies from `corner` along two turned sides, with each of its corners moved
 * to the nearest whole pixel. */
void kwr_pass_add_rounded(kwr_pass *pass, kwr_cached_tile *cached, kwr_point corner,
                          kwr_point across, kwr_point down, kwr_paint paint);

#endif

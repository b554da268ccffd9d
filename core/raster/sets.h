/* The kernel sets that this build has. Each is chosen by the compiler's own macros, so no file
 * needs flags of its own. Define KWR_NO_SIMD to leave out all but the scalar one. */
#ifndef KWR_RASTER_SETS_H
#define KWR_RASTER_SETS_H

#include "raster/raster.h"

/* The scalar set fills in every kernel, and the others replace those that they do faster. */
void kwr_use_scalar(kwr_format format, kwr_kernels *kernels);

/* A set writes its loops once, as the inline functions blit_list and quad_list. These make a kernel
 * of one, for which the compiler drops all that the constants rule out. */
#define KWR_BLIT_KERNEL(name, op, format) \
    static void name(const kwr_surface *surface, const kwr_blit_shape *shape, \
                     const kwr_blit *blits, uint32_t count) { \
        blit_list(surface, shape, blits, count, op, format); \
    }
#define KWR_QUAD_KERNEL(name, format) \
    static void name(const kwr_surface *surface, const kwr_quad *quads, uint32_t count, \
                     kwr_blend blend) { \
        quad_list(surface, quads, count, blend, format); \
    }

#endif

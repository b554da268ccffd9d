/* The kernel sets that this build has. The compiler's own macros choose them, so no file needs
 * flags of its own. Define KWR_NO_SIMD to leave out all but the scalar one. */
#ifndef KWR_RASTER_SETS_H
#define KWR_RASTER_SETS_H

#include "raster/raster.h"

#if defined __GNUC__ && !defined KWR_NO_SIMD && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#if defined __wasm_simd128__
#define KWR_HAS_WASM /* Which runs the SSE2 kernels. */
#elif defined __SSE2__
#define KWR_HAS_X86
#elif defined __ARM_NEON
#define KWR_HAS_NEON
/* gcc can build NEON code for an ARMv7 that may lack it, and Linux can say whether it does. */
#elif defined __ARM_FP && __ARM_ARCH >= 7 && __ARM_ARCH_PROFILE == 'A' && !defined __clang__ && \
    defined __linux__ && __STDC_HOSTED__ && defined __has_include
#if __has_include(<sys/auxv.h>)
#define KWR_HAS_NEON
#endif
#endif
#endif

kwr_kernels kwr_scalar_kernels(kwr_format format);
kwr_kernels kwr_sse2_kernels(kwr_format format);
kwr_kernels kwr_avx2_kernels(kwr_format format);
uint64_t kwr_avx2_cover(const kwr_coverage *on, const kwr_blit_shape *shape,
                        const kwr_blit *nearest, uint32_t count);
kwr_kernels kwr_neon_kernels(kwr_format format);

#endif

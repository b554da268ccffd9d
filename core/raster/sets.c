#include "raster/sets.h"

bool kwr_kernels_for(kwr_kernel_set set, kwr_format format, kwr_kernels *out) {
    kwr_use_scalar(format, out);
    return set == KWR_KERNELS_BEST || set == KWR_KERNELS_SCALAR;
}

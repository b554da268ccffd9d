#include "raster/sets.h"

#ifdef KWR_HAS_X86
#include <cpuid.h>

static bool has_avx2(void) {
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE) || !(c & bit_AVX)) return false;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    bool system_saves_registers = (a & 6) == 6;
    return system_saves_registers && __get_cpuid_count(7, 0, &a, &b, &c, &d) && b & bit_AVX2;
}
#elif defined KWR_HAS_NEON && defined __ARM_NEON
static bool has_neon(void) { return true; }
#elif defined KWR_HAS_NEON
#include <sys/auxv.h>

static bool has_neon(void) {
    enum { NEON_CAPABILITY = 1 << 12 };
    return getauxval(AT_HWCAP) & NEON_CAPABILITY;
}
#endif

bool kwr_kernels_for(kwr_kernel_set set, kwr_format format, kwr_kernels *out) {
    bool best = set == KWR_KERNELS_BEST;
    kwr_kernels (*make)(kwr_format) = best || set == KWR_KERNELS_SCALAR ? kwr_scalar_kernels : NULL;
#if defined KWR_HAS_X86 || defined KWR_HAS_WASM
    if (best || set == KWR_KERNELS_SSE2) make = kwr_sse2_kernels;
#endif
#ifdef KWR_HAS_X86
    if ((best || set == KWR_KERNELS_AVX2) && has_avx2()) make = kwr_avx2_kernels;
#endif
#ifdef KWR_HAS_NEON
    if ((best || set == KWR_KERNELS_NEON) && has_neon()) make = kwr_neon_kernels;
#endif
    if (make) *out = make(format);
    return make != NULL;
}

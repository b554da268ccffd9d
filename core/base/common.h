/* What every file of the engine may assume: the mem* functions and a few compiler hints. */
#ifndef KWR_BASE_COMMON_H
#define KWR_BASE_COMMON_H

#include <kawara/base.h>

#if __STDC_HOSTED__
#include <string.h>
#else
void *memcpy(void *restrict to, const void *restrict from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *to, int byte, size_t size);
int memcmp(const void *a, const void *b, size_t size);
#endif

#ifdef __GNUC__
#define KWR_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define KWR_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define KWR_NOINLINE __attribute__((noinline))
#define KWR_PREFETCH(address) __builtin_prefetch(address)
/* For a few bytes, whose count is known. A freestanding build would make each memcpy a call. */
#define KWR_COPY __builtin_memcpy
#else
#define KWR_PRINTF(format_at, first_at)
#define KWR_UNLIKELY(condition) (condition)
#define KWR_NOINLINE
#define KWR_PREFETCH(address) ((void)(address))
#define KWR_COPY memcpy
#endif

/* A build for a microcontroller spends time to save stack and code. Its results are the same. */
#ifndef KWR_SMALL
#if (defined __ARM_ARCH_PROFILE && __ARM_ARCH_PROFILE == 'M') || defined __XTENSA__ || \
    (defined __riscv && __riscv_xlen == 32 && !defined __linux__) || \
    (!__STDC_HOSTED__ && defined __OPTIMIZE_SIZE__)
#define KWR_SMALL 1
#else
#define KWR_SMALL 0
#endif
#endif

/* Without the optimizer nothing folds, and forced copies of the kernels take gigabytes to compile.
 */
#if defined __GNUC__ && defined __OPTIMIZE__ && !defined KWR_NO_FORCED_INLINE
#define KWR_INLINE static inline __attribute__((always_inline))
#else
#define KWR_INLINE static inline
#endif

/* For a short function that many files call. Its header has the body, so that it goes in line,
 * except in a small build: there 64-bit arithmetic is long, and one source file holds the only
 * copy.
 */
#if KWR_SMALL
#define KWR_HELPER
#else
#define KWR_HELPER static inline
#endif

#define KWR_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Returns from the calling function if `call` fails. */
#define KWR_TRY(call) \
    do { \
        kwr_status tried = (call); \
        if (KWR_UNLIKELY(tried != KWR_OK)) return tried; \
    } while (0)

#endif

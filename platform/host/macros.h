/* Hosts see none of the engine's own headers, so they have these for themselves. */
#ifndef KWR_HOST_MACROS_H
#define KWR_HOST_MACROS_H

#ifdef __GNUC__
#define KWR_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define KWR_PRINTF(format_at, first_at)
#endif

#define KWR_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define KWR_MIN(a, b) ((a) < (b) ? (a) : (b))
#define KWR_MAX(a, b) ((a) > (b) ? (a) : (b))
#define KWR_CLAMP(value, low, high) KWR_MIN(KWR_MAX(value, low), high)

#endif

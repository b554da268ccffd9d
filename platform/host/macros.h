/* Hosts see none of the engine's own headers, so they have these for themselves. */
#ifndef KWR_HOST_MACROS_H
#define KWR_HOST_MACROS_H

#ifdef __GNUC__
#define KWR_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define KWR_PRINTF(format_at, first_at)
#endif

#define KWR_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#endif

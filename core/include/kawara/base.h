/* The numbers, colours and statuses that every other header uses.
 *
 * Descriptors. A struct that begins with `size` has an initialiser, such as KWR_LAYER_DESC, which
 * holds the defaults. Start from that and then set fields: zero is a real scale or alpha. Do the
 * same for one that a call fills in, as its size says how much there is to fill. In an array, the
 * first one's size is the stride. The engine keeps no pointer into one unless a field says so.
 *
 * Later versions add fields only at the end of these, and of the structs that the engine lends by
 * pointer. All other structs stay as they are.
 *
 * Errors. A call that can fail returns a kwr_status, changes nothing when it fails, and leaves
 * the reason in kwr_error_message(). */
#ifndef KAWARA_BASE_H
#define KAWARA_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define KWR_VERSION_MAJOR 1
#define KWR_VERSION_MINOR 1
#define KWR_VERSION_PATCH 0

#ifdef __cplusplus
#define KWR_LINKAGE extern "C"
#else
#define KWR_LINKAGE
#endif
#ifdef __GNUC__
#define KWR_API KWR_LINKAGE __attribute__((visibility("default")))
#else
#define KWR_API KWR_LINKAGE
#endif

/* Goes before the first field that a version adds to a descriptor. It keeps that field out of the
 * padding at the old end, where a program that was built with older headers may leave anything. */
#ifdef __cplusplus
#define KWR_ADDED alignas(8)
#elif defined __GNUC__ /* Which C99 takes too. */
#define KWR_ADDED __attribute__((aligned(8)))
#else
#define KWR_ADDED _Alignas(8)
#endif

/* An initialiser names every field, as C++ compilers warn of one that is left out. This stands
 * for a struct or an array of zeros, which the two languages write differently. */
#ifdef __cplusplus
#define KWR_ZERO \
    {}
#else
#define KWR_ZERO \
    { 0 }
#endif

typedef enum kwr_status {
    KWR_OK,
    KWR_ERR_ARGUMENT, /* A value is out of range, or does not suit the others. */
    KWR_ERR_HANDLE,   /* A handle is zero, of another kind, or its object was removed. */
    KWR_ERR_REFUSED,  /* Not in this object's present state: an edit of a static layer, say. */
    KWR_ERR_MISSING,  /* Nothing has that name or id. */
    KWR_ERR_LIMIT,    /* Past a documented limit or a budget. */
    KWR_ERR_MEMORY,
    KWR_ERR_FILE,   /* A file cannot be read or written. */
    KWR_ERR_FORMAT, /* A file or a state is damaged, or is not what it should be. */
    KWR_ERR_SCRIPT
} kwr_status;

/* What every handle holds. Zero is "none", and a removed object's id is not given out again. */
typedef uint64_t kwr_id;

/* 16.16 fixed point: scales, speeds, sizes and other quantities below 32,768. */
typedef int32_t kwr_fixed;
#define KWR_ONE 65536
/* For constants, which the compiler folds: KWR_FIXED(0.5). */
#define KWR_FIXED(number) ((kwr_fixed)((number)*KWR_ONE + ((number) < 0 ? -0.5 : 0.5)))

/* A world position in pixels, with 16 fraction bits. y points down. */
typedef int64_t kwr_coord;
#define KWR_PIXELS(count) ((kwr_coord)((count) * (kwr_coord)KWR_ONE))
#define KWR_COORD_MAX KWR_PIXELS((int64_t)1 << 36) /* Either way from the origin. */

/* Clockwise on screen. Right angles are exact. */
typedef int32_t kwr_angle;
#define KWR_TURN (1 << 24)
#define KWR_DEGREES(count) ((kwr_angle)((int64_t)((count) * (int64_t)KWR_TURN) / 360))

/* Microseconds. The macros round by way of sixteenths, since 1.001 is a little less as a double. */
typedef int64_t kwr_time;
#define KWR_MILLISECONDS(count) (((kwr_time)((count) * (kwr_time)16000) + 8) >> 4)
#define KWR_SECONDS(count) (((kwr_time)((count) * (kwr_time)16000000) + 8) >> 4)
#define KWR_TIME_MAX ((kwr_time)1 << 56) /* Either way from zero: over 2,000 years. */

typedef uint32_t kwr_color; /* 0xAARRGGBB with straight alpha. */
typedef uint32_t kwr_rgb;   /* 0xRRGGBB; the top byte is ignored. */
#define KWR_WHITE 0xffffffU

typedef struct kwr_vec {
    kwr_fixed x, y;
} kwr_vec;

typedef struct kwr_point {
    kwr_coord x, y;
} kwr_point;

/* A rectangle of whole pixels or of cells. */
typedef struct kwr_rect {
    int32_t x, y, width, height;
} kwr_rect;

/* A rectangle in the world. */
typedef struct kwr_box {
    kwr_coord x, y, width, height;
} kwr_box;

/* "MAJOR.MINOR.PATCH" of the library that is running. */
KWR_API const char *kwr_version(void);

#endif

/* Messages, and the reading of descriptors. Formats are those of base/text.h: no floats. */
#ifndef KWR_BASE_ERROR_H
#define KWR_BASE_ERROR_H

#include "base/common.h"

#include <kawara/engine.h>

#define KWR_MESSAGE_SIZE 768

/* Sets the engine's message. The old message may be one of the arguments, to add a place to it.
 * Here and in the log a message is made one printable line; only the format "%s" passes several on.
 */
void kwr_set_message(kwr_engine *engine, const char *format, ...) KWR_PRINTF(2, 3);
/* The same, giving `status`. A macro, so that compilers see that it is not KWR_OK. */
#define kwr_fail(engine, status, ...) (kwr_set_message(engine, __VA_ARGS__), kwr_failed(status))
static inline kwr_status kwr_failed(kwr_status status) { return status; }

void kwr_log(kwr_engine *engine, kwr_log_level level, const char *format, ...) KWR_PRINTF(3, 4);

/* Copies a caller's descriptor over `ours`, which holds the defaults, so that fields newer than the
 * caller keep them. `type` names it in the message. */
kwr_status kwr_desc_read(kwr_engine *engine, void *ours, const void *theirs, const char *type);
/* Copies ours into as much of a descriptor as the caller has. */
kwr_status kwr_desc_write(kwr_engine *engine, void *theirs, const void *ours, const char *type);

/* One of a caller's array of descriptors. */
static inline const void *kwr_desc_at(const void *array, size_t index) {
    return (const char *)array + index * *(const uint32_t *)array;
}

/* Fails, naming the field, unless its value is from `low` to `high`. */
kwr_status kwr_check_range(kwr_engine *engine, const char *field, int64_t value, int64_t low,
                           int64_t high);
/* The same for numbers with 16 fraction bits, which the message shows as decimals. */
kwr_status kwr_check_fixed(kwr_engine *engine, const char *field, int64_t value, int64_t low,
                           int64_t high);
/* Either of those for 32 bits, which takes less code to call on a small CPU. */
kwr_status kwr_check_range_32(kwr_engine *engine, const char *field, int32_t value, int32_t low,
                              int32_t high);
kwr_status kwr_check_fixed_32(kwr_engine *engine, const char *field, int32_t value, int32_t low,
                              int32_t high);
/* The same for both axes, within `limit` of zero. */
kwr_status kwr_check_pair(kwr_engine *engine, const char *field, int64_t x, int64_t y,
                          int64_t limit);

static inline kwr_status kwr_check_point(kwr_engine *engine, const char *field, kwr_point point) {
    return kwr_check_pair(engine, field, point.x, point.y, KWR_COORD_MAX);
}

/* Its corner is in the world, and its sides are from 0 to `longest`. */
kwr_status kwr_check_box(kwr_engine *engine, const char *field, kwr_box box, kwr_coord longest);

#endif

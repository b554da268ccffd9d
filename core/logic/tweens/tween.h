/* A tween knows its object only through a target: the rows of that kind's field table, and its
 * public calls to get and set. So it obeys every rule that a game's own change would. */
#ifndef KWR_LOGIC_TWEENS_TWEEN_H
#define KWR_LOGIC_TWEENS_TWEEN_H

#include "base/io.h"
#include "logic/tweens/fields.h"

typedef struct kwr_tween_row {
    const char *name;
    uint16_t offset;
    uint8_t size, type; /* A kwr_type. */
    int64_t low, high;
} kwr_tween_row;

#define KWR_TWEEN_DESC_ROOM 384 /* For the descriptor of any target. */

typedef struct kwr_tween_target {
    const char *desc_name;
    const kwr_tween_row *rows;
    uint8_t code, row_count; /* States hold the code, and the number of a row. */
    uint16_t desc_size;
    kwr_status (*get)(kwr_engine *engine, kwr_id id, void *desc);
    kwr_status (*set)(kwr_engine *engine, kwr_id id, const void *desc);
} kwr_tween_target;

kwr_status kwr_tween_start(kwr_engine *engine, kwr_scene scene, const kwr_tween_target *target,
                           kwr_id object, const char *field, const kwr_tween_desc *desc,
                           kwr_tween *out);

/* NULL for an unknown code. This links every target. */
const kwr_tween_target *kwr_tween_target_of(uint8_t code);

/* The kind that a restore makes. New tweens are of a twin that can be saved but not read, so that a
 * program which never restores links only the targets that it uses. */
extern const kwr_kind kwr_restored_tween_kind;

/* curve.c. `share` is KWR_ONE at the end, and may be a little outside that range. */

int64_t kwr_tween_mix(int64_t from, int64_t to, kwr_fixed share);
kwr_color kwr_tween_mix_colors(kwr_color from, kwr_color to, kwr_fixed share);
kwr_fixed kwr_tween_share(const kwr_tween_desc *desc, kwr_time time, bool *ended);

/* A count that has no limit, as a text's `reveal` has at first, holds the largest number. No tween
 * would get anywhere from there. */
static inline int64_t kwr_tween_start_of_count(int64_t count) {
    return count == UINT32_MAX ? 0 : count;
}

/* The extra microsecond makes up for the rounding of times that are whole steps. */
static inline kwr_time kwr_tween_time_moving(const kwr_tween_desc *desc, kwr_time time) {
    return time + 1 - desc->delay;
}

#endif

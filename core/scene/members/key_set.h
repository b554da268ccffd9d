/* An ordered set of 64-bit keys, in sorted blocks with little slack: under 9 bytes a key. Empty
 * when zeroed. */
#ifndef KWR_SCENE_MEMBERS_KEY_SET_H
#define KWR_SCENE_MEMBERS_KEY_SET_H

#include "base/engine.h"

typedef struct kwr_key_block {
    uint64_t last; /* Its highest key. */
    uint64_t *keys;
    uint16_t count, capacity; /* It is never empty. */
} kwr_key_block;

typedef KWR_ARRAY(kwr_key_block) kwr_key_set;

/* A place in a set, which is at its end when `block` equals the count of blocks. */
typedef struct kwr_key_cursor {
    uint32_t block, at;
} kwr_key_cursor;

/* For a key that it lacks. False when out of memory. */
bool kwr_key_set_add(kwr_engine *engine, kwr_key_set *set, uint64_t key);
/* For a key that it has. */
void kwr_key_set_remove(kwr_engine *engine, kwr_key_set *set, uint64_t key);
void kwr_key_set_free(kwr_engine *engine, kwr_key_set *set);

/* The first key that is at least `key`, and not before `from`. */
kwr_key_cursor kwr_key_set_seek(const kwr_key_set *set, kwr_key_cursor from, uint64_t key);

#endif

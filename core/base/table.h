/* A hash table from 64-bit keys to pointers, empty when zeroed. The order of its slots depends on
 * its history, so nothing that is saved or drawn may depend on that order. */
#ifndef KWR_BASE_TABLE_H
#define KWR_BASE_TABLE_H

#include "base/common.h"

#include <kawara/engine.h>
#include <kawara/layout.h>

static inline uint32_t kwr_table_home(const kwr_table *table, uint64_t key) {
    uint32_t hash = (uint32_t)key * 0x9e3779b1U + (uint32_t)(key >> 32) * 0x85ebca77U;
    return (hash ^ hash >> 15) & (table->capacity - 1);
}

/* Where the key is, or would go. The table must have a capacity. */
KWR_HELPER kwr_slot *kwr_table_slot(const kwr_table *table, uint64_t key);

KWR_HELPER void *kwr_table_get(const kwr_table *table, uint64_t key);

/* Makes room for `extra` more keys, or gives false. */
bool kwr_table_reserve(kwr_engine *engine, kwr_table *table, uint32_t extra);
/* Adds or replaces. A new key needs reserved room. */
void kwr_table_put(kwr_table *table, uint64_t key, void *value);
/* Returns the value that the key had, if any. */
void *kwr_table_take(kwr_table *table, uint64_t key);
/* Leaves the values alone. */
void kwr_table_free(kwr_engine *engine, kwr_table *table);

#if !KWR_SMALL || defined KWR_TABLE_BODIES

KWR_HELPER kwr_slot *kwr_table_slot(const kwr_table *table, uint64_t key) {
    uint32_t at = kwr_table_home(table, key);
    while (table->slots[at].value && table->slots[at].key != key)
        at = (at + 1) & (table->capacity - 1);
    return &table->slots[at];
}

KWR_HELPER void *kwr_table_get(const kwr_table *table, uint64_t key) {
    return table->count ? kwr_table_slot(table, key)->value : NULL;
}

#endif

#endif

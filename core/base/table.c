#define KWR_TABLE_BODIES /* See KWR_HELPER. */
#include "base/table.h"

#include "base/error.h"
#include "base/memory.h"

bool kwr_table_reserve(kwr_engine *engine, kwr_table *table, uint32_t extra) {
    /* At most two thirds full, and never full, so that every probe ends at a free slot. */
    uint64_t needed = ((uint64_t)table->count + extra) * 3 / 2 + 1;
    if (needed <= table->capacity) return true;
    if (needed > 1U << 31) {
        kwr_fail(engine, KWR_ERR_MEMORY, "out of memory: a table would pass 2^31 entries");
        return false;
    }

    kwr_table larger = {.capacity = 8};
    while (larger.capacity < needed) larger.capacity *= 2;
    larger.slots = kwr_alloc(engine, larger.capacity, sizeof(kwr_slot));
    if (!larger.slots) return false;

    for (uint32_t i = 0; i < table->capacity; i++)
        if (table->slots[i].value)
            kwr_table_put(&larger, table->slots[i].key, table->slots[i].value);
    kwr_free(engine, table->slots);
    *table = larger;
    return true;
}

void kwr_table_put(kwr_table *table, uint64_t key, void *value) {
    kwr_slot *slot = kwr_table_slot(table, key);
    table->count += !slot->value;
    *slot = (kwr_slot){key, value};
}

void *kwr_table_take(kwr_table *table, uint64_t key) {
    void *value = kwr_table_get(table, key);
    if (!value) return NULL;

    /* Close the gap with each later entry that had to step over it. */
    uint32_t mask = table->capacity - 1,
             gap = (uint32_t)(kwr_table_slot(table, key) - table->slots);
    for (uint32_t at = (gap + 1) & mask; table->slots[at].value; at = (at + 1) & mask) {
        if (((at - kwr_table_home(table, table->slots[at].key)) & mask) < ((at - gap) & mask))
            continue;
        table->slots[gap] = table->slots[at];
        gap = at;
    }

    table->slots[gap].value = NULL;
    table->count--;
    return value;
}

void kwr_table_free(kwr_engine *engine, kwr_table *table) {
    kwr_free(engine, table->slots);
    *table = (kwr_table){0};
}

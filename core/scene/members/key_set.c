#include "scene/members/key_set.h"

enum { BLOCK_MAX = 256, GROWTH = 8 };

/* The searches are written without branches, which would be mispredicted half the time. */
static uint32_t find_block(const kwr_key_set *set, uint32_t first, uint64_t key) {
    enum { NEARBY = 8 }; /* A search's next row usually starts within so many blocks. */
    if (first == set->count || set->items[first].last >= key) return first;
    uint32_t left = set->count - first;
    if (left > NEARBY && set->items[first + NEARBY].last >= key) left = NEARBY;
    for (; left > 1; left -= left / 2)
        first += set->items[first + left / 2].last < key ? left / 2 : 0;
    return first + 1;
}

static uint32_t find_key(const kwr_key_block *block, uint32_t first, uint64_t key) {
    enum { KEYS_IN_A_CACHE_LINE = 8 };
    if (block->keys[first] >= key) return first;

    /* Fetching the whole block at once is faster than missing the cache at each step. */
    for (uint32_t i = first; i < block->count; i += KEYS_IN_A_CACHE_LINE)
        KWR_PREFETCH(block->keys + i);
    for (uint32_t left = block->count - first; left > 1; left -= left / 2)
        first += block->keys[first + left / 2] < key ? left / 2 : 0;
    return first + 1;
}

kwr_key_cursor kwr_key_set_seek(const kwr_key_set *set, kwr_key_cursor from, uint64_t key) {
    uint32_t block = find_block(set, from.block, key);
    if (block == set->count) return (kwr_key_cursor){block, 0};
    return (kwr_key_cursor){block,
                            find_key(&set->items[block], block == from.block ? from.at : 0, key)};
}

static bool set_capacity(kwr_engine *engine, kwr_key_block *block, uint32_t capacity) {
    uint64_t *keys = kwr_resize(engine, block->keys, capacity, sizeof *keys);
    if (!keys) return false;
    block->keys = keys;
    block->capacity = (uint16_t)capacity;
    return true;
}

static bool insert_block(kwr_engine *engine, kwr_key_set *set, uint32_t at, const uint64_t *keys,
                         uint16_t count) {
    uint64_t *copy =
        KWR_RESERVE(engine, *set, 1) ? kwr_duplicate(engine, keys, count, sizeof *keys) : NULL;
    if (!copy) return false;
    memmove(set->items + at + 1, set->items + at, (set->count++ - at) * sizeof *set->items);
    set->items[at] = (kwr_key_block){keys[count - 1], copy, count, count};
    return true;
}

static void remove_block(kwr_engine *engine, kwr_key_set *set, uint32_t at) {
    kwr_free(engine, set->items[at].keys);
    memmove(set->items + at, set->items + at + 1, (--set->count - at) * sizeof *set->items);
}

static bool split_block(kwr_engine *engine, kwr_key_set *set, uint32_t at) {
    enum { HALF = BLOCK_MAX / 2 };
    if (!insert_block(engine, set, at + 1, set->items[at].keys + HALF, HALF)) return false;

    kwr_key_block *block = &set->items[at];
    block->count = HALF;
    block->last = block->keys[HALF - 1];
    return set_capacity(engine, block, HALF + GROWTH);
}

bool kwr_key_set_add(kwr_engine *engine, kwr_key_set *set, uint64_t key) {
    if (set->count == 0) return insert_block(engine, set, 0, &key, 1);
    uint32_t number = find_block(set, 0, key);
    if (number == set->count) number--;

    if (set->items[number].count == BLOCK_MAX) {
        if (!split_block(engine, set, number)) return false;
        number += key > set->items[number].last;
    }

    kwr_key_block *block = &set->items[number];
    if (block->count == block->capacity && !set_capacity(engine, block, block->count + GROWTH))
        return false;

    uint32_t at = find_key(block, 0, key);
    memmove(block->keys + at + 1, block->keys + at, (block->count++ - at) * sizeof key);
    block->keys[at] = key;
    block->last = block->keys[block->count - 1];
    return true;
}

/* Joins a block to the next if both are small. Short of memory, they simply stay apart. */
static void join_blocks(kwr_engine *engine, kwr_key_set *set, uint32_t at) {
    kwr_key_block *block = &set->items[at], *next = block + 1;
    uint32_t count = block->count + next->count;
    if (count > BLOCK_MAX * 3 / 4 || !set_capacity(engine, block, count + GROWTH)) return;

    memcpy(block->keys + block->count, next->keys, next->count * sizeof *next->keys);
    block->count = (uint16_t)count;
    block->last = next->last;
    remove_block(engine, set, at + 1);
}

void kwr_key_set_remove(kwr_engine *engine, kwr_key_set *set, uint64_t key) {
    kwr_key_cursor found = kwr_key_set_seek(set, (kwr_key_cursor){0}, key);
    kwr_key_block *block = &set->items[found.block];
    if (--block->count == 0) {
        remove_block(engine, set, found.block);
        return;
    }

    memmove(block->keys + found.at, block->keys + found.at + 1,
            (block->count - found.at) * sizeof key);
    block->last = block->keys[block->count - 1];

    /* Memory goes back only in larger steps than it comes, so that adding and removing one key by
     * turns allocates nothing. */
    if (block->capacity - block->count < 3 * GROWTH) return;
    set_capacity(engine, block, block->count + GROWTH);
    if (found.block + 1 < set->count) join_blocks(engine, set, found.block);
}

void kwr_key_set_free(kwr_engine *engine, kwr_key_set *set) {
    for (uint32_t i = 0; i < set->count; i++) kwr_free(engine, set->items[i].keys);
    kwr_free(engine, set->items);
    *set = (kwr_key_set){0};
}

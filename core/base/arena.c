#include "base/arena.h"

#define SMALLEST_BLOCK 2048U
#define LARGEST_BLOCK 65536U

typedef struct kwr_arena_block {
    struct kwr_arena_block *next;
    _Alignas(8) unsigned char bytes[];
} block;

/* Behind the first block, so that the room left in that one is still used. */
static void *add_block_of_its_own(kwr_engine *engine, kwr_arena *arena, size_t size) {
    block *added = kwr_alloc(engine, 1, sizeof(block) + size);
    if (!added) return NULL;
    block **link = arena->blocks ? &arena->blocks->next : &arena->blocks;
    added->next = *link;
    *link = added;
    return added->bytes;
}

void *kwr_arena_alloc(kwr_engine *engine, kwr_arena *arena, size_t count, size_t size) {
    if (size && count > PTRDIFF_MAX / 2 / size) return kwr_alloc(engine, SIZE_MAX, size);
    size_t needed = (count * size + 7) & ~(size_t)7;

    if (!arena->blocks || arena->size - arena->used < needed) {
        size_t grown = arena->size ? arena->size * 2 : SMALLEST_BLOCK;
        if (grown > LARGEST_BLOCK) grown = LARGEST_BLOCK;
        if (needed > grown / 4) return add_block_of_its_own(engine, arena, needed);

        block *added = kwr_alloc(engine, 1, sizeof(block) + grown);
        if (!added) return NULL;
        added->next = arena->blocks;
        *arena = (kwr_arena){.blocks = added, .size = grown};
    }

    arena->used += needed;
    return arena->blocks->bytes + arena->used - needed;
}

void kwr_arena_free(kwr_engine *engine, kwr_arena *arena) {
    while (arena->blocks) {
        block *first = arena->blocks;
        arena->blocks = first->next;
        kwr_free(engine, first);
    }
    *arena = (kwr_arena){0};
}

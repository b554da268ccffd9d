/* Memory for many small things that all go at once. Empty when zeroed. */
#ifndef KWR_BASE_ARENA_H
#define KWR_BASE_ARENA_H

#include "base/memory.h"

typedef struct kwr_arena {
    struct kwr_arena_block *blocks;
    size_t used, size; /* Of the first block. */
} kwr_arena;

/* As kwr_alloc, but aligned only for 64-bit numbers and pointers. */
void *kwr_arena_alloc(kwr_engine *engine, kwr_arena *arena, size_t count, size_t size);
void kwr_arena_free(kwr_engine *engine, kwr_arena *arena);

#endif

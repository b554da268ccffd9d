/* All memory comes from the engine's allocator. A failure leaves a message in the engine, so the
 * caller only has to return KWR_ERR_MEMORY. */
#ifndef KWR_BASE_MEMORY_H
#define KWR_BASE_MEMORY_H

#include "base/common.h"

#include <kawara/engine.h>

/* Room for `count` things of `size` bytes, zeroed; not NULL for a count of zero. */
void *kwr_alloc(kwr_engine *engine, size_t count, size_t size);
/* Keeps the contents, and does not zero what it adds. `block` may be NULL, and is kept on failure.
 */
void *kwr_resize(kwr_engine *engine, void *block, size_t count, size_t size);
void *kwr_duplicate(kwr_engine *engine, const void *bytes, size_t count, size_t size);
void kwr_free(kwr_engine *engine, void *block);

/* Gives a block one more holder. It goes when each of them has called kwr_free. */
void *kwr_share(void *block);
bool kwr_is_shared(const void *block);

/* A growing array, empty when zeroed. Free it with kwr_free(engine, array.items). */
#define KWR_ARRAY(type) \
    struct { \
        type *items; \
        uint32_t count, capacity; \
    }

/* Makes room for `extra` more items, or gives false. */
#define KWR_RESERVE(engine, array, extra) \
    ((array).capacity - (array).count >= (extra) || \
     kwr_grow(engine, &(array).items, &(array).capacity, (uint64_t)(array).count + (extra), \
              sizeof *(array).items))

bool kwr_grow(kwr_engine *engine, void *items_address, uint32_t *capacity, uint64_t needed,
              size_t item_size);

#endif

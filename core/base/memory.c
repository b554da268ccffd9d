#include "base/memory.h"

#include "base/engine.h"

/* In front of every block, and padded to keep it aligned. */
typedef union header {
    struct {
        size_t size, holders;
    };
    char padding[KWR_SMALL ? 8 : 16];
} header;

static header *header_of(const void *block) { return (header *)(uintptr_t)block - 1; }

void *kwr_resize(kwr_engine *engine, void *block, size_t count, size_t size) {
    header *old = block ? header_of(block) : NULL, *resized = NULL;
    size_t old_size = old ? old->size : 0, new_size = count * size + sizeof(header);
    if (size == 0 || count <= (PTRDIFF_MAX - sizeof(header)) / size)
        resized = engine->desc.allocator(engine->desc.user, old, old_size, new_size);
    if (!resized) {
        kwr_fail(engine, KWR_ERR_MEMORY, "out of memory: no room for %zu times %zu bytes", count,
                 size);
        return NULL;
    }

    engine->memory_used += new_size - old_size;
    resized->size = new_size;
    if (!old) resized->holders = 1;
    return resized + 1;
}

void *kwr_alloc(kwr_engine *engine, size_t count, size_t size) {
    void *block = kwr_resize(engine, NULL, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void *kwr_duplicate(kwr_engine *engine, const void *bytes, size_t count, size_t size) {
    void *block = kwr_resize(engine, NULL, count, size);
    return block && count ? memcpy(block, bytes, count * size) : block;
}

void kwr_free(kwr_engine *engine, void *block) {
    if (!block) return;
    header *head = header_of(block);
    if (--head->holders) return;
    engine->memory_used -= head->size;
    engine->desc.allocator(engine->desc.user, head, head->size, 0);
}

void *kwr_share(void *block) {
    if (block) header_of(block)->holders++;
    return block;
}

bool kwr_is_shared(const void *block) { return header_of(block)->holders > 1; }

bool kwr_grow(kwr_engine *engine, void *items_address, uint32_t *capacity, uint64_t needed,
              size_t item_size) {
    /* A small build would sooner copy a list more often than leave room unused. */
    uint64_t wanted = *capacity + (uint64_t)(KWR_SMALL ? *capacity / 8 + 1 : *capacity / 2 + 4);
    if (wanted < needed || wanted > UINT32_MAX) wanted = needed;
    if (wanted > UINT32_MAX) {
        kwr_fail(engine, KWR_ERR_MEMORY, "out of memory: a list would pass 2^32 entries");
        return false;
    }

    /* The pointer may be of any type, so it is copied and not cast. */
    void *items = NULL;
    memcpy(&items, items_address, sizeof items);
    items = kwr_resize(engine, items, (size_t)wanted, item_size);
    if (!items) return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = (uint32_t)wanted;
    return true;
}

size_t kwr_memory_used(const kwr_engine *engine) { return engine->memory_used; }

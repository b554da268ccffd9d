/* A module of its own, of a few kilobytes, that unpacks the engine. Browsers unpack only gzip by
 * themselves, with which a page would be a quarter larger. */
#include "platform/system/web.h"

#include <LzmaDec.h>
#include <stdbool.h>
#include <stdint.h>

/* The decoder asks once, for its table of probabilities. */
static void *allocate(void *user, size_t size) {
    static uint32_t table[8192];
    (void)user;
    return size <= sizeof table ? table : NULL;
}

static void release(void *user, void *block) { (void)user, (void)block; }

/* From a .lzma file, which begins with the decoder's settings and eight bytes of size. */
KWR_EXPORT("unpack") bool web_unpack(Byte *to, size_t size, const Byte *from, size_t from_size) {
    enum { HEADER_SIZE = LZMA_PROPS_SIZE + 8 };
    ISzAlloc allocator = {allocate, release};
    ELzmaStatus status;
    size_t written = size, read = from_size - HEADER_SIZE;
    SRes result = LzmaDecode(to, &written, from + HEADER_SIZE, &read, from, LZMA_PROPS_SIZE,
                             LZMA_FINISH_END, &status, &allocator);
    return result == SZ_OK && status == LZMA_STATUS_FINISHED_WITH_MARK && written == size;
}

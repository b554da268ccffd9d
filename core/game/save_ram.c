#include "game/save_ram.h"

#include "base/io.h"

enum { SAVE_MAGIC = 0x5653574b /* "KWSV" */, SAVE_VERSION = 1 };

typedef struct header {
    uint32_t magic, version, size;
    uint64_t checksum;
} header;

static void transfer_header(kwr_io_mode mode, const void *block, header *head) {
    kwr_io io = {.mode = mode, .bytes = (uint8_t *)(uintptr_t)block, .size = KWR_SAVE_HEADER_SIZE};
    KWR_IO(&io, head->magic);
    KWR_IO(&io, head->version);
    KWR_IO(&io, head->size);
    KWR_IO(&io, head->checksum);
}

const char *kwr_save_ram_read(const void *block, size_t size, kwr_span *out) {
    const uint8_t *bytes = (const uint8_t *)block + KWR_SAVE_HEADER_SIZE;
    *out = (kwr_span){bytes, 0};
    header head = {0};
    transfer_header(KWR_IO_RESTORE, block, &head);
    bool blank = (head.magic == 0 || head.magic == UINT32_MAX) && head.version == head.magic;
    if (blank) return NULL;
    if (head.magic != SAVE_MAGIC) return "it is not a Kawara save";
    if (head.version > SAVE_VERSION) return "it needs a newer Kawara";
    if (head.size > size - KWR_SAVE_HEADER_SIZE) return "it is larger than the game's save_bytes";
    if (head.checksum != kwr_hash(bytes, head.size, 0)) return "it is damaged";
    out->size = head.size;
    return NULL;
}

bool kwr_save_ram_write(void *block, size_t size, kwr_span save) {
    if (save.size > size - KWR_SAVE_HEADER_SIZE) return false;
    uint8_t *bytes = (uint8_t *)block + KWR_SAVE_HEADER_SIZE;
    if (save.size) memmove(bytes, save.bytes, save.size);
    memset(bytes + save.size, 0, size - KWR_SAVE_HEADER_SIZE - save.size);
    header head = {SAVE_MAGIC, SAVE_VERSION, (uint32_t)save.size, kwr_hash(bytes, save.size, 0)};
    transfer_header(KWR_IO_SAVE, block, &head);
    return true;
}

#ifndef KWR_FORMATS_LITTLE_ENDIAN_H
#define KWR_FORMATS_LITTLE_ENDIAN_H

#include <stdint.h>

static inline uint16_t kwr_read_u16(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static inline uint32_t kwr_read_u32(const uint8_t *bytes) {
    return kwr_read_u16(bytes) | (uint32_t)kwr_read_u16(bytes + 2) << 16;
}

static inline uint64_t kwr_read_u64(const uint8_t *bytes) {
    return kwr_read_u32(bytes) | (uint64_t)kwr_read_u32(bytes + 4) << 32;
}

#endif

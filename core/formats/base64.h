#ifndef KWR_FORMATS_BASE64_H
#define KWR_FORMATS_BASE64_H

#include "base/common.h"

/* Where a text that comes in pieces has got to. Starts zeroed. */
typedef struct kwr_base64 {
    uint32_t bits, bit_count;
} kwr_base64;

/* `out` holds `length` bytes. Skips spaces and padding, and gives false at any other stranger. */
bool kwr_base64_decode(kwr_base64 *state, const char *text, size_t length, uint8_t *out,
                       size_t *count);
/* `out` holds 4 characters for every 3 bytes begun, and a zero. */
void kwr_base64_encode(const uint8_t *bytes, size_t count, char *out);

#endif

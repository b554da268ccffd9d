#include "formats/base64.h"

enum { SKIPPED = 64, STRANGER };

static uint32_t value_of(char c) {
    if (c >= 'A' && c <= 'Z') return (uint32_t)(c - 'A');
    if (c >= 'a' && c <= 'z') return (uint32_t)(c - 'a' + 26);
    if (c >= '0' && c <= '9') return (uint32_t)(c - '0' + 52);
    if (c == '+' || c == '/') return c == '+' ? 62 : 63;
    return (uint8_t)c <= ' ' || c == '=' ? SKIPPED : STRANGER;
}

bool kwr_base64_decode(kwr_base64 *state, const char *text, size_t length, uint8_t *out,
                       size_t *count) {
    kwr_base64 at = *state;
    size_t made = 0;
    for (size_t i = 0; i < length; i++) {
        uint32_t value = value_of(text[i]);
        if (value == STRANGER) return false;
        if (text[i] == '=') at.bit_count = 0;
        if (value == SKIPPED) continue;
        at.bits = at.bits << 6 | value;
        at.bit_count += 6;
        if (at.bit_count < 8) continue;
        at.bit_count -= 8;
        out[made++] = (uint8_t)(at.bits >> at.bit_count);
    }
    *state = at;
    *count = made;
    return true;
}

void kwr_base64_encode(const uint8_t *bytes, size_t count, char *out) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < count; at += 3) {
        size_t left = count - at;
        uint32_t bits = (uint32_t)bytes[at] << 16 | (left > 1 ? (uint32_t)bytes[at + 1] << 8 : 0) |
                        (left > 2 ? bytes[at + 2] : 0U);
        for (size_t i = 0; i < 4; i++) *out++ = i <= left ? digits[bits >> (18 - 6 * i) & 63] : '=';
    }
    *out = '\0';
}

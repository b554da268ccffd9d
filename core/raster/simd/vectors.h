/* The compiler's own vectors, for loops whose arithmetic is the same in every instruction set. A
 * set's file defines VECTOR_BYTES first. Comparing two gives all ones in the lanes where it holds.
 */
#ifndef KWR_RASTER_SIMD_VECTORS_H
#define KWR_RASTER_SIMD_VECTORS_H

typedef uint32_t words __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t signed_words __attribute__((vector_size(VECTOR_BYTES)));
typedef uint16_t halves __attribute__((vector_size(VECTOR_BYTES)));
typedef uint8_t octets __attribute__((vector_size(VECTOR_BYTES)));
/* Bytes move between lanes only within 16 of them, however wide the registers are. */
typedef uint8_t strip __attribute__((vector_size(16)));

enum { LANES = VECTOR_BYTES / 4 };

KWR_INLINE words load_words(const void *from) {
    words value;
    memcpy(&value, from, sizeof value);
    return value;
}

KWR_INLINE void store_words(void *to, words value) { memcpy(to, &value, sizeof value); }

KWR_INLINE strip load_strip(const void *from) {
    strip value;
    memcpy(&value, from, sizeof value);
    return value;
}

KWR_INLINE void store_strip(void *to, strip value) { memcpy(to, &value, sizeof value); }

KWR_INLINE words lane_indices(void) {
    static const uint32_t indices[] = {0, 1, 2, 3, 4, 5, 6, 7};
    return load_words(indices);
}

/* All ones for each pixel whose alpha is 128 or more. */
KWR_INLINE words solid_mask(words pixels) { return (words)((signed_words)pixels >> 31); }

#endif

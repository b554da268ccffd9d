/* The GPU's copy of a scene lies in three heaps. Each is one integer texture that shaders read as a
 * row of memory, so a draw call may use any number of images, and an image may be of any size. They
 * are apart because some drivers copy a whole texture when a part of it changes. */
#ifndef KWR_GL_HEAP_H
#define KWR_GL_HEAP_H

#include "platform/gl/api.h"

/* Each is bound to the texture unit of its number. */
typedef enum kwr_gl_heap_name {
    KWR_GL_PIXELS,  /* A word at each address: images. */
    KWR_GL_WORDS,   /* The same: palettes and cells. */
    KWR_GL_RECORDS, /* Four words at each address: tilesets, members and tables. */
    KWR_GL_HEAP_COUNT
} kwr_gl_heap_name;

/* No block starts below this, so shaders can give smaller addresses other meanings. */
enum { KWR_GL_FIRST_ADDRESS = 4 };

/* Zeroed, it is none. */
typedef struct kwr_gl_block {
    uint32_t address, size;
} kwr_gl_block;

typedef struct kwr_gl_record {
    uint32_t x, y, z, w;
} kwr_gl_record;

static inline kwr_gl_record kwr_gl_pair(int64_t first, int64_t second) {
    return (kwr_gl_record){(uint32_t)first, (uint32_t)(first >> 32), (uint32_t)second,
                           (uint32_t)(second >> 32)};
}

static inline uint32_t kwr_gl_halves(int32_t low, int32_t high) {
    return (uint32_t)high << 16 | (uint16_t)low;
}

typedef struct kwr_gl_heap {
    GLuint texture;
    uint32_t rows;
    uint32_t top; /* Nothing from here on is in use. */
    kwr_gl_block *gaps;
    uint32_t gap_count, gap_capacity;
    bool gaps_may_touch;
} kwr_gl_heap;

/* Gives a block that size, and undefined contents if it had another. A failure leaves it none. */
kwr_status kwr_gl_resize_block(kwr_gl *gl, kwr_gl_heap_name name, kwr_gl_block *block,
                               uint64_t size);
/* It makes no GL call, so an engine can be destroyed with no context current. */
void kwr_gl_free_block(kwr_gl *gl, kwr_gl_heap_name name, kwr_gl_block *block);
void kwr_gl_write(kwr_gl *gl, kwr_gl_heap_name heap, uint32_t address, const void *data,
                  uint32_t size);
/* Resizes, then writes all of it. */
kwr_status kwr_gl_store(kwr_gl *gl, kwr_gl_heap_name heap, kwr_gl_block *block, const void *data,
                        uint32_t size);

#endif

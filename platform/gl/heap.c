#include "platform/gl/renderer.h"

#include <stdlib.h>

/* Every driver allows an array of 256 layers with this side. art.glsl knows it too. */
enum { SIDE = 2048, MOST_LAYERS = 256, FEWEST_ROWS = 8 };

static bool is_wide(kwr_gl_heap_name heap) { return heap == KWR_GL_RECORDS; }
static GLenum format_of(kwr_gl_heap_name heap) {
    return is_wide(heap) ? GL_RGBA_INTEGER : GL_RED_INTEGER;
}

static void copy_rows(kwr_gl *gl, GLuint from, uint32_t rows) {
    const kwr_gl_api *api = &gl->api;
    GLuint reader = 0;
    api->GenFramebuffers(1, &reader);
    api->BindFramebuffer(GL_READ_FRAMEBUFFER, reader);
    for (GLint layer = 0, left = (GLint)rows; left > 0; layer++, left -= SIDE) {
        api->FramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, from, 0, layer);
        api->CopyTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, layer, 0, 0, SIDE,
                               kwr_min(left, SIDE));
    }
    api->DeleteFramebuffers(1, &reader);
}

static kwr_status grow(kwr_gl *gl, kwr_gl_heap_name name, uint64_t end) {
    const kwr_gl_api *api = &gl->api;
    kwr_gl_heap *heap = &gl->heaps[name];
    if (end > (uint64_t)SIDE * SIDE * MOST_LAYERS)
        return kwr_fail(gl->engine, KWR_ERR_LIMIT,
                        "the scene has more images, cells or members than the GL renderer holds");
    uint32_t rows = (uint32_t)((end + SIDE - 1) / SIDE);
    rows =
        (uint32_t)kwr_clamp64(kwr_max64(rows, heap->rows * 3 / 2), FEWEST_ROWS, SIDE * MOST_LAYERS);
    GLint layers = (GLint)(rows + SIDE - 1) / SIDE, height = kwr_min((GLint)rows, SIDE);
    GLuint old = heap->texture;
    heap->texture = kwr_gl_new_texture(gl, name, GL_TEXTURE_2D_ARRAY);
    api->TexImage3D(GL_TEXTURE_2D_ARRAY, 0, is_wide(name) ? GL_RGBA32UI : GL_R32UI, SIDE, height,
                    layers, 0, format_of(name), GL_UNSIGNED_INT, NULL);
    kwr_status status = kwr_gl_check(gl);
    if (status == KWR_OK && old) copy_rows(gl, old, (heap->top + SIDE - 1) / SIDE);
    api->DeleteTextures(1, &old);
    heap->rows = (uint32_t)(height * layers);
    return status;
}

static int by_address(const void *a, const void *b) {
    uint32_t first = ((const kwr_gl_block *)a)->address,
             second = ((const kwr_gl_block *)b)->address;
    return (first > second) - (first < second);
}

static void join_gaps(kwr_gl_heap *heap) {
    kwr_gl_block *gaps = heap->gaps;
    uint32_t count = 0;
    qsort(gaps, heap->gap_count, sizeof *gaps, by_address);
    for (uint32_t i = 0; i < heap->gap_count; i++) {
        if (count && gaps[count - 1].address + gaps[count - 1].size == gaps[i].address)
            gaps[count - 1].size += gaps[i].size;
        else gaps[count++] = gaps[i];
    }

    if (count && gaps[count - 1].address + gaps[count - 1].size == heap->top)
        heap->top = gaps[--count].address;
    heap->gap_count = count;
    heap->gaps_may_touch = false;
}

static bool take_from_gaps(kwr_gl_heap *heap, uint64_t size, kwr_gl_block *out) {
    for (uint32_t i = heap->gap_count; i-- > 0;) {
        kwr_gl_block *gap = &heap->gaps[i];
        if (gap->size < size) continue;
        *out = (kwr_gl_block){gap->address, (uint32_t)size};
        *gap = (kwr_gl_block){gap->address + out->size, gap->size - out->size};
        if (!gap->size) *gap = heap->gaps[--heap->gap_count];
        return true;
    }

    if (!heap->gaps_may_touch) return false;
    join_gaps(heap);
    return take_from_gaps(heap, size, out);
}

kwr_status kwr_gl_resize_block(kwr_gl *gl, kwr_gl_heap_name name, kwr_gl_block *block,
                               uint64_t size) {
    kwr_gl_heap *heap = &gl->heaps[name];
    if (block->size == size) return KWR_OK;
    kwr_gl_free_block(gl, name, block);
    if (!size || take_from_gaps(heap, size, block)) return KWR_OK;
    if (heap->top + size > (uint64_t)heap->rows * SIDE) KWR_TRY(grow(gl, name, heap->top + size));
    *block = (kwr_gl_block){heap->top, (uint32_t)size};
    heap->top += block->size;
    return KWR_OK;
}

void kwr_gl_free_block(kwr_gl *gl, kwr_gl_heap_name name, kwr_gl_block *block) {
    kwr_gl_heap *heap = &gl->heaps[name];
    kwr_gl_block freed = *block;
    *block = (kwr_gl_block){0};
    if (!freed.size) return;
    if (heap->gap_count == heap->gap_capacity) {
        uint32_t capacity = 2 * heap->gap_capacity + 16;
        kwr_gl_block *gaps = realloc(heap->gaps, capacity * sizeof *gaps);
        if (!gaps) return; /* The room stays unused until the renderer closes. */
        heap->gaps = gaps;
        heap->gap_capacity = capacity;
    }
    heap->gaps[heap->gap_count++] = freed;
    heap->gaps_may_touch = true;
}

void kwr_gl_write(kwr_gl *gl, kwr_gl_heap_name heap, uint32_t address, const void *data,
                  uint32_t size) {
    const size_t bytes_each = is_wide(heap) ? sizeof(kwr_gl_record) : sizeof(uint32_t);
    gl->stats.uploaded_bytes += size * bytes_each;
    gl->api.ActiveTexture(GL_TEXTURE0 + heap);
    for (const uint8_t *from = data; size;) {
        GLint x = (GLint)(address % SIDE), y = (GLint)(address / SIDE % SIDE);
        GLint width = kwr_min((GLint)size, SIDE - x);
        GLint height = width == SIDE ? kwr_min((GLint)size / SIDE, SIDE - y) : 1;
        gl->api.TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, x, y, (GLint)(address / SIDE / SIDE), width,
                              height, 1, format_of(heap), GL_UNSIGNED_INT, from);
        uint32_t done = (uint32_t)(width * height);
        address += done;
        size -= done;
        from += done * bytes_each;
    }
}

kwr_status kwr_gl_store(kwr_gl *gl, kwr_gl_heap_name heap, kwr_gl_block *block, const void *data,
                        uint32_t size) {
    KWR_TRY(kwr_gl_resize_block(gl, heap, block, size));
    kwr_gl_write(gl, heap, block->address, data, size);
    return KWR_OK;
}

#include "platform/gl/renderer.h"

enum { ATTRIBUTES = sizeof(kwr_gl_quad) / sizeof(kwr_gl_record) };

kwr_gl_quad *kwr_gl_add_quad(kwr_gl *gl, const kwr_texel_mapping *mapping) {
    kwr_gl_mirror *mirror = gl->mirror;
    if (!KWR_RESERVE(gl->engine, mirror->quads, 1)) return NULL;
    kwr_gl_quad *quad = &mirror->quads.items[mirror->quads.count++];
    *quad = (kwr_gl_quad){
        .start = kwr_gl_pair(mapping->u.start, mapping->v.start),
        .across = kwr_gl_pair(mapping->u.across, mapping->v.across),
        .down = kwr_gl_pair(mapping->u.down, mapping->v.down),
        .top_left = kwr_gl_halves(mapping->bounds.left, mapping->bounds.top),
        .bottom_right = kwr_gl_halves(mapping->bounds.right, mapping->bounds.bottom),
    };
    return quad;
}

/* A picture of zeros is the white texel that the heap of pixels starts with. */
kwr_status kwr_gl_add_fill(kwr_gl *gl, kwr_fill fill) {
    kwr_gl_quad *quad = kwr_gl_add_quad(gl, &(kwr_texel_mapping){.bounds = fill.bounds});
    if (!quad) return KWR_ERR_MEMORY;
    quad->size = kwr_gl_halves(1, 1);
    quad->flags = KWR_GL_PREMULTIPLIED;
    quad->colors[0] = fill.color;
    return KWR_OK;
}

kwr_status kwr_gl_add_copy(kwr_gl *gl, const kwr_gl_surface *from, kwr_texel_mapping mapping) {
    mapping.u.start -= from->x * ((int64_t)1 << 32);
    mapping.v.start -= from->y * ((int64_t)1 << 32);
    kwr_gl_quad *quad = kwr_gl_add_quad(gl, &mapping);
    if (!quad) return KWR_ERR_MEMORY;
    quad->size = kwr_gl_halves(from->canvas->width, from->canvas->height);
    return KWR_OK;
}

static void make_stream(const kwr_gl_api *api, kwr_gl_stream *stream) {
    api->GenVertexArrays(1, &stream->vertex_array);
    api->GenBuffers(1, &stream->buffer);
    api->BindVertexArray(stream->vertex_array);
    api->BindBuffer(GL_ARRAY_BUFFER, stream->buffer);
    for (GLuint i = 0; i < ATTRIBUTES; i++) {
        api->EnableVertexAttribArray(i);
        api->VertexAttribIPointer(i, 4, GL_UNSIGNED_INT, sizeof(kwr_gl_quad),
                                  (const void *)(i * sizeof(kwr_gl_record)));
        api->VertexAttribDivisor(i, 1);
    }
}

kwr_status kwr_gl_flush(kwr_gl *gl) {
    const kwr_gl_api *api = &gl->api;
    const kwr_gl_quad *quads = gl->mirror->quads.items;
    uint32_t count = gl->mirror->quads.count;
    gl->mirror->quads.count = 0;
    if (count == 1) {
        GLuint words[ATTRIBUTES][4];
        memcpy(words, quads, sizeof words);
        for (GLuint i = 0; i < ATTRIBUTES; i++) api->VertexAttribI4uiv(i, words[i]);
        return kwr_gl_draw_instances(gl, gl->plain_array, 1);
    }

    kwr_gl_stream *stream = &gl->streams[gl->streams_used++ % KWR_COUNT(gl->streams)];
    size_t bytes = count * sizeof *quads;
    uint64_t hash = kwr_hash(quads, bytes, 0) | 1;
    if (!stream->buffer) make_stream(api, stream);
    if (hash != stream->hash) {
        api->BindBuffer(GL_ARRAY_BUFFER, stream->buffer);
        api->BufferData(GL_ARRAY_BUFFER, (ptrdiff_t)bytes, quads, GL_DYNAMIC_DRAW);
        gl->stats.uploaded_bytes += bytes;
        stream->hash = hash;
    }
    return kwr_gl_draw_instances(gl, stream->vertex_array, count);
}

kwr_status kwr_gl_flush_pictures(kwr_gl *gl, const kwr_gl_surface *surface, kwr_blend blend) {
    if (!gl->mirror->quads.count) return KWR_OK;
    KWR_TRY(kwr_gl_begin(gl, surface, KWR_GL_PICTURES, (int)blend));
    return kwr_gl_flush(gl);
}

kwr_status kwr_gl_flush_copies(kwr_gl *gl, const kwr_gl_surface *surface,
                               const kwr_gl_surface *from, int blend) {
    if (!gl->mirror->quads.count) return KWR_OK;
    KWR_TRY(kwr_gl_begin(gl, surface, KWR_GL_CANVAS, blend));
    kwr_gl_bind_canvas(gl, KWR_GL_CANVAS_UNIT, from->canvas);
    return kwr_gl_flush(gl);
}

/* The source of the latest quad, which is as a rule the next one's too. */
typedef struct known_source {
    kwr_quad_source source;
    kwr_gl_record picture;
} known_source;

static kwr_status learn_source(kwr_gl *gl, kwr_quad_source source, known_source *known) {
    uint32_t palette = 0;
    *known = (known_source){.source = source};
    if (!source.image) return KWR_OK;
    KWR_TRY(kwr_gl_image(gl, source.image, &known->picture));
    if (source.image->colors) KWR_TRY(kwr_gl_palette(gl, source.palette, &palette));
    if (palette) known->picture.w = palette;
    return KWR_OK;
}

static kwr_status add_listed(kwr_gl *gl, const kwr_quad *from, kwr_quad_source source,
                             known_source *known) {
    if (source.image != known->source.image || source.palette != known->source.palette)
        KWR_TRY(learn_source(gl, source, known));
    kwr_gl_quad *quad = kwr_gl_add_quad(gl, &(kwr_texel_mapping){from->bounds, from->u, from->v});
    if (!quad) return KWR_ERR_MEMORY;
    quad->size = kwr_gl_halves(from->width, from->height);
    quad->flags = from->tint_mode | (from->flags & KWR_QUAD_CORNERS ? KWR_GL_BY_CORNERS : 0);
    memcpy(quad->colors, from->colors, sizeof quad->colors);
    quad->picture = known->picture;
    if (source.image) {
        uint32_t offset =
            (uint32_t)((const char *)from->pixels - (const char *)source.image->pixels);
        uint32_t pitch = (uint32_t)source.image->pitch * quad->picture.y;
        quad->picture.x += offset / pitch * quad->picture.z + offset % pitch;
    }
    return KWR_OK;
}

kwr_status kwr_gl_draw_list(kwr_gl *gl, const kwr_gl_surface *surface) {
    const kwr_pass *pass = &gl->mirror->pass;
    const kwr_display_list *list = &pass->list;
    known_source known = {0};
    if (list->failed) return KWR_ERR_MEMORY;

    /* Runs share a draw call for as long as they share a blend mode. Bounds hold their clips. */
    for (uint32_t i = 0; i < list->runs.count; i++) {
        const kwr_run *run = &list->runs.items[i];
        for (uint32_t at = run->first; at < run->first + run->count; at++)
            KWR_TRY(run->shape.op == KWR_RUN_QUADS
                        ? add_listed(gl, &list->quads.items[at], pass->sources.items[at], &known)
                        : kwr_gl_add_fill(gl, list->fills.items[at]));
        if (i + 1 == list->runs.count || run[1].shape.blend != run->shape.blend)
            KWR_TRY(kwr_gl_flush_pictures(gl, surface, (kwr_blend)run->shape.blend));
    }
    return KWR_OK;
}

/* What a renderer knows of one engine: which of its objects the GPU has copies of, and at which
 * stamps. It is a part of that engine, and goes with either of them. */
#ifndef KWR_GL_MIRROR_H
#define KWR_GL_MIRROR_H

#include "platform/gl/heap.h"
#include "render/effects/effects.h"

/* A chunk of cells, or a page of members. */
typedef struct kwr_gl_part {
    uint64_t stamp;
    kwr_gl_block block;
} kwr_gl_part;

/* The copy of an object. Each kind uses some of the fields. */
typedef struct kwr_gl_copy {
    uint64_t stamp;          /* Of what was copied. Zero before that. */
    uint64_t images_version; /* The mirror's, when `table` took the addresses of images. */
    kwr_gl_block pixels, colors;
    kwr_gl_block table; /* Records: a tileset, or what a layer's shader needs besides its parts. */
    uint64_t table_hash;
    kwr_gl_block index; /* Records that lead to the parts. */
    kwr_table chunks;
    KWR_ARRAY(kwr_gl_part) pages;
} kwr_gl_copy;

/* One instance of quad.glsl. */
typedef struct kwr_gl_quad {
    kwr_gl_record start, across, down; /* Each of u, then of v. */
    uint32_t top_left, bottom_right, size, flags;
    kwr_gl_record picture;
    uint32_t colors[4];
} kwr_gl_quad;

typedef struct kwr_gl_mirror {
    kwr_gl *gl;
    kwr_engine *engine;
    struct kwr_gl_mirror *next;
    kwr_table copies;          /* By id. */
    uint64_t epoch, art_stamp; /* The engine's, when copies were last checked for being gone. */
    uint64_t images_version;   /* Rises when an image's copy goes, or one was found missing. */
    bool misses_images;

    /* Working memory. */
    kwr_lineup lineup;
    kwr_effects effects;
    kwr_tile_cache cache;
    kwr_pass pass;
    kwr_layer_scratch scratch;
    KWR_ARRAY(kwr_gl_quad) quads;
    KWR_ARRAY(kwr_gl_record) records;
} kwr_gl_mirror;

/* Makes it the one that the renderer works on, and drops the copies of what is gone. */
kwr_status kwr_gl_attach(kwr_gl *gl, kwr_engine *engine);
void kwr_gl_detach_all(kwr_gl *gl);

/* Zeroed at first. NULL when out of memory. */
kwr_gl_copy *kwr_gl_copy_of(kwr_gl *gl, kwr_id id);

/* Adds zeroed ones to the mirror's records, and gives the first. NULL when out of memory. */
kwr_gl_record *kwr_gl_add_records(kwr_gl *gl, uint32_t count);
/* Uploads the records as the copy's table, unless it holds the same. */
kwr_status kwr_gl_keep_table(kwr_gl *gl, kwr_gl_copy *copy, const kwr_gl_record *records,
                             uint32_t count);

#endif

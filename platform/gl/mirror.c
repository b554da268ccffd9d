#include "platform/gl/renderer.h"

static void free_copy(kwr_gl_mirror *mirror, kwr_gl_copy *copy) {
    kwr_gl *gl = mirror->gl;
    mirror->images_version += copy->pixels.size != 0;
    kwr_gl_free_block(gl, KWR_GL_PIXELS, &copy->pixels);
    kwr_gl_free_block(gl, KWR_GL_WORDS, &copy->colors);
    kwr_gl_free_block(gl, KWR_GL_RECORDS, &copy->table);
    kwr_gl_free_block(gl, KWR_GL_RECORDS, &copy->index);
    for (uint32_t i = 0; i < copy->chunks.capacity; i++) {
        kwr_gl_part *chunk = copy->chunks.slots[i].value;
        if (chunk) kwr_gl_free_block(gl, KWR_GL_WORDS, &chunk->block);
        kwr_free(mirror->engine, chunk);
    }

    for (uint32_t i = 0; i < copy->pages.count; i++)
        kwr_gl_free_block(gl, KWR_GL_RECORDS, &copy->pages.items[i].block);
    kwr_table_free(mirror->engine, &copy->chunks);
    kwr_free(mirror->engine, copy->pages.items);
    kwr_free(mirror->engine, copy);
}

static void release_mirror(kwr_engine *engine, void *data) {
    kwr_gl_mirror *mirror = data, **link = &mirror->gl->mirrors;
    while (*link != mirror) link = &(*link)->next;
    *link = mirror->next;
    for (uint32_t i = 0; i < mirror->copies.capacity; i++)
        if (mirror->copies.slots[i].value) free_copy(mirror, mirror->copies.slots[i].value);
    kwr_table_free(engine, &mirror->copies);
    kwr_lineup_free(engine, &mirror->lineup);
    kwr_effects_free(engine, &mirror->effects);
    kwr_tile_cache_clear(&mirror->cache);
    kwr_pass_free(&mirror->pass);
    kwr_layer_scratch_free(engine, &mirror->scratch);
    kwr_free(engine, mirror->quads.items);
    kwr_free(engine, mirror->records.items);
    kwr_free(engine, mirror);
    engine->parts[KWR_PART_GL] = (kwr_part){0};
}

void kwr_gl_detach_all(kwr_gl *gl) {
    while (gl->mirrors) release_mirror(gl->mirrors->engine, gl->mirrors);
}

/* An image that was loaded again counts as gone, as tilesets hold its address. */
static bool is_gone(const kwr_engine *engine, kwr_id id, const kwr_gl_copy *copy) {
    const kwr_object *object = kwr_object_peek(engine, id, kwr_id_kind(id));
    return !object || (kwr_id_kind(id) == KWR_KIND_IMAGE && object->stamp != copy->stamp);
}

static void drop_what_is_gone(kwr_gl_mirror *mirror) {
    const kwr_engine *engine = mirror->engine;
    if (mirror->epoch == engine->epoch && mirror->art_stamp == engine->art_stamp) return;
    mirror->epoch = engine->epoch;
    mirror->art_stamp = engine->art_stamp;
    mirror->images_version += mirror->misses_images;
    mirror->misses_images = false;

    /* Taking one out may move another into its slot. */
    for (uint32_t i = 0; i < mirror->copies.capacity; i++)
        for (const kwr_slot *slot = &mirror->copies.slots[i];
             slot->value && is_gone(engine, slot->key, slot->value);)
            free_copy(mirror, kwr_table_take(&mirror->copies, slot->key));
}

kwr_status kwr_gl_attach(kwr_gl *gl, kwr_engine *engine) {
    kwr_part *part = &engine->parts[KWR_PART_GL];
    if (part->data && ((kwr_gl_mirror *)part->data)->gl != gl) release_mirror(engine, part->data);
    if (!part->data) {
        kwr_gl_mirror *made = kwr_alloc(engine, 1, sizeof *made);
        if (!made) return KWR_ERR_MEMORY;
        made->gl = gl;
        made->engine = engine;
        made->next = gl->mirrors;
        made->cache = (kwr_tile_cache){.engine = engine, .generation = 1, .unbaked = true};
        gl->mirrors = made;
        *part = (kwr_part){made, release_mirror};
    }

    gl->mirror = part->data;
    drop_what_is_gone(gl->mirror);
    return KWR_OK;
}

kwr_gl_copy *kwr_gl_copy_of(kwr_gl *gl, kwr_id id) {
    kwr_table *copies = &gl->mirror->copies;
    kwr_gl_copy *copy = kwr_table_get(copies, id);
    if (copy || !kwr_table_reserve(gl->engine, copies, 1)) return copy;
    copy = kwr_alloc(gl->engine, 1, sizeof *copy);
    if (copy) kwr_table_put(copies, id, copy);
    return copy;
}

kwr_gl_record *kwr_gl_add_records(kwr_gl *gl, uint32_t count) {
    kwr_gl_mirror *mirror = gl->mirror;
    if (!KWR_RESERVE(gl->engine, mirror->records, count + 1)) return NULL;
    kwr_gl_record *first = mirror->records.items + mirror->records.count;
    mirror->records.count += count;
    return memset(first, 0, count * sizeof *first);
}

kwr_status kwr_gl_keep_table(kwr_gl *gl, kwr_gl_copy *copy, const kwr_gl_record *records,
                             uint32_t count) {
    uint64_t hash = kwr_hash(records, count * sizeof *records, 0);
    if (hash == copy->table_hash && count == copy->table.size) return KWR_OK;
    copy->table_hash = hash;
    return kwr_gl_store(gl, KWR_GL_RECORDS, &copy->table, records, count);
}

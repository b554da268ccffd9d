/* A chunk is a word for each cell and then, if it has styles, one for each colour and one for each
 * palette. The directory has a record for each slot of the copy's table of chunks: x, y, the
 * address, and whether it has styles. A chunk that is gone keeps its slot for a while, as a blank
 * one, since taking it out would move others. */
#include "platform/gl/renderer.h"

enum { BLANK_CHUNK = 1, STYLED_WORDS = 3 * KWR_CHUNK_CELLS };

typedef struct update {
    kwr_gl *gl;
    kwr_gl_copy *copy;
    const kwr_cells *cells;
} update;

static kwr_gl_record entry_of(const kwr_slot *slot) {
    const kwr_gl_part *part = slot->value;
    if (!part) return (kwr_gl_record){0};
    return (kwr_gl_record){(uint32_t)slot->key, (uint32_t)(slot->key >> 32),
                           part->block.size ? part->block.address : BLANK_CHUNK,
                           part->block.size == STYLED_WORDS};
}

static void forget_directory(const update *work) {
    kwr_gl_free_block(work->gl, KWR_GL_RECORDS, &work->copy->index);
}

static kwr_status write_directory(const update *work) {
    kwr_table *table = &work->copy->chunks;
    if (!kwr_table_reserve(work->gl->engine, table, 0)) return KWR_ERR_MEMORY;
    work->gl->mirror->records.count = 0;
    kwr_gl_record *entries = kwr_gl_add_records(work->gl, table->capacity);
    if (!entries) return KWR_ERR_MEMORY;
    for (uint32_t i = 0; i < table->capacity; i++) entries[i] = entry_of(&table->slots[i]);
    return kwr_gl_store(work->gl, KWR_GL_RECORDS, &work->copy->index, entries, table->capacity);
}

static kwr_status upload(kwr_gl *gl, kwr_gl_block *block, const kwr_chunk *chunk) {
    if (!chunk || !chunk->styles)
        return kwr_gl_store(gl, KWR_GL_WORDS, block, chunk ? chunk->cells : NULL,
                            chunk ? KWR_CHUNK_CELLS : 0);
    uint32_t words[3][KWR_CHUNK_CELLS];
    for (int i = 0; i < KWR_CHUNK_CELLS; i++) {
        words[0][i] = chunk->styles[i].hidden ? 0 : chunk->cells[i];
        words[1][i] = ~chunk->styles[i].inverse_color;
        words[2][i] = chunk->styles[i].palette;
    }
    return kwr_gl_store(gl, KWR_GL_WORDS, block, words, STYLED_WORDS);
}

static kwr_gl_part *add_part(const update *work, uint64_t key) {
    kwr_table *table = &work->copy->chunks;
    if (!kwr_table_reserve(work->gl->engine, table, 1)) return NULL;
    if (table->capacity != work->copy->index.size) forget_directory(work);
    kwr_gl_part *part = kwr_alloc(work->gl->engine, 1, sizeof *part);
    if (part) kwr_table_put(table, key, part);
    return part;
}

static kwr_status update_chunk(const update *work, uint64_t key) {
    kwr_gl_copy *copy = work->copy;
    const kwr_chunk *chunk = kwr_chunk_at(work->cells, (int32_t)key, (int32_t)(key >> 32));
    kwr_gl_part *part = kwr_table_get(&copy->chunks, key);
    /* The chunks of an exported map have another engine's stamps. */
    uint64_t stamp = chunk ? chunk->stamp * 2 + !kwr_table_get(&work->cells->chunks, key) : 0;
    if (stamp == (part ? part->stamp : 0)) return KWR_OK;
    if (!part) part = add_part(work, key);
    if (!part) return KWR_ERR_MEMORY;

    uint32_t size = part->block.size;
    kwr_status status = upload(work->gl, &part->block, chunk);
    part->stamp = status == KWR_OK ? stamp : 0;
    if (copy->index.size && (size != part->block.size || !size)) {
        const kwr_slot *slot = kwr_table_slot(&copy->chunks, key);
        kwr_gl_record entry = entry_of(slot);
        kwr_gl_write(work->gl, KWR_GL_RECORDS,
                     copy->index.address + (uint32_t)(slot - copy->chunks.slots), &entry, 1);
    }
    return status;
}

static kwr_status update_listed(const update *work, const kwr_table *table) {
    for (uint32_t i = 0; i < table->capacity; i++)
        if (table->slots[i].value) KWR_TRY(update_chunk(work, table->slots[i].key));
    return KWR_OK;
}

static uint32_t most_chunks(const kwr_cells *cells) {
    return cells->chunks.count + (cells->base ? cells->base->chunks.count : 0);
}

/* As in an endless world, after many chunks have come and gone. */
static bool is_mostly_stale(const update *work) {
    enum { FEW = 64 };
    return work->copy->chunks.count > 2 * most_chunks(work->cells) + FEW;
}

static void drop_blanks(const update *work) {
    kwr_table *table = &work->copy->chunks;
    for (uint32_t i = 0; i < table->capacity; i++)
        while (table->slots[i].value && !((kwr_gl_part *)table->slots[i].value)->block.size)
            kwr_free(work->gl->engine, kwr_table_take(table, table->slots[i].key));
    forget_directory(work);
}

static kwr_status update_all(const update *work) {
    KWR_TRY(update_listed(work, &work->copy->chunks));
    if (is_mostly_stale(work)) drop_blanks(work);
    KWR_TRY(update_listed(work, &work->cells->chunks));
    return work->cells->base ? update_listed(work, &work->cells->base->chunks) : KWR_OK;
}

kwr_status kwr_gl_update_chunks(kwr_gl *gl, kwr_gl_copy *copy, const kwr_tile_layer *layer,
                                const kwr_rect *seen) {
    const update work = {gl, copy, &layer->cells};
    kwr_rect area = seen ? kwr_chunks_over(*seen) : (kwr_rect){0};
    if (copy->stamp != layer->cells_stamp) {
        if (copy->index.size && seen && !is_mostly_stale(&work) &&
            (int64_t)area.width * area.height < most_chunks(&layer->cells)) {
            copy->stamp = 0; /* A restore may bring the old one back. */
            for (int32_t y = area.y; y < area.y + area.height; y++)
                for (int32_t x = area.x; x < area.x + area.width; x++)
                    KWR_TRY(update_chunk(&work, kwr_chunk_key(x, y)));
        } else {
            KWR_TRY(update_all(&work));
            copy->stamp = layer->cells_stamp;
        }
    }
    return copy->index.size ? KWR_OK : write_directory(&work);
}

/* Edits of a dynamic tile layer. Each claims all its chunks before it changes one, so that a
 * failure changes nothing. */
#include "scene/art/image.h"
#include "scene/tiles/tile_layer.h"

typedef struct edit edit;

/* Changes one cell of a claimed chunk. */
typedef void (*cell_change)(edit *job, kwr_chunk *chunk, int index);

struct edit {
    kwr_engine *engine;
    kwr_tile_layer *layer;
    kwr_rect area; /* Within the layer. */
    bool with_styles;
    union {
        kwr_cell cell;
        struct {
            uint32_t from, to;
            bool both_ways;
        } exchange;
        struct {
            kwr_style value;
            uint32_t color_bits, fields;
        } style;
        struct {
            const kwr_cell *cells; /* For the area, row by row. */
            const kwr_style *styles;
        } paste;
    };
};

static kwr_status find_dynamic(kwr_engine *engine, kwr_layer layer, kwr_tile_layer **out) {
    *out = kwr_tile_layer_find(engine, layer);
    if (!*out) return KWR_ERR_HANDLE;
    if ((*out)->shape.dynamic) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_REFUSED,
                    "this tile layer is static, and only a dynamic one can be edited");
}

static kwr_status begin_edit(kwr_engine *engine, kwr_layer layer, const kwr_rect *area, edit *job) {
    *job = (edit){.engine = engine};
    KWR_TRY(find_dynamic(engine, layer, &job->layer));
    return kwr_tile_layer_clip(engine, job->layer, area, &job->area);
}

static void touch_cells(kwr_engine *engine, kwr_tile_layer *layer) {
    layer->cells_stamp = kwr_touch(engine, &layer->batch.layer.object);
}

/* Changes a chunk if all were claimed (`change` is NULL if not), and settles it. */
static void finish_chunk(edit *job, int32_t x, int32_t y, cell_change change) {
    kwr_chunk *chunk = kwr_table_get(&job->layer->cells.chunks, kwr_chunk_key(x, y));
    if (!chunk) return;

    kwr_rect part = kwr_rect_intersect(job->area, kwr_chunk_area(chunk));
    for (int32_t row = part.y; change && row < part.y + part.height; row++)
        for (int32_t column = part.x; column < part.x + part.width; column++)
            change(job, chunk, kwr_cell_index(column, row));

    kwr_cells_settle(job->engine, &job->layer->cells, x, y);
    touch_cells(job->engine, job->layer);
}

static kwr_status change_every_cell(edit *job, cell_change change) {
    KWR_TRY(kwr_check_dense_area(job->engine, job->area));

    kwr_rect over = kwr_chunks_over(job->area);
    kwr_status status = KWR_OK;
    kwr_chunk *chunk = NULL;

    for (int32_t y = over.y; y < over.y + over.height; y++)
        for (int32_t x = over.x; x < over.x + over.width && status == KWR_OK; x++)
            status =
                kwr_cells_claim(job->engine, &job->layer->cells, x, y, job->with_styles, &chunk);

    /* After a failure this only frees the chunks that were claimed for nothing. */
    for (int32_t y = over.y; y < over.y + over.height; y++)
        for (int32_t x = over.x; x < over.x + over.width; x++)
            finish_chunk(job, x, y, status == KWR_OK ? change : NULL);
    return status;
}

/* For a change that leaves empty cells alone. `wanted` may pass over chunks. */
static kwr_status change_stored_cells(edit *job, cell_change change,
                                      bool (*wanted)(const edit *job, const kwr_chunk *chunk)) {
    kwr_cells *cells = &job->layer->cells;
    kwr_chunk_list list = {0};
    kwr_status status = kwr_cells_list(job->engine, cells, job->area, &list);

    /* The list is reused for the claimed chunks, which may be copies of those listed. */
    uint32_t claimed = 0;
    for (uint32_t i = 0; i < list.count && status == KWR_OK; i++) {
        if (wanted && !wanted(job, list.items[i])) continue;
        kwr_chunk *chunk = NULL;
        status =
            kwr_cells_claim(job->engine, cells, list.items[i]->x, list.items[i]->y, false, &chunk);
        if (status == KWR_OK) list.items[claimed++] = chunk;
    }

    for (uint32_t i = 0; i < claimed; i++)
        finish_chunk(job, list.items[i]->x, list.items[i]->y, status == KWR_OK ? change : NULL);
    kwr_free(job->engine, list.items);
    return status;
}

kwr_status kwr_tiles_put(kwr_engine *engine, kwr_layer layer, kwr_place place, kwr_cell cell) {
    kwr_tile_layer *found = NULL;
    KWR_TRY(find_dynamic(engine, layer, &found));

    kwr_rect inside = kwr_tile_layer_area(found);
    if ((uint32_t)place.column - (uint32_t)inside.x >= (uint32_t)inside.width ||
        (uint32_t)place.row - (uint32_t)inside.y >= (uint32_t)inside.height ||
        kwr_tile_layer_cell(found, place.column, place.row) == cell)
        return KWR_OK;

    int32_t x = place.column >> KWR_CHUNK_BITS, y = place.row >> KWR_CHUNK_BITS;
    kwr_chunk *chunk = NULL;
    KWR_TRY(kwr_cells_claim(engine, &found->cells, x, y, false, &chunk));
    kwr_chunk_set(&found->cells, chunk, kwr_cell_index(place.column, place.row), cell);
    if (!(cell & KWR_CELL_NUMBER)) kwr_cells_settle(engine, &found->cells, x, y);
    touch_cells(engine, found);
    return KWR_OK;
}

kwr_status kwr_tiles_write(kwr_engine *engine, kwr_layer layer, const kwr_rect *area,
                           const kwr_cell *cells) {
    edit job;
    KWR_TRY(begin_edit(engine, layer, area, &job));
    if (kwr_rect_empty(job.area)) return KWR_OK;

    /* `cells` is for the caller's whole area, so skip what was clipped away. */
    kwr_rect whole = area ? *area : job.area;
    cells += (size_t)(job.area.y - whole.y) * (size_t)whole.width + (size_t)(job.area.x - whole.x);
    touch_cells(engine, job.layer);
    return kwr_cells_write(engine, &job.layer->cells, job.area, cells, (size_t)whole.width);
}

static void fill_cell(edit *job, kwr_chunk *chunk, int index) {
    kwr_chunk_set(&job->layer->cells, chunk, index, job->cell);
}

kwr_status kwr_tiles_fill(kwr_engine *engine, kwr_layer layer, const kwr_rect *area,
                          kwr_cell cell) {
    edit job;
    KWR_TRY(begin_edit(engine, layer, area, &job));
    job.cell = cell;
    return cell ? change_every_cell(&job, fill_cell) : change_stored_cells(&job, fill_cell, NULL);
}

static void remove_cell(edit *job, kwr_chunk *chunk, int index) {
    kwr_chunk_set(&job->layer->cells, chunk, index, 0);
    if (chunk->styles) chunk->styles[index] = (kwr_style){0};
}

kwr_status kwr_tiles_erase(kwr_engine *engine, kwr_layer layer, const kwr_rect *area) {
    edit job;
    KWR_TRY(begin_edit(engine, layer, area, &job));
    if (!area) job.area = kwr_tile_layer_area(job.layer);
    return change_stored_cells(&job, remove_cell, NULL);
}

static kwr_cell exchanged(const edit *job, kwr_cell cell) {
    uint32_t number = cell & KWR_CELL_NUMBER, flips = cell - number;
    if (number == job->exchange.from) return job->exchange.to | flips;
    return job->exchange.both_ways && number == job->exchange.to ? job->exchange.from | flips
                                                                 : cell;
}

static void exchange_cell(edit *job, kwr_chunk *chunk, int index) {
    kwr_chunk_set(&job->layer->cells, chunk, index, exchanged(job, chunk->cells[index]));
}

static bool has_exchange(const edit *job, const kwr_chunk *chunk) {
    for (int i = 0; i < KWR_CHUNK_CELLS; i++)
        if (exchanged(job, chunk->cells[i]) != chunk->cells[i]) return true;
    return false;
}

static kwr_status exchange(kwr_engine *engine, kwr_layer layer, const kwr_rect *area, uint32_t from,
                           uint32_t to, bool both_ways) {
    edit job;
    KWR_TRY(begin_edit(engine, layer, area, &job));
    KWR_TRY(kwr_check_range(engine, "a tile number", from > to ? from : to, 0, KWR_CELL_NUMBER));
    job.exchange.from = from;
    job.exchange.to = to;
    job.exchange.both_ways = both_ways;

    /* If empty cells change too, there may be chunks to make. */
    return exchanged(&job, 0) ? change_every_cell(&job, exchange_cell)
                              : change_stored_cells(&job, exchange_cell, has_exchange);
}

kwr_status kwr_tiles_replace(kwr_engine *engine, kwr_layer layer, const kwr_rect *area,
                             uint32_t number, uint32_t replacement) {
    return exchange(engine, layer, area, number, replacement, false);
}

kwr_status kwr_tiles_swap(kwr_engine *engine, kwr_layer layer, const kwr_rect *area,
                          uint32_t number, uint32_t other) {
    return exchange(engine, layer, area, number, other, true);
}

static size_t cell_count(kwr_rect area) { return (size_t)area.width * (size_t)area.height; }

/* The area's cells in a new block. */
static kwr_status read_area(const edit *job, kwr_rect area, kwr_cell **out) {
    KWR_TRY(kwr_check_dense_area(job->engine, area));
    *out = kwr_resize(job->engine, NULL, cell_count(area), sizeof **out);
    if (!*out) return KWR_ERR_MEMORY;
    return kwr_tiles_read(job->engine, (kwr_layer){job->layer->batch.layer.object.id}, &area, *out);
}

static void paste_cell(edit *job, kwr_chunk *chunk, int index) {
    kwr_rect place = kwr_chunk_area(chunk);
    size_t from =
        (size_t)(place.y + index / KWR_CHUNK_SIDE - job->area.y) * (size_t)job->area.width +
        (size_t)(place.x + index % KWR_CHUNK_SIDE - job->area.x);
    kwr_chunk_set(&job->layer->cells, chunk, index, job->paste.cells[from]);
    if (chunk->styles)
        chunk->styles[index] = job->with_styles ? job->paste.styles[from] : (kwr_style){0};
}

static bool has_styles(const kwr_cells *cells, kwr_rect area) {
    kwr_rect over = kwr_chunks_over(area);
    for (int32_t y = over.y; y < over.y + over.height; y++)
        for (int32_t x = over.x; x < over.x + over.width; x++) {
            const kwr_chunk *chunk = kwr_chunk_at(cells, x, y);
            if (chunk && chunk->styles) return true;
        }
    return false;
}

static kwr_status paste_from(edit *job, kwr_rect source, const kwr_cell *cells) {
    kwr_style *styles = NULL;
    job->with_styles = has_styles(&job->layer->cells, source);
    if (job->with_styles) {
        kwr_style *style = styles = kwr_alloc(job->engine, cell_count(source), sizeof *styles);
        if (!styles) return KWR_ERR_MEMORY;
        for (int32_t row = source.y; row < source.y + source.height; row++)
            for (int32_t column = source.x; column < source.x + source.width; column++)
                *style++ = kwr_cells_style(&job->layer->cells, column, row);
    }

    job->paste.cells = cells;
    job->paste.styles = styles;
    kwr_status status = change_every_cell(job, paste_cell);
    kwr_free(job->engine, styles);
    return status;
}

kwr_status kwr_tiles_copy(kwr_engine *engine, kwr_layer layer, const kwr_rect *area, kwr_place to) {
    edit job;
    KWR_TRY(begin_edit(engine, layer, area, &job));

    kwr_rect source = job.area;
    int64_t right = (int64_t)to.column - (area ? area->x : source.x);
    int64_t down = (int64_t)to.row - (area ? area->y : source.y);
    kwr_rect moved = {kwr_saturate(source.x + right), kwr_saturate(source.y + down), source.width,
                      source.height};
    job.area = kwr_rect_intersect(moved, kwr_tile_layer_area(job.layer));
    if (kwr_rect_empty(job.area)) return KWR_OK;

    /* Only what lands in the layer is read, and all of it first, as the two areas may overlap. */
    source = (kwr_rect){(int32_t)(job.area.x - right), (int32_t)(job.area.y - down), job.area.width,
                        job.area.height};
    kwr_cell *cells = NULL;
    kwr_status status = read_area(&job, source, &cells);
    if (status == KWR_OK) status = paste_from(&job, source, cells);
    kwr_free(engine, cells);
    return status;
}

static uint32_t unused_palette_slot(const kwr_tile_layer *layer) {
    bool used[UINT8_MAX + 1] = {true};
    for (uint32_t i = 0; i < layer->cells.chunks.capacity; i++) {
        const kwr_chunk *chunk = layer->cells.chunks.slots[i].value;
        for (int index = 0; chunk && chunk->styles && index < KWR_CHUNK_CELLS; index++)
            used[chunk->styles[index].palette] = true;
    }
    for (uint32_t slot = 1; slot <= UINT8_MAX; slot++)
        if (!used[slot]) return slot;
    return 0;
}

/* Finds the palette's slot or a free one, but does not take it. */
static kwr_status find_palette_slot(edit *job, kwr_palette palette, uint8_t *out) {
    kwr_tile_layer *layer = job->layer;
    KWR_TRY(kwr_check_palette(job->engine, palette));

    uint32_t slot = 1;
    while (slot <= layer->palettes.count && layer->palettes.items[slot - 1].id != palette.id)
        slot++;
    if (slot > UINT8_MAX) slot = unused_palette_slot(layer);
    if (!slot)
        return kwr_fail(job->engine, KWR_ERR_LIMIT,
                        "a layer's cells can use 255 palettes at a time");

    *out = (uint8_t)slot;
    return KWR_RESERVE(job->engine, layer->palettes, 1) ? KWR_OK : KWR_ERR_MEMORY;
}

static void style_cell(edit *job, kwr_chunk *chunk, int index) {
    kwr_style *style = &chunk->styles[index];
    style->inverse_color ^=
        (style->inverse_color ^ job->style.value.inverse_color) & job->style.color_bits;
    if (job->style.fields & KWR_STYLE_PALETTE) style->palette = job->style.value.palette;
    if (job->style.fields & KWR_STYLE_VISIBLE) style->hidden = job->style.value.hidden;
}

kwr_status kwr_tiles_set_style(kwr_engine *engine, kwr_layer layer, const kwr_rect *area,
                               const kwr_style_desc *style, uint32_t fields) {
    edit job;
    kwr_style_desc ours = KWR_STYLE_DESC;
    KWR_TRY(begin_edit(engine, layer, area, &job));
    KWR_TRY(kwr_desc_read(engine, &ours, style, "kwr_style_desc"));
    KWR_CHECK_FIELDS(&ours, KWR_STYLE_FIELDS);
    KWR_TRY(kwr_check_range(engine, "fields", fields, 0, KWR_STYLE_ALL));

    uint8_t slot = 0;
    if (fields & KWR_STYLE_PALETTE && ours.palette.id)
        KWR_TRY(find_palette_slot(&job, ours.palette, &slot));

    job.with_styles = true;
    job.style.value =
        (kwr_style){.inverse_color = ~((uint32_t)ours.alpha << 24 | (ours.tint & KWR_WHITE)),
                    .palette = slot,
                    .hidden = !ours.visible};
    job.style.color_bits =
        (fields & KWR_STYLE_TINT ? KWR_WHITE : 0) | (fields & KWR_STYLE_ALPHA ? ~KWR_WHITE : 0);
    job.style.fields = fields;
    KWR_TRY(change_every_cell(&job, style_cell));

    /* The slot is taken only now that nothing can fail. */
    if (slot > job.layer->palettes.count) job.layer->palettes.count = slot;
    if (slot) job.layer->palettes.items[slot - 1] = ours.palette;
    return KWR_OK;
}

/* Affine lines, as Mode 7 draws a floor. Each tile that the layer has is copied once into a slot,
 * as it lies in its cell and in its colours, and a table leads from each cell to its slot. A pixel
 * is then two loads. An animated tile has only its slot drawn again, and an edit its chunk's part
 * of the table. An image layer counts as a grid of one cell. */
#include "render/effects/affine.h"
#include "render/shortcuts/shortcuts.h"

enum { FEWEST_SLOTS = 64, MOST_TEXELS_GUESSED = 32 * 32, FRAMES_BETWEEN_TRIES = 120 };

typedef struct slot {
    kwr_cell cell;
    kwr_style style;
    bool animated, opaque;
    uint64_t stamps; /* Of what its pixels were made from. */
} slot;

typedef struct kwr_floor {
    kwr_tile_map map;
    kwr_rect cells; /* Those of the layer that the table has. */
    int32_t cell_height;
    bool opaque, has_gaps;
    uint64_t cells_stamp, art_stamp;
    kwr_id palette;
    kwr_period unchanged;

    uintptr_t *entries;
    uint64_t *chunk_stamps;
    slot *slots; /* The first is clear, for empty cells. */
    uint32_t slot_count, slot_capacity;
    uint32_t *by_hash; /* Twice as many as that, each a slot or zero. */
    uint32_t *texels;
    uint32_t first_stored; /* An image has no empty cell, so its clear slot takes no memory. */
} floor_table;

typedef struct builder {
    const kwr_engine *engine;
    const kwr_layer_object *layer;
    const kwr_tile_layer *tiles; /* Or NULL. */
    floor_table *table;
} builder;

static size_t texels_of_slot(const floor_table *table) {
    return (size_t)table->map.cell_width * (size_t)table->cell_height;
}

static uint32_t *texels_in(const floor_table *table, uint32_t index) {
    return table->texels + (index - table->first_stored) * texels_of_slot(table);
}

static void copy_texels(const floor_table *table, const kwr_cell_texture *from,
                        const kwr_colors *colors, uint32_t *to) {
    const int32_t width = (int32_t)table->map.cell_width;
    int32_t left = kwr_max(from->left, 0),
            right = kwr_min(from->left + (int32_t)from->width, width);
    int32_t bottom = kwr_min(from->top + (int32_t)from->height, table->cell_height);
    for (int32_t y = kwr_max(from->top, 0); y < bottom; y++) {
        ptrdiff_t at =
            (ptrdiff_t)(y - from->top) * from->down + (ptrdiff_t)(left - from->left) * from->across;
        uint32_t *row = to + (ptrdiff_t)y * width;
        for (int32_t x = left; colors && x < right; x++, at += from->across)
            row[x] = colors->premultiplied[((const uint8_t *)from->pixels)[at]];
        for (int32_t x = left; !colors && x < right; x++, at += from->across)
            row[x] = ((const uint32_t *)from->pixels)[at];
    }
}

/* Draws a slot's pixels, unless they are what they would be. */
static void refresh_slot(const builder *work, uint32_t index) {
    floor_table *table = work->table;
    slot *held = &table->slots[index];
    kwr_cell_texture texture;
    kwr_describe_cell(work->engine, work->layer, table->cell_height, held->cell, held->style,
                      &texture);
    table->unchanged.first = kwr_max64(table->unchanged.first, texture.unchanged.first);
    table->unchanged.last = kwr_min64(table->unchanged.last, texture.unchanged.last);
    held->animated = texture.unchanged.first != INT64_MIN || texture.unchanged.last != INT64_MAX;

    const kwr_palette_object *palette =
        texture.cell_palette ? texture.cell_palette
                             : kwr_object_peek(work->engine, table->palette, KWR_KIND_PALETTE);
    if (!texture.own_colors) palette = NULL;
    uint64_t stamps =
        kwr_stir(texture.stamps, palette ? palette->object.stamp + palette->object.id : 0) | 1;
    if (stamps == held->stamps) return;
    held->stamps = stamps;

    const size_t count = texels_of_slot(table);
    uint32_t *texels = memset(texels_in(table, index), 0, count * sizeof *texels);
    copy_texels(table, &texture, palette ? &palette->colors : texture.own_colors, texels);
    uint32_t tint = kwr_premultiply(~held->style.inverse_color), in_all = UINT32_MAX;
    for (size_t i = 0; tint != UINT32_MAX && i < count; i++)
        texels[i] = kwr_color_multiply(texels[i], tint);
    for (size_t i = 0; i < count; i++) in_all &= texels[i];
    held->opaque = in_all >> 24 == 255;
}

/* Zero if all slots are taken. */
static uint32_t slot_for(const builder *work, kwr_cell cell, kwr_style style) {
    floor_table *table = work->table;
    uint32_t mask = 2 * table->slot_capacity - 1;
    uint32_t at =
        (kwr_cell_hash(cell, style.palette) + (style.inverse_color * 0x9e3779b1U >> 12)) & mask;
    for (; table->by_hash[at]; at = (at + 1) & mask) {
        const slot *held = &table->slots[table->by_hash[at]];
        if (held->cell == cell && held->style.palette == style.palette &&
            held->style.inverse_color == style.inverse_color)
            return table->by_hash[at];
    }

    if (table->slot_count == table->slot_capacity) return 0;
    table->slots[table->slot_count] = (slot){.cell = cell, .style = style};
    refresh_slot(work, table->slot_count);
    return table->by_hash[at] = table->slot_count++;
}

/* The column and row count from the table's corner. */
static void set_entry(floor_table *table, int32_t column, int32_t row, uint32_t index) {
    uintptr_t corner = ((uintptr_t)row * (uintptr_t)table->cell_height + (uintptr_t)column) *
                       table->map.cell_width;
    table->entries[(size_t)row * table->map.columns + (size_t)column] =
        (uintptr_t)texels_in(table, index) - corner * sizeof *table->texels;
    table->has_gaps |= index == 0;
}

/* These two are false if the slots ran out. */
static bool enter_chunk(const builder *work, const kwr_chunk *chunk, kwr_rect area) {
    floor_table *table = work->table;
    for (int32_t row = area.y; row < area.y + area.height; row++) {
        for (int32_t column = area.x; column < area.x + area.width; column++) {
            int at = kwr_cell_index(column, row);
            kwr_style style = chunk && chunk->styles ? chunk->styles[at] : (kwr_style){0};
            kwr_cell cell = chunk && !style.hidden ? chunk->cells[at] : 0;
            uint32_t index = cell ? slot_for(work, cell, style) : 0;
            if (cell && !index) return false;
            set_entry(table, column - table->cells.x, row - table->cells.y, index);
        }
    }
    return true;
}

static bool enter_changed_chunks(const builder *work) {
    floor_table *table = work->table;
    const kwr_cells *cells = &work->tiles->cells;
    kwr_rect chunks = kwr_chunks_over(table->cells);
    uint64_t *known = table->chunk_stamps;
    for (int32_t y = chunks.y; y < chunks.y + chunks.height; y++) {
        for (int32_t x = chunks.x; x < chunks.x + chunks.width; x++, known++) {
            /* The chunks of an exported map have another engine's stamps. */
            const kwr_chunk *chunk = kwr_chunk_at(cells, x, y);
            uint64_t stamp =
                chunk ? 2 + chunk->stamp * 2 + !kwr_table_get(&cells->chunks, kwr_chunk_key(x, y))
                      : 1;
            if (stamp == *known) continue;
            *known = stamp;
            kwr_rect area = {x * KWR_CHUNK_SIDE, y * KWR_CHUNK_SIDE, KWR_CHUNK_SIDE,
                             KWR_CHUNK_SIDE};
            if (!enter_chunk(work, chunk, kwr_rect_intersect(area, table->cells))) return false;
        }
    }
    table->cells_stamp = work->tiles->cells_stamp;
    return true;
}

/* False if the slots ran out. */
static bool bring_up_to_date(const builder *work) {
    floor_table *table = work->table;
    kwr_time clock = kwr_layer_clock(work->layer);
    bool new_art = table->art_stamp != work->engine->art_stamp ||
                   table->palette != work->layer->desc.palette.id;
    bool new_cells =
        work->tiles ? table->cells_stamp != work->tiles->cells_stamp : table->slot_count == 1;
    if (!new_art && !new_cells && clock >= table->unchanged.first && clock <= table->unchanged.last)
        return true;

    table->art_stamp = work->engine->art_stamp;
    table->palette = work->layer->desc.palette.id;
    table->unchanged = (kwr_period){INT64_MIN, INT64_MAX};
    for (uint32_t i = 1; i < table->slot_count; i++)
        if (new_art || table->slots[i].animated) refresh_slot(work, i);
    if (new_cells && !work->tiles) set_entry(table, 0, 0, slot_for(work, 1, (kwr_style){0}));
    else if (new_cells && !enter_changed_chunks(work)) return false;

    table->opaque = !table->has_gaps;
    for (uint32_t i = 1; i < table->slot_count; i++) table->opaque &= table->slots[i].opaque;
    return true;
}

/* An empty table of the shape of `wanted`, with that many slots. */
static floor_table *make_table(kwr_shortcuts *shortcuts, kwr_shortcut_data *kept,
                               const floor_table *wanted, uint32_t capacity) {
    kwr_rect chunks = kwr_chunks_over(wanted->cells);
    const uint64_t sizes[] = {
        sizeof *wanted,
        (uint64_t)chunks.width * (uint64_t)chunks.height * sizeof(uint64_t),
        (uint64_t)capacity * 2 * sizeof(uint32_t),
        (uint64_t)capacity * sizeof(slot),
        (uint64_t)wanted->cells.width * (uint64_t)wanted->cells.height * sizeof(uintptr_t),
        (uint64_t)(capacity - wanted->first_stored) * texels_of_slot(wanted) * sizeof(uint32_t)};
    uint64_t starts[KWR_COUNT(sizes) + 1] = {0};
    for (size_t i = 0; i < KWR_COUNT(sizes); i++)
        starts[i + 1] = (starts[i] + sizes[i] + 31) & ~(uint64_t)31;
    if (starts[6] > shortcuts->cache->engine->desc.cache_bytes) return NULL;
    uint8_t *memory = kwr_kept_resize(shortcuts, kept, (size_t)starts[6]);
    if (!memory) return NULL;

    floor_table *table = memset(memory, 0, (size_t)starts[3]);
    *table = *wanted;
    table->chunk_stamps = (void *)(memory + starts[1]);
    table->by_hash = (void *)(memory + starts[2]);
    table->slots = (void *)(memory + starts[3]);
    table->map.cells = table->entries = (void *)(memory + starts[4]);
    table->texels = (void *)(memory + starts[5]);
    table->slot_count = 1;
    table->slot_capacity = capacity;
    table->cells_stamp = UINT64_MAX;
    return table;
}

/* False if the layer has no such table. */
static bool find_shape(const builder *work, floor_table *out) {
    *out = (floor_table){.cells = {0, 0, 1, 1}};
    int32_t width;
    if (work->tiles) {
        kwr_rect chunks = work->tiles->cells.summary.chunks;
        if (chunks.width > KWR_TILE_MAP_MAX_SIDE || chunks.height > KWR_TILE_MAP_MAX_SIDE)
            return false;
        out->cells =
            work->tiles->shape.columns
                ? kwr_tile_layer_area(work->tiles)
                : (kwr_rect){chunks.x * KWR_CHUNK_SIDE, chunks.y * KWR_CHUNK_SIDE,
                             chunks.width * KWR_CHUNK_SIDE, chunks.height * KWR_CHUNK_SIDE};
        width = work->tiles->shape.cell_width;
        out->cell_height = work->tiles->shape.cell_height;
    } else {
        const kwr_image_object *image = kwr_object_peek(
            work->engine, ((const kwr_image_layer *)work->layer)->image.id, KWR_KIND_IMAGE);
        if (!image) return false;
        out->first_stored = 1;
        width = image->width;
        out->cell_height = image->height;
    }

    out->map = (kwr_tile_map){NULL, (uint32_t)out->cells.width, (uint32_t)width,
                              kwr_divisor_of(width), kwr_divisor_of(out->cell_height)};
    return !kwr_rect_empty(out->cells) &&
           (int64_t)out->cells.width * width <= KWR_TILE_MAP_MAX_SIDE &&
           (int64_t)out->cells.height * out->cell_height <= KWR_TILE_MAP_MAX_SIDE;
}

const floor_table *kwr_keep_floor(kwr_shortcuts *shortcuts, const kwr_layer_object *layer) {
    builder work = {.engine = shortcuts->cache->engine, .layer = layer};
    if (layer->object.kind->code == KWR_KIND_TILE_LAYER) work.tiles = (const kwr_tile_layer *)layer;
    floor_table wanted;
    kwr_shortcut_data *kept = find_shape(&work, &wanted)
                                  ? kwr_keep(shortcuts, kwr_stir(layer->object.id, KWR_NODE_AFFINE))
                                  : NULL;
    if (!kept || kept->resting) return NULL;

    uint64_t key = kwr_hash(&wanted.cells, sizeof wanted.cells,
                            work.tiles ? kwr_tile_layer_art(work.tiles)
                                       : ((const kwr_image_layer *)layer)->image.id);
    key = kwr_stir(key, (uint64_t)wanted.map.cell_width << 32 | (uint32_t)wanted.cell_height);
    work.table = kept->key == key ? kept->memory : NULL;
    kept->key = key;

    /* How many different tiles a layer has shows only as its table is made. One that edits have
     * filled is first made again at the same size, which drops the tiles that have gone. */
    uint32_t capacity = work.table ? work.table->slot_capacity : FEWEST_SLOTS;
    if (!work.table && (!work.tiles || texels_of_slot(&wanted) > MOST_TEXELS_GUESSED)) capacity = 2;
    if (work.table && bring_up_to_date(&work)) return work.table;
    for (;; capacity *= 2) {
        work.table = make_table(shortcuts, kept, &wanted, capacity);
        if (!work.table) break;
        if (work.tiles) memset(work.table->texels, 0, texels_of_slot(&wanted) * sizeof(uint32_t));
        if (bring_up_to_date(&work)) return work.table;
    }
    kwr_kept_rest(shortcuts, kept, FRAMES_BETWEEN_TRIES);
    return NULL;
}

/* One coordinate of a line, in 16.16 texels from the table's corner. */
typedef struct axis {
    int64_t start, step, length;
} axis;

/* Narrows a range of pixels to those at which the coordinate is inside the table. */
static void clip_to_table(axis along, int32_t *first, int32_t *end) {
    if (along.step < 0) along = (axis){along.length - 1 - along.start, -along.step, along.length};
    if (along.start < 0)
        *first = along.step ? (int32_t)kwr_clamp64(-kwr_floor_divide(along.start, along.step),
                                                   *first, *end)
                            : *end;
    if (along.start + along.step * (*end - 1) >= along.length)
        *end = along.step
                   ? (int32_t)kwr_clamp64(-kwr_floor_divide(along.start - along.length, along.step),
                                          *first, *end)
                   : *first;
}

/* The period is whole texels, so only those are divided, and as a rule in 32 bits. */
static uint32_t wrapped(int64_t value, int64_t period) {
    int64_t whole = value >> 16;
    int32_t texels = (int32_t)(period >> 16);
    int32_t rest = whole == (int32_t)whole ? (int32_t)whole % texels : (int32_t)(whole % texels);
    return (uint32_t)(rest < 0 ? rest + texels : rest) << 16 | (uint16_t)value;
}

static kwr_wrapping wrapping_at(axis along, int32_t pixel) {
    return (kwr_wrapping){wrapped(along.start + along.step * pixel, along.length),
                          wrapped(along.step, along.length), (uint32_t)along.length};
}

void kwr_draw_floor_line(const kwr_effect_node *node, const kwr_kernels *kernels,
                         const kwr_pixel_surface *surface, kwr_format format, int32_t y) {
    enum { SPAN = KWR_SMALL ? 160 : 1024 };
    const floor_table *table = node->floor;
    const kwr_line_desc *line = kwr_node_line(node, y);
    const int64_t width = KWR_PIXELS(table->map.cell_width),
                  height = KWR_PIXELS(table->cell_height);
    const int32_t pixel = surface->clip.left - node->viewport.x;
    const axis u = {kwr_affine_position(line->start.x, line->step.x, pixel) -
                        table->cells.x * width,
                    line->step.x, table->cells.width * width};
    const axis v = {kwr_affine_position(line->start.y, line->step.y, pixel) -
                        table->cells.y * height,
                    line->step.y, table->cells.height * height};

    const kwr_layer_object *layer = node->layer;
    bool can_repeat = layer->object.kind->code != KWR_KIND_TILE_LAYER ||
                      kwr_tile_layer_can_repeat((const kwr_tile_layer *)layer);
    int32_t first = 0, end = surface->clip.right - surface->clip.left;
    if (!can_repeat || !layer->desc.repeat_x) clip_to_table(u, &first, &end);
    if (!can_repeat || !layer->desc.repeat_y) clip_to_table(v, &first, &end);

    uint32_t color = kwr_premultiply(kwr_line_color(&layer->desc, line)), pixels[SPAN];
    for (; first < end; first += SPAN) {
        int32_t count = kwr_min(end - first, SPAN);
        kernels->sampling->sample_line(pixels, count, &table->map, wrapping_at(u, first),
                                       wrapping_at(v, first));
        kwr_lay_picture(
            kernels, surface, format,
            &(kwr_effect_picture){
                pixels, {surface->clip.left + first, y, count, 1}, count, table->opaque},
            color, node->blend);
    }
}

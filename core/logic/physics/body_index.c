#include "logic/physics/world.h"

/* Cells of 32 pixels, then four times as large each time. */
static int shift_of(uint32_t grid) { return 16 + 5 + 2 * (int)(grid % KWR_INDEX_SIZES); }

static kwr_index_entry entry_for(const kwr_body_desc *body) {
    uint32_t grid = body->collides == KWR_COLLIDES_FIXED ? KWR_INDEX_SIZES : 0;
    while (kwr_max(body->extent.x, body->extent.y) > (kwr_coord)1 << shift_of(grid)) grid++;
    return (kwr_index_entry){.column = (uint32_t)(body->position.x >> shift_of(grid)),
                             .row = (uint32_t)(body->position.y >> shift_of(grid)),
                             .grid = grid};
}

static bool same_cell(const kwr_index_entry *a, const kwr_index_entry *b) {
    return a->column == b->column && a->row == b->row && a->grid == b->grid;
}

/* The cells of a row follow each other, as a search reads them so. */
static kwr_body_object **bucket_of(const kwr_body_index *index, const kwr_index_entry *cell) {
    uint32_t row = (cell->row + cell->grid * 0x85ebca77U) * 0x9e3779b1U;
    return &index->buckets.items[(cell->column + (row >> 10)) & (index->buckets.count - 1)];
}

void kwr_index_add(kwr_body_index *index, kwr_body_object *body) {
    kwr_index_entry *entry = &body->indexed;
    *entry = entry_for(&body->desc);
    entry->link = bucket_of(index, entry);
    entry->next = *entry->link;
    if (entry->next) entry->next->indexed.link = &entry->next;
    *entry->link = body;

    index->counts[entry->grid]++;
    /* The next search makes it larger. */
    if (++index->count > index->buckets.count / 2) index->current = false;
}

void kwr_index_remove(kwr_body_index *index, kwr_body_object *body) {
    const kwr_index_entry *entry = &body->indexed;
    *entry->link = entry->next;
    if (entry->next) entry->next->indexed.link = entry->link;
    index->counts[entry->grid]--;
    index->count--;
}

void kwr_index_update(kwr_body_index *index, kwr_body_object *body) {
    kwr_index_entry wanted = entry_for(&body->desc);
    if (same_cell(&wanted, &body->indexed) || body->object.removed) return;
    kwr_index_remove(index, body);
    kwr_index_add(index, body);
}

static bool build(kwr_engine *engine, kwr_body_index *index, const kwr_object *world) {
    uint32_t bodies = 0;
    KWR_EACH_CHILD (body, world) bodies++;
    uint32_t buckets = 8U << kwr_highest_bit(bodies | 8);
    index->buckets.count = 0;
    if (!KWR_RESERVE(engine, index->buckets, buckets)) return false;

    *index = (kwr_body_index){.current = true, .buckets = index->buckets};
    while (index->buckets.count < buckets) index->buckets.items[index->buckets.count++] = NULL;
    KWR_EACH_CHILD (body, world) kwr_index_add(index, (kwr_body_object *)body);
    return true;
}

typedef struct search {
    kwr_corners area;
    kwr_body_visitor visit;
    void *context;
} search;

static kwr_status offer(const search *work, kwr_body_object *body) {
    kwr_corners box = kwr_body_corners(body);
    return kwr_corners_touch(&box, &work->area) ? work->visit(work->context, body) : KWR_OK;
}

/* Columns and rows, both ends included. */
static kwr_corners cells_under(kwr_corners area, uint32_t grid) {
    int shift = shift_of(grid);
    return (kwr_corners){{(area.low.x >> shift) - 1, (area.low.y >> shift) - 1},
                         {area.high.x >> shift, area.high.y >> shift}};
}

static kwr_status search_grid(const kwr_body_index *index, uint32_t grid, const search *work) {
    kwr_corners cells = cells_under(work->area, grid);
    for (int64_t row = cells.low.y; row <= cells.high.y; row++)
        for (int64_t column = cells.low.x; column <= cells.high.x; column++) {
            kwr_index_entry cell = {.column = (uint32_t)column, (uint32_t)row, grid};
            for (kwr_body_object *body = *bucket_of(index, &cell); body; body = body->indexed.next)
                if (same_cell(&body->indexed, &cell)) KWR_TRY(offer(work, body));
        }
    return KWR_OK;
}

/* Whether the area has more cells than there are bodies to look at. */
static bool is_vast(const kwr_body_index *index, kwr_corners area, uint32_t grid) {
    while (grid < KWR_INDEX_GRIDS && !index->counts[grid]) grid++;
    if (grid < KWR_INDEX_SIZES) grid = 0; /* A later grid, of fixed bodies, may be finer. */
    kwr_corners cells = cells_under(area, grid);
    int64_t columns = cells.high.x - cells.low.x + 1, rows = cells.high.y - cells.low.y + 1;
    return columns > index->count || rows > index->count || columns * rows > index->count;
}

kwr_status kwr_index_visit(kwr_engine *engine, kwr_body_index *index, const kwr_object *world,
                           kwr_corners area, bool only_fixed, kwr_body_visitor visit,
                           void *context) {
    search work = {area, visit, context};
    uint32_t first = only_fixed ? KWR_INDEX_SIZES : 0;
    if ((index->current || build(engine, index, world)) && !is_vast(index, area, first)) {
        for (uint32_t grid = first; grid < KWR_INDEX_GRIDS; grid++)
            if (index->counts[grid]) KWR_TRY(search_grid(index, grid, &work));
        return KWR_OK;
    }

    KWR_EACH_CHILD (object, world) {
        kwr_body_object *body = (kwr_body_object *)object;
        if (!only_fixed || body->desc.collides == KWR_COLLIDES_FIXED) KWR_TRY(offer(&work, body));
    }
    return KWR_OK;
}

/* Shuffling and randomizing the cells of a tile layer. */
#include "base/sort.h"
#include "scene/tiles/tile_layer.h"

/* Copies of the cells and of the engine's generator, so that a failure changes neither. */
typedef struct draft {
    kwr_layer layer;
    kwr_random random;
    kwr_rect area;
    kwr_cell *cells;
    uint32_t count;
} draft;

static kwr_status read_draft(kwr_engine *engine, const kwr_rect *area, draft *job) {
    kwr_tile_layer *layer = kwr_tile_layer_find(engine, job->layer);
    if (!layer) return KWR_ERR_HANDLE;
    KWR_TRY(kwr_tile_layer_clip(engine, layer, area, &job->area));
    KWR_TRY(kwr_check_dense_area(engine, job->area));
    job->count = (uint32_t)job->area.width * (uint32_t)job->area.height;
    job->cells = kwr_resize(engine, NULL, job->count, sizeof *job->cells);
    return job->cells ? kwr_tiles_read(engine, job->layer, &job->area, job->cells) : KWR_ERR_MEMORY;
}

static kwr_status finish_draft(kwr_engine *engine, draft *job, kwr_status status) {
    if (status == KWR_OK) status = kwr_tiles_write(engine, job->layer, &job->area, job->cells);
    if (status == KWR_OK) engine->random = job->random;
    kwr_free(engine, job->cells);
    return status;
}

kwr_status kwr_tiles_shuffle(kwr_engine *engine, kwr_layer layer, const kwr_rect *area) {
    draft job = {.layer = layer, .random = engine->random};
    kwr_status status = read_draft(engine, area, &job);
    for (uint32_t left = job.count; status == KWR_OK && left > 1; left--) {
        uint32_t pick = kwr_random_below(&job.random, left);
        kwr_cell picked = job.cells[pick];
        job.cells[pick] = job.cells[left - 1];
        job.cells[left - 1] = picked;
    }
    return finish_draft(engine, &job, status);
}

/* Each entry's key is the running sum of the weights, and its index the cell. */
typedef KWR_ARRAY(kwr_keyed) lottery;

static kwr_status add_ticket(kwr_engine *engine, lottery *draw, kwr_cell cell, uint32_t weight) {
    if (!KWR_RESERVE(engine, *draw, 1)) return KWR_ERR_MEMORY;
    int64_t sum = (draw->count ? draw->items[draw->count - 1].key : 0) + weight;
    KWR_TRY(kwr_check_range(engine, "the sum of the weights", sum, 0, UINT32_MAX));
    draw->items[draw->count++] = (kwr_keyed){sum, cell};
    return KWR_OK;
}

static kwr_status add_distinct(kwr_engine *engine, lottery *draw, kwr_cell *cells, size_t count) {
    kwr_table seen = {0};
    kwr_status status = KWR_OK;
    for (size_t i = 0; i < count && status == KWR_OK; i++) {
        if (kwr_table_get(&seen, cells[i])) continue;
        status = kwr_table_reserve(engine, &seen, 1) ? add_ticket(engine, draw, cells[i], 1)
                                                     : KWR_ERR_MEMORY;
        if (status == KWR_OK) kwr_table_put(&seen, cells[i], &cells[i]);
    }
    kwr_table_free(engine, &seen);
    return status;
}

static kwr_cell draw_cell(const lottery *draw, kwr_random *random) {
    uint32_t low = 0, high = draw->count - 1;
    uint32_t ticket = kwr_random_below(random, (uint32_t)draw->items[high].key);
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (draw->items[middle].key <= ticket) low = middle + 1;
        else high = middle;
    }
    return draw->items[low].index;
}

kwr_status kwr_tiles_randomize(kwr_engine *engine, kwr_layer layer, const kwr_rect *area,
                               const kwr_weighted_cell *choices, uint32_t count) {
    draft job = {.layer = layer, .random = engine->random};
    lottery draw = {0};
    kwr_status status = read_draft(engine, area, &job);
    if (status == KWR_OK && !count) status = add_distinct(engine, &draw, job.cells, job.count);
    for (uint32_t i = 0; i < count && status == KWR_OK; i++)
        status = add_ticket(engine, &draw, choices[i].cell, choices[i].weight);
    if (status == KWR_OK && draw.count && draw.items[draw.count - 1].key == 0)
        status = kwr_fail(engine, KWR_ERR_ARGUMENT, "every choice has a weight of zero");
    for (size_t i = 0; status == KWR_OK && draw.count && i < job.count; i++)
        job.cells[i] = draw_cell(&draw, &job.random);
    kwr_free(engine, draw.items);
    return finish_draft(engine, &job, status);
}

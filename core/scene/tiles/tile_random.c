/* Shuffling and randomizing the cells of a tile layer. */
#include "base/sort.h"
#include "scene/tiles/tile_layer.h"

/* Copies of the cells and of the engine's generator, so that a failure changes neither. */
typedef struct scratch_copy {
    kwr_layer layer;
    kwr_random random;
    kwr_rect area;
    kwr_cell *cells;
    uint32_t count;
} scratch_copy;

static kwr_status copy_area(kwr_engine *engine, const kwr_rect *area, scratch_copy *job) {
    kwr_tile_layer *layer = kwr_tile_layer_find(engine, job->layer);
    if (!layer) return KWR_ERR_HANDLE;
    KWR_TRY(kwr_tile_layer_clip(engine, layer, area, &job->area));
    KWR_TRY(kwr_check_dense_area(engine, job->area));

    job->count = (uint32_t)job->area.width * (uint32_t)job->area.height;
    job->cells = kwr_resize(engine, NULL, job->count, sizeof *job->cells);
    return job->cells ? kwr_tiles_read(engine, job->layer, &job->area, job->cells) : KWR_ERR_MEMORY;
}

static kwr_status write_back(kwr_engine *engine, scratch_copy *job, kwr_status status) {
    if (status == KWR_OK) status = kwr_tiles_write(engine, job->layer, &job->area, job->cells);
    if (status == KWR_OK) engine->random = job->random;
    kwr_free(engine, job->cells);
    return status;
}

kwr_status kwr_tiles_shuffle(kwr_engine *engine, kwr_layer layer, const kwr_rect *area) {
    scratch_copy job = {.layer = layer, .random = engine->random};
    kwr_status status = copy_area(engine, area, &job);

    /* Fisher and Yates. */
    for (uint32_t left = job.count; status == KWR_OK && left > 1; left--) {
        uint32_t pick = kwr_random_below(&job.random, left);
        kwr_cell picked = job.cells[pick];
        job.cells[pick] = job.cells[left - 1];
        job.cells[left - 1] = picked;
    }

    return write_back(engine, &job, status);
}

/* Each entry's key is the running sum of the weights, and its index the cell. */
typedef KWR_ARRAY(kwr_keyed) weight_table;

static kwr_status add_choice(kwr_engine *engine, weight_table *weights, kwr_cell cell,
                             uint32_t weight) {
    if (!KWR_RESERVE(engine, *weights, 1)) return KWR_ERR_MEMORY;
    int64_t sum = (weights->count ? weights->items[weights->count - 1].key : 0) + weight;
    KWR_TRY(kwr_check_range(engine, "the sum of the weights", sum, 0, UINT32_MAX));
    weights->items[weights->count++] = (kwr_keyed){sum, cell};
    return KWR_OK;
}

static kwr_status add_distinct(kwr_engine *engine, weight_table *weights, kwr_cell *cells,
                               size_t count) {
    kwr_table seen = {0};
    kwr_status status = KWR_OK;
    for (size_t i = 0; i < count && status == KWR_OK; i++) {
        if (kwr_table_get(&seen, cells[i])) continue;
        status = kwr_table_reserve(engine, &seen, 1) ? add_choice(engine, weights, cells[i], 1)
                                                     : KWR_ERR_MEMORY;
        if (status == KWR_OK) kwr_table_put(&seen, cells[i], &cells[i]);
    }
    kwr_table_free(engine, &seen);
    return status;
}

static kwr_cell pick_cell(const weight_table *weights, kwr_random *random) {
    uint32_t low = 0, high = weights->count - 1;
    uint32_t roll = kwr_random_below(random, (uint32_t)weights->items[high].key);

    /* The first choice whose running sum is above the roll. */
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (weights->items[middle].key <= roll) low = middle + 1;
        else high = middle;
    }
    return weights->items[low].index;
}

kwr_status kwr_tiles_randomize(kwr_engine *engine, kwr_layer layer, const kwr_rect *area,
                               const kwr_weighted_cell *choices, uint32_t count) {
    scratch_copy job = {.layer = layer, .random = engine->random};
    weight_table weights = {0};
    kwr_status status = copy_area(engine, area, &job);

    if (status == KWR_OK && !count) status = add_distinct(engine, &weights, job.cells, job.count);
    for (uint32_t i = 0; i < count && status == KWR_OK; i++)
        status = add_choice(engine, &weights, choices[i].cell, choices[i].weight);
    if (status == KWR_OK && weights.count && weights.items[weights.count - 1].key == 0)
        status = kwr_fail(engine, KWR_ERR_ARGUMENT, "every choice has a weight of zero");

    for (size_t i = 0; status == KWR_OK && weights.count && i < job.count; i++)
        job.cells[i] = pick_cell(&weights, &job.random);
    kwr_free(engine, weights.items);
    return write_back(engine, &job, status);
}

/* Drawing into chunks. The layers are prepared once for all that is stale, as if it were a view of
 * its own in which everything else is hidden. Coordinates here count from that view's corner. */
#include "render/shortcuts/chunks.h"

typedef struct baking {
    const kwr_chunk_view *view;
    kwr_chunk_range range;
    int32_t columns, rows;
    kwr_pass *passes;
    kwr_cover *cover;
} baking;

static kwr_cached_chunk *chunk_at(const baking *job, int32_t column, int32_t row) {
    return kwr_chunk_slot(job->view->ring, job->range.column + column, job->range.row + row);
}

/* Takes the lowest stretch of set bits out of a row of blocks, and gives its pixels. */
static kwr_bounds take_blocks(uint32_t *bits, int32_t left, int32_t top) {
    uint32_t carried = *bits + (*bits & (0 - *bits));
    kwr_bounds blocks = {(int16_t)(left + kwr_lowest_bit(*bits) * KWR_BLOCK_SIDE), (int16_t)top,
                         (int16_t)(left + kwr_lowest_bit(carried) * KWR_BLOCK_SIDE),
                         (int16_t)(top + KWR_BLOCK_SIDE)};
    *bits &= carried;
    return blocks;
}

/* Leaves only the stale blocks open. */
static bool open_stale_blocks(const baking *job, kwr_engine *engine, kwr_bounds all) {
    kwr_cover_start(job->cover, engine, all);
    if (job->columns * job->rows == 1 && chunk_at(job, 0, 0)->stale == KWR_ALL_BLOCKS)
        return !job->cover->failed;

    kwr_region *open = &job->cover->open;
    open->count = 0;
    for (int32_t line = 0; line < 4 * job->rows; line++) {
        if (!KWR_RESERVE(engine, *open, 2 * (uint32_t)job->columns)) return false;
        kwr_cached_chunk *start = kwr_chunk_slot(job->view->ring, 0, job->range.row + line / 4);
        kwr_cached_chunk *chunk = chunk_at(job, 0, line / 4);
        for (int32_t column = 0; column < job->columns;
             column++, chunk = kwr_next_slot(job->view->ring, chunk, start))
            for (uint32_t bits = chunk->stale >> line % 4 * 4 & 15; bits;)
                open->items[open->count++] =
                    take_blocks(&bits, column * KWR_CACHED_SIDE, line * KWR_BLOCK_SIDE);
    }
    return true;
}

static void mark_blocks(const baking *job, kwr_bounds box) {
    if (kwr_bounds_empty(box)) return;
    for (int32_t y = box.top / KWR_BLOCK_SIDE; y * KWR_BLOCK_SIDE < box.bottom; y++)
        for (int32_t x = box.left / KWR_BLOCK_SIDE; x * KWR_BLOCK_SIDE < box.right; x++)
            chunk_at(job, x / 4, y / 4)->animated |= (uint16_t)(1U << (y % 4 * 4 + x % 4));
}

static bool is_animated(const kwr_engine *engine, const kwr_tileset_use *use, kwr_cell cell) {
    const kwr_tileset_object *tileset =
        use ? kwr_object_peek(engine, use->tileset.id, KWR_KIND_TILESET) : NULL;
    if (!tileset || !tileset->tile_animations.count) return false;
    return !cell || kwr_animation_of(tileset, (cell & KWR_CELL_NUMBER) - use->first_number);
}

/* Notes the blocks that any frame of an animated tile may reach, even one that is hidden now. */
static kwr_status mark_animated(const baking *job, kwr_pass *pass, const kwr_layer_object *layer) {
    const kwr_engine *engine = pass->list.engine;
    if (layer->object.kind->code != KWR_KIND_TILE_LAYER) return KWR_OK;
    const kwr_tile_layer *tiles = (const kwr_tile_layer *)layer;
    bool any = false;
    for (uint32_t i = 0; i < tiles->tilesets.count; i++)
        any |= is_animated(engine, &tiles->tilesets.items[i], 0);
    kwr_tiling tiling;
    if (!any || !kwr_tiling_start(&tiling, pass, tiles)) return KWR_OK;

    kwr_placed_cells *cells = &job->view->scratch->cells;
    cells->count = 0;
    KWR_TRY(kwr_tiling_walk(&tiling, cells));
    for (uint32_t i = 0; i < cells->count; i++) {
        const kwr_placed_cell *placed = &cells->items[i];
        if (!is_animated(engine, kwr_tile_layer_use(tiles, placed->cell & KWR_CELL_NUMBER),
                         placed->cell))
            continue;
        int64_t x =
            kwr_nearest_pixel(pass->view.projection.centre.x + placed->foot.x - pass->focus.x);
        int64_t y =
            kwr_nearest_pixel(pass->view.projection.centre.y + placed->foot.y - pass->focus.y);
        mark_blocks(job,
                    kwr_bounds_within(pass->view.clip, x - tiling.farthest,
                                      y - tiling.tallest - tiling.farthest,
                                      x + tiling.widest + tiling.farthest, y + tiling.farthest));
    }
    return KWR_OK;
}

static kwr_status prepare_layer(const baking *job, uint32_t index, kwr_bounds all, bool any_new) {
    const kwr_chunk_view *from = job->view;
    const kwr_effect_node *node = kwr_chunked_layer(from->node, index);
    kwr_view view = node->view;
    view.viewport = kwr_rect_of_bounds(view.clip = all);

    /* Moving the layer, and not the centre, keeps every number small. */
    view.projection.still.x += KWR_PIXELS(job->range.column * KWR_CACHED_SIDE - from->x);
    view.projection.still.y += KWR_PIXELS(job->range.row * KWR_CACHED_SIDE - from->y);

    kwr_pass *pass = &job->passes[index];
    kwr_pass_start(pass, from->effects->shortcuts->cache, &view, node->layer);
    if (job->cover->open.count)
        KWR_TRY(kwr_pass_add_layer(pass, node->layer, from->scratch, job->cover));
    if (any_new) KWR_TRY(mark_animated(job, pass, node->layer));

    kwr_period *unchanged = &from->ring->unchanged[index];
    unchanged->first = kwr_max64(unchanged->first, pass->unchanged.first);
    unchanged->last = kwr_min64(unchanged->last, pass->unchanged.last);
    return pass->list.failed || job->cover->failed ? KWR_ERR_MEMORY : KWR_OK;
}

static kwr_pixel_surface surface_of(const baking *job, int32_t column, int32_t row) {
    kwr_format format = (kwr_format)job->view->node->view.format;
    int32_t left = column * KWR_CACHED_SIDE, top = row * KWR_CACHED_SIDE;
    return (kwr_pixel_surface){
        kwr_chunk_pixels(job->view->ring, chunk_at(job, column, row), format),
        KWR_CACHED_SIDE * kwr_pixel_bytes(format),
        {(int16_t)left, (int16_t)top, (int16_t)(left + KWR_CACHED_SIDE),
         (int16_t)(top + KWR_CACHED_SIDE)}};
}

/* What no tile covers shows the ground. An open rectangle never crosses from chunk to chunk. */
static void draw_ground(const baking *job) {
    const kwr_effect_node *node = job->view->node;
    const kwr_format format = (kwr_format)node->view.format;
    for (uint32_t i = 0; i < job->cover->open.count; i++) {
        kwr_bounds open = job->cover->open.items[i];
        int32_t column = open.left / KWR_CACHED_SIDE, row = open.top / KWR_CACHED_SIDE;
        if (!node->chunks.on_ground) {
            chunk_at(job, column, row)->left_out = true;
            continue;
        }
        kwr_pixel_surface chunk = surface_of(job, column, row);
        kwr_pixel_surface part = kwr_surface_part(&chunk, open, format);
        job->view->effects->shortcuts->kernels[format].clear(&part, node->background);
        job->view->ring->translucent |= node->background >> 24 != 255;
    }
}

static void draw_layers(const baking *job, const kwr_pixel_surface *chunk, kwr_bounds part) {
    const kwr_format format = (kwr_format)job->view->node->view.format;
    kwr_pixel_surface surface = kwr_surface_part(chunk, part, format);
    for (uint32_t i = 0; i < job->view->node->chunks.layers; i++)
        kwr_list_draw(&job->passes[i].list, &job->view->effects->shortcuts->kernels[format],
                      &surface);
}

static void draw_stale_blocks(const baking *job, int32_t column, int32_t row) {
    kwr_cached_chunk *chunk = chunk_at(job, column, row);
    uint32_t stale = chunk->left_out ? 0 : chunk->stale;
    chunk->stale = 0;
    chunk->drawn = true;
    if (!stale) return;

    kwr_pixel_surface surface = surface_of(job, column, row);
    if (stale == KWR_ALL_BLOCKS) {
        draw_layers(job, &surface, surface.clip);
        return;
    }

    for (int32_t line = 0; line < 4; line++)
        for (uint32_t bits = stale >> 4 * line & 15; bits;)
            draw_layers(
                job, &surface,
                take_blocks(&bits, surface.clip.left, surface.clip.top + line * KWR_BLOCK_SIDE));
}

kwr_status kwr_bake_chunks(const kwr_chunk_view *view, kwr_chunk_range range) {
    kwr_effects *effects = view->effects;
    const baking job = {view,
                        range,
                        (int32_t)(range.end_column - range.column),
                        (int32_t)(range.end_row - range.row),
                        effects->passes.items + view->node->pass + 1,
                        &effects->chunk_cover};
    const kwr_bounds all = {0, 0, (int16_t)(job.columns * KWR_CACHED_SIDE),
                            (int16_t)(job.rows * KWR_CACHED_SIDE)};
    if (!open_stale_blocks(&job, effects->shortcuts->cache->engine, all)) return KWR_ERR_MEMORY;

    bool any_new = false;
    for (int32_t i = 0; i < job.columns * job.rows && !any_new; i++) {
        const kwr_cached_chunk *chunk = chunk_at(&job, i % job.columns, i / job.columns);
        any_new = chunk->stale && !chunk->drawn;
    }

    for (uint32_t i = view->node->chunks.layers; i-- > 0;)
        KWR_TRY(prepare_layer(&job, i, all, any_new));

    draw_ground(&job);
    for (int32_t row = 0; row < job.rows; row++)
        for (int32_t column = 0; column < job.columns; column++)
            draw_stale_blocks(&job, column, row);
    return KWR_OK;
}

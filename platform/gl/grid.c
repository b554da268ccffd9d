/* Grids, and strips of them. A layer's table has a record for each tileset, with its first number
 * and its address, and then one with the address of each palette that its cells use. */
#include "platform/gl/renderer.h"

bool kwr_gl_grid_of(const kwr_engine *engine, const kwr_layer_object *layer, kwr_gl_grid *out) {
    if (layer->object.kind->code == KWR_KIND_TILE_LAYER) {
        const kwr_tile_layer *tiles = (const kwr_tile_layer *)layer;
        const kwr_tile_layer_desc *shape = &tiles->shape;
        bool can_repeat = kwr_tile_layer_can_repeat(tiles);
        *out = (kwr_gl_grid){layer,
                             tiles,
                             shape->cell_width,
                             shape->cell_height,
                             can_repeat && layer->desc.repeat_x ? shape->columns : 0,
                             can_repeat && layer->desc.repeat_y ? shape->rows : 0};
        return true;
    }

    const kwr_image_object *image =
        kwr_object_peek(engine, ((const kwr_image_layer *)layer)->image.id, KWR_KIND_IMAGE);
    if (image)
        *out = (kwr_gl_grid){
            layer, NULL, image->width, image->height, layer->desc.repeat_x, layer->desc.repeat_y};
    return image;
}

/* Tilesets that no cell has used are not uploaded. */
static kwr_status fill_table(kwr_gl *gl, const kwr_tile_layer *layer, kwr_gl_record *table) {
    const kwr_tileset_use *uses = layer->tilesets.items;
    const kwr_cell_summary *summary = &layer->cells.summary;
    uint32_t count = layer->tilesets.count;
    for (uint32_t i = 0; i < count; i++) {
        table[i].x = uses[i].first_number;
        if (uses[i].first_number <= summary->highest &&
            (i + 1 == count || uses[i + 1].first_number > summary->lowest))
            KWR_TRY(kwr_gl_tileset(gl, uses[i].tileset.id, &table[i].y));
    }

    for (uint32_t i = 0; i < layer->palettes.count; i++)
        KWR_TRY(kwr_gl_palette(gl, layer->palettes.items[i].id, &table[count + i].x));
    return KWR_OK;
}

static kwr_status update_table(kwr_gl *gl, const kwr_gl_grid *grid, kwr_gl_copy *copy) {
    if (!grid->tiles) {
        kwr_gl_record use = {.x = 1};
        KWR_TRY(kwr_gl_tileset(gl, ((const kwr_image_layer *)grid->layer)->image.id, &use.y));
        return kwr_gl_keep_table(gl, copy, &use, 1);
    }

    uint32_t count = grid->tiles->tilesets.count + grid->tiles->palettes.count;
    kwr_gl_record *table = kwr_alloc(gl->engine, count, sizeof *table);
    if (!table) return KWR_ERR_MEMORY;
    kwr_status status = fill_table(gl, grid->tiles, table);
    if (status == KWR_OK) status = kwr_gl_keep_table(gl, copy, table, count);
    kwr_free(gl->engine, table);
    return status;
}

kwr_status kwr_gl_begin_grid(kwr_gl *gl, const kwr_gl_surface *surface, const kwr_gl_grid *grid,
                             const kwr_rect *seen, kwr_gl_program_name program, kwr_blend blend) {
    const kwr_tile_layer *tiles = grid->tiles;
    kwr_gl_copy *copy = kwr_gl_copy_of(gl, grid->layer->object.id);
    if (!copy) return KWR_ERR_MEMORY;
    KWR_TRY(update_table(gl, grid, copy));
    if (tiles) KWR_TRY(kwr_gl_update_chunks(gl, copy, tiles, seen));
    KWR_TRY(kwr_gl_begin(gl, surface, program, (int)blend));
    bool hexagonal = tiles && tiles->shape.orientation == KWR_HEXAGONAL;
    kwr_gl_set(gl, "u_layer", copy->table.address, tiles ? tiles->tilesets.count : 1,
               tiles ? tiles->palettes.count : 0,
               KWR_TILE_FLIPS & ~(hexagonal ? KWR_FLIP_DIAGONAL : 0));
    kwr_gl_set(gl, "u_chunks", copy->index.address, copy->index.size - 1, 0, 0);
    kwr_gl_set(gl, "u_grid", grid->cell_width, grid->cell_height, grid->columns, grid->rows);
    kwr_gl_set_record(gl, "u_clock", kwr_gl_pair(kwr_layer_clock(grid->layer), 0));
    return KWR_OK;
}

/* One axis of a strip. */
typedef struct stretch {
    int64_t base;          /* The cell that its texels count from, so that none is negative. */
    int32_t first, length; /* The cells that it may show. */
} stretch;

static stretch rebase(kwr_gradient *along, kwr_rect pixels, kwr_coord origin, int32_t side,
                      int32_t period) {
    int64_t across = along->across * (pixels.width - 1), down = along->down * (pixels.height - 1);
    int64_t low = (along->start + kwr_min64(across, 0) + kwr_min64(down, 0)) >> 32;
    int64_t high = (along->start + kwr_max64(across, 0) + kwr_max64(down, 0)) >> 32;
    int64_t first = kwr_floor_divide((origin >> 16) + low, side);
    int64_t count = kwr_floor_divide((origin >> 16) + high, side) - first + 1;
    along->start += ((origin >> 16) - first * side) * ((int64_t)1 << 32);
    if (period) {
        first = kwr_floor_modulo(first, period);
        return first + count > period ? (stretch){first, 0, period}
                                      : (stretch){first, (int32_t)first, (int32_t)count};
    }

    int64_t start = kwr_clamp64(first, 1 - KWR_PLACE_MAX, KWR_PLACE_MAX);
    int64_t end = kwr_clamp64(first + count, 1 - KWR_PLACE_MAX, KWR_PLACE_MAX);
    return (stretch){first, (int32_t)start, (int32_t)(end - start)};
}

kwr_status kwr_gl_add_strip(kwr_gl *gl, const kwr_gl_grid *grid, kwr_gl_strip strip,
                            kwr_rect *seen) {
    kwr_rect pixels = kwr_rect_of_bounds(strip.mapping.bounds);
    stretch x = rebase(&strip.mapping.u, pixels, strip.origin.x, grid->cell_width, grid->columns);
    stretch y = rebase(&strip.mapping.v, pixels, strip.origin.y, grid->cell_height, grid->rows);
    kwr_rect cells =
        kwr_rect_intersect((kwr_rect){x.first, y.first, x.length, y.length},
                           grid->tiles ? kwr_tile_layer_area(grid->tiles) : (kwr_rect){0, 0, 1, 1});
    if (kwr_rect_empty(cells)) return KWR_OK;
    *seen = kwr_rect_unite(*seen, cells);
    kwr_gl_quad *quad = kwr_gl_add_quad(gl, &strip.mapping);
    if (!quad) return KWR_ERR_MEMORY;
    quad->picture = (kwr_gl_record){.x = (uint32_t)x.base, .y = (uint32_t)y.base};
    quad->flags = strip.affine ? KWR_GL_PREMULTIPLIED : KWR_TINT_MULTIPLY;
    quad->colors[0] = strip.affine ? kwr_premultiply(strip.color) : strip.color;
    return kwr_gl_palette(gl, strip.palette.id, &quad->picture.w);
}

kwr_status kwr_gl_flush_strips(kwr_gl *gl, const kwr_gl_surface *surface, const kwr_gl_grid *grid,
                               kwr_rect seen, kwr_blend blend) {
    if (!gl->mirror->quads.count) return KWR_OK;
    KWR_TRY(kwr_gl_begin_grid(gl, surface, grid, &seen, KWR_GL_STRIPS, blend));
    return kwr_gl_flush(gl);
}

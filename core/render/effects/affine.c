/* Affine lines. Each pixel looks up its own cell, so a line costs the same however far it reaches.
 * An image layer counts as a grid of one cell. */
#include "render/effects/affine.h"

#include "render/shortcuts/shortcuts.h"

enum { MEMOS = KWR_SMALL ? 8 : 128, SPAN = KWR_SMALL ? 80 : 256 }; /* Both are on the stack. */

/* As much of a kwr_cell_texture as a pixel needs. */
typedef struct texture {
    kwr_cell cell;
    uint8_t style_palette;
    int32_t left, top;
    uint32_t width, height;
    int32_t across, down;
    const void *pixels;
    const kwr_colors *own_colors, *cell_colors;
} texture;

typedef struct sampler {
    const kwr_engine *engine;
    const kwr_layer_object *layer;
    const kwr_tile_layer *tiles; /* Or NULL. */
    int32_t cell_width, cell_height;
    kwr_rect cells;
    const kwr_colors *line_colors;
    int32_t chunk_x, chunk_y;
    const kwr_chunk *chunk;
    texture memos[MEMOS];
} sampler;

static const kwr_colors *colors_of(const kwr_engine *engine, kwr_palette palette) {
    const kwr_palette_object *found = kwr_object_peek(engine, palette.id, KWR_KIND_PALETTE);
    return found ? &found->colors : NULL;
}

static kwr_tile_key key_of(const kwr_engine *engine, const kwr_layer_object *layer, kwr_cell cell,
                           kwr_period *unchanged) {
    if (layer->object.kind->code == KWR_KIND_IMAGE_LAYER)
        return (kwr_tile_key){.source = ((const kwr_image_layer *)layer)->image.id};
    const kwr_tileset_use *use =
        kwr_tile_layer_use((const kwr_tile_layer *)layer, cell & KWR_CELL_NUMBER);
    const kwr_tileset_object *tileset =
        use ? kwr_object_peek(engine, use->tileset.id, KWR_KIND_TILESET) : NULL;
    if (!tileset) return (kwr_tile_key){0};

    uint32_t tile = (cell & KWR_CELL_NUMBER) - use->first_number;
    const kwr_animation *animation = kwr_animation_of(tileset, tile);
    if (animation) tile = kwr_animation_tile(animation, kwr_layer_clock(layer), unchanged);
    return (kwr_tile_key){.source = use->tileset.id, .tile = tile | (cell & KWR_TILE_FLIPS)};
}

void kwr_describe_cell(const kwr_engine *engine, const kwr_layer_object *layer, int32_t cell_height,
                       kwr_cell cell, kwr_style style, kwr_cell_texture *out) {
    kwr_cached_tile tile;
    *out = (kwr_cell_texture){.unchanged = {INT64_MIN, INT64_MAX}};
    kwr_tile_key key = key_of(engine, layer, cell, &out->unchanged);
    if (!kwr_describe_tile(engine, key, &tile)) return;
    out->stamps = tile.stamps * 0x9e3779b97f4a7c15U + key.tile + 1;

    out->left = tile.x + tile.offset_x;
    out->top = tile.y + tile.offset_y + cell_height - tile.box_height;
    out->width = (uint32_t)tile.width;
    out->height = (uint32_t)tile.height;

    /* A flip starts from the far side of the image's pixels, and steps back. */
    bool diagonal = tile.flips & KWR_FLIP_DIAGONAL;
    int32_t last_x = tile.flips & KWR_FLIP_X ? tile.width - 1 : 0;
    int32_t last_y = tile.flips & KWR_FLIP_Y ? tile.height - 1 : 0;
    out->across = (diagonal ? tile.image->pitch : 1) * (last_x ? -1 : 1);
    out->down = (diagonal ? 1 : tile.image->pitch) * (last_y ? -1 : 1);
    out->pixels = kwr_image_at(tile.image, tile.source.x + (diagonal ? last_y : last_x),
                               tile.source.y + (diagonal ? last_x : last_y));

    out->own_colors = tile.image->colors;
    if (layer->object.kind->code == KWR_KIND_TILE_LAYER)
        out->cell_palette = kwr_object_peek(
            engine, kwr_style_palette((const kwr_tile_layer *)layer, style).id, KWR_KIND_PALETTE);
}

static void describe(const sampler *from, kwr_cell cell, kwr_style style, texture *out) {
    kwr_cell_texture all;
    kwr_describe_cell(from->engine, from->layer, from->cell_height, cell, style, &all);
    *out = (texture){cell,
                     style.palette,
                     all.left,
                     all.top,
                     all.width,
                     all.height,
                     all.across,
                     all.down,
                     all.pixels,
                     all.own_colors,
                     all.cell_palette ? &all.cell_palette->colors : NULL};
}

/* NULL where there is nothing. `tint` is premultiplied. */
KWR_INLINE const texture *texture_at(sampler *from, int64_t column, int64_t row, uint32_t *tint) {
    if ((uint64_t)(column - from->cells.x) >= (uint64_t)from->cells.width ||
        (uint64_t)(row - from->cells.y) >= (uint64_t)from->cells.height)
        return NULL;
    kwr_cell cell = 1;
    kwr_style style = {0};
    if (from->tiles) {
        int32_t x = (int32_t)column >> KWR_CHUNK_BITS, y = (int32_t)row >> KWR_CHUNK_BITS;
        if (x != from->chunk_x || y != from->chunk_y) {
            from->chunk = kwr_chunk_at(&from->tiles->cells, x, y);
            from->chunk_x = x;
            from->chunk_y = y;
        }
        if (!from->chunk) return NULL;
        int index = kwr_cell_index((int32_t)column, (int32_t)row);
        cell = from->chunk->cells[index];
        if (from->chunk->styles) style = from->chunk->styles[index];
        if (!cell || style.hidden) return NULL;
    }

    *tint = style.inverse_color ? kwr_premultiply(~style.inverse_color) : UINT32_MAX;
    texture *memo = &from->memos[kwr_cell_hash(cell, style.palette) % MEMOS];
    if (KWR_UNLIKELY(memo->cell != cell || memo->style_palette != style.palette))
        describe(from, cell, style, memo);
    return memo;
}

/* A position along one axis, as a cell and a place in it, which moves on with no division. */
typedef struct walker {
    int64_t cell, cells_a_step;
    int64_t period; /* In cells; past any position if the layer does not repeat. */
    uint32_t within, rest_a_step, cell_size;
} walker;

static walker walker_for(kwr_coord start, kwr_fixed step, int32_t pixel, int32_t cell_size,
                         int32_t period) {
    int64_t size = KWR_PIXELS(cell_size);
    kwr_coord position = kwr_affine_position(start, step, pixel);
    walker walk = {kwr_floor_divide(position, size),
                   kwr_floor_divide(step, size),
                   period ? period : INT64_MAX,
                   (uint32_t)kwr_floor_modulo(position, size),
                   (uint32_t)kwr_floor_modulo(step, size),
                   (uint32_t)size};
    if (!period) return walk;
    walk.cell = kwr_floor_modulo(walk.cell, period);
    walk.cells_a_step = kwr_floor_modulo(walk.cells_a_step, period);
    return walk;
}

KWR_INLINE void advance(walker *walk) {
    walk->within += walk->rest_a_step;
    walk->cell += walk->cells_a_step;
    if (walk->within >= walk->cell_size) walk->within -= walk->cell_size, walk->cell++;
    if (walk->cell >= walk->period) walk->cell -= walk->period;
}

static void sample_span(sampler *from, walker x, walker y, uint32_t *out, int32_t count) {
    for (const uint32_t *end = out + count; out < end;) {
        int64_t column = x.cell, row = y.cell;
        uint32_t tint = 0;
        const texture *found = texture_at(from, column, row, &tint);
        texture tile = found ? *found : (texture){0};
        const kwr_colors *colors = !tile.own_colors    ? NULL
                                   : tile.cell_colors  ? tile.cell_colors
                                   : from->line_colors ? from->line_colors
                                                       : tile.own_colors;
        do {
            uint32_t u = (x.within >> 16) - (uint32_t)tile.left,
                     v = (y.within >> 16) - (uint32_t)tile.top;
            uint32_t pixel = 0;
            if (u < tile.width && v < tile.height) {
                int32_t at = (int32_t)u * tile.across + (int32_t)v * tile.down;
                pixel = colors ? colors->premultiplied[((const uint8_t *)tile.pixels)[at]]
                               : ((const uint32_t *)tile.pixels)[at];
                if (tint != UINT32_MAX) pixel = kwr_color_multiply(pixel, tint);
            }
            *out++ = pixel;
            advance(&x);
            advance(&y);
        } while (out < end && x.cell == column && y.cell == row);
    }
}

static bool start_sampler(sampler *from, const kwr_engine *engine, const kwr_layer_object *layer) {
    from->engine = engine;
    from->layer = layer;
    from->chunk_x = from->chunk_y = INT32_MIN;
    from->chunk = NULL;
    for (int i = 0; i < MEMOS; i++) from->memos[i].cell = 0;
    if (layer->object.kind->code == KWR_KIND_TILE_LAYER) {
        from->tiles = (const kwr_tile_layer *)layer;
        from->cell_width = from->tiles->shape.cell_width;
        from->cell_height = from->tiles->shape.cell_height;
        from->cells = kwr_tile_layer_area(from->tiles);
        return true;
    }

    const kwr_image_object *image =
        kwr_object_peek(engine, ((const kwr_image_layer *)layer)->image.id, KWR_KIND_IMAGE);
    if (!image) return false;
    from->tiles = NULL;
    from->cell_width = image->width;
    from->cell_height = image->height;
    from->cells = (kwr_rect){0, 0, 1, 1};
    return true;
}

void kwr_draw_affine_lines(const kwr_engine *engine, const kwr_effect_node *node,
                           const kwr_kernels *kernels, const kwr_pixel_surface *surface,
                           kwr_format format) {
    sampler from;
    if (!start_sampler(&from, engine, node->layer)) return;
    const kwr_layer_desc *layer = &node->layer->desc;
    bool can_repeat = !from.tiles || kwr_tile_layer_can_repeat(from.tiles);
    int32_t columns = can_repeat && layer->repeat_x ? from.cells.width : 0;
    int32_t rows = can_repeat && layer->repeat_y ? from.cells.height : 0;
    for (int32_t y = surface->clip.top; y < surface->clip.bottom; y++) {
        const kwr_line_desc *line = kwr_node_line(node, y);
        from.line_colors = colors_of(engine, line->palette);
        if (KWR_SHORTCUTS && node->floor && !from.line_colors) {
            kwr_draw_floor_line(node, kernels, surface, format, y);
            continue;
        }

        if (!from.line_colors) from.line_colors = colors_of(engine, layer->palette);
        uint32_t color = kwr_premultiply(kwr_line_color(layer, line)), pixels[SPAN];
        uint8_t op =
            color == UINT32_MAX && node->blend == KWR_BLEND_NORMAL ? KWR_BLIT_OVER : KWR_BLIT_BLEND;
        for (int32_t x = surface->clip.left; x < surface->clip.right; x += SPAN) {
            int32_t count = kwr_min(surface->clip.right - x, SPAN), pixel = x - node->viewport.x;
            sample_span(&from,
                        walker_for(line->start.x, line->step.x, pixel, from.cell_width, columns),
                        walker_for(line->start.y, line->step.y, pixel, from.cell_height, rows),
                        pixels, count);
            kwr_blit_shape shape = {(int16_t)count, 1, count, op, (uint8_t)node->blend};
            kernels->blit[op](surface, &shape, &(kwr_blit){pixels, (int16_t)x, (int16_t)y, color},
                              1);
        }
    }
}

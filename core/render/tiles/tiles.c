/* What is the same for all of a layer's cells in one view: how large its tiles can be, whether they
 * make a plain grid, and for each different cell the blit or the cached tile that draws it. */
#include "render/tiles/tiles.h"

#include "raster/sampling.h"
#include "render/sprites/sprites.h"

kwr_tile_sizes kwr_measure_tiles(const kwr_engine *engine, const kwr_tile_layer *layer) {
    const kwr_tile_layer_desc *shape = &layer->shape;
    const kwr_cell_summary *summary = &layer->cells.summary;
    const kwr_tileset_use *use = kwr_tile_layer_use(layer, summary->lowest);
    const kwr_tileset_use *last = kwr_tile_layer_use(layer, summary->highest);
    kwr_tile_sizes sizes = {.fill_cells = shape->orientation == KWR_ORTHOGONAL};
    if (!summary->highest) return sizes;

    for (use = use ? use : layer->tilesets.items; last && use <= last; use++) {
        const kwr_tileset_object *set = kwr_object_peek(engine, use->tileset.id, KWR_KIND_TILESET);
        if (!set) continue;
        sizes.fill_cells &=
            set->uniform && set->widest == shape->cell_width && set->tallest == shape->cell_height;
        sizes.widest = kwr_max(sizes.widest, set->widest);
        sizes.tallest = kwr_max(sizes.tallest, set->tallest);
        int32_t farthest = set->farthest;
        if (set->desc.fit != KWR_FIT_NONE) { /* Its offsets are stretched too. */
            sizes.reshaped = true;
            int32_t side = kwr_max(shape->cell_width, shape->cell_height);
            sizes.widest = kwr_max(sizes.widest, shape->cell_width);
            sizes.tallest = kwr_max(sizes.tallest, shape->cell_height);
            farthest = kwr_min(farthest * side, KWR_IMAGE_MAX_SIDE);
        }
        sizes.farthest = kwr_max(sizes.farthest, farthest);
    }

    if (summary->flips & (KWR_FLIP_DIAGONAL | KWR_TURN_120)) {
        sizes.fill_cells &= sizes.widest == sizes.tallest;
        sizes.widest = sizes.tallest = kwr_max(sizes.widest, sizes.tallest);
        if (shape->orientation == KWR_HEXAGONAL) {
            sizes.farthest += sizes.widest / 2;
            sizes.reshaped = true;
        }
    }
    return sizes;
}

uint64_t kwr_tile_layer_art(const kwr_tile_layer *layer) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < layer->tilesets.count; i++)
        hash = kwr_mix(hash + layer->tilesets.items[i].tileset.id) +
               layer->tilesets.items[i].first_number;
    for (uint32_t i = 0; i < layer->palettes.count; i++)
        hash = kwr_mix(hash + layer->palettes.items[i].id);
    return hash + layer->shape.orientation;
}

/* Whether every cell that a line of `pixels` crosses shows the same texels, which are then stirred
 * into `key`. Rounding takes a little off the first texel coordinate of each next cell. */
static bool find_stride(kwr_coord origin, kwr_stride line, int32_t side, kwr_fixed zoom,
                        kwr_stride *out, uint64_t *key) {
    int64_t count = (int64_t)side * zoom >> 16;
    int64_t first = ((kwr_floor_modulo(origin >> 16, side) << 32) + line.first) % line.step;
    int64_t loss = (((int64_t)side << 32) - count * line.step) * (line.count / count + 2);
    *out = (kwr_stride){first, line.step, (int32_t)count};
    for (int64_t at = first; count > 0; count--, at += line.step) {
        if (at >> 32 != (at - loss) >> 32) return false;
        *key = *key * 0x100000001b3U + (uint64_t)(at >> 32) + 1;
    }
    *key = kwr_mix(*key);
    return true;
}

static bool zooms_to_few_pixels(int32_t side, kwr_fixed zoom) {
    enum { LARGEST = 48 }; /* Past this, reading the copy costs more than zooming. */
    int64_t size = (int64_t)side * zoom;
    return size % KWR_ONE == 0 && size >> 16 <= LARGEST;
}

/* Only at quarter steps does scrolling give few different zoomed tiles. */
bool kwr_zoom_is_cached(const kwr_tile_layer *layer, kwr_fixed zoom) {
    return zoom % (KWR_ONE / 4) == 0 && layer->batch.layer.desc.sort == KWR_SORT_NONE &&
           zooms_to_few_pixels(layer->shape.cell_width, zoom) &&
           zooms_to_few_pixels(layer->shape.cell_height, zoom);
}

static bool find_zoom(kwr_tiling *tiling) {
    const kwr_plane *plane = &tiling->plane;
    const kwr_tile_layer_desc *shape = &tiling->layer->shape;
    kwr_fixed scale = tiling->pass->view.projection.zoom;
    kwr_rect clip = kwr_rect_of_bounds(tiling->pass->view.clip);
    kwr_zoom *zoom = &tiling->zoom;
    *zoom = (kwr_zoom){{.count = shape->cell_width}, {.count = shape->cell_height}, 0};
    return tiling->pass->plain ||
           (!KWR_SMALL && kwr_zoom_is_cached(tiling->layer, scale) &&
            find_stride(plane->origin.x, (kwr_stride){plane->u.start, plane->u.across, clip.width},
                        shape->cell_width, scale, &zoom->across, &zoom->key) &&
            find_stride(plane->origin.y, (kwr_stride){plane->v.start, plane->v.down, clip.height},
                        shape->cell_height, scale, &zoom->down, &zoom->key));
}

static bool start_memos(kwr_tiling *tiling) {
    kwr_pass *pass = tiling->pass;
    const kwr_cell_summary *summary = &tiling->layer->cells.summary;
    uint32_t variants = summary->flips || tiling->layer->palettes.count ? 4 : 1;
    uint32_t count = kwr_pass_memo_count(pass, (summary->highest - summary->lowest + 1) * variants);
    uint64_t stamp =
        kwr_tile_layer_art(tiling->layer) + (tiling->blitted ? 1 + tiling->zoom.key : 0);
    if (pass->cell_memos.count < count || pass->memo_stamp != stamp) {
        pass->cell_memos.count = 0;
        if (!KWR_RESERVE(pass->list.engine, pass->cell_memos, count)) return false;
        memset(pass->cell_memos.items, 0, count * sizeof(kwr_cell_memo));
        pass->cell_memos.count = count;
        pass->memo_stamp = stamp;
    }

    tiling->memos = pass->cell_memos.items;
    tiling->memo_mask = pass->cell_memos.count - 1;
    return true;
}

bool kwr_tiling_start(kwr_tiling *tiling, kwr_pass *pass, const kwr_tile_layer *layer) {
    *tiling = (kwr_tiling){.pass = pass, .layer = layer};
    kwr_tile_sizes sizes = kwr_measure_tiles(pass->list.engine, layer);
    if (!sizes.widest) return false;
    tiling->widest = sizes.widest;
    tiling->tallest = sizes.tallest;
    tiling->farthest = sizes.farthest;
    tiling->gridded = sizes.fill_cells && !pass->view.projection.angle;

    tiling->plane = kwr_plane_of(pass, kwr_max(tiling->widest, tiling->tallest));

    /* Blits are of cached tiles. A board that has none needs no room for lists of them. */
    bool uncached = KWR_SMALL && !pass->list.engine->desc.cache_bytes;
    tiling->blitted = tiling->gridded && find_zoom(tiling) && !uncached;
    pass->list.failed |= !start_memos(tiling);
    return !pass->list.failed;
}

static kwr_cached_tile *tile_of(const kwr_tiling *tiling, kwr_cell cell, uint8_t palette) {
    const kwr_tile_layer *layer = tiling->layer;
    kwr_pass *pass = tiling->pass;
    uint32_t number = cell & KWR_CELL_NUMBER;
    const kwr_tileset_use *use = kwr_tile_layer_use(layer, number);
    if (!use) return NULL;
    kwr_palette own = kwr_style_palette(layer, (kwr_style){.palette = palette});
    if (!kwr_object_peek(pass->list.engine, own.id, KWR_KIND_PALETTE)) own = pass->palette;
    kwr_cell flips = cell & KWR_TILE_FLIPS;
    if (layer->shape.orientation == KWR_HEXAGONAL) flips &= ~KWR_FLIP_DIAGONAL;
    return kwr_pass_find_tile(
        pass, (kwr_tile_key){use->tileset.id, own.id, (number - use->first_number) | flips});
}

const kwr_cell_memo *kwr_tiling_resolve(kwr_tiling *tiling, kwr_cell cell, uint8_t palette) {
    kwr_pass *pass = tiling->pass;
    kwr_cached_tile *cached = tile_of(tiling, cell, palette);
    kwr_cell_memo *memo = cached == &pass->cache->passing
                              ? &tiling->passing
                              : &tiling->memos[kwr_cell_hash(cell, palette) & tiling->memo_mask];
    *memo =
        (kwr_cell_memo){.cell = cell, .op = KWR_CELL_BLANK, .palette = palette, .cached = cached};
    if (!cached || !tiling->blitted) return memo;
    kwr_make_tile_ready(pass->cache, cached);
    if (cached->opacity == KWR_OPACITY_CLEAR) return memo;
    memo->op = KWR_CELL_UNBAKED;
    if (!KWR_SMALL && !pass->plain && memo != &tiling->passing)
        cached = kwr_tile_cache_zoomed(pass->cache, cached, &tiling->zoom);
    if (!cached || cached->pitch != kwr_baked_pitch(cached->width) ||
        (!pass->plain && !cached->zoom))
        return memo;
    memo->cached = cached;
    kwr_blit blit;
    memo->op = (uint8_t)kwr_pass_choose_blit(pass, cached, UINT32_MAX, &blit);
    memo->pixels = blit.pixels;
    memo->color = blit.color;
    return memo;
}

static kwr_cell_range narrowed(kwr_cell_range range, int32_t first_chunk, int32_t chunks,
                               int32_t size, bool repeats) {
    if (repeats) return range;
    range.first = kwr_max64(range.first, (int64_t)first_chunk * KWR_CHUNK_SIDE);
    range.last = kwr_min64(range.last, ((int64_t)first_chunk + chunks) * KWR_CHUNK_SIDE - 1);
    if (size) range = (kwr_cell_range){kwr_max64(range.first, 0), kwr_min64(range.last, size - 1)};
    return range;
}

kwr_cell_range kwr_tiling_columns(const kwr_tiling *tiling, int64_t first, int64_t last) {
    const kwr_tile_layer *layer = tiling->layer;
    kwr_rect chunks = layer->cells.summary.chunks;
    return narrowed((kwr_cell_range){first, last}, chunks.x, chunks.width, layer->shape.columns,
                    layer->batch.layer.desc.repeat_x && kwr_tile_layer_can_repeat(layer));
}

kwr_cell_range kwr_tiling_rows(const kwr_tiling *tiling, int64_t first, int64_t last) {
    const kwr_tile_layer *layer = tiling->layer;
    kwr_rect chunks = layer->cells.summary.chunks;
    return narrowed((kwr_cell_range){first, last}, chunks.y, chunks.height, layer->shape.rows,
                    layer->batch.layer.desc.repeat_y && kwr_tile_layer_can_repeat(layer));
}

/* A tile that is fitted to its cell, or turned in a hexagonal one, about its middle. */
static void add_reshaped(kwr_tiling *tiling, kwr_cached_tile *cached, const kwr_placed_cell *placed,
                         int sixths, kwr_color color) {
    const kwr_tile_layer_desc *shape = &tiling->layer->shape;
    kwr_point box = {KWR_PIXELS(cached->box_width), KWR_PIXELS(cached->box_height)}, size = box;
    if (cached->fit != KWR_FIT_NONE)
        size = box = (kwr_point){KWR_PIXELS(shape->cell_width), KWR_PIXELS(shape->cell_height)};
    if (cached->fit == KWR_FIT_ASPECT) {
        size.x = kwr_min64(box.x, box.y * cached->box_width / cached->box_height);
        size.y = kwr_min64(box.y, box.x * cached->box_height / cached->box_width);
    }

    kwr_sprite_desc pose = KWR_SPRITE_DESC;
    pose.position = (kwr_point){placed->foot.x + box.x / 2, placed->foot.y - box.y / 2};
    pose.origin = (kwr_vec){KWR_ONE / 2, KWR_ONE / 2};
    pose.extent = (kwr_vec){(kwr_fixed)size.x, (kwr_fixed)size.y};
    pose.rotation = KWR_DEGREES(60 * sixths);

    /* The offset moves the tile, and does not turn with it. */
    kwr_cached_tile centred = *cached;
    centred.offset_x = centred.offset_y = 0;
    pose.position.x += cached->offset_x * size.x / cached->box_width;
    pose.position.y += cached->offset_y * size.y / cached->box_height;
    kwr_pass_add_posed(tiling->pass, &centred, &pose, color);
}

static void add_any_cell(kwr_tiling *tiling, const kwr_placed_cell *placed) {
    kwr_pass *pass = tiling->pass;
    const kwr_tile_layer_desc *shape = &tiling->layer->shape;
    kwr_color color = kwr_style_color(pass, placed->style);
    kwr_cached_tile *cached = kwr_tiling_memo(tiling, placed->cell, placed->style.palette)->cached;
    if (!cached || color >> 24 == 0) return;
    int sixths = shape->orientation != KWR_HEXAGONAL
                     ? 0
                     : !!(placed->cell & KWR_FLIP_DIAGONAL) + 2 * !!(placed->cell & KWR_TURN_120);
    if (sixths || (cached->fit != KWR_FIT_NONE && (cached->box_width != shape->cell_width ||
                                                   cached->box_height != shape->cell_height))) {
        kwr_make_tile_ready(pass->cache, cached);
        add_reshaped(tiling, cached, placed, sixths, color);
        pass->tiles++;
        return;
    }

    kwr_point at = {placed->foot.x + KWR_PIXELS(cached->x + cached->offset_x),
                    placed->foot.y + KWR_PIXELS(cached->y + cached->offset_y - cached->box_height)};
    pass->tiles += kwr_plane_add(pass, &tiling->plane, cached, at, color);
}

void kwr_tiling_add_cell(kwr_tiling *tiling, const kwr_placed_cell *placed) {
    /* An untinted tile that just fills its cell has its blit ready in its memo. */
    kwr_pass *pass = tiling->pass;
    bool ready = KWR_SHORTCUTS && tiling->blitted && pass->plain &&
                 kwr_style_color(pass, placed->style) == UINT32_MAX;
    const kwr_cell_memo *memo =
        ready ? kwr_tiling_memo(tiling, placed->cell, placed->style.palette) : NULL;
    if (!memo || memo->op >= KWR_CELL_BLANK) {
        add_any_cell(tiling, placed);
        return;
    }

    /* The walk finds only cells near the view, so 32 bits hold their places. */
    const kwr_cached_tile *cached = memo->cached;
    const kwr_point centre = pass->view.projection.centre;
    int32_t x = (int32_t)kwr_nearest_pixel(centre.x + placed->foot.x - pass->focus.x);
    int32_t y =
        (int32_t)kwr_nearest_pixel(centre.y + placed->foot.y - pass->focus.y) - cached->height;
    if (!kwr_pass_shows(pass, cached, x, y)) return;
    pass->tiles++;
    kwr_list_add_blit(&pass->list,
                      (kwr_blit_shape){(int16_t)cached->blit_width, (int16_t)cached->height,
                                       cached->pitch, memo->op, (uint8_t)pass->blend},
                      (kwr_blit){memo->pixels, (int16_t)x, (int16_t)y, memo->color});
}

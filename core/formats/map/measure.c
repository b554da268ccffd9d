/* The rectangles that a map covers. */
#include "formats/map/tree/loader.h"

static kwr_box pixels(int64_t x, int64_t y, int64_t width, int64_t height) {
    return (kwr_box){KWR_PIXELS(x), KWR_PIXELS(y), KWR_PIXELS(width), KWR_PIXELS(height)};
}

/* Tiled goes by whole chunks of its own, whatever size those in the file have. */
static kwr_rect cells_of_infinite_map(const kwr_loader *loader) {
    kwr_rect used = {0};
    for (uint32_t i = 0; i < loader->layers.count; i++)
        used = kwr_rect_unite(used, ((const kwr_map_layer *)loader->layers.items[i])->used);
    if (kwr_rect_empty(used)) return (kwr_rect){0, 0, 1, 1};
    const int32_t mask = KWR_CHUNK_SIDE - 1;
    int32_t x = used.x & ~mask, y = used.y & ~mask;
    return (kwr_rect){x, y, kwr_saturate((int64_t)((used.x + used.width + mask) & ~mask) - x),
                      kwr_saturate((int64_t)((used.y + used.height + mask) & ~mask) - y)};
}

static kwr_box staggered_bounds(const kwr_tile_layer_desc *grid, kwr_rect cells) {
    int64_t width = grid->cell_width & ~1, height = grid->cell_height & ~1;
    int64_t cap = ((grid->stagger_x ? width : height) - grid->hex_side) / 2;
    int64_t step = cap + grid->hex_side;
    if (grid->stagger_x)
        return pixels(cells.x * step, cells.y * height, cells.width * step + cap,
                      cells.height * height + (cells.width > 1 ? height / 2 : 0));
    return pixels(cells.x * width, cells.y * step,
                  cells.width * width + (cells.height > 1 ? width / 2 : 0),
                  cells.height * step + cap);
}

static kwr_box oblique_bounds(const kwr_tile_layer_desc *grid, kwr_rect cells) {
    kwr_box bounds = {0};
    for (int corner = 0; corner < 4; corner++) {
        int64_t column = (int64_t)cells.x + (corner & 1 ? cells.width : 0);
        int64_t row = (int64_t)cells.y + (corner & 2 ? cells.height : 0);
        kwr_box speck = pixels(column * grid->cell_width + row * grid->skew_x,
                               row * grid->cell_height + column * grid->skew_y, 0, 0);
        bounds = corner ? kwr_box_unite(bounds, speck) : speck;
    }
    return bounds;
}

static kwr_box bounds_of(const kwr_tile_layer_desc *grid, kwr_rect cells) {
    int64_t width = grid->cell_width, height = grid->cell_height;
    int64_t diagonal = (int64_t)cells.width + cells.height;
    switch (grid->orientation) {
    case KWR_ISOMETRIC:
        return pixels(((int64_t)cells.x - cells.y - cells.height + grid->origin_rows) * width / 2,
                      ((int64_t)cells.x + cells.y) * height / 2, diagonal * width / 2,
                      diagonal * height / 2);
    case KWR_STAGGERED:
    case KWR_HEXAGONAL: return staggered_bounds(grid, cells);
    case KWR_OBLIQUE: return oblique_bounds(grid, cells);
    default:
        return pixels(cells.x * width, cells.y * height, cells.width * width,
                      cells.height * height);
    }
}

static kwr_coord round_up(kwr_coord value) { return (value + KWR_ONE - 1) & -(kwr_coord)KWR_ONE; }

void kwr_measure_map(kwr_loader *loader, const kwr_node *root) {
    kwr_map_data *data = &loader->map->data;
    const kwr_tile_layer_desc *grid = data->grid;
    kwr_rect cells = {0, 0, grid->columns, grid->rows};
    kwr_box bounds = bounds_of(grid, grid->columns ? cells : cells_of_infinite_map(loader));
    if (!kwr_point_valid((kwr_point){bounds.x, bounds.y}) ||
        !kwr_point_valid((kwr_point){bounds.x + bounds.width, bounds.y + bounds.height})) {
        kwr_load_fail(loader, root, KWR_ERR_LIMIT, "the map reaches past the limit of 2^36 pixels");
        return;
    }
    data->bounds = data->picture = bounds;
    for (uint32_t i = 0; i < loader->layers.count; i++) {
        const kwr_map_layer *layer = loader->layers.items[i];
        if (layer->type == KWR_MAP_GROUP) continue;
        kwr_point by = layer->look->offset;
        kwr_box moved = bounds;
        moved.x += by.x < 0 ? -round_up(-by.x) : round_up(by.x);
        moved.y += by.y < 0 ? -round_up(-by.y) : round_up(by.y);
        data->picture = kwr_box_unite(data->picture, moved);
    }
}

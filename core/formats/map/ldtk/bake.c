/* LDtk's tiles lie anywhere, any number to a cell, each with its own alpha, and end at the level's
 * edge. A tile layer has one tile a cell. So wherever a cell shows anything but one whole tile,
 * what it shows is drawn once, here, as a new tile; cells that show the same share it. The layer
 * then draws as fast as any other, and clearing a cell clears all that was in it. */
#include "formats/map/ldtk/ldtk.h"

#include "base/sort.h"
#include "scene/art/image.h"

#define MOST_PIECES (1 << 22)
#define MOST_PIXELS_DRAWN ((uint64_t)1 << 28)

/* One cell's tiles: a stretch of the pieces. */
typedef struct stack {
    const kwr_keyed *first, *end;
} stack;

typedef struct baker {
    kwr_ldtk_writer *w;
    const kwr_ldtk_tiles *tiles;
    const kwr_image_object *image;
    kwr_rect area;     /* In cells. */
    kwr_keyed *pieces; /* For each cell that a tile touches: the cell's index, and the tile's. */
    uint32_t piece_count;
    uint32_t opacity; /* What is baked in: 255, unless translucent tiles overlap. */
    KWR_ARRAY(stack) baked;
    kwr_table known; /* By a hash of what a stack shows: its index in `baked`, plus one. */
} baker;

static kwr_rect cells_over(const kwr_ldtk_tiles *tiles, kwr_rect pixels) {
    if (kwr_rect_empty(pixels)) return (kwr_rect){0};
    int32_t x = (int32_t)kwr_floor_divide(pixels.x, tiles->cell_width),
            y = (int32_t)kwr_floor_divide(pixels.y, tiles->cell_height);
    return (kwr_rect){
        x, y, (int32_t)kwr_floor_divide(pixels.x + pixels.width - 1, tiles->cell_width) + 1 - x,
        (int32_t)kwr_floor_divide(pixels.y + pixels.height - 1, tiles->cell_height) + 1 - y};
}

static kwr_rect box_of_tile(const kwr_ldtk_tile *tile) {
    return (kwr_rect){tile->x, tile->y, tile->source.width, tile->source.height};
}

static kwr_rect box_of_cell(const baker *b, int64_t index) {
    int32_t width = b->tiles->cell_width, height = b->tiles->cell_height;
    return (kwr_rect){(b->area.x + (int32_t)(index % b->area.width)) * width,
                      (b->area.y + (int32_t)(index / b->area.width)) * height, width, height};
}

static kwr_rect cells_of_tile(const baker *b, uint32_t index) {
    return cells_over(b->tiles,
                      kwr_rect_intersect(box_of_tile(&b->tiles->items[index]), b->tiles->clip));
}

static bool list_pieces(baker *b, const kwr_node *layer) {
    kwr_loader *loader = b->w->loader;
    uint64_t count = 0;
    for (uint32_t i = 0; i < b->tiles->count; i++)
        count += (uint64_t)cells_of_tile(b, i).width * (uint64_t)cells_of_tile(b, i).height;
    if (count > MOST_PIECES)
        kwr_load_fail(loader, layer, KWR_ERR_LIMIT,
                      "this layer is past the limit of %d tiles in cells", MOST_PIECES);
    b->pieces =
        loader->stopped ? NULL : kwr_alloc(loader->engine, (size_t)count, 2 * sizeof *b->pieces);
    if (loader->stopped || !kwr_load_allocated(loader, b->pieces)) return false;

    for (uint32_t i = 0; i < b->tiles->count; i++) {
        kwr_rect cells = cells_of_tile(b, i);
        for (int64_t y = cells.y - b->area.y; y < cells.y - b->area.y + cells.height; y++)
            for (int64_t x = cells.x - b->area.x; x < cells.x - b->area.x + cells.width; x++)
                b->pieces[b->piece_count++] = (kwr_keyed){y * b->area.width + x, i};
    }
    kwr_sort_keyed(b->pieces, b->pieces + count, (size_t)count);
    return true;
}

static bool same_rect(kwr_rect a, kwr_rect b) { return memcmp(&a, &b, sizeof a) == 0; }

/* Whether it is a tile of the tileset, which just fills its cell and is drawn as it is. */
static bool is_plain(const baker *b, const kwr_keyed *piece) {
    const kwr_ldtk_tile *tile = &b->tiles->items[piece->index];
    return tile->id != KWR_NO_TILE && tile->alpha == 255 && b->opacity == 255 &&
           same_rect(box_of_tile(tile), box_of_cell(b, piece->key));
}

static bool covers_cell(const baker *b, const kwr_keyed *piece) {
    kwr_rect source = b->tiles->items[piece->index].source;
    return is_plain(b, piece) &&
           same_rect(source, kwr_rect_intersect(
                                 source, (kwr_rect){0, 0, b->image->width, b->image->height})) &&
           kwr_image_opacity(b->image, source, b->image->colors) == KWR_OPACITY_OPAQUE;
}

static uint64_t hash_of(const baker *b, stack shown) {
    kwr_rect cell = box_of_cell(b, shown.first->key),
             seen = kwr_rect_intersect(cell, b->tiles->clip);
    const int32_t edges[] = {seen.x - cell.x, seen.y - cell.y, seen.width, seen.height};
    uint64_t hash = kwr_hash(edges, sizeof edges, 0);
    for (const kwr_keyed *piece = shown.first; piece < shown.end; piece++) {
        const kwr_ldtk_tile *tile = &b->tiles->items[piece->index];
        const int32_t look[] = {tile->x - cell.x, tile->y - cell.y, tile->source.x, tile->source.y,
                                (int32_t)(tile->flips >> 16 | tile->alpha)};
        hash = kwr_hash(look, sizeof look, hash);
    }
    return hash;
}

static kwr_cell cell_for(baker *b, stack shown) {
    kwr_loader *loader = b->w->loader;
    kwr_rect box = box_of_cell(b, shown.first->key);
    uint64_t cell_pixels = (uint64_t)box.width * (uint64_t)box.height;
    b->w->pixels_drawn += (uint64_t)(shown.end - shown.first - 1) * cell_pixels;
    const kwr_keyed *bottom = shown.end - 1;
    while (bottom > shown.first && b->w->pixels_drawn <= MOST_PIXELS_DRAWN &&
           !covers_cell(b, bottom))
        bottom--;
    shown.first = bottom;
    if (shown.end - bottom == 1 && is_plain(b, bottom) && !b->tiles->stretches &&
        same_rect(box, kwr_rect_intersect(box, b->tiles->clip))) {
        const kwr_ldtk_tile *tile = &b->tiles->items[bottom->index];
        return (b->tiles->first_number + tile->id) | tile->flips;
    }

    uint64_t hash = hash_of(b, shown);
    uintptr_t place = (uintptr_t)kwr_table_get(&b->known, hash);
    if (!place && kwr_load_allocated(loader, KWR_RESERVE(loader->engine, b->baked, 1))) {
        b->baked.items[b->baked.count++] = shown;
        b->w->pixels_drawn += cell_pixels;
        place = b->baked.count;
        kwr_load_remember(loader, &b->known, hash, (void *)place);
    }
    return b->w->next_number + (uint32_t)place - 1;
}

static kwr_cell_data *write_cells(baker *b, kwr_node *layer) {
    kwr_loader *loader = b->w->loader;
    kwr_node *chunk = kwr_node_create(loader, KWR_NODE_OBJECT, kwr_node_place(layer));
    static const char *const keys[] = {"x", "y", "width", "height"};
    const int32_t numbers[] = {b->area.x, b->area.y, b->area.width, b->area.height};
    for (size_t i = 0; i < KWR_COUNT(keys); i++)
        kwr_node_set_number(loader, chunk, keys[i], numbers[i]);
    kwr_node_set_number(loader, layer, "width", kwr_max(b->area.x + b->area.width, 1));
    kwr_node_set_number(loader, layer, "height", kwr_max(b->area.y + b->area.height, 1));
    kwr_cell_data *cells = loader->stopped ? NULL : kwr_cell_data_open(loader, layer);
    if (!cells) return NULL;

    kwr_cell_data_begin(loader, NULL, chunk);
    const kwr_keyed *end = b->pieces + b->piece_count;
    int64_t index = 0;
    for (stack next = {b->pieces, b->pieces}; next.first < end && !loader->stopped;
         next.first = next.end, index++) {
        while (next.end < end && next.end->key == next.first->key) next.end++;
        for (; index < next.first->key; index++) kwr_cell_data_put(loader, 0);
        kwr_cell_data_put(loader, cell_for(b, next));
    }
    kwr_cell_data_end(loader, true);
    return cells;
}

/* The image of the new tiles. It keeps the sheet's indices if no colours are mixed, so that a
 * palette recolours the whole layer. */
typedef struct canvas {
    kwr_image_desc desc;
    uint8_t *indices;
    uint32_t *colors; /* Premultiplied. */
    int32_t columns;
} canvas;

/* The clear index that the new tiles can start from, or -1 if they need colours of their own. */
static int clear_index(const baker *b) {
    if (!b->image->colors || b->opacity != 255) return -1;
    for (uint32_t i = 0; i < b->tiles->count; i++)
        if (b->tiles->items[i].alpha != 255) return -1;
    int clear = -1;
    for (int i = KWR_PALETTE_SIZE; i--;) {
        uint32_t alpha = b->image->colors->premultiplied[i] >> 24;
        if (alpha == 0) clear = i;
        else if (alpha != 255) return -1;
    }
    return clear;
}

static uint32_t over(uint32_t below, uint32_t above, uint32_t alpha) {
    uint32_t left = 255 * 255 - (above >> 24) * alpha, color = 0;
    for (int shift = 0; shift < 32; shift += 8)
        color |=
            ((above >> shift & 255) * alpha * 255 + (below >> shift & 255) * left + 255 * 255 / 2) /
                (255 * 255)
            << shift;
    return color;
}

static void draw_piece(const baker *b, canvas *on, kwr_place corner, const kwr_keyed *piece) {
    const kwr_ldtk_tile *tile = &b->tiles->items[piece->index];
    const kwr_image_object *image = b->image;
    kwr_rect cell = box_of_cell(b, piece->key), source = tile->source;
    kwr_rect seen = kwr_rect_intersect(kwr_rect_intersect(cell, b->tiles->clip), box_of_tile(tile));
    uint32_t alpha = (tile->alpha * b->opacity + 127) / 255;
    for (int32_t y = seen.y; y < seen.y + seen.height; y++)
        for (int32_t x = seen.x; x < seen.x + seen.width; x++) {
            int32_t across = source.x + (tile->flips & KWR_FLIP_X ? source.width - 1 - (x - tile->x)
                                                                  : x - tile->x);
            int32_t down = source.y + (tile->flips & KWR_FLIP_Y ? source.height - 1 - (y - tile->y)
                                                                : y - tile->y);
            if (across < 0 || down < 0 || across >= image->width || down >= image->height) continue;
            const void *texel = kwr_image_at(image, across, down);
            uint32_t color = image->colors ? image->colors->premultiplied[*(const uint8_t *)texel]
                                           : *(const uint32_t *)texel;
            size_t at = (size_t)(corner.row + y - cell.y) * (size_t)on->desc.width +
                        (size_t)(corner.column + x - cell.x);
            if (color && on->indices) on->indices[at] = *(const uint8_t *)texel;
            else if (color)
                on->colors[at] =
                    alpha == 255 && color >> 24 == 255 ? color : over(on->colors[at], color, alpha);
        }
}

static kwr_status draw_stacks(const baker *b, canvas *on, kwr_image *out) {
    kwr_engine *engine = b->w->loader->engine;
    int clear = clear_index(b);
    size_t count = (size_t)on->desc.width * (size_t)on->desc.height;
    void *pixels = kwr_alloc(engine, count, clear < 0 ? 4 : 1);
    if (!pixels) return KWR_ERR_MEMORY;
    on->desc.pixels = pixels;
    on->desc.format = clear < 0 ? KWR_IMAGE_PREMULTIPLIED : KWR_IMAGE_INDEXED;
    if (clear < 0) {
        on->colors = pixels;
    } else {
        on->indices = memset(pixels, clear, count);
        on->desc.colors = b->image->colors->straight;
        on->desc.color_count = b->image->color_count;
    }

    for (uint32_t i = 0; i < b->baked.count; i++) {
        kwr_place corner = {(int32_t)i % on->columns * b->tiles->cell_width,
                            (int32_t)i / on->columns * b->tiles->cell_height};
        for (const kwr_keyed *piece = b->baked.items[i].first; piece < b->baked.items[i].end;
             piece++)
            draw_piece(b, on, corner, piece);
    }
    kwr_status status = kwr_image_create(engine, &on->desc, out);
    kwr_free(engine, pixels);
    return status;
}

/* A new tile has the tags and data of the frontmost in its stack that has any, and is mostly in
 * that cell. */
static void describe_stack(const baker *b, kwr_node *tiles, uint32_t id) {
    stack shown = b->baked.items[id];
    kwr_rect cell = box_of_cell(b, shown.first->key);
    for (const kwr_keyed *piece = shown.end; piece > shown.first;) {
        const kwr_ldtk_tile *tile = &b->tiles->items[(--piece)->index];
        kwr_rect part = kwr_rect_intersect(box_of_tile(tile), cell);
        bool mostly = 2 * part.width >= kwr_min(tile->source.width, cell.width) &&
                      2 * part.height >= kwr_min(tile->source.height, cell.height);
        if (mostly && kwr_ldtk_describe_tile(b->w, tiles, id, b->tiles->sheet, tile->id)) return;
    }
}

static void add_new_tiles(const baker *b, const kwr_node *layer) {
    kwr_ldtk_writer *w = b->w;
    int32_t width = b->tiles->cell_width, height = b->tiles->cell_height,
            count = (int32_t)b->baked.count;
    canvas on = {.desc = KWR_IMAGE_DESC};
    on.columns =
        kwr_clamp((int32_t)kwr_square_root((uint64_t)count), 1, KWR_IMAGE_MAX_SIDE / width);
    int32_t rows = (count + on.columns - 1) / on.columns;
    if (w->pixels_drawn > MOST_PIXELS_DRAWN || rows > KWR_IMAGE_MAX_SIDE / height) {
        kwr_load_fail(w->loader, layer, KWR_ERR_LIMIT,
                      "the level's stacked and off-grid tiles are past the limit of 2^28 pixels");
        return;
    }
    on.desc.width = on.columns * width;
    on.desc.height = rows * height;
    kwr_tileset_desc desc = {.size = sizeof desc, .tile_width = width, .tile_height = height};
    if (b->tiles->stretches) desc.fit = KWR_FIT_STRETCH;
    if (!kwr_load_try(w->loader, layer, draw_stacks(b, &on, &desc.image))) return;

    kwr_node *tiles = kwr_ldtk_add_tileset(w, "stacks", &desc, w->next_number);
    w->next_number += (uint32_t)(on.columns * rows);
    for (uint32_t id = 0; id < b->baked.count; id++) describe_stack(b, tiles, id);
}

kwr_cell_data *kwr_ldtk_bake(kwr_ldtk_writer *w, kwr_node *layer, const kwr_ldtk_tiles *tiles) {
    kwr_engine *engine = w->loader->engine;
    baker b = {w, tiles, kwr_object_peek(engine, tiles->image.id, KWR_KIND_IMAGE),
               cells_over(tiles, tiles->clip), .opacity = 255};
    kwr_cell_data *cells = NULL;
    if (list_pieces(&b, layer)) {
        /* The layer's opacity is each tile's, so where they overlap they show through each other.
         */
        for (uint32_t i = 1; i < b.piece_count; i++)
            if (b.pieces[i].key == b.pieces[i - 1].key) b.opacity = kwr_byte_of(tiles->opacity);
        if (b.opacity == 255) kwr_node_set_number(w->loader, layer, "opacity", tiles->opacity);
        cells = write_cells(&b, layer);
    }
    if (b.baked.count && !w->loader->stopped) add_new_tiles(&b, layer);
    if (cells) {
        cells->cell_width = tiles->cell_width;
        cells->cell_height = tiles->cell_height;
        cells->unchecked = true;
    }
    kwr_free(engine, b.pieces);
    kwr_free(engine, b.baked.items);
    kwr_table_free(engine, &b.known);
    return cells;
}

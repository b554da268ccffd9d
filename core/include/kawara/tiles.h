/* Tile layers: grids of cells. Memory follows the 16x16 chunks that hold something, and the cost of
 * a frame follows the cells in view. */
#ifndef KAWARA_TILES_H
#define KAWARA_TILES_H

#include "layer.h"
#include "tileset.h"

/* A cell is a tile number and flips, laid out as in Tiled. Number 0 is empty; any other is a
 * tileset's first number plus a tile's id. A number that no tileset has draws nothing. */
typedef uint32_t kwr_cell;
#define KWR_CELL_NUMBER 0x0fffffffU
#define KWR_FLIP_X 0x80000000U
#define KWR_FLIP_Y 0x40000000U
/* Swaps x and y, before the other flips. On a hexagonal layer: turns 60 degrees, after them. */
#define KWR_FLIP_DIAGONAL 0x20000000U
#define KWR_TURN_120 0x10000000U /* Only on a hexagonal layer. */

#define KWR_CHUNK_SIDE 16
#define KWR_PLACE_MAX (1 << 30)        /* Columns and rows lie within this, either way. */
#define KWR_LAYER_MAX_CELLS (64 << 20) /* Stored in one layer, or written by one edit. */

typedef enum kwr_orientation {
    KWR_ORTHOGONAL,
    KWR_ISOMETRIC,
    KWR_STAGGERED,
    KWR_HEXAGONAL,
    KWR_OBLIQUE
} kwr_orientation;

/* Which tile is in front where they overlap, on orthogonal and oblique layers. */
typedef enum kwr_render_order {
    KWR_RIGHT_DOWN,
    KWR_LEFT_DOWN,
    KWR_RIGHT_UP,
    KWR_LEFT_UP
} kwr_render_order;

typedef struct kwr_tile_layer_desc {
    uint32_t size;
    int32_t columns, rows;           /* Both zero: endless in every direction. */
    int32_t cell_width, cell_height; /* In pixels. Zero takes the tileset's tile size. */
    kwr_orientation orientation;
    kwr_render_order render_order;
    int32_t origin_rows;    /* Isometric: cell (0, 0) is this many half cells right. 0 is `rows`. */
    int32_t hex_side;       /* Hexagonal: the length of the sides along the stagger axis. */
    int32_t skew_x, skew_y; /* Oblique: pixels for each row, and for each column. */
    bool stagger_x;         /* Staggered and hexagonal: columns are shifted, not rows. */
    bool stagger_even;      /* The even ones are shifted, not the odd. */
    bool dynamic;           /* A static layer refuses edits. Both kinds draw the same. */
    kwr_tileset tileset;    /* Optional, with first number 1. See kwr_tile_layer_add_tileset. */
    const kwr_cell *cells;  /* Optional: columns * rows of them, row by row. */
} kwr_tile_layer_desc;
#define KWR_TILE_LAYER_DESC \
    { \
        .size = sizeof(kwr_tile_layer_desc), .columns = 0, .rows = 0, .cell_width = 0, \
        .cell_height = 0, .orientation = KWR_ORTHOGONAL, .render_order = KWR_RIGHT_DOWN, \
        .origin_rows = 0, .hex_side = 0, .skew_x = 0, .skew_y = 0, .stagger_x = false, \
        .stagger_even = false, .dynamic = false, .tileset = KWR_ZERO, .cells = NULL \
    }

KWR_API kwr_status kwr_tile_layer_create(kwr_engine *engine, kwr_scene scene,
                                         const kwr_tile_layer_desc *desc, kwr_layer *out);
/* `tileset` is the one with the lowest first number, and `cells` is NULL. */
KWR_API kwr_status kwr_tile_layer_get(kwr_engine *engine, kwr_layer layer,
                                      kwr_tile_layer_desc *out);
KWR_API kwr_status kwr_tile_layer_set_dynamic(kwr_engine *engine, kwr_layer layer, bool dynamic);

/* A number belongs to the tileset with the highest first number that is not above it. A tileset
 * with the same first number is replaced. */
KWR_API kwr_status kwr_tile_layer_add_tileset(kwr_engine *engine, kwr_layer layer,
                                              kwr_tileset tileset, uint32_t first_number);
/* The tileset and tile id of a cell; KWR_ERR_MISSING if it is empty or no tileset has it. */
KWR_API kwr_status kwr_tiles_resolve(kwr_engine *engine, kwr_layer layer, kwr_cell cell,
                                     kwr_tileset *tileset, uint32_t *tile);

/* Places. Points are in the world, so they include the layer's offset. For a layer with parallax,
 * pass the layer to kwr_camera_to_world. */

typedef struct kwr_place {
    int32_t column, row;
} kwr_place;

/* The cell under a point, which may lie outside the layer. */
KWR_API kwr_status kwr_tiles_to_cell(kwr_engine *engine, kwr_layer layer, kwr_point point,
                                     kwr_place *out);
/* The upright box around a cell. */
KWR_API kwr_status kwr_tiles_to_world(kwr_engine *engine, kwr_layer layer, kwr_place place,
                                      kwr_box *out);
/* The cells that share a side (4, or 6 if hexagonal), then those that share only a corner, each
 * clockwise. They may lie outside the layer. */
KWR_API kwr_status kwr_tiles_neighbors(kwr_engine *engine, kwr_layer layer, kwr_place place,
                                       kwr_place out[8], uint32_t *count);
/* The smallest area that holds every cell that is not empty. */
KWR_API kwr_status kwr_tiles_bounds(kwr_engine *engine, kwr_layer layer, kwr_rect *out);

/* Queries and edits. Cells outside the layer read as empty, and edits are clipped to it. A NULL
 * area is the whole layer, or kwr_tiles_bounds of an endless one. Edits leave styles where they
 * are, except for copy and remove. */

KWR_API kwr_status kwr_tiles_get(kwr_engine *engine, kwr_layer layer, kwr_place place,
                                 kwr_cell *out);
KWR_API kwr_status kwr_tiles_put(kwr_engine *engine, kwr_layer layer, kwr_place place,
                                 kwr_cell cell);
/* `cells` holds width * height of them, row by row. An endless world streams in through write and
 * out through remove. */
KWR_API kwr_status kwr_tiles_read(kwr_engine *engine, kwr_layer layer, const kwr_rect *area,
                                  kwr_cell *cells);
KWR_API kwr_status kwr_tiles_write(kwr_engine *engine, kwr_layer layer, const kwr_rect *area,
                                   const kwr_cell *cells);
KWR_API kwr_status kwr_tiles_fill(kwr_engine *engine, kwr_layer layer, const kwr_rect *area,
                                  kwr_cell cell);
/* Empties the cells, resets their styles, and frees the chunks that hold nothing more. */
KWR_API kwr_status kwr_tiles_erase(kwr_engine *engine, kwr_layer layer, const kwr_rect *area);
/* Cells and styles, empty ones too. The two areas may overlap. */
KWR_API kwr_status kwr_tiles_copy(kwr_engine *engine, kwr_layer layer, const kwr_rect *area,
                                  kwr_place to);
/* Both go by number, and each cell keeps its flips. */
KWR_API kwr_status kwr_tiles_replace(kwr_engine *engine, kwr_layer layer, const kwr_rect *area,
                                     uint32_t number, uint32_t replacement);
KWR_API kwr_status kwr_tiles_swap(kwr_engine *engine, kwr_layer layer, const kwr_rect *area,
                                  uint32_t number, uint32_t other);
KWR_API kwr_status kwr_tiles_shuffle(kwr_engine *engine, kwr_layer layer, const kwr_rect *area);

typedef struct kwr_weighted_cell {
    kwr_cell cell;
    uint32_t weight;
} kwr_weighted_cell;

/* With no choices, picks evenly among the different cells that the area holds. */
KWR_API kwr_status kwr_tiles_randomize(kwr_engine *engine, kwr_layer layer, const kwr_rect *area,
                                       const kwr_weighted_cell *choices, uint32_t count);

/* Finds the cells whose number is from `lowest` to `highest`, row by row. `count` gets how many
 * there are, of which the first `capacity` are stored. */
KWR_API kwr_status kwr_tiles_search(kwr_engine *engine, kwr_layer layer, const kwr_rect *area,
                                    uint32_t lowest, uint32_t highest, kwr_place *out,
                                    uint32_t capacity, uint32_t *count);

/* Styles cost memory only in the chunks that have one. */
typedef struct kwr_style_desc {
    uint32_t size;
    kwr_rgb tint;
    kwr_palette palette; /* None takes the layer's. A layer's cells can use 255 at a time. */
    uint8_t alpha;
    bool visible;
} kwr_style_desc;
#define KWR_STYLE_DESC \
    { \
        .size = sizeof(kwr_style_desc), .tint = KWR_WHITE, .palette = KWR_ZERO, .alpha = 255, \
        .visible = true \
    }

typedef enum kwr_style_field {
    KWR_STYLE_TINT = 1,
    KWR_STYLE_PALETTE = 2,
    KWR_STYLE_ALPHA = 4,
    KWR_STYLE_VISIBLE = 8,
    KWR_STYLE_ALL = 15
} kwr_style_field;

KWR_API kwr_status kwr_tiles_get_style(kwr_engine *engine, kwr_layer layer, kwr_place place,
                                       kwr_style_desc *out);
/* Sets the `fields` (kwr_style_field bits) of every cell in the area. */
KWR_API kwr_status kwr_tiles_set_style(kwr_engine *engine, kwr_layer layer, const kwr_rect *area,
                                       const kwr_style_desc *style, uint32_t fields);

#endif

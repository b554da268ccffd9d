/* Auto-tiling: paint or erase cells, and they and their neighbours pick their tiles.
 *
 * A cell belongs to a terrain when it holds one of the terrain's tiles, so what was drawn in an
 * editor joins what is painted later. docs/autotiling.md shows the order of each ready sheet. */
#ifndef KAWARA_TERRAIN_H
#define KAWARA_TERRAIN_H

#include "tiles.h"

typedef struct kwr_terrain {
    kwr_id id;
} kwr_terrain;

/* Rules from a file. */
typedef struct kwr_rules {
    kwr_id id;
} kwr_rules;

/* A neighbourhood is a set of these. Where cells are diamonds or hexagons, north is the neighbour
 * up and to the right. */
typedef enum kwr_neighbor {
    KWR_NORTH = 1,
    KWR_NORTH_EAST = 2,
    KWR_EAST = 4,
    KWR_SOUTH_EAST = 8,
    KWR_SOUTH = 16,
    KWR_SOUTH_WEST = 32,
    KWR_WEST = 64,
    KWR_NORTH_WEST = 128
} kwr_neighbor;

typedef enum kwr_sheet {
    KWR_SHEET_NONE,
    KWR_SHEET_EDGE,   /* 16 tiles, by the sides that join: roads and pipes. */
    KWR_SHEET_CORNER, /* 16 tiles, by the corners that are covered. Paint spreads half a cell. */
    KWR_SHEET_BLOB,   /* 47 tiles, by sides and corners. */
    KWR_SHEET_GROUP,  /* 13 tiles: a centre, 4 edges, 4 outer and 4 inner corners. */
    KWR_SHEET_WALL,   /* A blob on top, and 4 front faces that hang in the cells below. */
    KWR_SHEET_FENCE   /* 17 tiles: a post, 15 joined pieces, and the inside of a filled area. */
} kwr_sheet;

/* One of the tiles that a rule, or a piece of a ready sheet, picks from. */
typedef struct kwr_variant {
    uint32_t piece;  /* The index of the rule, or the place in the sheet. */
    uint32_t tile;   /* Counted from `first_tile`. It may have the flips of a kwr_cell. */
    uint32_t weight; /* Zero is never picked, but still belongs to the terrain. */
} kwr_variant;

typedef struct kwr_rule_desc {
    uint32_t size;
    bool mirror_x, mirror_y, turn; /* Also try it so, with its tile flipped to suit. */
    /* Three rows of three, as "?.? .## ?#?": '#' belongs or is joined, '.' is not, '?' is either.
     * With '.' in the middle it is for free cells next to the terrain: a shadow, say. */
    const char *pattern;
} kwr_rule_desc;
#define KWR_RULE_DESC \
    { \
        .size = sizeof(kwr_rule_desc), .mirror_x = false, .mirror_y = false, .turn = false, \
        .pattern = NULL \
    }

#define KWR_TERRAIN_MAX_RULES 4096
#define KWR_TERRAIN_MAX_VARIANTS (1 << 16)
#define KWR_PAINT_MAX_CELLS (16 << 20)

/* Loads rules from a JSON file, unless they are loaded already. Not in a freestanding build. */
KWR_API kwr_status kwr_rules_load(kwr_engine *engine, const char *path, kwr_rules *out);

/* Set one of `sheet`, `file`, `rules` and `wang_set`. */
typedef struct kwr_terrain_desc {
    uint32_t size;
    kwr_sheet sheet;
    kwr_rules file;
    const kwr_rule_desc *rules; /* The first that matches wins. */
    /* A rule or piece with no variants has one tile: `first_tile` plus its index. */
    const kwr_variant *variants;
    uint32_t rule_count, variant_count;
    const char *wang_set; /* The name of one in the layer's tilesets. */
    /* Its colours: the one to paint, and the one that erasing leaves. By default the first is the
     * one named like the set or else its first, and the second is what that borders on most. */
    const char *color, *erased_color;
    kwr_tileset tileset; /* One of the layer's. None takes the first, or the Wang set's. */
    uint32_t first_tile;
    kwr_cell erased;   /* What erasing leaves, where a Wang colour has no tile for that. */
    uint64_t seed;     /* Variants follow from this and the cell's place. */
    bool joins_border; /* The cells outside the layer count as its own. */
} kwr_terrain_desc;
#define KWR_TERRAIN_DESC \
    { \
        .size = sizeof(kwr_terrain_desc), .sheet = KWR_SHEET_NONE, .file = KWR_ZERO, \
        .rules = NULL, .variants = NULL, .rule_count = 0, .variant_count = 0, .wang_set = NULL, \
        .color = NULL, .erased_color = NULL, .tileset = KWR_ZERO, .first_tile = 0, .erased = 0, \
        .seed = 0, .joins_border = false \
    }

/* The layer's scene owns it. It changes no cells: see kwr_terrain_refresh. */
KWR_API kwr_status kwr_terrain_create(kwr_engine *engine, kwr_layer layer,
                                      const kwr_terrain_desc *desc, kwr_terrain *out);
/* Whether `terrain` treats the cells of `other` as its own, from the next edit on. That is one way.
 * The other may be on any layer of the same scene. */
KWR_API kwr_status kwr_terrain_join(kwr_engine *engine, kwr_terrain terrain, kwr_terrain other,
                                    bool joins);

/* Areas are as in tiles.h. Every terrain on the layer, and any that joins one of them, follows. */
KWR_API kwr_status kwr_terrain_paint(kwr_engine *engine, kwr_terrain terrain, const kwr_rect *area);
/* Leaves the cells that are not the terrain's. */
KWR_API kwr_status kwr_terrain_erase(kwr_engine *engine, kwr_terrain terrain, const kwr_rect *area);
/* Picks the tiles in and around an area anew, after its cells were changed in some other way. */
KWR_API kwr_status kwr_terrain_refresh(kwr_engine *engine, kwr_terrain terrain,
                                       const kwr_rect *area);
KWR_API kwr_status kwr_terrain_has(kwr_engine *engine, kwr_terrain terrain, kwr_place place,
                                   bool *out);

/* The neighbourhoods that have no tile of their own, and so get the nearest. */
KWR_API kwr_status kwr_terrain_uncovered(kwr_engine *engine, kwr_terrain terrain,
                                         uint8_t neighborhoods[256], uint32_t *count);
/* The cells where that happened, row by row. `count` gets how many there are, of which the first
 * `capacity` are stored. */
KWR_API kwr_status kwr_terrain_misfits(kwr_engine *engine, kwr_terrain terrain,
                                       const kwr_rect *area, kwr_place *out, uint32_t capacity,
                                       uint32_t *count);

#endif

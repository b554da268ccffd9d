/* A brush is a terrain's recipe worked out for one layer: which tiles are its own, and which to
 * pick from in each case. It is a cache. */
#ifndef KWR_LOGIC_TERRAIN_BRUSH_H
#define KWR_LOGIC_TERRAIN_BRUSH_H

#include "logic/terrain/rules.h"
#include "scene/art/tileset.h"

#include <kawara/map.h>

/* A Wang colour for each direction, a byte each from the lowest. */
typedef uint64_t kwr_wang_id;

/* A key is a piece of the rules, or the kwr_wang_id of a Wang tile. */
typedef struct kwr_brush_choice {
    uint64_t key;
    uint64_t weight; /* Once the brush is finished, with those of the same key before it. */
    kwr_cell cell;
} kwr_brush_choice;

typedef struct kwr_brush_tile {
    uint64_t key;
    uint32_t number;
    kwr_cell flips; /* As a variant. */
    bool outside;
    bool ambiguous; /* It is a variant more than once. */
} kwr_brush_tile;

typedef enum kwr_brush_type {
    KWR_BRUSH_RULES,
    KWR_BRUSH_LINKING,  /* Wang colours on the sides and corners between painted cells. */
    KWR_BRUSH_SPREADING /* Wang colours all round a painted cell, so also in its neighbours. */
} kwr_brush_type;

typedef struct kwr_brush {
    kwr_brush_type type;
    kwr_symmetry symmetry;
    const kwr_tileset_object *tileset; /* Only while it is being made. */
    uint32_t first_number;
    KWR_ARRAY(kwr_brush_choice) choices; /* In order of key. */
    KWR_ARRAY(kwr_brush_tile) members;   /* In order of number. */
    kwr_rulings rulings;

    uint8_t directions;    /* A bit for each that has colours. */
    uint8_t color, ground; /* To paint, and to leave. */
    uint32_t color_count;  /* With colour 0, which is none. */
    kwr_fixed probabilities[256];
    /* For each two colours: the first on the shortest chain of tiles from one to the other. */
    uint8_t *towards;
} kwr_brush;

/* Each fills a brush that has only its symmetry, tileset and first number. Free it on failure too.
 */
kwr_status kwr_brush_from_rules(kwr_engine *engine, kwr_brush *brush, const kwr_rule_set *set,
                                uint32_t first_tile, kwr_cell erased);
/* The names may be NULL. */
kwr_status kwr_brush_from_wang_set(kwr_engine *engine, kwr_brush *brush,
                                   const kwr_map_tileset *tileset, const kwr_wang_set *set,
                                   const char *color, const char *ground);
void kwr_brush_free(kwr_engine *engine, kwr_brush *brush);

/* For those two. A tile is an id with flips. */
kwr_status kwr_brush_add_tile(kwr_engine *engine, kwr_brush *brush, uint64_t key, uint32_t tile,
                              bool outside);
kwr_status kwr_brush_add_choice(kwr_engine *engine, kwr_brush *brush, uint64_t key, uint32_t tile,
                                uint32_t weight);
kwr_status kwr_brush_finish(kwr_engine *engine, kwr_brush *brush);

/* NULL if the cell holds none of its tiles. */
const kwr_brush_tile *kwr_brush_tile_of(const kwr_brush *brush, kwr_cell cell);
/* One of a key's choices, by a random number; zero if it has none. */
kwr_cell kwr_brush_pick(const kwr_brush *brush, uint64_t key, uint64_t lot);

static inline uint8_t kwr_color_at(kwr_wang_id colors, int direction) {
    return (uint8_t)(colors >> 8 * (direction & 7));
}

static inline kwr_wang_id kwr_with_color(kwr_wang_id colors, int direction, uint8_t color) {
    return colors ^ (kwr_wang_id)(kwr_color_at(colors, direction) ^ color) << 8 * (direction & 7);
}

/* That colour in those directions, and the ground in the brush's others. */
kwr_wang_id kwr_wang_id_of(const kwr_brush *brush, uint8_t color, unsigned directions);
/* The brush's directions that have a colour. */
unsigned kwr_directions_with(const kwr_brush *brush, kwr_wang_id colors, uint8_t color);
kwr_wang_id kwr_flip_colors(const kwr_brush *brush, kwr_wang_id colors, kwr_cell flips);

#endif

/* Some of the engine's own structs, which the C that `kawara export-c` writes fills in so that they
 * can be used where they lie. They are not part of the API: any version may change them. */
#ifndef KAWARA_LAYOUT_H
#define KAWARA_LAYOUT_H

#include "base.h"

/* A hash table. */
typedef struct kwr_slot {
    uint64_t key;
    void *value; /* NULL in a free slot. */
} kwr_slot;

typedef struct kwr_table {
    kwr_slot *slots;
    uint32_t count, capacity;
} kwr_table;

/* A palette. */
typedef struct kwr_colors {
    kwr_color straight[256];
    uint32_t premultiplied[256];
} kwr_colors;

/* The cells of a tile layer. */

/* All zeros is the plain style, which is why the colour is kept inverted. */
typedef struct kwr_style {
    uint32_t inverse_color; /* ~(alpha << 24 | tint) */
    uint8_t palette;        /* A place in the layer's list, plus one. */
    uint8_t hidden;
    uint8_t zeros[2];
} kwr_style;

typedef struct kwr_packed_chunk kwr_packed_chunk;

typedef struct kwr_chunk {
    uint64_t stamp;           /* Of its latest change. */
    int32_t x, y;             /* In chunks. */
    kwr_style *styles;        /* One for each cell, or NULL. */
    kwr_packed_chunk *packed; /* A cache from saving, until its next change; or NULL. */
    uint16_t occupied[16];    /* For each row, a bit for each cell that is not zero. */
    uint32_t cells[16 * 16];
} kwr_chunk;

/* Bounds on what cells hold, which only ever widen. They pick fast paths, and never the picture. */
typedef struct kwr_cell_summary {
    kwr_rect chunks;
    uint32_t lowest, highest; /* Of numbers above zero. Both are zero while there is none. */
    uint32_t flips;           /* Every flip bit that any cell has. */
} kwr_cell_summary;

typedef struct kwr_cells {
    kwr_table chunks;
    struct kwr_cells *base;   /* Shared. Shows where `chunks` has none. */
    kwr_cell_summary summary; /* Of both. */
    bool borrowed;            /* `chunks` are constants of the program. */
} kwr_cells;

#endif

/* The built-in font as constants, which are drawn from where they lie. tools/font writes them.
 * Defining KWR_ASCII_FONT leaves out all but the letters of ASCII. */
#ifndef KWR_SCENE_BUILTIN_SHEET_H
#define KWR_SCENE_BUILTIN_SHEET_H

#include "base/common.h"

#include <kawara/text.h>

/* The image is strips of tiles side by side. */
enum { KWR_SHEET_WIDTH = 128, KWR_SHEET_TILE_HEIGHT = 12 };

typedef struct kwr_sheet_tile {
    uint8_t x, strip, width;
} kwr_sheet_tile;

typedef struct kwr_font_sheet {
    const uint8_t *pixels;       /* 1 is ink. */
    const kwr_sheet_tile *tiles; /* By id. */
    const kwr_glyph *glyphs;     /* By code. */
    uint32_t rows, tile_count, glyph_count;
} kwr_font_sheet;

extern const kwr_font_sheet kwr_builtin_sheet;

#endif

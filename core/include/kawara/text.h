/* Fonts and text. Drawing adds bulk sprites to a batch or tile layer, as kwr_batch_add does, so
 * they stay until kwr_batch_clear. Text is UTF-8, set left to right, one glyph for each code point.
 */
#ifndef KAWARA_TEXT_H
#define KAWARA_TEXT_H

#include "sprite.h"

typedef struct kwr_font {
    kwr_id id;
} kwr_font;

typedef struct kwr_text {
    kwr_id id;
} kwr_text;

#define KWR_FONT_MAX_METRIC 16384 /* For advances, kerning and line heights, in pixels. */
#define KWR_FONT_MAX_FONTS 8
#define KWR_FONT_MAX_PIXEL_SIZE 512

typedef struct kwr_glyph {
    uint32_t code; /* A Unicode code point. */
    uint32_t tile; /* Drawn with its corner at the pen, on the line's top. KWR_NO_TILE is blank. */
    int32_t advance; /* Pixels to the next glyph. */
} kwr_glyph;

typedef struct kwr_kerning {
    uint32_t first, second;
    int32_t amount; /* Pixels added between the two. */
} kwr_kerning;

/* A grid font needs only its tileset. Of glyphs or pairs given twice, the first counts. */
typedef struct kwr_font_desc {
    uint32_t size;
    int32_t line_height; /* Zero takes the height of the first tile. */
    kwr_tileset tileset;
    /* What its tiles show, in order; each advances by its width. Line breaks here are skipped. NULL
     * is Unicode's order from the space on. */
    const char *characters;
    const kwr_glyph *glyphs; /* If not NULL, a list in place of `characters`. */
    const kwr_kerning *kernings;
    uint32_t glyph_count, kerning_count;
    /* If not NULL, fallback in place of all the glyphs above: each character comes from the first
     * of these that has it, and a line is high enough for them all. None is the built-in font. */
    KWR_ADDED const kwr_font *fonts;
    uint32_t font_count;
    int32_t baseline; /* Pixels from a line's top, by which fonts line up. Zero is its bottom. */
} kwr_font_desc;
#define KWR_FONT_DESC \
    { \
        .size = sizeof(kwr_font_desc), .line_height = 0, .tileset = KWR_ZERO, .characters = NULL, \
        .glyphs = NULL, .kernings = NULL, .glyph_count = 0, .kerning_count = 0, .fonts = NULL, \
        .font_count = 0, .baseline = 0 \
    }

KWR_API kwr_status kwr_font_create(kwr_engine *engine, const kwr_font_desc *desc, kwr_font *out);

typedef struct kwr_font_file_desc {
    uint32_t size;
    /* TrueType and OpenType: the height of an em. Zero takes the size that a pixel font was drawn
     * at, or else 12. */
    int32_t pixel_size;
    bool smooth;            /* The same: soft edges, in place of whole pixels. */
    const char *image_path; /* BMFont: in place of the one page that it names. */
} kwr_font_file_desc;
#define KWR_FONT_FILE_DESC \
    { .size = sizeof(kwr_font_file_desc), .pixel_size = 0, .smooth = false, .image_path = NULL }

/* A TrueType or OpenType file, or BMFont in its text, XML or binary form. `desc` may be NULL. Not
 * in a freestanding build. */
KWR_API kwr_status kwr_font_load_with(kwr_engine *engine, const char *path,
                                      const kwr_font_file_desc *desc, kwr_font *out);
KWR_API kwr_status kwr_font_load(kwr_engine *engine, const char *path, kwr_font *out);
/* None is the built-in font: proportional, with Latin, Greek and Cyrillic on lines of 11 pixels.
 * The lists are in order of code, and last as long as the font. A TrueType font has no lists or
 * tileset, as it makes its glyphs when they are needed. */
KWR_API kwr_status kwr_font_get(kwr_engine *engine, kwr_font font, kwr_font_desc *out);

typedef enum kwr_align { KWR_ALIGN_LEFT, KWR_ALIGN_CENTER, KWR_ALIGN_RIGHT } kwr_align;

#define KWR_TEXT_MAX_BYTES 65536

/* The text's box is as wide as `width`, or without that as its longest line. Lines break at "\n",
 * and tabs stop every four spaces. A character that the font lacks shows as U+FFFD or "?". */
typedef struct kwr_text_desc {
    uint32_t size;
    kwr_align align; /* Of the lines within the box. */
    kwr_font font;   /* None is the built-in one. */
    kwr_point position;
    kwr_vec origin; /* The point of the box that goes at `position`: (1, 1) is bottom right. */
    /* Wraps at spaces, after hyphens, between Chinese and Japanese characters, and within a word
     * that fits no line. In pixels after scaling; zero does not wrap. */
    kwr_fixed width;
    kwr_fixed scale;
    int32_t letter_spacing, line_spacing; /* Extra pixels, before scaling. */
    kwr_color color;                      /* Multiplies the font's own. */
    kwr_color shadow;                     /* Of a copy one font pixel down and right. */
    kwr_fixed depth;
    uint32_t reveal; /* Draws only this many characters, each where the whole text has it. */
    KWR_ADDED kwr_rect clip; /* These four are as a sprite's. */
    uint8_t alpha, blend;
    bool visible;
} kwr_text_desc;
#define KWR_TEXT_DESC \
    { \
        .size = sizeof(kwr_text_desc), .align = KWR_ALIGN_LEFT, .font = KWR_ZERO, \
        .position = KWR_ZERO, .origin = KWR_ZERO, .width = 0, .scale = KWR_ONE, \
        .letter_spacing = 0, .line_spacing = 0, .color = 0xffffffff, .shadow = 0, .depth = 0, \
        .reveal = UINT32_MAX, .clip = KWR_ZERO, .alpha = 255, .blend = 0, .visible = true \
    }

KWR_API kwr_status kwr_batch_text(kwr_engine *engine, kwr_layer layer, const char *text,
                                  const kwr_text_desc *desc);
/* The box around its lines, which may be narrower than `width`. */
KWR_API kwr_status kwr_text_measure(kwr_engine *engine, const char *text, const kwr_text_desc *desc,
                                    kwr_box *out);

/* Text objects, on a batch or tile layer, which owns them. One stays until it is removed, and comes
 * among the layer's sprite objects. It keeps a copy of the string. `desc` may be NULL. */
KWR_API kwr_status kwr_text_create(kwr_engine *engine, kwr_layer layer, const char *string,
                                   const kwr_text_desc *desc, kwr_text *out);
KWR_API kwr_status kwr_text_get(kwr_engine *engine, kwr_text text, kwr_text_desc *out);
KWR_API kwr_status kwr_text_set(kwr_engine *engine, kwr_text text, const kwr_text_desc *desc);
/* It lasts until the string is next set. */
KWR_API kwr_status kwr_text_string(kwr_engine *engine, kwr_text text, const char **out);
KWR_API kwr_status kwr_text_set_string(kwr_engine *engine, kwr_text text, const char *string);

#endif

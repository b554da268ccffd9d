/* The field tables and enums of text: see base/fields.h. */
#ifndef KWR_SCENE_TEXT_FIELDS_H
#define KWR_SCENE_TEXT_FIELDS_H

#include "base/fields.h"
#include "scene/enums.h"

#include <kawara/text.h>

/* clang-format off */
#define KWR_ALIGNS(X) \
    X(KWR_ALIGN_LEFT, "left") \
    X(KWR_ALIGN_CENTER, "center") \
    X(KWR_ALIGN_RIGHT, "right")

#define KWR_FONT_FIELDS(X, T) \
    X(T, tileset, HANDLE, 0, TO(tileset), LUA("")) \
    X(T, characters, TEXT, 0, ANY, \
      LUA("What the tiles show, in order. By default ASCII from the space on.")) \
    X(T, line_height, INT, 0, FROM(0, KWR_FONT_MAX_METRIC), \
      LUA("By default the first tile's height.")) \
    X(T, baseline, INT, 0, FROM(0, KWR_FONT_MAX_METRIC), \
      LUA("From the top of a line; by default its bottom. Fallbacks line up by it.")) \
    X(T, glyphs, OTHER, 0, ANY, BY_HAND) \
    X(T, kernings, OTHER, 0, ANY, BY_HAND) \
    X(T, glyph_count, UINT, 0, ANY, BY_HAND) \
    X(T, kerning_count, UINT, 0, ANY, BY_HAND) \
    X(T, fonts, OTHER, 0, ANY, BY_HAND) \
    X(T, font_count, UINT, 0, ANY, BY_HAND)

#define KWR_FONT_FILE_FIELDS(X, T) \
    X(T, pixel_size, INT, 0, ANY, \
      AS(size, "TrueType: the pixels of an em. By default a pixel font's own, or else 12.")) \
    X(T, smooth, BOOL, 0, ANY, LUA("TrueType: soft edges, in place of whole pixels.")) \
    X(T, image_path, TEXT, 0, ANY, \
      AS(image, "BMFont: the path of its page, in place of the one that it names."))

#define KWR_TEXT_FIELDS(X, T) \
    X(T, color, COLOR, 2, ANY, LUA("Multiplies the font's own.")) \
    X(T, shadow, COLOR, 2, ANY, LUA("Of a copy one font pixel down and right.")) \
    X(T, font, HANDLE, 2, TO(font), LUA("")) \
    X(T, position, POINT, 2, ANY, BY_HAND) \
    X(T, width, FIXED, 2, FROM(0, INT32_MAX), LUA("Wraps the lines to this many pixels.")) \
    X(T, align, ENUM, 2, ONE_OF(KWR_ALIGNS), LUA("Within `width`, or without that about x.")) \
    X(T, origin, VEC, 2, WITHIN(4 * KWR_ONE), \
      PAIR("The point of its box that goes at x, y: 1 is right or bottom.")) \
    X(T, scale, FIXED, 2, FROM(0, 256 * KWR_ONE), LUA("")) \
    X(T, letter_spacing, INT, 2, WITHIN(KWR_FONT_MAX_METRIC), LUA("")) \
    X(T, line_spacing, INT, 2, WITHIN(KWR_FONT_MAX_METRIC), LUA("")) \
    X(T, depth, FIXED, 2, ANY, LUA("")) \
    X(T, reveal, UINT, 2, ANY, \
      LUA("Draws only this many characters, each where the whole text has it.")) \
    X(T, clip, RECT, 2, ANY, LUA("Only what lies inside is drawn.")) \
    X(T, alpha, SHARE, 2, ANY, LUA("From 0 to 1. Multiplies that of its color and its shadow.")) \
    X(T, blend, ENUM, 2, ONE_OF(KWR_BLENDS), LUA("")) \
    X(T, visible, BOOL, 2, ANY, LUA(""))

#define KWR_TEXT_ENUMS(X) \
    X(kwr_align, KWR_ALIGNS, )
#define KWR_TEXT_TABLES(X) \
    X(kwr_font_desc, KWR_FONT_FIELDS, FontOptions) \
    X(kwr_font_file_desc, KWR_FONT_FILE_FIELDS, FontFileOptions) \
    X(kwr_text_desc, KWR_TEXT_FIELDS, TextOptions)
/* clang-format on */

#endif

/* TrueType and OpenType, by FreeType.
 *
 * Three kinds of asset make a font cost only what is shown. A typeface is the file, which all its
 * sizes share. A font is one size, and measures glyphs as they are asked for. A page is a tileset
 * of a few neighbouring glyphs, made when one of them is drawn. As states name the pages, text that
 * stays on a layer is restored like any other sprites. */
#ifndef KWR_FORMATS_TRUETYPE_H
#define KWR_FORMATS_TRUETYPE_H

#include "formats/font/font_file.h"

#include <ft2build.h>
#include FT_FREETYPE_H

typedef struct kwr_typeface {
    kwr_object object;
    kwr_engine *engine;
    char *file;
    struct FT_MemoryRec_ memory;
    FT_Library library;
    FT_Face face;
    int32_t usual_size, present_size;
    bool ran_out; /* Of memory. FreeType does not pass every such failure on. */
} kwr_typeface;

kwr_status kwr_typeface_load(kwr_engine *engine, const char *path, kwr_typeface **out);
/* Fails if memory ran out since the last call. */
kwr_status kwr_typeface_check_memory(kwr_typeface *typeface);
kwr_status kwr_typeface_set_size(kwr_typeface *typeface, int32_t pixel_size);
/* Zero for a character that it lacks. */
uint32_t kwr_typeface_index(const kwr_typeface *typeface, uint32_t code);
/* Gives a glyph's metrics, and the place and size of its bitmap. `out` is NULL for a damaged glyph,
 * and otherwise lasts until the next call. */
kwr_status kwr_typeface_glyph(kwr_typeface *typeface, kwr_font_options options, uint32_t index,
                              FT_GlyphSlot *out);
/* To pixels, from the font's own units. */
int32_t kwr_typeface_scale(const kwr_typeface *typeface, int32_t pixel_size, int64_t units);
/* At the present size. */
int32_t kwr_typeface_baseline(const kwr_typeface *typeface);

kwr_status kwr_glyph_page_load(kwr_engine *engine, const char *path, kwr_font_options options,
                               uint32_t code, kwr_tileset *out);

#endif

#ifndef KWR_SCENE_FONT_H
#define KWR_SCENE_FONT_H

#include "base/engine.h"
#include "base/text.h"

#include <kawara/text.h>

typedef struct kwr_font_object kwr_font_object;

/* For a font whose glyphs are made as they are needed, which exists only in assets. A glyph's tile
 * is its code, in one of many small tilesets. */
typedef struct kwr_glyph_maker {
    /* Gives NULL for one that it lacks. A glyph lasts as long as the font. */
    kwr_status (*glyph)(kwr_engine *engine, kwr_font_object *font, uint32_t code,
                        const kwr_glyph **out);
    int32_t (*kerning)(kwr_engine *engine, kwr_font_object *font, const kwr_glyph *first,
                       const kwr_glyph *second);
    kwr_status (*tileset)(kwr_engine *engine, const kwr_font_object *font, uint32_t tile,
                          kwr_tileset *out);
} kwr_glyph_maker;

/* The tiles that share a tileset with this one differ from it only in these bits. Of the thousands
 * of ideographs and syllables a text shows few, and no neighbours. */
static inline uint32_t kwr_glyph_page_mask(uint32_t tile) {
    return tile < 128 ? 127 : tile < 0x3400 ? 31 : 3;
}

/* It has one of three: a list of glyphs, a maker, or other fonts. */
struct kwr_font_object {
    kwr_object object;
    kwr_tileset tileset;
    int32_t line_height, baseline;
    KWR_ARRAY(kwr_glyph) glyphs;     /* By code. */
    KWR_ARRAY(kwr_kerning) kernings; /* By first, then second. */
    bool borrows_lists;
    const kwr_glyph_maker *maker;
    kwr_font fonts[KWR_FONT_MAX_FONTS];
    uint32_t font_count;
};

extern const kwr_kind kwr_font_kind;

/* For an asset, with no checks and no copies. The lists are in order, as kwr_font_get gives them.
 */
kwr_status kwr_font_borrow(kwr_engine *engine, const kwr_font_desc *desc, kwr_id *out);

/* None is the built-in font, which this makes if need be. */
kwr_status kwr_font_find(kwr_engine *engine, kwr_font font, kwr_font_object **out);
/* These two look only in its own lists. */
const kwr_glyph *kwr_font_glyph(const kwr_font_object *font, uint32_t code);
int32_t kwr_font_kerning(const kwr_font_object *font, uint32_t first, uint32_t second);

/* The built-in font is an asset with no file, told from the others by its variant. */
#define KWR_BUILTIN_FONT_VARIANT 1U
kwr_status kwr_builtin_font(kwr_engine *engine, kwr_font *out);
/* An engine->fetch_asset that knows only that font. */
kwr_status kwr_builtin_font_fetch(kwr_engine *engine, const kwr_asset_name *name);

#endif

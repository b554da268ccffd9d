#ifndef KWR_SCENE_FONT_H
#define KWR_SCENE_FONT_H

#include "base/engine.h"
#include "base/text.h"

#include <kawara/text.h>

typedef struct kwr_font_object {
    kwr_object object;
    kwr_tileset tileset;
    int32_t line_height;
    KWR_ARRAY(kwr_glyph) glyphs;     /* By code, and at least one. */
    KWR_ARRAY(kwr_kerning) kernings; /* By first, then second. */
} kwr_font_object;

extern const kwr_kind kwr_font_kind;

/* None is the built-in font, which this makes if need be. */
kwr_status kwr_font_find(kwr_engine *engine, kwr_font font, const kwr_font_object **out);
const kwr_glyph *kwr_font_glyph(const kwr_font_object *font, uint32_t code);
int32_t kwr_font_kerning(const kwr_font_object *font, uint32_t first, uint32_t second);

/* The built-in font is an asset with no file, told from the others by its variant. */
#define KWR_BUILTIN_FONT_VARIANT 1U
kwr_status kwr_builtin_font(kwr_engine *engine, kwr_font *out);
/* An engine->fetch_asset that knows only that font. */
kwr_status kwr_builtin_font_fetch(kwr_engine *engine, const kwr_asset_name *name);

#endif

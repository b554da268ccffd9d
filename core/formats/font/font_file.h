/* Font files to fonts. */
#ifndef KWR_FORMATS_FONT_FILE_H
#define KWR_FORMATS_FONT_FILE_H

#include "formats/files.h"
#include "scene/text/font.h"

/* An asset's variant holds the options of kwr_font_file_desc. Its lowest bit is the built-in
 * font's. */
typedef struct kwr_font_options {
    int32_t pixel_size;
    bool smooth;
    uint32_t image_at; /* See kwr_path_pair. */
} kwr_font_options;

static inline uint32_t kwr_font_variant(kwr_font_options options) {
    return (uint32_t)options.smooth << 1 | (uint32_t)options.pixel_size << 2 |
           options.image_at << 12;
}

static inline kwr_font_options kwr_font_options_of(uint32_t variant) {
    return (kwr_font_options){variant >> 2 & 1023, variant & 2, variant >> 12};
}

kwr_status kwr_font_fetch(kwr_engine *engine, const kwr_asset_name *name);

/* `image_path` may be NULL. */
kwr_status kwr_bmfont_build(kwr_engine *engine, const char *path, const char *image_path,
                            kwr_id *result);
kwr_status kwr_truetype_build(kwr_engine *engine, const char *path, kwr_font_options options,
                              kwr_id *result);

/* A TrueType font is made of two more kinds of asset: its typeface, and tilesets of a few glyphs.
 * The variant of such a page has this bit. */
#define KWR_GLYPH_PAGE_VARIANT 0x80000000U
kwr_status kwr_typeface_fetch(kwr_engine *engine, const kwr_asset_name *name);
kwr_status kwr_glyph_page_fetch(kwr_engine *engine, const kwr_asset_name *name);

#endif

/* A BMFont file while it is being read. Each of its three forms is a list of the same records. */
#ifndef KWR_FORMATS_BMFONT_H
#define KWR_FORMATS_BMFONT_H

#include "formats/files.h"

#include <kawara/text.h>

#define KWR_BMFONT_MAX_PAGES 256

typedef struct kwr_bmfont_char {
    int32_t code; /* -1 stands in for those that the font lacks. */
    kwr_rect source;
    int32_t offset_x, offset_y, advance, page;
} kwr_bmfont_char;

typedef struct kwr_bmfont {
    kwr_engine *engine;
    const char *path;
    const char *image_path; /* In place of its one page, or NULL. */
    unsigned long line;     /* For messages. Zero in the binary form. */
    int32_t line_height, baseline;
    bool several_pages;
    kwr_image pages[KWR_BMFONT_MAX_PAGES];
    KWR_ARRAY(kwr_tile_desc) tiles;
    KWR_ARRAY(kwr_glyph) glyphs;
    KWR_ARRAY(kwr_kerning) kernings;
} kwr_bmfont;

/* The messages of all these leave out the file and line. */
kwr_status kwr_bmfont_set_common(kwr_bmfont *font, int32_t line_height, int32_t base,
                                 int32_t page_count, bool packed);
kwr_status kwr_bmfont_add_page(kwr_bmfont *font, int32_t id, const char *file);
kwr_status kwr_bmfont_add_char(kwr_bmfont *font, kwr_bmfont_char added);
kwr_status kwr_bmfont_add_kerning(kwr_bmfont *font, kwr_kerning added);

/* Tells the forms apart by their first bytes. It may write in the file's. */
kwr_status kwr_bmfont_parse(kwr_bmfont *font, kwr_bytes file);

#endif

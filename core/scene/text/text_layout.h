/* One text, laid out once for measuring or drawing. */
#ifndef KWR_SCENE_TEXT_LAYOUT_H
#define KWR_SCENE_TEXT_LAYOUT_H

#include "scene/sprites/batch.h"
#include "scene/text/font.h"

typedef struct kwr_text_layout {
    kwr_engine *engine;
    kwr_status status; /* Making a glyph can fail. */
    kwr_text_desc desc;
    const char *text, *revealed_end;
    size_t length;
    kwr_font_object *font;
    kwr_font_object *fonts[KWR_FONT_MAX_FONTS]; /* Those that it is made of, or itself. */
    uint32_t font_count;
    bool kerns, wraps;
    int32_t space; /* Its advance, which a font with no such glyph needs too. */
    int64_t room;  /* For a line. */
    int64_t widest, line_count;
} kwr_text_layout;

/* Each line is a heading and then its glyphs. A heading has the line's width for `x`, and the count
 * of its glyphs for `tile`. */
typedef struct kwr_placed_glyph {
    int64_t x;
    uint32_t tile;
    uint32_t font; /* An index in `fonts`. */
} kwr_placed_glyph;

kwr_status kwr_text_begin(kwr_engine *engine, const char *text, const kwr_text_desc *desc,
                          kwr_text_layout *out);
/* `placed` is NULL, or has room for twice `length` and one more. */
void kwr_text_lay_out(kwr_text_layout *text, kwr_placed_glyph *placed);
/* Once it is laid out: the top left of a line of that width. */
kwr_point kwr_text_line_corner(const kwr_text_layout *text, int64_t width, int64_t index);

/* As kwr_batch_text. */
kwr_status kwr_text_append(kwr_engine *engine, kwr_batch *batch, const char *text,
                           const kwr_text_desc *desc);

#endif

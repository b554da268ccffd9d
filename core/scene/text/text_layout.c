/* Breaks text into lines and places its glyphs. Lengths are in the font's own pixels, until `scale`
 * makes coordinates of them. */
#include "base/text.h"
#include "scene/sprites/pieces.h"
#include "scene/text/font.h"

enum { SPACES_A_TAB = 4, NO_BREAK_SPACE = 0xa0, SOFT_HYPHEN = 0xad };
enum { ZERO_WIDTH_SPACE = 0x200b, BYTE_ORDER_MARK = 0xfeff };

typedef struct layout {
    kwr_text_desc desc;
    const kwr_font_object *font;
    const char *text;
    int64_t room;  /* For a line. */
    int32_t space; /* Its advance, which a font with no such glyph needs too. */
    int64_t widest, line_count;
} layout;

/* Moves along one line. */
typedef struct pen {
    const char *next;
    uint32_t code;  /* Of the character just passed, */
    uint32_t tile;  /* its tile, */
    int64_t x, end; /* and where it lies. */
    const kwr_glyph *kerns_with;
    bool moved;
} pen;

static bool is_invisible(uint32_t code) {
    return (code < ' ' && code != '\t') || code == SOFT_HYPHEN || code == ZERO_WIDTH_SPACE ||
           code == BYTE_ORDER_MARK;
}

static bool is_space(uint32_t code) {
    return code == ' ' || code == '\t' || code == ZERO_WIDTH_SPACE;
}

/* Many grid fonts have capitals only. */
static const kwr_glyph *stand_in_for(const kwr_font_object *font, uint32_t code) {
    const kwr_glyph *glyph = code >= 'a' && code <= 'z' ? kwr_font_glyph(font, code - 32) : NULL;
    if (!glyph) glyph = kwr_font_glyph(font, KWR_REPLACEMENT_CHARACTER);
    return glyph ? glyph : kwr_font_glyph(font, '?');
}

static void advance(const layout *text, pen *at) {
    at->code = kwr_next_character(&at->next);
    at->tile = KWR_NO_TILE;
    at->x = at->end;
    if (is_invisible(at->code)) return;
    uint32_t code = at->code == NO_BREAK_SPACE ? ' ' : at->code;
    const kwr_glyph *glyph = code == '\t' ? NULL : kwr_font_glyph(text->font, code);
    if (!glyph && !is_space(code)) glyph = stand_in_for(text->font, code);
    if (at->moved) at->x += text->desc.letter_spacing;
    if (glyph && at->kerns_with)
        at->x += kwr_font_kerning(text->font, at->kerns_with->code, glyph->code);
    at->end = at->x + (glyph ? glyph->advance : text->space);
    if (code == '\t') {
        int64_t stop = SPACES_A_TAB * kwr_max(text->space + text->desc.letter_spacing, 1);
        at->end = (kwr_floor_divide(at->x, stop) + 1) * stop - text->desc.letter_spacing;
    }
    if (glyph) at->tile = glyph->tile;
    at->kerns_with = glyph;
    at->moved = true;
}

typedef struct line {
    const char *end;
    const char *next; /* NULL after the last line. */
    int64_t width;
} line;

/* Spaces never wrap a line, and do not count where one wraps. */
static line break_line(const layout *text, const char *start) {
    pen at = {.next = start};
    line inked = {0}, at_break = {0};
    bool may_break = false;
    while (*at.next && *at.next != '\n') {
        const char *before = at.next;
        bool after_letter = inked.end == before;
        advance(text, &at);
        if (is_space(at.code)) may_break = true;
        if (is_space(at.code) || is_invisible(at.code)) continue;
        inked.next = before;
        if (may_break && inked.end) at_break = inked;
        if (at.end > text->room && inked.end) return at_break.end ? at_break : inked;
        inked = (line){at.next, NULL, at.end};
        may_break = at.code == '-' && after_letter;
    }
    return (line){at.next, *at.next ? at.next + 1 : NULL,
                  at.end > text->room ? inked.width : at.end};
}

static kwr_status check_desc(kwr_engine *engine, const kwr_text_desc *desc) {
    KWR_TRY(kwr_check_range(engine, "align", desc->align, 0, KWR_ALIGN_RIGHT));
    KWR_TRY(kwr_check_point(engine, "position", desc->position));
    KWR_TRY(kwr_check_pair(engine, "origin", desc->origin.x, desc->origin.y, 4 * KWR_ONE));
    KWR_TRY(kwr_check_fixed(engine, "width", desc->width, 0, INT32_MAX));
    KWR_TRY(kwr_check_fixed(engine, "scale", desc->scale, 0, 256 * KWR_ONE));
    KWR_TRY(kwr_check_range(engine, "letter_spacing", desc->letter_spacing, -KWR_FONT_MAX_METRIC,
                            KWR_FONT_MAX_METRIC));
    return kwr_check_range(engine, "line_spacing", desc->line_spacing, -KWR_FONT_MAX_METRIC,
                           KWR_FONT_MAX_METRIC);
}

static kwr_status lay_out(kwr_engine *engine, const char *text, const kwr_text_desc *desc,
                          layout *out) {
    *out = (layout){.desc = KWR_TEXT_DESC, .text = text, .room = INT64_MAX};
    KWR_TRY(kwr_desc_read(engine, &out->desc, desc, "kwr_text_desc"));
    KWR_TRY(check_desc(engine, &out->desc));
    if (!text) return kwr_fail(engine, KWR_ERR_ARGUMENT, "a text is needed, not NULL");
    if (kwr_text_length(text) > KWR_TEXT_MAX_BYTES)
        return kwr_fail(engine, KWR_ERR_LIMIT, "the text is past the limit of %d bytes",
                        KWR_TEXT_MAX_BYTES);
    KWR_TRY(kwr_font_find(engine, out->desc.font, &out->font));
    const kwr_glyph *space = kwr_font_glyph(out->font, ' ');
    out->space = (space ? space : out->font->glyphs.items)->advance;
    if (out->desc.width && out->desc.scale) out->room = out->desc.width / out->desc.scale;
    for (const char *start = text; start; out->line_count++) {
        line broken = break_line(out, start);
        out->widest = kwr_max64(out->widest, broken.width);
        start = broken.next;
    }
    return KWR_OK;
}

static int64_t line_step(const layout *text) {
    return text->font->line_height + text->desc.line_spacing;
}

static kwr_coord scaled_height(const layout *text) {
    return ((text->line_count - 1) * line_step(text) + text->font->line_height) * text->desc.scale;
}

/* Origin and alignment shift by whole pixels, which keeps the glyphs on the pixel grid. */
static kwr_coord whole_share(kwr_coord length, kwr_fixed share) {
    kwr_coord part = kwr_scale(length, share, 16);
    return part - (part & (KWR_ONE - 1));
}

static kwr_point line_corner(const layout *text, int64_t width, int64_t index) {
    const kwr_text_desc *desc = &text->desc;
    kwr_coord box_width = desc->width ? desc->width : text->widest * desc->scale;
    return (kwr_point){
        desc->position.x - whole_share(box_width, desc->origin.x) +
            whole_share(box_width - width * desc->scale, (kwr_fixed)desc->align * (KWR_ONE / 2)),
        desc->position.y - whole_share(scaled_height(text), desc->origin.y) +
            index * line_step(text) * desc->scale,
    };
}

kwr_status kwr_text_measure(kwr_engine *engine, const char *text, const kwr_text_desc *desc,
                            kwr_box *out) {
    layout laid;
    KWR_TRY(lay_out(engine, text, desc, &laid));
    kwr_point corner = line_corner(&laid, laid.widest, 0);
    *out = (kwr_box){corner.x, corner.y, laid.widest * laid.desc.scale, scaled_height(&laid)};
    return KWR_OK;
}

static void add_glyphs(const layout *text, kwr_pieces *pieces, kwr_color color, kwr_coord shift) {
    if (color >> 24 == 0 || text->desc.scale == 0) return;
    kwr_pieces_set_color(pieces, color);
    uint32_t passed = 0;
    int64_t index = 0;
    for (const char *start = text->text; start; index++) {
        line broken = break_line(text, start);
        kwr_point corner = line_corner(text, broken.width, index);
        for (pen at = {.next = start}; at.next < (broken.next ? broken.next : broken.end);) {
            if (passed++ == text->desc.reveal) return;
            advance(text, &at);
            if (at.tile == KWR_NO_TILE || at.next > broken.end) continue;
            pieces->model.tile = at.tile;
            kwr_pieces_add(pieces, corner.x + at.x * text->desc.scale + shift, corner.y + shift);
        }
        start = broken.next;
    }
}

kwr_status kwr_batch_text(kwr_engine *engine, kwr_layer layer, const char *text,
                          const kwr_text_desc *desc) {
    layout laid;
    KWR_TRY(lay_out(engine, text, desc, &laid));
    kwr_pieces pieces = kwr_pieces_start(engine, laid.desc.color, laid.desc.depth);
    pieces.model.tileset = laid.font->tileset;
    pieces.model.scale = (kwr_vec){laid.desc.scale, laid.desc.scale};
    add_glyphs(&laid, &pieces, laid.desc.shadow, laid.desc.scale);
    add_glyphs(&laid, &pieces, laid.desc.color, 0);
    return kwr_pieces_finish(&pieces, layer, laid.desc.position.y);
}

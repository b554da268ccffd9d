/* Breaks text into lines and places its glyphs. Lengths are in the font's own pixels, until `scale`
 * makes coordinates of them. */
#include "scene/text/text_layout.h"
#include "scene/text/fields.h"

#include "scene/text/line_breaks.h"

enum { SPACES_A_TAB = 4, NO_BREAK_SPACE = 0xa0, SOFT_HYPHEN = 0xad };
enum { ZERO_WIDTH_SPACE = 0x200b, IDEOGRAPHIC_SPACE = 0x3000, BYTE_ORDER_MARK = 0xfeff };

typedef struct found_glyph {
    const kwr_glyph *glyph; /* NULL if there is none. */
    uint32_t font;          /* Of the layout's. */
} found_glyph;

static found_glyph search_fonts(kwr_text_layout *text, uint32_t code) {
    found_glyph found = {0};
    for (; found.font < text->font_count && text->status == KWR_OK; found.font++) {
        kwr_font_object *font = text->fonts[found.font];
        if (font->maker) text->status = font->maker->glyph(text->engine, font, code, &found.glyph);
        else found.glyph = kwr_font_glyph(font, code);
        if (found.glyph) break;
    }
    return found;
}

static bool is_invisible(uint32_t code) {
    return (code < ' ' && code != '\t') || code == SOFT_HYPHEN || code == ZERO_WIDTH_SPACE ||
           code == BYTE_ORDER_MARK;
}

static bool is_space(uint32_t code) {
    return code == ' ' || code == '\t' || code == ZERO_WIDTH_SPACE || code == IDEOGRAPHIC_SPACE;
}

static found_glyph find_glyph(kwr_text_layout *text, uint32_t code) {
    if (code == NO_BREAK_SPACE) code = ' ';
    found_glyph found = code == '\t' ? (found_glyph){0} : search_fonts(text, code);
    if (found.glyph || is_space(code)) return found;
    /* Many grid fonts have capitals only. */
    if (code >= 'a' && code <= 'z') found = search_fonts(text, code - 32);
    if (!found.glyph) found = search_fonts(text, KWR_REPLACEMENT_CHARACTER);
    return found.glyph ? found : search_fonts(text, '?');
}

static int32_t kerning_between(const kwr_text_layout *text, found_glyph first, found_glyph second) {
    if (!first.glyph || !second.glyph || first.font != second.font) return 0;
    kwr_font_object *font = text->fonts[first.font];
    return font->maker ? font->maker->kerning(text->engine, font, first.glyph, second.glyph)
                       : kwr_font_kerning(font, first.glyph->code, second.glyph->code);
}

/* Of a tab, or a space that no font has, which starts at `x`. */
static int64_t end_of_blank(const kwr_text_layout *text, uint32_t code, int64_t x) {
    if (code != '\t') return x + (int64_t)text->space * (code == IDEOGRAPHIC_SPACE ? 2 : 1);
    int64_t stop = SPACES_A_TAB * kwr_max(text->space + text->desc.letter_spacing, 1);
    return (kwr_floor_divide(x, stop) + 1) * stop - text->desc.letter_spacing;
}

/* A place where a line could end. */
typedef struct line_end {
    const char
        *next; /* Where the next line would start. NULL for no such place, or no next line. */
    int64_t width;
    kwr_placed_glyph *placed; /* Past the line's last. */
} line_end;

/* Spaces never wrap a line, and do not count where one wraps. */
static line_end lay_out_line(kwr_text_layout *text, const char *next, kwr_placed_glyph *placed) {
    /* Most fonts list ASCII without a gap, so that it needs no search. */
    const kwr_glyph *listed = text->fonts[0]->glyphs.items;
    const uint32_t listed_count = text->fonts[0]->glyphs.count,
                   first_code = listed_count ? listed->code : 0;
    line_end at_break = {0};
    found_glyph previous = {0};
    const char *ink_end = NULL;
    kwr_placed_glyph *past_ink = placed;
    uint32_t last_ink = 0;
    int64_t end = 0, inked_width = 0;
    int32_t spacing = 0;
    bool may_break = false;

    while (*next && *next != '\n') {
        const char *start = next;
        uint32_t code = (uint8_t)*next++;
        if (code >= 128) next = start, code = kwr_next_character(&next);
        bool plain = code - ' ' < 128 - ' ', space = plain ? code == ' ' : is_space(code);
        may_break |= space;
        if (!plain && is_invisible(code)) continue;

        found_glyph found = {0};
        if (plain && code - first_code < listed_count && listed[code - first_code].code == code)
            found.glyph = &listed[code - first_code];
        else found = find_glyph(text, code);
        int64_t x = end + spacing + (text->kerns ? kerning_between(text, previous, found) : 0);
        end = found.glyph ? x + found.glyph->advance : end_of_blank(text, code, x);
        spacing = text->desc.letter_spacing;
        previous = found;

        if (!space && text->wraps) {
            may_break |= (code | last_ink) >= 128 && kwr_may_break_between(last_ink, code);
            if (ink_end && (may_break || (end > text->room && !at_break.next)))
                at_break = (line_end){start, inked_width, past_ink};
            if (ink_end && end > text->room) return at_break;
            may_break = code == '-' && ink_end == start;
            ink_end = next;
            last_ink = code;
            inked_width = end;
        }
        if (placed && found.glyph && found.glyph->tile != KWR_NO_TILE && start < text->revealed_end)
            *placed++ = (kwr_placed_glyph){x, found.glyph->tile, found.font};
        if (!space) past_ink = placed;
    }
    return (line_end){*next ? next + 1 : NULL, end > text->room ? inked_width : end, placed};
}

void kwr_text_lay_out(kwr_text_layout *text, kwr_placed_glyph *placed) {
    for (const char *start = text->text; start; text->line_count++) {
        line_end line = lay_out_line(text, start, placed ? placed + 1 : NULL);
        if (placed)
            *placed = (kwr_placed_glyph){line.width, (uint32_t)(line.placed - placed - 1), 0};
        placed = line.placed;
        text->widest = kwr_max64(text->widest, line.width);
        start = line.next;
    }
}

static kwr_status check_desc(kwr_engine *engine, const kwr_text_desc *desc) {
    KWR_CHECK_FIELDS(desc, KWR_TEXT_FIELDS);
    return KWR_OK;
}

static kwr_status find_fonts(kwr_text_layout *text) {
    KWR_TRY(kwr_font_find(text->engine, text->desc.font, &text->font));
    text->fonts[0] = text->font;
    text->font_count = text->font->font_count ? text->font->font_count : 1;
    for (uint32_t i = 0; i < text->font_count; i++) {
        if (text->font->font_count)
            KWR_TRY(kwr_font_find(text->engine, text->font->fonts[i], &text->fonts[i]));
        text->kerns |= text->fonts[i]->kernings.count || text->fonts[i]->maker;
    }
    const kwr_glyph *space = search_fonts(text, ' ').glyph;
    if (!space && text->fonts[0]->glyphs.count) space = text->fonts[0]->glyphs.items;
    text->space = space ? space->advance : text->font->line_height / 3;
    return text->status;
}

kwr_status kwr_text_begin(kwr_engine *engine, const char *text, const kwr_text_desc *desc,
                          kwr_text_layout *out) {
    *out =
        (kwr_text_layout){.engine = engine, .desc = KWR_TEXT_DESC, .text = text, .room = INT64_MAX};
    KWR_TRY(kwr_desc_read(engine, &out->desc, desc, "kwr_text_desc"));
    KWR_TRY(check_desc(engine, &out->desc));
    if (!text) return kwr_fail(engine, KWR_ERR_ARGUMENT, "a text is needed, not NULL");
    out->length = kwr_text_length(text);
    if (out->length > KWR_TEXT_MAX_BYTES)
        return kwr_fail(engine, KWR_ERR_LIMIT, "the text is past the limit of %d bytes",
                        KWR_TEXT_MAX_BYTES);

    out->wraps = out->desc.width && out->desc.scale;
    if (out->wraps) out->room = out->desc.width / out->desc.scale;
    out->revealed_end = out->desc.reveal < out->length ? text : text + out->length;
    for (uint32_t i = 0; i < out->desc.reveal && *out->revealed_end; i++)
        kwr_next_character(&out->revealed_end);
    return find_fonts(out);
}

static int64_t line_step(const kwr_text_layout *text) {
    return text->font->line_height + text->desc.line_spacing;
}

static kwr_coord scaled_height(const kwr_text_layout *text) {
    return ((text->line_count - 1) * line_step(text) + text->font->line_height) * text->desc.scale;
}

/* Origin and alignment shift by whole pixels, which keeps the glyphs on the pixel grid. */
static kwr_coord whole_share(kwr_coord length, kwr_fixed share) {
    kwr_coord part = kwr_scale(length, share, 16);
    return part - (part & (KWR_ONE - 1));
}

kwr_point kwr_text_line_corner(const kwr_text_layout *text, int64_t width, int64_t index) {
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
    kwr_text_layout laid;
    KWR_TRY(kwr_text_begin(engine, text, desc, &laid));
    kwr_text_lay_out(&laid, NULL);
    kwr_point corner = kwr_text_line_corner(&laid, laid.widest, 0);
    *out = (kwr_box){corner.x, corner.y, laid.widest * laid.desc.scale, scaled_height(&laid)};
    return laid.status;
}

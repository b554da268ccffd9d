/* BMFont's text, XML and binary forms to records. */
#include "formats/font/bmfont.h"
#include "formats/little_endian.h"

#include <expat.h>
#include <stdlib.h>

/* A line of text or an XML element. */
typedef struct record {
    kwr_bmfont *font;
    const char **fields; /* Names and values in turn, then NULL. */
    kwr_status status;
} record;

static const char *text_field(const record *from, const char *name) {
    for (const char **field = from->fields; *field; field += 2)
        if (!strcmp(field[0], name)) return field[1];
    return NULL;
}

static int32_t number_field(record *from, const char *name, bool required) {
    const char *text = text_field(from, name);
    if (from->status != KWR_OK || (!text && !required)) return 0;
    char *end = NULL;
    long long value = text ? strtoll(text, &end, 10) : 0;
    /* Some generators write fractions. */
    if (text && end != text && (!*end || strchr(". ,", *end)) && value >= INT32_MIN &&
        value <= UINT32_MAX)
        return (int32_t)(uint32_t)value;
    from->status = kwr_fail(from->font->engine, KWR_ERR_FORMAT, "%s %s", name,
                            text ? "must be a whole number" : "is missing");
    return 0;
}

/* For one that a font can do without, whatever it holds. */
static int32_t hint_field(const record *from, const char *name) {
    const char *text = text_field(from, name);
    return text ? kwr_saturate(strtoll(text, NULL, 10)) : 0;
}

static kwr_status take_char(record *from) {
    kwr_bmfont_char found;
    found.code = number_field(from, "id", true);
    found.source.x = number_field(from, "x", true);
    found.source.y = number_field(from, "y", true);
    found.source.width = number_field(from, "width", true);
    found.source.height = number_field(from, "height", true);
    found.offset_x = number_field(from, "xoffset", false);
    found.offset_y = number_field(from, "yoffset", false);
    found.advance = number_field(from, "xadvance", true);
    found.page = number_field(from, "page", false);
    return from->status ? from->status : kwr_bmfont_add_char(from->font, found);
}

static kwr_status take_record(kwr_bmfont *font, const char *tag, const char **fields) {
    record from = {font, fields, KWR_OK};
    if (!strcmp(tag, "char")) return take_char(&from);
    if (!strcmp(tag, "kerning")) {
        kwr_kerning pair;
        pair.first = (uint32_t)number_field(&from, "first", true);
        pair.second = (uint32_t)number_field(&from, "second", true);
        pair.amount = number_field(&from, "amount", true);
        return from.status ? from.status : kwr_bmfont_add_kerning(font, pair);
    }
    if (!strcmp(tag, "page")) {
        int32_t id = number_field(&from, "id", false);
        const char *file = text_field(&from, "file");
        return from.status ? from.status : kwr_bmfont_add_page(font, id, file ? file : "");
    }
    if (strcmp(tag, "common") != 0) return KWR_OK;
    int32_t line_height = number_field(&from, "lineHeight", true);
    int32_t base = hint_field(&from, "base"), page_count = hint_field(&from, "pages");
    bool packed = number_field(&from, "packed", false);
    return from.status ? from.status
                       : kwr_bmfont_set_common(font, line_height, base, page_count, packed);
}

/* Ends the text at the first of `stops`, and moves `rest` past that. */
static char *cut(char **rest, const char *stops) {
    char *start = *rest, *end = start + strcspn(start, stops);
    *rest = end + (*end != '\0');
    *end = '\0';
    return start;
}

static kwr_status parse_line(kwr_bmfont *font, char *rest) {
    const char *fields[2 * 32 + 1] = {0};
    rest += strspn(rest, " \t");
    const char *tag = cut(&rest, " \t");
    for (size_t count = 0; *rest && count + 2 < KWR_COUNT(fields); count += 2) {
        /* Past spaces, and the spare quote of letter=""" */
        rest += strspn(rest, " \t\"");
        char *name = cut(&rest, "=");
        fields[count] = cut(&name, " \t");
        /* Some generators line their numbers up with spaces, and some leave a value out. */
        char *value = rest + strspn(rest, " \t");
        if (value[strcspn(value, "=\" \t")] != '=') rest = value;
        bool quoted = *rest == '"';
        rest += quoted;
        fields[count + 1] = cut(&rest, quoted ? "\"" : " \t");
    }
    return take_record(font, tag, fields);
}

static kwr_status parse_text(kwr_bmfont *font, char *rest) {
    for (font->line = 1; *rest; font->line++) {
        bool two_endings = !strncmp(rest + strcspn(rest, "\r\n"), "\r\n", 2);
        KWR_TRY(parse_line(font, cut(&rest, "\r\n")));
        rest += two_endings;
    }
    return KWR_OK;
}

typedef struct xml_reader {
    kwr_bmfont *font;
    XML_Parser parser;
    kwr_status status;
} xml_reader;

static void start_element(void *user, const char *tag, const char **attributes) {
    xml_reader *reader = user;
    reader->font->line = XML_GetCurrentLineNumber(reader->parser);
    reader->status = take_record(reader->font, tag, attributes);
    if (reader->status != KWR_OK) XML_StopParser(reader->parser, XML_FALSE);
}

static kwr_status parse_xml(kwr_bmfont *font, kwr_bytes file) {
    /* BMFont writes a face's name in the system's code page, and declares no encoding. */
    for (char *at = file.data; (at = strstr(at, "face=\"")) != NULL;)
        for (at += strlen("face=\""); *at && *at != '"'; at++) *at = ' ';
    xml_reader reader = {font, XML_ParserCreate(NULL), KWR_OK};
    if (!reader.parser) return kwr_fail(font->engine, KWR_ERR_MEMORY, "out of memory");
    XML_SetUserData(reader.parser, &reader);
    XML_SetStartElementHandler(reader.parser, start_element);
    if (!XML_Parse(reader.parser, file.data, (int)file.size, XML_TRUE) && reader.status == KWR_OK) {
        font->line = XML_GetCurrentLineNumber(reader.parser);
        reader.status = kwr_fail(font->engine, KWR_ERR_FORMAT, "not valid XML: %s",
                                 XML_ErrorString(XML_GetErrorCode(reader.parser)));
    }
    XML_ParserFree(reader.parser);
    return reader.status;
}

enum { COMMON_BLOCK = 2, PAGES_BLOCK, CHARS_BLOCK, KERNINGS_BLOCK };
enum { BLOCK_HEADER_SIZE = 5, COMMON_SIZE = 15, CHAR_SIZE = 20, KERNING_SIZE = 10 };

static kwr_bmfont_char binary_char(const uint8_t *at) {
    return (kwr_bmfont_char){
        .code = (int32_t)kwr_read_u32(at),
        .source = {kwr_read_u16(at + 4), kwr_read_u16(at + 6), kwr_read_u16(at + 8),
                   kwr_read_u16(at + 10)},
        .offset_x = (int16_t)kwr_read_u16(at + 12),
        .offset_y = (int16_t)kwr_read_u16(at + 14),
        .advance = (int16_t)kwr_read_u16(at + 16),
        .page = at[18],
    };
}

/* The zero byte after the file ends a page's name, if nothing else does. */
static kwr_status parse_block(kwr_bmfont *font, int type, const uint8_t *block, size_t size) {
    /* Generators disagree on which end of the flags holds "packed". */
    if (type == COMMON_BLOCK && size >= COMMON_SIZE)
        return kwr_bmfont_set_common(font, kwr_read_u16(block), kwr_read_u16(block + 2),
                                     kwr_read_u16(block + 8), block[10] & 0x81);
    for (size_t at = 0, id = 0; type == PAGES_BLOCK && at < size; id++) {
        KWR_TRY(kwr_bmfont_add_page(font, (int32_t)id, (const char *)block + at));
        at += strlen((const char *)block + at) + 1;
    }
    for (size_t at = 0; type == CHARS_BLOCK && at + CHAR_SIZE <= size; at += CHAR_SIZE)
        KWR_TRY(kwr_bmfont_add_char(font, binary_char(block + at)));
    for (size_t at = 0; type == KERNINGS_BLOCK && at + KERNING_SIZE <= size; at += KERNING_SIZE)
        KWR_TRY(kwr_bmfont_add_kerning(font, (kwr_kerning){kwr_read_u32(block + at),
                                                           kwr_read_u32(block + at + 4),
                                                           (int16_t)kwr_read_u16(block + at + 8)}));
    return KWR_OK;
}

static kwr_status parse_binary(kwr_bmfont *font, const uint8_t *file, size_t size) {
    if (file[3] != 3)
        return kwr_fail(font->engine, KWR_ERR_FORMAT,
                        "has version %d of the binary form, and only 3 is read", file[3]);
    for (size_t at = 4; at < size;) {
        if (size - at < BLOCK_HEADER_SIZE ||
            kwr_read_u32(file + at + 1) > size - at - BLOCK_HEADER_SIZE)
            return kwr_fail(font->engine, KWR_ERR_FORMAT, "is cut off");
        size_t length = kwr_read_u32(file + at + 1);
        KWR_TRY(parse_block(font, file[at], file + at + BLOCK_HEADER_SIZE, length));
        at += BLOCK_HEADER_SIZE + length;
    }
    return KWR_OK;
}

kwr_status kwr_bmfont_parse(kwr_bmfont *font, kwr_bytes file) {
    if (!strncmp(file.data, "BMF", 3))
        return parse_binary(font, (const uint8_t *)file.data, file.size);
    if (file.data[strspn(file.data, " \t\r\n")] == '<') return parse_xml(font, file);
    return parse_text(font, file.data);
}

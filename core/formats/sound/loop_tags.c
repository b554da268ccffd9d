/* Loop points in comments, as RPG Maker, SDL_mixer, ZDoom and other players read them. */
#include "base/text.h"
#include "formats/sound/sound.h"

enum { ID3_HEADER = 10, ID3_HAS_EXTRA_HEADER = 0x40, ID3_HAS_FOOTER = 0x10 };

/* Without regard to case, spaces, `_` and `-`. */
static bool is_named(const char *comment, const char *name) {
    for (; *comment != '='; comment++) {
        if (*comment == '_' || *comment == '-' || *comment == ' ') continue;
        if (!*name || (*comment | 32) != *name++) return false;
    }
    return !*name;
}

/* A whole number counts frames. With a colon or a point it is a time: "1:02.5". */
static bool read_place(const char *text, uint32_t rate, uint32_t *out) {
    uint64_t whole = 0, part = 0, fraction = 0, scale = 1;
    bool is_time = false;
    text += strspn(text, " ");
    if (!kwr_is_digit(*text) && *text != '.') return false;
    for (; (kwr_is_digit(*text) || *text == ':') && (whole | part) <= INT32_MAX; text++) {
        if (*text == ':') whole = (whole + part) * 60, part = 0, is_time = true;
        else part = part * 10 + (uint64_t)(*text - '0');
    }
    is_time |= *text == '.';
    for (text += *text == '.'; kwr_is_digit(*text); text++)
        if (scale < 1000000000) fraction = fraction * 10 + (uint64_t)(*text - '0'), scale *= 10;

    uint64_t frames = whole + part;
    if (is_time) frames = frames * rate + (fraction * rate + scale / 2) / scale;
    *out = frames < INT32_MAX ? (uint32_t)frames : INT32_MAX;
    return !text[strspn(text, " ")];
}

void kwr_recording_hear_comment(kwr_engine *engine, kwr_recording *recording, const char *comment) {
    const char *equals = strchr(comment, '=');
    if (!equals) return;
    kwr_loop_tags *tags = &recording->tags;
    uint32_t *tag = is_named(comment, "loopstart") || is_named(comment, "loopbegin") ? &tags->start
                    : is_named(comment, "loopend")                                   ? &tags->end
                    : is_named(comment, "looplength")                                ? &tags->length
                                                                                     : NULL;
    if (!tag || read_place(equals + 1, recording->desc.rate, tag)) return;
    *tag = 0;
    kwr_log(engine, KWR_LOG_WARNING,
            "%s: \"%.*s\" is ignored: a loop point is a count of frames, or a time like 1:02.5",
            recording->path, 80, comment);
}

static size_t read_big_endian(const uint8_t *bytes, size_t count, int bits_a_byte) {
    size_t value = 0;
    for (size_t i = 0; i < count; i++)
        value = value << bits_a_byte | (size_t)(bytes[i] & ((1 << bits_a_byte) - 1));
    return value;
}

size_t kwr_id3_size(const uint8_t *bytes, size_t size) {
    if (size < ID3_HEADER || memcmp(bytes, "ID3", 3) != 0) return 0;
    return read_big_endian(bytes + 6, 4, 7) + (bytes[5] & ID3_HAS_FOOTER ? 2U : 1U) * ID3_HEADER;
}

/* An encoding, a name, a zero and a value. Only ASCII matters, so UTF-16 is merely narrowed. */
static void hear_user_text(kwr_engine *engine, kwr_recording *recording, const uint8_t *body,
                           size_t size) {
    char comment[96] = "";
    size_t unit = size && (body[0] == 1 || body[0] == 2) ? 2 : 1, length = 0;
    for (size_t at = 1; at + unit <= size && length + 1 < sizeof comment; at += unit) {
        int letter = body[at] | body[at + unit - 1];
        if (letter < 128) comment[length++] = (char)(letter || strchr(comment, '=') ? letter : '=');
    }
    kwr_recording_hear_comment(engine, recording, comment);
}

void kwr_recording_hear_id3(kwr_engine *engine, kwr_recording *recording, const uint8_t *bytes,
                            size_t size) {
    size_t end = kwr_id3_size(bytes, size), at = ID3_HEADER;
    if (!end || end > size) return;
    /* Version 2 has shorter fields, and version 4 has seven bits in each byte of a size. */
    int version = bytes[3], bits = version == 4 ? 7 : 8;
    size_t field = version == 2 ? 3 : 4, header = version == 2 ? 6 : 10;
    if (bytes[5] & ID3_HAS_EXTRA_HEADER && end - at >= 4) {
        size_t extra = read_big_endian(bytes + at, 4, bits);
        at = extra < end ? at + extra + (version == 3 ? 4 : 0) : end;
    }

    while (at + header <= end && bytes[at]) {
        size_t length = read_big_endian(bytes + at + field, field, bits);
        if (length > end - at - header) return;
        if (memcmp(bytes + at, "TXXX", field) == 0)
            hear_user_text(engine, recording, bytes + at + header, length);
        at += header + length;
    }
}

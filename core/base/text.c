#include "base/text.h"

#include "base/memory.h"

size_t kwr_text_length(const char *text) {
    size_t length = 0;
    while (text[length]) length++;
    return length;
}

int kwr_text_compare(const char *a, const char *b) {
    size_t at = 0;
    while (a[at] && a[at] == b[at]) at++;
    return (unsigned char)a[at] - (unsigned char)b[at];
}

char *kwr_text_copy(kwr_engine *engine, const char *text) {
    return kwr_duplicate(engine, text, kwr_text_length(text) + 1, 1);
}

uint32_t kwr_next_character(const char **text) {
    static const uint32_t least[] = {0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)(*text)++;
    uint32_t code = bytes[0];
    if (code < 0x80) return code;
    if (code < 0xc0 || code >= 0xf8) return KWR_REPLACEMENT_CHARACTER;

    int more = code < 0xe0 ? 1 : code < 0xf0 ? 2 : 3;
    code &= 0x3fU >> more;
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return KWR_REPLACEMENT_CHARACTER;
        code = code << 6 | (bytes[i] & 0x3fU);
    }

    /* A code in more bytes than it needs is not UTF-8, and nor is half of a UTF-16 pair. */
    bool surrogate = code >> 11 == 0xd800 >> 11;
    if (code < least[more - 1] || code > KWR_LAST_CHARACTER || surrogate)
        return KWR_REPLACEMENT_CHARACTER;
    *text += more;
    return code;
}

void kwr_text_make_printable(char *text, bool keep_lines) {
    while (*text) {
        const char *next = text;
        uint32_t code = kwr_next_character(&next);
        size_t length = (size_t)(next - text);
        bool control = code < ' ' || (code >= 0x7f && code < 0xa0);
        if (code == KWR_REPLACEMENT_CHARACTER && length == 1) *text = '?';
        else if (control && !(keep_lines && (code == '\n' || code == '\t')))
            memset(text, ' ', length);
        text += length;
    }
}

typedef struct writer {
    char *buffer;
    size_t length, limit;
    bool full;
} writer;

static bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

static void put(writer *out, char byte) {
    if (out->full) return;
    if (out->length < out->limit) {
        out->buffer[out->length++] = byte;
        return;
    }

    /* A character that does not fit whole is taken back. */
    while (out->length && continues_character(byte)) byte = out->buffer[--out->length];
    out->full = true;
}

static void put_text(writer *out, const char *text, size_t most) {
    for (size_t at = 0; at < most && text[at]; at++) put(out, text[at]);
}

static void put_number(writer *out, uint64_t value, unsigned base, int width) {
    char digits[20];
    int count = 0;
    do {
        digits[count++] = "0123456789abcdef"[value % base];
        value /= base;
    } while (value);
    for (; width > count; width--) put(out, '0');
    while (count) put(out, digits[--count]);
}

/* Writes the conversion that starts at `format`, and returns its last character. */
static const char *put_conversion(writer *out, const char *format, va_list *arguments) {
    int width = 0;
    for (; *format >= '0' && *format <= '9'; format++) width = width * 10 + (*format - '0');
    size_t most = SIZE_MAX, bytes = sizeof(int);
    if (format[0] == '.' && format[1] == '*') {
        most = (size_t)va_arg(*arguments, int);
        format += 2;
    }
    for (; *format == 'l' || *format == 'z'; format++)
        bytes = *format == 'z' ? sizeof(size_t) : format[-1] == 'l' ? 8 : sizeof(long);

    if (*format == 's') {
        put_text(out, va_arg(*arguments, const char *), most);
    } else if (*format == 'c') {
        put(out, (char)va_arg(*arguments, int));
    } else if (*format == 'd') {
        int64_t value = bytes == 8 ? va_arg(*arguments, int64_t) : va_arg(*arguments, int);
        if (value < 0) put(out, '-');
        put_number(out, value < 0 ? -(uint64_t)value : (uint64_t)value, 10, width);
    } else if (*format == 'u' || *format == 'x') {
        uint64_t value = bytes == 8 ? va_arg(*arguments, uint64_t) : va_arg(*arguments, unsigned);
        put_number(out, value, *format == 'x' ? 16 : 10, width);
    } else {
        put(out, *format);
    }
    return format;
}

size_t kwr_vformat(char *buffer, size_t size, const char *format, va_list arguments) {
    writer out = {buffer, 0, size - 1, false};
    va_list rest;
    va_copy(rest, arguments);
    for (; *format; format++) {
        if (*format == '%') format = put_conversion(&out, format + 1, &rest);
        else put(&out, *format);
    }
    va_end(rest);
    buffer[out.length] = '\0';
    return out.length;
}

size_t kwr_format_text(char *buffer, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = kwr_vformat(buffer, size, format, arguments);
    va_end(arguments);
    return length;
}

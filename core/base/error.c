#include "base/error.h"

#include "base/engine.h"
#include "base/text.h"

const char *kwr_error_message(const kwr_engine *engine) { return engine->message; }

static void compose(char *message, const char *format, va_list arguments) KWR_PRINTF(2, 0);
static void compose(char *message, const char *format, va_list arguments) {
    kwr_vformat(message, KWR_MESSAGE_SIZE, format, arguments);
    kwr_text_make_printable(message, kwr_text_compare(format, "%s") == 0);
}

void kwr_set_message(kwr_engine *engine, const char *format, ...) {
    char message[KWR_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    compose(message, format, arguments);
    va_end(arguments);
    memcpy(engine->message, message, kwr_text_length(message) + 1);
}

void kwr_log(kwr_engine *engine, kwr_log_level level, const char *format, ...) {
    if (!engine->desc.logger) return;
    char message[KWR_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    compose(message, format, arguments);
    va_end(arguments);
    engine->desc.logger(engine->desc.user, level, message);
}

static kwr_status check_size(kwr_engine *engine, const uint32_t *theirs, const uint32_t *ours,
                             const char *type) {
    if (!theirs) return kwr_fail(engine, KWR_ERR_ARGUMENT, "a %s is needed, not NULL", type);
    if (*theirs > sizeof(uint32_t) && *theirs <= *ours) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_ARGUMENT,
                    "%s.size is %u where this version has %u: start from its initialiser, and run "
                    "with a Kawara as new as the headers",
                    type, (unsigned)*theirs, (unsigned)*ours);
}

static void copy_fields(void *to, const void *from, uint32_t size) {
    memmove((uint32_t *)to + 1, (const uint32_t *)from + 1, size - sizeof(uint32_t));
}

kwr_status kwr_desc_read(kwr_engine *engine, void *ours, const void *theirs, const char *type) {
    KWR_TRY(check_size(engine, theirs, ours, type));
    copy_fields(ours, theirs, *(const uint32_t *)theirs);
    return KWR_OK;
}

kwr_status kwr_desc_write(kwr_engine *engine, void *theirs, const void *ours, const char *type) {
    KWR_TRY(check_size(engine, theirs, ours, type));
    copy_fields(theirs, ours, *(uint32_t *)theirs);
    return KWR_OK;
}

kwr_status kwr_check_range(kwr_engine *engine, const char *field, int64_t value, int64_t low,
                           int64_t high) {
    if (value >= low && value <= high) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_ARGUMENT, "%s is %lld; it must be from %lld to %lld", field,
                    (long long)value, (long long)low, (long long)high);
}

typedef struct decimal {
    char text[32];
} decimal;

static decimal decimal_of(int64_t fixed) {
    uint64_t size = fixed < 0 ? -(uint64_t)fixed : (uint64_t)fixed;
    unsigned fraction = (unsigned)(((size & 0xffff) * 100000 + 0x8000) >> 16);
    decimal out;
    size_t length = kwr_format_text(out.text, sizeof out.text, "%s%llu.%05u", fixed < 0 ? "-" : "",
                                    (unsigned long long)(size >> 16), fraction);
    while (out.text[length - 1] == '0') length--;
    out.text[out.text[length - 1] == '.' ? length - 1 : length] = '\0';
    return out;
}

kwr_status kwr_check_fixed(kwr_engine *engine, const char *field, int64_t value, int64_t low,
                           int64_t high) {
    if (value >= low && value <= high) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_ARGUMENT, "%s is %s; it must be from %s to %s", field,
                    decimal_of(value).text, decimal_of(low).text, decimal_of(high).text);
}

kwr_status kwr_check_range_32(kwr_engine *engine, const char *field, int32_t value, int32_t low,
                              int32_t high) {
    return kwr_check_range(engine, field, value, low, high);
}

kwr_status kwr_check_fixed_32(kwr_engine *engine, const char *field, int32_t value, int32_t low,
                              int32_t high) {
    return kwr_check_fixed(engine, field, value, low, high);
}

kwr_status kwr_check_pair(kwr_engine *engine, const char *field, int64_t x, int64_t y,
                          int64_t limit) {
    KWR_TRY(kwr_check_fixed(engine, field, x, -limit, limit));
    return kwr_check_fixed(engine, field, y, -limit, limit);
}

kwr_status kwr_check_box(kwr_engine *engine, const char *field, kwr_box box, kwr_coord longest) {
    KWR_TRY(kwr_check_point(engine, field, (kwr_point){box.x, box.y}));
    char side[64];
    bool bad_width = box.width < 0 || box.width > longest;
    if (!bad_width && box.height >= 0 && box.height <= longest) return KWR_OK;
    kwr_format_text(side, sizeof side, "%s.%s", field, bad_width ? "width" : "height");
    return kwr_check_fixed(engine, side, bad_width ? box.width : box.height, 0, longest);
}

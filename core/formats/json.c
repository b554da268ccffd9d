#include "formats/json.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

static kwr_text_place place_of_offset(const char *text, size_t offset) {
    return kwr_text_advance(text, (kwr_text_place){1, 1}, 0, offset);
}

static kwr_status fail_at(kwr_json *json, kwr_status status, kwr_text_place place,
                          const char *cause) {
    json->status = status;
    return kwr_fail(json->engine, status, "%s:%u:%u: %s", json->path, (unsigned)place.line,
                    (unsigned)place.column, cause);
}

static size_t skip_space(const char *text, size_t at, size_t end) {
    while (at < end && (uint8_t)text[at] <= ' ') at++;
    return at;
}

/* From its opening quote. */
static size_t past_string(const char *text, size_t at, size_t end) {
    for (at++; at < end && text[at] != '"'; at++) at += text[at] == '\\';
    return at < end ? at + 1 : end;
}

kwr_json_scan kwr_json_scan_start(const char *text, size_t start, size_t end) {
    return (kwr_json_scan){.text = text, .end = end, .next = start};
}

bool kwr_json_scan_next(kwr_json_scan *scan) {
    const char *text = scan->text;
    size_t at = skip_space(text, scan->next, scan->end), end = scan->end;
    for (; at < end && (text[at] == ',' || text[at] == ']' || text[at] == '}');
         at = skip_space(text, at + 1, end))
        scan->open -= text[at] != ',';
    scan->next = scan->start = scan->value = at;
    scan->depth = scan->open;
    if (at >= end) return false;

    size_t after = text[at] == '"' ? skip_space(text, past_string(text, at, end), end) : at;
    if (after > at && after < end && text[after] == ':')
        at = scan->value = skip_space(text, after + 1, end);
    if (at < end && text[at] == '"') at = past_string(text, at, end);
    else if (at < end && (text[at] == '[' || text[at] == '{')) at++, scan->open++;
    else
        while (at < end && text[at] != ',' && text[at] != '"' && (text[at] | 32) != '{' &&
               (text[at] | 32) != '}')
            at++;
    scan->next = at;
    return true;
}

bool kwr_json_scan_is(const kwr_json_scan *scan, const char *key) {
    const char *name = scan->text + scan->start + 1;
    size_t length = strlen(key);
    return scan->value > scan->start + length + 1 && !memcmp(name, key, length) &&
           name[length] == '"';
}

size_t kwr_json_scan_skip(kwr_json_scan *scan) {
    size_t at = scan->next;
    while (scan->open > scan->depth && at < scan->end) {
        int letter = scan->text[at] | 32; /* Makes square brackets curly. */
        scan->open += (letter == '{') - (letter == '}');
        at = scan->text[at] == '"' ? past_string(scan->text, at, scan->end) : at + 1;
    }
    return scan->next = at;
}

kwr_text_place kwr_text_advance(const char *text, kwr_text_place place, size_t from, size_t to) {
    for (size_t at = from; at < to; at++) {
        if (text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n'))
            place = (kwr_text_place){place.line + 1, 1};
        else if ((text[at] & 0xc0) != 0x80) place.column++;
    }
    return place;
}

/* cJSON fails alike for bad text and for want of memory, so this asks its allocator. */
static bool has_room_for(size_t items, size_t each, size_t bytes) {
    void *volatile room = items < (SIZE_MAX - bytes) / each ? malloc(items * each + bytes) : NULL;
    bool found = room != NULL;
    free(room);
    return found;
}

static kwr_status parse(kwr_json *json, size_t start, size_t end, int deepest) {
    const char *text = json->text.data, *stop = text + start;
    if (skip_space(text, start, end) == end)
        return fail_at(json, KWR_ERR_FORMAT, place_of_offset(text, start),
                       "is empty where JSON should be");
    /* cJSON's own limit is fixed when it is built. */
    kwr_json_scan scan = kwr_json_scan_start(text, start, end);
    size_t items = 0;
    for (; kwr_json_scan_next(&scan); items++)
        if (scan.open > deepest)
            return fail_at(json, KWR_ERR_LIMIT, place_of_offset(text, scan.value),
                           "JSON is nested past the limit of 64 levels");

    /* A vast tree that cannot fit is refused before it has filled the memory. */
    enum { VAST = 1 << 20 };
    if (items < VAST || has_room_for(items, sizeof(cJSON), 0))
        json->root = cJSON_ParseWithLengthOpts(text + start, end - start, &stop, false);
    size_t at = (size_t)(stop - text);
    if (!json->root && !has_room_for(items, sizeof(cJSON) + 4 * sizeof(void *), end - start))
        return fail_at(json, KWR_ERR_MEMORY, place_of_offset(text, at),
                       "out of memory for reading JSON");
    if (!json->root)
        return fail_at(json, KWR_ERR_FORMAT, place_of_offset(text, at),
                       scan.open > 0 ? "not valid JSON; it ends with brackets open, as if cut off"
                                     : "not valid JSON");
    at = skip_space(text, at, end);
    if (at == end) return KWR_OK;
    return fail_at(json, KWR_ERR_FORMAT, place_of_offset(text, at),
                   "more text follows the end of the JSON");
}

kwr_status kwr_json_parse(kwr_engine *engine, const char *path, kwr_bytes text, size_t start,
                          size_t end, kwr_json *out) {
    return kwr_json_parse_deep(engine, path, text, start, end, KWR_JSON_MAX_DEPTH, out);
}

kwr_status kwr_json_parse_deep(kwr_engine *engine, const char *path, kwr_bytes text, size_t start,
                               size_t end, int deepest, kwr_json *out) {
    *out = (kwr_json){.engine = engine, .path = path, .text = text, .start = start};
    kwr_status status = parse(out, start, end, deepest);
    if (status != KWR_OK) kwr_json_free(out);
    return out->status = status;
}

kwr_status kwr_json_load(kwr_engine *engine, const char *path, kwr_json *out) {
    *out = (kwr_json){.engine = engine, .path = path};
    kwr_bytes text;
    out->status = kwr_file_read_text(engine, path, KWR_JSON_MAX_BYTES, &text);
    if (out->status != KWR_OK) return out->status;
    return kwr_json_parse(engine, path, text, 0, text.size, out);
}

void kwr_json_free(kwr_json *json) {
    cJSON_Delete(json->root);
    kwr_free(json->engine, json->text.data);
    json->root = NULL;
    json->text = (kwr_bytes){0};
}

/* Counts the items that come before `wanted` in the text. */
static bool count_up_to(const cJSON *item, const cJSON *wanted, size_t *count) {
    for (; item; item = item->next) {
        if (item == wanted) return true;
        ++*count;
        if (count_up_to(item->child, wanted, count)) return true;
    }
    return false;
}

kwr_json_walk kwr_json_walk_start(const kwr_json *json) {
    return (kwr_json_walk){kwr_json_scan_start(json->text.data, json->start, json->text.size),
                           {1, 1}};
}

kwr_text_place kwr_json_walk_next(kwr_json_walk *walk) {
    size_t from = walk->scan.start;
    kwr_json_scan_next(&walk->scan);
    return walk->place = kwr_text_advance(walk->scan.text, walk->place, from, walk->scan.start);
}

kwr_text_place kwr_json_place(const kwr_json *json, const cJSON *item) {
    kwr_json_walk walk = kwr_json_walk_start(json);
    size_t before = 0;
    if (!count_up_to(json->root, item, &before)) before = 0;
    while (before--) kwr_json_walk_next(&walk);
    return kwr_json_walk_next(&walk);
}

kwr_status kwr_json_fail(kwr_json *json, const cJSON *item, const char *format, ...) {
    if (json->status != KWR_OK) return json->status;
    char cause[KWR_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    kwr_vformat(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return fail_at(json, KWR_ERR_FORMAT, kwr_json_place(json, item), cause);
}

static void fail_value(kwr_json *json, const cJSON *item, const char *wanted) {
    if (item->string) kwr_json_fail(json, item, "\"%s\" must be %s", item->string, wanted);
    else kwr_json_fail(json, item, "this must be %s", wanted);
}

static const cJSON *field(kwr_json *json, const cJSON *object, const char *name, int types,
                          const char *wanted) {
    if (name && object && !cJSON_IsObject(object)) {
        fail_value(json, object, "an object");
        return NULL;
    }
    const cJSON *item = name ? cJSON_GetObjectItemCaseSensitive(object, name) : object;
    if (!item || cJSON_IsNull(item)) return NULL;
    if (item->type & types) return item;
    fail_value(json, item, wanted);
    return NULL;
}

const cJSON *kwr_json_object(kwr_json *json, const cJSON *object, const char *name) {
    return field(json, object, name, cJSON_Object, "an object");
}

const cJSON *kwr_json_array(kwr_json *json, const cJSON *object, const char *name) {
    return field(json, object, name, cJSON_Array, "an array");
}

const char *kwr_json_text(kwr_json *json, const cJSON *object, const char *name,
                          const char *fallback) {
    const cJSON *item = field(json, object, name, cJSON_String, "text");
    return item ? item->valuestring : fallback;
}

bool kwr_json_bool(kwr_json *json, const cJSON *object, const char *name, bool fallback) {
    const cJSON *item = field(json, object, name, cJSON_True | cJSON_False, "true or false");
    return item ? cJSON_IsTrue(item) : fallback;
}

double kwr_json_number(kwr_json *json, const cJSON *object, const char *name, double fallback) {
    const cJSON *item = field(json, object, name, cJSON_Number, "a number");
    if (!item) return fallback;
    if (isfinite(item->valuedouble)) return item->valuedouble;
    fail_value(json, item, "a finite number");
    return fallback;
}

int64_t kwr_json_integer(kwr_json *json, const cJSON *object, const char *name, int64_t low,
                         int64_t high, int64_t fallback) {
    const cJSON *item = field(json, object, name, cJSON_Number, "a whole number");
    if (!item) return fallback;
    double value = item->valuedouble;
    if (value >= (double)low && value <= (double)high && value == (double)(int64_t)value)
        return (int64_t)value;
    char wanted[80];
    kwr_format_text(wanted, sizeof wanted, "a whole number from %lld to %lld", (long long)low,
                    (long long)high);
    fail_value(json, item, wanted);
    return fallback;
}

static bool has_field(const cJSON *object, const char *name, size_t length) {
    for (const cJSON *item = object->child; item; item = item->next)
        if (!strncmp(item->string, name, length) && !item->string[length])
            return !cJSON_IsNull(item);
    return false;
}

bool kwr_json_require(kwr_json *json, const cJSON *object, const char *names) {
    if (!object) kwr_json_fail(json, NULL, "an object with the fields \"%s\" is missing", names);
    else if (!cJSON_IsObject(object)) fail_value(json, object, "an object");
    while (object && json->status == KWR_OK && *names) {
        size_t length = strcspn(names, " ");
        if (!has_field(object, names, length))
            kwr_json_fail(json, object, "\"%.*s\" is missing", (int)length, names);
        names += length + (names[length] == ' ');
    }
    return json->status == KWR_OK;
}

/* JSON files, as cJSON trees whose faults can be reported with file, line and column. */
#ifndef KWR_FORMATS_JSON_H
#define KWR_FORMATS_JSON_H

#include "formats/files.h"

#include <cJSON.h>

#define KWR_JSON_MAX_BYTES ((size_t)32 << 20)
#define KWR_JSON_MAX_DEPTH 64

typedef struct kwr_json {
    kwr_engine *engine;
    const char *path; /* The caller's, which must last. */
    cJSON *root;
    kwr_status status; /* Of the first failure: see the field readers below. */
    kwr_bytes text;
    size_t start;
} kwr_json;

/* After a failure there is nothing to free, though freeing is harmless. */
kwr_status kwr_json_load(kwr_engine *engine, const char *path, kwr_json *out);
/* For JSON that is bytes `start` to `end` of a text. It takes `text` over, even on failure. Keeping
 * to KWR_JSON_MAX_BYTES is up to the caller. */
kwr_status kwr_json_parse(kwr_engine *engine, const char *path, kwr_bytes text, size_t start,
                          size_t end, kwr_json *out);
/* The same for a format that counts its own levels, each of which is several of JSON's. */
kwr_status kwr_json_parse_deep(kwr_engine *engine, const char *path, kwr_bytes text, size_t start,
                               size_t end, int deepest, kwr_json *out);
void kwr_json_free(kwr_json *json);

typedef struct kwr_text_place {
    uint32_t line, column; /* From 1; columns count characters. */
} kwr_text_place;

/* `place` is that of offset `from`. */
kwr_text_place kwr_text_advance(const char *text, kwr_text_place place, size_t from, size_t to);

/* Finds where the items of a text are, each before its children, which cJSON does not tell. It
 * builds and checks nothing, so it also serves for looking at a text before paying to parse it. */
typedef struct kwr_json_scan {
    const char *text;
    size_t start, value; /* Of the item at hand. It starts with its key, if it has one. */
    int depth;           /* The root's is 0. */
    size_t next, end;
    int open; /* Brackets, at `next`. */
} kwr_json_scan;

kwr_json_scan kwr_json_scan_start(const char *text, size_t start, size_t end);
bool kwr_json_scan_next(kwr_json_scan *scan);
bool kwr_json_scan_is(const kwr_json_scan *scan, const char *key);
/* Passes over the item's children, and gives where it ends. */
size_t kwr_json_scan_skip(kwr_json_scan *scan);

/* A scan that counts lines. */
typedef struct kwr_json_walk {
    kwr_json_scan scan;
    kwr_text_place place;
} kwr_json_walk;

kwr_json_walk kwr_json_walk_start(const kwr_json *json);
kwr_text_place kwr_json_walk_next(kwr_json_walk *walk);

/* Takes time in proportion to the file: for messages, not for every item. */
kwr_text_place kwr_json_place(const kwr_json *json, const cJSON *item);
/* Fails with KWR_ERR_FORMAT and "path:line:column: ...", unless it has failed already. Returns
 * json->status. */
kwr_status kwr_json_fail(kwr_json *json, const cJSON *item, const char *format, ...)
    KWR_PRINTF(3, 4);

/* Field readers. A field that is absent or null gives the fallback, or NULL; so does a NULL
 * `object`. One of the wrong type or range does too, and fails the document: read on, and check
 * json->status before acting on the values. A NULL `name` reads `object` itself, for array items.
 */
const cJSON *kwr_json_object(kwr_json *json, const cJSON *object, const char *name);
const cJSON *kwr_json_array(kwr_json *json, const cJSON *object, const char *name);
const char *kwr_json_text(kwr_json *json, const cJSON *object, const char *name,
                          const char *fallback);
bool kwr_json_bool(kwr_json *json, const cJSON *object, const char *name, bool fallback);
/* Finite. */
double kwr_json_number(kwr_json *json, const cJSON *object, const char *name, double fallback);
/* Whole, and from `low` to `high`, which are within 2^53. */
int64_t kwr_json_integer(kwr_json *json, const cJSON *object, const char *name, int64_t low,
                         int64_t high, int64_t fallback);
/* Fails the document unless `object` is one and has all these fields: "x y w h". Gives whether all
 * is still well. */
bool kwr_json_require(kwr_json *json, const cJSON *object, const char *names);

#endif

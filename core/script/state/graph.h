/* The Lua section of a state, as its writer and its reader share it. See docs/formats.md.
 *
 * The section is one stream. Strings, objects and upvalues are "things", and are numbered as the
 * stream first mentions them. A first mention says just enough to make the thing empty, such as a
 * closure's function. Its contents are a "record", and records follow in the order of the numbers.
 * So the walk is breadth first and needs no stack, and any thing can refer to any other. */
#ifndef KWR_SCRIPT_STATE_GRAPH_H
#define KWR_SCRIPT_STATE_GRAPH_H

#include "script/state/baseline.h"
#include "script/state/bytes.h"

enum { KWR_GRAPH_VERSION = 2 };

/* A value starts with a byte that has one of these in its low 3 bits, and a number in the others.
 * Where that is KWR_GRAPH_LONG, a count follows with the rest of it. */
typedef enum kwr_graph_tag {
    KWR_GRAPH_OTHER,    /* The number is a kwr_graph_other. */
    KWR_GRAPH_INTEGER,  /* Zero or more. */
    KWR_GRAPH_NEGATIVE, /* The complement of one. */
    KWR_GRAPH_FLOAT,    /* That many bytes follow, from the highest. The rest are zero. */
    KWR_GRAPH_BASELINE, /* A thing of the baseline, from 0. */
    KWR_GRAPH_EARLIER,  /* A thing that this stream has mentioned, from 0. */
    KWR_GRAPH_STRING,   /* That many bytes follow. */
    KWR_GRAPH_TABLE     /* Its birth. */
} kwr_graph_tag;
enum { KWR_GRAPH_LONG = 31 };

typedef enum kwr_graph_other {
    KWR_GRAPH_NIL,
    KWR_GRAPH_FALSE,
    KWR_GRAPH_TRUE,
    KWR_GRAPH_NATIVE,
    KWR_GRAPH_MAIN_THREAD,
    KWR_GRAPH_CLOSURE,
    KWR_GRAPH_NATIVE_CLOSURE,
    KWR_GRAPH_HANDLE,
    KWR_GRAPH_THREAD,
    KWR_GRAPH_UPVALUE,
    KWR_GRAPH_REPEAT, /* In a list: a count of items like the last. */
    KWR_GRAPH_TEXT    /* A new string, by its number: see texts.c. */
} kwr_graph_other;
enum {
    KWR_GRAPH_REPEAT_BYTE = KWR_GRAPH_REPEAT << 3 | KWR_GRAPH_OTHER,
    KWR_GRAPH_TEXT_BYTE = KWR_GRAPH_TEXT << 3 | KWR_GRAPH_OTHER
};

/* How a table's record begins: its list's length, shifted past these. */
enum { KWR_GRAPH_HAS_BORDER = 1, KWR_GRAPH_HAS_METATABLE = 2, KWR_GRAPH_LENGTH_SHIFT = 2 };

/* How it gives its other entries. Games have many tables with the same names, which are a "shape"
 * and are written once. From KWR_GRAPH_FIRST_SHAPE on, the form is one of those so far. */
enum { KWR_GRAPH_NO_ENTRIES, KWR_GRAPH_ENTRIES, KWR_GRAPH_NEW_SHAPE, KWR_GRAPH_FIRST_SHAPE };
enum { KWR_GRAPH_SHAPE_NAMES = 32 };

/* Births, ids and integer keys are near the one before, so states hold the difference. */
static inline uint64_t kwr_graph_fold(uint64_t difference) {
    return difference << 1 ^ (0 - (difference >> 63));
}

static inline uint64_t kwr_graph_unfold(uint64_t count) { return count >> 1 ^ (0 - (count & 1)); }

typedef KWR_ARRAY(GCObject *) kwr_graph_things;
typedef KWR_ARRAY(const kwr_lua_class *) kwr_graph_classes;

/* The strings that a state can name by number, from 1. */
typedef struct kwr_graph_texts {
    Table *table;
    uint32_t count;
    uint64_t hash, last;
} kwr_graph_texts;

#define KWR_GRAPH_RESERVE(L, array, extra) \
    kwr_lua_allocated(L, KWR_RESERVE(kwr_script_of(L)->engine, array, extra))

/* graph_write.c. The writer is kept from one save to the next, for its memory. */

typedef struct kwr_graph_shape {
    uint32_t first_name, count;
} kwr_graph_shape;

typedef struct kwr_graph_writer {
    lua_State *L;
    KWR_ARRAY(uint8_t) bytes;
    uint8_t *at, *end; /* In `bytes`, whose count is not kept up. */

    /* A thing holds its own number, from 1 and with the baseline's first, until the save ends. */
    uint32_t baseline_count;
    kwr_graph_things things;
    kwr_graph_things twins; /* Long strings that have the number of an equal one. */
    kwr_table long_texts;   /* By their hash. */

    KWR_ARRAY(kwr_graph_shape) shapes;
    KWR_ARRAY(TString *) shape_names;
    kwr_table shapes_by_hash;
    kwr_graph_texts texts;
    kwr_graph_classes classes;
    uint64_t last_birth, last_id;

    /* For the baseline's image, whose records must each be readable alone. Short strings join the
     * baseline as they are met. Anything else from outside it sets `met_outsider`. */
    bool is_imaging, met_outsider;
} kwr_graph_writer;

/* The script's writer, empty. It must be followed by kwr_graph_end_writing, also after an error. */
kwr_graph_writer *kwr_graph_begin_writing(lua_State *L);
void kwr_graph_end_writing(kwr_script *script);
/* The root, and the record of every thing that has been mentioned or is in turn. */
void kwr_graph_put_all(kwr_graph_writer *out);
void kwr_graph_put_record(kwr_graph_writer *out, GCObject *thing);
void kwr_graph_put_thing(kwr_graph_writer *out, GCObject *thing);
void kwr_graph_put_value(kwr_graph_writer *out, const TValue *value);
void kwr_graph_put_count(kwr_graph_writer *out, uint64_t count);
void kwr_graph_put_bytes(kwr_graph_writer *out, const void *bytes, size_t count);
void kwr_graph_put_word(kwr_graph_writer *out, uint64_t word);

/* graph_read.c. What is being read is held by nothing, so the collector is stopped. */

/* What a thing of the baseline becomes if the restore is kept. */
typedef enum kwr_graph_fate {
    KWR_GRAPH_CHANGED,
    KWR_GRAPH_REVERTED,
    KWR_GRAPH_DROPPED
} kwr_graph_fate;

typedef struct kwr_graph_change {
    uint32_t place;
    kwr_graph_fate fate;
    TValue
        contents; /* A table or closure whose insides it takes, or the one value that it holds. */
} kwr_graph_change;

/* A shape, as the first table that had it and the nodes there that its names went to. */
typedef struct kwr_graph_pattern {
    Table *table;
    uint32_t first_node, count;
} kwr_graph_pattern;

typedef struct kwr_graph_reader {
    kwr_lua_reader in;
    const kwr_baseline *baseline;
    int chunks; /* On the stack: see kwr_lua_find_function. */
    kwr_graph_things things;
    kwr_graph_texts texts;
    kwr_graph_classes classes;
    uint64_t last_birth, last_id;

    KWR_ARRAY(kwr_graph_pattern) shapes;
    KWR_ARRAY(uint8_t) shape_nodes;
    KWR_ARRAY(uint32_t) slots; /* Scratch. */

    /* For the commit. */
    KWR_ARRAY(kwr_graph_change) changes;
    uint64_t births, fresh_bytes, weak_room;
    uint32_t touched_count;
    kwr_lua_sweeps sweeps;
    l_mem collector_debt, collector_total;
} kwr_graph_reader;

/* The reverse of kwr_graph_put_all. Pushes the root. */
void kwr_graph_take_all(kwr_graph_reader *work);
/* The record of a thing of the baseline, to one side: see kwr_graph_change. */
void kwr_graph_take_contents(kwr_graph_reader *work, const GCObject *thing, TValue *contents);
void kwr_graph_take_value(kwr_graph_reader *work, TValue *value);
UpVal *kwr_graph_take_upvalue(kwr_graph_reader *work);
const kwr_lua_native *kwr_graph_take_native(kwr_lua_reader *in);
const kwr_lua_class *kwr_graph_class_named(lua_State *L, const char *name, size_t length);

/* version_1.c: reads what follows the version in a section of Kawara 1.0, and pushes its root. */
void kwr_graph_take_version_1(kwr_graph_reader *reader);

/* chunks.c: function `index` of a chunk, or NULL. The table at `used` gathers the chunks that a
 * restore has asked for, and becomes KWR_LUA_CHUNKS, where the next restore looks first. */
Proto *kwr_lua_find_function(lua_State *L, TString *source, uint64_t index, int used);

/* texts.c: the list of modules, which comes before any thing, and then their strings. */
void kwr_graph_put_modules(kwr_graph_writer *out);
void kwr_graph_take_modules(kwr_graph_reader *work);
/* Gives false, and writes nothing, if they do not have it. */
bool kwr_graph_put_text(kwr_graph_writer *out, TString *text);
GCObject *kwr_graph_take_text(kwr_graph_reader *work);
/* For a sweep: what they take that the game does not hold too. */
size_t kwr_graph_unreached_text_bytes(lua_State *L);

/* tables.c and threads.c: the records of those. */
void kwr_graph_put_table(kwr_graph_writer *out, Table *table);
void kwr_graph_take_table(kwr_graph_reader *work, Table *table);
void kwr_graph_put_thread(kwr_graph_writer *out, lua_State *thread);
void kwr_graph_take_thread(kwr_graph_reader *work, lua_State *thread);

#endif

/* Writes all that the root reaches, breadth first and with keys in order, so that equal games give
 * equal bytes. The layout is in docs/formats.md. */
#include "script/state/bytes.h"

/* On the stack. Objects are FOUND in Lua's order of keys, which differs from run to run, and get
 * their numbers when they are first written. */
enum { FOUND = 2, NUMBER_OF_TEXT, OBJECT };

typedef struct found_object {
    uint32_t number; /* From 1, or 0 until it is written. */
    uint32_t holder; /* The place in FOUND of what led to it. */
} found_object;

/* A value that is ready to write. `bits` is a string's length, or an object's place in FOUND. */
typedef struct value {
    kwr_lua_scalar scalar;
    const char *text;
} value;

typedef struct entry {
    value key, content;
} entry;

/* Games have many tables with the same names in the same places, and these need only one sort. */
enum { SHAPES = 64, SHAPE_KEYS = 32 };
typedef struct shape {
    uint32_t count;
    const char *names[SHAPE_KEYS]; /* In Lua's order. */
    uint8_t slots[SHAPE_KEYS];     /* Places in `names`, in ours. */
} shape;

typedef KWR_ARRAY(uint8_t) byte_array;

/* Kept from one save to the next, for its memory. */
typedef struct kwr_graph_writer {
    lua_State *L;
    kwr_script *script;
    byte_array parts[KWR_GRAPH_PARTS];
    uint32_t counts[KWR_GRAPH_PARTS];
    uint32_t current;     /* The place in FOUND of what is being written. */
    kwr_table by_address; /* A string's number, an object's place, or an upvalue's first holder. */
    KWR_ARRAY(found_object) found;
    KWR_ARRAY(uint32_t) queue; /* Places in FOUND, by number. */
    KWR_ARRAY(entry) entries;
    shape shapes[SHAPES];
} writer;

#define RESERVE(out, array, extra) \
    kwr_lua_allocated((out)->L, KWR_RESERVE((out)->script->engine, array, extra))

static inline uint8_t *room_in(writer *out, int part, uint32_t bytes) {
    RESERVE(out, out->parts[part], bytes);
    return out->parts[part].items + out->parts[part].count;
}

static inline void advance(writer *out, int part, const uint8_t *to) {
    out->parts[part].count = (uint32_t)(to - out->parts[part].items);
}

static void put_count(writer *out, int part, uint64_t count) {
    advance(out, part, kwr_put_count(room_in(out, part, KWR_LUA_VALUE_BYTES), count));
}

static void put_word(writer *out, int part, uint64_t word) {
    advance(out, part, kwr_put_word(room_in(out, part, sizeof word), word));
}

static inline uintptr_t recall(const writer *out, const void *address) {
    return (uintptr_t)kwr_table_get(&out->by_address, (uintptr_t)address);
}

static void remember(writer *out, const void *address, uintptr_t number) {
    kwr_lua_allocated(out->L, kwr_table_reserve(out->script->engine, &out->by_address, 1));
    kwr_table_put(&out->by_address, (uintptr_t)address, (void *)number);
}

/* Equal strings may have different addresses, and must still get one number. */
static uintptr_t meet_text(writer *out, const char *text, size_t length) {
    lua_State *L = out->L;
    lua_pushlstring(L, text, length);
    lua_pushvalue(L, -1);
    lua_rawget(L, NUMBER_OF_TEXT);
    uintptr_t number = (uintptr_t)lua_tointeger(L, -1);
    if (!number) {
        number = ++out->counts[KWR_GRAPH_STRINGS];
        put_count(out, KWR_GRAPH_STRINGS, length);
        memcpy(room_in(out, KWR_GRAPH_STRINGS, (uint32_t)length + 1), text, length);
        out->parts[KWR_GRAPH_STRINGS].count += (uint32_t)length;
        lua_pushvalue(L, -2);
        lua_pushinteger(L, (lua_Integer)number);
        lua_rawset(L, NUMBER_OF_TEXT);
    }
    lua_pop(L, 2);
    remember(out, text, number);
    return number;
}

static inline uintptr_t number_of_text(writer *out, const char *text, size_t length) {
    uintptr_t number = recall(out, text);
    return number ? number : meet_text(out, text, length);
}

static uint32_t place_of_object(writer *out, int index) {
    const void *address = lua_topointer(out->L, index);
    uint32_t place = (uint32_t)recall(out, address);
    if (place) return place;
    RESERVE(out, out->found, 1);
    out->found.items[out->found.count++] = (found_object){0, out->current};
    remember(out, address, out->found.count);
    lua_pushvalue(out->L, index);
    lua_rawseti(out->L, FOUND, out->found.count);
    return out->found.count;
}

static uint32_t number_of_object(writer *out, uint32_t place) {
    found_object *object = &out->found.items[place - 1];
    if (!object->number) {
        RESERVE(out, out->queue, 1);
        out->queue.items[out->queue.count++] = place;
        object->number = out->queue.count;
    }
    return object->number;
}

/* Pushes where the current object is held. */
static const char *push_route(writer *out) {
    uint32_t depth = 0, place = out->current;
    for (uint32_t at = place; at; at = out->found.items[at - 1].holder) depth++;
    lua_createtable(out->L, (int)depth, 0);
    for (; place; place = out->found.items[place - 1].holder) {
        lua_rawgeti(out->L, FOUND, place);
        lua_rawseti(out->L, -2, depth--);
    }
    return kwr_lua_push_route(out->L, -1);
}

static _Noreturn void refuse(writer *out, const char *problem) {
    kwr_lua_error(out->L, "the game cannot be saved now: %s %s", push_route(out), problem);
}

static uint64_t code_of(writer *out, lua_CFunction function) {
    const kwr_lua_native *native = kwr_lua_native_of(out->script, function);
    if (!native) refuse(out, "holds a built-in function that has no name");
    return native->code;
}

KWR_INLINE value value_at(writer *out, int index) {
    int type = lua_type(out->L, index);
    if (type == LUA_TSTRING) {
        size_t length = 0;
        const char *text = lua_tolstring(out->L, index, &length);
        return (value){{KWR_TAG_STRING, length}, text};
    }
    if (type < LUA_TSTRING) return (value){kwr_lua_scalar_of(out->L, index, type), NULL};
    lua_CFunction native = type == LUA_TFUNCTION ? kwr_lua_plain_native(out->L, index) : NULL;
    if (native) return (value){{KWR_TAG_NATIVE, code_of(out, native)}, NULL};
    return (value){{KWR_TAG_OBJECT, place_of_object(out, index)}, NULL};
}

KWR_INLINE void put_value(writer *out, value given) {
    kwr_lua_scalar scalar = given.scalar;
    if (scalar.tag == KWR_TAG_STRING)
        scalar.bits = number_of_text(out, given.text, (size_t)scalar.bits);
    else if (scalar.tag == KWR_TAG_OBJECT)
        scalar.bits = number_of_object(out, (uint32_t)scalar.bits);
    advance(out, KWR_GRAPH_CONTENTS,
            kwr_put_scalar(room_in(out, KWR_GRAPH_CONTENTS, KWR_LUA_VALUE_BYTES), scalar));
}

static void put_top(writer *out) {
    put_value(out, value_at(out, -1));
    lua_settop(out->L, OBJECT);
}

static void begin_shell(writer *out, kwr_shell shell) {
    put_count(out, KWR_GRAPH_SHELLS, shell);
    put_word(out, KWR_GRAPH_SHELLS, *kwr_lua_birth(out->L, OBJECT));
}

/* The entries that are not among the first `length` of its list. Gives a hash of their names. */
static uint32_t gather_entries(writer *out, lua_Integer length) {
    lua_State *L = out->L;
    kwr_script *script = out->script;
    uint32_t hash = 0;
    script->keys.count = out->entries.count = 0;
    for (lua_pushnil(L); lua_next(L, OBJECT); lua_settop(L, OBJECT + 1)) {
        if (length && lua_isinteger(L, OBJECT + 1) &&
            (lua_Unsigned)lua_tointeger(L, OBJECT + 1) - 1 < (lua_Unsigned)length)
            continue;
        RESERVE(out, script->keys, 1);
        RESERVE(out, out->entries, 1);
        entry *added = &out->entries.items[out->entries.count++];
        added->key = value_at(out, OBJECT + 1);
        added->content = value_at(out, OBJECT + 2);
        if (!added->key.text)
            script->keys.items[script->keys.count] = kwr_lua_key_of(L, OBJECT + 1);
        script->keys.count++;
        hash = hash * 31 + (uint32_t)((uintptr_t)added->key.text >> 3);
    }
    return hash ^ hash >> 11;
}

static bool has_shape(const writer *out, const shape *known) {
    if (known->count != out->entries.count) return false;
    for (uint32_t i = 0; i < known->count; i++)
        if (!known->names[i] || known->names[i] != out->entries.items[i].key.text) return false;
    return true;
}

/* Leaves the order in the `slot` of each of the script's keys. */
static void sort_entries(writer *out, shape *known) {
    kwr_lua_key *keys = out->script->keys.items;
    uint32_t count = out->entries.count;
    if (has_shape(out, known)) {
        for (uint32_t i = 0; i < count; i++) keys[i].slot = known->slots[i];
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        const value *key = &out->entries.items[i].key;
        if (key->text) keys[i] = kwr_lua_key_of_text(key->text, (size_t)key->scalar.bits);
        keys[i].slot = i & KWR_LUA_KEY_SLOTS;
    }
    kwr_lua_sort_keys(keys, count);
    known->count = count <= SHAPE_KEYS ? count : 0;
    for (uint32_t i = 0; i < known->count; i++) {
        known->names[i] = out->entries.items[i].key.text;
        known->slots[i] = (uint8_t)keys[i].slot;
    }
}

static void warn_of_holes(writer *out) {
    out->script->warned_of_holes = true;
    kwr_log(out->script->engine, KWR_LOG_WARNING,
            "%s is a list with holes, so its # may differ after a restore", push_route(out));
}

static void put_table(writer *out) {
    lua_State *L = out->L;
    lua_Integer length = 0;
    for (; lua_rawgeti(L, OBJECT, length + 1) != LUA_TNIL; length++) put_top(out);
    lua_settop(L, OBJECT);
    sort_entries(out, &out->shapes[gather_entries(out, length) % SHAPES]);
    for (uint32_t i = 0; i < out->entries.count; i++) {
        const entry *next = &out->entries.items[out->script->keys.items[i].slot];
        put_value(out, next->key);
        put_value(out, next->content);
    }
    begin_shell(out, KWR_SHELL_TABLE);
    put_count(out, KWR_GRAPH_SHELLS, (uint64_t)length);
    put_count(out, KWR_GRAPH_SHELLS, out->entries.count);
    if (lua_getmetatable(L, OBJECT)) {
        out->counts[KWR_GRAPH_METATABLES]++;
        put_count(out, KWR_GRAPH_METATABLES, number_of_object(out, out->current));
        put_count(out, KWR_GRAPH_METATABLES, number_of_object(out, place_of_object(out, -1)));
    }
    if (out->entries.count && !out->script->warned_of_holes &&
        kwr_game_developing(out->script->game) && lua_rawlen(L, OBJECT) != (lua_Unsigned)length)
        warn_of_holes(out);
}

static void put_closure(writer *out) {
    lua_State *L = out->L;
    lua_Debug about;
    lua_pushvalue(L, OBJECT);
    lua_getinfo(L, ">Su", &about);
    begin_shell(out, KWR_SHELL_CLOSURE);
    put_count(out, KWR_GRAPH_SHELLS, number_of_text(out, about.source, about.srclen));
    put_count(out, KWR_GRAPH_SHELLS, (uint64_t)about.lastlinedefined);
    for (int i = 1; i <= about.nups; i++) {
        const void *upvalue = lua_upvalueid(L, OBJECT, i);
        uintptr_t holder = recall(out, upvalue);
        if (holder) {
            put_value(out, (value){{KWR_TAG_SHARED, holder}, NULL});
            continue;
        }
        remember(out, upvalue, (uintptr_t)number_of_object(out, out->current) << 8 | (uintptr_t)i);
        lua_getupvalue(L, OBJECT, i);
        put_top(out);
    }
}

static void put_native(writer *out) {
    begin_shell(out, KWR_SHELL_NATIVE);
    put_word(out, KWR_GRAPH_SHELLS, code_of(out, lua_tocfunction(out->L, OBJECT)));
    for (int i = 1; lua_getupvalue(out->L, OBJECT, i); i++) put_top(out);
}

static void put_handle(writer *out) {
    const kwr_lua_handle *handle = kwr_lua_test_handle(out->L, OBJECT, NULL);
    if (!handle) refuse(out, "is memory of a binding");
    const char *name = handle->type->name;
    begin_shell(out, KWR_SHELL_HANDLE);
    put_count(out, KWR_GRAPH_SHELLS, number_of_text(out, name, strlen(name)));
    put_word(out, KWR_GRAPH_SHELLS, handle->id);
    put_count(out, KWR_GRAPH_SHELLS, (uint64_t)handle->index);
    lua_getiuservalue(out->L, OBJECT, 1);
    put_top(out);
}

static void put_coroutine(writer *out) {
    lua_State *coroutine = lua_tothread(out->L, OBJECT);
    int status = lua_status(coroutine);
    if (coroutine != out->L && (status == LUA_YIELD || (status == LUA_OK && lua_gettop(coroutine))))
        refuse(out, "is a suspended coroutine; use scene:steps, or let it end");
    begin_shell(out, coroutine == out->L ? KWR_SHELL_MAIN_COROUTINE : KWR_SHELL_DEAD_COROUTINE);
}

static int write_graph(lua_State *L) {
    writer *out = lua_touserdata(L, 1);
    lua_createtable(L, (int)out->found.count, 0);
    lua_createtable(L, 0, (int)out->counts[KWR_GRAPH_STRINGS]);
    for (int part = 0; part < KWR_GRAPH_PARTS; part++)
        out->parts[part].count = out->counts[part] = 0;
    out->found.count = out->queue.count = out->current = out->by_address.count = 0;
    for (int i = 0; i < SHAPES; i++) out->shapes[i].count = 0;
    if (out->by_address.slots)
        memset(out->by_address.slots, 0, out->by_address.capacity * sizeof(kwr_slot));

    lua_rawgeti(L, LUA_REGISTRYINDEX, KWR_LUA_ROOT);
    number_of_object(out, place_of_object(out, OBJECT));
    for (uint32_t i = 0; i < out->queue.count; i++) {
        lua_settop(L, OBJECT - 1);
        out->current = out->queue.items[i];
        switch (lua_rawgeti(L, FOUND, out->current)) {
        case LUA_TTABLE: put_table(out); break;
        case LUA_TFUNCTION: (lua_iscfunction(L, OBJECT) ? put_native : put_closure)(out); break;
        case LUA_TTHREAD: put_coroutine(out); break;
        default: put_handle(out);
        }
    }
    out->counts[KWR_GRAPH_SHELLS] = out->queue.count;
    return 0;
}

kwr_status kwr_script_save(kwr_script *script, void *buffer, size_t capacity, size_t *size) {
    *size = 0;
    if (!script->writer) script->writer = kwr_alloc(script->engine, 1, sizeof(writer));
    writer *out = script->writer;
    if (!out) return KWR_ERR_MEMORY;
    out->L = script->main;
    out->script = script;
    KWR_TRY(kwr_script_try(script, write_graph, out, KWR_ERR_REFUSED));

    *size = 1 + sizeof(uint64_t) * (1 + KWR_GRAPH_PARTS);
    for (int part = 0; part < KWR_GRAPH_PARTS; part++) *size += out->parts[part].count;
    if (*size > capacity)
        return kwr_fail(script->engine, KWR_ERR_LIMIT, "the scripts' state needs %zu bytes", *size);
    uint8_t *at = kwr_put_word(kwr_put_count(buffer, KWR_GRAPH_VERSION), script->births);
    for (int part = 0; part < KWR_GRAPH_PARTS; part++) {
        const byte_array *bytes = &out->parts[part];
        at = kwr_put_word(at, (uint64_t)out->counts[part] << 32 | bytes->count);
        if (bytes->count) memcpy(at, bytes->items, bytes->count);
        at += bytes->count;
    }
    return KWR_OK;
}

void kwr_script_free_writer(kwr_script *script) {
    writer *out = script->writer;
    if (!out) return;
    for (int part = 0; part < KWR_GRAPH_PARTS; part++)
        kwr_free(script->engine, out->parts[part].items);
    kwr_table_free(script->engine, &out->by_address);
    kwr_free(script->engine, out->found.items);
    kwr_free(script->engine, out->queue.items);
    kwr_free(script->engine, out->entries.items);
    kwr_free(script->engine, out);
}

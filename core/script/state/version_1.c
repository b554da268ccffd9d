/* Reads the Lua section that Kawara 1.0 wrote, which may be damaged. It holds the whole graph, so
 * it has no use for the baseline. All objects are made empty first, so that any can then refer to
 * any other. The layout is in docs/formats.md. */
#include "script/state/graph.h"

/* After its header it has these, each after its size and its count. */
enum { PART_STRINGS, PART_SHELLS, PART_METATABLES, PART_CONTENTS, PARTS };

typedef enum shell_kind {
    SHELL_TABLE,
    SHELL_CLOSURE,
    SHELL_NATIVE, /* A C function with upvalues. */
    SHELL_HANDLE,
    SHELL_DEAD_COROUTINE,
    SHELL_MAIN_COROUTINE
} shell_kind;

/* Follows the tags of bytes.h: an upvalue that an earlier closure has too. */
enum { TAG_NATIVE = KWR_TAG_OBJECT + 1, TAG_SHARED };

/* On the stack, after the reader and its chunks. The first two are lists. */
enum { CHUNKS = 2, STRINGS, OBJECTS, OBJECT };

typedef struct restore {
    kwr_lua_reader parts[PARTS];
    uint32_t counts[PARTS];
} restore;

/* Pushes one of STRINGS or OBJECTS, and gives its type. */
static inline int push_numbered(kwr_lua_reader *in, int list, uint64_t number) {
    int type = lua_rawgeti(in->L, list, (lua_Integer)number);
    kwr_expect(in, type != LUA_TNIL);
    return type;
}

static void take_function(kwr_lua_reader *in) {
    const kwr_lua_native *native = kwr_graph_take_native(in);
    kwr_expect(in, native->upvalues == 0);
    lua_pushcfunction(in->L, native->function);
}

KWR_INLINE void take_tagged(kwr_lua_reader *in, uint8_t tag) {
    if (tag == KWR_TAG_STRING) push_numbered(in, STRINGS, kwr_take_count(in));
    else if (tag == KWR_TAG_OBJECT) push_numbered(in, OBJECTS, kwr_take_count(in));
    else if (tag == TAG_NATIVE) take_function(in);
    else kwr_take_scalar(in, tag);
}

static inline void take_value(kwr_lua_reader *in) { take_tagged(in, kwr_take_byte(in)); }

/* What a shell's record says, past its kind and birth. */
typedef struct shell {
    shell_kind kind;
    uint64_t birth, first, second, third;
} shell;

static shell take_shell(kwr_lua_reader *in) {
    shell read = {.kind = kwr_take_byte(in)};
    read.birth = kwr_take_word(in);
    kwr_expect(in, read.kind <= SHELL_MAIN_COROUTINE);
    if (read.kind == SHELL_NATIVE || read.kind > SHELL_HANDLE) return read;
    read.first = kwr_take_count(in);
    read.second = read.kind == SHELL_HANDLE ? kwr_take_word(in) : kwr_take_count(in);
    if (read.kind == SHELL_HANDLE) read.third = kwr_take_count(in);
    return read;
}

static void make_closure(kwr_lua_reader *in, uint64_t source, uint64_t index) {
    lua_State *L = in->L;
    push_numbered(in, STRINGS, source);
    Proto *function = kwr_lua_find_function(L, tsvalue(kwr_vm_value(L, -1)), index, CHUNKS);
    kwr_expect(in, function != NULL);

    LClosure *closure = luaF_newLclosure(L, function->sizeupvalues);
    closure->p = function;
    setclLvalue(L, kwr_vm_value(L, -1), closure);
    luaF_initupvals(L, closure);
}

/* The `pairs` of 1.0 gave closures of its own, for which `next` now serves. This is the number of
 * upvalues that the one named at `in` had, or 0 if it is another function. */
static int upvalues_of_iterator(kwr_lua_reader in) {
    uint64_t code = kwr_take_word(&in);
    if (code == kwr_lua_code_of("pairs", "iterator")) return 2;
    return code == kwr_lua_code_of("pairs", "counter");
}

static void make_native(kwr_lua_reader *in) {
    lua_State *L = in->L;
    if (upvalues_of_iterator(*in)) {
        kwr_take_word(in);
        lua_pushcfunction(L, kwr_lua_next);
        return;
    }
    const kwr_lua_native *native = kwr_graph_take_native(in);
    kwr_expect(in, native->upvalues > 0);
    lua_settop(L, lua_gettop(L) + native->upvalues);
    lua_pushcclosure(L, native->function, native->upvalues);
}

static void make_handle(kwr_lua_reader *in, const shell *read) {
    size_t length = 0;
    push_numbered(in, STRINGS, read->first);
    const char *name = lua_tolstring(in->L, -1, &length);
    kwr_lua_push_part(in->L, kwr_graph_class_named(in->L, name, length), read->second,
                      (int64_t)read->third);
}

static void make_objects(restore *work) {
    kwr_lua_reader *in = &work->parts[PART_SHELLS];
    const kwr_lua_reader *contents = &work->parts[PART_CONTENTS];
    lua_State *L = in->L;
    uint64_t room = (uint64_t)(contents->end - contents->at); /* A byte or more for each value. */
    for (uint32_t i = 1; i <= work->counts[PART_SHELLS]; i++) {
        shell read = take_shell(in);
        switch (read.kind) {
        case SHELL_TABLE:
            kwr_expect(in, read.first <= room && read.second <= room - read.first);
            room -= read.first + read.second;
            lua_createtable(L, (int)read.first, (int)read.second);
            break;
        case SHELL_CLOSURE: make_closure(in, read.first, read.second); break;
        case SHELL_NATIVE: make_native(in); break;
        case SHELL_HANDLE: make_handle(in, &read); break;
        case SHELL_DEAD_COROUTINE: lua_newthread(L); break;
        case SHELL_MAIN_COROUTINE: lua_pushthread(L); break;
        }

        const TValue *made = kwr_vm_value(L, -1);
        if (read.kind != SHELL_MAIN_COROUTINE && iscollectable(made))
            *kwr_lua_birth(gcvalue(made)) = read.birth;
        lua_rawseti(L, OBJECTS, i);
        lua_settop(L, OBJECT - 1);
    }
}

/* While they are empty, so that Lua never sees a __gc in one. */
static void attach_metatables(restore *work) {
    kwr_lua_reader *in = &work->parts[PART_METATABLES];
    for (uint32_t left = work->counts[PART_METATABLES]; left; left--) {
        kwr_expect(in, push_numbered(in, OBJECTS, kwr_take_count(in)) == LUA_TTABLE);
        kwr_expect(in, push_numbered(in, OBJECTS, kwr_take_count(in)) == LUA_TTABLE);
        lua_setmetatable(in->L, -2);
        lua_pop(in->L, 1);
    }
}

static void fill_table(kwr_lua_reader *in, const shell *read) {
    for (lua_Integer i = 1; i <= (lua_Integer)read->first; i++) {
        take_value(in);
        lua_rawseti(in->L, OBJECT, i);
    }
    for (uint64_t left = read->second; left; left--) {
        uint8_t tag = kwr_take_byte(in);
        take_tagged(in, tag);
        kwr_expect(in, tag != KWR_TAG_NIL && (tag != KWR_TAG_FLOAT || lua_rawequal(in->L, -1, -1)));
        take_value(in);
        lua_rawset(in->L, OBJECT);
    }
}

static void join_upvalue(kwr_lua_reader *in, int upvalue) {
    lua_State *L = in->L;
    uint64_t holder = kwr_take_count(in);
    int other = (int)(holder & 255);
    kwr_expect(in, push_numbered(in, OBJECTS, holder >> 8) == LUA_TFUNCTION &&
                       !lua_iscfunction(L, -1) && !lua_iscfunction(L, OBJECT) &&
                       lua_upvalueid(L, -1, other));
    lua_upvaluejoin(L, OBJECT, upvalue, -1, other);
    lua_pop(L, 1);
}

static void fill_function(kwr_lua_reader *in) {
    for (int i = 1; lua_upvalueid(in->L, OBJECT, i); i++) {
        uint8_t tag = kwr_take_byte(in);
        if (tag == TAG_SHARED) {
            join_upvalue(in, i);
        } else {
            take_tagged(in, tag);
            lua_setupvalue(in->L, OBJECT, i);
        }
    }
}

static void fill_objects(restore *work, kwr_lua_reader shells) {
    kwr_lua_reader *in = &work->parts[PART_CONTENTS];
    for (uint32_t i = 1; i <= work->counts[PART_SHELLS]; i++) {
        shell read = take_shell(&shells);
        if (read.kind == SHELL_NATIVE) {
            for (int unused = upvalues_of_iterator(shells); unused; unused--) take_value(in);
            kwr_take_word(&shells);
            lua_settop(in->L, OBJECT - 1);
        }

        int type = lua_rawgeti(in->L, OBJECTS, i);
        if (type == LUA_TTABLE) {
            fill_table(in, &read);
        } else if (type == LUA_TFUNCTION) {
            fill_function(in);
        } else if (type == LUA_TUSERDATA) {
            take_value(in);
            lua_setiuservalue(in->L, OBJECT, 1);
        }
        lua_settop(in->L, OBJECT - 1);
    }
}

static void find_parts(restore *work, kwr_lua_reader *in) {
    for (int part = 0; part < PARTS; part++) {
        uint64_t sizes = kwr_take_word(in);
        uint32_t size = (uint32_t)sizes;
        const uint8_t *bytes = kwr_take_bytes(in, size);
        work->parts[part] = (kwr_lua_reader){in->L, bytes, bytes + size, in->complaint};
        work->counts[part] = (uint32_t)(sizes >> 32);
        kwr_expect(in, size <= INT32_MAX && work->counts[part] <= size);
    }
}

/* 1.0 compiled "__mode" as "__Mode", to hide it from the collector. Gives whether one was there. */
static bool take_strings(restore *work) {
    kwr_lua_reader *in = &work->parts[PART_STRINGS];
    bool has_mode = false;
    for (uint32_t i = 1; i <= work->counts[PART_STRINGS]; i++) {
        kwr_take_string(in);
        if (lua_rawlen(in->L, -1) == strlen("__Mode") &&
            !strcmp(lua_tostring(in->L, -1), "__Mode")) {
            lua_pop(in->L, 1);
            lua_pushliteral(in->L, "__mode");
            has_mode = true;
        }
        lua_rawseti(in->L, STRINGS, i);
    }
    return has_mode;
}

void kwr_graph_take_version_1(kwr_graph_reader *reader) {
    kwr_lua_reader *in = &reader->in;
    restore work;
    reader->births = kwr_take_word(in);
    find_parts(&work, in);

    lua_createtable(in->L, (int)work.counts[PART_STRINGS], 0);
    lua_createtable(in->L, (int)work.counts[PART_SHELLS], 0);
    reader->sweeps.started = take_strings(&work);
    kwr_lua_reader shells = work.parts[PART_SHELLS];
    make_objects(&work);
    attach_metatables(&work);
    fill_objects(&work, shells);

    for (int part = 0; part < PARTS; part++)
        kwr_expect(in, work.parts[part].at == work.parts[part].end);
    push_numbered(in, OBJECTS, 1);
}

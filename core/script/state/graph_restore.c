/* Builds a new graph from the Lua section of a state, which may be damaged, and changes nothing in
 * the running one. All objects are made empty first, so that any can then refer to any other. */
#include "script/state/bytes.h"

/* On the stack. Each is a list, but for the chunks and factories that this state has used. */
enum { STRINGS = 2, OBJECTS, CHUNKS, FACTORIES, OBJECT };

static const char DAMAGED[] = "the scripts' part of the state is damaged";

typedef struct restore {
    kwr_lua_reader whole, parts[KWR_GRAPH_PARTS];
    uint32_t counts[KWR_GRAPH_PARTS];
} restore;

/* Pushes one of STRINGS or OBJECTS, and gives its type. */
static inline int push_numbered(kwr_lua_reader *in, int list, uint64_t number) {
    int type = lua_rawgeti(in->L, list, (lua_Integer)number);
    kwr_expect(in, type != LUA_TNIL);
    return type;
}

static const kwr_lua_native *take_native(kwr_lua_reader *in, bool with_upvalues) {
    const kwr_lua_native *native = kwr_lua_native_coded(kwr_script_of(in->L), kwr_take_word(in));
    if (!native) kwr_lua_error(in->L, "the state holds a function that this Kawara does not have");
    kwr_expect(in, (native->upvalues > 0) == with_upvalues);
    return native;
}

KWR_INLINE void take_tagged(kwr_lua_reader *in, uint8_t tag) {
    if (tag == KWR_TAG_STRING) push_numbered(in, STRINGS, kwr_take_count(in));
    else if (tag == KWR_TAG_OBJECT) push_numbered(in, OBJECTS, kwr_take_count(in));
    else if (tag == KWR_TAG_NATIVE) lua_pushcfunction(in->L, take_native(in, false)->function);
    else kwr_take_scalar(in, tag);
}

static inline void take_value(kwr_lua_reader *in) { take_tagged(in, kwr_take_byte(in)); }

/* What a shell's record says, past its kind and birth. */
typedef struct shell {
    kwr_shell kind;
    uint64_t birth, first, second, third;
} shell;

static shell take_shell(kwr_lua_reader *in) {
    shell read = {.kind = kwr_take_byte(in)};
    read.birth = kwr_take_word(in);
    kwr_expect(in, read.kind <= KWR_SHELL_MAIN_COROUTINE);
    if (read.kind == KWR_SHELL_NATIVE || read.kind > KWR_SHELL_HANDLE) return read;
    read.first = kwr_take_count(in);
    read.second = read.kind == KWR_SHELL_HANDLE ? kwr_take_word(in) : kwr_take_count(in);
    if (read.kind == KWR_SHELL_HANDLE) read.third = kwr_take_count(in);
    return read;
}

static void make_closure(kwr_lua_reader *in, uint64_t source, uint64_t number) {
    lua_State *L = in->L;
    kwr_expect(in, source <= INT32_MAX && number <= INT32_MAX);
    lua_Integer key = (lua_Integer)(source << 32 | number);
    if (lua_rawgeti(L, FACTORIES, key) == LUA_TNIL) {
        push_numbered(in, STRINGS, source);
        kwr_expect(in, kwr_lua_push_factory(L, -1, (uint32_t)number, CHUNKS));
        lua_pushvalue(L, -1);
        lua_rawseti(L, FACTORIES, key);
    }
    lua_call(L, 0, 1);
}

static void make_native(kwr_lua_reader *in) {
    const kwr_lua_native *native = take_native(in, true);
    lua_settop(in->L, lua_gettop(in->L) + native->upvalues);
    lua_pushcclosure(in->L, native->function, native->upvalues);
}

static void make_handle(kwr_lua_reader *in, const shell *read) {
    const kwr_script *script = kwr_script_of(in->L);
    push_numbered(in, STRINGS, read->first);
    const char *name = lua_tostring(in->L, -1);
    for (uint32_t i = 0; i < script->classes.count; i++) {
        const kwr_lua_class *type = script->classes.items[i];
        if (type->name[0] != name[0] || strcmp(type->name, name) != 0) continue;
        kwr_lua_push_part(in->L, type, read->second, (int64_t)read->third);
        return;
    }
    kwr_lua_error(in->L, "the state holds a %s, which this Kawara does not have", name);
}

static void make_objects(restore *work) {
    kwr_lua_reader *in = &work->parts[KWR_GRAPH_SHELLS];
    const kwr_lua_reader *contents = &work->parts[KWR_GRAPH_CONTENTS];
    lua_State *L = in->L;
    uint64_t room = (uint64_t)(contents->end - contents->at); /* A byte or more for each value. */
    for (uint32_t i = 1; i <= work->counts[KWR_GRAPH_SHELLS]; i++) {
        shell read = take_shell(in);
        switch (read.kind) {
        case KWR_SHELL_TABLE:
            kwr_expect(in, read.first <= room && read.second <= room - read.first);
            room -= read.first + read.second;
            lua_createtable(L, (int)read.first, (int)read.second);
            break;
        case KWR_SHELL_CLOSURE: make_closure(in, read.first, read.second); break;
        case KWR_SHELL_NATIVE: make_native(in); break;
        case KWR_SHELL_HANDLE: make_handle(in, &read); break;
        case KWR_SHELL_DEAD_COROUTINE: lua_newthread(L); break;
        case KWR_SHELL_MAIN_COROUTINE: lua_pushthread(L); break;
        }
        if (read.kind != KWR_SHELL_MAIN_COROUTINE) *kwr_lua_birth(L, -1) = read.birth;
        lua_rawseti(L, OBJECTS, i);
        lua_settop(L, OBJECT - 1);
    }
}

/* While they are empty, so that Lua never sees a __gc in one. */
static void attach_metatables(restore *work) {
    kwr_lua_reader *in = &work->parts[KWR_GRAPH_METATABLES];
    for (uint32_t left = work->counts[KWR_GRAPH_METATABLES]; left; left--) {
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
        if (tag == KWR_TAG_SHARED) {
            join_upvalue(in, i);
        } else {
            take_tagged(in, tag);
            lua_setupvalue(in->L, OBJECT, i);
        }
    }
}

static void fill_objects(restore *work, kwr_lua_reader shells) {
    kwr_lua_reader *in = &work->parts[KWR_GRAPH_CONTENTS];
    for (uint32_t i = 1; i <= work->counts[KWR_GRAPH_SHELLS]; i++) {
        shell read = take_shell(&shells);
        if (read.kind == KWR_SHELL_NATIVE) kwr_take_word(&shells);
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

static void find_parts(restore *work) {
    kwr_lua_reader *in = &work->whole;
    if (kwr_take_count(in) != KWR_GRAPH_VERSION)
        kwr_lua_error(in->L, "this state needs a newer Kawara");
    kwr_script_of(in->L)->staged_births = kwr_take_word(in);
    for (int part = 0; part < KWR_GRAPH_PARTS; part++) {
        uint64_t sizes = kwr_take_word(in);
        uint32_t size = (uint32_t)sizes;
        const uint8_t *bytes = kwr_take_bytes(in, size);
        work->parts[part] = (kwr_lua_reader){in->L, bytes, bytes + size, DAMAGED};
        work->counts[part] = (uint32_t)(sizes >> 32);
        kwr_expect(in, size <= INT32_MAX && work->counts[part] <= size);
    }
}

static int read_graph(lua_State *L) {
    restore *work = lua_touserdata(L, 1);
    find_parts(work);
    lua_createtable(L, (int)work->counts[KWR_GRAPH_STRINGS], 0);
    lua_createtable(L, (int)work->counts[KWR_GRAPH_SHELLS], 0);
    lua_newtable(L);
    lua_newtable(L);
    for (uint32_t i = 1; i <= work->counts[KWR_GRAPH_STRINGS]; i++) {
        kwr_take_string(&work->parts[KWR_GRAPH_STRINGS]);
        lua_rawseti(L, STRINGS, i);
    }
    kwr_lua_reader shells = work->parts[KWR_GRAPH_SHELLS];
    make_objects(work);
    attach_metatables(work);
    fill_objects(work, shells);

    kwr_lua_reader *in = &work->whole;
    kwr_expect(in, in->at == in->end && push_numbered(in, OBJECTS, 1) == LUA_TTABLE);
    for (int part = 0; part < KWR_GRAPH_PARTS; part++)
        kwr_expect(in, work->parts[part].at == work->parts[part].end);
    for (int entry = KWR_ROOT_GLOBALS; entry <= KWR_ROOT_KAWARA; entry++)
        kwr_expect(in, lua_rawgeti(L, OBJECT, entry) == LUA_TTABLE);
    lua_settop(L, OBJECT);
    lua_rawseti(L, LUA_REGISTRYINDEX, KWR_LUA_STAGED);
    lua_settop(L, CHUNKS);
    lua_rawseti(L, LUA_REGISTRYINDEX, KWR_LUA_CHUNKS);
    return 0;
}

kwr_status kwr_script_stage(kwr_script *script, const void *section, size_t size) {
    restore work = {.whole = {script->main, section, (const uint8_t *)section + size, DAMAGED}};
    return kwr_script_try(script, read_graph, &work, KWR_ERR_FORMAT);
}

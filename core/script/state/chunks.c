/* Scripts as functions that a state can name without holding any bytecode.
 *
 * A chunk is compiled from text and dumped. In the dump each function's last line, which nothing
 * else uses, becomes its number, and lua_getinfo then tells both chunk and number of any closure.
 * A factory is that function inside a two-instruction one that closes over fresh upvalues. Only
 * dumps made here are ever read or loaded. */
#include "script/script.h"

#include "formats/files.h"

enum {
    HEADER_SIZE = 15 + sizeof(lua_Integer) + sizeof(lua_Number),
    TAG_INTEGER = 3,
    TAG_FLOAT = 19,
    OP_RETURN = 70,
    OP_CLOSURE = 79
};

/* A chunk is a table with the numbered dump at 0, then these for each function. */
enum { SPAN_START = 1, SPAN_UPVALUES, SPAN_END, SPAN_FACTORY, SPAN_FIELDS = SPAN_FACTORY };

typedef struct numbering {
    lua_State *L;
    int chunk;
    const uint8_t *at;
    luaL_Buffer out;
    lua_Integer functions;
} numbering;

/* Seven bits a byte, highest first; the last byte has its top bit set. */
static size_t read_size(const uint8_t **at) {
    size_t size = 0;
    do size = size << 7 | (**at & 0x7f);
    while (!(*(*at)++ & 0x80));
    return size;
}

static void add_size(luaL_Buffer *out, size_t size) {
    int shift = 0;
    while (size >> shift > 0x7f) shift += 7;
    for (; shift; shift -= 7) luaL_addchar(out, (char)(size >> shift & 0x7f));
    luaL_addchar(out, (char)(size | 0x80));
}

static void copy_bytes(numbering *work, size_t count) {
    luaL_addlstring(&work->out, (const char *)work->at, count);
    work->at += count;
}

static size_t copy_size(numbering *work) {
    size_t size = read_size(&work->at);
    add_size(&work->out, size);
    return size;
}

/* Its size counts a terminator that is left out. */
static void copy_string(numbering *work, bool is_constant) {
    size_t size = copy_size(work);
    if (is_constant && size == sizeof "__mode" && memcmp(work->at, "__mode", size - 1) == 0) {
        luaL_addstring(&work->out, KWR_LUA_WEAK_MARK);
        work->at += size - 1;
    } else if (size) {
        copy_bytes(work, size - 1);
    }
}

static void copy_constants(numbering *work) {
    for (size_t left = copy_size(work); left; left--) {
        uint8_t tag = *work->at;
        copy_bytes(work, 1);
        if (tag == TAG_INTEGER) copy_bytes(work, sizeof(lua_Integer));
        else if (tag == TAG_FLOAT) copy_bytes(work, sizeof(lua_Number));
        else if ((tag & 15) == LUA_TSTRING) copy_string(work, true);
    }
}

static void copy_debug_information(numbering *work) {
    copy_bytes(work, copy_size(work));
    for (size_t left = copy_size(work) * 2; left; left--) copy_size(work);
    for (size_t left = copy_size(work); left; left--) {
        copy_string(work, false);
        copy_size(work);
        copy_size(work);
    }
    for (size_t left = copy_size(work); left; left--) copy_string(work, false);
}

static void mark_place(numbering *work, lua_Integer number, int field) {
    lua_pushinteger(work->L, (lua_Integer)luaL_bufflen(&work->out));
    lua_rawseti(work->L, work->chunk, number * SPAN_FIELDS + field);
}

static void number_function(numbering *work) {
    lua_Integer number = work->functions++;
    mark_place(work, number, SPAN_START);
    /* With no source of its own, a function takes that of the factory around it. */
    size_t source_size = read_size(&work->at);
    work->at += source_size ? source_size - 1 : 0;
    add_size(&work->out, 0);
    copy_size(work);
    read_size(&work->at);
    add_size(&work->out, (size_t)number);
    copy_bytes(work, 3);
    copy_bytes(work, copy_size(work) * sizeof(uint32_t));
    copy_constants(work);
    mark_place(work, number, SPAN_UPVALUES);
    copy_bytes(work, copy_size(work) * 3);
    for (size_t left = copy_size(work); left; left--) number_function(work);
    copy_debug_information(work);
    mark_place(work, number, SPAN_END);
}

typedef struct dump {
    luaL_Buffer bytes;
    bool started;
} dump;

/* lua_dump wants its function on top of the stack when it starts, so the buffer comes later. */
static int add_to_dump(lua_State *L, const void *bytes, size_t size, void *user) {
    dump *out = user;
    if (!out->started) luaL_buffinit(L, &out->bytes);
    out->started = true;
    luaL_addlstring(&out->bytes, bytes, size);
    return 0;
}

/* Replaces the function on top of the stack with its chunk. */
static void number_chunk(lua_State *L) {
    int function = lua_gettop(L);
    dump plain = {.started = false};
    lua_dump(L, add_to_dump, &plain, false);
    luaL_pushresult(&plain.bytes);
    numbering work = {L, function, (const uint8_t *)lua_tostring(L, -1), .functions = 0};
    if (memcmp(work.at, LUA_SIGNATURE "\x54\0", 6) != 0)
        kwr_lua_error(L, "this Lua library does not have the bytecode format of Lua 5.4");
    lua_newtable(L);
    lua_replace(L, function);
    luaL_buffinit(L, &work.out);
    copy_bytes(&work, HEADER_SIZE);
    work.at++;
    number_function(&work);
    luaL_pushresult(&work.out);
    lua_rawseti(L, function, 0);
    lua_settop(L, function);
}

static int push_bytes(lua_State *L) {
    const kwr_bytes *bytes = lua_touserdata(L, 1);
    lua_pushlstring(L, bytes->data, bytes->size);
    return 1;
}

const char *kwr_lua_push_file(lua_State *L, const char *path, bool is_text, size_t *size) {
    kwr_script *script = kwr_script_of(L);
    kwr_bytes bytes = {0};
    kwr_lua_check(L, (is_text ? kwr_file_read_text : kwr_file_read_all)(
                         script->engine, path, script->memory_limit, &bytes));
    lua_pushcfunction(L, push_bytes);
    lua_pushlightuserdata(L, &bytes);
    int result = lua_pcall(L, 1, 1, 0);
    kwr_free(script->engine, bytes.data);
    if (result != LUA_OK) lua_error(L);
    return lua_tolstring(L, -1, size);
}

/* Pushes the chunk of the source at that index, or a syntax error. */
static bool push_chunk(lua_State *L, int source_index) {
    size_t size = 0;
    const char *source = lua_tolstring(L, source_index, &size), *text = source + size;
    int result = lua_gettop(L) + 1;
    if (source[0] == '@') {
        text = kwr_lua_push_file(L, source + 1, true, &size);
        size_t skipped = text[0] == '#' ? strcspn(text, "\n") : 0;
        text += skipped;
        size -= skipped;
    } else {
        size -= strlen(source) + (strlen(source) < size);
        text -= size;
    }
    bool compiled = luaL_loadbufferx(L, text, size, source, "t") == LUA_OK;
    if (compiled) number_chunk(L);
    lua_copy(L, -1, result);
    lua_settop(L, result);
    return compiled;
}

static size_t place_of(lua_State *L, int chunk, lua_Integer number, int field) {
    lua_rawgeti(L, chunk, number * SPAN_FIELDS + field);
    size_t place = (size_t)lua_tointeger(L, -1);
    lua_pop(L, 1);
    return place;
}

/* Up to the function that it holds. Its parameters, all nil, become that function's upvalues. */
static void begin_factory(luaL_Buffer *out, const char *source, size_t source_size,
                          size_t upvalues) {
    const uint32_t code[] = {OP_CLOSURE, OP_RETURN | 1 << 15 /* close them */ | 2 << 16};
    luaL_addchar(out, 0); /* It has no upvalues itself. */
    add_size(out, source_size + 1);
    luaL_addlstring(out, source, source_size);
    luaL_addlstring(out, "\x80\x80", 2); /* Its lines. */
    luaL_addchar(out, (char)upvalues);
    luaL_addchar(out, 0); /* No `...`. */
    luaL_addchar(out, (char)(upvalues < 2 ? 2 : upvalues));
    add_size(out, KWR_COUNT(code));
    luaL_addlstring(out, (const char *)code, sizeof code);
    luaL_addlstring(out, "\x80\x80\x81", 3); /* No constants, no upvalues, one function. */
}

static void make_factory(lua_State *L, int source_index, int chunk, lua_Integer number) {
    size_t start = place_of(L, chunk, number, SPAN_START), source_size = 0;
    size_t end = place_of(L, chunk, number, SPAN_END);
    size_t upvalues_at = place_of(L, chunk, number, SPAN_UPVALUES);
    const char *source = lua_tolstring(L, source_index, &source_size);
    lua_rawgeti(L, chunk, 0);
    const char *numbered = lua_tostring(L, -1);
    const uint8_t *upvalue = (const uint8_t *)numbered + upvalues_at;
    size_t upvalues = read_size(&upvalue);
    upvalues_at = (size_t)((const char *)upvalue - numbered);

    luaL_Buffer out;
    luaL_buffinit(L, &out);
    luaL_addlstring(&out, numbered, HEADER_SIZE);
    begin_factory(&out, source, source_size, upvalues);
    luaL_addlstring(&out, numbered + start, upvalues_at - start);
    for (size_t i = 0; i < upvalues; i++, upvalues_at += 3)
        luaL_addlstring(&out, (const char[]){1 /* on the stack */, (char)i, 0}, 3);
    luaL_addlstring(&out, numbered + upvalues_at, end - upvalues_at);
    luaL_addlstring(&out, "\x80\x80\x80\x80", 4); /* No debug information. */
    if (luaL_loadbufferx(L, luaL_buffaddr(&out), luaL_bufflen(&out), "=factory", "b") != LUA_OK)
        lua_error(L);
    lua_rawseti(L, chunk, number * SPAN_FIELDS + SPAN_FACTORY);
    luaL_pushresult(&out);
    lua_pop(L, 2);
    lua_rawgeti(L, chunk, number * SPAN_FIELDS + SPAN_FACTORY);
}

bool kwr_lua_compile(lua_State *L, int source) {
    source = lua_absindex(L, source);
    if (!push_chunk(L, source)) return false;
    make_factory(L, source, lua_gettop(L), 0);
    lua_call(L, 0, 1);
    lua_remove(L, -2);
    lua_pushglobaltable(L);
    lua_setupvalue(L, -2, 1);
    return true;
}

static void push_cached_chunk(lua_State *L, int source, int used) {
    lua_pushvalue(L, source);
    if (lua_rawget(L, used) == LUA_TTABLE) return;
    lua_pop(L, 1);
    lua_rawgeti(L, LUA_REGISTRYINDEX, KWR_LUA_CHUNKS);
    lua_pushvalue(L, source);
    if (lua_rawget(L, -2) != LUA_TTABLE && !push_chunk(L, source)) lua_error(L);
    lua_pushvalue(L, source);
    lua_pushvalue(L, -2);
    lua_rawset(L, used);
}

bool kwr_lua_push_factory(lua_State *L, int source, uint32_t number, int used) {
    int result = lua_gettop(L) + 1;
    source = lua_absindex(L, source);
    push_cached_chunk(L, source, used);
    int chunk = lua_gettop(L);
    if (!place_of(L, chunk, number, SPAN_START)) return false;
    if (lua_rawgeti(L, chunk, (lua_Integer)number * SPAN_FIELDS + SPAN_FACTORY) == LUA_TNIL)
        make_factory(L, source, chunk, number);
    lua_copy(L, -1, result);
    lua_settop(L, result);
    return true;
}

/* Scripts as functions that a state can name without holding any bytecode.
 *
 * A chunk is compiled from text, and its functions are numbered in the order in which they begin.
 * Each also gets the chunk's source, which says where the text is. A restore compiles that text
 * again and makes closures of the functions with the same numbers. */
#include "formats/files.h"
#include "script/state/graph.h"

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

typedef struct numbering {
    lua_State *L;
    TString *source;
    uint32_t count;
    bool names_mode; /* Some function has the constant "__mode". */
} numbering;

/* The compiler has limited how deep functions nest. */
static void number_functions(numbering *work, Proto *function) {
    function->kwr_index = work->count++;
    function->source = work->source;
    luaC_objbarrier(work->L, function, work->source);

    /* A coroutine's place in a function means nothing if another Lua compiles it otherwise. */
    uint32_t hash = function->maxstacksize;
    for (int i = 0; i < function->sizecode; i++)
        hash = (hash ^ function->code[i]) * 0x01000193U + (hash >> 24);
    function->kwr_code_hash = hash;

    for (int i = 0; i < function->sizek; i++)
        if (ttisshrstring(&function->k[i]) &&
            tsvalue(&function->k[i]) == G(work->L)->tmname[TM_MODE])
            work->names_mode = true;
    for (int i = 0; i < function->sizep; i++) number_functions(work, function->p[i]);
}

/* Pushes the main function of a chunk, or a syntax error. */
static bool compile(numbering *work) {
    lua_State *L = work->L;
    size_t size = tsslen(work->source);
    const char *source = getstr(work->source), *text = source + size;
    int result = lua_gettop(L) + 1;

    if (source[0] == '@') {
        /* A first line such as "#!/usr/bin/lua" is skipped, but for its end. */
        text = kwr_lua_push_file(L, source + 1, true, &size);
        size_t skipped = text[0] == '#' ? strcspn(text, "\n") : 0;
        text += skipped;
        size -= skipped;
    } else {
        size -= strlen(source) + (strlen(source) < size);
        text -= size;
    }

    bool compiled = luaL_loadbufferx(L, text, size, source, "t") == LUA_OK;
    if (compiled) number_functions(work, getproto(kwr_vm_value(L, -1)));
    lua_copy(L, -1, result);
    lua_settop(L, result);
    return compiled;
}

bool kwr_lua_compile(lua_State *L, int source) {
    numbering work = {.L = L, .source = tsvalue(kwr_vm_value(L, source))};
    bool compiled = compile(&work);

    /* A table can become weak by a plain assignment to its metatable, which nothing would notice.
     */
    if (work.names_mode) kwr_lua_start_sweeping(L);
    return compiled;
}

static Proto *main_function_of(lua_State *L, TString *source, int used) {
    const TValue *known = luaH_getstr(hvalue(kwr_vm_value(L, used)), source);
    if (!isempty(known)) return getproto(known);

    TValue key;
    setsvalue(L, &key, source);
    kwr_vm_push(L, &key);
    lua_rawgeti(L, LUA_REGISTRYINDEX, KWR_LUA_CHUNKS);
    kwr_vm_push(L, &key);
    if (lua_rawget(L, -2) == LUA_TNIL) {
        lua_pop(L, 1);
        if (!compile(&(numbering){.L = L, .source = source})) lua_error(L);
    }

    Proto *function = getproto(kwr_vm_value(L, -1));
    lua_remove(L, -2);
    lua_rawset(L, used);
    return function;
}

Proto *kwr_lua_find_function(lua_State *L, TString *source, uint64_t index, int used) {
    Proto *function = main_function_of(L, source, used);
    while (function->kwr_index != index) {
        /* It is in the last inner function that does not begin after it. */
        int low = 0, high = function->sizep;
        while (low < high) {
            int middle = (low + high) / 2;
            if (function->p[middle]->kwr_index <= index) low = middle + 1;
            else high = middle;
        }
        if (low == 0) return NULL;
        function = function->p[low - 1];
    }
    return function;
}

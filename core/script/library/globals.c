/* The globals that scripts start with. They are picked one by one, so nothing that a later Lua adds
 * gets in, and whatever would differ from run to run is replaced. */
#include "script/script.h"

#include "base/text.h"
#include "script/vm/inside.h"

#include <lualib.h>

void kwr_lua_borrow(lua_State *L, lua_CFunction open, const char *owner, const char *names) {
    lua_pushcfunction(L, open);
    lua_call(L, 0, 1);
    lua_newtable(L);
    for (size_t length = 0; *names; names += length + (names[length] == ' ')) {
        length = strcspn(names, " ");
        const char *name = lua_pushlstring(L, names, length);
        if (lua_getfield(L, -3, name) == LUA_TFUNCTION)
            kwr_lua_add_native(L, owner, name, lua_tocfunction(L, -1), 0);
        lua_rawset(L, -3);
    }
}

lua_CFunction kwr_lua_stock_function(lua_State *L, const char *name) {
    lua_getfield(L, -2, name);
    lua_CFunction function = lua_tocfunction(L, -1);
    lua_pop(L, 1);
    return function;
}

const char *kwr_lua_push_identity(lua_State *L, int index) {
    uint64_t identity = lua_type(L, index) == LUA_TSTRING
                            ? kwr_hash(lua_tostring(L, index), (size_t)lua_rawlen(L, index), 0)
                            : kwr_lua_identity(L, kwr_vm_value(L, index));
    char text[20];
    kwr_format_text(text, sizeof text, "0x%08llx", (unsigned long long)identity);
    return lua_pushstring(L, text);
}

const char *kwr_lua_describe(lua_State *L, int index, size_t *length) {
    int type = lua_type(L, index), top = lua_gettop(L);
    index = lua_absindex(L, index);
    if (type <= LUA_TSTRING || luaL_getmetafield(L, index, "__tostring") != LUA_TNIL) {
        lua_settop(L, top);
        luaL_tolstring(L, index, NULL);
    } else {
        bool named = luaL_getmetafield(L, index, "__name") == LUA_TSTRING;
        const char *name = named ? lua_tostring(L, -1) : lua_typename(L, type);
        lua_pushfstring(L, "%s: %s", name, kwr_lua_push_identity(L, index));
        lua_replace(L, top + 1);
        lua_settop(L, top + 1);
    }
    return lua_tolstring(L, -1, length);
}

static int to_string(lua_State *L) {
    luaL_checkany(L, 1);
    kwr_lua_describe(L, 1, NULL);
    return 1;
}

/* The engine's own messages have a fixed size, so this goes straight to the host. */
void kwr_lua_log(lua_State *L, const char *text, size_t length) {
    const kwr_engine_desc *host = &kwr_lua_engine(L)->desc;
    char *printable = memcpy(kwr_lua_scratch(L, length + 1, 1), text, length);
    for (size_t i = 0; i < length; i++)
        if (printable[i] == '\0') printable[i] = '?';
    kwr_text_make_printable(printable, true);

    if (host->logger) host->logger(host->user, KWR_LOG_INFO, printable);
    lua_pop(L, 1);
}

static int print(lua_State *L) {
    int count = lua_gettop(L);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1) luaL_addchar(&line, '\t');
        kwr_lua_describe(L, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    kwr_lua_log(L, lua_tostring(L, -1), (size_t)lua_rawlen(L, -1));
    return 0;
}

static int set_metatable(lua_State *L) {
    if (lua_istable(L, 2)) {
        Table *metatable = hvalue(kwr_vm_value(L, 2));
        if (fasttm(L, metatable, TM_GC))
            kwr_lua_error(L, "__gc is not allowed, as replays and save states could not repeat it");
        if (fasttm(L, metatable, TM_MODE)) kwr_lua_start_sweeping(L);
    }

    /* Lua's own gives back the table, and is the one write that passes no barrier. */
    kwr_script_of(L)->stock.setmetatable(L);
    kwr_vm_note_write(L, gcvalue(kwr_vm_value(L, 1)));
    return 1;
}

/* Lua's collector runs differently in every run, so scripts see and steer only the sweeps. Asking
 * for a step does nothing, as games ask in every frame and a sweep is not done in parts. */
static int collect_garbage(lua_State *L) {
    static const char *const options[] = {"collect",     "count",        "step", "isrunning",
                                          "incremental", "generational", "stop", "restart",
                                          "setpause",    "setstepmul",   NULL};
    enum { COLLECT, COUNT, STEP, IS_RUNNING, INCREMENTAL, GENERATIONAL };
    const kwr_lua_sweeps *sweeps = &kwr_script_of(L)->sweeps;
    int option = luaL_checkoption(L, 1, "collect", options);
    if (option == COLLECT || (option == COUNT && !sweeps->live_bytes)) kwr_vm_sweep(L);

    if (option == COUNT)
        lua_pushnumber(L, (double)(sweeps->live_bytes + kwr_vm_ledger_of(L)->fresh_bytes) / 1024);
    else if (option == STEP || option == IS_RUNNING) lua_pushboolean(L, true);
    else if (option == INCREMENTAL || option == GENERATIONAL) lua_pushliteral(L, "incremental");
    else lua_pushinteger(L, 0);
    return 1;
}

/* Lists the function that `name`, in the table on top of the stack, gives for a `for` loop. */
static void list_iterator(lua_State *L, const char *name, bool lax) {
    lua_getfield(L, -1, name);
    lua_pushliteral(L, "");
    lua_pushboolean(L, lax);
    lua_call(L, 2, 1);
    kwr_lua_add_native(L, name, lax ? "lax iterator" : "iterator", lua_tocfunction(L, -1), 0);
    lua_pop(L, 1);
}

static void open_utf8(lua_State *L) {
    kwr_lua_borrow(L, luaopen_utf8, "utf8", "char charpattern codepoint codes len offset");
    list_iterator(L, "codes", false);
    list_iterator(L, "codes", true);
}

static void add_libraries(lua_State *L) {
    static const struct {
        const char *name;
        void (*open)(lua_State *L);
    } libraries[] = {{"coroutine", kwr_lua_open_coroutine},
                     {"debug", kwr_lua_open_debug},
                     {"io", kwr_lua_open_io},
                     {"math", kwr_lua_open_math},
                     {"os", kwr_lua_open_os},
                     {"string", kwr_lua_open_string},
                     {"table", kwr_lua_open_table},
                     {"utf8", open_utf8},
                     {"kawara", kwr_lua_open_modules}};
    int globals = lua_gettop(L);
    kwr_lua_push_store(L, "package");
    lua_getfield(L, -1, "loaded");
    for (size_t i = 0; i < KWR_COUNT(libraries); i++) {
        libraries[i].open(L);
        lua_pushvalue(L, -1);
        lua_setfield(L, globals, libraries[i].name);
        lua_setfield(L, globals + 2, libraries[i].name);
        lua_settop(L, globals + 2);
    }

    lua_pushvalue(L, globals);
    lua_setfield(L, globals + 2, "_G");
    lua_pushvalue(L, globals + 1);
    lua_setfield(L, globals + 2, "package");
    lua_settop(L, globals);
}

void kwr_lua_open_globals(lua_State *L) {
    static const luaL_Reg replacements[] = {
        {"collectgarbage", collect_garbage},
        {"print", print},
        {"setmetatable", set_metatable},
        {"tostring", to_string},
        {0},
    };
    kwr_lua_borrow(L, luaopen_base, "",
                   "_VERSION assert error getmetatable ipairs rawequal rawget rawlen rawset "
                   "select tonumber type");
    kwr_script_of(L)->stock.setmetatable = kwr_lua_stock_function(L, "setmetatable");
    list_iterator(L, "ipairs", false);
    kwr_lua_add_functions(L, "", replacements);
    kwr_lua_add_traversal(L);
    kwr_lua_add_protected_calls(L);
    kwr_lua_add_loading(L);
    add_libraries(L);
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "_G");
}

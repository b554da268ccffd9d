/* The globals that scripts start with. They are picked one by one, so nothing that a later Lua adds
 * gets in, and whatever would differ from run to run is replaced. */
#include "script/script.h"

#include "base/text.h"

#include <lualib.h>
#include <math.h>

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
    char text[20];
    kwr_format_text(text, sizeof text, "0x%08llx",
                    (unsigned long long)kwr_lua_key_of(L, index).order);
    return lua_pushstring(L, text);
}

const char *kwr_lua_describe(lua_State *L, int index, size_t *length) {
    int type = lua_type(L, index), top = lua_gettop(L);
    index = lua_absindex(L, index);
    if (type == LUA_TNUMBER && isnan(lua_tonumber(L, index))) {
        lua_pushliteral(L, "nan"); /* Its sign depends on the CPU. */
    } else if (type <= LUA_TSTRING || luaL_getmetafield(L, index, "__tostring") != LUA_TNIL) {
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
    kwr_log(kwr_lua_engine(L), KWR_LOG_INFO, "%s", lua_tostring(L, -1));
    return 0;
}

static bool has_raw_field(lua_State *L, int table, const char *name) {
    lua_pushstring(L, name);
    bool found = lua_rawget(L, table) != LUA_TNIL;
    lua_pop(L, 1);
    return found;
}

static void warn_of_weak_table(lua_State *L) {
    kwr_script *script = kwr_script_of(L);
    script->warned_of_weak = true;
    luaL_where(L, 1);
    kwr_log(script->engine, KWR_LOG_WARNING,
            "%s__mode has no effect: entries stay until they are set to nil", lua_tostring(L, -1));
    lua_pop(L, 1);
}

/* When the collector runs differs from run to run, so nothing may depend on it. */
static int set_metatable(lua_State *L) {
    kwr_script *script = kwr_script_of(L);
    if (lua_istable(L, 2)) {
        if (has_raw_field(L, 2, "__gc"))
            kwr_lua_error(L, "__gc is not allowed, as replays and save states could not repeat it");
        /* Only a name that was put together at run time can be the real one. */
        if (has_raw_field(L, 2, "__mode")) {
            lua_pushliteral(L, "__mode");
            lua_pushnil(L);
            lua_rawset(L, 2);
        }
        if (!script->warned_of_weak && kwr_game_developing(script->game) &&
            has_raw_field(L, 2, KWR_LUA_WEAK_MARK))
            warn_of_weak_table(L);
    }
    return script->stock.setmetatable(L);
}

static int collect_garbage(lua_State *L) {
    lua_pushinteger(L, 0);
    return 1;
}

/* Lua runs a message handler with the hook switched off, where the watchdog could not stop it. */
static int handle_unless_doomed(lua_State *L) {
    if (kwr_script_of(L)->doomed) return 1;
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, 1, 1);
    return 1;
}

static int call_with_handler(lua_State *L) {
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 2);
    lua_pushcclosure(L, handle_unless_doomed, 1);
    lua_replace(L, 2);
    return kwr_script_of(L)->stock.xpcall(L);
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
                     {"math", kwr_lua_open_math},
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
    lua_settop(L, globals);
}

void kwr_lua_open_globals(lua_State *L) {
    static const luaL_Reg replacements[] = {
        {"collectgarbage", collect_garbage}, {"print", print},
        {"setmetatable", set_metatable},     {"tostring", to_string},
        {"xpcall", call_with_handler},       {0},
    };
    kwr_lua_borrow(L, luaopen_base, "",
                   "_VERSION assert error getmetatable ipairs pcall rawequal rawget rawlen rawset "
                   "select tonumber type");
    kwr_script_of(L)->stock.setmetatable = kwr_lua_stock_function(L, "setmetatable");
    kwr_script_of(L)->stock.xpcall = kwr_lua_stock_function(L, "xpcall");
    list_iterator(L, "ipairs", false);
    kwr_lua_add_functions(L, "", replacements);
    kwr_lua_add_traversal(L);
    kwr_lua_add_loading(L);
    add_libraries(L);
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "_G");
}

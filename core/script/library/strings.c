/* Lua's string library, without addresses, bytecode or repeats that never end. */
#include "script/script.h"

#include <lualib.h>

/* Gives %s and %p their text here, where Lua would put an address. */
static int format(lua_State *L) {
    size_t size = 0;
    const char *text = luaL_checklstring(L, 1, &size);
    int count = lua_gettop(L), argument = 1;
    char *changed = NULL;
    for (size_t at = 0; at < size && argument < count; at++) {
        if (text[at] != '%' || text[++at] == '%') continue;
        at += strspn(text + at, "-+ #.0123456789");
        int type = lua_type(L, ++argument);
        if (text[at] == 'p') {
            if (!changed) changed = memcpy(kwr_lua_scratch(L, size + 1, 1), text, size);
            changed[at] = 's';
            if (type >= LUA_TSTRING) kwr_lua_push_identity(L, argument);
            else lua_pushliteral(L, "(null)");
            lua_replace(L, argument);
        } else if (text[at] == 's' && type != LUA_TSTRING) {
            kwr_lua_describe(L, argument, NULL);
            lua_replace(L, argument);
        }
    }
    if (changed) {
        lua_pushlstring(L, changed, size);
        lua_replace(L, 1);
        lua_settop(L, count);
    }
    return kwr_script_of(L)->stock.format(L);
}

static int repeat(lua_State *L) {
    size_t length = 0, separator = 0;
    luaL_checklstring(L, 1, &length);
    lua_Integer times = luaL_checkinteger(L, 2);
    luaL_optlstring(L, 3, "", &separator);
    if (times <= 0 || length + separator == 0) return lua_pushliteral(L, ""), 1;
    kwr_lua_need_memory(L, times > INT32_MAX ? UINT64_MAX : (uint64_t)times * (length + separator));
    return kwr_script_of(L)->stock.rep(L);
}

/* Strings find their methods in our table, and keep Lua's arithmetic on numerals. */
static void adopt_metatable(lua_State *L) {
    lua_pushliteral(L, "");
    lua_getmetatable(L, -1);
    lua_pushvalue(L, -3);
    lua_setfield(L, -2, "__index");
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        if (lua_iscfunction(L, -1))
            kwr_lua_add_native(L, "string", lua_tostring(L, -2), lua_tocfunction(L, -1), 0);
    lua_pop(L, 2);
}

void kwr_lua_open_string(lua_State *L) {
    static const luaL_Reg functions[] = {{"format", format}, {"rep", repeat}, {0}};
    kwr_lua_borrow(L, luaopen_string, "string",
                   "byte char len lower pack packsize reverse sub unpack upper");
    kwr_script_of(L)->stock.format = kwr_lua_stock_function(L, "format");
    kwr_script_of(L)->stock.rep = kwr_lua_stock_function(L, "rep");
    kwr_lua_add_functions(L, "string", functions);
    kwr_lua_add_patterns(L);
    adopt_metatable(L);
}

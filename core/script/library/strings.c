/* Lua's string library, without addresses, bytecode, a CPU's own sizes or repeats that never end.
 */
#include "script/script.h"

#include <lualib.h>
#include <math.h>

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

/* Spells out the options of string.pack that stand for "as on this CPU", as a 64-bit little-endian
 * one has them. */
static void fix_layout(lua_State *L) {
    luaL_Buffer layout;
    const char *given = luaL_checkstring(L, 1);
    luaL_buffinit(L, &layout);
    luaL_addchar(&layout, '<');
    for (; *given; given++) {
        bool has_size = given[1] >= '0' && given[1] <= '9';
        if (*given == 'l') luaL_addchar(&layout, 'j');
        else if (*given == 'L' || *given == 'T') luaL_addchar(&layout, 'J');
        else luaL_addchar(&layout, *given == '=' ? '<' : *given);
        if ((*given == 's' || *given == '!') && !has_size) luaL_addchar(&layout, '8');
    }
    luaL_pushresult(&layout);
    lua_replace(L, 1);
}

static int pack(lua_State *L) {
    fix_layout(L);

    /* CPUs make different NaNs. */
    for (int i = 2; i <= lua_gettop(L); i++) {
        if (lua_type(L, i) != LUA_TNUMBER || !isnan(lua_tonumber(L, i))) continue;
        double number = 0;
        memcpy(&number, &(uint64_t){(uint64_t)0x7ff8 << 48}, sizeof number);
        lua_pushnumber(L, number);
        lua_replace(L, i);
    }
    return kwr_script_of(L)->stock.pack(L);
}

static int pack_size(lua_State *L) {
    fix_layout(L);
    return kwr_script_of(L)->stock.packsize(L);
}

static int unpack(lua_State *L) {
    fix_layout(L);
    return kwr_script_of(L)->stock.unpack(L);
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
    static const luaL_Reg functions[] = {{"format", format},      {"pack", pack},
                                         {"packsize", pack_size}, {"rep", repeat},
                                         {"unpack", unpack},      {0}};
    kwr_lua_borrow(L, luaopen_string, "string", "byte char len lower reverse sub upper");
    kwr_script_of(L)->stock.format = kwr_lua_stock_function(L, "format");
    kwr_script_of(L)->stock.rep = kwr_lua_stock_function(L, "rep");
    kwr_script_of(L)->stock.pack = kwr_lua_stock_function(L, "pack");
    kwr_script_of(L)->stock.packsize = kwr_lua_stock_function(L, "packsize");
    kwr_script_of(L)->stock.unpack = kwr_lua_stock_function(L, "unpack");
    kwr_lua_add_functions(L, "string", functions);
    kwr_lua_add_patterns(L);
    adopt_metatable(L);
}

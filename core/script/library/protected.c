/* `pcall` and `xpcall`. They do what Lua's own do, in a way that lets a restore rebuild their
 * calls. */
#include "script/script.h"

/* Where `true` waits for the results, just below the function that is called. */
enum { PCALL_TRUE = 1, XPCALL_HANDLER = 2, XPCALL_TRUE };

static int finish(lua_State *L, int status, int first_result) {
    if (status == LUA_OK || status == LUA_YIELD) return lua_gettop(L) - first_result + 1;
    lua_pushboolean(L, false);
    lua_pushvalue(L, -2);
    return 2;
}

static int finish_pcall(lua_State *L, int status, lua_KContext context) {
    (void)context;
    return finish(L, status, PCALL_TRUE);
}

static int finish_xpcall(lua_State *L, int status, lua_KContext context) {
    (void)context;
    return finish(L, status, XPCALL_TRUE);
}

static int protected_call(lua_State *L) {
    luaL_checkany(L, 1);
    int arguments = lua_gettop(L) - 1;
    lua_pushboolean(L, true);
    lua_insert(L, PCALL_TRUE);
    return finish_pcall(L, lua_pcallk(L, arguments, LUA_MULTRET, 0, 0, finish_pcall), 0);
}

static int call_with_handler(lua_State *L) {
    luaL_checktype(L, XPCALL_HANDLER, LUA_TFUNCTION);
    int arguments = lua_gettop(L) - 2;
    lua_pushboolean(L, true);
    lua_pushvalue(L, 1);
    lua_rotate(L, XPCALL_TRUE, 2);
    int status = lua_pcallk(L, arguments, LUA_MULTRET, XPCALL_HANDLER, 0, finish_xpcall);
    return finish_xpcall(L, status, 0);
}

void kwr_lua_add_protected_calls(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"pcall", protected_call}, {"xpcall", call_with_handler}, {0}};
    static const kwr_lua_pause in_pcall = {finish_pcall, PCALL_TRUE + 1, LUA_MULTRET, true, 0};
    static const kwr_lua_pause in_xpcall = {finish_xpcall, XPCALL_TRUE + 1, LUA_MULTRET, true,
                                            XPCALL_HANDLER};
    kwr_lua_add_functions(L, "", functions);
    kwr_lua_allow_pause(L, protected_call, &in_pcall);
    kwr_lua_allow_pause(L, call_with_handler, &in_xpcall);
}

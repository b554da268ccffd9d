/* Lua's coroutines, with the watchdog told which one runs. */
#include "script/script.h"

#include <lualib.h>

/* Lua 5.4.4 does not count the C stack that closing coroutines inside each other takes. */
enum { MAX_CLOSING_DEPTH = 16 };

/* Runs one of Lua's functions that enter the coroutine at index 1. They may raise errors. */
static int enter(lua_State *L, lua_CFunction stock) {
    kwr_script *script = kwr_script_of(L);
    luaL_checktype(L, 1, LUA_TTHREAD);
    lua_State *coroutine = lua_tothread(L, 1);
    /* The coroutine stays at index 1, so that it is not collected while it counts as running. */
    lua_pushcfunction(L, stock);
    lua_pushvalue(L, 1);
    lua_rotate(L, 2, 2);
    kwr_lua_switch_to(coroutine);
    int result = lua_pcall(L, lua_gettop(L) - 2, LUA_MULTRET, 0);
    kwr_lua_switch_to(L);
    if (stock == script->stock.close) script->closing_depth--;
    if (result != LUA_OK) lua_error(L);
    if (script->doomed) {
        luaL_traceback(L, coroutine, script->doom, 0);
        lua_error(L);
    }
    return lua_gettop(L) - 1;
}

static int resume(lua_State *L) { return enter(L, kwr_script_of(L)->stock.resume); }

static int close_coroutine(lua_State *L) {
    kwr_script *script = kwr_script_of(L);
    luaL_checktype(L, 1, LUA_TTHREAD);
    if (script->closing_depth == MAX_CLOSING_DEPTH)
        kwr_lua_error(L, "too many coroutines are being closed inside each other");
    script->closing_depth++;
    return enter(L, script->stock.close);
}

static int resume_wrapped(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    int results = resume(L);
    if (lua_toboolean(L, 2)) return results - 1;
    int status = lua_status(lua_tothread(L, 1));
    if (status != LUA_OK && status != LUA_YIELD) {
        lua_pushcfunction(L, close_coroutine);
        lua_pushvalue(L, 1);
        lua_call(L, 1, 2);
    }
    return lua_error(L);
}

static int wrap(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_State *coroutine = lua_newthread(L);
    lua_pushvalue(L, 1);
    lua_xmove(L, coroutine, 1);
    lua_pushcclosure(L, resume_wrapped, 1);
    return 1;
}

void kwr_lua_open_coroutine(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"close", close_coroutine}, {"resume", resume}, {"wrap", wrap}, {0}};
    kwr_lua_borrow(L, luaopen_coroutine, "coroutine", "create isyieldable running status yield");
    kwr_script_of(L)->stock.resume = kwr_lua_stock_function(L, "resume");
    kwr_script_of(L)->stock.close = kwr_lua_stock_function(L, "close");
    kwr_lua_add_functions(L, "coroutine", functions);
    kwr_lua_add_native(L, "coroutine", "wrapped", resume_wrapped, 1);
}

/* `pairs` and `next` in the order of vm/order.c. Lua's own order depends on addresses and on a
 * table's history, which a restore does not bring back. */
#include "script/script.h"
#include "script/vm/inside.h"

/* This is the inner loop of many games, so it works on the stack itself. */
int kwr_lua_next(lua_State *L) {
    StkId table = KWR_AT(L->ci->func) + 1, key = table + 1;
    if (KWR_AT(L->top) <= table || !ttistable(s2v(table))) luaL_checktype(L, 1, LUA_TTABLE);
    if (KWR_AT(L->top) == key) setnilvalue(s2v(key));

    const TValue *value = kwr_vm_next(L, hvalue(s2v(table)), s2v(key));
    if (!value) {
        setnilvalue(s2v(key));
        KWR_AT(L->top) = key + 1;
        return 1;
    }
    setobj2s(L, key + 1, value);
    KWR_AT(L->top) = key + 2;
    return 2;
}

static int finish_pairs(lua_State *L, int status, lua_KContext context) {
    (void)L, (void)status, (void)context;
    return 3;
}

static int pairs(lua_State *L) {
    luaL_checkany(L, 1);
    lua_settop(L, 1);
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_callk(L, 1, 3, 0, finish_pairs);
        return 3;
    }

    luaL_checktype(L, 1, LUA_TTABLE);
    lua_pushcfunction(L, kwr_lua_next);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

void kwr_lua_add_traversal(lua_State *L) {
    static const luaL_Reg functions[] = {{"next", kwr_lua_next}, {"pairs", pairs}, {0}};
    static const kwr_lua_pause in_pairs = {finish_pairs, .callee = 2, .results = 3};
    kwr_lua_add_functions(L, "", functions);
    kwr_lua_allow_pause(L, pairs, &in_pairs);
}

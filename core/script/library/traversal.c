/* `pairs` and `next` in the order of order.c. Lua's own order depends on addresses and on a table's
 * history, which a restore does not bring back. */
#include "script/script.h"

/* Pushes the next key of the list at `keys` that the table at index 1 still has, and its value.
 * Gives the new position, or 0. */
static inline lua_Integer advance(lua_State *L, int keys, lua_Integer position) {
    while (lua_rawgeti(L, keys, ++position) != LUA_TNIL) {
        lua_pushvalue(L, -1);
        if (lua_rawget(L, 1) != LUA_TNIL) return position;
        lua_pop(L, 2);
    }
    return 0;
}

/* Its upvalues are the keys and the position. */
static int iterate(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checktype(L, lua_upvalueindex(1), LUA_TTABLE);
    lua_Integer position = lua_isnoneornil(L, 2) ? 0 : lua_tointeger(L, lua_upvalueindex(2));
    position = advance(L, lua_upvalueindex(1), position & INT32_MAX);
    if (!position) return 1;
    lua_pushinteger(L, position);
    lua_replace(L, lua_upvalueindex(2));
    return 2;
}

/* For a table whose keys were just 1 to its upvalue. */
static int count_up(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_Integer last = lua_tointeger(L, lua_upvalueindex(1));
    for (lua_Integer key = lua_tointeger(L, 2); key < last; lua_pop(L, 2)) {
        lua_pushinteger(L, ++key);
        if (lua_rawgeti(L, 1, key) != LUA_TNIL) return 2;
        kwr_lua_poll(L);
    }
    return lua_pushnil(L), 1;
}

/* The number of keys of the table at index 1 if they are just 1 to n, and otherwise -1. */
static lua_Integer sequence_length(lua_State *L) {
    lua_Integer count = 0, highest = 0;
    for (lua_pushnil(L); lua_next(L, 1); count++) {
        lua_Integer key = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : 0;
        lua_pop(L, key < 1 ? 2 : 1);
        if (key < 1) return -1;
        highest = key > highest ? key : highest;
    }
    return highest == count ? count : -1;
}

static int pairs(lua_State *L) {
    luaL_checkany(L, 1);
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_call(L, 1, 3);
        return 3;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_Integer length = sequence_length(L);
    if (length < 0) {
        kwr_lua_push_keys(L, 1);
        lua_pushinteger(L, 0);
        lua_pushcclosure(L, iterate, 2);
    } else {
        lua_pushinteger(L, length);
        lua_pushcclosure(L, count_up, 1);
    }
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

/* One pass that allocates nothing, as `next(t) == nil` is the usual test for an empty table. */
static int first_entry(lua_State *L) {
    enum { FIRST = 2 };
    kwr_lua_key first = {0};
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        kwr_lua_key key = kwr_lua_key_of(L, -2);
        if (!lua_isnil(L, FIRST) && kwr_lua_compare_keys(&key, &first) >= 0) continue;
        first = key;
        lua_copy(L, -2, FIRST);
    }
    if (lua_isnil(L, FIRST)) return 1;
    lua_pushvalue(L, FIRST);
    lua_rawget(L, 1);
    return 2;
}

/* How many keys of the list are not after the one at index 2. */
static lua_Integer position_of(lua_State *L, int keys, lua_Integer count) {
    kwr_lua_key wanted = kwr_lua_key_of(L, 2);
    lua_Integer low = 0;
    while (low < count) {
        lua_Integer middle = low + (count - low) / 2;
        lua_rawgeti(L, keys, middle + 1);
        kwr_lua_key key = kwr_lua_key_of(L, -1);
        if (kwr_lua_compare_keys(&key, &wanted) <= 0) low = middle + 1;
        else count = middle;
        lua_pop(L, 1);
    }
    return low;
}

/* Pushes the sorted keys of the table at index 1, and gives the position of the key at 2. A loop
 * that goes on from the last key that it was given reuses them: the position is kept at 0. */
static lua_Integer resume_traversal(lua_State *L, int traversals) {
    int keys = lua_gettop(L) + 1;
    lua_pushvalue(L, 1);
    if (lua_rawget(L, traversals) == LUA_TTABLE) {
        lua_rawgeti(L, keys, 0);
        lua_Integer position = lua_tointeger(L, -1);
        lua_rawgeti(L, keys, position);
        bool goes_on = lua_rawequal(L, -1, 2);
        lua_settop(L, keys);
        if (goes_on) return position;
    }
    lua_pop(L, 1);
    lua_Integer count = kwr_lua_push_keys(L, 1);
    lua_pushvalue(L, 1);
    lua_pushvalue(L, keys);
    lua_rawset(L, traversals);
    return position_of(L, keys, count);
}

static void forget_traversal(lua_State *L, int traversals) {
    if (!lua_istable(L, traversals)) return;
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    lua_rawset(L, traversals);
}

static int next(lua_State *L) {
    enum { TRAVERSALS = 3, KEYS };
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    lua_rawgeti(L, LUA_REGISTRYINDEX, KWR_LUA_TRAVERSALS);
    if (lua_isnil(L, 2)) {
        forget_traversal(L, TRAVERSALS);
        lua_pop(L, 1);
        return first_entry(L);
    }
    if (!lua_istable(L, TRAVERSALS)) {
        lua_newtable(L);
        lua_copy(L, -1, TRAVERSALS);
        lua_rawseti(L, LUA_REGISTRYINDEX, KWR_LUA_TRAVERSALS);
    }
    lua_Integer position = resume_traversal(L, TRAVERSALS);
    position = advance(L, KEYS, position);
    if (!position) {
        forget_traversal(L, TRAVERSALS);
        return lua_pushnil(L), 1;
    }
    lua_pushinteger(L, position);
    lua_rawseti(L, KEYS, 0);
    return 2;
}

void kwr_lua_add_traversal(lua_State *L) {
    static const luaL_Reg functions[] = {{"next", next}, {"pairs", pairs}, {0}};
    kwr_lua_add_functions(L, "", functions);
    kwr_lua_add_native(L, "pairs", "iterator", iterate, 2);
    kwr_lua_add_native(L, "pairs", "counter", count_up, 1);
}

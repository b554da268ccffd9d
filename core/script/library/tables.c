/* Lua's table library, with a sort that is stable (Lua's picks pivots by the clock), and with
 * limits on the loops that the watchdog cannot break into. */
#include "script/script.h"

#include <lualib.h>

enum { LIST = 1, COMPARATOR, VALUES };

static bool goes_before(lua_State *L, uint32_t a, uint32_t b) {
    bool has_comparator = !lua_isnil(L, COMPARATOR), before = false;
    if (has_comparator) lua_pushvalue(L, COMPARATOR);
    lua_rawgeti(L, VALUES, a);
    lua_rawgeti(L, VALUES, b);
    if (has_comparator) {
        lua_call(L, 2, 1);
        before = lua_toboolean(L, -1);
    } else {
        before = lua_compare(L, -2, -1, LUA_OPLT);
    }
    lua_pop(L, has_comparator ? 1 : 2);
    return before;
}

/* `places` are indices into VALUES. `spare` has room for half as many. */
static void merge_sort(lua_State *L, uint32_t *places, uint32_t *spare, uint32_t count) {
    if (count < 2) return;
    uint32_t half = count / 2, left = 0, right = half;
    merge_sort(L, places, spare, half);
    merge_sort(L, places + half, spare, count - half);
    if (count > 2 && !goes_before(L, places[half], places[half - 1])) return;
    memcpy(spare, places, half * sizeof *places);
    for (uint32_t out = 0; left < half; out++) {
        kwr_lua_poll(L);
        bool take_right = right < count && goes_before(L, places[right], spare[left]);
        places[out] = take_right ? places[right++] : spare[left++];
    }
}

static int sort(lua_State *L) {
    luaL_checktype(L, LIST, LUA_TTABLE);
    if (!lua_isnoneornil(L, COMPARATOR)) luaL_checktype(L, COMPARATOR, LUA_TFUNCTION);
    lua_settop(L, COMPARATOR);
    lua_Integer length = luaL_len(L, LIST);
    if (length < 2) return 0;
    kwr_lua_need_memory(L, length > INT32_MAX / 8 ? UINT64_MAX : (uint64_t)length * 8);
    uint32_t count = (uint32_t)length;
    lua_createtable(L, (int)count, 0);
    uint32_t *places = kwr_lua_scratch(L, count + count / 2, sizeof *places);
    for (uint32_t i = 0; i < count; i++) {
        places[i] = i + 1;
        lua_geti(L, LIST, i + 1);
        lua_rawseti(L, VALUES, i + 1);
    }
    merge_sort(L, places, places + count, count);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(L, VALUES, places[i]);
        lua_seti(L, LIST, i + 1);
    }
    return 0;
}

/* Lua walks a range even where it is all nil. No real list is longer than memory allows. */
static void check_range(lua_State *L, lua_Integer first, lua_Integer last) {
    if (last > first &&
        (lua_Unsigned)last - (lua_Unsigned)first > kwr_script_of(L)->memory_limit / 8)
        kwr_lua_error(L, "the range from %lld to %lld is longer than any list can be",
                      (long long)first, (long long)last);
}

static int move(lua_State *L) {
    check_range(L, luaL_checkinteger(L, 2), luaL_checkinteger(L, 3));
    return kwr_script_of(L)->stock.move(L);
}

static int insert(lua_State *L) {
    if (lua_gettop(L) == 3 && lua_istable(L, 1)) check_range(L, 0, luaL_len(L, 1));
    return kwr_script_of(L)->stock.insert(L);
}

static int remove_item(lua_State *L) {
    if (lua_gettop(L) > 1 && lua_istable(L, 1)) check_range(L, 0, luaL_len(L, 1));
    return kwr_script_of(L)->stock.remove(L);
}

void kwr_lua_open_table(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"insert", insert}, {"move", move}, {"remove", remove_item}, {"sort", sort}, {0}};
    kwr_lua_borrow(L, luaopen_table, "table", "concat pack unpack");
    kwr_script_of(L)->stock.move = kwr_lua_stock_function(L, "move");
    kwr_script_of(L)->stock.insert = kwr_lua_stock_function(L, "insert");
    kwr_script_of(L)->stock.remove = kwr_lua_stock_function(L, "remove");
    kwr_lua_add_functions(L, "table", functions);
}

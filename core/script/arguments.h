/* The arguments of the few bindings that games call thousands of times a frame. The quick readers
 * take only the usual form of a value, and raise nothing: where one gives false, go on to the
 * reader in binding.h, which takes every form and explains a wrong one. */
#ifndef KWR_SCRIPT_ARGUMENTS_H
#define KWR_SCRIPT_ARGUMENTS_H

#include "script/script.h"

#include <math.h>

static inline int kwr_lua_argument_count(lua_State *L) { return lua_gettop(L); }

/* In a metamethod of handles: the handle, and what tells its key from other strings. */
static inline const kwr_lua_handle *kwr_lua_self(lua_State *L) { return lua_touserdata(L, 1); }
static inline const void *kwr_lua_address(lua_State *L, int index) {
    return lua_topointer(L, index);
}

static inline const kwr_lua_handle *kwr_lua_quick_handle(lua_State *L, int index) {
    return kwr_lua_test_handle(L, index, NULL);
}

static inline bool kwr_lua_quick_uint(lua_State *L, int index, uint32_t *out) {
    if (!lua_isinteger(L, index)) return false;
    lua_Integer value = lua_tointeger(L, index);
    *out = (uint32_t)value;
    return *out == value;
}

static inline bool kwr_lua_quick_coord(lua_State *L, int index, kwr_coord *out) {
    if (lua_type(L, index) != LUA_TNUMBER) return false;
    /* Within 32 bits, which every CPU converts in one instruction. */
    double units = lua_tonumber(L, index) * KWR_ONE + 0.5;
    if (!(fabs(units) < INT32_MAX)) return false;
    *out = (int32_t)units - ((double)(int32_t)units > units);
    return true;
}

#endif

/* One order for the keys of tables, the same in every run: integers, other numbers, strings by
 * byte, false, true, built-in functions, and then objects from the oldest. */
#include "script/script.h"

#include <stdlib.h>

enum { RANK_INTEGER, RANK_FLOAT, RANK_STRING, RANK_BOOLEAN, RANK_NATIVE, RANK_OBJECT };
enum { INSERTION_SORT_MAX = 24 };

static const uint64_t SIGN = (uint64_t)1 << 63;

lua_CFunction kwr_lua_plain_native(lua_State *L, int index) {
    lua_CFunction function = lua_tocfunction(L, index);
    return function && !lua_upvalueid(L, index, 1) ? function : NULL;
}

kwr_lua_key kwr_lua_key_of_text(const char *text, size_t length) {
    uint64_t start = 0;
    for (size_t i = 0; i < 8 && i < length; i++)
        start |= (uint64_t)(uint8_t)text[i] << (56 - 8 * i);
    return (kwr_lua_key){start, text, (uint32_t)length, RANK_STRING, 0};
}

static kwr_lua_key number_key(lua_State *L, int index) {
    if (lua_isinteger(L, index))
        return (kwr_lua_key){(uint64_t)lua_tointeger(L, index) ^ SIGN, .rank = RANK_INTEGER};
    uint64_t bits = 0;
    memcpy(&bits, &(double){lua_tonumber(L, index)}, sizeof bits);
    return (kwr_lua_key){bits & SIGN ? ~bits : bits | SIGN, .rank = RANK_FLOAT};
}

kwr_lua_key kwr_lua_key_of(lua_State *L, int index) {
    switch (lua_type(L, index)) {
    case LUA_TSTRING: {
        size_t length = 0;
        const char *text = lua_tolstring(L, index, &length);
        return kwr_lua_key_of_text(text, length);
    }
    case LUA_TNUMBER: return number_key(L, index);
    case LUA_TNIL:
    case LUA_TBOOLEAN:
        return (kwr_lua_key){(uint64_t)lua_toboolean(L, index), .rank = RANK_BOOLEAN};
    default: break;
    }
    lua_CFunction function = kwr_lua_plain_native(L, index);
    if (!function) return (kwr_lua_key){*kwr_lua_birth(L, index), .rank = RANK_OBJECT};
    const kwr_lua_native *native = kwr_lua_native_of(kwr_script_of(L), function);
    return (kwr_lua_key){native ? native->code : 0, .rank = RANK_NATIVE};
}

static inline int compare(const kwr_lua_key *a, const kwr_lua_key *b) {
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    if (a->order != b->order) return a->order < b->order ? -1 : 1;
    if (a->rank != RANK_STRING) return 0;
    int bytes = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
    return bytes ? bytes : (a->length > b->length) - (a->length < b->length);
}

int kwr_lua_compare_keys(const void *a, const void *b) { return compare(a, b); }

void kwr_lua_sort_keys(kwr_lua_key *keys, size_t count) {
    size_t sorted = 1;
    while (sorted < count && compare(&keys[sorted - 1], &keys[sorted]) < 0) sorted++;
    if (count > sorted + INSERTION_SORT_MAX) {
        qsort(keys, count, sizeof *keys, kwr_lua_compare_keys);
        return;
    }
    for (; sorted < count; sorted++) {
        kwr_lua_key key = keys[sorted];
        size_t at = sorted;
        for (; at && compare(&keys[at - 1], &key) > 0; at--) keys[at] = keys[at - 1];
        keys[at] = key;
    }
}

/* Into script->keys. Those that are objects go into a new list at `objects`, by their `length`. */
static void gather_keys(lua_State *L, int table, int objects) {
    kwr_script *script = kwr_script_of(L);
    uint32_t object_count = 0;
    script->keys.count = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        kwr_lua_key key = kwr_lua_key_of(L, -2);
        if (key.rank >= RANK_NATIVE) {
            if (object_count == 0) {
                lua_newtable(L);
                lua_replace(L, objects);
            }
            lua_pushvalue(L, -2);
            lua_rawseti(L, objects, ++object_count);
            key.length = object_count;
        }
        kwr_lua_allocated(L, KWR_RESERVE(script->engine, script->keys, 1));
        script->keys.items[script->keys.count++] = key;
    }
}

static void push_key(lua_State *L, const kwr_lua_key *key, int objects) {
    double number = 0;
    switch (key->rank) {
    case RANK_INTEGER: lua_pushinteger(L, (lua_Integer)(key->order ^ SIGN)); break;
    case RANK_FLOAT:
        memcpy(&number, &(uint64_t){key->order & SIGN ? key->order ^ SIGN : ~key->order}, 8);
        lua_pushnumber(L, number);
        break;
    case RANK_STRING: lua_pushlstring(L, key->text, key->length); break;
    case RANK_BOOLEAN: lua_pushboolean(L, key->order != 0); break;
    default: lua_rawgeti(L, objects, key->length);
    }
}

uint32_t kwr_lua_push_keys(lua_State *L, int table) {
    kwr_script *script = kwr_script_of(L);
    table = lua_absindex(L, table);
    lua_pushnil(L);
    int objects = lua_gettop(L);
    gather_keys(L, table, objects);
    kwr_lua_sort_keys(script->keys.items, script->keys.count);
    lua_createtable(L, (int)script->keys.count, 0);
    for (uint32_t i = 0; i < script->keys.count; i++) {
        push_key(L, &script->keys.items[i], objects);
        lua_rawseti(L, -2, i + 1);
    }
    lua_remove(L, objects);
    return script->keys.count;
}

/* The C functions that scripts can hold, so that a state can name them. */
#include "script/script.h"

static uint64_t key_of(lua_CFunction function) { return (uintptr_t)function; }

static const kwr_lua_native *look_up(const kwr_script *script, const kwr_table *table,
                                     uint64_t key) {
    uintptr_t place = (uintptr_t)kwr_table_get(table, key);
    return place ? &script->natives.items[place - 1] : NULL;
}

const kwr_lua_native *kwr_lua_native_of(const kwr_script *script, lua_CFunction function) {
    return look_up(script, &script->native_by_function, key_of(function));
}

const kwr_lua_native *kwr_lua_native_coded(const kwr_script *script, uint64_t code) {
    return look_up(script, &script->native_by_code, code);
}

uint64_t kwr_lua_code_of(const char *owner, const char *name) {
    return kwr_hash(name, strlen(name), kwr_hash(owner, strlen(owner), 0));
}

void kwr_lua_allow_pause(lua_State *L, lua_CFunction function, const kwr_lua_pause *pause) {
    kwr_script *script = kwr_script_of(L);
    script->natives.items[kwr_lua_native_of(script, function) - script->natives.items].pause =
        pause;
}

void kwr_lua_add_native(lua_State *L, const char *owner, const char *name, lua_CFunction function,
                        int upvalues) {
    kwr_script *script = kwr_script_of(L);
    kwr_lua_allocated(L, KWR_RESERVE(script->engine, script->natives, 1) &&
                             kwr_table_reserve(script->engine, &script->native_by_function, 1) &&
                             kwr_table_reserve(script->engine, &script->native_by_code, 1));

    uint64_t code = kwr_lua_code_of(owner, name);
    const kwr_lua_native *twin = kwr_lua_native_of(script, function);
    script->natives.items[script->natives.count++] =
        (kwr_lua_native){function, code, upvalues, NULL};
    void *place = (void *)(uintptr_t)script->natives.count;
    kwr_table_put(&script->native_by_code, code, place);

    /* One function can have two names. It is saved under the same one every time. */
    if (!twin || code < twin->code)
        kwr_table_put(&script->native_by_function, key_of(function), place);
}

void kwr_lua_add_functions(lua_State *L, const char *owner, const luaL_Reg *functions) {
    for (; functions && functions->name; functions++) {
        kwr_lua_add_native(L, owner, functions->name, functions->func, 0);
        lua_pushcfunction(L, functions->func);
        lua_setfield(L, -2, functions->name);
    }
}

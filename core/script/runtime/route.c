/* Says where a value is held, as a script would write it: "world.actors[3].brain". */
#include "script/script.h"

void kwr_lua_add_key_to_path(lua_State *L, int key) {
    static const char WORD[] = "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    int type = lua_type(L, key);
    const char *text = type == LUA_TSTRING ? lua_tostring(L, key) : "";
    if (*text && !text[strspn(text, WORD)]) {
        lua_pushfstring(L, ".%s", text);
    } else {
        if (type > LUA_TSTRING) lua_pushfstring(L, "a %s", lua_typename(L, type));
        else luaL_tolstring(L, key, NULL);
        lua_pushfstring(L, type == LUA_TSTRING ? "[\"%s\"]" : "[%s]", lua_tostring(L, -1));
        lua_remove(L, -2);
    }
    lua_concat(L, 2);
}

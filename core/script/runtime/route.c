/* Says where a value is held, as a script would write it: "world.actors[3].brain". */
#include "script/script.h"

enum { SHOWN_LINKS = 12 };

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

/* These push the route to `held`, given the one to its holder. */

static void through_table(lua_State *L, const char *route, int holder, int held) {
    for (lua_pushnil(L); lua_next(L, holder); lua_pop(L, 1)) {
        if (lua_rawequal(L, -2, held)) {
            lua_pushfstring(L, "(a key of %s)", route);
            return;
        }
        if (lua_rawequal(L, -1, held)) {
            lua_pushstring(L, route);
            kwr_lua_add_key_to_path(L, lua_gettop(L) - 2);
            return;
        }
    }
    lua_pushfstring(L, "getmetatable(%s)", route);
}

/* The place of a local says more than the way to its function. */
static void through_function(lua_State *L, const char *route, int holder, int held) {
    const char *name = NULL;
    for (int i = 1; (name = lua_getupvalue(L, holder, i)) && !lua_rawequal(L, -1, held); i++)
        lua_pop(L, 1);
    lua_Debug about;
    lua_pushvalue(L, holder);
    lua_getinfo(L, ">S", &about);
    if (!name || !*name) lua_pushstring(L, route);
    else
        lua_pushfstring(L, "(a local of the function at %s:%d) %s", about.short_src,
                        about.linedefined, name);
}

static bool is_root_entry(lua_State *L, int index, int entry) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, KWR_LUA_ROOT);
    lua_rawgeti(L, -1, entry);
    bool same = lua_rawequal(L, -1, index);
    lua_pop(L, 2);
    return same;
}

const char *kwr_lua_push_route(lua_State *L, int chain) {
    chain = lua_absindex(L, chain);
    lua_Integer length = (lua_Integer)lua_rawlen(L, chain);
    lua_Integer first = length > SHOWN_LINKS ? length - SHOWN_LINKS : 1;
    const char *route = lua_pushstring(L, first > 1 ? "..." : "(the engine)");
    int result = lua_gettop(L), holder = result + 1, held = result + 2;
    for (lua_Integer link = first; link < length; link++) {
        int type = lua_rawgeti(L, chain, link);
        lua_rawgeti(L, chain, link + 1);
        const kwr_lua_handle *handle = kwr_lua_test_handle(L, held, NULL);
        if (is_root_entry(L, held, KWR_ROOT_GLOBALS)) lua_pushliteral(L, "_G");
        else if (is_root_entry(L, held, KWR_ROOT_KAWARA)) lua_pushliteral(L, "kawara");
        else if (handle && is_root_entry(L, holder, KWR_ROOT_HANDLES))
            lua_pushfstring(L, "(a %s)", handle->type->name);
        else if (type == LUA_TTABLE) through_table(L, route, holder, held);
        else if (type == LUA_TFUNCTION) through_function(L, route, holder, held);
        else lua_pushvalue(L, result);
        lua_copy(L, -1, result);
        lua_settop(L, result);
        route = lua_tostring(L, result);
    }
    return route;
}

/* `load` and `require`: text only, and only from the game's own files. */
#include "script/script.h"

#include "formats/files.h"

enum { SHOWN_OF_TEXT = 32 };

void kwr_lua_push_script(lua_State *L, const char *path) {
    lua_pushfstring(L, "@%s", path);
    if (!kwr_lua_compile(L, -1)) lua_error(L);
    lua_remove(L, -2);
}

/* Replaces the function at index 1 with all the pieces that it gives. */
static void gather_pieces(lua_State *L) {
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    for (;;) {
        kwr_lua_poll(L);
        lua_pushvalue(L, 1);
        lua_call(L, 0, 1);
        if (lua_isnil(L, -1) || luaL_checkstring(L, -1)[0] == '\0') break;
        luaL_addvalue(&text);
    }
    lua_pop(L, 1);
    luaL_pushresult(&text);
    lua_replace(L, 1);
}

static int load_text(lua_State *L) {
    bool has_environment = !lua_isnone(L, 4);
    lua_settop(L, 4);
    if (lua_isfunction(L, 1)) gather_pieces(L);
    const char *text = luaL_checkstring(L, 1), *name = luaL_optstring(L, 2, text);
    if (!lua_isnil(L, 2) && (name[0] == '@' || name[0] == '=')) {
        lua_pushfstring(L, "=%s", name + 1);
    } else {
        size_t shown = strcspn(name, "\r\n");
        lua_pushlstring(L, name, shown < SHOWN_OF_TEXT ? shown : SHOWN_OF_TEXT);
        lua_pushfstring(L, "=[string \"%s%s\"]", lua_tostring(L, -1),
                        name[lua_rawlen(L, -1)] ? "..." : "");
    }
    lua_pushlstring(L, "", 1);
    lua_pushvalue(L, 1);
    lua_concat(L, 3);
    if (!kwr_lua_compile(L, -1)) {
        lua_pushnil(L);
        lua_insert(L, -2);
        return 2;
    }
    if (has_environment) {
        lua_pushvalue(L, 4);
        lua_setupvalue(L, -2, 1);
    }
    return 1;
}

/* Pushes the first path of package.path, which is at `package`, that has the module. */
static const char *find_module(lua_State *L, int package, const char *name) {
    lua_getfield(L, package, "path");
    const char *patterns = kwr_lua_text(L, -1, "package.path");
    const char *paths = luaL_gsub(L, patterns, "?", luaL_gsub(L, name, ".", "/"));
    for (const char *at = paths; *at; at += strspn(at, ";")) {
        size_t length = strcspn(at, ";");
        const char *path = lua_pushlstring(L, at, length);
        if (length && kwr_file_exists(kwr_lua_engine(L), path)) return path;
        lua_pop(L, 1);
        at += length;
    }
    kwr_lua_error(L, "module '%s' not found: the game has no %s", name,
                  luaL_gsub(L, paths, ";", " or "));
}

static int require_module(lua_State *L);

/* A module may come back to itself once and do otherwise, as in stock Lua. More is a circle. */
static void refuse_circle(lua_State *L, int name) {
    enum { DEEPEST = 200 };
    lua_Debug call;
    int visits = 0;
    for (int level = 1; level < DEEPEST && lua_getstack(L, level, &call); level++) {
        const int top = lua_gettop(L);
        lua_getinfo(L, "f", &call);
        visits += lua_tocfunction(L, -1) == require_module && lua_getlocal(L, &call, 1) &&
                  lua_rawequal(L, -1, name);
        lua_settop(L, top);
    }
    if (visits < 2) return;
    kwr_lua_error(L,
                  "module '%s' requires itself, directly or through others; move one of those "
                  "calls into the function that needs the module",
                  lua_tostring(L, name));
}

static int require_module(lua_State *L) {
    enum { NAME = 1, PACKAGE, LOADED, PRELOAD };
    const char *name = kwr_lua_text(L, NAME, "a module's name");
    lua_settop(L, NAME);
    kwr_lua_push_store(L, "package");
    luaL_getsubtable(L, PACKAGE, "loaded");
    luaL_getsubtable(L, PACKAGE, "preload");
    lua_getfield(L, LOADED, name);
    if (lua_toboolean(L, -1)) return 1;
    refuse_circle(L, NAME);

    const char *path = ":preload:";
    bool is_file = lua_getfield(L, PRELOAD, name) == LUA_TNIL;
    if (is_file) {
        path = find_module(L, PACKAGE, name);
        kwr_lua_push_script(L, path);
    }

    int function = lua_gettop(L);
    lua_pushvalue(L, function);
    lua_pushvalue(L, NAME);
    lua_pushstring(L, path);
    lua_call(L, 2, 1);
    if (is_file) kwr_lua_note_module(L, NAME, function, LOADED);
    if (lua_isnil(L, -1) && lua_getfield(L, LOADED, name) == LUA_TNIL) lua_pushboolean(L, true);
    lua_pushvalue(L, -1);
    lua_setfield(L, LOADED, name);
    lua_pushstring(L, path);
    return 2;
}

void kwr_lua_add_loading(lua_State *L) {
    static const luaL_Reg functions[] = {{"load", load_text}, {"require", require_module}, {0}};
    kwr_lua_add_functions(L, "", functions);
    kwr_lua_push_store(L, "package");
    lua_pushliteral(L, "?.lua;?/init.lua");
    lua_setfield(L, -2, "path");
    lua_pushliteral(L, "/\n;\n?\n!\n-\n");
    lua_setfield(L, -2, "config");
    luaL_getsubtable(L, -1, "loaded");
    luaL_getsubtable(L, -2, "preload");
    lua_pop(L, 2);
    lua_setfield(L, -2, "package");
}

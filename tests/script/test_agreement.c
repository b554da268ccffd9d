/* Gives agreement.lua, in a plain Lua, the files to read and what a running game has. */
#include "tests/script/play.h"

#include <glob.h>
#include <lualib.h>
#include <stdio.h>

#define DEFINITIONS "{" BUILD_DIR "/definitions/fields.lua,core/script/definitions/*.lua}"

static void push_paths(lua_State *L, const char *pattern) {
    glob_t found;
    CHECK_EQ(glob(pattern, GLOB_BRACE, NULL, &found), 0);
    lua_newtable(L);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        lua_pushstring(L, found.gl_pathv[i]);
        lua_rawseti(L, -2, i + 1);
    }
    globfree(&found);
}

static void add_name(lua_State *L, const char *owner, const char *name) {
    luaL_getsubtable(L, -1, owner);
    lua_pushboolean(L, true);
    if (name) lua_setfield(L, -2, name);
    lua_pop(L, name ? 1 : 2);
}

static void push_bound(lua_State *L, const kwr_script *script) {
    lua_newtable(L);
    for (uint32_t i = 0; i < script->blocks.count; i++) {
        const kwr_lua_members *block = script->blocks.items[i];
        add_name(L, block->of->name, NULL);
        for (const luaL_Reg *method = block->methods; method && method->name; method++)
            add_name(L, block->of->name, method->name);
        for (const kwr_lua_field *field = block->fields; field && field->name; field++)
            if (field->type != KWR_LUA_TYPE_OPTION) add_name(L, block->of->name, field->name);
    }
    lua_getglobal(script->main, "kawara");
    for (lua_pushnil(script->main); lua_next(script->main, -2); lua_pop(script->main, 1))
        add_name(L, "kawara", lua_tostring(script->main, -2));
}

Test(agreement, definitions_bindings_and_headers_agree) {
    kwr_machine *machine =
        open_script("kawara.load, kawara.update, kawara.draw = print, print, print\n"
                    "kawara.on_focus, kawara.on_quit = print, print");
    play(machine, 1);
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    CHECK_THAT(luaL_loadfile(L, "tests/script/agreement.lua") == LUA_OK, "%s", lua_tostring(L, -1));
    push_bound(L, kwr_game_data(latest_game));
    push_paths(L, DEFINITIONS);
    push_paths(L, "core/{script/{*,*/*,*/*/*}.[ch],{*,*/*}/{fields,enums}.h}");
    push_paths(L, "core/include/kawara/*.h");
    bool agree = lua_pcall(L, 4, 1, 0) == LUA_OK && lua_rawlen(L, -1) == 0;
    if (!agree) fprintf(stderr, "%s\n", lua_tostring(L, -1));
    CHECK(agree);
    lua_close(L);
    kwr_machine_close(machine);
}

Test(agreement, the_reference_is_up_to_date) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    CHECK_EQ(luaL_loadstring(L,
                             "local page <close> = assert(io.open('docs/lua-reference.md'))\n"
                             "assert(page:read('a') == loadfile('tools/lua/reference.lua')(...),\n"
                             "  'the reference is stale: run make lua-reference')"),
             LUA_OK);
    push_paths(L, DEFINITIONS);
    CHECK_THAT(lua_pcall(L, 1, 0, 0) == LUA_OK, "%s", lua_tostring(L, -1));
    lua_close(L);
}

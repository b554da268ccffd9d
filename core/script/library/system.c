/* As much of `io` and `os` as reaches nothing outside the game. Libraries look at these tables as
 * they load, even when the parts that a game uses have no need of them. */
#include "script/script.h"

/* The log takes whole lines, so the end of one that is not finished waits in a store. */
static void write_from(lua_State *L, int first) {
    int last = lua_gettop(L);
    kwr_lua_push_store(L, "output");
    luaL_Buffer all;
    luaL_buffinit(L, &all);
    if (lua_rawgeti(L, last + 1, 1) == LUA_TSTRING) luaL_addvalue(&all);
    else lua_pop(L, 1);
    for (int i = first; i <= last; i++) {
        size_t length = 0;
        const char *text = luaL_checklstring(L, i, &length);
        luaL_addlstring(&all, text, length);
    }
    luaL_pushresult(&all);

    size_t size = 0;
    const char *line = lua_tolstring(L, -1, &size), *end = line + size;
    for (const char *stop = NULL; (stop = memchr(line, '\n', (size_t)(end - line)));
         line = stop + 1)
        kwr_lua_log(L, line, (size_t)(stop - line));
    lua_pushlstring(L, line, (size_t)(end - line));
    lua_rawseti(L, last + 1, 1);
}

static int write_to_stream(lua_State *L) {
    write_from(L, 2);
    lua_settop(L, 1);
    return 1;
}

static int write_text(lua_State *L) {
    write_from(L, 1);
    kwr_lua_push_store(L, "stdout");
    return 1;
}

static int succeed(lua_State *L) {
    lua_pushboolean(L, true);
    return 1;
}

static int open_file(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    lua_pushnil(L);
    lua_pushfstring(L, "%s: games open no files; use kawara.read_text and kawara.save", path);
    return 2;
}

static int type_of_file(lua_State *L) {
    kwr_lua_push_store(L, "stdout");
    lua_pushstring(L, lua_gettop(L) > 1 && lua_rawequal(L, 1, -1) ? "file" : NULL);
    return 1;
}

void kwr_lua_open_io(lua_State *L) {
    static const luaL_Reg functions[] = {{"flush", succeed},
                                         {"open", open_file},
                                         {"type", type_of_file},
                                         {"write", write_text},
                                         {0}};
    static const luaL_Reg methods[] = {
        {"flush", succeed}, {"setvbuf", succeed}, {"write", write_to_stream}, {0}};
    lua_newtable(L);
    kwr_lua_add_functions(L, "io", functions);

    kwr_lua_push_store(L, "stdout");
    kwr_lua_add_functions(L, "file", methods);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "stdout");
    lua_setfield(L, -2, "stderr");
}

/* The game's own time, which stands still within a frame. */
static int read_clock(lua_State *L) {
    lua_pushnumber(L, (double)kwr_step_count(kwr_lua_engine(L)) / KWR_STEPS_PER_SECOND);
    return 1;
}

/* Libraries seed their random numbers with this. */
static int read_time(lua_State *L) {
    luaL_argcheck(L, lua_isnoneornil(L, 1), 1, "only the present time can be asked for");
    lua_pushinteger(L, kwr_game_date(kwr_lua_game(L)).seconds);
    return 1;
}

static int get_variable(lua_State *L) {
    luaL_checkstring(L, 1);
    lua_pushnil(L);
    return 1;
}

void kwr_lua_open_os(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"clock", read_clock}, {"getenv", get_variable}, {"time", read_time}, {0}};
    lua_newtable(L);
    kwr_lua_add_functions(L, "os", functions);
}

/* The game as a whole, and its files as data. */
#include "script/runtime/modules.h"

#include "formats/json.h"
#include "script/script.h"

#include <kawara/ease.h>
#include <math.h>

static int quit(lua_State *L) {
    kwr_game_quit(kwr_lua_game(L));
    return 0;
}

static int launch(lua_State *L) {
    kwr_lua_check(L, kwr_game_launch(kwr_lua_game(L), kwr_lua_text(L, 1, "the name")));
    return 0;
}

static int step_count(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)kwr_step_count(kwr_lua_engine(L)));
    return 1;
}

static int ease(lua_State *L) {
    kwr_ease curve = (kwr_ease)kwr_lua_get(L, 1, KWR_LUA_EASE, "the ease");
    kwr_fixed progress = (kwr_fixed)kwr_lua_get(L, 2, KWR_LUA_FIXED, "progress");
    kwr_lua_push(L, KWR_LUA_FIXED, kwr_ease_at(curve, progress));
    return 1;
}

static int exists(lua_State *L) {
    lua_pushboolean(L, kwr_file_exists(kwr_lua_engine(L), kwr_lua_text(L, 1, "the path")));
    return 1;
}

static int read_text(lua_State *L) {
    size_t size = 0;
    const char *text = kwr_lua_push_file(L, kwr_lua_text(L, 1, "the path"), true, &size);
    luaL_Buffer lines;
    char *out = luaL_buffinitsize(L, &lines, size);
    size_t length = 0;
    for (size_t i = 0; i < size; i++)
        if (text[i] != '\r' || text[i + 1] != '\n') out[length++] = text[i];
    luaL_pushresultsize(&lines, length);
    return 1;
}

static int read_bytes(lua_State *L) {
    kwr_lua_push_file(L, kwr_lua_text(L, 1, "the path"), false, NULL);
    return 1;
}

static void push_json(lua_State *L, const cJSON *item) {
    luaL_checkstack(L, 3, NULL);
    if (cJSON_IsArray(item) || cJSON_IsObject(item)) {
        lua_newtable(L);
        lua_Integer count = 0;
        for (const cJSON *child = item->child; child; child = child->next) {
            if (cJSON_IsObject(item)) lua_pushstring(L, child->string);
            else lua_pushinteger(L, ++count);
            push_json(L, child);
            /* A nil in a list would make its length differ after a restore. */
            if (count && lua_isnil(L, -1)) lua_pushboolean(L, false), lua_remove(L, -2);
            lua_rawset(L, -3);
        }
    } else if (cJSON_IsNumber(item)) {
        double number = item->valuedouble;
        if (fabs(number) <= 0x1p53 && number == floor(number)) lua_pushinteger(L, (int64_t)number);
        else lua_pushnumber(L, number);
    } else if (cJSON_IsBool(item)) {
        lua_pushboolean(L, cJSON_IsTrue(item));
    } else {
        lua_pushstring(L, cJSON_GetStringValue(item));
    }
}

static int convert_json(lua_State *L) {
    push_json(L, lua_touserdata(L, 1));
    return 1;
}

static int read_json(lua_State *L) {
    kwr_json json;
    kwr_lua_check(L, kwr_json_load(kwr_lua_engine(L), kwr_lua_text(L, 1, "the path"), &json));
    lua_pushcfunction(L, convert_json);
    lua_pushlightuserdata(L, json.root);
    int result = lua_pcall(L, 1, 1, 0);
    kwr_json_free(&json);
    return result == LUA_OK ? 1 : lua_error(L);
}

static void add_facts(lua_State *L) {
    lua_pushstring(L, kwr_version());
    lua_setfield(L, -2, "version");
}

const kwr_lua_module kwr_lua_game_module = {
    .functions =
        (const luaL_Reg[]){
            {"ease", ease},
            {"exists", exists},
            {"launch", launch},
            {"quit", quit},
            {"read_bytes", read_bytes},
            {"read_json", read_json},
            {"read_text", read_text},
            {"step_count", step_count},
            {0},
        },
    .open = add_facts,
};

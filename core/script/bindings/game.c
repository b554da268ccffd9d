/* The game as a whole, and its files as data. */
#include "script/runtime/modules.h"

#include "base/text.h"
#include "formats/json.h"
#include "script/state/lasting.h"

#include <kawara/ease.h>
#include <kawara/map.h>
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
    kwr_engine *engine = kwr_lua_engine(L);
    const char *path = kwr_lua_text(L, 1, "the path");
    if (!kwr_path_is_level(path)) {
        lua_pushboolean(L, kwr_file_exists(engine, path));
        return 1;
    }

    const kwr_status status = kwr_map_load(engine, path, &(kwr_map){0});
    if (status == KWR_ERR_MEMORY) kwr_lua_check(L, status);
    lua_pushboolean(L, status == KWR_OK);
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

static const char *record_name(lua_State *L) {
    const char *name = kwr_lua_text(L, 1, "the name");
    if (!name[0] || strlen(name) > KWR_RECORD_NAME_MAX)
        kwr_lua_error(L, "the name of a record has 1 to %d bytes", KWR_RECORD_NAME_MAX);
    return name;
}

static int store(lua_State *L) {
    const char *name = record_name(L);
    /* A misspelt variable must not wipe a slot. */
    if (lua_isnoneornil(L, 2))
        kwr_lua_error(L, "there is no value to store as \"%s\"; kawara.erase_record erases one",
                      name);
    kwr_lua_write_record(L, name, 2);
    return 0;
}

static int read_record(lua_State *L) {
    kwr_lua_push_record(L, record_name(L));
    return 1;
}

static int erase_record(lua_State *L) {
    lua_pushboolean(L, kwr_game_erase_record(kwr_lua_game(L), record_name(L)));
    kwr_lua_look_at_save(L);
    return 1;
}

static int list_records(lua_State *L) {
    lua_newtable(L);
    const char *name = NULL;
    for (uint32_t i = 0; (name = kwr_game_record_name(kwr_lua_game(L), i)); i++) {
        lua_pushstring(L, name);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

/* The names and letters are those of os.date. */
static int date(lua_State *L) {
    const char *format =
        lua_isnoneornil(L, 1) ? "%Y-%m-%d %H:%M:%S" : kwr_lua_text(L, 1, "the format");
    const kwr_date now = kwr_game_date(kwr_lua_game(L));
    const struct {
        const char *name;
        int64_t value;
        char letter;
    } fields[] = {{"year", now.year, 'Y'},      {"month", now.month, 'm'}, {"day", now.day, 'd'},
                  {"hour", now.hour, 'H'},      {"min", now.minute, 'M'},  {"sec", now.second, 'S'},
                  {"wday", now.weekday + 1, 0}, {"time", now.seconds, 's'}};
    if (strcmp(format, "*t") == 0) {
        lua_newtable(L);
        for (size_t i = 0; i < KWR_COUNT(fields); i++) {
            lua_pushinteger(L, fields[i].value);
            lua_setfield(L, -2, fields[i].name);
        }
        return 1;
    }

    luaL_Buffer text;
    luaL_buffinit(L, &text);
    for (; *format; format++) {
        if (*format != '%' || *++format == '%') {
            luaL_addchar(&text, *format);
            continue;
        }
        size_t i = 0;
        while (i < KWR_COUNT(fields) && (!*format || fields[i].letter != *format)) i++;
        if (i == KWR_COUNT(fields))
            kwr_lua_error(
                L, "a date's format has %%Y, %%m, %%d, %%H, %%M, %%S, %%s and %%%%, not %%%.*s", 1,
                format);
        char digits[24];
        luaL_addlstring(
            &text, digits,
            kwr_format_text(digits, sizeof digits, "%02lld", (long long)fields[i].value));
    }
    luaL_pushresult(&text);
    return 1;
}

static void add_facts(lua_State *L) {
    lua_pushstring(L, kwr_version());
    lua_setfield(L, -2, "version");
}

const kwr_lua_module kwr_lua_game_module = {
    .functions =
        (const luaL_Reg[]){
            {"date", date},
            {"ease", ease},
            {"erase_record", erase_record},
            {"exists", exists},
            {"launch", launch},
            {"list_records", list_records},
            {"quit", quit},
            {"read_bytes", read_bytes},
            {"read_json", read_json},
            {"read_record", read_record},
            {"read_text", read_text},
            {"step_count", step_count},
            {"store", store},
            {0},
        },
    .open = add_facts,
};

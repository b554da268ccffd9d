/* Single values between Lua's units and the engine's. */
#include "script/script.h"

#include <kawara/ease.h>
#include <math.h>
#include <stdlib.h>

static const double UNITS_PER_RADIAN = KWR_TURN / 6.283185307179586;

static double number_at(lua_State *L, int index, const char *name) {
    if (lua_type(L, index) != LUA_TNUMBER) kwr_lua_wrong_type(L, index, name, "a number");
    return lua_tonumber(L, index);
}

static _Noreturn void out_of_range(lua_State *L, const char *name, double value, int64_t low,
                                   int64_t high) {
    if (isnan(value)) kwr_lua_error(L, "%s is not a number (it comes from 0/0 or the like)", name);
    kwr_lua_error(L, "%s must be from %lld to %lld, not %.14g", name, (long long)low,
                  (long long)high, value);
}

static inline int64_t round_down(double value) {
    /* 32-bit CPUs convert 64 bits in software. */
    if (fabs(value) < INT32_MAX) return (int32_t)value - ((double)(int32_t)value > value);
    int64_t whole = (int64_t)value;
    return whole - ((double)whole > value);
}

/* To the nearest 1/`scale`, at most `limit` of them from zero. */
KWR_INLINE int64_t scaled(lua_State *L, int index, const char *name, int64_t scale, int64_t limit) {
    double value = number_at(L, index, name), units = value * (double)scale;
    if (!(fabs(units) <= (double)limit))
        out_of_range(L, name, value, -limit / scale, limit / scale);
    return round_down(units + 0.5);
}

int64_t kwr_lua_whole(lua_State *L, int index, const char *name, int64_t low, int64_t high) {
    int64_t result = 0;
    if (lua_isinteger(L, index)) result = lua_tointeger(L, index);
    else if (fabs(number_at(L, index, name)) < 9e18) result = round_down(lua_tonumber(L, index));
    else out_of_range(L, name, lua_tonumber(L, index), low, high);
    if (result < low || result > high) out_of_range(L, name, lua_tonumber(L, index), low, high);
    return result;
}

/* Something that spins for ever loses whole turns. */
static int64_t angle(lua_State *L, int index, const char *name) {
    double value = number_at(L, index, name), units = value * UNITS_PER_RADIAN;
    if (!(fabs(value) <= 1e15)) out_of_range(L, name, value, -1000000000000000, 1000000000000000);
    return round_down((fabs(units) < INT32_MAX - 1 ? units : fmod(units, KWR_TURN)) + 0.5);
}

/* Fades and eases overshoot a little. Far above 1, it was meant as a byte or a percentage. */
static int64_t share(lua_State *L, int index, const char *name) {
    double value = number_at(L, index, name);
    if (!(value <= 2)) out_of_range(L, name, value, 0, 1);
    return value <= 0 ? 0 : value >= 1 ? 255 : round_down(value * 255 + 0.5);
}

static kwr_color color_from_text(lua_State *L, const char *text, const char *name) {
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 6 && digits != 8) || text[digits + 1])
        kwr_lua_error(L, "%s must look like \"#rgb\", \"#rrggbb\" or \"#aarrggbb\", not \"%s\"",
                      name, text);
    kwr_color color = (kwr_color)strtoul(text + 1, NULL, 16);
    if (digits == 3) color = ((color & 0xf00) << 8 | (color & 0xf0) << 4 | (color & 0xf)) * 0x11;
    return digits == 8 ? color : color | 0xff000000;
}

bool kwr_lua_is_color_table(lua_State *L, int index) {
    if (!lua_istable(L, index)) return false;
    const int top = lua_gettop(L);
    const lua_Unsigned length = lua_rawlen(L, index);
    index = lua_absindex(L, index);
    bool all_shares = length == 3 || length == 4, any_lit = false;
    for (int i = 1; all_shares && i <= (int)length; i++, lua_settop(L, top)) {
        all_shares = lua_rawgeti(L, index, i) == LUA_TNUMBER && lua_tonumber(L, -1) <= 1;
        any_lit |= lua_tonumber(L, -1) > 0;
    }

    const bool named = kwr_lua_option(L, index, "r");
    lua_settop(L, top);
    return named || (all_shares && any_lit);
}

/* Channels are from 0 to 1, as in LÖVE: by place, or by name. */
static kwr_color color_from_table(lua_State *L, int index, const char *name) {
    static const char *const channels[] = {"r", "g", "b", "a"};
    index = lua_absindex(L, index);
    luaL_checkstack(L, 2, NULL);
    kwr_color color = 0;
    for (int i = 0; i < 4; i++) {
        if (lua_rawgeti(L, index, i + 1) == LUA_TNIL) {
            lua_pop(L, 1);
            lua_getfield(L, index, channels[i]);
        }

        const bool given = i < 3 || !lua_isnil(L, -1);
        const double value = given ? lua_tonumber(L, -1) : 1;
        if (given && (lua_type(L, -1) != LUA_TNUMBER || !(value <= 2)))
            kwr_lua_error(L, "%s must be { r, g, b, a } with numbers from 0 to 1, but its %s is %s",
                          name, channels[i], luaL_tolstring(L, -1, NULL));
        color = color << 8 | (given ? (uint32_t)share(L, -1, name) : 255);
        lua_pop(L, 1);
    }
    return color >> 8 | color << 24;
}

static kwr_color color(lua_State *L, int index, const char *name) {
    int type = lua_type(L, index);
    if (type == LUA_TSTRING) return color_from_text(L, lua_tostring(L, index), name);
    if (type == LUA_TTABLE) return color_from_table(L, index, name);
    if (type == LUA_TBOOLEAN && !lua_toboolean(L, index)) return 0;
    if (type != LUA_TNUMBER)
        kwr_lua_wrong_type(L, index, name, "a color such as 0xff8800 or \"#ff8800\"");
    kwr_color value = (kwr_color)kwr_lua_whole(L, index, name, 0, UINT32_MAX);
    return value >> 24 ? value : value | 0xff000000;
}

/* Numbers and texts may have an alpha that is dropped. In a table, it can only be a mistake. */
static kwr_rgb rgb(lua_State *L, int index, const char *name) {
    const kwr_color value = color(L, index, name);
    if (value >> 24 != 255 && lua_istable(L, index))
        kwr_lua_error(L, "%s takes no alpha: give { r, g, b }%s", name,
                      strcmp(name, "tint") ? "" : ", and set 'alpha' to fade it");
    return value & KWR_WHITE;
}

kwr_color kwr_lua_last_color(lua_State *L, int index, kwr_color fallback) {
    if (lua_gettop(L) >= index + 2 && lua_type(L, index) == LUA_TNUMBER &&
        lua_type(L, index + 1) == LUA_TNUMBER && lua_type(L, index + 2) == LUA_TNUMBER)
        kwr_lua_error(L, "a color is one argument: put its numbers in a table, as { r, g, b, a }");
    return (kwr_color)kwr_lua_get_or(L, index, KWR_LUA_COLOR, "the color", fallback);
}

static kwr_ease ease(lua_State *L, int index, const char *name) {
    kwr_lua_suggestion suggestion = {.wrong = kwr_lua_text(L, index, name)};
    kwr_ease found = KWR_EASE_LINEAR;
    if (kwr_ease_find(kwr_lua_engine(L), suggestion.wrong, &found) == KWR_OK) return found;
    for (found = 0; kwr_ease_name(found); found++)
        kwr_lua_consider(&suggestion, kwr_ease_name(found));
    kwr_lua_misspelt(L, &suggestion, "there is no ease", "; they are named like 'sine_in_out'");
}

int64_t kwr_lua_get(lua_State *L, int index, kwr_lua_type type, const char *name) {
    switch (type) {
    case KWR_LUA_BOOL:
        if (lua_type(L, index) > LUA_TBOOLEAN) kwr_lua_wrong_type(L, index, name, "true or false");
        return lua_toboolean(L, index);
    case KWR_LUA_INT: return kwr_lua_whole(L, index, name, INT64_MIN, INT64_MAX);
    case KWR_LUA_UINT: return kwr_lua_whole(L, index, name, 0, INT64_MAX);
    case KWR_LUA_FIXED: return scaled(L, index, name, KWR_ONE, INT32_MAX);
    case KWR_LUA_COORD: return scaled(L, index, name, KWR_ONE, KWR_COORD_MAX);
    case KWR_LUA_TIME: return scaled(L, index, name, KWR_SECONDS(1), KWR_TIME_MAX);
    case KWR_LUA_ANGLE: return angle(L, index, name);
    case KWR_LUA_SHARE: return share(L, index, name);
    case KWR_LUA_COLOR: return color(L, index, name);
    case KWR_LUA_RGB: return rgb(L, index, name);
    case KWR_LUA_EASE: return ease(L, index, name);
    default: kwr_lua_error(L, "%s is not a single value", name);
    }
}

int64_t kwr_lua_get_or(lua_State *L, int index, kwr_lua_type type, const char *name,
                       int64_t fallback) {
    return lua_isnoneornil(L, index) ? fallback : kwr_lua_get(L, index, type, name);
}

static void push_color(lua_State *L, kwr_color value) {
    if (value >> 24 == 0) lua_pushboolean(L, false);
    else lua_pushinteger(L, value >> 24 == 255 ? value & KWR_WHITE : value);
}

void kwr_lua_push(lua_State *L, kwr_lua_type type, int64_t value) {
    switch (type) {
    case KWR_LUA_BOOL: lua_pushboolean(L, value != 0); break;
    case KWR_LUA_FIXED:
    case KWR_LUA_COORD:
        /* Whole pixels are integers, so that they print as 10 and not as 10.0. */
        if (!(value & (KWR_ONE - 1))) lua_pushinteger(L, value >> 16);
        else if (value == (int32_t)value) lua_pushnumber(L, (double)(int32_t)value / KWR_ONE);
        else lua_pushnumber(L, (double)value / KWR_ONE);
        break;
    case KWR_LUA_TIME: lua_pushnumber(L, (double)value / 1e6); break;
    case KWR_LUA_ANGLE: lua_pushnumber(L, (double)value / KWR_TURN * 6.283185307179586); break;
    case KWR_LUA_SHARE: lua_pushnumber(L, (double)value / 255); break;
    case KWR_LUA_COLOR: push_color(L, (kwr_color)value); break;
    case KWR_LUA_RGB: lua_pushinteger(L, value & KWR_WHITE); break;
    case KWR_LUA_EASE: lua_pushstring(L, kwr_ease_name((kwr_ease)value)); break;
    default: lua_pushinteger(L, value);
    }
}

int32_t kwr_lua_int(lua_State *L, int index, const char *name) {
    return (int32_t)kwr_lua_whole(L, index, name, INT32_MIN, INT32_MAX);
}

uint32_t kwr_lua_uint(lua_State *L, int index, const char *name) {
    return (uint32_t)kwr_lua_whole(L, index, name, 0, UINT32_MAX);
}

const char *kwr_lua_text(lua_State *L, int index, const char *name) {
    if (lua_type(L, index) != LUA_TSTRING) kwr_lua_wrong_type(L, index, name, "a string");
    size_t length = 0;
    const char *text = lua_tolstring(L, index, &length);
    if (strlen(text) != length) kwr_lua_error(L, "%s may not hold a zero byte", name);
    return text;
}

int kwr_lua_enum(lua_State *L, int index, const char *const *names, const char *name) {
    const char *text = kwr_lua_text(L, index, name);
    for (int i = 0; names[i]; i++)
        if (strcmp(names[i], text) == 0) return i;
    luaL_Buffer list;
    luaL_buffinit(L, &list);
    for (int i = 0; names[i]; i++) {
        luaL_addstring(&list, i == 0 ? "'" : names[i + 1] ? ", '" : " or '");
        luaL_addstring(&list, names[i]);
        luaL_addchar(&list, '\'');
    }
    luaL_pushresult(&list);
    kwr_lua_error(L, "%s must be %s, not '%s'", name, lua_tostring(L, -1), text);
}

kwr_point kwr_lua_point(lua_State *L, int index) {
    kwr_coord x = kwr_lua_get(L, index, KWR_LUA_COORD, "x");
    return (kwr_point){x, kwr_lua_get(L, index + 1, KWR_LUA_COORD, "y")};
}

int kwr_lua_push_point(lua_State *L, kwr_point point) {
    kwr_lua_push(L, KWR_LUA_COORD, point.x);
    kwr_lua_push(L, KWR_LUA_COORD, point.y);
    return 2;
}

int kwr_lua_push_box(lua_State *L, kwr_box box) {
    kwr_lua_push_point(L, (kwr_point){box.x, box.y});
    return 2 + kwr_lua_push_point(L, (kwr_point){box.width, box.height});
}

kwr_place kwr_lua_place(lua_State *L, int index) {
    int32_t column = kwr_lua_int(L, index, "column");
    return (kwr_place){column, kwr_lua_int(L, index + 1, "row")};
}

int kwr_lua_push_places(lua_State *L, const kwr_place *places, uint32_t count) {
    lua_createtable(L, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        lua_createtable(L, 0, 2);
        lua_pushinteger(L, places[i].column);
        lua_setfield(L, -2, "column");
        lua_pushinteger(L, places[i].row);
        lua_setfield(L, -2, "row");
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

uint32_t kwr_lua_length(lua_State *L, int index, const char *name) {
    if (!lua_istable(L, index)) kwr_lua_wrong_type(L, index, name, "a list");
    lua_Unsigned length = lua_rawlen(L, index);
    if (length > INT32_MAX) kwr_lua_error(L, "%s is too long", name);
    return (uint32_t)length;
}

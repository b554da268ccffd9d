#include "script/bindings/logic/tween.h"

#include "logic/tweens/tween.h"
#include "scene/scene.h"
#include "script/script.h"

/* A run is a list of these, and then a key, its start and its end for each field. */
enum { TARGET = 1, DURATION, DELAY, EASE, COUNT, YOYO, STEPS, FIRST_KEY };

static bool is_named(lua_State *L, int key, const char *name) {
    return lua_type(L, key) == LUA_TSTRING && !strcmp(lua_tostring(L, key), name);
}

static bool is_rgb(lua_State *L, int key) {
    return is_named(L, key, "tint") || is_named(L, key, "ambient");
}

static bool is_color(lua_State *L, int key) {
    return is_rgb(L, key) || is_named(L, key, "color") || is_named(L, key, "background") ||
           is_named(L, key, "shadow");
}

static void check_value(lua_State *L, int key, int value) {
    const char *name = lua_type(L, key) == LUA_TSTRING ? lua_tostring(L, key) : "a tween's value";
    if (is_color(L, key)) kwr_lua_get(L, value, KWR_LUA_COLOR, name);
    else if (lua_type(L, value) != LUA_TNUMBER) kwr_lua_wrong_type(L, value, name, "a number");
}

static void push_present(lua_State *L, int target, int key) {
    lua_pushvalue(L, key);
    lua_gettable(L, target);
    check_value(L, key, -1);
}

static void push_start(lua_State *L, int target, int key) {
    push_present(L, target, key);
    if (!is_named(L, key, "reveal") || !lua_isinteger(L, -1)) return;
    lua_pushinteger(L, kwr_tween_start_of_count(lua_tointeger(L, -1)));
    lua_remove(L, -2);
}

static bool is_gone(lua_State *L, int target) {
    const kwr_lua_handle *handle = kwr_lua_test_handle(L, target, NULL);
    return handle && handle->id && !kwr_exists(kwr_lua_engine(L), handle->id);
}

static void append(lua_State *L, int run) {
    lua_rawseti(L, run, (lua_Integer)lua_rawlen(L, run) + 1);
}

enum { NO_AXIS = -1 };
static const char *const AXIS_NAMES[] = {"x", "y"};

/* Such as `scale`, which reads as its x alone, and so must be moved as `scale_x` and `scale_y`. */
static bool is_pair(lua_State *L, int target, int key) {
    const kwr_lua_handle *handle = kwr_lua_test_handle(L, target, NULL);
    if (!handle || lua_type(L, key) != LUA_TSTRING) return false;
    const bool has_axes =
        kwr_lua_has_member(L, handle->type, lua_tostring(L, key)) &&
        kwr_lua_has_member(L, handle->type, lua_pushfstring(L, "%s_y", lua_tostring(L, key)));
    lua_settop(L, key);
    return has_axes;
}

/* Replaces a pair on top of the stack with its number for that axis. */
static void pick_axis(lua_State *L, int axis) {
    if (axis == NO_AXIS || !lua_istable(L, -1)) return;
    if (!kwr_lua_option(L, -1, AXIS_NAMES[axis])) lua_rawgeti(L, -1, axis + 1);
    lua_remove(L, -2);
}

/* Where a new run and its parts are on the stack. */
typedef struct places {
    int run, target, to, from, key;
} places;

/* A start of `true` stands for whatever the field holds when the tween begins to move. */
static void add_field(lua_State *L, places at, int axis) {
    if (axis == NO_AXIS) lua_pushvalue(L, at.key);
    else lua_pushfstring(L, "%s_%s", lua_tostring(L, at.key), AXIS_NAMES[axis]);
    const int field = lua_gettop(L);
    lua_pushvalue(L, field);
    append(L, at.run);

    lua_pushvalue(L, at.key);
    if (lua_rawget(L, at.from) != LUA_TNIL) {
        pick_axis(L, axis);
        check_value(L, field, -1);
    } else {
        if (!is_gone(L, at.target)) push_present(L, at.target, field);
        lua_pushboolean(L, true);
    }
    append(L, at.run);

    lua_pushvalue(L, at.key);
    lua_gettable(L, at.to);
    pick_axis(L, axis);
    check_value(L, field, -1);
    if (is_rgb(L, field) && !lua_istable(L, at.target))
        kwr_lua_get(L, -1, KWR_LUA_RGB, lua_tostring(L, field));
    append(L, at.run);
    lua_settop(L, at.key);
}

static void add_fields(lua_State *L, int run, int target, int options) {
    const int to = lua_gettop(L) + 1, keys = to + 2;
    const places at = {run, target, to, .from = to + 1, .key = keys + 1};
    if (!kwr_lua_option(L, options, "to")) kwr_lua_error(L, "a tween needs 'to', as in { x = 9 }");
    if (!kwr_lua_option(L, options, "from")) lua_newtable(L);
    if (!lua_istable(L, to)) kwr_lua_wrong_type(L, to, "to", "a table");
    if (!lua_istable(L, at.from)) kwr_lua_wrong_type(L, at.from, "from", "a table");

    for (uint32_t i = 1, count = kwr_lua_push_keys(L, to); i <= count; i++, lua_settop(L, keys)) {
        lua_rawgeti(L, keys, i);
        if (!is_pair(L, target, at.key)) add_field(L, at, NO_AXIS);
        else
            for (int axis = 0; axis < 2; axis++) add_field(L, at, axis);
    }
}

static int assign(lua_State *L) {
    lua_settable(L, 1);
    return 0;
}

/* Pops a value for a field, and gives whether the object took it. */
static bool try_to_assign(lua_State *L, int target, int key) {
    lua_pushcfunction(L, assign);
    lua_pushvalue(L, target);
    lua_pushvalue(L, key);
    lua_rotate(L, -4, -1);
    const int status = lua_pcall(L, 3, 0, 0);
    if (status == LUA_ERRMEM) lua_error(L);
    if (status != LUA_OK) lua_pop(L, 1);
    return status == LUA_OK;
}

/* A tween that a script or a timer makes first moves in the next frame, and this one must not show
 * its object as it was. An end that the object refuses, such as a width of 0, is only approached.
 */
static void take_given_starts(lua_State *L, int run, int target) {
    const int key = run + 1;
    for (int place = FIRST_KEY; lua_rawgeti(L, run, place) != LUA_TNIL; place += 3) {
        if (lua_rawgeti(L, run, place + 1) != LUA_TBOOLEAN) try_to_assign(L, target, key);
        lua_settop(L, run);
    }
    lua_settop(L, run);
}

void kwr_tween_push(lua_State *L, int target, int options, const kwr_tween_desc *timing) {
    target = lua_absindex(L, target);
    options = lua_absindex(L, options);
    if (!lua_istable(L, target) && !kwr_lua_test_handle(L, target, NULL))
        kwr_lua_wrong_type(L, target, "what a tween changes", "an object or a table");
    if (timing->duration < 0 || timing->delay < 0)
        kwr_lua_error(L, "a tween's duration and delay cannot be negative");
    const int64_t numbers[] = {timing->duration, timing->delay, timing->ease,
                               timing->count,    timing->yoyo,  0};
    lua_createtable(L, FIRST_KEY + 5, 0);
    int run = lua_gettop(L);
    lua_pushvalue(L, target);
    append(L, run);
    for (size_t i = 0; i < KWR_COUNT(numbers); i++) {
        lua_pushinteger(L, numbers[i]);
        append(L, run);
    }
    add_fields(L, run, target, options);
    lua_settop(L, run);
    const bool paused = kwr_lua_option(L, options, "paused") && lua_toboolean(L, -1);
    lua_settop(L, run);
    if (!paused && !timing->delay) take_given_starts(L, run, target);
}

static int64_t number_in(lua_State *L, int run, int place) {
    lua_rawgeti(L, run, place);
    int64_t number = lua_tointeger(L, -1);
    lua_pop(L, 1);
    return kwr_clamp64(number, 0, KWR_TIME_MAX);
}

static void push_mixed_color(lua_State *L, int start, int end, kwr_fixed share) {
    kwr_color from = (kwr_color)kwr_lua_get(L, start, KWR_LUA_COLOR, "the color");
    kwr_color to = (kwr_color)kwr_lua_get(L, end, KWR_LUA_COLOR, "the color");
    kwr_lua_push(L, KWR_LUA_COLOR, kwr_tween_mix_colors(from, to, share));
}

static bool is_accepted(lua_State *L, int target, int key, double value) {
    lua_pushnumber(L, value);
    return try_to_assign(L, target, key);
}

/* How far a field of an engine object can overshoot from `end` towards `wanted`. Only the object
 * knows its ranges, some of which depend on other fields, so this halves the gap until it closes.
 */
static double overshoot(lua_State *L, int target, int key, double end, double wanted) {
    enum { HALVINGS = 12 };
    if (is_accepted(L, target, key, wanted)) return wanted;
    for (int i = 0; i < HALVINGS; i++) {
        const double middle = (end + wanted) / 2;
        *(is_accepted(L, target, key, middle) ? &end : &wanted) = middle;
    }
    return end;
}

static void set_fields(lua_State *L, int run, int target, kwr_fixed share) {
    int key = lua_gettop(L) + 1, start = key + 1, end = key + 2;
    for (int place = FIRST_KEY; lua_rawgeti(L, run, place) != LUA_TNIL; place += 3) {
        if (lua_rawgeti(L, run, place + 1) == LUA_TBOOLEAN && lua_toboolean(L, start)) {
            lua_pop(L, 1);
            push_start(L, target, key);
            lua_pushvalue(L, start);
            lua_rawseti(L, run, place + 1);
        }
        lua_rawgeti(L, run, place + 2);
        double from = lua_tonumber(L, start), to = lua_tonumber(L, end);
        const double value = from + (to - from) * share / KWR_ONE;
        if (share == 0 || share == KWR_ONE) lua_pushvalue(L, share ? end : start);
        else if (is_color(L, key)) push_mixed_color(L, start, end, share);
        else if ((share > 0 && share < KWR_ONE) || lua_istable(L, target)) lua_pushnumber(L, value);
        else lua_pushnumber(L, overshoot(L, target, key, share < 0 ? from : to, value));
        lua_pushvalue(L, key);
        lua_insert(L, -2);
        lua_settable(L, target);
        lua_settop(L, key - 1);
    }
}

kwr_fixed kwr_frame_length(lua_State *L) {
    const kwr_fixed speed = kwr_script_of(L)->driving_speed;
    return speed ? speed : KWR_ONE;
}

/* Adds this frame to the run's steps, and gives their time. */
static kwr_time advance_time(lua_State *L, int run) {
    lua_rawgeti(L, run, STEPS);
    lua_Number steps = lua_tonumber(L, -1);
    steps = (steps >= 0 && steps < 0x1p36 ? steps : 0) + (lua_Number)kwr_frame_length(L) / KWR_ONE;
    lua_pop(L, 1);
    lua_pushnumber(L, steps);
    lua_rawseti(L, run, STEPS);
    return kwr_time_of_reading((uint64_t)(steps * KWR_ONE));
}

bool kwr_tween_advance(lua_State *L, int run) {
    if (!lua_istable(L, run)) return true;
    run = lua_absindex(L, run);
    const kwr_tween_desc timing = {.duration = number_in(L, run, DURATION),
                                   .delay = number_in(L, run, DELAY),
                                   .ease = (kwr_ease)number_in(L, run, EASE),
                                   .count = (uint32_t)number_in(L, run, COUNT),
                                   .yoyo = number_in(L, run, YOYO)};
    const kwr_time time = advance_time(L, run);
    lua_rawgeti(L, run, TARGET);
    const int target = lua_gettop(L);

    bool ended = is_gone(L, target);
    if (!ended && kwr_tween_time_moving(&timing, time) > 0)
        set_fields(L, run, target, kwr_tween_share(&timing, time, &ended));
    lua_settop(L, target - 1);
    return ended;
}

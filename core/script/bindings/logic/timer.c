/* Timers, and the tweens, step lists and scripts that a timer drives once a step. */
#include "logic/fields.h"
#include "script/runtime/modules.h"

#include "scene/scene.h"
#include "script/bindings/logic/tween.h"
#include "script/script.h"

#include <kawara/timer.h>

static const kwr_lua_class timer_class = {
    .name = "Timer", .base = &kwr_lua_object_class, .kind = KWR_KIND_TIMER};
static const kwr_lua_class tween_class = {.name = "Tween", .base = &kwr_lua_object_class};
static const kwr_lua_class steps_class = {.name = "Steps", .base = &kwr_lua_object_class};
static const kwr_lua_class script_class = {.name = "Script", .base = &kwr_lua_object_class};

KWR_LUA_ACCESS(timer_access, kwr_timer, kwr_timer_desc, KWR_TIMER_DESC, kwr_timer_get,
               kwr_timer_set);

static kwr_id new_timer(lua_State *L, kwr_time interval, uint32_t count) {
    kwr_timer_desc desc = {.size = sizeof desc, .count = count, .interval = interval};
    kwr_timer timer;
    kwr_lua_check(L, kwr_timer_create(kwr_lua_engine(L), kwr_lua_scene(L, 1), &desc, &timer));
    return timer.id;
}

static int call_later(lua_State *L, uint32_t count) {
    kwr_lua_scene(L, 1);
    kwr_time interval = kwr_max64(kwr_lua_get(L, 2, KWR_LUA_TIME, "seconds"), 0);
    if (!kwr_lua_is_callable(L, 3)) kwr_lua_wrong_type(L, 3, "what a timer calls", "a function");
    kwr_lua_push_handle(L, new_timer(L, interval, count));
    lua_pushvalue(L, 3);
    kwr_lua_keep(L, -2, "on_due");
    return 1;
}

static int after(lua_State *L) { return call_later(L, 1); }

static int every(lua_State *L) {
    return call_later(L, lua_isnoneornil(L, 4) ? 0 : kwr_lua_uint(L, 4, "count"));
}

/* For the tween or list of steps on top of the stack, whose errors come when no script runs. */
static int keep_line(lua_State *L) {
    kwr_lua_push_line(L);
    kwr_lua_keep(L, -2, "line");
    return 1;
}

static int new_tween(lua_State *L) {
    static const kwr_lua_field options[] = {KWR_TWEEN_OPTIONS, {0}};
    kwr_lua_scene(L, 1);
    kwr_tween_desc timing = KWR_TWEEN_DESC;
    kwr_lua_begin(L, 3, &tween_class, options, &timing);
    kwr_tween_push(L, 2, 3, &timing);
    int run = lua_gettop(L);
    kwr_lua_finish(L, 3, &tween_class, options, new_timer(L, 0, 0));
    lua_pushvalue(L, run);
    kwr_lua_keep(L, -2, "run");
    return keep_line(L);
}

/* Waits. One in seconds is kept as the count of frames that are left. */

static void check_wait(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TNUMBER && !kwr_lua_is_callable(L, index) &&
        !kwr_lua_test_handle(L, index, &kwr_lua_object_class))
        kwr_lua_wrong_type(L, index, "wait", "seconds, a function or an object");
}

/* Replaces seconds on top of the stack with frames. */
static void begin_wait(lua_State *L) {
    if (lua_type(L, -1) != LUA_TNUMBER) return;
    kwr_time time = kwr_lua_get(L, -1, KWR_LUA_TIME, "wait") - 1;
    lua_pop(L, 1);
    lua_pushinteger(L, time * KWR_STEPS_PER_SECOND / KWR_SECONDS(1) + 1);
}

/* A frame passes for the wait on top of the stack, which is changed to suit. Gives whether it is
 * over. A condition that ends it is replaced by what it returned. */
static bool count_frame(lua_State *L) {
    int type = lua_type(L, -1);
    if (type == LUA_TNIL) return true;
    if (type == LUA_TUSERDATA) return !kwr_exists(kwr_lua_engine(L), kwr_lua_id(L, -1, NULL));
    if (type == LUA_TNUMBER) {
        const lua_Number left = lua_tonumber(L, -1) - (lua_Number)kwr_frame_length(L) / KWR_ONE;
        lua_pop(L, 1);
        lua_pushnumber(L, left > 0 ? left : 0);
        return !(left > 0);
    }

    lua_pushvalue(L, -1);
    lua_call(L, 0, 1);
    bool is_over = lua_toboolean(L, -1);
    lua_remove(L, is_over ? -2 : -1);
    return is_over;
}

/* kawara.wait counts each resume as a frame, so it serves a game's own coroutines too. */
static int go_on_waiting(lua_State *L, int status, lua_KContext context) {
    (void)status, (void)context;
    lua_settop(L, 1);
    bool is_condition = kwr_lua_is_callable(L, 1);
    return count_frame(L) ? is_condition : lua_yieldk(L, 0, 0, go_on_waiting);
}

static int wait_in_script(lua_State *L) {
    lua_settop(L, 1);
    if (!lua_isnil(L, 1)) check_wait(L, 1);
    if (!lua_isyieldable(L))
        kwr_lua_error(L, "kawara.wait works only in a function that scene:script runs, or in a "
                         "coroutine; not in a callback, a condition or a file being required");
    begin_wait(L);
    return lua_yieldk(L, 0, 0, go_on_waiting);
}

static void allow_waiting(lua_State *L) {
    static const kwr_lua_pause pause = {.go_on = go_on_waiting};
    kwr_lua_allow_pause(L, wait_in_script, &pause);
}

/* Listeners have the object at OBJECT. A list of steps keeps "pending", with the next one last, and
 * the "run" and "wait" of the present one. */
enum { OBJECT = 1, PENDING, STEP };

static kwr_tween_desc check_step(lua_State *L, int step) {
    static const kwr_lua_field options[] = {KWR_LUA_OPTION("call"),
                                            KWR_LUA_OPTION("wait"),
                                            KWR_LUA_OPTION("tween"),
                                            KWR_TWEEN_OPTIONS,
                                            {0}};
    int top = lua_gettop(L);
    kwr_tween_desc timing = KWR_TWEEN_DESC;
    kwr_lua_read(L, step, options, &timing);
    if (kwr_lua_option(L, step, "call") && !kwr_lua_is_callable(L, -1))
        kwr_lua_wrong_type(L, -1, "call", "a function");
    if (kwr_lua_option(L, step, "wait")) check_wait(L, -1);
    if (kwr_lua_option(L, step, "to") && !kwr_lua_option(L, step, "tween"))
        kwr_lua_error(L, "a step with 'to' needs 'tween', the thing to change");
    lua_settop(L, top);
    return timing;
}

/* Faults are found here, where the message can have a line. */
static void put_before(lua_State *L, int pending, int list) {
    const uint32_t count = kwr_lua_length(L, list, "the steps");
    kwr_lua_refuse_options(L, list, "a list of steps", "a step of its own");
    for (uint32_t i = count; i; i--) {
        int type = lua_rawgeti(L, list, i);
        if (type == LUA_TTABLE && !kwr_lua_is_list(L, -1)) check_step(L, lua_gettop(L));
        else if (type != LUA_TTABLE && type != LUA_TFUNCTION && lua_toboolean(L, -1))
            kwr_lua_wrong_type(L, -1, "a step", "a table or a function");
        if (lua_toboolean(L, -1)) lua_rawseti(L, pending, (lua_Integer)lua_rawlen(L, pending) + 1);
        else lua_pop(L, 1);
    }
}

static int new_steps(lua_State *L) {
    kwr_lua_scene(L, 1);
    lua_settop(L, 2);
    lua_newtable(L);
    put_before(L, 3, 2);
    kwr_lua_push_handle_as(L, new_timer(L, 0, 0), &steps_class);
    lua_pushvalue(L, 3);
    kwr_lua_keep(L, -2, "pending");
    return keep_line(L);
}

/* Gives whether it takes time. */
static bool begin_step(lua_State *L) {
    kwr_tween_desc timing = check_step(L, STEP);
    if (kwr_lua_option(L, STEP, "call")) lua_call(L, 0, 0);
    bool moves = kwr_lua_option(L, STEP, "tween");
    if (moves) {
        kwr_tween_push(L, -1, STEP, &timing);
        kwr_lua_keep(L, OBJECT, "run");
    }
    if (!kwr_lua_option(L, STEP, "wait")) return moves;
    begin_wait(L);
    kwr_lua_keep(L, OBJECT, "wait");
    return true;
}

static bool wait_is_over(lua_State *L) {
    int type = kwr_lua_push_kept(L, OBJECT, "wait");
    if (count_frame(L)) return true;
    if (type == LUA_TNUMBER) kwr_lua_keep(L, OBJECT, "wait");
    return false;
}

static bool forget_if(lua_State *L, bool over, const char *name) {
    if (over) {
        lua_pushnil(L);
        kwr_lua_keep(L, OBJECT, name);
    }
    lua_settop(L, OBJECT);
    return over;
}

static bool run_is_over(lua_State *L) {
    kwr_lua_push_kept(L, OBJECT, "run");
    return forget_if(L, kwr_tween_advance(L, -1), "run");
}

/* Gives whether the list has ended. */
static bool advance_steps(lua_State *L, kwr_id id) {
    bool has_arrived = run_is_over(L);
    if (!forget_if(L, wait_is_over(L), "wait") || !has_arrived) return false;
    if (kwr_lua_push_kept(L, OBJECT, "pending") != LUA_TTABLE) return true;
    for (lua_Integer last = 0; (last = (lua_Integer)lua_rawlen(L, PENDING));
         lua_settop(L, PENDING)) {
        kwr_timer_desc timer = KWR_TIMER_DESC;
        if (!kwr_exists(kwr_lua_engine(L), id)) break;
        kwr_timer_get(kwr_lua_engine(L), (kwr_timer){id}, &timer);
        if (timer.paused) return false;
        kwr_lua_poll(L);
        int type = lua_rawgeti(L, PENDING, last);
        lua_pushnil(L);
        lua_rawseti(L, PENDING, last);
        if (type == LUA_TFUNCTION) {
            lua_call(L, 0, 1);
            if (!lua_toboolean(L, STEP)) continue;
            if (!lua_isfunction(L, STEP) && !lua_istable(L, STEP))
                kwr_lua_wrong_type(L, STEP, "what a function among steps returns", "a step or nil");
            lua_rawseti(L, PENDING, (lua_Integer)lua_rawlen(L, PENDING) + 1);
        } else if (kwr_lua_is_list(L, STEP)) {
            put_before(L, PENDING, STEP);
        } else if (begin_step(L)) {
            return false;
        }
    }
    return true;
}

/* A script keeps its "coroutine", and until that has begun its "arguments". */
static int new_script(lua_State *L) {
    kwr_lua_scene(L, 1);
    if (!kwr_lua_is_callable(L, 2)) kwr_lua_wrong_type(L, 2, "a script", "a function");
    int count = lua_gettop(L) - 2;
    lua_createtable(L, count + 1, 0);
    lua_insert(L, 3);
    for (int i = count; i >= 1; i--) lua_rawseti(L, 3, i);

    /* Arguments may be nil, so a mark follows them. */
    lua_pushboolean(L, true);
    lua_rawseti(L, 3, count + 1);
    lua_State *coroutine = lua_newthread(L);
    lua_pushvalue(L, 2);
    lua_xmove(L, coroutine, 1);

    kwr_lua_push_handle_as(L, new_timer(L, 0, 0), &script_class);
    lua_insert(L, 3);
    kwr_lua_keep(L, 3, "coroutine");
    kwr_lua_keep(L, 3, "arguments");
    return 1;
}

/* Gives whether the script has ended. */
static bool advance_script(lua_State *L) {
    enum { COROUTINE = OBJECT + 1, ARGUMENTS };
    if (kwr_lua_push_kept(L, OBJECT, "coroutine") != LUA_TTHREAD) return true;
    lua_State *coroutine = lua_tothread(L, COROUTINE);

    if (kwr_lua_push_kept(L, OBJECT, "arguments") == LUA_TTABLE) {
        lua_Integer end = (lua_Integer)lua_rawlen(L, ARGUMENTS);
        for (lua_Integer i = 1; i < end; i++) {
            luaL_checkstack(L, LUA_MINSTACK, NULL);
            lua_rawgeti(L, ARGUMENTS, i);
        }
        lua_pushnil(L);
        kwr_lua_keep(L, OBJECT, "arguments");
    }
    lua_remove(L, ARGUMENTS);

    /* It may have been closed by the game, which can get it from coroutine.running. */
    if (lua_status(coroutine) == LUA_YIELD || lua_gettop(coroutine))
        kwr_lua_run_coroutine(L, COROUTINE);
    lua_settop(L, OBJECT);
    return lua_status(coroutine) != LUA_YIELD;
}

static void on_timer(lua_State *L, const kwr_event *event) {
    kwr_engine *engine = kwr_lua_engine(L);
    kwr_lua_push_handle(L, event->subject);
    const kwr_lua_class *type = kwr_lua_check_handle(L, OBJECT, NULL)->type;
    if (type != &timer_class) {
        const kwr_object *timer = kwr_object_peek(engine, event->subject, KWR_KIND_TIMER);
        if (timer)
            kwr_script_of(L)->driving_speed = ((const kwr_scene_object *)timer->owner)->desc.speed;
        kwr_script_of(L)->driven = event->subject;
        bool has_ended = type == &tween_class    ? run_is_over(L)
                         : type == &script_class ? advance_script(L)
                                                 : advance_steps(L, event->subject);
        kwr_script_of(L)->driving_speed = 0;
        kwr_script_of(L)->driven = 0;
        if (!has_ended) return;
        if (kwr_exists(engine, event->subject)) kwr_remove(engine, event->subject);
    }
    if (kwr_lua_push_callback(L, event->subject, type == &timer_class ? "on_due" : "on_end"))
        lua_call(L, 1, 0);
}

static const kwr_lua_field timer_fields[] =
    KWR_LUA_TABLE(kwr_timer_desc, KWR_TIMER_FIELDS, KWR_LUA_CALLBACK("on_due"), {0});

static const kwr_lua_field driven_fields[] = {
    KWR_LUA_FIELD("paused", BOOL, kwr_timer_desc, paused), KWR_LUA_CALLBACK("on_end"), {0}};

static const luaL_Reg scene_methods[] = {{"after", after},       {"every", every},
                                         {"script", new_script}, {"steps", new_steps},
                                         {"tween", new_tween},   {0}};

const kwr_lua_module kwr_lua_timer_module = {
    .functions = (const luaL_Reg[]){{"wait", wait_in_script}, {0}},
    .members =
        (const kwr_lua_members[]){
            {&timer_class, .fields = timer_fields, .access = &timer_access},
            {&tween_class, .fields = driven_fields, .access = &timer_access},
            {&steps_class, .fields = driven_fields, .access = &timer_access},
            {&script_class, .fields = driven_fields, .access = &timer_access},
            {&kwr_lua_scene_class, .methods = scene_methods},
            {0},
        },
    .events = KWR_LUA_EVENT(KWR_EVENT_TIMER),
    .listen = on_timer,
    .open = allow_waiting,
};

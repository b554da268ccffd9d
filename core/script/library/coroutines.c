/* Lua's coroutines, with the watchdog told which one runs, and with tracebacks that go through
 * them.
 *
 * An error that ends a coroutine reaches its resumer as a plain value, which scripts must get
 * unchanged. So the coroutine's frames are noted to one side, and if that same error goes on to
 * stop the game, they are shown above the resumer's. */
#include "script/script.h"
#include "script/vm/inside.h"

#include <lualib.h>

void kwr_lua_push_frames(lua_State *L, lua_State *thread, int level) {
    luaL_traceback(L, thread, NULL, level);
    luaL_gsub(L, lua_tostring(L, -1) + strlen("stack traceback:"), "\n\t[C]: in ?", "");
    lua_remove(L, -2);
}

void kwr_lua_push_failed_frames(lua_State *L, int error) {
    error = lua_absindex(L, error);
    lua_rawgeti(L, LUA_REGISTRYINDEX, KWR_LUA_FAILURE);

    /* Those who pass a message on often put their own place before it. */
    bool is_same = lua_rawequal(L, -1, error) ||
                   (lua_type(L, -1) == LUA_TSTRING && lua_type(L, error) == LUA_TSTRING &&
                    strstr(lua_tostring(L, error), lua_tostring(L, -1)));
    lua_pop(L, 1);
    if (lua_rawgeti(L, LUA_REGISTRYINDEX, KWR_LUA_FAILED_IN) == LUA_TSTRING && is_same) return;
    lua_pop(L, 1);
    lua_pushliteral(L, "");
}

/* The error is on top of the stack. Of its calls the coroutine keeps only their traceback, at the
 * bottom of its stack, as a state could not hold calls that ended at just any instruction. */
static void note_failure(lua_State *L, lua_State *coroutine) {
    kwr_lua_push_failed_frames(L, -1);
    kwr_lua_push_frames(L, coroutine, 0);
    kwr_vm_flatten(coroutine);
    setobj2s(L, KWR_AT(coroutine->stack) + 1, kwr_vm_value(L, -1));

    lua_concat(L, 2);
    lua_rawseti(L, LUA_REGISTRYINDEX, KWR_LUA_FAILED_IN);
    if (lua_isnil(L, -1)) lua_pushboolean(L, false);
    else lua_pushvalue(L, -1);
    lua_rawseti(L, LUA_REGISTRYINDEX, KWR_LUA_FAILURE);
}

static void pass_on_doom(lua_State *L) {
    if (!kwr_script_of(L)->doomed) return;
    lua_pushstring(L, kwr_script_of(L)->doom);
    lua_error(L);
}

/* It is running, or has resumed the one that is. */
static bool is_active(lua_State *coroutine) {
    return lua_status(coroutine) == LUA_OK && coroutine->ci != &coroutine->base_ci;
}

static const char *why_not_resumable(lua_State *L, lua_State *coroutine, int arguments) {
    int status = lua_status(coroutine);
    if (is_active(coroutine)) return "cannot resume non-suspended coroutine";
    if (status > LUA_YIELD || (status == LUA_OK && lua_gettop(coroutine) == 0))
        return "cannot resume dead coroutine";
    if (getCcalls(L) >= LUAI_MAXCCALLS) return "C stack overflow";
    return lua_checkstack(coroutine, arguments) ? NULL : "too many arguments to resume";
}

/* Replaces the values above the coroutine with its results and gives their number, or with an error
 * and gives -1. The coroutine stays on the stack, so it is not collected while it counts as
 * running. */
static int enter(lua_State *L, int index) {
    luaL_checktype(L, index, LUA_TTHREAD);
    lua_State *coroutine = lua_tothread(L, index);
    int arguments = lua_gettop(L) - index, results = 0;
    const char *obstacle = why_not_resumable(L, coroutine, arguments);
    if (obstacle) {
        lua_settop(L, index);
        lua_pushstring(L, obstacle);
        return -1;
    }

    lua_xmove(L, coroutine, arguments);
    kwr_lua_switch_to(coroutine);
    int status = lua_resume(coroutine, L, arguments, &results);
    kwr_lua_switch_to(L);

    if (status > LUA_YIELD) {
        lua_xmove(coroutine, L, 1);
        note_failure(L, coroutine);
        results = -1;
    } else if (lua_checkstack(L, results + 1)) {
        lua_xmove(coroutine, L, results);
    } else {
        lua_pop(coroutine, results);
        lua_pushliteral(L, "too many results to resume");
        results = -1;
    }
    pass_on_doom(L);
    return results;
}

static bool is_in_loop_call(const CallInfo *frame) {
    return isLua(frame) && GET_OPCODE(frame->u.l.savedpc[-1]) == OP_TFORCALL;
}

/* kawara.wait yields nothing, which a `for` loop would take for the end of its generator. So if the
 * coroutine at index 1 waits, and was resumed by a loop or its iterator, the loop waits with it. */
static bool loop_must_wait(lua_State *L) {
    /* Unlike coroutine.yield, a wait has a continuation. */
    const lua_State *coroutine = lua_tothread(L, 1);
    if (coroutine->status != LUA_YIELD || !coroutine->ci->u.c.k) return false;

    const CallInfo *caller = L->ci->previous;
    if (!is_in_loop_call(caller) && !(isLua(caller) && is_in_loop_call(caller->previous)))
        return false;
    if (!lua_isyieldable(L))
        kwr_lua_error(L, "this loop's generator called kawara.wait, which works only if the loop "
                         "is in a function that scene:script runs, or in a coroutine");
    return true;
}

static int resume(lua_State *L);

static int resume_after_wait(lua_State *L, int status, lua_KContext context) {
    (void)status, (void)context;
    lua_settop(L, 1);
    return resume(L);
}

static int resume(lua_State *L) {
    int results = enter(L, 1);
    if (results == 0 && loop_must_wait(L)) return lua_yieldk(L, 0, 0, resume_after_wait);

    lua_pushboolean(L, results >= 0);
    lua_replace(L, 1);
    return lua_gettop(L);
}

/* Gives whether that went well, or else pushes an error: the coroutine's own, or a later one. */
static bool close_variables(lua_State *L, lua_State *coroutine) {
    kwr_lua_switch_to(coroutine);
    int status = lua_closethread(coroutine, L);
    kwr_lua_switch_to(L);
    if (status != LUA_OK) lua_xmove(coroutine, L, 1);
    pass_on_doom(L);
    return status == LUA_OK;
}

void kwr_lua_close_coroutine(lua_State *L, lua_State *coroutine) {
    if (lua_status(coroutine) == LUA_YIELD && !close_variables(L, coroutine)) lua_error(L);
}

static int close_coroutine(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTHREAD);
    lua_State *coroutine = lua_tothread(L, 1);
    if (is_active(coroutine))
        kwr_lua_error(L, "cannot close a %s coroutine", coroutine == L ? "running" : "normal");

    lua_settop(L, 1);
    lua_pushboolean(L, close_variables(L, coroutine));
    lua_replace(L, 1);
    return lua_gettop(L);
}

int kwr_lua_run_coroutine(lua_State *L, int index) {
    int results = enter(L, index);
    if (results >= 0) return results;

    lua_State *coroutine = lua_tothread(L, index);
    if (lua_status(coroutine) > LUA_YIELD) close_variables(L, coroutine);

    /* As Lua's own does, this puts the caller's place before a message. */
    if (lua_type(L, -1) == LUA_TSTRING) {
        luaL_where(L, 1);
        lua_insert(L, -2);
        lua_concat(L, 2);
    }
    return lua_error(L);
}

static int resume_wrapped(lua_State *L);

static int resume_wrapped_after_wait(lua_State *L, int status, lua_KContext context) {
    (void)status, (void)context;
    lua_settop(L, 0);
    return resume_wrapped(L);
}

static int resume_wrapped(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    int results = kwr_lua_run_coroutine(L, 1);
    if (results == 0 && loop_must_wait(L)) return lua_yieldk(L, 0, 0, resume_wrapped_after_wait);
    return results;
}

static int wrap(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_State *coroutine = lua_newthread(L);
    lua_pushvalue(L, 1);
    lua_xmove(L, coroutine, 1);
    lua_pushcclosure(L, resume_wrapped, 1);
    return 1;
}

void kwr_lua_open_coroutine(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"close", close_coroutine}, {"resume", resume}, {"wrap", wrap}, {0}};
    static const kwr_lua_pause in_yield = {.go_on = NULL}, in_resume = {.go_on = resume_after_wait},
                               in_wrapped = {.go_on = resume_wrapped_after_wait};
    kwr_lua_borrow(L, luaopen_coroutine, "coroutine", "create isyieldable running status yield");
    kwr_lua_allow_pause(L, kwr_lua_stock_function(L, "yield"), &in_yield);
    kwr_lua_add_functions(L, "coroutine", functions);
    kwr_lua_add_native(L, "coroutine", "wrapped", resume_wrapped, 1);
    kwr_lua_allow_pause(L, resume, &in_resume);
    kwr_lua_allow_pause(L, resume_wrapped, &in_wrapped);
}

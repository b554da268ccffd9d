/* The parts of Lua's debug library that libraries use: for their messages, and to give a function
 * another environment. The rest could break what states and bindings rely on. */
#include "script/script.h"
#include "script/vm/inside.h"

/* Both functions take a coroutine first, or else mean the running one. Gives the next index. */
static int take_thread(lua_State *L, lua_State **thread) {
    *thread = lua_isthread(L, 1) ? lua_tothread(L, 1) : L;
    return lua_isthread(L, 1) ? 2 : 1;
}

static int level_at(lua_State *L, int index, int fallback) {
    lua_Integer level = luaL_optinteger(L, index, fallback);
    return level < 0 || level > LUAI_MAXSTACK ? LUAI_MAXSTACK : (int)level;
}

static int traceback(lua_State *L) {
    lua_State *thread = NULL;
    int message = take_thread(L, &thread);
    int level = level_at(L, message + 1, thread == L);
    lua_settop(L, message);
    if (!lua_isnil(L, message) && !lua_isstring(L, message)) return 1;

    if (lua_isnil(L, message)) lua_pushliteral(L, "stack traceback:");
    else lua_pushliteral(L, "\nstack traceback:");

    /* One that has failed has kept its traceback in place of its calls. */
    const TValue *kept = s2v(KWR_AT(thread->stack) + 1);
    if (lua_status(thread) > LUA_YIELD && ttisstring(kept)) kwr_vm_push(L, kept);
    else kwr_lua_push_frames(L, thread, level);
    lua_concat(L, lua_isnil(L, message) ? 2 : 3);
    return 1;
}

static void set_text(lua_State *L, const char *name, const char *text) {
    lua_pushstring(L, text);
    lua_setfield(L, -2, name);
}

static void set_number(lua_State *L, const char *name, int number) {
    lua_pushinteger(L, number);
    lua_setfield(L, -2, name);
}

static void set_truth(lua_State *L, const char *name, bool truth) {
    lua_pushboolean(L, truth);
    lua_setfield(L, -2, name);
}

static void push_facts(lua_State *L, const lua_Debug *about, const char *wanted) {
    lua_newtable(L);
    if (strchr(wanted, 'S')) {
        set_text(L, "source", about->source);
        set_text(L, "short_src", about->short_src);
        set_text(L, "what", about->what);
        set_number(L, "linedefined", about->linedefined);
        set_number(L, "lastlinedefined", about->lastlinedefined);
    }
    if (strchr(wanted, 'u')) {
        set_number(L, "nups", about->nups);
        set_number(L, "nparams", about->nparams);
        set_truth(L, "isvararg", about->isvararg);
    }
    if (strchr(wanted, 'n')) {
        set_text(L, "name", about->name);
        set_text(L, "namewhat", about->namewhat);
    }
    if (strchr(wanted, 'l')) set_number(L, "currentline", about->currentline);
    if (strchr(wanted, 't')) set_truth(L, "istailcall", about->istailcall);
}

static int get_info(lua_State *L) {
    lua_State *thread = NULL;
    int subject = take_thread(L, &thread);
    const char *wanted = luaL_optstring(L, subject + 1, "flnStu");
    luaL_argcheck(L, !wanted[strspn(wanted, "flnrStuL")], subject + 1, "invalid option");

    lua_Debug about;
    TValue function;
    if (lua_isfunction(L, subject)) {
        function = *kwr_vm_value(L, subject);
        lua_pushvalue(L, subject);
        lua_getinfo(L, ">lnStu", &about);
    } else {
        luaL_checkinteger(L, subject);
        if (!lua_getstack(thread, level_at(L, subject, 0), &about)) return lua_pushnil(L), 1;
        function = *s2v(KWR_AT(about.i_ci->func));
        lua_getinfo(thread, "lnStu", &about);
    }
    push_facts(L, &about, wanted);

    /* The calls below a script's include C functions that it must never get hold of. */
    if (strchr(wanted, 'f') && (ttisLclosure(&function) || lua_isfunction(L, subject))) {
        kwr_vm_push(L, &function);
        lua_setfield(L, -2, "func");
    }
    return 1;
}

/* Past any __metatable, but not to the metatables of engine objects, which states do not hold. */
static int get_metatable(lua_State *L) {
    luaL_checkany(L, 1);
    if (lua_isuserdata(L, 1) || !lua_getmetatable(L, 1)) lua_pushnil(L);
    return 1;
}

/* The number of an upvalue, which follows its function among the arguments, or 0 if there is none
 * such. Those of built-in functions are hidden. */
static int upvalue_of(lua_State *L, int function) {
    luaL_checktype(L, function, LUA_TFUNCTION);
    lua_Integer number = luaL_checkinteger(L, function + 1);
    const TValue *value = kwr_vm_value(L, function);
    bool exists = ttisLclosure(value) && number >= 1 && number <= clLvalue(value)->nupvalues;
    return exists ? (int)number : 0;
}

static int get_upvalue(lua_State *L) {
    int number = upvalue_of(L, 1);
    if (!number) return 0;
    lua_pushstring(L, lua_getupvalue(L, 1, number));
    lua_insert(L, -2);
    return 2;
}

static int set_upvalue(lua_State *L) {
    luaL_checkany(L, 3);
    int number = upvalue_of(L, 1);
    if (!number) return 0;
    lua_settop(L, 3);
    lua_pushstring(L, lua_setupvalue(L, 1, number));
    return 1;
}

static int join_upvalue(lua_State *L) {
    int own = upvalue_of(L, 1), other = upvalue_of(L, 3);
    luaL_argcheck(L, own, 2, "invalid upvalue index");
    luaL_argcheck(L, other, 4, "invalid upvalue index");
    lua_upvaluejoin(L, 1, own, 3, other);
    kwr_vm_note_write(L, gcvalue(kwr_vm_value(L, 1)));
    return 0;
}

void kwr_lua_open_debug(lua_State *L) {
    static const luaL_Reg functions[] = {{"getinfo", get_info},
                                         {"getmetatable", get_metatable},
                                         {"getupvalue", get_upvalue},
                                         {"setupvalue", set_upvalue},
                                         {"traceback", traceback},
                                         {"upvaluejoin", join_upvalue},
                                         {0}};
    lua_newtable(L);
    kwr_lua_add_functions(L, "debug", functions);
}

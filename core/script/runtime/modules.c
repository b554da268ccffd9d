/* The `kawara` table, and the way from the engine's events to the bindings. */
#include "script/runtime/modules.h"

#include "script/script.h"

#define MODULE_ADDRESS(name) &kwr_lua_##name##_module,
static const kwr_lua_module *const MODULES[] = {KWR_LUA_MODULES(MODULE_ADDRESS)};

/* What a game may put in the `kawara` table. */
static const char *const GAME_FIELDS[] = {"load", "update", "draw", "save", "on_focus", "on_quit"};

/* NULL past the last. */
static const kwr_lua_module *module_at(const kwr_script *script, size_t index) {
    if (index < KWR_COUNT(MODULES)) return MODULES[index];
    return index == KWR_COUNT(MODULES) ? script->extra : NULL;
}

static int deliver(lua_State *L) {
    kwr_script *script = kwr_script_of(L);
    const kwr_event *event = lua_touserdata(L, 1);
    /* An asset has the same id when it is loaded again, and so keeps its value. */
    if (event->type == KWR_EVENT_REMOVED && !(event->subject & KWR_ID_ASSET)) {
        kwr_lua_allocated(L, KWR_RESERVE(script->engine, script->removed, 1));
        script->removed.items[script->removed.count++] = event->subject;
    }
    const kwr_lua_module *module = NULL;
    for (size_t i = 0; (module = module_at(script, i)); i++) {
        if (!(module->events & KWR_LUA_EVENT(event->type))) continue;
        lua_settop(L, 0);
        module->listen(L, event);
    }
    return 0;
}

static void hear(void *user, kwr_engine *engine, const kwr_event *event) {
    kwr_script *script = user;
    (void)engine;
    if (script->events & KWR_LUA_EVENT(event->type))
        kwr_script_run(script, deliver, (void *)(uintptr_t)event);
}

static void check_game_field(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    kwr_lua_suggestion suggestion = {.wrong = kwr_lua_describe(L, 2, NULL)};
    for (size_t i = 0; i < KWR_COUNT(GAME_FIELDS); i++) {
        if (strcmp(GAME_FIELDS[i], suggestion.wrong) == 0) return;
        kwr_lua_consider(&suggestion, GAME_FIELDS[i]);
    }
    kwr_lua_consider_keys(L, 1, &suggestion);
    kwr_lua_misspelt(L, &suggestion, "kawara has no field", "");
}

static int read_missing(lua_State *L) {
    check_game_field(L);
    return 0;
}

static int write_missing(lua_State *L) {
    check_game_field(L);
    lua_settop(L, 3);
    lua_rawset(L, 1);
    return 0;
}

void kwr_lua_open_modules(lua_State *L) {
    static const luaL_Reg guards[] = {
        {"__index", read_missing}, {"__newindex", write_missing}, {0}};
    kwr_script *script = kwr_script_of(L);
    const kwr_lua_module *module = NULL;
    script->events = KWR_LUA_EVENT(KWR_EVENT_REMOVED);
    kwr_lua_add_members(L, kwr_lua_object_members);
    lua_newtable(L);
    for (size_t i = 0; (module = module_at(script, i)); i++) {
        kwr_lua_add_members(L, module->members);
        kwr_lua_add_functions(L, "kawara", module->functions);
        script->events |= module->events;
    }
    kwr_lua_make_classes(L);
    for (size_t i = 0; (module = module_at(script, i)); i++)
        if (module->open) module->open(L);
    lua_newtable(L);
    kwr_lua_add_functions(L, "kawara", guards);
    lua_setmetatable(L, -2);
    kwr_listen(script->engine, hear, script);
}

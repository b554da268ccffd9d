/* Lua as a kwr_game_kind: starting a game, running its frames, and swapping in a restored graph. */
#include "script/script.h"

#include "game/rom.h"
#include "script/runtime/modules.h"
#include "script/vm/inside.h"

#include <kawara/lua.h>

/* What the watchdog allows. A frame may load a level, and a handheld's card is slow. */
enum { FRAME_SECONDS = 3, LOAD_SECONDS = 10 };

/* With this many things of the baseline in every state, it pays to look for those that are dropped.
 */
enum { MANY_TOUCHED = 2000 };

/* Allocates nothing after the first time, so it cannot fail. */
void kwr_lua_adopt_root(lua_State *L) {
    lua_rawgeti(L, -1, KWR_ROOT_GLOBALS);
    lua_rawseti(L, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
    lua_rawgeti(L, -1, KWR_ROOT_HANDLES);
    lua_rawseti(L, LUA_REGISTRYINDEX, KWR_LUA_HANDLES);
    lua_rawgeti(L, LUA_REGISTRYINDEX, KWR_LUA_A_STRING);
    lua_rawgeti(L, -2, KWR_ROOT_STRING_METATABLE);
    lua_setmetatable(L, -2);
    lua_pop(L, 1);
    lua_rawseti(L, LUA_REGISTRYINDEX, KWR_LUA_ROOT);
}

static int open_sandbox(lua_State *L) {
    luaL_checkversion(L);
    for (int slot = KWR_LUA_ROOT; slot <= KWR_LUA_FAILED_IN; slot++) {
        if (slot == KWR_LUA_A_STRING) lua_pushliteral(L, "");
        else lua_newtable(L);
        lua_rawseti(L, LUA_REGISTRYINDEX, slot);
    }

    /* Lua makes a table on the first use of a large buffer, which must not count as a birth in the
     * middle of a game. */
    luaL_Buffer buffer;
    luaL_buffinitsize(L, &buffer, 2 * LUAL_BUFFERSIZE);
    luaL_pushresult(&buffer);

    lua_settop(L, 0);
    lua_rawgeti(L, LUA_REGISTRYINDEX, KWR_LUA_ROOT);
    kwr_lua_open_globals(L);
    lua_getfield(L, -1, "kawara");
    lua_rawseti(L, 1, KWR_ROOT_KAWARA);
    lua_rawseti(L, 1, KWR_ROOT_GLOBALS);
    lua_rawgeti(L, LUA_REGISTRYINDEX, KWR_LUA_HANDLES);
    lua_rawseti(L, 1, KWR_ROOT_HANDLES);
    lua_pushliteral(L, "");
    lua_getmetatable(L, -1);
    lua_rawseti(L, 1, KWR_ROOT_STRING_METATABLE);
    lua_settop(L, 1);
    kwr_lua_adopt_root(L);

    /* The table of handles holds only what the game makes, so it is born as the game's first. */
    lua_rawgeti(L, LUA_REGISTRYINDEX, KWR_LUA_HANDLES);
    hvalue(kwr_vm_value(L, -1))->kwr_birth = kwr_script_of(L)->births = KWR_LUA_FIRST_BIRTH;
    return 0;
}

static int push_kawara_field(lua_State *L, const char *name) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, KWR_LUA_ROOT);
    lua_rawgeti(L, -1, KWR_ROOT_KAWARA);
    lua_pushstring(L, name);
    return lua_rawget(L, -2);
}

static bool push_callback(lua_State *L, const char *name) {
    if (push_kawara_field(L, name) == LUA_TNIL) return false;
    if (!kwr_lua_is_callable(L, -1))
        kwr_lua_error(L, "kawara.%s must be a function, not %s", name, luaL_typename(L, -1));
    return true;
}

static void forget_failure(lua_State *L) {
    for (int slot = KWR_LUA_FAILURE; slot <= KWR_LUA_FAILED_IN; slot++) {
        lua_pushboolean(L, false);
        lua_rawseti(L, LUA_REGISTRYINDEX, slot);
    }
}

/* What this has to do depends on whether a state was restored, so it must leave no trace. */
static void store_progress(lua_State *L) {
    uint64_t births = kwr_script_of(L)->births, fresh_bytes = kwr_vm_ledger_of(L)->fresh_bytes;
    push_kawara_field(L, "save");
    kwr_lua_store_lasting(L, -1);
    kwr_script_of(L)->births = births;
    kwr_vm_ledger_of(L)->fresh_bytes = fresh_bytes;
}

/* After this nothing is left outside the graph that could change what a later frame does. */
static void end_frame(lua_State *L) {
    kwr_lua_forget_removed(L);
    store_progress(L);
    forget_failure(L);
    if (kwr_vm_ledger_of(L)->touched_count > MANY_TOUCHED) kwr_lua_start_sweeping(L);
}

static int run_load(lua_State *L) {
    push_kawara_field(L, "save");
    kwr_lua_push_lasting(L);
    lua_setfield(L, -3, "save");
    kwr_lua_push_script(L, kwr_game_path(kwr_lua_game(L)));
    lua_call(L, 0, 0);
    if (push_callback(L, "load")) lua_call(L, 0, 0);
    end_frame(L);
    return 0;
}

/* Before any of the game's code runs. */
static void begin_frame(lua_State *L) {
    if (!kwr_script_of(L)->was_restored) return;
    kwr_script_of(L)->was_restored = false;
    push_kawara_field(L, "save");
    kwr_lua_watch_again(L, -2, -1);
    lua_pop(L, 3);
}

static int run_on_focus(lua_State *L) {
    begin_frame(L);
    if (!push_callback(L, "on_focus")) return 0;
    lua_pushboolean(L, *(const bool *)lua_touserdata(L, 1));
    lua_call(L, 1, 0);
    return 0;
}

static int run_menu_action(lua_State *L) {
    begin_frame(L);
    kwr_lua_push_store(L, KWR_LUA_MENU_ACTIONS);
    lua_rawgeti(L, -1, *(const uint32_t *)lua_touserdata(L, 1));
    lua_call(L, 0, 0);
    return 0;
}

static int run_on_quit(lua_State *L) {
    begin_frame(L);
    if (!push_callback(L, "on_quit")) return 0;
    lua_call(L, 0, 0);
    end_frame(L);
    return 0;
}

static int run_update(lua_State *L) {
    begin_frame(L);
    if (!push_callback(L, "update")) return 0;
    lua_pushnumber(L, 1.0 / KWR_STEPS_PER_SECOND);
    lua_call(L, 1, 0);
    return 0;
}

static int run_draw(lua_State *L) {
    if (push_callback(L, "draw")) {
        kwr_lua_push_handle_as(L, kwr_game_screen(kwr_lua_game(L)).id, &kwr_lua_screen_class);
        lua_call(L, 1, 0);
    }
    end_frame(L);
    return 0;
}

static kwr_status run_within(kwr_game *game, lua_CFunction function, unsigned seconds) {
    kwr_script_allow(kwr_game_data(game), seconds);
    return kwr_script_run(kwr_game_data(game), function, NULL);
}

static kwr_status open_script(kwr_game *game, const kwr_lua_module *extra) {
    kwr_script *script = kwr_game_data(game);
    script->extra = extra;
    KWR_TRY(kwr_script_open(script, game));
    return run_within(game, open_sandbox, LOAD_SECONDS);
}

kwr_status kwr_script_load(kwr_game *game, const kwr_lua_module *extra) {
    KWR_TRY(open_script(game, extra));
    KWR_TRY(run_within(game, run_load, LOAD_SECONDS));
    return kwr_game_manifest(game)->state_bytes ? kwr_script_take_baseline(kwr_game_data(game))
                                                : KWR_OK;
}

static kwr_status load(kwr_game *game) { return kwr_script_load(game, NULL); }

static kwr_status update(kwr_game *game) { return run_within(game, run_update, FRAME_SECONDS); }

static kwr_status draw(kwr_game *game) { return run_within(game, run_draw, FRAME_SECONDS); }

static kwr_status focus(kwr_game *game, bool focused) {
    kwr_script_allow(kwr_game_data(game), FRAME_SECONDS);
    return kwr_script_run(kwr_game_data(game), run_on_focus, &focused);
}

static kwr_status menu(kwr_game *game, uint32_t item) {
    kwr_script_allow(kwr_game_data(game), FRAME_SECONDS);
    return kwr_script_run(kwr_game_data(game), run_menu_action, &item);
}

static kwr_status quit(kwr_game *game) { return run_within(game, run_on_quit, FRAME_SECONDS); }

static void unload(kwr_game *game) { kwr_script_close(kwr_game_data(game)); }

static void interrupt(kwr_game *game) { kwr_script_interrupt(kwr_game_data(game)); }

static kwr_status save(kwr_game *game, void *buffer, size_t capacity, size_t *size) {
    return kwr_script_save(kwr_game_data(game), buffer, capacity, size);
}

static kwr_status restore(kwr_game *game, const void *section, size_t size, void **staged) {
    *staged = NULL;
    return kwr_script_stage(kwr_game_data(game), section, size);
}

static void commit(kwr_game *game, void *staged, bool keep) {
    kwr_script *script = kwr_game_data(game);
    (void)staged;
    kwr_script_commit(script, keep);
    if (!keep) return;

    forget_failure(script->main);
    script->removed.count = 0;
    script->driven = 0;
    script->driving_speed = 0;
    script->was_restored = true;
    script->failed = script->doomed = false;
    script->doom[0] = '\0';
}

static int follow_reloaded_maps(lua_State *L) {
    KWR_EACH_CHILD (child, &kwr_lua_engine(L)->root) {
        if (child->kind->code != KWR_KIND_SCENE) continue;
        lua_pushcfunction(L, kwr_lua_follow_maps);
        kwr_lua_push_handle(L, child->id);
        lua_call(L, 1, 0);
    }
    return 0;
}

/* A world may have gained a level. If its walls are refused, the restart shows why. */
static bool changed(kwr_game *game, const char *path, bool was_asset) {
    (void)path;
    return !was_asset || kwr_script_try(kwr_game_data(game), follow_reloaded_maps, NULL,
                                        KWR_ERR_SCRIPT) != KWR_OK;
}

static int compile_file(lua_State *L) {
    kwr_lua_push_script(L, lua_touserdata(L, 1));
    return 0;
}

typedef struct inspection {
    kwr_script *script;
    uint32_t faults;
} inspection;

static kwr_status check_file(void *user, kwr_engine *engine, const char *path) {
    inspection *work = user;
    if (!kwr_path_ends_with(path, ".lua") ||
        kwr_script_try(work->script, compile_file, (void *)(uintptr_t)path, KWR_ERR_SCRIPT) ==
            KWR_OK)
        return KWR_OK;
    kwr_log(engine, KWR_LOG_ERROR, "%s", kwr_error_message(engine));
    work->faults++;
    return KWR_OK;
}

static kwr_status check(kwr_game *game) {
    KWR_TRY(open_script(game, NULL));
    kwr_engine *engine = kwr_game_engine(game);
    inspection work = {kwr_game_data(game), 0};
    if (!kwr_file_exists(engine, kwr_game_path(game)))
        check_file(&work, engine, kwr_game_path(game));
    KWR_TRY(kwr_rom_walk(engine, check_file, &work));
    return work.faults ? kwr_game_fail(game, KWR_ERR_SCRIPT, "some scripts have errors") : KWR_OK;
}

static size_t memory(const kwr_game *game) {
    return ((const kwr_script *)kwr_game_data(game))->memory_used;
}

const kwr_game_kind *kwr_lua_kind(void) {
    static const kwr_game_kind kind = {
        .size = sizeof kind,
        .data_size = sizeof(kwr_script),
        .load = load,
        .update = update,
        .draw = draw,
        .unload = unload,
        .save_state = save,
        .restore_state = restore,
        .commit_state = commit,
        .changed = changed,
        .check = check,
        .interrupt = interrupt,
        .memory = memory,
        .keeps_only_handles = true,
        .focus = focus,
        .menu = menu,
        .quit = quit,
    };
    return &kind;
}

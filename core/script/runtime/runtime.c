/* The lua_State: its memory, the watchdog, and calls that errors cannot escape from.
 *
 * A standing hook would slow every instruction, so there is none until memory or time has run out.
 * The hook that is set then fails every instruction, which no pcall can outlast. */
#include "script/script.h"
#include "script/vm/fuel.h"
#include "script/vm/inside.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

enum { GRAIN = 8, SPARE_BYTES = 1 << 20, STEPS_A_THINNING = 32 };

/* Calls this deep are taken to be what used up the memory. */
enum { ENDLESS_DEPTH = 5000 };

static bool is_overdue(kwr_script *script) {
    return atomic_load(&script->seconds_taken) >= atomic_load(&script->seconds_allowed);
}

static _Noreturn void run_out_of_memory(lua_State *L) {
    kwr_script *script = kwr_script_of(L);
    script->doomed = true;
    if (lua_getstack(L, ENDLESS_DEPTH, &(lua_Debug){0}))
        kwr_lua_error(L, "stack overflow; does this function call itself without end?");
    kwr_lua_error(L, "scripts need more than their %zu bytes of memory (script_bytes in game.json)",
                  script->memory_limit);
}

static void on_instruction(lua_State *L, lua_Debug *unused);

static void arm(lua_State *L) { lua_sethook(L, on_instruction, LUA_MASKCOUNT, 1); }

static void disarm(lua_State *L) {
    lua_sethook(L, kwr_script_of(L)->observer, LUA_MASKCALL | LUA_MASKRET, 0);
}

void kwr_lua_poll(lua_State *L) {
    kwr_script *script = kwr_script_of(L);
    kwr_vm_burn(KWR_VM_CALL_FUEL);
    if (!is_overdue(script)) return;
    script->doomed = true;
    kwr_lua_error(L, "the script ran for %u seconds without finishing; is this loop endless?",
                  atomic_load(&script->seconds_allowed));
}

static size_t memory_allowed(const kwr_script *script) {
    return script->memory_limit + script->held_for_states;
}

/* Only a whole collection tells how much scripts really hold. */
static void check_memory(lua_State *L) {
    kwr_script *script = kwr_script_of(L);
    size_t before = script->memory_used;
    lua_gc(L, LUA_GCCOLLECT);
    if (script->memory_used > memory_allowed(script)) {
        kwr_lua_release_baseline(L);
        lua_gc(L, LUA_GCCOLLECT); /* Sorted keys, too, go only at the second. */
    }
    size_t live = script->memory_used;
    if (live > memory_allowed(script)) run_out_of_memory(L);

    /* A game that is near the limit would be collected again and again. So while it makes little
     * but garbage, the garbage may pass the limit, as it would pile up in any other Lua. */
    size_t last = script->live_at_check;
    bool is_growing = live > last && live - last > (before - last) / 8;
    size_t roomy = live > SIZE_MAX / 2 ? SIZE_MAX : live + live / 8 * 7;
    script->check_at =
        is_growing || roomy < memory_allowed(script) ? memory_allowed(script) : roomy;
    script->live_at_check = live;
}

static void on_instruction(lua_State *L, lua_Debug *unused) {
    kwr_script *script = kwr_script_of(L);
    (void)unused;

    /* An error from here calls the message handler of any xpcall, and Lua would do that with hooks
     * switched off, where nothing could stop it. It turns them on again after a hook anyway. */
    L->allowhook = true;
    if (script->doomed) {
        lua_pushstring(L, script->doom);
        lua_error(L);
    }
    kwr_lua_poll(L);
    if (script->memory_used > script->check_at) check_memory(L);
    disarm(L);
}

void kwr_lua_need_memory(lua_State *L, uint64_t bytes) {
    if (bytes > kwr_script_of(L)->memory_limit) run_out_of_memory(L);
}

void kwr_lua_switch_to(lua_State *L) {
    kwr_script *script = kwr_script_of(L);
    atomic_store(&script->running, L);
    if (script->doomed || is_overdue(script) || script->memory_used > script->check_at) arm(L);
    else if (script->observer && !lua_gethook(L)) disarm(L);
}

static void lock(kwr_script *script) {
    while (atomic_exchange(&script->locked, true)) continue;
}

static void unlock(kwr_script *script) { atomic_store(&script->locked, false); }

/* Setting a hook walks the running coroutine's calls. From the first second on, the allocator takes
 * the same lock, so that none of them is freed meanwhile. */
void kwr_script_interrupt(kwr_script *script) {
    if (atomic_fetch_add(&script->seconds_taken, 1) == 0 || !is_overdue(script)) return;
    lock(script);
    lua_State *running = atomic_load(&script->running);
    if (running) arm(running);
    unlock(script);
}

/* Most of Lua's blocks are small and short-lived, and its collector frees them in bursts, which
 * general allocators are slow at. So some are kept for the next request of the same size. */
static inline void *take_spare(kwr_script *script, size_t size) {
    void *block = size < KWR_LUA_SPARE_SIZES * GRAIN ? script->spares[size / GRAIN] : NULL;
    if (!block) return NULL;
    script->spares[size / GRAIN] = *(void **)block;
    script->spare_bytes -= size;
    return block;
}

static inline bool keep_spare(kwr_script *script, void *block, size_t size) {
    if (size >= KWR_LUA_SPARE_SIZES * GRAIN || script->spare_bytes >= script->spare_limit)
        return false;
    *(void **)block = script->spares[size / GRAIN];
    script->spares[size / GRAIN] = block;
    script->spare_bytes += size;
    return true;
}

/* A block that grows takes a spare too. Some sizes arise only by growing, and their spares would
 * otherwise pile up unused. */
static inline void *resize_or_reuse(kwr_script *script, void *block, size_t old_size,
                                    size_t new_size) {
    const kwr_engine_desc *heap = &script->engine->desc;
    void *spare = new_size ? take_spare(script, new_size) : NULL;
    if (new_size && !spare) return heap->allocator(heap->user, block, old_size, new_size);
    if (!block) return spare;

    if (spare) memcpy(spare, block, old_size < new_size ? old_size : new_size);
    if (!keep_spare(script, block, old_size)) heap->allocator(heap->user, block, old_size, 0);
    return spare;
}

static void free_spares_of(kwr_script *script, size_t size) {
    const kwr_engine_desc *heap = &script->engine->desc;
    for (void *block; (block = take_spare(script, size));)
        heap->allocator(heap->user, block, size, 0);
}

static void free_spares(kwr_script *script) {
    script->spare_limit = 0;
    for (size_t size = GRAIN; size < KWR_LUA_SPARE_SIZES * GRAIN; size += GRAIN)
        free_spares_of(script, size);
}

/* Each size would keep as many spares as its own busiest moment left, and the sum of those peaks
 * creeps up for hours. So the sizes take turns to give theirs back, about once a minute each. */
static void thin_spares(kwr_script *script) {
    const uint32_t step = (uint32_t)kwr_step_count(script->engine);
    if (step % STEPS_A_THINNING == 0)
        free_spares_of(script, (size_t)(step / STEPS_A_THINNING % KWR_LUA_SPARE_SIZES) * GRAIN);
}

void kwr_script_allow(kwr_script *script, unsigned seconds) {
    atomic_store(&script->seconds_taken, 0);
    atomic_store(&script->seconds_allowed, seconds);
    thin_spares(script);
}

static inline void *resize_block(kwr_script *script, void *block, size_t old_size,
                                 size_t new_size) {
    bool watched = atomic_load_explicit(&script->seconds_taken, memory_order_relaxed) != 0;
    if (KWR_UNLIKELY(watched)) lock(script);
    block = resize_or_reuse(script, block, old_size, new_size);
    if (KWR_UNLIKELY(watched)) unlock(script);
    if (block || new_size == 0) script->memory_used += new_size - old_size;
    return block;
}

static inline size_t in_grains(size_t size) { return (size + GRAIN - 1) & ~(size_t)(GRAIN - 1); }

/* Lua names the type of each object that it asks a block for. */
static inline void give_birth(kwr_script *script, void *block, size_t type) {
    /* A coroutine's block begins with its extra space. */
    typedef struct thread_block {
        char extra[LUA_EXTRASPACE];
        lua_State thread;
    } thread_block;

    if (type == LUA_TTABLE) ((Table *)block)->kwr_birth = ++script->births;
    else if (type == LUA_TFUNCTION) ((LClosure *)block)->kwr_birth = ++script->births;
    else if (type == LUA_TTHREAD) ((thread_block *)block)->thread.kwr_birth = ++script->births;
}

/* Past `check_at`, the hook collects garbage and, if that is not enough, fails with a line number.
 * Twice the limit is never passed; it leaves room for the graph that a restore builds. */
static void *allocate(void *user, void *block, size_t old_size_or_type, size_t size) {
    kwr_script *script = user;
    size_t old_size = block ? in_grains(old_size_or_type) : 0;
    if (size == 0) return block ? resize_block(script, block, old_size, 0) : NULL;

    uint64_t total = (uint64_t)script->memory_used - old_size + size;
    if (total > script->check_at && total > script->memory_used) {
        if (size > PTRDIFF_MAX || total / 2 > memory_allowed(script)) return NULL;
        lua_State *running = atomic_load_explicit(&script->running, memory_order_relaxed);
        if (running && lua_gethook(running) != on_instruction) arm(running);
    }

    void *resized = resize_block(script, block, old_size, in_grains(size));
    if (resized && !block) give_birth(script, resized, old_size_or_type);
    return resized;
}

uint64_t *kwr_lua_birth(GCObject *object) {
    switch (object->tt) {
    case LUA_VTABLE: return &gco2t(object)->kwr_birth;
    case LUA_VTHREAD: return &gco2th(object)->kwr_birth;
    case LUA_VUSERDATA: return &((kwr_lua_handle *)(void *)getudatamem(gco2u(object)))->birth;
    default: return &gco2cl(object)->l.kwr_birth;
    }
}

kwr_game *kwr_lua_game(lua_State *L) { return kwr_script_of(L)->game; }

kwr_engine *kwr_lua_engine(lua_State *L) { return kwr_script_of(L)->engine; }

void kwr_lua_push_line(lua_State *L) {
    lua_Debug call;
    for (int level = 0; lua_getstack(L, level, &call); level++) {
        if (!lua_getinfo(L, "Sl", &call) || call.currentline <= 0) continue;
        lua_pushfstring(L, "%s:%d: ", call.short_src, call.currentline);
        return;
    }

    const int top = lua_gettop(L);
    luaL_checkstack(L, 4, NULL);
    kwr_lua_push_handle(L, kwr_script_of(L)->driven);
    if (lua_isnil(L, -1) || kwr_lua_push_kept(L, -1, "line") != LUA_TSTRING) lua_pushliteral(L, "");
    lua_replace(L, top + 1);
    lua_settop(L, top + 1);
}

/* Remembers why the game must stop, for when a script catches the error. */
static void seal_doom(lua_State *L) {
    kwr_script *script = kwr_script_of(L);
    if (!script->doom[0])
        (void)snprintf(script->doom, sizeof script->doom, "%s", lua_tostring(L, -1));
    arm(L);
}

void kwr_lua_error(lua_State *L, const char *format, ...) {
    char message[KWR_MESSAGE_SIZE + 256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    luaL_checkstack(L, 2, NULL);
    kwr_lua_push_line(L);
    lua_pushstring(L, message);
    lua_concat(L, 2);
    if (kwr_script_of(L)->doomed) seal_doom(L);
    for (;;) lua_error(L);
}

void kwr_lua_check(lua_State *L, kwr_status status) {
    if (KWR_UNLIKELY(status != KWR_OK))
        kwr_lua_error(L, "%s", kwr_error_message(kwr_lua_engine(L)));
}

bool kwr_lua_found(lua_State *L, kwr_status status) {
    if (status != KWR_ERR_MISSING) kwr_lua_check(L, status);
    return status == KWR_OK;
}

void *kwr_lua_scratch(lua_State *L, uint64_t count, size_t size) {
    kwr_lua_need_memory(L, size && count > UINT64_MAX / size ? UINT64_MAX : count * size);
    /* A handle is known by its size, which is even. */
    size_t bytes = (size_t)count * size | 1;
    return memset(lua_newuserdatauv(L, bytes, 0), 0, bytes);
}

/* An error's value may be anything, but no more script may run to describe it. */
static int add_traceback(lua_State *L) {
    kwr_lua_push_failed_frames(L, 1);
    if (!lua_isstring(L, 1)) {
        kwr_lua_push_line(L);
        lua_pushliteral(L, "message");
        if (!lua_istable(L, 1) || lua_rawget(L, 1) != LUA_TSTRING) {
            lua_pop(L, 1);
            lua_pushfstring(L, "error with a %s for a message", luaL_typename(L, 1));
        }
        lua_concat(L, 2);
        lua_replace(L, 1);
    }

    lua_settop(L, 2);
    lua_pushliteral(L, "\nstack traceback:");
    lua_insert(L, 2);
    kwr_lua_push_frames(L, L, 1);
    lua_concat(L, 4);
    return 1;
}

static const char *reason_for(lua_State *L, int result) {
    if (result == LUA_ERRMEM)
        return "scripts need more memory than they may have (script_bytes in game.json)";
    return lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "scripts are nested too deeply";
}

kwr_status kwr_script_run(kwr_script *script, lua_CFunction function, void *context) {
    if (script->failed) return KWR_ERR_SCRIPT;
    /* An event can come in the middle of a script's call to the engine. */
    lua_State *outer = atomic_load(&script->running), *L = outer ? outer : script->main;
    int top = lua_gettop(L), result = LUA_ERRMEM;
    if (lua_checkstack(L, 3)) {
        if (!outer) kwr_lua_switch_to(L);
        lua_pushcfunction(L, add_traceback);
        lua_pushcfunction(L, function);
        lua_pushlightuserdata(L, context);
        result = lua_pcall(L, 1, 0, top + 1);
        if (!outer) atomic_store(&script->running, NULL);
    }
    if (!script->failed && (result != LUA_OK || script->doomed)) {
        kwr_game_fail(script->game, KWR_ERR_SCRIPT,
                      result != LUA_OK ? reason_for(L, result) : script->doom);
        script->failed = script->doomed = true;
        arm(L);
    }
    lua_settop(L, top);
    return script->failed ? KWR_ERR_SCRIPT : KWR_OK;
}

kwr_status kwr_script_try(kwr_script *script, lua_CFunction function, void *context,
                          kwr_status failure) {
    lua_State *L = script->main;
    uint64_t births = script->births, fresh_bytes = kwr_vm_ledger_of(L)->fresh_bytes;
    bool doomed = script->doomed;
    script->doomed = false;
    kwr_script_allow(script, UINT_MAX);
    lua_sethook(L, NULL, 0, 0);
    lua_pushcfunction(L, function);
    lua_pushlightuserdata(L, context);
    int result = lua_pcall(L, 1, 0, 0);

    /* Such work differs from run to run, so it must leave no trace in the game. */
    script->births = births;
    kwr_vm_ledger_of(L)->fresh_bytes = fresh_bytes;
    script->doomed = doomed;
    if (result == LUA_OK) return KWR_OK;
    kwr_set_message(script->engine, "%s", reason_for(L, result));
    lua_pop(L, 1);
    return result == LUA_ERRMEM ? KWR_ERR_MEMORY : failure;
}

kwr_status kwr_script_open(kwr_script *script, kwr_game *game) {
    script->game = game;
    script->engine = kwr_game_engine(game);
    script->check_at = script->memory_limit = kwr_game_manifest(game)->script_bytes;
#ifndef __SANITIZE_ADDRESS__
    script->spare_limit = SPARE_BYTES;
#endif
    script->main = lua_newstate(allocate, script);
    if (!script->main) return kwr_game_fail(game, KWR_ERR_MEMORY, reason_for(NULL, LUA_ERRMEM));
    *(kwr_script **)lua_getextraspace(script->main) = script;
    return KWR_OK;
}

void kwr_script_close(kwr_script *script) {
    kwr_engine *engine = script->engine;
    if (!engine) return;
    free_spares(script);
    kwr_listen(engine, NULL, NULL);
    if (script->main) lua_close(script->main);
    script->main = NULL;
    kwr_free(engine, script->classes.items);
    kwr_free(engine, script->blocks.items);
    kwr_free(engine, script->natives.items);
    kwr_free(engine, script->removed.items);
    kwr_free(engine, script->lasting.bytes.items);
    kwr_free(engine, script->lasting.tables.items);
    kwr_table_free(engine, &script->lasting.numbers);
    kwr_script_free_baseline(script);
    kwr_script_free_writer(script);
    kwr_script_free_reader(script);
    kwr_table_free(engine, &script->blocks_of);
    kwr_table_free(engine, &script->native_by_function);
    kwr_table_free(engine, &script->native_by_code);
}

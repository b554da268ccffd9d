/* Weak tables, and the memory that scripts can ask about, the same in every run.
 *
 * When Lua's collector runs depends on the CPU and on every restore, so it is never told that a
 * table is weak. Instead we find what the game can still reach, and drop the rest from its weak
 * tables; the collector frees it later. A sweep comes when the game asks for one, or has made about
 * as much as the last one found. Both amounts are estimates that depend on the game alone.
 *
 * Games that have no use for sweeps get none: see kwr_lua_start_sweeping. */
#include "script/state/graph.h"

enum { WEAK_KEYS = 1, WEAK_VALUES = 2 };

/* The ledger's `weak_room` while nothing is known of the size of entries. */
enum { FIRST_WEAK_ROOM = 1000 };

typedef struct sweep {
    lua_State *L;
    kwr_script *script;
    bool honours_weak, failed;
    uint64_t live_bytes, text_bytes, dead_entries;
    KWR_ARRAY(GCObject *) reached;
    uint32_t visited; /* Of those, how many have had their contents reached. */
    KWR_ARRAY(Table *) weak;
    KWR_ARRAY(TValue) dead; /* The keys and values that were taken out of those. */
    /* From a weak key that is not reached yet, to the values that it would keep. */
    kwr_table waiting;
    KWR_ARRAY(struct wait {
        const TValue *value;
        uintptr_t next;
    })
    waits;
} sweep;

static inline bool is_reached(const GCObject *object) { return object->kwr_flags & KWR_VM_REACHED; }

static inline void reach(sweep *work, GCObject *object) {
    if (is_reached(object)) return;
    if (!KWR_RESERVE(work->script->engine, work->reached, 1)) {
        work->failed = true;
        return;
    }
    object->kwr_flags |= KWR_VM_REACHED;
    work->reached.items[work->reached.count++] = object;
}

/* Equal long strings may be one object in one run and two in another, so each use counts. */
static inline void reach_value(sweep *work, const TValue *value) {
    if (!iscollectable(value)) return;
    if (ttisstring(value)) work->text_bytes += tsslen(tsvalue(value));
    if (ttislngstring(value)) work->live_bytes += tsvalue(value)->u.lnglen;
    if (!ttisstring(value) || !work->honours_weak) reach(work, gcvalue(value));
}

static inline bool can_go(const TValue *value) {
    return iscollectable(value) && !ttisstring(value) && !is_reached(gcvalue(value));
}

static int weakness_of(lua_State *L, Table *table) {
    const TValue *mode = fasttm(L, table->metatable, TM_MODE);
    if (!mode || !ttisshrstring(mode)) return 0;
    const char *letters = getstr(tsvalue(mode));
    return (strchr(letters, 'k') ? WEAK_KEYS : 0) | (strchr(letters, 'v') ? WEAK_VALUES : 0);
}

static void wait_for(sweep *work, GCObject *key, const TValue *value) {
    kwr_engine *engine = work->script->engine;
    if (!KWR_RESERVE(engine, work->waits, 1) || !kwr_table_reserve(engine, &work->waiting, 1)) {
        work->failed = true;
        return;
    }
    uintptr_t next = (uintptr_t)kwr_table_get(&work->waiting, (uintptr_t)key);
    work->waits.items[work->waits.count++] = (struct wait){value, next};
    kwr_table_put(&work->waiting, (uintptr_t)key, (void *)(uintptr_t)work->waits.count);
}

static void visit_table(sweep *work, Table *table) {
    int weakness = work->honours_weak ? weakness_of(work->L, table) : 0;
    if (table->metatable) reach(work, obj2gco(table->metatable));
    if (weakness && KWR_RESERVE(work->script->engine, work->weak, 1))
        work->weak.items[work->weak.count++] = table;
    else if (weakness) work->failed = true;

    for (uint32_t i = 0; i < table->alimit; i++) {
        const TValue *item = &table->array[i];
        if (isempty(item)) continue;
        work->live_bytes += KWR_VM_ENTRY_BYTES;
        if (!(weakness & WEAK_VALUES) || ttisstring(item)) reach_value(work, item);
    }

    for (int i = 0; i < allocsizenode(table); i++) {
        const TValue *value = gval(gnode(table, i));
        if (isempty(value)) continue;
        TValue key;
        getnodekey(work->L, &key, gnode(table, i));
        work->live_bytes += KWR_VM_ENTRY_BYTES;

        if (!(weakness & WEAK_KEYS) || ttisstring(&key)) reach_value(work, &key);
        if (weakness & WEAK_VALUES && !ttisstring(value)) continue;
        if (weakness & WEAK_KEYS && can_go(&key)) wait_for(work, gcvalue(&key), value);
        else reach_value(work, value);
    }
}

static void visit_thread(sweep *work, lua_State *thread) {
    if (work->honours_weak) kwr_vm_clear_dead_slots(thread);
    for (StkId slot = KWR_AT(thread->stack); slot < KWR_AT(thread->top); slot++)
        reach_value(work, s2v(slot));
}

static void visit(sweep *work, GCObject *object) {
    /* Userdata other than handles are buffers, which a library needs sooner on a 32-bit CPU. */
    if (object->tt != LUA_VUPVAL && (object->tt != LUA_VUSERDATA || gco2u(object)->nuvalue))
        work->live_bytes += KWR_VM_OBJECT_BYTES;

    switch (object->tt) {
    case LUA_VTABLE: visit_table(work, gco2t(object)); break;
    case LUA_VTHREAD: visit_thread(work, gco2th(object)); break;
    case LUA_VUPVAL: reach_value(work, KWR_UPVALUE(gco2upv(object))); break;
    case LUA_VLCL:
        for (int i = 0; i < gco2lcl(object)->nupvalues; i++)
            reach(work, obj2gco(gco2lcl(object)->upvals[i]));
        break;
    case LUA_VCCL:
        for (int i = 0; i < gco2ccl(object)->nupvalues; i++)
            reach_value(work, &gco2ccl(object)->upvalue[i]);
        break;
    case LUA_VUSERDATA:
        if (gco2u(object)->nuvalue) reach_value(work, &gco2u(object)->uv[0].uv);
        break;
    default: break;
    }

    uintptr_t next = (uintptr_t)kwr_table_get(&work->waiting, (uintptr_t)object);
    for (; next; next = work->waits.items[next - 1].next)
        reach_value(work, work->waits.items[next - 1].value);
}

static void visit_all(sweep *work) {
    while (work->visited < work->reached.count) visit(work, work->reached.items[work->visited++]);
}

/* A coroutine that is running is held by the stack of the one that resumed it. */
static void reach_all(sweep *work) {
    global_State *lua = G(work->L);
    reach_value(work, luaH_getint(hvalue(&lua->l_registry), KWR_LUA_ROOT));
    reach(work, obj2gco(lua->mainthread));
    visit_all(work);
}

static void note_dead(sweep *work, const TValue *value) {
    if (KWR_RESERVE(work->script->engine, work->dead, 1))
        work->dead.items[work->dead.count++] = *value;
    else work->failed = true;
}

static void drop_unreached(sweep *work, Table *table) {
    lua_State *L = work->L;
    int weakness = weakness_of(L, table);
    for (uint32_t i = 0; weakness & WEAK_VALUES && i < table->alimit; i++) {
        if (!can_go(&table->array[i])) continue;
        work->dead_entries++;
        note_dead(work, &table->array[i]);
        setempty(&table->array[i]);
        kwr_vm_note_write(L, obj2gco(table));
    }

    for (int i = 0; i < allocsizenode(table); i++) {
        TValue key, *value = gval(gnode(table, i));
        if (isempty(value)) continue;
        getnodekey(L, &key, gnode(table, i));
        if (!can_go(&key) && !can_go(value)) continue;
        work->dead_entries++;
        note_dead(work, &key);
        note_dead(work, value);
        setempty(value);
        kwr_vm_note_write(L, obj2gco(table));
    }
}

/* Until a sweep, states hold the dead entries of weak tables too. This gives how many entries like
 * those just dropped would take half of a state. */
static uint64_t entries_that_fit(sweep *work) {
    enum { STATES_ARE_SMALLER_BY = 8 };
    uint64_t room = kwr_game_manifest(work->script->game)->state_bytes / 2;
    if (!room) return UINT32_MAX;
    if (!work->dead_entries) return FIRST_WEAK_ROOM;

    work->live_bytes = work->text_bytes = 0;
    for (uint32_t i = 0; i < work->dead.count; i++) reach_value(work, &work->dead.items[i]);
    visit_all(work);
    return work->dead_entries * room /
           (work->live_bytes / STATES_ARE_SMALLER_BY + work->text_bytes + 1);
}

static void finish(sweep *work) {
    kwr_engine *engine = work->script->engine;
    for (uint32_t i = 0; i < work->reached.count; i++)
        work->reached.items[i]->kwr_flags &= (uint8_t)~KWR_VM_REACHED;
    kwr_free(engine, work->reached.items);
    kwr_free(engine, work->weak.items);
    kwr_free(engine, work->dead.items);
    kwr_free(engine, work->waits.items);
    kwr_table_free(engine, &work->waiting);
    kwr_lua_allocated(work->L, !work->failed);
}

void kwr_lua_plan_sweep(lua_State *L) {
    const kwr_script *script = kwr_script_of(L);
    uint64_t limit = script->memory_limit, live = script->sweeps.live_bytes;

    /* Sooner when memory or a state is short, but never so often that sweeps take most of the time.
     */
    uint64_t gap = live < limit ? (limit - live) / 3 : 0;
    if (gap > live) gap = live;
    if (gap < limit / 64 || !kwr_vm_ledger_of(L)->weak_room) gap = limit / 64;
    kwr_vm_ledger_of(L)->sweep_at = script->sweeps.started ? gap : UINT64_MAX;
}

void kwr_vm_note_weak_entry(lua_State *L) {
    kwr_vm_ledger *ledger = kwr_vm_ledger_of(L);
    if (ledger->weak_room && !--ledger->weak_room) kwr_lua_plan_sweep(L);
}

void kwr_lua_start_sweeping(lua_State *L) {
    kwr_script *script = kwr_script_of(L);
    if (script->sweeps.started) return;
    script->sweeps = (kwr_lua_sweeps){.started = true};
    kwr_vm_ledger_of(L)->weak_room = FIRST_WEAK_ROOM;
    kwr_vm_ledger_of(L)->fresh_bytes = 0;
    kwr_lua_plan_sweep(L);
}

void kwr_vm_sweep(lua_State *L) {
    sweep work = {.L = L, .script = kwr_script_of(L), .honours_weak = true};
    reach_all(&work);
    kwr_lua_sweeps found = {.started = true, .live_bytes = work.live_bytes};
    if (!work.failed) {
        for (uint32_t i = 0; i < work.weak.count; i++) drop_unreached(&work, work.weak.items[i]);
        kwr_baseline_drop_unreached(L);
        kwr_vm_ledger_of(L)->weak_room = entries_that_fit(&work);
    }
    finish(&work);

    work.script->sweeps = found;
    kwr_vm_ledger_of(L)->fresh_bytes = 0;
    kwr_lua_plan_sweep(L);
}

/* This comes at other times in other runs, so it leaves weak tables and the estimates alone. */
bool kwr_lua_release_baseline(lua_State *L) {
    sweep work = {.L = L, .script = kwr_script_of(L)};
    if (!work.script->baseline) return false;

    reach_all(&work);
    bool dropped = !work.failed && kwr_baseline_drop_unreached(L);
    if (!work.failed)
        work.script->held_for_states =
            kwr_baseline_unreached_bytes(work.script) + kwr_graph_unreached_text_bytes(L);
    finish(&work);
    return dropped;
}

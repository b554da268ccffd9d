/* Saving and restoring a game's scripts. Their section of a state holds a few counters, the things
 * of the baseline that were touched, and all that those and the root lead to outside the baseline.
 *
 * A restore must leave the game as it is until the engine's section has been read too. So it first
 * "stages": it makes the things outside the baseline, and notes what each one inside should hold.
 * The commit then only swaps pointers, and cannot fail. */
#include "script/state/graph.h"

#include <kawara/state.h>

static const char DAMAGED[] = "the scripts' part of the state is damaged";

/* Saving. */

/* Each has the distance from the one before, and a zero ends them. */
static void put_touched(kwr_graph_writer *out, const kwr_baseline *baseline) {
    uint32_t after_last = 0;
    for (uint32_t place = kwr_baseline_next_touched(baseline, 0); place < baseline->count;
         place = kwr_baseline_next_touched(baseline, place + 1)) {
        GCObject *thing = gcvalue(&baseline->things[place]);
        if (thing->kwr_flags & KWR_VM_DROPPED) continue;
        kwr_graph_put_count(out, place + 1 - after_last);
        kwr_graph_put_record(out, thing);
        after_last = place + 1;
    }
    kwr_graph_put_count(out, 0);
}

static int write_section(lua_State *L) {
    const kwr_script *script = kwr_script_of(L);
    uint64_t fresh_bytes = kwr_vm_ledger_of(L)->fresh_bytes;
    kwr_graph_writer *out = kwr_graph_begin_writing(L);

    /* Counters are whole words, so that what follows them stays in place for a frontend's rewind,
     * which stores the difference between states. */
    kwr_graph_put_count(out, KWR_GRAPH_VERSION);
    kwr_graph_put_word(out, script->baseline->fingerprint);
    kwr_graph_put_word(out, script->births);
    kwr_graph_put_count(out, script->sweeps.started);
    if (script->sweeps.started) {
        kwr_graph_put_word(out, script->sweeps.live_bytes);
        kwr_graph_put_word(out, fresh_bytes);
        kwr_graph_put_word(out, kwr_vm_ledger_of(L)->weak_room);
    } else {
        kwr_graph_put_word(out, kwr_vm_ledger_of(L)->touched_count);
    }

    kwr_graph_put_modules(out);
    put_touched(out, script->baseline);
    kwr_graph_put_all(out);
    return 0;
}

static kwr_status try_writing(kwr_script *script, lua_CFunction write, size_t *size) {
    kwr_status status = kwr_script_try(script, write, NULL, KWR_ERR_REFUSED);
    kwr_graph_end_writing(script);
    *size = status == KWR_OK ? (size_t)(script->writer->at - script->writer->bytes.items) : 0;
    return status;
}

/* A touched thing is written until it is found to be out of reach, which takes a walk of all. */
static int rewrite_if_any_dropped(lua_State *L) {
    return kwr_lua_release_baseline(L) ? write_section(L) : 0;
}

/* The engine's section is still to come, and is measured only where that costs little more. */
static bool would_overflow(kwr_script *script, size_t size, size_t capacity) {
    size_t budget = kwr_game_manifest(script->game)->state_bytes, rest = 0;
    if (size < budget / 8) return false;
    if (size <= capacity) kwr_state_save(script->engine, NULL, 0, &rest);
    return size + rest > capacity;
}

kwr_status kwr_script_save(kwr_script *script, void *buffer, size_t capacity, size_t *size) {
    KWR_TRY(try_writing(script, write_section, size));
    if (would_overflow(script, *size, capacity))
        KWR_TRY(try_writing(script, rewrite_if_any_dropped, size));

    if (*size > capacity)
        return kwr_fail(script->engine, KWR_ERR_LIMIT, "the scripts' state needs %zu bytes", *size);
    memcpy(buffer, script->writer->bytes.items, *size);
    return KWR_OK;
}

/* Staging. */

static void note_change(kwr_graph_reader *work, uint32_t place, kwr_graph_fate fate) {
    kwr_graph_change change = {place, fate, .contents = {{0}, LUA_VNIL}};
    if (fate != KWR_GRAPH_DROPPED)
        kwr_graph_take_contents(work, gcvalue(&work->baseline->things[place]), &change.contents);
    KWR_GRAPH_RESERVE(work->in.L, work->changes, 1);
    work->changes.items[work->changes.count++] = change;
}

static void take_touched(kwr_graph_reader *work) {
    uint32_t after_last = 0;
    for (uint64_t distance = 0; (distance = kwr_take_count(&work->in));) {
        kwr_expect(&work->in, distance <= work->baseline->count - after_last);
        after_last += (uint32_t)distance;
        note_change(work, after_last - 1, KWR_GRAPH_CHANGED);
    }
}

static void take_section(kwr_graph_reader *work) {
    kwr_lua_reader *in = &work->in;
    if (kwr_take_word(in) != work->baseline->fingerprint)
        kwr_lua_error(in->L, "the state is from a run in which the game's load made other data");

    work->births = kwr_take_word(in);
    work->sweeps.started = kwr_take_count(in) != 0;
    if (work->sweeps.started) {
        work->sweeps.live_bytes = kwr_take_word(in);
        work->fresh_bytes = kwr_take_word(in);
        work->weak_room = kwr_take_word(in);
    } else {
        work->touched_count = (uint32_t)kwr_take_word(in);
    }

    kwr_graph_take_modules(work);
    take_touched(work);
    kwr_graph_take_all(work);
}

/* What this run has touched and the state has not goes back to the image. A tied thing has no image
 * to go back to, and is missing from a state only when the game could no longer reach it. */
static void undo_other_writes(kwr_graph_reader *work) {
    const kwr_baseline *baseline = work->baseline;
    uint32_t in_state = work->changes.count, next = 0;

    for (uint32_t place = kwr_baseline_next_touched(baseline, 0); place < baseline->count;
         place = kwr_baseline_next_touched(baseline, place + 1)) {
        while (next < in_state && work->changes.items[next].place < place) next++;
        if (next < in_state && work->changes.items[next].place == place) continue;

        bool is_tied = gcvalue(&baseline->things[place])->kwr_flags & KWR_VM_TIED;
        work->in.at = baseline->image + baseline->records[place];
        work->in.end = baseline->image + baseline->image_size;
        note_change(work, place, is_tied ? KWR_GRAPH_DROPPED : KWR_GRAPH_REVERTED);
    }
}

/* As the root will be once the restore is kept. */
static void check_root(const kwr_graph_reader *work, const TValue *root) {
    kwr_expect(&work->in, ttistable(root) && !gcvalue(root)->kwr_number);
    for (int entry = KWR_ROOT_GLOBALS; entry <= KWR_ROOT_KAWARA; entry++)
        kwr_expect(&work->in, ttistable(luaH_getint(hvalue(root), entry)));
}

static int read_section(lua_State *L) {
    kwr_graph_reader *work = lua_touserdata(L, 1);
    lua_newtable(L);
    work->chunks = lua_gettop(L);

    uint64_t version = kwr_take_count(&work->in);
    if (version > KWR_GRAPH_VERSION) kwr_lua_error(L, "this state needs a newer Kawara");
    if (version == 1) kwr_graph_take_version_1(work);
    else take_section(work);
    kwr_expect(&work->in, version != 0 && work->in.at == work->in.end);
    check_root(work, kwr_vm_value(L, -1));
    undo_other_writes(work);

    lua_rawseti(L, LUA_REGISTRYINDEX, KWR_LUA_STAGED);
    lua_settop(L, work->chunks);
    lua_rawseti(L, LUA_REGISTRYINDEX, KWR_LUA_CHUNKS);
    return 0;
}

/* Also for when an allocation fails, which would otherwise start a collection. */
static void stop_collector(lua_State *L, kwr_graph_reader *work) {
    work->collector_debt = G(L)->GCdebt;
    work->collector_total = (l_mem)gettotalbytes(G(L));
    G(L)->gcstp = GCSTPUSR;
    G(L)->gcstopem = true;
}

/* A stopped collector forgets what it owes. It must not, or rewinding would never free anything. */
static void restart_collector(lua_State *L, const kwr_graph_reader *work) {
    G(L)->gcstp = 0;
    G(L)->gcstopem = false;
    luaE_setdebt(G(L), work->collector_debt + ((l_mem)gettotalbytes(G(L)) - work->collector_total));
}

static kwr_status stage(kwr_script *script, const uint8_t *section, size_t size) {
    kwr_graph_reader *work = script->reader;
    work->in = (kwr_lua_reader){script->main, section, section + size, DAMAGED};
    work->baseline = script->baseline;
    work->things.count = work->classes.count = work->changes.count = 0;
    work->shapes.count = work->shape_nodes.count = work->touched_count = 0;
    work->last_birth = work->last_id = work->fresh_bytes = work->weak_room = 0;
    work->sweeps = (kwr_lua_sweeps){0};

    luaC_checkGC(script->main);
    stop_collector(script->main, work);

    /* Filling the weak tables of a state from 1.0 must not count against the present game. */
    uint64_t weak_room = kwr_vm_ledger_of(script->main)->weak_room;
    kwr_vm_ledger_of(script->main)->weak_room = 0;
    kwr_status status = kwr_script_try(script, read_section, work, KWR_ERR_FORMAT);
    kwr_vm_ledger_of(script->main)->weak_room = weak_room;
    if (status != KWR_OK) restart_collector(script->main, work);
    return status;
}

kwr_status kwr_script_stage(kwr_script *script, const void *section, size_t size) {
    if (!script->reader) script->reader = kwr_alloc(script->engine, 1, sizeof *script->reader);
    if (!script->reader) return KWR_ERR_MEMORY;
    kwr_status status = stage(script, section, size);
    if (status != KWR_ERR_MEMORY) return status;

    /* Garbage may be what left no room. */
    lua_gc(script->main, LUA_GCCOLLECT);
    return stage(script, section, size);
}

/* Committing. */

#define SWAP(type, field) \
    do { \
        type kept = table->field; \
        table->field = other->field; \
        other->field = kept; \
    } while (0)

static void swap_insides(Table *table, Table *other) {
    SWAP(lu_byte, flags);
    SWAP(lu_byte, lsizenode);
    SWAP(unsigned, alimit);
    SWAP(TValue *, array);
    SWAP(Node *, node);
    SWAP(Node *, lastfree);
    SWAP(Table *, metatable);
    SWAP(struct kwr_vm_order *, kwr_order);
    SWAP(uint32_t, kwr_border);
}

static void give_contents(lua_State *L, GCObject *thing, const TValue *contents) {
    if (thing->tt == LUA_VUPVAL) {
        setobj(L, KWR_UPVALUE(gco2upv(thing)), contents);
        luaC_barrier(L, gco2upv(thing), contents);
        return;
    }
    if (thing->tt == LUA_VLCL) {
        for (int i = 0; i < gco2lcl(thing)->nupvalues; i++) {
            gco2lcl(thing)->upvals[i] = clLvalue(contents)->upvals[i];
            luaC_objbarrier(L, thing, gco2lcl(thing)->upvals[i]);
        }
        return;
    }
    if (thing->tt == LUA_VTABLE) swap_insides(gco2t(thing), hvalue(contents));
    else setobj(L, &gco2u(thing)->uv[0].uv, contents);
    if (isblack(thing)) luaC_barrierback_(L, thing);
}

static void apply_changes(lua_State *L, const kwr_graph_reader *work) {
    kwr_vm_ledger *ledger = kwr_vm_ledger_of(L);
    for (uint32_t i = 0; i < work->changes.count; i++) {
        const kwr_graph_change *change = &work->changes.items[i];
        GCObject *thing = gcvalue(&work->baseline->things[change->place]);
        if (change->fate == KWR_GRAPH_DROPPED) {
            kwr_baseline_drop(L, thing);
            continue;
        }

        give_contents(L, thing, &change->contents);
        kwr_vm_note_write(L, thing);
        thing->kwr_flags &= (uint8_t)~KWR_VM_DROPPED;
        if (change->fate == KWR_GRAPH_REVERTED) {
            thing->kwr_flags |= KWR_VM_UNTOUCHED;
            ledger->touched[change->place / 32] &= ~(1U << change->place % 32);
        }
    }
}

void kwr_script_commit(kwr_script *script, bool keep) {
    lua_State *L = script->main;
    const kwr_graph_reader *work = script->reader;
    if (keep) {
        apply_changes(L, work);
        lua_rawgeti(L, LUA_REGISTRYINDEX, KWR_LUA_STAGED);
        kwr_lua_adopt_root(L);

        script->births = work->births;
        script->sweeps = work->sweeps;
        kwr_vm_ledger_of(L)->fresh_bytes = work->fresh_bytes;
        kwr_vm_ledger_of(L)->weak_room = work->weak_room;
        kwr_vm_ledger_of(L)->touched_count = work->touched_count;
        kwr_lua_plan_sweep(L);
    }

    lua_pushboolean(L, false);
    lua_rawseti(L, LUA_REGISTRYINDEX, KWR_LUA_STAGED);
    restart_collector(L, work);
}

void kwr_script_free_reader(kwr_script *script) {
    kwr_engine *engine = script->engine;
    kwr_graph_reader *work = script->reader;
    if (!work) return;
    kwr_free(engine, work->things.items);
    kwr_free(engine, (void *)work->classes.items);
    kwr_free(engine, work->shapes.items);
    kwr_free(engine, work->shape_nodes.items);
    kwr_free(engine, work->slots.items);
    kwr_free(engine, work->changes.items);
    kwr_free(engine, work);
}

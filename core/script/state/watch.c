/* Tells when kawara.save may have changed, so that nothing need look at it until then.
 *
 * Its tables have a flag, which the first write to one takes off: see kwr_vm_first_write. A flag
 * that is left on a table that has gone from the save only costs one needless look. */
#include "script/script.h"
#include "script/vm/inside.h"

void kwr_lua_watch_table(lua_State *L, int index) {
    gcvalue(kwr_vm_value(L, index))->kwr_flags |= KWR_VM_WATCHED;
}

bool kwr_lua_watched_changed(lua_State *L) {
    bool changed = kwr_vm_ledger_of(L)->watched_changed;
    kwr_vm_ledger_of(L)->watched_changed = false;
    return changed;
}

typedef struct walk {
    kwr_engine *engine;
    KWR_ARRAY(Table *) tables;
    bool failed;
} walk;

static inline void reach(walk *work, const TValue *value) {
    if (!ttistable(value) || hvalue(value)->kwr_flags & KWR_VM_REACHED) return;
    if (!KWR_RESERVE(work->engine, work->tables, 1)) {
        work->failed = true;
        return;
    }
    hvalue(value)->kwr_flags |= KWR_VM_REACHED | KWR_VM_WATCHED;
    work->tables.items[work->tables.count++] = hvalue(value);
}

void kwr_lua_watch_again(lua_State *L, int holder, int save) {
    walk work = {.engine = kwr_lua_engine(L)};
    kwr_lua_watch_table(L, holder);
    reach(&work, kwr_vm_value(L, save));

    for (uint32_t next = 0; next < work.tables.count; next++) {
        const Table *table = work.tables.items[next];
        for (uint32_t i = 0; i < table->alimit; i++) reach(&work, &table->array[i]);
        for (int i = 0; i < allocsizenode(table); i++) reach(&work, gval(gnode(table, i)));
    }

    for (uint32_t i = 0; i < work.tables.count; i++)
        work.tables.items[i]->kwr_flags &= (uint8_t)~KWR_VM_REACHED;
    kwr_free(work.engine, (void *)work.tables.items);
    kwr_vm_ledger_of(L)->watched_changed = work.failed;
}

void kwr_lua_look_at_save(lua_State *L) { kwr_vm_ledger_of(L)->watched_changed = true; }

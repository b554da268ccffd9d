/* Data that has not changed since `load` costs a state neither time nor bytes.
 *
 * Every run that a state can be restored into has done the same `load`, and so has the same graph.
 * Its things are numbered once, and kept for good, so a state can refer to them by number and need
 * not look inside them. The first write to one marks it "touched", and states hold the records of
 * those. To undo a write that a state does not have, we keep an "image" of all the first records.
 *
 * Some things are left out, and are in every state:
 * - Coroutines, their open upvalues with the closures that have them, and C closures. That leaves
 *   four kinds that can change, each in a simple way: tables, upvalues, handles and closures.
 * - The tables of the library, so that a Kawara with one more function numbers the rest alike.
 * A thing of the baseline that holds one of those is "tied", and counts as touched from the start.
 */
#include "script/state/graph.h"

void kwr_vm_first_write(lua_State *L, GCObject *object) {
    kwr_vm_ledger *ledger = kwr_vm_ledger_of(L);
    if (object->kwr_flags & KWR_VM_WATCHED) ledger->watched_changed = true;
    if (object->kwr_flags & KWR_VM_UNTOUCHED) {
        uint32_t place = object->kwr_number - 1;
        ledger->touched[place / 32] |= 1U << place % 32;
        ledger->touched_count++;
    }
    object->kwr_flags &= (uint8_t) ~(KWR_VM_WATCHED | KWR_VM_UNTOUCHED);
}

/* Lua's `==` takes 1 for 1.0, and 0.0 for -0.0, which scripts can tell apart. */
void kwr_vm_overwrite(lua_State *L, GCObject *table, const TValue *old, const TValue *value) {
    bool is_same = rawtt(old) == rawtt(value) && luaV_rawequalobj(old, value) &&
                   (!ttisfloat(old) || !signbit(fltvalue(old)) == !signbit(fltvalue(value)));
    if (!is_same) kwr_vm_first_write(L, table);
}

uint32_t kwr_baseline_next_touched(const kwr_baseline *baseline, uint32_t from) {
    const uint32_t *word = baseline->touched + from / 32;
    const uint32_t *last = baseline->touched + baseline->count / 32;
    uint32_t bits = *word & UINT32_MAX << from % 32;
    while (!bits && word < last) bits = *++word;
    return bits ? (uint32_t)(word - baseline->touched) * 32 + (uint32_t)kwr_lowest_bit(bits)
                : baseline->count;
}

/* A restore fills it again, from the state or from the image. Shrinking allocates nothing. */
void kwr_baseline_drop(lua_State *L, GCObject *thing) {
    thing->kwr_flags |= KWR_VM_DROPPED;
    if (thing->tt == LUA_VUPVAL) setnilvalue(KWR_UPVALUE(gco2upv(thing)));
    if (thing->tt == LUA_VUSERDATA) setnilvalue(&gco2u(thing)->uv[0].uv);
    if (thing->tt != LUA_VTABLE) return;

    Table *table = gco2t(thing);
    if (table->kwr_order) kwr_vm_drop_order(G(L), table);
    for (uint32_t i = 0; i < table->alimit; i++) setempty(&table->array[i]);
    for (int i = 0; i < allocsizenode(table); i++) setempty(gval(gnode(table, i)));
    luaH_resize(L, table, 0, 0);
    table->metatable = NULL;
}

bool kwr_baseline_drop_unreached(lua_State *L) {
    const kwr_baseline *baseline = kwr_script_of(L)->baseline;
    bool found = false;
    if (!baseline) return false;
    for (uint32_t place = kwr_baseline_next_touched(baseline, 0); place < baseline->count;
         place = kwr_baseline_next_touched(baseline, place + 1)) {
        GCObject *thing = gcvalue(&baseline->things[place]);
        if (thing->kwr_flags & (KWR_VM_REACHED | KWR_VM_DROPPED)) continue;
        kwr_baseline_drop(L, thing);
        found = true;
    }
    return found;
}

static size_t size_of(GCObject *thing) {
    switch (thing->tt) {
    case LUA_VTABLE:
        return sizeof(Table) + gco2t(thing)->alimit * sizeof(TValue) +
               (size_t)allocsizenode(gco2t(thing)) * sizeof(Node);
    case LUA_VLCL: return (size_t)sizeLclosure(gco2lcl(thing)->nupvalues);
    case LUA_VUPVAL: return sizeof(UpVal);
    case LUA_VUSERDATA: return sizeudata(1, gco2u(thing)->len);
    default: return sizelstring(tsslen(gco2ts(thing)));
    }
}

size_t kwr_baseline_unreached_bytes(const kwr_script *script) {
    const kwr_baseline *baseline = script->baseline;
    size_t bytes = baseline->count * sizeof(TValue);
    for (uint32_t place = 0; place < baseline->count; place++) {
        GCObject *thing = gcvalue(&baseline->things[place]);
        if (!(thing->kwr_flags & KWR_VM_REACHED)) bytes += size_of(thing);
    }
    return bytes;
}

/* Short strings are not chosen here: the library's names are among them. */
static bool belongs(GCObject *thing) {
    switch (thing->tt) {
    case LUA_VLNGSTR: return true;
    case LUA_VTABLE:
    case LUA_VUSERDATA: return *kwr_lua_birth(thing) >= KWR_LUA_FIRST_BIRTH;
    case LUA_VUPVAL: return !upisopen(gco2upv(thing));
    case LUA_VLCL:
        for (int i = 0; i < gco2lcl(thing)->nupvalues; i++)
            if (upisopen(gco2lcl(thing)->upvals[i])) return false;
        return true;
    default: return false;
    }
}

static bool can_change(const GCObject *thing) { return novariant(thing->tt) != LUA_TSTRING; }

/* Leaves the writer's things numbered as the baseline will be. */
static void choose_things(kwr_graph_writer *out) {
    kwr_graph_put_all(out);
    for (; out->twins.count; out->twins.count--)
        out->twins.items[out->twins.count - 1]->kwr_number = 0;

    /* This closes the upvalues of abandoned coroutines, which another run may have done already. */
    lua_gc(out->L, LUA_GCCOLLECT);

    uint32_t count = 0;
    for (uint32_t i = 0; i < out->things.count; i++) {
        GCObject *thing = out->things.items[i];
        thing->kwr_number = belongs(thing) ? ++count : 0;
        if (thing->kwr_number) out->things.items[count - 1] = thing;
        /* After this `#` gives the same answer again, and so changes nothing, until a write. */
        if (thing->tt == LUA_VTABLE) kwr_vm_length(gco2t(thing));
    }
    out->things.count = count;
}

static void *allocate(lua_State *L, size_t count, size_t size) {
    void *block = kwr_alloc(kwr_script_of(L)->engine, count, size);
    kwr_lua_allocated(L, block != NULL);
    return block;
}

static void make_image(kwr_graph_writer *out, kwr_baseline *baseline) {
    uint32_t count = out->things.count;
    baseline->records = allocate(out->L, count + 1, sizeof *baseline->records);
    out->is_imaging = true;
    out->baseline_count = UINT32_MAX;
    out->at = out->bytes.items;

    for (uint32_t place = 0; place < count; place++) {
        GCObject *thing = out->things.items[place];
        if (!can_change(thing)) continue;
        baseline->records[place] = (uint32_t)(out->at - out->bytes.items);
        out->met_outsider = false;
        kwr_graph_put_record(out, thing);
        if (out->met_outsider) thing->kwr_flags |= KWR_VM_TIED;
    }

    baseline->image_size = (uint32_t)(out->at - out->bytes.items);
    baseline->image = allocate(out->L, baseline->image_size + 1, 1);
    memcpy(baseline->image, out->bytes.items, baseline->image_size);
}

static uint64_t fingerprint_of(const kwr_baseline *baseline) {
    uint64_t hash = kwr_hash(baseline->image, baseline->image_size, baseline->count);
    for (uint32_t place = 0; place < baseline->count; place++) {
        const TValue *thing = &baseline->things[place];
        if (ttisstring(thing))
            hash = kwr_hash(getstr(tsvalue(thing)), tsslen(tsvalue(thing)), hash);
        else hash = hash * 31 + rawtt(thing);
    }
    return hash;
}

static int take_baseline(lua_State *L) {
    kwr_baseline *baseline = lua_touserdata(L, 1);
    kwr_graph_writer *out = kwr_graph_begin_writing(L);
    choose_things(out);
    make_image(out, baseline);

    uint32_t count = out->things.count;
    baseline->touched = allocate(L, count / 32 + 1, sizeof *baseline->touched);
    lua_createtable(L, (int)count, 0);
    Table *keeper = hvalue(kwr_vm_value(L, -1));
    lua_rawseti(L, LUA_REGISTRYINDEX, KWR_LUA_BASELINE);

    /* Nothing can fail from here on. */
    kwr_vm_ledger_of(L)->touched = baseline->touched;
    for (uint32_t place = 0; place < count; place++) {
        GCObject *thing = out->things.items[place];
        setgcovalue(L, &keeper->array[place], thing);
        if (can_change(thing)) thing->kwr_flags |= KWR_VM_UNTOUCHED;
        if (thing->kwr_flags & KWR_VM_TIED) kwr_vm_first_write(L, thing);
    }
    if (isblack(keeper)) luaC_barrierback_(L, obj2gco(keeper));
    baseline->count = count;
    baseline->things = keeper->array;
    baseline->fingerprint = fingerprint_of(baseline);

    /* The things keep their numbers. */
    baseline->long_texts = out->long_texts;
    out->long_texts = (kwr_table){0};
    out->things.count = 0;
    return 0;
}

kwr_status kwr_script_take_baseline(kwr_script *script) {
    kwr_baseline *baseline = kwr_alloc(script->engine, 1, sizeof *baseline);
    if (!baseline) return KWR_ERR_MEMORY;
    kwr_status status = kwr_script_try(script, take_baseline, baseline, KWR_ERR_SCRIPT);
    kwr_graph_end_writing(script);
    kwr_script_free_writer(script);

    script->baseline = baseline;
    if (status != KWR_OK) kwr_script_free_baseline(script);
    return status;
}

void kwr_script_free_baseline(kwr_script *script) {
    kwr_baseline *baseline = script->baseline;
    if (!baseline) return;
    kwr_table_free(script->engine, &baseline->long_texts);
    kwr_free(script->engine, baseline->touched);
    kwr_free(script->engine, baseline->image);
    kwr_free(script->engine, baseline->records);
    kwr_free(script->engine, baseline);
    script->baseline = NULL;
}

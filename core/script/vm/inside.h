/* Lua's inner headers, with the fields that we add to its objects, and what is built on them.
 *
 * Lua's source is compiled as its makers publish it. It has no setting for extra fields, so while
 * its headers are read, the name of one field of a struct stands for that field and then ours. */
#ifndef KWR_SCRIPT_VM_INSIDE_H
#define KWR_SCRIPT_VM_INSIDE_H

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

/* The `kwr_flags` of an object. See state/baseline.c for the first three. */
enum {
    KWR_VM_UNTOUCHED = 1, /* Part of the baseline, and as `load` left it. */
    KWR_VM_TIED = 2,      /* Part of the baseline, but holds something that is not. */
    KWR_VM_DROPPED = 4,   /* Part of the baseline, and out of the game's reach. */
    KWR_VM_WATCHED = 8,
    KWR_VM_REACHED = 16 /* Only during a sweep. */
};

/* What the interpreter keeps count of for us. */
typedef struct kwr_vm_ledger {
    /* Roughly the bytes that the game has made since the last sweep, by a measure that is the same
     * in every run, and the figure at which the next sweep is due. */
    uint64_t fresh_bytes, sweep_at;
    uint64_t weak_room; /* How many entries weak tables may gain before it is brought forward. */
    uint32_t *touched;  /* A bit for each number of the baseline. */
    uint32_t touched_count; /* Dropped ones too. States hold it until sweeps start. */
    bool watched_changed;
} kwr_vm_ledger;

enum { KWR_VM_OBJECT_BYTES = 80, KWR_VM_ENTRY_BYTES = 24 };

/* Every object has flags, and a number while it is being saved or is part of the baseline. */
#define marked \
    marked; \
    uint8_t kwr_flags; \
    uint32_t kwr_number
/* Tables, closures and coroutines are numbered as they are born, which stands in for an address. */
#define gclist \
    gclist; \
    uint64_t kwr_birth
/* Tables: see order.c and length.c. */
#define lastfree \
    lastfree; \
    struct kwr_vm_order *kwr_order; \
    uint32_t kwr_border
/* Compiled functions: see state/chunks.c. */
#define sizeabslineinfo \
    sizeabslineinfo; \
    uint32_t kwr_index, kwr_code_hash
#define ud_warn \
    ud_warn; \
    kwr_vm_ledger kwr_ledger
#include <lstate.h>
#undef marked
#undef gclist
#undef lastfree
#undef sizeabslineinfo
#undef ud_warn

#include <ldebug.h>
#include <ldo.h>
#include <lfunc.h>
#include <lgc.h>
#include <lopcodes.h>
#include <lstring.h>
#include <ltable.h>
#include <lvm.h>

/* A pointer into a stack, such as `L->top`. A distribution's source package may be an older Lua. */
#if LUA_VERSION_RELEASE_NUM >= 50405
#define KWR_AT(place) ((place).p)
#define KWR_UPVALUE(upvalue) ((upvalue)->v.p)
#else
#define KWR_AT(place) (place)
#define KWR_UPVALUE(upvalue) ((upvalue)->v)
#define lua_closethread(thread, from) ((thread)->nCcalls = getCcalls(from), lua_resetthread(thread))
#endif

static inline kwr_vm_ledger *kwr_vm_ledger_of(lua_State *L) { return &G(L)->kwr_ledger; }

/* The value at an index of the stack, which must be there. */
static inline TValue *kwr_vm_value(lua_State *L, int index) {
    return s2v(index > 0 ? KWR_AT(L->ci->func) + index : KWR_AT(L->top) + index);
}

static inline void kwr_vm_push(lua_State *L, const TValue *value) {
    setobj2s(L, KWR_AT(L->top), value);
    KWR_AT(L->top)++;
}

/* Where the birth number of a table, closure, coroutine or handle is. */
uint64_t *kwr_lua_birth(GCObject *object);
/* What stands in for the address of an object or a built-in function. */
uint64_t kwr_lua_identity(lua_State *L, const TValue *value);

/* Every write to a table, an upvalue, a handle or a closure comes through here. */
void kwr_vm_first_write(lua_State *L, GCObject *object);

static inline void kwr_vm_note_write(lua_State *L, GCObject *object) {
    if (luai_unlikely(object->kwr_flags & (KWR_VM_UNTOUCHED | KWR_VM_WATCHED)))
        kwr_vm_first_write(L, object);
}

/* The same before a table's entry is replaced, unless it stays as it is. */
void kwr_vm_overwrite(lua_State *L, GCObject *table, const TValue *old, const TValue *value);

/* length.c */

/* The first only looks. The second is `#`, and remembers its answer. */
lua_Unsigned kwr_vm_find_border(Table *table);
lua_Unsigned kwr_vm_length(Table *table);

/* order.c. These may raise a memory error, but never collect garbage. */

int kwr_vm_compare_texts(const TString *a, const TString *b);
/* Replaces a key, or nil, with the next one and gives its value, or gives NULL after the last. */
const TValue *kwr_vm_next(lua_State *L, Table *table, TValue *key);
/* For an empty table that is about to get that many keys, mostly in order. */
void kwr_vm_expect_keys(lua_State *L, Table *table, uint32_t count);
/* These three are for a table that has a `kwr_order`. */
void kwr_vm_note_key(lua_State *L, Table *table, const TValue *key);
void kwr_vm_tidy_order(global_State *lua, Table *table);
void kwr_vm_drop_order(global_State *lua, Table *table);

/* frames.c */

/* The slot in which a call began, which for a function with `...` is below its `func`. */
StkId kwr_vm_frame_start(const CallInfo *frame);
/* Sets to nil what earlier calls have left in a stack and nothing will read again. */
void kwr_vm_clear_dead_slots(lua_State *thread);
/* The slot of the to-be-closed variable below this one. The bottom of the stack ends the list. */
StkId kwr_vm_previous_to_close(lua_State *thread, StkId slot);
/* Adds a slot, above all others, to that list. */
void kwr_vm_add_to_close(lua_State *thread, StkId slot);
/* The local variable in a register, at an instruction, or NULL. */
const LocVar *kwr_vm_local(const Proto *function, int pc, int reg);
/* For a coroutine that an error has ended: leaves it no calls, and on its stack only a nil, the
 * variables still to be closed, and the error. */
void kwr_vm_flatten(lua_State *thread);

/* sweep.c: drops the entries of weak tables that nothing else holds. */
void kwr_vm_sweep(lua_State *L);
void kwr_vm_note_weak_entry(lua_State *L);

#endif

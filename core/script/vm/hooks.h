/* Read before each of Lua's own source files, in which KWR_IN_ and the file's name is defined. It
 * replaces some macros and sends some calls our way, so that Lua needs no patch. */
#ifndef KWR_SCRIPT_VM_HOOKS_H
#define KWR_SCRIPT_VM_HOOKS_H

#include <lprefix.h>

#if defined KWR_IN_lstrlib || defined KWR_IN_lbaselib

/* Letters are ASCII's, whatever the locale. */
#include <ctype.h>

static inline int kwr_to_upper(int c) { return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c; }
static inline int kwr_to_lower(int c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

#undef toupper
#undef tolower
#undef isalpha
#undef isalnum
#define toupper(c) kwr_to_upper(c)
#define tolower(c) kwr_to_lower(c)
#define isalpha(c) (kwr_to_upper(c) != kwr_to_lower(c))
#define isalnum(c) (isalpha(c) || isdigit(c))

#elif defined KWR_IN_CORE

#define LUA_CORE
#include <string.h>

/* A new state, and a new coroutine. The seed is for hashes, which no game can see. */
#define luai_makeseed(L) \
    (kwr_vm_start(obj2gco(L)), G(L)->kwr_ledger = (kwr_vm_ledger){.sweep_at = UINT64_MAX}, 0)
#define luai_userstatethread(L, thread) \
    (kwr_vm_start(obj2gco(thread)), G(L)->kwr_ledger.fresh_bytes += 12 * KWR_VM_OBJECT_BYTES)

/* The interpreter comes by here after instruction `i` has made a table, a closure or a string in
 * its last live register. The collector may just have moved the stack. */
#define luai_threadyield(L) \
    if (luai_unlikely(G(L)->kwr_ledger.fresh_bytes >= G(L)->kwr_ledger.sweep_at)) { \
        savepc(L); \
        KWR_AT(L->top) = KWR_AT(ci->func) + 1 + GETARG_A(i) + 1; \
        kwr_vm_sweep(L); \
    }

#include "script/vm/inside.h"

#define strcoll strcmp

/* New objects. */

static inline void kwr_vm_start(GCObject *object) { object->kwr_flags = 0, object->kwr_number = 0; }

static inline GCObject *kwr_vm_new_object(lua_State *L, int type, size_t size) {
    GCObject *object = luaC_newobj(L, type, size);
    kwr_vm_start(object);
    if (type == LUA_VTABLE) gco2t(object)->kwr_order = NULL, gco2t(object)->kwr_border = 0;

    /* Whether a short string is new depends on the collector, so those are not counted. */
    if (type == LUA_VTABLE || type == LUA_VLCL) G(L)->kwr_ledger.fresh_bytes += KWR_VM_OBJECT_BYTES;
    if (type == LUA_VLNGSTR) G(L)->kwr_ledger.fresh_bytes += size - sizelstring(0);
    return object;
}

/* Lua may find a C string in a cache, by its address. A long one must count as new all the same. */
static inline TString *kwr_vm_new_string(lua_State *L, const char *text) {
    uint64_t before = G(L)->kwr_ledger.fresh_bytes;
    TString *string = luaS_new(L, text);
    if (string->tt == LUA_VLNGSTR) G(L)->kwr_ledger.fresh_bytes = before + string->u.lnglen;
    return string;
}

/* Writes. The collector's barriers follow every one. */

#undef luaC_barrier
#define luaC_barrier(L, holder, value) \
    (kwr_vm_note_write(L, obj2gco(holder)), \
     iscollectable(value) ? luaC_objbarrier(L, holder, gcvalue(value)) : (void)0)
#undef luaC_barrierback
#define luaC_barrierback(L, holder, value) \
    (kwr_vm_note_write(L, holder), \
     iscollectable(value) && isblack(holder) && iswhite(gcvalue(value)) \
         ? luaC_barrierback_(L, holder) \
         : (void)0)

/* `best = math.max(best, score)` in every frame must not count as a change in every frame. */
#undef luaV_finishfastset
#define luaV_finishfastset(L, table, slot, value) \
    { \
        GCObject *holder = gcvalue(table); \
        if (luai_unlikely(holder->kwr_flags & (KWR_VM_UNTOUCHED | KWR_VM_WATCHED))) \
            kwr_vm_overwrite(L, holder, slot, value); \
        setobj2t(L, cast(TValue *, slot), value); \
        if (iscollectable(value) && isblack(holder) && iswhite(gcvalue(value))) \
            luaC_barrierback_(L, holder); \
    }

static inline void kwr_vm_set_slot(lua_State *L, Table *table, const TValue *key,
                                   const TValue *slot, TValue *value) {
    bool is_new = isempty(slot) && !ttisnil(value);
    luaH_finishset(L, table, key, slot, value);
    if (!is_new) return;
    G(L)->kwr_ledger.fresh_bytes += KWR_VM_ENTRY_BYTES;
    if (fasttm(L, table->metatable, TM_MODE)) kwr_vm_note_weak_entry(L);
    if (table->kwr_order) kwr_vm_note_key(L, table, key);
}

static inline void kwr_vm_set_integer(lua_State *L, Table *table, lua_Integer index,
                                      TValue *value) {
    TValue key;
    setivalue(&key, index);
    kwr_vm_set_slot(L, table, &key, luaH_getint(table, index), value);
}

/* `#` starts from the count of items that a constructor or table.pack made room for. */
static inline void kwr_vm_make_room(lua_State *L, Table *table, unsigned items, unsigned others) {
    luaH_resize(L, table, items, others);
    if (items <= table->kwr_border) return;
    G(L)->kwr_ledger.fresh_bytes += (uint64_t)(items - table->kwr_border) * KWR_VM_ENTRY_BYTES;
    table->kwr_border = items;
}

/* A constructor makes more room if it passes this. The array's size alone would not do: a restore
 * in the middle of a constructor changes it. */
static inline unsigned kwr_vm_room(const Table *table) {
    return table->alimit < table->kwr_border ? table->alimit : table->kwr_border;
}

#ifndef KWR_IN_lgc
#define luaC_newobj kwr_vm_new_object
#endif

#ifndef KWR_IN_lstring
#define luaS_new kwr_vm_new_string
#endif

#if defined KWR_IN_lvm || defined KWR_IN_lapi
#define luaH_finishset kwr_vm_set_slot
#define luaH_set(L, table, key, value) kwr_vm_set_slot(L, table, key, luaH_get(table, key), value)
#define luaH_setint kwr_vm_set_integer
#define luaH_resize kwr_vm_make_room
#define luaH_resizearray(L, table, items) kwr_vm_make_room(L, table, items, allocsizenode(table))
#endif

#ifdef KWR_IN_lapi
#define luaH_getn kwr_vm_find_border
#endif

#ifdef KWR_IN_lvm
#define luaH_getn kwr_vm_length

/* A forged state can put any value in a register. Only two instructions take a register's type on
 * trust: a numeric `for` that steps its counter, and a constructor that stores its items. */
#undef chgivalue
#undef chgfltvalue
#define chgivalue setivalue
#define chgfltvalue setfltvalue
#define luaH_realasize(table) \
    (luai_likely(ttistable(s2v(ra))) \
         ? kwr_vm_room(table) \
         : (savestate(L, ci), luaG_runerror(L, "a damaged state has been loaded"), 0U))
#endif

#if defined KWR_IN_lvm && defined KWR_NO_THREADS
/* Whatever runs for long must jump, step a `for`, enter Lua functions or call C again and again.
 * Each of those looks for a new hook soon afterwards. */
#include "script/vm/fuel.h"

#undef GETARG_sJ
#undef GETARG_Bx
#undef clLvalue
#define GETARG_sJ(i) (kwr_vm_burn(KWR_VM_JUMP_FUEL), getarg(i, POS_sJ, SIZE_sJ) - OFFSET_sJ)
#define GETARG_Bx(i) (kwr_vm_burn(KWR_VM_JUMP_FUEL), getarg(i, POS_Bx, SIZE_Bx))
#define clLvalue(value) (kwr_vm_burn(KWR_VM_JUMP_FUEL), gco2lcl(val_(value).gc))
#define luaD_precall(...) (kwr_vm_burn(KWR_VM_CALL_FUEL), luaD_precall(__VA_ARGS__))
#define luaD_pretailcall(...) (kwr_vm_burn(KWR_VM_CALL_FUEL), luaD_pretailcall(__VA_ARGS__))
#endif

#ifdef KWR_IN_ldo
/* Lua follows a `__call` that is not a function in C, where the watchdog could not end a loop. */
static inline const TValue *kwr_vm_call_handler(lua_State *L, const TValue *called) {
    enum { LONGEST_CHAIN = 200 };
    const TValue *handler = luaT_gettmbyobj(L, called, TM_CALL), *link = handler;
    for (int length = 0; !ttisfunction(link) && !ttisnil(link); length++) {
        if (length == LONGEST_CHAIN) luaG_runerror(L, "'__call' chain too long; possible loop");
        link = luaT_gettmbyobj(L, link, TM_CALL);
    }
    return handler;
}
#define luaT_gettmbyobj(L, called, event) kwr_vm_call_handler(L, called)
#endif

#ifdef KWR_IN_lgc
/* The collector runs at other times in every run, so it takes no table for weak: sweep.c does that.
 * Where it would ask for the mode of table `h`, it is about to mark that table's keys. */
#undef gfasttm
#define gfasttm(g, metatable, event) KWR_ASK_##event(g, metatable)
#define KWR_ASK_TM_MODE(g, metatable) (h->kwr_order ? kwr_vm_tidy_order(g, h) : (void)0, NULL)
#define KWR_ASK_TM_GC(g, metatable) luaT_gettm(metatable, TM_GC, (g)->tmname[TM_GC])

#define luaH_free(L, table) \
    ((table)->kwr_order ? kwr_vm_drop_order(G(L), table) : (void)0, luaH_free(L, table))
#endif

#endif
#endif

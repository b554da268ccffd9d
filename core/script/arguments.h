/* The arguments of the few bindings that games call thousands of times a frame, read straight from
 * Lua's stack: each call of its API would cost more than the rest of such a binding.
 *
 * The quick readers take only the usual form of a value, and raise nothing. Where one gives false
 * or NULL, go on to the reader in binding.h, which takes every form and explains a wrong one. */
#ifndef KWR_SCRIPT_ARGUMENTS_H
#define KWR_SCRIPT_ARGUMENTS_H

#include "script/script.h"
#include "script/vm/inside.h"

#include <math.h>

static inline int kwr_lua_argument_count(lua_State *L) {
    return (int)(KWR_AT(L->top) - KWR_AT(L->ci->func)) - 1;
}

/* Those below are for arguments that are there. */

/* The userdata that a short string is the key of, in the table that is the first upvalue. */
static inline const void *kwr_lua_quick_entry(lua_State *L, int index) {
    const TValue *key = kwr_vm_value(L, index);
    if (!ttisshrstring(key)) return NULL;
    const CClosure *function = clCvalue(s2v(KWR_AT(L->ci->func)));
    const TValue *entry = luaH_getshortstr(hvalue(&function->upvalue[0]), tsvalue(key));
    return ttisfulluserdata(entry) ? getudatamem(uvalue(entry)) : NULL;
}

static inline const kwr_lua_handle *kwr_lua_quick_handle(lua_State *L, int index) {
    const TValue *value = kwr_vm_value(L, index);
    if (!ttisfulluserdata(value) || uvalue(value)->len != sizeof(kwr_lua_handle)) return NULL;
    return (const void *)getudatamem(uvalue(value));
}

/* In a metamethod of handles, which scripts cannot call with anything else. */
static inline const kwr_lua_handle *kwr_lua_self(lua_State *L) {
    return (const void *)getudatamem(uvalue(kwr_vm_value(L, 1)));
}

static inline bool kwr_lua_quick_uint(lua_State *L, int index, uint32_t *out) {
    const TValue *value = kwr_vm_value(L, index);
    if (!ttisinteger(value)) return false;
    *out = (uint32_t)ivalue(value);
    return *out == ivalue(value);
}

/* Only within 32 bits, which every CPU converts in one instruction. */
static inline bool kwr_lua_quick_coord(lua_State *L, int index, kwr_coord *out) {
    const TValue *value = kwr_vm_value(L, index);
    if (ttisinteger(value)) {
        *out = KWR_PIXELS((int32_t)ivalue(value));
        return ivalue(value) == (int32_t)ivalue(value);
    }
    if (!ttisfloat(value)) return false;

    double units = fltvalue(value) * KWR_ONE + 0.5;
    if (!(fabs(units) < INT32_MAX)) return false;
    *out = (int32_t)units - ((double)(int32_t)units > units);
    return true;
}

#endif

/* What the slots of a stack mean.
 *
 * A Lua function has a fixed number of registers, and uses them like a stack: its locals first,
 * then the parts of an expression that it has worked out so far. Those above hold whatever was left
 * there, which the collector wipes at times of its own. A state must not hold that, and a weak
 * table must not be kept by it, so it is found and cleared here. */
#include "script/vm/inside.h"

#include <limits.h>

/* Slots to be closed are linked by distances of 16 bits. Longer ones take steps marked with 0. */
enum { LONGEST_LINK = USHRT_MAX };

StkId kwr_vm_previous_to_close(lua_State *thread, StkId slot) {
    slot -= slot->tbclist.delta;
    while (slot > KWR_AT(thread->stack) && slot->tbclist.delta == 0) slot -= LONGEST_LINK;
    return slot;
}

void kwr_vm_add_to_close(lua_State *thread, StkId slot) {
    StkId last = KWR_AT(thread->tbclist);
    while (slot - last > LONGEST_LINK) {
        last += LONGEST_LINK;
        last->tbclist.delta = 0;
    }
    slot->tbclist.delta = (unsigned short)(slot - last);
    KWR_AT(thread->tbclist) = slot;
}

const LocVar *kwr_vm_local(const Proto *function, int pc, int reg) {
    for (int i = 0; i < function->sizelocvars && function->locvars[i].startpc <= pc; i++)
        if (pc < function->locvars[i].endpc && reg-- == 0) return &function->locvars[i];
    return NULL;
}

StkId kwr_vm_frame_start(const CallInfo *frame) {
    StkId slot = KWR_AT(frame->func);
    if (!isLua(frame)) return slot;

    /* The first instruction of a function with `...` moves it above its arguments. */
    const Proto *function = clLvalue(s2v(slot))->p;
    if (!function->is_vararg || frame->u.l.savedpc == function->code) return slot;
    return slot - (frame->u.l.nextraargs + function->numparams + 1);
}

static int larger(int a, int b) { return a > b ? a : b; }
static int smaller(int a, int b) { return a < b ? a : b; }

/* The highest register below `limit` that an instruction reads, or -1. */
static int highest_read(Instruction code, int limit) {
    int a = GETARG_A(code), b = getarg(code, POS_B, SIZE_B), c = getarg(code, POS_C, SIZE_C);
    int c_or_constant = TESTARG_k(code) ? -1 : c;
    int reads[3] = {-1, -1, -1}, last = -1;
    OpCode op = GET_OPCODE(code);

    switch (op) {
    case OP_SETTABLE: reads[0] = a, reads[1] = b, reads[2] = c_or_constant; break;
    case OP_SETI:
    case OP_SETFIELD: reads[0] = a, reads[1] = c_or_constant; break;
    case OP_SETTABUP: reads[0] = c_or_constant; break;
    case OP_SELF: reads[0] = b, reads[1] = c_or_constant; break;
    case OP_GETTABLE: reads[0] = b, reads[1] = c; break;
    case OP_EQ:
    case OP_LT:
    case OP_LE: reads[0] = a, reads[1] = b; break;
    case OP_MOVE:
    case OP_GETI:
    case OP_GETFIELD:
    case OP_TESTSET: reads[0] = b; break;
    case OP_SETUPVAL:
    case OP_RETURN1: reads[0] = a; break;
    /* These read a run of registers from A on. With no count, it has no end. */
    case OP_CONCAT:
    case OP_CALL:
    case OP_TAILCALL: last = b ? a + b - 1 : INT_MAX; break;
    case OP_RETURN: last = b ? a + b - 2 : INT_MAX; break;
    case OP_SETLIST: last = b ? a + b : INT_MAX; break;
    default:
        if ((op >= OP_ADDI && op <= OP_SHR) || (op >= OP_UNM && op <= OP_LEN)) reads[0] = b;
        if (op >= OP_ADD && op <= OP_SHR) reads[1] = c;
        if (op >= OP_EQK && op <= OP_TEST) reads[0] = a;
    }

    int highest = last >= a && a < limit ? smaller(last, limit - 1) : -1;
    for (int i = 0; i < 3; i++)
        if (reads[i] < limit) highest = larger(highest, reads[i]);
    return highest;
}

static int count_locals(const Proto *function, int pc) {
    int count = 0;
    for (int i = 0; i < function->sizelocvars && function->locvars[i].startpc <= pc; i++)
        count += pc < function->locvars[i].endpc;
    return count;
}

/* How many registers will be read after an instruction that does not say so itself, such as `a < b`
 * in `f(1, a < b)`. The code that follows tells: one that is read before anything below it is
 * written is in use, and so are all below it. A statement ends where the set of locals changes. */
static int registers_in_use(const Proto *function, int pc) {
    int locals = count_locals(function, pc), used = locals, limit = function->maxstacksize;
    int scope_end = function->sizecode, next_local = INT_MAX;
    for (int i = 0; i < function->sizelocvars; i++) {
        const LocVar *local = &function->locvars[i];
        if (local->startpc > pc) next_local = smaller(next_local, local->startpc);
        else if (local->endpc > pc) scope_end = smaller(scope_end, local->endpc);
    }

    for (pc++; used < limit; pc++) {
        /* What `local a, b = 1, c < d` has worked out becomes a local, unread. */
        if (pc == next_local) {
            int declared = 0;
            for (int i = 0; i < function->sizelocvars; i++)
                declared += function->locvars[i].startpc == pc;
            return larger(used, smaller(limit, locals + declared));
        }
        if (pc == scope_end) break;

        Instruction code = function->code[pc];
        used = larger(used, highest_read(code, limit) + 1);
        int first = GETARG_A(code);
        int last = GET_OPCODE(code) == OP_LOADNIL ? first + GETARG_B(code) : first;
        if (testAMode(GET_OPCODE(code)) && last >= locals) limit = smaller(limit, first);
    }
    return used;
}

static void clear(StkId from, StkId to) {
    for (; from < to; from++) setnilvalue(s2v(from));
}

/* `end` is where the function that this one is waiting for began. */
static void clear_in_lua_frame(const CallInfo *frame, StkId end) {
    const Proto *function = clLvalue(s2v(KWR_AT(frame->func)))->p;
    StkId base = KWR_AT(frame->func) + 1;
    int pc = pcRel(frame->u.l.savedpc, function);
    Instruction code = function->code[pc];
    OpCode op = GET_OPCODE(code);
    int locals = count_locals(function, pc);

    /* These call from the first free register. */
    if (op == OP_CALL || op == OP_TAILCALL || op == OP_TFORCALL || op == OP_CONCAT ||
        op == OP_CLOSE)
        return;
    if (op == OP_RETURN) {
        clear(base + larger(locals, GETARG_A(code) + frame->u2.nres), end);
        return;
    }

    /* The rest call a metamethod, from above all registers. A result that is not for a local goes
     * to the first free one. For arithmetic, the instruction before this one names it. */
    if (testMMMode(op)) code = function->code[pc - 1];
    int result = testAMode(GET_OPCODE(code)) ? GETARG_A(code) : -1;
    if (op == OP_SELF) {
        setnilvalue(s2v(base + result));
        clear(base + result + 2, end);
    } else {
        clear(base + (result >= locals ? result : registers_in_use(function, pc)), end);
    }
}

/* A `pcall` that has caught an error, and is closing the variables of the calls that it ended. Of
 * those calls only these variables count, with the one being closed and the error after it. */
static void clear_in_failed_call(lua_State *thread, const CallInfo *frame, StkId end) {
    StkId first = restorestack(thread, frame->u2.funcidx), next = KWR_AT(thread->tbclist);
    for (StkId slot = end - 3; slot >= first; slot--) {
        while (next > slot) next = kwr_vm_previous_to_close(thread, next);
        if (slot != next) setnilvalue(s2v(slot));
    }
}

void kwr_vm_clear_dead_slots(lua_State *thread) {
    for (CallInfo *callee = thread->ci; callee->previous; callee = callee->previous) {
        const CallInfo *frame = callee->previous;
        StkId end = kwr_vm_frame_start(callee);
        if (isLua(frame)) clear_in_lua_frame(frame, end);
        else if (getcistrecst(frame) != LUA_OK) clear_in_failed_call(thread, frame, end);
    }
}

void kwr_vm_flatten(lua_State *thread) {
    StkId bottom = KWR_AT(thread->stack), error = KWR_AT(thread->top) - 1;
    luaF_closeupval(thread, bottom);

    /* A library's own buffer is left to the collector. */
    StkId next = KWR_AT(thread->tbclist);
    for (StkId slot = error - 1; slot > bottom; slot--) {
        bool is_buffer = slot == next && ttisfulluserdata(s2v(slot)) && !uvalue(s2v(slot))->nuvalue;
        if (slot != next || is_buffer) setnilvalue(s2v(slot));
        if (slot == next) next = kwr_vm_previous_to_close(thread, next);
    }

    StkId free_slot = bottom + 2;
    KWR_AT(thread->tbclist) = bottom;
    for (StkId slot = free_slot; slot < error; slot++) {
        if (ttisnil(s2v(slot))) continue;
        setobjs2s(thread, free_slot, slot);
        kwr_vm_add_to_close(thread, free_slot++);
    }
    setobjs2s(thread, free_slot, error);
    setnilvalue(s2v(bottom + 1));

    thread->ci = &thread->base_ci;
    thread->errfunc = 0;
    KWR_AT(thread->top) = free_slot + 1;
    if (KWR_AT(thread->ci->top) <= free_slot) KWR_AT(thread->ci->top) = free_slot + 1;
}

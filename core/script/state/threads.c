/* The records of coroutines: a stack of values, and the calls that are waiting on it.
 *
 * Lua's interpreter trusts its stack, so the reader takes from a state as little as it can. A call
 * is only its slot and its instruction. How many results it wants, where it ends and who handles
 * its errors all follow from the code and from the call before it, and the slot must be the very
 * one from which that call's instruction calls. Upvalues and variables to be closed must be locals
 * that the code will close. Any value may then be in any other slot: see vm/hooks.h. */
#include "script/state/graph.h"

/* What a Lua call's record says besides its instruction. */
enum { IS_TAIL_CALL = 1, NEGATES_RESULT = 2 };

static uint64_t slot_number(lua_State *thread, StkId slot) {
    return (uint64_t)(slot - KWR_AT(thread->stack));
}

static const Proto *function_of(const CallInfo *frame) {
    return getproto(s2v(KWR_AT(frame->func)));
}

static int pc_of(const CallInfo *frame) { return pcRel(frame->u.l.savedpc, function_of(frame)); }

static Instruction instruction_of(const CallInfo *frame) { return frame->u.l.savedpc[-1]; }

/* Writing. */

static void put_frame(kwr_graph_writer *out, lua_State *thread, const CallInfo *frame) {
    kwr_graph_put_count(out, slot_number(thread, KWR_AT(frame->func)));
    if (!isLua(frame)) {
        kwr_graph_put_count(out, (uint64_t)getcistrecst(frame));
        return;
    }

    kwr_graph_put_count(out, function_of(frame)->kwr_code_hash);
    kwr_graph_put_count(out, (uint64_t)pc_of(frame));
    kwr_graph_put_count(out, (frame->callstatus & CIST_TAIL ? IS_TAIL_CALL : 0) |
                                 (frame->callstatus & CIST_LEQ ? NEGATES_RESULT : 0));
    if (function_of(frame)->is_vararg) kwr_graph_put_count(out, (uint64_t)frame->u.l.nextraargs);
    if (GET_OPCODE(instruction_of(frame)) == OP_RETURN)
        kwr_graph_put_count(out, (uint64_t)frame->u2.nres);
}

/* Each of the three lists ends with slot 0. */
void kwr_graph_put_thread(kwr_graph_writer *out, lua_State *thread) {
    StkId bottom = KWR_AT(thread->stack);
    if (thread->status > LUA_YIELD && thread->ci != &thread->base_ci) kwr_vm_flatten(thread);
    kwr_vm_clear_dead_slots(thread);

    kwr_graph_put_count(out, thread->status);
    kwr_graph_put_count(out, slot_number(thread, KWR_AT(thread->top)) - 1);
    for (StkId slot = bottom + 1; slot < KWR_AT(thread->top); slot++)
        kwr_graph_put_value(out, s2v(slot));

    for (const CallInfo *frame = &thread->base_ci; frame != thread->ci; frame = frame->next)
        put_frame(out, thread, frame->next);
    kwr_graph_put_count(out, 0);

    for (UpVal *upvalue = thread->openupval; upvalue; upvalue = upvalue->u.open.next) {
        kwr_graph_put_count(out, slot_number(thread, uplevel(upvalue)));
        kwr_graph_put_thing(out, obj2gco(upvalue));
    }
    kwr_graph_put_count(out, 0);

    for (StkId slot = KWR_AT(thread->tbclist); slot > bottom;
         slot = kwr_vm_previous_to_close(thread, slot))
        kwr_graph_put_count(out, slot_number(thread, slot));
    kwr_graph_put_count(out, 0);
}

/* Reading. */

/* What a call demands of the one that it is waiting for. */
typedef struct demand {
    uint64_t lowest, highest; /* The slots in which that one may begin. */
    int results;
    bool is_plain_call; /* The interpreter made it without calling itself. */
    bool must_be_native;
    bool is_last; /* There is none: this call has yielded. */
} demand;

static demand call_at(uint64_t slot, int results) {
    return (demand){.lowest = slot, .highest = slot, .results = results};
}

static demand call_from(uint64_t slot, int results) {
    return (demand){.lowest = slot, .highest = UINT64_MAX, .results = results};
}

/* Only these instructions can be waiting in a coroutine that has yielded. */
static demand demand_of_code(const kwr_lua_reader *in, Instruction code, uint64_t base,
                             uint64_t top) {
    uint64_t a = base + (uint64_t)GETARG_A(code);
    demand wanted = call_at(a, LUA_MULTRET);
    switch (GET_OPCODE(code)) {
    case OP_CALL:
        wanted.results = GETARG_C(code) - 1;
        wanted.is_plain_call = true;
        return wanted;
    case OP_TAILCALL: wanted.must_be_native = true; return wanted;
    case OP_TFORCALL: return call_at(a + 4, GETARG_C(code));
    case OP_CLOSE: return call_from(a + 2, 0);
    case OP_RETURN: kwr_expect(in, TESTARG_k(code)); return call_from(top, 0);
    case OP_CONCAT:
        return (demand){.lowest = a + 2, .highest = a + (uint64_t)GETARG_B(code), .results = 1};
    case OP_SETTABUP:
    case OP_SETTABLE:
    case OP_SETI:
    case OP_SETFIELD: return call_at(top, 0);
    default: break;
    }

    OpCode op = GET_OPCODE(code);
    kwr_expect(in, (op >= OP_GETTABUP && op <= OP_GETFIELD) || op == OP_SELF || testMMMode(op) ||
                       op == OP_UNM || op == OP_BNOT || op == OP_LEN ||
                       (op >= OP_EQ && op <= OP_LE) || (op >= OP_LTI && op <= OP_GEI));
    return call_at(top, 1);
}

static uint64_t take_up_to(kwr_lua_reader *in, uint64_t most) {
    uint64_t count = kwr_take_count(in);
    kwr_expect(in, count <= most);
    return count;
}

static void grow_stack(lua_State *L, lua_State *thread, uint64_t slots) {
    if (slots >= (uint64_t)stacksize(thread))
        kwr_lua_allocated(L, slots < LUAI_MAXSTACK &&
                                 luaD_reallocstack(thread, (int)slots + 1, false));
}

static CallInfo *add_frame(lua_State *L, lua_State *thread, uint64_t slot, uint64_t top) {
    grow_stack(L, thread, top);
    CallInfo *frame = luaM_new(L, CallInfo);
    *frame = (CallInfo){.previous = thread->ci};
    KWR_AT(frame->func) = KWR_AT(thread->stack) + slot;
    KWR_AT(frame->top) = KWR_AT(thread->stack) + top;
    thread->ci = thread->ci->next = frame;
    thread->nci++;
    return frame;
}

static demand take_lua_frame(kwr_lua_reader *in, lua_State *thread, uint64_t slot, demand caller) {
    const Proto *function = getproto(s2v(KWR_AT(thread->stack) + slot));
    if (kwr_take_count(in) != function->kwr_code_hash)
        kwr_lua_error(in->L,
                      "a coroutine of this state is in code that this Kawara compiles otherwise");
    uint64_t pc = take_up_to(in, (uint64_t)function->sizecode - 1);
    uint64_t flags = take_up_to(in, IS_TAIL_CALL | NEGATES_RESULT);
    uint64_t extra = function->is_vararg ? take_up_to(in, slot) : 0;

    /* A start below zero wraps round, past any slot. */
    uint64_t start = function->is_vararg ? slot - extra - function->numparams - 1 : slot;
    kwr_expect(in, !caller.must_be_native && start <= slot && start >= caller.lowest &&
                       start <= caller.highest);

    uint64_t top = slot + 1 + function->maxstacksize;
    CallInfo *frame = add_frame(in->L, thread, slot, top);
    frame->u.l.savedpc = function->code + pc + 1;
    frame->u.l.nextraargs = (int)extra;
    frame->nresults = (short)caller.results;
    frame->callstatus = (unsigned short)((caller.is_plain_call ? 0 : CIST_FRESH) |
                                         (flags & IS_TAIL_CALL ? CIST_TAIL : 0) |
                                         (flags & NEGATES_RESULT ? CIST_LEQ : 0));

    Instruction code = function->code[pc];
    demand wanted = demand_of_code(in, code, slot + 1, top);
    if (GET_OPCODE(code) == OP_RETURN) {
        /* Its results wait below the call that closes a variable. */
        frame->u2.nres = (int)take_up_to(in, LUAI_MAXSTACK);
        uint64_t results_end = slot + 1 + (uint64_t)GETARG_A(code) + (uint64_t)frame->u2.nres;
        if (wanted.lowest < results_end) wanted.lowest = results_end;
    }
    return wanted;
}

static demand take_native_frame(kwr_lua_reader *in, lua_State *thread, uint64_t slot,
                                demand caller) {
    const TValue *function = s2v(KWR_AT(thread->stack) + slot);
    kwr_expect(in, ttisfunction(function) && slot >= caller.lowest && slot <= caller.highest);
    lua_CFunction native = ttislcf(function) ? fvalue(function) : clCvalue(function)->f;
    const kwr_lua_pause *pause = kwr_lua_native_of(kwr_script_of(in->L), native)->pause;
    kwr_expect(in, pause != NULL);
    uint64_t caught = take_up_to(in, pause->catches ? LUA_ERRERR : LUA_OK);
    kwr_expect(in, caught != LUA_YIELD);

    uint64_t top = slot_number(thread, KWR_AT(thread->top)) + LUA_MINSTACK;
    CallInfo *frame = add_frame(in->L, thread, slot, top);
    frame->u.c.k = pause->go_on;
    frame->nresults = (short)caller.results;
    frame->callstatus = CIST_C;
    if (!pause->callee) return (demand){.is_last = true};

    /* As lua_pcallk leaves things. */
    uint64_t callee = slot + (uint64_t)pause->callee;
    if (pause->catches) {
        frame->callstatus |= (unsigned short)(CIST_YPCALL | CIST_OAH | caught << CIST_RECST);
        frame->u2.funcidx = (int)(callee * sizeof(StackValue));
        frame->u.c.old_errfunc = thread->errfunc;
        thread->errfunc = pause->handler
                              ? (ptrdiff_t)((slot + (uint64_t)pause->handler) * sizeof(StackValue))
                              : 0;
    }
    return caught ? call_from(callee + 2, 0) : call_at(callee, pause->results);
}

static void take_frames(kwr_lua_reader *in, lua_State *thread, uint64_t slots) {
    demand wanted = call_at(1, LUA_MULTRET);
    wanted.is_last = thread->status != LUA_YIELD;
    for (uint64_t slot = 0; (slot = take_up_to(in, slots));) {
        kwr_expect(in, !wanted.is_last);
        bool is_lua = ttisLclosure(s2v(KWR_AT(thread->stack) + slot));
        wanted = (is_lua ? take_lua_frame : take_native_frame)(in, thread, slot, wanted);
    }
    kwr_expect(in, wanted.is_last);
}

/* The call whose own slots include this one, looking down from `frame`. */
static const CallInfo *owner_of(const kwr_lua_reader *in, const CallInfo *frame, StkId slot) {
    for (; KWR_AT(frame->func) >= slot; frame = frame->previous)
        kwr_expect(in, kwr_vm_frame_start(frame) > slot);
    return frame;
}

static int register_of(const CallInfo *frame, StkId slot) {
    return (int)(slot - KWR_AT(frame->func) - 1);
}

/* Only then has the compiler put code to close it, before the slot is used for anything else. */
static bool is_captured(const CallInfo *frame, int reg) {
    const Proto *function = function_of(frame);
    const LocVar *local = kwr_vm_local(function, pc_of(frame), reg);
    if (!local) return false;

    /* `local function f` captures `f` just before it counts as declared. */
    for (int pc = local->startpc ? local->startpc - 1 : 0; pc < local->endpc; pc++) {
        if (GET_OPCODE(function->code[pc]) != OP_CLOSURE) continue;
        const Proto *inner = function->p[GETARG_Bx(function->code[pc])];
        for (int i = 0; i < inner->sizeupvalues; i++)
            if (inner->upvalues[i].instack && inner->upvalues[i].idx == reg) return true;
    }
    return false;
}

static void take_open_upvalues(kwr_graph_reader *work, lua_State *thread, uint64_t slots) {
    kwr_lua_reader *in = &work->in;
    const CallInfo *frame = thread->ci;
    UpVal **link = &thread->openupval;

    for (uint64_t number = 0; (number = take_up_to(in, slots)); slots = number - 1) {
        StkId slot = KWR_AT(thread->stack) + number;
        frame = owner_of(in, frame, slot);
        UpVal *upvalue = kwr_graph_take_upvalue(work);
        kwr_expect(in, isLua(frame) && is_captured(frame, register_of(frame, slot)) &&
                           !upisopen(upvalue) && !upvalue->kwr_number);

        /* As luaF_findupval does. */
        KWR_UPVALUE(upvalue) = s2v(slot);
        upvalue->u.open.next = NULL;
        upvalue->u.open.previous = link;
        *link = upvalue;
        link = &upvalue->u.open.next;
        if (!isintwups(thread)) {
            thread->twups = G(thread)->twups;
            G(thread)->twups = thread;
        }
    }
}

static bool will_be_closed(lua_State *thread, const CallInfo *frame, StkId slot) {
    if (frame == &thread->base_ci) return thread->status > LUA_YIELD;
    if (!isLua(frame))
        return getcistrecst(frame) != LUA_OK && slot >= restorestack(thread, frame->u2.funcidx);

    /* A call that is closing variables has left their scope already. */
    int reg = register_of(frame, slot);
    Instruction code = instruction_of(frame);
    if (GET_OPCODE(code) == OP_RETURN || (GET_OPCODE(code) == OP_CLOSE && reg >= GETARG_A(code)))
        return true;

    const LocVar *local = kwr_vm_local(function_of(frame), pc_of(frame), reg);
    if (!local) return false;
    code = function_of(frame)->code[local->startpc];
    return (GET_OPCODE(code) == OP_TBC && GETARG_A(code) == reg) ||
           (GET_OPCODE(code) == OP_TFORPREP && GETARG_A(code) + 3 == reg);
}

static void take_slots_to_close(kwr_graph_reader *work, lua_State *thread, uint64_t slots) {
    kwr_lua_reader *in = &work->in;
    const CallInfo *frame = thread->ci;
    work->slots.count = 0;

    for (uint64_t number = 0; (number = take_up_to(in, slots)); slots = number - 1) {
        StkId slot = KWR_AT(thread->stack) + number;
        frame = owner_of(in, frame, slot);
        kwr_expect(in, will_be_closed(thread, frame, slot));
        KWR_GRAPH_RESERVE(in->L, work->slots, 1);
        work->slots.items[work->slots.count++] = (uint32_t)number;
    }

    /* They are written from the top, and linked from the bottom. */
    while (work->slots.count)
        kwr_vm_add_to_close(thread, KWR_AT(thread->stack) + work->slots.items[--work->slots.count]);
}

void kwr_graph_take_thread(kwr_graph_reader *work, lua_State *thread) {
    kwr_lua_reader *in = &work->in;
    thread->status = (lu_byte)take_up_to(in, LUA_ERRERR);
    uint64_t slots = kwr_take_length(in);

    /* One that has not begun holds its function, and one that has failed holds what
     * kwr_vm_flatten left. */
    if (thread->status == LUA_OK) kwr_expect(in, slots <= 1);
    if (thread->status > LUA_YIELD) kwr_expect(in, slots >= 2);

    grow_stack(in->L, thread, slots + 1 + LUA_MINSTACK);
    for (uint64_t i = 0; i < slots; i++) kwr_graph_take_value(work, s2v(KWR_AT(thread->top)++));
    if (thread->status > LUA_YIELD)
        KWR_AT(thread->base_ci.top) = KWR_AT(thread->top) + LUA_MINSTACK;

    take_frames(in, thread, slots);
    take_open_upvalues(work, thread, slots);
    take_slots_to_close(work, thread, slots);
}

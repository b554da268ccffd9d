#ifdef KWR_LUA
#include "tools/kawara/check/flow.h"

#include "script/vm/inside.h"

#include <lauxlib.h>
#include <string.h>

enum { MOST_REGISTERS = 256 };

static const flow_value UNKNOWN = {FLOW_UNKNOWN, 0, NULL};

/* The locals that are in scope as a function is read. Each is in the register of its place here. */
typedef struct scope {
    int locals[MOST_REGISTERS], count, next;
} scope;

typedef struct reading {
    flow_place at;
    const Proto *function;
    int pc;
    flow_value registers[MOST_REGISTERS], upvalues[MOST_REGISTERS];
    scope scope;
    bool *varies;   /* For each local: it is assigned after its declaration. */
    int jumps;      /* On Lua's stack: by their target, the registers as forward jumps left them. */
    int open_jumps; /* How many of those targets lie ahead. */
    bool is_main;
} reading;

static void *push_zeros(lua_State *L, size_t size) {
    return memset(lua_newuserdatauv(L, size, 0), 0, size);
}

/* Which locals vary. Only the others keep a known value, so loops need no second reading. */

/* Ends the locals that are over at `pc`. If one begins there, this adds it and gives true. */
static bool begin_local(scope *open, const Proto *function, int pc) {
    while (open->count && function->locvars[open->locals[open->count - 1]].endpc <= pc)
        open->count--;
    if (open->next == function->sizelocvars || function->locvars[open->next].startpc > pc)
        return false;
    open->locals[open->count++] = open->next++;
    return true;
}

/* Marks the upvalues that a function assigns, itself or through those inside it. */
static void find_assigned_upvalues(const Proto *function, bool assigned[MOST_REGISTERS]) {
    for (int pc = 0; pc < function->sizecode; pc++)
        if (GET_OPCODE(function->code[pc]) == OP_SETUPVAL)
            assigned[GETARG_B(function->code[pc])] = true;

    for (int i = 0; i < function->sizep; i++) {
        const Proto *inner = function->p[i];
        bool by_inner[MOST_REGISTERS] = {0};
        find_assigned_upvalues(inner, by_inner);
        for (int u = 0; u < inner->sizeupvalues; u++)
            if (by_inner[u] && !inner->upvalues[u].instack) assigned[inner->upvalues[u].idx] = true;
    }
}

static int last_written(Instruction code) {
    return GETARG_A(code) + (GET_OPCODE(code) == OP_LOADNIL ? GETARG_B(code) : 0);
}

static void find_varying_locals(const Proto *function, bool *varies) {
    scope open = {0};
    for (int pc = 0; pc < function->sizecode; pc++) {
        while (begin_local(&open, function, pc)) continue;
        Instruction code = function->code[pc];
        if (!testAMode(GET_OPCODE(code))) continue;
        for (int reg = GETARG_A(code); reg <= last_written(code) && reg < open.count; reg++)
            varies[open.locals[reg]] = true;
        if (GET_OPCODE(code) != OP_CLOSURE) continue;

        /* A `local function` can assign itself, just before its own scope begins. */
        const Proto *inner = function->p[GETARG_Bx(code)];
        bool assigned[MOST_REGISTERS] = {0};
        find_assigned_upvalues(inner, assigned);
        for (int u = 0; u < inner->sizeupvalues; u++) {
            int reg = inner->upvalues[u].idx;
            if (assigned[u] && inner->upvalues[u].instack)
                varies[reg < open.count ? open.locals[reg] : open.next] = true;
        }
    }
}

/* Values. */

static flow_value boolean(bool truth) {
    return (flow_value){.kind = truth ? FLOW_TRUE : FLOW_FALSE};
}

/* Gives TRUE, FALSE or UNKNOWN. */
static flow_value truth_of(flow_value value) {
    return value.kind == FLOW_UNKNOWN || value.kind == FLOW_METHOD
               ? UNKNOWN
               : boolean(value.kind != FLOW_NIL && value.kind != FLOW_FALSE);
}

static flow_value equality_of(flow_value a, flow_value b) {
    if (a.kind == FLOW_UNKNOWN || b.kind == FLOW_UNKNOWN) return UNKNOWN;
    if (a.kind <= FLOW_TRUE || b.kind <= FLOW_TRUE) return boolean(a.kind == b.kind);
    return a.kind == FLOW_TEXT && b.kind == FLOW_TEXT ? boolean(!strcmp(a.text, b.text)) : UNKNOWN;
}

static flow_value constant(const reading *work, int index) {
    const TValue *value = &work->function->k[index];
    if (ttisstring(value)) return (flow_value){FLOW_TEXT, work->at.line, getstr(tsvalue(value))};
    if (ttisboolean(value)) return boolean(ttistrue(value));
    return ttisnil(value) ? (flow_value){.kind = FLOW_NIL} : UNKNOWN;
}

/* The operand C, which is a register or a constant. */
static flow_value operand(const reading *work, Instruction code) {
    return TESTARG_k(code) ? constant(work, GETARG_C(code)) : work->registers[GETARG_C(code)];
}

static const char *key_of(flow_value key) { return key.kind == FLOW_TEXT ? key.text : NULL; }

static void lose(reading *work, flow_value *value) {
    flow_on_escape(&work->at, *value);
    *value = UNKNOWN;
}

static void set(reading *work, int reg, flow_value value) {
    work->registers[reg] = value;
    if (reg < work->scope.count) lose(work, &work->registers[reg]);
}

static void forget_from(reading *work, int reg) {
    for (; reg < work->function->maxstacksize; reg++) work->registers[reg] = UNKNOWN;
}

static flow_value concatenate(reading *work, const flow_value *parts, int count) {
    flow_value whole = parts[0];
    if (whole.kind != FLOW_TEXT && whole.kind != FLOW_PREFIX) whole = UNKNOWN;
    whole.number = work->at.line;
    for (int i = 1; i < count && whole.kind == FLOW_TEXT; i++) {
        if (parts[i].kind == FLOW_TEXT)
            whole.text = flow_join(&work->at, whole.text, parts[i].text);
        else whole.kind = FLOW_PREFIX;
    }

    for (int i = 0; i < count; i++) flow_on_use(&work->at, parts[i]);
    if (whole.kind != FLOW_TEXT) flow_on_escape(&work->at, parts[count - 1]);
    return whole;
}

/* Jumps. */

/* Where two ways meet, only what both agree on stays known. */
static void merge(reading *work, flow_value *into, const flow_value *from) {
    for (int reg = 0; reg < work->function->maxstacksize; reg++) {
        flow_value a = into[reg], b = from[reg];
        bool is_same = a.kind == b.kind && a.text == b.text &&
                       (a.kind != FLOW_FUNCTION || a.number == b.number);
        if (is_same) continue;
        flow_on_escape(&work->at, b);
        lose(work, &into[reg]);
    }
}

static size_t size_of_registers(const reading *work) {
    return work->function->maxstacksize * sizeof(flow_value);
}

static void jump_to(reading *work, int target) {
    lua_State *L = work->at.L;
    if (!work->at.is_live || target <= work->pc) return;
    if (lua_rawgeti(L, work->jumps, target) == LUA_TNIL) {
        memcpy(push_zeros(L, size_of_registers(work)), work->registers, size_of_registers(work));
        lua_rawseti(L, work->jumps, target);
        work->open_jumps++;
    } else {
        merge(work, lua_touserdata(L, -1), work->registers);
    }
    lua_pop(L, 1);
}

static void take_in_jumps(reading *work) {
    lua_State *L = work->at.L;
    if (lua_rawgeti(L, work->jumps, work->pc) != LUA_TNIL) {
        if (work->at.is_live) merge(work, work->registers, lua_touserdata(L, -1));
        else memcpy(work->registers, lua_touserdata(L, -1), size_of_registers(work));
        work->at.is_live = true;
        work->open_jumps--;
        lua_pushnil(L);
        lua_rawseti(L, work->jumps, work->pc);
    }
    lua_pop(L, 1);
}

/* A test is followed by a jump, which is taken if its outcome equals its flag. */
static void branch(reading *work, Instruction test, flow_value outcome) {
    const flow_kind jumps_on = TESTARG_k(test) ? FLOW_TRUE : FLOW_FALSE;
    work->pc++;
    if (outcome.kind == FLOW_UNKNOWN || outcome.kind == jumps_on) {
        flow_value *result = &work->registers[GETARG_A(test)], before = *result;
        if (GET_OPCODE(test) == OP_TESTSET)
            set(work, GETARG_A(test), work->registers[GETARG_B(test)]);
        jump_to(work, work->pc + 1 + GETARG_sJ(work->function->code[work->pc]));
        *result = before;
    }
    if (outcome.kind == jumps_on) work->at.is_live = false;
}

/* Gives whether the instruction was one of these. */
static bool read_jump(reading *work, Instruction code) {
    const flow_value *r = work->registers;
    const int a = GETARG_A(code), b = getarg(code, POS_B, SIZE_B);
    switch ((int)GET_OPCODE(code)) {
    case OP_TEST: branch(work, code, truth_of(r[a])); return true;
    case OP_TESTSET: branch(work, code, truth_of(r[b])); return true;
    case OP_EQ: branch(work, code, equality_of(r[a], r[b])); return true;
    case OP_EQK: branch(work, code, equality_of(r[a], constant(work, b))); return true;
    case OP_FORPREP:
    case OP_TFORPREP:
        forget_from(work, a);
        jump_to(work, work->pc + 1 + GETARG_Bx(code));
        return true;
    case OP_LFALSESKIP:
        set(work, a, boolean(false));
        jump_to(work, work->pc + 2);
        break;
    case OP_JMP: jump_to(work, work->pc + 1 + GETARG_sJ(code)); break;
    case OP_RETURN:
    case OP_RETURN1:
        for (int reg = a; reg < a + (GET_OPCODE(code) == OP_RETURN ? b - 1 : 1); reg++)
            flow_on_escape(&work->at, r[reg]);
        /* fall through */
    case OP_RETURN0: work->is_main &= !work->at.is_live; break;
    default:
        if (!testTMode(GET_OPCODE(code))) return false;
        if (GET_OPCODE(code) != OP_EQI) flow_on_use(&work->at, r[a]);
        if (GET_OPCODE(code) == OP_LT || GET_OPCODE(code) == OP_LE) flow_on_use(&work->at, r[b]);
        branch(work, code, UNKNOWN);
        return true;
    }
    work->at.is_live = false;
    return true;
}

/* The other instructions. */

static void read_function(reading *work);

static void read_closure(reading *work, int reg, const Proto *function) {
    const flow_value closure = {FLOW_FUNCTION, (int)function->kwr_index, NULL};
    set(work, reg, closure);

    reading *inner = push_zeros(work->at.L, sizeof *inner);
    inner->at = work->at;
    inner->at.is_caught |= flow_is_caught(&work->at, closure.number);
    inner->function = function;
    for (int i = 0; i < function->sizeupvalues; i++) {
        const Upvaldesc *from = &function->upvalues[i];
        inner->upvalues[i] = (from->instack ? work->registers : work->upvalues)[from->idx];
    }
    read_function(inner);
    lua_pop(work->at.L, 1);
}

/* With no count, the last argument is a call or `...`, from which on all registers are unknown. */
static void read_call(reading *work, int reg, int count) {
    const flow_value *callee = &work->registers[reg];
    if (count < 0) count = work->function->maxstacksize - reg - 1;
    flow_value result = flow_on_call(&work->at, *callee, callee + 1, count);
    forget_from(work, reg);
    work->registers[reg] = result;
}

static void read_method(reading *work, int reg, flow_value object, const char *name) {
    flow_value method = flow_on_index(&work->at, object, name);
    if (method.kind == FLOW_UNKNOWN && name) method = (flow_value){FLOW_METHOD, 0, name};
    work->registers[reg + 1] = object;
    work->registers[reg] = method;
}

static void read_instruction(reading *work, Instruction code) {
    const flow_place *at = &work->at;
    flow_value *r = work->registers, *up = work->upvalues;
    const int a = GETARG_A(code), b = getarg(code, POS_B, SIZE_B), c = getarg(code, POS_C, SIZE_C);
    const OpCode op = GET_OPCODE(code);
    switch ((int)op) {
    case OP_MOVE: set(work, a, r[b]); break;
    case OP_GETUPVAL: set(work, a, up[b]); break;
    case OP_SETUPVAL: flow_on_escape(at, r[a]); break;
    case OP_LOADK: set(work, a, constant(work, GETARG_Bx(code))); break;
    case OP_LOADFALSE: set(work, a, boolean(false)); break;
    case OP_LOADTRUE: set(work, a, boolean(true)); break;
    case OP_LOADNIL:
        for (int reg = a; reg <= a + b; reg++) set(work, reg, (flow_value){.kind = FLOW_NIL});
        break;
    case OP_NOT: set(work, a, equality_of(truth_of(r[b]), boolean(false))); break;
    case OP_CONCAT: set(work, a, concatenate(work, &r[a], b)); break;
    case OP_NEWTABLE: set(work, a, (flow_value){.kind = FLOW_TABLE}); break;
    case OP_CLOSURE: read_closure(work, a, work->function->p[GETARG_Bx(code)]); break;

    case OP_GETTABUP: set(work, a, flow_on_index(at, up[b], constant(work, c).text)); break;
    case OP_GETFIELD: set(work, a, flow_on_index(at, r[b], constant(work, c).text)); break;
    case OP_GETTABLE: set(work, a, flow_on_index(at, r[b], key_of(r[c]))); break;
    case OP_GETI: set(work, a, flow_on_index(at, r[b], NULL)); break;
    case OP_SELF: read_method(work, a, r[b], key_of(operand(work, code))); break;

    case OP_SETTABUP: flow_on_store(at, &up[a], constant(work, b).text, operand(work, code)); break;
    case OP_SETFIELD: flow_on_store(at, &r[a], constant(work, b).text, operand(work, code)); break;
    case OP_SETTABLE: flow_on_store(at, &r[a], key_of(r[b]), operand(work, code)); break;
    case OP_SETI: flow_on_store(at, &r[a], NULL, operand(work, code)); break;
    case OP_SETLIST:
        for (int reg = a + 1; reg < (b ? a + 1 + b : work->function->maxstacksize); reg++)
            lose(work, &r[reg]);
        break;

    case OP_CALL:
    case OP_TAILCALL: read_call(work, a, b - 1); break;
    case OP_VARARG:
    case OP_TFORCALL: forget_from(work, a); break;
    default:
        if ((op >= OP_ADDI && op <= OP_SHR) || (op >= OP_UNM && op <= OP_LEN))
            flow_on_use(at, r[b]);
        if (op >= OP_ADD && op <= OP_SHR) flow_on_use(at, r[c]);
        if (testAMode(op)) set(work, a, UNKNOWN);
    }
}

static void read_function(reading *work) {
    lua_State *L = work->at.L;
    const Proto *function = work->function;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    work->varies = push_zeros(L, (size_t)function->sizelocvars + 1);
    find_varying_locals(function, work->varies);
    lua_newtable(L);
    work->jumps = lua_gettop(L);

    for (; work->pc < function->sizecode; work->pc++) {
        take_in_jumps(work);
        while (begin_local(&work->scope, function, work->pc))
            if (work->varies[work->scope.next - 1])
                lose(work, &work->registers[work->scope.count - 1]);

        Instruction code = function->code[work->pc];
        work->at.line = luaG_getfuncline(function, work->pc);
        work->at.is_certain = work->is_main && !work->open_jumps;
        if (!read_jump(work, code)) read_instruction(work, code);
    }
    lua_pop(L, 2);
}

void flow_read(lua_State *L, void *user) {
    const Proto *function = getproto(kwr_vm_value(L, -1));
    reading *work = push_zeros(L, sizeof *work);
    work->at = (flow_place){.L = L, .user = user, .is_live = true};
    work->function = function;
    work->is_main = true;

    /* A chunk's one upvalue is _ENV. */
    bool assigned[MOST_REGISTERS] = {0};
    find_assigned_upvalues(function, assigned);
    work->upvalues[0] = (flow_value){FLOW_NAME, 0, ""};
    if (assigned[0]) lose(work, &work->upvalues[0]);

    read_function(work);
    lua_pop(L, 1);
}
#else
typedef int nothing_without_lua;
#endif

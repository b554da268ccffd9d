/* Makes things from the stream of a state's Lua section, which may be damaged or forged. graph.h
 * says how it is built. Whatever the bytes say, what comes of them must be a graph that Lua could
 * have made itself, or else an error. */
#include "script/state/graph.h"

typedef kwr_graph_reader reader;

KWR_INLINE uint64_t take_number(reader *work, uint8_t tag) {
    uint64_t number = tag >> 3;
    return number < KWR_GRAPH_LONG ? number : number + kwr_take_count(&work->in);
}

static double take_float(reader *work, uint64_t size) {
    kwr_expect(&work->in, size <= sizeof(double));
    const uint8_t *bytes = kwr_take_bytes(&work->in, size);
    uint64_t bits = 0;
    for (uint32_t i = 0; i < sizeof bits; i++)
        bits = bits << 8 | (i < (uint32_t)size ? bytes[i] : 0);
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* A thing takes its number before any that its first mention leads to. */
static uint32_t claim_place(reader *work) {
    KWR_GRAPH_RESERVE(work->in.L, work->things, 1);
    work->things.items[work->things.count] = NULL;
    return work->things.count++;
}

static void give_birth(reader *work, GCObject *object, uint64_t difference) {
    work->last_birth += kwr_graph_unfold(difference);
    *kwr_lua_birth(object) = work->last_birth;
}

const kwr_lua_native *kwr_graph_take_native(kwr_lua_reader *in) {
    const kwr_lua_native *native = kwr_lua_native_coded(kwr_script_of(in->L), kwr_take_word(in));
    if (!native) kwr_lua_error(in->L, "the state holds a function that this Kawara does not have");
    return native;
}

const kwr_lua_class *kwr_graph_class_named(lua_State *L, const char *name, size_t length) {
    const kwr_script *script = kwr_script_of(L);
    for (uint32_t i = 0; i < script->classes.count; i++) {
        const char *known = script->classes.items[i]->name;
        if (length && known[0] == name[0] && strlen(known) == length &&
            !memcmp(known, name, length))
            return script->classes.items[i];
    }
    kwr_lua_error(L, "the state holds a %.*s, which this Kawara does not have",
                  (int)(length < 64 ? length : 64), name);
}

static GCObject *pop_object(lua_State *L) { return gcvalue(s2v(--KWR_AT(L->top))); }

static GCObject *make_handle(reader *work) {
    kwr_lua_reader *in = &work->in;
    uint64_t known = kwr_take_count(in);
    kwr_expect(in, known <= work->classes.count);
    if (known == work->classes.count) {
        uint32_t length = kwr_take_length(in);
        const char *name = (const char *)kwr_take_bytes(in, length);
        const kwr_lua_class *type = kwr_graph_class_named(in->L, name, length);
        KWR_GRAPH_RESERVE(in->L, work->classes, 1);
        work->classes.items[work->classes.count++] = type;
    }

    work->last_id += kwr_graph_unfold(kwr_take_count(in));
    int64_t index = (int64_t)kwr_graph_unfold(kwr_take_count(in));
    kwr_lua_push_part(in->L, work->classes.items[known], work->last_id, index);
    return pop_object(in->L);
}

static GCObject *make_closure(reader *work) {
    kwr_lua_reader *in = &work->in;

    /* Looking ahead keeps a forged source from being a closure whose source is one, and so on. */
    kwr_expect(in, in->at < in->end &&
                       ((*in->at & 7) != KWR_GRAPH_OTHER || *in->at == KWR_GRAPH_TEXT_BYTE));
    TValue source;
    kwr_graph_take_value(work, &source);
    kwr_expect(in, ttisstring(&source));

    Proto *function =
        kwr_lua_find_function(in->L, tsvalue(&source), kwr_take_count(in), work->chunks);
    if (!function) kwr_lua_error(in->L, "%s", in->complaint);
    LClosure *closure = luaF_newLclosure(in->L, function->sizeupvalues);
    closure->p = function;
    return obj2gco(closure);
}

static GCObject *make_native_closure(reader *work) {
    const kwr_lua_native *native = kwr_graph_take_native(&work->in);
    kwr_expect(&work->in, native->upvalues > 0);
    CClosure *closure = luaF_newCclosure(work->in.L, native->upvalues);
    closure->f = native->function;
    return obj2gco(closure);
}

static GCObject *make_upvalue(lua_State *L) {
    UpVal *upvalue = gco2upv(luaC_newobj(L, LUA_VUPVAL, sizeof(UpVal)));
    upvalue->kwr_flags = 0;
    upvalue->kwr_number = 0;
    KWR_UPVALUE(upvalue) = &upvalue->u.value;
    setnilvalue(&upvalue->u.value);
    return obj2gco(upvalue);
}

static GCObject *make_other(reader *work, uint64_t kind) {
    uint32_t place = claim_place(work);
    GCObject *thing = NULL;
    if (kind == KWR_GRAPH_UPVALUE) {
        thing = make_upvalue(work->in.L);
    } else if (kind == KWR_GRAPH_TEXT) {
        thing = kwr_graph_take_text(work);
    } else {
        kwr_expect(&work->in, kind >= KWR_GRAPH_CLOSURE && kind <= KWR_GRAPH_THREAD);
        if (kind == KWR_GRAPH_CLOSURE) thing = make_closure(work);
        else if (kind == KWR_GRAPH_NATIVE_CLOSURE) thing = make_native_closure(work);
        else if (kind == KWR_GRAPH_HANDLE) thing = make_handle(work);
        else thing = (lua_newthread(work->in.L), pop_object(work->in.L));
        give_birth(work, thing, kwr_take_count(&work->in));
    }
    return work->things.items[place] = thing;
}

static void take_other(reader *work, uint64_t kind, TValue *value) {
    lua_State *L = work->in.L;
    if (kind == KWR_GRAPH_NIL) {
        setnilvalue(value);
    } else if (kind == KWR_GRAPH_FALSE) {
        setbfvalue(value);
    } else if (kind == KWR_GRAPH_TRUE) {
        setbtvalue(value);
    } else if (kind == KWR_GRAPH_NATIVE) {
        const kwr_lua_native *native = kwr_graph_take_native(&work->in);
        kwr_expect(&work->in, native->upvalues == 0);
        setfvalue(value, native->function);
    } else if (kind == KWR_GRAPH_MAIN_THREAD) {
        setthvalue(L, value, G(L)->mainthread);
    } else {
        setgcovalue(L, value, make_other(work, kind));
    }
}

/* A value, or an upvalue in the guise of one. */
KWR_INLINE void take_any(reader *work, TValue *value) {
    kwr_lua_reader *in = &work->in;
    uint8_t tag = kwr_take_byte(in);
    uint64_t number = take_number(work, tag);
    GCObject *thing = NULL;

    switch ((kwr_graph_tag)(tag & 7)) {
    case KWR_GRAPH_OTHER: take_other(work, number, value); return;
    case KWR_GRAPH_INTEGER: setivalue(value, (lua_Integer)number); return;
    case KWR_GRAPH_NEGATIVE: setivalue(value, (lua_Integer)~number); return;
    case KWR_GRAPH_FLOAT: setfltvalue(value, take_float(work, number)); return;
    case KWR_GRAPH_BASELINE:
        kwr_expect(in, number < work->baseline->count);
        setobj(in->L, value, &work->baseline->things[number]);
        return;
    case KWR_GRAPH_EARLIER:
        kwr_expect(in, number < work->things.count && work->things.items[number]);
        setgcovalue(in->L, value, work->things.items[number]);
        return;
    case KWR_GRAPH_STRING: {
        const char *text = (const char *)kwr_take_bytes(in, number);
        thing = obj2gco(luaS_newlstr(in->L, text, (size_t)number));
        break;
    }
    case KWR_GRAPH_TABLE:
        thing = obj2gco(luaH_new(in->L));
        give_birth(work, thing, number);
        break;
    }

    uint32_t place = claim_place(work);
    work->things.items[place] = thing;
    setgcovalue(in->L, value, thing);
}

void kwr_graph_take_value(reader *work, TValue *value) {
    take_any(work, value);
    kwr_expect(&work->in, ttype(value) != LUA_TUPVAL);
}

UpVal *kwr_graph_take_upvalue(reader *work) {
    TValue value;
    take_any(work, &value);
    kwr_expect(&work->in, ttype(&value) == LUA_TUPVAL);
    return gco2upv(gcvalue(&value));
}

static void take_record(reader *work, GCObject *thing) {
    switch (thing->tt) {
    case LUA_VTABLE: kwr_graph_take_table(work, gco2t(thing)); break;
    case LUA_VTHREAD: kwr_graph_take_thread(work, gco2th(thing)); break;
    case LUA_VUPVAL: kwr_graph_take_value(work, KWR_UPVALUE(gco2upv(thing))); break;
    case LUA_VUSERDATA: kwr_graph_take_value(work, &gco2u(thing)->uv[0].uv); break;
    case LUA_VLCL:
        for (int i = 0; i < gco2lcl(thing)->nupvalues; i++)
            gco2lcl(thing)->upvals[i] = kwr_graph_take_upvalue(work);
        break;
    case LUA_VCCL:
        for (int i = 0; i < gco2ccl(thing)->nupvalues; i++)
            kwr_graph_take_value(work, &gco2ccl(thing)->upvalue[i]);
        break;
    default: break; /* A string has none. */
    }
}

void kwr_graph_take_all(reader *work) {
    TValue root;
    kwr_graph_take_value(work, &root);
    for (uint32_t i = 0; i < work->things.count; i++) take_record(work, work->things.items[i]);
    kwr_vm_push(work->in.L, &root);
}

void kwr_graph_take_contents(reader *work, const GCObject *thing, TValue *contents) {
    if (thing->tt == LUA_VTABLE) {
        sethvalue(work->in.L, contents, luaH_new(work->in.L));
        kwr_graph_take_table(work, hvalue(contents));
    } else if (thing->tt == LUA_VLCL) {
        LClosure *closure = luaF_newLclosure(work->in.L, ((const LClosure *)thing)->nupvalues);
        setclLvalue(work->in.L, contents, closure);
        take_record(work, obj2gco(closure));
    } else {
        kwr_expect(&work->in, thing->tt == LUA_VUPVAL || thing->tt == LUA_VUSERDATA);
        kwr_graph_take_value(work, contents);
    }
}

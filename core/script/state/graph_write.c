/* Writes things into the stream of a state's Lua section. graph.h says how it is built.
 *
 * Equal games must give equal bytes, so nothing here may follow from an address, or from how a
 * table happens to be laid out. Keys go in the order of `pairs`, and equal strings get one number.
 */
#include "script/state/graph.h"

typedef kwr_graph_writer writer;

static void grow(writer *out, size_t bytes) {
    out->bytes.count = out->at ? (uint32_t)(out->at - out->bytes.items) : 0;
    kwr_lua_allocated(out->L, bytes <= INT32_MAX);
    KWR_GRAPH_RESERVE(out->L, out->bytes, (uint32_t)bytes);
    out->at = out->bytes.items + out->bytes.count;
    out->end = out->bytes.items + out->bytes.capacity;
}

KWR_INLINE void make_room(writer *out, size_t bytes) {
    if (KWR_UNLIKELY((size_t)(out->end - out->at) < bytes)) grow(out, bytes);
}

void kwr_graph_put_count(writer *out, uint64_t count) {
    make_room(out, KWR_LUA_VALUE_BYTES);
    out->at = kwr_put_count(out->at, count);
}

void kwr_graph_put_bytes(writer *out, const void *bytes, size_t count) {
    make_room(out, count);
    memcpy(out->at, bytes, count);
    out->at += count;
}

void kwr_graph_put_word(writer *out, uint64_t word) {
    make_room(out, sizeof word);
    out->at = kwr_put_word(out->at, word);
}

KWR_INLINE void put_tag(writer *out, kwr_graph_tag tag, uint64_t number) {
    make_room(out, KWR_LUA_VALUE_BYTES);
    uint8_t *at = out->at;
    if (number < KWR_GRAPH_LONG) {
        *at++ = (uint8_t)(number << 3 | tag);
    } else {
        *at++ = (uint8_t)(KWR_GRAPH_LONG << 3 | tag);
        at = kwr_put_count(at, number - KWR_GRAPH_LONG);
    }
    out->at = at;
}

static void put_other(writer *out, kwr_graph_other other) { put_tag(out, KWR_GRAPH_OTHER, other); }

KWR_INLINE void put_integer(writer *out, lua_Integer value) {
    put_tag(out, value < 0 ? KWR_GRAPH_NEGATIVE : KWR_GRAPH_INTEGER,
            (uint64_t)(value < 0 ? ~value : value));
}

/* All NaNs are one, as CPUs make different ones. */
static void put_float(writer *out, double value) {
    uint64_t bits = (uint64_t)0x7ff8 << 48;
    if (!isnan(value)) memcpy(&bits, &value, sizeof bits);

    make_room(out, KWR_LUA_VALUE_BYTES);
    uint8_t *tag = out->at, *at = tag + 1;
    for (; bits; bits <<= 8) *at++ = (uint8_t)(bits >> 56);
    *tag = (uint8_t)((at - tag - 1) << 3 | KWR_GRAPH_FLOAT);
    out->at = at;
}

static void put_native(writer *out, kwr_graph_other kind, lua_CFunction function) {
    const kwr_lua_native *native = kwr_lua_native_of(kwr_script_of(out->L), function);
    if (!native) kwr_lua_error(out->L, "the game holds a built-in function that has no name");
    put_other(out, kind);
    kwr_graph_put_word(out, native->code);
}

static uint64_t birth_after_last(writer *out, GCObject *object) {
    uint64_t birth = *kwr_lua_birth(object), difference = birth - out->last_birth;
    out->last_birth = birth;
    return kwr_graph_fold(difference);
}

static void put_handle(writer *out, Udata *data) {
    const kwr_lua_handle *handle = (const kwr_lua_handle *)(void *)getudatamem(data);
    if (!data->nuvalue) kwr_lua_error(out->L, "the game holds memory of a binding");
    put_other(out, KWR_GRAPH_HANDLE);

    /* A class has its name written the first time. */
    uint32_t known = 0;
    while (known < out->classes.count && out->classes.items[known] != handle->type) known++;
    kwr_graph_put_count(out, known);
    if (known == out->classes.count) {
        KWR_GRAPH_RESERVE(out->L, out->classes, 1);
        out->classes.items[out->classes.count++] = handle->type;
        kwr_graph_put_count(out, strlen(handle->type->name));
        kwr_graph_put_bytes(out, handle->type->name, strlen(handle->type->name));
    }

    kwr_graph_put_count(out, kwr_graph_fold(handle->id - out->last_id));
    kwr_graph_put_count(out, kwr_graph_fold((uint64_t)handle->index));
    out->last_id = handle->id;
}

static void put_first_mention(writer *out, GCObject *thing) {
    switch (thing->tt) {
    case LUA_VSHRSTR:
    case LUA_VLNGSTR:
        if (kwr_graph_put_text(out, gco2ts(thing))) return;
        put_tag(out, KWR_GRAPH_STRING, tsslen(gco2ts(thing)));
        kwr_graph_put_bytes(out, getstr(gco2ts(thing)), tsslen(gco2ts(thing)));
        return;
    case LUA_VTABLE: put_tag(out, KWR_GRAPH_TABLE, birth_after_last(out, thing)); return;
    case LUA_VUPVAL: put_other(out, KWR_GRAPH_UPVALUE); return;
    case LUA_VLCL:
        put_other(out, KWR_GRAPH_CLOSURE);
        kwr_graph_put_thing(out, obj2gco(gco2lcl(thing)->p->source));
        kwr_graph_put_count(out, gco2lcl(thing)->p->kwr_index);
        break;
    case LUA_VCCL: put_native(out, KWR_GRAPH_NATIVE_CLOSURE, gco2ccl(thing)->f); break;
    case LUA_VTHREAD: put_other(out, KWR_GRAPH_THREAD); break;
    default: put_handle(out, gco2u(thing));
    }
    kwr_graph_put_count(out, birth_after_last(out, thing));
}

/* The key of an equal text, or a free one for it. Texts with one hash take the keys after it. */
static uint64_t key_for_text(const kwr_table *long_texts, TString *text, uint64_t key) {
    for (TString *listed = NULL; (listed = kwr_table_get(long_texts, key)); key++)
        if (luaS_eqlngstr(listed, text)) break;
    return key;
}

/* Lua has one copy of each short string, but any number of a long one. */
static bool takes_number_of_twin(writer *out, TString *text) {
    const kwr_script *script = kwr_script_of(out->L);
    uint64_t hash = kwr_hash(getstr(text), tsslen(text), 0);
    const kwr_table *old = script->baseline ? &script->baseline->long_texts : &out->long_texts;
    uint64_t key = key_for_text(&out->long_texts, text, hash);

    const TString *twin = kwr_table_get(old, key_for_text(old, text, hash));
    if (!twin) twin = kwr_table_get(&out->long_texts, key);
    if (!twin) {
        kwr_lua_allocated(out->L, kwr_table_reserve(script->engine, &out->long_texts, 1));
        kwr_table_put(&out->long_texts, key, text);
        return false;
    }

    KWR_GRAPH_RESERVE(out->L, out->twins, 1);
    out->twins.items[out->twins.count++] = obj2gco(text);
    text->kwr_number = twin->kwr_number;
    return true;
}

KWR_INLINE void put_number(writer *out, uint32_t number) {
    bool is_old = number <= out->baseline_count;
    put_tag(out, is_old ? KWR_GRAPH_BASELINE : KWR_GRAPH_EARLIER,
            number - 1 - (is_old ? 0 : out->baseline_count));
}

static void meet(writer *out, GCObject *thing) {
    if (thing == obj2gco(G(out->L)->mainthread)) {
        put_other(out, KWR_GRAPH_MAIN_THREAD);
    } else if (thing->tt == LUA_VLNGSTR && takes_number_of_twin(out, gco2ts(thing))) {
        put_number(out, thing->kwr_number);
    } else if (out->is_imaging && thing->tt != LUA_VSHRSTR) {
        out->met_outsider = true;
    } else {
        KWR_GRAPH_RESERVE(out->L, out->things, 1);
        out->things.items[out->things.count++] = thing;
        thing->kwr_number = out->things.count + (out->is_imaging ? 0 : out->baseline_count);
        if (out->is_imaging) put_number(out, thing->kwr_number);
        else put_first_mention(out, thing);
    }
}

void kwr_graph_put_thing(writer *out, GCObject *thing) {
    if (thing->kwr_number) put_number(out, thing->kwr_number);
    else meet(out, thing);
}

void kwr_graph_put_value(writer *out, const TValue *value) {
    if (iscollectable(value)) kwr_graph_put_thing(out, gcvalue(value));
    else if (ttisinteger(value)) put_integer(out, ivalue(value));
    else if (ttisfloat(value)) put_float(out, fltvalue(value));
    else if (ttisboolean(value)) put_other(out, ttistrue(value) ? KWR_GRAPH_TRUE : KWR_GRAPH_FALSE);
    else if (ttislcf(value)) put_native(out, KWR_GRAPH_NATIVE, fvalue(value));
    else put_other(out, KWR_GRAPH_NIL);
}

void kwr_graph_put_record(writer *out, GCObject *thing) {
    switch (thing->tt) {
    case LUA_VTABLE: kwr_graph_put_table(out, gco2t(thing)); break;
    case LUA_VTHREAD: kwr_graph_put_thread(out, gco2th(thing)); break;
    case LUA_VUPVAL: kwr_graph_put_value(out, KWR_UPVALUE(gco2upv(thing))); break;
    case LUA_VUSERDATA: kwr_graph_put_value(out, &gco2u(thing)->uv[0].uv); break;
    case LUA_VLCL:
        for (int i = 0; i < gco2lcl(thing)->nupvalues; i++)
            kwr_graph_put_thing(out, obj2gco(gco2lcl(thing)->upvals[i]));
        break;
    case LUA_VCCL:
        for (int i = 0; i < gco2ccl(thing)->nupvalues; i++)
            kwr_graph_put_value(out, &gco2ccl(thing)->upvalue[i]);
        break;
    default: break; /* A string has none. */
    }
}

void kwr_graph_put_all(writer *out) {
    kwr_graph_put_value(out, luaH_getint(hvalue(&G(out->L)->l_registry), KWR_LUA_ROOT));
    for (uint32_t i = 0; i < out->things.count; i++)
        kwr_graph_put_record(out, out->things.items[i]);
}

static void empty(kwr_table *table) {
    if (table->count) memset(table->slots, 0, table->capacity * sizeof *table->slots);
    table->count = 0;
}

writer *kwr_graph_begin_writing(lua_State *L) {
    kwr_script *script = kwr_script_of(L);
    if (!script->writer) script->writer = kwr_alloc(script->engine, 1, sizeof(writer));
    kwr_lua_allocated(L, script->writer != NULL);

    writer *out = script->writer;
    out->L = L;
    out->at = out->bytes.items;
    out->baseline_count = script->baseline ? script->baseline->count : 0;
    out->shapes.count = out->shape_names.count = out->classes.count = 0;
    out->last_birth = out->last_id = 0;
    out->texts = (kwr_graph_texts){0};
    empty(&out->long_texts);
    empty(&out->shapes_by_hash);
    return out;
}

static void forget_numbers(kwr_graph_things *things) {
    for (uint32_t i = 0; i < things->count; i++) things->items[i]->kwr_number = 0;
    things->count = 0;
}

void kwr_graph_end_writing(kwr_script *script) {
    if (!script->writer) return;
    forget_numbers(&script->writer->things);
    forget_numbers(&script->writer->twins);
}

void kwr_script_free_writer(kwr_script *script) {
    kwr_engine *engine = script->engine;
    writer *out = script->writer;
    if (!out) return;
    kwr_free(engine, out->bytes.items);
    kwr_free(engine, out->things.items);
    kwr_free(engine, out->twins.items);
    kwr_free(engine, out->shapes.items);
    kwr_free(engine, (void *)out->shape_names.items);
    kwr_free(engine, (void *)out->classes.items);
    kwr_table_free(engine, &out->long_texts);
    kwr_table_free(engine, &out->shapes_by_hash);
    kwr_free(engine, out);
    script->writer = NULL;
}

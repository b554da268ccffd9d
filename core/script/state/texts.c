/* The text of modules that a game first requires after `load`, which states name and do not hold.
 *
 * Such a module is not in the baseline, but its strings are constants of its code, and a restore
 * can compile that again. So the root lists the late modules that have much text, and their
 * constants are numbered through the list. A state gives the list once, and then only numbers.
 *
 * The numbering is a cache outside the graph: a table from number to text and from text to number.
 * A game mostly adds to its list, and a restore mostly takes it back a little, so the cache keeps
 * the modules that a list begins with, and compiles only the rest. */
#include "script/state/graph.h"

/* Less is not worth compiling a module again for. */
enum { SHORTEST_TEXT = 8, LEAST_TEXT_BYTES = 4096 };

/* At this key the cache has a list with these for each module. The last two include all before. */
enum { CACHED_MODULES = 0 };
enum { MODULE_SOURCE = 1, MODULE_COUNT, MODULE_HASH, MODULE_FIELDS = MODULE_HASH };

/* The store has the sources as a list, and by each source the name that it was required by. */
static const char STORE[] = "texts";

static bool is_text(const TValue *value) {
    return ttisstring(value) && tsslen(tsvalue(value)) >= SHORTEST_TEXT;
}

static size_t bytes_of_text(const Proto *function) {
    size_t bytes = 0;
    for (int i = 0; i < function->sizek; i++)
        if (is_text(&function->k[i])) bytes += tsslen(tsvalue(&function->k[i]));
    for (int i = 0; i < function->sizep; i++) bytes += bytes_of_text(function->p[i]);
    return bytes;
}

/* A game that has a module for each level unloads them through package.loaded. */
static lua_Integer forget_unloaded(lua_State *L, int list, int loaded) {
    lua_Integer kept = 0;
    for (lua_Integer i = 1; lua_rawgeti(L, list, i) == LUA_TSTRING; i++, lua_settop(L, list)) {
        lua_pushnil(L);
        lua_rawseti(L, list, i);
        lua_pushvalue(L, -1);
        lua_rawget(L, list);
        bool is_loaded = lua_rawget(L, loaded) != LUA_TNIL;
        if (is_loaded) {
            lua_pop(L, 1);
            lua_rawseti(L, list, ++kept);
        } else {
            lua_rawset(L, list);
        }
    }
    lua_settop(L, list);
    return kept;
}

void kwr_lua_note_module(lua_State *L, int name, int function, int loaded) {
    const Proto *code = getproto(kwr_vm_value(L, function));
    if (!kwr_script_of(L)->baseline || bytes_of_text(code) < LEAST_TEXT_BYTES) return;

    kwr_lua_push_store(L, STORE);
    int list = lua_gettop(L), source = list + 1;
    lua_Integer count = forget_unloaded(L, list, loaded);

    TValue text;
    setsvalue(L, &text, code->source);
    kwr_vm_push(L, &text);
    lua_pushvalue(L, source);
    if (lua_rawget(L, list) == LUA_TNIL) {
        lua_pushvalue(L, source);
        lua_rawseti(L, list, count + 1);
    }
    lua_settop(L, source);
    lua_pushvalue(L, name);
    lua_rawset(L, list);
    lua_pop(L, 1);
}

/* Numbering. */

static void add_constants(lua_State *L, int cache, const Proto *function, kwr_graph_texts *texts) {
    for (int i = 0; i < function->sizek; i++) {
        const TValue *constant = &function->k[i];
        if (!is_text(constant) || !isempty(luaH_getstr(texts->table, tsvalue(constant)))) continue;
        texts->hash = kwr_hash(getstr(tsvalue(constant)), tsslen(tsvalue(constant)), texts->hash);

        kwr_vm_push(L, constant);
        lua_pushinteger(L, ++texts->count);
        lua_rawset(L, cache);
        kwr_vm_push(L, constant);
        lua_rawseti(L, cache, texts->count);
    }
    for (int i = 0; i < function->sizep; i++) add_constants(L, cache, function->p[i], texts);
}

/* The source is on top of the stack, and is popped. The compiled code is not kept. */
static void add_module(lua_State *L, int cache, int modules, kwr_graph_texts *texts) {
    TString *source = tsvalue(kwr_vm_value(L, -1));
    lua_newtable(L);
    add_constants(L, cache, kwr_lua_find_function(L, source, 0, lua_gettop(L)), texts);
    lua_pop(L, 1);

    lua_Integer before = (lua_Integer)lua_rawlen(L, modules);
    lua_rawseti(L, modules, before + MODULE_SOURCE);
    lua_pushinteger(L, texts->count);
    lua_rawseti(L, modules, before + MODULE_COUNT);
    lua_pushinteger(L, (lua_Integer)texts->hash);
    lua_rawseti(L, modules, before + MODULE_HASH);
}

/* Leaves the cache only its first modules, and their texts. */
static void cut_cache(lua_State *L, int cache, int modules, uint32_t kept) {
    lua_Integer end = (lua_Integer)kept * MODULE_FIELDS;
    lua_rawgeti(L, modules, end - MODULE_FIELDS + MODULE_COUNT);
    for (lua_Integer number = lua_tointeger(L, -1) + 1;
         lua_rawgeti(L, cache, number) == LUA_TSTRING; number++) {
        lua_pushnil(L);
        lua_rawset(L, cache);
        lua_pushnil(L);
        lua_rawseti(L, cache, number);
    }
    for (lua_Integer last = (lua_Integer)lua_rawlen(L, modules); last > end; last--) {
        lua_pushnil(L);
        lua_rawseti(L, modules, last);
    }
}

/* Pushes a cache that begins as the list does, and its modules. It leaves the registry meanwhile,
 * so that an error cannot leave it there half filled. */
static void take_cache(lua_State *L, int list, uint32_t count) {
    int cache = lua_gettop(L) + 1, modules = cache + 1;
    if (lua_rawgeti(L, LUA_REGISTRYINDEX, KWR_LUA_TEXTS) != LUA_TTABLE) {
        lua_pop(L, 1);
        lua_newtable(L);
    }
    lua_pushboolean(L, false);
    lua_rawseti(L, LUA_REGISTRYINDEX, KWR_LUA_TEXTS);
    if (lua_rawgeti(L, cache, CACHED_MODULES) != LUA_TTABLE) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, modules);
        lua_rawseti(L, cache, CACHED_MODULES);
    }

    for (uint32_t i = 0; i < count; i++, lua_settop(L, modules)) {
        lua_rawgeti(L, list, i + 1);
        if (lua_rawgeti(L, modules, (lua_Integer)i * MODULE_FIELDS + MODULE_SOURCE) != LUA_TNIL &&
            !lua_rawequal(L, -1, -2))
            cut_cache(L, cache, modules, i);
    }
}

/* For the first `count` sources of the list on top of the stack, which is popped. */
static kwr_graph_texts number_texts(lua_State *L, uint32_t count) {
    int list = lua_gettop(L), cache = list + 1, modules = list + 2;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    take_cache(L, list, count);

    kwr_graph_texts texts = {.table = hvalue(kwr_vm_value(L, cache))};
    for (uint32_t i = 0; i < count; i++, lua_settop(L, modules)) {
        lua_Integer before = (lua_Integer)i * MODULE_FIELDS;
        if (lua_rawgeti(L, modules, before + MODULE_COUNT) == LUA_TNIL) {
            lua_rawgeti(L, list, i + 1);
            add_module(L, cache, modules, &texts);
        } else {
            lua_rawgeti(L, modules, before + MODULE_HASH);
            texts.count = (uint32_t)lua_tointeger(L, -2);
            texts.hash = (uint64_t)lua_tointeger(L, -1);
        }
    }

    lua_settop(L, cache);
    lua_rawseti(L, LUA_REGISTRYINDEX, KWR_LUA_TEXTS);
    lua_pop(L, 1);
    return texts;
}

size_t kwr_graph_unreached_text_bytes(lua_State *L) {
    const TValue *cache = luaH_getint(hvalue(&G(L)->l_registry), KWR_LUA_TEXTS), *text = NULL;
    if (!ttistable(cache)) return 0;

    Table *table = hvalue(cache);
    size_t bytes = table->alimit * sizeof(TValue) + (size_t)allocsizenode(table) * sizeof(Node);
    for (lua_Integer number = 1; !isempty(text = luaH_getint(table, number)); number++)
        if (!(gcvalue(text)->kwr_flags & KWR_VM_REACHED))
            bytes += sizelstring(tsslen(tsvalue(text)));
    return bytes;
}

/* Writing. */

void kwr_graph_put_modules(kwr_graph_writer *out) {
    lua_State *L = out->L;
    int list = lua_gettop(L) + 2;
    uint32_t count = 0;
    lua_rawgeti(L, LUA_REGISTRYINDEX, KWR_LUA_ROOT);
    lua_pushstring(L, STORE);
    if (lua_rawget(L, -2) == LUA_TTABLE) {
        for (; lua_rawgeti(L, list, count + 1) == LUA_TSTRING; count++, lua_pop(L, 1)) {
            kwr_graph_put_count(out, lua_rawlen(L, -1));
            kwr_graph_put_bytes(out, lua_tostring(L, -1), (size_t)lua_rawlen(L, -1));
        }
    }
    kwr_graph_put_count(out, 0);

    lua_settop(L, list);
    if (count) {
        out->texts = number_texts(L, count);
        kwr_graph_put_word(out, out->texts.hash);
    }
    lua_settop(L, list - 2);
}

bool kwr_graph_put_text(kwr_graph_writer *out, TString *text) {
    if (!out->texts.count || tsslen(text) < SHORTEST_TEXT) return false;
    const TValue *number = luaH_getstr(out->texts.table, text);
    if (isempty(number) || ivalue(number) > out->texts.count) return false;

    kwr_graph_put_count(out, KWR_GRAPH_TEXT_BYTE);
    kwr_graph_put_count(out, kwr_graph_fold((uint64_t)ivalue(number) - out->texts.last));
    out->texts.last = (uint64_t)ivalue(number);
    return true;
}

/* Reading. */

void kwr_graph_take_modules(kwr_graph_reader *work) {
    kwr_lua_reader *in = &work->in;
    uint32_t count = 0;
    work->texts = (kwr_graph_texts){0};
    for (uint32_t length = 0; (length = kwr_take_length(in));) {
        if (!count) lua_newtable(in->L);
        lua_pushlstring(in->L, (const char *)kwr_take_bytes(in, length), length);
        lua_rawseti(in->L, -2, ++count);
    }
    if (!count) return;

    work->texts = number_texts(in->L, count);
    if (kwr_take_word(in) != work->texts.hash)
        kwr_lua_error(in->L, "the state is from a run in which the game's modules had other text");
}

GCObject *kwr_graph_take_text(kwr_graph_reader *work) {
    kwr_graph_texts *texts = &work->texts;
    texts->last += kwr_graph_unfold(kwr_take_count(&work->in));
    kwr_expect(&work->in, texts->last - 1 < texts->count);
    return gcvalue(luaH_getint(texts->table, (lua_Integer)texts->last));
}

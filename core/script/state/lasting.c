/* Plain Lua values as the bytes of a record: kawara.save, and what kawara.store is given.
 *
 * Tables are written breadth first, each once, so that one which is held in two places is still one
 * table when it is read, and no depth or circle is a problem. The format is in docs/formats.md. */
#include "script/state/lasting.h"

#include "game/run.h"
#include "script/state/bytes.h"

enum { LASTING_VERSION = 2, VERSION_1_DEPTH = 32, SHOWN_KEYS = 12 };

/* Past the tags that states use for the same values. A new table's contents come later. */
enum { TAG_NEW_TABLE = 6, TAG_KNOWN_TABLE = 7 };

/* A table that has been met, with where it was found, which messages need. */
typedef struct kwr_lasting_table {
    Table *table;
    uint32_t holder; /* A number, from 1. Zero for the record's own value. */
    TValue key;
} met_table;

/* A game may change a large save in every frame, so this reads Lua's tables directly. */
typedef struct writer {
    lua_State *L;
    kwr_script *script;
    kwr_lua_lasting *scratch;
    const char *name; /* Of the record. */
    size_t size;      /* So far. Past `limit` it only counts. */
    size_t limit;
    bool watches;
    uint32_t holder; /* The number of the table being written, */
    TValue key;      /* and there the key of the value being written, or nil. */
} writer;

/* Nothing here goes deep, so a stack that cannot grow means that memory has run out. */
static void need_stack(lua_State *L, int slots) {
    if (!lua_checkstack(L, slots)) kwr_lua_error(L, "not enough memory");
}

/* Pushes "kawara.save.bag[2]", or the like, for the value being written. */
static const char *push_path(const writer *out) {
    lua_State *L = out->L;
    need_stack(L, SHOWN_KEYS + LUA_MINSTACK);
    int first = lua_gettop(L) + 1;
    uint32_t holder = out->holder;
    if (!ttisnil(&out->key)) kwr_vm_push(L, &out->key);
    while (holder > 1 && lua_gettop(L) < first + SHOWN_KEYS) {
        const met_table *met = &out->scratch->tables.items[holder - 1];
        kwr_vm_push(L, &met->key);
        holder = met->holder;
    }

    int last = lua_gettop(L);
    lua_pushfstring(L, "%s%s", out->name[0] ? "the record's value" : "kawara.save",
                    holder > 1 ? "(...)" : "");
    for (int key = last; key >= first; key--) kwr_lua_add_key_to_path(L, key);
    lua_insert(L, first);
    lua_settop(L, first);
    return lua_tostring(L, first);
}

static void put(writer *out, const void *bytes, size_t count) {
    kwr_lua_lasting *scratch = out->scratch;
    out->size = count < SIZE_MAX - out->size ? out->size + count : SIZE_MAX;
    if (out->size > out->limit) return;
    kwr_lua_allocated(out->L, KWR_RESERVE(out->script->engine, scratch->bytes, (uint32_t)count));
    memcpy(scratch->bytes.items + scratch->bytes.count, bytes, count);
    scratch->bytes.count += (uint32_t)count;
}

static void put_count(writer *out, int tag, uint64_t count) {
    uint8_t bytes[KWR_LUA_VALUE_BYTES] = {(uint8_t)tag};
    put(out, bytes, (size_t)(kwr_put_count(bytes + (tag != KWR_TAG_NIL), count) - bytes));
}

/* A run that was restored may warn at another time, so the text must not count as the game's. */
static void warn_of_metatable(const writer *out) {
    kwr_game *game = out->script->game;
    if (game->warned_of_metatable) return;
    game->warned_of_metatable = true;

    uint64_t fresh_bytes = kwr_vm_ledger_of(out->L)->fresh_bytes;
    kwr_log(out->script->engine, KWR_LOG_WARNING,
            "%s has a metatable, which is not saved: set it again after a restart", push_path(out));
    lua_pop(out->L, 1);
    kwr_vm_ledger_of(out->L)->fresh_bytes = fresh_bytes;
}

static void put_table(writer *out, Table *table) {
    kwr_lua_lasting *scratch = out->scratch;
    uintptr_t number = (uintptr_t)kwr_table_get(&scratch->numbers, (uintptr_t)table);
    if (number) {
        put_count(out, TAG_KNOWN_TABLE, number);
        return;
    }

    put(out, &(uint8_t){TAG_NEW_TABLE}, 1);
    if (table->metatable) warn_of_metatable(out);
    if (out->watches) table->kwr_flags |= KWR_VM_WATCHED;

    kwr_engine *engine = out->script->engine;
    kwr_lua_allocated(out->L, KWR_RESERVE(engine, scratch->tables, 1) &&
                                  kwr_table_reserve(engine, &scratch->numbers, 1));
    scratch->tables.items[scratch->tables.count++] = (met_table){table, out->holder, out->key};
    kwr_table_put(&scratch->numbers, (uintptr_t)table, (void *)(uintptr_t)scratch->tables.count);
}

static void put_value(writer *out, const TValue *value) {
    lua_State *L = out->L;
    if (ttistable(value)) {
        put_table(out, hvalue(value));
    } else if (ttisstring(value)) {
        put_count(out, KWR_TAG_STRING, tsslen(tsvalue(value)));
        put(out, getstr(tsvalue(value)), tsslen(tsvalue(value)));
    } else if (ttype(value) < LUA_TSTRING) {
        uint8_t bytes[KWR_LUA_VALUE_BYTES];
        put(out, bytes, (size_t)(kwr_put_scalar(bytes, kwr_lua_scalar_of(value)) - bytes));
    } else {
        kwr_lua_error(L, "%s cannot be saved: only tables, strings, numbers and booleans can",
                      push_path(out));
    }
}

static uint32_t count_entries(const Table *table) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < table->alimit; i++) count += !isempty(&table->array[i]);
    for (int i = 0; i < allocsizenode(table); i++) count += !isempty(gval(gnode(table, i)));
    return count;
}

static void put_contents(writer *out) {
    Table *table = out->scratch->tables.items[out->holder - 1].table;
    put_count(out, KWR_TAG_NIL, count_entries(table));

    setnilvalue(&out->key);
    for (const TValue *value = NULL; (value = kwr_vm_next(out->L, table, &out->key));) {
        if (ttype(&out->key) > LUA_TSTRING) {
            setnilvalue(&out->key);
            kwr_lua_error(out->L, "%s has a key that is not a string, a number or a boolean",
                          push_path(out));
        }
        put_value(out, &out->key);
        put_value(out, value);
    }
}

/* Adds the value's bytes to the scratch, unless they are far too many, and gives their count. */
static size_t encode(lua_State *L, int index, const char *name, bool watches) {
    kwr_script *script = kwr_script_of(L);
    const TValue value = *kwr_vm_value(L, index);
    if (watches) kwr_lua_watch_table(L, index);
    if (!name[0] && !count_entries(hvalue(&value))) return 0;

    writer out = {L,
                  script,
                  &script->lasting,
                  name,
                  .limit = kwr_game_room(script->game),
                  .watches = watches};
    kwr_table *numbers = &out.scratch->numbers;
    if (numbers->count) memset(numbers->slots, 0, numbers->capacity * sizeof *numbers->slots);
    numbers->count = out.scratch->tables.count = 0;
    setnilvalue(&out.key);

    put(&out, &(uint8_t){LASTING_VERSION}, 1);
    put_value(&out, &value);
    while (++out.holder <= out.scratch->tables.count) put_contents(&out);
    return out.size;
}

typedef struct reader {
    kwr_lua_reader in;
    int version;
    int tables; /* On the stack: by number. */
    lua_Integer count;
} reader;

static void take_contents(reader *from, int depth);

static void take_value(reader *from, int depth) {
    kwr_lua_reader *in = &from->in;
    lua_State *L = in->L;
    uint8_t tag = kwr_take_byte(in);
    if (tag == KWR_TAG_STRING) {
        kwr_take_string(in);
    } else if (tag == TAG_KNOWN_TABLE) {
        uint64_t number = kwr_take_count(in);
        kwr_expect(in, number >= 1 && number <= (uint64_t)from->count);
        lua_rawgeti(L, from->tables, (lua_Integer)number);
    } else if (tag != TAG_NEW_TABLE) {
        kwr_take_scalar(in, tag);
    } else if (from->version == 1) { /* A tree, with each table's contents in place. */
        kwr_expect(in, depth < VERSION_1_DEPTH);
        need_stack(L, 4);
        lua_newtable(L);
        take_contents(from, depth + 1);
    } else {
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_rawseti(L, from->tables, ++from->count);
    }
}

/* Fills the table on top of the stack. */
static void take_contents(reader *from, int depth) {
    lua_State *L = from->in.L;
    for (uint32_t left = kwr_take_length(&from->in); left; left--) {
        take_value(from, depth);
        kwr_expect(&from->in, !lua_isnil(L, -1) && !lua_istable(L, -1) && lua_rawequal(L, -1, -1));
        take_value(from, depth);
        lua_rawset(L, -3);
    }
}

static const char UNREADABLE[] = "it is damaged, or needs a newer Kawara";

static int decode(lua_State *L) {
    const kwr_span *bytes = lua_touserdata(L, 1);
    lua_newtable(L);
    reader from = {
        {.L = L, .at = bytes->bytes, .end = bytes->bytes + bytes->size, .complaint = UNREADABLE},
        .tables = lua_gettop(L)};
    from.version = kwr_take_byte(&from.in);
    kwr_expect(&from.in, from.version >= 1 && from.version <= LASTING_VERSION);
    take_value(&from, 0);
    for (lua_Integer number = 1; number <= from.count; number++) {
        lua_rawgeti(L, from.tables, number);
        take_contents(&from, 0);
        lua_pop(L, 1);
    }
    kwr_expect(&from.in, from.in.at == from.in.end);
    return 1;
}

/* Pushes the value, or gives false and pushes nothing. Running out of memory is still an error. */
static bool push_decoded(lua_State *L, kwr_span bytes) {
    lua_pushcfunction(L, decode);
    lua_pushlightuserdata(L, &bytes);
    if (lua_pcall(L, 1, 1, 0) == LUA_OK) return true;
    const char *message = lua_tostring(L, -1);
    if (!message || !strstr(message, UNREADABLE)) lua_error(L);
    lua_pop(L, 1);
    return false;
}

static kwr_span main_record(lua_State *L) {
    kwr_span bytes = {0};
    bytes.bytes = kwr_game_read_save(kwr_lua_game(L), &bytes.size);
    return bytes;
}

/* Pushes an empty table where there is no other, and gives false if that hides a record. */
static bool push_main_record(lua_State *L) {
    const kwr_span bytes = main_record(L);
    if (bytes.size && push_decoded(L, bytes)) {
        if (lua_istable(L, -1)) return true;
        lua_pop(L, 1);
    }
    lua_newtable(L);
    return !bytes.size;
}

/* Giving kawara.save another table is a change too. */
static void watch_holder(lua_State *L) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, KWR_LUA_ROOT);
    lua_rawgeti(L, -1, KWR_ROOT_KAWARA);
    kwr_lua_watch_table(L, -1);
    lua_pop(L, 2);
}

void kwr_lua_push_lasting(lua_State *L) {
    watch_holder(L);
    if (!push_main_record(L))
        kwr_lua_check(L, kwr_game_keep_unread(kwr_lua_game(L), KWR_MAIN_RECORD, UNREADABLE));
}

/* Whether the stored bytes, though of another version, mean the same as the `size` in
 * script->lasting. A game that only reads its save must not count as having changed it. */
static bool means_the_same(lua_State *L, size_t size) {
    kwr_script *script = kwr_script_of(L);
    const kwr_span stored = main_record(L);
    if (!stored.size || stored.bytes[0] == LASTING_VERSION || size != script->lasting.bytes.count)
        return false;
    push_main_record(L);
    bool same = encode(L, lua_gettop(L), KWR_MAIN_RECORD, false) == size &&
                (!size || memcmp(script->lasting.bytes.items, script->lasting.bytes.items + size,
                                 size) == 0);
    lua_pop(L, 1);
    return same;
}

void kwr_lua_store_lasting(lua_State *L, int table) {
    kwr_script *script = kwr_script_of(L);
    if (!kwr_lua_watched_changed(L)) return;
    table = lua_absindex(L, table);
    watch_holder(L);
    if (!lua_istable(L, table)) kwr_lua_wrong_type(L, table, "kawara.save", "a table");

    /* One that has outgrown save_bytes stays as it was stored last, and the game goes on. */
    script->lasting.bytes.count = 0;
    size_t size = encode(L, table, KWR_MAIN_RECORD, true);
    if (!means_the_same(L, size) &&
        kwr_game_check_room(script->game, KWR_MAIN_RECORD, size) == KWR_OK)
        kwr_lua_check(L, kwr_game_write_save(script->game, script->lasting.bytes.items, size));
}

void kwr_lua_write_record(lua_State *L, const char *name, int value) {
    kwr_script *script = kwr_script_of(L);
    script->lasting.bytes.count = 0;
    size_t before = 0, size = encode(L, value, name, false);
    kwr_game_read_record(script->game, name, &before);
    kwr_lua_check(L, kwr_game_check_room(script->game, name, size));
    kwr_lua_check(L, kwr_game_write_record(script->game, name, script->lasting.bytes.items, size));
    if (size < before) kwr_lua_look_at_save(L);
}

void kwr_lua_push_record(lua_State *L, const char *name) {
    kwr_span bytes = {0};
    bytes.bytes = kwr_game_read_record(kwr_lua_game(L), name, &bytes.size);
    if (bytes.bytes && push_decoded(L, bytes)) return;
    if (bytes.bytes) kwr_lua_check(L, kwr_game_keep_unread(kwr_lua_game(L), name, UNREADABLE));
    lua_pushnil(L);
}

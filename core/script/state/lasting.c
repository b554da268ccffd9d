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

typedef struct writer {
    lua_State *L;
    kwr_script *script;
    const char *name; /* Of the record. */
    size_t size;      /* So far. Past `limit` it only counts. */
    size_t limit;
    bool watches;
    /* On the stack: the tables by number and their numbers, and for each its holder's number and
     * its key there, which messages need. */
    int tables, numbers, holders, keys;
    lua_Integer count, holder;
    int key; /* In `holder`, of the value being written. Zero for the record's own value. */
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
    lua_Integer holder = out->holder;
    if (out->key) lua_pushvalue(L, out->key);
    for (; holder > 1 && lua_gettop(L) < first + SHOWN_KEYS; lua_pop(L, 1)) {
        lua_rawgeti(L, out->keys, holder);
        lua_rawgeti(L, out->holders, holder);
        holder = lua_tointeger(L, -1);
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
    kwr_script *script = out->script;
    out->size = count < SIZE_MAX - out->size ? out->size + count : SIZE_MAX;
    if (out->size > out->limit) return;
    kwr_lua_allocated(out->L, KWR_RESERVE(script->engine, script->lasting, (uint32_t)count));
    memcpy(script->lasting.items + script->lasting.count, bytes, count);
    script->lasting.count += (uint32_t)count;
}

static void put_count(writer *out, int tag, uint64_t count) {
    uint8_t bytes[KWR_LUA_VALUE_BYTES] = {(uint8_t)tag};
    put(out, bytes, (size_t)(kwr_put_count(bytes + (tag != KWR_TAG_NIL), count) - bytes));
}

static void warn_of_metatable(const writer *out, int table) {
    kwr_game *game = out->script->game;
    if (game->warned_of_metatable || !lua_getmetatable(out->L, table)) return;
    game->warned_of_metatable = true;
    kwr_log(out->script->engine, KWR_LOG_WARNING,
            "%s has a metatable, which is not saved: set it again after a restart", push_path(out));
    lua_pop(out->L, 2);
}

static void put_table(writer *out, int table) {
    lua_State *L = out->L;
    lua_pushvalue(L, table);
    lua_Integer number = lua_rawget(L, out->numbers) == LUA_TNUMBER ? lua_tointeger(L, -1) : 0;
    lua_pop(L, 1);
    if (number) {
        put_count(out, TAG_KNOWN_TABLE, (uint64_t)number);
        return;
    }

    put(out, &(uint8_t){TAG_NEW_TABLE}, 1);
    warn_of_metatable(out, table);
    if (out->watches) kwr_lua_watch_table(L, table);
    lua_pushvalue(L, table);
    lua_pushinteger(L, ++out->count);
    lua_rawset(L, out->numbers);
    lua_pushvalue(L, table);
    lua_rawseti(L, out->tables, out->count);
    lua_pushinteger(L, out->holder);
    lua_rawseti(L, out->holders, out->count);
    if (out->key) lua_pushvalue(L, out->key);
    else lua_pushboolean(L, false);
    lua_rawseti(L, out->keys, out->count);
}

static void put_value(writer *out, int index) {
    lua_State *L = out->L;
    int type = lua_type(L, index);
    if (type == LUA_TTABLE) {
        put_table(out, index);
    } else if (type == LUA_TSTRING) {
        put_count(out, KWR_TAG_STRING, lua_rawlen(L, index));
        put(out, lua_tostring(L, index), (size_t)lua_rawlen(L, index));
    } else if (type < LUA_TSTRING) {
        uint8_t bytes[KWR_LUA_VALUE_BYTES];
        put(out, bytes, (size_t)(kwr_put_scalar(bytes, kwr_lua_scalar_of(L, index, type)) - bytes));
    } else {
        kwr_lua_error(L, "%s cannot be saved: only tables, strings, numbers and booleans can",
                      push_path(out));
    }
}

static void put_contents(writer *out) {
    lua_State *L = out->L;
    lua_rawgeti(L, out->tables, out->holder);
    int table = lua_gettop(L), keys = table + 1, key = table + 2, value = table + 3;
    uint32_t count = kwr_lua_push_keys(L, table);
    put_count(out, KWR_TAG_NIL, count);
    for (uint32_t i = 1; i <= count; i++) {
        out->key = 0;
        if (lua_rawgeti(L, keys, i) > LUA_TSTRING)
            kwr_lua_error(L, "%s has a key that is not a string, a number or a boolean",
                          push_path(out));
        put_value(out, key);
        lua_pushvalue(L, key);
        lua_rawget(L, table);
        out->key = key;
        put_value(out, value);
        lua_settop(L, keys);
    }
    lua_settop(L, table - 1);
}

static bool is_empty_table(lua_State *L, int index) {
    lua_pushnil(L);
    if (!lua_next(L, index)) return true;
    lua_pop(L, 2);
    return false;
}

/* Adds the value's bytes to script->lasting, unless they are far too many, and gives their count.
 */
static size_t encode(lua_State *L, int index, const char *name, bool watches) {
    kwr_script *script = kwr_script_of(L);
    if (watches) kwr_lua_watch_table(L, index);
    if (!name[0] && is_empty_table(L, index)) return 0;

    need_stack(L, 2 * LUA_MINSTACK);
    int top = lua_gettop(L);
    for (int i = 0; i < 4; i++) lua_newtable(L);
    writer out = {L,
                  script,
                  name,
                  .limit = kwr_game_room(script->game),
                  .watches = watches,
                  .tables = top + 1,
                  .numbers = top + 2,
                  .holders = top + 3,
                  .keys = top + 4};
    put(&out, &(uint8_t){LASTING_VERSION}, 1);
    put_value(&out, index);
    while (++out.holder <= out.count) put_contents(&out);
    lua_settop(L, top);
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
    if (!stored.size || stored.bytes[0] == LASTING_VERSION || size != script->lasting.count)
        return false;
    push_main_record(L);
    bool same = encode(L, lua_gettop(L), KWR_MAIN_RECORD, false) == size &&
                (!size || memcmp(script->lasting.items, script->lasting.items + size, size) == 0);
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
    script->lasting.count = 0;
    size_t size = encode(L, table, KWR_MAIN_RECORD, true);
    if (!means_the_same(L, size) &&
        kwr_game_check_room(script->game, KWR_MAIN_RECORD, size) == KWR_OK)
        kwr_lua_check(L, kwr_game_write_save(script->game, script->lasting.items, size));
}

void kwr_lua_write_record(lua_State *L, const char *name, int value) {
    kwr_script *script = kwr_script_of(L);
    script->lasting.count = 0;
    size_t size = encode(L, value, name, false);
    kwr_lua_check(L, kwr_game_check_room(script->game, name, size));
    kwr_lua_check(L, kwr_game_write_record(script->game, name, script->lasting.items, size));
}

void kwr_lua_push_record(lua_State *L, const char *name) {
    kwr_span bytes = {0};
    bytes.bytes = kwr_game_read_record(kwr_lua_game(L), name, &bytes.size);
    if (bytes.bytes && push_decoded(L, bytes)) return;
    if (bytes.bytes) kwr_lua_check(L, kwr_game_keep_unread(kwr_lua_game(L), name, UNREADABLE));
    lua_pushnil(L);
}

/* kawara.save: a tree of plain values, as the bytes of the game's lasting save. */
#include "script/state/bytes.h"

enum { LASTING_VERSION = 1, MAX_DEPTH = 32 };

typedef struct writer {
    lua_State *L;
    size_t limit;
    int depth;
    int keys[MAX_DEPTH]; /* Where on the stack the keys on the way to this value are. */
} writer;

static _Noreturn void refuse(const writer *out, const char *problem) {
    lua_pushliteral(out->L, "kawara.save");
    for (int i = 0; i < out->depth; i++) kwr_lua_add_key_to_path(out->L, out->keys[i]);
    kwr_lua_error(out->L, "%s %s", lua_tostring(out->L, -1), problem);
}

static void put(const writer *out, const void *bytes, size_t count) {
    kwr_script *script = kwr_script_of(out->L);
    if (count > out->limit - script->lasting.count)
        kwr_lua_error(out->L, "kawara.save needs more than its %zu bytes (save_bytes in game.json)",
                      out->limit);
    kwr_lua_allocated(out->L, KWR_RESERVE(script->engine, script->lasting, (uint32_t)count));
    memcpy(script->lasting.items + script->lasting.count, bytes, count);
    script->lasting.count += (uint32_t)count;
}

static void put_scalar(const writer *out, kwr_lua_scalar scalar) {
    uint8_t bytes[KWR_LUA_VALUE_BYTES];
    put(out, bytes, (size_t)(kwr_put_scalar(bytes, scalar) - bytes));
}

static void put_value(writer *out, int index);

static void put_table(writer *out, int table) {
    lua_State *L = out->L;
    if (out->depth == MAX_DEPTH) refuse(out, "is nested too deeply; does a table hold itself?");
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    uint32_t count = kwr_lua_push_keys(L, table);
    int keys = lua_gettop(L);
    put_scalar(out, (kwr_lua_scalar){KWR_TAG_OBJECT, count});
    for (uint32_t i = 1; i <= count; i++) {
        if (lua_rawgeti(L, keys, i) > LUA_TSTRING)
            refuse(out, "has a key that is not a string, a number or a boolean");
        put_value(out, keys + 1);
        lua_pushvalue(L, -1);
        lua_rawget(L, table);
        out->keys[out->depth++] = keys + 1;
        put_value(out, keys + 2);
        out->depth--;
        lua_settop(L, keys);
    }
    lua_pop(L, 1);
}

static void put_value(writer *out, int index) {
    int type = lua_type(out->L, index);
    if (type < LUA_TSTRING) {
        put_scalar(out, kwr_lua_scalar_of(out->L, index, type));
    } else if (type == LUA_TSTRING) {
        put_scalar(out, (kwr_lua_scalar){KWR_TAG_STRING, lua_rawlen(out->L, index)});
        put(out, lua_tostring(out->L, index), (size_t)lua_rawlen(out->L, index));
    } else if (type == LUA_TTABLE) {
        put_table(out, index);
    } else {
        refuse(out, "cannot be saved: only tables, strings, numbers and booleans can");
    }
}

/* A hash that does not depend on the order of keys, and so needs no sorting. It gives up once it
 * has seen more than could be saved. */
static uint64_t fingerprint(lua_State *L, int index, int depth, size_t *values_left) {
    int type = lua_type(L, index);
    if (!*values_left || type > LUA_TTABLE || depth > MAX_DEPTH) return *values_left = 0;
    --*values_left;
    if (type == LUA_TSTRING)
        return kwr_hash(lua_tostring(L, index), (size_t)lua_rawlen(L, index), 0);
    if (type < LUA_TSTRING) {
        kwr_lua_scalar scalar = kwr_lua_scalar_of(L, index, type);
        return kwr_mix(scalar.bits + 1) + scalar.tag;
    }
    uint64_t sum = KWR_TAG_OBJECT;
    luaL_checkstack(L, 2, NULL);
    for (lua_pushnil(L); lua_next(L, index); lua_settop(L, -2)) {
        int value = lua_gettop(L);
        uint64_t key = fingerprint(L, value - 1, MAX_DEPTH, values_left);
        sum += kwr_mix(key * 3 + fingerprint(L, value, depth + 1, values_left));
    }
    return kwr_mix(sum);
}

void kwr_lua_store_lasting(lua_State *L, int table) {
    kwr_script *script = kwr_script_of(L);
    writer out = {L, kwr_game_manifest(script->game)->save_bytes, .depth = 0};
    table = lua_absindex(L, table);
    if (!lua_istable(L, table)) kwr_lua_wrong_type(L, table, "kawara.save", "a table");
    size_t values_left = out.limit + 2;
    uint64_t present = fingerprint(L, table, 0, &values_left);
    if (values_left && present == script->lasting_fingerprint) return;

    /* A restore forgets the fingerprint, so this may leave no trace in the game. */
    uint64_t births = script->births;
    script->lasting.count = 0;
    lua_pushnil(L);
    if (lua_next(L, table)) {
        lua_pop(L, 2);
        put(&out, &(uint8_t){LASTING_VERSION}, 1);
        put_table(&out, table);
    }
    kwr_lua_check(L,
                  kwr_game_write_save(script->game, script->lasting.items, script->lasting.count));
    script->births = births;
    script->lasting_fingerprint = present;
}

static void take_value(kwr_lua_reader *in, int depth) {
    uint8_t tag = kwr_take_byte(in);
    if (tag == KWR_TAG_STRING) {
        kwr_take_string(in);
    } else if (tag == KWR_TAG_OBJECT) {
        kwr_expect(in, depth < MAX_DEPTH && lua_checkstack(in->L, 4));
        lua_newtable(in->L);
        for (uint32_t left = kwr_take_length(in); left; left--) {
            take_value(in, MAX_DEPTH);
            kwr_expect(in, !lua_isnil(in->L, -1) && lua_rawequal(in->L, -1, -1));
            take_value(in, depth + 1);
            lua_rawset(in->L, -3);
        }
    } else {
        kwr_take_scalar(in, tag);
    }
}

/* A save that cannot be read stops the game, which would otherwise write over it. */
void kwr_lua_push_lasting(lua_State *L) {
    size_t size = 0;
    const uint8_t *bytes = kwr_game_read_save(kwr_lua_game(L), &size);
    if (size == 0) {
        lua_newtable(L);
        return;
    }
    kwr_lua_reader in = {L, bytes, bytes + size,
                         "the game's saved progress is damaged, or needs a newer Kawara"};
    kwr_expect(&in, kwr_take_byte(&in) == LASTING_VERSION);
    take_value(&in, 0);
    kwr_expect(&in, lua_istable(L, -1) && in.at == in.end);
}

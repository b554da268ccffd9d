/* Options tables, and the constructors that take them. Lua's own order of keys differs from run to
 * run, so neither the order of reading nor the choice of error may depend on it. */
#include "script/script.h"

enum { MAX_FIELDS = 128 };

static const kwr_lua_field *find_field(const kwr_lua_field *fields, const char *name) {
    if (!fields || !name[0]) return NULL;
    for (; fields->name; fields++)
        if (fields->name[0] == name[0] && fields->name[1] == name[1] &&
            (!name[1] || strcmp(fields->name, name) == 0))
            return fields;
    return NULL;
}

/* The members that `type`, which may be NULL, has with its bases, in the order of modules. */
#define EACH_BLOCK(block, script, type) \
    for (const kwr_lua_members *const * \
             at = kwr_table_get(&(script)->blocks_of, (uintptr_t)(type)), \
            *block = NULL; \
         at && (block = *at); at++)

static bool has_option(const kwr_script *script, const kwr_lua_class *type, const char *name,
                       bool or_writable) {
    EACH_BLOCK(block, script, type) {
        for (const kwr_lua_field *field = find_field(block->fields, name); field;
             field = find_field(field + 1, name))
            if (field->type == KWR_LUA_TYPE_OPTION ||
                (or_writable && kwr_lua_is_writable(block, field)))
                return true;
    }
    return false;
}

static _Noreturn void refuse_option(lua_State *L, const kwr_lua_class *type,
                                    const kwr_lua_field *fields, const char *name) {
    kwr_lua_suggestion suggestion = {.wrong = name};
    for (; fields && fields->name; fields++) kwr_lua_consider(&suggestion, fields->name);
    EACH_BLOCK(block, kwr_script_of(L), type) {
        for (const kwr_lua_field *field = block->fields; field && field->name; field++)
            if (field->type == KWR_LUA_TYPE_OPTION || kwr_lua_is_writable(block, field))
                kwr_lua_consider(&suggestion, field->name);
    }
    if (!type) kwr_lua_misspelt(L, &suggestion, "there is no option", "");
    kwr_lua_misspelt(L, &suggestion, lua_pushfstring(L, "%s has no option", type->name),
                     kwr_lua_is_a(type, &kwr_lua_object_class) ? "; keep your own in 'data'" : "");
}

/* Sets a bit for each field that the table has, and refuses any other key. */
static void check_keys(lua_State *L, int options, const kwr_lua_class *type,
                       const kwr_lua_field *fields, uint32_t present[MAX_FIELDS / 32]) {
    const char *wrong = NULL;
    for (lua_pushnil(L); lua_next(L, options); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING)
            kwr_lua_error(L, "every option needs a name, as in { x = 1 }");
        const char *name = lua_tostring(L, -2);
        const kwr_lua_field *field = find_field(fields, name);
        if (field && field - fields < MAX_FIELDS)
            present[(field - fields) / 32] |= 1U << (field - fields) % 32;
        else if (!has_option(kwr_script_of(L), type, name, true) &&
                 (!wrong || strcmp(name, wrong) < 0))
            wrong = name;
    }
    if (wrong) refuse_option(L, type, fields, wrong);
}

void kwr_lua_begin(lua_State *L, int options, const kwr_lua_class *type,
                   const kwr_lua_field *fields, void *desc) {
    if (lua_isnoneornil(L, options)) {
        /* So that what is pushed from now on is not taken for them. */
        if (options > lua_gettop(L)) lua_settop(L, options);
        return;
    }
    if (!lua_istable(L, options)) kwr_lua_wrong_type(L, options, "the options", "a table");
    options = lua_absindex(L, options);
    uint32_t present[MAX_FIELDS / 32] = {0};
    check_keys(L, options, type, fields, present);
    for (int word = 0; fields && word < MAX_FIELDS / 32; word++) {
        for (uint32_t left = present[word]; left; left &= left - 1) {
            const kwr_lua_field *field = &fields[word * 32 + kwr_lowest_bit(left)];
            if (!kwr_lua_in_desc(field)) continue;
            lua_getfield(L, options, field->name);
            kwr_lua_read_field(L, -1, field, desc);
            lua_pop(L, 1);
        }
    }
}

void kwr_lua_read(lua_State *L, int options, const kwr_lua_field *fields, void *desc) {
    kwr_lua_begin(L, options, NULL, fields, desc);
}

bool kwr_lua_option(lua_State *L, int options, const char *name) {
    if (!lua_istable(L, options)) return false;
    options = lua_absindex(L, options);
    lua_pushstring(L, name);
    if (lua_rawget(L, options) != LUA_TNIL) return true;
    lua_pop(L, 1);
    return false;
}

void kwr_lua_refuse_options(lua_State *L, int list, const char *name, const char *their_place) {
    list = lua_absindex(L, list);
    for (lua_pushnil(L); lua_next(L, list); lua_pop(L, 1))
        if (lua_type(L, -2) == LUA_TSTRING)
            kwr_lua_error(L, "%s takes no options; '%s' belongs in %s", name, lua_tostring(L, -2),
                          their_place);
}

static bool is_read(const kwr_lua_field *done, const char *name) {
    const kwr_lua_field *field = find_field(done, name);
    return field && (kwr_lua_in_desc(field) || field->type == KWR_LUA_TYPE_OPTION);
}

static uint64_t initial_of(const char *name) { return (uint64_t)1 << (name[0] & 63); }

/* Those that the constructor has not read. They are few, so their initials rule out most fields. */
static void assign_options(lua_State *L, const kwr_lua_class *type, const kwr_lua_field *done) {
    const kwr_script *script = kwr_script_of(L);
    uint64_t initials = 0;
    for (lua_pushnil(L); lua_next(L, 2); lua_pop(L, 1))
        if (lua_type(L, -2) == LUA_TSTRING && !is_read(done, lua_tostring(L, -2)))
            initials |= initial_of(lua_tostring(L, -2));
    if (!initials) return;
    EACH_BLOCK(block, script, type) {
        for (const kwr_lua_field *field = block->fields; field && field->name; field++)
            if (initials & initial_of(field->name) && kwr_lua_is_writable(block, field) &&
                kwr_lua_option(L, 2, field->name)) {
                if (is_read(done, field->name) || has_option(script, type, field->name, false))
                    lua_pop(L, 1);
                else lua_setfield(L, 1, field->name);
            }
    }
}

/* The object, its options, and the list that the constructor has read. */
static int set_up(lua_State *L) {
    const kwr_script *script = kwr_script_of(L);
    const kwr_lua_class *type = kwr_lua_check_handle(L, 1, NULL)->type;
    EACH_BLOCK(block, script, type) {
        if (!block->set_up) continue;
        lua_pushcfunction(L, block->set_up);
        lua_pushvalue(L, 1);
        lua_pushvalue(L, 2);
        lua_call(L, 2, 0);
    }
    assign_options(L, type, lua_touserdata(L, 3));
    return 0;
}

int kwr_lua_finish(lua_State *L, int options, const kwr_lua_class *type,
                   const kwr_lua_field *fields, kwr_id id) {
    bool given = lua_istable(L, options);
    options = lua_absindex(L, options);
    kwr_lua_push_handle_as(L, id, type);
    lua_pushcfunction(L, set_up);
    lua_pushvalue(L, -2);
    if (given) lua_pushvalue(L, options);
    else lua_newtable(L);
    lua_pushlightuserdata(L, (void *)(uintptr_t)fields);
    if (lua_pcall(L, 3, 0, 0) == LUA_OK) return 1;
    if (!(id & KWR_ID_ASSET)) kwr_remove(kwr_lua_engine(L), id);
    return lua_error(L);
}

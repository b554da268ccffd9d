/* The metatables of handles. Each class has one table from names to members, in which those of its
 * bases are repeated. Its metamethods have that table as their upvalue. */
#include "script/arguments.h"

typedef struct member {
    const kwr_lua_class *of;
    lua_CFunction method;
    const kwr_lua_field *field;
    const kwr_lua_members *block;
    bool in_place; /* See kwr_lua_members.stores_in_place. */
} member;

typedef union desc_room {
    max_align_t aligned;
    char bytes[KWR_LUA_DESC_MAX];
} desc_room;

bool kwr_lua_is_writable(const kwr_lua_members *block, const kwr_lua_field *field) {
    if (field->type == KWR_LUA_TYPE_COMPUTED) return field->set != NULL;
    return !field->read_only && (!kwr_lua_in_desc(field) || block->access->set);
}

static void push_member_table(lua_State *L, const kwr_lua_class *type) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, type);
    lua_rawgeti(L, -1, 1);
    lua_remove(L, -2);
}

bool kwr_lua_has_member(lua_State *L, const kwr_lua_class *type, const char *name) {
    push_member_table(L, type);
    bool found = lua_getfield(L, -1, name) != LUA_TNIL;
    lua_pop(L, 2);
    return found;
}

KWR_NOINLINE static const member *find_by_text(lua_State *L, const kwr_lua_class *type) {
    push_member_table(L, type);
    lua_pushvalue(L, 2);
    if (lua_rawget(L, -2) != LUA_TNIL) return lua_touserdata(L, -1);
    kwr_lua_suggestion suggestion = {.wrong = kwr_lua_describe(L, 2, NULL)};
    kwr_lua_consider_keys(L, -3, &suggestion);
    kwr_lua_misspelt(L, &suggestion, lua_pushfstring(L, "%s has no field", type->name),
                     kwr_lua_is_a(type, &kwr_lua_object_class) ? "; keep your own in 'data'" : "");
}

/* In a metamethod: the one named at index 2. */
static inline const member *find_member(lua_State *L, const kwr_lua_class *type) {
    const member *found = kwr_lua_quick_entry(L, 2);
    return found ? found : find_by_text(L, type);
}

/* The descriptor where it lies, or else a copy in `room`. */
static inline const char *fetch(lua_State *L, const kwr_lua_members *block,
                                const kwr_lua_handle *handle, desc_room *room) {
    kwr_engine *engine = kwr_script_of(L)->engine;
    if (block->in_object && kwr_id_kind(handle->id) == block->of->kind) {
        const char *object = kwr_table_get(&engine->objects, handle->id);
        if (object) return object + block->in_object;
    }
    memcpy(room, block->access->defaults, block->access->size);
    kwr_lua_check(L, block->access->get(engine, handle, room));
    return room->bytes;
}

KWR_NOINLINE static int get_field(lua_State *L, const kwr_lua_handle *handle, const member *found) {
    const kwr_lua_field *field = found->field;
    if (kwr_lua_in_desc(field)) {
        desc_room room;
        kwr_lua_push_field(L, field, fetch(L, found->block, handle, &room));
    } else if (field->type == KWR_LUA_TYPE_COMPUTED) {
        lua_settop(L, 1);
        return field->get(L);
    } else {
        kwr_lua_push_kept(L, 1, field->name);
    }
    return 1;
}

static int get_member(lua_State *L) {
    const kwr_lua_handle *handle = kwr_lua_self(L);
    const member *found = find_member(L, handle->type);
    if (found->field) return get_field(L, handle, found);
    lua_pushcfunction(L, found->method);
    return 1;
}

/* The value is read first, as that may run scripts that change or remove the object. */
static void set_in_desc(lua_State *L, const kwr_lua_handle *handle, const member *found) {
    const kwr_lua_access *access = found->block->access;
    size_t offset = found->field->offset, size = found->field->size;
    desc_room given, room;
    kwr_lua_read_field(L, 3, found->field, &given);
    const char *present = fetch(L, found->block, handle, &room);
    if (present != room.bytes) {
        if (memcmp(present + offset, given.bytes + offset, size) == 0) return;
        memcpy(&room, present, access->size);
    }
    memcpy(room.bytes + offset, given.bytes + offset, size);
    kwr_status status = access->set(kwr_script_of(L)->engine, handle, &room);
    if (KWR_UNLIKELY(status != KWR_OK)) kwr_lua_check(L, status);
}

/* Gives whether that changed it. Reading a single value runs no script, so the object stays. */
KWR_NOINLINE static bool store_single(lua_State *L, const kwr_lua_field *field, char *desc) {
    int64_t before = kwr_field_number(desc + field->offset, field->size, KWR_TYPE_UINT, 0);
    kwr_lua_read_field(L, 3, field, desc);
    return before != kwr_field_number(desc + field->offset, field->size, KWR_TYPE_UINT, 0);
}

/* Setting a sprite's x and y is most of what many games ask of the engine. Gives false, having done
 * nothing, if the object has gone. */
static inline bool set_in_place(lua_State *L, const kwr_lua_handle *handle, const member *found) {
    const kwr_lua_field *field = found->field;
    kwr_engine *engine = kwr_script_of(L)->engine;
    kwr_object *object = kwr_table_get(&engine->objects, handle->id);
    if (!object || kwr_id_kind(handle->id) != found->of->kind) return false;

    char *desc = (char *)object + found->block->in_object;
    kwr_coord value = 0;
    if (field->type == KWR_LUA_COORD && kwr_lua_quick_coord(L, 3, &value)) {
        kwr_coord *place = (kwr_coord *)(void *)(desc + field->offset);
        if (*place == value) return true;
        *place = value;
    } else if (!store_single(L, field, desc)) {
        return true;
    }
    object->owner->stamp = object->stamp = ++engine->stamp;
    return true;
}

KWR_NOINLINE static int set_by_setter(lua_State *L, const kwr_lua_handle *handle,
                                      const member *found) {
    const kwr_lua_field *field = found->field;
    if (!field || !kwr_lua_is_writable(found->block, field))
        kwr_lua_error(L, "%s.%s cannot be changed", handle->type->name, lua_tostring(L, 2));
    if (kwr_lua_in_desc(field)) {
        set_in_desc(L, handle, found);
        return 0;
    }
    lua_settop(L, 3);
    lua_remove(L, 2);
    if (field->type == KWR_LUA_TYPE_COMPUTED) return field->set(L);
    if (!lua_isnil(L, 2) && !kwr_lua_is_callable(L, 2))
        kwr_lua_wrong_type(L, 2, field->name, "a function");
    kwr_lua_keep(L, 1, field->name);
    return 0;
}

static int set_member(lua_State *L) {
    const kwr_lua_handle *handle = kwr_lua_self(L);
    const member *found = find_member(L, handle->type);
    return found->in_place && set_in_place(L, handle, found) ? 0 : set_by_setter(L, handle, found);
}

static int are_equal(lua_State *L) {
    const kwr_lua_handle *a = kwr_lua_test_handle(L, 1, NULL), *b = kwr_lua_test_handle(L, 2, NULL);
    lua_pushboolean(L, a && b && a->type == b->type && a->id == b->id && a->index == b->index);
    return 1;
}

/* A base's field that the class has replaced is not in its table. */
static bool is_listed(lua_State *L, const kwr_lua_class *type, const kwr_lua_field *field) {
    push_member_table(L, type);
    lua_getfield(L, -1, field->name);
    const member *found = lua_touserdata(L, -1);
    lua_pop(L, 2);
    return found && found->field == field;
}

/* What `pairs` calls: the field after the one named, in the order of the bindings' lists. As in a
 * table, those that are nil are left out. A removed object has only `exists`. */
static int next_field(lua_State *L) {
    const kwr_lua_handle *handle = kwr_lua_check_handle(L, 1, NULL);
    lua_settop(L, 2);
    const kwr_lua_field *last = lua_isnil(L, 2) ? NULL : find_by_text(L, handle->type)->field;
    if (!last && !lua_isnil(L, 2)) return 0;
    bool removed = kwr_lua_is_a(handle->type, &kwr_lua_object_class) &&
                   !kwr_exists(kwr_lua_engine(L), handle->id);

    const kwr_lua_members *const *block =
        kwr_table_get(&kwr_script_of(L)->blocks_of, (uintptr_t)handle->type);
    for (; *block; block++) {
        for (const kwr_lua_field *field = (*block)->fields; field && field->name; field++) {
            if (last) {
                if (field == last) last = NULL;
            } else if (is_listed(L, handle->type, field) &&
                       (!removed || !strcmp(field->name, "exists"))) {
                lua_settop(L, 1);
                lua_pushstring(L, field->name);
                if (lua_getfield(L, 1, field->name) != LUA_TNIL) return 2;
            }
        }
    }
    return 0;
}

static int list_fields(lua_State *L) {
    lua_pushcfunction(L, next_field);
    lua_pushvalue(L, 1);
    return 2;
}

bool kwr_lua_is_callable(lua_State *L, int index) {
    if (lua_isfunction(L, index)) return true;
    if (luaL_getmetafield(L, index, "__call") == LUA_TNIL) return false;
    lua_pop(L, 1);
    return true;
}

void kwr_lua_add_members(lua_State *L, const kwr_lua_members *members) {
    kwr_script *script = kwr_script_of(L);
    for (; members && members->of; members++) {
        kwr_lua_allocated(L, KWR_RESERVE(script->engine, script->blocks, 1) &&
                                 KWR_RESERVE(script->engine, script->classes, 1));
        script->blocks.items[script->blocks.count++] = members;
        for (const luaL_Reg *method = members->methods; method && method->name; method++)
            kwr_lua_add_native(L, members->of->name, method->name, method->func, 0);
        uint32_t at = 0;
        while (at < script->classes.count && script->classes.items[at] != members->of) at++;
        if (at < script->classes.count) continue;
        script->classes.items[script->classes.count++] = members->of;
        if (members->of->kind) script->class_of_kind[members->of->kind] = members->of;
    }
}

static void list_member(lua_State *L, const char *name, member added) {
    *(member *)lua_newuserdatauv(L, sizeof added, 0) = added;
    lua_setfield(L, -2, name);
}

/* Bases first, so that a class can replace their members. */
static void list_members(lua_State *L, const kwr_lua_class *type, const kwr_lua_class *from) {
    const kwr_script *script = kwr_script_of(L);
    if (from->base) list_members(L, type, from->base);
    for (uint32_t i = 0; i < script->blocks.count; i++) {
        const kwr_lua_members *block = script->blocks.items[i];
        if (block->of != from) continue;
        for (const luaL_Reg *method = block->methods; method && method->name; method++)
            list_member(L, method->name, (member){.of = type, .method = method->func});
        for (const kwr_lua_field *field = block->fields; field && field->name; field++) {
            if (field->type == KWR_LUA_TYPE_OPTION) continue;
            bool in_place = block->stores_in_place && field->any_value && !field->read_only &&
                            field->type <= KWR_LUA_EASE;
            list_member(L, field->name,
                        (member){.of = type, .field = field, .block = block, .in_place = in_place});
        }
    }
}

static void push_blocks(lua_State *L, const kwr_lua_class *type) {
    kwr_script *script = kwr_script_of(L);
    const kwr_lua_members **blocks = kwr_lua_scratch(L, script->blocks.count + 1, sizeof *blocks);
    kwr_lua_allocated(L, kwr_table_reserve(script->engine, &script->blocks_of, 1));
    kwr_table_put(&script->blocks_of, (uintptr_t)type, (void *)blocks);
    for (uint32_t i = 0; i < script->blocks.count; i++)
        if (kwr_lua_is_a(type, script->blocks.items[i]->of)) *blocks++ = script->blocks.items[i];
}

static void make_class(lua_State *L, const kwr_lua_class *type) {
    static const luaL_Reg accessors[] = {{"__index", get_member}, {"__newindex", set_member}, {0}};
    static const luaL_Reg others[] = {{"__eq", are_equal}, {"__pairs", list_fields}, {0}};
    lua_createtable(L, 2, 6);
    push_blocks(L, type);
    lua_rawseti(L, -2, 2);

    lua_newtable(L);
    list_members(L, type, type);
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, 1);
    luaL_setfuncs(L, accessors, 1);
    luaL_setfuncs(L, others, 0);

    lua_pushstring(L, type->name);
    lua_setfield(L, -2, "__name");
    lua_pushstring(L, type->name);
    lua_setfield(L, -2, "__metatable");
    lua_rawsetp(L, LUA_REGISTRYINDEX, type);
}

void kwr_lua_make_classes(lua_State *L) {
    const kwr_script *script = kwr_script_of(L);
    kwr_lua_add_native(L, "Object", "next field", next_field, 0);
    for (uint32_t i = 0; i < script->classes.count; i++) make_class(L, script->classes.items[i]);
}

void kwr_lua_call_method(lua_State *L, int object, const char *name, int arguments, int results) {
    object = lua_absindex(L, object);
    lua_getfield(L, object, name);
    lua_pushvalue(L, object);
    lua_rotate(L, -arguments - 2, 2);
    lua_call(L, arguments + 1, results);
}

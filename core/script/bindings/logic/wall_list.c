/* The lists of walls that `scene.collision` and a light layer's `walls` take, where a name stands
 * for that layer of every map in the scene.
 *
 * The engine's list has layers only. So its owner keeps a mark for each entry: the name for the
 * first of a name's layers, true for its others, and false for what was not given by name. */
#include "script/bindings/logic/paths.h"

#include "scene/map/placement.h"

static kwr_lua_wall_list start_list(lua_State *L) {
    kwr_walls_desc *entries = kwr_lua_held_memory(L, KWR_WALLS_MAX_LAYERS, sizeof *entries);
    lua_newtable(L);
    return (kwr_lua_wall_list){entries, 0, lua_gettop(L)};
}

/* Pops the entry's mark. */
static void append(lua_State *L, kwr_lua_wall_list *list, kwr_walls_desc entry) {
    if (list->count == KWR_WALLS_MAX_LAYERS)
        kwr_lua_error(L, "there are more than %d layers of walls; a name counts once for each map",
                      KWR_WALLS_MAX_LAYERS);
    list->entries[list->count++] = entry;
    lua_rawseti(L, list->marks, list->count);
}

/* Pops a name, and appends the entry for each layer of that name. Any other value is no name. */
static void append_layers(lua_State *L, kwr_lua_wall_list *list, kwr_walls_desc entry) {
    if (lua_type(L, -1) != LUA_TSTRING) {
        lua_pop(L, 1);
        lua_pushboolean(L, false);
        append(L, list, entry);
        return;
    }

    kwr_engine *engine = kwr_lua_engine(L);
    const kwr_object *scene = kwr_object_peek(engine, kwr_lua_scene(L, 1).id, KWR_KIND_SCENE);
    const uint32_t first = list->count;
    KWR_EACH_PLACEMENT (placed, scene) {
        const kwr_layer layer = kwr_placement_layer_named(engine, placed, lua_tostring(L, -1));
        if (!layer.id) continue;
        entry.layer = layer;
        lua_pushboolean(L, true);
        append(L, list, entry);
    }

    /* With no such layer left, the removed one holds the options for the next map that has it. */
    if (list->count == first) append(L, list, entry);
    else lua_rawseti(L, list->marks, first + 1);
}

kwr_lua_wall_list kwr_lua_read_walls(lua_State *L, int index, const char *name) {
    const bool listed = kwr_lua_is_list(L, index);
    const uint32_t count = listed ? kwr_lua_length(L, index, name) : lua_toboolean(L, index) != 0;
    kwr_lua_wall_list list = start_list(L);

    const int entry = list.marks + 1;
    for (uint32_t i = 0; i < count; i++, lua_settop(L, list.marks)) {
        if (listed) lua_rawgeti(L, index, i + 1);
        else lua_pushvalue(L, index);
        lua_pushvalue(L, entry);
        const kwr_walls_desc walls = kwr_lua_pop_walls(L, name);

        kwr_lua_push_wall_name(L, entry);
        append_layers(L, &list, walls);
    }
    return list;
}

void kwr_lua_keep_wall_names(lua_State *L, int owner, kwr_lua_wall_list list) {
    owner = lua_absindex(L, owner);
    lua_pushvalue(L, list.marks);
    kwr_lua_keep(L, owner, "wall_names");
}

bool kwr_lua_has_wall_names(lua_State *L, int owner) {
    const bool has = kwr_lua_push_kept(L, owner, "wall_names") == LUA_TTABLE;
    lua_pop(L, 1);
    return has;
}

kwr_lua_wall_list kwr_lua_renew_walls(lua_State *L, int owner, const kwr_walls_desc *entries,
                                      uint32_t count) {
    kwr_lua_push_kept(L, owner, "wall_names");
    const int old_marks = lua_gettop(L);
    kwr_lua_wall_list list = start_list(L);
    for (uint32_t i = 0; i < count; i++, lua_settop(L, list.marks)) {
        const bool is_name = lua_rawgeti(L, old_marks, i + 1) == LUA_TSTRING;
        if (is_name || !lua_toboolean(L, -1)) append_layers(L, &list, entries[i]);
    }
    return list;
}

int kwr_lua_follow_maps(lua_State *L) {
    const kwr_object *scene =
        kwr_object_peek(kwr_lua_engine(L), kwr_lua_scene(L, 1).id, KWR_KIND_SCENE);
    kwr_lua_start_holding(L);
    kwr_lua_renew_collision(L);
    KWR_EACH_CHILD (child, scene) {
        const kwr_kind_code kind = child->kind->code;
        lua_settop(L, KWR_LUA_HELD);
        if (kind == KWR_KIND_LIGHT_LAYER) kwr_lua_renew_light_walls(L, (kwr_layer){child->id});
        if (kind == KWR_KIND_PATHFINDER || kind == KWR_KIND_MESH)
            kwr_lua_outdate_paths(L, child->id);
    }
    return 0;
}

/* Lights, their layers, and the one such layer that a scene makes for itself. */
#include "script/bindings/logic/physics.h"

#include "scene/lights/fields.h"

static const kwr_lua_class light_layer_class = {
    .name = "LightLayer", .base = &kwr_lua_layer_class, .kind = KWR_KIND_LIGHT_LAYER};
static const kwr_lua_class light_class = {
    .name = "Light", .base = &kwr_lua_object_class, .kind = KWR_KIND_LIGHT};

KWR_LUA_ACCESS(layer_access, kwr_layer, kwr_light_layer_desc, KWR_LIGHT_LAYER_DESC,
               kwr_light_layer_get, kwr_light_layer_set);
KWR_LUA_ACCESS(light_access, kwr_light, kwr_light_desc, KWR_LIGHT_DESC, kwr_light_get,
               kwr_light_set);

static kwr_layer this_layer(lua_State *L) {
    return (kwr_layer){kwr_lua_id(L, 1, &light_layer_class)};
}

static int get_walls(lua_State *L) {
    kwr_lua_push_kept(L, 1, "walls");
    return 1;
}

static kwr_light_layer_desc desc_of(lua_State *L, kwr_layer layer) {
    kwr_light_layer_desc desc = KWR_LIGHT_LAYER_DESC;
    kwr_lua_check(L, kwr_light_layer_get(kwr_lua_engine(L), layer, &desc));
    return desc;
}

/* Pushes the layer. */
static void take_walls(lua_State *L, kwr_layer layer, kwr_lua_wall_list walls) {
    kwr_light_layer_desc desc = desc_of(L, layer);
    desc.walls = walls.entries;
    desc.wall_count = walls.count;
    kwr_lua_check(L, kwr_light_layer_set(kwr_lua_engine(L), layer, &desc));
    kwr_lua_push_handle(L, layer.id);
    kwr_lua_keep_wall_names(L, -1, walls);
}

/* It takes what `scene.collision` does, and those readers want the scene at index 1. */
static int set_walls(lua_State *L) {
    const kwr_layer layer = this_layer(L);
    const kwr_object *object = kwr_object_find(kwr_lua_engine(L), layer.id, KWR_KIND_LIGHT_LAYER);
    if (!object) kwr_lua_check(L, KWR_ERR_HANDLE);
    else kwr_lua_push_handle(L, object->owner->id);
    lua_replace(L, 1);

    kwr_lua_start_holding(L);
    take_walls(L, layer, kwr_lua_read_walls(L, 2, "walls"));
    lua_pushvalue(L, 2);
    kwr_lua_keep(L, -2, "walls");
    return 0;
}

void kwr_lua_renew_light_walls(lua_State *L, kwr_layer layer) {
    kwr_lua_push_handle(L, layer.id);
    if (!kwr_lua_has_wall_names(L, -1)) return;
    const kwr_light_layer_desc desc = desc_of(L, layer);
    take_walls(L, layer, kwr_lua_renew_walls(L, -1, desc.walls, desc.wall_count));
}

static const kwr_lua_field layer_fields[] =
    KWR_LUA_TABLE(kwr_light_layer_desc, KWR_LIGHT_LAYER_FIELDS,
                  KWR_LUA_COMPUTED("walls", get_walls, set_walls), {0});
static const kwr_lua_field light_fields[] = KWR_LUA_TABLE(kwr_light_desc, KWR_LIGHT_FIELDS, {0});

static int new_light_layer(lua_State *L) {
    kwr_scene scene = kwr_lua_scene(L, 1);
    kwr_light_layer_desc desc = KWR_LIGHT_LAYER_DESC;
    kwr_lua_begin(L, 2, &light_layer_class, layer_fields, &desc);
    kwr_layer layer;
    kwr_lua_check(L, kwr_light_layer_create(kwr_lua_engine(L), scene, &desc, &layer));
    return kwr_lua_finish(L, 2, &light_layer_class, layer_fields, layer.id);
}

static int new_light(lua_State *L) {
    kwr_layer layer = this_layer(L);
    kwr_light_desc desc = KWR_LIGHT_DESC;
    kwr_lua_begin(L, 2, &light_class, light_fields, &desc);
    kwr_light light;
    kwr_lua_check(L, kwr_light_create(kwr_lua_engine(L), layer, &desc, &light));
    return kwr_lua_finish(L, 2, &light_class, light_fields, light.id);
}

/* Pushes what the scene keeps, and gives whether that is a layer that still exists. */
static bool push_kept_lighting(lua_State *L) {
    kwr_lua_scene(L, 1);
    kwr_lua_push_kept(L, 1, "lighting");
    const kwr_lua_handle *layer = kwr_lua_test_handle(L, -1, &light_layer_class);
    return layer && kwr_exists(kwr_lua_engine(L), layer->id);
}

static int get_lighting(lua_State *L) {
    if (push_kept_lighting(L)) return 1;
    kwr_lua_call_method(L, 1, "light_layer", 0, 1);
    lua_pushvalue(L, -1);
    kwr_lua_keep(L, 1, "lighting");
    return 1;
}

static int new_light_in_scene(lua_State *L) {
    lua_settop(L, 2);

    /* A Weltmeister map's walls are known only once the scene has its physics. */
    if (kwr_lua_option(L, 2, "shadows")) kwr_lua_physics(L, 1);
    get_lighting(L);
    lua_replace(L, 1);
    lua_settop(L, 2);
    return new_light(L);
}

static int get_ambient(lua_State *L) {
    if (push_kept_lighting(L)) lua_getfield(L, -1, "ambient");
    else lua_pushinteger(L, KWR_WHITE);
    return 1;
}

static int set_ambient(lua_State *L) {
    get_lighting(L);
    lua_pushvalue(L, 2);
    lua_setfield(L, -2, "ambient");
    return 0;
}

static const luaL_Reg layer_methods[] = {{"light", new_light}, {0}};
static const luaL_Reg scene_methods[] = {
    {"light", new_light_in_scene}, {"light_layer", new_light_layer}, {0}};
static const kwr_lua_field scene_fields[] = {KWR_LUA_COMPUTED("ambient", get_ambient, set_ambient),
                                             KWR_LUA_COMPUTED("lighting", get_lighting, NULL),
                                             {0}};

const kwr_lua_module kwr_lua_light_module = {
    .members =
        (const kwr_lua_members[]){
            {&light_layer_class, layer_methods, layer_fields, .access = &layer_access},
            {&light_class, .fields = light_fields, .access = &light_access},
            {&kwr_lua_scene_class, scene_methods, .fields = scene_fields},
            {0},
        },
};

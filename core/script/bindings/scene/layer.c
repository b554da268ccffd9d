/* What every layer has, and image layers. */
#include "script/runtime/modules.h"

const kwr_lua_class kwr_lua_layer_class = {.name = "Layer", .base = &kwr_lua_object_class};
const kwr_lua_class kwr_lua_image_layer_class = {
    .name = "ImageLayer", .base = &kwr_lua_layer_class, .kind = KWR_KIND_IMAGE_LAYER};

KWR_LUA_ACCESS(layer_access, kwr_layer, kwr_layer_desc, KWR_LAYER_DESC, kwr_layer_get,
               kwr_layer_set);

static int get_time(lua_State *L) {
    kwr_layer layer = {kwr_lua_id(L, 1, &kwr_lua_layer_class)};
    kwr_time time = 0;
    kwr_lua_check(L, kwr_layer_time(kwr_lua_engine(L), layer, &time));
    kwr_lua_push(L, KWR_LUA_TIME, time);
    return 1;
}

static int set_time(lua_State *L) {
    kwr_layer layer = {kwr_lua_id(L, 1, &kwr_lua_layer_class)};
    kwr_time time = kwr_lua_get(L, 2, KWR_LUA_TIME, "time");
    kwr_lua_check(L, kwr_layer_set_time(kwr_lua_engine(L), layer, time));
    return 0;
}

static const kwr_lua_field layer_fields[] = KWR_LUA_TABLE(
    kwr_layer_desc, KWR_LAYER_FIELDS, KWR_LUA_COMPUTED("time", get_time, set_time), {0});

static int new_image_layer(lua_State *L) {
    static const kwr_lua_field options[] = {
        KWR_LUA_HANDLE("image", kwr_lua_image_class, kwr_image, id), {0}};
    kwr_scene scene = kwr_lua_scene(L, 1);
    kwr_image image = {0};
    kwr_lua_begin(L, 2, &kwr_lua_image_layer_class, options, &image);
    kwr_layer layer;
    kwr_lua_check(L, kwr_image_layer_create(kwr_lua_engine(L), scene, image, &layer));
    return kwr_lua_finish(L, 2, &kwr_lua_image_layer_class, options, layer.id);
}

static const luaL_Reg scene_methods[] = {{"image_layer", new_image_layer}, {0}};

const kwr_lua_module kwr_lua_layer_module = {
    .members =
        (const kwr_lua_members[]){
            {&kwr_lua_layer_class, .fields = layer_fields, .access = &layer_access},
            {.of = &kwr_lua_image_layer_class},
            {&kwr_lua_scene_class, .methods = scene_methods},
            {0},
        },
};

#include "script/runtime/modules.h"

#include <kawara/camera.h>

const kwr_lua_class kwr_lua_camera_class = {
    .name = "Camera", .base = &kwr_lua_object_class, .kind = KWR_KIND_CAMERA};

KWR_LUA_ACCESS(camera_access, kwr_camera, kwr_camera_desc, KWR_CAMERA_DESC, kwr_camera_get,
               kwr_camera_set);

static kwr_camera this_camera(lua_State *L) {
    return (kwr_camera){kwr_lua_id(L, 1, &kwr_lua_camera_class)};
}

static kwr_camera_desc this_desc(lua_State *L) {
    kwr_camera_desc desc = KWR_CAMERA_DESC;
    kwr_lua_check(L, kwr_camera_get(kwr_lua_engine(L), this_camera(L), &desc));
    return desc;
}

static int change(lua_State *L, const kwr_camera_desc *desc) {
    kwr_lua_check(L, kwr_camera_set(kwr_lua_engine(L), this_camera(L), desc));
    return 0;
}

static int get_x(lua_State *L) {
    kwr_camera_desc desc = this_desc(L);
    kwr_lua_push(L, KWR_LUA_COORD, desc.scroll.x + KWR_PIXELS(desc.viewport.width) / 2);
    return 1;
}

static int get_y(lua_State *L) {
    kwr_camera_desc desc = this_desc(L);
    kwr_lua_push(L, KWR_LUA_COORD, desc.scroll.y + KWR_PIXELS(desc.viewport.height) / 2);
    return 1;
}

static int set_x(lua_State *L) {
    kwr_camera_desc desc = this_desc(L);
    desc.scroll.x = kwr_lua_get(L, 2, KWR_LUA_COORD, "x") - KWR_PIXELS(desc.viewport.width) / 2;
    return change(L, &desc);
}

static int set_y(lua_State *L) {
    kwr_camera_desc desc = this_desc(L);
    desc.scroll.y = kwr_lua_get(L, 2, KWR_LUA_COORD, "y") - KWR_PIXELS(desc.viewport.height) / 2;
    return change(L, &desc);
}

static const kwr_lua_field camera_fields[] =
    KWR_LUA_TABLE(kwr_camera_desc, KWR_CAMERA_FIELDS, KWR_LUA_COMPUTED("x", get_x, set_x),
                  KWR_LUA_COMPUTED("y", get_y, set_y), {0});

static kwr_layer optional_layer(lua_State *L, int index) {
    return (kwr_layer){lua_isnoneornil(L, index) ? 0 : kwr_lua_id(L, index, &kwr_lua_layer_class)};
}

static int convert(lua_State *L,
                   kwr_status (*by)(kwr_engine *, kwr_camera, kwr_layer, kwr_point, kwr_point *)) {
    kwr_camera camera = this_camera(L);
    kwr_point point = kwr_lua_point(L, 2);
    kwr_lua_check(L, by(kwr_lua_engine(L), camera, optional_layer(L, 4), point, &point));
    return kwr_lua_push_point(L, point);
}

static int to_world(lua_State *L) { return convert(L, kwr_camera_to_world); }

static int to_screen(lua_State *L) { return convert(L, kwr_camera_to_screen); }

static int view(lua_State *L) {
    kwr_camera camera = this_camera(L);
    kwr_box box;
    kwr_lua_check(L, kwr_camera_view(kwr_lua_engine(L), camera, optional_layer(L, 2), &box));
    return kwr_lua_push_box(L, box);
}

static int zoom_at(lua_State *L) {
    kwr_camera camera = this_camera(L);
    kwr_fixed zoom = (kwr_fixed)kwr_lua_get(L, 2, KWR_LUA_FIXED, "zoom");
    kwr_lua_check(L, kwr_camera_zoom_at(kwr_lua_engine(L), camera, zoom, kwr_lua_point(L, 3)));
    return 0;
}

static const kwr_lua_field follow_options[] =
    KWR_LUA_TABLE(kwr_follow_desc, KWR_FOLLOW_FIELDS, KWR_LUA_OPTION("bounds"), {0});

static int follow(lua_State *L) {
    kwr_camera camera = this_camera(L);
    kwr_follow_desc desc = KWR_FOLLOW_DESC;
    kwr_lua_read(L, 3, follow_options, &desc);
    if (!lua_isnil(L, 2)) desc.target = kwr_lua_id(L, 2, &kwr_lua_object_class);
    if (kwr_lua_option(L, 3, "bounds")) lua_setfield(L, 1, "bounds");
    bool stops = lua_isnil(L, 2) && lua_isnil(L, 3);
    kwr_lua_check(L, kwr_camera_follow(kwr_lua_engine(L), camera, stops ? NULL : &desc));
    return 0;
}

static int shake(lua_State *L) {
    static const kwr_lua_field pixels = {"pixels", KWR_LUA_VEC, .size = sizeof(kwr_vec)};
    kwr_camera camera = this_camera(L);
    kwr_vec reach;
    kwr_lua_read_field(L, 2, &pixels, &reach);
    kwr_time duration = kwr_lua_get(L, 3, KWR_LUA_TIME, "duration");
    kwr_lua_check(L, kwr_camera_shake(kwr_lua_engine(L), camera, reach, duration));
    return 0;
}

static const luaL_Reg camera_methods[] = {
    {"follow", follow},
    {"shake", shake},
    {"to_screen", to_screen},
    {"to_world", to_world},
    {"view", view},
    {"zoom_at", zoom_at},
    {0},
};

static int add_camera(lua_State *L) {
    kwr_scene scene = kwr_lua_scene(L, 1);
    const kwr_manifest *manifest = kwr_game_manifest(kwr_lua_game(L));
    kwr_camera_desc desc = KWR_CAMERA_DESC;
    desc.viewport = (kwr_rect){0, 0, manifest->width, manifest->height};
    kwr_lua_begin(L, 2, &kwr_lua_camera_class, camera_fields, &desc);
    kwr_camera camera;
    kwr_lua_check(L, kwr_camera_create(kwr_lua_engine(L), scene, &desc, &camera));
    return kwr_lua_finish(L, 2, &kwr_lua_camera_class, camera_fields, camera.id);
}

static int add_first_camera(lua_State *L) {
    if (!kwr_lua_option(L, 2, "camera")) lua_pushnil(L);
    else if (!lua_toboolean(L, -1)) return 0;
    kwr_lua_call_method(L, 1, "add_camera", 1, 1);
    if (kwr_lua_option(L, 2, "background")) lua_setfield(L, -2, "background");
    kwr_lua_keep(L, 1, "camera");
    return 0;
}

static const kwr_lua_field scene_fields[] = {
    KWR_LUA_KEPT("camera"),
    KWR_LUA_OPTION("camera"),
    KWR_LUA_OPTION("background"),
    {0},
};

static const luaL_Reg scene_methods[] = {{"add_camera", add_camera}, {0}};

const kwr_lua_module kwr_lua_camera_module = {
    .members =
        (const kwr_lua_members[]){
            {&kwr_lua_camera_class, camera_methods, camera_fields, .access = &camera_access},
            {&kwr_lua_scene_class, scene_methods, scene_fields, .set_up = add_first_camera},
            {0},
        },
};

/* The program that a game runs in, and its menu for players. */
#include "script/runtime/modules.h"

static const kwr_lua_class host_class = {.name = "Host"}, menu_class = {.name = "Menu"};

static int get_device(lua_State *L) {
    static const char *const names[] = {[KWR_DEVICE_PAD] = "pad",
                                        [KWR_DEVICE_KEYBOARD] = "keyboard",
                                        [KWR_DEVICE_MOUSE] = "mouse",
                                        [KWR_DEVICE_TOUCH] = "touch"};
    lua_pushstring(L, names[kwr_game_device(kwr_lua_game(L))]);
    return 1;
}

static int get_focused(lua_State *L) {
    lua_pushboolean(L, !kwr_game_host_is(kwr_lua_game(L), KWR_HOST_AWAY));
    return 1;
}

static int get_full_screen(lua_State *L) {
    lua_pushboolean(L, kwr_game_host_is(kwr_lua_game(L), KWR_HOST_FULL_SCREEN));
    return 1;
}

static int set_full_screen(lua_State *L) {
    kwr_game_set_full_screen(kwr_lua_game(L), kwr_lua_get(L, 2, KWR_LUA_BOOL, "full_screen"));
    return 0;
}

static const kwr_lua_field host_fields[] = {
    KWR_LUA_COMPUTED("device", get_device, NULL),
    KWR_LUA_COMPUTED("focused", get_focused, NULL),
    KWR_LUA_COMPUTED("full_screen", get_full_screen, set_full_screen),
    {0},
};

static int get_available(lua_State *L) {
    lua_pushboolean(L, kwr_game_host_is(kwr_lua_game(L), KWR_HOST_HAS_MENU));
    return 1;
}

static int get_enabled(lua_State *L) {
    lua_pushboolean(L, kwr_game_menu_is_enabled(kwr_lua_game(L)));
    return 1;
}

static int set_enabled(lua_State *L) {
    kwr_game_enable_menu(kwr_lua_game(L), kwr_lua_get(L, 2, KWR_LUA_BOOL, "enabled"));
    return 0;
}

static const kwr_lua_field menu_fields[] = {
    KWR_LUA_COMPUTED("available", get_available, NULL),
    KWR_LUA_COMPUTED("enabled", get_enabled, set_enabled),
    {0},
};

static int open_menu(lua_State *L) {
    kwr_lua_check_handle(L, 1, &menu_class);
    kwr_game_open_menu(kwr_lua_game(L));
    return 0;
}

static int set_item(lua_State *L) {
    kwr_lua_check_handle(L, 1, &menu_class);
    int64_t item = kwr_lua_whole(L, 2, "the item", 1, KWR_MENU_ITEMS);
    const char *label = lua_isnoneornil(L, 3) ? NULL : kwr_lua_text(L, 3, "the label");
    if (label && !lua_isfunction(L, 4)) kwr_lua_wrong_type(L, 4, "the action", "a function");
    kwr_lua_check(L, kwr_game_set_menu_item(kwr_lua_game(L), (uint32_t)item, label));

    kwr_lua_push_store(L, KWR_LUA_MENU_ACTIONS);
    if (label) lua_pushvalue(L, 4);
    else lua_pushnil(L);
    lua_rawseti(L, -2, item);
    return 0;
}

static void add_host(lua_State *L) {
    kwr_lua_push_part(L, &host_class, 0, 0);
    lua_setfield(L, -2, "host");
    kwr_lua_push_part(L, &menu_class, 0, 0);
    lua_setfield(L, -2, "menu");
}

const kwr_lua_module kwr_lua_host_module = {
    .members =
        (const kwr_lua_members[]){
            {&host_class, .fields = host_fields},
            {&menu_class, (const luaL_Reg[]){{"open", open_menu}, {"set", set_item}, {0}},
             .fields = menu_fields},
            {0},
        },
    .open = add_host,
};

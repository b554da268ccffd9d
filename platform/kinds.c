/* What Kawara's own command and core run. A game in C links its own kwr_game_kind_for instead. */
#include <kawara/host.h>

#ifdef KWR_LUA
#include <kawara/lua.h>
#define rom_kind kwr_lua_kind
#else
static kwr_status refuse(kwr_game *game) {
    return kwr_game_fail(game, KWR_ERR_REFUSED,
                         "this Kawara was built without Lua, so it runs no ROMs");
}

static const kwr_game_kind *rom_kind(void) {
    static const kwr_game_kind kind = {.size = sizeof kind, .load = refuse, .check = refuse};
    return &kind;
}
#endif

const kwr_game_kind *kwr_game_kind_for(const char *path) {
    if (!path) return NULL;
    return kwr_path_is_rom(path, NULL) ? rom_kind() : kwr_viewer_kind();
}

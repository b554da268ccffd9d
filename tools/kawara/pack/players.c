#include "tools/kawara/pack/players.h"

#include "platform/system/system.h"

static bool has(kwr_engine *engine, const char *start, const char *place, const char *player,
                kwr_path *folder) {
    kwr_path path;
    return kwr_path_join(engine, start, place, folder) == KWR_OK &&
           kwr_path_join(engine, folder->text, player, &path) == KWR_OK &&
           kwr_system_exists(path.text);
}

bool find_players(kwr_engine *engine, const char *given, const char *player, kwr_path *out) {
    if (given)
        return has(engine, given, "players", player, out) || has(engine, given, ".", player, out);

    /* In an unpacked archive; after an install; from build/kawara, after `make web` and after
     * `make players`; and from build/dist/DEVICE/kawara. */
    static const char *const places[] = {"players", "../share/kawara/players", ".", "dist/players",
                                         "../players"};
    kwr_path home;
    if (!kwr_system_program_path(home.text) ||
        kwr_path_beside(engine, home.text, ".", &home) != KWR_OK)
        return false;
    for (size_t i = 0; i < KWR_COUNT(places); i++)
        if (has(engine, home.text, places[i], player, out)) return true;
    return false;
}

kwr_status fail_for_player(kwr_engine *engine, const char *given, const char *target) {
    return kwr_fail(engine, KWR_ERR_FILE,
                    "%s has no player for %s. Run `make players` or `make dist` in Kawara's "
                    "source, and then any `make install` again; or give --dist the folder of an "
                    "archive of Kawara %s for Windows or x86-64 Linux",
                    given ? given : "this Kawara", target, kwr_version());
}

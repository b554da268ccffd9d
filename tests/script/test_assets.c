/* Files come and go from memory with their use, and a game cannot tell. */
#include "base/asset.h"
#include "formats/files.h"
#include "tests/script/play.h"
#include "tests/support/workspace.h"

#include <stdio.h>

WORKSPACE_SUITE(assets);

enum { SIDE = 128 }; /* Of each level's picture, which takes 64 KB. */

static void put_picture(const char *path, uint32_t color) {
    static uint32_t pixels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) pixels[i] = 0xff000000 | (color + i % 509);
    OK(kwr_png_write_target(engine, path,
                            &(kwr_target){pixels, SIDE * 4, KWR_ARGB8888, {0, 0, SIDE, SIDE}}));
}

static void put_level(int number, const char *picture) {
    workspace_put(
        workspace_format("game/%d.tmx", number),
        workspace_format(
            "<map orientation='orthogonal' width='2' height='1' tilewidth='16' tileheight='16'>"
            "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16'>"
            "<image source='%s'/></tileset>"
            "<layer name='ground' width='2' height='1'><data encoding='csv'>%d,2</data></layer>"
            "<objectgroup><object name='start' x='%d' y='0'/></objectgroup></map>",
            picture, number % 60 + 1, number));
}

static kwr_engine *engine_of(kwr_machine *machine) {
    return kwr_game_engine(kwr_machine_game(machine));
}

static uint64_t picture_of(kwr_machine *machine) {
    static uint32_t pixels[32][48];
    GAME_OK(machine,
            kwr_machine_draw(machine,
                             &(kwr_target){pixels, sizeof pixels[0], KWR_XRGB8888, {0, 0, 48, 32}},
                             KWR_REDRAW_ALL, NULL));
    CHECK(pixels[1][1] & KWR_WHITE);
    return kwr_hash(pixels, sizeof pixels, 0);
}

static const char LEVEL_A_STEP[] = "local scene\n"
                                   "function kawara.update()\n"
                                   "  if scene then scene:remove() end\n"
                                   "  scene = kawara.scene{ map = kawara.step_count() .. '.tmx' }\n"
                                   "  assert(scene.map:object('start').x == kawara.step_count())\n"
                                   "end";

Test(assets, a_thousand_levels_leave_only_their_names) {
    enum { LEVELS = 1000, WARM = 100 };
    workspace_put("game/main.lua", LEVEL_A_STEP);
    put_picture("first.png", 0x102030);
    kwr_bytes png;
    OK(kwr_file_read_all(engine, "first.png", 1 << 20, &png));
    for (int level = 0; level < LEVELS; level++) {
        char name[16];
        snprintf(name, sizeof name, "%d.png", level);
        FILE *file = fopen(workspace_format("game/%s", name), "wb");
        CHECK(file && fwrite(png.data, png.size, 1, file) == 1 && !fclose(file));
        put_level(level, name);
    }
    kwr_free(engine, png.data);

    kwr_machine *machine = open_rom(kwr_lua_kind(), "game");
    size_t warm = 0;
    for (int level = 0; level < LEVELS; level++) {
        play(machine, 1);
        if (level == WARM) warm = kwr_memory_used(engine_of(machine));
    }
    size_t a_level = (kwr_memory_used(engine_of(machine)) - warm) / (LEVELS - WARM);
    CHECK_THAT(a_level < 1500, "each level left %zu bytes", a_level);

    /* Another process reads only the level that is shown. */
    saved_state state = save_game(machine);
    kwr_machine *other = open_rom(kwr_lua_kind(), "game");
    GAME_OK(other, kwr_machine_restore_state(other, state.bytes, state.size));
    CHECK_EQ(picture_of(other), picture_of(machine));
    CHECK(engine_of(other)->asset_bytes < 200000);
    free(state.bytes);
    kwr_machine_close(machine);
    kwr_machine_close(other);
}

static uint64_t stamp_of_map(kwr_machine *machine, const char *path) {
    const kwr_asset *asset =
        kwr_asset_find(engine_of(machine), &(kwr_asset_name){KWR_KIND_MAP, 0, path});
    return asset->built ? asset->object.first->stamp : 0;
}

Test(assets, saving_an_image_reads_only_the_maps_that_show_it) {
    workspace_put("game/main.lua", "held = kawara.map('9.tmx')\n"
                                   "for level = 0, 2 do\n"
                                   "  if scene then scene:remove() end\n"
                                   "  scene = kawara.scene{ map = level .. '.tmx' }\n"
                                   "end");
    put_picture("game/shared.png", 0x102030);
    put_picture("game/own.png", 0x405060);
    for (int level = 0; level < 3; level++) put_level(level, "shared.png");
    put_level(9, "own.png");
    kwr_machine *machine = open_rom(kwr_lua_kind(), "game");
    play(machine, 1);
    uint64_t before = picture_of(machine), shown = stamp_of_map(machine, "2.tmx"),
             apart = stamp_of_map(machine, "9.tmx");

    put_picture("game/shared.png", 0x708090);
    kwr_reload outcome;
    GAME_OK(machine, kwr_machine_reload(machine, &outcome));
    CHECK(outcome == KWR_RELOAD_IN_PLACE && picture_of(machine) != before);
    CHECK(stamp_of_map(machine, "2.tmx") > shown && stamp_of_map(machine, "9.tmx") == apart);
    CHECK(!stamp_of_map(machine, "0.tmx") && !stamp_of_map(machine, "1.tmx"));
    kwr_machine_close(machine);
}

Test(assets, a_file_that_has_gone_since_it_was_unloaded_is_an_error_by_name) {
    workspace_put("game/main.lua", "local scene = kawara.scene{ map = '0.tmx' }\n"
                                   "function kawara.update() kawara.image('0.png'):remove() end");
    put_picture("game/0.png", 0x102030);
    put_level(0, "0.png");
    kwr_machine *machine = open_rom(kwr_lua_kind(), "game");
    play(machine, 1);
    RUN("rm game/0.png");
    GAME_FAILS(machine, kwr_machine_step(machine, NULL), "0.png");
    kwr_machine_close(machine);
}

/* All that it sees of its files goes into `seen`, and so into its states. */
static const char RANDOM_GAME[] =
    "local scene, held, seen = kawara.scene{ map = '0.tmx' }, {}, 0\n"
    "local function any(ending) return math.random(0, 7) .. ending end\n"
    "local function hold(asset) held[math.random(6)] = asset end\n"
    "local moves = {\n"
    "  function() scene:remove() scene = kawara.scene{ map = any('.tmx') } end,\n"
    "  function() hold(kawara.image(any('.png'))) end,\n"
    "  function() hold(kawara.map(any('.tmx'))) end,\n"
    "  function() hold(kawara.image('loose' .. any('.png'))) end,\n"
    "  function() hold(kawara.map(any('.tmx')):tilesets()[1].image) end,\n"
    "  function() scene:image_layer{ image = 'loose' .. any('.png'), x = 20 } end,\n"
    "  function() kawara.image(any('.png')):remove() end,\n"
    "  function() kawara.map(any('.tmx')):remove() end,\n"
    "  function() (held[math.random(6)] or kawara.image('loose0.png')):remove() end,\n"
    "}\n"
    "function kawara.update()\n"
    "  for _ = 1, math.random(3) do moves[math.random(#moves)]() end\n"
    "  local asset = held[math.random(6)]\n"
    "  local worked, width = pcall(function() return asset.width end)\n"
    "  assert(worked == (asset and asset.exists or false))\n"
    "  seen = seen * 31 + (worked and math.floor(width) or 7)\n"
    "end";

static void check_same(kwr_machine *machine, saved_state wanted, uint64_t picture, int step,
                       const char *way) {
    saved_state state = save_game(machine);
    CHECK_THAT(same_state(state, wanted), "%s: the state differs after step %d", way, step);
    /* Drawing loads files too, so the ways differ in when they draw. */
    CHECK_THAT(step % 3 || picture_of(machine) == picture, "%s: the picture differs after step %d",
               way, step);
    free(state.bytes);
}

static void play_three_ways(uint64_t seed) {
    kwr_machine *straight = open_rom(kwr_lua_kind(), "game"),
                *rolled = open_rom(kwr_lua_kind(), "game");
    kwr_machine *resumed = NULL;
    kwr_machine_set_start(straight, seed, 0);
    kwr_machine_set_start(rolled, seed, 0);
    for (int step = 0; step < 150; step++) {
        saved_state before = save_game(straight);
        if (step % 10 == 0) {
            kwr_machine_close(resumed);
            resumed = open_rom(kwr_lua_kind(), "game");
            GAME_OK(resumed, kwr_machine_restore_state(resumed, before.bytes, before.size));
        }
        play(rolled, step % 4);
        GAME_OK(rolled,
                kwr_machine_restore_as(rolled, before.bytes, before.size, KWR_RESTORE_ROLLBACK));
        if (step % 2) kwr_unload_unused(engine_of(rolled), 0);

        play(straight, 1);
        play(resumed, 1);
        play(rolled, 1);
        saved_state after = save_game(straight);
        uint64_t picture = picture_of(straight);
        check_same(resumed, after, picture, step, "resumed");
        check_same(rolled, after, picture, step, "rolled back");
        free(before.bytes);
        free(after.bytes);
    }
    kwr_machine_close(straight);
    kwr_machine_close(resumed);
    kwr_machine_close(rolled);
}

Test(assets, a_game_that_removes_files_at_random_is_the_same_straight_resumed_and_rolled_back) {
    workspace_put("game/main.lua", RANDOM_GAME);
    for (int i = 0; i < 8; i++) {
        put_picture(workspace_format("game/%d.png", i), 0x101010 * (i + 1));
        put_picture(workspace_format("game/loose%d.png", i), 0x201000 * i + 1);
        char picture[16];
        snprintf(picture, sizeof picture, "%d.png", i / 2);
        put_level(i, picture);
    }
    for (uint64_t seed = 1; seed <= 4; seed++) play_three_ways(seed);
}

/* A game that uses what editors saved, and sees them save again. */
#include "tests/support/workspace.h"

#include <kawara/lua.h>

WORKSPACE_SUITE(editors);

static void log_problems(void *user, kwr_log_level level, const char *message) {
    (void)user;
    CHECK_THAT(level == KWR_LOG_INFO, "%s", message);
}

static kwr_machine *develop(const char *script) {
    workspace_put("game/main.lua", script);
    RUN("cd game && cp \"$REPO\"/tests/fuzz/seeds/ldtk/all.ldtk . && "
        "cp \"$REPO\"/examples/bare-metal/tiles.png . && from=\"$BUILT\"/tests/format-files && "
        "cp \"$from\"/aseprite/[gh]*.aseprite \"$from\"/fonts/* \"$from\"/short.mp3 .");
    kwr_machine_desc desc = KWR_MACHINE_DESC;
    desc.kind = kwr_lua_kind();
    desc.path = "game";
    desc.developing = true;
    desc.logger = log_problems;
    kwr_machine *machine = NULL;
    CHECK_EQ(kwr_machine_open(&desc, &machine), KWR_OK);
    CHECK_EQ(kwr_machine_step(machine, NULL), KWR_OK);
    return machine;
}

static uint32_t pixel_of(kwr_machine *machine, int x, int y) {
    uint32_t pixel = 0;
    CHECK_EQ(kwr_machine_draw(machine, &(kwr_target){&pixel, 4, KWR_XRGB8888, {x, y, 1, 1}},
                              KWR_REDRAW_ALL, NULL),
             KWR_OK);
    return pixel & 0xffffff;
}

static void reload_in_place(kwr_machine *machine) {
    kwr_reload outcome;
    CHECK_EQ(kwr_machine_reload(machine, &outcome), KWR_OK);
    CHECK_EQ(outcome, KWR_RELOAD_IN_PLACE);
    CHECK_EQ(kwr_machine_step(machine, NULL), KWR_OK);
}

Test(editors, values_stop_bodies_and_paths_and_references_cross_levels) {
    kwr_machine *machine = develop(
        "local scene = kawara.scene{ map = 'all.ldtk#Hall' }\n"
        "scene.collision = { layer = 'Ground', property = 'walls' }\n"
        "local stopped = scene:body{ x = 20, y = 2, width = 2, height = 2, vx = -60 }\n"
        "local wading = scene:body{ x = 12, y = 10, width = 2, height = 2, vx = -60 }\n"
        "local finder = scene:pathfinder{ layers = {\n"
        "  { layer = 'Ground', solid_property = 'rock' } } }\n"
        "local path = finder:find(0, 0, 2, 0)\n"
        "assert(path[2].row == 1 and path[#path].column == 2)\n"
        "local exit = scene.map:object('Hero').properties.exit\n"
        "assert(exit.name == 'Door' and exit == kawara.map('all.ldtk#Yard'):object('Door'))\n"
        "function kawara.update()\n"
        "  if kawara.step_count() == 10 then assert(stopped.x == 16 and wading.x < 4) end\n"
        "end");
    for (int i = 0; i < 12; i++) CHECK_EQ(kwr_machine_step(machine, NULL), KWR_OK);
    kwr_machine_close(machine);
}

Test(editors, levels_exist_by_name_and_points_move_with_them_into_the_world) {
    kwr_machine_close(
        develop("assert(kawara.exists('all.ldtk#Hall') and not kawara.exists('all.ldtk#Hal'))\n"
                "assert(not kawara.exists('none.ldtk#Hall'))\n"
                "local here = kawara.map('all.ldtk#Hall'):object('Hero').properties.goal\n"
                "local there = kawara.map('all.ldtk'):object('Hero').properties.goal\n"
                "assert(there.x == here.x - 30 and there.y == here.y + 8 and there.column == 2)"));
}

Test(editors, slices_fonts_and_sounds_come_from_their_own_files) {
    kwr_machine_close(
        develop("local hero = kawara.tileset('hero.aseprite')\n"
                "assert(hero:pivot().x == 0.5 and hero:slice('body', 3).data == 'hurts')\n"
                "assert(#hero:slices(1) == 1 and hero:cut('panel').tile_count == 9)\n"
                "assert(kawara.image('hero.aseprite#1').width == 4)\n"
                "local font = kawara.font('pixel.ttf', { size = 16, fallback = 'japanese.ttf' })\n"
                "assert(kawara.measure_text('AA', { font = font }) >= 14)\n"
                "assert(kawara.measure_text('あ', { font = font }) >= 10)\n"
                "assert(kawara.sound('short.mp3').duration > 0)"));
}

Test(editors, a_save_in_aseprite_shows_in_the_running_game) {
    kwr_machine *machine = develop(
        "local scene = kawara.scene()\n"
        "scene:sprite{ atlas = 'hero.aseprite', x = 0, y = 0, origin = { 0, 0 } }\n"
        "function kawara.draw(screen) screen:draw(kawara.image('group.aseprite'), 0, 8, 0) end");
    CHECK(pixel_of(machine, 0, 0) == 0 && pixel_of(machine, 8, 0) == 0x80);
    RUN("cd game && tee hero.aseprite group.aseprite <group-passed-through.aseprite");
    reload_in_place(machine);
    CHECK_EQ(pixel_of(machine, 0, 0), 0xff);
    CHECK_EQ(pixel_of(machine, 8, 0), 0xff);
    kwr_machine_close(machine);
}

Test(editors, a_save_in_ldtk_shows_in_the_running_game) {
    kwr_machine *machine =
        develop("local scene = kawara.scene{ map = 'all.ldtk#Hall' }\n"
                "function kawara.draw(screen)\n"
                "  screen:rectangle(0, 0, 1, 1, 0xff000000 + scene:layer('Ground'):get(0, 0))\n"
                "end");
    CHECK_EQ(pixel_of(machine, 0, 0), 0);
    RUN("sed -i 's/\\[0, 1, 0, 0, 3/   [3, 1, 0, 0, 3/' game/all.ldtk");
    reload_in_place(machine);
    CHECK_EQ(pixel_of(machine, 0, 0), 3);
    kwr_machine_close(machine);
}

Test(editors, a_level_that_a_world_gains_has_its_walls) {
    RUN("mkdir game && cp \"$REPO\"/tests/script/rom/files/maps/* game");
    kwr_machine *machine =
        develop("local scene = kawara.scene{ map = 'all.world', collision = 'actors' }\n"
                "function kawara.draw(screen)\n"
                "  if scene:is_solid(202, 2) then screen:rectangle(0, 0, 1, 1, '#00f') end\n"
                "end");
    const uint32_t before = pixel_of(machine, 0, 0);
    RUN("sed -i 's/}]/}, { \"fileName\": \"yard.tmx\", \"x\": 200, \"y\": 0 }]/' game/all.world");
    reload_in_place(machine);
    CHECK(before != 0xff && pixel_of(machine, 0, 0) == 0xff);
    kwr_machine_close(machine);
}

Test(editors, paths_by_a_layers_name_have_the_costs_and_obstacles_that_were_saved) {
    RUN("mkdir game && cp \"$REPO\"/tests/script/rom/files/maps/* game");
    kwr_machine *machine = develop(
        "local scene = kawara.scene{ map = 'yard.tmx' }\n"
        "local finder = scene:pathfinder{ layers = { layer = 'ground', cost_property = 'slip' } }\n"
        "local mesh = scene:mesh{ obstacles = 'actors' }\n"
        "function kawara.draw(screen)\n"
        "  screen:rectangle(0, 0, 1, 1, 0xff000000 + finder:cost(0, 0))\n"
        "  screen:rectangle(1, 0, 1, 1, mesh:is_open(7, 7) and '#0f0' or '#f00')\n"
        "end");
    CHECK_EQ(pixel_of(machine, 0, 0), 1);
    CHECK_EQ(pixel_of(machine, 1, 0), 0x00ff00);
    RUN("sed -i 's/>0,0,0,5/>6,0,0,5/; s/8,0 0,8/8,0 8,8 0,8/' game/yard.tmx");
    reload_in_place(machine);
    CHECK_EQ(pixel_of(machine, 0, 0), 3);
    CHECK_EQ(pixel_of(machine, 1, 0), 0xff0000);
    kwr_machine_close(machine);
}

Test(editors, the_name_of_a_weltmeister_levels_own_walls_follows_the_maps_too) {
    RUN("mkdir game && cp \"$REPO\"/tests/fuzz/seeds/weltmeister/level.js game && cd game && "
        "cp \"$REPO\"/tests/script/rom/files/maps/* . && sed -i 's/\"ground/\"collision/' "
        "yard.tmx");
    RUN("mkdir game/media && cp \"$REPO\"/examples/bare-metal/tiles.png game/media");
    kwr_machine_close(develop("local scene = kawara.scene{ map = 'level.js' }\n"
                              "scene.collision = 'collision'\n"
                              "scene:remove_map('level.js')\n"
                              "scene:add_map('yard.tmx')\n"
                              "assert(scene:is_solid(2, 14))"));
}

Test(editors, an_image_that_is_saved_at_another_size_shows_whole) {
    RUN("mkdir game && cp \"$REPO\"/docs/images/slopes.png game/art.png");
    kwr_machine *machine = develop("kawara.scene():sprite{ image = 'art.png' }");
    RUN("cp \"$REPO\"/docs/images/sheets.png game/art.png");
    kwr_reload outcome;
    CHECK_EQ(kwr_machine_reload(machine, &outcome), KWR_OK);
    CHECK_EQ(outcome, KWR_RELOAD_RESTART);

    RUN("cp \"$REPO\"/docs/images/slopes.png game/art.png");
    CHECK_EQ(kwr_machine_reload(machine, &outcome), KWR_OK);
    CHECK_EQ(kwr_machine_step(machine, NULL), KWR_OK);
    CHECK_EQ(pixel_of(machine, 1, 1), 0xf4f1ea);
    kwr_machine_close(machine);
}

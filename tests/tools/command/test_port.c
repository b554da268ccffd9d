#include "tests/support/workspace.h"

#include <expat.h>

WORKSPACE_SUITE(port);

#define PACK "kawara pack game --target portmaster --dist dist"

static void make_game(const char *manifest) {
    workspace_put("dist/aarch64/kawara", "\177ELF for aarch64");
    workspace_put("dist/armhf/kawara", "\177ELF for armhf");
    workspace_put("dist/aarch64/licenses/LICENSE.lua.txt", "Lua's");
    workspace_put("game/main.lua",
                  "function kawara.draw(screen) screen:rectangle(0, 0, 9, 9, 0xff0000) end");
    workspace_put("game/game.json", manifest);
}

Test(port, the_zip_holds_a_script_and_one_folder_and_is_the_same_each_time) {
    make_game(
        "{\"id\": \"Tile-Hop\", \"title\": \"tile hop!\", \"author\": \"A\", \"width\": 300}");
    workspace_put("game/LICENSE", "The game's");
    EXITS(0, "tile_hop.zip, for aarch64 armhf", PACK);
    const char *listing = RUN("unzip -Z1 tile_hop.zip | tr '\\n' ,");
    CHECK_HAS(listing,
              "Tile hop.sh,tile_hop/README.md,tile_hop/gameinfo.xml,tile_hop/kawara.aarch64,"
              "tile_hop/kawara.armhf,tile_hop/licenses/LICENSE.game.txt,"
              "tile_hop/licenses/LICENSE.lua.txt,tile_hop/port.json,tile_hop/screenshot.png,"
              "tile_hop/tile_hop.kawara,");
    RUN(PACK " -o again.zip && cmp tile_hop.zip again.zip && unzip -q again.zip");
    RUN("test -x 'Tile hop.sh' -a -x tile_hop/kawara.armhf && bash -n 'Tile hop.sh'");
    RUN("kawara check tile_hop/tile_hop.kawara");
    CHECK_HAS(workspace_get("tile_hop/port.json"), "[\"aarch64\", \"armhf\"]");
    CHECK_EQ(workspace_picture_size("tile_hop/screenshot.png").width, 900);
    CHECK_EQ(workspace_pixel("tile_hop/screenshot.png", 26, 26), 0xffff0000);
}

Test(port, a_folder_has_the_layout_of_the_guide_and_replaces_nothing) {
    make_game("{\"title\": \"Hop\"}");
    EXITS(0, "no \"author\"", PACK " -o out");
    EXITS(0, "Hop.sh,README.md,game,gameinfo.xml,port.json,screenshot.png,",
          "LC_ALL=C ls out | tr '\\n' ,");
    EXITS(1, "not empty", PACK " -o out");
}

Test(port, a_title_stays_text) {
    make_game(
        "{\"title\": \"$(touch x) <a> & \\\"b\\\" /../\\u0001\", \"description\": \"]]> @p\"}");
    RUN(PACK " -o out && test -e 'out/Touch x a b.sh'");
    CHECK(!strstr(workspace_get("out/Touch x a b.sh"), "touch"));
    const char *xml = workspace_get("out/gameinfo.xml");
    XML_Parser parser = XML_ParserCreate(NULL);
    CHECK(XML_Parse(parser, xml, (int)strlen(xml), true) == XML_STATUS_OK);
    XML_ParserFree(parser);
    CHECK_HAS(xml, " @p</desc>");
}

Test(port, mistakes_are_explained_and_write_nothing) {
    make_game("{}");
    EXITS(1, "make dist", "kawara pack game --target portmaster --dist game");
    EXITS(2, "linux or portmaster", "kawara pack game --target dos");
    workspace_put("game/main.lua", "function kawara.update() error('broken') end");
    EXITS(1, "broken", PACK);
    RUN("test ! -e game.zip");
}

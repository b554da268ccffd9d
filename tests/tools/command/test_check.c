#include "tests/support/workspace.h"

#define MADE "\"$BUILT\"/tests/format-files/"

WORKSPACE_SUITE(check);

Test(check, any_file_is_known_by_its_contents) {
    RUN("cp \"$REPO\"/tests/script/rom/files/lamp.* " MADE "short.mp3 " MADE "fonts/pixel.otf " MADE
        "aseprite/hero.aseprite . && for file in *; do cp $file $file.data; done");
    EXITS(0, "short.mp3.data: ok", "kawara check *");
    RUN("rm lamp.png && head -c 200 hero.aseprite >cut");
    EXITS(1, "lamp.png: no such file", "kawara check lamp.fnt.data");
    EXITS(1, "cut: the Aseprite file", "kawara check cut");
    workspace_put("hero.lua", "\nlocal = 1");
    EXITS(1, "hero.lua:2:", "kawara check hero.lua");
    workspace_put("notes", "words");
    EXITS(1, "notes: not a map, an image", "kawara check notes");
}

Test(check, a_format_that_is_not_read_is_named_and_only_a_warning_in_a_rom) {
    workspace_put("game/main.lua", "return");
    workspace_put("game/song.flac", "fLaC and the rest of it");
    EXITS(1, "FLAC", "kawara check game/song.flac");
    EXITS(0, "game: ok, 1 warning", "kawara check game");
    workspace_put("game/font.xml", "<font><common lineHeight='8'/><pages><page id='0' "
                                   "file='gone.png'/></pages><chars><char id='65' x='0' y='0' "
                                   "width='1' height='1' xadvance='1'/></chars></font>");
    EXITS(1, "gone.png: no such file", "kawara check game");
}

Test(check, the_command_takes_a_level_and_draws_its_background_if_asked) {
    RUN("cp \"$REPO\"/tests/fuzz/seeds/ldtk/all.ldtk \"$REPO\"/tests/support/hills/tiles.png .");
    EXITS(0, "Format: ldtk",
          "kawara check all.ldtk 'all.ldtk#Yard' && kawara info 'all.ldtk#Yard'");
    EXITS(0, "",
          "kawara render 'all.ldtk#Yard' -o bare.png && kawara render all.ldtk --background "
          "-o world.png");
    CHECK_EQ(workspace_pixel("bare.png", 10, 10), 0);
    CHECK_EQ(workspace_pixel("world.png", 20, 22), 0xff203040);
    CHECK_EQ(workspace_pixel("world.png", 0, 0), 0xff101010);
}

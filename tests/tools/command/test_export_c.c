#include "tests/support/workspace.h"

WORKSPACE_SUITE(export_c);

#define COMPILE \
    "cc -std=c11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -I\"$REPO/core/include\" "

Test(export_c, names_the_constant_after_the_file_and_does_not_compile_with_another_version) {
    workspace_put("1st level.csv", "1,2\n3,4\n");
    RUN("kawara export-c '1st level.csv' >a.c && " COMPILE "a.c");
    CHECK_HAS(workspace_get("a.c"), "const kwr_exported_map map_1st_level =");
    EXITS(1, "export it again", "sed 's/PATCH != /&1/' a.c >b.c && " COMPILE "b.c");
}

Test(export_c, mistakes_leave_the_old_file) {
    workspace_put("a.c", "old");
    EXITS(1, "missing.tmx", "kawara export-c missing.tmx -o a.c");
    EXITS(2, "a name in C", "kawara export-c missing.tmx -o a.c --name 'a;b'");
    CHECK_HAS(workspace_get("a.c"), "old");
}

Test(export_c, tells_each_kind_of_file_by_what_is_in_it_and_needs_only_public_headers) {
    RUN("cp \"$REPO\"/tests/tools/export/files/* \"$BUILT\"/tests/format-files/aseprite/hero.* . "
        "&& "
        "cp \"$REPO\"/roms/caves/sounds/gem.wav gem.dat");
    workspace_put("set.tsx", "<tileset name='set' tilewidth='8' tileheight='8'>"
                             "<image source='soft.png'/></tileset>");
    static const char *const cases[][2] = {
        {"soft.png", "kwr_exported_image soft_image"},
        {"hero.aseprite", "kwr_exported_atlas hero_atlas"},
        {"hero.aseprite#2", "kwr_exported_image hero_image"},
        {"blocks.fnt", "kwr_exported_font blocks_font"},
        {"gem.dat --rate 8000 --mono", ".rate = 8000, .channels = 1"},
        {"set.tsx", "kwr_exported_map set_map"},
    };
    for (size_t i = 0; i < KWR_COUNT(cases); i++)
        RUN("kawara export-c %s -o a.c && grep -F '%s' a.c && " COMPILE "a.c", cases[i][0],
            cases[i][1]);

    EXITS(0, "the font has no \"é\"", "kawara export-c blocks.fnt --characters Aé -o a.c");
    EXITS(1, "none of the characters", "kawara export-c blocks.fnt --characters é -o a.c");
    EXITS(1, "soft.png: is no sound", "kawara export-c soft.png --mono");
    EXITS(1, "cannot be written", "kawara export-c soft.png >/dev/full");
}

Test(export_c, does_not_write_over_art) {
    RUN("cp \"$REPO\"/roms/starter/hero.png . && cp hero.png other.png");
    EXITS(1, "hero.png: is a file of a game's", "kawara export-c hero.png -o hero.png");
    EXITS(1, "other.png: is a file of a game's", "kawara export-c hero.png -o other.png");
    RUN("cmp hero.png other.png && cmp hero.png \"$REPO\"/roms/starter/hero.png");
    RUN("kawara export-c hero.png -o hero.inc && kawara export-c hero.png -o hero.inc");
}

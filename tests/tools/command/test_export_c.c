#include "tests/support/workspace.h"

WORKSPACE_SUITE(export_c);

#define COMPILE \
    "cc -std=c11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -I\"$REPO/core\" " \
    "-I\"$REPO/core/include\" "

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

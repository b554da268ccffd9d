#include "tests/support/workspace.h"

#include <cJSON.h>

#define YARD "\"$REPO\"/tests/script/rom/files/maps/"

WORKSPACE_SUITE(info);

Test(info, sums_a_map_up) {
    const char *text = RUN("kawara info " YARD "yard.tmx");
    CHECK_HAS(text, "Size: 24x16 pixels, 3x2 orthogonal cells of 8x8");
    CHECK_HAS(text, "ground: 3 cells");
    CHECK_HAS(text, "two: 2 tiles of 8x8");
    CHECK_HAS(text, "1 coin");
    CHECK_HAS(text, "Memory: ");
    EXITS(0, "At 100, -20", "kawara info " YARD "all.world");
    EXITS(1, "none.tmx: no such file", "kawara info none.tmx --json");
    EXITS(2, "name a map", "kawara info --json");
}

Test(info, names_stay_text) {
    workspace_put("a.json",
                  "{\"width\":1,\"height\":1,\"tilewidth\":8,\"tileheight\":8,\"layers\":[{"
                  "\"type\":\"group\",\"name\":\"\\u001b[2J\\\"%s\\n\"}]}");
    EXITS(0, "?[2J\"%s?", "kawara info a.json");
    cJSON *root = cJSON_Parse(RUN("kawara info --json a.json"));
    const cJSON *layer = cJSON_GetArrayItem(cJSON_GetObjectItem(root, "layers"), 0);
    CHECK(layer && !strcmp(cJSON_GetObjectItem(layer, "name")->valuestring, "\033[2J\"%s\n"));
    cJSON_Delete(root);
}

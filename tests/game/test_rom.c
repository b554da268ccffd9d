#include "formats/archive/zip_write.h"
#include "formats/files.h"
#include "tests/game/probe.h"

WORKSPACE_SUITE(rom);

static void check_refused(const char *path, const char *words) {
    kwr_machine_desc desc = probe_desc(path);
    kwr_machine *machine = NULL;
    probe_log[0] = '\0';
    CHECK(kwr_machine_open(&desc, &machine) != KWR_OK && !machine);
    CHECK_HAS(probe_log, words);
}

static void check_title(kwr_machine_desc desc, const char *title) {
    kwr_machine *machine = open_machine(desc);
    CHECK_THAT(strcmp(kwr_machine_manifest(machine)->title, title) == 0, "%s", desc.path);
    CHECK_EQ(press(machine, 0), KWR_OK);
    kwr_machine_close(machine);
}

Test(rom, opens_in_every_form) {
    workspace_put("my game/game.json", "\xef\xbb\xbf{\r\n\"title\": \"Ünï\" }\r\n");
    workspace_put("my game/Frog.kawara", "");
    OK(kwr_zip_write(engine, "top.zip", (const char *[]){"my game/game.json"}, 1));
    const char *const paths[] = {"my game",
                                 "my game/",
                                 "my game/game.json",
                                 "my game/main.lua",
                                 "my game/Frog.kawara",
                                 "top.zip",
                                 "top.zip#main.lua"};
    for (size_t i = 0; i < KWR_COUNT(paths); i++) check_title(probe_desc(paths[i]), "Ünï");

    kwr_bytes archive;
    OK(kwr_file_read_all(engine, "top.zip", 1 << 20, &archive));
    probe_kind.archive = archive.data;
    probe_kind.archive_size = archive.size;
    check_title(probe_desc(NULL), "Ünï");
    kwr_free(engine, archive.data);
}

Test(rom, is_named_after_its_folder_without_a_manifest) {
    workspace_put("frog.v2/main.lua", "");
    check_title(probe_desc("frog.v2/main.lua"), "frog.v2");
}

Test(rom, a_bad_one_is_refused_with_place_and_cause) {
    static const char *const cases[][2] = {
        {"{\n \"widht\": 3 }", "game.json:2:"},
        {"{ \"widht\": 3 }", "no field \"widht\""},
        {"{ \"width\": 0 }", "width"},
        {"{ \"width\": 4097 }", "4096"},
        {"{ \"version\": 2, \"new\": 1 }", "needs a newer Kawara"},
        {"{ \"id\": \"../../x\" }", "an id is"},
        {"[]", "should be an object"},
        {"{ \"id\": ", "game.json:1:"}};
    for (size_t i = 0; i < KWR_COUNT(cases); i++) {
        workspace_put("bad/game.json", cases[i][0]);
        check_refused("bad", cases[i][1]);
    }
    workspace_put("cased/Main.lua", "");
    check_refused("cased", "Main.lua differs only in letter case");
    check_refused("absent.kawara", "absent.kawara: no such");
    workspace_put("text.kawara", "not a zip");
    check_refused("text.kawara", "text.kawara");
}

static void put_level(int tile) {
    workspace_put(
        "game/level.tmx",
        workspace_format(
            "<map orientation='orthogonal' width='2' height='1' tilewidth='16' tileheight='16'>"
            "<tileset firstgid='1' tilewidth='16' tileheight='16'><image "
            "source='tiles.png'/></tileset>"
            "<layer id='1' width='2' height='1'><data encoding='csv'>0,%d</data></layer></map>",
            tile));
}

static void put_tiles(uint32_t first, uint32_t second) {
    uint32_t pixels[16][32];
    for (int i = 0; i < 16 * 32; i++) pixels[i / 32][i % 32] = i % 32 < 16 ? first : second;
    OK(kwr_png_write_target(engine, "game/tiles.png",
                            &(kwr_target){pixels, 128, KWR_XRGB8888, {0, 0, 32, 16}}));
}

static kwr_machine *develop(void) {
    workspace_put("game/game.json", "{}");
    put_level(1);
    put_tiles(0xff0000, 0x00ff00);
    kwr_machine_desc desc = probe_desc("game");
    desc.developing = true;
    kwr_machine *machine = open_machine(desc);
    press(machine, 0);
    return machine;
}

static void check_reload(kwr_machine *machine, bool works, kwr_reload wanted, uint32_t color,
                         int steps) {
    kwr_reload outcome;
    CHECK_THAT((kwr_machine_reload(machine, &outcome) == KWR_OK) == works, "%s", probe_log);
    CHECK_EQ(outcome, wanted);
    CHECK_EQ(pixel_at(machine, 20, 8), color);
    CHECK_EQ(kwr_machine_step_count(machine), steps);
}

Test(rom, maps_and_images_reload_in_place_and_broken_ones_keep_the_last) {
    kwr_machine *machine = develop();
    check_reload(machine, true, KWR_RELOAD_NONE, 0xff0000, 1);
    put_level(2);
    check_reload(machine, true, KWR_RELOAD_IN_PLACE, 0x00ff00, 1);
    put_tiles(0xff0000, 0x0000ff);
    check_reload(machine, true, KWR_RELOAD_IN_PLACE, 0x0000ff, 1);
    workspace_put("game/level.tmx", "<map");
    check_reload(machine, false, KWR_RELOAD_NONE, 0x0000ff, 1);
    CHECK_HAS(kwr_machine_error_message(machine), "level.tmx:1");
    check_reload(machine, true, KWR_RELOAD_NONE, 0x0000ff, 1);
    put_level(1);
    workspace_put("game/tiles.png", "half written");
    check_reload(machine, false, KWR_RELOAD_NONE, 0x0000ff, 1);
    put_tiles(0xffff00, 0);
    check_reload(machine, true, KWR_RELOAD_IN_PLACE, 0xffff00, 1);
    free(machine_state(machine).bytes);
    kwr_machine_close(machine);
}

Test(rom, other_files_restart_it_unless_they_are_broken) {
    workspace_put("game/rules.txt", "one");
    kwr_machine *machine = develop();
    workspace_put("game/rules.txt", "broken");
    check_reload(machine, false, KWR_RELOAD_NONE, 0xff0000, 1);
    workspace_put("game/rules.txt", "two");
    check_reload(machine, true, KWR_RELOAD_RESTART, 0xff0000, 0);
    workspace_put("game/game.json", "{ \"width\": 100 }");
    check_reload(machine, true, KWR_RELOAD_RESTART, 0xff0000, 0);
    CHECK_EQ(kwr_machine_manifest(machine)->width, 100);
    kwr_machine_close(machine);
}

Test(rom, one_that_began_broken_starts_when_a_missing_file_appears) {
    workspace_put("game/game.json", "{}");
    put_level(1);
    kwr_machine_desc desc = probe_desc("game");
    desc.developing = true;
    kwr_machine *machine = open_machine(desc);
    CHECK(press(machine, 0) != KWR_OK);
    put_tiles(0xff0000, 0);
    check_reload(machine, true, KWR_RELOAD_RESTART, 0xff0000, 0);
    kwr_machine_close(machine);
}

#include "tests/support/workspace.h"

#define RED 0xffff0000
#define GREEN 0xff00ff00

/* Three cells: red at the left on "back"; green in the middle on "group/front", with parallax,
 * which turns red after 100 ms; and a hidden layer that is green all over. */
static void set_up(void) {
    workspace_open();
    uint32_t pixels[16][32];
    for (int i = 0; i < 16 * 32; i++) pixels[i / 32][i % 32] = i % 32 < 16 ? RED : GREEN;
    OK(kwr_png_write_target(engine, "tiles.png",
                            &(kwr_target){pixels, 128, KWR_XRGB8888, {0, 0, 32, 16}}));
    workspace_put(
        "map.tmx",
        "<map orientation='orthogonal' width='3' height='1' tilewidth='16' tileheight='16' "
        "backgroundcolor='#000080'>"
        "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='tiles.png'/>"
        "<tile id='1'><animation><frame tileid='1' duration='100'/><frame tileid='0' "
        "duration='100'/></animation></tile></tileset>"
        "<layer name='back' width='3' height='1'><data encoding='csv'>1,0,0</data></layer>"
        "<group name='group'><layer name='front' width='3' height='1' parallaxx='0'><data "
        "encoding='csv'>0,2,0</data></layer></group>"
        "<layer name='secret' visible='0' width='3' height='1'><data "
        "encoding='csv'>2,2,2</data></layer></map>");
}

TestSuite(render, .init = set_up, .fini = workspace_close);

static void check_thirds(const char *options, kwr_color left, kwr_color middle, kwr_color right) {
    RUN("kawara render map.tmx -o out.png %s", options);
    const kwr_color wanted[] = {left, middle, right};
    const kwr_rect size = workspace_picture_size("out.png");
    for (int i = 0; i < 3; i++) {
        kwr_color got = workspace_pixel("out.png", size.width * (2 * i + 1) / 6, 0);
        CHECK_THAT(got == wanted[i], "with '%s', third %d is %08x", options, i, got);
    }
}

Test(render, draws_the_whole_map_on_a_clear_ground) {
    check_thirds("", RED, GREEN, 0);
    CHECK(workspace_picture_size("out.png").width == 48 &&
          workspace_picture_size("out.png").height == 16);
    check_thirds("--zoom 2.5 --kernels scalar", RED, GREEN, 0);
    CHECK_EQ(workspace_picture_size("out.png").width, 120);
    check_thirds("--format rgb565", RED, GREEN, 0xff000000);
    check_thirds("--background", RED, GREEN, 0xff000080);
    check_thirds("--frame 7", RED, RED, 0);
}

Test(render, parallax_applies_only_with_a_camera) {
    check_thirds("--area 16,0,48,16", GREEN, 0, 0);
    check_thirds("--camera -24,0 --size 48x16 --hide-layer back", 0, 0, GREEN);
    check_thirds("--camera -16,0 --size 48x16 --layer back", 0, RED, 0);
}

Test(render, picks_and_hides_layers_and_groups) {
    check_thirds("--layer back", RED, 0, 0);
    check_thirds("--layer group/front", 0, GREEN, 0);
    check_thirds("--layer group --layer back", RED, GREEN, 0);
    check_thirds("--layer secret", GREEN, GREEN, GREEN);
    check_thirds("--hide-layer group", RED, 0, 0);
    EXITS(1, "no layer named \"bakc\"", "kawara render map.tmx -o x.png --layer bakc");
}

Test(render, exports_a_picture_wider_than_a_frame) {
    RUN("kawara render map.tmx -o wide.png --area -20000,0,20032,2");
    EXITS(0, " 00 00 4e 40", "od -An -tx1 -j16 -N4 wide.png");
    RUN("kawara render map.tmx -o clear.png --area -30000,0,20032,2 && ! cmp -s wide.png "
        "clear.png");
}

Test(render, bad_input_gets_one_message_and_leaves_the_old_picture) {
    workspace_put("out.png", "old");
    EXITS(1, "one of the map's own files", "kawara render map.tmx -o ./tiles.png");
    RUN("rm tiles.png");
    const char *output = EXITS(1, "tiles.png: no such file", "kawara render map.tmx -o out.png");
    CHECK(strchr(output, '\n') == strrchr(output, '\n'));
    static const char *const usages[][2] = {{"map.tmx", "-o OUT.png"},
                                            {"-o out.png", "name a map"},
                                            {"map.tmx -o out.png --size 0x5", "--size takes"},
                                            {"map.tmx -o out.png --zoom 0", "--zoom is from"},
                                            {"map.tmx -o out.png --camera 1", "--camera takes"},
                                            {"map.tmx -o out.png --frame -1", "--frame takes"},
                                            {"map.tmx -o out.png --kernels mmx", "--kernels takes"},
                                            {"map.tmx -o out.png --frob", "no option --frob"},
                                            {"map.tmx -o", "needs a value"}};
    for (size_t i = 0; i < KWR_COUNT(usages); i++)
        EXITS(2, usages[i][1], "kawara render %s", usages[i][0]);
    CHECK(strcmp(workspace_get("out.png"), "old") == 0);
}

Test(render, plays_a_rom_with_its_input_and_fails_on_a_script_error) {
    workspace_put("game/main.lua", "local scene, count = kawara.scene{}, 0\n"
                                   "function kawara.update()\n"
                                   "  if kawara.pad(1):held('up') then count = count + 1 end\n"
                                   "  scene.camera.background = count\n"
                                   "  assert(count < 20, 'too high')\n"
                                   "end");
    workspace_put("up.replay", "2 up\n50 end");
    RUN("kawara render game --input up.replay --frame 12 -o out.png");
    CHECK_EQ(workspace_pixel("out.png", 319, 239), 0xff00000a);
    EXITS(1, "main.lua:5: too high", "kawara render game --input up.replay -o late.png");
    RUN("test ! -e late.png");
}

#include "tests/game/probe.h"

static kwr_machine *machine;

static void set_up(void) {
    kwr_machine_desc desc = probe_desc("tests/support/hills/level.tmx"); /* 768x240. */
    desc.kind = kwr_viewer_kind();
    desc.width = 160;
    desc.height = 120;
    machine = open_machine(desc);
}

static void tear_down(void) { kwr_machine_close(machine); }

TestSuite(viewer, .init = set_up, .fini = tear_down);

static void check_view(int x, int y, int width) {
    kwr_engine *own = kwr_machine_picture(machine);
    kwr_camera camera = {0};
    for (kwr_object *at = &own->root; at; at = kwr_object_walk(at, &own->root))
        if (kwr_id_kind(at->id) == KWR_KIND_CAMERA) camera.id = at->id;
    kwr_box view;
    OK_IN(own, kwr_camera_view(own, camera, (kwr_layer){0}, &view));
    CHECK_EQ(view.x, KWR_PIXELS(x));
    CHECK_EQ(view.y, KWR_PIXELS(y));
    CHECK_EQ(view.width, KWR_PIXELS(width));
}

static void use_mouse(int x, int y, int buttons, int wheel) {
    kwr_input input = KWR_INPUT;
    input.mouse = (kwr_mouse){x, y, wheel, buttons};
    CHECK_EQ(kwr_machine_step(machine, &input), KWR_OK);
}

Test(viewer, opens_on_the_top_left_and_scrolls_within_the_map) {
    press(machine, KWR_BUTTON_LEFT);
    check_view(0, 0, 160);
    press(machine, KWR_BUTTON_RIGHT);
    check_view(4, 0, 160);
    for (int i = 0; i < 60; i++) press(machine, KWR_BUTTON_RIGHT | KWR_BUTTON_DOWN | KWR_BUTTON_B);
    check_view(768 - 160, 240 - 120, 160);
    press(machine, KWR_BUTTON_START);
    check_view(0, 0, 160);
}

Test(viewer, drags_and_zooms_about_the_mouse) {
    use_mouse(100, 100, KWR_MOUSE_LEFT, 0);
    use_mouse(60, 80, KWR_MOUSE_LEFT, 0);
    check_view(40, 20, 160);
    use_mouse(60, 80, 0, 2);
    check_view(70, 60, 80);
}

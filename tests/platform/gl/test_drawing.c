/* Lights, styled sprites, clips, canvases and text objects. */
#include "compare.h"

#include "tests/render/drawing/studio.h"

GL_SUITE(drawing);

Test(drawing, lights_alone_are_the_same_to_the_last_level) {
    for (int seed = 0; seed < 12; seed++) {
        kwr_random random = {kwr_mix(seed)};
        studio in = open_random_studio(&random);
        kwr_camera_desc camera = KWR_CAMERA_DESC;
        camera.viewport = (kwr_rect){0, 0, STUDIO_WIDTH, STUDIO_HEIGHT};
        camera.background = 0xffffffff;
        camera.mask = 2;
        OK(kwr_remove(engine, in.camera.id));
        OK(kwr_camera_create(engine, in.scene, &camera, &in.camera));
        EDIT_LAYER(in.lighting, desc.mask = 2);
        CHECK_EQUAL(compare(engine, KWR_XRGB8888, STUDIO_WIDTH, STUDIO_HEIGHT), "seed", seed);
        OK(kwr_remove(engine, in.scene.id));
    }
}

Test(drawing, random_scenes_follow_their_changes) {
    const char *seeds = getenv("SEEDS");
    for (int seed = 0; seed < (seeds ? atoi(seeds) : 12); seed++) {
        kwr_random random = {kwr_mix(seed)};
        studio in = open_random_studio(&random);
        for (int frame = 0; frame < 20; frame++) {
            change_studio(&in, &random);
            CHECK_CLOSE(compare(engine, seed % 2 ? KWR_ARGB8888 : KWR_XRGB8888, STUDIO_WIDTH,
                                STUDIO_HEIGHT),
                        "seed and frame", seed * 100 + frame);
        }
        OK(kwr_remove(engine, in.scene.id));
    }
}

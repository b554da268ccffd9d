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

Test(drawing, lights_and_glows_go_behind_and_inside_a_filter_of_the_camera) {
    open_studio(0xffc08040);
    const studio in = open_studio(0);
    kwr_sprite_desc soft = KWR_SPRITE_DESC;
    soft.tileset = in.tileset, soft.tile = 3, soft.scroll_factor.x = KWR_ONE / 2;
    kwr_sprite lamp;
    OK(kwr_sprite_create(engine, in.batch, &soft, &lamp));
    EDIT_CAMERA(in.camera, desc.scroll = AT(-60, -30));

    for (int glows = 0; glows < 2; glows++) {
        kwr_layer layer;
        kwr_light_layer_desc night = KWR_LIGHT_LAYER_DESC;
        night.ambient = 0x203040;
        OK(kwr_light_layer_create(engine, in.scene, &night, &layer));
        if (glows) EDIT_LAYER(layer, desc.blend = KWR_BLEND_ADD);
        kwr_light_desc light = KWR_LIGHT_DESC;
        light.follow = lamp.id, light.radius = 20 * KWR_ONE, light.color = 0x804020;
        OK(kwr_light_create(engine, layer, &light, &(kwr_light){0}));
    }
    CHECK_CLOSE(compare(engine, KWR_XRGB8888, STUDIO_WIDTH, STUDIO_HEIGHT), "filters", 0);

    kwr_filter_desc sepia = KWR_FILTER_DESC;
    OK(kwr_filter_add_preset(engine, &sepia, KWR_PRESET_SEPIA, KWR_ONE));
    OK(kwr_filter_create(engine, in.camera.id, &sepia, &(kwr_filter){0}));
    CHECK_CLOSE(compare(engine, KWR_XRGB8888, STUDIO_WIDTH, STUDIO_HEIGHT), "filters", 1);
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

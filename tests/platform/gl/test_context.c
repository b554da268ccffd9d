/* Drivers that are old, small or failing. */
#include "tests/render/sprites/random_effects.h"

#include "platform/gl/api.h"
#include "tests/platform/gl/spy.h"

SPIED_SUITE(context);

Test(context, an_unusable_driver_is_refused_with_the_reason) {
    kwr_gl_reason why;
    static const char *const old[] = {"2.1 Mesa", "3.2.0", "OpenGL ES 2.0 r7p0", "OpenGL ES-CM 1.1",
                                      ""};
    for (size_t i = 0; i < KWR_COUNT(old); i++) {
        spy.version = old[i];
        CHECK(!kwr_gl_open(load_through_spy, &why));
        CHECK(strstr(why.text, "needs OpenGL 3.3 or OpenGL ES 3.0") && strstr(why.text, old[i]));
    }
    spy = (struct spy){.lacking = "glTexImage3D"};
    CHECK(!kwr_gl_open(load_through_spy, &why) && strstr(why.text, "lacks glTexImage3D"));
}

Test(context, a_lost_one_is_noticed_and_a_new_one_draws_the_same) {
    crowd made = make_crowd(engine);
    kwr_frame_desc frame = {sizeof frame, .area = {0, 0, WIDTH, HEIGHT}, .workers = 1};
    kwr_gl_reason why;
    add_image(made, noise_image(70, 50), 9, 9);
    OK(kwr_members_add(engine, made.layer, &(kwr_member_desc)KWR_MEMBER_DESC, 1));
    OK(kwr_gl_draw(headless.gl, engine, &frame));
    spy.error = GL_CONTEXT_LOST;
    FAILS(kwr_gl_draw(headless.gl, engine, &frame), KWR_ERR_REFUSED, "context was lost");
    CHECK(kwr_gl_is_broken(headless.gl));

    kwr_gl_abandon(headless.gl);
    headless.gl = NULL;
    kwr_headless_close(&headless);
    CHECK(kwr_headless_open(&headless, KWR_GL_EITHER, &why));
    difference found = compare(engine, KWR_XRGB8888, WIDTH, HEIGHT);
    CHECK(found.drawn > 2000);
    CHECK_CLOSE(found, "after the loss", 0);
}

Test(context, a_gpu_with_no_memory_is_an_error) {
    kwr_frame_desc frame = {sizeof frame, .area = {0, 0, WIDTH, HEIGHT}, .workers = 1};
    spy.error = GL_OUT_OF_MEMORY;
    FAILS(kwr_gl_draw(headless.gl, engine, &frame), KWR_ERR_MEMORY, "GPU is out of memory");
}

Test(context, images_frames_and_filters_may_be_larger_than_any_texture) {
    enum { WIDE = SPY_TEXTURE_SIDE + 300, HIGH = 12 };
    crowd made = make_crowd(engine);
    kwr_camera_desc camera = KWR_CAMERA_DESC;
    camera.viewport = (kwr_rect){0, 0, WIDE, HIGH};
    OK(kwr_camera_set(engine, made.camera, &camera));
    kwr_layer small = add_image(made, noise_image(30, 9), 2030, 1);
    CHECK_EQUAL(compare(engine, KWR_ARGB8888, WIDE, HIGH), "small", 0);
    /* This one makes the heap grow past its first layer, with the other in it. */
    kwr_layer large = add_image(made, noise_image(KWR_IMAGE_MAX_SIDE, 260), -14000, -250);
    CHANGE_LAYER(small, desc.z = 1);
    add_filter(large.id, of_type(KWR_FILTER_BLUR));
    difference found = compare(engine, KWR_ARGB8888, WIDE, HIGH);
    CHECK(found.drawn > WIDE * 9);
    CHECK_CLOSE(found, "large", 0);
    CHECK_EQ(spy.largest_texture_side, SPY_TEXTURE_SIDE);
}

Test(context, the_room_of_removed_images_is_used_again) {
    crowd made = make_crowd(engine);
    for (int i = 0; i < 60; i++) {
        kwr_image image = noise_image(200 + i, 200);
        kwr_layer layer = add_image(made, image, -i, 0);
        CHECK_EQUAL(compare(engine, KWR_ARGB8888, WIDTH, HEIGHT), "image", i);
        OK(kwr_remove(engine, i % 2 ? layer.id : image.id));
        if (i % 2) OK(kwr_remove(engine, image.id));
    }
    CHECK(spy.tallest_heap < 3 * 260 * 200 / SPY_TEXTURE_SIDE);
}

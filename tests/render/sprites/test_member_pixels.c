/* What members draw that a batch's sprites do not. */
#include "tests/render/sprites/picture.h"

#include <complex.h>
#include <math.h>

ENGINE_SUITE(member_pixels);

static picture got;

static crowd crowd_of_one_tile(const kwr_color *pixels, int side) {
    crowd made = make_crowd(engine);
    kwr_image_desc image = {sizeof image, .width = side, .height = side, .pixels = pixels};
    kwr_tileset_desc tileset = KWR_TILESET_DESC;
    kwr_sprite_layer_desc layer = KWR_SPRITE_LAYER_DESC;
    OK(kwr_image_create(engine, &image, &tileset.image));
    OK(kwr_tileset_create(engine, &tileset, &layer.tileset));
    OK(kwr_sprite_layer_create(engine, made.scene, &layer, &made.layer));
    return made;
}

static double complex point_at(double x, double y) { return x + y * I; }

static uint32_t pixel_of(crowd made, const kwr_member_desc *member, int x, int y) {
    OK(kwr_members_add(engine, made.layer, member, 1));
    render_picture(&got);
    OK(kwr_members_remove(engine, made.layer, 0, 1));
    return got.at[y][x];
}

Test(member_pixels, corners_mix_over_two_triangles_and_overshoot_brightens) {
    crowd made = crowd_of_one_tile(&(kwr_color){0xffc86428}, 1);
    kwr_member_desc member = KWR_MEMBER_DESC;
    member.origin = (kwr_vec){0, 0};
    member.alpha.base = KWR_ONE * 3 / 2;
    CHECK_EQ(pixel_of(made, &member, 0, 0), 0xffff963c);
    CHANGE_LAYER(made.layer, desc.alpha = 170);
    CHECK_EQ(pixel_of(made, &member, 0, 0), 0xffc86428);
    CHANGE_LAYER(made.layer, desc.alpha = 255);
    member.alpha.base = KWR_ONE;
    member.tint_blend.base = -KWR_ONE / 2;
    for (int i = 0; i < 4; i++) member.colors[i] = 0xffff00ff;
    CHECK_EQ(pixel_of(made, &member, 0, 0), 0xffc89628);
    member.alpha.base = KWR_ONE / 2;
    CHECK_EQ(pixel_of(made, &member, 0, 0) >> 24, 128);
    member.alpha.base = KWR_ONE;

    member.tint_blend.base = KWR_ONE;
    member.tint_mode = KWR_TINT_FILL;
    member.scale_x.base = member.scale_y.base = 50 * KWR_ONE;
    memcpy(member.colors, (kwr_color[]){0xff000000, 0xffc80000, 0xff00c800, 0xff0000c8}, 16);
    CHECK_EQ(pixel_of(made, &member, 40, 10), 0xff78002a);
    CHECK_EQ(got.at[40][10], 0xff00782a);
}

static double tinted_by_formula(kwr_tint_mode mode, double texel, double tint) {
    if (mode == KWR_TINT_MULTIPLY) return texel * tint;
    if (mode == KWR_TINT_FILL) return tint;
    if (mode == KWR_TINT_ADD) return texel + tint;
    if (mode == KWR_TINT_SCREEN) return 1 - (1 - texel) * (1 - tint);
    bool dark = (mode == KWR_TINT_OVERLAY ? texel : tint) < 0.5;
    return dark ? 2 * texel * tint : 1 - 2 * (1 - texel) * (1 - tint);
}

Test(member_pixels, values_out_of_range_are_cut_only_in_the_finished_pixel) {
    enum { SIDE = 32 };
    const kwr_color texel = 0x80c86428, left = 0xe0f04090, right = 0x6020c0e0;
    static const double alphas_and_blends[][2] = {{1.4, 1}, {1, -0.3}, {0.7, 1.3}, {1.8, 1.2}};
    crowd made = crowd_of_one_tile(&texel, 1);
    kwr_member_desc member = KWR_MEMBER_DESC;
    member.origin = (kwr_vec){0, 0};
    member.scale_x.base = member.scale_y.base = SIDE * KWR_ONE;
    memcpy(member.colors, (kwr_color[]){left, right, left, right}, 16);
    for (int round = 0; round < 4 * (KWR_TINT_HARD_LIGHT + 1); round++) {
        double alpha = alphas_and_blends[round % 4][0], blend = alphas_and_blends[round % 4][1];
        member.tint_mode = round / 4;
        member.alpha.base = lround(alpha * KWR_ONE);
        member.tint_blend.base = lround(blend * KWR_ONE);
        pixel_of(made, &member, 0, 0);
        for (int x = 0; x < SIDE; x++) {
            double mixed[4], share = (x + 0.5) / SIDE;
            for (int i = 0; i < 4; i++)
                mixed[i] =
                    ((left >> 8 * i & 255) * (1 - share) + (right >> 8 * i & 255) * share) / 255;
            double cover = (texel >> 24) * mixed[3] * alpha;
            for (int i = 0; i < 4; i++) {
                double level =
                    i == 3 ? 1
                           : tinted_by_formula(member.tint_mode, (texel >> 8 * i & 255) / 255.0,
                                               1 + (mixed[i] - 1) * blend);
                double wanted = fmin(fmax(level * cover, 0), 255);
                CHECK_THAT(fabs((got.at[5][x] >> 8 * i & 255) - wanted) <= 3,
                           "round %d, column %d: %08x, not %.0f in byte %d", round, x, got.at[5][x],
                           wanted, i);
            }
        }
    }
}

Test(member_pixels, a_turned_camera_rounds_each_corner) {
    enum { SIDE = 9 };
    kwr_color pixels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) pixels[i] = 0xff000001 + i;
    crowd made = crowd_of_one_tile(pixels, SIDE);
    kwr_camera_desc camera = KWR_CAMERA_DESC;
    OK(kwr_camera_get(engine, made.camera, &camera));
    camera.round_pixels = true;
    OK(kwr_camera_set(engine, made.camera, &camera));
    kwr_member_desc member = KWR_MEMBER_DESC;
    member.x.base = KWR_PIXELS(WIDTH / 2 + 3);
    member.y.base = KWR_PIXELS(HEIGHT / 2 - 2);
    for (int degrees = 1; degrees < 360; degrees += 7) {
        set_view(made.camera, 0, 0, 2 * KWR_ONE, KWR_DEGREES(degrees));
        pixel_of(made, &member, 0, 0);
        double complex at[4], turn = 2 * cexp(I * (degrees * M_PI / 180));
        for (int i = 0; i < 4; i++) {
            at[i] = point_at((i & 1) * SIDE - 1.5, (i >> 1) * SIDE - 6.5) * turn +
                    point_at(WIDTH, HEIGHT) / 2;
            at[i] = point_at(floor(creal(at[i]) + 0.5001), floor(cimag(at[i]) + 0.5001));
        }
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++) {
                double complex point = point_at(x + 0.5, y + 0.5) - at[0];
                double side = cimag(conj(at[3] - at[0]) * point);
                double complex across = side < 0 ? at[1] - at[0] : at[3] - at[2],
                               down = at[3] - at[0] - across;
                double area = cimag(conj(across) * down);
                double u = SIDE * cimag(conj(point) * down) / area,
                       v = SIDE * cimag(conj(across) * point) / area;
                int column = ceil(u - 1e-9) - 1, row = ceil(v - 1e-9) - 1;
                bool inside = column >= 0 && column < SIDE && row >= 0 && row < SIDE;
                CHECK_THAT(got.at[y][x] == (inside ? pixels[row * SIDE + column] : 0),
                           "%d degrees, pixel (%d, %d)", degrees, x, y);
            }
    }
}

Test(member_pixels, no_scale_draws_nothing_and_a_huge_one_fills_the_view) {
    crowd made = crowd_of_one_tile(&(kwr_color){0xffc86428}, 1);
    kwr_member_desc member = KWR_MEMBER_DESC;
    member.rotation.base = KWR_DEGREES(30);
    member.scale_x.base = 0;
    CHECK_EQ(pixel_of(made, &member, 0, 0), 0);
    member.scale_x.base = INT32_MAX;
    member.scale_y.base = -INT32_MAX;
    set_view(made.camera, 0, 0, KWR_ZOOM_MAX, 0);
    CHECK_EQ(pixel_of(made, &member, 0, 0), 0xffc86428);
    CHECK_EQ(got.at[HEIGHT - 1][WIDTH - 1], 0xffc86428);
}

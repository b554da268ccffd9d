/* Sources, blend modes, clips and transforms, against pictures that are worked out here. */
#include "studio.h"

#include <math.h>
#include <stdlib.h>

ENGINE_SUITE(styles);

static photo seen, wanted;

static bool holds(kwr_rect rect, int x, int y) {
    return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

static void develop(const studio *in, photo *out) {
    take_photo(out);
    OK(kwr_batch_clear(engine, in->batch));
}

static void check_photo(const char *what) {
    EACH_PIXEL(x, y)
    CHECK_THAT(seen.at[y][x] == wanted.at[y][x], "%s: %d, %d is %08x, not %08x", what, x, y,
               seen.at[y][x], wanted.at[y][x]);
}

/* The tile is 20x18, of which 12x10 from (3, 5) on were kept, and packed upright or turned. */
static kwr_color trimmed_at(int x, int y, bool turned) {
    if (!holds((kwr_rect){3, 5, 12, 10}, x, y)) return 0;
    return turned ? art_at(2 + 9 - (y - 5), 1 + x - 3) : art_at(2 + x - 3, 1 + y - 5);
}

Test(styles, a_source_is_a_part_of_the_tile_however_it_was_packed_or_is_flipped) {
    const studio in = open_studio(0);
    for (int way = 0; way < 32; way++) {
        const bool turned = way & 8;
        const int scale = way & 16 ? 2 : 1;
        kwr_tile_desc tile = {sizeof tile,
                              .image = in.image,
                              .width = 20,
                              .height = 18,
                              .trim_x = 3,
                              .trim_y = 5,
                              .source = {2, 1, turned ? 10 : 12, turned ? 12 : 10},
                              .turned = turned};
        kwr_sprite_desc sprite = KWR_SPRITE_DESC;
        kwr_tileset_desc atlas = {sizeof atlas, .tiles = &tile, .tile_count = 1};
        OK(kwr_tileset_create(engine, &atlas, &sprite.tileset));
        sprite.source = (kwr_rect){6, 2, 13, 9};
        sprite.position = AT(20, 10);
        sprite.scale = (kwr_vec){scale * KWR_ONE, scale * KWR_ONE};
        sprite.flip_x = way & 1;
        sprite.flip_y = way & 2;
        sprite.flip_diagonal = way & 4;
        OK(kwr_batch_add(engine, in.batch, &sprite, 1));
        develop(&in, &seen);

        const int width = way & 4 ? 9 : 13, height = way & 4 ? 13 : 9;
        EACH_PIXEL(x, y) {
            int u = (x - 20) / scale, v = (y - 10) / scale;
            if (way & 1) u = width - 1 - u;
            if (way & 2) v = height - 1 - v;
            wanted.at[y][x] = holds((kwr_rect){20, 10, width * scale, height * scale}, x, y)
                                  ? trimmed_at(6 + (way & 4 ? v : u), 2 + (way & 4 ? u : v), turned)
                                  : 0;
        }
        check_photo("a source");
    }
}

Test(styles, a_source_or_a_clip_with_no_width_shows_nothing) {
    const studio in = open_studio(0);
    kwr_sprite_desc sprites[2] = {KWR_SPRITE_DESC, KWR_SPRITE_DESC};
    sprites[0].tileset = sprites[1].tileset = in.tileset;
    sprites[0].source = sprites[1].clip = (kwr_rect){0, 0, 0, 8};
    OK(kwr_batch_add(engine, in.batch, sprites, 2));
    develop(&in, &seen);
    wanted = (photo){0};
    check_photo("nothing");
}

Test(styles, each_sprite_blends_in_its_own_mode) {
    const studio in = open_studio(0xff4080c0);
    for (int sort = KWR_SORT_NONE; sort <= KWR_SORT_Y; sort += KWR_SORT_Y) {
        EDIT_LAYER(in.batch, desc.sort = sort);
        for (int mode = 0; mode <= KWR_BLEND_ERASE; mode++) {
            kwr_sprite_desc sprite = KWR_SPRITE_DESC;
            sprite.tileset = in.tileset;
            sprite.tile = 3;
            sprite.blend = mode;
            sprite.position = AT(16 * mode, 0);
            OK(kwr_batch_add(engine, in.batch, &sprite, 1));
        }
        develop(&in, &seen);

        for (int i = 0; i < 5 * 16 * 16 * 3; i++) {
            const int mode = i / 768, x = i % 16, y = i / 16 % 16, shift = i / 256 % 3 * 8;
            const kwr_color texel = art_at(16 + x, 16 + y);
            const double a = (texel >> 24) / 255.0, s = (texel >> shift & 255) / 255.0 * a;
            const double d = (0x4080c0 >> shift & 255) / 255.0;
            const double results[] = {s + d * (1 - a), fmin(s + d, 1), s * d + d * (1 - a),
                                      s + d - s * d, d * (1 - a)};
            CHECK_THAT(fabs((seen.at[y][16 * mode + x] >> shift & 255) - 255 * results[mode]) < 1.6,
                       "mode %d at %d, %d", mode, x, y);
        }
    }
}

static void draw_a_bit_of_everything(const studio *in, kwr_rect clip, uint8_t alpha) {
    kwr_sprite_desc sprite = KWR_SPRITE_DESC;
    sprite.tileset = in->tileset;
    sprite.clip = clip;
    sprite.alpha = alpha;
    for (int i = 0; i < 12; i++) {
        sprite.position = AT(17 * (i % 6), 17 * (i / 6));
        sprite.rotation = i == 8 ? KWR_TURN / 4 : 0;
        sprite.origin.y = i == 8 ? KWR_ONE : 0;
        OK(kwr_batch_add(engine, in->batch, &sprite, 1));
    }

    kwr_text_desc text = KWR_TEXT_DESC;
    text.position = AT(2, 35);
    text.clip = clip;
    text.alpha = alpha;
    OK(kwr_batch_text(engine, in->batch, "Mind the low beam", &text));

    kwr_shape_desc shape = KWR_SHAPE_DESC;
    shape.clip =
        (kwr_box){AT(clip.x, 0).x, AT(clip.y, 0).x, AT(clip.width, 0).x, AT(clip.height, 0).x};
    shape.alpha = alpha;
    OK(kwr_batch_circle(engine, in->batch, AT(20, 60), KWR_PIXELS(12), &shape));
    shape.thickness = 2;
    OK(kwr_batch_rectangle(engine, in->batch,
                           (kwr_box){AT(40, 0).x, AT(50, 0).x, 20 << 16, 9 << 16}, &shape));
    OK(kwr_batch_line(engine, in->batch, (kwr_point[]){AT(65, 52), AT(90, 52)}, 2, &shape));
}

Test(styles, a_clip_leaves_the_same_pixels_inside_and_none_outside) {
    const studio in = open_studio(0);
    const kwr_rect clip = {13, 7, 58, 51}, none = {0};
    draw_a_bit_of_everything(&in, none, 255);
    develop(&in, &wanted);
    EACH_PIXEL(x, y)
    if (!holds(clip, x, y)) wanted.at[y][x] = 0;

    draw_a_bit_of_everything(&in, clip, 255);
    develop(&in, &seen);
    check_photo("each thing's own");

    /* The second is within the first, and a pop brings back what was pushed. */
    OK(kwr_batch_set_clip(engine, in.batch, &(kwr_box){13 << 16, 0, 500 << 16, 58 << 16}));
    OK(kwr_batch_push(engine, in.batch));
    OK(kwr_batch_set_clip(engine, in.batch, &(kwr_box){0, 0, 1 << 16, 1 << 16}));
    draw_a_bit_of_everything(&in, none, 255);
    OK(kwr_batch_set_clip(engine, in.batch, &(kwr_box){0, 7 << 16, 71 << 16, 500 << 16}));
    OK(kwr_batch_push(engine, in.batch));
    OK(kwr_batch_translate(engine, in.batch, AT(9, 9)));
    OK(kwr_batch_pop(engine, in.batch));
    draw_a_bit_of_everything(&in, none, 255);
    develop(&in, &seen);
    check_photo("the batch's");

    EDIT_LAYER(in.batch, desc.clip = clip);
    draw_a_bit_of_everything(&in, none, 255);
    develop(&in, &seen);
    check_photo("the layer's");
}

Test(styles, a_clipped_layer_hides_only_what_it_still_covers) {
    const studio in = open_studio(0xff0000ff);
    const kwr_rect clip = {13, 7, 30, 21};
    kwr_cell cells[8 * 8];
    for (int i = 0; i < 8 * 8; i++) cells[i] = 1;
    kwr_tile_layer_desc grid = {
        sizeof grid,   8, 8, .cell_width = 16, .cell_height = 16, .tileset = in.tileset,
        .cells = cells};
    kwr_layer layer;
    OK(kwr_tile_layer_create(engine, in.scene, &grid, &layer));
    EDIT_LAYER(layer, desc.clip = clip);
    EDIT_CAMERA(in.camera, desc.scroll = AT(5, 0));
    take_photo(&seen);
    EACH_PIXEL(x, y)
    wanted.at[y][x] = holds(clip, x, y) ? art_at((x + 5) % 16, y % 16) : 0xff0000ff;
    check_photo("tiles");
}

Test(styles, alpha_fades_text_and_shapes_as_it_does_sprites) {
    const studio in = open_studio(0);
    draw_a_bit_of_everything(&in, (kwr_rect){0}, 255);
    develop(&in, &wanted);
    for (int alpha = 0; alpha < 255; alpha += 100) {
        draw_a_bit_of_everything(&in, (kwr_rect){0}, alpha);
        develop(&in, &seen);
        EACH_PIXEL(x, y) CHECK_EQ(seen.at[y][x] >> 24, wanted.at[y][x] ? alpha : 0);
    }
}

Test(styles, a_transform_moves_turns_mirrors_and_scales_all_that_follows) {
    static photo plain;
    const studio in = open_studio(0);
    draw_a_bit_of_everything(&in, (kwr_rect){0}, 255);
    develop(&in, &plain);

    OK(kwr_batch_translate(engine, in.batch, AT(75, 0)));
    OK(kwr_batch_rotate(engine, in.batch, KWR_TURN / 4));
    draw_a_bit_of_everything(&in, (kwr_rect){0, 0, 60, 99}, 255);
    develop(&in, &seen);
    EACH_PIXEL(x, y) wanted.at[y][x] = x < 75 && y < 60 ? plain.at[74 - x][y] : 0;

    /* A brush of even width leans the same way on the layer, however the line is turned. */
    EACH_PIXEL(x, y)
    if (x < 26 && y > 62) seen.at[y][x] = 0;
    check_photo("a quarter turn");

    OK(kwr_batch_scale(engine, in.batch, (kwr_vec){-2 * KWR_ONE, 2 * KWR_ONE}));
    OK(kwr_batch_translate(engine, in.batch, AT(-51, -10)));
    kwr_point local;
    OK(kwr_batch_to_local(engine, in.batch, AT(2, 8), &local));
    CHECK(local.x == KWR_PIXELS(50) && local.y == KWR_PIXELS(14));
    draw_a_bit_of_everything(&in, (kwr_rect){0}, 255);
    develop(&in, &seen);
    EACH_PIXEL(x, y) wanted.at[y][x] = plain.at[10 + y / 2][50 - x / 2];
    check_photo("mirrored, at twice the size");
}

Test(styles, a_box_that_is_turned_has_the_pixels_whose_middles_are_in_it) {
    const studio in = open_studio(0);
    for (int way = 0; way < 12; way++) {
        const double angle = 0.3 + way * 0.55;
        const bool round = way & 1;
        kwr_shape_desc shape = KWR_SHAPE_DESC;
        shape.thickness = way & 2 ? 4 : 0;
        OK(kwr_batch_translate(engine, in.batch, AT(50, 37)));
        OK(kwr_batch_rotate(engine, in.batch, angle / (2 * M_PI) * KWR_TURN));
        OK((round ? kwr_batch_ellipse : kwr_batch_rectangle)(
            engine, in.batch, (kwr_box){-30 * KWR_ONE, -15 * KWR_ONE, 60 << 16, 30 << 16}, &shape));
        develop(&in, &seen);

        EACH_PIXEL(x, y) {
            const double u = (x - 49.5) * cos(angle) + (y - 36.5) * sin(angle);
            const double v = (y - 36.5) * cos(angle) - (x - 49.5) * sin(angle);
            const double outer = round ? hypot(u / 30, v / 15) : fmax(fabs(u / 30), fabs(v / 15));
            const double inner = round ? hypot(u / 26, v / 11) : fmax(fabs(u / 26), fabs(v / 11));
            if (fabs(outer - 1) < 0.003 || fabs(inner - 1) < 0.003) continue;
            CHECK_THAT(!seen.at[y][x] == (outer > 1 || (shape.thickness && inner < 1)),
                       "way %d at %d, %d", way, x, y);
        }
    }
}

static void stretch_and_turn(const studio *in, double scale_x, double scale_y, double turns) {
    OK(kwr_batch_translate(engine, in->batch, AT(50, 37)));
    OK(kwr_batch_scale(engine, in->batch, (kwr_vec){scale_x * KWR_ONE, scale_y * KWR_ONE}));
    OK(kwr_batch_rotate(engine, in->batch, turns * KWR_TURN));
}

Test(styles, a_shape_follows_a_turn_that_comes_before_an_uneven_scale) {
    const studio in = open_studio(0);
    for (int way = 0; way < 16; way++) {
        const double turns = way / 16.0 + (way % 4 ? 0.01 : 0), angle = 2 * M_PI * turns;
        const double scale_x = way % 3 ? 2 : -1.5, scale_y = way % 5 ? 0.5 : -0.75;
        const bool round = way & 1;
        stretch_and_turn(&in, scale_x, scale_y, turns / 2);
        OK(kwr_batch_rotate(engine, in.batch, turns / 2 * KWR_TURN));
        OK(kwr_batch_scale(engine, in.batch, (kwr_vec){KWR_ONE, 2 * KWR_ONE}));
        OK((round ? kwr_batch_ellipse : kwr_batch_rectangle)(
            engine, in.batch, (kwr_box){-16 * KWR_ONE, -16 * KWR_ONE, 32 << 16, 32 << 16},
            &(kwr_shape_desc)KWR_SHAPE_DESC));
        kwr_point local;
        OK(kwr_batch_to_local(engine, in.batch, (kwr_point){KWR_ONE / 2, KWR_ONE / 2}, &local));
        develop(&in, &seen);

        EACH_PIXEL(x, y) {
            const double across = (x - 49.5) / scale_x, down = (y - 36.5) / scale_y;
            const double u = across * cos(angle) + down * sin(angle);
            const double v = (down * cos(angle) - across * sin(angle)) / 2;
            if (!x && !y) CHECK(hypot(local.x / 65536.0 - u, local.y / 65536.0 - v) < 0.05);
            const double reach = (round ? hypot(u, v) : fmax(fabs(u), fabs(v))) / 16;
            if (fabs(reach - 1) < 0.003) continue;
            CHECK_THAT(!seen.at[y][x] == (reach > 1), "way %d at %d, %d", way, x, y);
        }
    }
}

Test(styles, a_sprite_at_a_quarter_turn_is_stretched_along_the_layers_axes) {
    const studio in = open_studio(0);
    for (int own = 0; own < 2; own++) {
        kwr_sprite_desc sprite = KWR_SPRITE_DESC;
        sprite.extent = (kwr_vec){10 * KWR_ONE, 20 * KWR_ONE};
        sprite.origin = (kwr_vec){0, 0};
        sprite.rotation = own ? KWR_TURN / 4 : 0;
        stretch_and_turn(&in, 2, 1, own ? 0 : 0.25);
        OK(kwr_batch_add(engine, in.batch, &sprite, 1));
        develop(&in, &seen);
        EACH_PIXEL(x, y)
        CHECK_THAT(!seen.at[y][x] == !holds((kwr_rect){10, 37, 40, 10}, x, y), "%d, %d", x, y);
    }
}

Test(styles, a_transform_is_in_states_and_its_mistakes_are_named) {
    const studio in = open_studio(0);
    FAILS(kwr_batch_pop(engine, in.batch), KWR_ERR_REFUSED, "no push");
    FAILS(kwr_batch_scale(engine, in.batch, (kwr_vec){300 * KWR_ONE, 1}), KWR_ERR_ARGUMENT,
          "scale");
    for (int i = 0; i < KWR_TRANSFORM_MAX_DEPTH; i++) {
        OK(kwr_batch_push(engine, in.batch));
        OK(kwr_batch_translate(engine, in.batch, AT(1, 0)));
    }
    FAILS(kwr_batch_push(engine, in.batch), KWR_ERR_LIMIT, "pop");

    saved_state state = save_state(engine);
    OK(kwr_batch_reset(engine, in.batch));
    OK(kwr_state_restore(engine, state.bytes, state.size));
    free(state.bytes);
    OK(kwr_batch_pop(engine, in.batch));
    OK(kwr_batch_rectangle(engine, in.batch, (kwr_box){0, 0, KWR_ONE, KWR_ONE},
                           &(kwr_shape_desc)KWR_SHAPE_DESC));
    develop(&in, &seen);
    CHECK_EQ(seen.at[0][KWR_TRANSFORM_MAX_DEPTH - 1], 0xffffffff);
}

Test(styles, a_text_object_looks_as_the_same_text_does_in_bulk) {
    const studio in = open_studio(0);
    kwr_text_desc desc = KWR_TEXT_DESC;
    kwr_text text;
    OK(kwr_text_create(engine, in.batch, "Old", &desc, &text));
    take_photo(&seen);

    desc.position = AT(50, 20);
    desc.origin.x = KWR_ONE / 2;
    desc.width = 60 * KWR_ONE;
    desc.shadow = 0xff203040;
    desc.alpha = 200;
    OK(kwr_text_set(engine, text, &desc));
    OK(kwr_text_set_string(engine, text, "The well has run dry."));
    desc.scale = -1;
    FAILS(kwr_text_set(engine, text, &desc), KWR_ERR_ARGUMENT, "scale");
    develop(&in, &seen);

    desc.scale = KWR_ONE;
    OK(kwr_remove(engine, text.id));
    OK(kwr_batch_text(engine, in.batch, "The well has run dry.", &desc));
    develop(&in, &wanted);
    check_photo("a text");
    CHECK(memcmp(&seen, &(photo){0}, sizeof seen) != 0);
}

Test(styles, a_text_object_shows_nothing_once_its_font_is_removed) {
    const studio in = open_studio(0);
    kwr_font_desc letters = KWR_FONT_DESC;
    letters.tileset = in.tileset;
    letters.line_height = 16;
    letters.glyphs = &(kwr_glyph){.code = 'a', .tile = 0, .advance = 16};
    letters.glyph_count = 1;
    kwr_text_desc desc = KWR_TEXT_DESC;
    OK(kwr_font_create(engine, &letters, &desc.font));
    OK(kwr_text_create(engine, in.batch, "a", &desc, &(kwr_text){0}));
    take_photo(&seen);
    CHECK(seen.at[4][4] != 0);

    OK(kwr_remove(engine, desc.font.id));
    take_photo(&seen);
    CHECK_EQ(seen.at[4][4], 0);
}

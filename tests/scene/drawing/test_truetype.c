#include "canvas.h"

#include <stdlib.h>

static void open_with_fonts(void) {
    open_canvas();
    OK(kwr_files_set_root(engine, SAMPLES "/fonts"));
}

TestSuite(truetype, .init = open_with_fonts, .fini = close_engine);

static kwr_text_desc style_of(const char *path, int size, bool smooth) {
    kwr_text_desc style = KWR_TEXT_DESC;
    OK(kwr_font_load_with(engine, path,
                          &(kwr_font_file_desc){sizeof(kwr_font_file_desc), size, smooth, NULL},
                          &style.font));
    return style;
}

static kwr_box measure(const char *text, const kwr_text_desc *style) {
    kwr_box box;
    OK(kwr_text_measure(engine, text, style, &box));
    return (kwr_box){0, 0, box.width / KWR_ONE, box.height / KWR_ONE};
}

Test(truetype, a_pixel_font_is_crisp_and_kerned_at_its_own_size_which_is_the_default) {
    for (int i = 0; i < 4; i++) {
        kwr_text_desc style = style_of(i / 2 ? "pixel.otf" : "pixel.ttf", i % 2 * 8, false);
        OK(kwr_batch_text(engine, canvas, "AV Sé", &style));
        CHECK_PICTURE(".#.#.#....##.##/#.##.#...#....#/####.#.....#.../#.#.#....##..#.");
        CHECK(measure("AV\nA", &style).width == 7 && measure("AV\nA", &style).height == 10);
    }
}

static bool has_soft_pixels(void) {
    develop();
    bool soft = false;
    for (int i = 0; i < SIDE * SIDE; i++) soft |= (screen[i / SIDE][i % SIDE] >> 24) % 255 != 0;
    return soft;
}

Test(truetype, only_a_smooth_font_has_soft_edges) {
    for (int smooth = 0; smooth < 2; smooth++) {
        kwr_text_desc style = style_of("pixel.ttf", 13, smooth);
        OK(kwr_batch_text(engine, canvas, "AS", &style));
        CHECK_EQ(has_soft_pixels(), smooth);
    }
}

static kwr_text_desc with_fallback(void) {
    kwr_font fonts[] = {style_of("pixel.ttf", 8, false).font,
                        style_of("japanese.ttf", 8, false).font};
    kwr_text_desc style = KWR_TEXT_DESC;
    OK(kwr_font_create(engine,
                       &(kwr_font_desc){sizeof(kwr_font_desc), .fonts = fonts, .font_count = 2},
                       &style.font));
    return style;
}

#define MIXED_TEXT "....#####..../.#....#....../#.#.#####..../###.#.#.#.#.#/#.#.#####.###"

Test(truetype, a_fallback_fills_in_on_the_same_baseline) {
    kwr_text_desc style = with_fallback();
    OK(kwr_batch_text(engine, canvas, "Aあ漢", &style));
    CHECK_PICTURE(MIXED_TEXT);
    CHECK_EQ(measure("A", &style).height, 6);
}

Test(truetype, text_on_a_layer_is_restored_in_an_engine_that_never_drew_it) {
    kwr_text_desc style = with_fallback();
    OK(kwr_batch_text(engine, canvas, "Aあ漢", &style));
    saved_state state = save_state(engine);
    close_engine();
    open_with_fonts();
    OK(kwr_state_restore(engine, state.bytes, state.size));
    CHECK_PICTURE(MIXED_TEXT);
    CHECK_EQ(measure("Aあ", &style).width, 10);
    free(state.bytes);
}

Test(truetype, a_font_of_20000_characters_costs_only_those_that_are_shown) {
    kwr_text_desc style = style_of("japanese.ttf", 32, false);
    size_t before = kwr_memory_used(engine);
    CHECK(before < 200000);
    OK(kwr_batch_text(engine, canvas, "一漢字龍", &style));
    CHECK(kwr_memory_used(engine) - before < 40000);
}

Test(truetype, a_file_cut_off_is_refused) {
    kwr_bytes file = contents_of("pixel.ttf");
    for (size_t size = 5; size + 8 < file.size; size += 7) {
        serve("a", file.data, size);
        FAILS(kwr_font_load(engine, "a", &(kwr_font){0}), KWR_ERR_FORMAT, "a: the font is cut off");
    }
}

/* The built-in font draws each of these as a box 6 pixels wide. */
static int first_line_of(const char *text, int room) {
    kwr_text_desc style = KWR_TEXT_DESC;
    style.width = room * 6 * KWR_ONE;
    return measure(text, &style).width / 6;
}

Test(truetype, japanese_breaks_between_characters_but_not_before_or_after_some) {
    CHECK_EQ(first_line_of("A あいうえおか", 5), 4); /* Not only at the space. */
    CHECK_EQ(first_line_of("あいうえ。か", 4), 3);
    CHECK_EQ(first_line_of("あいうきょか", 4), 3);
    CHECK_EQ(first_line_of("あいう「え」", 4), 3);
    CHECK_EQ(first_line_of("あいうABC", 4), 3);
    CHECK_EQ(first_line_of("가나다 라마바", 5), 3);
}

Test(truetype, the_built_in_font_has_latin_extended_a_greek_and_cyrillic) {
    static const uint32_t ranges[][2] = {{0x100, 0x17f}, {0x218, 0x21b}, {0x38e, 0x3a1},
                                         {0x3a3, 0x3ce}, {0x400, 0x45f}, {0x490, 0x491}};
    kwr_font_desc font = KWR_FONT_DESC;
    OK(kwr_font_get(engine, (kwr_font){0}, &font));
    const kwr_glyph *glyph = font.glyphs;
    for (size_t i = 0; i < KWR_COUNT(ranges); i++)
        for (uint32_t code = ranges[i][0]; code <= ranges[i][1]; code++) {
            while (glyph->code < code) glyph++;
            CHECK_THAT(glyph->code == code, "U+%04X is missing", code);
        }
}

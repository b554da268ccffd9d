#include "canvas.h"

#include <stdlib.h>

CANVAS_SUITE(text);

static kwr_text_desc style = KWR_TEXT_DESC;

static void say(const char *text) { OK(kwr_batch_text(engine, canvas, text, &style)); }

/* Each glyph is one pixel, so a picture of a text reads as the text. */
static void use_dots(void) {
    kwr_tileset_desc grid = KWR_TILESET_DESC;
    kwr_font_desc desc = KWR_FONT_DESC;
    grid.image = image_of("abcd/-?E.");
    grid.tile_width = grid.tile_height = 1;
    OK(kwr_tileset_create(engine, &grid, &desc.tileset));
    desc.characters = "abcé\n-?E ";
    OK(kwr_font_create(engine, &desc, &style.font));
}

Test(text, lines_break_and_wrap) {
    static const struct {
        int width;
        const char *text, *picture;
    } cases[] = {
        {0, "ab\r\n\nc é", "ab//c.d"},   {5, "ab ca bc", "ab.ca/bc"},
        {5, "ab   cab", "ab/cab"},       {3, "abcabca b", "abc/abc/a.b"},
        {5, "ab-cab", "ab-/cab"},        {4, "a b\u00a0ca", "a/b.ca"},
        {4, "  ab c\n c", "..ab/c/.c"},  {0, "a\tb\tc", "a...b...c"},
        {0, "\ufeffez\xff\xc3", "E???"},
    };
    use_dots();
    for (size_t i = 0; i < KWR_COUNT(cases); i++) {
        style.width = cases[i].width * KWR_ONE;
        say(cases[i].text);
        check_picture(cases[i].text, __LINE__, cases[i].picture);
    }
}

static void check_measure(const char *text, kwr_box wanted) {
    kwr_box got;
    OK(kwr_text_measure(engine, text, &style, &got));
    CHECK_THAT(!memcmp(&got, &wanted, sizeof got), "%g, %g, %gx%g", got.x / 65536.0,
               got.y / 65536.0, got.width / 65536.0, got.height / 65536.0);
}

Test(text, alignment_and_origin_place_the_lines_where_measuring_says) {
    use_dots();
    style.align = KWR_ALIGN_CENTER;
    say("a\nabcab\nab");
    CHECK_PICTURE("..a/abcab/.ab");
    style.align = KWR_ALIGN_RIGHT;
    style.width = 6 * KWR_ONE;
    say("abc abca");
    CHECK_PICTURE("...abc/..abca");
    check_measure("abc abca", box_of(2, 0, 4, 2));
    style.origin = (kwr_vec){KWR_ONE, KWR_ONE};
    style.position = (kwr_point){KWR_PIXELS(7), KWR_PIXELS(3)};
    say("abc abca");
    CHECK_PICTURE("/....abc/...abca");
    check_measure("", box_of(7, 2, 0, 1));
}

Test(text, scale_spacing_and_reveal) {
    use_dots();
    style.scale = 2 * KWR_ONE, style.letter_spacing = 1, style.line_spacing = 1;
    style.width = 7 * KWR_ONE;
    say("ab c");
    CHECK_PICTURE("aa..bb/aa..bb///cc/cc");
    check_measure("ab c", box_of(0, 0, 6, 6));
    style.scale = KWR_ONE, style.letter_spacing = style.line_spacing = 0, style.reveal = 5;
    say("ébc abcab");
    CHECK_PICTURE("dbc/a");
}

Test(text, the_built_in_font_draws_in_color_with_a_shadow) {
    style.color = 0xff000000 | 'x', style.shadow = 0xff000000 | 's';
    say("Tö");
    CHECK_PICTURE("//xxxxx.x..x/.sxsss.s..s/..xs...xx/..xs..x.sx/..xs..xs.xs/..xs..xs.xs/"
                  "..xs...xx.s/...s....ss");
}

Test(text, the_built_in_font_has_a_different_glyph_for_all_of_latin_1) {
    static uint64_t pictures[257];
    for (int code = 33; code <= 256; code++) {
        if ((code >= 127 && code <= 160) || code == 0xad) continue;
        style.position.y = KWR_PIXELS(2);
        say(code < 128 ? text_of("%c", code)
                       : text_of("%c%c", 0xc0 | code >> 6, 0x80 | (code & 63)));
        develop();
        /* The last is not in the font, and shows what a missing one would. */
        pictures[code] = kwr_hash(screen, sizeof screen, 0);
        for (int other = 33; other < code; other++)
            CHECK_THAT(pictures[other] != pictures[code], "%#x looks like %#x", code, other);
    }
}

static const char text_form[] =
    "\xef\xbb\xbfinfo face=\"A = B\" size=3\r\ncommon lineHeight=3 base=2 pages=2 packed=0\r\n"
    "page id=0 file=\"my page.bmp\"\r\npage id=1 file=\"two.bmp\"\r\nchars count=3\r\n"
    "char id=65   x=1 y=0 width=2 height=2 xoffset=1 yoffset=1 xadvance=4 page=0 chnl=15\r\n"
    "char id=9829 letter=\"\"\" x=0 y=0 width=1 height=1 xoffset=-1 yoffset=0 xadvance=2 page=1\r\n"
    "char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=1 page=0\r\n"
    "kerning first=65 second=65 amount=-2";

static const char xml_form[] =
    "<?xml version='1.0'?><font><info face=\"caf\xe9\"/><common lineHeight='3'/><pages>"
    "<page id='0' file='my page.bmp'/><page id='1' file='two.bmp'/></pages><chars>"
    "<char id='65' x='1' y='0' width='2' height='2' xoffset='1' yoffset='1' xadvance='4'/>"
    "<char id='9829' x='0' y='0' width='1' height='1' xoffset='-1' xadvance='2' page='1'/>"
    "<char id='32' x='0' y='0' width='0' height='0' xadvance='1'/></chars>"
    "<kernings><kerning first='65' second='65' amount='-2'/></kernings></font>";

static const char binary_form[] = "BMF\3"
                                  "\2\17\0\0\0\3\0\2\0\3\0\2\0\2\0\0\0\0\0\0"
                                  "\3\24\0\0\0my page.bmp\0two.bmp\0"
                                  "\4\74\0\0\0"
                                  "A\0\0\0\1\0\0\0\2\0\2\0\1\0\1\0\4\0\0\17"
                                  "e&\0\0\0\0\0\0\1\0\1\0\377\377\0\0\2\0\1\17"
                                  " \0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\17"
                                  "\5\12\0\0\0A\0\0\0A\0\0\0\376\377";

Test(text, a_bmfont_may_pad_its_numbers_and_name_no_page_or_be_told_one) {
    serve_text("b.fnt", "info face=\"a b\" charset= unicode=1\ncommon lineHeight = 2\n"
                        "char id= 65 x=  0 y= 0 width= 2 height= 1 xadvance=  3\n");
    serve_picture("b.png", "ab");
    serve_picture("c.bmp", "cd");
    OK(kwr_font_load(engine, "b.fnt", &style.font));
    OK(kwr_batch_text(engine, canvas, "A", &style));
    CHECK_PICTURE("ab");
    kwr_font_file_desc told = {.size = sizeof told, .image_path = "c.bmp"};
    OK(kwr_font_load_with(engine, "b.fnt", &told, &style.font));
    OK(kwr_batch_text(engine, canvas, "A", &style));
    CHECK_PICTURE("cd");
}

static kwr_status load_served(void) { return kwr_font_load(engine, "ui/a.fnt", &style.font); }

static kwr_status load(const char *file, size_t size) {
    if (kwr_exists(engine, style.font.id)) OK(kwr_remove(engine, style.font.id));
    serve_picture("ui/my page.bmp", "zab/zcd");
    serve_picture("ui/two.bmp", "h");
    serve("ui/a.fnt", file, size ? size : strlen(file));
    return load_served();
}

Test(text, the_three_forms_of_bmfont_draw_alike) {
    const char *const forms[] = {text_form, xml_form, binary_form};
    for (int i = 0; i < 3; i++) {
        OK(load(forms[i], i == 2 ? sizeof binary_form - 1 : 0));
        say("AA ♥\nA");
        CHECK_PICTURE("......h/.abab/.cdcd//.ab/.cd");
        OK(kwr_remove(engine, style.font.id));
        check_running_out_of_memory(load_served);
    }
}

Test(text, a_page_of_greys_on_black_is_coverage) {
    serve_picture("grey.bmp", "#./.#");
    serve_text("a.fnt", "common lineHeight=2\npage file=grey.bmp\n"
                        "char id=-1 x=0 y=0 width=2 height=2 xadvance=2");
    OK(kwr_font_load(engine, "a.fnt", &style.font));
    say("ab");
    CHECK_PICTURE("#.#/.#.#");
}

#define START "common lineHeight=3\r\npage file=two.bmp\r\n"

Test(text, mistakes_are_named) {
    FAILS(load("hello", 0), KWR_ERR_FORMAT, "ui/a.fnt: not a BMFont file");
    FAILS(load(START "char id=65 x=0 y=0 width=2 height=1 xadvance=1", 0), KWR_ERR_FORMAT,
          "ui/a.fnt:3: character 65 lies outside its 1x1 page");
    FAILS(load(START "char id=65 x=0 y=0 width=1 height=1 xadvance=1 page=1", 0), KWR_ERR_FORMAT,
          "page 1, which is not given");
    FAILS(load(START "char id=65 x=zero", 0), KWR_ERR_FORMAT, ":3: x must be a whole number");
    FAILS(load("page file=gone.png", 0), KWR_ERR_FILE, "ui/a.fnt:1: ui/gone.png: no such file");
    FAILS(load("common lineHeight=3 packed=1", 0), KWR_ERR_FORMAT, "packed");
    FAILS(load(xml_form, sizeof xml_form - 9), KWR_ERR_FORMAT, "not valid XML");
    FAILS(load(binary_form, sizeof binary_form - 2), KWR_ERR_FORMAT, "cut off");
    static char endless[KWR_TEXT_MAX_BYTES + 2];
    memset(endless, 'a', sizeof endless - 1);
    FAILS(kwr_batch_text(engine, canvas, endless, &style), KWR_ERR_LIMIT, "65536 bytes");
}

Test(text, fonts_of_every_origin_come_back_with_a_state) {
    kwr_font fonts[3] = {0};
    OK(load(text_form, 0));
    fonts[1] = style.font;
    use_dots();
    fonts[2] = style.font;
    for (int i = 0; i < 3; i++) style.font = fonts[i], say("AbA");
    saved_state state = save_state(engine);
    develop();
    uint64_t before = kwr_hash(screen, sizeof screen, 0);
    kwr_font_desc built_in = KWR_FONT_DESC;
    OK(kwr_font_get(engine, fonts[0], &built_in));
    fonts[0].id = built_in.tileset.id;
    for (int i = 0; i < 3; i++) OK(kwr_remove(engine, fonts[i].id));
    OK(kwr_state_restore(engine, state.bytes, state.size));
    develop();
    CHECK_EQ(kwr_hash(screen, sizeof screen, 0), before);
    say("abc");
    CHECK_PICTURE("abc");
    free(state.bytes);
}

/* Writes core/scene/text/builtin_sheet.c, the built-in font as constants: `make builtin-font`. It
 * draws each letter in a cell, adds the accented ones, and sets the cells side by side in strips.
 */
#include "base/number.h"
#include "base/text.h"
#include "scene/text/builtin_sheet.h"
#include "tools/font/letters.h"

#include <stdio.h>
#include <stdlib.h>

/* A cell has room for an accent and a gap above a capital. */
enum { HEADROOM = 3, CELL_WIDTH = 9, CELL_HEIGHT = HEADROOM + KWR_LETTER_ROWS };
enum { SMALL_LETTER_DROP = 2, SPACE_WIDTH = 3, MAX_GLYPHS = 544, CAPITAL_ROWS = 7 };

/* The first of the tiles, and of the glyphs by code. */
enum { ASCII_COUNT = '~' - ' ' + 1 };

_Static_assert((int)CELL_HEIGHT == (int)KWR_SHEET_TILE_HEIGHT, "see builtin_sheet.h");

typedef struct accent {
    const char *pairs; /* Each accented letter, then its base. */
    /* Two rows, for a letter of an odd and of an even width. */
    const char *odd, *even;
    bool below;
} accent;

/* clang-format off */
static const accent accents[] = {
    {"ÀAÈEÌIÒOÙUàaèeìıòoùu",         ".#..." "..#..",  ".#.." "..#.", false},
    {"ÁAÉEÍIÓOÚUÝYáaéeíıóoúuýy",     "...#." "..#..",  "..#." ".#..", false},
    {"ÂAÊEÎIÔOÛUâaêeîıôoûu",         "..#.." ".#.#.",  ".##." "#..#", false},
    {"ÃAÑNÕOãañnõo",                 ".##.#" "#..#.",  ".#.#" "#.#.", false},
    {"ÄAËEÏIÖOÜUŸYäaëeïıöoüuÿy",     "....." ".#.#.",  "...." "#..#", false},
    {"ÅAåa",                 "..#.." ".#.#." "..#..",  ".##." "#..#" ".##.", false},
    {0},
};

static const accent accents_of_alphabets[] = {
    {"ĀAĒEĪIŌOŪUāaēeīıōoūu",         "....." ".###.",  "...." "####", false},
    {"ĂAĔEĞGĬIŎOŬUăaĕeğgĭıŏoŭu"
     "ЙИйиЎУўy",                     ".#.#." ".###.",  "#..#" "####", false},
    {"ĆCĹLŃNŔRŚSŹZćcĺlńnŕrśsźz"
     "ΆAΈEΉHΊIΌOΎYΏΩάαέεήηίιόoύυώω"
     "ЃΓЌKѓгќκ",                     "...#." "..#..",  "..#." ".#..", false},
    {"ЀEЍИѐeѝи",                     ".#..." "..#..",  ".#.." "..#.", false},
    {"ĈCĜGĤHĴJŜSŴWŶY"
     "ĉcĝgĥhĵȷŝsŵwŷy",               "..#.." ".#.#.",  ".##." "#..#", false},
    {"ČCĎDĚEŇNŘRŠSŤTŽZčcěeňnřršsžz", ".#.#." "..#..",  "#..#" ".##.", false},
    {"ĊCĖEĠGİIŻZċcėeġgżz",           "....." "..#..",  "...." ".##.", false},
    {"ĨIŨUĩıũu",                     ".##.#" "#..#.",  ".#.#" "#.#.", false},
    {"ŐOŰUőoűu",                     "..#.#" ".#.#.",  ".#.#" "#.#.", false},
    {"ϊιϋυ",                         "....." ".#.#.",  "...." "#..#", false},
    {"ΐιΰυ",                         "..#.." ".#.#.",  "..#." "#..#", false},
    {"ŮUůu",                 "..#.." ".#.#." "..#..",  ".##." "#..#" ".##.", false},
    {"ģg",                           "..#.." ".##..",  "..#." ".##.", false},
    {"ĄAĘEĮIŲUąaęeįiųu",             "..#.." "..##.",  "..#." "..##", true},
    {"ŞSŢTşsţt",                     "..#.." ".##..",  "..#." ".##.", true},
    {"ĢGĶKĻLŅNŖRȘSȚTķkļlņnŗrșsțt",   "....." "..#..",  "...." ".#..", true},
    {0},
};
/* clang-format on */

/* Each letter, then the one that it looks like. */
static const char lookalikes[] = "ĐÐĸκΑAΒBΕEΖZΗHΙIΚKΜMΝNΟOΡPΤTΥYΧXΪÏΫŸμµνvοo\u037e;\u0387·΄´"
                                 "АAВBГΓЕEЁËЅSІIЇÏЈJКKМMНHОOПΠРPСCТTФΦХX"
                                 "аaеeёëѕsіiїïјjкκоoрpсcуyхxћħ";

/* Cells and tiles are in the order of `glyphs`. */
typedef struct sheet {
    uint8_t cells[MAX_GLYPHS][CELL_HEIGHT][CELL_WIDTH];
    kwr_glyph glyphs[MAX_GLYPHS];
    kwr_sheet_tile tiles[MAX_GLYPHS];
    uint8_t pixels[UINT8_MAX * CELL_HEIGHT][KWR_SHEET_WIDTH];
    uint32_t count, tile_count; /* The glyphs past the tiles borrow one. */
} sheet;

static uint32_t add_glyph(sheet *font, uint32_t code, int32_t width) {
    uint32_t index = font->count++;
    font->glyphs[index] = (kwr_glyph){code, code == ' ' ? KWR_NO_TILE : index, width + 1};
    font->tiles[index].width = (uint8_t)width;
    return index;
}

static void add_strip(sheet *font, const kwr_letter_strip *strip) {
    size_t pitch = kwr_text_length(strip->rows) / KWR_LETTER_ROWS;
    const char *art = strip->rows;
    for (const char *next = strip->characters; *next;) {
        int32_t width = 0;
        while (art[width] != ' ') width++;
        uint32_t index = add_glyph(font, kwr_next_character(&next), width);
        for (size_t y = 0; y < KWR_LETTER_ROWS; y++)
            for (int32_t x = 0; x < width; x++)
                font->cells[index][HEADROOM + y][x] = (art + y * pitch)[x] == '#';
        art += width + 1;
    }
}

static uint32_t index_of(const sheet *font, uint32_t code) {
    uint32_t index = 0;
    while (font->glyphs[index].code != code) index++;
    return index;
}

static bool is_tall(const sheet *font, uint32_t index) {
    for (int x = 0; x < CELL_WIDTH; x++)
        if (font->cells[index][HEADROOM][x]) return true;
    return false;
}

static void add_accented(sheet *font, const accent *mark, uint32_t code, uint32_t base) {
    int32_t width = font->tiles[base].width, mark_width = width % 2 ? 5 : 4;
    uint32_t index = add_glyph(font, code, width);
    memcpy(font->cells[index], font->cells[base], sizeof font->cells[base]);
    const char *art = width % 2 ? mark->odd : mark->even;
    int32_t rows = (int32_t)kwr_text_length(art) / mark_width;
    int32_t top = mark->below           ? HEADROOM + CAPITAL_ROWS
                  : is_tall(font, base) ? 0
                                        : SMALL_LETTER_DROP + 2 - rows;
    for (int32_t i = 0; art[i]; i++) {
        int32_t x = kwr_clamp((width - mark_width) / 2 + i % mark_width, 0, width - 1);
        if (art[i] == '#') font->cells[index][top + i / mark_width][x] = 1;
    }
}

static void add_letters(sheet *font, const kwr_letter_strip *strip, const accent *mark) {
    for (; strip->rows; strip++) add_strip(font, strip);
    for (; mark->pairs; mark++)
        for (const char *next = mark->pairs; *next;) {
            uint32_t code = kwr_next_character(&next);
            add_accented(font, mark, code, index_of(font, kwr_next_character(&next)));
        }
}

/* States hold the tiles of text that was drawn, so new letters go after all the others. */
static void draw_sheet(sheet *font) {
    add_glyph(font, ' ', SPACE_WIDTH);
    add_letters(font, kwr_builtin_letters, accents);
    add_letters(font, kwr_builtin_alphabets, accents_of_alphabets);
    font->tile_count = font->count;
    for (const char *next = lookalikes; *next;) {
        uint32_t code = kwr_next_character(&next);
        kwr_glyph like = font->glyphs[index_of(font, kwr_next_character(&next))];
        font->glyphs[font->count++] = (kwr_glyph){code, like.tile, like.advance};
    }
}

/* What is not ASCII starts a strip, so that a build can leave it out. */
static void set_in_strips(sheet *font) {
    int x = 0, strip = 0;
    for (uint32_t i = 0; i < font->tile_count; i++) {
        kwr_sheet_tile *tile = &font->tiles[i];
        if (x + tile->width > KWR_SHEET_WIDTH || i == ASCII_COUNT) x = 0, strip++;
        tile->x = (uint8_t)x;
        tile->strip = (uint8_t)strip;
        for (int y = 0; y < CELL_HEIGHT; y++)
            memcpy(&font->pixels[strip * CELL_HEIGHT + y][x], font->cells[i][y], tile->width);
        x += tile->width;
    }
}

static void print_word(const sheet *font, uint32_t index) {
    enum { WORDS_A_ROW = KWR_SHEET_WIDTH / 32 };
    const uint8_t *pixels = &font->pixels[index / WORDS_A_ROW][index % WORDS_A_ROW * 32];
    unsigned word = 0;
    for (int i = 0; i < 32; i++) word = word << 1 | pixels[i];
    printf("BITS(0x%08x),", word);
}

static void print_tile(const sheet *font, uint32_t index) {
    kwr_sheet_tile tile = font->tiles[index];
    printf("{%d, %d, %d},", tile.x, tile.strip, tile.width);
}

static void print_glyph(const sheet *font, uint32_t index) {
    kwr_glyph glyph = font->glyphs[index];
    if (glyph.tile == KWR_NO_TILE)
        printf("{%u, KWR_NO_TILE, %d},", (unsigned)glyph.code, (int)glyph.advance);
    else printf("{%u, %u, %d},", (unsigned)glyph.code, (unsigned)glyph.tile, (int)glyph.advance);
}

static void print_array(const sheet *font, const char *head, void (*print)(const sheet *, uint32_t),
                        uint32_t ascii_count, uint32_t count, uint32_t on_a_line) {
    printf("\nstatic const %s[] = {", head);
    for (uint32_t i = 0; i < count; i++) {
        if (i == ascii_count) printf("\n#ifndef KWR_ASCII_FONT");
        printf((i < ascii_count ? i : i - ascii_count) % on_a_line ? " " : "\n    ");
        print(font, i);
    }
    printf("\n#endif\n};\n");
}

static int by_code(const void *a, const void *b) {
    return (int)((const kwr_glyph *)a)->code - (int)((const kwr_glyph *)b)->code;
}

int main(void) {
    enum { WORDS_A_STRIP = CELL_HEIGHT * KWR_SHEET_WIDTH / 32 };
    static sheet font;
    draw_sheet(&font);
    set_in_strips(&font);
    for (uint32_t i = 0; i < ASCII_COUNT; i++) {
        if (font.glyphs[i].code <= '~') continue;
        fputs("the letters of ASCII must come first\n", stderr);
        return 1;
    }
    qsort(font.glyphs, font.count, sizeof *font.glyphs, by_code);

    printf("/* Made by `make builtin-font` from the letters in tools/font. Do not edit it. */\n"
           "#include \"scene/text/builtin_sheet.h\"\n\n"
           "/* clang-format off */\n"
           "/* A byte for each bit of a word, from the highest. */\n"
           "#define FOUR(bits) (bits) >> 3 & 1, (bits) >> 2 & 1, (bits) >> 1 & 1, (bits) & 1\n"
           "#define EIGHT(bits) FOUR((bits) >> 4), FOUR(bits)\n"
           "#define BITS(word) EIGHT((word) >> 24), EIGHT((word) >> 16), EIGHT((word) >> 8), "
           "EIGHT(word)\n");
    print_array(&font, "uint8_t pixels", print_word, font.tiles[ASCII_COUNT].strip * WORDS_A_STRIP,
                (font.tiles[font.tile_count - 1].strip + 1U) * WORDS_A_STRIP, KWR_SHEET_WIDTH / 32);
    print_array(&font, "kwr_sheet_tile tiles", print_tile, ASCII_COUNT, font.tile_count, 7);
    print_array(&font, "kwr_glyph glyphs", print_glyph, ASCII_COUNT, font.count, 6);
    printf("\nconst kwr_font_sheet kwr_builtin_sheet = {\n"
           "    pixels, tiles, glyphs, sizeof pixels / KWR_SHEET_WIDTH, KWR_COUNT(tiles), "
           "KWR_COUNT(glyphs)};\n"
           "/* clang-format on */\n");
    return fflush(stdout) != 0;
}

/* Makes the built-in font from its letters, adding the accented ones. */
#include "scene/text/builtin_font.h"

#include "base/asset.h"
#include "base/text.h"
#include "scene/text/font.h"

/* A cell has room for an accent and a gap above a capital. The accent's top row overhangs the line.
 */
enum { HEADROOM = 3, CELL_WIDTH = 9, CELL_HEIGHT = HEADROOM + KWR_LETTER_ROWS, OVERHANG = 1 };
enum { SMALL_LETTER_DROP = 2, SPACE_WIDTH = 3, MAX_GLYPHS = 544, CAPITAL_ROWS = 7 };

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

/* The image is one column of cells, in the order of `glyphs`. */
typedef struct sheet {
    uint8_t cells[MAX_GLYPHS][CELL_HEIGHT][CELL_WIDTH];
    kwr_glyph glyphs[MAX_GLYPHS];
    kwr_tile_desc tiles[MAX_GLYPHS];
    uint32_t count, tile_count; /* The glyphs past the tiles borrow one. */
} sheet;

static uint32_t add_glyph(sheet *font, uint32_t code, int32_t width) {
    uint32_t index = font->count++;
    font->glyphs[index] = (kwr_glyph){code, code == ' ' ? KWR_NO_TILE : index, width + 1};
    font->tiles[index] = (kwr_tile_desc)KWR_TILE_DESC;
    font->tiles[index].id = index;
    font->tiles[index].source = (kwr_rect){0, (int32_t)index * CELL_HEIGHT, width, CELL_HEIGHT};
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
    int32_t width = font->tiles[base].source.width, mark_width = width % 2 ? 5 : 4;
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

static kwr_status create_font(kwr_engine *engine, const sheet *font, kwr_font *out) {
    static const kwr_color colors[] = {0, 0xffffffff};
    kwr_image_desc image = KWR_IMAGE_DESC;
    image.format = KWR_IMAGE_INDEXED;
    image.width = CELL_WIDTH;
    image.height = (int32_t)font->tile_count * CELL_HEIGHT;
    image.pixels = font->cells;
    image.colors = colors;
    image.color_count = KWR_COUNT(colors);

    kwr_tileset_desc tileset = KWR_TILESET_DESC;
    KWR_TRY(kwr_image_create(engine, &image, &tileset.image));
    tileset.tiles = font->tiles;
    tileset.tile_count = font->tile_count;
    tileset.offset_y = -OVERHANG;

    kwr_font_desc desc = KWR_FONT_DESC;
    KWR_TRY(kwr_tileset_create(engine, &tileset, &desc.tileset));
    desc.line_height = CELL_HEIGHT - OVERHANG;
    desc.baseline = HEADROOM + CAPITAL_ROWS - OVERHANG;
    desc.glyphs = font->glyphs;
    desc.glyph_count = font->count;
    return kwr_font_create(engine, &desc, out);
}

static kwr_status build_font(kwr_engine *engine, const kwr_asset_name *name, void *context,
                             kwr_id *result) {
    (void)name, (void)context;
    sheet *font = kwr_alloc(engine, 1, sizeof *font);
    if (!font) return KWR_ERR_MEMORY;
    draw_sheet(font);
    kwr_font made = {0};
    kwr_status status = create_font(engine, font, &made);
    kwr_free(engine, font);
    *result = made.id;
    return status;
}

kwr_status kwr_builtin_font(kwr_engine *engine, kwr_font *out) {
    const kwr_asset_name name = {KWR_KIND_FONT, KWR_BUILTIN_FONT_VARIANT, "the built-in font"};
    return kwr_asset_load(engine, &name, build_font, NULL, &out->id);
}

kwr_status kwr_builtin_font_fetch(kwr_engine *engine, const kwr_asset_name *name) {
    if (name->kind == KWR_KIND_FONT && name->variant == KWR_BUILTIN_FONT_VARIANT)
        return kwr_asset_load(engine, name, build_font, NULL, &(kwr_id){0});
    return kwr_fail(engine, KWR_ERR_FILE, "the state needs %s, which is not loaded", name->path);
}

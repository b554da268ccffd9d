/* Picks a font's glyphs, packs their pixels into one image, and makes a font of that with the
 * ordinary calls. A glyph's tile in it is its code. */
#include "base/sort.h"
#include "scene/art/tileset.h"
#include "scene/text/font.h"
#include "tools/kawara/export/flatten.h"

typedef struct flattening {
    kwr_engine *engine;
    kwr_font_object *font;
    kwr_table picked; /* The font's own glyphs, by code. */
    KWR_ARRAY(kwr_glyph) glyphs;
    KWR_ARRAY(kwr_kerning) kernings;
    KWR_ARRAY(kwr_tile_desc) tiles; /* Of the font's own images, until they are packed. */
    kwr_keyed *order;               /* Of the tiles, the tallest first. */
    void *pixels;
} flattening;

static kwr_status add_tile(flattening *work, const kwr_glyph *glyph) {
    kwr_font_object *font = work->font;
    kwr_tileset tileset = font->tileset;
    kwr_tileset_desc set = KWR_TILESET_DESC;
    kwr_tile_desc tile = KWR_TILE_DESC;
    if (font->maker) KWR_TRY(font->maker->tileset(work->engine, font, glyph->tile, &tileset));
    KWR_TRY(kwr_tileset_get(work->engine, tileset, &set));
    KWR_TRY(kwr_tileset_tile(work->engine, tileset, glyph->tile, &tile));
    if (!KWR_RESERVE(work->engine, work->tiles, 1)) return KWR_ERR_MEMORY;

    tile.id = glyph->code;
    tile.name = NULL;
    tile.offset_x += set.offset_x;
    tile.offset_y += set.offset_y;
    work->tiles.items[work->tiles.count++] = tile;
    return KWR_OK;
}

/* Does nothing if it is picked already, or the font lacks it. */
static kwr_status pick(flattening *work, uint32_t code) {
    if (kwr_table_get(&work->picked, code)) return KWR_OK;
    const kwr_glyph *glyph = kwr_font_glyph(work->font, code);
    if (work->font->maker)
        KWR_TRY(work->font->maker->glyph(work->engine, work->font, code, &glyph));
    if (!glyph) return KWR_OK;

    if (!kwr_table_reserve(work->engine, &work->picked, 1) ||
        !KWR_RESERVE(work->engine, work->glyphs, 1))
        return KWR_ERR_MEMORY;
    kwr_table_put(&work->picked, code, (void *)(uintptr_t)glyph);
    bool blank = glyph->tile == KWR_NO_TILE;
    work->glyphs.items[work->glyphs.count++] =
        (kwr_glyph){code, blank ? KWR_NO_TILE : code, glyph->advance};
    return blank ? KWR_OK : add_tile(work, glyph);
}

static kwr_status pick_characters(flattening *work, const char *characters) {
    for (const char *next = characters; *next;) {
        const char *start = next;
        uint32_t code = kwr_next_character(&next);
        KWR_TRY(pick(work, code));
        /* Text falls back on capitals. */
        if (code >= 'a' && code <= 'z' && !kwr_table_get(&work->picked, code))
            KWR_TRY(pick(work, code -= 32));
        if (code > ' ' && !kwr_table_get(&work->picked, code))
            kwr_log(work->engine, KWR_LOG_WARNING, "the font has no \"%.*s\"", (int)(next - start),
                    start);
    }
    return KWR_OK;
}

static kwr_status pick_all(flattening *work, const char *characters) {
    if (characters) KWR_TRY(pick_characters(work, characters));
    for (uint32_t i = 0; !characters && i < work->font->glyphs.count; i++)
        KWR_TRY(pick(work, work->font->glyphs.items[i].code));
    for (uint32_t code = ' '; !characters && code <= 0xff; code++) KWR_TRY(pick(work, code));

    /* What stands for a tab, and for any other character. */
    KWR_TRY(pick(work, ' '));
    KWR_TRY(pick(work, '?'));
    KWR_TRY(pick(work, KWR_REPLACEMENT_CHARACTER));
    if (work->tiles.count) return KWR_OK;
    return kwr_fail(work->engine, KWR_ERR_MISSING,
                    "the font has none of the characters: name some that it has with --characters");
}

static kwr_status add_kerning(flattening *work, kwr_kerning pair) {
    if (!pair.amount || !kwr_table_get(&work->picked, pair.first) ||
        !kwr_table_get(&work->picked, pair.second))
        return KWR_OK;
    if (!KWR_RESERVE(work->engine, work->kernings, 1)) return KWR_ERR_MEMORY;
    work->kernings.items[work->kernings.count++] = pair;
    return KWR_OK;
}

static kwr_status list_kernings(flattening *work) {
    kwr_font_object *font = work->font;
    for (uint32_t i = 0; i < font->kernings.count; i++)
        KWR_TRY(add_kerning(work, font->kernings.items[i]));

    for (uint32_t i = 0; font->maker && i < work->glyphs.count; i++) {
        const kwr_glyph *first = kwr_table_get(&work->picked, work->glyphs.items[i].code);
        for (uint32_t j = 0; j < work->glyphs.count; j++) {
            const kwr_glyph *second = kwr_table_get(&work->picked, work->glyphs.items[j].code);
            int32_t amount = font->maker->kerning(work->engine, font, first, second);
            KWR_TRY(add_kerning(work, (kwr_kerning){first->code, second->code, amount}));
        }
    }
    return KWR_OK;
}

static kwr_status find_image(const flattening *work, uint32_t tile, const kwr_image_object **out) {
    *out = kwr_object_find(work->engine, work->tiles.items[tile].image.id, KWR_KIND_IMAGE);
    return *out ? KWR_OK : KWR_ERR_HANDLE;
}

/* The sheet is about square, and indexed if all the glyphs have one palette. */
static kwr_status choose_form(const flattening *work, kwr_image_desc *sheet) {
    const kwr_image_object *first = NULL, *image = NULL;
    KWR_TRY(find_image(work, 0, &first));
    bool indexed = true;
    uint64_t area = 0;
    for (uint32_t i = 0; i < work->tiles.count; i++) {
        kwr_rect source = work->tiles.items[i].source;
        KWR_TRY(find_image(work, i, &image));
        indexed =
            indexed && image->colors && !memcmp(image->colors, first->colors, sizeof(kwr_colors));
        area += (uint64_t)source.width * (uint64_t)source.height;
        sheet->width = kwr_max(sheet->width, source.width);
    }

    sheet->width = kwr_max(sheet->width, (int32_t)kwr_square_root(area));
    sheet->format = indexed ? KWR_IMAGE_INDEXED : KWR_IMAGE_PREMULTIPLIED;
    sheet->colors = indexed ? first->colors->straight : NULL;
    sheet->color_count = indexed ? first->color_count : 0;
    return KWR_OK;
}

/* Moves `place` on to where the next tile goes, in rows that are as tall as their first tile. */
static void place_next(kwr_rect *place, kwr_rect source, kwr_image_desc *sheet) {
    place->x += place->width;
    if (place->x + source.width > sheet->width) place->x = 0, place->y = sheet->height;
    place->width = source.width;
    place->height = source.height;
    sheet->height = kwr_max(sheet->height, place->y + source.height);
}

static void copy_tile(const kwr_image_object *image, kwr_rect from, const kwr_image_desc *sheet,
                      void *pixels, kwr_rect to) {
    for (int32_t y = 0; y < to.height; y++) {
        const void *row = kwr_image_at(image, from.x, from.y + y);
        size_t at = (size_t)(to.y + y) * (size_t)sheet->width + (size_t)to.x,
               count = (size_t)to.width;
        if (sheet->colors) memcpy((uint8_t *)pixels + at, row, count);
        else if (!image->colors) memcpy((uint32_t *)pixels + at, row, count * sizeof(uint32_t));
        else
            for (size_t x = 0; x < count; x++)
                ((uint32_t *)pixels)[at + x] =
                    image->colors->premultiplied[((const uint8_t *)row)[x]];
    }
}

static kwr_status pack(flattening *work, kwr_image *out) {
    const uint32_t count = work->tiles.count;
    kwr_image_desc sheet = KWR_IMAGE_DESC;
    KWR_TRY(choose_form(work, &sheet));
    work->order = kwr_alloc(work->engine, count, 2 * sizeof *work->order);
    if (!work->order) return KWR_ERR_MEMORY;
    for (uint32_t i = 0; i < count; i++)
        work->order[i] = (kwr_keyed){-work->tiles.items[i].source.height, i};
    kwr_sort_keyed(work->order, work->order + count, count);

    /* Once to find the sheet's height, and again to fill it. */
    kwr_rect place = {0};
    for (uint32_t i = 0; i < count; i++)
        place_next(&place, work->tiles.items[work->order[i].index].source, &sheet);
    KWR_TRY(kwr_check_range(work->engine, "the height of the glyphs' image", sheet.height, 1,
                            KWR_IMAGE_MAX_SIDE));
    sheet.pixels = work->pixels =
        kwr_alloc(work->engine, (size_t)sheet.width * (size_t)sheet.height, sheet.colors ? 1 : 4);
    if (!work->pixels) return KWR_ERR_MEMORY;

    place = (kwr_rect){0};
    sheet.height = 0;
    for (uint32_t i = 0; i < count; i++) {
        kwr_tile_desc *tile = &work->tiles.items[work->order[i].index];
        const kwr_image_object *image = NULL;
        KWR_TRY(find_image(work, work->order[i].index, &image));
        place_next(&place, tile->source, &sheet);
        copy_tile(image, tile->source, &sheet, work->pixels, place);
        tile->image.id = 0;
        tile->source = place;
    }
    return kwr_image_create(work->engine, &sheet, out);
}

static kwr_status flatten(flattening *work, const char *characters, kwr_font *out) {
    KWR_TRY(pick_all(work, characters));
    KWR_TRY(list_kernings(work));

    kwr_tileset_desc tileset = KWR_TILESET_DESC;
    KWR_TRY(pack(work, &tileset.image));
    tileset.tiles = work->tiles.items;
    tileset.tile_count = work->tiles.count;

    kwr_font_desc desc = KWR_FONT_DESC;
    KWR_TRY(kwr_tileset_create(work->engine, &tileset, &desc.tileset));
    desc.line_height = work->font->line_height;
    desc.baseline = work->font->baseline;
    desc.glyphs = work->glyphs.items;
    desc.glyph_count = work->glyphs.count;
    desc.kernings = work->kernings.items;
    desc.kerning_count = work->kernings.count;
    return kwr_font_create(work->engine, &desc, out);
}

kwr_status flatten_font(kwr_engine *engine, kwr_font font, const char *characters, kwr_font *out) {
    flattening work = {.engine = engine};
    KWR_TRY(kwr_font_find(engine, font, &work.font));
    kwr_status status = flatten(&work, characters, out);
    kwr_table_free(engine, &work.picked);
    kwr_free(engine, work.glyphs.items);
    kwr_free(engine, work.kernings.items);
    kwr_free(engine, work.tiles.items);
    kwr_free(engine, work.order);
    kwr_free(engine, work.pixels);
    return status;
}

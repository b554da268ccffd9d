/* BMFont's records to a font. */
#include "formats/font/bmfont.h"

#include "formats/art/image.h"
#include "formats/font/font_file.h"

#define MAX_FILE_BYTES ((size_t)32 << 20)

static kwr_status check_field(kwr_bmfont *font, const char *name, int64_t value, int64_t low,
                              int64_t high) {
    return kwr_check_range(font->engine, name, value, low, high) == KWR_OK ? KWR_OK
                                                                           : KWR_ERR_FORMAT;
}

static kwr_status check_metric(kwr_bmfont *font, const char *name, int32_t value) {
    return check_field(font, name, value, -KWR_FONT_MAX_METRIC, KWR_FONT_MAX_METRIC);
}

kwr_status kwr_bmfont_set_common(kwr_bmfont *font, int32_t line_height, int32_t base,
                                 int32_t page_count, bool packed) {
    if (packed)
        return kwr_fail(font->engine, KWR_ERR_FORMAT,
                        "its characters are packed in channels; export it without that");
    font->line_height = line_height;
    font->baseline = kwr_clamp(base, 0, KWR_FONT_MAX_METRIC);
    font->several_pages = page_count > 1;
    return check_field(font, "lineHeight", line_height, 1, KWR_FONT_MAX_METRIC);
}

/* An 8-bit page holds only coverage, as opaque greys on black. */
static void turn_greys_to_alpha(kwr_picture *page) {
    kwr_color *colors = page->color_count ? page->colors : page->pixels;
    size_t count =
        page->color_count ? page->color_count : (size_t)page->width * (size_t)page->height;
    bool any_black = false;
    for (size_t i = 0; i < count; i++) {
        if (colors[i] != (0xff000000 | (colors[i] & 255) * 0x010101)) return;
        any_black |= colors[i] == 0xff000000;
    }
    for (size_t i = 0; any_black && i < count; i++) colors[i] = colors[i] << 24 | KWR_WHITE;
}

kwr_status kwr_bmfont_add_page(kwr_bmfont *font, int32_t id, const char *file) {
    KWR_TRY(check_field(font, "the page's id", id, 0, KWR_BMFONT_MAX_PAGES - 1));
    if (font->pages[id].id)
        return kwr_fail(font->engine, KWR_ERR_FORMAT, "page %d is given twice", (int)id);
    if (font->image_path && font->several_pages)
        return kwr_fail(font->engine, KWR_ERR_ARGUMENT,
                        "has several pages, so one image cannot take their place");
    kwr_path path;
    kwr_picture page;
    if (font->image_path) {
        KWR_TRY(kwr_picture_load(font->engine, font->image_path, &page));
    } else if (kwr_is_data_url(file)) {
        KWR_TRY(kwr_picture_of_data_url(font->engine, file, &page));
    } else {
        KWR_TRY(kwr_find_image(font->engine, font->path, file, !font->several_pages, &path));
        KWR_TRY(kwr_picture_load(font->engine, path.text, &page));
    }
    turn_greys_to_alpha(&page);
    return kwr_image_from_picture(font->engine, &page, &font->pages[id]);
}

static kwr_status add_tile(kwr_bmfont *font, kwr_bmfont_char added) {
    kwr_image_desc page = KWR_IMAGE_DESC;
    /* Fonts that were made for Phaser may name no page, as it is always told the image. */
    if (added.page == 0 && !font->pages[0].id && !font->several_pages)
        KWR_TRY(kwr_bmfont_add_page(font, 0, ""));
    if ((uint32_t)added.page >= KWR_BMFONT_MAX_PAGES ||
        kwr_image_get(font->engine, font->pages[added.page], &page) != KWR_OK)
        return kwr_fail(font->engine, KWR_ERR_FORMAT,
                        "character %d is on page %d, which is not given", (int)added.code,
                        (int)added.page);
    kwr_rect at = added.source;
    if (at.x < 0 || at.y < 0 || at.x > page.width - at.width || at.y > page.height - at.height)
        return kwr_fail(font->engine, KWR_ERR_FORMAT, "character %d lies outside its %dx%d page",
                        (int)added.code, (int)page.width, (int)page.height);
    KWR_TRY(check_metric(font, "xoffset", added.offset_x));
    KWR_TRY(check_metric(font, "yoffset", added.offset_y));
    if (!KWR_RESERVE(font->engine, font->tiles, 1)) return KWR_ERR_MEMORY;
    kwr_tile_desc tile = {.size = sizeof tile,
                          .id = font->tiles.count,
                          .image = font->pages[added.page],
                          .source = at,
                          .offset_x = added.offset_x,
                          .offset_y = added.offset_y};
    font->tiles.items[font->tiles.count++] = tile;
    return KWR_OK;
}

kwr_status kwr_bmfont_add_char(kwr_bmfont *font, kwr_bmfont_char added) {
    KWR_TRY(check_field(font, "the character's id", added.code, -1, KWR_LAST_CHARACTER));
    KWR_TRY(check_metric(font, "xadvance", added.advance));
    bool blank = kwr_rect_empty(added.source);
    kwr_glyph glyph = {added.code < 0 ? KWR_REPLACEMENT_CHARACTER : (uint32_t)added.code,
                       blank ? KWR_NO_TILE : font->tiles.count, added.advance};
    if (!blank) KWR_TRY(add_tile(font, added));
    if (!KWR_RESERVE(font->engine, font->glyphs, 1)) return KWR_ERR_MEMORY;
    font->glyphs.items[font->glyphs.count++] = glyph;
    return KWR_OK;
}

kwr_status kwr_bmfont_add_kerning(kwr_bmfont *font, kwr_kerning added) {
    KWR_TRY(check_metric(font, "amount", added.amount));
    if (added.first > KWR_LAST_CHARACTER || added.second > KWR_LAST_CHARACTER) return KWR_OK;
    if (!KWR_RESERVE(font->engine, font->kernings, 1)) return KWR_ERR_MEMORY;
    font->kernings.items[font->kernings.count++] = added;
    return KWR_OK;
}

static kwr_status read_font(kwr_bmfont *font, kwr_bytes file, kwr_font *out) {
    KWR_TRY(kwr_bmfont_parse(font, file));
    font->line = 0;
    if (!font->line_height || !font->tiles.count)
        return kwr_fail(font->engine, KWR_ERR_FORMAT, "not a BMFont file: it has no %s",
                        font->line_height ? "characters" : "lineHeight");
    kwr_tileset_desc tileset = KWR_TILESET_DESC;
    tileset.tiles = font->tiles.items;
    tileset.tile_count = font->tiles.count;
    kwr_font_desc desc = {.size = sizeof desc,
                          .line_height = font->line_height,
                          .baseline = font->baseline,
                          .glyphs = font->glyphs.items,
                          .kernings = font->kernings.items,
                          .glyph_count = font->glyphs.count,
                          .kerning_count = font->kernings.count};
    KWR_TRY(kwr_tileset_create(font->engine, &tileset, &desc.tileset));
    return kwr_font_create(font->engine, &desc, out);
}

kwr_status kwr_bmfont_build(kwr_engine *engine, const char *path, const char *image_path,
                            kwr_id *result) {
    kwr_bytes file;
    KWR_TRY(kwr_file_read_text(engine, path, MAX_FILE_BYTES, &file));
    kwr_bmfont font = {.engine = engine, .path = path, .image_path = image_path};
    kwr_font made = {0};
    kwr_status status = read_font(&font, file, &made);
    *result = made.id;
    kwr_free(engine, file.data);
    kwr_free(engine, font.tiles.items);
    kwr_free(engine, font.glyphs.items);
    kwr_free(engine, font.kernings.items);
    if (status == KWR_OK) return KWR_OK;
    if (!font.line) return kwr_fail(engine, status, "%s: %s", path, engine->message);
    return kwr_fail(engine, status, "%s:%lu: %s", path, font.line, engine->message);
}

/* The built-in font's objects. They only point at its constants, so it takes little memory. */
#include "base/asset.h"
#include "scene/art/import.h"
#include "scene/text/builtin_sheet.h"
#include "scene/text/font.h"

/* A tile has room for an accent and a gap above a capital. Its top row overhangs the line. */
enum { OVERHANG = 1, LINE_HEIGHT = KWR_SHEET_TILE_HEIGHT - OVERHANG, BASELINE = LINE_HEIGHT - 2 };

static kwr_rect source_of(uint32_t id) {
    kwr_sheet_tile tile = kwr_builtin_sheet.tiles[id];
    return (kwr_rect){tile.x, tile.strip * KWR_SHEET_TILE_HEIGHT, tile.width,
                      KWR_SHEET_TILE_HEIGHT};
}

static kwr_status build_font(kwr_engine *engine, const kwr_asset_name *name, void *context,
                             kwr_id *result) {
    (void)name, (void)context;
    static const kwr_colors colors = {{0, 0xffffffff}, {0, 0xffffffff}};
    const kwr_font_sheet *sheet = &kwr_builtin_sheet;
    const kwr_exported_image image = {.indices = sheet->pixels,
                                      .colors = &colors,
                                      .color_count = 2,
                                      .width = KWR_SHEET_WIDTH,
                                      .height = (int32_t)sheet->rows};

    /* States hold the ids of these three, which follow from their order. */
    kwr_tileset_desc tileset = KWR_TILESET_DESC;
    KWR_TRY(kwr_image_borrow(engine, &image, &tileset.image));
    tileset.tile_count = sheet->tile_count;
    tileset.offset_y = -OVERHANG;

    kwr_font_desc font = KWR_FONT_DESC;
    KWR_TRY(kwr_tileset_borrow(engine, &tileset, source_of, &font.tileset));
    font.line_height = LINE_HEIGHT;
    font.baseline = BASELINE;
    font.glyphs = sheet->glyphs;
    font.glyph_count = sheet->glyph_count;
    return kwr_font_borrow(engine, &font, result);
}

kwr_status kwr_builtin_font(kwr_engine *engine, kwr_font *out) {
    const kwr_asset_name name = {KWR_KIND_FONT, KWR_BUILTIN_FONT_VARIANT, "the built-in font"};
    return kwr_asset_load(engine, &name, build_font, NULL, &out->id);
}

kwr_status kwr_builtin_font_fetch(kwr_engine *engine, const kwr_asset_name *name) {
    if (name->kind == KWR_KIND_FONT && name->variant == KWR_BUILTIN_FONT_VARIANT)
        return kwr_asset_load(engine, name, build_font, NULL, &(kwr_id){0});
    return KWR_OK; /* It stays unbuilt, and the caller says so. */
}

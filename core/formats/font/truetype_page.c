/* A few neighbouring glyphs as a tileset, whose ids are their codes. */
#include "formats/art/picture.h"
#include "formats/font/truetype.h"

#include FT_BITMAP_H

enum { MOST_GLYPHS = 128, ROW_WIDTH = 2048 };

/* The variant has the size, the look and the page. Pages start at multiples of four. */
static uint32_t variant_of(kwr_font_options options, uint32_t code) {
    uint32_t first = code & ~kwr_glyph_page_mask(code);
    return KWR_GLYPH_PAGE_VARIANT | kwr_font_variant(options) | first / 4 << 12;
}

typedef struct page {
    kwr_typeface *typeface;
    kwr_font_options options;
    kwr_tile_desc tiles[MOST_GLYPHS];
    uint32_t count;
    kwr_picture picture; /* Its indices are coverage. */
} page;

static kwr_status place_glyphs(page *work, uint32_t first) {
    int32_t x = 0, y = 0, width = 1, height = 1;
    for (uint32_t code = first; code <= (first | kwr_glyph_page_mask(first)); code++) {
        uint32_t index = kwr_typeface_index(work->typeface, code);
        FT_GlyphSlot slot = NULL;
        if (index) KWR_TRY(kwr_typeface_glyph(work->typeface, work->options, index, &slot));
        if (!slot) continue;
        kwr_tile_desc tile = {.size = sizeof tile, .id = code, .offset_x = slot->bitmap_left};
        tile.offset_y = kwr_typeface_baseline(work->typeface) - slot->bitmap_top;
        if (x > ROW_WIDTH) x = 0, y = height;
        tile.source = (kwr_rect){x, y, kwr_max((int32_t)slot->bitmap.width, 1),
                                 kwr_max((int32_t)slot->bitmap.rows, 1)};
        x += tile.source.width;
        width = kwr_max(width, x);
        height = kwr_max(height, y + tile.source.height);
        work->tiles[work->count++] = tile;
    }
    return kwr_picture_set_size(work->typeface->engine, width, height, &work->picture);
}

static void copy_coverage(page *work, const FT_Bitmap *bitmap, kwr_rect to) {
    int32_t most = kwr_max(bitmap->num_grays - 1, 1);
    for (int32_t y = 0; y < kwr_min(to.height, (int32_t)bitmap->rows); y++) {
        const uint8_t *from = bitmap->buffer + (ptrdiff_t)y * bitmap->pitch;
        uint8_t *row =
            (uint8_t *)work->picture.pixels + (ptrdiff_t)(to.y + y) * work->picture.width + to.x;
        for (int32_t x = 0; x < kwr_min(to.width, (int32_t)bitmap->width); x++)
            row[x] = (uint8_t)(work->options.smooth ? from[x] * 255 / most : 2 * from[x] > most);
    }
}

static kwr_status draw_glyph(page *work, const kwr_tile_desc *tile) {
    kwr_typeface *typeface = work->typeface;
    FT_GlyphSlot slot = NULL;
    KWR_TRY(
        kwr_typeface_glyph(typeface, work->options, kwr_typeface_index(typeface, tile->id), &slot));
    FT_Bitmap bytes;
    FT_Bitmap_Init(&bytes);
    if (slot &&
        FT_Render_Glyph(slot, work->options.smooth ? FT_RENDER_MODE_NORMAL : FT_RENDER_MODE_MONO) ==
            0 &&
        slot->bitmap.buffer && FT_Bitmap_Convert(typeface->library, &slot->bitmap, &bytes, 1) == 0)
        copy_coverage(work, &bytes, tile->source);
    FT_Bitmap_Done(typeface->library, &bytes);
    return kwr_typeface_check_memory(typeface);
}

static kwr_status make_tileset(kwr_engine *engine, page *work, uint32_t first, kwr_id *result) {
    KWR_TRY(place_glyphs(work, first));
    kwr_picture *picture = &work->picture;
    picture->pixels = kwr_alloc(engine, kwr_pixel_count(picture), 1);
    if (!picture->pixels) return KWR_ERR_MEMORY;
    for (uint32_t i = 0; i < work->count; i++) KWR_TRY(draw_glyph(work, &work->tiles[i]));
    picture->color_count = work->options.smooth ? KWR_PALETTE_SIZE : 2;
    for (uint32_t i = 1; i < picture->color_count; i++)
        picture->colors[i] = i * 255 / (picture->color_count - 1) << 24 | KWR_WHITE;

    kwr_tileset_desc desc = {.size = sizeof desc, .tiles = work->tiles, .tile_count = work->count};
    kwr_tileset tileset = {0};
    KWR_TRY(kwr_image_from_picture(engine, picture, &desc.image));
    KWR_TRY(kwr_tileset_create(engine, &desc, &tileset));
    *result = tileset.id;
    return KWR_OK;
}

static kwr_status build_page(kwr_engine *engine, const kwr_asset_name *name, void *context,
                             kwr_id *result) {
    (void)context;
    kwr_font_options options = kwr_font_options_of(name->variant & ~KWR_GLYPH_PAGE_VARIANT);
    kwr_typeface *typeface = NULL;
    KWR_TRY(
        kwr_check_range(engine, "a font's size", options.pixel_size, 1, KWR_FONT_MAX_PIXEL_SIZE));
    KWR_TRY(kwr_typeface_load(engine, name->path, &typeface));
    page *work = kwr_alloc(engine, 1, sizeof *work);
    if (!work) return KWR_ERR_MEMORY;
    work->typeface = typeface;
    work->options = options;
    kwr_status status =
        make_tileset(engine, work, (name->variant & ~KWR_GLYPH_PAGE_VARIANT) >> 12 << 2, result);
    kwr_free(engine, work->picture.pixels);
    kwr_free(engine, work);
    return status;
}

kwr_status kwr_glyph_page_load(kwr_engine *engine, const char *path, kwr_font_options options,
                               uint32_t code, kwr_tileset *out) {
    const kwr_asset_name name = {KWR_KIND_TILESET, variant_of(options, code), path};
    return kwr_asset_load(engine, &name, build_page, NULL, &out->id);
}

kwr_status kwr_glyph_page_fetch(kwr_engine *engine, const kwr_asset_name *name) {
    return kwr_asset_load(engine, name, build_page, NULL, &(kwr_id){0});
}

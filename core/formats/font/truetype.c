/* One size of a typeface. */
#include "formats/font/truetype.h"

#include "base/arena.h"

#define MOST_PAIRS_KEPT 8192

typedef struct measured_glyph {
    kwr_glyph glyph;
    uint32_t index; /* In the typeface. */
} measured_glyph;

typedef struct truetype_font {
    kwr_font_object font;
    kwr_id typeface;
    kwr_font_options options;
    bool kerns;
    /* Caches. */
    kwr_arena arena;
    kwr_table glyphs; /* By code. */
    kwr_table
        pairs; /* By both codes: the amount, made positive so that it can pass for a pointer. */
} truetype_font;

static kwr_status measure(kwr_engine *engine, truetype_font *font, uint32_t code,
                          const kwr_glyph **out) {
    kwr_typeface *typeface = kwr_object_find(engine, font->typeface, KWR_KIND_TYPEFACE);
    if (!typeface) return KWR_ERR_HANDLE;
    uint32_t index = kwr_typeface_index(typeface, code);
    FT_GlyphSlot slot = NULL;
    if (index) KWR_TRY(kwr_typeface_glyph(typeface, font->options, index, &slot));
    if (!slot) return KWR_OK;

    measured_glyph *made = kwr_arena_alloc(engine, &font->arena, 1, sizeof *made);
    if (!made || !kwr_table_reserve(engine, &font->glyphs, 1)) return KWR_ERR_MEMORY;
    bool inked = slot->metrics.width && slot->metrics.height;
    int64_t advance = kwr_clamp64(((int64_t)slot->advance.x + 32) >> 6, 0, KWR_FONT_MAX_METRIC);
    *made = (measured_glyph){{code, inked ? code : KWR_NO_TILE, (int32_t)advance}, index};
    kwr_table_put(&font->glyphs, code, made);
    *out = &made->glyph;
    return KWR_OK;
}

static kwr_status find_glyph(kwr_engine *engine, kwr_font_object *object, uint32_t code,
                             const kwr_glyph **out) {
    truetype_font *font = (truetype_font *)object;
    *out = kwr_table_get(&font->glyphs, code);
    return *out ? KWR_OK : measure(engine, font, code, out);
}

static int32_t find_kerning(kwr_engine *engine, kwr_font_object *object, const kwr_glyph *first,
                            const kwr_glyph *second) {
    truetype_font *font = (truetype_font *)object;
    if (!font->kerns) return 0;
    uint64_t key = (uint64_t)first->code << 32 | second->code;
    uintptr_t kept = (uintptr_t)kwr_table_get(&font->pairs, key);
    if (kept) return (int32_t)kept - KWR_FONT_MAX_METRIC;

    const kwr_typeface *typeface = kwr_object_peek(engine, font->typeface, KWR_KIND_TYPEFACE);
    FT_Vector units = {0};
    if (!typeface) return 0;
    FT_Get_Kerning(typeface->face, ((const measured_glyph *)first)->index,
                   ((const measured_glyph *)second)->index, FT_KERNING_UNSCALED, &units);
    int32_t amount = kwr_typeface_scale(typeface, font->options.pixel_size, units.x);
    if (font->pairs.count < MOST_PAIRS_KEPT && kwr_table_reserve(engine, &font->pairs, 1))
        kwr_table_put(&font->pairs, key, (void *)(uintptr_t)(amount + KWR_FONT_MAX_METRIC));
    return amount;
}

static kwr_status find_tileset(kwr_engine *engine, const kwr_font_object *object, uint32_t tile,
                               kwr_tileset *out) {
    return kwr_glyph_page_load(engine, kwr_asset_of(&object->object)->name.path,
                               ((const truetype_font *)object)->options, tile, out);
}

static void release_font(kwr_engine *engine, kwr_object *object) {
    truetype_font *font = (truetype_font *)object;
    kwr_arena_free(engine, &font->arena);
    kwr_table_free(engine, &font->glyphs);
    kwr_table_free(engine, &font->pairs);
}

static int32_t line_height_of(const kwr_typeface *typeface) {
    FT_Face face = typeface->face;
    int32_t size = typeface->present_size, baseline = kwr_typeface_baseline(typeface);
    if (!FT_IS_SCALABLE(face))
        return (int32_t)kwr_clamp64(face->size->metrics.height / 64, 1, KWR_FONT_MAX_METRIC);
    /* Some fonts give their descent the wrong sign. */
    return kwr_max(baseline + kwr_typeface_scale(typeface, size, kwr_abs64(face->descender)),
                   kwr_typeface_scale(typeface, size, face->height));
}

kwr_status kwr_truetype_build(kwr_engine *engine, const char *path, kwr_font_options options,
                              kwr_id *result) {
    static const kwr_glyph_maker maker = {find_glyph, find_kerning, find_tileset};
    static const kwr_kind kind = {
        .code = KWR_KIND_FONT, .size = sizeof(truetype_font), .release = release_font};
    kwr_typeface *typeface = NULL;
    KWR_TRY(kwr_typeface_load(engine, path, &typeface));
    if (!options.pixel_size) options.pixel_size = typeface->usual_size;
    KWR_TRY(kwr_typeface_set_size(typeface, options.pixel_size));

    truetype_font *font = kwr_object_create(engine, &kind, NULL);
    if (!font) return KWR_ERR_MEMORY;
    font->font.maker = &maker;
    font->font.baseline = kwr_typeface_baseline(typeface);
    font->font.line_height = line_height_of(typeface);
    font->typeface = typeface->object.id;
    font->options = options;
    font->kerns = FT_HAS_KERNING(typeface->face);
    *result = font->font.object.id;
    return KWR_OK;
}

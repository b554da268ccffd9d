#include "scene/text/font.h"

#include "base/import.h"
#include "base/io.h"
#include "base/sort.h"
#include "scene/art/import.h"
#include "scene/text/fields.h"

static int64_t glyph_key(const void *glyph) { return ((const kwr_glyph *)glyph)->code; }

static int64_t kerning_key(const void *item) {
    const kwr_kerning *pair = item;
    return (int64_t)pair->first * (KWR_LAST_CHARACTER + 1) + pair->second;
}

KWR_INLINE const void *search(const void *items, uint32_t count, size_t size,
                              int64_t (*key_of)(const void *), int64_t key) {
    for (uint32_t low = 0, high = count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        const void *item = (const char *)items + middle * size;
        if (key_of(item) == key) return item;
        if (key_of(item) < key) low = middle + 1;
        else high = middle;
    }
    return NULL;
}

const kwr_glyph *kwr_font_glyph(const kwr_font_object *font, uint32_t code) {
    return search(font->glyphs.items, font->glyphs.count, sizeof(kwr_glyph), glyph_key, code);
}

int32_t kwr_font_kerning(const kwr_font_object *font, uint32_t first, uint32_t second) {
    const kwr_kerning *pair = search(font->kernings.items, font->kernings.count, sizeof *pair,
                                     kerning_key, kerning_key(&(kwr_kerning){first, second, 0}));
    return pair ? pair->amount : 0;
}

/* A copy in order of key, with only the first of equals. */
static void *sorted_copy(kwr_engine *engine, const void *items, uint32_t *count, size_t size,
                         int64_t (*key_of)(const void *)) {
    kwr_keyed *keys = kwr_alloc(engine, *count, 2 * sizeof *keys);
    char *copy = keys ? kwr_alloc(engine, *count, size) : NULL;
    if (copy) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < *count; i++)
            keys[i] = (kwr_keyed){key_of((const char *)items + i * size), i};
        kwr_sort_keyed(keys, keys + *count, *count);
        for (uint32_t i = 0; i < *count; i++)
            if (i == 0 || keys[i].key != keys[i - 1].key)
                memcpy(copy + kept++ * size, (const char *)items + keys[i].index * size, size);
        *count = kept;
    }
    kwr_free(engine, keys);
    return copy;
}

static void release_font(kwr_engine *engine, kwr_object *object) {
    kwr_font_object *font = (kwr_font_object *)object;
    kwr_touch_art(engine, object);
    if (font->borrows_lists) return;
    kwr_free(engine, font->glyphs.items);
    kwr_free(engine, font->kernings.items);
}

static void transfer_metric(kwr_io *io, int32_t *metric) {
    KWR_IO(io, *metric);
    kwr_io_check(io, kwr_within(*metric, KWR_FONT_MAX_METRIC));
}

static void transfer_font(kwr_io *io, kwr_object *object) {
    kwr_font_object *font = (kwr_font_object *)object;
    KWR_IO(io, font->tileset.id);
    transfer_metric(io, &font->line_height);
    KWR_IO_ARRAY(io, font->glyphs, 12);
    for (uint32_t i = 0; i < font->glyphs.count; i++) {
        KWR_IO(io, font->glyphs.items[i].code);
        KWR_IO(io, font->glyphs.items[i].tile);
        transfer_metric(io, &font->glyphs.items[i].advance);
    }
    KWR_IO_ARRAY(io, font->kernings, 12);
    for (uint32_t i = 0; i < font->kernings.count; i++) {
        KWR_IO(io, font->kernings.items[i].first);
        KWR_IO(io, font->kernings.items[i].second);
        transfer_metric(io, &font->kernings.items[i].amount);
    }
    if (kwr_io_has(io, 2)) {
        transfer_metric(io, &font->baseline);
        KWR_IO_ENUM(io, font->font_count, KWR_FONT_MAX_FONTS);
        for (uint32_t i = 0; i < font->font_count; i++) KWR_IO(io, font->fonts[i].id);
    } else {
        font->baseline = font->line_height;
    }
    kwr_io_check(io, font->glyphs.count > 0 || font->font_count > 0);
}

const kwr_kind kwr_font_kind = {
    .code = KWR_KIND_FONT,
    .size = sizeof(kwr_font_object),
    .transfer = KWR_TRANSFER(transfer_font),
    .release = release_font,
};

static kwr_status check_metric(kwr_engine *engine, const char *field, int32_t value) {
    return kwr_check_range(engine, field, value, -KWR_FONT_MAX_METRIC, KWR_FONT_MAX_METRIC);
}

static kwr_status check_lists(kwr_engine *engine, const kwr_font_desc *desc) {
    KWR_TRY(kwr_check_range(engine, "glyph_count", desc->glyph_count, 1, KWR_LAST_CHARACTER + 1));
    for (const kwr_glyph *glyph = desc->glyphs; glyph < desc->glyphs + desc->glyph_count; glyph++) {
        kwr_tile_desc tile = KWR_TILE_DESC;
        KWR_TRY(kwr_check_range(engine, "a glyph's code", glyph->code, 0, KWR_LAST_CHARACTER));
        KWR_TRY(check_metric(engine, "a glyph's advance", glyph->advance));
        if (glyph->tile != KWR_NO_TILE)
            KWR_TRY(kwr_tileset_tile(engine, desc->tileset, glyph->tile, &tile));
    }
    if (desc->kerning_count && !desc->kernings)
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "kernings is NULL, but kerning_count is not zero");
    for (uint32_t i = 0; i < desc->kerning_count; i++)
        KWR_TRY(check_metric(engine, "a kerning amount", desc->kernings[i].amount));
    return KWR_OK;
}

static kwr_status create_from_lists(kwr_engine *engine, kwr_font_desc *desc, kwr_font *out) {
    KWR_TRY(check_lists(engine, desc));
    kwr_glyph *glyphs =
        sorted_copy(engine, desc->glyphs, &desc->glyph_count, sizeof *glyphs, glyph_key);
    kwr_kerning *kernings =
        sorted_copy(engine, desc->kernings, &desc->kerning_count, sizeof *kernings, kerning_key);
    kwr_font_object *font =
        glyphs && kernings ? kwr_object_create(engine, &kwr_font_kind, NULL) : NULL;
    if (!font) {
        kwr_free(engine, glyphs);
        kwr_free(engine, kernings);
        return KWR_ERR_MEMORY;
    }
    font->tileset = desc->tileset;
    font->line_height = desc->line_height;
    font->baseline = desc->baseline ? desc->baseline : desc->line_height;
    font->glyphs.items = glyphs;
    font->glyphs.count = desc->glyph_count;
    font->kernings.items = kernings;
    font->kernings.count = desc->kerning_count;
    out->id = font->object.id;
    return KWR_OK;
}

/* `glyphs` has room for every tile. */
static kwr_status list_grid(kwr_engine *engine, kwr_font_desc *desc, uint32_t tile_count,
                            kwr_glyph *glyphs) {
    const char *next = desc->characters;
    desc->glyphs = glyphs;
    for (desc->glyph_count = 0; next ? *next : desc->glyph_count < tile_count;) {
        uint32_t code = next ? kwr_next_character(&next) : ' ' + desc->glyph_count;
        if (code == '\n' || code == '\r') continue;
        if (desc->glyph_count == tile_count)
            return kwr_fail(engine, KWR_ERR_ARGUMENT,
                            "characters names more than the tileset's %u tiles",
                            (unsigned)tile_count);
        kwr_tile_desc tile = KWR_TILE_DESC;
        KWR_TRY(kwr_tileset_tile_at(engine, desc->tileset, desc->glyph_count, &tile));
        glyphs[desc->glyph_count++] = (kwr_glyph){code, tile.id, tile.width};
    }
    return KWR_OK;
}

static kwr_status add_member(kwr_engine *engine, kwr_font_object *to, kwr_font member) {
    if (to->font_count == KWR_FONT_MAX_FONTS)
        return kwr_fail(engine, KWR_ERR_LIMIT, "a font can be made of at most %d",
                        KWR_FONT_MAX_FONTS);
    to->fonts[to->font_count++] = member;
    return KWR_OK;
}

/* Their baselines line up, and a line has room for the tallest and the deepest. */
static kwr_status create_from_fonts(kwr_engine *engine, const kwr_font_desc *desc, kwr_font *out) {
    KWR_TRY(kwr_check_range(engine, "font_count", desc->font_count, 1, KWR_FONT_MAX_FONTS));
    kwr_font_object made = {0};
    int32_t descent = 0;
    for (uint32_t i = 0; i < desc->font_count; i++) {
        kwr_font_object *member = NULL;
        KWR_TRY(kwr_font_find(engine, desc->fonts[i], &member));
        made.baseline = kwr_max(made.baseline, member->baseline);
        descent = kwr_max(descent, member->line_height - member->baseline);
        if (!member->font_count) KWR_TRY(add_member(engine, &made, (kwr_font){member->object.id}));
        for (uint32_t j = 0; j < member->font_count; j++)
            KWR_TRY(add_member(engine, &made, member->fonts[j]));
    }
    if (desc->baseline) made.baseline = desc->baseline;
    made.line_height = desc->line_height ? desc->line_height
                                         : kwr_min(made.baseline + descent, KWR_FONT_MAX_METRIC);

    kwr_font_object *font = kwr_object_create(engine, &kwr_font_kind, NULL);
    if (!font) return KWR_ERR_MEMORY;
    made.object = font->object;
    *font = made;
    out->id = font->object.id;
    return KWR_OK;
}

kwr_status kwr_font_create(kwr_engine *engine, const kwr_font_desc *desc, kwr_font *out) {
    *out = (kwr_font){0};
    kwr_font_desc ours = KWR_FONT_DESC;
    kwr_tileset_desc tileset = KWR_TILESET_DESC;
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_font_desc"));
    KWR_CHECK_FIELDS(&ours, KWR_FONT_FIELDS);
    if (ours.fonts) return create_from_fonts(engine, &ours, out);

    KWR_TRY(kwr_tileset_get(engine, ours.tileset, &tileset));
    if (ours.line_height == 0) {
        kwr_tile_desc first = KWR_TILE_DESC;
        KWR_TRY(kwr_tileset_tile_at(engine, ours.tileset, 0, &first));
        ours.line_height = kwr_min(first.height, KWR_FONT_MAX_METRIC);
    }
    if (ours.glyphs) return create_from_lists(engine, &ours, out);
    kwr_glyph *glyphs = kwr_alloc(engine, tileset.tile_count, sizeof *glyphs);
    if (!glyphs) return KWR_ERR_MEMORY;
    kwr_status status = list_grid(engine, &ours, tileset.tile_count, glyphs);
    if (status == KWR_OK) status = create_from_lists(engine, &ours, out);
    kwr_free(engine, glyphs);
    return status;
}

kwr_status kwr_font_borrow(kwr_engine *engine, const kwr_font_desc *desc, kwr_id *out) {
    kwr_font_object *font = kwr_object_create(engine, &kwr_font_kind, NULL);
    if (!font) return KWR_ERR_MEMORY;
    font->tileset = desc->tileset;
    font->line_height = desc->line_height;
    font->baseline = desc->baseline;
    font->borrows_lists = true;
    font->glyphs.items = (kwr_glyph *)(uintptr_t)desc->glyphs;
    font->glyphs.count = desc->glyph_count;
    font->kernings.items = (kwr_kerning *)(uintptr_t)desc->kernings;
    font->kernings.count = desc->kerning_count;
    *out = font->object.id;
    return KWR_OK;
}

static kwr_status build_imported(kwr_engine *engine, const kwr_asset_name *name, void *context,
                                 kwr_id *result) {
    (void)name;
    const kwr_exported_font *from = context;
    KWR_TRY(kwr_image_borrow(engine, &from->image, &(kwr_image){0}));
    KWR_TRY(kwr_tileset_borrow(engine, &from->tileset, NULL, &(kwr_tileset){0}));
    return kwr_font_borrow(engine, &from->desc, result);
}

kwr_status kwr_font_import(kwr_engine *engine, const kwr_exported_font *exported, kwr_font *out) {
    return kwr_import(engine, KWR_KIND_FONT, exported, build_imported, &out->id);
}

kwr_status kwr_font_find(kwr_engine *engine, kwr_font font, kwr_font_object **out) {
    if (!font.id) KWR_TRY(kwr_builtin_font(engine, &font));
    *out = kwr_object_find(engine, font.id, KWR_KIND_FONT);
    return *out ? KWR_OK : KWR_ERR_HANDLE;
}

kwr_status kwr_font_get(kwr_engine *engine, kwr_font font, kwr_font_desc *out) {
    kwr_font_object *found = NULL;
    KWR_TRY(kwr_font_find(engine, font, &found));
    kwr_font_desc ours = KWR_FONT_DESC;
    ours.line_height = found->line_height;
    ours.baseline = found->baseline;
    ours.fonts = found->font_count ? found->fonts : NULL;
    ours.font_count = found->font_count;
    ours.tileset = found->tileset;
    ours.glyphs = found->glyphs.items;
    ours.glyph_count = found->glyphs.count;
    ours.kernings = found->kernings.items;
    ours.kerning_count = found->kernings.count;
    return kwr_desc_write(engine, out, &ours, "kwr_font_desc");
}

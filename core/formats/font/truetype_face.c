#include "formats/font/truetype.h"

#include FT_MODULE_H

#define MAX_FILE_BYTES ((size_t)64 << 20)
enum { USUAL_SIZE = 12, SMALLEST_PIXEL_FONT = 4, LARGEST_PIXEL_FONT = 64 };

static void *reallocate(FT_Memory memory, long old_size, long size, void *block) {
    (void)old_size;
    kwr_typeface *typeface = memory->user;
    void *resized = kwr_resize(typeface->engine, block, (size_t)size, 1);
    typeface->ran_out |= !resized;
    return resized;
}

static void *allocate(FT_Memory memory, long size) { return reallocate(memory, 0, size, NULL); }

static void release(FT_Memory memory, void *block) {
    kwr_free(((kwr_typeface *)memory->user)->engine, block);
}

static void release_typeface(kwr_engine *engine, kwr_object *object) {
    kwr_typeface *typeface = (kwr_typeface *)object;
    if (typeface->library) FT_Done_Library(typeface->library);
    kwr_free(engine, typeface->file);
}

static const kwr_kind typeface_kind = {
    .code = KWR_KIND_TYPEFACE,
    .size = sizeof(kwr_typeface),
    .release = release_typeface,
};

/* FreeType keeps what it worked out for the size, so after a failure it must start on that again.
 */
kwr_status kwr_typeface_check_memory(kwr_typeface *typeface) {
    if (!typeface->ran_out) return KWR_OK;
    typeface->ran_out = false;
    typeface->present_size = 0;
    return KWR_ERR_MEMORY;
}

uint32_t kwr_typeface_index(const kwr_typeface *typeface, uint32_t code) {
    FT_Face face = typeface->face;
    uint32_t index = FT_Get_Char_Index(face, code);
    bool symbols = face->charmap->encoding == FT_ENCODING_MS_SYMBOL && code < 256;
    return !index && symbols ? FT_Get_Char_Index(face, 0xf000 + code) : index;
}

/* Whether a round letter has only corners, all on the grid of that size. The grid may be shifted.
 */
static bool lies_on_grid(const FT_Outline *outline, int64_t size, int64_t em) {
    for (int i = 0; i < outline->n_points; i++) {
        FT_Vector point = outline->points[i], first = outline->points[0];
        int64_t off[] = {kwr_abs64((int64_t)point.x - first.x) * size % em,
                         kwr_abs64((int64_t)point.y - first.y) * size % em};
        for (int axis = 0; axis < 2; axis++)
            if (kwr_min64(off[axis], em - off[axis]) > em / 40) return false;
        if (FT_CURVE_TAG(outline->tags[i]) != FT_CURVE_TAG_ON) return false;
    }
    return true;
}

static int32_t find_usual_size(const kwr_typeface *typeface) {
    FT_Face face = typeface->face;
    if (!FT_IS_SCALABLE(face))
        return (int32_t)kwr_clamp64(face->available_sizes[0].y_ppem / 64, 1,
                                    KWR_FONT_MAX_PIXEL_SIZE);
    uint32_t index = kwr_typeface_index(typeface, 'S');
    if (!index || FT_Load_Glyph(face, index, FT_LOAD_NO_SCALE) != 0 ||
        face->glyph->outline.n_points < 12)
        return USUAL_SIZE;
    for (int32_t size = SMALLEST_PIXEL_FONT; size <= LARGEST_PIXEL_FONT; size++)
        if (lies_on_grid(&face->glyph->outline, size, face->units_per_EM)) return size;
    return USUAL_SIZE;
}

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/* FreeType passes over a table that the file ends in, and would draw nothing without a word. */
static bool is_cut_off(const uint8_t *file, size_t size) {
    size_t at = size >= 16 && memcmp(file, "ttcf", 4) == 0 ? big_endian(file + 12) : 0;
    if (size < 12 || at > size - 12) return true;
    size_t count = big_endian(file + at + 4) >> 16;
    for (at += 12; count; count--, at += 16)
        if (size - at < 16 ||
            (uint64_t)big_endian(file + at + 8) + big_endian(file + at + 12) > size + 3)
            return true;
    return false;
}

static kwr_status open_face(kwr_typeface *typeface, const char *path) {
    kwr_engine *engine = typeface->engine;
    kwr_bytes file;
    KWR_TRY(kwr_file_read_all(engine, path, MAX_FILE_BYTES, &file));
    typeface->file = file.data;
    if (is_cut_off((const uint8_t *)file.data, file.size))
        return kwr_fail(engine, KWR_ERR_FORMAT, "%s: the font is cut off", path);

    typeface->memory = (struct FT_MemoryRec_){typeface, allocate, release, reallocate};
    if (FT_New_Library(&typeface->memory, &typeface->library) != 0) return KWR_ERR_MEMORY;
    FT_Add_Default_Modules(typeface->library);
    KWR_TRY(kwr_typeface_check_memory(typeface));
    FT_Error error = FT_New_Memory_Face(typeface->library, (const FT_Byte *)file.data,
                                        (FT_Long)file.size, 0, &typeface->face);
    KWR_TRY(kwr_typeface_check_memory(typeface));
    FT_Face face = typeface->face;
    if (error || (FT_IS_SCALABLE(face) ? !face->units_per_EM : !face->num_fixed_sizes))
        return kwr_fail(engine, KWR_ERR_FORMAT,
                        "%s: the font is damaged, or has only colour glyphs", path);
    if (!face->charmap && (!face->num_charmaps || FT_Set_Charmap(face, face->charmaps[0]) != 0))
        return kwr_fail(engine, KWR_ERR_FORMAT, "%s: the font has no table of Unicode characters",
                        path);
    typeface->usual_size = find_usual_size(typeface);
    return kwr_typeface_check_memory(typeface);
}

static kwr_status build_typeface(kwr_engine *engine, const kwr_asset_name *name, void *context,
                                 kwr_id *result) {
    (void)context;
    kwr_typeface *typeface = kwr_object_create(engine, &typeface_kind, NULL);
    if (!typeface) return KWR_ERR_MEMORY;
    typeface->engine = engine;
    *result = typeface->object.id;
    return open_face(typeface, name->path);
}

kwr_status kwr_typeface_load(kwr_engine *engine, const char *path, kwr_typeface **out) {
    kwr_id id = 0;
    KWR_TRY(kwr_asset_load(engine, &(kwr_asset_name){KWR_KIND_TYPEFACE, 0, path}, build_typeface,
                           NULL, &id));
    *out = kwr_object_find(engine, id, KWR_KIND_TYPEFACE);
    return *out ? KWR_OK : KWR_ERR_HANDLE;
}

kwr_status kwr_typeface_fetch(kwr_engine *engine, const kwr_asset_name *name) {
    return kwr_asset_load(engine, name, build_typeface, NULL, &(kwr_id){0});
}

kwr_status kwr_typeface_set_size(kwr_typeface *typeface, int32_t pixel_size) {
    if (typeface->present_size == pixel_size) return KWR_OK;
    FT_Error error = FT_Set_Pixel_Sizes(typeface->face, 0, (FT_UInt)pixel_size);
    typeface->present_size = error ? 0 : pixel_size;
    KWR_TRY(kwr_typeface_check_memory(typeface));
    if (!error) return KWR_OK;
    return kwr_fail(typeface->engine, KWR_ERR_FORMAT, "%s: the font has no size %d; try %d",
                    kwr_asset_of(&typeface->object)->name.path, (int)pixel_size,
                    (int)typeface->usual_size);
}

kwr_status kwr_typeface_glyph(kwr_typeface *typeface, kwr_font_options options, uint32_t index,
                              FT_GlyphSlot *out) {
    *out = NULL;
    KWR_TRY(kwr_typeface_set_size(typeface, options.pixel_size));
    FT_Face face = typeface->face;
    FT_Int32 flags = options.smooth ? FT_LOAD_TARGET_NORMAL : FT_LOAD_TARGET_MONO;
    FT_Error error = FT_Load_Glyph(face, index, flags);
    if (error) error = FT_Load_Glyph(face, index, flags | FT_LOAD_NO_HINTING);
    KWR_TRY(kwr_typeface_check_memory(typeface));

    /* A few bytes can claim any size. Real glyphs keep within a few ems. */
    FT_GlyphSlot slot = face->glyph;
    int64_t reach = 4 * (int64_t)options.pixel_size + 16;
    if (!error && slot->bitmap.width <= reach && slot->bitmap.rows <= reach &&
        kwr_within(slot->bitmap_left, reach) && kwr_within(slot->bitmap_top, reach))
        *out = slot;
    return KWR_OK;
}

int32_t kwr_typeface_scale(const kwr_typeface *typeface, int32_t pixel_size, int64_t units) {
    int64_t em = kwr_max(typeface->face->units_per_EM, 1);
    return (int32_t)kwr_clamp64(kwr_floor_divide(2 * units * pixel_size + em, 2 * em),
                                -KWR_FONT_MAX_METRIC / 2, KWR_FONT_MAX_METRIC / 2);
}

int32_t kwr_typeface_baseline(const kwr_typeface *typeface) {
    FT_Face face = typeface->face;
    if (FT_IS_SCALABLE(face))
        return kwr_max(kwr_typeface_scale(typeface, typeface->present_size, face->ascender), 1);
    return (int32_t)kwr_clamp64(face->size->metrics.ascender / 64, 1, KWR_FONT_MAX_METRIC / 2);
}

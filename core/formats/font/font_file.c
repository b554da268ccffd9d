#include "formats/font/font_file.h"

#include "formats/identify.h"

static kwr_status build_font(kwr_engine *engine, const kwr_asset_name *name, void *context,
                             kwr_id *result) {
    (void)context;
    kwr_font_options options = kwr_font_options_of(name->variant);
    kwr_path path;
    const char *image_path = kwr_path_unpair(name->path, options.image_at, &path);
    kwr_head head;
    KWR_TRY(kwr_file_head(engine, path.text, &head));

    kwr_file_type type = head.identity.type;
    if (KWR_WITH_TRUETYPE && type == KWR_FILE_TRUETYPE) {
        if (!image_path) return kwr_truetype_build(engine, path.text, options, result);
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "%s: has outlines, and takes no image",
                        path.text);
    }
    if (type != KWR_FILE_BMFONT && type != KWR_FILE_XML && type != KWR_FILE_UNKNOWN) {
        kwr_refuse_format(engine, head.bytes, head.size, "a TrueType, OpenType or BMFont file");
        return kwr_fail(engine, KWR_ERR_FORMAT, "%s: %s", path.text, engine->message);
    }
    if (type == KWR_FILE_BMFONT && (options.pixel_size || options.smooth))
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "%s: a BMFont has one size and look; draw its text with a scale",
                        path.text);
    return kwr_bmfont_build(engine, path.text, image_path, result);
}

kwr_status kwr_font_fetch(kwr_engine *engine, const kwr_asset_name *name) {
    if (name->variant == KWR_BUILTIN_FONT_VARIANT) return kwr_builtin_font_fetch(engine, name);
    return kwr_asset_load(engine, name, build_font, NULL, &(kwr_id){0});
}

kwr_status kwr_font_load_with(kwr_engine *engine, const char *path, const kwr_font_file_desc *desc,
                              kwr_font *out) {
    out->id = 0;
    kwr_font_file_desc ours = KWR_FONT_FILE_DESC;
    if (desc) KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_font_file_desc"));
    KWR_TRY(kwr_check_range(engine, "a font's size", ours.pixel_size, 0, KWR_FONT_MAX_PIXEL_SIZE));
    kwr_font_options options = {ours.pixel_size, ours.smooth, 0};
    kwr_path both;
    KWR_TRY(kwr_path_pair(engine, path, ours.image_path, &both, &options.image_at));
    const kwr_asset_name name = {KWR_KIND_FONT, kwr_font_variant(options), both.text};
    return kwr_asset_load(engine, &name, build_font, NULL, &out->id);
}

kwr_status kwr_font_load(kwr_engine *engine, const char *path, kwr_font *out) {
    return kwr_font_load_with(engine, path, NULL, out);
}

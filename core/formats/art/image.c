#include "formats/art/image.h"

#include "base/text.h"
#include "formats/identify.h"

/* As an asset's variant, and as the pixel that it matches, a key is its colour made opaque. */
#define NO_KEY 0U

static kwr_color key_of(const kwr_rgb *key) { return key ? *key | 0xff000000 : NO_KEY; }

static void clear_keyed(kwr_picture *picture, kwr_color key) {
    kwr_color *colors = picture->color_count ? picture->colors : picture->pixels;
    size_t count = picture->color_count ? picture->color_count
                                        : (size_t)picture->width * (size_t)picture->height;
    for (size_t i = 0; i < count; i++)
        if (colors[i] == key) colors[i] = 0;
}

kwr_status kwr_image_from_picture(kwr_engine *engine, kwr_picture *picture, kwr_image *out) {
    kwr_image_desc desc = KWR_IMAGE_DESC;
    desc.format = picture->color_count ? KWR_IMAGE_INDEXED : KWR_IMAGE_ARGB;
    desc.width = picture->width;
    desc.height = picture->height;
    desc.pixels = picture->pixels;
    desc.colors = picture->color_count ? picture->colors : NULL;
    desc.color_count = picture->color_count;
    kwr_status status = kwr_image_create(engine, &desc, out);
    kwr_free(engine, picture->pixels);
    picture->pixels = NULL;
    return status;
}

kwr_status kwr_image_of_data_url(kwr_engine *engine, const char *url, const kwr_rgb *key,
                                 kwr_image *out) {
    kwr_picture picture;
    *out = (kwr_image){0};
    KWR_TRY(kwr_picture_of_data_url(engine, url, &picture));
    if (key) clear_keyed(&picture, key_of(key));
    return kwr_image_from_picture(engine, &picture, out);
}

static kwr_status build_image(kwr_engine *engine, const kwr_asset_name *name, void *context,
                              kwr_id *result) {
    (void)context;
    kwr_picture picture;
    kwr_image image;
    KWR_TRY(kwr_picture_load(engine, name->path, &picture));
    if (name->variant != NO_KEY) clear_keyed(&picture, name->variant);
    KWR_TRY(kwr_image_from_picture(engine, &picture, &image));
    *result = image.id;
    return KWR_OK;
}

kwr_status kwr_image_load(kwr_engine *engine, const char *path, const kwr_rgb *key,
                          kwr_image *out) {
    return kwr_file_asset_load(engine, KWR_KIND_IMAGE, key_of(key), path, build_image, NULL,
                               &out->id);
}

/* From its first chunk. */
static bool measure_png(const kwr_head *head, kwr_rect *out) {
    if (head->identity.type != KWR_FILE_PNG || head->size < 24 ||
        memcmp(head->bytes + 12, "IHDR", 4) != 0)
        return false;
    int64_t sides[2] = {0};
    for (int i = 0; i < 8; i++) sides[i / 4] = sides[i / 4] << 8 | head->bytes[16 + i];
    *out = (kwr_rect){0, 0, kwr_saturate(sides[0]), kwr_saturate(sides[1])};
    return sides[0] && sides[1] && kwr_max64(sides[0], sides[1]) <= KWR_IMAGE_MAX_SIDE;
}

kwr_status kwr_image_declare(kwr_engine *engine, const char *path, const kwr_rgb *key,
                             kwr_image *out, kwr_rect *size) {
    kwr_path normal;
    kwr_head head;
    *out = (kwr_image){0};
    KWR_TRY(kwr_path_normalize(engine, path, &normal));
    const kwr_asset_name name = {KWR_KIND_IMAGE, key_of(key), normal.text};
    kwr_status status = kwr_file_head(engine, normal.text, &head);
    if (status == KWR_ERR_MEMORY) return status;
    if (status == KWR_OK && measure_png(&head, size))
        return kwr_asset_declare(engine, &name, &out->id);

    kwr_image_desc desc = KWR_IMAGE_DESC;
    KWR_TRY(kwr_image_load(engine, path, key, out));
    KWR_TRY(kwr_image_get(engine, *out, &desc));
    *size = (kwr_rect){0, 0, desc.width, desc.height};
    return KWR_OK;
}

kwr_status kwr_image_fetch(kwr_engine *engine, const kwr_asset_name *name) {
    return kwr_asset_load(engine, name, build_image, NULL, &(kwr_id){0});
}

kwr_status kwr_find_image(kwr_engine *engine, const char *file, const char *named, bool only,
                          kwr_path *out) {
    const char *dot = strrchr(kwr_path_name(file), '.');
    kwr_path namesake, beside;
    kwr_format_text(namesake.text, sizeof namesake.text, "%.*s.png",
                    (int)(dot ? (size_t)(dot - file) : strlen(file)), file);
    if (!named || !*named) return kwr_path_normalize(engine, namesake.text, out);

    /* An absolute path is one on the artist's machine, so only its last part counts. */
    KWR_TRY(kwr_path_beside(engine, file, kwr_path_name(named), &beside));
    KWR_TRY(kwr_path_beside(engine, file,
                            kwr_path_is_absolute(named) ? kwr_path_name(named) : named, out));
    if (!kwr_file_is_missing(engine, out->text)) return KWR_OK;
    const kwr_path *instead = kwr_file_exists(engine, beside.text)             ? &beside
                              : only && kwr_file_exists(engine, namesake.text) ? &namesake
                                                                               : NULL;
    if (!instead) return KWR_OK;
    kwr_log(engine, KWR_LOG_WARNING, "%s: its image %s is not there, so %s is used", file,
            out->text, instead->text);
    *out = *instead;
    return KWR_OK;
}

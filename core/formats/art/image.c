#include "formats/art/image.h"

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

kwr_status kwr_image_decode(kwr_engine *engine, const char *label, const void *bytes, size_t size,
                            const kwr_rgb *key, kwr_image *out) {
    kwr_picture picture;
    *out = (kwr_image){0};
    KWR_TRY(kwr_picture_decode(engine, label, bytes, size, &picture));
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

kwr_status kwr_image_fetch(kwr_engine *engine, const kwr_asset_name *name) {
    return kwr_asset_load(engine, name, build_image, NULL, &(kwr_id){0});
}

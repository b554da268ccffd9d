/* Picks the decoder for an image file. */
#include "formats/art/picture.h"

#include "formats/base64.h"
#include "formats/identify.h"

#include <stdlib.h>

kwr_status kwr_picture_set_size(kwr_engine *engine, int64_t width, int64_t height,
                                kwr_picture *out) {
    if (width > KWR_IMAGE_MAX_SIDE || height > KWR_IMAGE_MAX_SIDE)
        return kwr_fail(engine, KWR_ERR_LIMIT, "is %lldx%lld, past the limit of %d pixels a side",
                        (long long)width, (long long)height, KWR_IMAGE_MAX_SIDE);
    if (width < 1 || height < 1) return kwr_fail(engine, KWR_ERR_FORMAT, "has no pixels");
    out->width = (int32_t)width;
    out->height = (int32_t)height;
    return KWR_OK;
}

static kwr_status decode(kwr_engine *engine, const void *bytes, size_t size, uint32_t frame,
                         kwr_picture *out) {
    kwr_file_type type = kwr_identify(bytes, size).type;
    if (type == KWR_FILE_PNG) return kwr_png_decode(engine, bytes, size, out);
    if (KWR_WITH_JPEG && type == KWR_FILE_JPEG) return kwr_jpeg_decode(engine, bytes, size, out);
    if (KWR_WITH_GIF && type == KWR_FILE_GIF) return kwr_gif_decode(engine, bytes, size, out);
    if (KWR_WITH_BMP && type == KWR_FILE_BMP) return kwr_bmp_decode(engine, bytes, size, out);
    if (KWR_WITH_ASEPRITE && type == KWR_FILE_ASEPRITE)
        return kwr_aseprite_decode(engine, bytes, size, frame, out);
    return kwr_refuse_format(engine, bytes, size, "a PNG, Aseprite, JPEG, BMP or GIF image");
}

static kwr_status settle(kwr_engine *engine, const char *label, kwr_status status,
                         kwr_picture *out) {
    if (status == KWR_OK) return KWR_OK;
    kwr_free(engine, out->pixels);
    out->pixels = NULL;
    return kwr_fail(engine, status, "%s: %s", label, engine->message);
}

kwr_status kwr_picture_load(kwr_engine *engine, const char *path, kwr_picture *out) {
    *out = (kwr_picture){0};
    kwr_path file_path;
    const char *part = kwr_path_split_part(path, &file_path);
    if (part && (!*part || part[strspn(part, "0123456789")]))
        return kwr_fail(engine, KWR_ERR_FILE, "%s: a frame's number must follow the #", path);
    uint32_t frame = part ? (uint32_t)kwr_min64(strtoll(part, NULL, 10), UINT32_MAX) : 0;

    kwr_bytes file;
    KWR_TRY(kwr_file_read_all(engine, file_path.text, KWR_IMAGE_MAX_FILE_BYTES, &file));
    kwr_status status = decode(engine, file.data, file.size, frame, out);
    kwr_free(engine, file.data);
    return settle(engine, file_path.text, status, out);
}

kwr_status kwr_decode_data_url(kwr_engine *engine, const char *url, kwr_bytes *out) {
    const char *digits = strstr(url, ";base64,");
    digits = digits ? digits + strlen(";base64,") : "?";
    size_t length = strlen(digits);
    *out = (kwr_bytes){.data = kwr_alloc(engine, length + 1, 1)};
    if (!out->data) return KWR_ERR_MEMORY;
    kwr_base64 state = {0};
    if (kwr_base64_decode(&state, digits, length, (uint8_t *)out->data, &out->size)) return KWR_OK;
    kwr_free(engine, out->data);
    *out = (kwr_bytes){0};
    return kwr_fail(engine, KWR_ERR_FORMAT, "the embedded image is not base64");
}

kwr_status kwr_picture_of_data_url(kwr_engine *engine, const char *url, kwr_picture *out) {
    *out = (kwr_picture){0};
    kwr_bytes file;
    KWR_TRY(kwr_decode_data_url(engine, url, &file));
    kwr_status status = decode(engine, file.data, file.size, 0, out);
    kwr_free(engine, file.data);
    return settle(engine, "the embedded image", status, out);
}

/* Image files to pixels: PNG by libspng, the rest by stb_image. */
#include "formats/art/image.h"

#include <limits.h>
#include <spng.h>
#include <stb_image.h>
#include <stdlib.h>

#define MAX_FILE_BYTES ((size_t)1100 << 20) /* The largest image, not compressed at all. */
#define MAX_PNG_CHUNK_BYTES ((size_t)64 << 20)
#define BEST_DEFLATE_RATIO 1032

static kwr_status set_size(kwr_engine *engine, int64_t width, int64_t height, kwr_picture *out) {
    if (width > KWR_IMAGE_MAX_SIDE || height > KWR_IMAGE_MAX_SIDE)
        return kwr_fail(engine, KWR_ERR_LIMIT, "is %lldx%lld, past the limit of %d pixels a side",
                        (long long)width, (long long)height, KWR_IMAGE_MAX_SIDE);
    if (width < 1 || height < 1) return kwr_fail(engine, KWR_ERR_FORMAT, "has no pixels");
    out->width = (int32_t)width;
    out->height = (int32_t)height;
    return KWR_OK;
}

static size_t pixel_count(const kwr_picture *picture) {
    return (size_t)picture->width * (size_t)picture->height;
}

static kwr_color color_of(uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha) {
    return alpha << 24 | red << 16 | green << 8 | blue;
}

/* `to` may be `from`, in this and the next. */
static void convert_rgba8(void *to, const uint8_t *from, size_t count) {
    for (size_t i = 0; i < count; i++, from += 4)
        ((kwr_color *)to)[i] = color_of(from[0], from[1], from[2], from[3]);
}

static void convert_rgba16(void *to, const uint8_t *from, size_t count) {
    for (size_t i = 0; i < count; i++, from += 8) {
        uint16_t wide[4];
        memcpy(wide, from, sizeof wide);
        ((kwr_color *)to)[i] = color_of((wide[0] + 128U) / 257, (wide[1] + 128U) / 257,
                                        (wide[2] + 128U) / 257, (wide[3] + 128U) / 257);
    }
}

/* In place, from the end. */
static void unpack_indices(kwr_picture *picture, unsigned bits) {
    uint8_t *pixels = picture->pixels;
    size_t width = (size_t)picture->width, packed_width = (width * bits + 7) / 8;
    for (size_t y = (size_t)picture->height; y--;)
        for (size_t x = width; x--;) {
            unsigned byte = pixels[y * packed_width + x * bits / 8];
            pixels[y * width + x] =
                (uint8_t)(byte >> (8 - bits - x * bits % 8) & ((1U << bits) - 1));
        }
}

static kwr_status check_png(kwr_engine *engine, int error) {
    if (error == SPNG_OK) return KWR_OK;
    if (error == SPNG_EMEM) return kwr_fail(engine, KWR_ERR_MEMORY, "out of memory");
    if (error == SPNG_IO_EOF) return kwr_fail(engine, KWR_ERR_FORMAT, "the PNG is cut off");
    return kwr_fail(engine, KWR_ERR_FORMAT, "the PNG is damaged: %s", spng_strerror(error));
}

static kwr_status read_palette(kwr_engine *engine, spng_ctx *png, kwr_picture *out) {
    struct spng_plte palette;
    struct spng_trns alphas = {0};
    KWR_TRY(check_png(engine, spng_get_plte(png, &palette)));
    if (spng_get_trns(png, &alphas) != SPNG_OK) alphas.n_type3_entries = 0;
    out->color_count = palette.n_entries;
    for (uint32_t i = 0; i < palette.n_entries; i++) {
        struct spng_plte_entry entry = palette.entries[i];
        out->colors[i] = color_of(entry.red, entry.green, entry.blue,
                                  i < alphas.n_type3_entries ? alphas.type3_alpha[i] : 255);
    }
    return KWR_OK;
}

static kwr_status read_png(kwr_engine *engine, spng_ctx *png, size_t file_size, kwr_picture *out) {
    struct spng_ihdr header;
    KWR_TRY(check_png(engine, spng_get_ihdr(png, &header)));
    KWR_TRY(set_size(engine, header.width, header.height, out));
    size_t count = pixel_count(out), unpacked = 0;
    KWR_TRY(check_png(engine, spng_decoded_image_size(png, SPNG_FMT_PNG, &unpacked)));
    if (unpacked / BEST_DEFLATE_RATIO > file_size) return check_png(engine, SPNG_IO_EOF);

    bool indexed = header.color_type == SPNG_COLOR_TYPE_INDEXED, deep = header.bit_depth == 16;
    if (indexed) KWR_TRY(read_palette(engine, png, out));
    size_t pixel_size = indexed ? 1 : deep ? 8 : 4;
    int format = indexed ? SPNG_FMT_PNG : deep ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8;
    out->pixels = kwr_resize(engine, NULL, count, pixel_size);
    if (!out->pixels) return KWR_ERR_MEMORY;
    /* Interlaced passes of under 8 bits are merged into what is there. */
    if (indexed) memset(out->pixels, 0, unpacked);
    KWR_TRY(check_png(engine, spng_decode_image(png, out->pixels, count * pixel_size, format,
                                                indexed ? 0 : SPNG_DECODE_TRNS)));
    if (deep) convert_rgba16(out->pixels, out->pixels, count);
    else if (!indexed) convert_rgba8(out->pixels, out->pixels, count);
    else if (header.bit_depth < 8) unpack_indices(out, header.bit_depth);
    return KWR_OK;
}

static kwr_status decode_png(kwr_engine *engine, const void *bytes, size_t size, kwr_picture *out) {
    spng_ctx *png = spng_ctx_new(0);
    if (!png) return check_png(engine, SPNG_EMEM);
    spng_set_chunk_limits(png, MAX_PNG_CHUNK_BYTES, MAX_PNG_CHUNK_BYTES);
    kwr_status status = check_png(engine, spng_set_png_buffer(png, bytes, size));
    if (status == KWR_OK) status = read_png(engine, png, size, out);
    spng_ctx_free(png);
    return status;
}

/* stb_image reads zeros past the end of a file and says nothing, so we watch it read. */
typedef struct watched_bytes {
    const char *bytes;
    size_t size, at;
    bool overran;
} watched_bytes;

static int watched_read(void *user, char *to, int wanted) {
    watched_bytes *from = user;
    size_t left = from->size - from->at, count = (size_t)wanted < left ? (size_t)wanted : left;
    from->overran |= left == 0;
    memcpy(to, from->bytes + from->at, count);
    from->at += count;
    return (int)count;
}

static void watched_skip(void *user, int count) {
    watched_bytes *from = user;
    from->at = (size_t)kwr_clamp64((int64_t)from->at + count, 0, (int64_t)from->size);
}

static int watched_at_end(void *user) {
    const watched_bytes *from = user;
    return from->at == from->size;
}

typedef struct other_format {
    const char *signature, *name;
    size_t most_pixels_a_byte; /* Any more and the file cannot hold what its header claims. */
} other_format;

static kwr_status decode_other(kwr_engine *engine, const other_format *format, const void *bytes,
                               size_t size, kwr_picture *out) {
    int width = 0, height = 0;
    if (size > INT_MAX || !stbi_info_from_memory(bytes, (int)size, &width, &height, &(int){0}))
        return kwr_fail(engine, KWR_ERR_FORMAT, "the %s's header is damaged or not supported",
                        format->name);
    KWR_TRY(set_size(engine, width, llabs(height), out));
    watched_bytes from = {bytes, size, 0, pixel_count(out) / format->most_pixels_a_byte > size};
    const stbi_io_callbacks calls = {watched_read, watched_skip, watched_at_end};
    uint8_t *rgba = from.overran
                        ? NULL
                        : stbi_load_from_callbacks(&calls, &from, &width, &height, &(int){0}, 4);
    kwr_status status = KWR_OK;
    if (from.overran) status = kwr_fail(engine, KWR_ERR_FORMAT, "the %s is cut off", format->name);
    else if (!rgba || width != out->width || height != out->height)
        status = kwr_fail(engine, KWR_ERR_FORMAT, "the %s is damaged or not supported: %s",
                          format->name, stbi_failure_reason() ? stbi_failure_reason() : "bad size");
    else out->pixels = kwr_resize(engine, NULL, pixel_count(out), sizeof(kwr_color));
    if (rgba && out->pixels) convert_rgba8(out->pixels, rgba, pixel_count(out));
    stbi_image_free(rgba);
    return status == KWR_OK && !out->pixels ? KWR_ERR_MEMORY : status;
}

static bool starts_with(const void *bytes, size_t size, const char *signature) {
    return size >= strlen(signature) && !memcmp(bytes, signature, strlen(signature));
}

static kwr_status decode(kwr_engine *engine, const void *bytes, size_t size, kwr_picture *out) {
    /* A GIF's first frame may cover any small part of it. */
    static const other_format others[] = {
        {"\xff\xd8\xff", "JPEG", 1024}, {"BM", "BMP", 128}, {"GIF8", "GIF", SIZE_MAX}};
    if (starts_with(bytes, size, "\x89PNG")) return decode_png(engine, bytes, size, out);
    for (const other_format *format = others; format < others + KWR_COUNT(others); format++)
        if (starts_with(bytes, size, format->signature))
            return decode_other(engine, format, bytes, size, out);
    return kwr_fail(engine, KWR_ERR_FORMAT,
                    size ? "not a PNG, JPEG, BMP or GIF image" : "is empty");
}

kwr_status kwr_picture_decode(kwr_engine *engine, const char *label, const void *bytes, size_t size,
                              kwr_picture *out) {
    *out = (kwr_picture){0};
    kwr_status status = decode(engine, bytes, size, out);
    if (status == KWR_OK) return KWR_OK;
    kwr_free(engine, out->pixels);
    out->pixels = NULL;
    return kwr_fail(engine, status, "%s: %s", label, engine->message);
}

kwr_status kwr_picture_load(kwr_engine *engine, const char *path, kwr_picture *out) {
    kwr_bytes file;
    out->pixels = NULL;
    KWR_TRY(kwr_file_read_all(engine, path, MAX_FILE_BYTES, &file));
    kwr_status status = kwr_picture_decode(engine, path, file.data, file.size, out);
    kwr_free(engine, file.data);
    return status;
}

/* PNG, by libspng. */
#include "formats/art/picture.h"

#include <spng.h>

#define MAX_PNG_CHUNK_BYTES ((size_t)64 << 20)

/* `to` may be `from`, in this and the next. */
static void convert_rgba8(void *to, const uint8_t *from, size_t count) {
    for (size_t i = 0; i < count; i++, from += 4)
        ((kwr_color *)to)[i] = kwr_color_of(from[0], from[1], from[2], from[3]);
}

static void convert_rgba16(void *to, const uint8_t *from, size_t count) {
    for (size_t i = 0; i < count; i++, from += 8) {
        uint16_t wide[4];
        memcpy(wide, from, sizeof wide);
        ((kwr_color *)to)[i] = kwr_color_of((wide[0] + 128U) / 257, (wide[1] + 128U) / 257,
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
        out->colors[i] = kwr_color_of(entry.red, entry.green, entry.blue,
                                      i < alphas.n_type3_entries ? alphas.type3_alpha[i] : 255);
    }
    return KWR_OK;
}

static kwr_status read_png(kwr_engine *engine, spng_ctx *png, size_t file_size, kwr_picture *out) {
    struct spng_ihdr header;
    KWR_TRY(check_png(engine, spng_get_ihdr(png, &header)));
    KWR_TRY(kwr_picture_set_size(engine, header.width, header.height, out));
    size_t count = kwr_pixel_count(out), unpacked = 0;
    KWR_TRY(check_png(engine, spng_decoded_image_size(png, SPNG_FMT_PNG, &unpacked)));
    if (unpacked / KWR_BEST_DEFLATE_RATIO > file_size) return check_png(engine, SPNG_IO_EOF);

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

kwr_status kwr_png_decode(kwr_engine *engine, const uint8_t *bytes, size_t size, kwr_picture *out) {
    spng_ctx *png = spng_ctx_new(0);
    if (!png) return check_png(engine, SPNG_EMEM);
    spng_set_chunk_limits(png, MAX_PNG_CHUNK_BYTES, MAX_PNG_CHUNK_BYTES);
    kwr_status status = check_png(engine, spng_set_png_buffer(png, bytes, size));
    if (status == KWR_OK) status = read_png(engine, png, size, out);
    spng_ctx_free(png);
    return status;
}

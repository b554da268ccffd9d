/* BMP without compression: a header, perhaps a palette or masks, and rows of pixels. */
#include "formats/art/picture.h"
#include "formats/little_endian.h"

enum { FILE_HEADER = 14, OLD_HEADER = 12, PLAIN_HEADER = 40, HEADER_WITH_ALPHA = 56 };
enum { NO_COMPRESSION = 0, WITH_MASKS = 3 };

typedef struct layout {
    uint32_t bits;
    uint32_t masks[4]; /* Red, green, blue and alpha. */
    kwr_color palette[KWR_PALETTE_SIZE];
    size_t pixels_at;
    bool top_down;
} layout;

static kwr_status cut_off(kwr_engine *engine) {
    return kwr_fail(engine, KWR_ERR_FORMAT, "the BMP is cut off");
}

static void read_palette(const uint8_t *from, size_t size, size_t entry_size, layout *out) {
    for (size_t i = 0; i < KWR_PALETTE_SIZE && (i + 1) * entry_size <= size;
         i++, from += entry_size)
        out->palette[i] = kwr_color_of(from[2], from[1], from[0], 255);
}

static kwr_status read_header(kwr_engine *engine, const uint8_t *file, size_t size, layout *out,
                              kwr_picture *picture) {
    if (size < FILE_HEADER + OLD_HEADER) return cut_off(engine);
    const uint8_t *header = file + FILE_HEADER;
    size_t length = kwr_read_u32(header);
    out->pixels_at = kwr_read_u32(file + 10);
    if (out->pixels_at > size) return cut_off(engine);
    bool old = length == OLD_HEADER;
    if ((!old && length < PLAIN_HEADER) || out->pixels_at < FILE_HEADER ||
        length > out->pixels_at - FILE_HEADER)
        return kwr_fail(engine, KWR_ERR_FORMAT, "the BMP's header is damaged");

    int64_t width = old ? kwr_read_u16(header + 4) : (int32_t)kwr_read_u32(header + 4);
    int64_t height = old ? kwr_read_u16(header + 6) : (int32_t)kwr_read_u32(header + 8);
    uint32_t coding = old ? NO_COMPRESSION : kwr_read_u32(header + 16);
    out->bits = kwr_read_u16(header + (old ? 10 : 14));
    out->top_down = height < 0;
    if (coding != NO_COMPRESSION && coding != WITH_MASKS)
        return kwr_fail(engine, KWR_ERR_FORMAT, "the BMP is compressed; export it as PNG");
    if (out->bits > 32 || (out->bits != 24 && (!out->bits || out->bits & (out->bits - 1))))
        return kwr_fail(engine, KWR_ERR_FORMAT, "the BMP has pixels of %u bits",
                        (unsigned)out->bits);

    static const uint32_t narrow[4] = {0x7c00, 0x3e0, 0x1f},
                          wide[4] = {0xff0000, 0xff00, 0xff, 0xff000000};
    memcpy(out->masks, out->bits == 16 ? narrow : wide, sizeof wide);
    for (size_t i = 0; coding == WITH_MASKS && i < 4; i++) {
        size_t at = FILE_HEADER + PLAIN_HEADER + 4 * i;
        bool given = at + 4 <= out->pixels_at && (i < 3 || length >= HEADER_WITH_ALPHA);
        out->masks[i] = given ? kwr_read_u32(file + at) : 0;
    }
    read_palette(header + length, out->pixels_at - FILE_HEADER - length, old ? 3 : 4, out);
    return kwr_picture_set_size(engine, width, kwr_abs64(height), picture);
}

/* Widened to 8 bits by repeating its own. */
static uint32_t channel_of(uint32_t pixel, uint32_t mask) {
    if (!mask) return 0;
    int high = kwr_highest_bit(mask), bits = high + 1 - kwr_lowest_bit(mask);
    uint32_t value = (pixel & mask) << (31 - high);
    for (; bits < 8; bits *= 2) value |= value >> bits;
    return value >> 24;
}

static kwr_color pixel_at(const layout *bmp, const uint8_t *row, size_t x) {
    const uint8_t *from = row + x * bmp->bits / 8;
    if (bmp->bits <= 8)
        return bmp->palette[*from >> (8 - bmp->bits - x * bmp->bits % 8) & ((1 << bmp->bits) - 1)];
    if (bmp->bits == 24) return kwr_color_of(from[2], from[1], from[0], 255);
    uint32_t pixel = bmp->bits == 16 ? kwr_read_u16(from) : kwr_read_u32(from);
    return kwr_color_of(channel_of(pixel, bmp->masks[0]), channel_of(pixel, bmp->masks[1]),
                        channel_of(pixel, bmp->masks[2]), channel_of(pixel, bmp->masks[3]));
}

kwr_status kwr_bmp_decode(kwr_engine *engine, const uint8_t *bytes, size_t size, kwr_picture *out) {
    layout bmp = {0};
    KWR_TRY(read_header(engine, bytes, size, &bmp, out));
    size_t width = (size_t)out->width, height = (size_t)out->height;
    size_t used = (width * bmp.bits + 7) / 8, pitch = (used + 3) / 4 * 4;
    if (size - bmp.pixels_at < pitch * (height - 1) + used) return cut_off(engine);
    kwr_color *pixels = out->pixels = kwr_resize(engine, NULL, width * height, sizeof *pixels);
    if (!pixels) return KWR_ERR_MEMORY;

    kwr_color all = 0;
    for (size_t y = 0; y < height; y++) {
        const uint8_t *row = bytes + bmp.pixels_at + pitch * (bmp.top_down ? y : height - 1 - y);
        for (size_t x = 0; x < width; x++) all |= pixels[y * width + x] = pixel_at(&bmp, row, x);
    }
    /* Most programs leave the fourth byte zero, and mean it to be opaque. */
    for (size_t i = 0; all >> 24 == 0 && i < width * height; i++) pixels[i] |= 0xff000000;
    return KWR_OK;
}

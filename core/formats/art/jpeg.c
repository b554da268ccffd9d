/* JPEG, by libjpeg, which reports a fault by a call that must not return. */
#include "formats/art/picture.h"

#include <setjmp.h>
#include <stdio.h>

/* It needs stdio.h first. */
#include <jerror.h>
#include <jpeglib.h>

/* Any more and the file cannot hold what its header claims. */
#define MOST_PIXELS_A_BYTE 1024
/* Encoders write about ten. Each is a pass over the whole picture, and can take a few bytes. */
#define MOST_SCANS 100

typedef struct jpeg_reader {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    kwr_engine *engine;
    kwr_status status;
    jmp_buf escape;
} jpeg_reader;

static void fail(j_common_ptr jpeg) {
    jpeg_reader *reader = jpeg->client_data;
    char cause[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, cause);
    reader->status = jpeg->err->msg_code == JERR_OUT_OF_MEMORY ? KWR_ERR_MEMORY : KWR_ERR_FORMAT;
    if (jpeg->err->msg_code == JWRN_JPEG_EOF)
        kwr_set_message(reader->engine, "the JPEG is cut off");
    else kwr_set_message(reader->engine, "the JPEG is damaged or not supported: %s", cause);
    longjmp(reader->escape, 1);
}

/* After these warnings libjpeg would make up the rest of the picture. */
static void hear_message(j_common_ptr jpeg, int level) {
    int code = jpeg->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER ||
                      code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC))
        fail(jpeg);
}

static void count_scans(j_common_ptr jpeg) {
    jpeg_reader *reader = jpeg->client_data;
    if (reader->jpeg.input_scan_number <= MOST_SCANS) return;
    reader->status = kwr_fail(reader->engine, KWR_ERR_LIMIT,
                              "the JPEG is past the limit of %d scans", MOST_SCANS);
    longjmp(reader->escape, 1);
}

/* In place, from the end. Inks are stored inverted, as Photoshop writes them. */
static void widen_row(kwr_color *row, size_t width, size_t components) {
    for (size_t x = width; x--;) {
        const uint8_t *from = (const uint8_t *)row + x * components;
        uint32_t light = components == 4 ? from[3] : 255;
        row[x] = kwr_color_of((from[0] * light + 127) / 255, (from[1] * light + 127) / 255,
                              (from[2] * light + 127) / 255, 255);
    }
}

static kwr_status read_pixels(jpeg_reader *reader, const uint8_t *bytes, size_t size,
                              kwr_picture *out) {
    struct jpeg_decompress_struct *jpeg = &reader->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &reader->progress;
    jpeg_mem_src(jpeg, bytes, (unsigned long)size);
    jpeg_read_header(jpeg, TRUE);
    KWR_TRY(kwr_picture_set_size(reader->engine, jpeg->image_width, jpeg->image_height, out));
    if (kwr_pixel_count(out) / MOST_PIXELS_A_BYTE > size)
        return kwr_fail(reader->engine, KWR_ERR_FORMAT, "the JPEG is cut off");
    out->pixels = kwr_resize(reader->engine, NULL, kwr_pixel_count(out), sizeof(kwr_color));
    if (!out->pixels) return KWR_ERR_MEMORY;

    jpeg->out_color_space = jpeg->num_components == 4 ? JCS_CMYK : JCS_RGB;
    jpeg_start_decompress(jpeg);
    for (size_t y = 0; y < (size_t)out->height; y++) {
        kwr_color *row = (kwr_color *)out->pixels + y * (size_t)out->width;
        jpeg_read_scanlines(jpeg, &(JSAMPROW){(JSAMPROW)row}, 1);
        widen_row(row, (size_t)out->width, (size_t)jpeg->output_components);
    }
    jpeg_finish_decompress(jpeg);
    return KWR_OK;
}

/* The reader lies outside this function, so a jump back leaves its fields intact. */
static void read_guarded(jpeg_reader *reader, const uint8_t *bytes, size_t size, kwr_picture *out) {
    if (setjmp(reader->escape) == 0) reader->status = read_pixels(reader, bytes, size, out);
}

kwr_status kwr_jpeg_decode(kwr_engine *engine, const uint8_t *bytes, size_t size,
                           kwr_picture *out) {
    jpeg_reader reader = {.engine = engine, .progress.progress_monitor = count_scans};
    reader.jpeg.err = jpeg_std_error(&reader.errors);
    reader.jpeg.client_data = &reader;
    reader.errors.error_exit = fail;
    reader.errors.emit_message = hear_message;
    read_guarded(&reader, bytes, size, out);
    jpeg_destroy_decompress(&reader.jpeg);
    return reader.status;
}

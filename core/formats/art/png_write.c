#include "formats/files.h"
#include "formats/output.h"

#include <spng.h>

#define BAND_BYTES (4 << 20)
#define MAX_SIDE (1 << 24)

typedef struct png_job {
    kwr_engine *engine;
    const char *path;
    kwr_target band; /* Its area is the whole picture's. */
    int32_t band_rows;
    kwr_band_source source; /* NULL if the band holds the whole picture. */
    void *user;
    uint8_t *row;
} png_job;

static uint32_t straight_of(uint32_t pixel) {
    uint32_t alpha = pixel >> 24, straight = alpha << 24;
    if (alpha == 255) return pixel;
    for (int shift = 0; alpha && shift < 24; shift += 8) {
        uint32_t channel = ((pixel >> shift & 255) * 255 + alpha / 2) / alpha;
        straight |= (channel < 255 ? channel : 255) << shift;
    }
    return straight;
}

static uint32_t widen_565(uint32_t pixel) {
    uint32_t red = pixel >> 11, green = pixel >> 5 & 63, blue = pixel & 31;
    return (red << 3 | red >> 2) << 16 | (green << 2 | green >> 4) << 8 | blue << 3 | blue >> 2;
}

static bool is_narrow(kwr_format format) {
    return format == KWR_RGB565 || format == KWR_RGB565_SWAPPED;
}

/* Gives the row's size. */
static size_t convert_row(uint8_t *row, const void *pixels, int32_t width, kwr_format format) {
    uint8_t *to = row;
    for (int32_t x = 0; x < width; x++) {
        uint32_t color =
            is_narrow(format) ? ((const uint16_t *)pixels)[x] : ((const uint32_t *)pixels)[x];
        if (format == KWR_RGB565_SWAPPED) color = (color & 255) << 8 | color >> 8;
        if (is_narrow(format)) color = widen_565(color);
        if (format == KWR_ARGB8888) color = straight_of(color);
        *to++ = (uint8_t)(color >> 16);
        *to++ = (uint8_t)(color >> 8);
        *to++ = (uint8_t)color;
        if (format == KWR_ARGB8888) *to++ = (uint8_t)(color >> 24);
    }
    return (size_t)(to - row);
}

static int write_bytes(spng_ctx *png, void *output, void *bytes, size_t count) {
    (void)png;
    return kwr_output_write(output, bytes, count) == KWR_OK ? SPNG_OK : SPNG_IO_ERROR;
}

static kwr_status check_encoder(const png_job *job, int error) {
    if (error == SPNG_OK || error == SPNG_EOI) return KWR_OK;
    return kwr_fail(job->engine, error == SPNG_EMEM ? KWR_ERR_MEMORY : KWR_ERR_FILE,
                    "%s: cannot be written: %s", job->path, spng_strerror(error));
}

static kwr_status start_encoder(const png_job *job, spng_ctx *png, kwr_output *output) {
    struct spng_ihdr header = {.width = (uint32_t)job->band.area.width,
                               .height = (uint32_t)job->band.area.height,
                               .bit_depth = 8,
                               .color_type = job->band.format == KWR_ARGB8888
                                                 ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA
                                                 : SPNG_COLOR_TYPE_TRUECOLOR};
    KWR_TRY(check_encoder(job, spng_set_png_stream(png, write_bytes, output)));
    KWR_TRY(check_encoder(job, spng_set_ihdr(png, &header)));
    /* Tiles repeat exactly, which deflate finds sooner and better in unfiltered rows. */
    KWR_TRY(check_encoder(job, spng_set_option(png, SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING)));
    return check_encoder(job, spng_encode_image(png, NULL, 0, SPNG_FMT_PNG,
                                                SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE));
}

static kwr_status encode(const png_job *job, spng_ctx *png, kwr_output *output) {
    KWR_TRY(start_encoder(job, png, output));
    kwr_rect area = job->band.area;
    kwr_target band = job->band;
    for (int32_t done = 0; done < area.height; done += band.area.height) {
        band.area.y = area.y + done;
        band.area.height = kwr_min(job->band_rows, area.height - done);
        if (job->source) {
            memset(band.pixels, 0, (size_t)band.pitch * (size_t)band.area.height);
            KWR_TRY(job->source(job->user, job->engine, &band));
        }
        for (int32_t y = 0; y < band.area.height; y++) {
            size_t size = convert_row(job->row, (const char *)band.pixels + y * band.pitch,
                                      area.width, band.format);
            KWR_TRY(check_encoder(job, spng_encode_row(png, job->row, size)));
        }
    }
    return KWR_OK;
}

static kwr_status run(png_job *job) {
    kwr_output *output = NULL;
    KWR_TRY(kwr_output_open(job->engine, job->path, &output));
    job->row = kwr_alloc(job->engine, (size_t)job->band.area.width, 4);
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    kwr_status status = job->row && png ? encode(job, png, output) : check_encoder(job, SPNG_EMEM);
    spng_ctx_free(png);
    kwr_free(job->engine, job->row);
    return kwr_output_close(output, status);
}

static kwr_status check_picture(kwr_engine *engine, kwr_format format, kwr_rect area) {
    KWR_TRY(kwr_check_range(engine, "format", format, 0, KWR_RGB565_SWAPPED));
    KWR_TRY(kwr_check_range(engine, "area.width", area.width, 1, MAX_SIDE));
    KWR_TRY(kwr_check_range(engine, "area.height", area.height, 1, MAX_SIDE));
    return kwr_check_range(engine, "area.y", area.y, INT32_MIN, INT32_MAX - area.height);
}

kwr_status kwr_png_write(kwr_engine *engine, const char *path, kwr_format format, kwr_rect area,
                         kwr_band_source source, void *user) {
    KWR_TRY(check_picture(engine, format, area));
    if (!source) return kwr_fail(engine, KWR_ERR_ARGUMENT, "a source is needed, not NULL");
    int32_t pitch = area.width * (is_narrow(format) ? 2 : 4);
    int32_t rows = kwr_clamp(BAND_BYTES / pitch, 1, kwr_min(area.height, KWR_FRAME_MAX_SIDE));
    void *pixels = kwr_resize(engine, NULL, (size_t)rows, (size_t)pitch);
    if (!pixels) return KWR_ERR_MEMORY;
    kwr_status status =
        run(&(png_job){engine, path, {pixels, pitch, format, area}, rows, source, user, NULL});
    kwr_free(engine, pixels);
    return status;
}

kwr_status kwr_png_write_target(kwr_engine *engine, const char *path, const kwr_target *target) {
    if (!target || !target->pixels)
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "a target with pixels is needed, not NULL");
    KWR_TRY(check_picture(engine, target->format, target->area));
    return run(&(png_job){engine, path, *target, target->area.height, NULL, NULL, NULL});
}

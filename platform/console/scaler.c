#include "platform/console/scaler.h"

#include "base/number.h"
#include "raster/raster.h"

#include <stdlib.h>

#define OPAQUE 0xff000000U

static kwr_rect place_on(const kwr_panel *panel, int32_t width, int32_t height,
                         kwr_scaling scaling) {
    if (scaling == KWR_SCALING_STRETCH) return (kwr_rect){0, 0, panel->width, panel->height};
    int32_t scale =
        scaling == KWR_SCALING_FIT ? 0 : kwr_min(panel->width / width, panel->height / height);
    kwr_rect place = {.width = width * scale, .height = height * scale};
    if (scale == 0) {
        place.width = kwr_clamp(panel->height * width / height, 1, panel->width);
        place.height = kwr_clamp(panel->width * height / width, 1, panel->height);
    }
    place.x = (panel->width - place.width) / 2;
    place.y = (panel->height - place.height) / 2;
    return place;
}

/* For each of `count` pixels, which of `sources` lies under its centre. */
static int32_t *nearest(int32_t count, int32_t sources, bool mirrored) {
    int32_t *table = calloc((size_t)count, sizeof *table);
    for (int32_t i = 0; table && i < count; i++)
        table[mirrored ? count - 1 - i : i] = (2 * i + 1) * sources / (2 * count);
    return table;
}

static int32_t shuffles_in(int32_t bytes) {
    return (bytes + KWR_SHUFFLE_BYTES - 1) / KWR_SHUFFLE_BYTES;
}

/* False if the pixels that it needs are too far apart, as they are when shrinking. */
static bool plan_shuffle(const kwr_scaler *scaler, int32_t index, int32_t row_bytes) {
    int bytes = kwr_pixel_bytes(scaler->panel.format);
    int32_t sources[KWR_SHUFFLE_BYTES], offset = row_bytes - KWR_SHUFFLE_BYTES;
    for (int i = 0; i < KWR_SHUFFLE_BYTES; i++) {
        int32_t x = kwr_min((index * KWR_SHUFFLE_BYTES + i) / bytes, scaler->place.width - 1);
        int channel = i % bytes;
        if (scaler->panel.blue_first && channel % 2 == 0) channel = 2 - channel;
        sources[i] = scaler->columns[x] * bytes + channel;
        offset = kwr_min(offset, sources[i]);
    }
    scaler->plan[index].offset = (uint32_t)offset;
    for (int i = 0; i < KWR_SHUFFLE_BYTES; i++) {
        if (offset < 0 || sources[i] - offset >= KWR_SHUFFLE_BYTES) return false;
        scaler->plan[index].picks[i] = (uint8_t)(sources[i] - offset);
    }
    return true;
}

static void plan_line(kwr_scaler *scaler, int32_t count, int32_t row_bytes) {
    scaler->plan = calloc((size_t)count, sizeof *scaler->plan);
    for (int32_t i = 0; scaler->plan && i < count; i++) {
        if (plan_shuffle(scaler, i, row_bytes)) continue;
        free(scaler->plan);
        scaler->plan = NULL;
    }
}

bool kwr_scaler_open(kwr_scaler *scaler, const kwr_panel *panel, int32_t width, int32_t height,
                     kwr_scaling scaling, bool use_kernels) {
    int turns = panel->quarter_turns, bytes = kwr_pixel_bytes(panel->format);
    int32_t across = turns % 2 ? height : width, down = turns % 2 ? width : height;
    kwr_rect place = place_on(panel, across, down, scaling);
    int32_t shuffles = shuffles_in(place.width * bytes);
    size_t pixels = (size_t)width * (size_t)height;
    *scaler = (kwr_scaler){
        .panel = *panel,
        .picture = {calloc(pixels, (size_t)bytes),
                    width * bytes,
                    panel->format,
                    {0, 0, width, height}},
        .place = place,
        .kernels = use_kernels ? kwr_shuffle_kernels_find() : NULL,
        .transposed = turns % 2 ? calloc(pixels, (size_t)bytes) : NULL,
        .line = calloc((size_t)shuffles, KWR_SHUFFLE_BYTES),
        .columns = nearest(place.width, across, turns == 1 || turns == 2),
        .rows = nearest(place.height, down, turns == 2 || turns == 3),
    };
    if (!scaler->picture.pixels || (turns % 2 && !scaler->transposed) || !scaler->line ||
        !scaler->columns || !scaler->rows)
        return false;
    if (scaler->kernels) plan_line(scaler, shuffles, across * bytes);
    return true;
}

void kwr_scaler_close(kwr_scaler *scaler) {
    free(scaler->picture.pixels);
    free(scaler->transposed);
    free(scaler->line);
    free(scaler->columns);
    free(scaler->rows);
    free(scaler->plan);
    *scaler = (kwr_scaler){0};
}

static void transpose(const kwr_scaler *scaler) {
    const kwr_target *picture = &scaler->picture;
    int32_t width = picture->area.width, height = picture->area.height;
    int bytes = kwr_pixel_bytes(picture->format), side = KWR_SHUFFLE_BYTES / bytes;
    int32_t squares = scaler->kernels ? width / side : 0, whole_rows = height - height % side;
    ptrdiff_t pitch = height * bytes;
    for (int32_t y = 0; y < height; y++) {
        const uint8_t *from = (const uint8_t *)picture->pixels + y * picture->pitch;
        uint8_t *to = scaler->transposed + y * bytes;
        if (squares && y < whole_rows && y % side == 0)
            scaler->kernels->transpose(to, pitch, from, picture->pitch, squares, bytes);
        for (int32_t x = y < whole_rows ? squares * side : 0; x < width; x++)
            if (bytes == 2) memcpy(to + x * pitch, from + x * 2, 2);
            else memcpy(to + x * pitch, from + x * 4, 4);
    }
}

static void make_line(const kwr_scaler *scaler, const void *row) {
    int32_t width = scaler->place.width;
    const int32_t *columns = scaler->columns;
    void *line = scaler->line;
    int bytes = kwr_pixel_bytes(scaler->panel.format);
    if (scaler->plan) {
        scaler->kernels->shuffle(line, row, scaler->plan, shuffles_in(width * bytes),
                                 bytes == 4 ? OPAQUE : 0);
    } else if (bytes == 2) {
        for (int32_t x = 0; x < width; x++)
            ((uint16_t *)line)[x] = ((const uint16_t *)row)[columns[x]];
    } else {
        bool swap = scaler->panel.blue_first;
        for (int32_t x = 0; x < width; x++) {
            uint32_t pixel = ((const uint32_t *)row)[columns[x]];
            if (swap) pixel = (pixel & 0xff00) | (pixel >> 16 & 0xff) | (pixel & 0xff) << 16;
            ((uint32_t *)line)[x] = pixel | OPAQUE;
        }
    }
}

void kwr_scaler_run(const kwr_scaler *scaler, uint8_t *pixels, ptrdiff_t pitch) {
    int bytes = kwr_pixel_bytes(scaler->panel.format);
    const uint8_t *source = scaler->picture.pixels;
    ptrdiff_t source_pitch = scaler->picture.pitch;
    if (scaler->transposed) {
        transpose(scaler);
        source = scaler->transposed;
        source_pitch = scaler->picture.area.height * bytes;
    }
    kwr_rect place = scaler->place;
    pixels += place.y * pitch + place.x * bytes;
    for (int32_t y = 0; y < place.height; y++) {
        if (y == 0 || scaler->rows[y] != scaler->rows[y - 1])
            make_line(scaler, source + scaler->rows[y] * source_pitch);
        memcpy(pixels + y * pitch, scaler->line, (size_t)place.width * (size_t)bytes);
    }
}

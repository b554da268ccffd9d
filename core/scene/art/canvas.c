#include "scene/art/canvas.h"

#include "base/io.h"

static size_t pixel_count(const kwr_image_object *canvas) {
    return (size_t)canvas->width * (size_t)canvas->height;
}

/* Clear ones, for a canvas that has its size. */
static bool allocate_pixels(kwr_engine *engine, kwr_image_object *canvas) {
    canvas->is_canvas = true;
    canvas->pitch = canvas->width;
    canvas->pixels = canvas->own_pixels = kwr_alloc(engine, pixel_count(canvas), sizeof(uint32_t));
    return canvas->pixels != NULL;
}

static kwr_status check_size(kwr_engine *engine, int32_t width, int32_t height) {
    KWR_TRY(kwr_check_range(engine, "a canvas's width", width, 1, KWR_CANVAS_MAX_SIDE));
    return kwr_check_range(engine, "a canvas's height", height, 1, KWR_CANVAS_MAX_SIDE);
}

kwr_status kwr_canvas_create(kwr_engine *engine, int32_t width, int32_t height, kwr_image *out) {
    out->id = 0;
    KWR_TRY(check_size(engine, width, height));
    kwr_image_object *canvas = kwr_object_create(engine, &kwr_image_kind, NULL);
    if (!canvas) return KWR_ERR_MEMORY;
    canvas->width = width;
    canvas->height = height;
    if (!allocate_pixels(engine, canvas)) {
        kwr_object_discard(engine, &canvas->object);
        return KWR_ERR_MEMORY;
    }

    kwr_touch_art(engine, &canvas->object);
    out->id = canvas->object.id;
    return KWR_OK;
}

kwr_status kwr_canvas_find(kwr_engine *engine, kwr_image canvas, kwr_image_object **out) {
    *out = kwr_object_find(engine, canvas.id, KWR_KIND_IMAGE);
    if (!*out) return KWR_ERR_HANDLE;
    if ((*out)->is_canvas) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_REFUSED, "this image is no canvas, and cannot be changed");
}

kwr_status kwr_canvas_change(kwr_engine *engine, kwr_image_object *canvas, bool keep) {
    if (kwr_is_shared(canvas->own_pixels)) {
        void *pixels = kwr_resize(engine, NULL, pixel_count(canvas), sizeof(uint32_t));
        if (!pixels) return KWR_ERR_MEMORY;
        if (keep) memcpy(pixels, canvas->own_pixels, pixel_count(canvas) * sizeof(uint32_t));
        kwr_free(engine, canvas->own_pixels);
        canvas->pixels = canvas->own_pixels = pixels;
    }

    canvas->opacity = KWR_OPACITY_UNKNOWN;
    kwr_touch_art(engine, &canvas->object);
    return KWR_OK;
}

kwr_status kwr_canvas_clear(kwr_engine *engine, kwr_image canvas, kwr_color color) {
    kwr_image_object *found = NULL;
    KWR_TRY(kwr_canvas_find(engine, canvas, &found));
    KWR_TRY(kwr_canvas_change(engine, found, false));

    uint32_t *pixels = found->own_pixels;
    const size_t width = (size_t)found->width;
    for (size_t x = 0; x < width; x++) pixels[x] = kwr_premultiply(color);
    for (size_t at = width; at < pixel_count(found); at += width)
        memcpy(pixels + at, pixels, width * sizeof *pixels);
    return KWR_OK;
}

/* Gives the part of the area that is on the image. */
static kwr_status check_area(kwr_engine *engine, const kwr_image_object *image, kwr_rect area,
                             const void *pixels, kwr_rect *inside) {
    KWR_TRY(kwr_check_range(engine, "the area's width", area.width, 0, KWR_IMAGE_MAX_SIDE));
    KWR_TRY(kwr_check_range(engine, "the area's height", area.height, 0, KWR_IMAGE_MAX_SIDE));
    if (!pixels) return kwr_fail(engine, KWR_ERR_ARGUMENT, "no pixels were given");
    *inside = kwr_rect_intersect(area, (kwr_rect){0, 0, image->width, image->height});
    return KWR_OK;
}

kwr_status kwr_canvas_write(kwr_engine *engine, kwr_image canvas, kwr_rect area,
                            const kwr_color *pixels) {
    kwr_image_object *found = NULL;
    kwr_rect inside;
    KWR_TRY(kwr_canvas_find(engine, canvas, &found));
    KWR_TRY(check_area(engine, found, area, pixels, &inside));
    if (kwr_rect_empty(inside)) return KWR_OK;
    KWR_TRY(kwr_canvas_change(engine, found, true));

    for (int32_t y = inside.y; y < inside.y + inside.height; y++) {
        const kwr_color *from = pixels + (y - area.y) * area.width + (inside.x - area.x);
        uint32_t *to = (uint32_t *)found->own_pixels + y * found->pitch + inside.x;
        for (int32_t x = 0; x < inside.width; x++) to[x] = kwr_premultiply(from[x]);
    }
    return KWR_OK;
}

static kwr_color straighten(uint32_t premultiplied) {
    const uint32_t alpha = premultiplied >> 24;
    if (alpha == 255) return premultiplied;
    kwr_color color = alpha << 24;
    for (int shift = 0; alpha && shift < 24; shift += 8) {
        uint32_t channel = ((premultiplied >> shift & 255) * 255 + alpha / 2) / alpha;
        color |= (uint32_t)kwr_min((int32_t)channel, 255) << shift;
    }
    return color;
}

kwr_status kwr_image_read(kwr_engine *engine, kwr_image image, kwr_rect area, kwr_color *out) {
    const kwr_image_object *found = kwr_object_find(engine, image.id, KWR_KIND_IMAGE);
    if (!found) return KWR_ERR_HANDLE;
    kwr_rect inside;
    KWR_TRY(check_area(engine, found, area, out, &inside));
    memset(out, 0, (size_t)area.width * (size_t)area.height * sizeof *out);

    for (int32_t y = inside.y; y < inside.y + inside.height; y++) {
        const void *from = kwr_image_at(found, inside.x, y);
        kwr_color *to = out + (y - area.y) * area.width + (inside.x - area.x);
        for (int32_t x = 0; x < inside.width; x++)
            to[x] = found->colors ? found->colors->straight[((const uint8_t *)from)[x]]
                                  : straighten(((const uint32_t *)from)[x]);
    }
    return KWR_OK;
}

/* States. Rewinding keeps one for every frame, and most canvases are flat colour or a few decals.
 * So each row is runs: a number, which is the run's length times four plus its type, and its
 * pixels. */
typedef enum run_type {
    RUN_KEPT,    /* As in the baseline, or clear without one. It has no pixels. */
    RUN_FLAT,    /* One pixel, repeated. */
    RUN_LITERAL, /* Each pixel. */
    RUN_RECENT   /* As RUN_FLAT, but its pixel is a byte: a place in the table of recent colours. */
} run_type;

enum { RECENT_COLORS = 64 };

typedef struct row_coder {
    kwr_io *io;
    uint32_t *row;
    const uint32_t *before; /* The baseline's row, or NULL. */
    int32_t width;
    uint32_t recent[RECENT_COLORS]; /* The latest colour with each hash. */
} row_coder;

static uint8_t place_of(uint32_t color) { return (uint8_t)(color * 0x9e3779b1U >> 26); }

static bool is_kept(const row_coder *at, int32_t x) {
    return at->row[x] == (at->before ? at->before[x] : 0);
}

/* The run that starts at `x`, as its number. */
static uint64_t find_run(const row_coder *at, int32_t x) {
    const uint32_t *row = at->row;
    int32_t end = x + 1;
    run_type type = RUN_LITERAL;
    if (is_kept(at, x)) {
        type = RUN_KEPT;
        while (end < at->width && is_kept(at, end)) end++;
    } else if (at->recent[place_of(row[x])] == row[x] || (end < at->width && row[end] == row[x])) {
        type = at->recent[place_of(row[x])] == row[x] ? RUN_RECENT : RUN_FLAT;
        while (end < at->width && row[end] == row[x]) end++;
    } else {
        while (end < at->width && !is_kept(at, end) && row[end] != row[end - 1] &&
               at->recent[place_of(row[end])] != row[end])
            end++;
    }
    return (uint64_t)(end - x) << 2 | type;
}

static void transfer_run(row_coder *at, run_type type, uint32_t *pixels, size_t count) {
    const size_t given = type == RUN_LITERAL ? count : 1;
    if (type == RUN_RECENT) {
        uint8_t place = kwr_io_small(at->io, place_of(*pixels), RECENT_COLORS - 1);
        if (kwr_io_restoring(at->io)) *pixels = at->recent[place];
    } else {
        kwr_io_integers(at->io, pixels, given, sizeof *pixels);
        for (size_t i = 0; i < given; i++) at->recent[place_of(pixels[i])] = pixels[i];
    }
    for (size_t i = given; kwr_io_restoring(at->io) && i < count; i++) pixels[i] = *pixels;
}

static void transfer_row(row_coder *at) {
    kwr_io *io = at->io;
    for (int32_t x = 0; x < at->width && kwr_io_ok(io);) {
        uint64_t run = kwr_io_restoring(io) ? 0 : find_run(at, x);
        kwr_io_number(io, &run);
        if (!kwr_io_check(io, run >> 2 && run >> 2 <= (uint64_t)(at->width - x))) return;

        const size_t count = (size_t)(run >> 2);
        if ((run & 3) != RUN_KEPT) transfer_run(at, (run_type)(run & 3), at->row + x, count);
        else if (kwr_io_restoring(io) && at->before)
            memcpy(at->row + x, at->before + x, count * sizeof *at->row);
        x += (int32_t)count;
    }
}

void kwr_canvas_transfer(kwr_io *io, kwr_image_object *canvas) {
    const kwr_image_object *baseline = (const kwr_image_object *)io->baseline;
    bool has_baseline = baseline != NULL;
    kwr_io_bool(io, &has_baseline);
    KWR_IO(io, canvas->width);
    KWR_IO(io, canvas->height);
    KWR_IO_CHECK(io, check_size(io->engine, canvas->width, canvas->height));
    if (!kwr_io_check(io, !has_baseline || (baseline && baseline->is_canvas &&
                                            baseline->width == canvas->width &&
                                            baseline->height == canvas->height)))
        return;

    /* Each row takes a byte at least, so a damaged size cannot cause a much larger allocation. */
    if (kwr_io_restoring(io) && (!kwr_io_check(io, (size_t)canvas->height <= io->size - io->at) ||
                                 !kwr_io_allocated(io, allocate_pixels(io->engine, canvas))))
        return;

    row_coder coder = {io, .width = canvas->width};
    for (int32_t y = 0; y < canvas->height && kwr_io_ok(io); y++) {
        coder.row = (uint32_t *)canvas->own_pixels + y * canvas->pitch;
        coder.before = has_baseline && baseline ? kwr_image_at(baseline, 0, y) : NULL;
        transfer_row(&coder);
    }
}

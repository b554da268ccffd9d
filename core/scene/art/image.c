/* Images are stored indexed if they have at most 256 colours, which is what lets a palette recolour
 * them, and otherwise premultiplied. */
#include "scene/art/image.h"

#include "base/io.h"
#include "scene/art/canvas.h"
#include "scene/fields.h"

static size_t pixel_bytes(const kwr_image_object *image) { return image->colors ? 1 : 4; }

static void release_image(kwr_engine *engine, kwr_object *object) {
    kwr_image_object *image = (kwr_image_object *)object;
    kwr_free(engine, image->own_pixels);
    if (!image->borrows_colors) kwr_free(engine, image->colors);
    kwr_touch_art(engine, object);
}

static void share_contents(kwr_image_object *to, const kwr_image_object *from) {
    kwr_object object = to->object;
    *to = *from;
    to->object = object;
    kwr_share(to->own_pixels);
    kwr_share(to->colors);
}

static kwr_status keep_image(kwr_engine *engine, kwr_object *object, kwr_object *snapshot) {
    (void)engine;
    share_contents((kwr_image_object *)snapshot, (kwr_image_object *)object);
    return KWR_OK;
}

static bool allocate_pixels(kwr_engine *engine, kwr_image_object *image) {
    image->pitch = image->width;
    image->own_pixels =
        kwr_resize(engine, NULL, (size_t)image->width * (size_t)image->height, pixel_bytes(image));
    image->pixels = image->own_pixels;
    return image->pixels != NULL;
}

static bool side_valid(int32_t side) { return side >= 1 && side <= KWR_IMAGE_MAX_SIDE; }

static void transfer_colors(kwr_io *io, kwr_image_object *image) {
    KWR_IO(io, image->color_count);
    if (!kwr_io_check(io, image->color_count <= KWR_PALETTE_SIZE) || !image->color_count) return;
    if (kwr_io_restoring(io)) image->colors = kwr_alloc(io->engine, 1, sizeof *image->colors);
    if (!kwr_io_allocated(io, image->colors)) return;
    kwr_io_integers(io, image->colors->straight, image->color_count, sizeof(kwr_color));
    kwr_colors_write(image->colors, 0, image->color_count, image->colors->straight);
}

static void transfer_image(kwr_io *io, kwr_object *object) {
    kwr_image_object *image = (kwr_image_object *)object;
    const kwr_image_object *baseline = (kwr_image_object *)io->baseline;
    if (kwr_io_restoring(io)) kwr_touch_art(io->engine, object);

    /* An image that the game's set-up made is not saved again. */
    bool in_baseline = baseline && baseline->pixels == image->pixels;
    kwr_io_bool(io, &in_baseline);
    if (in_baseline) {
        if (kwr_io_check(io, baseline) && baseline && kwr_io_restoring(io))
            share_contents(image, baseline);
        return;
    }

    if (kwr_io_has(io, 2)) kwr_io_bool(io, &image->is_canvas);
    if (image->is_canvas) {
        kwr_canvas_transfer(io, image);
        return;
    }

    KWR_IO(io, image->width);
    KWR_IO(io, image->height);
    transfer_colors(io, image);
    if (!kwr_io_check(io, side_valid(image->width) && side_valid(image->height))) return;

    /* A damaged size must not cause a huge allocation. */
    if (kwr_io_restoring(io)) {
        size_t bytes = (size_t)image->width * (size_t)image->height * pixel_bytes(image);
        if (!kwr_io_check(io, bytes <= io->size - io->at)) return;
        if (!kwr_io_allocated(io, allocate_pixels(io->engine, image))) return;
    }

    for (int32_t y = 0; y < image->height; y++)
        kwr_io_integers(io, (void *)(uintptr_t)kwr_image_at(image, 0, y), (size_t)image->width,
                        pixel_bytes(image));
}

const kwr_kind kwr_image_kind = {
    .code = KWR_KIND_IMAGE,
    .size = sizeof(kwr_image_object),
    .transfer = KWR_TRANSFER(transfer_image),
    .release = release_image,
    .keep_baseline = keep_image,
};

static const void *row_of(const kwr_image_desc *desc, int32_t y) {
    return (const uint8_t *)desc->pixels + (size_t)y * desc->pitch;
}

/* The different colours of an image, in the order they first appear. */
typedef struct color_set {
    kwr_color colors[KWR_PALETTE_SIZE];
    uint32_t count;
    uint16_t slots[2 * KWR_PALETTE_SIZE]; /* Index plus one, by hash. */
} color_set;

/* The colour's index, or -1 if there is no room for it. */
static int index_of(color_set *seen, kwr_color color) {
    /* All clear colours count as one. */
    if (color >> 24 == 0) color = 0;
    uint32_t at = color * 0x9e3779b1U >> 23;
    while (seen->slots[at] && seen->colors[seen->slots[at] - 1] != color)
        at = (at + 1) % KWR_COUNT(seen->slots);

    if (!seen->slots[at]) {
        if (seen->count == KWR_PALETTE_SIZE) return -1;
        seen->colors[seen->count++] = color;
        seen->slots[at] = (uint16_t)seen->count;
    }
    return seen->slots[at] - 1;
}

static bool count_colors(color_set *seen, const kwr_image_desc *desc) {
    for (int32_t y = 0; y < desc->height; y++) {
        const kwr_color *row = row_of(desc, y);
        for (int32_t x = 0; x < desc->width; x++)
            if ((x == 0 || row[x] != row[x - 1]) && index_of(seen, row[x]) < 0) return false;
    }
    return true;
}

static bool set_colors(kwr_engine *engine, kwr_image_object *image, const kwr_color *colors,
                       uint32_t count) {
    image->colors = kwr_alloc(engine, 1, sizeof *image->colors);
    if (!image->colors) return false;
    image->color_count = count;
    kwr_colors_write(image->colors, 0, count, colors);
    return true;
}

static bool copy_straight(kwr_engine *engine, kwr_image_object *image, const kwr_image_desc *desc,
                          color_set *seen) {
    if (count_colors(seen, desc) && !set_colors(engine, image, seen->colors, seen->count))
        return false;
    if (!allocate_pixels(engine, image)) return false;

    uint8_t *index = image->own_pixels;
    uint32_t *color = image->own_pixels;
    for (int32_t y = 0; y < desc->height; y++) {
        const kwr_color *row = row_of(desc, y);
        const kwr_color *end = row + desc->width;
        if (image->colors)
            while (row < end) *index++ = (uint8_t)index_of(seen, *row++);

        /* Most of a sheet is opaque or clear, and needs no multiplying. */
        for (; row < end; row++)
            *color++ = *row >= 0xff000000 ? *row : *row >> 24 ? kwr_premultiply(*row) : 0;
    }
    return true;
}

static bool copy_pixels(kwr_engine *engine, kwr_image_object *image, const kwr_image_desc *desc) {
    if (desc->format == KWR_IMAGE_ARGB) {
        color_set *seen = kwr_alloc(engine, 1, sizeof *seen); /* Too large for a board's stack. */
        bool copied = seen && copy_straight(engine, image, desc, seen);
        kwr_free(engine, seen);
        return copied;
    }

    if (desc->format == KWR_IMAGE_INDEXED &&
        !set_colors(engine, image, desc->colors, desc->color_count))
        return false;

    if (desc->borrow) {
        image->pixels = desc->pixels;
        image->pitch = (int32_t)(desc->pitch / pixel_bytes(image));
        return true;
    }

    if (!allocate_pixels(engine, image)) return false;
    size_t row_bytes = (size_t)image->width * pixel_bytes(image);
    for (int32_t y = 0; y < desc->height; y++)
        memcpy((uint8_t *)image->own_pixels + (size_t)y * row_bytes, row_of(desc, y), row_bytes);
    return true;
}

static kwr_status check_image(kwr_engine *engine, kwr_image_desc *desc) {
    KWR_CHECK_FIELDS(desc, KWR_IMAGE_FIELDS);
    if (!desc->pixels) return kwr_fail(engine, KWR_ERR_ARGUMENT, "the image has no pixels");

    size_t bytes = desc->format == KWR_IMAGE_INDEXED ? 1 : 4;
    if (!desc->pitch) desc->pitch = (size_t)desc->width * bytes;
    KWR_TRY(kwr_check_range(engine, "the image's pitch", (int64_t)desc->pitch,
                            desc->width * (int64_t)bytes, 4 * KWR_IMAGE_MAX_SIDE));
    if (desc->pitch % bytes || (uintptr_t)desc->pixels % bytes)
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "the image's pixels and pitch must be aligned to whole pixels");

    if (desc->borrow && desc->format == KWR_IMAGE_ARGB)
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "only indexed and premultiplied pixels can be borrowed");
    if (desc->format != KWR_IMAGE_INDEXED) return KWR_OK;
    return kwr_check_range(engine, "the image's color_count", desc->colors ? desc->color_count : 0,
                           1, KWR_PALETTE_SIZE);
}

kwr_status kwr_image_create(kwr_engine *engine, const kwr_image_desc *desc, kwr_image *out) {
    out->id = 0;
    kwr_image_desc ours = KWR_IMAGE_DESC;
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_image_desc"));
    KWR_TRY(check_image(engine, &ours));

    kwr_image_object *image = kwr_object_create(engine, &kwr_image_kind, NULL);
    if (!image) return KWR_ERR_MEMORY;
    image->width = ours.width;
    image->height = ours.height;
    if (!copy_pixels(engine, image, &ours)) {
        kwr_object_discard(engine, &image->object);
        return KWR_ERR_MEMORY;
    }

    kwr_touch_art(engine, &image->object);
    out->id = image->object.id;
    return KWR_OK;
}

kwr_status kwr_image_get(kwr_engine *engine, kwr_image image, kwr_image_desc *out) {
    const kwr_image_object *found = kwr_object_find(engine, image.id, KWR_KIND_IMAGE);
    if (!found) return KWR_ERR_HANDLE;
    kwr_image_desc ours = {
        .size = sizeof ours,
        .format = found->colors ? KWR_IMAGE_INDEXED : KWR_IMAGE_PREMULTIPLIED,
        .width = found->width,
        .height = found->height,
        .pixels = found->pixels,
        .pitch = (size_t)found->pitch * pixel_bytes(found),
        .colors = found->colors ? found->colors->straight : NULL,
        .color_count = found->color_count,
        .borrow = !found->own_pixels,
    };
    return kwr_desc_write(engine, out, &ours, "kwr_image_desc");
}

enum { SEEN_CLEAR = 1, SEEN_OPAQUE = 2, SEEN_SOFT = 4 };

static unsigned seen_in(uint32_t color) {
    return color == 0 ? SEEN_CLEAR : color >> 24 == 255 ? SEEN_OPAQUE : SEEN_SOFT;
}

static unsigned scan_pixels(const kwr_image_object *image, kwr_rect area,
                            const kwr_colors *colors) {
    unsigned seen = 0;
    for (int32_t y = area.y; y < area.y + area.height && seen < SEEN_SOFT; y++) {
        const void *row = kwr_image_at(image, area.x, y);
        for (int32_t x = 0; x < area.width; x++)
            seen |= seen_in(colors ? colors->premultiplied[((const uint8_t *)row)[x]]
                                   : ((const uint32_t *)row)[x]);
    }
    return seen;
}

/* For a large area it is quicker to note which indices it has, and judge each colour once. */
static unsigned scan_indices(const kwr_image_object *image, kwr_rect area,
                             const kwr_colors *colors) {
    bool used[KWR_PALETTE_SIZE] = {false};
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        const uint8_t *row = kwr_image_at(image, area.x, y);
#pragma GCC unroll 8
        for (int32_t x = 0; x < area.width; x++) used[row[x]] = true;
    }
    unsigned seen = 0;
    for (int index = 0; index < KWR_PALETTE_SIZE; index++)
        if (used[index]) seen |= seen_in(colors->premultiplied[index]);
    return seen;
}

kwr_opacity kwr_image_opacity(const kwr_image_object *image, kwr_rect area,
                              const kwr_colors *colors) {
    bool large = colors && area.width * area.height >= KWR_PALETTE_SIZE;
    unsigned seen = (large ? scan_indices : scan_pixels)(image, area, colors);

    if (seen & SEEN_SOFT) return KWR_OPACITY_SOFT;
    if (!(seen & SEEN_OPAQUE)) return KWR_OPACITY_CLEAR;
    return seen & SEEN_CLEAR ? KWR_OPACITY_CUTOUT : KWR_OPACITY_OPAQUE;
}

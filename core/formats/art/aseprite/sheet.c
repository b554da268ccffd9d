/* An Aseprite file as an atlas. Its frames are trimmed and packed into one image, so that they
 * share a palette, and those that are alike share their pixels. */
#include "formats/art/aseprite/document.h"

#include "base/sort.h"

typedef struct cutout {
    kwr_rect kept; /* Of the canvas. */
    void *pixels;  /* NULL if an earlier frame has the same. */
    bool indexed;
    const struct cutout *original;
    int32_t x, y; /* On the sheet. */
} cutout;

typedef struct packer {
    kwr_ase_document document;
    cutout *frames;
    kwr_table by_pixels;
    kwr_picture sheet; /* It has colours while all frames so far are indexed. */
} packer;

/* At least one pixel is kept. */
static kwr_rect ink_of(const kwr_picture *frame) {
    kwr_rect ink = {0};
    for (int32_t y = 0; y < frame->height; y++) {
        size_t row = (size_t)y * (size_t)frame->width;
        int32_t first = 0, end = frame->width;
        while (first < end && !(kwr_picture_color(frame, row + (size_t)first) >> 24)) first++;
        while (first < end && !(kwr_picture_color(frame, row + (size_t)end - 1) >> 24)) end--;
        if (first < end) ink = kwr_rect_unite(ink, (kwr_rect){first, y, end - first, 1});
    }
    return kwr_rect_empty(ink) ? (kwr_rect){0, 0, 1, 1} : ink;
}

/* Takes the frame's pixels over. */
static kwr_status cut_out(packer *work, kwr_picture *frame, cutout *out) {
    kwr_engine *engine = work->document.engine;
    *out = (cutout){ink_of(frame), frame->pixels, frame->color_count > 0, .original = out};
    size_t bytes = out->indexed ? 1 : 4, row_size = (size_t)out->kept.width * bytes;
    size_t size = row_size * (size_t)out->kept.height;
    uint8_t *pixels = frame->pixels;
    for (int32_t y = 0; y < out->kept.height; y++)
        memmove(pixels + (size_t)y * row_size,
                pixels + (size_t)((out->kept.y + y) * frame->width + out->kept.x) * bytes,
                row_size);

    uint64_t key = kwr_hash(pixels, size, row_size);
    const cutout *earlier = kwr_table_get(&work->by_pixels, key);
    if (earlier && earlier->indexed == out->indexed && earlier->kept.width == out->kept.width &&
        earlier->kept.height == out->kept.height && !memcmp(earlier->pixels, pixels, size)) {
        kwr_free(engine, pixels);
        out->pixels = NULL;
        out->original = earlier;
        return KWR_OK;
    }
    void *smaller = kwr_duplicate(engine, pixels, size, 1);
    kwr_free(engine, pixels);
    out->pixels = smaller;
    if (!smaller || !kwr_table_reserve(engine, &work->by_pixels, 1)) return KWR_ERR_MEMORY;
    kwr_table_put(&work->by_pixels, key, out);
    return KWR_OK;
}

static kwr_status cut_frames(packer *work) {
    bool all_indexed = true;
    for (uint32_t i = 0; i < work->document.frames.count; i++) {
        kwr_picture frame;
        kwr_status status = kwr_ase_flatten(&work->document, i, &frame);
        if (status != KWR_OK) kwr_free(work->document.engine, frame.pixels);
        KWR_TRY(status);
        all_indexed &= frame.color_count > 0;
        if (frame.color_count) memcpy(work->sheet.colors, frame.colors, sizeof frame.colors);
        work->sheet.color_count = all_indexed ? frame.color_count : 0;
        KWR_TRY(cut_out(work, &frame, &work->frames[i]));
    }
    return KWR_OK;
}

/* In rows, tallest first, on a sheet that comes out about square. */
static kwr_status arrange(packer *work) {
    kwr_engine *engine = work->document.engine;
    kwr_keyed *order = kwr_alloc(engine, work->document.frames.count, 2 * sizeof *order);
    if (!order) return KWR_ERR_MEMORY;
    uint32_t count = 0;
    uint64_t area = 0;
    for (uint32_t i = 0; i < work->document.frames.count; i++) {
        kwr_rect kept = work->frames[i].kept;
        if (!work->frames[i].pixels) continue;
        order[count++] = (kwr_keyed){-kept.height, i};
        area += (uint64_t)kept.width * (uint64_t)kept.height;
    }
    kwr_sort_keyed(order, order + count, count);

    int64_t room = kwr_min64((int64_t)kwr_square_root(area) * 9 / 8, KWR_IMAGE_MAX_SIDE);
    int32_t x = 0, y = 0, width = 0, height = 0;
    for (uint32_t i = 0; i < count; i++) {
        cutout *frame = &work->frames[order[i].index];
        if (x + frame->kept.width > room) x = 0, y = height;
        frame->x = x, frame->y = y;
        x += frame->kept.width;
        width = kwr_max(width, x);
        height = kwr_max(height, y + frame->kept.height);
    }
    kwr_free(engine, order);
    if (kwr_picture_set_size(engine, width, height, &work->sheet) == KWR_OK) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_LIMIT, "a sheet of its frames %s", engine->message);
}

static void paste(kwr_picture *sheet, const cutout *frame) {
    size_t from = 0;
    for (int32_t y = 0; y < frame->kept.height; y++)
        for (int32_t x = 0; x < frame->kept.width; x++, from++) {
            size_t to = (size_t)(frame->y + y) * (size_t)sheet->width + (size_t)(frame->x + x);
            const uint8_t *indices = frame->pixels;
            if (sheet->color_count) ((uint8_t *)sheet->pixels)[to] = indices[from];
            else if (frame->indexed)
                ((kwr_color *)sheet->pixels)[to] = sheet->colors[indices[from]];
            else ((kwr_color *)sheet->pixels)[to] = ((const kwr_color *)frame->pixels)[from];
        }
}

static kwr_status add_frames(packer *work, kwr_atlas *atlas) {
    const kwr_ase_document *document = &work->document;
    KWR_TRY(kwr_ase_check_work(document, 0, document->frames.count));
    work->frames = kwr_alloc(atlas->engine, document->frames.count, sizeof *work->frames);
    if (!work->frames) return KWR_ERR_MEMORY;
    KWR_TRY(cut_frames(work));
    KWR_TRY(arrange(work));

    kwr_picture *sheet = &work->sheet;
    sheet->pixels = kwr_alloc(atlas->engine, kwr_pixel_count(sheet), sheet->color_count ? 1 : 4);
    if (!sheet->pixels) return KWR_ERR_MEMORY;
    if (sheet->color_count) memset(sheet->pixels, document->clear_index, kwr_pixel_count(sheet));
    for (uint32_t i = 0; i < document->frames.count; i++)
        if (work->frames[i].pixels) paste(sheet, &work->frames[i]);
    KWR_TRY(kwr_image_from_picture(atlas->engine, sheet, &atlas->image));

    for (uint32_t i = 0; i < document->frames.count; i++) {
        const cutout *frame = &work->frames[i];
        kwr_tile_desc tile = KWR_TILE_DESC;
        tile.source = (kwr_rect){frame->original->x, frame->original->y, frame->kept.width,
                                 frame->kept.height};
        tile.width = document->width;
        tile.height = document->height;
        tile.trim_x = frame->kept.x;
        tile.trim_y = frame->kept.y;
        KWR_TRY(kwr_atlas_add_frame(atlas, tile, document->frames.items[i].milliseconds));
    }
    return kwr_atlas_make_tileset(atlas);
}

static kwr_status add_marks(const kwr_ase_document *document, kwr_atlas *atlas) {
    for (uint32_t i = 0; i < document->tags.count; i++) {
        kwr_tag tag = document->tags.items[i];
        /* Aseprite keeps a tag that reaches past the last frame. */
        if (tag.last >= document->frames.count) tag.last = document->frames.count - 1;
        if (tag.first <= tag.last) KWR_TRY(kwr_atlas_add_tag(atlas, &tag, NULL));
    }
    for (uint32_t i = 0; i < document->slices.count; i++)
        KWR_TRY(kwr_atlas_add_slice_key(atlas, document->slices.items[i]));
    return KWR_OK;
}

kwr_status kwr_atlas_read_aseprite(kwr_atlas *atlas, kwr_bytes file) {
    packer work = {0};
    kwr_status status =
        kwr_ase_read(atlas->engine, (const uint8_t *)file.data, file.size, &work.document);
    if (status == KWR_OK) status = add_frames(&work, atlas);
    if (status == KWR_OK) status = add_marks(&work.document, atlas);

    for (uint32_t i = 0; work.frames && i < work.document.frames.count; i++)
        kwr_free(atlas->engine, work.frames[i].pixels);
    kwr_free(atlas->engine, work.frames);
    kwr_table_free(atlas->engine, &work.by_pixels);
    kwr_ase_free(&work.document);
    return status;
}

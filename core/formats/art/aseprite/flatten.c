/* Draws a frame's cels on a canvas.
 *
 * An indexed sprite is drawn in colours like any other, since its layers can be translucent. Beside
 * that, each pixel notes the last index drawn there. If those indices give the same picture, they
 * are the result, and the palette is kept. */
#include "formats/art/aseprite/document.h"

#include "base/sort.h"
#include "formats/little_endian.h"

#include <zlib.h>

typedef struct painter {
    kwr_ase_document *document;
    uint32_t frame;
    kwr_color *canvas;
    uint8_t *indices; /* NULL unless the sprite is indexed. */
    /* Of the cel at hand. */
    const kwr_ase_layer *layer;
    int opacity;
} painter;

static kwr_status unpack(kwr_engine *engine, kwr_ase_bytes data, uint64_t size, uint8_t **out) {
    if (size / KWR_BEST_DEFLATE_RATIO > data.size || size > UINT32_MAX / 2)
        return kwr_fail(engine, KWR_ERR_FORMAT, "the Aseprite file is damaged: pixels are missing");
    uint8_t *bytes = kwr_resize(engine, NULL, (size_t)size + 1, 1);
    if (!bytes) return KWR_ERR_MEMORY;
    uLongf got = (uLongf)size;
    int result = uncompress(bytes, &got, data.at, (uLong)data.size);
    if (result == Z_OK && got == size) {
        *out = bytes;
        return KWR_OK;
    }
    kwr_free(engine, bytes);
    if (result == Z_MEM_ERROR) return kwr_fail(engine, KWR_ERR_MEMORY, "out of memory");
    return kwr_fail(engine, KWR_ERR_FORMAT, "the Aseprite file is damaged: pixels do not unpack");
}

static kwr_color color_at(const painter *p, const uint8_t *pixel) {
    const kwr_ase_document *document = p->document;
    if (document->pixel_bytes == 4) return kwr_color_of(pixel[0], pixel[1], pixel[2], pixel[3]);
    if (document->pixel_bytes == 2) return kwr_color_of(pixel[0], pixel[0], pixel[0], pixel[1]);
    if (*pixel == document->clear_index && !p->layer->is_background) return 0;
    return document->palettes.items[document->frames.items[p->frame].palette].colors[*pixel];
}

typedef struct flips {
    bool x, y, swap;
} flips;

static void draw_pixels(painter *p, const uint8_t *pixels, kwr_rect place, flips flip) {
    const kwr_ase_document *document = p->document;
    kwr_rect seen = kwr_rect_intersect(place, (kwr_rect){0, 0, document->width, document->height});
    /* Aseprite draws a grey sprite's hue, saturation, colour and luminosity as normal. */
    unsigned mode = document->pixel_bytes == 2 && p->layer->blend / 4 == 3 ? 0 : p->layer->blend;
    for (int32_t y = seen.y; y < seen.y + seen.height; y++)
        for (int32_t x = seen.x; x < seen.x + seen.width; x++) {
            int32_t across = flip.x ? place.x + place.width - 1 - x : x - place.x;
            int32_t down = flip.y ? place.y + place.height - 1 - y : y - place.y;
            int32_t column = flip.swap ? down : across, row = flip.swap ? across : down;
            if (column >= place.width || row >= place.height) continue;
            const uint8_t *pixel = pixels + ((size_t)row * (size_t)place.width + (size_t)column) *
                                                document->pixel_bytes;
            kwr_color color = color_at(p, pixel);
            size_t at = (size_t)y * (size_t)document->width + (size_t)x;
            if (color >> 24 == 0) continue;
            bool covers = color >> 24 == 255 && p->opacity == 255 && mode == 0;
            p->canvas[at] = covers ? color : kwr_ase_blend(p->canvas[at], color, p->opacity, mode);
            if (p->indices) p->indices[at] = *pixel;
        }
}

static kwr_status draw_tiles(painter *p, const kwr_ase_cel *cel, const uint8_t *tiles) {
    kwr_ase_document *document = p->document;
    kwr_ase_tileset *set = kwr_ase_tileset_of(document, cel);
    if (!set || !set->data.at)
        return kwr_fail(document->engine, KWR_ERR_FORMAT,
                        "a layer's tileset is not in the file; embed it, or export a sprite sheet");
    uint64_t tile_size = (uint64_t)set->width * (uint64_t)set->height * document->pixel_bytes;
    if (!set->pixels)
        KWR_TRY(unpack(document->engine, set->data,
                       tile_size > UINT32_MAX ? tile_size : tile_size * set->tile_count,
                       &set->pixels));

    for (int64_t row = 0; row < cel->height; row++)
        for (int64_t column = 0; column < cel->width; column++, tiles += cel->tile_bytes) {
            uint32_t tile = cel->tile_bytes == 4   ? kwr_read_u32(tiles)
                            : cel->tile_bytes == 2 ? kwr_read_u16(tiles)
                                                   : *tiles;
            uint32_t id = tile & cel->id_mask;
            int64_t x = cel->x + column * set->width, y = cel->y + row * set->height;
            if (id >= set->tile_count || (id == 0 && set->zero_is_empty) || x >= document->width ||
                y >= document->height)
                continue;
            draw_pixels(
                p, set->pixels + id * tile_size,
                (kwr_rect){(int32_t)x, (int32_t)y, set->width, set->height},
                (flips){tile & cel->flip_x_mask, tile & cel->flip_y_mask, tile & cel->swap_mask});
        }
    return KWR_OK;
}

static kwr_status draw_cel(painter *p, const kwr_ase_cel *cel) {
    kwr_engine *engine = p->document->engine;
    uint64_t size = (uint64_t)cel->width * (uint64_t)cel->height *
                    (cel->tile_bytes ? cel->tile_bytes : p->document->pixel_bytes);
    uint8_t *unpacked = NULL;
    if (size == 0) return KWR_OK;
    if (cel->packed) KWR_TRY(unpack(engine, cel->data, size, &unpacked));
    else if (size > cel->data.size)
        return kwr_fail(engine, KWR_ERR_FORMAT, "the Aseprite file is damaged: pixels are missing");

    p->layer = &p->document->layers.items[cel->layer];
    p->opacity = (p->layer->opacity * cel->opacity + 127) / 255;
    const uint8_t *data = unpacked ? unpacked : cel->data.at;
    kwr_status status = KWR_OK;
    if (cel->tile_bytes) status = draw_tiles(p, cel, data);
    else draw_pixels(p, data, (kwr_rect){cel->x, cel->y, cel->width, cel->height}, (flips){0});
    kwr_free(engine, unpacked);
    return status;
}

static kwr_status draw_layers(painter *p, uint32_t first, uint32_t end);

static kwr_status draw_group(const painter *p, uint32_t index) {
    const kwr_ase_layer *group = &p->document->layers.items[index];
    size_t count = (size_t)p->document->width * (size_t)p->document->height;
    painter inside = *p;
    inside.canvas = kwr_alloc(p->document->engine, count, sizeof *inside.canvas);
    if (!inside.canvas) return KWR_ERR_MEMORY;
    kwr_status status = draw_layers(&inside, index + 1, group->end);
    for (size_t i = 0; i < count; i++)
        p->canvas[i] = kwr_ase_blend(p->canvas[i], inside.canvas[i], group->opacity, group->blend);
    kwr_free(p->document->engine, inside.canvas);
    return status;
}

/* A cel's z-index moves it by that many layers. Where two then meet, the higher z-index is in
 * front. */
static kwr_status draw_layers(painter *p, uint32_t first, uint32_t end) {
    const kwr_ase_document *document = p->document;
    kwr_keyed *order = kwr_resize(document->engine, NULL, end - first + 1, 2 * sizeof *order);
    if (!order) return KWR_ERR_MEMORY;
    uint32_t count = 0;
    int64_t place = 0;
    for (uint32_t i = first; i < end; place++) {
        const kwr_ase_layer *layer = &document->layers.items[i];
        const kwr_ase_cel *cel = layer->is_group ? NULL : kwr_ase_cel_of(document, p->frame, i);
        bool as_one = layer->is_group && document->flattens_groups;
        int64_t z = cel ? cel->z : 0;
        if (layer->shown && (cel || as_one))
            order[count++] =
                (kwr_keyed){layer->is_background ? INT64_MIN : (place + z) * 65536 + z, i};
        i = as_one ? layer->end : i + 1;
    }
    kwr_sort_keyed(order, order + count, count);

    kwr_status status = KWR_OK;
    for (const kwr_keyed *next = order; next < order + count && status == KWR_OK; next++)
        status = document->layers.items[next->index].is_group
                     ? draw_group(p, next->index)
                     : draw_cel(p, kwr_ase_cel_of(document, p->frame, next->index));
    kwr_free(document->engine, order);
    return status;
}

kwr_status kwr_ase_check_work(const kwr_ase_document *document, uint32_t first, uint32_t count) {
    uint64_t canvas = (uint64_t)document->width * (uint64_t)document->height, each_frame = canvas;
    for (uint32_t i = 0; i < document->layers.count; i++) {
        const kwr_ase_layer *layer = &document->layers.items[i];
        each_frame +=
            16 + (layer->shown && layer->is_group && document->flattens_groups ? canvas : 0);
    }
    uint64_t work = each_frame * count;
    for (const kwr_ase_frame *frame = document->frames.items + first; count--; frame++)
        for (uint32_t i = 0; i < frame->cel_count; i++) {
            const kwr_ase_cel *cel = &document->cels.items[frame->first_cel + i];
            if (document->layers.items[cel->layer].shown)
                work +=
                    (uint64_t)cel->width * (uint64_t)cel->height + (cel->tile_bytes ? canvas : 0);
        }
    if (work <= KWR_ASE_MAX_WORK) return KWR_OK;
    return kwr_fail(document->engine, KWR_ERR_LIMIT,
                    "its frames and cels together are past the limit of 2^29 pixels");
}

static bool indices_suffice(const painter *p, kwr_picture *out) {
    const kwr_ase_document *document = p->document;
    const kwr_ase_layer *bottom = document->layers.items;
    memcpy(out->colors, document->palettes.items->colors, sizeof out->colors);
    if (!document->layers.count || !bottom->is_background || !bottom->shown)
        out->colors[document->clear_index] &= KWR_WHITE;
    for (size_t i = 0; i < kwr_pixel_count(out); i++) {
        kwr_color indexed = out->colors[p->indices[i]];
        if (indexed != p->canvas[i] && (indexed | p->canvas[i]) >> 24) return false;
        if (p->indices[i] >= document->palettes.items->count && indexed >> 24) return false;
    }
    return true;
}

kwr_status kwr_ase_flatten(kwr_ase_document *document, uint32_t frame, kwr_picture *out) {
    kwr_engine *engine = document->engine;
    *out = (kwr_picture){.width = document->width, .height = document->height};
    painter p = {.document = document, .frame = frame};
    out->pixels = p.canvas = kwr_alloc(engine, kwr_pixel_count(out), sizeof *p.canvas);
    if (!p.canvas) return KWR_ERR_MEMORY;
    if (document->pixel_bytes != 1) return draw_layers(&p, 0, document->layers.count);

    p.indices = kwr_resize(engine, NULL, kwr_pixel_count(out), 1);
    if (!p.indices) return KWR_ERR_MEMORY;
    memset(p.indices, document->clear_index, kwr_pixel_count(out));
    kwr_status status = draw_layers(&p, 0, document->layers.count);
    if (status == KWR_OK && document->palettes.items->count && indices_suffice(&p, out)) {
        out->pixels = p.indices;
        out->color_count = document->palettes.items->count;
    }
    kwr_free(engine, out->color_count ? (void *)p.canvas : (void *)p.indices);
    return status;
}

kwr_status kwr_aseprite_decode(kwr_engine *engine, const uint8_t *bytes, size_t size,
                               uint32_t frame, kwr_picture *out) {
    kwr_ase_document document;
    kwr_status status = kwr_ase_read(engine, bytes, size, &document);
    if (status == KWR_OK && frame >= document.frames.count)
        status = kwr_fail(engine, KWR_ERR_FORMAT, "has no frame %u: its frames are 0 to %u",
                          (unsigned)frame, (unsigned)document.frames.count - 1);
    if (status == KWR_OK) status = kwr_ase_check_work(&document, frame, 1);
    if (status == KWR_OK) status = kwr_ase_flatten(&document, frame, out);
    kwr_ase_free(&document);
    return status;
}

/* The file is a header and frames, and a frame is a list of chunks. Those that say nothing of the
 * picture, its tags or its slices are passed over. */
#include "formats/art/aseprite/document.h"

#include "base/text.h"
#include "formats/little_endian.h"

#include <stdlib.h>

enum { HEADER_SIZE = 128, FRAME_MAGIC = 0xf1fa, MOST_TILESETS = 1024 };
enum { LAYERS_HAVE_OPACITY = 1, GROUPS_ARE_FLATTENED = 2 };
enum {
    OLD_PALETTE = 4,
    OLDER_PALETTE = 0x11,
    LAYER = 0x2004,
    CEL = 0x2005,
    TAGS = 0x2018,
    PALETTE = 0x2019,
    USER_DATA = 0x2020,
    SLICE = 0x2022,
    TILESET = 0x2023
};

typedef struct chunk_reader {
    kwr_ase_document *document;
    kwr_engine *engine;
    kwr_ase_bytes rest;
    bool ran_out; /* From then on every read gives zero. */
    uint32_t flags;
    bool has_new_palette;
    uint32_t open_groups[KWR_ASE_MAX_DEPTH + 1], depth;
    uint32_t keys_of_last_slice; /* Zero unless the last chunk was one. */
} chunk_reader;

static kwr_ase_bytes take_bytes(chunk_reader *r, size_t count) {
    r->ran_out |= count > r->rest.size;
    if (r->ran_out) return (kwr_ase_bytes){0};
    kwr_ase_bytes taken = {r->rest.at, count};
    r->rest = (kwr_ase_bytes){r->rest.at + count, r->rest.size - count};
    return taken;
}

static uint32_t take(chunk_reader *r, size_t width) {
    kwr_ase_bytes bytes = take_bytes(r, width);
    uint32_t value = 0;
    while (bytes.size--) value = value << 8 | bytes.at[bytes.size];
    return value;
}

static kwr_color take_color(chunk_reader *r) {
    uint32_t rgba = take(r, 4);
    return kwr_color_of(rgba & 255, rgba >> 8 & 255, rgba >> 16 & 255, rgba >> 24);
}

static kwr_status take_text(chunk_reader *r, const char **out) {
    kwr_ase_bytes bytes = take_bytes(r, take(r, 2));
    char *text = kwr_arena_alloc(r->engine, &r->document->texts, bytes.size + 1, 1);
    if (text && bytes.size) memcpy(text, bytes.at, bytes.size);
    *out = text;
    return text ? KWR_OK : KWR_ERR_MEMORY;
}

static kwr_status damaged(const chunk_reader *r, const char *cause) {
    return kwr_fail(r->engine, KWR_ERR_FORMAT, "the Aseprite file is damaged in frame %u: %s",
                    (unsigned)r->document->frames.count - 1, cause);
}

static kwr_status too_new(const chunk_reader *r, const char *what, uint32_t number) {
    return kwr_fail(r->engine, KWR_ERR_FORMAT,
                    "has %s %u, which Aseprite 1.3 does not; export it as a sprite sheet", what,
                    (unsigned)number);
}

static kwr_ase_frame *this_frame(const chunk_reader *r) {
    return &r->document->frames.items[r->document->frames.count - 1];
}

static kwr_status read_layer(chunk_reader *r) {
    enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64, GROUP = 1, TILEMAP = 2 };
    kwr_ase_document *document = r->document;
    uint32_t flags = take(r, 2), type = take(r, 2), index = document->layers.count;
    kwr_ase_layer layer = {.end = index + 1, .is_group = type == GROUP};
    layer.depth = (uint16_t)take(r, 2);
    take_bytes(r, 4);
    layer.blend = (uint16_t)take(r, 2);
    layer.opacity = (uint8_t)take(r, 4);
    take_bytes(r, take(r, 2));
    if (type == TILEMAP) layer.tileset = take(r, 4);
    if (type > TILEMAP) return too_new(r, "a layer of type", type);
    if (layer.blend >= KWR_ASE_BLEND_COUNT) return too_new(r, "the blend mode", layer.blend);
    if (layer.depth > r->depth || index > UINT16_MAX) return damaged(r, "a layer is in no group");
    if (layer.depth + layer.is_group > KWR_ASE_MAX_DEPTH)
        return kwr_fail(r->engine, KWR_ERR_LIMIT, "groups are nested past the limit of %d levels",
                        KWR_ASE_MAX_DEPTH);

    layer.is_background = flags & BACKGROUND;
    layer.shown = (flags & (VISIBLE | REFERENCE)) == VISIBLE;
    if (!(r->flags & LAYERS_HAVE_OPACITY) || layer.is_background) layer.opacity = 255;
    if (layer.is_background) layer.blend = 0;
    for (uint32_t depth = 0; depth < layer.depth; depth++) {
        kwr_ase_layer *group = &document->layers.items[r->open_groups[depth]];
        group->end = index + 1;
        layer.shown &= group->shown;
    }
    r->open_groups[layer.depth] = index;
    r->depth = layer.depth + (uint32_t)layer.is_group;
    if (!KWR_RESERVE(r->engine, document->layers, 1)) return KWR_ERR_MEMORY;
    document->layers.items[document->layers.count++] = layer;
    return KWR_OK;
}

static int by_layer(const void *a, const void *b) {
    return (int)((const kwr_ase_cel *)a)->layer - (int)((const kwr_ase_cel *)b)->layer;
}

const kwr_ase_cel *kwr_ase_cel_of(const kwr_ase_document *document, uint32_t frame,
                                  uint32_t layer) {
    const kwr_ase_frame *in = &document->frames.items[frame];
    if (!in->cel_count) return NULL;
    return bsearch(&(kwr_ase_cel){.layer = layer}, document->cels.items + in->first_cel,
                   in->cel_count, sizeof(kwr_ase_cel), by_layer);
}

kwr_ase_tileset *kwr_ase_tileset_of(const kwr_ase_document *document, const kwr_ase_cel *cel) {
    for (uint32_t i = 0; i < document->tilesets.count; i++)
        if (document->tilesets.items[i].id == document->layers.items[cel->layer].tileset)
            return &document->tilesets.items[i];
    return NULL;
}

static kwr_status read_tilemap(chunk_reader *r, kwr_ase_cel *cel) {
    uint32_t bits = take(r, 2);
    if (bits != 8 && bits != 16 && bits != 32) return damaged(r, "its tiles have an odd size");
    cel->tile_bytes = (uint8_t)(bits / 8);
    cel->id_mask = take(r, 4);
    cel->flip_x_mask = take(r, 4);
    cel->flip_y_mask = take(r, 4);
    cel->swap_mask = take(r, 4);
    take_bytes(r, 10);
    return KWR_OK;
}

static kwr_status read_cel(chunk_reader *r) {
    enum { RAW, LINKED, PACKED, TILEMAP };
    kwr_ase_document *document = r->document;
    kwr_ase_cel cel = {.layer = take(r, 2)};
    cel.x = (int16_t)take(r, 2);
    cel.y = (int16_t)take(r, 2);
    cel.opacity = (uint8_t)take(r, 1);
    uint32_t type = take(r, 2);
    cel.z = (int16_t)take(r, 2);
    take_bytes(r, 5);
    if (cel.layer >= document->layers.count) return damaged(r, "a cel is on no layer");
    if (type > TILEMAP) return too_new(r, "a cel of type", type);

    if (type == LINKED) {
        uint32_t frame = take(r, 2);
        const kwr_ase_cel *original =
            frame + 1 < document->frames.count ? kwr_ase_cel_of(document, frame, cel.layer) : NULL;
        if (!original) return damaged(r, "a cel is linked to none");
        /* It shares only the pixels: early versions let it lie elsewhere. */
        kwr_ase_cel own = cel;
        cel = *original;
        cel.x = own.x, cel.y = own.y, cel.z = own.z, cel.opacity = own.opacity;
    } else {
        cel.width = (int32_t)take(r, 2);
        cel.height = (int32_t)take(r, 2);
        cel.packed = type != RAW;
        if (type == TILEMAP) KWR_TRY(read_tilemap(r, &cel));
        cel.data = r->rest;
    }
    if (!KWR_RESERVE(r->engine, document->cels, 1)) return KWR_ERR_MEMORY;
    document->cels.items[document->cels.count++] = cel;
    this_frame(r)->cel_count++;
    return KWR_OK;
}

/* A frame's palette starts as that of the one before. NULL when out of memory. */
static kwr_ase_palette *palette_to_change(chunk_reader *r) {
    kwr_ase_document *document = r->document;
    kwr_ase_frame *frame = this_frame(r);
    if (frame > document->frames.items && frame->palette == frame[-1].palette) {
        if (!KWR_RESERVE(r->engine, document->palettes, 1)) return NULL;
        document->palettes.items[document->palettes.count] =
            document->palettes.items[frame->palette];
        frame->palette = document->palettes.count++;
    }
    return &document->palettes.items[frame->palette];
}

static kwr_status read_palette(chunk_reader *r) {
    kwr_ase_palette *palette = palette_to_change(r);
    if (!palette) return KWR_ERR_MEMORY;
    r->has_new_palette = true;
    palette->count = (uint32_t)kwr_min64(take(r, 4), KWR_PALETTE_SIZE);
    uint32_t index = take(r, 4), last = take(r, 4);
    take_bytes(r, 8);
    for (; index <= last && index < KWR_PALETTE_SIZE; index++) {
        bool named = take(r, 2) & 1;
        palette->colors[index] = take_color(r);
        if (named) take_bytes(r, take(r, 2));
    }
    return KWR_OK;
}

/* Files have this where their colours are all opaque, or beside the new kind for old programs. */
static kwr_status read_old_palette(chunk_reader *r, bool six_bits) {
    if (r->has_new_palette) return KWR_OK;
    kwr_ase_palette *palette = palette_to_change(r);
    if (!palette) return KWR_ERR_MEMORY;
    for (uint32_t packets = take(r, 2), index = 0; packets && !r->ran_out; packets--) {
        index += take(r, 1);
        uint32_t count = take(r, 1);
        for (count = count ? count : KWR_PALETTE_SIZE; count; count--, index++) {
            uint32_t rgb = take(r, 3);
            if (six_bits) rgb = (rgb & 0x3f3f3f) << 2 | (rgb >> 4 & 0x030303);
            if (index >= KWR_PALETTE_SIZE) continue;
            palette->colors[index] = kwr_color_of(rgb & 255, rgb >> 8 & 255, rgb >> 16, 255);
            if (index >= palette->count) palette->count = index + 1;
        }
    }
    return KWR_OK;
}

static kwr_status read_tags(chunk_reader *r) {
    enum { REVERSE = 1, PING_PONG = 2 };
    uint32_t count = take(r, 2);
    for (take_bytes(r, 8); count && !r->ran_out; count--) {
        kwr_tag tag = {.first = take(r, 2)};
        tag.last = take(r, 2);
        uint32_t direction = take(r, 1);
        tag.backwards = direction & REVERSE;
        tag.bounces = direction & PING_PONG;
        tag.passes = take(r, 2);
        take_bytes(r, 10);
        KWR_TRY(take_text(r, &tag.name));
        if (!KWR_RESERVE(r->engine, r->document->tags, 1)) return KWR_ERR_MEMORY;
        r->document->tags.items[r->document->tags.count++] = tag;
    }
    return KWR_OK;
}

static int32_t take_pixels(chunk_reader *r) {
    return kwr_clamp((int32_t)take(r, 4), -KWR_IMAGE_MAX_SIDE, KWR_IMAGE_MAX_SIDE);
}

static kwr_rect take_rect(chunk_reader *r) {
    kwr_rect rect = {.x = take_pixels(r)};
    rect.y = take_pixels(r);
    rect.width = take_pixels(r);
    rect.height = take_pixels(r);
    return rect;
}

static kwr_status read_slice(chunk_reader *r) {
    enum { HAS_CENTER = 1, HAS_PIVOT = 2 };
    uint32_t count = take(r, 4), flags = take(r, 4);
    kwr_slice_key key = {.slice = KWR_SLICE_DESC, .last_tile = KWR_NO_TILE, .starts_slice = true};
    take_bytes(r, 4);
    KWR_TRY(take_text(r, &key.slice.name));
    for (; count && !r->ran_out; count--, key.starts_slice = false) {
        key.first_tile = take(r, 4);
        key.slice.bounds = take_rect(r);
        if (flags & HAS_CENTER) key.slice.center = take_rect(r);
        key.slice.has_pivot = flags & HAS_PIVOT;
        if (flags & HAS_PIVOT) key.slice.pivot.x = take_pixels(r) * KWR_ONE;
        if (flags & HAS_PIVOT) key.slice.pivot.y = take_pixels(r) * KWR_ONE;
        if (!KWR_RESERVE(r->engine, r->document->slices, 1)) return KWR_ERR_MEMORY;
        r->document->slices.items[r->document->slices.count++] = key;
        r->keys_of_last_slice++;
    }
    return KWR_OK;
}

static kwr_status read_user_data(chunk_reader *r, uint32_t key_count) {
    enum { HAS_TEXT = 1 };
    if (!key_count || !(take(r, 4) & HAS_TEXT)) return KWR_OK;
    kwr_slice_key *first = r->document->slices.items + r->document->slices.count - key_count;
    return take_text(r, &first->slice.data);
}

static kwr_status read_tileset(chunk_reader *r) {
    enum { IN_ANOTHER_FILE = 1, IN_THIS_FILE = 2, ZERO_IS_EMPTY = 4 };
    kwr_ase_tileset tileset = {.id = take(r, 4)};
    uint32_t flags = take(r, 4);
    tileset.zero_is_empty = flags & ZERO_IS_EMPTY;
    tileset.tile_count = take(r, 4);
    tileset.width = (int32_t)take(r, 2);
    tileset.height = (int32_t)take(r, 2);
    take_bytes(r, 16);
    take_bytes(r, take(r, 2));
    if (flags & IN_ANOTHER_FILE) take_bytes(r, 8);
    if (flags & IN_THIS_FILE) tileset.data = take_bytes(r, take(r, 4));
    if (!tileset.width || !tileset.height) return damaged(r, "its tiles have no size");
    if (r->document->tilesets.count == MOST_TILESETS)
        return kwr_fail(r->engine, KWR_ERR_LIMIT, "is past the limit of %d tilesets",
                        MOST_TILESETS);
    if (!KWR_RESERVE(r->engine, r->document->tilesets, 1)) return KWR_ERR_MEMORY;
    r->document->tilesets.items[r->document->tilesets.count++] = tileset;
    return KWR_OK;
}

static kwr_status read_chunk(chunk_reader *r) {
    uint32_t type = take(r, 2), keys_before = r->keys_of_last_slice;
    bool indexed = r->document->pixel_bytes == 1;
    r->keys_of_last_slice = 0;
    switch (type) {
    case OLD_PALETTE:
    case OLDER_PALETTE: return indexed ? read_old_palette(r, type == OLDER_PALETTE) : KWR_OK;
    case PALETTE: return indexed ? read_palette(r) : KWR_OK;
    case LAYER: return read_layer(r);
    case CEL: return read_cel(r);
    case TAGS: return read_tags(r);
    case SLICE: return read_slice(r);
    case USER_DATA: return read_user_data(r, keys_before);
    case TILESET: return read_tileset(r);
    default: return KWR_OK;
    }
}

/* Frames and chunks start with a size, which counts itself. */
static kwr_ase_bytes take_sized(chunk_reader *r) { return take_bytes(r, (size_t)take(r, 4) - 4); }

static kwr_status read_frame(chunk_reader *r, uint32_t usual_milliseconds) {
    kwr_ase_document *document = r->document;
    if (!KWR_RESERVE(r->engine, document->frames, 1)) return KWR_ERR_MEMORY;
    kwr_ase_frame *frame = &document->frames.items[document->frames.count++];
    *frame =
        (kwr_ase_frame){.first_cel = document->cels.count, .palette = document->palettes.count - 1};
    if (take(r, 2) != FRAME_MAGIC) return damaged(r, "it does not start as a frame does");
    uint32_t old_count = take(r, 2);
    frame->milliseconds = take(r, 2);
    if (!frame->milliseconds) frame->milliseconds = usual_milliseconds;
    take_bytes(r, 2);
    uint32_t count = take(r, 4);

    r->has_new_palette = false;
    for (count = count ? count : old_count; count && !r->ran_out; count--) {
        kwr_ase_bytes chunk = take_sized(r), after = r->rest;
        r->rest = chunk;
        KWR_TRY(read_chunk(r));
        r->rest = after;
    }
    if (r->ran_out) return damaged(r, "a chunk ends too soon");
    if (!frame->cel_count) return KWR_OK;
    kwr_ase_cel *cels = document->cels.items + frame->first_cel;
    qsort(cels, frame->cel_count, sizeof *cels, by_layer);
    for (uint32_t i = 1; i < frame->cel_count; i++)
        if (cels[i].layer == cels[i - 1].layer) return damaged(r, "a layer has two cels");
    return KWR_OK;
}

kwr_status kwr_ase_read(kwr_engine *engine, const uint8_t *bytes, size_t size,
                        kwr_ase_document *out) {
    *out = (kwr_ase_document){.engine = engine};
    if (size < HEADER_SIZE) return kwr_fail(engine, KWR_ERR_FORMAT, "the Aseprite file is cut off");
    uint32_t frame_count = kwr_read_u16(bytes + 6), bits = kwr_read_u16(bytes + 12);
    chunk_reader r = {
        out, engine, {bytes + HEADER_SIZE, size - HEADER_SIZE}, .flags = kwr_read_u32(bytes + 14)};
    out->width = kwr_read_u16(bytes + 8);
    out->height = kwr_read_u16(bytes + 10);
    out->pixel_bytes = bits / 8;
    out->clear_index = bytes[28];
    out->flattens_groups = r.flags & GROUPS_ARE_FLATTENED;
    if (!frame_count || (bits != 8 && bits != 16 && bits != 32))
        return kwr_fail(engine, KWR_ERR_FORMAT, "the Aseprite file's header is damaged");
    KWR_TRY(kwr_picture_set_size(engine, out->width, out->height, &(kwr_picture){0}));
    if (!KWR_RESERVE(engine, out->palettes, 1)) return KWR_ERR_MEMORY;
    out->palettes.items[out->palettes.count++] = (kwr_ase_palette){0};

    for (uint32_t i = 0; i < frame_count; i++) {
        kwr_ase_bytes frame = take_sized(&r), after = r.rest;
        if (r.ran_out) return kwr_fail(engine, KWR_ERR_FORMAT, "the Aseprite file is cut off");
        r.rest = frame;
        KWR_TRY(read_frame(&r, (uint32_t)kwr_max(kwr_read_u16(bytes + 18), 1)));
        r.rest = after;
    }
    return KWR_OK;
}

void kwr_ase_free(kwr_ase_document *document) {
    kwr_engine *engine = document->engine;
    for (uint32_t i = 0; i < document->tilesets.count; i++)
        kwr_free(engine, document->tilesets.items[i].pixels);
    void *lists[] = {document->layers.items,   document->cels.items,     document->frames.items,
                     document->tilesets.items, document->palettes.items, document->tags.items,
                     document->slices.items};
    for (size_t i = 0; i < KWR_COUNT(lists); i++) kwr_free(engine, lists[i]);
    kwr_arena_free(engine, &document->texts);
}

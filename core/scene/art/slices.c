#include "scene/art/slices.h"

#include "base/asset.h"
#include "base/text.h"

static void release_slices(kwr_engine *engine, kwr_object *object) {
    kwr_slices *slices = (kwr_slices *)object;
    if (!slices->borrows_keys) kwr_free(engine, slices->keys.items);
    kwr_arena_free(engine, &slices->arena);
}

const kwr_kind kwr_slices_kind = {
    .code = KWR_KIND_SLICES,
    .size = sizeof(kwr_slices),
    .release = release_slices,
};

const kwr_slices *kwr_slices_of(const kwr_object *tileset) {
    const kwr_asset *asset = kwr_asset_of(tileset);
    bool has_slices = asset && asset->object.last->kind->code == KWR_KIND_SLICES;
    return has_slices ? (const kwr_slices *)asset->object.last : NULL;
}

kwr_status kwr_tile_leave_blank(kwr_engine *engine, kwr_image *blank, kwr_tile_desc *tile) {
    kwr_image_desc clear = KWR_IMAGE_DESC;
    clear.width = clear.height = 1;
    clear.pixels = &(kwr_color){0};
    if (!blank->id) KWR_TRY(kwr_image_create(engine, &clear, blank));
    tile->image = *blank;
    tile->source = (kwr_rect){0, 0, 1, 1};
    tile->trim_x = tile->trim_y = 0;
    return KWR_OK;
}

/* Walks the slices that one frame has. */
typedef struct slice_walk {
    const kwr_slices *slices; /* NULL if the tileset has none. */
    kwr_tile_desc frame;
    uint32_t next_key;
} slice_walk;

static kwr_status start_walk(kwr_engine *engine, kwr_tileset atlas, uint32_t tile,
                             slice_walk *out) {
    *out = (slice_walk){.frame = KWR_TILE_DESC};
    KWR_TRY(kwr_tileset_tile(engine, atlas, tile, &out->frame));
    out->slices = kwr_slices_of(kwr_object_peek(engine, atlas.id, KWR_KIND_TILESET));
    return KWR_OK;
}

/* NULL after the last. A key with no size hides its slice. */
static const kwr_slice_desc *next_slice(slice_walk *walk) {
    uint32_t count = walk->slices ? walk->slices->keys.count : 0, tile = walk->frame.id;
    while (walk->next_key < count) {
        const kwr_slice_key *keys = walk->slices->keys.items, *latest = NULL;
        do {
            const kwr_slice_key *key = &keys[walk->next_key++];
            if (key->first_tile <= tile && tile <= key->last_tile &&
                (!latest || key->first_tile >= latest->first_tile))
                latest = key;
        } while (walk->next_key < count && !keys[walk->next_key].starts_slice);
        if (latest && !kwr_rect_empty(latest->slice.bounds)) return &latest->slice;
    }
    return NULL;
}

kwr_status kwr_atlas_slice_at(kwr_engine *engine, kwr_tileset atlas, uint32_t tile, uint32_t index,
                              kwr_slice_desc *out) {
    slice_walk walk;
    KWR_TRY(start_walk(engine, atlas, tile, &walk));
    uint32_t count = 0;
    for (const kwr_slice_desc *slice; (slice = next_slice(&walk)); count++)
        if (count == index) return kwr_desc_write(engine, out, slice, "kwr_slice_desc");
    return kwr_fail(engine, KWR_ERR_MISSING, "frame %u has %u slices", (unsigned)tile,
                    (unsigned)count);
}

kwr_status kwr_atlas_slice(kwr_engine *engine, kwr_tileset atlas, uint32_t tile, const char *name,
                           kwr_slice_desc *out) {
    slice_walk walk;
    KWR_TRY(start_walk(engine, atlas, tile, &walk));
    if (!name) return kwr_fail(engine, KWR_ERR_ARGUMENT, "name is NULL");
    for (const kwr_slice_desc *slice; (slice = next_slice(&walk));)
        if (kwr_text_compare(slice->name, name) == 0)
            return kwr_desc_write(engine, out, slice, "kwr_slice_desc");
    return kwr_fail(engine, KWR_ERR_MISSING, "frame %u has no slice named \"%s\"", (unsigned)tile,
                    name);
}

/* Rounded up, so that a sprite's pixels come out where they belong and not a hair past. */
static kwr_fixed share_of(int32_t start, kwr_fixed offset, int32_t length) {
    return kwr_saturate(-kwr_floor_divide(-(KWR_PIXELS(start) + offset), length));
}

kwr_status kwr_atlas_pivot(kwr_engine *engine, kwr_tileset atlas, uint32_t tile, kwr_vec *origin) {
    slice_walk walk;
    KWR_TRY(start_walk(engine, atlas, tile, &walk));
    if (walk.slices && walk.slices->pivots && walk.slices->pivots[tile].given) {
        *origin = walk.slices->pivots[tile].origin;
        return KWR_OK;
    }
    for (const kwr_slice_desc *slice; (slice = next_slice(&walk));) {
        if (!slice->has_pivot) continue;
        *origin = (kwr_vec){share_of(slice->bounds.x, slice->pivot.x, walk.frame.width),
                            share_of(slice->bounds.y, slice->pivot.y, walk.frame.height)};
        return KWR_OK;
    }
    return kwr_fail(engine, KWR_ERR_MISSING, "frame %u has no pivot", (unsigned)tile);
}

/* The tile that shows one part of a frame. Its source is empty if all of that was trimmed away. */
static kwr_tile_desc part_of(kwr_tile_desc frame, kwr_rect part) {
    kwr_rect source = frame.source;
    kwr_rect kept = {frame.trim_x, frame.trim_y, frame.turned ? source.height : source.width,
                     frame.turned ? source.width : source.height};
    kwr_rect seen = kwr_rect_intersect(kept, part);
    int32_t x = seen.x - kept.x, y = seen.y - kept.y;
    frame.source = frame.turned ? (kwr_rect){source.x + kept.height - y - seen.height, source.y + x,
                                             seen.height, seen.width}
                                : (kwr_rect){source.x + x, source.y + y, seen.width, seen.height};
    frame.name = NULL;
    frame.width = part.width;
    frame.height = part.height;
    frame.trim_x = seen.x - part.x;
    frame.trim_y = seen.y - part.y;
    return frame;
}

/* A centre may reach an edge. That side then takes one pixel of it. */
static void divide(int32_t start, int32_t length, int32_t middle, int32_t middle_length,
                   int32_t edges[4]) {
    edges[0] = start;
    edges[1] = start + kwr_clamp(middle, 1, length - 2);
    edges[2] = kwr_clamp(start + middle + middle_length, edges[1] + 1, start + length - 1);
    edges[3] = start + length;
}

kwr_status kwr_atlas_cut(kwr_engine *engine, kwr_tileset atlas, uint32_t tile, const char *name,
                         kwr_tileset *out) {
    out->id = 0;
    kwr_slice_desc slice = KWR_SLICE_DESC;
    kwr_tile_desc frame = KWR_TILE_DESC, tiles[9];
    KWR_TRY(kwr_atlas_slice(engine, atlas, tile, name, &slice));
    KWR_TRY(kwr_tileset_tile(engine, atlas, tile, &frame));
    kwr_rect all = slice.bounds;
    int32_t xs[4] = {all.x, all.x + all.width}, ys[4] = {all.y, all.y + all.height};
    kwr_tileset_desc desc = {
        .size = sizeof desc, .image = frame.image, .tiles = tiles, .tile_count = 1};
    if (!kwr_rect_empty(slice.center)) {
        if (all.width < 3 || all.height < 3)
            return kwr_fail(engine, KWR_ERR_ARGUMENT,
                            "the slice \"%s\" is too small to cut in nine", name);
        divide(all.x, all.width, slice.center.x, slice.center.width, xs);
        divide(all.y, all.height, slice.center.y, slice.center.height, ys);
        desc.tile_count = 9;
    }

    kwr_image blank = {0};
    for (uint32_t i = 0; i < desc.tile_count; i++) {
        const int32_t *x = &xs[i % 3], *y = &ys[i / 3];
        tiles[i] = part_of(frame, (kwr_rect){x[0], y[0], x[1] - x[0], y[1] - y[0]});
        tiles[i].id = i;
        if (kwr_rect_empty(tiles[i].source))
            KWR_TRY(kwr_tile_leave_blank(engine, &blank, &tiles[i]));
    }
    kwr_status status = kwr_tileset_create(engine, &desc, out);
    if (status != KWR_OK && blank.id)
        kwr_object_discard(engine, kwr_object_peek(engine, blank.id, KWR_KIND_IMAGE));
    return status;
}

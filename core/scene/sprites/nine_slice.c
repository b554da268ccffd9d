#include "scene/fields.h"
#include "scene/sprites/pieces.h"

#include <kawara/shapes.h>

/* One of the three stretches along an axis, in pixels, and how many tiles fill it. */
typedef struct stretch {
    int32_t start, length, copies;
} stretch;

static void divide_axis(int32_t length, int32_t first, int32_t middle, int32_t last, bool tiled,
                        stretch out[3]) {
    if (first + last > length) {
        first = (int32_t)((int64_t)first * length / (first + last));
        last = length - first;
    }
    int32_t between = length - first - last;
    out[0] = (stretch){0, first, 1};
    out[1] = (stretch){first, between, tiled ? kwr_max((between + middle / 2) / middle, 1) : 1};
    out[2] = (stretch){length - last, last, 1};
}

static int32_t start_of_copy(stretch along, int32_t copy) {
    return along.start + along.length * copy / along.copies;
}

static void add_copies(kwr_pieces *pieces, kwr_point corner, stretch across, stretch down) {
    if (across.length == 0 || down.length == 0) return;
    for (int32_t row = 0; row < down.copies; row++)
        for (int32_t column = 0; column < across.copies; column++) {
            int32_t x = start_of_copy(across, column), y = start_of_copy(down, row);
            kwr_sprite_desc *piece =
                kwr_pieces_add(pieces, corner.x + KWR_PIXELS(x), corner.y + KWR_PIXELS(y));
            if (!piece) return;
            piece->extent = (kwr_vec){(start_of_copy(across, column + 1) - x) * KWR_ONE,
                                      (start_of_copy(down, row + 1) - y) * KWR_ONE};
        }
}

/* A shear would move each piece and leave it a rectangle, so that the box came apart. */
static kwr_status finish_whole(kwr_pieces *pieces, kwr_batch *batch, kwr_point corner,
                               kwr_coord top) {
    kwr_transforms *all = &batch->transforms;
    if (!all->stack.count) return kwr_pieces_finish(pieces, batch, top, false);

    kwr_transform *now = &all->stack.items[all->stack.count - 1];
    const kwr_transform before = *now;
    now->shear = 0;
    const kwr_point wanted = kwr_transform_point(&before, corner);
    const kwr_point got = kwr_transform_point(now, corner);
    now->offset.x += wanted.x - got.x;
    now->offset.y += wanted.y - got.y;
    const kwr_status status = kwr_pieces_finish(pieces, batch, top, false);
    *now = before;
    return status;
}

kwr_status kwr_batch_nine_slice(kwr_engine *engine, kwr_layer layer, kwr_box box,
                                const kwr_nine_slice_desc *desc) {
    kwr_nine_slice_desc ours = KWR_NINE_SLICE_DESC;
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_nine_slice_desc"));
    KWR_CHECK_FIELDS(&ours, KWR_NINE_SLICE_FIELDS);
    KWR_TRY(kwr_check_box(engine, "box", box, KWR_PIXELS(KWR_SHAPE_MAX_CLIPPED_SIDE)));
    kwr_tile_desc tiles[9];
    for (uint32_t i = 0; i < 9; i++) {
        tiles[i] = (kwr_tile_desc)KWR_TILE_DESC;
        KWR_TRY(kwr_tileset_tile(engine, ours.tileset, ours.tile + i / 3 * ours.stride + i % 3,
                                 &tiles[i]));
    }
    stretch across[3], down[3];
    divide_axis((int32_t)kwr_nearest_edge(box.width), tiles[0].width, tiles[4].width,
                tiles[8].width, ours.tiled, across);
    divide_axis((int32_t)kwr_nearest_edge(box.height), tiles[0].height, tiles[4].height,
                tiles[8].height, ours.tiled, down);
    kwr_point corner = {KWR_PIXELS(kwr_nearest_edge(box.x)), KWR_PIXELS(kwr_nearest_edge(box.y))};
    kwr_batch *batch = kwr_batch_find(engine, layer);
    if (!batch) return KWR_ERR_HANDLE;

    kwr_pieces pieces = kwr_pieces_start(engine, ours.color, ours.alpha, ours.blend, ours.depth);
    pieces.model.clip = ours.clip;
    pieces.model.tileset = ours.tileset;
    for (int i = 0; i < 9; i++) {
        pieces.model.tile = tiles[i].id;
        add_copies(&pieces, corner, across[i % 3], down[i / 3]);
    }
    return finish_whole(&pieces, batch, corner, box.y);
}

kwr_status kwr_nine_slice_create(kwr_engine *engine, kwr_image image, kwr_rect middle,
                                 kwr_tileset *out) {
    *out = (kwr_tileset){0};
    kwr_image_desc whole = KWR_IMAGE_DESC;
    KWR_TRY(kwr_image_get(engine, image, &whole));
    KWR_TRY(kwr_check_range(engine, "middle.x", middle.x, 1, whole.width - 2));
    KWR_TRY(kwr_check_range(engine, "middle.y", middle.y, 1, whole.height - 2));
    KWR_TRY(kwr_check_range(engine, "middle.width", middle.width, 1, whole.width - middle.x - 1));
    KWR_TRY(
        kwr_check_range(engine, "middle.height", middle.height, 1, whole.height - middle.y - 1));
    const int32_t xs[] = {0, middle.x, middle.x + middle.width, whole.width};
    const int32_t ys[] = {0, middle.y, middle.y + middle.height, whole.height};
    kwr_tile_desc tiles[9];
    for (uint32_t i = 0; i < 9; i++) {
        const int32_t *x = &xs[i % 3], *y = &ys[i / 3];
        tiles[i] = (kwr_tile_desc)KWR_TILE_DESC;
        tiles[i].id = i;
        tiles[i].source = (kwr_rect){x[0], y[0], x[1] - x[0], y[1] - y[0]};
    }
    kwr_tileset_desc desc = KWR_TILESET_DESC;
    desc.image = image;
    desc.tiles = tiles;
    desc.tile_count = 9;
    return kwr_tileset_create(engine, &desc, out);
}

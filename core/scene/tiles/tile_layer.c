/* Tile layers as objects, and their tilesets. For their cells see tile_query.c and tile_edit.c. */
#include "scene/tiles/tile_layer.h"

#include "base/io.h"
#include "scene/art/tileset.h"

static kwr_status check_shape(kwr_engine *engine, const kwr_tile_layer_desc *shape) {
    KWR_CHECK_FIELDS(shape, KWR_TILE_LAYER_FIELDS);
    if (shape->columns || shape->rows) {
        KWR_TRY(kwr_check_range(engine, "columns", shape->columns, 1, KWR_PLACE_MAX));
        KWR_TRY(kwr_check_range(engine, "rows", shape->rows, 1, KWR_PLACE_MAX));
    }
    if (kwr_is_staggered(shape)) {
        KWR_TRY(kwr_check_range(engine, "cell_width", shape->cell_width, 2, KWR_IMAGE_MAX_SIDE));
        KWR_TRY(kwr_check_range(engine, "cell_height", shape->cell_height, 2, KWR_IMAGE_MAX_SIDE));
    }
    if (shape->orientation == KWR_OBLIQUE &&
        shape->skew_x * shape->skew_y == shape->cell_width * shape->cell_height)
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "a skew of %d, %d flattens the cells to a line",
                        (int)shape->skew_x, (int)shape->skew_y);
    return KWR_OK;
}

void kwr_tile_layer_refresh(kwr_engine *engine, kwr_tile_layer *layer) {
    if (layer->epoch == engine->epoch) return;
    layer->epoch = engine->epoch;
    const kwr_grid *grid = kwr_object_peek(engine, layer->grid, KWR_KIND_GRID);
    kwr_cells *base = grid ? grid->cells : NULL;
    if (base == layer->cells.base) return;
    kwr_cells_set_base(engine, &layer->cells, base);
    layer->cells_stamp = kwr_touch(engine, &layer->batch.layer.object);
}

kwr_tile_layer *kwr_tile_layer_find(kwr_engine *engine, kwr_layer layer) {
    kwr_tile_layer *found = kwr_object_find(engine, layer.id, KWR_KIND_TILE_LAYER);
    if (found) kwr_tile_layer_refresh(engine, found);
    return found;
}

/* Whether a restore left every cell as it was, so that what was made from them still holds. */
static bool same_chunks(const kwr_cells *a, const kwr_cells *b) {
    if (a->base != b->base || a->chunks.count != b->chunks.count) return false;
    for (uint32_t i = 0; i < a->chunks.capacity; i++) {
        kwr_slot slot = a->chunks.slots[i];
        if (slot.value && kwr_table_get(&b->chunks, slot.key) != slot.value) return false;
    }
    return true;
}

static void transfer_tile_layer(kwr_io *io, kwr_object *object) {
    kwr_tile_layer *layer = (kwr_tile_layer *)object;
    const kwr_tile_layer *baseline = (kwr_tile_layer *)io->baseline;
    const kwr_tile_layer *previous = (kwr_tile_layer *)io->previous;
    kwr_batch_transfer(io, object);
    KWR_IO_DESC(io, &layer->shape, kwr_tile_layer_desc, KWR_TILE_LAYER_FIELDS, KWR_TILE_LAYER_DESC,
                check_shape);

    KWR_IO_ARRAY(io, layer->tilesets, 12);
    for (uint32_t i = 0; i < layer->tilesets.count; i++) {
        KWR_IO(io, layer->tilesets.items[i].first_number);
        KWR_IO(io, layer->tilesets.items[i].tileset.id);
    }

    KWR_IO_ARRAY(io, layer->palettes, sizeof(kwr_id));
    kwr_io_integers(io, layer->palettes.items, layer->palettes.count, sizeof(kwr_id));
    kwr_io_check(io, layer->palettes.count <= UINT8_MAX);

    KWR_IO(io, layer->grid);
    kwr_tile_layer_refresh(io->engine, layer);

    bool from_baseline = baseline != NULL;
    kwr_io_bool(io, &from_baseline);
    kwr_io_check(io, baseline || !from_baseline);
    kwr_cells_transfer(io, &layer->cells, baseline && from_baseline ? &baseline->cells : NULL,
                       previous ? &previous->cells : NULL);
    if (!kwr_io_restoring(io)) return;

    bool unchanged = previous && same_chunks(&layer->cells, &previous->cells);
    layer->cells_stamp = unchanged ? previous->cells_stamp : kwr_touch(io->engine, object);
}

static void release_tile_layer(kwr_engine *engine, kwr_object *object) {
    kwr_tile_layer *layer = (kwr_tile_layer *)object;
    kwr_batch_release(engine, object);
    kwr_free(engine, layer->tilesets.items);
    kwr_free(engine, layer->palettes.items);
    kwr_cells_release(engine, &layer->cells);
}

static kwr_status keep_cells(kwr_engine *engine, kwr_object *object, kwr_object *snapshot) {
    bool shared = kwr_cells_share(engine, &((kwr_tile_layer *)snapshot)->cells,
                                  &((kwr_tile_layer *)object)->cells);
    return shared ? KWR_OK : KWR_ERR_MEMORY;
}

extern const kwr_drawing kwr_tile_layer_drawing;

const kwr_kind kwr_tile_layer_kind = {
    .code = KWR_KIND_TILE_LAYER,
    .phase = KWR_PHASE_LAYERS,
    .size = sizeof(kwr_tile_layer),
    .owners = KWR_KIND_BIT(KWR_KIND_SCENE),
    .transfer = KWR_TRANSFER(transfer_tile_layer),
    .release = release_tile_layer,
    .keep_baseline = keep_cells,
    .step = kwr_layer_step,
    .drawing = &kwr_tile_layer_drawing,
};

static kwr_status fill_in_defaults(kwr_engine *engine, kwr_tile_layer_desc *desc) {
    if (!desc->origin_rows) desc->origin_rows = desc->rows;
    if (!desc->tileset.id) return KWR_OK;
    const kwr_tileset_object *tileset = kwr_object_find(engine, desc->tileset.id, KWR_KIND_TILESET);
    if (!tileset) return KWR_ERR_HANDLE;
    if (!desc->cell_width) desc->cell_width = tileset->widest;
    if (!desc->cell_height) desc->cell_height = tileset->tallest;
    return KWR_OK;
}

kwr_status kwr_tile_layer_from_grid(kwr_engine *engine, kwr_scene scene,
                                    const kwr_tile_layer_desc *desc, kwr_id grid, kwr_layer *out) {
    out->id = 0;
    kwr_tile_layer_desc ours = KWR_TILE_LAYER_DESC;
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_tile_layer_desc"));
    KWR_TRY(fill_in_defaults(engine, &ours));
    KWR_TRY(check_shape(engine, &ours));

    kwr_layer_object *made = NULL;
    KWR_TRY(kwr_layer_make(engine, scene, &kwr_tile_layer_kind, &made));
    kwr_tile_layer *layer = (kwr_tile_layer *)made;
    layer->shape = ours;
    layer->shape.tileset.id = 0;
    layer->shape.cells = NULL;
    layer->grid = grid;
    kwr_tile_layer_refresh(engine, layer);

    kwr_layer handle = {made->object.id};
    kwr_status status = KWR_OK;
    if (ours.tileset.id) status = kwr_tile_layer_add_tileset(engine, handle, ours.tileset, 1);
    layer->cells_stamp = kwr_touch(engine, &made->object);
    if (status == KWR_OK) *out = handle;
    else kwr_object_discard(engine, &made->object);
    return status;
}

kwr_status kwr_tile_layer_regrid(kwr_engine *engine, kwr_tile_layer *layer,
                                 const kwr_tile_layer_desc *desc, kwr_id grid) {
    kwr_tile_layer_desc ours = *desc;
    KWR_TRY(fill_in_defaults(engine, &ours));
    KWR_TRY(check_shape(engine, &ours));

    kwr_rect before = kwr_tile_layer_area(layer);
    ours.tileset.id = 0;
    ours.dynamic = layer->shape.dynamic;
    layer->shape = ours;
    kwr_rect after = kwr_tile_layer_area(layer);

    if (after.width < before.width || after.height < before.height) {
        kwr_cells_release(engine, &layer->cells);
        layer->cells = (kwr_cells){0};
    }
    if (!kwr_tile_layer_can_repeat(layer))
        layer->batch.layer.desc.repeat_x = layer->batch.layer.desc.repeat_y = false;

    layer->grid = grid;
    layer->epoch = 0;
    kwr_tile_layer_refresh(engine, layer);
    layer->cells_stamp = kwr_touch(engine, &layer->batch.layer.object);
    return KWR_OK;
}

kwr_status kwr_tile_layer_create(kwr_engine *engine, kwr_scene scene,
                                 const kwr_tile_layer_desc *desc, kwr_layer *out) {
    out->id = 0;
    kwr_tile_layer_desc ours = KWR_TILE_LAYER_DESC;
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_tile_layer_desc"));
    if (ours.cells && !ours.columns)
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "cells were given, but no columns and rows");
    KWR_TRY(kwr_tile_layer_from_grid(engine, scene, &ours, 0, out));
    if (!ours.cells) return KWR_OK;

    /* Here, so that a program whose layers all come from maps links no writing of cells. */
    kwr_tile_layer *layer = kwr_tile_layer_find(engine, *out);
    kwr_status status = kwr_cells_write(engine, &layer->cells, kwr_tile_layer_area(layer),
                                        ours.cells, (size_t)ours.columns);
    layer->cells_stamp = kwr_touch(engine, &layer->batch.layer.object);
    if (status == KWR_OK) return KWR_OK;
    out->id = 0;
    kwr_object_discard(engine, &layer->batch.layer.object);
    return status;
}

kwr_status kwr_tile_layer_get(kwr_engine *engine, kwr_layer layer, kwr_tile_layer_desc *out) {
    const kwr_tile_layer *found = kwr_tile_layer_find(engine, layer);
    if (!found) return KWR_ERR_HANDLE;
    kwr_tile_layer_desc ours = found->shape;
    if (found->tilesets.count) ours.tileset = found->tilesets.items[0].tileset;
    return kwr_desc_write(engine, out, &ours, "kwr_tile_layer_desc");
}

kwr_status kwr_tile_layer_set_dynamic(kwr_engine *engine, kwr_layer layer, bool dynamic) {
    kwr_tile_layer *found = kwr_tile_layer_find(engine, layer);
    if (!found) return KWR_ERR_HANDLE;
    found->shape.dynamic = dynamic;
    kwr_touch(engine, &found->batch.layer.object);
    return KWR_OK;
}

/* How many tilesets start at or below the number. */
static uint32_t uses_up_to(const kwr_tile_layer *layer, uint32_t number) {
    uint32_t low = 0, high = layer->tilesets.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (layer->tilesets.items[middle].first_number <= number) low = middle + 1;
        else high = middle;
    }
    return low;
}

const kwr_tileset_use *kwr_tile_layer_use(const kwr_tile_layer *layer, uint32_t number) {
    uint32_t count = uses_up_to(layer, number);
    return count ? &layer->tilesets.items[count - 1] : NULL;
}

kwr_status kwr_tile_layer_add_tileset(kwr_engine *engine, kwr_layer layer, kwr_tileset tileset,
                                      uint32_t first_number) {
    kwr_tile_layer *found = kwr_tile_layer_find(engine, layer);
    if (!found || !kwr_object_find(engine, tileset.id, KWR_KIND_TILESET)) return KWR_ERR_HANDLE;
    KWR_TRY(kwr_check_range(engine, "first_number", first_number, 1, KWR_CELL_NUMBER));
    if (!KWR_RESERVE(engine, found->tilesets, 1)) return KWR_ERR_MEMORY;

    kwr_tileset_use *uses = found->tilesets.items;
    uint32_t at = uses_up_to(found, first_number - 1);
    if (at == found->tilesets.count || uses[at].first_number != first_number)
        memmove(uses + at + 1, uses + at, (found->tilesets.count++ - at) * sizeof *uses);
    uses[at] = (kwr_tileset_use){first_number, tileset};
    found->cells_stamp = kwr_touch(engine, &found->batch.layer.object);
    return KWR_OK;
}

kwr_status kwr_tiles_resolve(kwr_engine *engine, kwr_layer layer, kwr_cell cell,
                             kwr_tileset *tileset, uint32_t *tile) {
    const kwr_tile_layer *found = kwr_tile_layer_find(engine, layer);
    if (!found) return KWR_ERR_HANDLE;
    uint32_t number = cell & KWR_CELL_NUMBER;
    const kwr_tileset_use *use = kwr_tile_layer_use(found, number);
    const kwr_tileset_object *set =
        use ? kwr_object_peek(engine, use->tileset.id, KWR_KIND_TILESET) : NULL;
    if (!set || kwr_tile_index(set, number - use->first_number) == KWR_NO_TILE)
        return kwr_fail(engine, KWR_ERR_MISSING, "none of the layer's tilesets has tile number %u",
                        (unsigned)number);

    *tileset = use->tileset;
    *tile = number - use->first_number;
    return KWR_OK;
}

#include "scene/art/tileset.h"

#include "base/io.h"
#include "base/sort.h"
#include "base/text.h"
#include "scene/fields.h"

uint64_t kwr_name_key(const char *name) { return kwr_hash(name, kwr_text_length(name), 0); }

uint32_t kwr_tile_index(const kwr_tileset_object *tileset, uint32_t id) {
    if (tileset->columns || tileset->source_of)
        return id < tileset->desc.tile_count ? id : KWR_NO_TILE;
    const kwr_tile_desc *tiles = tileset->list.items;
    if (id < tileset->list.count && tiles[id].id == id) return id;
    for (uint32_t low = 0, high = tileset->list.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (tiles[middle].id == id) return middle;
        if (tiles[middle].id < id) low = middle + 1;
        else high = middle;
    }
    return KWR_NO_TILE;
}

kwr_tile_desc kwr_tile_at(const kwr_tileset_object *tileset, uint32_t index) {
    if (tileset->source_of) {
        kwr_rect source = tileset->source_of(index);
        return (kwr_tile_desc){.size = sizeof(kwr_tile_desc),
                               .id = index,
                               .image = tileset->desc.image,
                               .source = source,
                               .width = source.width,
                               .height = source.height};
    }

    if (!tileset->columns) return tileset->list.items[index];
    const kwr_tileset_desc *grid = &tileset->desc;
    int32_t column = (int32_t)index % tileset->columns, row = (int32_t)index / tileset->columns;
    return (kwr_tile_desc){
        .size = sizeof(kwr_tile_desc),
        .id = index,
        .image = grid->image,
        .source = {grid->margin + column * (grid->tile_width + grid->spacing),
                   grid->margin + row * (grid->tile_height + grid->spacing), grid->tile_width,
                   grid->tile_height},
        .width = grid->tile_width,
        .height = grid->tile_height,
    };
}

kwr_status kwr_check_tile(kwr_engine *engine, const kwr_tileset_object *tileset, uint32_t id) {
    if (kwr_tile_index(tileset, id) != KWR_NO_TILE) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_MISSING, "none of the tileset's %u tiles has the id %u",
                    (unsigned)tileset->desc.tile_count, (unsigned)id);
}

static kwr_status check_side(kwr_engine *engine, const char *field, int32_t value, int32_t least) {
    return kwr_check_range(engine, field, value, least, KWR_IMAGE_MAX_SIDE);
}

static kwr_status check_tileset(kwr_engine *engine, const kwr_tileset_desc *desc) {
    KWR_CHECK_FIELDS(desc, KWR_TILESET_FIELDS);
    if (desc->tile_count <= KWR_TILESET_MAX_TILES) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_LIMIT, "%u tiles are past a tileset's limit of %d",
                    (unsigned)desc->tile_count, KWR_TILESET_MAX_TILES);
}

static int32_t kept_width(const kwr_tile_desc *tile) {
    return tile->turned ? tile->source.height : tile->source.width;
}

static int32_t kept_height(const kwr_tile_desc *tile) {
    return tile->turned ? tile->source.width : tile->source.height;
}

static kwr_status check_listed(kwr_engine *engine, const kwr_tile_desc *tile) {
    KWR_CHECK_FIELDS(tile, KWR_TILE_FIELDS);
    KWR_TRY(check_side(engine, "source.x", tile->source.x, 0));
    KWR_TRY(check_side(engine, "source.y", tile->source.y, 0));
    KWR_TRY(check_side(engine, "width", tile->width, kept_width(tile)));
    KWR_TRY(check_side(engine, "height", tile->height, kept_height(tile)));
    KWR_TRY(kwr_check_range(engine, "trim_x", tile->trim_x, 0, tile->width - kept_width(tile)));
    return kwr_check_range(engine, "trim_y", tile->trim_y, 0, tile->height - kept_height(tile));
}

static void measure_tile(kwr_tileset_object *tileset, const kwr_tile_desc *tile, bool first) {
    int64_t offset = kwr_max64(kwr_abs64(tile->offset_x + tileset->desc.offset_x),
                               kwr_abs64(tile->offset_y + tileset->desc.offset_y));
    bool plain = !offset && kept_width(tile) == tile->width && kept_height(tile) == tile->height;
    bool alike = tile->width == tileset->widest && tile->height == tileset->tallest;
    tileset->uniform = plain && (first || (tileset->uniform && alike));
    tileset->widest = kwr_max(tileset->widest, tile->width);
    tileset->tallest = kwr_max(tileset->tallest, tile->height);
    tileset->farthest = kwr_max(tileset->farthest, (int32_t)offset);
}

/* Fills in all that follows from the tiles. */
static bool index_tiles(kwr_engine *engine, kwr_tileset_object *tileset) {
    kwr_touch_art(engine, &tileset->object);
    for (uint32_t i = 0; i < (tileset->columns ? 1 : tileset->desc.tile_count); i++) {
        kwr_tile_desc tile = kwr_tile_at(tileset, i);
        measure_tile(tileset, &tile, i == 0);
    }

    for (uint32_t i = 0; !tileset->borrows_list && i < tileset->list.count; i++) {
        kwr_tile_desc *tile = &tileset->list.items[i];
        if (!tile->name || kwr_table_get(&tileset->named_tiles, kwr_name_key(tile->name))) continue;
        if (!kwr_table_reserve(engine, &tileset->named_tiles, 1)) return false;
        kwr_table_put(&tileset->named_tiles, kwr_name_key(tile->name), tile);
    }
    tileset->opacities = kwr_alloc(engine, tileset->desc.tile_count, 1);
    return tileset->opacities != NULL;
}

static void transfer_tile(kwr_io *io, kwr_tile_desc *tile) {
    static const kwr_saved_field fields[] = KWR_SAVED_FIELDS(kwr_tile_desc, KWR_TILE_FIELDS);
    if (kwr_io_restoring(io)) *tile = (kwr_tile_desc)KWR_TILE_DESC;

    char *name = (char *)(uintptr_t)tile->name;
    KWR_IO(io, tile->id);
    kwr_io_text(io, &name);
    tile->name = name;
    kwr_io_fields(io, tile, fields);
    KWR_IO_CHECK(io, check_listed(io->engine, tile));
}

static bool grid_is_sound(const kwr_tileset_object *tileset) {
    const kwr_tileset_desc *desc = &tileset->desc;
    if (!tileset->columns) return tileset->list.count == desc->tile_count;
    return tileset->columns > 0 && tileset->columns <= KWR_IMAGE_MAX_SIDE && desc->tile_width &&
           desc->tile_height && !tileset->list.count &&
           desc->tile_count / (uint32_t)tileset->columns <= KWR_IMAGE_MAX_SIDE;
}

static void transfer_tileset(kwr_io *io, kwr_object *object) {
    kwr_tileset_object *tileset = (kwr_tileset_object *)object;
    KWR_IO_DESC(io, &tileset->desc, kwr_tileset_desc, KWR_TILESET_FIELDS, KWR_TILESET_DESC,
                check_tileset);
    KWR_IO(io, tileset->columns);
    KWR_IO_ARRAY(io, tileset->list, 57);
    for (uint32_t i = 0; i < tileset->list.count; i++) transfer_tile(io, &tileset->list.items[i]);
    if (kwr_io_restoring(io) && kwr_io_ok(io) && kwr_io_check(io, grid_is_sound(tileset)))
        kwr_io_allocated(io, index_tiles(io->engine, tileset));
    kwr_animations_transfer(io, tileset);
}

static void release_tileset(kwr_engine *engine, kwr_object *object) {
    kwr_tileset_object *tileset = (kwr_tileset_object *)object;
    if (!tileset->borrows_list) {
        for (uint32_t i = 0; i < tileset->list.count; i++)
            kwr_free(engine, (void *)(uintptr_t)tileset->list.items[i].name);
        kwr_free(engine, tileset->list.items);
    }
    kwr_free(engine, tileset->opacities);
    kwr_table_free(engine, &tileset->named_tiles);
    kwr_animations_release(engine, tileset);
    kwr_touch_art(engine, object);
}

const kwr_kind kwr_tileset_kind = {
    .code = KWR_KIND_TILESET,
    .size = sizeof(kwr_tileset_object),
    .transfer = KWR_TRANSFER(transfer_tileset),
    .release = release_tileset,
};

static kwr_status measure_image(kwr_engine *engine, kwr_image image, const kwr_rect *known,
                                kwr_rect *out) {
    const kwr_image_object *found =
        known ? NULL : kwr_object_find(engine, image.id, KWR_KIND_IMAGE);
    if (!known && !found) return KWR_ERR_HANDLE;
    *out = known ? *known : (kwr_rect){0, 0, found->width, found->height};
    return KWR_OK;
}

static kwr_status cut_grid(kwr_engine *engine, kwr_tileset_object *tileset, const kwr_rect *known) {
    kwr_tileset_desc *desc = &tileset->desc;
    kwr_rect image;
    KWR_TRY(measure_image(engine, desc->image, known, &image));
    if (!desc->tile_width) desc->tile_width = image.width;
    if (!desc->tile_height) desc->tile_height = image.height;
    int32_t slack = desc->spacing - desc->margin;
    int32_t rows = (image.height + slack) / (desc->tile_height + desc->spacing);
    tileset->columns = (image.width + slack) / (desc->tile_width + desc->spacing);
    if (rows < 1 || tileset->columns < 1)
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "no tile of %dx%d fits in an image of %dx%d with a margin of %d",
                        (int)desc->tile_width, (int)desc->tile_height, (int)image.width,
                        (int)image.height, (int)desc->margin);
    desc->tile_count = (uint32_t)(rows * tileset->columns);
    return check_tileset(engine, desc);
}

static kwr_status add_listed(kwr_engine *engine, kwr_tileset_object *tileset,
                             const kwr_tile_desc *theirs, const kwr_rect *known) {
    kwr_tile_desc tile = KWR_TILE_DESC;
    KWR_TRY(kwr_desc_read(engine, &tile, theirs, "kwr_tile_desc"));
    if (tileset->list.count && tileset->list.items[tileset->list.count - 1].id == tile.id)
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "another tile has the same id");
    if (!tile.image.id) tile.image = tileset->desc.image;
    kwr_rect image;
    KWR_TRY(measure_image(engine, tile.image, known, &image));
    if (!tile.source.width && !tile.source.height)
        tile.source = (kwr_rect){0, 0, image.width, image.height};
    if (!tile.width) tile.width = kept_width(&tile);
    if (!tile.height) tile.height = kept_height(&tile);
    KWR_TRY(check_listed(engine, &tile));
    if (tile.source.x + tile.source.width > image.width ||
        tile.source.y + tile.source.height > image.height)
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "%dx%d at %d, %d is not within its %dx%d image",
                        (int)tile.source.width, (int)tile.source.height, (int)tile.source.x,
                        (int)tile.source.y, (int)image.width, (int)image.height);
    if (tile.name) {
        tile.name = kwr_text_copy(engine, tile.name);
        if (!tile.name) return KWR_ERR_MEMORY;
    }
    tileset->list.items[tileset->list.count++] = tile;
    return KWR_OK;
}

static kwr_status take_list(kwr_engine *engine, kwr_tileset_object *tileset,
                            const kwr_tile_desc *tiles, const kwr_rect *known) {
    uint32_t count = tileset->desc.tile_count;
    kwr_tile_desc first = KWR_TILE_DESC;
    if (count) KWR_TRY(kwr_desc_read(engine, &first, tiles, "kwr_tile_desc"));
    if (!KWR_RESERVE(engine, tileset->list, count)) return KWR_ERR_MEMORY;
    kwr_keyed *order = kwr_alloc(engine, 2 * (size_t)count, sizeof *order);
    if (!order) return KWR_ERR_MEMORY;
    for (uint32_t i = 0; i < count; i++)
        order[i] = (kwr_keyed){((const kwr_tile_desc *)kwr_desc_at(tiles, i))->id, i};
    kwr_sort_keyed(order, order + count, count);
    kwr_status status = KWR_OK;
    for (uint32_t i = 0; i < count && status == KWR_OK; i++) {
        status = add_listed(engine, tileset, kwr_desc_at(tiles, order[i].index), known);
        if (status != KWR_OK)
            kwr_set_message(engine, "tile %u: %s", (unsigned)order[i].key, engine->message);
    }
    kwr_free(engine, order);
    return status;
}

kwr_status kwr_tileset_create(kwr_engine *engine, const kwr_tileset_desc *desc, kwr_tileset *out) {
    return kwr_tileset_create_sized(engine, desc, NULL, out);
}

kwr_status kwr_tileset_create_sized(kwr_engine *engine, const kwr_tileset_desc *desc,
                                    const kwr_rect *known, kwr_tileset *out) {
    out->id = 0;
    kwr_tileset_desc ours = KWR_TILESET_DESC;
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_tileset_desc"));
    KWR_TRY(check_tileset(engine, &ours));
    kwr_tileset_object *tileset = kwr_object_create(engine, &kwr_tileset_kind, NULL);
    if (!tileset) return KWR_ERR_MEMORY;
    tileset->desc = ours;
    tileset->desc.tiles = NULL;
    kwr_status status = ours.tiles ? take_list(engine, tileset, ours.tiles, known)
                                   : cut_grid(engine, tileset, known);
    if (status == KWR_OK && !index_tiles(engine, tileset)) status = KWR_ERR_MEMORY;
    if (status == KWR_OK) out->id = tileset->object.id;
    else kwr_object_discard(engine, &tileset->object);
    return status;
}

kwr_status kwr_tileset_borrow(kwr_engine *engine, const kwr_tileset_desc *desc,
                              kwr_tile_source *source_of, kwr_tileset *out) {
    kwr_tileset_object *tileset = kwr_object_create(engine, &kwr_tileset_kind, NULL);
    if (!tileset) return KWR_ERR_MEMORY;
    out->id = tileset->object.id;
    tileset->desc = *desc;
    tileset->desc.tiles = NULL;
    tileset->source_of = source_of;
    tileset->borrows_list = true;

    if (desc->tiles) {
        tileset->list.items = (kwr_tile_desc *)(uintptr_t)desc->tiles;
        tileset->list.count = desc->tile_count;
    } else if (!source_of) {
        KWR_TRY(cut_grid(engine, tileset, NULL));
    }
    return index_tiles(engine, tileset) ? KWR_OK : KWR_ERR_MEMORY;
}

kwr_status kwr_tileset_get(kwr_engine *engine, kwr_tileset tileset, kwr_tileset_desc *out) {
    const kwr_tileset_object *found = kwr_object_find(engine, tileset.id, KWR_KIND_TILESET);
    return found ? kwr_desc_write(engine, out, &found->desc, "kwr_tileset_desc") : KWR_ERR_HANDLE;
}

kwr_status kwr_tileset_tile_at(kwr_engine *engine, kwr_tileset tileset, uint32_t index,
                               kwr_tile_desc *out) {
    const kwr_tileset_object *found = kwr_object_find(engine, tileset.id, KWR_KIND_TILESET);
    if (!found) return KWR_ERR_HANDLE;
    if (index >= found->desc.tile_count)
        return kwr_fail(engine, KWR_ERR_MISSING, "index %u is past the tileset's %u tiles",
                        (unsigned)index, (unsigned)found->desc.tile_count);
    kwr_tile_desc tile = kwr_tile_at(found, index);
    return kwr_desc_write(engine, out, &tile, "kwr_tile_desc");
}

kwr_status kwr_tileset_tile(kwr_engine *engine, kwr_tileset tileset, uint32_t id,
                            kwr_tile_desc *out) {
    const kwr_tileset_object *found = kwr_object_find(engine, tileset.id, KWR_KIND_TILESET);
    if (!found) return KWR_ERR_HANDLE;
    KWR_TRY(kwr_check_tile(engine, found, id));
    return kwr_tileset_tile_at(engine, tileset, kwr_tile_index(found, id), out);
}

kwr_status kwr_tileset_find(kwr_engine *engine, kwr_tileset tileset, const char *name,
                            uint32_t *id) {
    const kwr_tileset_object *found = kwr_object_find(engine, tileset.id, KWR_KIND_TILESET);
    if (!found) return KWR_ERR_HANDLE;
    if (!name) return kwr_fail(engine, KWR_ERR_ARGUMENT, "no tile name was given");
    const kwr_tile_desc *tile = kwr_table_get(&found->named_tiles, kwr_name_key(name));

    /* A list in flash has no table of names, which would be in RAM. */
    for (uint32_t i = 0; !tile && found->borrows_list && i < found->list.count; i++) {
        const kwr_tile_desc *other = &found->list.items[i];
        if (other->name && kwr_text_compare(other->name, name) == 0) tile = other;
    }
    if (!tile)
        return kwr_fail(engine, KWR_ERR_MISSING, "the tileset has no tile named \"%s\"", name);
    *id = tile->id;
    return KWR_OK;
}

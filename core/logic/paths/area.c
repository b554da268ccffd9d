/* Which cells of the grid some surfaces cover, as their maps move and their endless layers grow. */
#include "logic/geometry/cells.h"
#include "logic/paths/surfaces.h"

static kwr_point offset_between(const kwr_tile_layer *to, const kwr_tile_layer *from) {
    return kwr_point_minus(from->batch.layer.desc.offset, to->batch.layer.desc.offset);
}

kwr_place kwr_cell_on(const kwr_tile_layer *to, const kwr_tile_layer *from, kwr_place place) {
    const kwr_box box = kwr_cell_box(&from->shape, place);
    const kwr_point middle = {box.x + box.width / 2, box.y + box.height / 2};
    return kwr_cell_at(&to->shape, kwr_point_plus(middle, offset_between(to, from)));
}

kwr_rect kwr_cells_on(const kwr_tile_layer *to, const kwr_tile_layer *from, kwr_rect cells) {
    if (kwr_rect_empty(cells)) return (kwr_rect){0};
    const kwr_point offset = offset_between(to, from);
    const kwr_corners box = kwr_corners_grown(kwr_cells_box(&from->shape, cells), -1);
    return kwr_cells_under(&to->shape, kwr_corners_moved(box, offset.x, offset.y));
}

static int64_t cells_in(kwr_rect area) { return (int64_t)area.width * area.height; }

/* Ground stays ground when its tiles are dug away. But a world that is cleared behind the player as
 * it is built ahead would then grow for ever, so what is mostly left behind is let go. */
static kwr_rect grow_over_tiles(const kwr_tile_layer *layer, kwr_rect extent) {
    enum { MOST_SPARE = 4 };
    extent = kwr_rect_intersect(extent, kwr_tile_layer_area(layer));
    const kwr_rect tiles = kwr_cells_bounds(&layer->cells), both = kwr_rect_unite(extent, tiles);
    const bool grows = cells_in(both) > cells_in(extent);
    return grows && cells_in(both) / MOST_SPARE > cells_in(tiles) ? tiles : both;
}

static kwr_rect measure_grounds(kwr_engine *engine, kwr_surfaces *surfaces) {
    const kwr_tile_layer *grid = kwr_surface_layer(engine, surfaces->list.items);
    kwr_rect area = {0};
    for (uint32_t i = 0; i < surfaces->list.count; i++) {
        kwr_surface *ground = &surfaces->list.items[i];
        if (ground->ground != i) continue;
        const kwr_tile_layer *layer = kwr_surface_layer(engine, ground);
        const bool is_whole = layer->shape.columns || (!i && surfaces->is_limited);
        ground->extent =
            is_whole ? kwr_tile_layer_area(layer) : grow_over_tiles(layer, ground->extent);
        ground->covers = i ? kwr_cells_on(grid, layer, ground->extent) : ground->extent;
        if (surfaces->is_limited)
            ground->covers = kwr_rect_intersect(ground->covers, surfaces->limit);
        if (i && surfaces->stays_on_first)
            ground->covers = kwr_rect_intersect(ground->covers, area);
        area = kwr_rect_unite(area, ground->covers);
    }
    return area;
}

kwr_status kwr_surfaces_measure(kwr_engine *engine, kwr_surfaces *surfaces) {
    uint64_t stamp = 0;
    surfaces->area_before = surfaces->area;
    for (uint32_t i = 0; i < surfaces->list.count; i++)
        surfaces->list.items[i].extent_before = surfaces->list.items[i].extent;

    for (uint32_t i = 0; i < surfaces->list.count; i++) {
        if (surfaces->list.items[i].ground != i) continue;
        const kwr_tile_layer *layer = kwr_surface_layer(engine, &surfaces->list.items[i]);
        if (!layer) return KWR_ERR_HANDLE;
        const kwr_point offset = layer->batch.layer.desc.offset;
        stamp =
            kwr_mix(kwr_mix(stamp + layer->cells_stamp + (uint64_t)offset.x) + (uint64_t)offset.y) |
            1;
    }
    if (stamp == surfaces->measured) return KWR_OK;
    surfaces->measured = stamp;
    surfaces->area = measure_grounds(engine, surfaces);
    return kwr_surfaces_check_area(engine, surfaces->area);
}

void kwr_surfaces_undo_measure(kwr_surfaces *surfaces) {
    surfaces->measured = 0;
    surfaces->area = surfaces->area_before;
    for (uint32_t i = 0; i < surfaces->list.count; i++)
        surfaces->list.items[i].extent = surfaces->list.items[i].extent_before;
}

void kwr_surfaces_keep_extents(kwr_surfaces *surfaces, const kwr_surfaces *before) {
    /* Under a limit, the first's extent is all of its layer, and says nothing of its tiles. */
    for (uint32_t old = before->is_limited; old < before->list.count; old++)
        for (uint32_t i = 0; i < surfaces->list.count; i++)
            if (surfaces->list.items[i].layer.id == before->list.items[old].layer.id &&
                before->list.items[old].ground == old)
                surfaces->list.items[i].extent = before->list.items[old].extent;
}

kwr_status kwr_surfaces_check_area(kwr_engine *engine, kwr_rect area) {
    if (kwr_rect_empty(area))
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "there are no cells to walk on; an endless layer needs tiles or an area");
    KWR_TRY(kwr_check_pair(engine, "the area", KWR_PIXELS(area.x), KWR_PIXELS(area.y),
                           KWR_PIXELS(KWR_PLACE_MAX)));
    if (cells_in(area) <= KWR_PATH_MAX_CELLS) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_LIMIT,
                    "an area of %dx%d is past the limit of 16 Mi cells for paths", (int)area.width,
                    (int)area.height);
}

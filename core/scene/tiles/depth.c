#include "scene/tiles/depth.h"

#include "base/text.h"

enum { NO_FOOT = INT16_MIN };

static const kwr_property *foot_property(const kwr_map_tile *tile) {
    const kwr_property *foot = tile ? kwr_property_named(tile->properties, "foot") : NULL;
    return foot && foot->type == KWR_PROPERTY_INT ? foot : NULL;
}

void kwr_tile_depths_start(kwr_tile_depths *depths, const kwr_engine *engine,
                           const kwr_tile_layer *layer) {
    const kwr_tile_layer_desc *shape = &layer->shape;
    bool orthogonal = shape->orientation == KWR_ORTHOGONAL;
    *depths = (kwr_tile_depths){.engine = engine, .layer = layer};
    depths->stacks = orthogonal && layer->batch.layer.desc.sort == KWR_SORT_STACKS;
    if (!orthogonal && shape->orientation != KWR_OBLIQUE)
        depths->lift = kwr_cell_box(shape, (kwr_place){0, 0}).height / 2;

    for (uint32_t i = 0; i < layer->tilesets.count; i++) {
        const kwr_map_tileset *set = kwr_tileset_data(engine, layer->tilesets.items[i].tileset);
        depths->described |= set && set->tile_count;
    }
}

/* How many cells below itself a tile says that its foot is. */
static int32_t foot_of(kwr_tile_depths *depths, kwr_cell cell) {
    if (!depths->described) return NO_FOOT;
    uint32_t number = cell & KWR_CELL_NUMBER, slot = number % KWR_REMEMBERED_FEET;
    if (depths->numbers[slot] == number) return depths->feet[slot];

    const kwr_tileset_use *use = kwr_tile_layer_use(depths->layer, number);
    const kwr_property *foot =
        use ? foot_property(kwr_tile_data(depths->engine, use->tileset, number - use->first_number))
            : NULL;
    depths->numbers[slot] = number;
    depths->feet[slot] =
        (int16_t)(foot ? kwr_clamp64(foot->integer, -KWR_STACK_MAX, KWR_STACK_MAX) : NO_FOOT);
    return depths->feet[slot];
}

/* Goes down to the end of the stack, or to a tile that knows where its foot is. */
static int32_t foot_of_stack(kwr_tile_depths *depths, kwr_point corner) {
    const kwr_tile_layer_desc *shape = &depths->layer->shape;
    int64_t column = kwr_floor_divide(corner.x >> 16, shape->cell_width);
    int64_t row = kwr_floor_divide(corner.y >> 16, shape->cell_height) - 1;
    if (shape->columns) { /* The corner may be that of a repeat. */
        column = kwr_floor_modulo(column, shape->columns);
        row = kwr_floor_modulo(row, shape->rows);
    }

    for (int32_t down = 1; down <= KWR_STACK_MAX; down++) {
        kwr_cell below = kwr_tile_layer_cell(depths->layer, (int32_t)column, (int32_t)row + down);
        if (!below) return down - 1;
        int32_t foot = foot_of(depths, below);
        if (foot != NO_FOOT) return down + foot;
    }
    return KWR_STACK_MAX;
}

kwr_coord kwr_tile_depth(kwr_tile_depths *depths, kwr_cell cell, kwr_point corner) {
    int32_t foot = foot_of(depths, cell);
    if (foot == NO_FOOT) foot = depths->stacks ? foot_of_stack(depths, corner) : 0;
    return corner.y - depths->lift + foot * KWR_PIXELS(depths->layer->shape.cell_height);
}

bool kwr_tiles_may_have_feet(const kwr_engine *engine, const kwr_tile_layer *layer) {
    if (layer->batch.layer.desc.sort == KWR_SORT_STACKS) return true;
    for (uint32_t i = 0; i < layer->tilesets.count; i++) {
        const kwr_map_tileset *set = kwr_tileset_data(engine, layer->tilesets.items[i].tileset);
        for (uint32_t j = 0; set && j < set->tile_count; j++)
            if (foot_property(set->tiles[j])) return true;
    }
    return false;
}

kwr_sort kwr_sort_of_map_layer(const kwr_map_layer *layer, kwr_sort usual) {
    const kwr_property *sort = kwr_property_named(layer->properties, "sort");
    if (sort && !kwr_text_compare(sort->text, "y")) return KWR_SORT_Y;
    if (sort && !kwr_text_compare(sort->text, "stacks")) return KWR_SORT_STACKS;
    return usual;
}

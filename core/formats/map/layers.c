/* The map itself and its layers. */
#include "formats/map/cells/cells.h"

#include <float.h>
#include <math.h>

#define STALE_TILES_NAMED 16
#define BLENDS \
    "normal add multiply screen overlay darken lighten color-dodge color-burn hard-light " \
    "soft-light difference exclusion"

/* What a layer has from its groups and itself together. Rounding comes last. */
typedef struct totals {
    const kwr_map_layer *layer;
    double x, y, parallax_x, parallax_y;
    double color[4]; /* Blue, green, red and alpha, from 0 to 1. */
    bool visible;
    kwr_point parallax_origin;
    int depth;
} totals;

static void build_layers(kwr_loader *loader, kwr_node *parent, const totals *outer);

static double read_offset(kwr_loader *loader, kwr_node *node, const char *key,
                          const char *old_key) {
    if (kwr_node_is(node, "type", "imagelayer") && !kwr_node_get(node, key)) {
        kwr_node_take(node, key);
        kwr_node_attach(node, key, kwr_node_take(node, old_key));
    }
    return kwr_node_number(loader, node, key, KWR_PIXEL_LIMIT / KWR_MAP_MAX_DEPTH, 0);
}

static double add_parallax(kwr_loader *loader, const kwr_node *node, const char *key,
                           double outer) {
    const double limit = KWR_SCROLL_FACTOR_MAX / (double)KWR_ONE;
    double factor = outer * kwr_node_number(loader, node, key, DBL_MAX, 1);
    if (fabs(factor) <= limit) return factor;
    kwr_load_warn(loader, node, "%s is cut down to the limit of %d", key, (int)limit);
    return copysign(limit, factor);
}

static totals add_up(kwr_loader *loader, kwr_node *node, const totals *outer) {
    totals sum = *outer;
    sum.x += read_offset(loader, node, "offsetx", "x");
    sum.y += read_offset(loader, node, "offsety", "y");
    sum.parallax_x = add_parallax(loader, node, "parallaxx", sum.parallax_x);
    sum.parallax_y = add_parallax(loader, node, "parallaxy", sum.parallax_y);
    kwr_color tint = kwr_node_color(loader, node, "tintcolor", 0xffffffff);
    for (int i = 0; i < 4; i++) sum.color[i] *= (tint >> 8 * i & 255) / 255.0;
    double opacity = fmin(fmax(kwr_node_number(loader, node, "opacity", DBL_MAX, 1), 0), 1);
    bool visible = kwr_node_flag(loader, node, "visible", true);
    sum.color[3] *= opacity;
    sum.visible &= visible;
    /* In JSON, Tiled takes these to be zero if they are absent. */
    kwr_node_set_number(loader, node, "opacity", opacity);
    kwr_node_set_flag(loader, node, "visible", visible);
    return sum;
}

static kwr_blend read_blend(kwr_loader *loader, const kwr_node *node) {
    int mode = kwr_node_choice(loader, node, "mode", BLENDS, 0);
    if (mode <= KWR_BLEND_SCREEN) return (kwr_blend)mode;
    if (!kwr_node_is(node, "type", "group"))
        kwr_load_warn(loader, kwr_node_get(node, "mode"),
                      "the blend mode \"%s\" is drawn as normal",
                      kwr_node_text(loader, node, "mode", ""));
    return KWR_BLEND_NORMAL;
}

static kwr_layer_desc look_of(const totals *sum) {
    kwr_layer_desc look = KWR_LAYER_DESC;
    look.offset = (kwr_point){kwr_fixed_of(sum->x), kwr_fixed_of(sum->y)};
    look.scroll_factor = (kwr_vec){(kwr_fixed)kwr_fixed_of(sum->parallax_x),
                                   (kwr_fixed)kwr_fixed_of(sum->parallax_y)};
    look.parallax_anchor = (kwr_vec){KWR_ONE / 2, KWR_ONE / 2};
    look.parallax_origin = sum->parallax_origin;
    look.tint = (kwr_rgb)kwr_byte_of(sum->color[2]) << 16 |
                (kwr_rgb)kwr_byte_of(sum->color[1]) << 8 | kwr_byte_of(sum->color[0]);
    look.alpha = kwr_byte_of(sum->color[3]);
    look.visible = sum->visible;
    return look;
}

static void warn_of_stale_tiles(kwr_loader *loader, const kwr_node *node,
                                const kwr_layer_entry *entry, const kwr_sighting *sighting) {
    uint32_t stale = 0;
    for (; sighting; sighting = sighting->next) {
        const kwr_tileset_entry *tileset = (const kwr_tileset_entry *)entry->only_tileset;
        uint32_t first = 1;
        if (!tileset && (tileset = kwr_tileset_for(loader, sighting->number)))
            first = tileset->data.first_number;
        if (kwr_use_tile(loader, tileset, sighting->number - first)) continue;
        if (++stale > STALE_TILES_NAMED) continue;
        kwr_load_warn(
            loader, node,
            "layer \"%s\": no tileset has tile %u, first used at column %d, row %d, so it "
            "draws nothing",
            entry->data.name, (unsigned)sighting->number, (int)sighting->place.column,
            (int)sighting->place.row);
    }
    if (stale > STALE_TILES_NAMED)
        kwr_load_warn(loader, node, "layer \"%s\": nor has any tileset %u more of its tiles",
                      entry->data.name, (unsigned)(stale - STALE_TILES_NAMED));
}

static void size_grid(kwr_loader *loader, kwr_node *node, kwr_layer_entry *entry) {
    kwr_tile_layer_desc *grid = &entry->grid;
    kwr_rect used = entry->data.used;
    if (grid->columns == 0) return;
    grid->columns =
        kwr_max(kwr_node_int(loader, node, "width", 0, KWR_PLACE_MAX, grid->columns), 1);
    grid->rows = kwr_max(kwr_node_int(loader, node, "height", 0, KWR_PLACE_MAX, grid->rows), 1);
    grid->columns = kwr_max(grid->columns, used.x + used.width);
    grid->rows = kwr_max(grid->rows, used.y + used.height);
    /* Old files can shift a layer up or left, out of the map. */
    if (used.x < 0 || used.y < 0) grid->columns = grid->rows = 0;
}

/* Editors store every cell of a finite layer, so such a size is a fault even where data is absent.
 */
static void check_size(kwr_loader *loader, const kwr_node *node, const kwr_tile_layer_desc *grid) {
    if ((int64_t)grid->columns * grid->rows > KWR_MAP_MAX_CELLS)
        kwr_load_fail(loader, node, KWR_ERR_LIMIT,
                      "a size of %d by %d is past the limit of 64 Mi (67,108,864) stored cells",
                      (int)grid->columns, (int)grid->rows);
}

static void build_tiles(kwr_loader *loader, kwr_node *node, kwr_layer_entry *entry) {
    const kwr_node *data = kwr_node_get(node, "data");
    kwr_cell_data *cells =
        data && data->type == KWR_NODE_CELLS ? data->cells : kwr_cell_data_open(loader, node);
    if (!cells) return;
    cells->layer = &entry->data;
    entry->cells = cells->grid;
    entry->data.used = cells->used;
    entry->data.collision = cells->collision;
    size_grid(loader, node, entry);
    if (!cells->cell_width) {
        check_size(loader, node, &loader->map->grid);
        check_size(loader, node, &entry->grid);
    } else {
        entry->grid.cell_width = cells->cell_width;
        entry->grid.cell_height = cells->cell_height;
        entry->look.repeat_x = entry->look.repeat_y = cells->repeat;
        if (loader->map->data.format == KWR_MAP_WELTMEISTER)
            entry->look.parallax_anchor = (kwr_vec){0};
    }
    if (cells->tileset && cells->tileset <= loader->numbered_tilesets)
        entry->only_tileset = loader->tilesets.items[cells->tileset - 1];
    if (cells->tileset_number)
        entry->only_tileset =
            (const kwr_map_tileset *)kwr_tileset_for(loader, cells->tileset_number);
    entry->scales_with_parallax = cells->scales_with_parallax;
    if (!cells->unchecked) warn_of_stale_tiles(loader, node, entry, cells->sightings);
    cells->sightings = NULL;
}

static void build_objects(kwr_loader *loader, kwr_node *node, kwr_layer_entry *entry) {
    bool by_y = kwr_node_choice(loader, node, "draworder", "topdown index", 0) == 0;
    bool projected =
        entry->grid.orientation == KWR_ISOMETRIC || entry->grid.orientation == KWR_OBLIQUE;
    entry->sorted_by_stored_y = by_y && projected;
    if (by_y && !projected) entry->look.sort = KWR_SORT_Y;
    KWR_EACH_NODE (item, kwr_node_objects(loader, node, "objects")) {
        kwr_map_object *object =
            loader->stopped ? NULL : kwr_build_object(loader, item, &entry->data);
        if (!object || !kwr_list_add(loader, &loader->objects, object) ||
            !kwr_list_add(loader, &loader->object_nodes, item))
            return;
        object->index = loader->objects.count - 1;
        entry->data.object_count++;
        uint64_t key = kwr_mix(object->id);
        if (object->id && kwr_table_get(&loader->object_ids, key)) {
            kwr_load_warn(loader, item, "an earlier object has the id %u, so this one gets another",
                          (unsigned)object->id);
            object->id = 0;
        }
        if (object->id) kwr_load_remember(loader, &loader->object_ids, key, object);
    }
}

static void build_layer(kwr_loader *loader, kwr_node *node, const totals *outer) {
    int type = kwr_node_choice(loader, node, "type", "tilelayer objectgroup imagelayer group", -1);
    if (!kwr_node_require(loader, node, "type") || type < 0) return;
    kwr_layer_entry *entry = kwr_load_alloc(loader, 1, sizeof *entry);
    if (!entry || !kwr_list_add(loader, &loader->layer_nodes, node) ||
        !kwr_list_add(loader, &loader->layers, entry))
        return;
    totals sum = add_up(loader, node, outer);
    entry->look = look_of(&sum);
    entry->look.blend = read_blend(loader, node);
    entry->grid = loader->map->grid;
    kwr_map_layer *layer = &entry->data;
    *layer = (kwr_map_layer){
        .id = (uint32_t)kwr_node_integer(loader, node, "id", 0, UINT32_MAX, 0),
        .index = loader->layers.count - 1,
        .name = kwr_node_text(loader, node, "name", ""),
        .map = {loader->map->object.id},
        .group = outer->layer,
        .type = (kwr_map_layer_type)type,
        .look = &entry->look,
        .grid = &entry->grid,
        .image_path = "",
    };
    layer->properties = kwr_build_class(loader, node, &layer->class_name);
    kwr_load_skip_unknown_fields(loader, node);
    sum.layer = layer;
    sum.depth++;
    switch (layer->type) {
    case KWR_MAP_TILES: build_tiles(loader, node, entry); break;
    case KWR_MAP_OBJECTS: build_objects(loader, node, entry); break;
    case KWR_MAP_GROUP: build_layers(loader, node, &sum); break;
    case KWR_MAP_IMAGE:
        layer->image = kwr_build_image(loader, node, &layer->image_path);
        entry->look.repeat_x = kwr_node_flag(loader, node, "repeatx", false);
        entry->look.repeat_y = kwr_node_flag(loader, node, "repeaty", false);
    }
}

static void build_layers(kwr_loader *loader, kwr_node *parent, const totals *outer) {
    if (outer->depth > KWR_MAP_MAX_DEPTH) kwr_load_too_deep(loader, parent, "groups");
    KWR_EACH_NODE (node, kwr_node_objects(loader, parent, "layers"))
        if (!loader->stopped) build_layer(loader, node, outer);
}

static void read_grid(kwr_loader *loader, kwr_node *root, kwr_tile_layer_desc *grid) {
    const char *orientation = kwr_node_text(loader, root, "orientation", "orthogonal");
    int index = kwr_word_index("orthogonal isometric staggered hexagonal oblique", orientation);
    if (index < 0)
        kwr_load_error(loader, root, "\"%s\" is not one of Tiled's orientations", orientation);
    kwr_node_set_text(loader, root, "orientation", orientation);
    grid->orientation = (kwr_orientation)kwr_max(index, 0);
    grid->render_order = (kwr_render_order)kwr_node_choice(
        loader, root, "renderorder", "right-down left-down right-up left-up", 0);
    kwr_node_require(loader, root, "tilewidth");
    kwr_node_require(loader, root, "tileheight");
    bool staggered = grid->orientation == KWR_STAGGERED || grid->orientation == KWR_HEXAGONAL;
    int32_t least = staggered ? 2 : 1, most = KWR_IMAGE_MAX_SIDE;
    grid->cell_width = kwr_node_int(loader, root, "tilewidth", least, most, least);
    grid->cell_height = kwr_node_int(loader, root, "tileheight", least, most, least);

    bool infinite = kwr_node_flag(loader, root, "infinite", false);
    kwr_node_set_flag(loader, root, "infinite", infinite);
    if (!infinite && kwr_node_require(loader, root, "width"))
        kwr_node_require(loader, root, "height");
    int32_t columns = kwr_node_int(loader, root, "width", 0, KWR_PLACE_MAX, 0);
    int32_t rows = kwr_node_int(loader, root, "height", 0, KWR_PLACE_MAX, 0);
    grid->columns = infinite ? 0 : kwr_max(columns, 1);
    grid->rows = infinite ? 0 : kwr_max(rows, 1);
    if (grid->orientation == KWR_ISOMETRIC) grid->origin_rows = rows;
    if (staggered) {
        grid->stagger_x = kwr_node_choice(loader, root, "staggeraxis", "y x", 0);
        grid->stagger_even = kwr_node_choice(loader, root, "staggerindex", "odd even", 0);
    }
    if (grid->orientation == KWR_HEXAGONAL)
        grid->hex_side = kwr_node_int(loader, root, "hexsidelength", 0, most, 0);
    if (grid->orientation == KWR_OBLIQUE) {
        grid->skew_x = kwr_node_int(loader, root, "skewx", -most, most, 0);
        grid->skew_y = kwr_node_int(loader, root, "skewy", -most, most, 0);
        if (grid->skew_x * grid->skew_y == grid->cell_width * grid->cell_height)
            kwr_load_error(loader, root, "the skew flattens the cells to a line");
    }
    /* Tiled rounds the half pixels by the view, and differently in different versions. */
    if (grid->orientation == KWR_ISOMETRIC && (grid->cell_width | grid->cell_height) & 1)
        kwr_load_warn(loader, root,
                      "with isometric cells of an odd size, tiles can be drawn a pixel or more "
                      "from Tiled's places");
    if (grid->hex_side & 1)
        kwr_load_warn(
            loader, root,
            "with an odd hexsidelength, tiles can be drawn a pixel or more from Tiled's places");
}

void kwr_build_map(kwr_loader *loader, kwr_node *root) {
    kwr_map_data *data = &loader->map->data;
    read_grid(loader, root, &loader->map->grid);
    data->background = kwr_node_color(loader, root, "backgroundcolor", 0);
    data->properties = kwr_build_class(loader, root, &data->class_name);
    kwr_load_skip_unknown_fields(loader, root);
    kwr_build_tilesets(loader, root);
    totals start = {.parallax_x = 1, .parallax_y = 1, .color = {1, 1, 1, 1}, .visible = true};
    start.parallax_origin = (kwr_point){
        kwr_fixed_of(kwr_node_number(loader, root, "parallaxoriginx", KWR_PIXEL_LIMIT, 0)),
        kwr_fixed_of(kwr_node_number(loader, root, "parallaxoriginy", KWR_PIXEL_LIMIT, 0))};
    build_layers(loader, root, &start);
    kwr_warn_of_unused_images(loader);
    kwr_measure_map(loader, root);
}

/* A level, as the tree of a Tiled map. */
#include "formats/map/ldtk/ldtk.h"

#include "formats/art/image.h"
#include "formats/map/load.h"

#include <math.h>

/* The numbers of tilesets that no ordinary layer uses start here, out of the way of the others. */
#define FIRST_SPARE_NUMBER (1 << 27)

/* One of LDtk's layers can become a group with two members. */
enum { BACKGROUND_ID = 1, GROUP_ID = 0, VALUES_ID, TILES_ID, IDS_A_LAYER = 4 };

typedef struct layer {
    const kwr_node *node, *definition;
    const char *name, *type;
    uint32_t first_id;
    int32_t grid;
    kwr_place offset;
    double opacity, scale; /* The latter is what parallax draws it at. */
} layer;

static int32_t nearest(double value) { return (int32_t)floor(value + 0.5); }

static kwr_node *add_layer(kwr_ldtk_writer *w, kwr_node *to, const char *type, const char *name,
                           const char *class_name, uint32_t id, const kwr_node *from) {
    kwr_node *node = kwr_node_create(w->loader, KWR_NODE_OBJECT, kwr_node_place(from));
    kwr_node_attach(to, "", node);
    kwr_node_set_text(w->loader, node, "type", type);
    kwr_node_set_text(w->loader, node, "name", name);
    kwr_node_set_text(w->loader, node, "class", class_name);
    kwr_node_set_number(w->loader, node, "id", id);
    return node;
}

/* The outermost of those that it becomes. LDtk's parallax is how much a layer stays behind. */
static kwr_node *add_placed_layer(kwr_ldtk_writer *w, const layer *from, const char *type,
                                  uint32_t id) {
    kwr_loader *loader = w->loader;
    kwr_node *node =
        add_layer(w, w->layers, type, from->name, from->type, from->first_id + id, from->node);
    kwr_node_set_flag(loader, node, "visible", kwr_node_flag(loader, from->node, "visible", true));
    kwr_node_set_number(loader, node, "offsetx", from->offset.column);
    kwr_node_set_number(loader, node, "offsety", from->offset.row);
    kwr_node_set_number(loader, node, "parallaxx",
                        1 - kwr_node_number(loader, from->definition, "parallaxFactorX", 100, 0));
    kwr_node_set_number(loader, node, "parallaxy",
                        1 - kwr_node_number(loader, from->definition, "parallaxFactorY", 100, 0));
    return node;
}

static kwr_ldtk_tile read_tile(kwr_loader *loader, const kwr_node *node,
                               const kwr_ldtk_tileset *set, kwr_place shift) {
    if (kwr_node_require(loader, node, "px")) kwr_node_require(loader, node, "src");
    int32_t flips = kwr_node_int(loader, node, "f", 0, 3, 0);
    kwr_ldtk_tile tile = {
        .x = nearest(kwr_ldtk_pair(loader, node, "px", 0, 0)) + shift.column,
        .y = nearest(kwr_ldtk_pair(loader, node, "px", 1, 0)) + shift.row,
        .source = {nearest(kwr_ldtk_pair(loader, node, "src", 0, 0)),
                   nearest(kwr_ldtk_pair(loader, node, "src", 1, 0)), set->grid, set->grid},
        .flips = (flips & 1 ? KWR_FLIP_X : 0) | (flips & 2 ? KWR_FLIP_Y : 0),
        .alpha = kwr_byte_of(kwr_node_number(loader, node, "a", HUGE_VAL, 1)),
    };
    int32_t step = set->grid + set->spacing, x = tile.source.x - set->padding,
            y = tile.source.y - set->padding;
    bool on_grid = x >= 0 && y >= 0 && x % step == 0 && y % step == 0 && x / step < set->columns &&
                   y / step < set->rows;
    tile.id = on_grid ? (uint32_t)(y / step * set->columns + x / step) : KWR_NO_TILE;
    return tile;
}

static void fill_tiles(kwr_ldtk_writer *w, kwr_node *node, const layer *from) {
    kwr_loader *loader = w->loader;
    const kwr_node *first = kwr_node_objects(
        loader, from->node, strcmp(from->type, "Tiles") == 0 ? "gridTiles" : "autoLayerTiles");
    const kwr_ldtk_sheet *sheet =
        first ? kwr_ldtk_use_sheet(
                    w, from->node,
                    kwr_node_int(loader, from->node, "__tilesetDefUid", INT32_MIN, INT32_MAX, -1))
              : NULL;
    kwr_ldtk_tiles tiles = {.sheet = sheet,
                            .cell_width = from->grid,
                            .cell_height = from->grid,
                            .opacity = from->opacity,
                            .stretches = from->scale != 1};
    double reach = 1 / fmin(from->scale, 1);
    tiles.clip = (kwr_rect){-from->offset.column, -from->offset.row,
                            nearest(fmin(w->level->box.width * reach, KWR_LDTK_MAX_PIXELS)),
                            nearest(fmin(w->level->box.height * reach, KWR_LDTK_MAX_PIXELS))};

    if (sheet) {
        /* A tile of another size than the cells hangs from its cell by the layer's pivot. */
        int32_t spare = from->grid - sheet->tileset->grid;
        kwr_place shift = {
            nearest(spare * kwr_node_number(loader, from->definition, "tilePivotX", 100, 0)),
            nearest(spare * kwr_node_number(loader, from->definition, "tilePivotY", 100, 0))};
        tiles.image = sheet->image;
        tiles.first_number = sheet->tileset->first_number;
        tiles.items = kwr_alloc(loader->engine, kwr_node_count(first), sizeof *tiles.items);
        kwr_load_allocated(loader, tiles.items);
        for (const kwr_node *tile = first; tile && !loader->stopped; tile = tile->next)
            tiles.items[tiles.count++] = read_tile(loader, tile, sheet->tileset, shift);
    }
    kwr_cell_data *cells = loader->stopped ? NULL : kwr_ldtk_bake(w, node, &tiles);
    if (cells) cells->scales_with_parallax = tiles.stretches;
    kwr_free(loader->engine, tiles.items);
}

/* Each cell's number is its value. */
static void fill_values(kwr_ldtk_writer *w, kwr_node *node, const layer *from, bool colored) {
    kwr_loader *loader = w->loader;
    uint32_t first_number = kwr_ldtk_add_values(w, from->definition, colored);
    kwr_node_set_flag(loader, node, "visible", false);
    kwr_node_set_number(loader, node, "opacity", from->opacity);
    kwr_node_set_number(loader, node, "width",
                        kwr_node_int(loader, from->node, "__cWid", 0, KWR_LDTK_MAX_PIXELS, 0));
    kwr_node_set_number(loader, node, "height",
                        kwr_node_int(loader, from->node, "__cHei", 0, KWR_LDTK_MAX_PIXELS, 0));
    kwr_cell_data *cells = loader->stopped ? NULL : kwr_cell_data_open(loader, node);
    if (!cells) return;
    cells->cell_width = cells->cell_height = from->grid;
    cells->tileset_number = first_number;
    cells->unchecked = true;

    /* A sound list has become text: see kwr_quote_cells. */
    const kwr_node *values = kwr_node_get(from->node, "intGridCsv");
    kwr_cell_data_begin(loader, NULL, NULL);
    if (values && values->type == KWR_NODE_TEXT)
        kwr_cell_data_feed(loader, values->text, strlen(values->text));
    else
        KWR_EACH_NODE (value, kwr_node_items(loader, values, NULL))
            kwr_cell_data_put(loader,
                              (kwr_cell)kwr_node_int(loader, value, NULL, 0, KWR_CELL_NUMBER, 0));
    kwr_cell_data_end(loader, false);
}

/* The values keep the layer's name, as they are what a game asks for. */
static void add_int_grid(kwr_ldtk_writer *w, const layer *from) {
    if (!kwr_node_items(w->loader, from->node, "autoLayerTiles") &&
        !kwr_node_get(from->node, "__tilesetDefUid")) {
        fill_values(w, add_placed_layer(w, from, "tilelayer", VALUES_ID), from, true);
        return;
    }
    kwr_node *members = kwr_node_add(w->loader, add_placed_layer(w, from, "group", GROUP_ID),
                                     "layers", KWR_NODE_ARRAY);
    fill_tiles(w,
               add_layer(w, members, "tilelayer", "tiles", "AutoLayer", from->first_id + TILES_ID,
                         from->node),
               from);
    fill_values(w,
                add_layer(w, members, "tilelayer", from->name, from->type,
                          from->first_id + VALUES_ID, from->node),
                from, false);
}

static void add_entities(kwr_ldtk_writer *w, const layer *from) {
    kwr_node *node = add_placed_layer(w, from, "objectgroup", VALUES_ID);
    kwr_node *objects = kwr_node_add(w->loader, node, "objects", KWR_NODE_ARRAY);
    kwr_node_set_text(w->loader, node, "draworder", "index");
    KWR_EACH_NODE (entity, kwr_node_objects(w->loader, from->node, "entityInstances"))
        if (!w->loader->stopped) kwr_ldtk_add_entity(w, objects, entity, from->grid, from->offset);
    kwr_node_reverse(objects, false);
}

static void convert_layer(kwr_ldtk_writer *w, const kwr_node *node) {
    kwr_loader *loader = w->loader;
    const int32_t most = KWR_LDTK_MAX_PIXELS;
    if (!kwr_node_require(loader, node, "__type") || !kwr_node_require(loader, node, "__gridSize"))
        return;
    int32_t uid = kwr_node_int(loader, node, "layerDefUid", 0, KWR_LDTK_MAX_UID, 0);
    layer from = {node, kwr_ldtk_find(w->project->layers_by_uid, (uint64_t)uid), .scale = 1};
    from.name = kwr_node_text(loader, node, "__identifier", "");
    from.type = kwr_node_text(loader, node, "__type", "");
    from.first_id = (uint32_t)(uid + 1) * IDS_A_LAYER;
    from.grid = kwr_node_int(loader, node, "__gridSize", 1, KWR_IMAGE_MAX_SIDE, 1);
    from.offset.column = kwr_node_int(loader, node, "__pxTotalOffsetX", -most, most, 0);
    from.offset.row = kwr_node_int(loader, node, "__pxTotalOffsetY", -most, most, 0);
    from.opacity = kwr_node_number(loader, node, "__opacity", HUGE_VAL, 1);
    if (kwr_node_flag(loader, from.definition, "parallaxScaling", true))
        from.scale =
            fmax(1 - kwr_node_number(loader, from.definition, "parallaxFactorX", 100, 0), 0.01);

    int type = kwr_word_index("Entities IntGrid Tiles AutoLayer", from.type);
    if (type < 0) kwr_load_skip(loader, node, "type of layer", from.type);
    else if (type == 0) add_entities(w, &from);
    else if (type == 1) add_int_grid(w, &from);
    else fill_tiles(w, add_placed_layer(w, &from, "tilelayer", TILES_ID), &from);
}

/* The background image is a layer whose cells are of its size: one, or as many as repeat. LDtk says
 * what part of the image goes where. */
static void place_background(kwr_ldtk_writer *w, kwr_node *node, kwr_image image) {
    kwr_loader *loader = w->loader;
    const kwr_node *level = w->level->node, *placing = kwr_node_object(loader, level, "__bgPos");
    kwr_image_desc whole = KWR_IMAGE_DESC;
    kwr_image_get(loader->engine, image, &whole);
    bool repeats = kwr_node_is(level, "bgPos", "Repeat");
    const int32_t room[] = {w->level->box.width, w->level->box.height},
                  size[] = {whole.width, whole.height};
    int32_t from[2], length[2], cell[2], corner[2], count[2];
    for (int axis = 0; axis < 2; axis++) {
        const kwr_node *given = repeats ? NULL : placing;
        double cropped = kwr_ldtk_pair(loader, given, "cropRect", 2 + axis, size[axis]);
        from[axis] = kwr_clamp(nearest(kwr_ldtk_pair(loader, given, "cropRect", axis, 0)), 0,
                               size[axis] - 1);
        length[axis] = kwr_clamp(nearest(cropped), 1, size[axis] - from[axis]);
        cell[axis] = nearest(fmax(
            fmin(cropped * kwr_ldtk_pair(loader, given, "scale", axis, 1), KWR_IMAGE_MAX_SIDE), 1));
        count[axis] = repeats ? (room[axis] + cell[axis] - 1) / cell[axis] : 1;
        double pivot = fmax(
            fmin(kwr_node_number(loader, level, axis ? "bgPivotY" : "bgPivotX", HUGE_VAL, 0), 1),
            0);
        corner[axis] = nearest(repeats ? (room[axis] - count[axis] * cell[axis]) * pivot
                                       : kwr_ldtk_pair(loader, given, "topLeftPx", axis, 0));
        kwr_node_set_number(loader, node, axis ? "offsety" : "offsetx", corner[axis]);
    }

    kwr_tile_desc part = {.size = sizeof part, .source = {from[0], from[1], length[0], length[1]}};
    kwr_tileset_desc desc = {.size = sizeof desc,
                             .fit = KWR_FIT_STRETCH,
                             .image = image,
                             .tiles = &part,
                             .tile_count = 1};
    kwr_ldtk_tiles tiles = {.image = image,
                            .first_number = w->next_spare_number++,
                            .cell_width = cell[0],
                            .cell_height = cell[1],
                            .opacity = 1};
    kwr_ldtk_add_tileset(w, "background", &desc, tiles.first_number);
    tiles.clip = repeats ? (kwr_rect){-corner[0], -corner[1], room[0], room[1]}
                         : (kwr_rect){0, 0, cell[0], cell[1]};
    if ((int64_t)count[0] * count[1] > KWR_TILESET_MAX_TILES)
        kwr_load_fail(loader, level, KWR_ERR_LIMIT,
                      "its background repeats past the limit of %d times", KWR_TILESET_MAX_TILES);
    if (!loader->stopped)
        tiles.items =
            kwr_load_scratch(loader, (size_t)count[0] * (size_t)count[1], sizeof *tiles.items);
    for (int32_t i = 0; tiles.items && i < count[0] * count[1]; i++)
        tiles.items[tiles.count++] = (kwr_ldtk_tile){
            i % count[0] * cell[0], i / count[0] * cell[1], {0, 0, cell[0], cell[1]}, .alpha = 255};
    if (!loader->stopped) kwr_ldtk_bake(w, node, &tiles);
}

/* It is often only a sketch to draw over, left behind on its author's drive. */
static void add_background(kwr_ldtk_writer *w) {
    kwr_loader *loader = w->loader;
    const kwr_node *field = kwr_node_get(w->level->node, "bgRelPath");
    const char *written = kwr_node_text(loader, field, NULL, "");
    kwr_path path;
    kwr_image image;
    if (!*written || loader->stopped ||
        !kwr_load_try(loader, field,
                      kwr_find_image(loader->engine, w->project->path, written, false, &path)))
        return;
    if (kwr_file_is_missing(loader->engine, path.text)) {
        kwr_load_warn(loader, field, "%s: no such file, so the level has no background image",
                      path.text);
        return;
    }
    kwr_load_note_file(loader, kwr_load_text(loader, path.text));
    if (kwr_load_try(loader, field, kwr_image_load(loader->engine, path.text, NULL, &image)))
        place_background(w,
                         add_layer(w, w->layers, "tilelayer", "background", KWR_LDTK_BACKGROUND,
                                   BACKGROUND_ID, NULL),
                         image);
}

static void describe_level(kwr_ldtk_writer *w, kwr_node *map, kwr_node *properties) {
    kwr_loader *loader = w->loader;
    const kwr_ldtk_level *level = w->level;
    const int32_t grid = w->project->grid, columns = (level->box.width + grid - 1) / grid,
                  rows = (level->box.height + grid - 1) / grid;
    kwr_node_set_number(loader, map, "tilewidth", grid);
    kwr_node_set_number(loader, map, "tileheight", grid);
    kwr_node_set_number(loader, map, "width", columns);
    kwr_node_set_number(loader, map, "height", rows);
    kwr_node_set_text(loader, map, "backgroundcolor", kwr_ldtk_text(w, level->node, "__bgColor"));
    /* Its layers line up when the camera is on its middle. */
    kwr_node_set_number(loader, map, "parallaxoriginx", -level->box.width / 2.0);
    kwr_node_set_number(loader, map, "parallaxoriginy", -level->box.height / 2.0);

    kwr_ldtk_add_text(w, properties, "name", level->name);
    kwr_ldtk_add_text(w, properties, "iid", level->iid);
    kwr_ldtk_add_text(w, properties, "world", level->world->path);
    kwr_ldtk_add_number(w, properties, "world_x", level->box.x);
    kwr_ldtk_add_number(w, properties, "world_y", level->box.y);
    kwr_ldtk_add_number(w, properties, "world_depth",
                        kwr_node_int(loader, level->node, "worldDepth", INT32_MIN, INT32_MAX, 0));
    kwr_ldtk_list_neighbors(
        w, kwr_ldtk_add_property(w, properties, "neighbors", NULL, KWR_NODE_ARRAY), level);
}

void kwr_ldtk_build_level(kwr_ldtk_writer *w) {
    kwr_loader *loader = w->loader;
    kwr_map_data *data = &loader->map->data;
    data->format = KWR_MAP_LDTK;
    kwr_node *map = kwr_node_create(loader, KWR_NODE_OBJECT, (kwr_text_place){0});
    kwr_node *properties = kwr_node_add(loader, map, "properties", KWR_NODE_ARRAY);
    w->layers = kwr_node_add(loader, map, "layers", KWR_NODE_ARRAY);
    w->tilesets = kwr_node_add(loader, map, "tilesets", KWR_NODE_ARRAY);
    w->next_number = w->project->next_number;
    w->next_spare_number = FIRST_SPARE_NUMBER;
    kwr_ldtk_add_enums(w);

    /* The file has the front layer first, and adding turns that round. */
    const char *project_path = loader->path;
    const kwr_node *fields = NULL;
    KWR_EACH_NODE (node, loader->stopped ? NULL : kwr_ldtk_read_layers(loader, w->level, &fields))
        if (!loader->stopped) convert_layer(w, node);
    kwr_ldtk_add_fields(w, properties, fields, w->project->grid, (kwr_place){0});
    const char *level_path = loader->path;
    loader->path = project_path;
    add_background(w);
    describe_level(w, map, properties);
    loader->path = level_path;
    if (loader->status != KWR_OK) return;

    kwr_build_map(loader, map);
    data->picture = data->bounds =
        (kwr_box){0, 0, KWR_PIXELS(w->level->box.width), KWR_PIXELS(w->level->box.height)};
}

/* Objects, and the templates that they start from. */
#include "formats/map/tree/loader.h"

#include <float.h>
#include <math.h>

/* An object as far as its template and its own fields go, before its tile and class have a say. */
typedef struct draft {
    kwr_map_object object;
    const kwr_tileset_entry *tileset;
} draft;

/* Whose object it is, and so what its "gid" counts in: the map's tilesets, or a template's one. */
typedef struct setting {
    bool of_template, of_collision_shape;
    const kwr_tileset_entry *tileset;
    uint32_t first_number;
} setting;

static const draft blank = {
    .object = {.name = "", .class_name = "", .alpha = 255, .visible = true},
};

static void read_object(kwr_loader *loader, kwr_node *node, setting within, draft *out);

static const draft *find_template(kwr_loader *loader, kwr_node *instance, bool optional) {
    const char *path = kwr_node_path(loader, instance, "template");
    if (!*path) return &blank;
    draft *template = kwr_table_get(&loader->templates, kwr_text_key(path));
    if (template) return template;
    template = kwr_load_scratch(loader, 1, sizeof *template);
    if (!template) return &blank;
    *template = blank;
    const kwr_node *from = kwr_node_get(instance, "template");
    /* Tilesets are often copied from project to project without these. */
    bool lost = optional && !kwr_file_exists(loader->engine, path);
    if (lost)
        kwr_load_warn(loader, from,
                      "%s: no such file, so collision shapes lack what this template says", path);
    kwr_node *root = lost ? NULL : kwr_load_enter(loader, from, path, "template");
    if (root) {
        kwr_node *tileset = kwr_node_object(loader, root, "tileset");
        setting within = {
            .of_template = true,
            .tileset = tileset ? kwr_borrow_tileset(loader, tileset) : NULL,
            .first_number =
                (uint32_t)kwr_node_integer(loader, tileset, "firstgid", 1, KWR_CELL_NUMBER, 1),
        };
        if (kwr_node_require(loader, root, "object"))
            read_object(loader, kwr_node_object(loader, root, "object"), within, template);
        kwr_load_leave(loader);
    }
    kwr_load_remember(loader, &loader->templates, kwr_text_key(path), template);
    return template;
}

static kwr_coord read_coord(kwr_loader *loader, const kwr_node *node, const char *key,
                            kwr_coord fallback) {
    if (!kwr_node_get(node, key)) return fallback;
    return kwr_fixed_of(kwr_node_number(loader, node, key, KWR_PIXEL_LIMIT, 0));
}

static void read_tile(kwr_loader *loader, kwr_node *node, setting within, draft *out) {
    kwr_cell cell = (kwr_cell)kwr_node_integer(loader, node, "gid", INT32_MIN, UINT32_MAX, 0);
    uint32_t number = cell & KWR_CELL_NUMBER;
    if (!number) return;
    kwr_node_set_number(loader, node, "gid", cell);
    const kwr_tileset_entry *tileset =
        within.of_template ? within.tileset : kwr_tileset_for(loader, number);
    uint32_t first =
        within.of_template || !tileset ? within.first_number : tileset->data.first_number;
    bool found = tileset && !tileset->broken && number >= first &&
                 kwr_use_tile(loader, tileset, number - first);
    if (!found && !(tileset && tileset->broken))
        kwr_load_warn(loader, node, "no tileset has tile %u, so this object draws nothing",
                      (unsigned)number);
    out->tileset = found ? tileset : NULL;
    out->object.shape = KWR_OBJECT_TILE;
    out->object.tileset = found ? tileset->data.tileset : (kwr_tileset){0};
    out->object.tile = found ? number - first : 0;
    out->object.flips = cell & (KWR_FLIP_X | KWR_FLIP_Y | KWR_FLIP_DIAGONAL);
}

static void read_points(kwr_loader *loader, const kwr_node *node, const char *key,
                        kwr_map_object *object) {
    const kwr_node *first = kwr_node_objects(loader, node, key);
    kwr_point *points = kwr_load_alloc(loader, kwr_node_count(first), sizeof *points);
    object->points = points;
    object->point_count = 0;
    for (const kwr_node *point = first; points && point; point = point->next)
        points[object->point_count++] =
            (kwr_point){read_coord(loader, point, "x", 0), read_coord(loader, point, "y", 0)};
}

static const kwr_map_text *read_text(kwr_loader *loader, const kwr_node *node) {
    kwr_map_text *text = kwr_load_alloc(loader, 1, sizeof *text);
    if (!text) return NULL;
    *text = (kwr_map_text){
        .text = kwr_node_text(loader, node, "text", ""),
        .font_family = kwr_node_text(loader, node, "fontfamily", "sans-serif"),
        .horizontal_align = kwr_node_text(loader, node, "halign", "left"),
        .vertical_align = kwr_node_text(loader, node, "valign", "top"),
        .pixel_size = kwr_node_int(loader, node, "pixelsize", INT32_MIN, INT32_MAX, 16),
        .color = kwr_node_color(loader, node, "color", 0xff000000),
        .wrap = kwr_node_flag(loader, node, "wrap", false),
        .bold = kwr_node_flag(loader, node, "bold", false),
        .italic = kwr_node_flag(loader, node, "italic", false),
        .underline = kwr_node_flag(loader, node, "underline", false),
        .strikeout = kwr_node_flag(loader, node, "strikeout", false),
        .kerning = kwr_node_flag(loader, node, "kerning", true),
    };
    return text;
}

static void read_shape(kwr_loader *loader, const kwr_node *node, kwr_map_object *object) {
    if (kwr_node_flag(loader, node, "point", false)) object->shape = KWR_OBJECT_POINT;
    if (kwr_node_flag(loader, node, "ellipse", false)) object->shape = KWR_OBJECT_ELLIPSE;
    if (kwr_node_flag(loader, node, "capsule", false)) object->shape = KWR_OBJECT_CAPSULE;
    bool closed = kwr_node_get(node, "polygon");
    if (closed || kwr_node_get(node, "polyline")) {
        object->shape = closed ? KWR_OBJECT_POLYGON : KWR_OBJECT_POLYLINE;
        read_points(loader, node, closed ? "polygon" : "polyline", object);
    }
    const kwr_node *text = kwr_node_object(loader, node, "text");
    if (text) {
        object->shape = KWR_OBJECT_TEXT;
        object->text = read_text(loader, text);
    }
}

/* Tiled takes an empty name or class to be one that is not stated. */
static const char *stated(const char *text, const char *fallback) {
    return *text ? text : fallback;
}

static void read_object(kwr_loader *loader, kwr_node *node, setting within, draft *out) {
    *out = *find_template(loader, node, within.of_collision_shape);
    kwr_map_object *object = &out->object;
    object->id = (uint32_t)kwr_node_integer(loader, node, "id", 0, UINT32_MAX, 0);
    object->name = stated(kwr_node_text(loader, node, "name", ""), object->name);
    object->class_name = stated(kwr_build_type(loader, node), object->class_name);
    object->properties =
        kwr_merge_properties(loader, object->properties, kwr_build_properties(loader, node));
    object->x = read_coord(loader, node, "x", 0);
    object->y = read_coord(loader, node, "y", 0);
    object->width = read_coord(loader, node, "width", object->width);
    object->height = read_coord(loader, node, "height", object->height);
    if (kwr_node_get(node, "rotation")) {
        double degrees = fmod(kwr_node_number(loader, node, "rotation", DBL_MAX, 0), 360);
        object->rotation = (kwr_angle)floor(degrees * KWR_TURN / 360 + 0.5);
    }
    if (kwr_node_get(node, "opacity"))
        object->alpha = kwr_byte_of(kwr_node_number(loader, node, "opacity", DBL_MAX, 1));
    object->visible = kwr_node_flag(loader, node, "visible", object->visible);
    if (loader->map->data.format == KWR_MAP_LDTK) {
        const kwr_node *anchor = kwr_node_take(node, "anchor");
        object->anchor.x = (kwr_fixed)kwr_fixed_of(kwr_node_number(loader, anchor, "x", 1024, 0));
        object->anchor.y = (kwr_fixed)kwr_fixed_of(kwr_node_number(loader, anchor, "y", 1024, 0));
    }
    read_shape(loader, node, object);
    read_tile(loader, node, within, out);
    kwr_load_skip_unknown_fields(loader, node);
}

static kwr_vec anchor_of(const kwr_loader *loader, const kwr_tileset_entry *tileset) {
    enum { BOTTOM_LEFT = 7, BOTTOM };
    int alignment = tileset ? tileset->alignment : 0;
    if (!alignment)
        alignment = loader->map->grid.orientation == KWR_ISOMETRIC ? BOTTOM : BOTTOM_LEFT;
    return (kwr_vec){(alignment - 1) % 3 * KWR_ONE / 2, (alignment - 1) / 3 * KWR_ONE / 2};
}

static void size_tile(kwr_loader *loader, kwr_node *node, const kwr_tileset_entry *tileset,
                      kwr_object_entry *entry) {
    kwr_map_object *object = &entry->data;
    kwr_tile_desc tile = KWR_TILE_DESC;
    if (kwr_tileset_tile(loader->engine, object->tileset, object->tile, &tile) != KWR_OK) return;
    if (!object->width) kwr_node_set_number(loader, node, "width", tile.width);
    if (!object->height) kwr_node_set_number(loader, node, "height", tile.height);
    if (!object->width) object->width = KWR_PIXELS(tile.width);
    if (!object->height) object->height = KWR_PIXELS(tile.height);

    kwr_point picture = {object->width, object->height};
    kwr_coord width_for_height = kwr_coord_ratio(picture.y, tile.width, tile.height);
    if (tileset->keeps_aspect && picture.x > width_for_height) picture.x = width_for_height;
    else if (tileset->keeps_aspect) picture.y = kwr_coord_ratio(picture.x, tile.height, tile.width);
    entry->picture = picture;
    entry->shift = (kwr_point){kwr_coord_ratio(picture.x, tileset->offset_x, tile.width),
                               kwr_coord_ratio(picture.y, tileset->offset_y, tile.height)};
}

static void inherit(kwr_loader *loader, const kwr_tileset_entry *tileset, kwr_map_object *object) {
    const kwr_map_tile *tile = tileset ? kwr_map_tileset_tile(&tileset->data, object->tile) : NULL;
    kwr_properties below = tile ? tile->properties : (kwr_properties){0};
    if (tile) object->class_name = stated(object->class_name, tile->class_name);
    if (!tile || strcmp(object->class_name, tile->class_name) != 0) {
        kwr_properties of_tile = tile ? ((const kwr_tile_entry *)tile)->own_properties : below;
        below =
            kwr_merge_properties(loader, kwr_class_defaults(loader, object->class_name), of_tile);
    }
    object->properties = kwr_merge_properties(loader, below, object->properties);
}

kwr_map_object *kwr_build_object(kwr_loader *loader, kwr_node *node, const kwr_map_layer *layer) {
    kwr_object_entry *entry = kwr_load_alloc(loader, 1, sizeof *entry);
    if (!entry) return NULL;
    draft read;
    read_object(loader, node, (setting){.of_collision_shape = !layer}, &read);
    kwr_map_object *object = &entry->data;
    *object = read.object;
    object->layer = layer;
    if (object->shape != KWR_OBJECT_TEXT) object->text = NULL;
    if (object->shape == KWR_OBJECT_TILE) object->anchor = anchor_of(loader, read.tileset);
    if (read.tileset) size_tile(loader, node, read.tileset, entry);
    inherit(loader, read.tileset, object);
    kwr_map_object_locate(entry);
    if (object->text && object->visible && layer && layer->look->visible)
        kwr_load_warn(loader, node, "text objects are not drawn, though their data is kept");
    return object;
}

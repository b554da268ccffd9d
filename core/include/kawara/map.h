/* Maps: what an editor saved, as read-only data, and the one call that puts it in a scene.
 *
 * The structs here belong to the engine. Pointers to them last until the map is removed or
 * reloaded, or a state is restored. Later versions add fields at their ends, which is why lists are
 * arrays of pointers. No text is NULL: what a file leaves out is "". Paths are ready to be opened,
 * whichever file they were relative to. */
#ifndef KAWARA_MAP_H
#define KAWARA_MAP_H

#include "sprite.h"

typedef struct kwr_map {
    kwr_id id;
} kwr_map;

#define KWR_MAP_MAX_CELLS (64 << 20) /* Stored in the file, over all layers. */
#define KWR_MAP_MAX_DEPTH 64         /* Of groups, and of nested properties. */

/* Properties. */

typedef enum kwr_property_type {
    KWR_PROPERTY_STRING,
    KWR_PROPERTY_INT,
    KWR_PROPERTY_FLOAT,
    KWR_PROPERTY_BOOL,
    KWR_PROPERTY_COLOR,
    KWR_PROPERTY_FILE,
    KWR_PROPERTY_OBJECT,
    KWR_PROPERTY_CLASS,
    KWR_PROPERTY_LIST
} kwr_property_type;

typedef struct kwr_property kwr_property;

/* In order of name, except in a list. Inherited ones are included: an object has those of its
 * class, tile and template unless it sets them itself. */
typedef struct kwr_properties {
    const kwr_property *const *items;
    uint32_t count;
} kwr_properties;

struct kwr_property {
    const char *name; /* "" in a list. */
    kwr_property_type type;
    uint32_t order;         /* Among those that were written beside it. */
    const char *type_name;  /* Of a class or an enum; the path of an object's other level. */
    const char *text;       /* Any plain value in full. For an enum, the names of its value. */
    int64_t integer;        /* An int, 0 or 1, a kwr_color or an object's id. Zero is "none". */
    int64_t number;         /* An int or a float with 16 fraction bits, rounded and saturated. */
    kwr_properties members; /* Of a class or a list. */
};

/* NULL if there is none of that name. */
KWR_API const kwr_property *kwr_property_named(kwr_properties properties, const char *name);

/* Objects: those of object layers, Weltmeister's entities, and the collision shapes of tiles. */

typedef enum kwr_object_shape {
    KWR_OBJECT_RECTANGLE,
    KWR_OBJECT_POINT,
    KWR_OBJECT_ELLIPSE,
    KWR_OBJECT_CAPSULE,
    KWR_OBJECT_POLYGON,
    KWR_OBJECT_POLYLINE,
    KWR_OBJECT_TEXT,
    KWR_OBJECT_TILE
} kwr_object_shape;

typedef struct kwr_map_text {
    const char *text, *font_family;
    const char *horizontal_align, *vertical_align; /* Tiled's words: "left", "center", "top"... */
    int32_t pixel_size;
    kwr_color color;
    bool wrap, bold, italic, underline, strikeout, kerning;
} kwr_map_text;

typedef struct kwr_map_layer kwr_map_layer;

typedef struct kwr_map_object {
    uint32_t id;    /* Unique in the map. Objects that the file gives none are numbered. */
    uint32_t index; /* In the map's `objects`, or the tile's `shapes`. */
    const char *name, *class_name;
    kwr_properties properties;
    const kwr_map_layer *layer; /* NULL for a tile's collision shape. */
    kwr_object_shape shape;
    kwr_angle rotation; /* About x, y. */
    /* As the editor shows them: x, y is a shape's top left and a tile's anchor, from the layer's
     * offset, and along the grid's axes on an isometric map. */
    kwr_coord x, y, width, height;
    /* In map pixels, with offsets, projection and rotation applied: where x, y is, and the upright
     * box around the object. For a collision shape, from the top left of the tile. */
    kwr_point position;
    kwr_box bounds;
    const kwr_point *points; /* Of a polygon or polyline, from x, y. */
    uint32_t point_count;
    uint32_t tile; /* A tile object's picture. Its tileset is none if no tileset has the tile. */
    kwr_tileset tileset;
    kwr_cell flips;
    kwr_vec anchor;           /* Where x, y lies in the box: (0, 1) is bottom left. */
    const kwr_map_text *text; /* NULL for other shapes. */
    uint8_t alpha;
    bool visible;
} kwr_map_object;

/* Tilesets. */

typedef struct kwr_map_tile {
    uint32_t id;
    kwr_fixed probability;
    const char *class_name;
    kwr_properties properties;
    const kwr_map_object *const *shapes; /* For collisions. See kwr_tiles_outline. */
    uint32_t shape_count;
} kwr_map_tile;

typedef enum kwr_wang_type { KWR_WANG_CORNER, KWR_WANG_EDGE, KWR_WANG_MIXED } kwr_wang_type;

typedef struct kwr_wang_color {
    const char *name, *class_name;
    kwr_properties properties;
    kwr_color color;
    kwr_fixed probability;
    uint32_t tile; /* Its icon, or KWR_NO_TILE. */
} kwr_wang_color;

typedef struct kwr_wang_tile {
    uint32_t tile;
    uint8_t colors[8]; /* Clockwise from the top edge. 0 is unset, and 1 the set's first colour. */
} kwr_wang_tile;

/* The terrains of old files are one corner set, named "Terrains". */
typedef struct kwr_wang_set {
    const char *name, *class_name;
    kwr_properties properties;
    kwr_wang_type type;
    uint32_t tile; /* Its icon, or KWR_NO_TILE. */
    const kwr_wang_color *const *colors;
    const kwr_wang_tile *tiles; /* In order of id. */
    uint32_t color_count, tile_count;
} kwr_wang_set;

typedef struct kwr_map_tileset {
    kwr_tileset tileset;
    uint32_t first_number; /* Zero if only a template uses it. */
    const char *name, *class_name;
    const char *path;       /* "" if it is embedded. */
    const char *image_path; /* "" for a collection of images. */
    kwr_properties properties;
    const kwr_map_tile *const *tiles; /* Those that the file says something of, in order of id. */
    const kwr_wang_set *const *wang_sets;
    uint32_t tile_count, wang_set_count;
    bool can_flip_x, can_flip_y, can_rotate, prefer_untransformed; /* When auto-tiling. */
} kwr_map_tileset;

/* Layers. */

typedef enum kwr_map_layer_type {
    KWR_MAP_TILES,
    KWR_MAP_OBJECTS,
    KWR_MAP_IMAGE,
    KWR_MAP_GROUP
} kwr_map_layer_type;

struct kwr_map_layer {
    uint32_t id;    /* Layers that the file gives none are numbered. */
    uint32_t index; /* In the map's `layers`. */
    const char *name, *class_name;
    kwr_properties properties;
    kwr_map map;
    const kwr_map_layer *group; /* That it is in, or NULL. */
    kwr_map_layer_type type;
    /* How it is drawn, with the share of every enclosing group worked in. */
    const kwr_layer_desc *look;
    /* Its geometry (the map's, unless it has tiles), and the box around its cells that are set. */
    const kwr_tile_layer_desc *grid;
    kwr_rect used;
    bool collision; /* Weltmeister's: hidden, with Impact's collision ids for cells. */
    const kwr_map_object *const *objects; /* In the file's order. */
    uint32_t object_count;
    kwr_image image; /* Of an image layer, which may have none. */
    const char *image_path;
};

/* Maps. */

typedef enum kwr_map_format {
    KWR_MAP_TMX,
    KWR_MAP_JSON,
    KWR_MAP_WORLD,
    KWR_MAP_WELTMEISTER,
    KWR_MAP_CSV,
    KWR_MAP_LDTK
} kwr_map_format;

typedef struct kwr_world_member {
    kwr_map map;
    kwr_point position;
} kwr_world_member;

typedef struct kwr_map_data {
    kwr_map_format format;
    const char *path, *class_name;
    kwr_properties properties;
    const kwr_tile_layer_desc *grid; /* With no columns or rows if the map is infinite. */
    kwr_color background;            /* Clear if it has none. Drawing it is up to a camera. */
    kwr_box bounds;                  /* Of its cells, in whole map pixels: for a camera. */
    kwr_box picture;                 /* What Tiled exports: `bounds`, widened by layer offsets. */
    const kwr_map_layer *const *layers;   /* All, back to front. A group precedes its members. */
    const kwr_map_object *const *objects; /* Of all layers. */
    const kwr_map_tileset *const *tilesets;
    const kwr_world_member *members; /* A world has these, and no layers of its own. */
    const char *const *files;        /* All that loading read, with images and the map itself. */
    uint32_t layer_count, object_count, tileset_count, member_count, file_count;
    uint32_t warning_count; /* How many loading sent to the logger. */
} kwr_map_data;

/* Loads a Tiled map (XML or JSON) or world, an LDtk world or level ("world.ldtk#Cave"), a
 * Weltmeister level or a CSV file, unless it is loaded already. Whatever is skipped, or drawn
 * differently from its editor, is logged as a warning. Not in a freestanding build. */
KWR_API kwr_status kwr_map_load(kwr_engine *engine, const char *path, kwr_map *out);

/* What `kawara export-c` writes. Declare one as `extern const kwr_exported_map level;`. */
typedef struct kwr_exported_map kwr_exported_map;
/* As kwr_map_load, with no files: pixels, cells, objects and properties are used where they lie.
 * Refuses what another version of Kawara exported. Import it before restoring a state that has it.
 */
KWR_API kwr_status kwr_map_import(kwr_engine *engine, const kwr_exported_map *exported,
                                  kwr_map *out);

KWR_API kwr_status kwr_map_get(kwr_engine *engine, kwr_map map, const kwr_map_data **out);

/* The first layer of that name, or "group/name". It and kwr_map_find_objects look through all the
 * maps of a world. */
KWR_API kwr_status kwr_map_find_layer(kwr_engine *engine, kwr_map map, const char *name,
                                      const kwr_map_layer **out);
/* A tile layer's cells as the file has them: width * height of them, row by row. */
KWR_API kwr_status kwr_map_read_cells(kwr_engine *engine, const kwr_map_layer *layer,
                                      const kwr_rect *area, kwr_cell *cells);

/* An object must meet every field that is set. */
typedef struct kwr_object_query_desc {
    uint32_t size;
    uint32_t id;
    const char *name, *class_name;
    const kwr_map_layer *layer; /* Or a group around it. */
    const kwr_box *area;        /* Which its bounds touch. */
    const kwr_point *point;     /* Which lies in its shape. */
} kwr_object_query_desc;
#define KWR_OBJECT_QUERY_DESC \
    { \
        .size = sizeof(kwr_object_query_desc), .id = 0, .name = NULL, .class_name = NULL, \
        .layer = NULL, .area = NULL, .point = NULL \
    }

/* `count` gets how many there are, of which the first `capacity` are stored. */
KWR_API kwr_status kwr_map_find_objects(kwr_engine *engine, kwr_map map,
                                        const kwr_object_query_desc *query,
                                        const kwr_map_object **out, uint32_t capacity,
                                        uint32_t *count);

/* What a map says of a tileset or a tile, as kwr_tiles_resolve gives them. NULL if it says nothing,
 * or the tileset is not a map's. */
KWR_API const kwr_map_tileset *kwr_tileset_data(const kwr_engine *engine, kwr_tileset tileset);
KWR_API const kwr_map_tile *kwr_tile_data(const kwr_engine *engine, kwr_tileset tileset,
                                          uint32_t tile);

/* An object's corners in map pixels, or a collision shape's from the top left of its tile. Round
 * shapes have 16. `count` gets how many there are, of which the first `capacity` are stored. */
KWR_API kwr_status kwr_map_object_outline(kwr_engine *engine, const kwr_map_object *object,
                                          kwr_point *out, uint32_t capacity, uint32_t *count);
/* The same in the world, for one of the collision shapes of the tile in a cell: flipped, turned and
 * moved as the tile is drawn. KWR_ERR_MISSING past the last shape. */
KWR_API kwr_status kwr_tiles_outline(kwr_engine *engine, kwr_layer layer, kwr_place place,
                                     uint32_t shape, kwr_point *out, uint32_t capacity,
                                     uint32_t *count);

/* Maps in scenes. */

#define KWR_MAP_Z_STEP 10 /* From each layer to the next, which leaves room between them. */

typedef struct kwr_placement_desc {
    uint32_t size;
    int32_t z;                  /* Of the first layer. */
    kwr_point position;         /* Where map pixel (0, 0) goes. */
    const char *const *dynamic; /* The names of the tile layers, or groups, that take edits. */
    uint32_t dynamic_count;
    bool all_dynamic;
    bool parallax;       /* Without, every layer moves with the world, as in Tiled's exports. */
    kwr_tileset tileset; /* For a CSV file, in place of the tileset beside it. */
} kwr_placement_desc;
#define KWR_PLACEMENT_DESC \
    { \
        .size = sizeof(kwr_placement_desc), .z = 0, .position = KWR_ZERO, .dynamic = NULL, \
        .dynamic_count = 0, .all_dynamic = false, .parallax = true, .tileset = KWR_ZERO \
    }

/* Makes a tile layer, an image layer or a batch layer for each of the map's layers, hidden ones
 * too, and a sprite for each tile object. Tile layers share the map's cells until they are edited.
 * A world adds each of its maps. `desc` may be NULL. */
KWR_API kwr_status kwr_scene_add_map(kwr_engine *engine, kwr_scene scene, kwr_map map,
                                     const kwr_placement_desc *desc);
/* Removes the layers that adding it made. Of several copies, the earliest goes. */
KWR_API kwr_status kwr_scene_remove_map(kwr_engine *engine, kwr_scene scene, kwr_map map);
/* The maps in the order they were added, a world before its members; KWR_ERR_MISSING past the last.
 * `position` may be NULL. */
KWR_API kwr_status kwr_scene_map_at(kwr_engine *engine, kwr_scene scene, uint32_t index,
                                    kwr_map *out, kwr_point *position);

/* What a map's layer or tile object became. KWR_ERR_MISSING for a group, for other objects, and for
 * what has been removed. A name means the first such layer among all the scene's maps. So where a
 * map was added several times, the first call gives the earliest copy's. The others give the
 * latest's. */
KWR_API kwr_status kwr_scene_find_layer(kwr_engine *engine, kwr_scene scene, const char *name,
                                        kwr_layer *out);
KWR_API kwr_status kwr_scene_layer_of(kwr_engine *engine, kwr_scene scene,
                                      const kwr_map_layer *layer, kwr_layer *out);
KWR_API kwr_status kwr_scene_sprite_of(kwr_engine *engine, kwr_scene scene,
                                       const kwr_map_object *object, kwr_sprite *out);
/* The way back: NULL unless the layer was made from a map. */
KWR_API const kwr_map_layer *kwr_layer_data(const kwr_engine *engine, kwr_layer layer);

/* One copy of a map in a scene, for maps that are added more than once. kwr_remove takes its layers
 * along. */
typedef struct kwr_placed_map {
    kwr_id id;
} kwr_placed_map;

/* As kwr_scene_add_map, kwr_scene_find_layer and kwr_scene_sprite_of, for that copy. */
KWR_API kwr_status kwr_scene_place_map(kwr_engine *engine, kwr_scene scene, kwr_map map,
                                       const kwr_placement_desc *desc, kwr_placed_map *out);
KWR_API kwr_status kwr_placed_map_find_layer(kwr_engine *engine, kwr_placed_map placed,
                                             const char *name, kwr_layer *out);
KWR_API kwr_status kwr_placed_map_sprite_of(kwr_engine *engine, kwr_placed_map placed,
                                            const kwr_map_object *object, kwr_sprite *out);

/* Writes a map as Tiled JSON, with the cells that its layers now have in `scene`, or those of its
 * file if the scene is none. A failure leaves the old file as it was. Not in a freestanding build.
 */
KWR_API kwr_status kwr_map_save(kwr_engine *engine, kwr_map map, kwr_scene scene, const char *path);

#endif

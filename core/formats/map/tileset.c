/* Tilesets: their pictures, their animations and what they say of each tile. */
#include "formats/map/tree/loader.h"

#include "base/text.h"
#include "formats/map/load.h"
#include "scene/art/tileset.h"

#define ALIGNMENTS \
    "unspecified topleft top topright left center right bottomleft bottom bottomright"
#define OFFSET_LIMIT KWR_IMAGE_MAX_SIDE

typedef struct numbered_tile {
    uint32_t id;
    kwr_node *node;
} numbered_tile;

typedef struct tile_list {
    numbered_tile *items; /* In order of id, each id once. */
    uint32_t count;
} tile_list;

/* Before Tiled 1.2, JSON had objects keyed by id: one of tiles, and two of their properties. */
static void update_old_tiles(kwr_loader *loader, kwr_node *tileset) {
    kwr_node *tiles = kwr_node_get(tileset, "tiles");
    if (tiles && tiles->type == KWR_NODE_OBJECT) {
        tiles->type = KWR_NODE_ARRAY;
        KWR_EACH_NODE (tile, kwr_node_objects(loader, tiles, NULL)) {
            kwr_node_set_text(loader, tile, "id", tile->key);
            tile->key = "";
        }
    }
    kwr_node *rest = kwr_node_children(kwr_node_take(tileset, "tileproperties"));
    const kwr_node *all_types = kwr_node_take(tileset, "tilepropertytypes");
    const kwr_node *likely = kwr_node_children(all_types);
    while (rest) {
        kwr_node *values = rest;
        rest = values->next;
        const kwr_node *types = kwr_node_get_near(all_types, &likely, values->key);
        tiles = kwr_node_ensure(loader, tileset, "tiles", KWR_NODE_ARRAY);
        kwr_node *tile = kwr_node_add(loader, tiles, "", KWR_NODE_OBJECT);
        kwr_node_set_text(loader, tile, "id", values->key);
        kwr_node_attach(tile, "properties", values);
        kwr_node *copy =
            types ? kwr_node_add(loader, tile, "propertytypes", KWR_NODE_OBJECT) : NULL;
        if (copy && types->type == KWR_NODE_OBJECT) copy->first = types->first;
    }
}

static int64_t id_of_tile(const void *tile) { return ((const numbered_tile *)tile)->id; }

static void merge_into(kwr_node *tile, kwr_node *later) {
    for (kwr_node *field; (field = later->first);) {
        later->first = field->next;
        kwr_node_take(tile, field->key);
        kwr_node_attach(tile, field->key, field);
    }
}

static tile_list list_tiles(kwr_loader *loader, kwr_node *tileset) {
    update_old_tiles(loader, tileset);
    kwr_node *first = kwr_node_objects(loader, tileset, "tiles");
    numbered_tile *items = kwr_load_scratch(loader, kwr_node_count(first), sizeof *items);
    if (!first || !items) return (tile_list){0};
    uint32_t count = 0, kept = 0;
    KWR_EACH_NODE (tile, first) {
        int64_t id = kwr_node_integer(loader, tile, "id", 0, KWR_TILE_MAX_ID, -1);
        if (!kwr_node_require(loader, tile, "id") || id < 0) continue;
        kwr_node_set_number(loader, tile, "id", (double)id);
        items[count++] = (numbered_tile){(uint32_t)id, tile};
    }
    kwr_load_sort(loader, items, count, sizeof *items, id_of_tile);
    for (uint32_t i = 0; i < count; i++) {
        if (kept && items[kept - 1].id == items[i].id)
            merge_into(items[kept - 1].node, items[i].node);
        else items[kept++] = items[i];
    }
    kwr_node *array = kwr_node_get(tileset, "tiles");
    array->first = NULL;
    for (uint32_t i = kept; i-- > 0;) kwr_node_attach(array, "", items[i].node);
    return (tile_list){items, kept};
}

/* Gives whether the image holds a tile at all. The file's own counts can be stale. */
static bool describe_sheet(kwr_loader *loader, kwr_node *node, kwr_rect size,
                           kwr_tileset_desc *desc) {
    if (!kwr_node_require(loader, node, "tilewidth") ||
        !kwr_node_require(loader, node, "tileheight"))
        return false;
    desc->tile_width = kwr_node_int(loader, node, "tilewidth", 1, KWR_IMAGE_MAX_SIDE, 1);
    desc->tile_height = kwr_node_int(loader, node, "tileheight", 1, KWR_IMAGE_MAX_SIDE, 1);
    desc->margin = kwr_node_int(loader, node, "margin", 0, KWR_IMAGE_MAX_SIDE, 0);
    desc->spacing = kwr_node_int(loader, node, "spacing", 0, KWR_IMAGE_MAX_SIDE, 0);
    int32_t columns =
        (size.width - desc->margin + desc->spacing) / (desc->tile_width + desc->spacing);
    int32_t rows =
        (size.height - desc->margin + desc->spacing) / (desc->tile_height + desc->spacing);
    if (columns <= 0 || rows <= 0) {
        kwr_load_warn(loader, node, "the image, of %d by %d pixels, is too small to hold a tile",
                      (int)size.width, (int)size.height);
        return false;
    }
    kwr_node_set_number(loader, node, "margin", desc->margin);
    kwr_node_set_number(loader, node, "spacing", desc->spacing);
    kwr_node_set_number(loader, node, "columns", columns);
    kwr_node_set_number(loader, node, "tilecount", columns * rows);
    kwr_node_set_number(loader, node, "imagewidth", size.width);
    kwr_node_set_number(loader, node, "imageheight", size.height);
    desc->tile_count = (uint32_t)(columns * rows);
    return true;
}

static bool describe_tile(kwr_loader *loader, kwr_tileset_entry *entry, numbered_tile tile,
                          kwr_tile_desc *desc) {
    kwr_rect whole;
    *desc = (kwr_tile_desc)KWR_TILE_DESC;
    desc->id = tile.id;
    desc->image = kwr_note_tile_image(loader, tile.node, entry, tile.id, &whole);
    if (!desc->image.id) return false;
    kwr_rect part = {kwr_node_int(loader, tile.node, "x", -OFFSET_LIMIT, OFFSET_LIMIT, 0),
                     kwr_node_int(loader, tile.node, "y", -OFFSET_LIMIT, OFFSET_LIMIT, 0),
                     kwr_node_int(loader, tile.node, "width", 0, KWR_IMAGE_MAX_SIDE, 0),
                     kwr_node_int(loader, tile.node, "height", 0, KWR_IMAGE_MAX_SIDE, 0)};
    if (kwr_rect_empty(part)) part = whole;
    desc->source = kwr_rect_intersect(part, whole);
    if (memcmp(&desc->source, &part, sizeof part) == 0) return true;
    kwr_load_warn(loader, tile.node, "tile %u reaches outside its image, and is cut off there",
                  (unsigned)tile.id);
    desc->width = part.width;
    desc->height = part.height;
    desc->trim_x = desc->source.x - part.x;
    desc->trim_y = desc->source.y - part.y;
    return !kwr_rect_empty(desc->source);
}

static bool describe_collection(kwr_loader *loader, kwr_tileset_entry *entry, tile_list tiles,
                                kwr_tileset_desc *desc) {
    kwr_tile_desc *descs = kwr_load_scratch(loader, tiles.count, sizeof *descs);
    for (uint32_t i = 0; descs && i < tiles.count && !loader->stopped; i++)
        desc->tile_count += describe_tile(loader, entry, tiles.items[i], &descs[desc->tile_count]);
    desc->tiles = descs;
    return desc->tile_count > 0;
}

static void build_pictures(kwr_loader *loader, kwr_node *node, tile_list tiles,
                           kwr_tileset_entry *entry) {
    static const kwr_tile_desc no_tile = KWR_TILE_DESC;
    const kwr_node *offset = kwr_node_object(loader, node, "tileoffset");
    kwr_tileset_desc desc = KWR_TILESET_DESC;
    desc.offset_x = entry->offset_x =
        kwr_node_int(loader, offset, "x", -OFFSET_LIMIT, OFFSET_LIMIT, 0);
    desc.offset_y = entry->offset_y =
        kwr_node_int(loader, offset, "y", -OFFSET_LIMIT, OFFSET_LIMIT, 0);
    entry->keeps_aspect =
        kwr_node_choice(loader, node, "fillmode", "stretch preserve-aspect-fit", 0);
    if (kwr_node_choice(loader, node, "tilerendersize", "tile grid", 0))
        desc.fit = entry->keeps_aspect ? KWR_FIT_ASPECT : KWR_FIT_STRETCH;
    bool is_sheet = *kwr_node_text(loader, node, "image", "");
    kwr_rect size = {0, 0, KWR_IMAGE_MAX_SIDE, KWR_IMAGE_MAX_SIDE};
    desc.image = kwr_note_tile_image(loader, node, entry, KWR_NO_TILE, &size);
    bool any = is_sheet ? desc.image.id && describe_sheet(loader, node, size, &desc)
                        : describe_collection(loader, entry, tiles, &desc);
    entry->id_limit = tiles.count ? tiles.items[tiles.count - 1].id + 1 : 0;
    if (is_sheet) entry->id_limit = desc.tile_count;
    /* A tileset's own file is loaded for its tiles. */
    if (is_sheet && loader->engine->loading->name.variant == KWR_MAP_OF_TILESET)
        kwr_use_tile_image(loader, entry, 0);
    /* One with no tiles still keeps its numbers from the tileset before it. */
    if (!any) desc = (kwr_tileset_desc){.size = sizeof desc, .tiles = &no_tile};
    if (!loader->stopped)
        kwr_load_try(loader, node,
                     kwr_tileset_create_sized(loader->engine, &desc, &size, &entry->data.tileset));
}

static bool has_tile(kwr_loader *loader, const kwr_tileset_entry *tileset, uint32_t id) {
    kwr_tile_desc tile = KWR_TILE_DESC;
    return kwr_tileset_tile(loader->engine, tileset->data.tileset, id, &tile) == KWR_OK;
}

bool kwr_use_tile(kwr_loader *loader, const kwr_tileset_entry *tileset, uint32_t id) {
    return tileset && (!kwr_use_tile_image(loader, tileset, id) || tileset->broken ||
                       has_tile(loader, tileset, id));
}

/* The Mana World's way, which Tiled reads too: properties, with delays in hundredths of a second.
 */
static void animate_by_properties(kwr_loader *loader, kwr_node *tile, kwr_properties properties) {
    if (!kwr_property_named(properties, "animation-frame0") || kwr_node_get(tile, "animation"))
        return;
    kwr_node *frames = kwr_node_add(loader, tile, "animation", KWR_NODE_ARRAY);
    for (unsigned i = 0; !loader->stopped; i++) {
        double values[2] = {0};
        bool whole = true;
        for (int delay = 0; delay < 2; delay++) {
            char name[32];
            kwr_format_text(name, sizeof name, "animation-%s%u", delay ? "delay" : "frame", i);
            const kwr_property *found = kwr_property_named(properties, name);
            whole &= found && kwr_parse_number(found->text, &values[delay]) && values[delay] >= 0 &&
                     values[delay] < KWR_TILESET_MAX_TILES;
        }
        if (!whole) break;
        kwr_node *frame = kwr_node_add(loader, frames, "", KWR_NODE_OBJECT);
        kwr_node_set_number(loader, frame, "tileid", (int32_t)values[0]);
        kwr_node_set_number(loader, frame, "duration", (int32_t)values[1] * 10);
    }
    kwr_node_reverse(frames, false);
}

static void build_animation(kwr_loader *loader, numbered_tile tile,
                            const kwr_tileset_entry *entry) {
    kwr_node *first = kwr_node_objects(loader, tile.node, "animation");
    if (!first || entry->broken || !has_tile(loader, entry, tile.id)) return;
    kwr_animation_frame *frames = kwr_load_scratch(loader, kwr_node_count(first), sizeof *frames);
    kwr_animation_desc desc = KWR_ANIMATION_DESC;
    desc.tile = tile.id;
    desc.frames = frames;
    for (const kwr_node *node = first; frames && node; node = node->next) {
        kwr_animation_frame frame = {
            (uint32_t)kwr_node_integer(loader, node, "tileid", -1, KWR_TILE_MAX_ID, 0),
            (uint32_t)kwr_max(kwr_node_int(loader, node, "duration", INT32_MIN, INT32_MAX, 0), 0)};
        if (has_tile(loader, entry, frame.tile)) frames[desc.frame_count++] = frame;
        else
            kwr_load_warn(loader, node, "a frame of tile %u is skipped, as there is no tile %d",
                          (unsigned)tile.id, (int)frame.tile);
    }
    if (desc.frame_count && !loader->stopped)
        kwr_load_try(loader, tile.node,
                     kwr_tileset_add_animation(loader->engine, entry->data.tileset, &desc));
}

static void build_tiles(kwr_loader *loader, const kwr_node *grid, tile_list tiles,
                        kwr_tileset_entry *entry) {
    kwr_tile_entry *all = kwr_load_alloc(loader, tiles.count, sizeof *all);
    const kwr_map_tile **pointers = kwr_load_alloc(loader, tiles.count, sizeof *pointers);
    entry->data.tiles = pointers;
    for (uint32_t i = 0; all && pointers && i < tiles.count && !loader->stopped; i++) {
        kwr_node *node = tiles.items[i].node;
        kwr_map_tile *tile = &all[i].data;
        all[i].own_properties = kwr_build_properties(loader, node);
        tile->id = tiles.items[i].id;
        tile->probability = kwr_build_probability(loader, node);
        tile->class_name = kwr_build_type(loader, node);
        tile->properties = kwr_merge_properties(
            loader, kwr_class_defaults(loader, tile->class_name), all[i].own_properties);
        kwr_build_shapes(loader, kwr_node_object(loader, node, "objectgroup"), grid,
                         entry->data.tileset, tile);
        animate_by_properties(loader, node, all[i].own_properties);
        build_animation(loader, tiles.items[i], entry);
        if (*entry->data.image_path && *kwr_node_path(loader, node, "image"))
            kwr_load_warn(loader, node, "a tile's own image is skipped, as its tileset has one");
        kwr_load_skip_unknown_fields(loader, node);
        pointers[entry->data.tile_count++] = tile;
    }
}

static void build_contents(kwr_loader *loader, kwr_node *node, kwr_tileset_entry *entry) {
    kwr_map_tileset *data = &entry->data;
    uint32_t errors = loader->error_count;
    data->name = kwr_node_text(loader, node, "name", "");
    data->properties = kwr_build_class(loader, node, &data->class_name);
    entry->alignment = kwr_node_choice(loader, node, "objectalignment", ALIGNMENTS, 0);
    const kwr_node *allowed = kwr_node_object(loader, node, "transformations");
    data->can_flip_x = kwr_node_flag(loader, allowed, "hflip", false);
    data->can_flip_y = kwr_node_flag(loader, allowed, "vflip", false);
    data->can_rotate = kwr_node_flag(loader, allowed, "rotate", false);
    data->prefer_untransformed = kwr_node_flag(loader, allowed, "preferuntransformed", false);
    tile_list tiles = list_tiles(loader, node);
    if (kwr_node_get(node, "tileset") && kwr_node_get(node, "tileset")->type == KWR_NODE_MADE) {
        data->tileset.id = kwr_node_take(node, "tileset")->made;
        data->image_path = kwr_node_text(loader, node, "image", "");
    } else {
        build_pictures(loader, node, tiles, entry);
    }
    entry->broken = loader->error_count != errors;
    build_tiles(loader, kwr_node_object(loader, node, "grid"), tiles, entry);
    kwr_build_wang_sets(loader, node, data);
    kwr_load_skip_unknown_fields(loader, node);
}

static void build_from(kwr_loader *loader, kwr_node *node, kwr_tileset_entry *entry) {
    const char *written = kwr_node_text(loader, node, "source", "");
    /* Maps of automapping rules use one. */
    if (strncmp(written, ":/", 2) == 0 || strncmp(written, "qrc:", 4) == 0) {
        kwr_load_warn(loader, node, "%s is built into Tiled, so its tiles draw nothing", written);
        build_pictures(loader, node, (tile_list){0}, entry);
        entry->broken = true;
        return;
    }
    const char *source = kwr_node_path(loader, node, "source");
    if (!*source) {
        build_contents(loader, node, entry);
        return;
    }
    if (!*entry->data.path) entry->data.path = source;
    kwr_node *root = kwr_load_enter(loader, kwr_node_get(node, "source"), source, "tileset");
    entry->broken = !root;
    if (!root) return;
    build_from(loader, root, entry);
    kwr_load_leave(loader);
}

static kwr_tileset_entry *add_tileset(kwr_loader *loader) {
    kwr_tileset_entry *entry = kwr_load_alloc(loader, 1, sizeof *entry);
    if (!kwr_list_add(loader, &loader->tilesets, entry)) return NULL;
    entry->data.name = entry->data.class_name = entry->data.path = entry->data.image_path = "";
    return entry;
}

static int64_t first_number_of(const void *entry) {
    return (*(const kwr_map_tileset *const *)entry)->first_number;
}

void kwr_build_tilesets(kwr_loader *loader, kwr_node *root) {
    /* Their ids must not follow from the count of layers, or a reload would strand the sprites that
     * a game made from them. */
    loader->engine->loading->objects_made = (uint64_t)1 << 32;
    kwr_node *first = kwr_node_objects(loader, root, "tilesets");
    /* All are listed first, as a template that a tile's shape uses can add another. */
    uint32_t count = kwr_node_count(first), index = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!add_tileset(loader)) return;
    int64_t next_free = 1;
    for (kwr_node *node = first; node && !loader->stopped; node = node->next) {
        kwr_tileset_entry *entry = loader->tilesets.items[index++];
        int64_t number = kwr_node_integer(loader, node, "firstgid", 1, KWR_CELL_NUMBER, next_free);
        entry->data.first_number = (uint32_t)number;
        kwr_node_set_number(loader, node, "firstgid", (double)number);
        build_from(loader, node, entry);
        next_free = kwr_clamp64(number + kwr_max64(entry->id_limit, 1), next_free, KWR_CELL_NUMBER);
    }
    kwr_load_sort(loader, loader->tilesets.items, count, sizeof(void *), first_number_of);
    loader->numbered_tilesets = count;
}

const kwr_tileset_entry *kwr_borrow_tileset(kwr_loader *loader, kwr_node *node) {
    const char *source = kwr_node_path(loader, node, "source");
    for (uint32_t i = 0; *source && i < loader->tilesets.count; i++) {
        const kwr_tileset_entry *entry = loader->tilesets.items[i];
        if (strcmp(entry->data.path, source) == 0) return entry;
    }
    kwr_tileset_entry *entry = add_tileset(loader);
    if (entry) build_from(loader, node, entry);
    return entry;
}

const kwr_tileset_entry *kwr_tileset_for(const kwr_loader *loader, uint32_t number) {
    uint32_t low = 0, high = loader->numbered_tilesets;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (first_number_of(&loader->tilesets.items[middle]) <= number) low = middle + 1;
        else high = middle;
    }
    return low ? loader->tilesets.items[low - 1] : NULL;
}

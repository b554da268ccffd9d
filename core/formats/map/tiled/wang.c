/* Wang sets, in both of their forms, and the terrains that came before them. */
#include "formats/map/tree/loader.h"

#include <float.h>

#define MOST_COLORS 255
#define SIDES 8

kwr_fixed kwr_build_probability(kwr_loader *loader, const kwr_node *node) {
    double probability = kwr_node_number(loader, node, "probability", DBL_MAX, 1);
    /* The rarest must not round to never. */
    return (kwr_fixed)kwr_clamp64(kwr_fixed_of(probability), probability > 0, INT32_MAX);
}

static uint32_t icon_of(kwr_loader *loader, kwr_node *node) {
    int32_t tile = kwr_node_int(loader, node, "tile", -1, INT32_MAX, -1);
    kwr_node_set_number(loader, node, "tile", tile);
    return tile < 0 ? KWR_NO_TILE : (uint32_t)tile;
}

/* Gives how many it added. */
static uint32_t add_colors(kwr_loader *loader, kwr_node *first, kwr_list *colors) {
    uint32_t before = colors->count;
    KWR_EACH_NODE (node, first) {
        if (colors->count == MOST_COLORS) {
            kwr_load_fail(loader, node, KWR_ERR_LIMIT, "a Wang set is past the limit of %d colours",
                          MOST_COLORS);
            break;
        }
        kwr_wang_color *color = kwr_load_alloc(loader, 1, sizeof *color);
        if (!kwr_list_add(loader, colors, color)) break;
        color->name = kwr_node_text(loader, node, "name", "");
        color->properties = kwr_build_class(loader, node, &color->class_name);
        color->color = kwr_node_color(loader, node, "color", 0);
        color->probability = kwr_build_probability(loader, node);
        color->tile = icon_of(loader, node);
        if (!kwr_node_get(node, "probability")) kwr_node_set_number(loader, node, "probability", 1);
    }
    return colors->count - before;
}

static bool read_list(kwr_loader *loader, const kwr_node *tile, const char *key, uint32_t count,
                      int32_t *out) {
    const kwr_node *item = kwr_node_items(loader, tile, key);
    if (kwr_node_count(item) != count) {
        kwr_load_error(loader, tile, "%s must be a list of %u numbers", key, (unsigned)count);
        return false;
    }
    for (; item; item = item->next) *out++ = kwr_node_int(loader, item, NULL, -1, INT32_MAX, -1);
    return true;
}

static int64_t id_of_tile(const void *tile) { return ((const kwr_wang_tile *)tile)->tile; }

static void finish_set(kwr_loader *loader, kwr_wang_set *set, kwr_wang_tile *tiles,
                       kwr_list *colors) {
    kwr_load_sort(loader, tiles, set->tile_count, sizeof *tiles, id_of_tile);
    set->tiles = tiles;
    set->colors = kwr_load_keep(loader, colors);
    set->color_count = colors->count;
    kwr_free(loader->engine, colors->items);
}

/* A tile's colours count from `first` + 1, and there are `count` of them. */
typedef struct color_range {
    uint32_t first, count;
} color_range;

static bool read_wang_tile(kwr_loader *loader, const kwr_node *node, const color_range ranges[2],
                           kwr_wang_tile *out) {
    int32_t colors[SIDES] = {0};
    if (!read_list(loader, node, "wangid", SIDES, colors)) return false;
    out->tile = (uint32_t)kwr_node_integer(loader, node, "tileid", 0, KWR_TILE_MAX_ID, 0);
    bool flipped = kwr_node_flag(loader, node, "hflip", false) ||
                   kwr_node_flag(loader, node, "vflip", false) ||
                   kwr_node_flag(loader, node, "dflip", false);
    bool known = true;
    for (int i = 0; i < SIDES; i++) {
        color_range range = ranges[i & 1];
        known = known && colors[i] >= 0 && (uint32_t)colors[i] <= range.count;
        out->colors[i] = colors[i] > 0 ? (uint8_t)(range.first + (uint32_t)colors[i]) : 0;
    }
    if (flipped || !known)
        kwr_load_warn(loader, node, "Wang tile %u is skipped: %s", (unsigned)out->tile,
                      flipped ? "it is flipped" : "its set lacks one of its colours");
    return known && !flipped;
}

static kwr_wang_type type_in_use(const kwr_wang_tile *tiles, uint32_t count) {
    bool used[2] = {false, false};
    for (uint32_t i = 0; tiles && i < count; i++)
        for (int side = 0; side < SIDES; side++) used[side & 1] |= tiles[i].colors[side] != 0;
    return used[0] == used[1] ? KWR_WANG_MIXED : used[0] ? KWR_WANG_EDGE : KWR_WANG_CORNER;
}

static void build_set(kwr_loader *loader, kwr_node *node, kwr_wang_set *set) {
    set->name = kwr_node_text(loader, node, "name", "");
    set->properties = kwr_build_class(loader, node, &set->class_name);
    set->tile = icon_of(loader, node);
    kwr_list colors = {0};
    uint32_t shared = add_colors(loader, kwr_node_objects(loader, node, "colors"), &colors);
    uint32_t edges = add_colors(loader, kwr_node_objects(loader, node, "edgecolors"), &colors);
    uint32_t corners = add_colors(loader, kwr_node_objects(loader, node, "cornercolors"), &colors);
    color_range ranges[2] = {{0, shared}, {0, shared}};
    if (edges || corners) {
        ranges[0] = (color_range){shared, edges};
        ranges[1] = (color_range){shared + edges, corners};
    }
    const kwr_node *first = kwr_node_objects(loader, node, "wangtiles");
    kwr_wang_tile *tiles = kwr_load_alloc(loader, kwr_node_count(first), sizeof *tiles);
    for (const kwr_node *tile = first; tiles && tile && !loader->stopped; tile = tile->next)
        set->tile_count += read_wang_tile(loader, tile, ranges, &tiles[set->tile_count]);
    set->type = (kwr_wang_type)kwr_node_choice(loader, node, "type", "corner edge mixed",
                                               (int)type_in_use(tiles, set->tile_count));
    finish_set(loader, set, tiles, &colors);
}

static void build_terrains(kwr_loader *loader, kwr_node *tileset, kwr_wang_set *set) {
    /* Top left, top right, bottom left and bottom right. */
    static const int sides[4] = {7, 1, 5, 3};
    *set = (kwr_wang_set){.name = "Terrains", .class_name = "", .tile = KWR_NO_TILE};
    kwr_list colors = {0};
    add_colors(loader, kwr_node_objects(loader, tileset, "terrains"), &colors);
    const kwr_node *first = kwr_node_objects(loader, tileset, "tiles");
    kwr_wang_tile *tiles = kwr_load_alloc(loader, kwr_node_count(first), sizeof *tiles);
    for (const kwr_node *node = first; tiles && node && !loader->stopped; node = node->next) {
        int32_t corners[4] = {0};
        if (!kwr_node_get(node, "terrain") || !read_list(loader, node, "terrain", 4, corners))
            continue;
        kwr_wang_tile *tile = &tiles[set->tile_count++];
        tile->tile = (uint32_t)kwr_node_integer(loader, node, "id", 0, KWR_TILE_MAX_ID, 0);
        for (int i = 0; i < 4; i++) {
            if (corners[i] < (int32_t)colors.count)
                tile->colors[sides[i]] = (uint8_t)(corners[i] + 1);
            else kwr_load_warn(loader, node, "there is no terrain %d", (int)corners[i]);
        }
    }
    finish_set(loader, set, tiles, &colors);
}

void kwr_build_wang_sets(kwr_loader *loader, kwr_node *node, kwr_map_tileset *tileset) {
    kwr_node *next = kwr_node_objects(loader, node, "wangsets");
    bool terrains = kwr_node_objects(loader, node, "terrains");
    uint32_t count = kwr_node_count(next) + terrains;
    kwr_wang_set *sets = kwr_load_alloc(loader, count, sizeof *sets);
    const kwr_wang_set **pointers = kwr_load_alloc(loader, count, sizeof *pointers);
    if (!sets || !pointers) return;
    if (terrains) build_terrains(loader, node, sets);
    for (uint32_t i = terrains; next; next = next->next) build_set(loader, next, &sets[i++]);
    for (uint32_t i = 0; i < count; i++) pointers[i] = &sets[i];
    tileset->wang_sets = pointers;
    tileset->wang_set_count = count;
}

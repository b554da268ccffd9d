/* Worlds: maps at positions, listed or found by the names of their files. */
#include "formats/map/tree/loader.h"

#include "formats/map/tiled/pattern.h"

#include <math.h>
#include <stdlib.h>

typedef KWR_ARRAY(kwr_world_member) member_list;

static kwr_box moved(kwr_box box, kwr_point by) {
    return (kwr_box){box.x + by.x, box.y + by.y, box.width, box.height};
}

static void add_member(kwr_loader *loader, const kwr_node *from, const char *path, double x,
                       double y, member_list *members) {
    kwr_world_member member = {.position = {KWR_PIXELS(llround(x)), KWR_PIXELS(llround(y))}};
    const kwr_map_data *part = NULL;
    if (!kwr_load_member(loader, from, path, &member.map) ||
        kwr_map_get(loader->engine, member.map, &part) != KWR_OK)
        return;
    if (part->format == KWR_MAP_WORLD) {
        kwr_load_error(loader, from, "%s is a world, which a world cannot hold", path);
        return;
    }
    if (!kwr_load_allocated(loader, KWR_RESERVE(loader->engine, *members, 1))) return;
    kwr_map_data *world = &loader->map->data;
    kwr_box bounds = moved(part->bounds, member.position);
    kwr_box picture = moved(part->picture, member.position);
    world->bounds = members->count ? kwr_box_unite(world->bounds, bounds) : bounds;
    world->picture = members->count ? kwr_box_unite(world->picture, picture) : picture;
    world->warning_count += part->warning_count;
    for (uint32_t i = 0; i < part->file_count; i++)
        kwr_load_note_file(loader, kwr_load_text(loader, part->files[i]));
    members->items[members->count++] = member;
}

static double position_of(kwr_loader *loader, const kwr_node *pattern, const kwr_captures *captures,
                          int axis) {
    char digits[32] = "";
    size_t length = (size_t)(captures->end[axis] - captures->start[axis]);
    if (length && length < sizeof digits) memcpy(digits, captures->start[axis], length);
    double position =
        (double)strtoll(digits, NULL, 10) *
            kwr_node_number(loader, pattern, axis ? "multiplierY" : "multiplierX", INT32_MAX, 1) +
        kwr_node_number(loader, pattern, axis ? "offsetY" : "offsetX", KWR_PIXEL_LIMIT, 0);
    if (fabs(position) <= KWR_PIXEL_LIMIT) return position;
    kwr_load_error(loader, pattern, "the number %s in a file's name puts its map too far", digits);
    return 0;
}

static bool check_match(kwr_loader *loader, const kwr_node *pattern, kwr_match match,
                        const kwr_captures *captures) {
    const char *fault = match == KWR_MATCH_UNSUPPORTED
                            ? "is malformed, or uses more than classes, groups, | and repeats"
                        : match == KWR_MATCH_TOO_SLOW ? "takes too long to match"
                        : captures->group_count != 2  ? "needs two groups, for x and y"
                                                      : NULL;
    if (fault) kwr_load_error(loader, kwr_node_get(pattern, "regexp"), "the regexp %s", fault);
    return !fault;
}

static void add_matches(kwr_loader *loader, const kwr_node *pattern, const kwr_listing *folder,
                        member_list *members) {
    if (!kwr_node_require(loader, pattern, "regexp")) return;
    const char *regexp = kwr_node_text(loader, pattern, "regexp", "");
    bool any = false;
    for (uint32_t i = 0; i < folder->count && !loader->stopped; i++) {
        const char *name = folder->items[i].name;
        kwr_captures captures = {0};
        kwr_match match = kwr_pattern_find(regexp, name, &captures);
        if (!check_match(loader, pattern, match, &captures)) return;
        kwr_path path;
        if (match == KWR_MATCH_NONE || folder->items[i].is_folder ||
            !kwr_load_try(loader, pattern,
                          kwr_path_beside(loader->engine, loader->path, name, &path)))
            continue;
        any = true;
        add_member(loader, pattern, path.text, position_of(loader, pattern, &captures, 0),
                   position_of(loader, pattern, &captures, 1), members);
    }
    if (!any) kwr_load_warn(loader, pattern, "no file beside it matches \"%s\"", regexp);
}

static void add_patterns(kwr_loader *loader, const kwr_node *first, member_list *members) {
    kwr_path path;
    kwr_listing folder = {0};
    if (kwr_load_try(loader, first, kwr_path_beside(loader->engine, loader->path, ".", &path)) &&
        kwr_load_try(loader, first, kwr_folder_list(loader->engine, path.text, &folder)))
        for (const kwr_node *pattern = first; pattern; pattern = pattern->next)
            add_matches(loader, pattern, &folder, members);
    kwr_listing_free(loader->engine, &folder);
}

void kwr_build_world(kwr_loader *loader, kwr_node *root) {
    kwr_map_data *world = &loader->map->data;
    world->properties = kwr_build_class(loader, root, &world->class_name);
    member_list members = {0};
    KWR_EACH_NODE (node, kwr_node_objects(loader, root, "maps")) {
        if (loader->stopped || !kwr_node_require(loader, node, "fileName")) continue;
        const char *path = kwr_node_path(loader, node, "fileName");
        if (*path && kwr_file_is_missing(loader->engine, path))
            kwr_load_warn(loader, node, "%s: no such file, so the world is without it", path);
        else
            add_member(loader, node, path, kwr_node_number(loader, node, "x", KWR_PIXEL_LIMIT, 0),
                       kwr_node_number(loader, node, "y", KWR_PIXEL_LIMIT, 0), &members);
    }
    const kwr_node *patterns = kwr_node_objects(loader, root, "patterns");
    if (patterns) add_patterns(loader, patterns, &members);
    kwr_world_member *kept = kwr_load_alloc(loader, members.count, sizeof *kept);
    if (kept && members.count) memcpy(kept, members.items, members.count * sizeof *kept);
    world->members = kept;
    world->member_count = kept ? members.count : 0;
    kwr_free(loader->engine, members.items);
    if (!members.count && loader->status == KWR_OK)
        kwr_load_warn(loader, root, "the world has no maps");
}

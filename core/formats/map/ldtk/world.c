/* From a path to a level or a world. A world only declares its levels, so that each is loaded when
 * something first looks at it. */
#include "formats/map/ldtk/ldtk.h"

#include "base/text.h"

static void describe_level(kwr_ldtk_writer *w, kwr_node *to, const kwr_ldtk_level *level) {
    kwr_loader *loader = w->loader;
    kwr_node_set_text(loader, to, "name", kwr_load_text(loader, level->name));
    kwr_node_set_text(loader, to, "path", kwr_load_text(loader, level->path));
    kwr_node_set_number(loader, to, "x", level->box.x);
    kwr_node_set_number(loader, to, "y", level->box.y);
    kwr_node_set_number(loader, to, "width", level->box.width);
    kwr_node_set_number(loader, to, "height", level->box.height);
}

static void add_neighbor(kwr_ldtk_writer *w, kwr_node *list, const kwr_ldtk_level *level,
                         const char *side) {
    kwr_node *item = level ? kwr_node_add(w->loader, list, "", KWR_NODE_OBJECT) : NULL;
    if (!item) return;
    describe_level(w, item, level);
    kwr_node_set_text(w->loader, item, "side", kwr_load_text(w->loader, side));
}

static const kwr_ldtk_level *level_named_in(kwr_ldtk_writer *w, const kwr_node *node) {
    return kwr_ldtk_find(w->project->levels_by_iid,
                         kwr_text_key(kwr_node_text(w->loader, node, "levelIid", "")));
}

void kwr_ldtk_list_neighbors(kwr_ldtk_writer *w, kwr_node *list, const kwr_ldtk_level *level) {
    const kwr_ldtk_world *world = level->world;
    if (world->sides) {
        if (level > world->levels) add_neighbor(w, list, level - 1, (char[]){world->sides[0], 0});
        if (level + 1 < world->levels + world->level_count)
            add_neighbor(w, list, level + 1, world->sides + 1);
    } else {
        KWR_EACH_NODE (node, kwr_node_objects(w->loader, level->node, "__neighbours"))
            add_neighbor(w, list, level_named_in(w, node),
                         kwr_node_text(w->loader, node, "dir", ""));
    }
    kwr_node_reverse(list, false);
}

static void list_levels(kwr_ldtk_writer *w, kwr_node *list, const kwr_ldtk_world *world) {
    for (uint32_t i = world->level_count; i--;) {
        const kwr_ldtk_level *level = &world->levels[i];
        kwr_node *item = kwr_node_add(w->loader, list, "", KWR_NODE_OBJECT);
        describe_level(w, item, level);
        kwr_node_set_text(w->loader, item, "iid", kwr_load_text(w->loader, level->iid));
        kwr_node_set_text(w->loader, item, "background",
                          kwr_ldtk_text(w, level->node, "__bgColor"));
        kwr_node_set_number(
            w->loader, item, "depth",
            kwr_node_int(w->loader, level->node, "worldDepth", INT32_MIN, INT32_MAX, 0));
        kwr_ldtk_list_neighbors(w, kwr_node_add(w->loader, item, "neighbors", KWR_NODE_ARRAY),
                                level);
    }
}

/* The table of contents says which levels have some kinds of entity, with none of them loaded. */
static void list_contents(kwr_ldtk_writer *w, kwr_node *table, const kwr_ldtk_world *world) {
    kwr_loader *loader = w->loader;
    KWR_EACH_NODE (kind, kwr_node_objects(loader, &w->project->root, "toc")) {
        kwr_node *list =
            kwr_node_add(loader, table, kwr_ldtk_text(w, kind, "identifier"), KWR_NODE_ARRAY);
        const char *key = kwr_node_get(kind, "instancesData") ? "instancesData" : "instances";
        KWR_EACH_NODE (entity, kwr_node_objects(loader, kind, key)) {
            const kwr_node *iids =
                kwr_node_get(entity, "iids") ? kwr_node_get(entity, "iids") : entity;
            const kwr_ldtk_level *level = level_named_in(w, iids);
            if (!level || level->world != world) continue;
            kwr_node *item = kwr_node_add(loader, list, "", KWR_NODE_OBJECT);
            kwr_node_set_text(loader, item, "level", kwr_load_text(loader, level->path));
            kwr_node_set_number(loader, item, "id",
                                kwr_ldtk_object_id(kwr_node_text(loader, iids, "entityIid", "")));
        }
        kwr_node_reverse(list, false);
    }
}

static void build_world(kwr_ldtk_writer *w, const kwr_ldtk_world *world) {
    kwr_loader *loader = w->loader;
    kwr_map_data *data = &loader->map->data;
    kwr_world_member *members = kwr_load_alloc(loader, world->level_count, sizeof *members);
    data->format = KWR_MAP_WORLD;
    data->background = kwr_node_color(loader, &w->project->root, "bgColor", 0);
    data->members = members;
    for (uint32_t i = 0; i < world->level_count && !loader->stopped; i++) {
        kwr_rect at = world->levels[i].box;
        kwr_box box = {KWR_PIXELS(at.x), KWR_PIXELS(at.y), KWR_PIXELS(at.width),
                       KWR_PIXELS(at.height)};
        data->picture = data->bounds = i ? kwr_box_unite(data->bounds, box) : box;
        members[data->member_count++].position = (kwr_point){box.x, box.y};
        const kwr_asset_name name = {KWR_KIND_MAP, 0, world->levels[i].path};
        kwr_load_try(loader, NULL, kwr_asset_declare(loader->engine, &name, &members[i].map.id));
    }

    kwr_node *properties = kwr_node_create(loader, KWR_NODE_ARRAY, (kwr_text_place){0});
    kwr_ldtk_add_text(w, properties, "name", world->name);
    list_levels(w, kwr_ldtk_add_property(w, properties, "levels", NULL, KWR_NODE_ARRAY), world);
    list_contents(w, kwr_ldtk_add_property(w, properties, "toc", NULL, KWR_NODE_OBJECT), world);
    kwr_node *worlds = kwr_ldtk_add_property(w, properties, "worlds", NULL, KWR_NODE_ARRAY);
    for (uint32_t i = w->project->world_count; i--;) {
        kwr_node *path = kwr_node_add(loader, worlds, "", KWR_NODE_TEXT);
        if (path) path->text = kwr_load_text(loader, w->project->worlds[i].path);
    }
    data->properties = kwr_build_members(loader, kwr_node_children(properties));
}

/* By its name, its iid, or "World/Level". */
static bool is_level(const kwr_ldtk_level *level, const char *part) {
    size_t length = strlen(level->world->name);
    if (!strncmp(part, level->world->name, length) && part[length] == '/') part += length + 1;
    return !strcmp(part, level->name) || !strcmp(part, level->iid);
}

static void fail_to_find(kwr_ldtk_writer *w, const char *part) {
    char names[200] = "";
    size_t length = 0;
    uint32_t i = 0;
    for (; i < w->project->level_count && length < sizeof names / 2; i++)
        length += kwr_format_text(names + length, sizeof names - length, "%s%s", i ? ", " : "",
                                  w->project->levels[i].name);
    kwr_load_fail(w->loader, NULL, KWR_ERR_FILE, "has no level \"%s\"; it has %s%s", part,
                  i ? names : "none", i < w->project->level_count ? " and more" : "");
}

static void build_part(kwr_ldtk_writer *w, const char *part) {
    const kwr_ldtk_project *project = w->project;
    for (const kwr_ldtk_level *level = project->levels;
         level < project->levels + project->level_count; level++) {
        if (!is_level(level, part)) continue;
        if (w->level) {
            kwr_load_error(w->loader, NULL, "has several levels \"%s\"; name one as %s or %s", part,
                           w->level->path, level->path);
            return;
        }
        w->level = level;
    }
    const kwr_ldtk_world *world = project->worlds, *end = world + project->world_count;
    while (world < end && strcmp(part, world->name) != 0 && strcmp(part, world->iid) != 0) world++;
    if (w->level) kwr_ldtk_build_level(w);
    else if (world < end) build_world(w, world);
    else fail_to_find(w, part);
}

/* A level's own file lies in a folder that is named after its project. */
static void build_level_in_file(kwr_ldtk_writer *w, const char *file) {
    for (uint32_t i = 0; i < w->project->level_count && !w->level; i++) {
        const kwr_ldtk_level *level = &w->project->levels[i];
        if (level->file && !strcmp(kwr_path_name(level->file), kwr_path_name(file)))
            w->level = level;
    }
    if (w->level) kwr_ldtk_build_level(w);
    else kwr_load_fail(w->loader, NULL, KWR_ERR_FILE, "has no level whose file is %s", file);
}

static void build_whole(kwr_ldtk_writer *w) {
    const kwr_ldtk_project *project = w->project;
    if (project->world_count > 1 && !w->loader->checking)
        kwr_load_warn(w->loader, NULL, "has %u worlds, and this is the first; name one as %s",
                      (unsigned)project->world_count, project->worlds[1].path);
    build_world(w, project->worlds);
    for (uint32_t i = 0; w->loader->checking && i < project->level_count; i++)
        kwr_load_member(w->loader, NULL, project->levels[i].path, &(kwr_map){0});
}

void kwr_build_ldtk(kwr_loader *loader) {
    const char *path = loader->path;
    kwr_path file;
    const char *part = kwr_path_split_part(path, &file);
    bool level_file = !part && kwr_path_ends_with(path, ".ldtkl");
    if (level_file) {
        int folder = (int)(kwr_path_name(path) - path) - 1;
        kwr_format_text(file.text, sizeof file.text, "%.*s.ldtk", kwr_max(folder, 0), path);
        if (folder <= 0 || !kwr_file_exists(loader->engine, file.text)) {
            kwr_load_fail(loader, NULL, KWR_ERR_FILE,
                          "is a level without its project; name it as PROJECT.ldtk#LEVEL");
            return;
        }
    }
    const kwr_map_asset *holder = kwr_load_project(loader, file.text);
    if (!holder) return;

    kwr_ldtk_writer w = {.loader = loader, .project = (const kwr_ldtk_project *)holder->source};
    loader->nodes = &loader->scratch;
    loader->project = ""; /* No project of Tiled's has a say. */
    kwr_load_note_file(loader, loader->path = kwr_load_text(loader, file.text));
    if (level_file) build_level_in_file(&w, path);
    else if (part) build_part(&w, part);
    else build_whole(&w);
    kwr_table_free(loader->engine, &w.sheets);
}

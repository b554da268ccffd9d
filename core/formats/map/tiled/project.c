/* The classes and enums of the nearest Tiled project, which is read when one is first named. */
#include "formats/map/tree/loader.h"

#include "base/text.h"

#define FOLDERS_SEARCHED 4
#define MOST_FLAGS 52

typedef struct project_type {
    kwr_node *node;
    kwr_properties defaults;
    enum { UNBUILT, BUILDING, BUILT } stage;
} project_type;

static bool find_in(kwr_loader *loader, const char *folder, kwr_path *out) {
    kwr_listing listing = {0};
    kwr_status status = kwr_folder_list(loader->engine, folder, &listing);
    kwr_load_allocated(loader, status != KWR_ERR_MEMORY);
    bool found = false;
    for (uint32_t i = 0; status == KWR_OK && i < listing.count && !found; i++)
        found = !listing.items[i].is_folder &&
                kwr_path_ends_with(listing.items[i].name, ".tiled-project") &&
                kwr_path_join(loader->engine, folder, listing.items[i].name, out) == KWR_OK;
    kwr_listing_free(loader->engine, &listing);
    return found;
}

static const char *find_project(kwr_loader *loader) {
    kwr_path folder, found;
    kwr_status status = kwr_path_beside(loader->engine, loader->map->data.path, ".", &folder);
    for (int i = 0; i < FOLDERS_SEARCHED && status == KWR_OK; i++) {
        if (find_in(loader, folder.text, &found)) return kwr_load_text(loader, found.text);
        status = kwr_path_join(loader->engine, folder.text, "..", &folder);
    }
    return "";
}

/* The map does not name it, so one that is damaged must not keep the map from loading. */
static bool is_readable(kwr_loader *loader, const char *path) {
    kwr_json json;
    kwr_status status = kwr_json_load(loader->engine, path, &json);
    if (status != KWR_OK && kwr_load_allocated(loader, status != KWR_ERR_MEMORY))
        kwr_load_warn(loader, NULL, "the project's classes are skipped: %s",
                      loader->engine->message);
    kwr_json_free(&json);
    return status == KWR_OK;
}

void kwr_add_project_type(kwr_loader *loader, kwr_node *node) {
    project_type *type = kwr_load_scratch(loader, 1, sizeof *type);
    if (!type) return;
    type->node = node;
    kwr_load_remember(loader, &loader->types, kwr_text_key(kwr_node_text(loader, node, "name", "")),
                      type);
}

/* Before Tiled 1.9, the classes of objects had a file of their own, which a project can still name.
 */
static void read_object_types(kwr_loader *loader, const kwr_node *project) {
    kwr_node *field = kwr_node_get(project, "objectTypesFile");
    const char *path = kwr_node_path(loader, field, NULL);
    if (!*path) return;
    if (!kwr_file_exists(loader->engine, path)) {
        kwr_load_warn(loader, field, "%s: no such file, so its object types are skipped", path);
        return;
    }
    kwr_node *root = kwr_load_enter(loader, field, path, NULL);
    if (!root) return;
    KWR_EACH_NODE (type, kwr_node_objects(loader, root, "types")) {
        kwr_node *members = kwr_node_take(type, "properties");
        KWR_EACH_NODE (member, kwr_node_objects(loader, members, NULL))
            kwr_node_attach(member, "value", kwr_node_take(member, "default"));
        kwr_node_attach(type, "members", members);
        kwr_node_set_text(loader, type, "type", "class");
        kwr_add_project_type(loader, type);
    }
    kwr_load_leave(loader);
}

static void read_project(kwr_loader *loader) {
    loader->project = find_project(loader);
    if (!*loader->project || !is_readable(loader, loader->project)) return;
    kwr_node *root = kwr_load_enter(loader, NULL, loader->project, NULL);
    if (!root) return;
    read_object_types(loader, root);
    KWR_EACH_NODE (node, kwr_node_objects(loader, root, "propertyTypes"))
        kwr_add_project_type(loader, node);
    kwr_load_leave(loader);
}

static project_type *find_type(kwr_loader *loader, const char *name, const char *kind) {
    if (!*name) return NULL;
    if (!loader->project) read_project(loader);
    project_type *type = kwr_table_get(&loader->types, kwr_text_key(name));
    return type && kwr_node_is(type->node, "type", kind) ? type : NULL;
}

kwr_properties kwr_class_defaults(kwr_loader *loader, const char *class_name) {
    project_type *type = find_type(loader, class_name, "class");
    if (!type) return (kwr_properties){0};
    const char *outer = loader->path;
    loader->path = loader->project;
    if (type->stage == BUILDING) {
        kwr_load_error(loader, type->node, "classes hold each other in a circle, through \"%s\"",
                       class_name);
    } else if (type->stage == UNBUILT) {
        type->stage = BUILDING;
        type->defaults = kwr_build_members(loader, kwr_node_objects(loader, type->node, "members"));
        type->stage = BUILT;
    }
    loader->path = outer;
    return type->defaults;
}

static bool lists_name(const char *names, const char *name) {
    size_t wanted = strlen(name);
    for (size_t length = 0; *names; names += length + (names[length] == ',')) {
        length = strcspn(names, ",");
        if (length == wanted && memcmp(names, name, length) == 0) return true;
    }
    return false;
}

static const char *join_names(kwr_loader *loader, const kwr_node *first, uint64_t flags) {
    char names[KWR_MESSAGE_SIZE] = "";
    size_t length = 0;
    for (const kwr_node *value = first; value && flags; value = value->next, flags >>= 1)
        if (flags & 1 && value->type == KWR_NODE_TEXT)
            length += kwr_format_text(names + length, sizeof names - length, "%s%s",
                                      length ? "," : "", value->text);
    return kwr_load_text(loader, names);
}

void kwr_name_enum_value(kwr_loader *loader, kwr_property *property) {
    const project_type *type = find_type(loader, property->type_name, "enum");
    if (!type) return;
    const kwr_node *first = kwr_node_children(kwr_node_get(type->node, "values"));
    bool flags = kwr_node_flag(loader, type->node, "valuesAsFlags", false);
    bool numbered = property->type == KWR_PROPERTY_INT;
    if (numbered && flags) property->text = join_names(loader, first, (uint64_t)property->integer);
    int64_t index = 0;
    for (const kwr_node *value = first; value; value = value->next, index++) {
        if (value->type != KWR_NODE_TEXT) continue;
        if (numbered && !flags && index == property->integer) property->text = value->text;
        if (numbered) continue;
        if (!flags && strcmp(property->text, value->text) == 0) property->integer = index;
        if (flags && index < MOST_FLAGS && lists_name(property->text, value->text))
            property->integer |= (int64_t)1 << index;
    }
}

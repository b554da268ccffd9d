/* Entities and their fields, as Tiled's objects and properties. */
#include "formats/map/ldtk/ldtk.h"

#include <math.h>

const char *kwr_ldtk_text(kwr_ldtk_writer *w, const kwr_node *node, const char *key) {
    return kwr_load_text(w->loader, kwr_node_text(w->loader, node, key, ""));
}

double kwr_ldtk_pair(kwr_loader *loader, const kwr_node *node, const char *key, int index,
                     double fallback) {
    const kwr_node *item = kwr_node_items(loader, node, key);
    for (; item && index; index--) item = item->next;
    return kwr_node_number(loader, item, NULL, KWR_LDTK_MAX_PIXELS, fallback);
}

uint32_t kwr_ldtk_object_id(const char *iid) {
    return *iid ? (uint32_t)(kwr_text_key(iid) % INT32_MAX) + 1 : 0;
}

kwr_node *kwr_ldtk_add_property(kwr_ldtk_writer *w, kwr_node *to, const char *name,
                                const char *type, kwr_node_type value_type) {
    kwr_node *property = kwr_node_add(w->loader, to, "", KWR_NODE_OBJECT);
    kwr_node_set_text(w->loader, property, "name", kwr_load_text(w->loader, name));
    if (type) kwr_node_set_text(w->loader, property, "type", type);
    return kwr_node_add(w->loader, property, "value", value_type);
}

static void add_typed_text(kwr_ldtk_writer *w, kwr_node *to, const char *name, const char *type,
                           const char *text) {
    kwr_node *value = kwr_ldtk_add_property(w, to, name, type, KWR_NODE_TEXT);
    if (value) value->text = kwr_load_text(w->loader, text);
}

static void add_typed_number(kwr_ldtk_writer *w, kwr_node *to, const char *name, const char *type,
                             double number) {
    kwr_node *value = kwr_ldtk_add_property(w, to, name, type, KWR_NODE_NUMBER);
    if (value) value->number = number;
}

void kwr_ldtk_add_text(kwr_ldtk_writer *w, kwr_node *to, const char *name, const char *text) {
    add_typed_text(w, to, name, "string", text);
}

void kwr_ldtk_add_number(kwr_ldtk_writer *w, kwr_node *to, const char *name, double number) {
    add_typed_number(w, to, name, NULL, number);
}

void kwr_ldtk_add_flag(kwr_ldtk_writer *w, kwr_node *to, const char *name, bool flag) {
    kwr_node *value = kwr_ldtk_add_property(w, to, name, "bool", KWR_NODE_BOOL);
    if (value) value->number = flag;
}

/* Of the property that was added last. */
static void name_type(kwr_ldtk_writer *w, kwr_node *list, const char *name) {
    if (!w->loader->stopped)
        kwr_node_set_text(w->loader, list->first, "propertytype", kwr_load_text(w->loader, name));
}

static void add_tile(kwr_ldtk_writer *w, kwr_node *to, const char *name, const kwr_node *rect) {
    static const char *const keys[][2] = {{"x", "x"}, {"y", "y"}, {"width", "w"}, {"height", "h"}};
    kwr_loader *loader = w->loader;
    const kwr_ldtk_tileset *set =
        kwr_ldtk_find(w->project->tilesets_by_uid,
                      (uint64_t)kwr_node_int(loader, rect, "tilesetUid", INT32_MIN, INT32_MAX, -1));
    kwr_node *tile = kwr_ldtk_add_property(w, to, name, "class", KWR_NODE_OBJECT);
    for (size_t i = 0; i < KWR_COUNT(keys); i++)
        kwr_node_set_number(loader, tile, keys[i][0],
                            kwr_node_number(loader, rect, keys[i][1], KWR_LDTK_MAX_PIXELS, 0));
    if (set) kwr_node_set_text(loader, tile, "tileset", kwr_load_text(loader, set->name));
    if (set && *set->image)
        kwr_node_set_text(loader, tile, "image", kwr_load_text(loader, set->image));
}

typedef struct field {
    const char *name;
    char type[128]; /* Of one value, if it is an array. */
    int32_t grid;
    kwr_place origin;
} field;

static void add_point(kwr_ldtk_writer *w, kwr_node *to, const field *of, const kwr_node *value) {
    kwr_node *point = kwr_ldtk_add_property(w, to, of->name, "class", KWR_NODE_OBJECT);
    double column = kwr_node_number(w->loader, value, "cx", KWR_LDTK_MAX_PIXELS, 0);
    double row = kwr_node_number(w->loader, value, "cy", KWR_LDTK_MAX_PIXELS, 0);
    kwr_node_set_number(w->loader, point, "column", column);
    kwr_node_set_number(w->loader, point, "row", row);
    kwr_node_set_number(w->loader, point, "x", of->origin.column + (column + 0.5) * of->grid);
    kwr_node_set_number(w->loader, point, "y", of->origin.row + (row + 0.5) * of->grid);
}

/* An id follows from an iid alone, so an entity in another level is known without loading that. */
static void add_reference(kwr_ldtk_writer *w, kwr_node *to, const char *name,
                          const kwr_node *value) {
    const kwr_ldtk_level *level = kwr_ldtk_find(
        w->project->levels_by_iid, kwr_text_key(kwr_node_text(w->loader, value, "levelIid", "")));
    uint32_t id = kwr_ldtk_object_id(kwr_node_text(w->loader, value, "entityIid", ""));
    add_typed_number(w, to, name, "object", level ? id : 0);
    if (level && level != w->level) name_type(w, to, level->path);
}

static void add_file(kwr_ldtk_writer *w, kwr_node *to, const char *name, const char *written) {
    kwr_path path = {""};
    if (*written)
        kwr_load_try(w->loader, to,
                     kwr_path_beside(w->loader->engine, w->project->path, written, &path));
    kwr_node *value = kwr_ldtk_add_property(w, to, name, "file", KWR_NODE_PATH);
    if (value) value->text = kwr_load_text(w->loader, path.text);
}

static void add_value(kwr_ldtk_writer *w, kwr_node *to, const field *of, const kwr_node *value) {
    enum { INT, FLOAT, BOOL, COLOR, FILE_PATH, POINT, TILE, ENTITY_REF };
    kwr_loader *loader = w->loader;
    int type = kwr_word_index("Int Float Bool Color FilePath Point Tile EntityRef", of->type);
    switch (type) {
    case INT:
    case FLOAT:
        add_typed_number(w, to, of->name, type == INT ? "int" : "float",
                         kwr_node_number(loader, value, NULL, HUGE_VAL, 0));
        break;
    case BOOL: kwr_ldtk_add_flag(w, to, of->name, kwr_node_flag(loader, value, NULL, false)); break;
    case COLOR:
        add_typed_text(w, to, of->name, "color", kwr_node_text(loader, value, NULL, ""));
        break;
    case FILE_PATH: add_file(w, to, of->name, kwr_node_text(loader, value, NULL, "")); break;
    case POINT: add_point(w, to, of, kwr_node_object(loader, value, NULL)); break;
    case TILE: add_tile(w, to, of->name, kwr_node_object(loader, value, NULL)); break;
    case ENTITY_REF: add_reference(w, to, of->name, kwr_node_object(loader, value, NULL)); break;
    default:
        /* Text, or the name of an enum's value: its type is then "LocalEnum.Name". */
        if (value->type != KWR_NODE_TEXT && value->type != KWR_NODE_NUMBER) {
            kwr_load_skip(loader, value, "type of field", of->type);
            break;
        }
        kwr_ldtk_add_text(w, to, of->name, kwr_node_text(loader, value, NULL, ""));
        if (strchr(of->type, '.')) name_type(w, to, strchr(of->type, '.') + 1);
    }
}

void kwr_ldtk_add_fields(kwr_ldtk_writer *w, kwr_node *to, const kwr_node *first, int32_t grid,
                         kwr_place origin) {
    for (const kwr_node *node = first; node && !w->loader->stopped; node = node->next) {
        const kwr_node *value = kwr_node_get(node, "__value");
        const char *type = kwr_node_text(w->loader, node, "__type", "");
        bool is_array = strncmp(type, "Array<", 6) == 0;
        field of = {kwr_node_text(w->loader, node, "__identifier", ""), .grid = grid,
                    .origin = origin};
        type += is_array ? 6 : 0;
        memcpy(of.type, type, (size_t)kwr_min64((int64_t)strcspn(type, ">"), sizeof of.type - 1));
        if (value && !is_array) add_value(w, to, &of, value);
        if (!value || !is_array) continue;

        kwr_node *list = kwr_ldtk_add_property(w, to, of.name, "list", KWR_NODE_ARRAY);
        KWR_EACH_NODE (item, kwr_node_items(w->loader, value, NULL)) {
            /* A gap would end the list in Lua. */
            if (item->type == KWR_NODE_NULL) kwr_ldtk_add_flag(w, list, "", false);
            else add_value(w, list, &of, item);
        }
        kwr_node_reverse(list, false);
    }
    /* The fields go last, in their order, and so win over what the caller adds next. */
    kwr_node_reverse(to, false);
}

void kwr_ldtk_add_entity(kwr_ldtk_writer *w, kwr_node *objects, const kwr_node *entity,
                         int32_t grid, kwr_place origin) {
    kwr_loader *loader = w->loader;
    kwr_node *object = kwr_node_create(loader, KWR_NODE_OBJECT, kwr_node_place(entity));
    kwr_node_attach(objects, "", object);
    const char *name = kwr_node_text(loader, entity, "__identifier", ""),
               *iid = kwr_node_text(loader, entity, "iid", "");
    kwr_node_require(loader, entity, "px");
    kwr_node_set_number(loader, object, "id", kwr_ldtk_object_id(iid));
    kwr_node_set_text(loader, object, "name", name);
    kwr_node_set_text(loader, object, "type", name);
    kwr_node *anchor = kwr_node_add(loader, object, "anchor", KWR_NODE_OBJECT);
    for (int axis = 0; axis < 2; axis++) {
        const char *along = axis ? "y" : "x", *side = axis ? "height" : "width";
        kwr_node_set_number(loader, object, along, kwr_ldtk_pair(loader, entity, "px", axis, 0));
        kwr_node_set_number(loader, anchor, along,
                            kwr_ldtk_pair(loader, entity, "__pivot", axis, 0));
        kwr_node_set_number(loader, object, side,
                            kwr_node_number(loader, entity, side, KWR_LDTK_MAX_PIXELS, grid));
    }

    kwr_node *properties = kwr_node_add(loader, object, "properties", KWR_NODE_ARRAY);
    kwr_ldtk_add_fields(w, properties, kwr_node_objects(loader, entity, "fieldInstances"), grid,
                        origin);
    kwr_ldtk_add_text(w, properties, "iid", iid);
    kwr_node *tags = kwr_ldtk_add_property(w, properties, "tags", "list", KWR_NODE_ARRAY);
    if (tags) tags->first = kwr_node_items(loader, entity, "__tags");
    const kwr_node *tile = kwr_node_object(loader, entity, "__tile");
    if (tile) add_tile(w, properties, "tile", tile);
}

void kwr_ldtk_add_enums(kwr_ldtk_writer *w) {
    kwr_loader *loader = w->loader;
    const kwr_node *definitions = kwr_node_get(&w->project->root, "defs");
    for (int external = 0; external < 2; external++)
        KWR_EACH_NODE (
            given, kwr_node_objects(loader, definitions, external ? "externalEnums" : "enums")) {
            kwr_node *type = kwr_node_create(loader, KWR_NODE_OBJECT, (kwr_text_place){0});
            kwr_node *values = kwr_node_add(loader, type, "values", KWR_NODE_ARRAY);
            KWR_EACH_NODE (value, kwr_node_objects(loader, given, "values")) {
                kwr_node *name = kwr_node_add(loader, values, "", KWR_NODE_TEXT);
                if (name) name->text = kwr_node_text(loader, value, "id", "");
            }
            kwr_node_reverse(values, false);
            kwr_node_set_text(loader, type, "type", "enum");
            kwr_node_set_text(loader, type, "name", kwr_node_text(loader, given, "identifier", ""));
            kwr_add_project_type(loader, type);
        }
}

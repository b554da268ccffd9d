/* Properties: their types, their nesting, and what they inherit. */
#include "formats/map/tree/loader.h"

#include <math.h>
#include <stdlib.h>

#define TYPE_WORDS "string int float bool color file object class list"
#define LARGEST_INT 0x1p53
#define MOST_INHERITED (8U << 20)

static const char *const type_words[] = {"string", "int",    "float", "bool", "color",
                                         "file",   "object", "class", "list"};

static void fill(kwr_loader *loader, kwr_property *property, kwr_node *value);

static kwr_property_type guess_type(const kwr_node *value) {
    switch (value ? value->type : KWR_NODE_NULL) {
    case KWR_NODE_BOOL: return KWR_PROPERTY_BOOL;
    case KWR_NODE_OBJECT: return KWR_PROPERTY_CLASS;
    case KWR_NODE_ARRAY: return KWR_PROPERTY_LIST;
    case KWR_NODE_NUMBER:
        return value->number == floor(value->number) && fabs(value->number) <= INT32_MAX
                   ? KWR_PROPERTY_INT
                   : KWR_PROPERTY_FLOAT;
    default: return KWR_PROPERTY_STRING;
    }
}

/* From {name, type, propertytype, value}. */
static kwr_property *build_typed(kwr_loader *loader, kwr_node *node) {
    kwr_property *property = kwr_load_alloc(loader, 1, sizeof *property);
    if (!property) return NULL;
    kwr_node *value = kwr_node_get(node, "value");
    property->name = kwr_node_text(loader, node, "name", "");
    /* Projects spell it with a capital. */
    property->type_name = kwr_node_text(loader, node, "propertytype",
                                        kwr_node_text(loader, node, "propertyType", ""));
    property->type = (kwr_property_type)kwr_node_choice(loader, node, "type", TYPE_WORDS,
                                                        (int)guess_type(value));
    if (!value) {
        value = kwr_node_ensure(loader, node, "value", KWR_NODE_TEXT);
        if (!value) return NULL;
        value->text = "";
    }
    fill(loader, property, value);
    kwr_node_set_text(loader, node, "type", type_words[property->type]);
    return property;
}

/* From a member of a class in JSON, whose type only the project knows. */
static kwr_property *build_untyped(kwr_loader *loader, kwr_node *value, kwr_properties defaults) {
    kwr_property *property = kwr_load_alloc(loader, 1, sizeof *property);
    if (!property) return NULL;
    const kwr_property *known = kwr_property_named(defaults, value->key);
    property->name = value->key;
    property->type = known ? known->type : guess_type(value);
    property->type_name = known ? known->type_name : "";
    fill(loader, property, value);
    return property;
}

/* The later of two with one name comes first, and wins. */
static int compare_names(const void *left, const void *right) {
    const kwr_property *a = *(const kwr_property *const *)left;
    const kwr_property *b = *(const kwr_property *const *)right;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->order < b->order) - (a->order > b->order);
}

static kwr_properties in_order(const kwr_property **items, uint32_t count) {
    if (count) qsort(items, count, sizeof *items, compare_names);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!kept || strcmp(items[kept - 1]->name, items[i]->name) != 0) items[kept++] = items[i];
    return (kwr_properties){items, kept};
}

/* With `defaults` the nodes are bare values under their names. */
static kwr_properties build_each(kwr_loader *loader, kwr_node *first,
                                 const kwr_properties *defaults, bool is_list) {
    const kwr_property **items =
        first ? kwr_load_alloc(loader, kwr_node_count(first), sizeof *items) : NULL;
    uint32_t count = 0;
    for (kwr_node *node = first; items && node && !loader->stopped; node = node->next) {
        if (node->type == KWR_NODE_NULL) continue;
        kwr_property *property =
            defaults ? build_untyped(loader, node, *defaults) : build_typed(loader, node);
        if (!property) break;
        if (is_list) property->name = "";
        property->order = count;
        items[count++] = property;
    }
    return is_list ? (kwr_properties){items, count} : in_order(items, count);
}

kwr_properties kwr_build_members(kwr_loader *loader, kwr_node *first) {
    return build_each(loader, first, NULL, false);
}

/* Turns a bare value into {value}, in place. */
static void wrap(kwr_loader *loader, kwr_node *node) {
    kwr_node *value = kwr_node_create(loader, KWR_NODE_NULL, kwr_node_place(node));
    if (!value) return;
    *value = *node;
    node->type = KWR_NODE_OBJECT;
    node->first = NULL;
    kwr_node_attach(node, "value", value);
}

/* XML gives a class typed members, and JSON bare ones, which is how they are saved. */
static void strip_member_types(kwr_loader *loader, kwr_node *value) {
    kwr_node *members = value->first;
    value->type = KWR_NODE_OBJECT;
    value->first = NULL;
    KWR_EACH_NODE (member, members)
        kwr_node_attach(value, kwr_node_text(loader, member, "name", ""),
                        kwr_node_take(member, "value"));
    kwr_node_reverse(value, false);
}

static void note_own_members(kwr_loader *loader, const kwr_property *property, kwr_properties own) {
    kwr_properties *kept = kwr_load_scratch(loader, 1, sizeof *kept);
    if (!kept) return;
    *kept = own;
    kwr_load_remember(loader, &loader->own_members, kwr_mix((uintptr_t)property), kept);
}

static void fill_class(kwr_loader *loader, kwr_property *property, kwr_node *value) {
    kwr_properties defaults = kwr_class_defaults(loader, property->type_name), own;
    if (value->type == KWR_NODE_ARRAY) {
        own = kwr_build_members(loader, kwr_node_objects(loader, value, NULL));
        strip_member_types(loader, value);
    } else {
        own = build_each(loader, kwr_node_children(kwr_node_object(loader, value, NULL)), &defaults,
                         false);
    }
    property->members = kwr_merge_properties(loader, defaults, own);
    if (defaults.count) note_own_members(loader, property, own);
}

static void fill_list(kwr_loader *loader, kwr_property *property, kwr_node *value) {
    kwr_node *first = kwr_node_items(loader, value, NULL);
    KWR_EACH_NODE (item, first) {
        const kwr_node *type = kwr_node_get(item, "type");
        bool typed =
            type && type->type == KWR_NODE_TEXT && kwr_word_index(TYPE_WORDS, type->text) >= 0;
        bool plain_string = !type && kwr_node_get(item, "value") && !item->first->next;
        if (!typed && !plain_string) wrap(loader, item);
    }
    property->members = build_each(loader, first, NULL, true);
}

static const char *text_of(kwr_loader *loader, const kwr_node *value) {
    if (value->type == KWR_NODE_BOOL) return value->number != 0 ? "true" : "false";
    return kwr_node_text(loader, value, NULL, "");
}

static bool fill_number(kwr_loader *loader, kwr_property *property, kwr_node *value) {
    double number = value->type == KWR_NODE_NUMBER ? value->number : 0;
    bool written = value->type != KWR_NODE_NUMBER && *property->text;
    if (!isfinite(number) || (written && !kwr_parse_number(property->text, &number))) return false;
    bool whole = property->type != KWR_PROPERTY_FLOAT;
    if (whole && (number != floor(number) || fabs(number) > LARGEST_INT)) return false;
    property->integer = whole ? (int64_t)number : 0;
    property->number = kwr_fixed_of(number);
    property->text = kwr_load_text(loader, kwr_print_number(number).text);
    value->type = KWR_NODE_NUMBER;
    value->number = number;
    return true;
}

static bool fill_bool(kwr_property *property, kwr_node *value) {
    int word = kwr_word_index("0 1 false true False True", property->text);
    if (word < 0 && *property->text) return false;
    property->integer = word > 0 && word & 1;
    property->text = property->integer ? "true" : "false";
    value->type = KWR_NODE_BOOL;
    value->number = (double)property->integer;
    return true;
}

static bool fill_color(kwr_property *property) {
    kwr_color color = 0;
    const char *digits = property->text + (property->text[0] == '#');
    if (*property->text && !kwr_parse_hex_color(digits, &color)) return false;
    property->integer = color;
    return true;
}

static void fill_plain(kwr_loader *loader, kwr_property *property, kwr_node *value) {
    bool sound = true;
    property->text = text_of(loader, value);
    switch (property->type) {
    case KWR_PROPERTY_STRING: break;
    case KWR_PROPERTY_FILE: property->text = kwr_node_path(loader, value, NULL); break;
    case KWR_PROPERTY_BOOL: sound = fill_bool(property, value); break;
    case KWR_PROPERTY_COLOR: sound = fill_color(property); break;
    default: sound = fill_number(loader, property, value);
    }
    if (sound) {
        if (*property->type_name) kwr_name_enum_value(loader, property);
        return;
    }
    kwr_load_warn(loader, value, "property \"%s\": \"%s\" is no %s, so it is kept as a string",
                  property->name, property->text, type_words[property->type]);
    property->type = KWR_PROPERTY_STRING;
    value->type = KWR_NODE_TEXT;
    value->text = property->text;
}

static void fill(kwr_loader *loader, kwr_property *property, kwr_node *value) {
    property->text = "";
    bool is_class = property->type == KWR_PROPERTY_CLASS;
    if (!is_class && property->type != KWR_PROPERTY_LIST) {
        fill_plain(loader, property, value);
        return;
    }
    if (kwr_node_is(value, NULL, "")) {
        value->type = KWR_NODE_ARRAY;
        value->first = NULL;
    }
    if (++loader->value_depth > KWR_MAP_MAX_DEPTH) kwr_load_too_deep(loader, value, "properties");
    else if (is_class) fill_class(loader, property, value);
    else fill_list(loader, property, value);
    loader->value_depth--;
}

/* Before Tiled 1.2, JSON had an object of values and another of their types. */
static void update_old_properties(kwr_loader *loader, kwr_node *values, const kwr_node *types) {
    const kwr_node *likely = kwr_node_children(types);
    kwr_node *rest = values->first;
    values->type = KWR_NODE_ARRAY;
    values->first = NULL;
    while (rest) {
        kwr_node *value = rest;
        rest = value->next;
        if (value->type == KWR_NODE_NULL) continue;
        const kwr_node *type = kwr_node_get_near(types, &likely, value->key);
        kwr_node *property = kwr_node_add(loader, values, "", KWR_NODE_OBJECT);
        const char *name = value->key;
        kwr_node_attach(property, "value", value);
        if (type)
            kwr_node_set_text(loader, property, "type", kwr_node_text(loader, type, NULL, ""));
        kwr_node_set_text(loader, property, "name", name);
    }
    kwr_node_reverse(values, false);
}

kwr_properties kwr_build_properties(kwr_loader *loader, kwr_node *node) {
    kwr_node *all = kwr_node_get(node, "properties");
    const kwr_node *types = kwr_node_take(node, "propertytypes");
    if (all && all->type == KWR_NODE_OBJECT) update_old_properties(loader, all, types);
    return kwr_build_members(loader, kwr_node_objects(loader, all, NULL));
}

/* A class within a class has defaults of its own, for the members that `above` does not set. */
static const kwr_property * override(kwr_loader *loader, const kwr_property *below,
                                     const kwr_property *above) {
    const kwr_properties *own = kwr_table_get(&loader->own_members, kwr_mix((uintptr_t)above));
    if (!own || strcmp(below->type_name, above->type_name) != 0) return above;
    kwr_property *merged = kwr_load_alloc(loader, 1, sizeof *merged);
    if (!merged) return above;
    *merged = *above;
    merged->members = kwr_merge_properties(loader, below->members, *own);
    return merged;
}

kwr_properties kwr_merge_properties(kwr_loader *loader, kwr_properties below,
                                    kwr_properties above) {
    if (!below.count || !above.count) return below.count ? below : above;
    loader->inherited += below.count;
    if (loader->inherited > MOST_INHERITED)
        kwr_load_fail(loader, NULL, KWR_ERR_LIMIT,
                      "is past the limit of 8 Mi inherited properties");
    const kwr_property **items =
        loader->stopped ? NULL
                        : kwr_load_alloc(loader, (size_t)below.count + above.count, sizeof *items);
    if (!items) return above;
    uint32_t count = 0, low = 0, high = 0;
    while (low < below.count || high < above.count) {
        int order = low == below.count    ? 1
                    : high == above.count ? -1
                                          : strcmp(below.items[low]->name, above.items[high]->name);
        items[count++] = order < 0 ? below.items[low] : above.items[high++];
        if (order == 0) items[count - 1] = override(loader, below.items[low], items[count - 1]);
        low += order <= 0;
    }
    return (kwr_properties){items, count};
}

kwr_properties kwr_build_class(kwr_loader *loader, kwr_node *node, const char **class_name) {
    *class_name = kwr_node_text(loader, node, "class", "");
    return kwr_merge_properties(loader, kwr_class_defaults(loader, *class_name),
                                kwr_build_properties(loader, node));
}

const char *kwr_build_type(kwr_loader *loader, kwr_node *node) {
    const char *as_class = kwr_node_text(loader, kwr_node_take(node, "class"), NULL, "");
    if (*as_class && !*kwr_node_text(loader, node, "type", ""))
        kwr_node_set_text(loader, node, "type", as_class);
    return kwr_node_text(loader, node, "type", "");
}

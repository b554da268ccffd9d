/* Tiled's XML to a tree, streamed through expat. */
#include "formats/map/tiled/xml_cells.h"

#include <expat.h>
#include <stdlib.h>

#define PIECE (64 << 10)
/* Groups, then properties, which take two elements a level. The rules check each exactly. */
#define DEEPEST (3 * KWR_MAP_MAX_DEPTH + 16)

typedef enum action {
    ROOT,
    MEMBER,   /* An object under the rule's key. */
    ITEM,     /* An object in the array under that key. */
    LAYER,    /* An item of "layers", whose type is that key. */
    LIST,     /* The array under that key, which its children are items of. */
    PROPERTY, /* An item whose text is its value. */
    TEXT,     /* A member whose text is its "text". */
    MARK,     /* That key is true. */
    POINTS,   /* That key holds its points. */
    IMAGE,    /* Its attributes go to its parent. */
    EMBEDDED, /* An image file in base64. */
    DATA,     /* A layer's cells. */
    CHUNK,
    CELL
} action;

typedef struct rule {
    const char *element;
    const char *parents; /* NULL for any that is an object. */
    action action;
    const char *key;
} rule;

static const rule rules[] = {
    {"tile", "data chunk", CELL, ""},
    {"object", "objectgroup", ITEM, "objects"},
    {"property", "properties", PROPERTY, ""},
    {"properties", "property item", LIST, "value"},
    {"properties", NULL, LIST, "properties"},
    {"chunk", "data", CHUNK, ""},
    {"tile", "tileset", ITEM, "tiles"},
    {"item", "property item", PROPERTY, "value"},
    {"map", "file", ROOT, ""},
    {"tileset", "file", ROOT, ""},
    {"template", "file", ROOT, ""},
    {"objecttypes", "file", ROOT, ""},
    {"objecttype", "objecttypes", ITEM, "types"},
    {"property", "objecttype", ITEM, "properties"},
    {"tileset", "map", ITEM, "tilesets"},
    {"tileset", "template", MEMBER, "tileset"},
    {"object", "template", MEMBER, "object"},
    {"layer", "map group", LAYER, "tilelayer"},
    {"objectgroup", "map group", LAYER, "objectgroup"},
    {"imagelayer", "map group", LAYER, "imagelayer"},
    {"group", "map group", LAYER, "group"},
    {"data", "layer", DATA, ""},
    {"data", "image", EMBEDDED, ""},
    {"image", "tileset tile imagelayer object", IMAGE, ""},
    {"point", "object", MARK, "point"},
    {"ellipse", "object", MARK, "ellipse"},
    {"capsule", "object", MARK, "capsule"},
    {"polygon", "object", POINTS, "polygon"},
    {"polyline", "object", POINTS, "polyline"},
    {"text", "object", TEXT, "text"},
    {"objectgroup", "tile", MEMBER, "objectgroup"},
    {"animation", "tile", LIST, "animation"},
    {"frame", "animation", ITEM, ""},
    {"tileoffset", "tileset", MEMBER, "tileoffset"},
    {"grid", "tileset", MEMBER, "grid"},
    {"transformations", "tileset", MEMBER, "transformations"},
    {"terraintypes", "tileset", LIST, "terrains"},
    {"terrain", "terraintypes", ITEM, ""},
    {"wangsets", "tileset", LIST, "wangsets"},
    {"wangset", "wangsets", ITEM, ""},
    {"wangcolor", "wangset", ITEM, "colors"},
    {"wangedgecolor", "wangset", ITEM, "edgecolors"},
    {"wangcornercolor", "wangset", ITEM, "cornercolors"},
    {"wangtile", "wangset", ITEM, "wangtiles"},
    {"editorsettings", "map tileset", MEMBER, "editorsettings"},
    {"chunksize", "editorsettings", MEMBER, "chunksize"},
    {"export", "editorsettings", MEMBER, "export"},
};

typedef struct frame {
    const rule *rule;
    kwr_node *node;
} frame;

typedef struct xml_reader {
    kwr_loader *loader;
    XML_Parser parser;
    kwr_node *root;
    frame frames[DEEPEST];
    uint32_t depth, skipped_depth;
    KWR_ARRAY(char) text;
    kwr_xml_cells cells;
} xml_reader;

static kwr_node here(const xml_reader *x) {
    return (kwr_node){.key = "",
                      .line = (uint32_t)XML_GetCurrentLineNumber(x->parser),
                      .column = (XML_GetCurrentColumnNumber(x->parser) + 1) & 0xfffffffU};
}

static const char *attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (strcmp(*attributes, name) == 0) return attributes[1];
    return NULL;
}

static void add_text(xml_reader *x, kwr_node *node, const char *key, const char *text) {
    kwr_node *field = kwr_node_add(x->loader, node, key, KWR_NODE_TEXT);
    if (field) field->text = kwr_load_text(x->loader, text);
}

static void add_number(xml_reader *x, kwr_node *node, const char *key, kwr_node_type type,
                       double number) {
    kwr_node *field = kwr_node_add(x->loader, node, key, type);
    if (field) field->number = number;
}

/* "1,,0,2", with `blank` for a gap. Text that is no such list is left for the rules to refuse. */
static void add_numbers(xml_reader *x, kwr_node *node, const char *key, const char *text,
                        double blank) {
    if (text[strspn(text, "0123456789,- ")]) {
        add_text(x, node, key, text);
        return;
    }
    kwr_node *list = kwr_node_add(x->loader, node, key, KWR_NODE_ARRAY);
    for (const char *at = text; at; at = strchr(at, ',') ? strchr(at, ',') + 1 : NULL) {
        double number = 0;
        add_number(x, list, "", KWR_NODE_NUMBER, kwr_scan_number(at, &number) ? number : blank);
    }
}

/* Before Tiled 1.5 it was one number, with four bits for each colour. */
static void add_wang_id(xml_reader *x, kwr_node *node, const char *text) {
    if (strchr(text, ',')) {
        add_numbers(x, node, "wangid", text, 0);
        return;
    }
    char *end = NULL;
    unsigned long long id = strtoull(text, &end, text[0] && (text[1] | 32) == 'x' ? 16 : 10);
    kwr_node *list = *end ? NULL : kwr_node_add(x->loader, node, "wangid", KWR_NODE_ARRAY);
    if (*end) add_text(x, node, "wangid", text);
    for (int i = 0; i < 8; i++)
        add_number(x, list, "", KWR_NODE_NUMBER, (double)(id >> 4 * i & 15));
}

static void add_attribute(xml_reader *x, kwr_node *node, const char *name, const char *value) {
    kwr_field_type type = kwr_tiled_field(name);
    const char *key = kwr_load_text(x->loader, name);
    bool plain = type == KWR_FIELD_NUMBER || type == KWR_FIELD_FLAG;
    int flag = type == KWR_FIELD_FLAG ? kwr_word_index("0 1 false true", value) : -1;
    double number = 0;
    if ((plain && !*value) || !strncmp(name, "xmlns", 5) || !strncmp(name, "xsi:", 4)) return;
    if (flag >= 0) add_number(x, node, key, KWR_NODE_BOOL, flag & 1);
    else if (plain && kwr_parse_number(value, &number))
        add_number(x, node, key, KWR_NODE_NUMBER, number);
    else if (strcmp(name, "terrain") == 0) add_numbers(x, node, key, value, -1);
    else if (strcmp(name, "wangid") == 0) add_wang_id(x, node, value);
    else add_text(x, node, key, value);
}

static kwr_node *make_object(xml_reader *x, const char **attributes) {
    kwr_node place = here(x);
    kwr_node *node = kwr_node_create(x->loader, KWR_NODE_OBJECT, kwr_node_place(&place));
    for (; *attributes; attributes += 2) add_attribute(x, node, attributes[0], attributes[1]);
    return node;
}

static kwr_node *add_item(xml_reader *x, kwr_node *parent, const char *key,
                          const char **attributes) {
    kwr_node *item = make_object(x, attributes);
    if (*key) parent = kwr_node_ensure(x->loader, parent, key, KWR_NODE_ARRAY);
    kwr_node_attach(parent, "", item);
    return item;
}

static void add_points(xml_reader *x, kwr_node *object, const char *key, const char *text) {
    kwr_node *list = kwr_node_ensure(x->loader, object, key, KWR_NODE_ARRAY);
    while (text && text[strspn(text, " ")] && !x->loader->stopped) {
        double across = 0, down = 0;
        const char *comma = kwr_scan_number(text, &across);
        text = comma && *comma == ',' ? kwr_scan_number(comma + 1, &down) : NULL;
        if (!text || (*text && *text != ' ')) {
            kwr_node place = here(x);
            kwr_load_error(x->loader, &place, "a %s's points must be like \"0,0 1.5,2\"", key);
            return;
        }
        kwr_node *point = kwr_node_add(x->loader, list, "", KWR_NODE_OBJECT);
        add_number(x, point, "x", KWR_NODE_NUMBER, across);
        add_number(x, point, "y", KWR_NODE_NUMBER, down);
    }
}

static void add_image(xml_reader *x, kwr_node *owner, const char **attributes) {
    static const char *const keys[] = {"image", "imagewidth", "imageheight", "transparentcolor"};
    kwr_node *image = make_object(x, attributes);
    for (kwr_node *field; (field = kwr_node_children(image));) {
        image->first = field->next;
        int index = kwr_word_index("source width height trans", field->key);
        if (index >= 0) kwr_node_attach(owner, keys[index], field);
    }
}

static void open_data(xml_reader *x, kwr_node *layer, const char **attributes) {
    for (; *attributes; attributes += 2) add_attribute(x, layer, attributes[0], attributes[1]);
    kwr_xml_cells_open(&x->cells, x->root, layer);
}

/* Gives the node that the element's children go to. */
static kwr_node *apply(xml_reader *x, const rule *found, kwr_node *parent,
                       const char **attributes) {
    kwr_node *node = parent;
    switch (found->action) {
    case ROOT:
        x->root = node = make_object(x, attributes);
        kwr_node_set_text(x->loader, node, "type", found->element);
        break;
    case MEMBER:
    case TEXT:
        kwr_node_take(parent, found->key);
        kwr_node_attach(parent, found->key, node = make_object(x, attributes));
        break;
    case ITEM:
    case PROPERTY: node = add_item(x, parent, found->key, attributes); break;
    case LAYER:
        node = add_item(x, parent, "layers", attributes);
        kwr_node_set_text(x->loader, node, "type", found->key);
        break;
    case LIST: node = kwr_node_ensure(x->loader, parent, found->key, KWR_NODE_ARRAY); break;
    case MARK: kwr_node_set_flag(x->loader, parent, found->key, true); break;
    case POINTS: add_points(x, parent, found->key, attribute(attributes, "points")); break;
    case IMAGE: add_image(x, parent, attributes); break;
    case DATA: open_data(x, parent, attributes); break;
    case CHUNK:
        kwr_xml_cells_chunk(&x->cells, here(x),
                            (const char *[]){attribute(attributes, "x"), attribute(attributes, "y"),
                                             attribute(attributes, "width"),
                                             attribute(attributes, "height")});
        break;
    case CELL: kwr_xml_cells_put(&x->cells, here(x), attribute(attributes, "gid")); break;
    case EMBEDDED: break;
    }
    return node;
}

static const rule *find_rule(const frame *outer, const char *element) {
    if (outer && outer->rule->action == EMBEDDED) return NULL;
    bool in_object = outer && outer->rule->action <= LAYER;
    for (const rule *r = rules; r < rules + KWR_COUNT(rules); r++)
        if (strcmp(r->element, element) == 0 &&
            (r->parents ? kwr_word_index(r->parents, outer ? outer->rule->element : "file") >= 0
                        : in_object))
            return r;
    return NULL;
}

static void start_element(void *user, const char *element, const char **attributes) {
    xml_reader *x = user;
    if (x->loader->stopped) return;
    const frame *outer = x->depth ? &x->frames[x->depth - 1] : NULL;
    const rule *found = x->skipped_depth ? NULL : find_rule(outer, element);
    if (x->depth == DEEPEST || x->skipped_depth == KWR_MAP_MAX_DEPTH) {
        kwr_node place = here(x);
        kwr_load_too_deep(x->loader, &place, "elements");
    } else if (found) {
        x->text.count = 0;
        x->frames[x->depth++] =
            (frame){found, apply(x, found, outer ? outer->node : NULL, attributes)};
    } else if (x->skipped_depth++ == 0) {
        kwr_node place = here(x);
        if (outer) kwr_load_skip(x->loader, &place, "element", element);
        else kwr_load_error(x->loader, &place, "<%s> is not the start of a Tiled file", element);
    }
}

static void collect(xml_reader *x, const char *text, size_t length) {
    if (!kwr_load_allocated(x->loader, KWR_RESERVE(x->loader->engine, x->text, length + 1))) return;
    memcpy(x->text.items + x->text.count, text, length);
    x->text.count += (uint32_t)length;
    x->text.items[x->text.count] = '\0';
}

static void hear_text(void *user, const char *text, int length) {
    xml_reader *x = user;
    if (x->loader->stopped || x->skipped_depth || !x->depth) return;
    action inside = x->frames[x->depth - 1].rule->action;
    if (inside == DATA || inside == CHUNK) {
        kwr_xml_cells_feed(&x->cells, text, (size_t)length);
        return;
    }
    static const char url[] = "data:;base64,";
    if (inside == EMBEDDED && !x->text.count) collect(x, url, sizeof url - 1);
    if (inside == EMBEDDED || inside == PROPERTY || inside == TEXT)
        collect(x, text, (size_t)length);
}

static void end_element(void *user, const char *element) {
    (void)element;
    xml_reader *x = user;
    if (x->loader->stopped) return;
    if (x->skipped_depth) {
        x->skipped_depth--;
        return;
    }
    frame done = x->frames[--x->depth];
    action was = done.rule->action;
    const char *key = was == TEXT ? "text" : was == PROPERTY ? "value" : "image";
    if (was == DATA || was == CHUNK) kwr_xml_cells_end(&x->cells);
    bool has_members =
        kwr_node_is(done.node, "type", "class") || kwr_node_is(done.node, "type", "list");
    if (x->text.count && !kwr_node_get(done.node, key) && !has_members)
        add_text(x, done.node, key, x->text.items);
    x->text.count = 0;
}

static bool parsed(xml_reader *x, enum XML_Status status) {
    if (status == XML_STATUS_OK) return !x->loader->stopped;
    enum XML_Error error = XML_GetErrorCode(x->parser);
    bool cut = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN ||
               error == XML_ERROR_PARTIAL_CHAR || error == XML_ERROR_UNCLOSED_CDATA_SECTION;
    kwr_node place = here(x);
    kwr_load_fail(x->loader, &place, error == XML_ERROR_NO_MEMORY ? KWR_ERR_MEMORY : KWR_ERR_FORMAT,
                  "not valid XML: %s",
                  cut ? "it ends too soon, as if cut off" : XML_ErrorString(error));
    return false;
}

static bool parse_rest(xml_reader *x, kwr_file *file) {
    for (size_t got = PIECE; got;) {
        void *buffer = XML_GetBuffer(x->parser, PIECE);
        if (!buffer) return parsed(x, XML_STATUS_ERROR);
        if (!kwr_load_try(x->loader, NULL, kwr_file_read(file, buffer, PIECE, &got)) ||
            !parsed(x, XML_ParseBuffer(x->parser, (int)got, got == 0)))
            return false;
    }
    return true;
}

kwr_node *kwr_read_xml(kwr_loader *loader, kwr_file *file, const char *start, size_t length) {
    xml_reader x = {.loader = loader, .parser = XML_ParserCreate(NULL), .cells.loader = loader};
    if (!x.parser) {
        kwr_load_fail(loader, NULL, KWR_ERR_MEMORY, "out of memory for reading XML");
        return NULL;
    }
    XML_SetUserData(x.parser, &x);
    XML_SetElementHandler(x.parser, start_element, end_element);
    XML_SetCharacterDataHandler(x.parser, hear_text);
    bool whole = parsed(&x, XML_Parse(x.parser, start, (int)length, false)) && parse_rest(&x, file);
    XML_ParserFree(x.parser);
    kwr_xml_cells_finish(&x.cells, whole);
    kwr_free(loader->engine, x.text.items);
    if (whole) kwr_node_reverse(x.root, true);
    return whole ? x.root : NULL;
}

#include "formats/map/tree/loader.h"

#include "base/text.h"

#include <math.h>

#define LAST_COLUMN 0xfffffffU

kwr_node *kwr_node_create(kwr_loader *loader, kwr_node_type type, kwr_text_place place) {
    kwr_node *node = kwr_arena_alloc(loader->engine, loader->nodes, 1, sizeof *node);
    if (!kwr_load_allocated(loader, node)) return NULL;
    node->key = "";
    node->type = type & 15U;
    node->line = place.line;
    node->column = place.column & LAST_COLUMN;
    return node;
}

kwr_text_place kwr_node_place(const kwr_node *node) {
    return node ? (kwr_text_place){node->line, node->column} : (kwr_text_place){0};
}

void kwr_node_attach(kwr_node *parent, const char *key, kwr_node *child) {
    if (!parent || !child) return;
    child->key = key;
    child->next = parent->first;
    parent->first = child;
}

kwr_node *kwr_node_add(kwr_loader *loader, kwr_node *parent, const char *key, kwr_node_type type) {
    kwr_node *child = parent ? kwr_node_create(loader, type, kwr_node_place(parent)) : NULL;
    kwr_node_attach(parent, key, child);
    return child;
}

kwr_node *kwr_node_children(const kwr_node *node) {
    bool has = node && (node->type == KWR_NODE_ARRAY || node->type == KWR_NODE_OBJECT);
    return has ? node->first : NULL;
}

void kwr_node_reverse(kwr_node *node, bool deep) {
    kwr_node *rest = kwr_node_children(node);
    if (rest) node->first = NULL;
    while (rest) {
        kwr_node *child = rest;
        rest = child->next;
        kwr_node_attach(node, child->key, child);
        if (deep) kwr_node_reverse(child, true);
    }
}

static kwr_node *find(const kwr_node *node, const char *key) {
    if (!node || node->type != KWR_NODE_OBJECT) return NULL;
    KWR_EACH_NODE (child, node->first)
        if (child->key[0] == key[0] && strcmp(child->key, key) == 0) return child;
    return NULL;
}

kwr_node *kwr_node_get(const kwr_node *node, const char *key) {
    kwr_node *found = key ? find(node, key) : (kwr_node *)(uintptr_t)node;
    return found && found->type != KWR_NODE_NULL ? found : NULL;
}

const kwr_node *kwr_node_get_near(const kwr_node *node, const kwr_node **likely, const char *key) {
    const kwr_node *found = *likely && strcmp((*likely)->key, key) == 0 ? *likely : find(node, key);
    if (found) *likely = found->next;
    return found;
}

kwr_node *kwr_node_ensure(kwr_loader *loader, kwr_node *parent, const char *key,
                          kwr_node_type type) {
    kwr_node *child = find(parent, key);
    if (!child) return kwr_node_add(loader, parent, key, type);
    if (child->type != type) child->first = NULL;
    child->type = type & 15U;
    return child;
}

void kwr_node_set_text(kwr_loader *loader, kwr_node *parent, const char *key, const char *text) {
    kwr_node *child = kwr_node_ensure(loader, parent, key, KWR_NODE_TEXT);
    if (child) child->text = text;
}

void kwr_node_set_number(kwr_loader *loader, kwr_node *parent, const char *key, double number) {
    kwr_node *child = kwr_node_ensure(loader, parent, key, KWR_NODE_NUMBER);
    if (child) child->number = number;
}

void kwr_node_set_flag(kwr_loader *loader, kwr_node *parent, const char *key, bool flag) {
    kwr_node *child = kwr_node_ensure(loader, parent, key, KWR_NODE_BOOL);
    if (child) child->number = flag;
}

kwr_node *kwr_node_take(kwr_node *parent, const char *key) {
    kwr_node *child = find(parent, key);
    if (!child) return NULL;
    kwr_node **link = &parent->first;
    while (*link != child) link = &(*link)->next;
    *link = child->next;
    child->next = NULL;
    return child;
}

uint32_t kwr_node_count(const kwr_node *first) {
    uint32_t count = 0;
    for (; first; first = first->next) count++;
    return count;
}

bool kwr_node_is(const kwr_node *node, const char *key, const char *text) {
    const kwr_node *field = kwr_node_get(node, key);
    return field && field->type == KWR_NODE_TEXT && strcmp(field->text, text) == 0;
}

static void wrong(kwr_loader *loader, const kwr_node *field, const char *wanted) {
    const char *name = *field->key ? field->key : "this item";
    if (field->type == KWR_NODE_TEXT)
        kwr_load_error(loader, field, "%s must be %s, not \"%.*s\"", name, wanted, 40, field->text);
    else if (field->type == KWR_NODE_NUMBER && isfinite(field->number))
        kwr_load_error(loader, field, "%s must be %s, not %s", name, wanted,
                       kwr_print_number(field->number).text);
    else kwr_load_error(loader, field, "%s must be %s", name, wanted);
}

static kwr_node *of_type(kwr_loader *loader, const kwr_node *node, const char *key,
                         kwr_node_type type, const char *wanted) {
    kwr_node *field = kwr_node_get(node, key);
    if (!field || field->type == type) return field;
    wrong(loader, field, wanted);
    return NULL;
}

kwr_node *kwr_node_object(kwr_loader *loader, const kwr_node *node, const char *key) {
    return of_type(loader, node, key, KWR_NODE_OBJECT, "an object");
}

kwr_node *kwr_node_items(kwr_loader *loader, const kwr_node *node, const char *key) {
    return kwr_node_children(of_type(loader, node, key, KWR_NODE_ARRAY, "an array"));
}

kwr_node *kwr_node_objects(kwr_loader *loader, const kwr_node *node, const char *key) {
    kwr_node *first = kwr_node_items(loader, node, key);
    KWR_EACH_NODE (item, first) {
        if (item->type == KWR_NODE_OBJECT) continue;
        wrong(loader, item, "an object");
        return NULL;
    }
    return first;
}

const char *kwr_node_text(kwr_loader *loader, const kwr_node *node, const char *key,
                          const char *fallback) {
    const kwr_node *field = kwr_node_get(node, key);
    if (field && field->type == KWR_NODE_PATH) return field->text;
    /* Other tools write a name like 1 as a number, and Tiled takes it. */
    if (field && field->type == KWR_NODE_NUMBER)
        return kwr_load_text(loader, kwr_print_number(field->number).text);
    field = of_type(loader, field, NULL, KWR_NODE_TEXT, "text");
    return field ? field->text : fallback;
}

const char *kwr_node_path(kwr_loader *loader, kwr_node *node, const char *key) {
    kwr_node *field = kwr_node_get(node, key);
    const char *written = kwr_node_text(loader, field, NULL, "");
    if (!field || !*written || field->type == KWR_NODE_PATH || strstr(written, "://"))
        return written;
    kwr_path path;
    if (!kwr_load_try(loader, field, kwr_path_beside(loader->engine, loader->path, written, &path)))
        return "";
    field->type = KWR_NODE_PATH;
    return field->text = kwr_load_text(loader, *path.text ? path.text : ".");
}

bool kwr_node_flag(kwr_loader *loader, const kwr_node *node, const char *key, bool fallback) {
    const kwr_node *field = kwr_node_get(node, key);
    if (!field) return fallback;
    if (field->type == KWR_NODE_BOOL || field->type == KWR_NODE_NUMBER) return field->number != 0;
    int word = field->type == KWR_NODE_TEXT ? kwr_word_index("0 1 false true", field->text) : -1;
    if (word >= 0) return word & 1;
    wrong(loader, field, "true or false");
    return fallback;
}

static bool as_number(const kwr_node *field, double *out) {
    if (field->type == KWR_NODE_TEXT) return kwr_parse_number(field->text, out);
    if (field->type != KWR_NODE_NUMBER) return false;
    *out = field->number;
    return true;
}

double kwr_node_number(kwr_loader *loader, const kwr_node *node, const char *key, double limit,
                       double fallback) {
    const kwr_node *field = kwr_node_get(node, key);
    double number = fallback;
    if (!field) return fallback;
    if (!as_number(field, &number)) {
        bool comma = field->type == KWR_NODE_TEXT && strchr(field->text, ',');
        wrong(loader, field, comma ? "a number with a decimal point and no comma" : "a number");
        return fallback;
    }
    if (fabs(number) <= limit) return number;
    char wanted[96];
    kwr_number_text most = kwr_print_number(limit);
    kwr_format_text(wanted, sizeof wanted, "from -%s to %s", most.text, most.text);
    wrong(loader, field, wanted);
    return fallback;
}

int64_t kwr_node_integer(kwr_loader *loader, const kwr_node *node, const char *key, int64_t low,
                         int64_t high, int64_t fallback) {
    const kwr_node *field = kwr_node_get(node, key);
    double number = 0;
    if (!field) return fallback;
    if (as_number(field, &number) && number >= (double)low && number <= (double)high &&
        number == floor(number))
        return (int64_t)number;
    char wanted[96];
    kwr_format_text(wanted, sizeof wanted, "a whole number from %lld to %lld", (long long)low,
                    (long long)high);
    wrong(loader, field, wanted);
    return fallback;
}

int32_t kwr_node_int(kwr_loader *loader, const kwr_node *node, const char *key, int32_t low,
                     int32_t high, int32_t fallback) {
    return (int32_t)kwr_node_integer(loader, node, key, low, high, fallback);
}

int kwr_node_choice(kwr_loader *loader, const kwr_node *node, const char *key, const char *words,
                    int fallback) {
    const char *word = kwr_node_text(loader, node, key, "");
    int index = kwr_word_index(words, word);
    if (index < 0 && *word)
        kwr_load_warn(loader, kwr_node_get(node, key), "the unknown %s \"%s\" is ignored", key,
                      word);
    return index < 0 ? fallback : index;
}

kwr_color kwr_node_color(kwr_loader *loader, const kwr_node *node, const char *key,
                         kwr_color fallback) {
    const char *text = kwr_node_text(loader, node, key, "");
    kwr_color color = fallback;
    if (*text && (*text != '#' || !kwr_parse_hex_color(text + 1, &color)))
        kwr_load_warn(loader, kwr_node_get(node, key),
                      "the colour \"%s\" is ignored: it is not #RRGGBB or #AARRGGBB", text);
    return color;
}

bool kwr_node_require(kwr_loader *loader, const kwr_node *node, const char *key) {
    if (kwr_node_get(node, key)) return true;
    kwr_load_error(loader, node, "%s is missing", key);
    return false;
}

/* What a map file says, whatever its format: a tree in the shape of Tiled's JSON. Each reader makes
 * one, and one set of rules turns it into a map. The rules also bring old forms up to date in
 * place, so that saving is little more than printing the tree. */
#ifndef KWR_FORMATS_MAP_TREE_H
#define KWR_FORMATS_MAP_TREE_H

#include "formats/json.h"

typedef struct kwr_loader kwr_loader;
typedef struct kwr_cell_data kwr_cell_data;
typedef struct kwr_node kwr_node;

typedef enum kwr_node_type {
    KWR_NODE_NULL,
    KWR_NODE_BOOL,
    KWR_NODE_NUMBER,
    KWR_NODE_TEXT,
    KWR_NODE_PATH, /* Text that was made ready to be opened. */
    KWR_NODE_ARRAY,
    KWR_NODE_OBJECT,
    KWR_NODE_UNREAD, /* A layer's cells in JSON, until it is known how to read them. */
    KWR_NODE_CELLS,
    KWR_NODE_MADE /* An object that the reader has made already. */
} kwr_node_type;

struct kwr_node {
    const char *key; /* "" in an array. */
    kwr_node *next;
    union {
        double number; /* Also of a bool. */
        const char *text;
        kwr_node *first;
        const cJSON *unread;
        kwr_cell_data *cells;
        kwr_id made;
    };
    uint32_t line; /* Zero if it has no place. */
    unsigned column : 28, type : 4;
};

#define KWR_EACH_NODE(item, first_item) for (kwr_node *item = (first_item); item; item = item->next)

/* Building. All of these do nothing with a NULL node, which is what running out of memory gives.
 * Keys and texts must last as long as the map: see kwr_load_text. */

kwr_node *kwr_node_create(kwr_loader *loader, kwr_node_type type, kwr_text_place place);
/* Puts a child first, at its parent's place. */
kwr_node *kwr_node_add(kwr_loader *loader, kwr_node *parent, const char *key, kwr_node_type type);
void kwr_node_attach(kwr_node *parent, const char *key, kwr_node *child);
/* Adding leaves children last to first. This turns one node's round, or those of a whole tree. */
void kwr_node_reverse(kwr_node *node, bool deep);
/* The child with that key, which is added if there is none. */
kwr_node *kwr_node_ensure(kwr_loader *loader, kwr_node *parent, const char *key,
                          kwr_node_type type);
void kwr_node_set_text(kwr_loader *loader, kwr_node *parent, const char *key, const char *text);
void kwr_node_set_number(kwr_loader *loader, kwr_node *parent, const char *key, double number);
void kwr_node_set_flag(kwr_loader *loader, kwr_node *parent, const char *key, bool flag);
/* Unlinks the child with that key. */
kwr_node *kwr_node_take(kwr_node *parent, const char *key);

/* Reading. A field that is absent or null gives the fallback. One of the wrong type or range does
 * too, and is reported. A NULL key reads the node itself. */

kwr_node *kwr_node_get(const kwr_node *node, const char *key);
/* The same, quickly where keys are asked for in their order. `likely` starts at the first. */
const kwr_node *kwr_node_get_near(const kwr_node *node, const kwr_node **likely, const char *key);
bool kwr_node_is(const kwr_node *node, const char *key, const char *text);
kwr_text_place kwr_node_place(const kwr_node *node);
/* Of an array or an object; otherwise NULL. */
kwr_node *kwr_node_children(const kwr_node *node);
uint32_t kwr_node_count(const kwr_node *first);
kwr_node *kwr_node_object(kwr_loader *loader, const kwr_node *node, const char *key);
/* The first item of an array, and of an array of objects. */
kwr_node *kwr_node_items(kwr_loader *loader, const kwr_node *node, const char *key);
kwr_node *kwr_node_objects(kwr_loader *loader, const kwr_node *node, const char *key);
const char *kwr_node_text(kwr_loader *loader, const kwr_node *node, const char *key,
                          const char *fallback);
/* From the file being read; "" if absent. It marks the node, so that saving can redirect it. */
const char *kwr_node_path(kwr_loader *loader, kwr_node *node, const char *key);
bool kwr_node_flag(kwr_loader *loader, const kwr_node *node, const char *key, bool fallback);
/* At most `limit` from zero. */
double kwr_node_number(kwr_loader *loader, const kwr_node *node, const char *key, double limit,
                       double fallback);
int64_t kwr_node_integer(kwr_loader *loader, const kwr_node *node, const char *key, int64_t low,
                         int64_t high, int64_t fallback);
int32_t kwr_node_int(kwr_loader *loader, const kwr_node *node, const char *key, int32_t low,
                     int32_t high, int32_t fallback);
/* The index of its word in "one two three". Another word is a warning. */
int kwr_node_choice(kwr_loader *loader, const kwr_node *node, const char *key, const char *words,
                    int fallback);
/* Text that is not a colour is a warning. */
kwr_color kwr_node_color(kwr_loader *loader, const kwr_node *node, const char *key,
                         kwr_color fallback);
/* Reports the field if it is absent. */
bool kwr_node_require(kwr_loader *loader, const kwr_node *node, const char *key);

#endif

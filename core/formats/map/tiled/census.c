/* Adds up the cells that a map declares without storing any, so that a map past the limit is
 * refused before its first layers have filled the memory. Faults are left to the readers. */
#include "formats/map/tiled/census.h"

#include <expat.h>

#define PIECE (64 << 10)

typedef struct size {
    double width, height;
} size;

static void check_total(kwr_loader *loader, double cells) {
    if (cells > KWR_MAP_MAX_CELLS)
        kwr_load_fail(loader, NULL, KWR_ERR_LIMIT,
                      "its layers together are past the limit of 64 Mi (67,108,864) stored cells");
}

static double area_of(size area) {
    return area.width > 0 && area.height > 0 ? area.width * area.height : 0;
}

typedef struct xml_census {
    size map, layer;
    double cells, if_filled; /* The latter are those of a <data> that has been empty so far. */
} xml_census;

static size size_in(const char **attributes, size fallback) {
    for (; *attributes; attributes += 2) {
        if (strcmp(*attributes, "width") == 0) kwr_parse_number(attributes[1], &fallback.width);
        if (strcmp(*attributes, "height") == 0) kwr_parse_number(attributes[1], &fallback.height);
    }
    return fallback;
}

static void start_element(void *user, const char *element, const char **attributes) {
    xml_census *census = user;
    if (strcmp(element, "map") == 0) census->map = size_in(attributes, (size){0});
    if (strcmp(element, "layer") == 0) census->layer = size_in(attributes, census->map);
    if (strcmp(element, "chunk") == 0) census->cells += area_of(size_in(attributes, (size){0}));
    if (strcmp(element, "tile") == 0) census->cells += census->if_filled;
    census->if_filled = strcmp(element, "data") == 0 ? area_of(census->layer) : 0;
}

static void end_element(void *user, const char *element) {
    xml_census *census = user;
    if (strcmp(element, "layer") == 0) census->layer = (size){0};
    census->if_filled = 0;
}

static void hear_text(void *user, const char *text, int length) {
    xml_census *census = user;
    for (int i = 0; i < length && census->if_filled > 0; i++) {
        if ((uint8_t)text[i] <= ' ') continue;
        census->cells += census->if_filled;
        census->if_filled = 0;
    }
}

void kwr_census_of_xml(kwr_loader *loader) {
    xml_census census = {0};
    kwr_file file;
    if (!kwr_load_try(loader, NULL, kwr_file_open(loader->engine, loader->path, &file))) return;
    XML_Parser parser = XML_ParserCreate(NULL);
    if (parser) {
        XML_SetUserData(parser, &census);
        XML_SetElementHandler(parser, start_element, end_element);
        XML_SetCharacterDataHandler(parser, hear_text);
    }
    for (size_t got = PIECE; parser && got && census.cells <= KWR_MAP_MAX_CELLS;) {
        void *buffer = XML_GetBuffer(parser, PIECE);
        if (!buffer || kwr_file_read(&file, buffer, PIECE, &got) != KWR_OK ||
            XML_ParseBuffer(parser, (int)got, got == 0) != XML_STATUS_OK)
            break;
    }
    XML_ParserFree(parser);
    kwr_file_close(&file);
    check_total(loader, census.cells);
}

static size size_of_node(const kwr_node *node, size fallback) {
    const kwr_node *width = kwr_node_get(node, "width"), *height = kwr_node_get(node, "height");
    if (width && width->type == KWR_NODE_NUMBER) fallback.width = width->number;
    if (height && height->type == KWR_NODE_NUMBER) fallback.height = height->number;
    return fallback;
}

static double cells_within(const kwr_node *node, size fallback) {
    const kwr_node *data = kwr_node_get(node, "data");
    kwr_node *chunks = kwr_node_children(kwr_node_get(node, "chunks"));
    bool filled = !chunks && data && data->type == KWR_NODE_UNREAD;
    double cells = filled ? area_of(size_of_node(node, fallback)) : 0;
    KWR_EACH_NODE (chunk, chunks) cells += cells_within(chunk, (size){0});
    KWR_EACH_NODE (layer, kwr_node_children(kwr_node_get(node, "layers")))
        cells += cells_within(layer, fallback);
    return cells;
}

void kwr_census_of_json(kwr_loader *loader, const kwr_node *map) {
    check_total(loader, cells_within(map, size_of_node(map, (size){0})));
}

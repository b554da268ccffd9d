/* The <data> of layers in XML. Plain cells are read as they come. Compressed ones wait for the end,
 * so that a small file that is past the limit of cells is refused before its first layers have
 * filled the memory. */
#ifndef KWR_FORMATS_MAP_XML_CELLS_H
#define KWR_FORMATS_MAP_XML_CELLS_H

#include "formats/map/cells/cells.h"

typedef struct kwr_packed_area {
    kwr_node *layer;
    kwr_text_place place;
    double box[4]; /* Of a chunk. */
    bool is_chunk;
    uint32_t start; /* Of its text. */
} kwr_packed_area;

typedef struct kwr_xml_cells {
    kwr_loader *loader;
    const kwr_node *root;
    bool begun, listed;              /* The latter by <tile> elements, which may stop short. */
    kwr_node chunk, chunk_fields[4]; /* A big map has many thousands, so these are not kept. */
    kwr_node *packed_layer;          /* The one at hand, if it is compressed. */
    KWR_ARRAY(kwr_packed_area) packed;
    KWR_ARRAY(char) packed_text;
    double packed_cells;
} kwr_xml_cells;

void kwr_xml_cells_open(kwr_xml_cells *x, const kwr_node *root, kwr_node *layer);
/* `place` is a node with nothing but that. `box` is x, y, width and height, or NULL for each. */
void kwr_xml_cells_chunk(kwr_xml_cells *x, kwr_node place, const char *box[4]);
void kwr_xml_cells_put(kwr_xml_cells *x, kwr_node place, const char *gid);
void kwr_xml_cells_feed(kwr_xml_cells *x, const char *text, size_t length);
/* Of a <chunk> or a <data>. */
void kwr_xml_cells_end(kwr_xml_cells *x);
/* Reads those that waited, if the file was `whole`, and frees all. */
void kwr_xml_cells_finish(kwr_xml_cells *x, bool whole);

#endif

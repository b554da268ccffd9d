#include "formats/map/tiled/xml_cells.h"

#include <math.h>

void kwr_xml_cells_open(kwr_xml_cells *x, const kwr_node *root, kwr_node *layer) {
    x->root = root;
    x->begun = x->listed = false;
    bool packed = kwr_node_is(layer, "encoding", "base64") &&
                  *kwr_node_text(x->loader, layer, "compression", "");
    x->packed_layer = packed ? layer : NULL;
    if (!packed) kwr_cell_data_open(x->loader, layer);
}

static const char *const chunk_keys[] = {"x", "y", "width", "height"};

static void put_off(kwr_xml_cells *x, const kwr_node *chunk) {
    kwr_loader *loader = x->loader;
    kwr_packed_area area = {x->packed_layer, kwr_node_place(chunk), .is_chunk = chunk,
                            .start = x->packed_text.count};
    const kwr_node *sized = chunk ? chunk : x->packed_layer;
    for (int i = chunk ? 0 : 2; i < 4; i++) {
        const char *key = chunk_keys[i];
        if (chunk && i >= 2) kwr_node_require(loader, chunk, key);
        area.box[i] = kwr_node_number(loader, chunk || kwr_node_get(sized, key) ? sized : x->root,
                                      key, HUGE_VAL, 0);
    }
    x->packed_cells += fmax(area.box[2], 0) * fmax(area.box[3], 0);
    if (x->packed.count) kwr_check_cell_total(loader, x->packed_cells);
    if (kwr_load_allocated(loader, KWR_RESERVE(loader->engine, x->packed, 1)))
        x->packed.items[x->packed.count++] = area;
}

static void begin_area(kwr_xml_cells *x, const kwr_node *chunk) {
    if (x->packed_layer) put_off(x, chunk);
    else kwr_cell_data_begin(x->loader, x->root, chunk);
    x->begun = true;
}

void kwr_xml_cells_feed(kwr_xml_cells *x, const char *text, size_t length) {
    for (size_t i = 0; i < length && !x->begun; i++)
        if ((uint8_t)text[i] > ' ') begin_area(x, NULL);
    if (x->loader->stopped) return;
    if (!x->packed_layer) {
        kwr_cell_data_feed(x->loader, text, length);
    } else if (x->begun && kwr_load_allocated(
                               x->loader, KWR_RESERVE(x->loader->engine, x->packed_text, length))) {
        memcpy(x->packed_text.items + x->packed_text.count, text, length);
        x->packed_text.count += (uint32_t)length;
    }
}

static void unpack_areas(kwr_xml_cells *x) {
    for (uint32_t i = 0; i < x->packed.count && !x->loader->stopped; i++) {
        const kwr_packed_area *area = &x->packed.items[i];
        if (!i || area[-1].layer != area->layer) kwr_cell_data_open(x->loader, area->layer);
        x->chunk = (kwr_node){.key = "",
                              .type = KWR_NODE_OBJECT,
                              .line = area->place.line,
                              .column = area->place.column & 0xfffffffU};
        for (size_t side = 0; side < KWR_COUNT(chunk_keys); side++) {
            kwr_node *field = &x->chunk_fields[side];
            *field = x->chunk;
            field->type = KWR_NODE_NUMBER;
            field->number = area->box[side];
            kwr_node_attach(&x->chunk, chunk_keys[side], field);
        }
        uint32_t end = i + 1 < x->packed.count ? area[1].start : x->packed_text.count;
        kwr_cell_data_begin(x->loader, x->root, area->is_chunk ? &x->chunk : NULL);
        if (end > area->start)
            kwr_cell_data_feed(x->loader, x->packed_text.items + area->start, end - area->start);
        kwr_cell_data_end(x->loader, false);
    }
}

void kwr_xml_cells_chunk(kwr_xml_cells *x, kwr_node place, const char *box[4]) {
    x->chunk = place;
    x->chunk.type = KWR_NODE_OBJECT;
    for (size_t i = 0; i < KWR_COUNT(chunk_keys); i++) {
        kwr_node *field = &x->chunk_fields[i];
        *field = place;
        field->type = KWR_NODE_TEXT;
        field->text = box[i];
        if (field->text) kwr_node_attach(&x->chunk, chunk_keys[i], field);
    }
    begin_area(x, &x->chunk);
    x->listed = false;
}

void kwr_xml_cells_put(kwr_xml_cells *x, kwr_node place, const char *gid) {
    if (x->packed_layer && !x->begun) {
        kwr_cell_data_open(x->loader, x->packed_layer);
        x->packed_layer = NULL;
    }
    if (!x->begun) begin_area(x, NULL);
    x->listed = true;
    place.key = "gid";
    place.text = gid;
    place.type = gid && *gid ? KWR_NODE_TEXT : KWR_NODE_NULL;
    kwr_cell_data_put(
        x->loader, (kwr_cell)kwr_node_integer(x->loader, &place, NULL, INT32_MIN, UINT32_MAX, 0));
}

void kwr_xml_cells_end(kwr_xml_cells *x) {
    if (!x->packed_layer) kwr_cell_data_end(x->loader, x->listed);
    else if (!x->begun) kwr_cell_data_open(x->loader, x->packed_layer);
}

void kwr_xml_cells_finish(kwr_xml_cells *x, bool whole) {
    if (whole) unpack_areas(x);
    kwr_free(x->loader->engine, x->packed.items);
    kwr_free(x->loader->engine, x->packed_text.items);
}

/* A layer's lines and columns are one child of it, made on first use. Any change touches both. */
#ifndef KWR_SCENE_LINES_H
#define KWR_SCENE_LINES_H

#include "scene/layer.h"

#include <kawara/lines.h>

typedef struct kwr_lines_object {
    kwr_object object;
    KWR_ARRAY(kwr_line_desc) lines;
    KWR_ARRAY(int32_t) columns;
    int32_t column_width, column_left;
} kwr_lines_object;

extern const kwr_kind kwr_lines_kind;

/* NULL if it has neither lines nor columns. */
kwr_lines_object *kwr_lines_of(const kwr_layer_object *layer);

/* For any number, and for a NULL table. */
const kwr_line_desc *kwr_line_at(const kwr_lines_object *table, int64_t number);

bool kwr_layer_takes_affine_lines(const kwr_layer_object *layer);

#endif

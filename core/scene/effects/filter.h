/* A filter is a child of its layer or camera, and any change to it touches both. */
#ifndef KWR_SCENE_FILTER_H
#define KWR_SCENE_FILTER_H

#include "base/engine.h"

#include <kawara/filter.h>

typedef struct kwr_filter_object {
    kwr_object object;
    kwr_filter_desc desc;
} kwr_filter_object;

extern const kwr_kind kwr_filter_kind;

/* How many pixels away, either way, a filter may look. */
typedef struct kwr_reach {
    int32_t x, y;
} kwr_reach;

kwr_reach kwr_filter_reach(const kwr_filter_desc *desc);

/* The active filters of a layer or camera, in the order they run: the internal ones first. */
typedef struct kwr_filter_list {
    const kwr_filter_object *items[KWR_LAYER_MAX_FILTERS];
    uint32_t count, internal_count;
} kwr_filter_list;

void kwr_filters_of(const kwr_object *owner, kwr_filter_list *out);

/* The weights of red, green and blue in brightness (Rec. 709), which add up to KWR_ONE. */
enum { KWR_LUMA_RED = 13933, KWR_LUMA_GREEN = 46871, KWR_LUMA_BLUE = 4732 };

#endif

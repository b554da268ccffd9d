#ifndef KWR_BASE_SORT_H
#define KWR_BASE_SORT_H

#include "base/common.h"

typedef struct kwr_keyed {
    int64_t key;
    uint32_t index;
} kwr_keyed;

/* By rising key; equal keys keep their order. `scratch` holds as many as `items`. Input that is
 * already in order takes linear time. */
void kwr_sort_keyed(kwr_keyed *items, kwr_keyed *scratch, size_t count);

#endif

/* An endless shuffle bag. Every round holds the same pieces, and so has the same length: the piece
 * at any distance follows from the seed alone, and is found as quickly after a week as at once. */
#ifndef KWR_LOGIC_SCENERY_BAG_H
#define KWR_LOGIC_SCENERY_BAG_H

#include "base/engine.h"

#include <kawara/scenery.h>

typedef struct kwr_bag_entry {
    uint32_t kind;
    int32_t start; /* In pixels from the round's. */
} kwr_bag_entry;

typedef struct kwr_bag {
    KWR_ARRAY(kwr_piece_desc) pieces; /* With their lengths filled in. */
    uint64_t seed;
    bool shuffle;
    /* Caches. */
    uint32_t weight;
    int32_t length;
    kwr_bag_entry *entries; /* Of an even round, then of an odd one. */
    int64_t rounds[2];
} kwr_bag;

/* Checks the pieces, and makes the caches. */
kwr_status kwr_bag_prepare(kwr_engine *engine, kwr_bag *bag);
void kwr_bag_free(kwr_engine *engine, kwr_bag *bag);

typedef struct kwr_bag_cursor {
    int64_t round;
    uint32_t index, kind;
    kwr_coord distance, length;
} kwr_bag_cursor;

/* The piece that covers a distance, and the one after a piece. */
kwr_bag_cursor kwr_bag_at(kwr_bag *bag, kwr_coord distance);
kwr_bag_cursor kwr_bag_next(kwr_bag *bag, kwr_bag_cursor piece);

/* Adds up, over all kinds, the most of each that can touch a stretch of that length. */
uint64_t kwr_bag_most_within(const kwr_bag *bag, kwr_coord length);

#endif

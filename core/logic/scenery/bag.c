#include "logic/scenery/bag.h"

#include "logic/fields.h"

static kwr_status check_piece(kwr_engine *engine, const kwr_piece_desc *piece) {
    KWR_CHECK_FIELDS(piece, KWR_PIECE_FIELDS);
    return KWR_OK;
}

kwr_status kwr_bag_prepare(kwr_engine *engine, kwr_bag *bag) {
    for (uint32_t i = 0; i < bag->pieces.count; i++) {
        const kwr_piece_desc *piece = &bag->pieces.items[i];
        if (check_piece(engine, piece) != KWR_OK)
            return kwr_fail(engine, KWR_ERR_ARGUMENT, "piece %u of %u: %s", (unsigned)i + 1,
                            (unsigned)bag->pieces.count, engine->message);
        bag->weight += piece->weight;
        if (bag->weight > KWR_STRIP_MAX_WEIGHT)
            return kwr_fail(engine, KWR_ERR_LIMIT, "the pieces' weights add up to more than %d",
                            KWR_STRIP_MAX_WEIGHT);
        bag->length += piece->length * (int32_t)piece->weight;
    }
    if (!bag->weight)
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "the bag is empty: a strip needs a piece with a weight above 0");
    bag->rounds[0] = bag->rounds[1] = INT64_MIN;
    bag->entries = kwr_alloc(engine, bag->weight, 2 * sizeof *bag->entries);
    return bag->entries ? KWR_OK : KWR_ERR_MEMORY;
}

void kwr_bag_free(kwr_engine *engine, kwr_bag *bag) {
    kwr_free(engine, bag->pieces.items);
    kwr_free(engine, bag->entries);
}

static const kwr_bag_entry *entries_of(kwr_bag *bag, int64_t round) {
    if (!bag->shuffle) round = 0;
    kwr_bag_entry *entries = bag->entries + (round & 1) * bag->weight;
    if (bag->rounds[round & 1] == round) return entries;
    bag->rounds[round & 1] = round;

    kwr_random random = {kwr_mix(kwr_mix(bag->seed) + (uint64_t)round)};
    uint32_t filled = 0;
    for (uint32_t kind = 0; kind < bag->pieces.count; kind++)
        for (uint32_t left = bag->pieces.items[kind].weight; left--; filled++) {
            uint32_t place = bag->shuffle ? kwr_random_below(&random, filled + 1) : filled;
            entries[filled].kind = entries[place].kind;
            entries[place].kind = kind;
        }
    int32_t start = 0;
    for (kwr_bag_entry *entry = entries; entry < entries + filled; entry++) {
        entry->start = start;
        start += bag->pieces.items[entry->kind].length;
    }
    return entries;
}

static kwr_bag_cursor cursor_at(kwr_bag *bag, int64_t round, uint32_t index) {
    kwr_bag_entry entry = entries_of(bag, round)[index];
    return (kwr_bag_cursor){round, index, entry.kind, KWR_PIXELS(round * bag->length + entry.start),
                            KWR_PIXELS(bag->pieces.items[entry.kind].length)};
}

kwr_bag_cursor kwr_bag_at(kwr_bag *bag, kwr_coord distance) {
    int64_t round = kwr_floor_divide(distance >> 16, bag->length);
    int64_t pixel = (distance >> 16) - round * bag->length;
    const kwr_bag_entry *entries = entries_of(bag, round);
    uint32_t low = 0, high = bag->weight;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(entries[middle].start <= pixel ? &low : &high) = middle;
    }
    return cursor_at(bag, round, low);
}

kwr_bag_cursor kwr_bag_next(kwr_bag *bag, kwr_bag_cursor piece) {
    return piece.index + 1 < bag->weight ? cursor_at(bag, piece.round, piece.index + 1)
                                         : cursor_at(bag, piece.round + 1, 0);
}

uint64_t kwr_bag_most_within(const kwr_bag *bag, kwr_coord length) {
    int64_t pixels = length >> 16, rounds = pixels / bag->length + 2, most = 0;
    for (uint32_t i = 0; i < bag->pieces.count; i++)
        most += kwr_min64(pixels / bag->pieces.items[i].length + 2,
                          rounds * bag->pieces.items[i].weight);
    return (uint64_t)most;
}

#include "tests/fuzz/calls.h"

#include "base/asset.h"

static uint32_t gather(kwr_object *top, uint64_t kinds, kwr_id *ids, uint32_t count) {
    for (kwr_object *object = top->first; object; object = kwr_object_walk(object, top))
        if (count < 256 && !object->removed && kinds & KWR_KIND_BIT(kwr_id_kind(object->id)))
            ids[count++] = object->id;
    return count;
}

kwr_id choose_id(kwr_engine *engine, choices *from, uint64_t kinds) {
    uint32_t how = choose(from, 64);
    if (how == 63) return (kwr_id)__builtin_ctzll(kinds) << 56 | choose(from, 64);
    if (how == 62) kinds = ~KWR_KIND_BIT(KWR_KIND_ASSET);
    kwr_id ids[256];
    uint32_t count = gather(&engine->root, kinds, ids, 0);
    /* A game has no handles into other assets: they were loaded after the state it restored. */
    KWR_EACH_CHILD (asset, &engine->assets)
        if (((kwr_asset *)asset)->listing) count = gather(asset, kinds, ids, count);
    return count ? ids[choose(from, count)] : 0;
}

static kwr_coord choose_coord(choices *from, int low, int high) {
    return choose_number(from, KWR_PIXELS(low), KWR_PIXELS(high), sizeof(kwr_coord));
}

kwr_point choose_point(choices *from) {
    kwr_coord x = choose_coord(from, -8, 56);
    return (kwr_point){x, choose_coord(from, -8, 56)};
}

kwr_box choose_box(choices *from) {
    kwr_point corner = choose_point(from);
    kwr_coord width = choose_coord(from, 0, 64);
    return (kwr_box){corner.x, corner.y, width, choose_coord(from, 0, 64)};
}

kwr_place choose_place(choices *from) {
    int32_t column = NUMBER(0, 19);
    if (one_in(from, 16)) column ^= -1;
    return (kwr_place){column, NUMBER(0, 7)};
}

const kwr_rect *choose_area(choices *from, kwr_rect *area) {
    kwr_place corner = choose_place(from);
    *area = (kwr_rect){corner.column, corner.row, 3, 2};
    VARY(area->width, 0, 20);
    VARY(area->height, 0, 20);
    return one_in(from, 8) ? NULL : area;
}

kwr_cell choose_cell(choices *from) {
    kwr_cell cell = NUMBER(0, 18);
    return one_in(from, 4) ? cell | choose(from, 16) << 28 : cell;
}

#include "logic/fields.h"
#include "logic/scenery/lane.h"

typedef struct queued {
    kwr_item_desc item;
    uint64_t order; /* Of adding, for ties. */
} queued;

typedef struct track_object {
    kwr_lane_object lane;
    KWR_ARRAY(queued) queue; /* A binary heap, nearest first. */
    uint64_t added;
} track_object;

static bool comes_before(const queued *a, const queued *b) {
    return a->item.distance != b->item.distance ? a->item.distance < b->item.distance
                                                : a->order < b->order;
}

static void replace_nearest(track_object *track, queued entry) {
    queued *heap = track->queue.items;
    uint32_t at = 0;
    for (uint32_t child; (child = 2 * at + 1) < track->queue.count; at = child) {
        child += child + 1 < track->queue.count && comes_before(&heap[child + 1], &heap[child]);
        if (!comes_before(&heap[child], &entry)) break;
        heap[at] = heap[child];
    }
    heap[at] = entry;
}

static bool is_behind(kwr_coord distance, kwr_coord length, kwr_stretch window) {
    return distance + kwr_max64(length, 1) <= window.low;
}

/* Of the turns that a jump has left behind, only one is handed out. */
static void advance_queue(track_object *track, kwr_stretch window) {
    queued entry = track->queue.items[0];
    kwr_item_desc *item = &entry.item;
    if (item->period) {
        kwr_coord behind = window.low - item->distance - kwr_max64(item->length, 1);
        item->distance += (kwr_max64(behind, 0) / item->period + 1) * item->period;
    }
    if (!item->period || item->distance > KWR_COORD_MAX)
        entry = track->queue.items[--track->queue.count];
    replace_nearest(track, entry);
}

static void step(kwr_engine *engine, kwr_object *object) {
    track_object *track = (track_object *)object;
    kwr_lane_object *lane = &track->lane;
    kwr_lane_slide(lane);
    kwr_stretch window;
    if (!kwr_lane_window(engine, lane, &window)) return;
    for (uint32_t i = 0; i < lane->slots.count; i++)
        if (is_behind(lane->slots.items[i].distance, lane->slots.items[i].length, window))
            kwr_lane_take_back(engine, lane, i);

    /* The count ends a listener that answers every item with another. */
    for (uint32_t left = KWR_LANE_MAX_PIECES; left && track->queue.count; left--) {
        kwr_item_desc item = track->queue.items[0].item;
        kwr_lane_slot piece = {item.distance, item.length, item.kind, item.across,
                               .rare = item.rare};
        uint32_t slot;
        if (item.distance >= window.high || !kwr_lane_hand_out(engine, lane, piece, &slot)) return;
        advance_queue(track, window);
        kwr_lane_announce(engine, lane, slot);
        if (is_behind(item.distance, item.length, window)) kwr_lane_take_back(engine, lane, slot);
        /* The listener may have started the run again. */
        if (object->removed || !kwr_lane_window(engine, lane, &window)) return;
    }
}

static kwr_status check_item(kwr_engine *engine, const kwr_item_desc *item) {
    KWR_CHECK_FIELDS(item, KWR_ITEM_FIELDS);
    return item->period ? kwr_check_fixed(engine, "period", item->period, KWR_ONE, KWR_COORD_MAX)
                        : KWR_OK;
}

static void transfer(kwr_io *io, kwr_object *object) {
    track_object *track = (track_object *)object;
    kwr_lane_transfer(io, &track->lane);
    KWR_IO(io, track->added);
    KWR_IO_ARRAY(io, track->queue, 41);
    for (uint32_t i = 0; i < track->queue.count; i++) {
        kwr_item_desc *item = &track->queue.items[i].item;
        KWR_IO(io, track->queue.items[i].order);
        KWR_IO_DESC(io, item, kwr_item_desc, KWR_ITEM_FIELDS, KWR_ITEM_DESC, check_item);
    }
}

static void release(kwr_engine *engine, kwr_object *object) {
    track_object *track = (track_object *)object;
    kwr_lane_release(engine, &track->lane);
    kwr_free(engine, track->queue.items);
}

const kwr_kind kwr_track_kind = {
    .code = KWR_KIND_TRACK,
    .phase = KWR_PHASE_SCENERY,
    .size = sizeof(track_object),
    .owners = KWR_KIND_BIT(KWR_KIND_SCENE),
    .transfer = KWR_TRANSFER(transfer),
    .release = release,
    .step = step,
};

kwr_status kwr_track_create(kwr_engine *engine, kwr_scene scene, const kwr_lane_desc *lane,
                            kwr_lane *out) {
    *out = (kwr_lane){0};
    kwr_lane_object *made;
    KWR_TRY(kwr_lane_make(engine, scene, &kwr_track_kind, lane, &made));
    out->id = made->object.id;
    return KWR_OK;
}

kwr_status kwr_track_add(kwr_engine *engine, kwr_lane track, const kwr_item_desc *item) {
    track_object *found = kwr_object_find(engine, track.id, KWR_KIND_TRACK);
    if (!found) return KWR_ERR_HANDLE;
    queued entry = {KWR_ITEM_DESC, found->added};
    KWR_TRY(kwr_desc_read(engine, &entry.item, item, "kwr_item_desc"));
    KWR_TRY(check_item(engine, &entry.item));
    if (found->queue.count >= KWR_LANE_MAX_PIECES)
        return kwr_fail(engine, KWR_ERR_LIMIT, "a track queues at most %d items",
                        KWR_LANE_MAX_PIECES);
    if (!KWR_RESERVE(engine, found->queue, 1)) return KWR_ERR_MEMORY;
    queued *heap = found->queue.items;
    uint32_t at = found->queue.count++;
    for (; at && comes_before(&entry, &heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
    found->added++;
    return KWR_OK;
}

kwr_status kwr_track_take_back(kwr_engine *engine, kwr_lane track, uint32_t slot) {
    kwr_lane_object *lane = kwr_object_find(engine, track.id, KWR_KIND_TRACK);
    if (!lane) return KWR_ERR_HANDLE;
    if (!kwr_lane_find_piece(engine, lane, slot)) return KWR_ERR_MISSING;
    kwr_hold(engine);
    kwr_lane_take_back(engine, lane, slot);
    kwr_unhold(engine);
    return KWR_OK;
}

kwr_status kwr_track_clear(kwr_engine *engine, kwr_lane track) {
    track_object *found = kwr_object_find(engine, track.id, KWR_KIND_TRACK);
    if (!found) return KWR_ERR_HANDLE;
    found->queue.count = 0;
    kwr_hold(engine);
    for (uint32_t i = 0; i < found->lane.slots.count; i++)
        kwr_lane_take_back(engine, &found->lane, i);
    kwr_unhold(engine);
    return KWR_OK;
}

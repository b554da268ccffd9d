#include "logic/scenery/lane.h"
#include "logic/fields.h"

#include "base/sort.h"
#include "scene/camera.h"
#include "scene/sprites/batch.h"

static kwr_status check_numbers(kwr_engine *engine, const kwr_lane_desc *desc) {
    KWR_CHECK_FIELDS(desc, KWR_LANE_FIELDS);
    return KWR_OK;
}

static kwr_status read_desc(kwr_engine *engine, const kwr_lane_desc *theirs,
                            const kwr_lane_desc *old, kwr_lane_desc *out) {
    *out = *old;
    KWR_TRY(kwr_desc_read(engine, out, theirs, "kwr_lane_desc"));
    KWR_TRY(check_numbers(engine, out));
    if (out->camera.id && out->camera.id != old->camera.id &&
        !kwr_object_find(engine, out->camera.id, KWR_KIND_CAMERA))
        return KWR_ERR_HANDLE;
    if (out->layer.id && out->layer.id != old->layer.id && !kwr_batch_find(engine, out->layer))
        return KWR_ERR_HANDLE;
    if (!out->camera.id && !(kwr_lane_is_upright(out) ? out->view.height : out->view.width))
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "a lane needs a camera, or a view with a size");
    return KWR_OK;
}

kwr_status kwr_lane_make(kwr_engine *engine, kwr_scene scene, const kwr_kind *kind,
                         const kwr_lane_desc *desc, kwr_lane_object **out) {
    kwr_object *owner = kwr_object_find(engine, scene.id, KWR_KIND_SCENE);
    if (!owner) return KWR_ERR_HANDLE;
    kwr_lane_desc ours;
    KWR_TRY(read_desc(engine, desc, &(const kwr_lane_desc)KWR_LANE_DESC, &ours));
    *out = kwr_object_create(engine, kind, owner);
    if (!*out) return KWR_ERR_MEMORY;
    (*out)->desc = ours;
    return KWR_OK;
}

static void transfer_slot(kwr_io *io, kwr_lane_slot *slot) {
    KWR_IO(io, slot->distance);
    KWR_IO(io, slot->length);
    KWR_IO(io, slot->kind);
    KWR_IO(io, slot->across);
    KWR_IO_ENUM(io, slot->use, KWR_SLOT_OUT);
    kwr_io_bool(io, &slot->rare);
    kwr_io_bool(io, &slot->reused);
    kwr_io_check(io, kwr_within(slot->distance, KWR_DISTANCE_MAX) && slot->length >= 0 &&
                         slot->length <= KWR_COORD_MAX);
}

void kwr_lane_transfer(kwr_io *io, kwr_lane_object *lane) {
    enum { ROWS_TO_TRAVEL = 3 };
    static const kwr_saved_field fields[] = KWR_SAVED_FIELDS(kwr_lane_desc, KWR_LANE_FIELDS);
    kwr_lane_desc *desc = &lane->desc;
    if (kwr_io_restoring(io)) *desc = (kwr_lane_desc)KWR_LANE_DESC;

    kwr_io_some_fields(io, desc, fields, (1 << ROWS_TO_TRAVEL) - 1);
    KWR_IO_ENUM(io, lane->remainder, KWR_STEPS_PER_SECOND - 1);
    kwr_io_fields(io, desc, fields + ROWS_TO_TRAVEL);

    KWR_IO_ARRAY(io, lane->slots, 27);
    for (uint32_t i = 0; i < lane->slots.count; i++) transfer_slot(io, &lane->slots.items[i]);
    if (!kwr_io_restoring(io) || !kwr_io_ok(io)) return;
    kwr_io_check(io, check_numbers(io->engine, desc) == KWR_OK &&
                         lane->slots.count <= KWR_LANE_MAX_PIECES);
    for (uint32_t i = 0; i < lane->slots.count; i++) {
        lane->empty += lane->slots.items[i].use == KWR_SLOT_EMPTY;
        lane->pooled += lane->slots.items[i].use == KWR_SLOT_POOLED;
    }
}

void kwr_lane_release(kwr_engine *engine, kwr_lane_object *lane) {
    kwr_free(engine, lane->slots.items);
}

void kwr_lane_slide(kwr_lane_object *lane) {
    lane->search_from = 0;
    int64_t due = (int64_t)kwr_multiply(lane->desc.speed, kwr_step_share(lane->object.owner)) +
                  lane->remainder;
    lane->remainder = (uint8_t)kwr_floor_modulo(due, KWR_STEPS_PER_SECOND);
    lane->desc.travel = kwr_clamp64(lane->desc.travel + kwr_floor_divide(due, KWR_STEPS_PER_SECOND),
                                    -KWR_COORD_MAX, KWR_COORD_MAX);
}

static bool runs_backwards(const kwr_lane_desc *lane) {
    return lane->heading == KWR_HEADING_LEFT || lane->heading == KWR_HEADING_UP;
}

static bool view_of(const kwr_engine *engine, const kwr_lane_desc *desc, kwr_box *out) {
    *out = desc->view;
    if (!desc->camera.id) return true;
    const kwr_camera_object *camera = kwr_object_peek(engine, desc->camera.id, KWR_KIND_CAMERA);
    const kwr_layer_object *layer = kwr_table_get(&engine->objects, desc->layer.id);
    if (!camera || (desc->layer.id && !(layer && kwr_is_layer(&layer->object)))) return false;
    kwr_projection projection = kwr_projection_of(camera, layer ? &layer->desc : NULL);
    kwr_point focus = kwr_projection_focus(&projection, (kwr_vec){KWR_ONE, KWR_ONE});
    *out = kwr_unproject_rect(&projection, camera->desc.viewport);
    out->x = kwr_clamp64(out->x + focus.x, -KWR_COORD_MAX, KWR_COORD_MAX);
    out->y = kwr_clamp64(out->y + focus.y, -KWR_COORD_MAX, KWR_COORD_MAX);
    return true;
}

bool kwr_lane_window(const kwr_engine *engine, const kwr_lane_object *lane, kwr_stretch *out) {
    const kwr_lane_desc *desc = &lane->desc;
    kwr_box view;
    if (!view_of(engine, desc, &view)) return false;
    bool upright = kwr_lane_is_upright(desc);
    kwr_coord start = upright ? view.y - desc->origin.y : view.x - desc->origin.x;
    kwr_coord length = upright ? view.height : view.width;
    kwr_coord low = desc->travel + (runs_backwards(desc) ? -start - length : start);
    *out = (kwr_stretch){low - desc->margin, low + length + desc->margin};
    return true;
}

kwr_point kwr_lane_position(const kwr_lane_desc *lane, kwr_coord distance, kwr_coord length) {
    kwr_coord along =
        runs_backwards(lane) ? lane->travel - distance - length : distance - lane->travel;
    return kwr_lane_is_upright(lane) ? (kwr_point){lane->origin.x, lane->origin.y + along}
                                     : (kwr_point){lane->origin.x + along, lane->origin.y};
}

/* Going on from the last find keeps the refill after a jump linear. */
static bool find_slot(kwr_lane_object *lane, kwr_slot_use use, const int32_t *kind, uint32_t *out) {
    if (!(use == KWR_SLOT_EMPTY ? lane->empty : lane->pooled)) return false;
    for (uint32_t left = lane->slots.count, at = lane->search_from; left--; at++) {
        if (at >= lane->slots.count) at = 0;
        const kwr_lane_slot *slot = &lane->slots.items[at];
        if (slot->use != use || (kind && slot->kind != *kind)) continue;
        --*(use == KWR_SLOT_EMPTY ? &lane->empty : &lane->pooled);
        *out = lane->search_from = at;
        return true;
    }
    return false;
}

bool kwr_lane_hand_out(kwr_engine *engine, kwr_lane_object *lane, kwr_lane_slot piece,
                       uint32_t *slot) {
    /* A game may use ever new kinds, so the pool has an end. */
    enum { MOST_POOLED = 256 };
    bool full = lane->slots.count == KWR_LANE_MAX_PIECES;
    piece.reused = !piece.rare && find_slot(lane, KWR_SLOT_POOLED, &piece.kind, slot);
    if (!piece.reused && !find_slot(lane, KWR_SLOT_EMPTY, NULL, slot) &&
        !((full || lane->pooled >= MOST_POOLED) && find_slot(lane, KWR_SLOT_POOLED, NULL, slot))) {
        if (full || !KWR_RESERVE(engine, lane->slots, 1)) return false;
        *slot = lane->slots.count++;
    }
    piece.use = KWR_SLOT_UNANNOUNCED;
    lane->slots.items[*slot] = piece;
    return true;
}

static void tell(kwr_engine *engine, const kwr_lane_object *lane, kwr_event_type type,
                 uint32_t slot) {
    if (!lane->object.removed)
        kwr_emit(engine,
                 &(kwr_event){.type = type, .value = (int32_t)slot, .subject = lane->object.id});
}

void kwr_lane_announce(kwr_engine *engine, kwr_lane_object *lane, uint32_t slot) {
    if (lane->slots.items[slot].use != KWR_SLOT_UNANNOUNCED) return;
    lane->slots.items[slot].use = KWR_SLOT_OUT;
    tell(engine, lane, KWR_EVENT_PIECE_ENTER, slot);
}

void kwr_lane_take_back(kwr_engine *engine, kwr_lane_object *lane, uint32_t slot) {
    kwr_lane_slot *piece = &lane->slots.items[slot];
    if (!kwr_slot_is_out(piece) || piece->leaving) return;
    bool known = piece->use == KWR_SLOT_OUT;
    piece->leaving = true;
    if (known) tell(engine, lane, KWR_EVENT_PIECE_LEAVE, slot);
    piece = &lane->slots.items[slot];
    bool pooled = !piece->rare && (known || piece->reused);
    *piece = pooled ? (kwr_lane_slot){.use = KWR_SLOT_POOLED, .kind = piece->kind}
                    : (kwr_lane_slot){.use = KWR_SLOT_EMPTY};
    ++*(pooled ? &lane->pooled : &lane->empty);
}

static kwr_lane_object *find_lane(kwr_engine *engine, kwr_lane lane) {
    return kwr_object_find_any(engine, lane.id,
                               KWR_KIND_BIT(KWR_KIND_STRIP) | KWR_KIND_BIT(KWR_KIND_TRACK),
                               "strip or track");
}

kwr_status kwr_lane_get(kwr_engine *engine, kwr_lane lane, kwr_lane_desc *out) {
    const kwr_lane_object *found = find_lane(engine, lane);
    return found ? kwr_desc_write(engine, out, &found->desc, "kwr_lane_desc") : KWR_ERR_HANDLE;
}

kwr_status kwr_lane_set(kwr_engine *engine, kwr_lane lane, const kwr_lane_desc *desc) {
    kwr_lane_object *found = find_lane(engine, lane);
    if (!found) return KWR_ERR_HANDLE;
    kwr_lane_desc ours;
    KWR_TRY(read_desc(engine, desc, &found->desc, &ours));
    if (ours.travel != found->desc.travel) found->remainder = 0;
    found->desc = ours;
    return KWR_OK;
}

static kwr_piece piece_in(const kwr_lane_object *lane, uint32_t index) {
    const kwr_lane_slot *slot = &lane->slots.items[index];
    kwr_point position = kwr_lane_position(&lane->desc, slot->distance, slot->length);
    *(kwr_lane_is_upright(&lane->desc) ? &position.x : &position.y) += slot->across;
    return (kwr_piece){slot->kind, index,      slot->distance, slot->length,
                       position,   slot->rare, slot->reused};
}

kwr_lane_slot *kwr_lane_find_piece(kwr_engine *engine, kwr_lane_object *lane, uint32_t slot) {
    if (slot < lane->slots.count && kwr_slot_is_out(&lane->slots.items[slot]))
        return &lane->slots.items[slot];
    kwr_set_message(engine, "no piece is out in slot %u", (unsigned)slot);
    return NULL;
}

kwr_status kwr_lane_piece(kwr_engine *engine, kwr_lane lane, uint32_t slot, kwr_piece *out) {
    kwr_lane_object *found = find_lane(engine, lane);
    if (!found) return KWR_ERR_HANDLE;
    if (!kwr_lane_find_piece(engine, found, slot)) return KWR_ERR_MISSING;
    *out = piece_in(found, slot);
    return KWR_OK;
}

kwr_status kwr_lane_pieces(kwr_engine *engine, kwr_lane lane, kwr_piece *out, uint32_t capacity,
                           uint32_t *count) {
    *count = 0;
    const kwr_lane_object *found = find_lane(engine, lane);
    if (!found) return KWR_ERR_HANDLE;
    kwr_keyed *order = kwr_alloc(engine, found->slots.count, 2 * sizeof *order);
    if (!order) return KWR_ERR_MEMORY;
    for (uint32_t i = 0; i < found->slots.count; i++)
        if (kwr_slot_is_out(&found->slots.items[i]))
            order[(*count)++] = (kwr_keyed){found->slots.items[i].distance, i};
    kwr_sort_keyed(order, order + *count, *count);
    for (uint32_t i = 0; i < *count && i < capacity; i++) out[i] = piece_in(found, order[i].index);
    kwr_free(engine, order);
    return KWR_OK;
}

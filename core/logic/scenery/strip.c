#include "logic/fields.h"
#include "logic/scenery/bag.h"
#include "logic/scenery/lane.h"
#include "scene/sprites/batch.h"

/* All that decides the sprites that a strip adds, and the layer's stamp once it had. */
typedef struct drawing {
    kwr_stretch covered;
    kwr_point start;
    uint64_t heading, layer_stamp;
} drawing;

typedef struct strip_object {
    kwr_lane_object lane;
    kwr_bag bag;
    kwr_fixed align;
    kwr_fixed overhang;  /* How far a picture can reach past its piece. */
    kwr_stretch covered; /* By the pieces that are out. */
    /* Caches. */
    kwr_coord room_for; /* The length of view that memory has been set aside for. */
    drawing drawn;
    bool warned;
} strip_object;

static kwr_batch *batch_of(const kwr_engine *engine, const strip_object *strip) {
    kwr_object *layer = kwr_table_get(&engine->objects, strip->lane.desc.layer.id);
    return layer && KWR_KIND_BIT(layer->kind->code) & KWR_ANY_BATCH ? (kwr_batch *)layer : NULL;
}

/* Sets aside all that a view of that length can ever need, so that memory stays flat. */
static bool make_room(kwr_engine *engine, strip_object *strip, kwr_coord length) {
    if (length <= strip->room_for) return true;
    uint32_t most =
        (uint32_t)kwr_min64((int64_t)kwr_bag_most_within(&strip->bag, length), KWR_LANE_MAX_PIECES);
    kwr_lane_object *lane = &strip->lane;
    kwr_batch *batch = batch_of(engine, strip);
    if (most > lane->slots.count && !KWR_RESERVE(engine, lane->slots, most - lane->slots.count))
        return false;
    if (batch && most > batch->sprites.count &&
        !(KWR_RESERVE(engine, batch->sprites, most - batch->sprites.count) &&
          KWR_RESERVE(engine, batch->models, most - batch->models.count)))
        return false;
    strip->room_for = length;
    return true;
}

static kwr_sprite_desc sprite_of(const strip_object *strip, kwr_bag_cursor at) {
    const kwr_piece_desc *piece = &strip->bag.pieces.items[at.kind];
    kwr_sprite_desc sprite = KWR_SPRITE_DESC;
    sprite.tileset = piece->tileset;
    sprite.tile = piece->tile;
    sprite.position = kwr_lane_position(&strip->lane.desc, at.distance, at.length);
    sprite.position.x += piece->offset.x;
    sprite.position.y += piece->offset.y;
    *(kwr_lane_is_upright(&strip->lane.desc) ? &sprite.origin.x : &sprite.origin.y) = strip->align;
    sprite.flip_x = piece->flip_x;
    sprite.flip_y = piece->flip_y;
    return sprite;
}

/* A layer that would come out the same is left untouched, so that it need not be drawn again. */
static void draw(kwr_engine *engine, strip_object *strip) {
    const kwr_lane_desc *lane = &strip->lane.desc;
    const kwr_batch *batch = batch_of(engine, strip);
    if (!batch) return;
    drawing now = {strip->covered, kwr_lane_position(lane, 0, 0), lane->heading,
                   batch->layer.object.stamp};
    if (!memcmp(&now, &strip->drawn, sizeof now)) return;
    kwr_batch_clear(engine, lane->layer);
    kwr_bag_cursor at = kwr_bag_at(&strip->bag, strip->covered.low);
    for (uint32_t left = KWR_LANE_MAX_PIECES; left && at.distance < strip->covered.high; left--) {
        kwr_sprite_desc sprite = sprite_of(strip, at);
        if (kwr_exists(engine, sprite.tileset.id)) kwr_batch_add(engine, lane->layer, &sprite, 1);
        at = kwr_bag_next(&strip->bag, at);
    }
    now.layer_stamp = batch->layer.object.stamp;
    strip->drawn = now;
}

static void cut_off(kwr_engine *engine, strip_object *strip, kwr_stretch window) {
    kwr_lane_object *lane = &strip->lane;
    for (uint32_t i = 0; i < lane->slots.count; i++) {
        const kwr_lane_slot *slot = &lane->slots.items[i];
        if (slot->distance + slot->length <= window.low || slot->distance >= window.high)
            kwr_lane_take_back(engine, lane, i);
    }
    for (uint32_t i = 0; i < lane->slots.count; i++) kwr_lane_announce(engine, lane, i);
}

/* Gives whether all fitted. */
static bool fill(kwr_engine *engine, strip_object *strip, kwr_stretch window, bool announce) {
    kwr_bag_cursor at = kwr_bag_at(&strip->bag, window.low);
    kwr_stretch had = strip->covered;
    strip->covered = (kwr_stretch){at.distance, at.distance};
    for (uint32_t left = KWR_LANE_MAX_PIECES; left && at.distance < window.high; left--) {
        kwr_lane_slot piece = {at.distance, at.length, (int32_t)at.kind,
                               .rare = strip->bag.pieces.items[at.kind].rare};
        uint32_t slot;
        if (at.distance < had.low || at.distance >= had.high) {
            if (!kwr_lane_hand_out(engine, &strip->lane, piece, &slot)) break;
            if (announce) kwr_lane_announce(engine, &strip->lane, slot);
        }
        strip->covered.high = at.distance + at.length;
        at = kwr_bag_next(&strip->bag, at);
    }
    if (strip->covered.high >= window.high) return true;
    /* What is out must be one unbroken run. */
    cut_off(engine, strip, strip->covered);
    return false;
}

static bool window_of(const kwr_engine *engine, const strip_object *strip, kwr_stretch *out) {
    if (!kwr_lane_window(engine, &strip->lane, out)) return false;
    *out = (kwr_stretch){out->low - strip->overhang, out->high + strip->overhang};
    return true;
}

static void cover(kwr_engine *engine, strip_object *strip, kwr_stretch window) {
    make_room(engine, strip, window.high - window.low);
    cut_off(engine, strip, window);
    bool fitted = fill(engine, strip, window, true);
    if (strip->lane.object.removed) return;
    if (!fitted && !strip->warned)
        kwr_log(engine, KWR_LOG_WARNING,
                "a strip cannot fill its view: out of memory, or it takes over %d pieces",
                KWR_LANE_MAX_PIECES);
    strip->warned = !fitted;
    draw(engine, strip);
}

static void step(kwr_engine *engine, kwr_object *object) {
    strip_object *strip = (strip_object *)object;
    kwr_lane_slide(&strip->lane);
    kwr_stretch window;
    if (window_of(engine, strip, &window)) cover(engine, strip, window);
}

/* A later scene may have moved the camera, as a cutscene does while the level is paused. */
static void settle(kwr_engine *engine, kwr_object *object) {
    strip_object *strip = (strip_object *)object;
    kwr_stretch window;
    if (!window_of(engine, strip, &window)) return;
    if (window.low >= strip->covered.low && window.high <= strip->covered.high) return;
    strip->lane.search_from = 0;
    cover(engine, strip, window);
}

static void transfer_piece(kwr_io *io, kwr_piece_desc *piece) {
    static const kwr_saved_field fields[] = KWR_SAVED_FIELDS(kwr_piece_desc, KWR_PIECE_FIELDS);
    if (kwr_io_restoring(io)) *piece = (kwr_piece_desc)KWR_PIECE_DESC;
    kwr_io_fields(io, piece, fields);
}

static void transfer(kwr_io *io, kwr_object *object) {
    strip_object *strip = (strip_object *)object;
    kwr_bag *bag = &strip->bag;
    kwr_lane_transfer(io, &strip->lane);
    KWR_IO(io, strip->covered.low);
    KWR_IO(io, strip->covered.high);
    KWR_IO(io, strip->align);
    KWR_IO(io, strip->overhang);
    KWR_IO(io, bag->seed);
    kwr_io_bool(io, &bag->shuffle);
    KWR_IO_ARRAY(io, bag->pieces, 31);
    for (uint32_t i = 0; i < bag->pieces.count; i++) transfer_piece(io, &bag->pieces.items[i]);
    kwr_io_check(io, strip->overhang >= 0 && kwr_within(strip->covered.low, KWR_DISTANCE_MAX) &&
                         kwr_within(strip->covered.high, KWR_DISTANCE_MAX));
    if (!kwr_io_restoring(io) || !kwr_io_ok(io)) return;
    kwr_status status = kwr_bag_prepare(io->engine, bag);
    kwr_io_allocated(io, status != KWR_ERR_MEMORY);
    kwr_io_check(io, status == KWR_OK);
}

static void release(kwr_engine *engine, kwr_object *object) {
    strip_object *strip = (strip_object *)object;
    kwr_lane_release(engine, &strip->lane);
    kwr_bag_free(engine, &strip->bag);
}

static void clear_layer(kwr_engine *engine, kwr_object *object) {
    const strip_object *strip = (const strip_object *)object;
    if (batch_of(engine, strip)) kwr_batch_clear(engine, strip->lane.desc.layer);
}

const kwr_kind kwr_strip_kind = {
    .code = KWR_KIND_STRIP,
    .phase = KWR_PHASE_SCENERY,
    .size = sizeof(strip_object),
    .owners = KWR_KIND_BIT(KWR_KIND_SCENE),
    .transfer = KWR_TRANSFER(transfer),
    .release = release,
    .step = step,
    .settle = settle,
    .on_remove = clear_layer,
};

static kwr_status read_piece(kwr_engine *engine, strip_object *strip, const void *theirs,
                             kwr_piece_desc *piece) {
    *piece = (kwr_piece_desc)KWR_PIECE_DESC;
    KWR_TRY(kwr_desc_read(engine, piece, theirs, "kwr_piece_desc"));
    if (!piece->tileset.id)
        return piece->length != KWR_TILE_LENGTH
                   ? KWR_OK
                   : kwr_fail(engine, KWR_ERR_ARGUMENT, "it has no picture, so it needs a length");
    kwr_tile_desc tile = KWR_TILE_DESC;
    KWR_TRY(kwr_tileset_tile(engine, piece->tileset, piece->tile, &tile));
    bool upright = kwr_lane_is_upright(&strip->lane.desc);
    int32_t picture = upright ? tile.height : tile.width;
    if (piece->length == KWR_TILE_LENGTH) piece->length = picture;
    int64_t reach = kwr_abs64(upright ? piece->offset.y : piece->offset.x) +
                    KWR_PIXELS(kwr_max64((int64_t)picture - piece->length, 0) +
                               kwr_abs64(upright ? tile.offset_y : tile.offset_x));
    strip->overhang = kwr_max(strip->overhang, kwr_saturate(reach));
    return KWR_OK;
}

static kwr_status set_up(kwr_engine *engine, strip_object *strip, const kwr_strip_desc *desc) {
    kwr_bag *bag = &strip->bag;
    uint32_t count = desc->pieces ? desc->piece_count : 0;
    KWR_TRY(kwr_check_range(engine, "piece_count", count, 0, KWR_STRIP_MAX_WEIGHT));
    if (!KWR_RESERVE(engine, bag->pieces, count)) return KWR_ERR_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        kwr_status status =
            read_piece(engine, strip, kwr_desc_at(desc->pieces, i), &bag->pieces.items[i]);
        if (status != KWR_OK)
            return kwr_fail(engine, status, "piece %u of %u: %s", (unsigned)i + 1, (unsigned)count,
                            engine->message);
    }
    bag->pieces.count = count;
    KWR_TRY(kwr_bag_prepare(engine, bag));
    kwr_stretch window = {0, 0};
    window_of(engine, strip, &window);
    if (!make_room(engine, strip, window.high - window.low)) return KWR_ERR_MEMORY;

    strip->align = desc->align;
    bag->shuffle = desc->shuffle;
    bag->seed = desc->seed || !desc->shuffle ? desc->seed : kwr_random_next(&engine->random);
    fill(engine, strip, window, false);
    draw(engine, strip);
    return KWR_OK;
}

kwr_status kwr_strip_create(kwr_engine *engine, kwr_scene scene, const kwr_lane_desc *lane,
                            const kwr_strip_desc *desc, kwr_lane *out) {
    *out = (kwr_lane){0};
    kwr_strip_desc ours = KWR_STRIP_DESC;
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_strip_desc"));
    kwr_lane_object *made;
    KWR_TRY(kwr_lane_make(engine, scene, &kwr_strip_kind, lane, &made));
    kwr_status status = set_up(engine, (strip_object *)made, &ours);
    if (status == KWR_OK) out->id = made->object.id;
    else kwr_object_discard(engine, &made->object);
    return status;
}

#include "scene/sprites/batch.h"
#include "tests/support/check.h"

#include <stdlib.h>

ENGINE_SUITE(strip);
ENGINE_SUITE(track);

enum { VIEW = 320, MOST = 256, RARE = 3 };

static kwr_scene scene;
static kwr_piece pieces[MOST];

/* What a game that only listens would know. */
static struct {
    bool out[MOST];
    int32_t made_for[MOST]; /* The kind plus one. */
    int entered, left, made, made_rare;
    kwr_piece order[MOST];
    bool takes_back, removes;
} heard;

static void listener(void *user, kwr_engine *which, const kwr_event *event) {
    (void)user;
    if (event->type == KWR_EVENT_REMOVED) return;
    kwr_piece piece;
    OK_IN(which, kwr_lane_piece(which, (kwr_lane){event->subject}, event->value, &piece));
    bool enters = event->type == KWR_EVENT_PIECE_ENTER;
    CHECK(piece.slot < MOST && heard.out[piece.slot] != enters);
    heard.out[piece.slot] = enters;
    heard.left += !enters;
    if (!enters) return;
    heard.order[heard.entered++ % MOST] = piece;
    if (piece.reused) CHECK(heard.made_for[piece.slot] == piece.kind + 1 && !piece.rare);
    else ++*(piece.rare ? &heard.made_rare : &heard.made);
    heard.made_for[piece.slot] = piece.kind + 1;
    if (heard.takes_back) OK(kwr_track_take_back(which, (kwr_lane){event->subject}, piece.slot));
    if (heard.removes) OK(kwr_remove(which, scene.id));
}

static kwr_lane_desc new_lane(kwr_heading heading, kwr_fixed speed) {
    memset(&heard, 0, sizeof heard);
    kwr_listen(engine, listener, NULL);
    if (kwr_exists(engine, scene.id)) OK(kwr_remove(engine, scene.id));
    OK(kwr_scene_create(engine, NULL, &scene));
    kwr_lane_desc lane = KWR_LANE_DESC;
    lane.heading = heading;
    lane.speed = speed;
    lane.view = (kwr_box){0, 0, KWR_PIXELS(VIEW), KWR_PIXELS(VIEW)};
    return lane;
}

static const kwr_piece_desc mixed[] = {
    {sizeof *mixed, .length = 17, .weight = 5},
    {sizeof *mixed, .length = 40, .weight = 3},
    {sizeof *mixed, .length = 93, .weight = 1},
    [RARE] = {sizeof *mixed, .length = 400, .weight = 1, .rare = true},
};

static kwr_status try_strip(kwr_lane_desc lane, const kwr_piece_desc *list, uint32_t count,
                            kwr_lane *out) {
    kwr_strip_desc desc = KWR_STRIP_DESC;
    desc.pieces = list;
    desc.piece_count = count;
    return kwr_strip_create(engine, scene, &lane, &desc, out);
}

static kwr_lane mixed_strip(kwr_lane_desc lane) {
    kwr_lane strip;
    OK(try_strip(lane, mixed, KWR_COUNT(mixed), &strip));
    return strip;
}

static uint32_t list(kwr_lane lane) {
    uint32_t count;
    OK(kwr_lane_pieces(engine, lane, pieces, MOST, &count));
    return count;
}

static kwr_lane_desc get(kwr_lane lane) {
    kwr_lane_desc desc = KWR_LANE_DESC;
    OK(kwr_lane_get(engine, lane, &desc));
    return desc;
}

static void run(int steps) {
    while (steps--) OK(kwr_step(engine));
}

static void jump(kwr_lane lane, kwr_coord travel) {
    kwr_lane_desc desc = get(lane);
    desc.travel = travel;
    OK(kwr_lane_set(engine, lane, &desc));
    run(1);
}

/* The pieces meet exactly, cover the view from `low`, and none of them is wholly outside it. */
static void check_covers(kwr_lane strip, kwr_coord low) {
    kwr_heading heading = get(strip).heading;
    bool backwards = heading == KWR_HEADING_LEFT || heading == KWR_HEADING_UP;
    uint32_t count = list(strip);
    kwr_coord end = 0, high = low + KWR_PIXELS(VIEW);
    for (uint32_t i = 0; i < count; i++) {
        const kwr_piece *piece = &pieces[backwards ? count - 1 - i : i];
        kwr_coord start = heading >= KWR_HEADING_DOWN ? piece->position.y : piece->position.x;
        CHECK(i ? start == end : start <= low);
        end = start + piece->length;
        CHECK(start < high && end > low);
    }
    CHECK(count && end >= high);
}

Test(strip, there_is_no_gap_at_any_speed_or_heading) {
    static const double speeds[] = {0, 0.3, 61.7, -250, 5000, 32000, -32000};
    for (kwr_heading heading = 0; heading <= KWR_HEADING_UP; heading++)
        for (size_t i = 0; i < KWR_COUNT(speeds); i++) {
            kwr_lane strip = mixed_strip(new_lane(heading, KWR_FIXED(speeds[i])));
            for (int step = 0; step < 300; step++) {
                check_covers(strip, 0);
                run(1);
                CHECK_EQ(heard.entered - heard.left, list(strip));
            }
        }
}

Test(strip, each_round_of_the_bag_holds_the_weights_in_a_new_order) {
    mixed_strip(new_lane(KWR_HEADING_RIGHT, KWR_FIXED(600)));
    while (heard.entered < 200) run(1);
    int differing = 0;
    for (int round = 0; round < 20; round++) {
        uint32_t counts[KWR_COUNT(mixed)] = {0};
        for (int i = 0; i < 10; i++) {
            counts[heard.order[round * 10 + i].kind]++;
            differing += heard.order[round * 10 + i].kind != heard.order[i].kind;
        }
        for (size_t kind = 0; kind < KWR_COUNT(mixed); kind++)
            CHECK_EQ(counts[kind], mixed[kind].weight);
    }
    CHECK(differing > 50);
    CHECK_THAT(heard.made <= 18 && heard.made_rare == 20, "%d, %d", heard.made, heard.made_rare);
}

Test(strip, an_unshuffled_block_wraps) {
    kwr_lane_desc lane = new_lane(KWR_HEADING_RIGHT, KWR_FIXED(900));
    kwr_piece_desc block[] = {mixed[2], mixed[2], mixed[3]};
    kwr_strip_desc desc = {sizeof desc, 3, block, .shuffle = false};
    kwr_lane strip;
    OK(kwr_strip_create(engine, scene, &lane, &desc, &strip));
    while (heard.entered < 30) run(1);
    for (int i = 0; i < 30; i++) CHECK_EQ(heard.order[i].kind, i % 3);
}

/* `make check-week` takes every step of the week; this jumps over all but its last hour. */
Test(strip, a_week_loses_no_precision_and_takes_no_more_memory) {
    const int64_t week = 7 * 24 * 3600, lived = getenv("WHOLE_WEEK") ? week : 3600;
    const kwr_fixed speed = KWR_FIXED(333.337);
    kwr_lane strip = mixed_strip(new_lane(KWR_HEADING_RIGHT, speed));
    run(1);
    size_t memory = kwr_memory_used(engine);
    jump(strip, speed * (week - lived));
    run(lived * 60 - 1);
    CHECK_EQ(get(strip).travel, speed * week);
    check_covers(strip, 0);
    CHECK_EQ(kwr_memory_used(engine), memory);
}

Test(strip, going_back_finds_the_same_scenery) {
    kwr_lane strip = mixed_strip(new_lane(KWR_HEADING_UP, 0));
    kwr_piece first[MOST];
    uint32_t count = list(strip);
    memcpy(first, pieces, sizeof first);
    jump(strip, KWR_COORD_MAX);
    check_covers(strip, 0);
    jump(strip, 0);
    CHECK_EQ(list(strip), count);
    for (uint32_t i = 0; i < count; i++)
        CHECK(pieces[i].kind == first[i].kind && pieces[i].distance == first[i].distance);
}

Test(strip, it_fills_a_cameras_view_at_its_layers_scroll_factor) {
    kwr_lane_desc lane = new_lane(KWR_HEADING_RIGHT, 0);
    kwr_camera_desc view = KWR_CAMERA_DESC;
    view.viewport = (kwr_rect){0, 0, VIEW, 100};
    OK(kwr_camera_create(engine, scene, &view, &lane.camera));
    OK(kwr_batch_layer_create(engine, scene, NULL, &lane.layer));
    kwr_layer_desc look = KWR_LAYER_DESC;
    look.scroll_factor.x = KWR_ONE / 4;
    OK(kwr_layer_set(engine, lane.layer, &look));
    kwr_image_desc picture = KWR_IMAGE_DESC;
    static const kwr_color pixels[50 * 20];
    picture.format = KWR_IMAGE_ARGB;
    picture.pixels = pixels;
    picture.width = 50, picture.height = 20;
    kwr_tileset_desc sheet = KWR_TILESET_DESC;
    kwr_piece_desc piece = KWR_PIECE_DESC;
    OK(kwr_image_create(engine, &picture, &sheet.image));
    OK(kwr_tileset_create(engine, &sheet, &piece.tileset));
    kwr_lane strip;
    OK(try_strip(lane, &piece, 1, &strip));

    const kwr_batch *batch = kwr_batch_find(engine, lane.layer);
    for (int64_t scroll = 4; scroll < (int64_t)1 << 35; scroll *= -3) {
        view.scroll.x = KWR_PIXELS(scroll);
        OK(kwr_camera_set(engine, lane.camera, &view));
        run(1);
        check_covers(strip, KWR_PIXELS(scroll / 4));
        CHECK_EQ(batch->sprites.count, list(strip));
        CHECK_EQ(batch->sprites.items[1].position.x, pieces[0].position.x + KWR_PIXELS(50));
    }
    uint64_t stamp = batch->layer.object.stamp;
    run(1);
    CHECK_EQ(batch->layer.object.stamp, stamp);
    OK(kwr_remove(engine, strip.id));
    CHECK_EQ(batch->sprites.count, 0);
}

Test(strip, impossible_pieces_are_refused_and_change_nothing) {
    kwr_lane_desc lane = new_lane(KWR_HEADING_RIGHT, 0);
    saved_state before = save_state(engine);
    kwr_lane strip;
    kwr_piece_desc two[] = {mixed[0], KWR_PIECE_DESC};
    FAILS(try_strip(lane, two, 0, &strip), KWR_ERR_ARGUMENT, "the bag is empty");
    FAILS(try_strip(lane, two, 2, &strip), KWR_ERR_ARGUMENT, "piece 2 of 2: it has no picture");
    two[1].length = 0;
    FAILS(try_strip(lane, two, 2, &strip), KWR_ERR_ARGUMENT, "piece 2 of 2: length");
    two[1] = mixed[0], two[1].weight = KWR_STRIP_MAX_WEIGHT;
    FAILS(try_strip(lane, two, 2, &strip), KWR_ERR_LIMIT, "weights add up");
    two[0].weight = 0;
    FAILS(try_strip(lane, two, 1, &strip), KWR_ERR_ARGUMENT, "the bag is empty");
    FAILS(try_strip((kwr_lane_desc)KWR_LANE_DESC, mixed, 1, &strip), KWR_ERR_ARGUMENT, "a camera");
    for (int allowed = 0; allowed < 4; allowed++) {
        fail_allocation_after(engine, allowed);
        FAILS(try_strip(lane, mixed, 4, &strip), KWR_ERR_MEMORY, "memory");
    }
    saved_state after = save_state(engine);
    CHECK(same_state(before, after));
    free(before.bytes);
    free(after.bytes);
}

static kwr_lane new_track(kwr_fixed speed) {
    kwr_lane_desc lane = new_lane(KWR_HEADING_RIGHT, speed);
    kwr_lane track;
    OK(kwr_track_create(engine, scene, &lane, &track));
    return track;
}

static void queue(kwr_lane track, int32_t kind, int distance, int period) {
    kwr_item_desc item = {sizeof item, kind, KWR_PIXELS(distance), KWR_PIXELS(10),
                          .period = KWR_PIXELS(period)};
    OK(kwr_track_add(engine, track, &item));
}

Test(track, items_come_by_distance_and_go_behind_the_view) {
    kwr_lane track = new_track(KWR_FIXED(60));
    queue(track, 2, 500, 0);
    queue(track, 0, 400, 0);
    queue(track, 1, 400, 0);
    run(400 - VIEW);
    CHECK_EQ(heard.entered, 0);
    run(1);
    CHECK(list(track) == 2 && pieces[0].position.x == KWR_PIXELS(VIEW - 1));
    run(VIEW + 8);
    CHECK(heard.entered == 3 && heard.left == 0);
    run(1);
    CHECK_EQ(heard.left, 2);
    for (int i = 0; i < 3; i++) CHECK_EQ(heard.order[i].kind, i);
}

Test(track, what_the_view_jumps_over_comes_and_goes) {
    kwr_lane track = new_track(0);
    for (int i = 0; i < 100; i++) queue(track, 0, 1000 + i * 37 % 100, 0);
    jump(track, KWR_PIXELS(5000));
    CHECK(heard.entered == 100 && heard.left == 100 && heard.made == 1);
    for (int i = 0; i < 100; i++) CHECK_EQ(heard.order[i].distance, KWR_PIXELS(1000 + i));
}

Test(track, a_period_repeats_an_item_in_flat_memory) {
    kwr_lane track = new_track(KWR_FIXED(600));
    queue(track, 7, VIEW, 100);
    run(100);
    size_t memory = kwr_memory_used(engine);
    run(9900);
    CHECK(heard.entered == 1000 && heard.made <= 4);
    jump(track, KWR_PIXELS(1000000000));
    CHECK(heard.entered <= 1005 && kwr_memory_used(engine) == memory);
}

Test(track, pieces_are_taken_back_early_or_all_at_once) {
    kwr_lane track = new_track(0);
    for (int i = 0; i < 4; i++) queue(track, i, i * 150, 0);
    run(1);
    OK(kwr_track_take_back(engine, track, 1));
    FAILS(kwr_track_take_back(engine, track, 1), KWR_ERR_MISSING, "slot 1");
    CHECK(list(track) == 2 && heard.left == 1);
    OK(kwr_track_clear(engine, track));
    jump(track, KWR_PIXELS(400));
    CHECK(heard.entered == 3 && heard.left == 3);
    kwr_item_desc item = {sizeof item, .length = -1};
    FAILS(kwr_track_add(engine, track, &item), KWR_ERR_ARGUMENT, "length");
}

Test(track, a_listener_may_take_back_or_remove) {
    kwr_lane track = new_track(0);
    queue(track, 0, 0, 100);
    heard.takes_back = true;
    run(1);
    CHECK(heard.entered == 4 && list(track) == 0);
    for (int strips = 0; strips < 2; strips++) {
        if (strips) mixed_strip(new_lane(KWR_HEADING_LEFT, 0));
        else queue(new_track(0), 0, 0, 100);
        heard.removes = true;
        run(2);
        CHECK_EQ(heard.entered, 1);
    }
}

static saved_state busy_state(void) {
    kwr_lane track = new_track(KWR_FIXED(777.7));
    kwr_listen(engine, NULL, NULL);
    for (int i = 0; i < 3; i++) queue(track, i, i * 90, 130 + i);
    mixed_strip(get(track));
    run(101);
    return save_state(engine);
}

Test(track, restored_lanes_go_on_the_same) {
    saved_state middle = busy_state();
    run(500);
    saved_state end = save_state(engine);
    close_engine();
    open_engine();
    OK(kwr_state_restore(engine, middle.bytes, middle.size));
    run(500);
    saved_state again = save_state(engine);
    CHECK(same_state(end, again));
    free(middle.bytes);
    free(end.bytes);
    free(again.bytes);
}

Test(track, a_damaged_state_is_refused_or_safe_to_run) {
    saved_state state = busy_state();
    size_t refused = 0;
    for (size_t at = 24; at < state.size; at++) {
        state.bytes[at] ^= 0x81;
        reseal_state(state);
        if (kwr_state_restore(engine, state.bytes, state.size) == KWR_OK) run(2);
        else refused++;
        state.bytes[at] ^= 0x81;
    }
    CHECK(refused > 100 && refused < state.size - 100);
    free(state.bytes);
}

#include "tests/game/probe.h"

#include <time.h>

static kwr_machine *machine, *other;

static void set_up(void) {
    workspace_open();
    machine = open_machine(probe_desc(NULL));
}

static void tear_down(void) {
    kwr_machine_close(machine);
    kwr_machine_close(other);
    workspace_close();
}

TestSuite(machine, .init = set_up, .fini = tear_down);

static void check_same_states(void) {
    saved_state a = machine_state(machine), b = machine_state(other);
    CHECK(same_state(a, b));
    free(a.bytes);
    free(b.bytes);
}

static void copy_state(kwr_machine *from, kwr_machine *to) {
    saved_state state = machine_state(from);
    CHECK_THAT(kwr_machine_restore_state(to, state.bytes, state.size) == KWR_OK, "%s",
               kwr_machine_error_message(to));
    free(state.bytes);
}

Test(machine, a_state_brings_its_seed_save_and_held_buttons_to_another_machine) {
    kwr_machine_desc desc = probe_desc(NULL);
    desc.seed = 99;
    other = open_machine(desc);
    press(other, KWR_BUTTON_A);
    kwr_machine_reset(other);
    press(other, KWR_BUTTON_A | KWR_BUTTON_B | KWR_BUTTON_RIGHT);
    copy_state(other, machine);
    CHECK(probe_of(machine)->save_at_load != 0);
    CHECK_EQ(pixel_at(machine, 4, 0), KWR_WHITE);
    for (int step = 0; step < 5; step++) {
        press(machine, KWR_BUTTON_A);
        press(other, KWR_BUTTON_A);
        CHECK(kwr_machine_sound(machine)[200] != 0);
        CHECK(memcmp(kwr_machine_sound(machine), kwr_machine_sound(other), KWR_STEP_FRAMES * 4) ==
              0);
    }
    check_same_states();
    press(machine, 0);
    press(other, 0);
    press(machine, KWR_BUTTON_A);
    press(other, KWR_BUTTON_A);
    size_t size = 0;
    const void *ours = kwr_machine_save_ram(machine, &size);
    CHECK(memcmp(ours, kwr_machine_save_ram(other, &size), size) == 0);
}

static kwr_status roll_at_load(kwr_game *game) {
    /* An image that `load` made is baseline, so no state holds its pixels. */
    kwr_engine *own = kwr_game_engine(game);
    uint32_t pixel = kwr_random_next(kwr_engine_random(own)) | 0xff000000;
    kwr_image_desc image = KWR_IMAGE_DESC;
    kwr_image made;
    kwr_camera_desc camera = KWR_CAMERA_DESC;
    kwr_scene scene;
    image.width = image.height = 1;
    image.pixels = &pixel;
    camera.viewport = (kwr_rect){0, 0, 1, 1};
    KWR_TRY(kwr_image_create(own, &image, &made));
    KWR_TRY(kwr_scene_create(own, NULL, &scene));
    KWR_TRY(kwr_camera_create(own, scene, &camera, &(kwr_camera){0}));
    return kwr_image_layer_create(own, scene, made, &(kwr_layer){0});
}

Test(machine, a_state_with_another_seed_gets_a_run_of_its_own) {
    static const kwr_game_kind kind = {.size = sizeof kind, .load = roll_at_load};
    kwr_machine_desc desc = probe_desc(NULL);
    desc.kind = &kind;
    kwr_machine_close(machine);
    machine = open_machine(desc);
    desc.seed = 99;
    other = open_machine(desc);
    CHECK(pixel_at(machine, 0, 0) != pixel_at(other, 0, 0));
    copy_state(other, machine);
    CHECK_EQ(pixel_at(machine, 0, 0), pixel_at(other, 0, 0));
}

Test(machine, dates_follow_the_calendar) {
    for (int64_t seconds = 0; seconds < (int64_t)1 << 33; seconds += 86400 * 3 + 3671) {
        struct tm wanted;
        gmtime_r(&(time_t){seconds}, &wanted);
        const kwr_date got = kwr_date_of(seconds);
        CHECK_THAT(got.year == wanted.tm_year + 1900 && got.month == wanted.tm_mon + 1 &&
                       got.day == wanted.tm_mday && got.hour == wanted.tm_hour &&
                       got.minute == wanted.tm_min && got.second == wanted.tm_sec &&
                       got.weekday == wanted.tm_wday,
                   "%lld", (long long)seconds);
    }
    CHECK(kwr_date_of(-5).year == 1970 && kwr_date_of(INT64_MAX).year == 9999);
}

Test(machine, every_damaged_or_cut_state_is_refused_and_changes_nothing) {
    other = open_machine(probe_desc(NULL));
    press(machine, KWR_BUTTON_A);
    press(other, KWR_BUTTON_A);
    saved_state state = machine_state(machine);
    press(machine, KWR_BUTTON_DOWN);
    press(other, KWR_BUTTON_DOWN);
    for (size_t at = 0; at < state.size; at++) {
        CHECK_THAT(kwr_machine_restore_state(machine, state.bytes, at) == KWR_ERR_FORMAT,
                   "cut at %zu", at);
        state.bytes[at] ^= 0x10;
        CHECK_THAT(kwr_machine_restore_state(machine, state.bytes, state.size) == KWR_ERR_FORMAT,
                   "byte %zu", at);
        state.bytes[at] ^= 0x10;
    }
    free(state.bytes);
    check_same_states();
}

Test(machine, a_state_belongs_to_one_version_of_the_files) {
    workspace_put("game/game.json", "{}");
    kwr_machine_close(machine);
    machine = open_machine(probe_desc("game"));
    saved_state state = machine_state(machine);
    workspace_put("game/.hidden", "counts for nothing");
    other = open_machine(probe_desc("game/game.json"));
    CHECK_EQ(kwr_machine_restore_state(other, state.bytes, state.size), KWR_OK);
    kwr_machine_close(other);
    workspace_put("game/rules.txt", "new");
    other = open_machine(probe_desc("game"));
    CHECK_EQ(kwr_machine_restore_state(other, state.bytes, state.size), KWR_ERR_FORMAT);
    CHECK_HAS(kwr_machine_error_message(other), "another version");
    free(state.bytes);
}

Test(machine, a_state_past_its_budget_is_refused_by_name) {
    workspace_put("small/game.json", "{ \"state_bytes\": 300 }");
    other = open_machine(probe_desc("small"));
    uint8_t buffer[4096];
    size_t size = 0;
    CHECK_EQ(kwr_machine_save_state(other, buffer, sizeof buffer, &size), KWR_ERR_LIMIT);
    CHECK_HAS(kwr_machine_error_message(other), "state_bytes allow 300");
    CHECK(size > 300);
}

static uint32_t budget;

static void describe_budget(kwr_manifest *manifest) { manifest->engine_bytes = budget; }

Test(machine, running_out_of_memory_anywhere_is_a_message) {
    press(machine, KWR_BUTTON_A | KWR_BUTTON_B);
    saved_state state = machine_state(machine);
    kwr_machine_desc desc = probe_desc(NULL);
    desc.width = 64;
    desc.height = 48;
    probe_kind.describe = describe_budget;
    kwr_status status = KWR_ERR_MEMORY;
    for (budget = 64; status != KWR_OK; budget += 64) {
        kwr_machine_close(other);
        other = open_machine(desc);
        status = press(other, KWR_BUTTON_A | KWR_BUTTON_B);
        if (status == KWR_OK) status = kwr_machine_restore_state(other, state.bytes, state.size);
        CHECK_THAT(status == KWR_OK || (status == KWR_ERR_MEMORY &&
                                        strstr(kwr_machine_error_message(other), "memory")),
                   "%u: %s", budget, kwr_machine_error_message(other));
    }
    CHECK(budget > 1000);
    free(state.bytes);
}

Test(machine, the_save_outlives_a_reset_and_a_damaged_one_is_passed_over) {
    press(machine, KWR_BUTTON_A);
    uint64_t sum = probe_of(machine)->sum;
    press(machine, 0);
    CHECK_EQ(kwr_machine_save_ram_changes(machine), 1);
    kwr_machine_reset(machine);
    CHECK_EQ(probe_of(machine)->save_at_load, sum);
    size_t size = 0;
    ((uint8_t *)kwr_machine_save_ram(machine, &size))[22] ^= 1;
    CHECK_EQ(kwr_machine_reset(machine), KWR_OK);
    CHECK_EQ(probe_of(machine)->save_at_load, 0);
    CHECK_HAS(probe_log, "it is damaged");
}

Test(machine, a_failed_game_shows_why_saves_nothing_and_can_be_restored) {
    other = open_machine(probe_desc(NULL));
    CHECK_EQ(press(machine, KWR_BUTTON_A | KWR_BUTTON_X), KWR_ERR_SCRIPT);
    CHECK_EQ(press(machine, 0), KWR_ERR_SCRIPT);
    CHECK(strcmp(probe_log, "it went wrong\n") == 0);
    CHECK_EQ(kwr_machine_save_ram_changes(machine), 0);
    int letters = 0;
    for (int x = 0; x < 64; x++) letters += pixel_at(machine, x, 8) == KWR_WHITE;
    CHECK(letters > 8 && pixel_at(machine, 0, 0) == 0x401824);
    copy_state(other, machine);
    CHECK_EQ(press(machine, 0), KWR_OK);
    CHECK_EQ(pixel_at(machine, 0, 0), KWR_WHITE);
}

Test(machine, quitting_stops_the_steps_and_launching_lasts_for_one) {
    press(machine, KWR_BUTTON_Y);
    CHECK(strcmp(kwr_machine_launched(machine), "other") == 0);
    press(machine, KWR_BUTTON_START);
    CHECK(!kwr_machine_launched(machine) && kwr_machine_has_quit(machine));
    press(machine, 0);
    CHECK_EQ(kwr_machine_step_count(machine), 2);
    kwr_machine_resume(machine);
    press(machine, 0);
    CHECK_EQ(kwr_machine_step_count(machine), 3);
    CHECK_EQ(kwr_game_launch((kwr_game *)kwr_machine_game(machine), "../other"), KWR_ERR_ARGUMENT);
    CHECK_EQ(kwr_game_launch((kwr_game *)kwr_machine_game(machine), "a/../b"), KWR_ERR_ARGUMENT);
    CHECK_EQ(kwr_game_launch((kwr_game *)kwr_machine_game(machine), "/a.tmx"), KWR_ERR_ARGUMENT);
}

Test(machine, redraws_only_what_changed) {
    uint32_t pixels[48][64];
    const kwr_target target = {pixels, sizeof pixels[0], KWR_XRGB8888, {0, 0, 64, 48}};
    bool drawn = false;
    CHECK(kwr_machine_draw(machine, &target, KWR_REDRAW_ALL, &drawn) == KWR_OK && drawn);
    press(machine, 0);
    CHECK(kwr_machine_draw(machine, &target, KWR_REDRAW_CHANGES, &drawn) == KWR_OK && !drawn);
    pixels[47][63] = 0x123456;
    press(machine, KWR_BUTTON_RIGHT);
    CHECK(kwr_machine_draw(machine, &target, KWR_REDRAW_CHANGES, &drawn) == KWR_OK && drawn);
    CHECK((pixels[0][0] & KWR_WHITE) == 0 && (pixels[0][4] & KWR_WHITE) == KWR_WHITE);
    CHECK_EQ(pixels[47][63], 0x123456);
    press(machine, KWR_BUTTON_RIGHT);
    CHECK(kwr_machine_draw(machine, &target, KWR_REDRAW_IF_CHANGED, &drawn) == KWR_OK && drawn);
    CHECK_EQ(pixels[47][63] & KWR_WHITE, 0);
}

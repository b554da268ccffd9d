#include "tests/game/probe.h"

#include "formats/files.h"

#include <stdio.h>

char probe_log[8192];

static void describe(kwr_manifest *manifest) {
    manifest->width = 64;
    manifest->height = 48;
    manifest->state_bytes = 16 << 10;
    manifest->save_bytes = 16;
}

static kwr_status read_files(kwr_game *game, kwr_scene scene) {
    kwr_engine *own = kwr_game_engine(game);
    kwr_bytes rules;
    kwr_map map;
    if (kwr_file_exists(own, "rules.txt")) {
        KWR_TRY(kwr_file_read_text(own, "rules.txt", 100, &rules));
        bool broken = strstr(rules.data, "broken");
        kwr_free(own, rules.data);
        if (broken) return kwr_game_fail(game, KWR_ERR_FORMAT, "rules.txt:1: broken");
    }
    if (!kwr_file_exists(own, "level.tmx")) return KWR_OK;
    KWR_TRY(kwr_map_load(own, "level.tmx", &map));
    return kwr_scene_add_map(own, scene, map, NULL);
}

static kwr_status load(kwr_game *game) {
    kwr_engine *own = kwr_game_engine(game);
    probe *self = kwr_game_data(game);
    size_t size = 0;
    const void *save = kwr_game_read_save(game, &size);
    if (size == sizeof self->save_at_load) memcpy(&self->save_at_load, save, size);
    kwr_scene scene;
    kwr_layer layer;
    kwr_camera_desc camera = KWR_CAMERA_DESC;
    kwr_sprite_desc square = KWR_SPRITE_DESC;
    camera.viewport =
        (kwr_rect){0, 0, kwr_game_manifest(game)->width, kwr_game_manifest(game)->height};
    square.extent = (kwr_vec){4 * KWR_ONE, 4 * KWR_ONE};
    KWR_TRY(kwr_scene_create(own, NULL, &scene));
    KWR_TRY(kwr_camera_create(own, scene, &camera, &(kwr_camera){0}));
    KWR_TRY(read_files(game, scene));
    KWR_TRY(kwr_batch_layer_create(own, scene, NULL, &layer));
    return kwr_sprite_create(own, layer, &square, &self->sprite);
}

static bool pressed(const kwr_game *game, uint32_t button) {
    return kwr_game_button(game, 0, button, KWR_PRESSED);
}

static kwr_status update(kwr_game *game) {
    kwr_engine *own = kwr_game_engine(game);
    probe *self = kwr_game_data(game);
    self->sum = self->sum * 31 + kwr_game_input(game)->pads[0].buttons +
                kwr_random_next(kwr_engine_random(own));
    if (pressed(game, KWR_BUTTON_A))
        KWR_TRY(kwr_game_write_save(game, &self->sum, sizeof self->sum));
    if (pressed(game, KWR_BUTTON_B))
        KWR_TRY(kwr_tone_play(own, &(kwr_tone_desc)KWR_TONE_DESC, NULL, NULL));
    if (pressed(game, KWR_BUTTON_X)) return kwr_game_fail(game, KWR_ERR_SCRIPT, "it went wrong");
    if (pressed(game, KWR_BUTTON_Y)) KWR_TRY(kwr_game_launch(game, "other"));
    if (pressed(game, KWR_BUTTON_START)) kwr_game_quit(game);
    kwr_sprite_desc square = KWR_SPRITE_DESC;
    KWR_TRY(kwr_sprite_get(own, self->sprite, &square));
    square.position.x += kwr_game_direction(game, 0).x;
    square.position.y += kwr_game_direction(game, 0).y;
    return kwr_sprite_set(own, self->sprite, &square);
}

kwr_game_kind probe_kind = {.size = sizeof probe_kind,
                            .data_size = sizeof(probe),
                            .describe = describe,
                            .load = load,
                            .update = update};

static void keep_log(void *user, kwr_log_level level, const char *message) {
    (void)user, (void)level;
    size_t length = strlen(probe_log);
    snprintf(probe_log + length, sizeof probe_log - length, "%s\n", message);
}

kwr_machine_desc probe_desc(const char *path) {
    kwr_machine_desc desc = KWR_MACHINE_DESC;
    desc.kind = &probe_kind;
    desc.path = path;
    desc.logger = keep_log;
    return desc;
}

kwr_machine *open_machine(kwr_machine_desc desc) {
    kwr_machine *machine = NULL;
    CHECK_THAT(kwr_machine_open(&desc, &machine) == KWR_OK, "%s", probe_log);
    return machine;
}

probe *probe_of(const kwr_machine *machine) { return kwr_game_data(kwr_machine_game(machine)); }

kwr_status press(kwr_machine *machine, uint32_t buttons) {
    kwr_input input = KWR_INPUT;
    input.pads[0].buttons = buttons;
    return kwr_machine_step(machine, &input);
}

saved_state machine_state(kwr_machine *machine) {
    size_t capacity = kwr_machine_manifest(machine)->state_bytes;
    saved_state state = {malloc(capacity), 0};
    CHECK_THAT(kwr_machine_save_state(machine, state.bytes, capacity, &state.size) == KWR_OK, "%s",
               kwr_machine_error_message(machine));
    return state;
}

uint32_t pixel_at(kwr_machine *machine, int x, int y) {
    static uint32_t pixels[480 * 270];
    const kwr_manifest *screen = kwr_machine_manifest(machine);
    const kwr_target target = {
        pixels, screen->width * 4, KWR_XRGB8888, {0, 0, screen->width, screen->height}};
    CHECK_THAT(kwr_machine_draw(machine, &target, KWR_REDRAW_ALL, NULL) == KWR_OK, "%s",
               kwr_machine_error_message(machine));
    return pixels[y * screen->width + x] & KWR_WHITE;
}

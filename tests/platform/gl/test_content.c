/* Real maps and games. MAPS names other maps, and FRAMES says how many of each game to compare. */
#include "game/replay.h"
#include "scene/art/image.h"
#include "scene/tiles/tile_layer.h"

#include "tests/platform/gl/compare.h"

#include <glob.h>
#include <kawara/lua.h>
#include <stdio.h>

GL_SUITE(content);

static glob_t find_files(const char *patterns) {
    glob_t found = {0};
    char *copy = strdup(patterns);
    for (const char *pattern = strtok(copy, " \n"); pattern; pattern = strtok(NULL, " \n"))
        CHECK_THAT(glob(pattern, found.gl_pathc ? GLOB_APPEND : 0, NULL, &found) == 0,
                   "nothing is named %s", pattern);
    free(copy);
    return found;
}

static bool blends(const kwr_object *object) {
    const kwr_image_object *image = (const kwr_image_object *)object;
    const kwr_layer_desc *layer = &((const kwr_layer_object *)object)->desc;
    if (object->kind->code == KWR_KIND_IMAGE)
        return kwr_image_opacity(image, (kwr_rect){0, 0, image->width, image->height},
                                 image->colors) == KWR_OPACITY_SOFT;
    if (object->kind->code == KWR_KIND_SPRITE)
        return ((const kwr_sprite_object *)object)->desc.alpha < 255;
    return kwr_is_layer(object) && (layer->alpha < 255 || layer->blend != KWR_BLEND_NORMAL);
}

static bool is_sprite_layer(const kwr_object *object) {
    return object->kind->code == KWR_KIND_SPRITE_LAYER;
}

static bool turns_tiles(const kwr_object *object) {
    const kwr_tile_layer *layer = (const kwr_tile_layer *)object;
    return object->kind->code == KWR_KIND_TILE_LAYER && layer->shape.orientation == KWR_HEXAGONAL &&
           layer->cells.summary.flips & (KWR_FLIP_DIAGONAL | KWR_TURN_120);
}

static bool has_any(const kwr_engine *in, bool (*is_one)(const kwr_object *)) {
    for (uint32_t i = 0; i < in->objects.capacity; i++)
        if (in->objects.slots[i].value && is_one(in->objects.slots[i].value)) return true;
    return false;
}

static void compare_view(kwr_engine *in, kwr_rect view, const char *path, int number) {
    difference found = compare(in, KWR_ARGB8888, view.width, view.height);
    if (has_any(in, turns_tiles)) CHECK_ALIKE(found, path, number);
    else if (has_any(in, blends)) CHECK_CLOSE(found, path, number);
    else CHECK_EQUAL(found, path, number);
}

static void compare_map(const char *path) {
    enum { LARGEST = 2400, VIEW = 200 };
    kwr_engine *in = new_engine(NULL);
    kwr_map map;
    kwr_scene scene;
    kwr_camera camera;
    const kwr_map_data *data = NULL;
    kwr_placement_desc placement = KWR_PLACEMENT_DESC;
    placement.parallax = false;
    OK_IN(in, kwr_map_load(in, path, &map));
    OK_IN(in, kwr_map_get(in, map, &data));
    OK_IN(in, kwr_scene_create(in, NULL, &scene));
    OK_IN(in, kwr_scene_add_map(in, scene, map, &placement));
    kwr_camera_desc view = KWR_CAMERA_DESC;
    view.viewport = (kwr_rect){0, 0, kwr_clamp64(data->picture.width >> 16, 1, LARGEST),
                               kwr_clamp64(data->picture.height >> 16, 1, LARGEST)};
    view.scroll = (kwr_point){data->picture.x, data->picture.y};
    OK_IN(in, kwr_camera_create(in, scene, &view, &camera));
    compare_view(in, view.viewport, path, 0);

    view.scroll.x += KWR_PIXELS(view.viewport.width - VIEW) / 2;
    view.scroll.y += KWR_PIXELS(view.viewport.height - VIEW) / 2;
    view.viewport = (kwr_rect){0, 0, VIEW, VIEW};
    for (int i = 1; i <= 2; i++) {
        view.zoom = i == 1 ? KWR_FIXED(2.5) : KWR_FIXED(0.6);
        view.rotation = (i - 1) * KWR_DEGREES(25);
        OK_IN(in, kwr_camera_set(in, camera, &view));
        for (int step = 0; step < 25; step++) OK_IN(in, kwr_step(in));
        compare_view(in, view.viewport, path, i);
    }
    free_engine(in);
}

Test(content, maps_look_as_on_the_cpu) {
    glob_t maps =
        find_files(getenv("MAPS") ? getenv("MAPS") : "tests/support/*/*.tmx roms/*/*.tmx");
    CHECK(maps.gl_pathc > 0);
    for (size_t i = 0; i < maps.gl_pathc; i++) compare_map(maps.gl_pathv[i]);
    globfree(&maps);
}

/* Its recorded run, or else a while of holding right and tapping every button. */
static kwr_replay input_for(const char *main_script) {
    char path[200];
    kwr_replay replay = {0};
    const char *name = strchr(main_script, '/') + 1;
    snprintf(path, sizeof path, "tests/samples/%.*s.replay", (int)strcspn(name, "/"), name);
    FILE *file = fopen(path, "rb");
    if (file) {
        static char text[1 << 20];
        OK(kwr_replay_parse(engine, path, text, fread(text, 1, sizeof text, file), &replay));
        fclose(file);
    } else {
        static const char text[] = "0\n20 a\n22 right\n60 right b\n90 down\n120\n";
        OK(kwr_replay_parse(engine, "taps", text, sizeof text - 1, &replay));
    }
    return replay;
}

static void compare_rom(const char *main_script) {
    const char *chosen = getenv("FRAMES");
    const uint32_t frames = chosen ? strtoul(chosen, NULL, 10) : 8;
    kwr_replay replay = input_for(main_script);
    kwr_machine_desc desc = KWR_MACHINE_DESC;
    kwr_machine *machine = NULL;
    desc.kind = kwr_lua_kind();
    desc.path = main_script;
    desc.seed = replay.seed;
    CHECK_THAT(kwr_machine_open(&desc, &machine) == KWR_OK, "%s does not open", main_script);
    OK(kwr_replay_start(engine, &replay, machine));
    difference total = {0};
    for (uint32_t step = 0, next = 1; step < replay.length; step++) {
        const kwr_input input = kwr_replay_input(&replay, step);
        CHECK_THAT(kwr_machine_step(machine, &input) == KWR_OK, "%s",
                   kwr_machine_error_message(machine));
        if (step + 1 < (uint64_t)replay.length * next / frames) continue;
        next++;
        const kwr_manifest *screen = kwr_machine_manifest(machine);
        kwr_engine *picture = kwr_machine_picture(machine);
        difference found = compare(picture, KWR_XRGB8888, screen->width, screen->height);
        if (has_any(picture, is_sprite_layer)) CHECK_ALIKE(found, main_script, step + 1);
        else CHECK_CLOSE(found, main_script, step + 1);
        add_up(&total, found);
    }
    CHECK(total.drawn > 0);
    printf("%s: of %ld pixels, %ld differ, and %ld by more than 3 levels\n", main_script,
           total.drawn, total.unequal, total.wrong);
    kwr_machine_close(machine);
    kwr_replay_free(engine, &replay);
}

/* tests/outside/gl.sh has the samples in C. */
Test(content, frames_of_every_sample_look_as_on_the_cpu) {
    glob_t roms = find_files("roms/*/main.lua");
    for (size_t i = 0; i < roms.gl_pathc; i++) compare_rom(roms.gl_pathv[i]);
    globfree(&roms);
}

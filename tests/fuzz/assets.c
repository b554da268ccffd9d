/* The targets that load one file, and then use what it became. */
#include "formats/files.h"
#include "formats/map/load.h"
#include "tests/fuzz/targets.h"

#include <stdio.h>

typedef kwr_status (*loader)(kwr_engine *engine, const char *path, kwr_id *out);

/* A load that ran out of memory gets a second try, which shows that the engine is still usable. */
static bool load_and_use(const char *name, fuzz_input input, loader load,
                         void (*use)(kwr_engine *engine, kwr_id id)) {
    kwr_engine *engine = rig_open(NULL, name, input);
    kwr_id id = 0;
    kwr_status status = load(engine, name, &id);
    if (status == KWR_ERR_MEMORY) status = load(engine, name, &id);
    if (worked(engine, status)) use(engine, id);
    else REQUIRE(!engine->root.first, "a failed load left an object behind");
    rig_close(engine);
    return status == KWR_OK;
}

#define LOADER(name, type, call) \
    static kwr_status name(kwr_engine *engine, const char *path, kwr_id *out) { \
        type made = {0}; \
        kwr_status status = call; \
        *out = made.id; \
        return status; \
    }
LOADER(load_map, kwr_map, kwr_map_load(engine, path, &made))
LOADER(load_atlas, kwr_tileset, kwr_atlas_load(engine, path, &made))
LOADER(load_font, kwr_font, kwr_font_load(engine, path, &made))
LOADER(load_rules, kwr_rules, kwr_rules_load(engine, path, &made))
LOADER(load_image, kwr_image, kwr_image_load(engine, path, NULL, &made))
LOADER(load_sound, kwr_sound, kwr_sound_load(engine, path, &made))

static void paint(kwr_engine *engine, kwr_layer layer, const kwr_terrain_desc *desc) {
    kwr_terrain terrain;
    if (!worked(engine, kwr_terrain_create(engine, layer, desc, &terrain))) return;
    worked(engine, kwr_terrain_paint(engine, terrain, &(kwr_rect){0, 0, 3, 2}));
    worked(engine, kwr_terrain_erase(engine, terrain, &(kwr_rect){1, 1, 1, 1}));
}

static void use_tile_layer(kwr_engine *engine, kwr_scene scene, const kwr_map_data *data,
                           kwr_layer layer) {
    kwr_physics physics;
    kwr_physics_desc world = KWR_PHYSICS_DESC;
    kwr_body_desc body = KWR_BODY_DESC;
    world.layer = layer;
    body.velocity = (kwr_vec){90 * KWR_ONE, 70 * KWR_ONE};
    if (worked(engine, kwr_physics_create(engine, scene, &world, &physics)))
        worked(engine, kwr_body_create(engine, physics, &body, &(kwr_body){0}));
    for (int32_t column = 0; column < 4; column++)
        worked(engine, kwr_tiles_outline(engine, layer, (kwr_place){column, 0}, 0,
                                         (kwr_point[4]){0}, 4, &(uint32_t){0}));
    for (uint32_t i = 0; i < data->tileset_count; i++) {
        if (!data->tilesets[i]->wang_set_count) continue;
        kwr_terrain_desc terrain = KWR_TERRAIN_DESC;
        terrain.wang_set = data->tilesets[i]->wang_sets[0]->name;
        paint(engine, layer, &terrain);
    }
}

static void use_objects(kwr_engine *engine, kwr_scene scene, kwr_map map,
                        const kwr_map_data *data) {
    for (uint32_t i = 0; i < data->object_count; i++)
        worked(engine, kwr_map_object_outline(engine, data->objects[i], (kwr_point[4]){0}, 4,
                                              &(uint32_t){0}));
    kwr_object_query_desc query = KWR_OBJECT_QUERY_DESC;
    query.point = &(kwr_point){KWR_PIXELS(9), KWR_PIXELS(9)};
    worked(engine, kwr_map_find_objects(engine, map, &query, NULL, 0, &(uint32_t){0}));
    kwr_mesh_desc mesh = KWR_MESH_DESC;
    mesh.bounds = (kwr_box){0, 0, KWR_PIXELS(64), KWR_PIXELS(64)};
    mesh.objects = data->objects;
    mesh.object_count = data->object_count;
    worked(engine, kwr_mesh_create(engine, scene, &mesh, &(kwr_mesh){0}));
}

static void use_map(kwr_engine *engine, kwr_id id) {
    kwr_map map = {id};
    const kwr_map_data *data = NULL;
    MUST(engine, kwr_map_get(engine, map, &data));
    kwr_scene scene = scene_with_camera(engine, (kwr_point){data->bounds.x, data->bounds.y});
    kwr_placement_desc placement = KWR_PLACEMENT_DESC;
    placement.all_dynamic = true;
    if (!worked(engine, kwr_scene_add_map(engine, scene, map, &placement))) return;
    for (uint32_t i = 0; i < data->layer_count && i < 4; i++) {
        kwr_layer layer;
        if (data->layers[i]->type == KWR_MAP_TILES &&
            worked(engine, kwr_scene_layer_of(engine, scene, data->layers[i], &layer)))
            use_tile_layer(engine, scene, data, layer);
    }
    use_objects(engine, scene, map, data);
    play_engine(engine, 2);
    uint8_t state[16384];
    size_t size = 0;
    if (!worked(engine, kwr_state_save(engine, state, sizeof state, &size))) return;
    MUST(engine, kwr_remove(engine, scene.id));
    REQUIRE(kwr_state_restore(engine, state, size) == KWR_OK || rig_ran_short(engine),
            "its own state was refused: %s", kwr_error_message(engine));
}

/* Checking goes on after an error, where loading stops. */
static bool load_or_check_map(const char *name, fuzz_input input) {
    if (load_and_use(name, input, load_map, use_map)) return true;
    kwr_engine *engine = rig_open(NULL, name, input);
    worked(engine, kwr_map_check(engine, name, &(kwr_map){0}));
    rig_close(engine);
    return false;
}

bool fuzz_xml(fuzz_input input) { return load_or_check_map("input.tmx", input); }
bool fuzz_json(fuzz_input input) { return load_or_check_map("input.tmj", input); }
bool fuzz_weltmeister(fuzz_input input) { return load_or_check_map("input.js", input); }
bool fuzz_csv(fuzz_input input) { return load_or_check_map("input.csv", input); }
bool fuzz_ldtk(fuzz_input input) { return load_or_check_map("input.ldtk", input); }
bool fuzz_world(fuzz_input input) { return load_or_check_map("input.world", input); }

static kwr_layer new_batch(kwr_engine *engine) {
    kwr_layer batch = {0};
    kwr_scene scene = scene_with_camera(engine, (kwr_point){0});
    worked(engine, kwr_batch_layer_create(engine, scene, NULL, &batch));
    return batch;
}

static void use_atlas(kwr_engine *engine, kwr_id id) {
    kwr_layer batch = new_batch(engine);
    kwr_sprite_desc desc = KWR_SPRITE_DESC;
    desc.tileset.id = id;
    for (; desc.tile < 4; desc.tile++, desc.flip_x ^= 1, desc.rotation += desc.tile * 99999) {
        kwr_slice_desc slice = KWR_SLICE_DESC;
        worked(engine, kwr_atlas_pivot(engine, desc.tileset, desc.tile, &(kwr_vec){0}));
        if (worked(engine,
                   kwr_atlas_slice_at(engine, desc.tileset, desc.tile, desc.tile % 2, &slice)))
            worked(engine,
                   kwr_atlas_cut(engine, desc.tileset, desc.tile, slice.name, &(kwr_tileset){0}));

        kwr_sprite sprite;
        kwr_animation_desc animation = KWR_ANIMATION_DESC;
        if (worked(engine, kwr_sprite_create(engine, batch, &desc, &sprite)) &&
            worked(engine, kwr_tileset_animation_at(engine, desc.tileset, desc.tile, &animation)))
            worked(engine, kwr_sprite_play(engine, sprite, animation.name, 0));
    }
    play_engine(engine, 8);
}

bool fuzz_atlas(fuzz_input input) {
    return load_and_use("input.json", input, load_atlas, use_atlas);
}

bool fuzz_aseprite(fuzz_input input) {
    return load_and_use("input.aseprite", input, load_atlas, use_atlas);
}

static void use_font(kwr_engine *engine, kwr_id id) {
    kwr_text_desc style = KWR_TEXT_DESC;
    style.font.id = id;
    style.width = 20 * KWR_ONE;
    worked(engine, kwr_batch_text(engine, new_batch(engine), "AAB AV-B\t♥\n?", &style));
    play_engine(engine, 0);
}

bool fuzz_font(fuzz_input input) { return load_and_use("input.fnt", input, load_font, use_font); }

static void use_truetype(kwr_engine *engine, kwr_id id) {
    use_font(engine, id);
    kwr_font_file_desc desc = {.size = sizeof desc, .pixel_size = 21, .smooth = true};
    kwr_font smooth;
    if (worked(engine, kwr_font_load_with(engine, "input.ttf", &desc, &smooth)))
        use_font(engine, smooth.id);
}

bool fuzz_truetype(fuzz_input input) {
    return load_and_use("input.ttf", input, load_font, use_truetype);
}

static void use_rules(kwr_engine *engine, kwr_id id) {
    kwr_layer layer;
    kwr_tile_layer_desc grid = KWR_TILE_LAYER_DESC;
    kwr_terrain_desc terrain = KWR_TERRAIN_DESC;
    grid.dynamic = true;
    grid.cell_width = grid.cell_height = 8;
    terrain.file.id = id;
    kwr_scene scene = scene_with_camera(engine, (kwr_point){0});
    if (worked(engine, kwr_tile_layer_create(engine, scene, &grid, &layer)))
        paint(engine, layer, &terrain);
}

bool fuzz_rules(fuzz_input input) {
    return load_and_use("input.json", input, load_rules, use_rules);
}

static void use_image(kwr_engine *engine, kwr_id id) {
    kwr_scene scene = scene_with_camera(engine, (kwr_point){0});
    worked(engine, kwr_image_layer_create(engine, scene, (kwr_image){id}, &(kwr_layer){0}));
    play_engine(engine, 0);
}

bool fuzz_image(fuzz_input input) {
    return load_and_use("input.png", input, load_image, use_image);
}

static void use_sound(kwr_engine *engine, kwr_id id) {
    kwr_voice_desc voice = KWR_MUSIC_DESC;
    voice.pitch = 5 * KWR_ONE / 2;
    worked(engine, kwr_sound_play(engine, (kwr_sound){id}, &voice, NULL));
    /* A second voice starts further in, so that a stream seeks. */
    voice.time = KWR_SECONDS(2);
    worked(engine, kwr_sound_play(engine, (kwr_sound){id}, &voice, NULL));
    for (int i = 0; i < 2; i++) play_engine(engine, 1);
}

bool fuzz_sound(fuzz_input input) {
    return load_and_use("input.wav", input, load_sound, use_sound);
}

bool fuzz_ogg(fuzz_input input) { return load_and_use("input.ogg", input, load_sound, use_sound); }
bool fuzz_mp3(fuzz_input input) { return load_and_use("input.mp3", input, load_sound, use_sound); }

static kwr_status mount(kwr_engine *engine, const char *path, kwr_id *out) {
    *out = 0;
    return kwr_files_set_root(engine, path);
}

static void read_folder(kwr_engine *engine, const char *folder) {
    kwr_listing listing = {0};
    worked(engine, kwr_folder_list(engine, folder, &listing));
    for (uint32_t i = 0; i < listing.count; i++) {
        char path[128];
        kwr_bytes file;
        if (snprintf(path, sizeof path, "%s/%s", folder, listing.items[i].name) >= (int)sizeof path)
            continue;
        if (listing.items[i].is_folder) read_folder(engine, path);
        else if (worked(engine, kwr_file_read_all(engine, path, 1 << 20, &file)))
            kwr_free(engine, file.data);
    }
    kwr_listing_free(engine, &listing);
}

static void use_archive(kwr_engine *engine, kwr_id none) {
    (void)none;
    read_folder(engine, ".");
}

bool fuzz_archive(fuzz_input input) { return load_and_use("input.zip", input, mount, use_archive); }

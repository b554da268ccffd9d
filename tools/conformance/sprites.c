/* Draws scenes that were recorded from Phaser's SpriteGPULayer, and compares the results. */
#include "tools/conformance/commands.h"
#include "tools/conformance/phaser_member.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct drawing {
    kwr_engine *engine;
    kwr_json json, atlas;
    kwr_image image;
    kwr_scene scene;
    kwr_target target;
    /* Of the layer being built. */
    kwr_layer layer;
    kwr_sprite_layer_desc desc;
    phaser_frames frames;
    double now;
    KWR_ARRAY(phaser_member) members;
    KWR_ARRAY(kwr_tile_desc) tiles;
} drawing;

static int64_t field_in_units(kwr_json *json, const cJSON *object, const char *name,
                              double fallback, double unit, int64_t limit) {
    return in_units(kwr_json_number(json, object, name, fallback), unit, limit);
}

static int32_t pivot_offset(kwr_json *json, const cJSON *frame, const char *name, int32_t side) {
    double offset = floor((kwr_json_number(json, frame, name, 0.5) - 0.5) * side + 0.5);
    return (int32_t)in_units(-offset, 1, KWR_IMAGE_MAX_SIDE);
}

static kwr_tile_desc atlas_tile(kwr_json *json, const cJSON *frame) {
    kwr_tile_desc tile = KWR_TILE_DESC;
    int32_t *sides[] = {&tile.source.x, &tile.source.y, &tile.source.width, &tile.source.height};
    for (int i = 0; i < 4; i++)
        *sides[i] = (int32_t)kwr_json_integer(json, frame, (char[]){"xywh"[i], 0}, 0,
                                              KWR_IMAGE_MAX_SIDE, 0);
    tile.offset_x = pivot_offset(json, frame, "pivotX", tile.source.width);
    tile.offset_y = pivot_offset(json, frame, "pivotY", tile.source.height);
    return tile;
}

static kwr_status add_tile(drawing *work, kwr_tile_desc tile) {
    if (!KWR_RESERVE(work->engine, work->tiles, 1)) return KWR_ERR_MEMORY;
    tile.id = work->tiles.count;
    work->tiles.items[work->tiles.count++] = tile;
    return work->atlas.status;
}

/* Tile ids are places in Phaser's frame table, which a member's frame can walk along. */
static kwr_status make_tileset(drawing *work) {
    const cJSON *frame = NULL, *animation = NULL;
    work->tiles.count = 0;
    KWR_TRY(add_tile(work, (kwr_tile_desc)KWR_TILE_DESC));
    cJSON_ArrayForEach(frame, work->frames.atlas_frames)
        KWR_TRY(add_tile(work, atlas_tile(&work->atlas, frame)));
    if (work->tiles.count < 2)
        return kwr_json_fail(&work->atlas, work->atlas.root, "it has no frames");
    cJSON_ArrayForEach(animation, work->frames.animations) {
        cJSON_ArrayForEach(frame, kwr_json_array(&work->json, animation, "frames")) {
            const char *name = kwr_json_text(&work->json, frame, NULL, "");
            KWR_TRY(add_tile(
                work, work->tiles.items[phaser_frame_number(&work->atlas, &work->frames, name)]));
        }
    }
    kwr_tileset_desc desc = KWR_TILESET_DESC;
    desc.image = work->image;
    desc.tiles = work->tiles.items;
    desc.tile_count = work->tiles.count;
    return kwr_tileset_create(work->engine, &desc, &work->desc.tileset);
}

static phaser_member pack(drawing *work, const cJSON *config) {
    return phaser_pack(&work->json, &work->frames, kwr_json_object(&work->json, config, NULL),
                       work->now);
}

static kwr_status remove_members(drawing *work, uint32_t index, int64_t wanted) {
    uint32_t count = (uint32_t)kwr_min64(wanted, work->members.count - index);
    phaser_member *at = work->members.items + index;
    work->members.count -= count;
    memmove(at, at + count, (work->members.count - index) * sizeof *at);
    return kwr_members_remove(work->engine, work->layer, index, count);
}

/* What passes the capacity falls off the end. */
static kwr_status insert_member(drawing *work, int64_t place, const cJSON *config) {
    if (place < 0 || place > work->members.count || place >= work->desc.capacity) return KWR_OK;
    uint32_t index = (uint32_t)place;
    if (work->members.count == work->desc.capacity)
        KWR_TRY(remove_members(work, work->members.count - 1, 1));
    if (!KWR_RESERVE(work->engine, work->members, 1)) return KWR_ERR_MEMORY;
    phaser_member *at = work->members.items + index;
    memmove(at + 1, at, (work->members.count++ - index) * sizeof *at);
    *at = pack(work, config);
    kwr_member_desc desc = phaser_unpack(at);
    return kwr_members_insert(work->engine, work->layer, index, &desc, 1);
}

static kwr_status insert_members(drawing *work, int64_t index, const cJSON *list) {
    if (index < 0 || index > work->members.count) return KWR_OK;
    if (cJSON_IsObject(list)) return insert_member(work, index, list);
    const cJSON *config = NULL;
    cJSON_ArrayForEach(config, list) KWR_TRY(insert_member(work, index++, config));
    return KWR_OK;
}

static kwr_status edit_member(drawing *work, uint32_t index, const cJSON *op) {
    const cJSON *words = kwr_json_array(&work->json, op, "words"), *item = NULL;
    phaser_member patch = pack(work, kwr_json_object(&work->json, op, "member"));
    phaser_member *member = &work->members.items[index];
    kwr_member_mask mask = {0};
    if (!words) *member = patch;
    cJSON_ArrayForEach(item, words) {
        int word = (int)kwr_json_integer(&work->json, item, NULL, 0, PHASER_WORDS - 1, 0);
        member->words[word] = patch.words[word];
        phaser_mask_word(&mask, word);
    }
    kwr_member_desc desc = phaser_unpack(member);
    return words ? kwr_members_patch(work->engine, work->layer, index, &desc, 1, mask)
                 : kwr_members_set(work->engine, work->layer, index, &desc, 1);
}

static kwr_status apply(drawing *work, const cJSON *op) {
    kwr_json *json = &work->json;
    const char *name = kwr_json_text(json, op, "op", "");
    int64_t index = kwr_json_integer(json, op, "index", INT32_MIN, INT32_MAX, 0);
    bool exists = index >= 0 && index < work->members.count;
    if (!strcmp(name, "add"))
        return insert_member(work, work->members.count, kwr_json_object(json, op, "member"));
    if (!strcmp(name, "insert"))
        return insert_members(work, index, cJSON_GetObjectItemCaseSensitive(op, "members"));
    if (!strcmp(name, "edit") || !strcmp(name, "patch"))
        return exists ? edit_member(work, (uint32_t)index, op) : KWR_OK;
    if (!strcmp(name, "remove")) {
        int64_t count = kwr_json_integer(json, op, "count", INT32_MIN, INT32_MAX, 1);
        return exists && count > 0 ? remove_members(work, (uint32_t)index, count) : KWR_OK;
    }
    if (!strcmp(name, "resize")) {
        work->desc.capacity =
            (uint32_t)kwr_json_integer(json, op, "size", 0, KWR_LAYER_MAX_MEMBERS, 0);
        if (work->members.count && kwr_json_bool(json, op, "clear", false))
            KWR_TRY(remove_members(work, 0, work->members.count));
        work->members.count = (uint32_t)kwr_min64(work->members.count, work->desc.capacity);
        return kwr_sprite_layer_set(work->engine, work->layer, &work->desc);
    }
    if (strcmp(name, "setTime") != 0)
        return kwr_json_fail(json, op, "\"%s\" is no operation", name);
    work->now = kwr_json_number(json, op, "timeMs", 0);
    return KWR_OK;
}

static kwr_status style_layer(drawing *work, const cJSON *layer) {
    static const char *const blends[] = {"NORMAL", "ADD", "MULTIPLY", "SCREEN", "ERASE"};
    const char *blend = kwr_json_text(&work->json, layer, "blendMode", "NORMAL");
    kwr_layer_desc desc = KWR_LAYER_DESC;
    desc.alpha = (uint8_t)kwr_max64(field_in_units(&work->json, layer, "alpha", 1, 255, 255), 0);
    while (strcmp(blend, blends[desc.blend]) != 0)
        if (++desc.blend == KWR_COUNT(blends))
            return kwr_json_fail(&work->json, layer, "\"%s\" is no blend mode", blend);
    return kwr_layer_set(work->engine, work->layer, &desc);
}

static kwr_status add_layer(drawing *work, const cJSON *layer) {
    kwr_json *json = &work->json;
    const cJSON *op = NULL;
    work->frames.animations = kwr_json_array(json, layer, "animations");
    work->members.count = 0;
    work->now = 0;
    work->desc = (kwr_sprite_layer_desc)KWR_SPRITE_LAYER_DESC;
    work->desc.capacity =
        (uint32_t)kwr_json_integer(json, layer, "size", 0, KWR_LAYER_MAX_MEMBERS, 1);
    work->desc.gravity =
        (kwr_fixed)field_in_units(json, layer, "gravity", 1024, KWR_ONE, INT32_MAX);
    KWR_TRY(make_tileset(work));
    KWR_TRY(kwr_sprite_layer_create(work->engine, work->scene, &work->desc, &work->layer));
    KWR_TRY(style_layer(work, layer));
    KWR_TRY(insert_members(work, 0, kwr_json_array(json, layer, "members")));
    cJSON_ArrayForEach(op, kwr_json_array(json, layer, "ops")) KWR_TRY(apply(work, op));
    KWR_TRY(json->status);
    return kwr_layer_set_time(work->engine, work->layer,
                              field_in_units(json, json->root, "timeMs", 0, 1000, KWR_TIME_MAX));
}

static kwr_status add_camera(drawing *work) {
    kwr_json *json = &work->json;
    const cJSON *given = kwr_json_object(json, json->root, "camera");
    kwr_camera camera;
    kwr_camera_desc desc = KWR_CAMERA_DESC;
    desc.viewport.width =
        (int32_t)kwr_json_integer(json, json->root, "width", 1, KWR_FRAME_MAX_SIDE, 320);
    desc.viewport.height =
        (int32_t)kwr_json_integer(json, json->root, "height", 1, KWR_FRAME_MAX_SIDE, 240);
    desc.background =
        ~KWR_WHITE | (kwr_color)kwr_json_integer(json, json->root, "background", 0, KWR_WHITE, 0);
    desc.scroll.x = field_in_units(json, given, "scrollX", 0, KWR_ONE, KWR_COORD_MAX);
    desc.scroll.y = field_in_units(json, given, "scrollY", 0, KWR_ONE, KWR_COORD_MAX);
    desc.zoom = (kwr_fixed)field_in_units(json, given, "zoom", 1, KWR_ONE, INT32_MAX);
    desc.rotation = (kwr_angle)field_in_units(json, given, "rotation", 0, RADIAN, INT32_MAX);
    desc.round_pixels = kwr_json_bool(json, given, "roundPixels", false);
    KWR_TRY(json->status);
    work->target =
        (kwr_target){NULL, (ptrdiff_t)desc.viewport.width * 4, KWR_XRGB8888, desc.viewport};
    return kwr_camera_create(work->engine, work->scene, &desc, &camera);
}

static kwr_status load_beside(drawing *work, const char *name, kwr_image *out) {
    kwr_path path;
    KWR_TRY(kwr_path_beside(work->engine, work->json.path, name, &path));
    return kwr_image_load(work->engine, path.text, NULL, out);
}

static kwr_status draw(drawing *work, const char *path, const char *atlas_path) {
    const cJSON *layer = NULL;
    KWR_TRY(kwr_json_load(work->engine, path, &work->json));
    KWR_TRY(kwr_json_load(work->engine, atlas_path, &work->atlas));
    kwr_json_require(&work->json, work->json.root, "layers");
    work->frames.atlas_frames = kwr_json_array(&work->atlas, work->atlas.root, "frames");
    KWR_TRY(load_beside(work, kwr_json_text(&work->atlas, work->atlas.root, "image", "atlas.png"),
                        &work->image));
    KWR_TRY(kwr_scene_create(work->engine, NULL, &work->scene));
    KWR_TRY(add_camera(work));
    cJSON_ArrayForEach(layer, kwr_json_array(&work->json, work->json.root, "layers"))
        KWR_TRY(add_layer(work, layer));
    KWR_TRY(work->json.status);
    work->target.pixels =
        kwr_alloc(work->engine, (size_t)work->target.area.height, (size_t)work->target.pitch);
    return work->target.pixels ? conformance_render(work->engine, &work->target) : KWR_ERR_MEMORY;
}

static int largest_difference(uint32_t a, uint32_t b) {
    int largest = 0;
    for (int shift = 0; shift < 24; shift += 8)
        largest = kwr_max(largest, abs((int)(a >> shift & 255) - (int)(b >> shift & 255)));
    return largest;
}

static kwr_status judge(drawing *work, long wrong, long ink, int worst) {
    const char *name = kwr_path_name(work->json.path);
    const char *tolerance = kwr_json_text(&work->json, work->json.root, "tolerance", "exact");
    long percent = !strcmp(tolerance, "motion") ? 3 : !strcmp(tolerance, "geometry") ? 2 : 0;
    printf("%-22s %-8s %ld of %ld pixels of ink wrong, largest difference %d\n", name, tolerance,
           wrong, ink, worst);
    if (strcmp(tolerance, "exact") ? wrong * 100 <= ink * percent : worst == 0) return KWR_OK;
    return kwr_fail(work->engine, KWR_ERR_FORMAT, "%s is outside its tolerance", name);
}

static kwr_status compare(drawing *work) {
    kwr_image image;
    kwr_image_desc wanted = KWR_IMAGE_DESC;
    KWR_TRY(load_beside(work, kwr_json_text(&work->json, work->json.root, "image", ""), &image));
    KWR_TRY(kwr_image_get(work->engine, image, &wanted));
    if (wanted.width != work->target.area.width || wanted.height != work->target.area.height)
        return kwr_json_fail(&work->json, work->json.root, "its picture has another size");
    uint32_t background =
        (uint32_t)kwr_json_integer(&work->json, work->json.root, "background", 0, KWR_WHITE, 0);
    const uint32_t *got = work->target.pixels;
    long wrong = 0, ink = 0;
    int worst = 0;
    for (int32_t y = 0; y < wanted.height; y++) {
        const void *row = (const uint8_t *)wanted.pixels + (size_t)y * wanted.pitch;
        for (int32_t x = 0; x < wanted.width; x++) {
            uint32_t pixel = wanted.format == KWR_IMAGE_INDEXED
                                 ? wanted.colors[((const uint8_t *)row)[x]]
                                 : ((const uint32_t *)row)[x];
            int difference = largest_difference(pixel, *got++);
            ink += largest_difference(pixel, background) > 0;
            wrong += difference > 8;
            worst = kwr_max(worst, difference);
        }
    }
    return judge(work, wrong, ink, worst);
}

/* Writes the picture to `output`, or with none compares it. */
static kwr_status run(kwr_engine *engine, const char *path, const char *output) {
    drawing work = {.engine = engine};
    kwr_path atlas;
    KWR_TRY(kwr_path_beside(engine, path, "atlas.json", &atlas));
    kwr_status status = draw(&work, path, atlas.text);
    if (status == KWR_OK)
        status = output ? kwr_png_write_target(engine, output, &work.target) : compare(&work);
    kwr_free(engine, work.target.pixels);
    kwr_free(engine, work.members.items);
    kwr_free(engine, work.tiles.items);
    kwr_json_free(&work.json);
    kwr_json_free(&work.atlas);
    return status;
}

kwr_status conformance_sprites(kwr_engine *engine, char **argument) {
    return run(engine, argument[0], argument[1]);
}

kwr_status conformance_compare_sprites(kwr_engine *engine, char **argument) {
    return run(engine, argument[0], NULL);
}

#include "formats/files.h"
#include "scene/map/exported.h"
#include "tests/support/check.h"
#include "tools/kawara/export/types.h"
#include "tools/kawara/export/write.h"

#include <stdlib.h>

#define WORLD "tests/tools/export/files/both.world"
enum { SIDE = 200 };

extern const kwr_exported_map both_map;

ENGINE_SUITE(export);

static kwr_map imported(kwr_engine *into) {
    kwr_map map;
    OK_IN(into, kwr_map_import(into, &both_map, &map));
    return map;
}

static kwr_scene show(kwr_engine *in, kwr_map map) {
    kwr_scene scene;
    kwr_placement_desc placement = KWR_PLACEMENT_DESC;
    placement.all_dynamic = true;
    kwr_camera_desc camera = KWR_CAMERA_DESC;
    camera.viewport = (kwr_rect){0, 0, SIDE, SIDE};
    OK_IN(in, kwr_scene_create(in, NULL, &scene));
    OK_IN(in, kwr_scene_add_map(in, scene, map, &placement));
    OK_IN(in, kwr_camera_create(in, scene, &camera, &(kwr_camera){0}));
    return scene;
}

static uint64_t picture_of(kwr_engine *in) {
    static uint32_t pixels[SIDE * SIDE];
    OK_IN(in, kwr_render(in, &(kwr_target){pixels, SIDE * 4, KWR_ARGB8888, {0, 0, SIDE, SIDE}}));
    return kwr_hash(pixels, sizeof pixels, 0);
}

Test(export, an_imported_world_draws_and_animates_as_its_files_do) {
    kwr_engine *other = new_engine(NULL);
    uint64_t blank = picture_of(engine);
    kwr_map map;
    OK_IN(other, kwr_map_load(other, WORLD, &map));
    show(other, map);
    show(engine, imported(engine));
    uint64_t first = picture_of(engine);
    CHECK(first != blank);
    for (int step = 0; step < 6; step++) {
        CHECK_EQ(picture_of(engine), picture_of(other));
        OK(kwr_step(engine));
        OK_IN(other, kwr_step(other));
    }
    CHECK(picture_of(engine) != first);
    free_engine(other);
}

Test(export, objects_properties_and_tile_data_come_through) {
    kwr_map world = imported(engine);
    const kwr_map_data *data = NULL;
    OK(kwr_map_get(engine, world, &data));
    OK(kwr_map_get(engine, data->members[2].map, &data));
    CHECK(strcmp(kwr_property_named(data->properties, "motto")->text, "\"é\\1?\?/ */\n%s") == 0);
    const kwr_property *loot = kwr_property_named(data->properties, "loot");
    CHECK_EQ(kwr_property_named(loot->members, "gold")->number, -3 * KWR_ONE / 2);
    const kwr_map_tile *grass = kwr_tile_data(engine, data->tilesets[0]->tileset, 10);
    CHECK_EQ(grass->shapes[0]->points[1].y, -4 * KWR_ONE);
    kwr_object_query_desc query = KWR_OBJECT_QUERY_DESC;
    query.id = 3;
    const kwr_map_object *sign = NULL;
    OK(kwr_map_find_objects(engine, world, &query, &sign, 1, &(uint32_t){0}));
    CHECK(strcmp(sign->text->text, "Mind the gap") == 0);
    CHECK(sign->layer->objects[1] == sign);
}

Test(export, exporting_what_was_imported_gives_the_same_file) {
    kwr_bytes first, second;
    OK(export_as_c(engine, imported(engine).id, "both_map", BUILD_DIR "/exported/again.c"));
    OK(kwr_file_read_all(engine, BUILD_DIR "/exported/world.c", 1 << 24, &first));
    OK(kwr_file_read_all(engine, BUILD_DIR "/exported/again.c", 1 << 24, &second));
    CHECK(strcmp(first.data, second.data) == 0);
    kwr_free(engine, first.data);
    kwr_free(engine, second.data);
}

Test(export, pixels_and_cells_stay_in_the_constants) {
    size_t before = kwr_memory_used(engine);
    kwr_map map = imported(engine);
    CHECK(kwr_memory_used(engine) - before < 6000);
    CHECK_EQ(imported(engine).id, map.id);
}

Test(export, edits_and_states_work_over_the_constants) {
    kwr_layer ground;
    OK(kwr_scene_find_layer(engine, show(engine, imported(engine)), "ground", &ground));
    uint64_t unedited = picture_of(engine);
    OK(kwr_tiles_put(engine, ground, (kwr_place){2, 0}, 12));
    CHECK(picture_of(engine) != unedited);
    saved_state state = save_state(engine);
    kwr_engine *other = new_engine(NULL);
    imported(other);
    OK_IN(other, kwr_state_restore(other, state.bytes, state.size));
    CHECK_EQ(picture_of(other), picture_of(engine));
    free_engine(other);
    free(state.bytes);
}

Test(export, another_version_is_refused) {
    kwr_exported_map old = both_map;
    old.version = "0.0.9";
    FAILS(kwr_map_import(engine, &old, &(kwr_map){0}), KWR_ERR_FORMAT, "by Kawara 0.0.9");
}

Test(export, running_out_of_memory_is_an_error_and_leaks_nothing) {
    kwr_status status = KWR_ERR_MEMORY;
    for (long allowed = 0; status != KWR_OK; allowed++) {
        kwr_engine *starved = new_engine(NULL);
        kwr_map map;
        fail_allocation_after(starved, allowed);
        status = kwr_map_import(starved, &both_map, &map);
        if (status == KWR_OK) status = export_as_c(starved, map.id, "map", "/dev/null");
        CHECK(status == KWR_OK || status == KWR_ERR_MEMORY);
        free_engine(starved);
    }
}

static size_t alignment_of(const c_field *field) {
    size_t size = field->size / (field->length ? field->length : 1);
    return size < 8 ? size : 8;
}

static int by_offset(const void *a, const void *b) {
    return (int)((const c_field *)a)->offset - (int)((const c_field *)b)->offset;
}

static void check_fields(const c_type *type, const c_type **seen) {
    const c_type **at = seen;
    for (; *at; at++)
        if (*at == type) return;
    *at = type;
    c_field fields[64];
    CHECK(type->field_count <= KWR_COUNT(fields));
    memcpy(fields, type->fields, type->field_count * sizeof *fields);
    qsort(fields, type->field_count, sizeof *fields, by_offset);

    size_t end = 0, widest = 1;
    bool after_struct = false;
    for (const c_field *field = fields; field < fields + type->field_count; field++) {
        /* A struct within may end in padding, or need more than its first field. */
        bool in_struct = field->name && strchr(field->name, '.');
        size_t slack = in_struct || after_struct ? 8 : alignment_of(field);
        after_struct = in_struct;
        CHECK_THAT(field->offset >= end && field->offset - end < slack,
                   "a field of %s before %s is not exported", type->name, field->name);
        end = field->offset + field->size;
        widest = alignment_of(field) > widest ? alignment_of(field) : widest;
        if (field->type) check_fields(field->type, seen);
    }
    CHECK_THAT(type->size - end < widest, "the last field of %s is not exported", type->name);
}

Test(export, the_list_of_fields_leaves_no_gaps_in_the_structs) {
    static const kwr_kind_code kinds[] = {KWR_KIND_MAP, KWR_KIND_IMAGE, KWR_KIND_TILESET,
                                          KWR_KIND_FONT, KWR_KIND_SOUND};
    for (size_t i = 0; i < KWR_COUNT(kinds); i++)
        check_fields(exported_type_of(kinds[i]), (const c_type *[64]){0});
}

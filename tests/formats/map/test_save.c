#include "formats/output.h"
#include "tests/formats/map/fixtures.h"
#include "tests/support/workspace.h"

#include <locale.h>
#include <sys/stat.h>

static void enter_folder(void) {
    workspace_open();
    put_image("sheet.bmp", 32, 32);
    CHECK(mkdir("out", 0700) == 0);
    const kwr_memory_file *image = file_at("sheet.bmp");
    OK(kwr_file_write(engine, "sheet.bmp", image->bytes, image->size));
}

static void leave_folder(void) {
    workspace_close();
    forget_files();
}

TestSuite(map_save, .init = enter_folder, .fini = leave_folder);

static const kwr_placement_desc editable = {.size = sizeof editable, .all_dynamic = true};

static const kwr_map_data *save_and_load(void) {
    OK(kwr_map_save(engine, map, scene, "out/saved.tmj"));
    OK(kwr_files_set(engine, NULL));
    const kwr_map_data *data = load("out/saved.tmj");
    place_map(NULL);
    return data;
}

Test(map_save, edits_objects_and_properties_come_back) {
    load_tmx(GRID,
             "<properties><property name='say'>&quot;a\\\n]}</property><property name='song' "
             "type='file' value='music/a.ogg'/></properties>" SHEET "<group name='g' "
             "offsetx='0.1'>" CSV_LAYER(
                 "a", "1,2,3,4") "</group><objectgroup><object "
                                 "name='o' class='foe' gid='2147483650' "
                                 "x='1.25'><properties><property name='c' "
                                 "type='class' propertytype='T'><properties><property name='image' "
                                 "value='data:x'/></properties></property></properties></object></"
                                 "objectgroup>");
    place_map(&editable);
    OK(kwr_tiles_put(engine, scene_layer("a"), (kwr_place){1, 0}, KWR_FLIP_X | 9));
    const kwr_map_data *data = save_and_load();
    CHECK(scene_cell("g/a", 1, 0) == (KWR_FLIP_X | 9) && scene_cell("a", 1, 1) == 4);
    CHECK_TEXT(property(data->properties, "say")->text, "\"a\\\n]}");
    CHECK_TEXT(property(data->properties, "song")->text, "music/a.ogg");
    const kwr_map_object *object = object_named("o");
    CHECK(object->id == 1 && object->tile == 1 && object->flips == KWR_FLIP_X);
    CHECK_TEXT(object->class_name, "foe");
    CHECK_TEXT(property(property(object->properties, "c")->members, "image")->text, "data:x");
    CHECK_EQ(data->warning_count, 0);
}

Test(map_save, an_infinite_map_is_saved_in_chunks) {
    load_tmx(GRID " infinite='1'",
             SHEET "<layer name='a'><data encoding='base64'><chunk x='0' y='0' "
                   "width='1' height='1'>AwAAAA==</chunk></data></layer>");
    place_map(&editable);
    OK(kwr_tiles_put(engine, scene_layer("a"), (kwr_place){-5000000, 7000000}, 9));
    save_and_load();
    CHECK(scene_cell("a", -5000000, 7000000) == 9 && scene_cell("a", 0, 0) == 3);
}

Test(map_save, an_embedded_image_goes_beside_the_map) {
    const kwr_memory_file *image = file_at("sheet.bmp");
    put_file("map.tmx",
             "<map " GRID "><imagelayer><image><data encoding='base64'>%s</data></image>"
             "</imagelayer></map>",
             base64_of(image->bytes, image->size));
    load("map.tmx");
    CHECK(strstr(save_and_load()->layers[0]->image_path, "out/saved.tmj."));
}

Test(map_save, a_level_with_two_tile_sizes_keeps_its_picture) {
    put_file("a.json",
             "{'layer':[{'name':'small','tilesize':8,'tilesetName':'sheet.bmp','data':[[1]]"
             "},{'name':'big','tilesize':16,'tilesetName':'sheet.bmp','data':[[0,4]]}]}");
    load("a.json");
    const kwr_map_data *data = save_and_load();
    CHECK_EQ(scene_cell("big", 2, 1), data->tilesets[2]->first_number + 3);
    CHECK_EQ(scene_cell("big", 2, 0), 0);
}

Test(map_save, a_failed_save_leaves_the_old_file) {
    load_tmx(GRID, SHEET CSV_LAYER("a", "1,2,3,4"));
    OK(kwr_file_write(engine, "old.tmj", "old", 3));
    kwr_status status = KWR_ERR_MEMORY;
    for (long allowed = 0; status != KWR_OK; allowed++) {
        struct stat file;
        CHECK(stat("old.tmj", &file) == 0 && file.st_size == 3 && status == KWR_ERR_MEMORY);
        fail_allocation_after(engine, allowed);
        status = kwr_map_save(engine, map, scene, "old.tmj");
    }
    fail_allocation_after(engine, -1);
    FAILS(kwr_map_save(engine, map, scene, "none/a.tmj"), KWR_ERR_FILE, "none/a.tmj");
}

Test(map_save, a_decimal_comma_locale_changes_nothing) {
    RUN("localedef -i de_DE -f ISO-8859-1 ./comma");
    setenv("LOCPATH", ".", 1);
    CHECK(setlocale(LC_NUMERIC, "comma") && *localeconv()->decimal_point == ',');
    load_tmx(GRID, "<objectgroup><object name='o' x='1.5'><properties><property name='f' "
                   "type='float' value='2.25e-1'/></properties></object></objectgroup>");
    save_and_load();
    CHECK_PIXELS(object_named("o")->x, 1.5);
    CHECK_TEXT(property(object_named("o")->properties, "f")->text, "0.225");
    setlocale(LC_NUMERIC, "C");
}

#include "base/asset.h"
#include "scene/map/placement.h"
#include "tests/formats/map/fixtures.h"

#include <stdlib.h>

MAP_SUITE(map_placement);

static kwr_layer_desc look_of(const char *name) {
    kwr_layer_desc look = KWR_LAYER_DESC;
    OK(kwr_layer_get(engine, scene_layer(name), &look));
    return look;
}

static kwr_sprite sprite_of(const char *name) {
    kwr_sprite sprite;
    OK(kwr_scene_sprite_of(engine, scene, object_named(name), &sprite));
    return sprite;
}

Test(map_placement, groups_pass_on_their_share_but_not_their_blend_mode) {
    load_tmx(
        GRID " parallaxoriginx='7'",
        "<group name='g' offsetx='1.5' opacity='0.5' tintcolor='#80ff8000' parallaxx='0.5' "
        "visible='0' mode='add'><layer name='a' offsetx='-4' opacity='0.5' "
        "tintcolor='#80ffff' parallaxx='0.5'/></group><imagelayer name='a' x='3' repeatx='1'/>");
    place_map(NULL);
    kwr_layer_desc look = look_of("g/a");
    CHECK_PIXELS(look.offset.x, -2.5);
    CHECK(look.alpha == 32 && look.tint == 0x808000 && !look.visible);
    CHECK(look.scroll_factor.x == KWR_ONE / 4 && look.parallax_anchor.x == KWR_ONE / 2);
    CHECK(look.parallax_origin.x == KWR_PIXELS(7) && look.blend == KWR_BLEND_NORMAL);
    CHECK_TEXT(kwr_layer_data(engine, scene_layer("a"))->group->name, "g");
    kwr_layer layer;
    FAILS(kwr_scene_find_layer(engine, scene, "g", &layer), KWR_ERR_MISSING, "is a group");
    FAILS(kwr_scene_find_layer(engine, scene, "b", &layer), KWR_ERR_MISSING,
          "no layer named \"b\"");
}

Test(map_placement, the_caller_chooses_what_is_dynamic_and_edits_leave_the_map_alone) {
    const kwr_map_data *data = load_tmx(
        GRID,
        SHEET CSV_LAYER("a", "1,1,1,1") "<group name='g'>" CSV_LAYER("b", "1,1,1,1") "</group>");
    kwr_placement_desc desc = KWR_PLACEMENT_DESC;
    desc.dynamic = (const char *[]){"g", "typo"};
    desc.dynamic_count = 1;
    desc.z = 100;
    place_map(&desc);
    CHECK_EQ(look_of("b").z, 100 + KWR_MAP_Z_STEP);
    FAILS(kwr_tiles_put(engine, scene_layer("a"), (kwr_place){0}, 2), KWR_ERR_REFUSED, "dynamic");
    OK(kwr_tiles_put(engine, scene_layer("b"), (kwr_place){0}, 2));
    CHECK(scene_cell("b", 0, 0) == 2 && file_cell(data->layers[2], 0, 0) == 1);
    desc.dynamic_count = 2;
    FAILS(kwr_scene_add_map(engine, scene, map, &desc), KWR_ERR_MISSING, "typo");
}

Test(map_placement, a_state_brings_the_map_to_a_fresh_engine) {
    load_tmx(GRID, SHEET CSV_LAYER(
                       "a", "1,2,3,4") "<objectgroup><object name='o' gid='1'/></objectgroup>");
    place_map(&(kwr_placement_desc){.size = sizeof(kwr_placement_desc), .all_dynamic = true});
    OK(kwr_tiles_put(engine, scene_layer("a"), (kwr_place){0}, 9));
    kwr_sprite sprite = sprite_of("o");
    saved_state state = save_state(engine);
    free_engine(engine);
    engine = new_engine(NULL);
    FAILS(kwr_state_restore(engine, state.bytes, state.size), KWR_ERR_FILE,
          "is not loaded: load or import it first, or call kwr_files_set");
    serve_files(engine);
    OK(kwr_state_restore(engine, state.bytes, state.size));
    CHECK(scene_cell("a", 0, 0) == 9 && scene_cell("a", 1, 1) == 4);
    CHECK_EQ(sprite_of("o").id, sprite.id);
    free(state.bytes);
}

static kwr_coord x_of(kwr_layer layer) {
    kwr_layer_desc look = KWR_LAYER_DESC;
    OK(kwr_layer_get(engine, layer, &look));
    return look.offset.x;
}

static kwr_id layer_of_sprite(kwr_sprite sprite) {
    return ((kwr_object *)kwr_object_peek(engine, sprite.id, KWR_KIND_SPRITE))->owner->id;
}

Test(map_placement, each_copy_of_a_map_has_its_own_layers_and_sprites) {
    const kwr_map_data *data =
        load_tmx(GRID, SHEET "<objectgroup name='a'><object name='o' gid='1'/></objectgroup>");
    place_map(NULL);
    kwr_placed_map copies[3];
    kwr_layer layers[3], found;
    kwr_sprite sprite;
    kwr_placement_desc desc = KWR_PLACEMENT_DESC;
    for (int i = 0; i < 3; i++) {
        desc.position.x = KWR_PIXELS(100 + i);
        OK(kwr_scene_place_map(engine, scene, map, &desc, &copies[i]));
        OK(kwr_scene_layer_of(engine, scene, data->layers[0], &layers[i]));
        CHECK(x_of(layers[i]) == desc.position.x &&
              layer_of_sprite(sprite_of("o")) == layers[i].id);
    }
    for (int i = 0; i < 3; i++) {
        OK(kwr_placed_map_find_layer(engine, copies[i], "a", &found));
        OK(kwr_placed_map_sprite_of(engine, copies[i], object_named("o"), &sprite));
        CHECK(found.id == layers[i].id && layer_of_sprite(sprite) == found.id);
    }
    FAILS(kwr_placed_map_find_layer(engine, copies[1], "b", &found), KWR_ERR_MISSING, "\"b\"");

    CHECK_EQ(x_of(scene_layer("a")), 0);
    OK(kwr_scene_remove_map(engine, scene, map));
    CHECK_EQ(scene_layer("a").id, layers[0].id);
    OK(kwr_remove(engine, copies[1].id));
    CHECK(kwr_exists(engine, layers[0].id) && !kwr_exists(engine, layers[1].id) &&
          kwr_exists(engine, layers[2].id));
    FAILS(kwr_placed_map_find_layer(engine, copies[1], "a", &found), KWR_ERR_HANDLE, "removed");
}

Test(map_placement, a_world_that_lists_a_map_twice_keeps_both_through_a_reload) {
    load_tmx(GRID, "<objectgroup name='a'/>");
    put_file("two.world",
             "{\"type\": \"world\", \"maps\": [{\"fileName\": \"map.tmx\", \"x\": 0, \"y\": 0},"
             "{\"fileName\": \"map.tmx\", \"x\": 64, \"y\": 0}]}");
    kwr_placed_map placed;
    OK(kwr_map_load(engine, "two.world", &map));
    OK(kwr_scene_create(engine, NULL, &scene));
    OK(kwr_scene_place_map(engine, scene, map, NULL, &placed));
    OK(kwr_placements_refresh(engine));

    kwr_point position;
    OK(kwr_scene_map_at(engine, scene, 2, &(kwr_map){0}, &position));
    CHECK(position.x == KWR_PIXELS(64) && x_of(scene_layer("a")) == 0);
    OK(kwr_remove(engine, placed.id));
    CHECK(!((kwr_object *)kwr_object_peek(engine, scene.id, KWR_KIND_SCENE))->first);
}

Test(map_placement, a_reload_changes_only_what_the_file_changed) {
    load_tmx(GRID, SHEET "<layer id='1' name='a'/><layer id='2' name='gone'/><objectgroup id='3' "
                         "name='things'><object id='1' name='moved' gid='1'/><object id='2' "
                         "name='taken' gid='1'/><object id='3' name='cut' gid='1'/></objectgroup>");
    place_map(NULL);
    kwr_layer a = scene_layer("a"), gone = scene_layer("gone");
    kwr_sprite moved = sprite_of("moved"), cut = sprite_of("cut");
    kwr_tileset tileset = object_named("cut")->tileset;
    OK(kwr_remove(engine, sprite_of("taken").id));
    kwr_layer_desc look = look_of("things");
    look.alpha = 7;
    OK(kwr_layer_set(engine, scene_layer("things"), &look));

    put_file("map.tmx",
             "<map width='3' height='1' tilewidth='8' tileheight='8'>" SHEET
             "<layer id='4' name='new'><data encoding='csv'>1,1,1</data></layer><layer id='1' "
             "name='a'><data encoding='csv'>5,6,7</data></layer><objectgroup id='3' name='things'>"
             "<object id='4' name='added' gid='1'/><object id='1' name='moved' gid='1' x='30'/>"
             "<object id='2' name='taken' gid='1'/></objectgroup></map>");
    OK(kwr_asset_reload(engine, kwr_asset_of(kwr_object_peek(engine, map.id, KWR_KIND_MAP))));
    OK(kwr_placements_refresh(engine));
    CHECK(scene_layer("a").id == a.id && scene_cell("a", 2, 0) == 7);
    CHECK(look_of("new").z < look_of("a").z && look_of("things").alpha == 7);
    CHECK(!kwr_exists(engine, gone.id) && !kwr_exists(engine, cut.id));
    CHECK_EQ(object_named("added")->tileset.id, tileset.id);
    CHECK(sprite_of("added").id && sprite_of("moved").id == moved.id);
    kwr_sprite_desc sprite = KWR_SPRITE_DESC;
    OK(kwr_sprite_get(engine, moved, &sprite));
    CHECK_PIXELS(sprite.position.x, 30);
    FAILS(kwr_scene_sprite_of(engine, scene, object_named("taken"), &cut), KWR_ERR_MISSING,
          "no sprite");
}

/* The objects and properties of maps. */
#include "base/asset.h"
#include "formats/map/tree/words.h"
#include "formats/path.h"
#include "script/bindings/map/map.h"
#include "script/runtime/modules.h"

const kwr_lua_class kwr_lua_map_object_class = {.name = "MapObject"};

const char *const kwr_lua_object_shape_names[] = {KWR_OBJECT_SHAPES(KWR_LUA_NAME) NULL};

/* NULL if there is none. */
static const kwr_map_object *object_with_id(kwr_engine *engine, kwr_map map, uint32_t id) {
    kwr_object_query_desc query = KWR_OBJECT_QUERY_DESC;
    query.id = id;
    const kwr_map_object *object = NULL;
    if (id) kwr_map_find_objects(engine, map, &query, &object, 1, &(uint32_t){0});
    return object;
}

/* By its id, so that the value still means the same object after a reload. */
static void push_object(lua_State *L, kwr_map through, const kwr_map_object *object) {
    if (!object) lua_pushnil(L);
    else
        kwr_lua_push_part(L, &kwr_lua_map_object_class, through.id,
                          kwr_lua_map_index(L, through, object->layer->map, object->id));
}

static kwr_status find_object(kwr_engine *engine, const kwr_lua_handle *handle,
                              const kwr_map_object **out, kwr_point *origin) {
    kwr_map in = {0};
    KWR_TRY(kwr_lua_map_part(engine, handle, &in, origin));
    *out = object_with_id(engine, in, (uint32_t)handle->index);
    return *out ? KWR_OK
                : kwr_fail(engine, KWR_ERR_MISSING, "the map no longer has object %u",
                           (unsigned)handle->index);
}

const kwr_map_object *kwr_lua_map_object(lua_State *L, int index, kwr_point *origin) {
    const kwr_lua_handle *handle = kwr_lua_check_handle(L, index, &kwr_lua_map_object_class);
    const kwr_map_object *object = NULL;
    kwr_lua_check(L, find_object(kwr_lua_engine(L), handle, &object, origin));
    return object;
}

/* Properties. */

/* By its id alone, so that its level is loaded only if the game goes on to look at it. */
static void push_object_in_level(lua_State *L, const kwr_property *property, kwr_map through) {
    kwr_map level;
    const kwr_asset_name name = {KWR_KIND_MAP, 0, property->type_name};
    kwr_lua_check(L, kwr_asset_declare(kwr_lua_engine(L), &name, &level.id));
    int64_t index = kwr_lua_map_index(L, through, level, (uint32_t)property->integer);
    kwr_lua_push_part(L, &kwr_lua_map_object_class, index >> 32 ? through.id : level.id, index);
}

static void add_to_field(lua_State *L, const char *name, kwr_coord amount) {
    if (lua_getfield(L, -1, name) == LUA_TNUMBER) {
        kwr_lua_push(L, KWR_LUA_COORD, amount);
        lua_arith(L, LUA_OPADD);
    }
    lua_setfield(L, -2, name);
}

/* LDtk's points are in their level's pixels. Found through a world they are in the world's, as the
 * places of objects are. The point's table is on top of the stack. */
static void move_point_into_world(lua_State *L, const kwr_property *point, kwr_map through,
                                  kwr_map in) {
    kwr_engine *engine = kwr_lua_engine(L);
    const kwr_map_data *world = NULL, *level = NULL;
    if (through.id == in.id || !through.id || !kwr_property_named(point->members, "column") ||
        kwr_map_get(engine, in, &level) != KWR_OK || level->format != KWR_MAP_LDTK ||
        kwr_map_get(engine, through, &world) != KWR_OK)
        return;

    const uint32_t member = (uint32_t)(kwr_lua_map_index(L, through, in, 0) >> 32);
    if (!member) return;
    add_to_field(L, "x", world->members[member - 1].position.x);
    add_to_field(L, "y", world->members[member - 1].position.y);
}

static void push_property(lua_State *L, const kwr_property *property, kwr_map through, kwr_map in) {
    double number = 0;
    switch (property->type) {
    case KWR_PROPERTY_INT: lua_pushinteger(L, property->integer); break;
    case KWR_PROPERTY_BOOL: lua_pushboolean(L, property->integer != 0); break;
    case KWR_PROPERTY_COLOR: kwr_lua_push(L, KWR_LUA_COLOR, property->integer); break;
    case KWR_PROPERTY_CLASS:
        kwr_lua_push_properties(L, property->members, through, in);
        move_point_into_world(L, property, through, in);
        break;
    case KWR_PROPERTY_FLOAT:
        kwr_parse_number(property->text, &number);
        lua_pushnumber(L, number);
        break;
    case KWR_PROPERTY_OBJECT: {
        if (through.id && property->integer &&
            kwr_path_split_part(property->type_name, &(kwr_path){""})) {
            push_object_in_level(L, property, through);
            break;
        }
        uint32_t id = in.id ? (uint32_t)property->integer : 0;
        const kwr_map_object *object = object_with_id(kwr_lua_engine(L), in, id);
        /* Not nil, which would end a list. */
        if (object) push_object(L, through, object);
        else lua_pushboolean(L, false);
        break;
    }
    case KWR_PROPERTY_LIST:
        luaL_checkstack(L, LUA_MINSTACK, "a list property");
        lua_newtable(L);
        for (uint32_t i = 0; i < property->members.count; i++) {
            push_property(L, property->members.items[i], through, in);
            lua_rawseti(L, -2, i + 1);
        }
        break;
    default: lua_pushstring(L, property->text);
    }
}

int kwr_lua_push_properties(lua_State *L, kwr_properties properties, kwr_map through, kwr_map in) {
    luaL_checkstack(L, LUA_MINSTACK, "properties");
    lua_newtable(L);
    for (uint32_t i = 0; i < properties.count; i++) {
        push_property(L, properties.items[i], through, in);
        lua_setfield(L, -2, properties.items[i]->name);
    }
    return 1;
}

/* Objects. */

static const kwr_lua_field point_fields[] = {
    KWR_LUA_FIELD("x", COORD, kwr_point, x), KWR_LUA_FIELD("y", COORD, kwr_point, y), {0}};

void kwr_lua_push_outline(lua_State *L, const kwr_point *points, uint32_t count, kwr_point origin) {
    lua_newtable(L);
    for (uint32_t i = 0; i < count; i++) {
        kwr_point point = {points[i].x + origin.x, points[i].y + origin.y};
        kwr_lua_push_table(L, point_fields, &point);
        lua_rawseti(L, -2, i + 1);
    }
}

void kwr_lua_push_object_outline(lua_State *L, const kwr_map_object *object, kwr_point origin) {
    uint32_t count = 0;
    kwr_lua_check(L, kwr_map_object_outline(kwr_lua_engine(L), object, NULL, 0, &count));
    kwr_point *points = kwr_lua_scratch(L, count, sizeof *points);
    kwr_lua_check(L, kwr_map_object_outline(kwr_lua_engine(L), object, points, count, &count));
    kwr_lua_push_outline(L, points, count, origin);
    lua_remove(L, -2);
}

typedef struct object_view {
    kwr_map_object object;
    kwr_box stored;
    kwr_map map;
    bool flip_x, flip_y;
} object_view;

static kwr_status view_object(kwr_engine *engine, const kwr_lua_handle *handle, void *out) {
    const kwr_map_object *object = NULL;
    kwr_point origin = {0};
    KWR_TRY(find_object(engine, handle, &object, &origin));
    object_view *view = out;
    *view = (object_view){*object,
                          {object->x, object->y, object->width, object->height},
                          object->layer->map,
                          object->flips & KWR_FLIP_X,
                          object->flips & KWR_FLIP_Y};
    view->object.bounds.x += origin.x;
    view->object.bounds.y += origin.y;
    view->object.position.x += origin.x;
    view->object.position.y += origin.y;
    return KWR_OK;
}

static const kwr_lua_access object_access = {&(const object_view){.map = {0}}, sizeof(object_view),
                                             view_object, NULL};

static const kwr_map_object *this_object(lua_State *L) { return kwr_lua_map_object(L, 1, NULL); }
static kwr_map found_through(lua_State *L) { return (kwr_map){kwr_lua_id(L, 1, NULL)}; }

static int get_layer(lua_State *L) {
    kwr_lua_push_map_layer(L, found_through(L), this_object(L)->layer);
    return 1;
}

static int get_properties(lua_State *L) {
    const kwr_map_object *object = this_object(L);
    return kwr_lua_push_properties(L, object->properties, found_through(L), object->layer->map);
}

static int get_tile(lua_State *L) {
    const kwr_map_object *object = this_object(L);
    if (object->tileset.id) lua_pushinteger(L, object->tile);
    else lua_pushnil(L);
    return 1;
}

static int get_text(lua_State *L) {
    static const kwr_lua_field fields[] = {
        KWR_LUA_FIELD("text", TEXT, kwr_map_text, text),
        KWR_LUA_FIELD("font_family", TEXT, kwr_map_text, font_family),
        KWR_LUA_FIELD("horizontal_align", TEXT, kwr_map_text, horizontal_align),
        KWR_LUA_FIELD("vertical_align", TEXT, kwr_map_text, vertical_align),
        KWR_LUA_FIELD("pixel_size", INT, kwr_map_text, pixel_size),
        KWR_LUA_FIELD("color", COLOR, kwr_map_text, color),
        KWR_LUA_FIELD("wrap", BOOL, kwr_map_text, wrap),
        KWR_LUA_FIELD("bold", BOOL, kwr_map_text, bold),
        KWR_LUA_FIELD("italic", BOOL, kwr_map_text, italic),
        KWR_LUA_FIELD("underline", BOOL, kwr_map_text, underline),
        KWR_LUA_FIELD("strikeout", BOOL, kwr_map_text, strikeout),
        KWR_LUA_FIELD("kerning", BOOL, kwr_map_text, kerning),
        {0},
    };
    const kwr_map_text *text = this_object(L)->text;
    if (text) kwr_lua_push_table(L, fields, text);
    else lua_pushnil(L);
    return 1;
}

static int outline(lua_State *L) {
    kwr_point origin = {0};
    const kwr_map_object *object = kwr_lua_map_object(L, 1, &origin);
    kwr_lua_push_object_outline(L, object, origin);
    return 1;
}

static const kwr_lua_field object_fields[] = {
    KWR_LUA_FIELD("id", UINT, object_view, object.id),
    KWR_LUA_FIELD("name", TEXT, object_view, object.name),
    KWR_LUA_FIELD("class", TEXT, object_view, object.class_name),
    KWR_LUA_ENUM("shape", kwr_lua_object_shape_names, object_view, object.shape),
    KWR_LUA_FIELD("x", COORD, object_view, object.bounds.x),
    KWR_LUA_FIELD("y", COORD, object_view, object.bounds.y),
    KWR_LUA_FIELD("width", COORD, object_view, object.bounds.width),
    KWR_LUA_FIELD("height", COORD, object_view, object.bounds.height),
    KWR_LUA_FIELD("position_x", COORD, object_view, object.position.x),
    KWR_LUA_FIELD("position_y", COORD, object_view, object.position.y),
    KWR_LUA_FIELD("stored", BOX, object_view, stored),
    KWR_LUA_FIELD("rotation", ANGLE, object_view, object.rotation),
    KWR_LUA_FIELD("alpha", SHARE, object_view, object.alpha),
    KWR_LUA_FIELD("visible", BOOL, object_view, object.visible),
    KWR_LUA_FIELD("flip_x", BOOL, object_view, flip_x),
    KWR_LUA_FIELD("flip_y", BOOL, object_view, flip_y),
    KWR_LUA_HANDLE("tileset", kwr_lua_tileset_class, object_view, object.tileset),
    KWR_LUA_HANDLE("map", kwr_lua_map_class, object_view, map),
    KWR_LUA_COMPUTED("tile", get_tile, NULL),
    KWR_LUA_COMPUTED("layer", get_layer, NULL),
    KWR_LUA_COMPUTED("properties", get_properties, NULL),
    KWR_LUA_COMPUTED("text", get_text, NULL),
    {0},
};

/* Finding them. */

typedef struct query {
    kwr_object_query_desc desc;
    kwr_box area;
    kwr_point point;
} query;

/* From argument 2: a name, an id, or a table. */
static void read_query(lua_State *L, kwr_map map, query *out) {
    static const kwr_lua_field options[] = {
        KWR_LUA_FIELD("id", UINT, query, desc.id),
        KWR_LUA_FIELD("name", TEXT, query, desc.name),
        KWR_LUA_FIELD("class", TEXT, query, desc.class_name),
        KWR_LUA_FIELD("area", BOX, query, area),
        KWR_LUA_FIELD("point", POINT, query, point),
        KWR_LUA_OPTION("layer"),
        {0},
    };
    *out = (query){.desc = KWR_OBJECT_QUERY_DESC};
    if (lua_type(L, 2) == LUA_TSTRING) out->desc.name = kwr_lua_text(L, 2, "the name");
    else if (lua_isnumber(L, 2))
        out->desc.id = (uint32_t)kwr_lua_whole(L, 2, "the id", 1, UINT32_MAX);
    else kwr_lua_read(L, 2, options, out);
    if (kwr_lua_option(L, 2, "area")) out->desc.area = &out->area;
    if (kwr_lua_option(L, 2, "point")) out->desc.point = &out->point;
    if (!kwr_lua_option(L, 2, "layer")) return;
    if (lua_type(L, -1) != LUA_TSTRING) out->desc.layer = kwr_lua_map_layer(L, -1);
    else
        kwr_lua_check(L, kwr_map_find_layer(kwr_lua_engine(L), map, kwr_lua_text(L, -1, "layer"),
                                            &out->desc.layer));
}

static int first_object(lua_State *L) {
    kwr_map map = kwr_lua_map(L, 1);
    query wanted;
    read_query(L, map, &wanted);
    const kwr_map_object *object = NULL;
    kwr_lua_check(
        L, kwr_map_find_objects(kwr_lua_engine(L), map, &wanted.desc, &object, 1, &(uint32_t){0}));
    if (!object && lua_isstring(L, 2)) {
        lua_getfield(L, 1, "path");
        kwr_lua_error(L, "%s has no object %s '%s'", lua_tostring(L, -1),
                      wanted.desc.name ? "named" : "with the id", lua_tostring(L, 2));
    }
    push_object(L, map, object);
    return 1;
}

static int all_objects(lua_State *L) {
    kwr_engine *engine = kwr_lua_engine(L);
    kwr_map map = kwr_lua_map(L, 1);
    query wanted;
    read_query(L, map, &wanted);
    uint32_t count = 0;
    kwr_lua_check(L, kwr_map_find_objects(engine, map, &wanted.desc, NULL, 0, &count));
    const kwr_map_object **objects = kwr_lua_scratch(L, count, sizeof *objects);
    kwr_lua_check(L, kwr_map_find_objects(engine, map, &wanted.desc, objects, count, &count));
    lua_newtable(L);
    for (uint32_t i = 0; i < count; i++) {
        push_object(L, map, objects[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int sprite_of(lua_State *L) {
    kwr_scene scene = kwr_lua_scene(L, 1);
    const kwr_map_object *object = kwr_lua_map_object(L, 2, NULL);
    kwr_sprite sprite = {0};
    kwr_lua_found(L, kwr_scene_sprite_of(kwr_lua_engine(L), scene, object, &sprite));
    kwr_lua_push_handle(L, sprite.id);
    return 1;
}

static const luaL_Reg object_methods[] = {{"outline", outline}, {0}};
static const luaL_Reg map_methods[] = {{"object", first_object}, {"objects", all_objects}, {0}};
static const luaL_Reg scene_methods[] = {{"sprite_of", sprite_of}, {0}};

const kwr_lua_module kwr_lua_map_object_module = {
    .members =
        (const kwr_lua_members[]){
            {&kwr_lua_map_object_class, object_methods, object_fields, .access = &object_access},
            {&kwr_lua_map_class, .methods = map_methods},
            {&kwr_lua_scene_class, .methods = scene_methods},
            {0},
        },
};

/* What a binding is written with: see docs/lua-internals.md.
 *
 * Any function here may raise a Lua error, which does not return, so hold no memory but
 * kwr_lua_scratch across a call. Bindings keep nothing in C: what they must remember goes through
 * kwr_lua_keep or kwr_lua_push_store, and is then part of every state. */
#ifndef KWR_SCRIPT_BINDING_H
#define KWR_SCRIPT_BINDING_H

#include "base/object.h"
#include "scene/fields.h"

#include <kawara/game.h>
#include <kawara/sprite.h>
#include <lauxlib.h>
#include <lua.h>

/* Classes and values. */

typedef struct kwr_lua_class kwr_lua_class;
struct kwr_lua_class {
    const char *name;          /* As in the definitions: "TileLayer". States hold it. */
    const kwr_lua_class *base; /* For a handle, kwr_lua_object_class or one that comes from it. */
    kwr_kind_code kind;        /* Ids of this kind get this class. May be zero. */
    /* Optional: lets a path stand wherever one of these is wanted. */
    kwr_id (*load)(lua_State *L, const char *path);
};

extern const kwr_lua_class kwr_lua_object_class; /* Has `data`, `exists` and `remove`. */
extern const kwr_lua_class kwr_lua_scene_class, kwr_lua_camera_class, kwr_lua_image_class,
    kwr_lua_palette_class, kwr_lua_tileset_class, kwr_lua_sprite_class, kwr_lua_layer_class,
    kwr_lua_image_layer_class, kwr_lua_batch_class /* A batch or tile layer, or the screen. */,
    kwr_lua_batch_layer_class, kwr_lua_screen_class, kwr_lua_canvas_batch_class,
    kwr_lua_tile_layer_class;

/* The only userdata that scripts see. A damaged state can put anything in `id` and `index`. */
typedef struct kwr_lua_handle {
    const kwr_lua_class *type;
    kwr_id id;
    int64_t index;
    uint64_t birth;
} kwr_lua_handle;

/* How a C value looks in Lua. */
typedef enum kwr_lua_type {
    KWR_LUA_BOOL,
    KWR_LUA_INT,  /* Signed, of any width. Fractions round down. */
    KWR_LUA_UINT, /* Unsigned, of any width. */
    KWR_LUA_FIXED,
    KWR_LUA_COORD,
    KWR_LUA_ANGLE, /* Radians. */
    KWR_LUA_TIME,  /* Seconds. */
    KWR_LUA_SHARE, /* A byte, as a number from 0 to 1: an alpha. */
    /* 0xRRGGBB, 0xAARRGGBB, "#rgb", "#rrggbb", "#aarrggbb", { r, g, b, a }, or false for clear. */
    KWR_LUA_COLOR,
    KWR_LUA_RGB,
    KWR_LUA_EASE,
    KWR_LUA_TEXT, /* A const char *, good for as long as the Lua string is. */
    /* Written as one number for both axes, {x, y} or {x =, y =}; read as x. List them before the
     * fields of single axes, so that those win in an options table. */
    KWR_LUA_VEC,
    KWR_LUA_POINT,
    /* {x, y, width, height}, by place or by name, or any object with such fields. x and y may be
     * left out. Read as a new table. */
    KWR_LUA_RECT,
    KWR_LUA_BOX,
    /* These have their own macros below. */
    KWR_LUA_TYPE_ENUM,
    KWR_LUA_ENUM = KWR_LUA_TYPE_ENUM,
    KWR_LUA_TYPE_HANDLE,
    KWR_LUA_HANDLE = KWR_LUA_TYPE_HANDLE,
    KWR_LUA_TYPE_KEPT,
    KWR_LUA_TYPE_CALLBACK,
    KWR_LUA_TYPE_COMPUTED,
    KWR_LUA_TYPE_OPTION
} kwr_lua_type;

/* Lists of fields end with {0}. */
typedef struct kwr_lua_field {
    const char *name;
    kwr_lua_type type;
    uint16_t offset, size;
    bool read_only;
    bool any_value; /* Its table sets no range but that of its type. */
    const char *const *names;
    const kwr_lua_class *of;
    lua_CFunction get, set;
} kwr_lua_field;

#define KWR_LUA_PLACE(desc, member) \
    .offset = offsetof(desc, member), .size = sizeof(((desc *)0)->member)
/* KWR_LUA_FIELD("x", COORD, kwr_sprite_desc, position.x) */
#define KWR_LUA_FIELD(name, type, desc, member) \
    { name, KWR_LUA_##type, KWR_LUA_PLACE(desc, member) }
/* Three fields: KWR_LUA_PAIR("scale", VEC, FIXED, ...) is `scale`, `scale_x` and `scale_y`. */
#define KWR_LUA_PAIR(name, type, axis_type, desc, member) \
    KWR_LUA_FIELD(name, type, desc, member), KWR_LUA_FIELD(name "_x", axis_type, desc, member.x), \
        KWR_LUA_FIELD(name "_y", axis_type, desc, member.y)
/* Can be given to a constructor that reads this list, and not be changed afterwards. */
#define KWR_LUA_READ_ONLY(name, type, desc, member) \
    { name, KWR_LUA_##type, KWR_LUA_PLACE(desc, member), .read_only = true }
/* `list` names the values from 0, and ends with NULL. */
#define KWR_LUA_ENUM(name, list, desc, member) \
    { name, KWR_LUA_TYPE_ENUM, KWR_LUA_PLACE(desc, member), .names = (list) }
/* nil is none. */
#define KWR_LUA_HANDLE(name, class, desc, member) \
    { name, KWR_LUA_TYPE_HANDLE, KWR_LUA_PLACE(desc, member), .of = &(class) }
/* Scripts can read what the binding stored under this name with kwr_lua_keep. */
#define KWR_LUA_KEPT(name) \
    { name, KWR_LUA_TYPE_KEPT, .read_only = true }
/* A function or nil, for kwr_lua_push_callback. */
#define KWR_LUA_CALLBACK(name) \
    { name, KWR_LUA_TYPE_CALLBACK, .read_only = false }
/* Both get the object at index 1, and `setter` (which may be NULL) the value at 2. */
#define KWR_LUA_COMPUTED(name, getter, setter) \
    { name, KWR_LUA_TYPE_COMPUTED, .get = (getter), .set = (setter) }
/* Allowed in an options table, for the binding's own code to read. */
#define KWR_LUA_OPTION(name) \
    { name, KWR_LUA_TYPE_OPTION, .read_only = true }

/* The names of an enum's list, as KWR_LUA_ENUM and kwr_lua_enum want them. */
#define KWR_LUA_NAME(constant, name) [constant] = (name),
#define KWR_LUA_NAMES(LIST) \
    (const char *const[]) { LIST(KWR_LUA_NAME)[KWR_ENUM_COUNT(LIST)] = NULL }

/* The rows of a descriptor's table (see base/fields.h), then any more, then the closing {0}:
 *     static const kwr_lua_field fields[] = KWR_LUA_TABLE(kwr_layer_desc, KWR_LAYER_FIELDS, {0});
 * A table with an enum in it can be used only outside functions. */
#define KWR_LUA_TABLE(T, FIELDS, ...) \
    { FIELDS(KWR_LUA_TABLE_ROW, T) __VA_ARGS__ }

/* Each row goes to the macro for its form, with its RANGE in brackets to keep it one argument. */
#define KWR_LUA_TABLE_ROW(T, member, type, version, range, lua) \
    KWR_APPLY(KWR_LUA_SHOWN, T, member, type, (KWR_LUA_VALUES_##range), KWR_SHOWN_##lua)
#define KWR_LUA_SHOWN(T, member, type, values, form, first, second, words) \
    KWR_LUA_##form(T, member, type, values, first, second)
#define KWR_LUA_PLAIN(T, member, type, values, ...) \
    {#member, KWR_LUA_##type, KWR_LUA_PLACE(T, member), KWR_LUA_UNWRAP values},
#define KWR_LUA_CONSTANT(T, member, type, values, ...) \
    {#member, KWR_LUA_##type, KWR_LUA_PLACE(T, member), .read_only = true, KWR_LUA_UNWRAP values},
#define KWR_LUA_RENAMED(T, member, type, values, name, ...) \
    {#name, KWR_LUA_##type, KWR_LUA_PLACE(T, member), KWR_LUA_UNWRAP values},
#define KWR_LUA_AXIS(T, member, type, values, name) \
    {name, KWR_LUA_AXIS_OF_##type, KWR_LUA_PLACE(T, member), KWR_LUA_UNWRAP values},
#define KWR_LUA_SPLIT(T, member, type, values, first, second) \
    KWR_LUA_AXIS(T, member.x, type, values, #first) KWR_LUA_AXIS(T, member.y, type, values, #second)
#define KWR_LUA_WITH_AXES(T, member, type, values, ...) \
    KWR_LUA_PLAIN(T, member, type, values, ) \
    KWR_LUA_SPLIT(T, member, type, values, member##_x, member##_y)
#define KWR_LUA_HIDDEN(...)
#define KWR_LUA_UNWRAP(...) __VA_ARGS__
#define KWR_LUA_AXIS_OF_VEC KWR_LUA_FIXED
#define KWR_LUA_AXIS_OF_POINT KWR_LUA_COORD
#define KWR_LUA_VALUES_ANY .any_value = true
#define KWR_LUA_VALUES_FROM(low, high) .any_value = false
#define KWR_LUA_VALUES_WITHIN(limit) .any_value = false
#define KWR_LUA_VALUES_ONE_OF(LIST) .names = KWR_LUA_NAMES(LIST)
#define KWR_LUA_VALUES_TO(class) .of = &kwr_lua_##class##_class

/* How the fields of one descriptor are fetched and stored. */
#define KWR_LUA_DESC_MAX 512
typedef struct kwr_lua_access {
    const void *defaults;
    size_t size;
    kwr_status (*get)(kwr_engine *engine, const kwr_lua_handle *handle, void *desc);
    kwr_status (*set)(kwr_engine *engine, const kwr_lua_handle *handle, const void *desc);
} kwr_lua_access;

#define KWR_LUA_GETTER(name, handle_type, desc, getter, ...) \
    _Static_assert(sizeof(desc) <= KWR_LUA_DESC_MAX, "the descriptor is too large"); \
    static const desc name##_defaults = __VA_ARGS__; \
    static kwr_status name##_get(kwr_engine *engine, const kwr_lua_handle *handle, void *out) { \
        return getter(engine, (handle_type){handle->id}, out); \
    }
/* Defines a kwr_lua_access called `name`, from a C getter and setter. */
#define KWR_LUA_ACCESS(name, handle_type, desc, initialiser, getter, setter) \
    KWR_LUA_GETTER(name, handle_type, desc, getter, initialiser) \
    static kwr_status name##_set(kwr_engine *engine, const kwr_lua_handle *handle, \
                                 const void *changed) { \
        return setter(engine, (handle_type){handle->id}, changed); \
    } \
    static const kwr_lua_access name = {&name##_defaults, sizeof(desc), name##_get, name##_set}
#define KWR_LUA_READ_ACCESS(name, handle_type, desc, initialiser, getter) \
    KWR_LUA_GETTER(name, handle_type, desc, getter, initialiser) \
    static const kwr_lua_access name = {&name##_defaults, sizeof(desc), name##_get, NULL}

/* Some of a class's members. Any module may add to any class. All but `of` are optional. */
typedef struct kwr_lua_members {
    const kwr_lua_class *of;
    const luaL_Reg *methods;
    const kwr_lua_field *fields;
    const kwr_lua_access *access;
    /* Run by kwr_lua_finish, in the order of modules.h, to act on this list's KWR_LUA_OPTIONs. The
     * new object is at index 1 and the options table at 2. */
    lua_CFunction set_up;
    /* For speed: where in the engine's object the descriptor is, if the getter only copies it. It
     * is then read in place, and not set when an assignment leaves it as it was. */
    size_t in_object;
    /* With that: for a field with `any_value`, the setter would do no more than store it and touch
     * the object and its owner, so it is not called. */
    bool stores_in_place;
} kwr_lua_members;

#define KWR_LUA_EVENT(type) (1U << (type))

/* One file's bindings, listed in modules.h. All fields are optional. */
typedef struct kwr_lua_module {
    const luaL_Reg *functions;      /* Of the `kawara` table. */
    const kwr_lua_members *members; /* Ends with {0}. Every class needs at least one entry. */
    uint32_t events;                /* The KWR_LUA_EVENT bits that `listen` hears. */
    /* May call scripts with lua_call, and raise errors: they stop the game, and never unwind
     * through the engine. */
    void (*listen)(lua_State *L, const kwr_event *event);
    void (*open)(lua_State *L); /* Adds values to the `kawara` table, on top of the stack. */
} kwr_lua_module;

/* The game and errors. */

kwr_game *kwr_lua_game(lua_State *L);
kwr_engine *kwr_lua_engine(lua_State *L);
/* Pushes "FILE:LINE: " of the innermost script. With none, that of the call that made the tween or
 * the steps that are running, or else an empty string. */
void kwr_lua_push_line(lua_State *L);
/* With the script's file and line. The format is printf's. */
_Noreturn void kwr_lua_error(lua_State *L, const char *format, ...) KWR_PRINTF(2, 3);
/* "NAME must be WANTED, not ...". */
_Noreturn void kwr_lua_wrong_type(lua_State *L, int index, const char *name, const char *wanted);
/* Raises the engine's message unless the status is KWR_OK. */
void kwr_lua_check(lua_State *L, kwr_status status);
/* The same, but KWR_ERR_MISSING gives false. */
bool kwr_lua_found(lua_State *L, kwr_status status);
/* Zeroed room for `count` things, which it pushes, and which lasts while it is on the stack. */
void *kwr_lua_scratch(lua_State *L, uint64_t count, size_t size);

/* Handles. */

/* The one Lua value of an id, or nil if there is no such object. */
void kwr_lua_push_handle(lua_State *L, kwr_id id);
/* The same, choosing the class if the id has no value yet. */
void kwr_lua_push_handle_as(lua_State *L, kwr_id id, const kwr_lua_class *type);
/* A new value for something with no id of its own, such as a layer's member. Its class does not
 * come from kwr_lua_object_class. Values with the same id and index are ==. */
void kwr_lua_push_part(lua_State *L, const kwr_lua_class *type, kwr_id id, int64_t index);
/* NULL unless the value is of that class, or of one that comes from it. A NULL class is any. */
const kwr_lua_handle *kwr_lua_test_handle(lua_State *L, int index, const kwr_lua_class *type);
const kwr_lua_handle *kwr_lua_check_handle(lua_State *L, int index, const kwr_lua_class *type);
/* Also takes a path, if the class can load one: (kwr_scene){kwr_lua_id(L, 1, &..._class)}. */
kwr_id kwr_lua_id(lua_State *L, int index, const kwr_lua_class *type);

/* Pops a value and keeps it with the object until the end of the frame that removes the object. */
void kwr_lua_keep(lua_State *L, int object, const char *name);
/* Gives its Lua type, which a damaged state may have changed. */
int kwr_lua_push_kept(lua_State *L, int object, const char *name);
/* Pushes the object's callback and then the object, or pushes nothing and gives false. */
bool kwr_lua_push_callback(lua_State *L, kwr_id id, const char *name);
/* Pushes a table that lasts for the whole game, and is empty at first. */
void kwr_lua_push_store(lua_State *L, const char *name);

/* Arguments and results. `name` is for messages. */

/* For the types up to KWR_LUA_EASE. Gives the C value. */
int64_t kwr_lua_get(lua_State *L, int index, kwr_lua_type type, const char *name);
int64_t kwr_lua_get_or(lua_State *L, int index, kwr_lua_type type, const char *name,
                       int64_t fallback);
/* A call's last argument, which may be left out. Refuses channels given one by one. */
kwr_color kwr_lua_last_color(lua_State *L, int index, kwr_color fallback);
void kwr_lua_push(lua_State *L, kwr_lua_type type, int64_t value);
int64_t kwr_lua_whole(lua_State *L, int index, const char *name, int64_t low, int64_t high);
int32_t kwr_lua_int(lua_State *L, int index, const char *name);
uint32_t kwr_lua_uint(lua_State *L, int index, const char *name);
const char *kwr_lua_text(lua_State *L, int index, const char *name);
int kwr_lua_enum(lua_State *L, int index, const char *const *names, const char *name);
/* Two arguments, x and y; two results. Gives 2. */
kwr_point kwr_lua_point(lua_State *L, int index);
int kwr_lua_push_point(lua_State *L, kwr_point point);
/* Four results: x, y, width and height. Gives 4. */
int kwr_lua_push_box(lua_State *L, kwr_box box);
/* Two arguments, column and row; one result, a list of { column =, row = }. Gives 1. */
kwr_place kwr_lua_place(lua_State *L, int index);
int kwr_lua_push_places(lua_State *L, const kwr_place *places, uint32_t count);
/* The length of a list, or an error if the value is no table. */
uint32_t kwr_lua_length(lua_State *L, int index, const char *name);

/* One value into or out of a descriptor, for fields of any type up to handles. */
void kwr_lua_read_field(lua_State *L, int index, const kwr_lua_field *field, void *desc);
void kwr_lua_push_field(lua_State *L, const kwr_lua_field *field, const void *desc);

/* Fills `desc` from an options table, which may be nil. A name that is not in `fields` is an error
 * that suggests the nearest. Fields are read in the order of the list. */
void kwr_lua_read(lua_State *L, int options, const kwr_lua_field *fields, void *desc);
/* Pushes one option and gives true, or pushes nothing if it is nil or there is no table. */
bool kwr_lua_option(lua_State *L, int options, const char *name);
/* Whether it is a table with a first item, as opposed to one of options. */
static inline bool kwr_lua_is_list(lua_State *L, int index) {
    return lua_istable(L, index) && lua_rawlen(L, index);
}
/* Options that are written beside a list's items, and not in one, would else be passed over. */
void kwr_lua_refuse_options(lua_State *L, int list, const char *name, const char *their_place);
/* Whether it is a table of options, as opposed to a colour. */
bool kwr_lua_is_style(lua_State *L, int index);
/* Whether it is one colour, as opposed to a list of them: { 1, 0, 0 } is red, and not three colours
 * that are all but black. Only zeros stay a list. */
bool kwr_lua_is_color_table(lua_State *L, int index);
/* Pushes a new table with the fields of `desc`. */
void kwr_lua_push_table(lua_State *L, const kwr_lua_field *fields, const void *desc);

/* A constructor is kwr_lua_begin, the C call that creates, and `return kwr_lua_finish(...)`, with
 * the same `options`, `type` and `fields` (which may be NULL).
 *
 * The first is kwr_lua_read, but also allows all that the class can set and its members' options.
 * The second runs every `set_up`, assigns the options that are not in `fields`, and pushes the
 * object; if that fails it removes the object. It gives 1. */
void kwr_lua_begin(lua_State *L, int options, const kwr_lua_class *type,
                   const kwr_lua_field *fields, void *desc);
int kwr_lua_finish(lua_State *L, int options, const kwr_lua_class *type,
                   const kwr_lua_field *fields, kwr_id id);

/* As `object:name(...)` in a script, with the arguments on top of the stack. */
void kwr_lua_call_method(lua_State *L, int object, const char *name, int arguments, int results);

/* What the bindings of scenes share with the others. */

static inline kwr_scene kwr_lua_scene(lua_State *L, int index) {
    return (kwr_scene){kwr_lua_id(L, index, &kwr_lua_scene_class)};
}

static inline kwr_layer kwr_lua_batch(lua_State *L, int index) {
    return (kwr_layer){kwr_lua_id(L, index, &kwr_lua_batch_class)};
}

/* A tileset, an image, which counts as one tile, or the path of either. */
kwr_tileset kwr_lua_tileset(lua_State *L, int index);
/* An id or a name. */
uint32_t kwr_lua_tile(lua_State *L, int index, kwr_tileset tileset);
uint32_t kwr_lua_first_tile(lua_State *L, kwr_tileset tileset);
/* From an options table. The frames last while what it pushes is on the stack. */
kwr_animation_desc kwr_lua_animation(lua_State *L, int index, kwr_tileset tileset);

/* The layer that the option `layer` names, or else the scene's own for sprites. The scene is at
 * index 1, and the options at 2. */
kwr_layer kwr_lua_sprite_layer(lua_State *L);

/* The fields of a kwr_sprite_desc. After reading them, this adds the options `image` and `tile`. */
extern const kwr_lua_field kwr_lua_sprite_fields[];
void kwr_lua_read_sprite_art(lua_State *L, int options, kwr_sprite_desc *desc);

extern const char *const kwr_lua_orientation_names[];

#endif

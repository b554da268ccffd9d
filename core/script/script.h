/* The inside of a Lua game. Bindings need only binding.h.
 *
 * All that scripts can reach hangs from one table, the root, and that graph is what a state holds.
 * The rest of the lua_State (metatables of classes, compiled code) never changes after start-up or
 * is a cache, so a restore builds a new graph beside the old one and then swaps the root. */
#ifndef KWR_SCRIPT_SCRIPT_H
#define KWR_SCRIPT_SCRIPT_H

#include "base/engine.h"
#include "script/binding.h"

#include <stdatomic.h>

/* Places in Lua's registry, past those that Lua uses. */
enum {
    KWR_LUA_ROOT = LUA_RIDX_LAST + 8,
    KWR_LUA_HANDLES,   /* The root's KWR_ROOT_HANDLES: by id. */
    KWR_LUA_STAGED,    /* The root that a restore has built. */
    KWR_LUA_CHUNKS,    /* Compiled code, for restores: see chunks.c. */
    KWR_LUA_A_STRING,  /* For setting the metatable of strings without allocating. */
    KWR_LUA_TRAVERSALS /* For `next`, within one frame. */
};

/* The root's first entries, all tables. Its other keys are the names of stores. */
enum { KWR_ROOT_GLOBALS = 1, KWR_ROOT_STRING_METATABLE, KWR_ROOT_HANDLES, KWR_ROOT_KAWARA };

/* A C function that scripts can hold. States name it by `code`, a hash of its name. */
typedef struct kwr_lua_native {
    lua_CFunction function;
    uint64_t code;
    int upvalues;
} kwr_lua_native;

/* A table's key, as far as its place in the order of keys goes. */
typedef struct kwr_lua_key {
    uint64_t order;
    const char *text;
    uint32_t length;
    uint32_t rank : 3, slot : 29;
} kwr_lua_key;
enum { KWR_LUA_KEY_SLOTS = (1 << 29) - 1 };

/* The functions of Lua's own library that ours fall back on. */
typedef struct kwr_lua_stock {
    lua_CFunction setmetatable, xpcall, resume, close, format, rep, move, insert, remove;
} kwr_lua_stock;

enum { KWR_LUA_SPARE_SIZES = 128 };

typedef struct kwr_script {
    kwr_game *game;
    kwr_engine *engine;
    lua_State *main;
    const kwr_lua_module *extra; /* For tests. */
    kwr_lua_stock stock;

    uint64_t births; /* Of tables, functions, coroutines and handles. Part of a state. */
    uint64_t staged_births;
    size_t memory_used, memory_limit;
    void *spares[KWR_LUA_SPARE_SIZES]; /* Lists of freed blocks, by size. */
    size_t spare_bytes, spare_limit;
    bool failed;    /* The reason has gone to kwr_game_fail; no more script runs in this call. */
    bool doomed;    /* An error is on its way out that scripts may not catch. */
    char doom[256]; /* Its message. */
    bool warned_of_weak, warned_of_holes;
    uint32_t closing_depth;

    /* Shared with the thread that calls `interrupt`. */
    _Atomic(lua_State *) running;
    atomic_uint seconds_taken, seconds_allowed;
    atomic_bool locked;

    uint32_t events; /* Those that any module listens to. */
    const kwr_lua_class *class_of_kind[64];
    KWR_ARRAY(const kwr_lua_class *) classes;
    KWR_ARRAY(const kwr_lua_members *) blocks;
    kwr_table blocks_of; /* By class: those that it has, ending with NULL. */
    kwr_table members;   /* See classes.c. */
    KWR_ARRAY(kwr_lua_native) natives;
    kwr_table native_by_function, native_by_code; /* To an index from 1. */
    KWR_ARRAY(kwr_id) removed;                    /* In this frame. */
    KWR_ARRAY(kwr_lua_key) keys;                  /* Scratch. */
    uint64_t lasting_fingerprint;                 /* Of kawara.save when it was last stored. */
    KWR_ARRAY(uint8_t) lasting;                   /* Scratch. */
    struct kwr_graph_writer *writer;              /* Scratch. */
} kwr_script;

static inline kwr_script *kwr_script_of(lua_State *L) {
    return *(kwr_script **)lua_getextraspace(L);
}

/* For a failed allocation from the engine. */
static inline void kwr_lua_allocated(lua_State *L, bool allocated) {
    if (!allocated) kwr_lua_check(L, KWR_ERR_MEMORY);
}

/* runtime.c: memory, the watchdog and protected calls. */

kwr_status kwr_script_open(kwr_script *script, kwr_game *game);
void kwr_script_close(kwr_script *script);
/* Runs a C function with `context` as light userdata at index 1. An error stops the game. */
kwr_status kwr_script_run(kwr_script *script, lua_CFunction function, void *context);
/* The same for work that runs no script: an error leaves a message and gives `failure`. */
kwr_status kwr_script_try(kwr_script *script, lua_CFunction function, void *context,
                          kwr_status failure);
/* Starts the watchdog's count again. */
void kwr_script_allow(kwr_script *script, unsigned seconds);
void kwr_script_interrupt(kwr_script *script);
/* For long loops in C: raises the watchdog's error when that is due. */
void kwr_lua_poll(lua_State *L);
/* Raises the memory cap's error unless `bytes` could fit. */
void kwr_lua_need_memory(lua_State *L, uint64_t bytes);
/* Tells the watchdog which coroutine runs from now on. */
void kwr_lua_switch_to(lua_State *L);
/* Where the birth number of a table, closure, coroutine or handle is. */
uint64_t *kwr_lua_birth(lua_State *L, int index);

/* natives.c */

void kwr_lua_add_native(lua_State *L, const char *owner, const char *name, lua_CFunction function,
                        int upvalues);
/* Adds functions to the table on top of the stack, and to the natives. */
void kwr_lua_add_functions(lua_State *L, const char *owner, const luaL_Reg *functions);
/* NULL if there is none. */
const kwr_lua_native *kwr_lua_native_of(const kwr_script *script, lua_CFunction function);
const kwr_lua_native *kwr_lua_native_coded(const kwr_script *script, uint64_t code);

/* classes.c, handles.c and modules.c */

extern const kwr_lua_members kwr_lua_object_members[];

static inline bool kwr_lua_in_desc(const kwr_lua_field *field) {
    return field->type <= KWR_LUA_TYPE_HANDLE;
}

bool kwr_lua_is_writable(const kwr_lua_members *block, const kwr_lua_field *field);
bool kwr_lua_is_callable(lua_State *L, int index);
void kwr_lua_add_members(lua_State *L, const kwr_lua_members *members);
void kwr_lua_make_classes(lua_State *L);
bool kwr_lua_has_member(lua_State *L, const kwr_lua_class *type, const char *name);

static inline bool kwr_lua_is_a(const kwr_lua_class *type, const kwr_lua_class *base) {
    while (type && type != base) type = type->base;
    return type != NULL;
}

/* Drops what was kept with the objects that this frame removed. */
void kwr_lua_forget_removed(lua_State *L);
/* Makes every class, pushes the `kawara` table and starts to listen to the engine. */
void kwr_lua_open_modules(lua_State *L);

/* suggest.c: the nearest of some names to a misspelt one. */

typedef struct kwr_lua_suggestion {
    const char *wrong, *best;
    size_t distance;
} kwr_lua_suggestion;

void kwr_lua_consider(kwr_lua_suggestion *suggestion, const char *name);
/* The same for the string keys of a table, which must outlive the suggestion. */
void kwr_lua_consider_keys(lua_State *L, int table, kwr_lua_suggestion *suggestion);
/* Raises "PROBLEM 'wrong'; did you mean 'best'?", or ends with `advice` if nothing is near. */
_Noreturn void kwr_lua_misspelt(lua_State *L, const kwr_lua_suggestion *suggestion,
                                const char *problem, const char *advice);

/* The library that scripts see. */

/* Each leaves a table on top of the stack. */
void kwr_lua_open_globals(lua_State *L);
void kwr_lua_open_coroutine(lua_State *L);
void kwr_lua_open_math(lua_State *L);
void kwr_lua_open_string(lua_State *L);
void kwr_lua_open_table(lua_State *L);
/* Each adds to the table on top of the stack. */
void kwr_lua_add_traversal(lua_State *L);
void kwr_lua_add_loading(lua_State *L);
void kwr_lua_add_patterns(lua_State *L);

/* Calls a function that opens one of Lua's libraries, and pushes a table of its functions in
 * `names`, which are separated by spaces. Lua's own table is then under it. */
void kwr_lua_borrow(lua_State *L, lua_CFunction open, const char *owner, const char *names);
/* One of the functions in Lua's own table, after kwr_lua_borrow. */
lua_CFunction kwr_lua_stock_function(lua_State *L, const char *name);

/* As luaL_tolstring, with birth numbers for addresses. */
const char *kwr_lua_describe(lua_State *L, int index, size_t *length);
const char *kwr_lua_push_identity(lua_State *L, int index);

/* order.c */

/* A string's text is good for as long as the string is. */
kwr_lua_key kwr_lua_key_of(lua_State *L, int index);
kwr_lua_key kwr_lua_key_of_text(const char *text, size_t length);
int kwr_lua_compare_keys(const void *a, const void *b);
/* The C function at that index if it has no upvalues, and so is a value and not an object. */
lua_CFunction kwr_lua_plain_native(lua_State *L, int index);
void kwr_lua_sort_keys(kwr_lua_key *keys, size_t count);
/* Pushes a list of a table's keys in order, and gives its length. */
uint32_t kwr_lua_push_keys(lua_State *L, int table);

/* chunks.c: scripts as functions that a state can name. */

/* What scripts' "__mode" becomes, so that Lua's collector never sees it. */
#define KWR_LUA_WEAK_MARK "__Mode"

/* A chunk's source is a string: "@PATH" for one of the game's files, or "=NAME", a zero byte and
 * the text. This pushes the main function of the one at that index, or a syntax error and gives
 * false. */
bool kwr_lua_compile(lua_State *L, int source);
/* Pushes a function that makes a closure of function `number` of a chunk, with new upvalues, or
 * gives false if there is none. The table at `used` gathers the next KWR_LUA_CHUNKS. */
bool kwr_lua_push_factory(lua_State *L, int source, uint32_t number, int used);
/* Pushes the main function of one of the game's files. */
void kwr_lua_push_script(lua_State *L, const char *path);
/* Pushes one of the game's files. Text loses its byte order mark. */
const char *kwr_lua_push_file(lua_State *L, const char *path, bool is_text, size_t *size);

/* route.c */

/* Adds `.name` or `[key]` to the string on top of the stack. */
void kwr_lua_add_key_to_path(lua_State *L, int key);
/* Pushes words for the last of a list of objects, from the root on, that each hold the next. */
const char *kwr_lua_push_route(lua_State *L, int chain);

/* lasting.c: kawara.save. */

void kwr_lua_push_lasting(lua_State *L);
void kwr_lua_store_lasting(lua_State *L, int table);

/* graph_save.c and graph_restore.c */

kwr_status kwr_script_save(kwr_script *script, void *buffer, size_t capacity, size_t *size);
void kwr_script_free_writer(kwr_script *script);
kwr_status kwr_script_stage(kwr_script *script, const void *section, size_t size);

/* kind.c: kwr_lua_kind's `load`, with one more module. */
kwr_status kwr_script_load(kwr_game *game, const kwr_lua_module *extra);

#endif

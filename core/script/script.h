/* The inside of a Lua game. Bindings need only binding.h.
 *
 * All that scripts can reach hangs from one table, the root, and that graph is what a state holds.
 * The rest of the lua_State (metatables of classes, compiled code) never changes after start-up or
 * is a cache, so a restore builds a new graph beside the old one and then swaps the root.
 * What `load` left is shared by both: see state/baseline.c. */
#ifndef KWR_SCRIPT_SCRIPT_H
#define KWR_SCRIPT_SCRIPT_H

#include "base/engine.h"
#include "script/binding.h"

#include <stdatomic.h>

/* Places in Lua's registry, past those that Lua uses. */
enum {
    KWR_LUA_ROOT = LUA_RIDX_LAST + 8,
    KWR_LUA_HANDLES,  /* The root's KWR_ROOT_HANDLES: by id. */
    KWR_LUA_STAGED,   /* The root that a restore has built. */
    KWR_LUA_CHUNKS,   /* Compiled code, for restores: see chunks.c. */
    KWR_LUA_TEXTS,    /* The strings of late modules, for states: see texts.c. */
    KWR_LUA_BASELINE, /* Its things: see baseline.c. */
    KWR_LUA_A_STRING, /* For setting the metatable of strings without allocating. */
    KWR_LUA_FAILURE,  /* The error that last ended a coroutine in this frame, */
    KWR_LUA_FAILED_IN /* and the lines of its traceback. */
};

/* The root's first entries, all tables. Its other keys are the names of stores. */
enum { KWR_ROOT_GLOBALS = 1, KWR_ROOT_STRING_METATABLE, KWR_ROOT_HANDLES, KWR_ROOT_KAWARA };

/* Objects born before this are the library's. */
enum { KWR_LUA_FIRST_BIRTH = 0x1000 };

/* How a C function waits in a coroutine that has yielded. With this a restore can rebuild its call,
 * so it must be all that the function keeps, besides its stack: see state/threads.c. */
typedef struct kwr_lua_pause {
    lua_KFunction go_on; /* May be NULL if it yields itself. */
    int callee;          /* The index of the function that it calls, or 0 if it yields itself. */
    int results;         /* That it wants of that one. */
    bool catches;        /* It uses lua_pcallk, */
    int handler;         /* with a message handler at this index, or 0. */
} kwr_lua_pause;

/* A C function that scripts can hold. States name it by `code`, a hash of its name. */
typedef struct kwr_lua_native {
    lua_CFunction function;
    uint64_t code;
    int upvalues;
    const kwr_lua_pause *pause;
} kwr_lua_native;

/* See vm/sweep.c. Part of a state. */
typedef struct kwr_lua_sweeps {
    bool started;
    uint64_t live_bytes; /* As the last one estimated. */
} kwr_lua_sweeps;

/* The functions of Lua's own library that ours fall back on. */
typedef struct kwr_lua_stock {
    lua_CFunction setmetatable, format, rep, pack, packsize, unpack, move, insert, remove;
} kwr_lua_stock;

/* What lasting.c keeps from one save to the next, for its memory. */
typedef struct kwr_lua_lasting {
    KWR_ARRAY(uint8_t) bytes;
    KWR_ARRAY(struct kwr_lasting_table) tables;
    kwr_table numbers;
} kwr_lua_lasting;

enum { KWR_LUA_SPARE_SIZES = 128 };

typedef struct kwr_script {
    kwr_game *game;
    kwr_engine *engine;
    lua_State *main;
    const kwr_lua_module *extra; /* For tests. */
    kwr_lua_stock stock;

    uint64_t births; /* Of tables, functions, coroutines and handles. Part of a state. */
    kwr_lua_sweeps sweeps;
    size_t memory_used, memory_limit;
    size_t held_for_states;            /* Memory that does not count against the limit. */
    size_t check_at, live_at_check;    /* See runtime.c. */
    void *spares[KWR_LUA_SPARE_SIZES]; /* Lists of freed blocks, by size. */
    size_t spare_bytes, spare_limit;
    bool failed;    /* The reason has gone to kwr_game_fail; no more script runs in this call. */
    bool doomed;    /* An error is on its way out that scripts may not catch. */
    char doom[256]; /* Its message. */

    /* Shared with the thread that calls `interrupt`. */
    _Atomic(lua_State *) running;
    atomic_uint seconds_taken, seconds_allowed;
    atomic_bool locked;

    /* For a profiler: a hook that hears of calls and returns, in every coroutine. */
    lua_Hook observer;
    void *observer_user;

    uint32_t events;         /* Those that any module listens to. */
    kwr_id driven;           /* The tween, steps or script that is running, if any. */
    kwr_fixed driving_speed; /* Of its scene, or zero. */
    const kwr_lua_class *class_of_kind[64];
    KWR_ARRAY(const kwr_lua_class *) classes;
    KWR_ARRAY(const kwr_lua_members *) blocks;
    kwr_table blocks_of; /* By class: those that it has, ending with NULL. */
    KWR_ARRAY(kwr_lua_native) natives;
    kwr_table native_by_function, native_by_code; /* To an index from 1. */
    KWR_ARRAY(kwr_id) removed;                    /* In this frame. */
    bool was_restored;                            /* Since the last frame. */
    kwr_lua_lasting lasting;
    struct kwr_baseline *baseline;   /* NULL until `load` has ended, and if there are no states. */
    struct kwr_graph_writer *writer; /* Scratch. */
    struct kwr_graph_reader *reader;
} kwr_script;

static inline kwr_script *kwr_script_of(lua_State *L) {
    return *(kwr_script **)lua_getextraspace(L);
}

/* For a failed allocation. The engine's says which limit it met; Lua's stack leaves no message. */
static inline void kwr_lua_allocated(lua_State *L, bool allocated) {
    if (allocated) return;
    const char *message = kwr_error_message(kwr_script_of(L)->engine);
    kwr_lua_error(L, "%s", strstr(message, "memory") ? message : "out of memory");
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

/* natives.c */

void kwr_lua_add_native(lua_State *L, const char *owner, const char *name, lua_CFunction function,
                        int upvalues);
/* Adds functions to the table on top of the stack, and to the natives. */
void kwr_lua_add_functions(lua_State *L, const char *owner, const luaL_Reg *functions);
/* For a function that has been added, and that a coroutine can be suspended in. */
void kwr_lua_allow_pause(lua_State *L, lua_CFunction function, const kwr_lua_pause *pause);
uint64_t kwr_lua_code_of(const char *owner, const char *name);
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
void kwr_lua_open_debug(lua_State *L);
void kwr_lua_open_io(lua_State *L);
void kwr_lua_open_math(lua_State *L);
void kwr_lua_open_os(lua_State *L);
void kwr_lua_open_string(lua_State *L);
void kwr_lua_open_table(lua_State *L);
/* Each adds to the table on top of the stack. */
void kwr_lua_add_traversal(lua_State *L);
void kwr_lua_add_protected_calls(lua_State *L);
void kwr_lua_add_loading(lua_State *L);
void kwr_lua_add_patterns(lua_State *L);

/* Calls a function that opens one of Lua's libraries, and pushes a table of its functions in
 * `names`, which are separated by spaces. Lua's own table is then under it. */
void kwr_lua_borrow(lua_State *L, lua_CFunction open, const char *owner, const char *names);
/* One of the functions in Lua's own table, after kwr_lua_borrow. */
lua_CFunction kwr_lua_stock_function(lua_State *L, const char *name);

/* Gives the host's log a line of any length. */
void kwr_lua_log(lua_State *L, const char *text, size_t length);
/* As luaL_tolstring, with birth numbers for addresses. */
const char *kwr_lua_describe(lua_State *L, int index, size_t *length);
const char *kwr_lua_push_identity(lua_State *L, int index);

/* The global `next`. */
int kwr_lua_next(lua_State *L);
/* Pushes a list of a table's keys in the order of `next`, and gives its length. */
uint32_t kwr_lua_push_keys(lua_State *L, int table);

/* coroutines.c */

/* Resumes the coroutine at that index with the values above it, and gives the number of results
 * that it has put in their place. An error in the coroutine is raised again here. */
int kwr_lua_run_coroutine(lua_State *L, int index);
/* Closes the variables of one that is suspended. Raises any error of that. */
void kwr_lua_close_coroutine(lua_State *L, lua_State *coroutine);
/* Pushes the lines of traceback of the coroutines that the error at that index has come through. */
void kwr_lua_push_failed_frames(lua_State *L, int error);
/* Pushes the lines of a traceback, each after a line break, from a level on. */
void kwr_lua_push_frames(lua_State *L, lua_State *thread, int level);

/* vm/sweep.c: weak tables. */

/* From now on the game has sweeps: it has weak tables, asks about memory, or has changed so much of
 * its baseline that states gain by leaving out what it has dropped. */
void kwr_lua_start_sweeping(lua_State *L);
/* After `sweeps` has changed. */
void kwr_lua_plan_sweep(lua_State *L);
/* For when memory or a state is full. Drops what the game has changed of the baseline and cannot
 * reach, and gives whether there was any. Also sets `held_for_states`. */
bool kwr_lua_release_baseline(lua_State *L);

/* chunks.c: scripts as functions that a state can name. */

/* A chunk's source is a string: "@PATH" for one of the game's files, or "=NAME", a zero byte and
 * the text. This pushes the main function of the one at that index, or a syntax error and gives
 * false. */
bool kwr_lua_compile(lua_State *L, int source);
/* Pushes the main function of one of the game's files. */
void kwr_lua_push_script(lua_State *L, const char *path);
/* Pushes one of the game's files. Text loses its byte order mark. */
const char *kwr_lua_push_file(lua_State *L, const char *path, bool is_text, size_t *size);

/* texts.c: for a module that has just run, with the indices, from 1, of its name, its main
 * function and package.loaded. */
void kwr_lua_note_module(lua_State *L, int name, int function, int loaded);

/* route.c */

/* Adds `.name` or `[key]` to the string on top of the stack. */
void kwr_lua_add_key_to_path(lua_State *L, int key);

/* lasting.c: kawara.save. */

void kwr_lua_push_lasting(lua_State *L);
void kwr_lua_store_lasting(lua_State *L, int table);

/* baseline.c and section.c: states. */

/* Takes the graph as it is now for what states are compared with. */
kwr_status kwr_script_take_baseline(kwr_script *script);
kwr_status kwr_script_save(kwr_script *script, void *buffer, size_t capacity, size_t *size);
/* A stage that succeeds must be followed by a commit, with no script in between. */
kwr_status kwr_script_stage(kwr_script *script, const void *section, size_t size);
void kwr_script_commit(kwr_script *script, bool keep);
void kwr_script_free_baseline(kwr_script *script);
void kwr_script_free_writer(kwr_script *script);
void kwr_script_free_reader(kwr_script *script);

/* Watches the table at that index until it is next written to, by any means. */
void kwr_lua_watch_table(lua_State *L, int index);
/* Whether a watched table was written to since this was last asked. */
bool kwr_lua_watched_changed(lua_State *L);
/* Makes that true, for when a save that did not fit may have room now. */
void kwr_lua_look_at_save(lua_State *L);
/* After a restore, whose records agree with its save: watches the `kawara` table and all the tables
 * of its `save`, at those indices, as unchanged. */
void kwr_lua_watch_again(lua_State *L, int holder, int save);

/* kind.c: makes the table on top of the stack the root, and pops it. */
void kwr_lua_adopt_root(lua_State *L);

/* kind.c: kwr_lua_kind's `load`, with one more module. */
kwr_status kwr_script_load(kwr_game *game, const kwr_lua_module *extra);

#endif

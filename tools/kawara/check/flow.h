/* Reads a compiled script without running it, and follows the values that can be known: texts,
 * globals and their fields, and locals that are never assigned again.
 *
 * It goes through each function once, from top to bottom. A branch on a known value leaves its
 * other side dead, so `if jit then ... end` and `table.unpack or unpack` are understood. What the
 * values mean is left to the `flow_on` functions, in names.c. */
#ifndef KWR_TOOLS_CHECK_FLOW_H
#define KWR_TOOLS_CHECK_FLOW_H

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum flow_kind {
    FLOW_UNKNOWN,
    FLOW_NIL, /* With a text, that of a global or a library's field that does not exist. */
    FLOW_FALSE,
    FLOW_TRUE,
    FLOW_TEXT,     /* Its number is its line. */
    FLOW_PREFIX,   /* A string of which only the start is known. */
    FLOW_NAME,     /* One of the game's built-in values, such as "os.time". The globals are "". */
    FLOW_METHOD,   /* The function of that name, in an unknown object. */
    FLOW_FUNCTION, /* The script's function of that number. */
    FLOW_TABLE     /* From a constructor. Its text and number are for the `flow_on` functions. */
} flow_kind;

typedef struct flow_value {
    flow_kind kind;
    int number;
    const char *text;
} flow_value;

/* Where the reading is. */
typedef struct flow_place {
    lua_State *L;
    void *user;
    int line;
    bool is_live;    /* It may be run. */
    bool is_certain; /* It is run whenever the script is. */
    bool is_caught;  /* It is inside a function that goes to pcall. */
} flow_place;

/* Reads the chunk on top of the stack. */
void flow_read(lua_State *L, void *user);

/* `key` is NULL where it is not a known text. */
flow_value flow_on_index(const flow_place *at, flow_value table, const char *key);
void flow_on_store(const flow_place *at, flow_value *table, const char *key, flow_value value);
flow_value flow_on_call(const flow_place *at, flow_value callee, const flow_value *arguments,
                        int count);
/* It is an operand that may not be nil. */
void flow_on_use(const flow_place *at, flow_value value);
/* A value goes where it can no longer be followed. */
void flow_on_escape(const flow_place *at, flow_value value);

/* Joins two texts into one that lasts as long as the reading. */
const char *flow_join(const flow_place *at, const char *first, const char *second);
/* Whether the script's function of that number goes to pcall. */
bool flow_is_caught(const flow_place *at, int function);

#endif

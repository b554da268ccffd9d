/* kawara profile: where a game's time and memory go.
 *
 * A run repeats exactly, so the game is played several times, and each pass measures one thing
 * without disturbing the others:
 *
 *   1. The sizes of heap and state. This is also the run that is watched, and whose log is shown.
 *   2. The time of each part of each frame, twice. The lower of the two leaves out the moments in
 *      which the system ran something else.
 *   3. How the scripts' time divides among their functions. The hook that this needs slows them,
 *      so it only gives shares of the time that was measured without it. */
#ifndef KWR_TOOLS_PROFILE_H
#define KWR_TOOLS_PROFILE_H

#include "game/replay.h"
#include "tools/kawara/commands.h"

/* The parts of a frame. A scene's phases come first, in their own order. */
typedef enum part {
    PART_UPDATE = KWR_PHASE_COUNT,
    PART_EVENTS,
    PART_DRAW,
    PART_OTHER,
    PART_PREPARE,
    PART_PIXELS,
    PART_SOUND,
    PART_COUNT
} part;

/* All times are in microseconds. */
typedef struct frame_cost {
    uint32_t parts[PART_COUNT];
    uint32_t function; /* The one that took most, counting from 1, or 0. */
    float overhead;    /* What each call and return cost under the hook. */
} frame_cost;

static inline uint32_t script_time(const frame_cost *frame) {
    return frame->parts[PART_UPDATE] + frame->parts[PART_EVENTS] + frame->parts[PART_DRAW];
}

typedef struct function_cost {
    char name[64];
    char place[128]; /* "FILE:LINE", or empty for a function of the engine or of Lua's library. */
    uint64_t calls;
    double own, total; /* With the engine's functions that it calls; and with scripts' too. */
} function_cost;

typedef struct peak {
    size_t bytes;
    uint32_t frame;
} peak;

typedef struct profile {
    kwr_engine *engine; /* Lends the memory, and takes the messages. */
    const char *path;
    kwr_replay replay;
    uint32_t wanted; /* Frames. */

    kwr_manifest manifest; /* Without its texts. */
    KWR_ARRAY(frame_cost) frames;
    KWR_ARRAY(function_cost) functions;
    kwr_time load_time, state_time;
    peak heap, engine_memory, state;
    bool has_quit, has_failed;
} profile;

/* measure.c. A game that fails is measured up to there. */
kwr_status profile_measure(profile *self);

/* report.c */
kwr_status profile_print(const profile *self);

/* functions.c: listens to the calls of a Lua game. Without Lua these do nothing. */

typedef struct call_log call_log;

/* NULL when out of memory. */
call_log *call_log_start(profile *into, const kwr_game *game);
/* Shares out the time that the scripts took in that frame without the hook. */
void call_log_end_frame(call_log *log, frame_cost *frame);
/* Before the game is closed. It fills the profile's `functions`, and frees the log. */
kwr_status call_log_finish(call_log *log);

/* What the scripts hold against their budget, if that may be above `known`, or else zero. */
size_t live_heap_above(const kwr_game *game, size_t known);

#endif

/* Lua's patterns. Its own matcher can backtrack for hours where the watchdog cannot reach, and
 * takes its classes of characters from the host's locale. */
#ifndef KWR_SCRIPT_LIBRARY_MATCHER_H
#define KWR_SCRIPT_LIBRARY_MATCHER_H

#include "script/script.h"

enum { KWR_MAX_CAPTURES = 32 };

typedef struct kwr_capture {
    const char *start, *end; /* `end` is NULL while it is open. */
    bool is_position;
} kwr_capture;

/* Both texts must be followed by a zero byte, as Lua's strings are. */
typedef struct kwr_matcher {
    lua_State *L;
    const char *text, *text_end, *pattern, *pattern_end;
    int depth, capture_count;
    uint32_t steps;
    kwr_capture captures[KWR_MAX_CAPTURES];
} kwr_matcher;

/* Where a match that starts at `at` ends, or NULL. */
const char *kwr_match_at(kwr_matcher *matcher, const char *at);

#endif

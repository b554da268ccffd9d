/* A tween's progress is a Lua table, a run, so that states hold it like any other. It can
 * move any number of floats in any table or object, which a tween in C cannot. The two share their
 * descriptor and their curve. */
#ifndef KWR_SCRIPT_TWEEN_H
#define KWR_SCRIPT_TWEEN_H

#include "script/binding.h"

#include <kawara/tween.h>

/* For lists of fields that allow a tween's options. */
#define KWR_TWEEN_OPTIONS \
    KWR_LUA_OPTION("to"), KWR_LUA_OPTION("from"), \
        KWR_LUA_FIELD("duration", TIME, kwr_tween_desc, duration), \
        KWR_LUA_FIELD("delay", TIME, kwr_tween_desc, delay), \
        KWR_LUA_FIELD("ease", EASE, kwr_tween_desc, ease), \
        KWR_LUA_FIELD("count", UINT, kwr_tween_desc, count), \
        KWR_LUA_FIELD("yoyo", BOOL, kwr_tween_desc, yoyo)

/* Pushes a new run, with `to` and `from` of the table at `options`. */
void kwr_tween_push(lua_State *L, int target, int options, const kwr_tween_desc *timing);
/* Moves the run at that index on by one step, and gives whether it has ended. */
bool kwr_tween_advance(lua_State *L, int run);

/* How many steps this frame counts for: the speed of the scene whose timer is running, or else 1.
 */
kwr_fixed kwr_frame_length(lua_State *L);

#endif

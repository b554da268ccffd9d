/* Named records as Lua values. The calls for kawara.save are in script.h. */
#ifndef KWR_SCRIPT_STATE_LASTING_H
#define KWR_SCRIPT_STATE_LASTING_H

#include "script/script.h"

/* `value` is an absolute index. Raises an error if it cannot be saved or does not fit. */
void kwr_lua_write_record(lua_State *L, const char *name, int value);
/* Pushes nil if there is none, or if it cannot be read. */
void kwr_lua_push_record(lua_State *L, const char *name);

#endif

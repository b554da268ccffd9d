/* What the bindings of worlds and of bodies share. */
#ifndef KWR_SCRIPT_BINDINGS_PHYSICS_H
#define KWR_SCRIPT_BINDINGS_PHYSICS_H

#include "script/runtime/modules.h"

#include <kawara/physics.h>

extern const kwr_lua_class kwr_lua_body_class;

/* The world of the scene at that index, which is made on first use. */
kwr_physics kwr_lua_physics(lua_State *L, int scene);
/* The bits of a type's name, a list of names, true for all or false for none. */
uint32_t kwr_lua_body_types(lua_State *L, int index, const char *name);

#endif

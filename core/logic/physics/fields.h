/* The field tables and enums of physics: see base/fields.h. */
#ifndef KWR_LOGIC_PHYSICS_FIELDS_H
#define KWR_LOGIC_PHYSICS_FIELDS_H

#include "base/fields.h"

#define KWR_PHYSICS_ENUMS(X)
#define KWR_PHYSICS_TABLES(X)

#endif

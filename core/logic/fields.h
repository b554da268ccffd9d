/* The field tables and enums of timers, terrain and scenery: see base/fields.h. */
#ifndef KWR_LOGIC_FIELDS_H
#define KWR_LOGIC_FIELDS_H

#include "base/fields.h"

#define KWR_LOGIC_ENUMS(X)
#define KWR_LOGIC_TABLES(X)

#endif

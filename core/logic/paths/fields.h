/* The field tables and enums of paths: see base/fields.h. */
#ifndef KWR_LOGIC_PATHS_FIELDS_H
#define KWR_LOGIC_PATHS_FIELDS_H

#include "base/fields.h"

#define KWR_PATHS_ENUMS(X)
#define KWR_PATHS_TABLES(X)

#endif

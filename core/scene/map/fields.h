/* The field tables and enums of maps: see base/fields.h. */
#ifndef KWR_SCENE_MAP_FIELDS_H
#define KWR_SCENE_MAP_FIELDS_H

#include "base/fields.h"

#define KWR_MAP_ENUMS(X)
#define KWR_MAP_TABLES(X)

#endif

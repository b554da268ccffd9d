/* Every field table and every list of an enum: see base/fields.h. */
#ifndef KWR_STATE_TABLES_H
#define KWR_STATE_TABLES_H

#include "audio/fields.h"
#include "base/ease.h"
#include "logic/fields.h"
#include "logic/paths/fields.h"
#include "logic/physics/fields.h"
#include "scene/fields.h"
#include "scene/lights/fields.h"
#include "scene/map/fields.h"
#include "scene/text/fields.h"

/* clang-format off */
/* X(descriptor, FIELDS, class in Lua) */
#define KWR_TABLES(X) \
    KWR_SCENE_TABLES(X) KWR_TEXT_TABLES(X) KWR_MAP_TABLES(X) KWR_LOGIC_TABLES(X) \
    KWR_PATHS_TABLES(X) KWR_PHYSICS_TABLES(X) KWR_AUDIO_TABLES(X) KWR_LIGHT_TABLES(X)

/* X(enum, LIST, alias in Lua) */
#define KWR_ENUMS(X) \
    X(kwr_ease, KWR_EASES, EaseName) \
    KWR_SCENE_ENUMS(X) KWR_TEXT_ENUMS(X) KWR_MAP_ENUMS(X) KWR_LOGIC_ENUMS(X) \
    KWR_PATHS_ENUMS(X) KWR_PHYSICS_ENUMS(X) KWR_AUDIO_ENUMS(X)
/* clang-format on */

#endif

/* The field tables and enums of text: see base/fields.h. */
#ifndef KWR_SCENE_TEXT_FIELDS_H
#define KWR_SCENE_TEXT_FIELDS_H

#include "base/fields.h"

#define KWR_TEXT_ENUMS(X)
#define KWR_TEXT_TABLES(X)

#endif

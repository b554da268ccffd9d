/* The field tables and enums of sound: see base/fields.h. */
#ifndef KWR_AUDIO_FIELDS_H
#define KWR_AUDIO_FIELDS_H

#include "base/fields.h"

#define KWR_AUDIO_ENUMS(X)
#define KWR_AUDIO_TABLES(X)

#endif

#define KWR_BOUNDS_BODIES /* See KWR_HELPER. */
#include "render/bounds.h"

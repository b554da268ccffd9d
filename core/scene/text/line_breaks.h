#ifndef KWR_SCENE_LINE_BREAKS_H
#define KWR_SCENE_LINE_BREAKS_H

#include "base/common.h"

/* Whether Chinese or Japanese lets a line break between two characters with no space between them.
 */
bool kwr_may_break_between(uint32_t before, uint32_t after);

#endif

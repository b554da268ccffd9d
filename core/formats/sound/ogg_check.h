#ifndef KWR_FORMATS_OGG_CHECK_H
#define KWR_FORMATS_OGG_CHECK_H

#include "base/engine.h"

/* Refuses an Ogg file that is damaged or past a limit. `size` loses whatever follows its last
 * stream, such as a tag, and the streams get serial numbers that differ. */
kwr_status kwr_ogg_check(kwr_engine *engine, uint8_t *file, size_t *size);

#endif

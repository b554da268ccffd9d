/* Fonts and sounds that are made as they are needed, made whole so that they can be written. */
#ifndef KWR_TOOLS_EXPORT_FLATTEN_H
#define KWR_TOOLS_EXPORT_FLATTEN_H

#include <kawara/import.h>

/* A font of one image, which draws those characters as `font` does. NULL is all that a bitmap font
 * has, and Latin-1 of a TrueType one. A character that it lacks is a warning. */
kwr_status flatten_font(kwr_engine *engine, kwr_font font, const char *characters, kwr_font *out);

/* A sound whose samples are all in memory, at no more than that rate and that many channels. */
kwr_status flatten_sound(kwr_engine *engine, kwr_sound sound, uint32_t rate, uint32_t channels,
                         kwr_sound *out);

#endif

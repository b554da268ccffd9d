/* The little string handling that the freestanding part needs. */
#ifndef KWR_BASE_TEXT_H
#define KWR_BASE_TEXT_H

#include "base/common.h"

#include <kawara/engine.h>
#include <stdarg.h>

static inline bool kwr_is_digit(char letter) { return letter >= '0' && letter <= '9'; }

size_t kwr_text_length(const char *text);
/* By unsigned bytes, as strcmp. */
int kwr_text_compare(const char *a, const char *b);
/* Free it with kwr_free. */
char *kwr_text_copy(kwr_engine *engine, const char *text);

#define KWR_REPLACEMENT_CHARACTER 0xfffdU
#define KWR_LAST_CHARACTER 0x10ffffU

/* Steps over one character. Each byte that is not valid UTF-8 gives the replacement character. */
uint32_t kwr_next_character(const char **text);
/* So that names from a file cannot break a line or drive a terminal: control characters become
 * spaces, except line ends and tabs with `keep_lines`, and bytes that are not UTF-8 become '?'. */
void kwr_text_make_printable(char *text, bool keep_lines);

/* As vsnprintf for %s, %.*s, %c, %d, %u, %x and %%, with a zero-padded width and the sizes l, ll
 * and z. Text that does not fit is cut between UTF-8 characters. Returns the length written. */
size_t kwr_vformat(char *buffer, size_t size, const char *format, va_list arguments)
    KWR_PRINTF(3, 0);
size_t kwr_format_text(char *buffer, size_t size, const char *format, ...) KWR_PRINTF(3, 4);

#endif

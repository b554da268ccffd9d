#ifndef KWR_TOOLS_FONT_LETTERS_H
#define KWR_TOOLS_FONT_LETTERS_H

#include "base/common.h"

#define KWR_LETTER_ROWS 9

/* Some letters side by side, each followed by a column of spaces. `#` is ink. */
typedef struct kwr_letter_strip {
    const char *characters;
    const char *rows; /* KWR_LETTER_ROWS of equal length. */
} kwr_letter_strip;

/* Each ends with a strip of NULLs. */
extern const kwr_letter_strip kwr_builtin_letters[], kwr_builtin_alphabets[];

#endif

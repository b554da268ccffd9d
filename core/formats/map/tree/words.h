/* Numbers, colours and names as map files spell them. The locale plays no part. */
#ifndef KWR_FORMATS_MAP_WORDS_H
#define KWR_FORMATS_MAP_WORDS_H

#include "base/common.h"

/* The index of a word in "one two three", or -1. */
int kwr_word_index(const char *words, const char *word);

/* Reads a finite decimal number, after any spaces. Returns its end, or NULL if there is none. */
const char *kwr_scan_number(const char *text, double *out);
/* The same for a text that holds nothing else. */
bool kwr_parse_number(const char *text, double *out);

typedef struct kwr_number_text {
    char text[32];
} kwr_number_text;

/* With as many digits as it takes to read the same number back. */
kwr_number_text kwr_print_number(double number);
/* With 16 fraction bits, rounded to nearest and saturated. */
int64_t kwr_fixed_of(double number);
/* From 0 to 255 for 0 to 1, likewise. */
uint8_t kwr_byte_of(double share);

/* RGB, RRGGBB or AARRGGBB. */
bool kwr_parse_hex_color(const char *digits, kwr_color *out);

typedef enum kwr_field_type {
    KWR_FIELD_UNKNOWN,
    KWR_FIELD_NUMBER,
    KWR_FIELD_FLAG,
    KWR_FIELD_OTHER
} kwr_field_type;

/* What Tiled keeps under a name, in any version of either format. */
kwr_field_type kwr_tiled_field(const char *name);

#endif

/* The regular expressions of .world files: characters, classes, groups, alternatives, anchors and
 * repeats, greedy or lazy. ISO C has none, and file names need no more. */
#ifndef KWR_FORMATS_MAP_PATTERN_H
#define KWR_FORMATS_MAP_PATTERN_H

#include "base/common.h"

typedef enum kwr_match {
    KWR_MATCH_NONE,
    KWR_MATCH_FOUND,
    KWR_MATCH_UNSUPPORTED, /* Or malformed. */
    KWR_MATCH_TOO_SLOW
} kwr_match;

typedef struct kwr_captures {
    const char *start[2], *end[2]; /* Of the first two groups; NULL for one that took no part. */
    int group_count;
} kwr_captures;

/* Looks for the pattern anywhere in the text. */
kwr_match kwr_pattern_find(const char *pattern, const char *text, kwr_captures *out);

#endif

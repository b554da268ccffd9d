/* Fails the build if a descriptor has a field that its table lacks, or an enum a value that its
 * list lacks. It makes no code.
 *
 * In this file alone the public structs have no padding for a field to hide in, so the size of each
 * is just the sum of its fields. */
#include "base/common.h"

#if defined __clang__ && __clang_major__ >= 14
#pragma clang diagnostic ignored "-Wunaligned-access" /* Nothing here is ever accessed. */
#endif
#pragma pack(push, 1)
#include <kawara/kawara.h>
#pragma pack(pop)

#include "base/io.h"
#include "state/tables.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): these are terms of sums. */
#define PLUS_SIZE(T, member, ...) +KWR_FIELD_SIZE(T, member)
#define PLUS_TOO_NEW(T, member, type, version, ...) +((version) > KWR_STATE_VERSION)
/* NOLINTEND(bugprone-macro-parentheses) */

#define CHECK_TABLE(T, FIELDS, class) \
    _Static_assert(sizeof(T) == sizeof(uint32_t) FIELDS(PLUS_SIZE, T), \
                   "every field of " #T " needs a row in " #FIELDS); \
    _Static_assert(0 FIELDS(PLUS_TOO_NEW, T) == 0, #FIELDS " is ahead of KWR_STATE_VERSION");
KWR_TABLES(CHECK_TABLE)

#ifdef __GNUC__
#pragma GCC diagnostic error "-Wswitch"
#pragma GCC diagnostic ignored "-Wunused-function"
#endif

#define CASE(constant, name) case constant:
#define CHECK_LIST(type, LIST, alias) \
    static inline void every_value_needs_a_row_in_##LIST(type value) { \
        switch (value) { LIST(CASE) break; } \
    }
KWR_ENUMS(CHECK_LIST)

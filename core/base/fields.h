/* Field tables. Each descriptor has one, with a row for each of its fields after `size`:
 *
 *     X(T, member, TYPE, version, RANGE, LUA)
 *
 * States, range checks, Lua's bindings and definitions, and `export-c` all read these rows, each by
 * passing an X of its own. T is the descriptor's type. Tables are in scene/fields.h and the like.
 *
 * TYPE     A kwr_type, without its prefix.
 * version  Of the engine state that first held it, or 0 if states do not get it from this table.
 *          States hold the rows in order, so a new one goes last. A state that is older than a row
 *          leaves that field at its default.
 * RANGE    ANY, FROM(low, high) or WITHIN(limit), which hold for both axes of a pair and for the
 *          sides of a rectangle. A POINT, and the corner of a BOX, must also be in the world.
 *          An ENUM has ONE_OF(list), and a HANDLE has TO(class), as in kwr_lua_tileset_class.
 * LUA      How scripts see it, and the words for their reference:
 *            LUA("...")                 by the member's name;
 *            READ_ONLY("...")           likewise;
 *            AS(name, "...")            by another name;
 *            PAIR("...")                as `member`, `member_x` and `member_y`;
 *            AXES(first, second, "...") as two numbers;
 *            BY_HAND                    through the binding's own code, or not at all.
 *
 * The list of an enum has a row X(CONSTANT, "name") for each of its values, which run from 0.
 * state/complete.c fails the build if a table or a list leaves anything out. */
#ifndef KWR_BASE_FIELDS_H
#define KWR_BASE_FIELDS_H

#include "base/error.h"

/* What a field means. kwr_lua_type has the same names, and says how scripts write each. */
typedef enum kwr_type {
    KWR_TYPE_BOOL,
    KWR_TYPE_ENUM, /* States hold it in one byte. */
    KWR_TYPE_EASE,
    KWR_TYPE_UINT,
    KWR_TYPE_SHARE, /* A byte that stands for 0 to 1. */
    KWR_TYPE_COLOR,
    KWR_TYPE_RGB,
    KWR_TYPE_HANDLE,
    KWR_TYPE_TEXT,
    KWR_TYPE_OTHER, /* A pointer or an array. States hold it, if at all, as 32-bit numbers. */
    /* Signed from here on. */
    KWR_TYPE_INT,
    KWR_TYPE_ANGLE,
    KWR_TYPE_TIME,
    KWR_TYPE_RECT,
    /* With 16 fraction bits from here on. */
    KWR_TYPE_FIXED,
    KWR_TYPE_COORD,
    KWR_TYPE_VEC,
    KWR_TYPE_POINT,
    KWR_TYPE_BOX
} kwr_type;

#define KWR_FIELD_SIZE(T, member) sizeof(((T *)0)->member)
/* How many numbers a type is made of: x and y, then width and height. */
#define KWR_FIELD_PARTS(type) \
    (1U + ((type) == KWR_TYPE_VEC || (type) == KWR_TYPE_POINT) + \
     3U * ((type) == KWR_TYPE_RECT || (type) == KWR_TYPE_BOX))

#define KWR_PLUS_ONE(...) +1 /* NOLINT(bugprone-macro-parentheses): a term of a sum. */
#define KWR_ENUM_COUNT(LIST) (0 LIST(KWR_PLUS_ONE))
/* The items of an array of names, by value. */
#define KWR_ENUM_NAME(constant, name) [constant] = {name},

/* The RANGE column, as its lowest and highest value. */
#define KWR_RANGE_ANY INT64_MIN, INT64_MAX
#define KWR_RANGE_FROM(low, high) (low), (high)
#define KWR_RANGE_WITHIN(limit) -(int64_t)(limit), (limit)
#define KWR_RANGE_ONE_OF(LIST) 0, KWR_ENUM_COUNT(LIST) - 1
#define KWR_RANGE_TO(class) KWR_RANGE_ANY

/* The LUA column, as a form, two names and the words. */
#define KWR_SHOWN_LUA(words) PLAIN, , , words
#define KWR_SHOWN_READ_ONLY(words) CONSTANT, , , words
#define KWR_SHOWN_AS(name, words) RENAMED, name, , words
#define KWR_SHOWN_PAIR(words) WITH_AXES, , , words
#define KWR_SHOWN_AXES(first, second, words) SPLIT, first, second, words
#define KWR_SHOWN_BY_HAND HIDDEN, , , ""

/* Calls a macro after its arguments were expanded, so that one of them can become several. */
#define KWR_APPLY(macro, ...) macro(__VA_ARGS__)

/* One of the numbers that a field of `size` bytes is made of. */
KWR_INLINE int64_t kwr_field_number(const void *field, size_t size, kwr_type type, unsigned part) {
    size_t width = size / KWR_FIELD_PARTS(type);
    const char *at = (const char *)field + part * width;
    union {
        uint8_t of_8;
        uint16_t of_16;
        uint32_t of_32;
        int64_t of_64;
    } bits;
    bool is_signed = type >= KWR_TYPE_INT;
    switch (width) {
    case 1: KWR_COPY(&bits, at, 1); return is_signed ? (int8_t)bits.of_8 : bits.of_8;
    case 2: KWR_COPY(&bits, at, 2); return is_signed ? (int16_t)bits.of_16 : bits.of_16;
    case 4: KWR_COPY(&bits, at, 4); return is_signed ? (int32_t)bits.of_32 : (int64_t)bits.of_32;
    default: KWR_COPY(&bits, at, 8); return bits.of_64;
    }
}

KWR_INLINE bool kwr_fields_differ(const void *a, const void *b, size_t size) {
    if (size > 16 || size & (size - 1)) return memcmp(a, b, size) != 0;
    kwr_type halves = size > 8 ? KWR_TYPE_POINT : KWR_TYPE_UINT;
    return kwr_field_number(a, size, halves, 0) != kwr_field_number(b, size, halves, 0) ||
           (size > 8 &&
            kwr_field_number(a, size, halves, 1) != kwr_field_number(b, size, halves, 1));
}

/* All that a range check needs of a row. With constants for these, only the comparisons remain. */
typedef struct kwr_field_range {
    const char *x, *y, *width, *height; /* For messages. A single number has only the first. */
    size_t size;
    kwr_type type;
    int64_t low, high;
} kwr_field_range;

KWR_INLINE kwr_status kwr_check_number(kwr_engine *engine, const char *name, kwr_type type,
                                       int64_t value, int64_t low, int64_t high) {
#ifdef __OPTIMIZE_SIZE__
    if (low == INT64_MIN && high == INT64_MAX) return KWR_OK;
#else
    if (!KWR_UNLIKELY(value < low || value > high)) return KWR_OK;
#endif
#if KWR_SMALL && defined __GNUC__
    bool fits = value == (int32_t)value && low == (int32_t)low && high == (int32_t)high;
    if (__builtin_constant_p(fits) && fits)
        return (type >= KWR_TYPE_FIXED ? kwr_check_fixed_32 : kwr_check_range_32)(
            engine, name, (int32_t)value, (int32_t)low, (int32_t)high);
#endif
    return type >= KWR_TYPE_FIXED ? kwr_check_fixed(engine, name, value, low, high)
                                  : kwr_check_range(engine, name, value, low, high);
}

KWR_INLINE kwr_status kwr_check_field(kwr_engine *engine, const void *field, kwr_field_range row) {
#define KWR_CHECK_PART(part, name, low, high) \
    kwr_check_number(engine, name, row.type, kwr_field_number(field, row.size, row.type, part), \
                     low, high)
    if (row.type == KWR_TYPE_TEXT || row.type == KWR_TYPE_OTHER) return KWR_OK;
    if (row.type == KWR_TYPE_POINT || row.type == KWR_TYPE_BOX) {
        KWR_TRY(KWR_CHECK_PART(0, row.x, -KWR_COORD_MAX, KWR_COORD_MAX));
        KWR_TRY(KWR_CHECK_PART(1, row.y, -KWR_COORD_MAX, KWR_COORD_MAX));
    }
    if (KWR_FIELD_PARTS(row.type) == 4) {
        KWR_TRY(KWR_CHECK_PART(2, row.width, row.low, row.high));
        return KWR_CHECK_PART(3, row.height, row.low, row.high);
    }
    KWR_TRY(KWR_CHECK_PART(0, row.x, row.low, row.high));
    return KWR_FIELD_PARTS(row.type) == 2 ? KWR_CHECK_PART(1, row.y, row.low, row.high) : KWR_OK;
#undef KWR_CHECK_PART
}

/* A message names an axis as scripts know it, unless the fault is one that only C can make. */
#define KWR_AXIS_NAME(type, member, axis) \
    ((type) == KWR_TYPE_VEC && sizeof(axis) > 1 ? (axis) : (member))
#define KWR_CHECK_SHOWN(desc, member, type, low, high, form, first, second, words) \
    KWR_TRY(kwr_check_field(engine, &(desc)->member, \
                            (kwr_field_range){KWR_AXIS_NAME(type, #member, #first), \
                                              KWR_AXIS_NAME(type, #member, #second), \
                                              #member ".width", #member ".height", \
                                              sizeof(desc)->member, type, low, high}));
#define KWR_CHECK_ROW(desc, member, type, version, range, lua) \
    KWR_APPLY(KWR_CHECK_SHOWN, desc, member, KWR_TYPE_##type, KWR_RANGE_##range, KWR_SHOWN_##lua)

/* Returns from the calling function, which has an `engine`, with a message that names the first
 * field that is out of its range. */
#define KWR_CHECK_FIELDS(desc, FIELDS) \
    do { \
        FIELDS(KWR_CHECK_ROW, desc) \
    } while (0)

#endif

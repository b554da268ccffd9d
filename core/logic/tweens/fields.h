/* The field table of tweens: see base/fields.h. Lua's take these as options, for any number of
 * fields of anything, and share only the curve. */
#ifndef KWR_LOGIC_TWEENS_FIELDS_H
#define KWR_LOGIC_TWEENS_FIELDS_H

#include "base/fields.h"

#include <kawara/tween.h>

#define KWR_TWEEN_MAX ((int64_t)1 << 56) /* Either way: no field holds more. */

/* clang-format off */
/* `from` and `to` are held to the range of the field that they are for. */
#define KWR_TWEEN_FIELDS(X, T) \
    X(T, from, INT, 2, ANY, BY_HAND) \
    X(T, to, INT, 2, ANY, BY_HAND) \
    X(T, duration, TIME, 2, FROM(0, KWR_TIME_MAX), BY_HAND) \
    X(T, delay, TIME, 2, FROM(0, KWR_TIME_MAX), BY_HAND) \
    X(T, ease, EASE, 2, ONE_OF(KWR_EASES), BY_HAND) \
    X(T, count, UINT, 2, ANY, BY_HAND) \
    X(T, yoyo, BOOL, 2, ANY, BY_HAND) \
    X(T, paused, BOOL, 2, ANY, BY_HAND)
/* clang-format on */

#endif

#include "script/library/matcher.h"

enum { MAX_DEPTH = 200, STEPS_PER_POLL = 64 };

static bool is_between(uint8_t c, char low, char high) { return c >= low && c <= high; }

/* For %a, %D and the like. Any other character after a % stands for itself. */
static bool is_in_class(uint8_t c, uint8_t name) {
    bool digit = is_between(c, '0', '9'), letter = is_between(c | 32, 'a', 'z'), found = false;
    switch (is_between(name, 'A', 'Z') ? name | 32 : name) {
    case 'a': found = letter; break;
    case 'c': found = c < 32 || c == 127; break;
    case 'd': found = digit; break;
    case 'g': found = is_between(c, '!', '~'); break;
    case 'l': found = is_between(c, 'a', 'z'); break;
    case 'p': found = is_between(c, '!', '~') && !letter && !digit; break;
    case 's': found = c == ' ' || is_between(c, '\t', '\r'); break;
    case 'u': found = is_between(c, 'A', 'Z'); break;
    case 'w': found = letter || digit; break;
    case 'x': found = digit || is_between(c | 32, 'a', 'f'); break;
    case 'z': found = c == 0; break;
    default: return c == name;
    }
    return found != is_between(name, 'A', 'Z');
}

/* `set` is at its "[" and `end` just past its "]". */
static bool is_in_set(uint8_t c, const char *set, const char *end) {
    const uint8_t *at = (const uint8_t *)set + 1, *last = (const uint8_t *)end - 1;
    bool inverted = *at == '^';
    for (at += inverted; at < last; at++) {
        bool found = *at == c;
        if (*at == '%') {
            found = is_in_class(c, *++at);
        } else if (at + 2 < last && at[1] == '-') {
            found = c >= at[0] && c <= at[2];
            at += 2;
        }
        if (found) return !inverted;
    }
    return inverted;
}

/* The end of the part of the pattern that stands for one character. */
static const char *item_end(const kwr_matcher *matcher, const char *item) {
    if (*item == '%' && item + 1 == matcher->pattern_end)
        kwr_lua_error(matcher->L, "malformed pattern (ends with '%%')");
    if (*item != '[') return item + 1 + (*item == '%');
    const char *first = item + 1 + (item[1] == '^');
    for (const char *at = first; at < matcher->pattern_end; at += *at == '%' ? 2 : 1)
        if (*at == ']' && at != first) return at + 1;
    kwr_lua_error(matcher->L, "malformed pattern (missing ']')");
}

static void take_step(kwr_matcher *matcher) {
    if (++matcher->steps % STEPS_PER_POLL == 0) kwr_lua_poll(matcher->L);
}

static bool item_fits(kwr_matcher *matcher, const char *at, const char *item, const char *end) {
    if (at == matcher->text_end) return false;
    switch (*item) {
    case '.': return true;
    case '%': return is_in_class((uint8_t)*at, (uint8_t)item[1]);
    case '[': take_step(matcher); return is_in_set((uint8_t)*at, item, end);
    default: return *at == *item;
    }
}

static const char *match_rest(kwr_matcher *matcher, const char *at, const char *pattern);

/* `end` is at the item's *, + or -. */
static const char *match_repeated(kwr_matcher *matcher, const char *at, const char *item,
                                  const char *end) {
    const char *found = NULL;
    if (*end == '-') {
        while (!(found = match_rest(matcher, at, end + 1)) && item_fits(matcher, at, item, end))
            at++;
        return found;
    }
    size_t count = 0, least = *end == '+';
    while (item_fits(matcher, at + count, item, end)) count++;
    for (count++; !found && count-- > least;) found = match_rest(matcher, at + count, end + 1);
    return found;
}

static const char *open_capture(kwr_matcher *matcher, const char *at, const char *pattern) {
    if (matcher->capture_count == KWR_MAX_CAPTURES) kwr_lua_error(matcher->L, "too many captures");
    bool is_position = pattern[1] == ')';
    matcher->captures[matcher->capture_count++] =
        (kwr_capture){at, is_position ? at : NULL, is_position};
    const char *found = match_rest(matcher, at, pattern + 1 + is_position);
    if (!found) matcher->capture_count--;
    return found;
}

static const char *close_capture(kwr_matcher *matcher, const char *at, const char *pattern) {
    int open = matcher->capture_count - 1;
    while (open >= 0 && matcher->captures[open].end) open--;
    if (open < 0) kwr_lua_error(matcher->L, "invalid pattern capture");
    matcher->captures[open].end = at;
    const char *found = match_rest(matcher, at, pattern + 1);
    if (!found) matcher->captures[open].end = NULL;
    return found;
}

static const char *skip_balanced(const kwr_matcher *matcher, const char *at, const char *pair) {
    if (matcher->pattern_end - pair < 2)
        kwr_lua_error(matcher->L, "malformed pattern (missing arguments to '%%b')");
    if (at == matcher->text_end || *at != pair[0]) return NULL;
    for (size_t open = 1; ++at < matcher->text_end;) {
        if (*at != pair[1]) open += *at == pair[0];
        else if (--open == 0) return at + 1;
    }
    return NULL;
}

static const char *skip_copy(const kwr_matcher *matcher, const char *at, int number) {
    if (number < 1 || number > matcher->capture_count || !matcher->captures[number - 1].end)
        kwr_lua_error(matcher->L, "invalid capture index %%%d in pattern", number);
    const kwr_capture *capture = &matcher->captures[number - 1];
    ptrdiff_t length = capture->end - capture->start;
    if (capture->is_position || length > matcher->text_end - at) return NULL;
    return memcmp(at, capture->start, (size_t)length) == 0 ? at + length : NULL;
}

/* %b, %f or %1 to %9. Moves `pattern` past it. */
static const char *match_special(kwr_matcher *matcher, const char *at, const char **pattern) {
    char name = (*pattern)[1];
    const char *rest = *pattern += 2;
    if (name == 'b') {
        at = skip_balanced(matcher, at, rest);
        *pattern += 2;
        return at;
    }
    if (name != 'f') return skip_copy(matcher, at, name - '0');
    if (*rest != '[') kwr_lua_error(matcher->L, "missing '[' after '%%f' in pattern");
    *pattern = item_end(matcher, rest);
    uint8_t before = at == matcher->text ? 0 : (uint8_t)at[-1];
    return !is_in_set(before, rest, *pattern) && is_in_set((uint8_t)*at, rest, *pattern) ? at
                                                                                         : NULL;
}

static const char *match_items(kwr_matcher *matcher, const char *at, const char *item) {
    while (at && item != matcher->pattern_end) {
        take_step(matcher);
        if (*item == '(') return open_capture(matcher, at, item);
        if (*item == ')') return close_capture(matcher, at, item);
        if (*item == '$' && item + 1 == matcher->pattern_end)
            return at == matcher->text_end ? at : NULL;
        if (*item == '%' && item[1] && strchr("bf0123456789", item[1])) {
            at = match_special(matcher, at, &item);
            continue;
        }
        const char *end = item_end(matcher, item), *found = NULL;
        bool fits = item_fits(matcher, at, item, end), optional = *end && strchr("?*-", *end);
        if (fits && (*end == '*' || *end == '+' || *end == '-'))
            return match_repeated(matcher, at, item, end);
        if (fits && optional && (found = match_rest(matcher, at + 1, end + 1))) return found;
        if (!optional) at = fits ? at + 1 : NULL;
        item = end + optional;
    }
    return at;
}

static const char *match_rest(kwr_matcher *matcher, const char *at, const char *pattern) {
    if (++matcher->depth > MAX_DEPTH) kwr_lua_error(matcher->L, "pattern too complex");
    at = match_items(matcher, at, pattern);
    matcher->depth--;
    return at;
}

const char *kwr_match_at(kwr_matcher *matcher, const char *at) {
    matcher->depth = matcher->capture_count = 0;
    return match_rest(matcher, at, matcher->pattern);
}

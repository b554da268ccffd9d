/* string.find, match, gmatch and gsub, as Lua's manual describes them. */
#include "script/library/matcher.h"

static void begin(lua_State *L, kwr_matcher *matcher, int text, int pattern) {
    size_t text_size = 0, pattern_size = 0;
    matcher->L = L;
    matcher->text = luaL_checklstring(L, text, &text_size);
    matcher->text_end = matcher->text + text_size;
    matcher->pattern = luaL_checklstring(L, pattern, &pattern_size);
    matcher->pattern_end = matcher->pattern + pattern_size;
    matcher->steps = 0;
}

static bool take_anchor(kwr_matcher *matcher) {
    bool anchored = *matcher->pattern == '^';
    matcher->pattern += anchored;
    return anchored;
}

/* The offset that argument 3 asks for, which may be past the end. */
static lua_Integer start_offset(lua_State *L, const kwr_matcher *matcher) {
    lua_Integer start = luaL_optinteger(L, 3, 1), length = matcher->text_end - matcher->text;
    return start > 0 ? start - 1 : start == 0 || start < -length ? 0 : length + start;
}

/* With no captures, number 0 is the whole match. */
static void push_capture(const kwr_matcher *matcher, int number, const char *start,
                         const char *end) {
    if (number >= matcher->capture_count && number > 0)
        kwr_lua_error(matcher->L, "invalid capture index %%%d in replacement string", number + 1);
    kwr_capture capture =
        matcher->capture_count ? matcher->captures[number] : (kwr_capture){start, end, false};
    if (!capture.end) kwr_lua_error(matcher->L, "unfinished capture");
    if (capture.is_position) lua_pushinteger(matcher->L, capture.start - matcher->text + 1);
    else lua_pushlstring(matcher->L, capture.start, (size_t)(capture.end - capture.start));
}

static int push_captures(const kwr_matcher *matcher, const char *start, const char *end) {
    int count = matcher->capture_count ? matcher->capture_count : 1;
    luaL_checkstack(matcher->L, count, "too many captures");
    for (int number = 0; number < count; number++) push_capture(matcher, number, start, end);
    return count;
}

/* Tries each place from `*at`, which gets the match's start. An empty match at `skipped` does not
 * count, for the one before ended there. */
static const char *search(kwr_matcher *matcher, const char **at, bool anchored,
                          const char *skipped) {
    for (;; ++*at) {
        const char *end = kwr_match_at(matcher, *at);
        if (end && end != skipped) return end;
        if (anchored || *at == matcher->text_end) return NULL;
    }
}

static const char *search_plainly(kwr_matcher *matcher, const char **at) {
    ptrdiff_t length = matcher->pattern_end - matcher->pattern;
    matcher->capture_count = 0;
    if (length == 0) return *at;
    for (; matcher->text_end - *at >= length; ++*at) {
        *at = memchr(*at, *matcher->pattern, (size_t)(matcher->text_end - *at - length + 1));
        if (!*at) break;
        if (memcmp(*at, matcher->pattern, (size_t)length) == 0) return *at + length;
        kwr_lua_poll(matcher->L);
    }
    return NULL;
}

static int find_or_match(lua_State *L, bool finding) {
    kwr_matcher matcher;
    begin(L, &matcher, 1, 2);
    lua_Integer offset = start_offset(L, &matcher);
    if (offset > matcher.text_end - matcher.text) return lua_pushnil(L), 1;
    const char *start = matcher.text + offset;
    bool plain = finding &&
                 (lua_toboolean(L, 4) ||
                  matcher.pattern + strcspn(matcher.pattern, "^$*+?.([%-") == matcher.pattern_end);
    const char *end = plain ? search_plainly(&matcher, &start)
                            : search(&matcher, &start, take_anchor(&matcher), NULL);
    if (!end) return lua_pushnil(L), 1;
    if (!finding) return push_captures(&matcher, start, end);
    lua_pushinteger(L, start - matcher.text + 1);
    lua_pushinteger(L, end - matcher.text);
    return 2 + (matcher.capture_count ? push_captures(&matcher, start, end) : 0);
}

static int find(lua_State *L) { return find_or_match(L, true); }

static int match(lua_State *L) { return find_or_match(L, false); }

/* The upvalues of gmatch's iterator. They are plain values, so a state can hold it. */
enum { TEXT = 1, PATTERN, OFFSET, HAS_MATCHED };

static int next_match(lua_State *L) {
    kwr_matcher matcher;
    begin(L, &matcher, lua_upvalueindex(TEXT), lua_upvalueindex(PATTERN));
    lua_Integer offset = lua_tointeger(L, lua_upvalueindex(OFFSET));
    if (offset < 0 || offset > matcher.text_end - matcher.text) return 0;
    const char *start = matcher.text + offset;
    const char *end = search(&matcher, &start, false,
                             lua_toboolean(L, lua_upvalueindex(HAS_MATCHED)) ? start : NULL);
    if (!end) return 0;
    lua_pushinteger(L, end - matcher.text);
    lua_replace(L, lua_upvalueindex(OFFSET));
    lua_pushboolean(L, true);
    lua_replace(L, lua_upvalueindex(HAS_MATCHED));
    return push_captures(&matcher, start, end);
}

static int match_all(lua_State *L) {
    kwr_matcher matcher;
    begin(L, &matcher, TEXT, PATTERN);
    lua_Integer offset = start_offset(L, &matcher);
    lua_settop(L, PATTERN);
    lua_pushinteger(L, offset);
    lua_pushboolean(L, false);
    lua_pushcclosure(L, next_match, HAS_MATCHED);
    return 1;
}

enum { REPLACEMENT = 3 };

static void add_template(const kwr_matcher *matcher, luaL_Buffer *out, const char *start,
                         const char *end) {
    size_t size = 0;
    const char *text = lua_tolstring(matcher->L, REPLACEMENT, &size);
    for (size_t at = 0; at < size; at++) {
        if (text[at] != '%' || text[++at] == '%') {
            luaL_addchar(out, text[at]);
        } else if (text[at] == '0') {
            luaL_addlstring(out, start, (size_t)(end - start));
        } else if (text[at] >= '1' && text[at] <= '9') {
            push_capture(matcher, text[at] - '1', start, end);
            luaL_addvalue(out);
        } else {
            kwr_lua_error(matcher->L, "invalid use of '%%' in replacement string");
        }
    }
}

static void add_looked_up(const kwr_matcher *matcher, luaL_Buffer *out, const char *start,
                          const char *end) {
    lua_State *L = matcher->L;
    if (lua_istable(L, REPLACEMENT)) {
        push_capture(matcher, 0, start, end);
        lua_gettable(L, REPLACEMENT);
    } else {
        lua_pushvalue(L, REPLACEMENT);
        lua_call(L, push_captures(matcher, start, end), 1);
    }
    if (lua_isstring(L, -1)) {
        luaL_addvalue(out);
        return;
    }
    if (lua_toboolean(L, -1))
        kwr_lua_error(L, "invalid replacement value (a %s)", luaL_typename(L, -1));
    lua_pop(L, 1);
    luaL_addlstring(out, start, (size_t)(end - start));
}

static int substitute(lua_State *L) {
    kwr_matcher matcher;
    begin(L, &matcher, 1, 2);
    bool is_template = lua_isstring(L, REPLACEMENT), anchored = take_anchor(&matcher);
    luaL_argexpected(L,
                     is_template || lua_istable(L, REPLACEMENT) || lua_isfunction(L, REPLACEMENT),
                     REPLACEMENT, "string/function/table");
    lua_Integer limit = luaL_optinteger(L, 4, LUA_MAXINTEGER), count = 0;
    const char *copied = matcher.text;
    luaL_Buffer out;
    luaL_buffinit(L, &out);
    for (; count < limit && !(anchored && count); count++) {
        const char *start = copied,
                   *end = search(&matcher, &start, anchored, count ? copied : NULL);
        if (!end) break;
        kwr_lua_poll(L);
        luaL_addlstring(&out, copied, (size_t)(start - copied));
        (is_template ? add_template : add_looked_up)(&matcher, &out, start, end);
        copied = end;
    }
    luaL_addlstring(&out, copied, (size_t)(matcher.text_end - copied));
    luaL_pushresult(&out);
    lua_pushinteger(L, count);
    return 2;
}

void kwr_lua_add_patterns(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"find", find}, {"gmatch", match_all}, {"gsub", substitute}, {"match", match}, {0}};
    kwr_lua_add_functions(L, "string", functions);
    kwr_lua_add_native(L, "gmatch", "iterator", next_match, HAS_MATCHED);
}

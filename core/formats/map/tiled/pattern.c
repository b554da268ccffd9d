#include "formats/map/tiled/pattern.h"

#include <stdlib.h>

#define MOST_TERMS 255
#define MOST_STEPS 200000
#define DEEPEST 1500
#define NO_LIMIT 100000

typedef struct term {
    enum { SET, GROUP, START, END } kind;
    uint8_t set[32];
    const struct term *next;
    const struct term *body, *alternative; /* A group has one term like it for each alternative. */
    int capture;                           /* Or -1. */
    long least, most;
    bool lazy;
} term;

/* What is left to match once a group's body has. */
typedef struct pending {
    const term *group;
    long count;
    const char *start;
    const struct pending *outer;
} pending;

typedef struct matcher {
    const char *at; /* In the pattern. */
    bool bad;
    term terms[MOST_TERMS + 1];
    int term_count, steps, depth;
    const char *text;
    kwr_captures captures;
} matcher;

static term *add_term(matcher *m) {
    m->bad |= m->term_count == MOST_TERMS;
    term *added = &m->terms[m->bad ? MOST_TERMS : m->term_count++];
    *added = (term){.capture = -1, .least = 1, .most = 1};
    return added;
}

static void add_range(term *t, int first, int last) {
    for (int c = first; c <= last; c++) t->set[c / 8] |= (uint8_t)(1 << c % 8);
}

/* Gives the character, or -1 after adding a class like \d to the set. */
static int read_character(matcher *m, term *t) {
    bool escaped = *m->at == '\\';
    int c = (uint8_t)m->at[escaped];
    m->bad |= c == 0;
    if (m->bad) return -1;
    m->at += escaped + 1;
    int letter = c | 32;
    if (!escaped || ((letter < 'a' || letter > 'z') && (c < '0' || c > '9'))) return c;
    m->bad = letter != 'd' && letter != 'w' && letter != 's';
    for (int other = 1; other < 256; other++) {
        bool digit = other >= '0' && other <= '9';
        bool word = digit || other == '_' || ((other | 32) >= 'a' && (other | 32) <= 'z');
        bool in = letter == 'd' ? digit : letter == 'w' ? word : other == ' ' || other == '\t';
        if (in == (c == letter)) add_range(t, other, other);
    }
    return -1;
}

static void read_class(matcher *m, term *t) {
    bool negated = *m->at == '^';
    m->at += negated;
    do {
        m->bad |= m->at[0] == '[' && m->at[1] == ':';
        int first = read_character(m, t), last = first;
        if (first >= 0 && m->at[0] == '-' && m->at[1] != ']') {
            m->at++;
            last = read_character(m, t);
        }
        if (first >= 0) add_range(t, first, last);
    } while (!m->bad && *m->at != ']');
    m->at += !m->bad;
    for (size_t i = 0; negated && i < sizeof t->set; i++) t->set[i] = (uint8_t)~t->set[i];
}

static void read_repeat(matcher *m, term *t) {
    char sign = *m->at;
    if (sign == '{' && m->at[1] >= '0' && m->at[1] <= '9') {
        char *end = NULL;
        t->least = t->most = strtol(m->at + 1, &end, 10);
        if (*end == ',') t->most = *++end == '}' ? NO_LIMIT : strtol(end, &end, 10);
        m->bad |= *end != '}' || t->most < t->least;
        m->at = end + !m->bad;
    } else if (sign == '*' || sign == '+' || sign == '?') {
        t->least = sign == '+';
        t->most = sign == '?' ? 1 : NO_LIMIT;
        m->at++;
    } else {
        return;
    }
    t->lazy = *m->at == '?';
    m->at += t->lazy;
}

static void read_alternatives(matcher *m, term *group);

static void read_group(matcher *m, term *t) {
    bool plain = strncmp(m->at, "?:", 2) == 0;
    bool named = strncmp(m->at, "?<", 2) == 0 || strncmp(m->at, "?P<", 3) == 0;
    if (named) m->bad |= m->at[strcspn(m->at, ">=!")] != '>';
    if (!m->bad) m->at += plain ? 2 : named ? strcspn(m->at, ">") + 1 : 0;
    if (!plain) t->capture = m->captures.group_count++;
    read_alternatives(m, t);
    m->bad |= *m->at != ')';
    m->at += !m->bad;
}

static term *read_term(matcher *m) {
    term *t = add_term(m);
    char sign = *m->at;
    m->bad |= strchr("*+?", sign) != NULL;
    if (m->bad) return t;
    m->at += strchr("([.^$", sign) != NULL;
    if (sign == '(') read_group(m, t);
    else if (sign == '[') read_class(m, t);
    else if (sign == '.') add_range(t, 1, 255);
    else if (sign == '^' || sign == '$') t->kind = sign == '^' ? START : END;
    else {
        int c = read_character(m, t);
        if (c >= 0) add_range(t, c, c);
    }
    if (!m->bad && t->kind <= GROUP) read_repeat(m, t);
    return t;
}

static void read_alternatives(matcher *m, term *group) {
    group->kind = GROUP;
    const term **link = &group->body;
    while (!m->bad && *m->at && *m->at != ')' && *m->at != '|') {
        term *t = read_term(m);
        *link = t;
        link = &t->next;
    }
    if (m->bad || *m->at != '|') return;
    m->at++;
    term *other = add_term(m);
    group->alternative = other;
    read_alternatives(m, other);
}

static bool match(matcher *m, const term *t, long count, const char *at, const pending *then);

/* The end of a group's body: go round again, or on. */
static bool resume(matcher *m, const pending *then, const char *at) {
    if (!then) return true;
    if (at == then->start && then->count >= then->group->least) return false;
    kwr_captures before = m->captures;
    int capture = then->group->capture;
    if (capture == 0 || capture == 1) {
        m->captures.start[capture] = then->start;
        m->captures.end[capture] = at;
    }
    if (match(m, then->group, then->count + 1, at, then->outer)) return true;
    m->captures = before;
    return false;
}

static bool match_once_more(matcher *m, const term *t, long count, const char *at,
                            const pending *then) {
    if (count == t->most) return false;
    uint8_t c = (uint8_t)*at;
    if (t->kind == SET)
        return c && t->set[c / 8] >> c % 8 & 1 && match(m, t, count + 1, at + 1, then);
    pending inside = {t, count, at, then};
    for (const term *choice = t; choice; choice = choice->alternative)
        if (match(m, choice->body, 0, at, &inside)) return true;
    return false;
}

/* `t` has matched `count` times so far. */
static bool match(matcher *m, const term *t, long count, const char *at, const pending *then) {
    if (++m->steps > MOST_STEPS || m->depth == DEEPEST) {
        m->steps = MOST_STEPS + 1;
        return false;
    }
    m->depth++;
    bool found = false;
    if (!t) found = resume(m, then, at);
    else if (t->kind == START) found = at == m->text && match(m, t->next, 0, at, then);
    else if (t->kind == END) found = !*at && match(m, t->next, 0, at, then);
    else
        found = (t->lazy && count >= t->least && match(m, t->next, 0, at, then)) ||
                match_once_more(m, t, count, at, then) ||
                (!t->lazy && count >= t->least && match(m, t->next, 0, at, then));
    m->depth--;
    return found;
}

kwr_match kwr_pattern_find(const char *pattern, const char *text, kwr_captures *out) {
    matcher m = {.at = pattern, .text = text};
    term *whole = add_term(&m);
    read_alternatives(&m, whole);
    if (m.bad || *m.at) return KWR_MATCH_UNSUPPORTED;
    bool found = false;
    for (size_t start = 0, length = strlen(text); start <= length && !found; start++)
        found = match(&m, whole, 0, text + start, NULL);
    *out = m.captures;
    return m.steps > MOST_STEPS ? KWR_MATCH_TOO_SLOW : found ? KWR_MATCH_FOUND : KWR_MATCH_NONE;
}

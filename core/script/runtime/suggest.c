/* Messages for names and values that a script got wrong. */
#include "script/script.h"

enum { LONGEST_NAME = 40 };

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

/* Edits from one to the other, where swapping two neighbors counts as one. */
static size_t distance_between(const char *a, const char *b) {
    size_t rows = strlen(a), columns = strlen(b);
    if (rows > LONGEST_NAME || columns > LONGEST_NAME) return SIZE_MAX;
    uint8_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i && j) {
                best = least(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = least(best, cost[i - 1][j - 1] + (size_t)(a[i - 1] != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = least(best, cost[i - 2][j - 2] + (size_t)1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}

void kwr_lua_consider(kwr_lua_suggestion *suggestion, const char *name) {
    size_t distance = distance_between(suggestion->wrong, name), length = strlen(suggestion->wrong);
    bool near = distance <= (length + 1) / 3 || (length > 3 && strstr(name, suggestion->wrong));
    if (!near || distance == 0) return;
    /* Ties go by name, as the candidates may come in any order. */
    if (suggestion->best &&
        (distance > suggestion->distance ||
         (distance == suggestion->distance && strcmp(name, suggestion->best) > 0)))
        return;
    suggestion->best = name;
    suggestion->distance = distance;
}

void kwr_lua_consider_keys(lua_State *L, int table, kwr_lua_suggestion *suggestion) {
    table = lua_absindex(L, table);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
        if (lua_type(L, -2) == LUA_TSTRING) kwr_lua_consider(suggestion, lua_tostring(L, -2));
}

void kwr_lua_misspelt(lua_State *L, const kwr_lua_suggestion *suggestion, const char *problem,
                      const char *advice) {
    if (suggestion->best)
        kwr_lua_error(L, "%s '%s'; did you mean '%s'?", problem, suggestion->wrong,
                      suggestion->best);
    kwr_lua_error(L, "%s '%s'%s", problem, suggestion->wrong, advice);
}

void kwr_lua_wrong_type(lua_State *L, int index, const char *name, const char *wanted) {
    const kwr_lua_handle *handle = kwr_lua_test_handle(L, index, NULL);
    const char *got = lua_isnoneornil(L, index) ? "nil" : luaL_typename(L, index);
    kwr_lua_error(L, "%s must be %s, not %s", name, wanted, handle ? handle->type->name : got);
}

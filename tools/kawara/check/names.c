/* What the values in a script mean: which globals exist, and which calls load files. Whether a
 * name is built in is asked of a real game's globals, before any script has changed them. */
#ifdef KWR_LUA
#include "base/text.h"
#include "tools/kawara/check/survey.h"

static const flow_value UNKNOWN = {FLOW_UNKNOWN, 0, NULL};

/* What other Luas have. These count as missing even in a game that makes globals by computed names.
 * One with a dot at its end stands for the rest of that library. */
static const struct {
    const char *name, *advice;
} LACKING[] = {
    {"bit", "use the operators & | ~ << >>"},
    {"bit32", "use the operators & | ~ << >>"},
    {"dofile", "use require"},
    {"getfenv", "use _ENV"},
    {"io.lines", "use kawara.read_text"},
    {"io.read", "use kawara.read_text"},
    {"jit", "this is Lua 5.4"},
    {"loadfile", "use require, or load and kawara.read_text"},
    {"loadstring", "use load"},
    {"love", "the engine is the table kawara"},
    {"os.date", "use kawara.date"},
    {"os.exit", "use kawara.quit"},
    {"setfenv", "use _ENV"},
    {"table.getn", "use the operator #"},
    {"unpack", "use table.unpack"},
    {"warn", "use print"},
    {"debug.", "a game has only a part of debug"},
    {"io.", "a game opens no files"},
    {"os.", "a game cannot reach the system"},
};

/* NULL if it is not one of those. */
static const char *advice_on(const char *name) {
    for (size_t i = 0; i < KWR_COUNT(LACKING); i++) {
        const size_t length = strlen(LACKING[i].name);
        if (!strncmp(name, LACKING[i].name, length + (LACKING[i].name[length - 1] != '.')))
            return LACKING[i].advice;
    }
    return NULL;
}

/* `list` has a space before and after each word. */
static bool is_among(const char *word, const char *list) {
    for (const char *at = list; *word && (at = strstr(at + 1, word));)
        if (at[-1] == ' ' && at[strlen(word)] == ' ') return true;
    return false;
}

/* Globals. */

static const char *full_name(const flow_place *at, const char *table, const char *key) {
    return flow_join(at, table[0] ? flow_join(at, table, ".") : "", key);
}

/* Pushes the built-in value of that name, or nil. */
static int push_built_in(lua_State *L, const char *name) {
    lua_pushglobaltable(L);
    for (size_t length = 0; *name && lua_istable(L, -1); name += length + (name[length] == '.')) {
        length = strcspn(name, ".");
        lua_pushlstring(L, name, length);
        lua_rawget(L, -2);
        lua_remove(L, -2);
    }
    if (*name) {
        lua_pop(L, 1);
        lua_pushnil(L);
    }
    return lua_type(L, -1);
}

static int type_of_built_in(lua_State *L, const char *name) {
    int type = push_built_in(L, name);
    lua_pop(L, 1);
    return type;
}

static int read_field(lua_State *L) {
    lua_gettable(L, 1);
    return 0;
}

/* The `kawara` table refuses a name that is neither its own nor one that a game may set, and
 * suggests the nearest. */
static void report_refusal(const flow_place *at, const char *key) {
    lua_State *L = at->L;
    if (!survey_minds(at) || survey_has(at->user, SET_OPEN, "kawara")) return;
    lua_pushcfunction(L, read_field);
    push_built_in(L, "kawara");
    lua_pushstring(L, key);
    if (lua_pcall(L, 2, 0, 0) == LUA_OK) return;

    survey_report(at->user, at->line, true, lua_tostring(L, -1));
    lua_pop(L, 1);
}

void flow_on_use(const flow_place *at, flow_value value) {
    lua_State *L = at->L;
    if (value.kind != FLOW_NIL || !value.text || !survey_minds(at)) return;

    /* The nearest name may be the game's own, or a built-in one of the same table. */
    const int top = lua_gettop(L);
    const char *dot = strrchr(value.text, '.'), *advice = advice_on(value.text);
    kwr_lua_suggestion near = {.wrong = dot ? dot + 1 : value.text};
    push_built_in(L, lua_pushlstring(L, value.text, dot ? (size_t)(dot - value.text) : 0));
    kwr_lua_consider_keys(L, -1, &near);
    if (!dot) kwr_lua_consider_keys(L, SET_ASSIGNED, &near);

    const char *ending = advice      ? lua_pushfstring(L, ": %s", advice)
                         : near.best ? lua_pushfstring(L, "; did you mean '%s'?", near.best)
                                     : ", and no script sets it";
    survey_report(
        at->user, at->line, true,
        lua_pushfstring(L, "there is no %s'%s'%s", dot ? "" : "global ", value.text, ending));
    lua_settop(L, top);
}

flow_value flow_on_index(const flow_place *at, flow_value table, const char *key) {
    survey *work = at->user;
    flow_on_use(at, table);
    if (table.kind != FLOW_NAME || !key || !key[0] || strchr(key, '.')) return UNKNOWN;
    if (type_of_built_in(at->L, table.text) != LUA_TTABLE) return UNKNOWN;

    const char *name = full_name(at, table.text, key);
    if (work->is_judging && survey_has(work, SET_ASSIGNED, name)) return UNKNOWN;
    if (!strcmp(name, "_G")) return table;
    if (!strcmp(name, "_VERSION")) return (flow_value){FLOW_TEXT, at->line, LUA_VERSION};

    /* Only tables and functions stay as they are while a game runs. */
    const int type = type_of_built_in(at->L, name);
    if (type == LUA_TTABLE || type == LUA_TFUNCTION) return (flow_value){FLOW_NAME, 0, name};
    if (type != LUA_TNIL || !work->is_judging || !strncmp(name, "package.loaded.", 15))
        return UNKNOWN;

    if (!strcmp(table.text, "kawara")) report_refusal(at, key);
    else if (advice_on(name) || !survey_has(work, SET_OPEN, table.text))
        return (flow_value){FLOW_NIL, 0, name};
    return UNKNOWN;
}

void flow_on_escape(const flow_place *at, flow_value value) {
    paths_doubt(at, value);
    if (value.kind != FLOW_NAME) return;
    if (!((survey *)at->user)->is_judging) survey_add(at->user, SET_OPEN, value.text);
    if (!strcmp(value.text, "require")) survey_require(at, UNKNOWN);
}

/* A table's value carries the first missing file among its options, until it goes to a call. */
static void note_option(const flow_place *at, flow_value *table, const char *key,
                        flow_value value) {
    const bool is_nested = value.kind == FLOW_TABLE && !strcmp(key, "sprite");
    const bool is_missing = value.kind == FLOW_TEXT && strchr(value.text, '.') &&
                            is_among(key, " atlas fallback font image map rules tileset ") &&
                            survey_minds(at) && !paths_opens(at->user, value.text);
    if (!table->text && (is_nested || is_missing))
        *table = (flow_value){FLOW_TABLE, value.number, value.text};
}

void flow_on_store(const flow_place *at, flow_value *table, const char *key, flow_value value) {
    survey *work = at->user;
    flow_on_use(at, *table);
    flow_on_escape(at, value);
    if (table->kind == FLOW_TABLE && key) note_option(at, table, key, value);
    if (work->is_judging) return;

    if (table->kind != FLOW_NAME) {
        if (key && value.kind == FLOW_FUNCTION) survey_add(work, SET_METHODS, key);
    } else if (key) {
        survey_add(work, SET_ASSIGNED, full_name(at, table->text, key));
    } else {
        survey_add(work, SET_OPEN, table->text);
    }
}

/* Calls. */

static const char *name_of_function(const flow_place *at, int function) {
    char number[16];
    kwr_format_text(number, sizeof number, ":%d", function);
    return flow_join(at, ((const survey *)at->user)->script->path, number);
}

bool flow_is_caught(const flow_place *at, int function) {
    return survey_has(at->user, SET_CAUGHT, name_of_function(at, function));
}

static bool is_engine_method(lua_State *L, const char *name) {
    const kwr_script *script = kwr_script_of(L);
    for (uint32_t i = 0; i < script->blocks.count; i++)
        for (const luaL_Reg *method = script->blocks.items[i]->methods; method && method->name;
             method++)
            if (!strcmp(method->name, name)) return true;
    return false;
}

static void demand_options(const flow_place *at, const flow_value *arguments, int count,
                           bool may_be_part) {
    for (const flow_value *table = arguments; table < arguments + count; table++)
        if (table->kind == FLOW_TABLE && table->text)
            paths_demand(at, (flow_value){FLOW_TEXT, table->number, table->text}, may_be_part);
}

/* Nothing says whose object it is, so the method may be the game's own if it has one so named. */
static void call_method(const flow_place *at, const char *name, const flow_value *arguments,
                        int count) {
    if (!survey_minds(at) || !strcmp(name, "script") || !is_engine_method(at->L, name)) return;
    const bool may_be_own = survey_has(at->user, SET_METHODS, name);
    demand_options(at, arguments, count, may_be_own);
    if (count > 1 && is_among(name, " add_map draw place_map ") && arguments[1].kind == FLOW_TEXT &&
        paths_look_like_one(arguments[1].text))
        paths_demand(at, arguments[1], may_be_own);
}

/* The game is ready for that file to be missing. */
static void excuse(const flow_place *at, flow_value path) {
    survey *work = at->user;
    if (path.kind == FLOW_TEXT) survey_add(work, SET_EXCUSED, path.text);
    else work->asks_for_files = work->script->asks_for_files = true;
}

static bool is_loader(const char *name) {
    return !strncmp(name, "kawara.", 7) &&
           is_among(name + 7, " font image map music nine_slice palette read_bytes read_json "
                              "read_text sound tileset ");
}

static flow_value call_require(const flow_place *at, flow_value name) {
    const char *library = name.kind == FLOW_TEXT && !strchr(name.text, '.') ? name.text : "";
    if (library[0] && type_of_built_in(at->L, library) == LUA_TTABLE)
        return flow_on_index(at, (flow_value){FLOW_NAME, 0, ""}, library);
    survey_require(at, name);
    return UNKNOWN;
}

static void call_caught(const flow_place *at, flow_value callee, flow_value argument) {
    flow_place inside = *at;
    inside.is_caught = true;
    if (callee.kind == FLOW_FUNCTION)
        survey_add(at->user, SET_CAUGHT, name_of_function(at, callee.number));
    else if (callee.kind == FLOW_NAME && is_loader(callee.text)) excuse(at, argument);
    else flow_on_call(&inside, callee, &argument, 1);
}

/* Gives whether the function is one that keeps none of its arguments. */
static bool call_built_in(const flow_place *at, const char *name, const flow_value *arguments,
                          int count, flow_value *result) {
    survey *work = at->user;
    const flow_value first = count ? arguments[0] : UNKNOWN;
    if (is_loader(name)) paths_demand(at, first, false);
    if (is_among(name, " ipairs next pairs ")) flow_on_use(at, first);

    if (!strcmp(name, "require")) {
        *result = call_require(at, first);
    } else if (!strcmp(name, "kawara.exists")) {
        excuse(at, first);
        if (first.kind == FLOW_TEXT)
            result->kind = paths_opens(work, first.text) ? FLOW_TRUE : FLOW_FALSE;
    } else if (!strcmp(name, "kawara.launch")) {
        excuse(at, first); /* It may name a map of another ROM. */
    } else if (!strcmp(name, "os.getenv")) {
        result->kind = FLOW_NIL;
    } else if (!strcmp(name, "type")) {
        if (first.kind == FLOW_NIL) *result = (flow_value){FLOW_TEXT, at->line, "nil"};
    } else if (!strcmp(name, "rawget")) {
        if (count > 1 && first.kind == FLOW_NAME && strcmp(first.text, "kawara") != 0)
            *result =
                flow_on_index(at, first, arguments[1].kind == FLOW_TEXT ? arguments[1].text : NULL);
    } else if (!strcmp(name, "load")) {
        survey_add(work, SET_OPEN, ""); /* The text may set any global, and be any script. */
        survey_require(at, UNKNOWN);
    } else if (is_among(name, " pcall xpcall ")) {
        const int place = name[0] == 'x' ? 2 : 1;
        const flow_value argument = count > place ? arguments[place] : UNKNOWN;
        call_caught(at, first, argument);
        if (first.kind == FLOW_NAME && !strcmp(first.text, "require") &&
            argument.kind == FLOW_TEXT && type_of_built_in(at->L, argument.text) == LUA_TNIL &&
            survey_lacks_module(at, argument.text))
            result->kind = FLOW_FALSE;
    } else if (!is_among(name, " kawara.erase_record kawara.has kawara.read_record "
                               "kawara.store io.open next pairs print ")) {
        if (!strncmp(name, "kawara.", 7)) demand_options(at, arguments, count, false);
        return false;
    }
    return true;
}

/* A text that is drawn, or that others are made from, is no path however it ends. */
static bool takes_words(flow_value callee) {
    if (callee.kind == FLOW_NAME) return !strncmp(callee.text, "string.", 7);
    return callee.kind == FLOW_METHOD && is_among(callee.text, " find format gsub match sub text ");
}

flow_value flow_on_call(const flow_place *at, flow_value callee, const flow_value *arguments,
                        int count) {
    flow_value result = UNKNOWN;
    flow_on_use(at, callee);
    if (callee.kind == FLOW_METHOD) call_method(at, callee.text, arguments, count);
    if (callee.kind != FLOW_NAME || !call_built_in(at, callee.text, arguments, count, &result))
        for (int i = 0; i < count; i++)
            if (arguments[i].kind != FLOW_TEXT || !takes_words(callee))
                flow_on_escape(at, arguments[i]);
    return result;
}
#else
typedef int nothing_without_lua;
#endif

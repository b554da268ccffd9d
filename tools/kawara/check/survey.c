/* Which scripts are read, and whose they are.
 *
 * A published library is written for many versions of Lua, and has parts for files and processes
 * that a game never calls. So of such a script, only what runs whenever it is required counts. */
#ifdef KWR_LUA
#include "tools/kawara/check/survey.h"

#include "base/text.h"
#include "formats/json.h"
#include "game/rom.h"
#include "tools/kawara/check.h"

bool survey_has(const survey *work, survey_set set, const char *text) {
    bool has = lua_getfield(work->L, (int)set, text) != LUA_TNIL;
    lua_pop(work->L, 1);
    return has;
}

const char *survey_add(const survey *work, survey_set set, const char *text) {
    lua_State *L = work->L;
    if (lua_getfield(L, (int)set, text) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_pushstring(L, text);
        lua_pushvalue(L, -1);
        lua_setfield(L, (int)set, text);
    }
    text = lua_tostring(L, -1);
    lua_pop(L, 1);
    return text;
}

const char *flow_join(const flow_place *at, const char *first, const char *second) {
    /* No name is longer than a path, and a chain of joins must not grow without end. */
    kwr_path joined;
    kwr_format_text(joined.text, sizeof joined.text, "%s%s", first, second);
    return survey_add(at->user, SET_TEXTS, joined.text);
}

bool survey_minds(const flow_place *at) {
    const survey *work = at->user;
    return work->is_judging && at->is_live && !at->is_caught &&
           (!work->is_library || (at->is_certain && work->script->reach == REACHED));
}

void survey_report(const survey *work, int line, bool is_sure, const char *message) {
    is_sure &= work->script->reach == REACHED || work->script->names_kawara;
    kwr_log(work->engine, is_sure ? KWR_LOG_ERROR : KWR_LOG_WARNING, "%s:%d: %s",
            work->script->path, line, message);
}

/* Modules. */

#define EACH_FILE(file, work) \
    for (rom_file *file = (work)->files.items; file < (work)->files.items + (work)->files.count; \
         file++)

static bool is_script(const rom_file *file) { return kwr_path_ends_with(file->path, ".lua"); }

/* What follows `start` in a path, or NULL. With `in_any_folder` it may begin after a slash. */
static const char *rest_after(const char *path, const char *start, bool in_any_folder) {
    while (strncmp(path, start, strlen(start)) != 0) {
        path = strchr(path, '/');
        if (!path++ || !in_any_folder) return NULL;
    }
    return path + strlen(start);
}

/* Marks the scripts that a module's name can mean, and gives whether there are any. */
static bool reach_module(survey *work, const char *name, bool is_whole, reach how) {
    kwr_path start;
    kwr_format_text(start.text, sizeof start.text, "%s", name + strspn(name, "./"));
    for (char *dot = start.text; (dot = strpbrk(dot, ".\\"));) *dot = '/';

    /* The folders that a game adds to package.path are often computed. */
    const bool has_own_path = !work->is_judging || survey_has(work, SET_ASSIGNED, "package.path");
    bool found = false;
    EACH_FILE(file, work) {
        const char *rest =
            is_script(file) ? rest_after(file->path, start.text, has_own_path) : NULL;
        if (!rest || (is_whole && strcmp(rest, ".lua") != 0 && strcmp(rest, "/init.lua") != 0))
            continue;
        if (file->reach < how) file->reach = how;
        found = true;
    }
    return found;
}

static bool is_provided(const flow_place *at, const char *name) {
    const survey *work = at->user;
    static const char *const tables[] = {"package.loaded", "package.preload"};
    for (size_t i = 0; i < KWR_COUNT(tables); i++)
        if (survey_has(work, SET_OPEN, tables[i]) ||
            survey_has(work, SET_ASSIGNED, flow_join(at, flow_join(at, tables[i], "."), name)))
            return true;
    return false;
}

static void report_module(const flow_place *at, const char *name) {
    survey *work = at->user;
    const char *path = lua_pushfstring(at->L, "%s.lua", luaL_gsub(at->L, name, ".", "/"));
    if (!paths_opens(work, path))
        survey_report(work, at->line, true,
                      lua_pushfstring(at->L, "module '%s' not found: %s", name,
                                      kwr_error_message(work->engine)));
}

bool survey_lacks_module(const flow_place *at, const char *name) {
    survey *work = at->user;
    return work->is_judging && !is_provided(at, name) &&
           !reach_module(work, name, true, PERHAPS_REACHED);
}

void survey_require(const flow_place *at, flow_value name) {
    survey *work = at->user;
    if (work->is_judging && !at->is_live) return;
    const bool is_sure = work->script->reach == REACHED && survey_minds(at);
    const int top = lua_gettop(at->L);

    if (name.kind == FLOW_TEXT) {
        if (!reach_module(work, name.text, true, is_sure ? REACHED : PERHAPS_REACHED) &&
            survey_minds(at) && !is_provided(at, name.text))
            report_module(at, name.text);
    } else if (name.kind == FLOW_PREFIX && name.text[0]) {
        reach_module(work, name.text, false, is_sure ? REACHED : PERHAPS_REACHED);
    } else {
        /* A library requires its own parts, by whatever name it was given itself. */
        const char *path = work->script->path;
        size_t length = work->is_library ? strcspn(path, "/.") : 0;
        reach_module(work, lua_pushlstring(at->L, path, length), false, PERHAPS_REACHED);
    }
    lua_settop(at->L, top);
}

/* Whose a script is. */

/* A notice that main.lua has too is the game's own. */
static bool is_signed(lua_State *L, const char *text, const char *main_text) {
    static const char *const marks[] = {"opyright", "OPYRIGHT",   "icense",
                                        "ICENSE",   "icence",     "_VERSION",
                                        "@author",  "-- @module", "-- @classmod"};
    for (size_t i = 0; i < KWR_COUNT(marks); i++) {
        const char *mark = strstr(text, marks[i]);
        if (!mark) continue;
        bool is_shared = strstr(main_text, lua_pushlstring(L, mark, strcspn(mark, "\r\n")));
        lua_pop(L, 1);
        if (!is_shared) return true;
    }
    return false;
}

/* A file that cannot be read has been told of, and counts as empty. */
static const char *push_text(survey *work, const char *path) {
    kwr_bytes bytes = {0};
    kwr_file_read_text(work->engine, path, KWR_JSON_MAX_BYTES, &bytes);
    const char *text = lua_pushlstring(work->L, bytes.data, bytes.size);
    kwr_free(work->engine, bytes.data);
    return text;
}

static void look_at_files(survey *work) {
    const char *main_text = push_text(work, KWR_ROM_SCRIPT);
    EACH_FILE(file, work) {
        paths_add_file(work, file->path);
        if (kwr_path_ends_with(file->path, ".json")) {
            paths_add_frames(work, push_text(work, file->path));
        } else if (is_script(file)) {
            const char *text = push_text(work, file->path);
            file->names_kawara = strstr(text, "kawara");
            file->is_signed = is_signed(work->L, text, main_text);
        }
        lua_settop(work->L, SET_END);
    }
    lua_pop(work->L, 1);
}

/* It is signed, or lies in a folder whose init.lua is. */
static bool is_library(const survey *work, const rom_file *script) {
    if (script->names_kawara || !strcmp(script->path, KWR_ROM_SCRIPT)) return false;
    EACH_FILE(file, work) {
        const char *name = kwr_path_name(file->path);
        if (file->is_signed && !file->names_kawara && name > file->path &&
            !strcmp(name, "init.lua") &&
            !strncmp(script->path, file->path, (size_t)(name - file->path)))
            return true;
    }
    return script->is_signed;
}

/* The readings. */

static void read_script(survey *work, rom_file *script) {
    lua_State *L = work->L;
    script->is_read = true;
    work->script = script;
    work->is_library = is_library(work, script);

    lua_pushfstring(L, "@%s", script->path);
    if (kwr_lua_compile(L, -1)) flow_read(L, work);
    else survey_add(work, SET_OPEN, ""); /* It has been told of, and may define anything. */
    paths_tell_doubts(work);
    lua_settop(L, SET_END - 1);
}

/* Those that are surely reached come first, since they may raise others to that rank. */
static rom_file *next_script(const survey *work) {
    rom_file *next = NULL;
    EACH_FILE(file, work)
    if (!file->is_read && file->reach > (next ? next->reach : NOT_REACHED)) next = file;
    return next;
}

static void read_scripts(survey *work) {
    EACH_FILE(file, work) {
        file->is_read = false;
        file->reach = strcmp(file->path, KWR_ROM_SCRIPT) == 0 ? REACHED : NOT_REACHED;
    }
    for (rom_file *script = NULL; (script = next_script(work));) read_script(work, script);
}

static int survey_in_lua(lua_State *L) {
    survey *work = lua_touserdata(L, 1);
    work->L = L;
    lua_settop(L, 0);
    luaL_checkstack(L, SET_END + LUA_MINSTACK, NULL);
    for (int set = SET_TEXTS; set < SET_END; set++) lua_newtable(L);

    look_at_files(work);
    read_scripts(work);
    work->is_judging = true;
    read_scripts(work);
    return 0;
}

static kwr_status list_file(void *user, kwr_engine *engine, const char *path) {
    survey *work = user;
    char *copy = KWR_RESERVE(engine, work->files, 1) ? kwr_text_copy(engine, path) : NULL;
    if (!copy) return KWR_ERR_MEMORY;
    work->files.items[work->files.count++] = (rom_file){.path = copy};
    return KWR_OK;
}

kwr_status check_names(kwr_game *game) {
    kwr_script *script = kwr_game_data(game);
    survey work = {.engine = kwr_game_engine(game)};

    /* No script runs here, and this work is not the game's to pay for. */
    script->check_at = script->memory_limit = SIZE_MAX / 4;
    kwr_status status = kwr_rom_walk(work.engine, list_file, &work);
    if (status == KWR_OK) status = kwr_script_try(script, survey_in_lua, &work, KWR_ERR_SCRIPT);

    EACH_FILE(file, &work) kwr_free(work.engine, file->path);
    kwr_free(work.engine, work.files.items);
    kwr_free(work.engine, work.doubts.items);
    return status;
}
#else
typedef int nothing_without_lua;
#endif

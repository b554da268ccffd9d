/* The names of files in scripts.
 *
 * A text that goes straight to a loader must open. Most games keep some in tables, or pass them to
 * functions of their own that add a folder. Those are known by their endings, and need only be the
 * end of some file's path. */
#ifdef KWR_LUA
#include "base/text.h"
#include "formats/files.h"
#include "tools/kawara/check/survey.h"

#include <kawara/map.h>

bool paths_look_like_one(const char *text) {
    static const char *const endings[] = {".png",  ".jpg",   ".jpeg", ".bmp", ".gif", ".aseprite",
                                          ".ase",  ".wav",   ".ogg",  ".mp3", ".tmx", ".tmj",
                                          ".ldtk", ".world", ".tsx",  ".tsj", ".fnt", ".ttf",
                                          ".otf",  ".csv",   ".json"};
    kwr_path file;
    if (strlen(text) >= sizeof file.text) return false;
    if (kwr_path_split_part(text, &file)) text = file.text;

    /* Not a sentence, a pattern, an address or an ending alone. */
    if (strpbrk(text, " \n%*?$:{<") || kwr_path_name(text)[0] == '.') return false;
    for (size_t i = 0; i < KWR_COUNT(endings); i++)
        if (kwr_path_ends_with(text, endings[i])) return true;
    return false;
}

void paths_add_file(survey *work, const char *path) {
    survey_add(work, SET_ENDINGS, path);
    for (const char *slash = path; (slash = strchr(slash, '/')); slash++) {
        survey_add(work, SET_ENDINGS, slash + 1);
        survey_add(work, SET_FOLDERS, lua_pushlstring(work->L, path, (size_t)(slash - path + 1)));
        lua_pop(work->L, 1);
    }
}

/* An atlas often names its frames after the files that they were packed from. */
void paths_add_frames(survey *work, const char *json) {
    for (size_t length = 0; *json; json += length + (json[length] == '"')) {
        length = strcspn(json, "\"");
        if (!memchr(json, '.', length)) continue;
        const char *text = lua_pushlstring(work->L, json, length);
        if (paths_look_like_one(text)) survey_add(work, SET_EXCUSED, text);
        lua_pop(work->L, 1);
    }
}

bool paths_opens(const survey *work, const char *path) {
    kwr_path whole;
    kwr_file file;
    if (kwr_path_is_level(path)) return kwr_map_load(work->engine, path, &(kwr_map){0}) == KWR_OK;

    if (kwr_path_split_part(path, &whole)) path = whole.text;
    bool opens = kwr_file_open(work->engine, path, &file) == KWR_OK;
    kwr_file_close(&file);
    return opens;
}

static bool ends_some_path(const survey *work, const char *text) {
    kwr_path normal;
    if (kwr_path_split_part(text, &normal)) text = normal.text;
    if (kwr_path_normalize(work->engine, text, &normal) != KWR_OK) return false;
    text = normal.text + strspn(normal.text, "./");
    if (survey_has(work, SET_ENDINGS, text)) return true;

    /* As in `name .. "_walk.png"`. */
    const size_t length = strlen(text);
    for (uint32_t i = 0; i < work->files.count; i++) {
        const char *path = work->files.items[i].path;
        if (strlen(path) > length && !strcmp(path + strlen(path) - length, text)) return true;
    }
    return false;
}

static void report_if_missing(survey *work, int line, const char *path, bool is_sure) {
    if (paths_opens(work, path)) return;
    char why[KWR_MESSAGE_SIZE];
    kwr_format_text(why, sizeof why, "%s", kwr_error_message(work->engine));
    survey_report(work, line, is_sure, why);
}

void paths_demand(const flow_place *at, flow_value text, bool may_be_part) {
    survey *work = at->user;
    if (text.kind != FLOW_TEXT || !survey_minds(at)) return;
    if (may_be_part &&
        (survey_has(work, SET_EXCUSED, text.text) || ends_some_path(work, text.text)))
        return;
    report_if_missing(work, text.number, text.text, true);
    survey_add(work, SET_EXCUSED, text.text);
}

void paths_doubt(const flow_place *at, flow_value text) {
    survey *work = at->user;
    if (text.kind != FLOW_TEXT || !survey_minds(at) || work->is_library ||
        work->script->asks_for_files || !paths_look_like_one(text.text) ||
        survey_has(work, SET_EXCUSED, text.text) || ends_some_path(work, text.text))
        return;
    kwr_lua_allocated(at->L, KWR_RESERVE(work->engine, work->doubts, 1));
    work->doubts.items[work->doubts.count++] = text;
}

void paths_tell_doubts(survey *work) {
    for (uint32_t i = 0; i < work->doubts.count; i++) {
        const flow_value *doubt = &work->doubts.items[i];
        if (survey_has(work, SET_EXCUSED, doubt->text)) continue;

        /* One that names a folder of the ROM can hardly be anything but a path. */
        size_t length = (size_t)(kwr_path_name(doubt->text) - doubt->text);
        bool is_path = survey_has(work, SET_FOLDERS, lua_pushlstring(work->L, doubt->text, length));
        lua_pop(work->L, 1);
        if (is_path || !work->asks_for_files)
            report_if_missing(work, doubt->number, doubt->text, is_path && !work->asks_for_files);
    }
    work->doubts.count = 0;
}
#else
typedef int nothing_without_lua;
#endif

/* Finds the names in a game's scripts that lead nowhere: files, modules and globals.
 *
 * The scripts that main.lua can come to are read twice. The first reading gathers what they define,
 * and the second judges what they use. An error stops `pack`, so it is given only for what fails
 * whenever that line runs; where in doubt, there is a warning or nothing. */
#ifndef KWR_TOOLS_CHECK_SURVEY_H
#define KWR_TOOLS_CHECK_SURVEY_H

#include "script/script.h"
#include "tools/kawara/check/flow.h"

/* Sets of texts. Each is a table, at this index of Lua's stack. */
typedef enum survey_set {
    SET_TEXTS = 1, /* Keeps those that flow_join made. */
    SET_ENDINGS,   /* Each file's path, and its endings after each slash. */
    SET_FOLDERS,
    SET_EXCUSED,  /* Texts that need no more words: frames' names, and files that were asked about.
                   */
    SET_ASSIGNED, /* Globals and libraries' fields: "score", "math.round". */
    SET_OPEN,     /* Libraries, and "" for the globals, that may get fields by computed names. */
    SET_METHODS,  /* The names of the functions that scripts put in tables. */
    SET_CAUGHT,   /* "PATH:NUMBER" of the functions that go to pcall. */
    SET_END
} survey_set;

typedef enum reach { NOT_REACHED, PERHAPS_REACHED, REACHED } reach;

typedef struct rom_file {
    char *path;
    reach reach;
    bool is_read;      /* In this reading. */
    bool names_kawara; /* It is a script that was written for us. */
    bool is_signed;    /* It has a licence or a version of its own, as a published library does. */
    bool asks_for_files; /* It has computed names of files that need not exist. */
} rom_file;

typedef struct survey {
    lua_State *L;
    kwr_engine *engine;
    KWR_ARRAY(rom_file) files;
    bool is_judging;
    bool asks_for_files; /* Any script does. */

    rom_file *script; /* The one being read. */
    bool is_library;
    KWR_ARRAY(flow_value) doubts; /* Its texts that look like the names of missing files. */
} survey;

/* survey.c */

bool survey_has(const survey *work, survey_set set, const char *text);
/* Gives a copy that lasts. */
const char *survey_add(const survey *work, survey_set set, const char *text);
/* Whether a fault at this place would be told of. */
bool survey_minds(const flow_place *at);
void survey_report(const survey *work, int line, bool is_sure, const char *message);
/* Whether the ROM surely has no such module. */
bool survey_lacks_module(const flow_place *at, const char *name);
/* For a call of `require`, or with an unknown name for anything else that may run a script. */
void survey_require(const flow_place *at, flow_value name);

/* paths.c */

/* These two tell it of the ROM: each file, and the text of each JSON file. */
void paths_add_file(survey *work, const char *path);
void paths_add_frames(survey *work, const char *json);
/* Whether a loader would find the file. If not, the engine's message says why. */
bool paths_opens(const survey *work, const char *path);
bool paths_look_like_one(const char *text);
/* For a text that goes to a loader. One that `may_be_part` may get a folder put before it. */
void paths_demand(const flow_place *at, flow_value text, bool may_be_part);
/* For a text that goes anywhere else. */
void paths_doubt(const flow_place *at, flow_value text);
/* At the end of a script. */
void paths_tell_doubts(survey *work);

#endif

/* How the scripts' time divides among their functions.
 *
 * A hook hears every call and return, and reads the clock. When that has come to a new tick, the
 * ticks go to the function that was running and to those that called it. So a slow call into the
 * engine is charged where it was made, which a count of Lua's instructions would miss.
 *
 * The hook costs as much as a small function, and would make those look dear. So the calls and
 * returns that each function was charged with are counted too, and their cost is taken off. */
#include "tools/kawara/profile/profile.h"

#ifdef KWR_LUA
#include "base/text.h"
#include "formats/json.h"
#include "game/run.h"
#include "platform/system/system.h"
#include "script/script.h"
#include "script/vm/inside.h"

#include <stdio.h>
#include <stdlib.h>

enum { TICK_MICROSECONDS = 2, DEEPEST_CALLER = 100 };

typedef struct tally {
    double time, events; /* In this frame, under the hook. */
    /* Over all frames: its share of the true time, and how many more events it has had than that
     * share accounts for. */
    double shared, excess;
} tally;

typedef struct entry {
    function_cost cost;
    tally own, total;
    uint64_t sample;  /* The latest that counted for its total. */
    bool is_in_frame; /* It is in the list that `next` links. */
    struct entry *next;
    uint32_t number;
} entry;

struct call_log {
    profile *into;
    kwr_script *script;
    KWR_ARRAY(entry *) entries;
    kwr_table by_address, by_place;
    bool lacks_memory;

    entry *function, *native; /* Which script is running, and what it has called that is none. */
    entry *outside;           /* Stands for the work that no script is behind. */
    kwr_time tick;
    uint32_t events; /* Since that tick. */
    uint64_t samples;
    tally frame;
    entry *in_frame;
};

/* Names. */

/* As the call has it. The engine and pcall give no name. */
static const char *name_in_call(const lua_Debug *about) {
    if (*about->what == 'm') return "(the whole file)";
    if (!about->name || !strcmp(about->name, "?")) return "";
    if (*about->what != 'C' || strcmp(about->namewhat, "metamethod") != 0) return about->name;
    return strcmp(about->name, "newindex") == 0 ? "(setting fields)" : "(reading fields)";
}

static void name_function(lua_State *L, CallInfo *frame, function_cost *out) {
    lua_Debug about = {.i_ci = frame};
    lua_getinfo(L, "Sn", &about);
    kwr_format_text(out->name, sizeof out->name, "%s", name_in_call(&about));
    kwr_text_make_printable(out->name, false);
    if (!isLua(frame)) return;

    const char *file = about.source[0] == '@' ? about.source + 1 : about.short_src;
    kwr_format_text(out->place, sizeof out->place, "%s:%d", file,
                    about.linedefined ? about.linedefined : 1);
    kwr_text_make_printable(out->place, false);
}

/* Where a line of a script begins. It is the end of the text if there are not so many. */
static const char *find_line(const char *text, long number) {
    while (--number > 0 && *text) {
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
    return text;
}

/* A call knows only "update", where the line that begins the function says "Bat:update". */
static void read_name_from_script(kwr_engine *files, function_cost *cost) {
    const char *colon = strrchr(cost->place, ':');
    if (!colon || cost->name[0] == '(') return;
    kwr_path path;
    kwr_bytes text;
    kwr_format_text(path.text, sizeof path.text, "%.*s", (int)(colon - cost->place), cost->place);
    if (kwr_file_read_text(files, path.text, KWR_JSON_MAX_BYTES, &text) != KWR_OK) return;

    const char *line = find_line(text.data, strtol(colon + 1, NULL, 10));
    char name[sizeof cost->name];
    if (sscanf(line, " function%*[ ]%63[A-Za-z0-9_.:]", name) == 1 ||
        sscanf(line, " local function%*[ ]%63[A-Za-z0-9_]", name) == 1)
        memcpy(cost->name, name, strlen(name) + 1);
    kwr_free(files, text.data);
}

static entry *add_entry(call_log *log, const function_cost *cost) {
    kwr_engine *engine = log->into->engine;
    entry *added =
        KWR_RESERVE(engine, log->entries, 1) ? kwr_alloc(engine, 1, sizeof *added) : NULL;
    if (!added) return NULL;
    log->entries.items[log->entries.count++] = added;
    *added = (entry){.cost = *cost, .number = log->entries.count};
    return added;
}

/* A chunk that is loaded again has its functions at new addresses, and still gets the same entries.
 */
static entry *meet_function(call_log *log, lua_State *L, CallInfo *frame, uint64_t address) {
    function_cost cost = {0};
    name_function(L, frame, &cost);
    const Proto *code = isLua(frame) ? getproto(s2v(KWR_AT(frame->func))) : NULL;
    const uint64_t key = code ? kwr_hash(cost.place, strlen(cost.place), code->kwr_index) : address;

    kwr_engine *engine = log->into->engine;
    entry *found = kwr_table_get(&log->by_place, key);
    if (!found) found = add_entry(log, &cost);
    if (!found || !kwr_table_reserve(engine, &log->by_place, 1) ||
        !kwr_table_reserve(engine, &log->by_address, 1)) {
        log->lacks_memory = true;
        return log->outside;
    }
    kwr_table_put(&log->by_place, key, found);
    kwr_table_put(&log->by_address, address, found);
    return found;
}

static entry *entry_of(call_log *log, lua_State *L, CallInfo *frame) {
    const TValue *function = s2v(KWR_AT(frame->func));
    uint64_t address = 0;
    if (isLua(frame)) {
        /* The address of code that was collected may be used again. */
        const Proto *code = getproto(function);
        address = (uintptr_t)code ^ (uint64_t)(code->kwr_code_hash + (uint32_t)code->linedefined)
                                        << 32;
    } else {
        address = (uintptr_t)(ttislcf(function) ? fvalue(function) : clCvalue(function)->f);
    }
    entry *known = kwr_table_get(&log->by_address, address);
    return known ? known : meet_function(log, L, frame, address);
}

/* The hook. */

static void charge(call_log *log, entry *to, tally *which, double time) {
    which->time += time;
    which->events += log->events;
    if (to->is_in_frame) return;
    to->is_in_frame = true;
    to->next = log->in_frame;
    log->in_frame = to;
}

static void charge_total(call_log *log, entry *to, double time) {
    if (to->sample != log->samples) charge(log, to, &to->total, time);
    to->sample = log->samples;
}

static void take_sample(call_log *log, lua_State *L, CallInfo *caller, double time) {
    log->samples++;
    log->frame.time += time;
    log->frame.events += log->events;
    charge(log, log->function, &log->function->own, time);
    charge_total(log, log->function, time);
    if (log->native && log->function != log->outside)
        charge(log, log->native, &log->native->own, time);

    for (int depth = 0; caller && depth < DEEPEST_CALLER; caller = caller->previous, depth++)
        if (isLua(caller)) charge_total(log, entry_of(log, L, caller), time);
}

static void note_running(call_log *log, lua_State *L, CallInfo *frame, bool is_call) {
    log->native = NULL;
    if (frame == &L->base_ci) {
        /* A coroutine that has ended goes back to its resumer, whose return comes next. */
        log->function = L == log->script->main ? NULL : log->outside;
        return;
    }

    entry *running = entry_of(log, L, frame);
    running->cost.calls += is_call;
    if (isLua(frame)) {
        log->function = running;
        return;
    }
    log->native = running;
    while (frame && !isLua(frame)) frame = frame->previous;
    log->function = frame ? entry_of(log, L, frame) : log->outside;
}

static void on_call_or_return(lua_State *L, lua_Debug *event) {
    call_log *log = kwr_script_of(L)->observer_user;
    CallInfo *frame = event->i_ci;
    const kwr_time tick = kwr_system_now() / TICK_MICROSECONDS;
    log->events++;
    if (tick != log->tick) {
        if (log->function)
            take_sample(log, L, frame->previous, (double)(tick - log->tick) * TICK_MICROSECONDS);
        log->tick = tick;
        log->events = 0;
    }

    const bool is_call = event->event != LUA_HOOKRET;
    note_running(log, L, is_call ? frame : frame->previous, is_call);
}

call_log *call_log_start(profile *into, const kwr_game *game) {
    call_log *log = kwr_alloc(into->engine, 1, sizeof *log);
    if (!log) return NULL;
    *log = (call_log){.into = into, .script = kwr_game_data(game)};
    log->outside =
        add_entry(log, &(function_cost){.name = "(tweens, waits and saves)", .place = "-"});
    if (!log->outside) {
        call_log_finish(log);
        return NULL;
    }
    log->script->observer = on_call_or_return;
    log->script->observer_user = log;
    return log;
}

/* Sums. */

static void share_out(tally *some, const tally *whole, double true_time) {
    const double share = some->time / whole->time;
    some->shared += share * true_time;
    some->excess += some->events - share * whole->events;
    some->time = some->events = 0;
}

void call_log_end_frame(call_log *log, frame_cost *frame) {
    const double true_time = script_time(frame), added = log->frame.time - true_time;
    frame->overhead = added > 0 ? (float)(added / log->frame.events) : 0;

    double most = 0;
    for (entry *each = log->in_frame; each; each = each->next) {
        const double own = each->own.time - each->own.events * (double)frame->overhead;
        if (each->cost.place[0] && own > most) most = own, frame->function = each->number;
        share_out(&each->own, &log->frame, true_time);
        share_out(&each->total, &log->frame, true_time);
        each->is_in_frame = false;
    }
    log->in_frame = NULL;
    log->frame = (tally){0};
}

static int by_size(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* The median of the frames, as some were held up by the system. */
static kwr_status find_overhead(const profile *from, double *out) {
    float *all = kwr_alloc(from->engine, from->frames.count, sizeof *all);
    if (!all) return KWR_ERR_MEMORY;
    for (uint32_t i = 0; i < from->frames.count; i++) all[i] = from->frames.items[i].overhead;
    qsort(all, from->frames.count, sizeof *all, by_size);
    *out = (double)all[from->frames.count / 2];
    kwr_free(from->engine, all);
    return KWR_OK;
}

static double corrected(const tally *sums, double overhead, double least) {
    const double time = sums->shared - sums->excess * overhead;
    return time > least ? time : least;
}

kwr_status call_log_finish(call_log *log) {
    profile *into = log->into;
    kwr_engine *engine = into->engine;
    log->script->observer = NULL;
    lua_sethook(log->script->main, NULL, 0, 0);

    double overhead = 0;
    const bool has_room = !log->lacks_memory && find_overhead(into, &overhead) == KWR_OK &&
                          KWR_RESERVE(engine, into->functions, log->entries.count);
    for (uint32_t i = 0; i < log->entries.count; i++) {
        entry *each = log->entries.items[i];
        each->cost.own = corrected(&each->own, overhead, 0);
        each->cost.total = corrected(&each->total, overhead, each->cost.own);
        read_name_from_script(log->script->game->machine->memory, &each->cost);
        if (has_room) into->functions.items[into->functions.count++] = each->cost;
        kwr_free(engine, each);
    }

    kwr_free(engine, log->entries.items);
    kwr_table_free(engine, &log->by_address);
    kwr_table_free(engine, &log->by_place);
    kwr_free(engine, log);
    return has_room ? KWR_OK : KWR_ERR_MEMORY;
}

size_t live_heap_above(const kwr_game *game, size_t known) {
    /* Only a whole collection tells garbage from the rest. No game can notice one. */
    const kwr_script *script = kwr_game_data(game);
    if (script->memory_used <= script->held_for_states + known + known / 32) return 0;
    lua_gc(script->main, LUA_GCCOLLECT);
    return script->memory_used - script->held_for_states;
}
#else
/* No ROM gets as far as its first frame. */
call_log *call_log_start(profile *into, const kwr_game *game) {
    return (void)into, (void)game, NULL;
}
void call_log_end_frame(call_log *log, frame_cost *frame) { (void)log, (void)frame; }
kwr_status call_log_finish(call_log *log) { return (void)log, KWR_OK; }
size_t live_heap_above(const kwr_game *game, size_t known) { return (void)game, (void)known, 0; }
#endif

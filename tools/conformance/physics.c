/* Runs the scenarios of an Impact trace file from their inputs alone. */
#include "formats/json.h"
#include "tools/conformance/commands.h"

#include <math.h>
#include <stdio.h>

typedef struct scenario {
    kwr_json *json;
    kwr_scene scene;
    kwr_physics physics;
    KWR_ARRAY(kwr_body) bodies;
    KWR_ARRAY(int) landed; /* For each body: the latest tick in which a tile stopped its bottom. */
    bool weightless;
    int tick;
    cJSON *trace, *events;
    bool out_of_memory;
} scenario;

static int64_t read_fixed(kwr_json *json, const cJSON *object, const char *name, int64_t fallback,
                          int64_t limit) {
    double scaled = kwr_json_number(json, object, name, (double)fallback / KWR_ONE) * KWR_ONE;
    if (fabs(scaled) <= (double)limit) return llround(scaled);
    kwr_json_fail(json, name ? cJSON_GetObjectItemCaseSensitive(object, name) : object,
                  "this number must be within %lld of zero", (long long)(limit / KWR_ONE));
    return fallback;
}

static void read_scalar(kwr_json *json, const cJSON *value, kwr_fixed *field) {
    *field = (kwr_fixed)read_fixed(json, value, NULL, *field, INT32_MAX);
}

static unsigned read_word(kwr_json *json, const cJSON *value, const char *const *words) {
    const char *word = kwr_json_text(json, value, NULL, words[0]);
    for (unsigned i = 0; words[i]; i++)
        if (!strcmp(word, words[i])) return i;
    kwr_json_fail(json, value, "'%s' is not one of Impact's names for this", word);
    return 0;
}

static kwr_vec *vector_named(kwr_body_desc *body, const char *name) {
    if (!strcmp(name, "size")) return &body->extent;
    if (!strcmp(name, "vel")) return &body->velocity;
    if (!strcmp(name, "accel")) return &body->acceleration;
    if (!strcmp(name, "friction")) return &body->friction;
    return strcmp(name, "maxVel") ? NULL : &body->max_velocity;
}

static bool assign_axis(kwr_json *json, kwr_body_desc *body, const char *name, const char *axis,
                        const cJSON *value) {
    bool x = !strcmp(axis, "x");
    if (!x && strcmp(axis, "y") != 0) return false;
    if (!strcmp(name, "pos")) {
        kwr_coord *field = x ? &body->position.x : &body->position.y;
        *field = read_fixed(json, value, NULL, 0, KWR_COORD_MAX);
        return true;
    }
    kwr_vec *vector = vector_named(body, name);
    if (vector) read_scalar(json, value, x ? &vector->x : &vector->y);
    return vector != NULL;
}

/* A member of an entity or of an input: "vel": {...}, "vel.y": 1 or "bounciness": 1. */
static bool assign(kwr_json *json, kwr_body_desc *body, const cJSON *field) {
    static const char *const types[] = {"NONE", "A", "B", "BOTH", NULL};
    static const char *const collides[] = {"NEVER", "LITE", "PASSIVE", "ACTIVE", "FIXED", NULL};
    const char *name = field->string, *dot = strchr(name, '.');
    if (dot) {
        char vector[16];
        snprintf(vector, sizeof vector, "%.*s", (int)(dot - name), name);
        return assign_axis(json, body, vector, dot + 1, field);
    }
    if (cJSON_IsObject(field)) {
        for (const cJSON *axis = field->child; axis; axis = axis->next)
            if (!assign_axis(json, body, name, axis->string, axis)) return false;
    } else if (!strcmp(name, "gravityFactor")) read_scalar(json, field, &body->gravity_factor);
    else if (!strcmp(name, "bounciness")) read_scalar(json, field, &body->bounciness);
    else if (!strcmp(name, "minBounceVelocity")) read_scalar(json, field, &body->min_bounce_speed);
    else if (!strcmp(name, "type")) body->type = read_word(json, field, types);
    else if (!strcmp(name, "checkAgainst")) body->check_against = read_word(json, field, types);
    else if (!strcmp(name, "collides")) body->collides = read_word(json, field, collides);
    else return false;
    return true;
}

static kwr_status assign_all(kwr_json *json, kwr_body_desc *body, const cJSON *fields) {
    for (const cJSON *field = fields ? fields->child : NULL; field; field = field->next)
        if (!assign(json, body, field))
            return kwr_json_fail(json, field, "an entity has no field '%s'", field->string);
    return json->status;
}

/* Gives the engine's own refusals a place in the file. */
static kwr_status at_item(kwr_json *json, const cJSON *item, kwr_status status) {
    return status == KWR_OK ? KWR_OK
                            : kwr_json_fail(json, item, "%s", kwr_error_message(json->engine));
}

static kwr_status make_map(scenario *run, const cJSON *input, kwr_layer *out) {
    kwr_json *json = run->json;
    const cJSON *rows = kwr_json_array(json, input, "map"), *row, *cell;
    kwr_tile_layer_desc grid = KWR_TILE_LAYER_DESC;
    grid.rows = cJSON_GetArraySize(rows);
    grid.columns = cJSON_GetArraySize(rows ? rows->child : NULL);
    grid.cell_width = grid.cell_height =
        (int32_t)kwr_json_integer(json, input, "tilesize", 1, KWR_COLLISION_MAX_CELL, 1);
    grid.dynamic = true;
    if (!grid.columns || json->status != KWR_OK) return json->status;
    KWR_TRY(at_item(json, rows, kwr_tile_layer_create(json->engine, run->scene, &grid, out)));
    kwr_place at = {0, 0};
    cJSON_ArrayForEach(row, rows) {
        if (cJSON_GetArraySize(kwr_json_array(json, row, NULL)) != grid.columns)
            return kwr_json_fail(json, row, "this row is not as long as the first");
        cJSON_ArrayForEach(cell, row) {
            kwr_cell id = (kwr_cell)kwr_json_integer(json, cell, NULL, 0, KWR_CELL_NUMBER, 0);
            KWR_TRY(kwr_tiles_put(json->engine, *out, at, id));
            at.column++;
        }
        at = (kwr_place){0, at.row + 1};
    }
    return json->status;
}

static kwr_status make_world(scenario *run, const cJSON *input) {
    kwr_json *json = run->json;
    kwr_physics_desc world = KWR_PHYSICS_DESC;
    KWR_TRY(kwr_scene_create(json->engine, NULL, &run->scene));
    KWR_TRY(make_map(run, input, &world.layer));
    world.gravity = (kwr_fixed)read_fixed(json, input, "gravity", 0, INT32_MAX);
    KWR_TRY(kwr_physics_create(json->engine, run->scene, &world, &run->physics));
    const cJSON *entities = kwr_json_array(json, input, "entities"), *entity;
    cJSON_ArrayForEach(entity, entities) {
        kwr_body_desc body = KWR_BODY_DESC;
        body.max_velocity = (kwr_vec){100 * KWR_ONE, 100 * KWR_ONE}; /* Impact's cuts any speed. */
        body.tile_events = run->weightless = !world.gravity;
        KWR_TRY(assign_all(json, &body, kwr_json_object(json, entity, NULL)));
        if (!KWR_RESERVE(json->engine, run->bodies, 1) ||
            !KWR_RESERVE(json->engine, run->landed, 1))
            return KWR_ERR_MEMORY;
        run->landed.items[run->landed.count++] = -1;
        kwr_body *made = &run->bodies.items[run->bodies.count++];
        KWR_TRY(at_item(json, entity, kwr_body_create(json->engine, run->physics, &body, made)));
    }
    return json->status;
}

static kwr_status apply_inputs(scenario *run, const cJSON *inputs) {
    kwr_json *json = run->json;
    const cJSON *input;
    cJSON_ArrayForEach(input, inputs) {
        if (!kwr_json_require(json, input, "tick entity set")) break;
        if (kwr_json_integer(json, input, "tick", 0, INT32_MAX, 0) != run->tick) continue;
        int64_t index =
            kwr_json_integer(json, input, "entity", 0, (int64_t)run->bodies.count - 1, 0);
        KWR_TRY(json->status);
        kwr_body_desc body = KWR_BODY_DESC;
        KWR_TRY(kwr_body_get(json->engine, run->bodies.items[index], &body));
        KWR_TRY(assign_all(json, &body, kwr_json_object(json, input, "set")));
        KWR_TRY(at_item(json, input, kwr_body_set(json->engine, run->bodies.items[index], &body)));
    }
    return json->status;
}

static cJSON *append(scenario *run, cJSON *list, cJSON *item) {
    if (cJSON_AddItemToArray(list, item)) return item;
    cJSON_Delete(item);
    run->out_of_memory = true;
    return NULL;
}

static void note_event(void *user, kwr_engine *engine, const kwr_event *event) {
    (void)engine;
    scenario *run = user;
    bool lands = event->type == KWR_EVENT_TILE_TOUCH && event->value == KWR_SIDE_BOTTOM;
    for (uint32_t i = 0; lands && i < run->bodies.count; i++)
        if (run->bodies.items[i].id == event->subject) run->landed.items[i] = run->tick;

    if (event->type != KWR_EVENT_BODY_TOUCH && event->type != KWR_EVENT_BODY_COLLIDE) return;
    const char *name = event->type == KWR_EVENT_BODY_TOUCH ? "check" : event->value ? "y" : "x";
    cJSON *entry = append(run, run->events, cJSON_CreateArray());
    append(run, entry, cJSON_CreateNumber(run->tick));
    append(run, entry, cJSON_CreateString(name));
    for (int side = 0; side < 2; side++)
        for (uint32_t i = 0; i < run->bodies.count; i++)
            if (run->bodies.items[i].id == (side ? event->other : event->subject))
                append(run, entry, cJSON_CreateNumber(i));
}

static double decimal_of(int64_t fixed) { return round((double)fixed / KWR_ONE * 1e4) / 1e4; }

static kwr_status note_bodies(scenario *run) {
    cJSON *tick = append(run, run->trace, cJSON_CreateArray());
    for (uint32_t i = 0; i < run->bodies.count; i++) {
        kwr_body_desc body = KWR_BODY_DESC;
        KWR_TRY(kwr_body_get(run->json->engine, run->bodies.items[i], &body));
        /* Impact calls it standing even without gravity. */
        if (run->weightless)
            body.standing =
                run->landed.items[i] == run->tick && (!body.bounciness || !body.velocity.y);
        double values[] = {decimal_of(body.position.x), decimal_of(body.position.y),
                           decimal_of(body.velocity.x), decimal_of(body.velocity.y), body.standing};
        append(run, tick, cJSON_CreateDoubleArray(values, KWR_COUNT(values)));
    }
    return KWR_OK;
}

static kwr_status play(scenario *run, const cJSON *input, cJSON *results) {
    enum { MOST_TICKS = 1000000 };
    kwr_json *json = run->json;
    if (!kwr_json_require(json, input, "name tilesize map entities ticks")) return json->status;
    cJSON *result = append(run, results, cJSON_CreateObject());
    bool named = cJSON_AddStringToObject(result, "name", kwr_json_text(json, input, "name", ""));
    run->trace = cJSON_AddArrayToObject(result, "trace");
    run->events = cJSON_AddArrayToObject(result, "events");
    int64_t ticks = kwr_json_integer(json, input, "ticks", 0, MOST_TICKS, 0);
    const cJSON *inputs = kwr_json_array(json, input, "inputs");
    KWR_TRY(make_world(run, input));
    for (run->tick = 0; run->tick < ticks; run->tick++) {
        KWR_TRY(apply_inputs(run, inputs));
        KWR_TRY(kwr_step(json->engine));
        KWR_TRY(note_bodies(run));
    }
    if (!named || !run->trace || !run->events || run->out_of_memory)
        return kwr_fail(json->engine, KWR_ERR_MEMORY, "out of memory");
    return kwr_remove(json->engine, run->scene.id);
}

static kwr_status play_all(kwr_json *json, cJSON *results) {
    if (!kwr_json_require(json, json->root, "scenarios")) return json->status;
    kwr_json_integer(json, json->root, "ticksPerSecond", KWR_STEPS_PER_SECOND, KWR_STEPS_PER_SECOND,
                     0);
    const cJSON *scenarios = kwr_json_array(json, json->root, "scenarios"), *input;
    cJSON_ArrayForEach(input, scenarios) {
        scenario run = {.json = json};
        kwr_listen(json->engine, note_event, &run);
        kwr_status status = play(&run, input, results);
        kwr_listen(json->engine, NULL, NULL);
        kwr_free(json->engine, run.bodies.items);
        kwr_free(json->engine, run.landed.items);
        KWR_TRY(status);
    }
    return json->status;
}

kwr_status conformance_physics(kwr_engine *engine, char **argument) {
    kwr_json json;
    KWR_TRY(kwr_json_load(engine, argument[0], &json));
    cJSON *output = cJSON_CreateObject();
    kwr_status status = play_all(&json, cJSON_AddArrayToObject(output, "scenarios"));
    char *text = status == KWR_OK ? cJSON_PrintUnformatted(output) : NULL;
    if (text) puts(text);
    else if (status == KWR_OK) status = kwr_fail(engine, KWR_ERR_MEMORY, "out of memory");
    cJSON_free(text);
    cJSON_Delete(output);
    kwr_json_free(&json);
    return status;
}

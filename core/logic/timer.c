#include "logic/timer.h"

#include "base/io.h"
#include "logic/fields.h"
#include "scene/scene.h"

/* A step is no whole number of microseconds, so timers count in ticks, of which both are. */
enum { TICKS_PER_MICROSECOND = KWR_STEPS_PER_SECOND, TICKS_PER_STEP = 1000000 };

typedef struct timer_object {
    kwr_object object;
    kwr_timer_desc desc; /* `elapsed` is in ticks. */
    uint64_t made_in_step;
} timer_object;

/* A time that is some steps, rounded to microseconds, means just those steps. */
static int64_t ticks_of(kwr_time time) {
    int64_t ticks = time * TICKS_PER_MICROSECOND;
    int64_t whole_steps = (ticks + TICKS_PER_STEP / 2) / TICKS_PER_STEP * TICKS_PER_STEP;
    return kwr_within(ticks - whole_steps, TICKS_PER_MICROSECOND) ? whole_steps : ticks;
}

/* As the difference of two readings of the clock, so that rounding does not add up. */
static int64_t ticks_of_step(const kwr_scene_object *scene) {
    const int64_t now = KWR_ONE + (int64_t)(kwr_clock_reading(scene->clock) & 0xffff);
    return (now * TICKS_PER_STEP >> 16) - ((now - scene->share) * TICKS_PER_STEP >> 16);
}

static void step_timer(kwr_engine *engine, kwr_object *object) {
    timer_object *timer = (timer_object *)object;
    kwr_timer_desc *desc = &timer->desc;
    if (desc->paused || timer->made_in_step == engine->steps) return;

    /* With no interval it is due once in each step of the engine, at any speed. */
    if (!desc->interval && ((const kwr_scene_object *)object->owner)->repeating) return;
    const int64_t ticks = ticks_of_step((const kwr_scene_object *)object->owner);
    desc->elapsed += ticks;
    int64_t interval = kwr_max64(ticks_of(desc->interval), kwr_max64(ticks, 1));
    if (desc->elapsed < interval) return;
    desc->elapsed %= interval;
    bool is_last = desc->count == 1;
    if (desc->count > 1) desc->count--;
    kwr_emit(engine, &(kwr_event){.type = KWR_EVENT_TIMER, .subject = object->id});
    if (is_last && desc->count == 1) kwr_object_remove(engine, object);
}

static kwr_status check_stored(kwr_engine *engine, const kwr_timer_desc *desc) {
    KWR_CHECK_FIELDS(desc, KWR_TIMER_FIELDS);
    return kwr_check_range(engine, "elapsed", desc->elapsed, 0, ticks_of(KWR_TIME_MAX));
}

static void transfer_timer(kwr_io *io, kwr_object *object) {
    timer_object *timer = (timer_object *)object;
    KWR_IO_DESC(io, &timer->desc, kwr_timer_desc, KWR_TIMER_FIELDS, KWR_TIMER_DESC, check_stored);
    KWR_IO(io, timer->made_in_step);
}

const kwr_kind kwr_timer_kind = {
    .code = KWR_KIND_TIMER,
    .phase = KWR_PHASE_TIMERS,
    .size = sizeof(timer_object),
    .owners = KWR_KIND_BIT(KWR_KIND_SCENE),
    .transfer = KWR_TRANSFER(transfer_timer),
    .step = step_timer,
};

static kwr_timer_desc describe(const timer_object *timer) {
    kwr_timer_desc desc = timer->desc;
    desc.elapsed /= TICKS_PER_MICROSECOND;
    return desc;
}

static kwr_status read_desc(kwr_engine *engine, kwr_timer_desc *ours, const kwr_timer_desc *desc) {
    KWR_TRY(kwr_desc_read(engine, ours, desc, "kwr_timer_desc"));
    KWR_CHECK_FIELDS(ours, KWR_TIMER_FIELDS);
    return kwr_check_range(engine, "elapsed", ours->elapsed, 0, KWR_TIME_MAX);
}

kwr_status kwr_timer_create(kwr_engine *engine, kwr_scene scene, const kwr_timer_desc *desc,
                            kwr_timer *out) {
    out->id = 0;
    kwr_object *owner = kwr_object_find(engine, scene.id, KWR_KIND_SCENE);
    if (!owner) return KWR_ERR_HANDLE;
    kwr_timer_desc ours = KWR_TIMER_DESC;
    KWR_TRY(read_desc(engine, &ours, desc));
    timer_object *timer = kwr_object_create(engine, &kwr_timer_kind, owner);
    if (!timer) return KWR_ERR_MEMORY;
    ours.elapsed = ticks_of(ours.elapsed);
    timer->desc = ours;
    timer->made_in_step = engine->steps;
    out->id = timer->object.id;
    return KWR_OK;
}

kwr_status kwr_timer_get(kwr_engine *engine, kwr_timer timer, kwr_timer_desc *out) {
    const timer_object *found = kwr_object_find(engine, timer.id, KWR_KIND_TIMER);
    if (!found) return KWR_ERR_HANDLE;
    kwr_timer_desc desc = describe(found);
    return kwr_desc_write(engine, out, &desc, "kwr_timer_desc");
}

kwr_status kwr_timer_set(kwr_engine *engine, kwr_timer timer, const kwr_timer_desc *desc) {
    timer_object *found = kwr_object_find(engine, timer.id, KWR_KIND_TIMER);
    if (!found) return KWR_ERR_HANDLE;
    kwr_timer_desc ours = describe(found);
    KWR_TRY(read_desc(engine, &ours, desc));
    ours.elapsed = ticks_of(ours.elapsed);
    found->desc = ours;
    return KWR_OK;
}

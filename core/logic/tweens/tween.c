#include "logic/tweens/tween.h"

#include "base/ease.h"
#include "base/text.h"
#include "scene/scene.h"

/* Which number of a field: x, y, width or height, or all that it has. */
enum { WHOLE_FIELD = 4 };

typedef struct tween_object {
    kwr_object object;
    kwr_tween_desc desc;
    const kwr_tween_target *target;
    kwr_id moved;
    uint8_t row, part;
    kwr_clock clock;
    uint64_t made_in_step;
} tween_object;

typedef union any_desc {
    uint32_t size;
    int64_t aligned;
    uint8_t bytes[KWR_TWEEN_DESC_ROOM];
} any_desc;

/* Fields. */

static bool can_move(const kwr_tween_row *row, unsigned part) {
    const kwr_type type = (kwr_type)row->type;
    const unsigned parts = KWR_FIELD_PARTS(type);
    if (type < KWR_TYPE_UINT || (type >= KWR_TYPE_HANDLE && type <= KWR_TYPE_OTHER)) return false;
    return part == WHOLE_FIELD ? parts <= 2 : parts > 1 && part < parts;
}

static kwr_status find_field(kwr_engine *engine, const char *name, tween_object *tween) {
    static const char endings[][8] = {".x", ".y", ".width", ".height", ""};
    const kwr_tween_target *target = tween->target;
    if (!name) return kwr_fail(engine, KWR_ERR_ARGUMENT, "field is NULL");

    for (tween->row = 0; tween->row < target->row_count; tween->row++) {
        const char *start = target->rows[tween->row].name, *rest = name;
        while (*start && *start == *rest) start++, rest++;
        for (tween->part = 0; !*start && tween->part <= WHOLE_FIELD; tween->part++)
            if (!kwr_text_compare(rest, endings[tween->part]) &&
                can_move(&target->rows[tween->row], tween->part))
                return KWR_OK;
    }
    return kwr_fail(engine, KWR_ERR_MISSING, "a %s has no number named \"%s\"", target->desc_name,
                    name);
}

typedef struct range {
    int64_t low, high;
} range;

/* What both the table and the field's type allow. */
static range range_of(const tween_object *tween) {
    const kwr_tween_row *row = &tween->target->rows[tween->row];
    const kwr_type type = (kwr_type)row->type;
    const unsigned bits = row->size / KWR_FIELD_PARTS(type) * 8;
    range fits = {-KWR_TWEEN_MAX, KWR_TWEEN_MAX};
    if (bits < 64) {
        fits.low = type >= KWR_TYPE_INT ? -((int64_t)1 << (bits - 1)) : 0;
        fits.high = fits.low + ((int64_t)1 << bits) - 1;
    }

    /* The table's range is for the sides of a rectangle, and not for its corner. */
    const bool is_corner = KWR_FIELD_PARTS(type) == 4 && tween->part < 2;
    if (type == KWR_TYPE_POINT || (type == KWR_TYPE_BOX && is_corner))
        fits = (range){-KWR_COORD_MAX, KWR_COORD_MAX};
    return is_corner ? fits
                     : (range){kwr_max64(fits.low, row->low), kwr_min64(fits.high, row->high)};
}

static void put_number(const kwr_tween_row *row, unsigned part, int64_t value, any_desc *desc) {
    const size_t width = row->size / KWR_FIELD_PARTS(row->type);
    const uint8_t *bytes = (const uint8_t *)&value + (KWR_BIG_ENDIAN ? sizeof value - width : 0);
    memcpy(desc->bytes + row->offset + part * width, bytes, width);
}

/* Stepping. */

static kwr_status get_desc(kwr_engine *engine, const tween_object *tween, any_desc *out) {
    out->size = tween->target->desc_size;
    return tween->target->get(engine, tween->moved, out);
}

static int64_t present_number(const kwr_tween_row *row, unsigned part, const any_desc *desc) {
    const kwr_type type = (kwr_type)row->type;
    const int64_t number = kwr_field_number(desc->bytes + row->offset, row->size, type, part);
    return type == KWR_TYPE_UINT ? kwr_tween_start_of_count(number) : number;
}

static kwr_status move(kwr_engine *engine, tween_object *tween, kwr_fixed share) {
    const kwr_tween_row *row = &tween->target->rows[tween->row];
    const kwr_type type = (kwr_type)row->type;
    const unsigned part = tween->part % WHOLE_FIELD;
    const range allowed = range_of(tween);
    kwr_tween_desc *ends = &tween->desc;

    any_desc desc;
    KWR_TRY(get_desc(engine, tween, &desc));
    if (ends->from == KWR_TWEEN_PRESENT)
        ends->from = kwr_clamp64(present_number(row, part, &desc), allowed.low, allowed.high);

    const int64_t value =
        type == KWR_TYPE_COLOR || type == KWR_TYPE_RGB
            ? kwr_tween_mix_colors((kwr_color)ends->from, (kwr_color)ends->to, share)
            : kwr_clamp64(kwr_tween_mix(ends->from, ends->to, share), allowed.low, allowed.high);
    put_number(row, part, value, &desc);
    if (tween->part == WHOLE_FIELD && KWR_FIELD_PARTS(type) == 2) put_number(row, 1, value, &desc);
    return tween->target->set(engine, tween->moved, &desc);
}

static void step_tween(kwr_engine *engine, kwr_object *object) {
    tween_object *tween = (tween_object *)object;
    if (tween->desc.paused || tween->made_in_step == engine->steps) return;
    kwr_clock_advance(&tween->clock, kwr_step_share(object->owner));
    const kwr_time time = kwr_clock_time(tween->clock);
    if (kwr_tween_time_moving(&tween->desc, time) <= 0 && kwr_exists(engine, tween->moved)) return;

    bool ended = false;
    const kwr_status status = move(engine, tween, kwr_tween_share(&tween->desc, time, &ended));
    if (status == KWR_OK && !ended) return;

    /* A rule between two fields can refuse a value that is in its own range. */
    if (status != KWR_OK && kwr_exists(engine, tween->moved))
        kwr_log(engine, KWR_LOG_WARNING, "a tween has stopped: %s", engine->message);
    kwr_emit(
        engine,
        &(kwr_event){.type = KWR_EVENT_TWEEN_END, .subject = object->id, .other = tween->moved});
    kwr_object_remove(engine, object);
}

/* States. */

static kwr_status check_desc(kwr_engine *engine, const kwr_tween_desc *desc) {
    KWR_CHECK_FIELDS(desc, KWR_TWEEN_FIELDS);
    return KWR_OK;
}

static kwr_status check_ends(kwr_engine *engine, const tween_object *tween) {
    const kwr_type type = (kwr_type)tween->target->rows[tween->row].type;
    const range allowed = range_of(tween);
    if (tween->desc.from != KWR_TWEEN_PRESENT)
        KWR_TRY(
            kwr_check_number(engine, "from", type, tween->desc.from, allowed.low, allowed.high));
    return kwr_check_number(engine, "to", type, tween->desc.to, allowed.low, allowed.high);
}

static void transfer_fields(kwr_io *io, tween_object *tween) {
    KWR_IO_DESC(io, &tween->desc, kwr_tween_desc, KWR_TWEEN_FIELDS, KWR_TWEEN_DESC, check_desc);
    KWR_IO(io, tween->moved);
    KWR_IO(io, tween->row);
    KWR_IO(io, tween->part);
    kwr_io_clock(io, &tween->clock);
    KWR_IO(io, tween->made_in_step);
}

static void save_tween(kwr_io *io, kwr_object *object) {
    tween_object *tween = (tween_object *)object;
    kwr_io_small(io, tween->target->code, UINT8_MAX);
    transfer_fields(io, tween);
}

static void transfer_tween(kwr_io *io, kwr_object *object) {
    tween_object *tween = (tween_object *)object;
    if (!kwr_io_restoring(io)) {
        save_tween(io, object);
        return;
    }

    const kwr_tween_target *target = kwr_tween_target_of(kwr_io_small(io, 0, UINT8_MAX));
    tween->target = target;
    transfer_fields(io, tween);
    const bool has_field = target && tween->row < target->row_count &&
                           can_move(&target->rows[tween->row], tween->part);
    kwr_io_check(io, has_field && check_ends(io->engine, tween) == KWR_OK);
}

#define TWEEN_KIND(function) \
    { \
        .code = KWR_KIND_TWEEN, .phase = KWR_PHASE_TIMERS, .size = sizeof(tween_object), \
        .owners = KWR_KIND_BIT(KWR_KIND_SCENE), .transfer = KWR_TRANSFER(function), \
        .step = step_tween \
    }
static const kwr_kind new_tween_kind = TWEEN_KIND(save_tween);
const kwr_kind kwr_restored_tween_kind = TWEEN_KIND(transfer_tween);

/* The calls. */

static kwr_status read_desc(kwr_engine *engine, tween_object *tween, const kwr_tween_desc *desc) {
    KWR_TRY(kwr_desc_read(engine, &tween->desc, desc, "kwr_tween_desc"));
    KWR_TRY(check_desc(engine, &tween->desc));
    return check_ends(engine, tween);
}

kwr_status kwr_tween_start(kwr_engine *engine, kwr_scene scene, const kwr_tween_target *target,
                           kwr_id object, const char *field, const kwr_tween_desc *desc,
                           kwr_tween *out) {
    if (out) out->id = 0;
    kwr_object *owner = kwr_object_find(engine, scene.id, KWR_KIND_SCENE);
    if (!owner) return KWR_ERR_HANDLE;

    tween_object wanted = {
        .desc = KWR_TWEEN_DESC, .target = target, .moved = object, .made_in_step = engine->steps};
    KWR_TRY(get_desc(engine, &wanted, &(any_desc){0}));
    KWR_TRY(find_field(engine, field, &wanted));
    KWR_TRY(read_desc(engine, &wanted, desc));

    tween_object *tween = kwr_object_create(engine, &new_tween_kind, owner);
    if (!tween) return KWR_ERR_MEMORY;
    wanted.object = tween->object;
    *tween = wanted;
    if (out) out->id = tween->object.id;

    /* One that the listener makes first moves in the next step, and this one must not show its
     * object as it was. A start that the object refuses is only approached. */
    if (tween->desc.from != KWR_TWEEN_PRESENT && !tween->desc.delay && !tween->desc.paused)
        move(engine, tween, 0);
    return KWR_OK;
}

kwr_status kwr_tween_get(kwr_engine *engine, kwr_tween tween, kwr_tween_desc *out) {
    const tween_object *found = kwr_object_find(engine, tween.id, KWR_KIND_TWEEN);
    return found ? kwr_desc_write(engine, out, &found->desc, "kwr_tween_desc") : KWR_ERR_HANDLE;
}

kwr_status kwr_tween_set(kwr_engine *engine, kwr_tween tween, const kwr_tween_desc *desc) {
    tween_object *found = kwr_object_find(engine, tween.id, KWR_KIND_TWEEN);
    if (!found) return KWR_ERR_HANDLE;
    tween_object wanted = *found;
    KWR_TRY(read_desc(engine, &wanted, desc));
    found->desc = wanted.desc;
    return KWR_OK;
}

#include "scene/effects/lines.h"

#include "base/io.h"
#include "scene/art/image.h"
#include "scene/tiles/tile_layer.h"

static const kwr_line_desc plain_line = KWR_LINE_DESC;

kwr_lines_object *kwr_lines_of(const kwr_layer_object *layer) {
    KWR_EACH_CHILD (child, &layer->object)
        if (child->kind->code == KWR_KIND_LINES) return (kwr_lines_object *)child;
    return NULL;
}

const kwr_line_desc *kwr_line_at(const kwr_lines_object *table, int64_t number) {
    bool set = table && number >= 0 && number < table->lines.count;
    return set ? &table->lines.items[number] : &plain_line;
}

bool kwr_layer_takes_affine_lines(const kwr_layer_object *layer) {
    if (layer->object.kind->code == KWR_KIND_TILE_LAYER)
        return ((const kwr_tile_layer *)layer)->shape.orientation == KWR_ORTHOGONAL;
    return layer->object.kind->code == KWR_KIND_IMAGE_LAYER;
}

static kwr_status check_affine(kwr_engine *engine, const kwr_layer_object *layer) {
    if (kwr_layer_takes_affine_lines(layer)) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_ARGUMENT,
                    "only image layers and orthogonal tile layers can have affine lines");
}

static kwr_status check_line(kwr_engine *engine, const kwr_line_desc *line) {
    KWR_CHECK_FIELDS(line, KWR_LINE_FIELDS);
    return KWR_OK;
}

static kwr_status check_columns(kwr_engine *engine, const kwr_columns_desc *desc) {
    KWR_TRY(kwr_check_range(engine, "the count of columns", desc->count, 0, KWR_LAYER_MAX_LINES));
    KWR_CHECK_FIELDS(desc, KWR_COLUMNS_FIELDS);
    for (uint32_t i = 0; i < desc->count; i++)
        KWR_TRY(kwr_check_range(engine, "a column's scroll_y", desc->scroll_y[i],
                                -KWR_COLUMN_MAX_SCROLL, KWR_COLUMN_MAX_SCROLL));
    return KWR_OK;
}

static void transfer(kwr_io *io, kwr_object *object) {
    enum { LINE_BYTES = 50 };
    kwr_lines_object *table = (kwr_lines_object *)object;
    KWR_IO_ARRAY(io, table->lines, LINE_BYTES);
    for (uint32_t i = 0; i < table->lines.count; i++)
        KWR_IO_DESC(io, &table->lines.items[i], kwr_line_desc, KWR_LINE_FIELDS, KWR_LINE_DESC,
                    check_line);

    KWR_IO(io, table->column_width);
    KWR_IO(io, table->column_left);
    KWR_IO_ARRAY(io, table->columns, sizeof(int32_t));
    kwr_io_integers(io, table->columns.items, table->columns.count, sizeof(int32_t));

    kwr_columns_desc columns = {sizeof columns, table->column_width, table->column_left,
                                table->columns.count, table->columns.items};
    kwr_io_check(io, table->lines.count <= KWR_LAYER_MAX_LINES);
    KWR_IO_CHECK(io, check_columns(io->engine, &columns));
}

static void release(kwr_engine *engine, kwr_object *object) {
    kwr_lines_object *table = (kwr_lines_object *)object;
    kwr_free(engine, table->lines.items);
    kwr_free(engine, table->columns.items);
}

extern const kwr_drawing kwr_lines_drawing;

const kwr_kind kwr_lines_kind = {
    .code = KWR_KIND_LINES,
    .size = sizeof(kwr_lines_object),
    .owners = KWR_ANY_LAYER,
    .transfer = KWR_TRANSFER(transfer),
    .release = release,
    .drawing = &kwr_lines_drawing,
};

/* After a change. */
static void settle(kwr_engine *engine, kwr_lines_object *table) {
    kwr_touch(engine, &table->object);
    kwr_touch(engine, table->object.owner);
    if (!table->lines.count && !table->columns.count) kwr_object_discard(engine, &table->object);
}

/* The layer's table, with at least so many lines and room for so many columns. */
static kwr_lines_object *open_table(kwr_engine *engine, kwr_layer_object *layer, uint32_t lines,
                                    uint32_t columns) {
    kwr_lines_object *table = kwr_lines_of(layer);
    if (!table) {
        table = kwr_object_create(engine, &kwr_lines_kind, &layer->object);
        if (!table) return NULL;
        table->column_width = 1;
    }

    if ((lines > table->lines.count &&
         !KWR_RESERVE(engine, table->lines, lines - table->lines.count)) ||
        (columns > table->columns.count &&
         !KWR_RESERVE(engine, table->columns, columns - table->columns.count))) {
        settle(engine, table);
        return NULL;
    }

    while (table->lines.count < lines) table->lines.items[table->lines.count++] = plain_line;
    return table;
}

static kwr_status check_span(kwr_engine *engine, uint32_t first, uint32_t count,
                             const void *lines) {
    if (count && !lines) return kwr_fail(engine, KWR_ERR_ARGUMENT, "no lines were given");
    if ((uint64_t)first + count <= KWR_LAYER_MAX_LINES) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_LIMIT, "%u lines from line %u pass the limit of %d",
                    (unsigned)count, (unsigned)first, KWR_LAYER_MAX_LINES);
}

static kwr_status check_given(kwr_engine *engine, const kwr_layer_object *layer,
                              const kwr_line_desc *given, const kwr_line_desc *before) {
    kwr_line_desc line = plain_line;
    KWR_TRY(kwr_desc_read(engine, &line, given, "kwr_line_desc"));
    if (line.affine) KWR_TRY(check_affine(engine, layer));
    if (line.palette.id != before->palette.id) KWR_TRY(kwr_check_palette(engine, line.palette));
    return check_line(engine, &line);
}

kwr_status kwr_lines_set(kwr_engine *engine, kwr_layer layer, uint32_t first,
                         const kwr_line_desc *lines, uint32_t count) {
    kwr_layer_object *found = kwr_layer_find(engine, layer);
    if (!found) return KWR_ERR_HANDLE;
    KWR_TRY(check_span(engine, first, count, lines));
    if (count == 0) return KWR_OK;

    /* Every line is checked before any is changed. */
    kwr_lines_object *table = kwr_lines_of(found);
    for (uint32_t i = 0; i < count; i++) {
        kwr_status status =
            check_given(engine, found, kwr_desc_at(lines, i), kwr_line_at(table, first + i));
        if (status != KWR_OK)
            return kwr_fail(engine, status, "line %u: %s", (unsigned)(first + i), engine->message);
    }

    table = open_table(engine, found, first + count, 0);
    if (!table) return KWR_ERR_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        table->lines.items[first + i] = plain_line;
        KWR_TRY(kwr_desc_read(engine, &table->lines.items[first + i], kwr_desc_at(lines, i),
                              "kwr_line_desc"));
    }
    settle(engine, table);
    return KWR_OK;
}

kwr_status kwr_lines_get(kwr_engine *engine, kwr_layer layer, uint32_t first, uint32_t count,
                         kwr_line_desc *out) {
    const kwr_layer_object *found = kwr_layer_find(engine, layer);
    if (!found) return KWR_ERR_HANDLE;
    KWR_TRY(check_span(engine, first, count, out));
    const kwr_lines_object *table = kwr_lines_of(found);
    for (uint32_t i = 0; i < count; i++) {
        kwr_line_desc *to = (kwr_line_desc *)(uintptr_t)kwr_desc_at(out, i);
        to->size = out->size;
        KWR_TRY(kwr_desc_write(engine, to, kwr_line_at(table, first + i), "kwr_line_desc"));
    }
    return KWR_OK;
}

kwr_status kwr_lines_clear(kwr_engine *engine, kwr_layer layer) {
    const kwr_layer_object *found = kwr_layer_find(engine, layer);
    if (!found) return KWR_ERR_HANDLE;
    kwr_lines_object *table = kwr_lines_of(found);
    if (!table) return KWR_OK;
    table->lines.count = 0;
    settle(engine, table);
    return KWR_OK;
}

static kwr_status read_floor(kwr_engine *engine, kwr_floor_desc *ours,
                             const kwr_floor_desc *theirs) {
    KWR_TRY(kwr_desc_read(engine, ours, theirs, "kwr_floor_desc"));
    KWR_CHECK_FIELDS(ours, KWR_FLOOR_FIELDS);
    if (!ours->focal_length) ours->focal_length = ours->width * (KWR_ONE / 2);
    return KWR_OK;
}

static void lay_on_floor(kwr_line_desc *line, const kwr_floor_desc *floor, int32_t number) {
    line->affine = true;
    line->start = (kwr_point){0, 0};
    line->step = (kwr_vec){0, 0};
    if (number < floor->horizon) return;

    /* By similar triangles: a line so far below the horizon shows the floor at altitude * focal
     * length / that, with its pixels altitude / that apart. Lines are measured to their middles. */
    kwr_rotation facing = kwr_rotation_of(floor->angle);
    int32_t half_lines_down = 2 * (number - floor->horizon) + 1;
    kwr_fixed spacing = 2 * floor->altitude / half_lines_down;
    kwr_coord distance = (int64_t)floor->altitude * floor->focal_length / half_lines_down >> 15;

    kwr_point step = kwr_rotate((kwr_point){spacing, 0}, facing);
    kwr_point ahead = kwr_rotate((kwr_point){0, -distance}, facing);

    line->step = (kwr_vec){(kwr_fixed)step.x, (kwr_fixed)step.y};
    line->start.x = kwr_clamp64(floor->position.x + ahead.x - step.x * floor->width / 2,
                                -KWR_COORD_MAX, KWR_COORD_MAX);
    line->start.y = kwr_clamp64(floor->position.y + ahead.y - step.y * floor->width / 2,
                                -KWR_COORD_MAX, KWR_COORD_MAX);
}

kwr_status kwr_lines_set_floor(kwr_engine *engine, kwr_layer layer, const kwr_floor_desc *desc) {
    kwr_layer_object *found = kwr_layer_find(engine, layer);
    if (!found) return KWR_ERR_HANDLE;
    kwr_floor_desc floor = KWR_FLOOR_DESC;
    KWR_TRY(check_affine(engine, found));
    KWR_TRY(read_floor(engine, &floor, desc));
    kwr_lines_object *table = open_table(engine, found, (uint32_t)floor.height, 0);
    if (!table) return KWR_ERR_MEMORY;
    for (int32_t i = 0; i < floor.height; i++) lay_on_floor(&table->lines.items[i], &floor, i);
    settle(engine, table);
    return KWR_OK;
}

kwr_status kwr_columns_set(kwr_engine *engine, kwr_layer layer, const kwr_columns_desc *desc) {
    kwr_layer_object *found = kwr_layer_find(engine, layer);
    if (!found) return KWR_ERR_HANDLE;
    kwr_columns_desc ours = KWR_COLUMNS_DESC;
    if (desc) KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_columns_desc"));
    if (ours.count && !ours.scroll_y)
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "no columns were given");
    KWR_TRY(check_columns(engine, &ours));
    if (!ours.count && !kwr_lines_of(found)) return KWR_OK;
    kwr_lines_object *table = open_table(engine, found, 0, ours.count);
    if (!table) return KWR_ERR_MEMORY;
    table->column_width = ours.width;
    table->column_left = ours.left;
    table->columns.count = ours.count;
    for (uint32_t i = 0; i < ours.count; i++) table->columns.items[i] = ours.scroll_y[i];
    settle(engine, table);
    return KWR_OK;
}

/* Where a map's objects lie, and the collision shapes of its tiles. */
#include "scene/map/map.h"

#define ROUND_CORNERS 16U
#define FINE_CORNERS 256U /* For telling what lies inside a round shape. */

kwr_coord kwr_coord_ratio(kwr_coord value, int32_t factor, int32_t divisor) {
    if (factor == 0 || divisor == 0) return 0;
    int64_t limit = 2 * KWR_COORD_MAX / kwr_abs64(factor);
    int64_t whole = kwr_clamp64(value / divisor, -limit, limit) * factor;
    return kwr_clamp64(whole + value % divisor * factor / divisor, -KWR_COORD_MAX, KWR_COORD_MAX);
}

kwr_box kwr_box_unite(kwr_box a, kwr_box b) {
    kwr_coord x = kwr_min64(a.x, b.x), y = kwr_min64(a.y, b.y);
    return (kwr_box){x, y, kwr_max64(a.x + a.width, b.x + b.width) - x,
                     kwr_max64(a.y + a.height, b.y + b.height) - y};
}

static kwr_point project_direction(const kwr_tile_layer_desc *grid, kwr_point by) {
    if (grid->orientation == KWR_ISOMETRIC)
        return (kwr_point){kwr_coord_ratio(by.x - by.y, grid->cell_width, 2 * grid->cell_height),
                           (by.x + by.y) / 2};
    if (grid->orientation == KWR_OBLIQUE)
        return (kwr_point){by.x + kwr_coord_ratio(by.y, grid->skew_x, grid->cell_height),
                           by.y + kwr_coord_ratio(by.x, grid->skew_y, grid->cell_width)};
    return by;
}

/* From the units of objects to pixels. */
static kwr_point project(const kwr_tile_layer_desc *grid, kwr_point point) {
    point = project_direction(grid, point);
    if (grid->orientation == KWR_ISOMETRIC)
        point.x += KWR_PIXELS((int64_t)grid->origin_rows * grid->cell_width / 2);
    return point;
}

static bool has_points(const kwr_map_object *object) {
    return object->shape == KWR_OBJECT_POLYGON || object->shape == KWR_OBJECT_POLYLINE;
}

/* With 4 for `round_corners`, a round shape gives those of its box. */
static uint32_t corner_count(const kwr_map_object *object, uint32_t round_corners) {
    if (has_points(object)) return object->point_count;
    if (object->shape == KWR_OBJECT_POINT) return 1;
    bool round = object->shape == KWR_OBJECT_ELLIPSE || object->shape == KWR_OBJECT_CAPSULE;
    return round ? round_corners : 4;
}

static kwr_point on_ellipse(kwr_point center, kwr_point radius, int64_t angle) {
    kwr_rotation at = kwr_rotation_of((kwr_angle)angle);
    return (kwr_point){center.x + kwr_scale(radius.x, at.cos, KWR_ROTATION_BITS),
                       center.y + kwr_scale(radius.y, at.sin, KWR_ROTATION_BITS)};
}

/* Half of the corners go round each end. */
static kwr_point on_capsule(const kwr_map_object *object, uint32_t index, uint32_t count) {
    kwr_coord radius = kwr_min64(object->width, object->height) / 2;
    uint32_t half = count / 2, end = index / half;
    kwr_point center = {radius, radius};
    if (end == 0) center = (kwr_point){object->width - radius, object->height - radius};
    int64_t start = (int64_t)end * KWR_TURN / 2 - (object->width > object->height) * KWR_TURN / 4;
    return on_ellipse(center, (kwr_point){radius, radius},
                      start + (int64_t)(index % half) * (KWR_TURN / 2) / (half - 1));
}

/* From the object's x, y, before projection and rotation. */
static kwr_point plain_corner(const kwr_map_object *object, uint32_t index, uint32_t count) {
    if (has_points(object)) return object->points[index];
    kwr_point half = {object->width / 2, object->height / 2};
    if (count > 4 && object->shape == KWR_OBJECT_CAPSULE) return on_capsule(object, index, count);
    if (count > 4) return on_ellipse(half, half, (int64_t)index * KWR_TURN / count);
    kwr_point corner = {index == 1 || index == 2 ? object->width : 0,
                        index >= 2 ? object->height : 0};
    kwr_point shift = {0};
    if (object->shape == KWR_OBJECT_TILE) shift = ((const kwr_object_entry *)object)->shift;
    return (kwr_point){corner.x + shift.x - kwr_scale(object->width, object->anchor.x, 16),
                       corner.y + shift.y - kwr_scale(object->height, object->anchor.y, 16)};
}

static kwr_point corner_of(const kwr_map_object *object, uint32_t index, uint32_t count) {
    kwr_point corner = plain_corner(object, index, count);
    bool upright = object->shape == KWR_OBJECT_TILE || object->shape == KWR_OBJECT_TEXT;
    if (object->layer && !upright) corner = project_direction(object->layer->grid, corner);
    if (object->rotation) corner = kwr_rotate(corner, kwr_rotation_of(object->rotation));
    return (kwr_point){object->position.x + corner.x, object->position.y + corner.y};
}

void kwr_map_object_locate(kwr_object_entry *entry) {
    kwr_map_object *object = &entry->data;
    object->position = (kwr_point){object->x, object->y};
    if (object->layer) {
        object->position = project(object->layer->grid, object->position);
        object->position.x += object->layer->look->offset.x;
        object->position.y += object->layer->look->offset.y;
    }
    object->bounds = (kwr_box){object->position.x, object->position.y, 0, 0};
    for (uint32_t i = 0, count = corner_count(object, 4); i < count; i++) {
        kwr_point corner = corner_of(object, i, count);
        kwr_box speck = {corner.x, corner.y, 0, 0};
        object->bounds = i ? kwr_box_unite(object->bounds, speck) : speck;
    }
}

/* A sprite's extent ends at 32,767 pixels and has no sign, so its scale carries the rest. */
static void stretch(kwr_coord length, kwr_fixed *extent, kwr_fixed *scale) {
    *scale = length < 0 ? -KWR_ONE : KWR_ONE;
    for (length = kwr_abs64(length); length > INT32_MAX; length /= 2)
        *scale = kwr_saturate(2 * (int64_t)*scale);
    *extent = (kwr_fixed)kwr_max64(length, 1);
}

kwr_sprite_desc kwr_map_object_sprite(const kwr_map_object *object) {
    const kwr_object_entry *entry = (const kwr_object_entry *)object;
    kwr_point spare = {object->width - entry->picture.x, object->height - entry->picture.y};
    kwr_point shift = {kwr_scale(spare.x, KWR_ONE / 2 - object->anchor.x, 16),
                       kwr_scale(spare.y, KWR_ONE / 2 - object->anchor.y, 16)};
    shift = kwr_rotate(shift, kwr_rotation_of(object->rotation));
    kwr_point offset = object->layer->look->offset;
    kwr_sprite_desc sprite = KWR_SPRITE_DESC;
    sprite.tileset = object->tileset;
    sprite.tile = object->tile;
    sprite.position = (kwr_point){object->position.x - offset.x + shift.x,
                                  object->position.y - offset.y + shift.y};
    sprite.depth = kwr_saturate(-shift.y); /* So that it sorts by the object's own y. */
    sprite.origin = object->anchor;
    stretch(entry->picture.x, &sprite.extent.x, &sprite.scale.x);
    stretch(entry->picture.y, &sprite.extent.y, &sprite.scale.y);
    sprite.rotation = object->rotation;
    sprite.alpha = object->alpha;
    sprite.visible = object->visible;
    sprite.flip_x = object->flips & KWR_FLIP_X;
    sprite.flip_y = object->flips & KWR_FLIP_Y;
    sprite.flip_diagonal = object->flips & KWR_FLIP_DIAGONAL;
    return sprite;
}

/* Whether the edge from a to b crosses the ray that goes right from the origin. */
static bool crosses_ray(kwr_point a, kwr_point b) {
    if ((a.y > 0) == (b.y > 0)) return false;
    bool rises = b.y < a.y;
    int64_t reach = kwr_abs64(a.x) | kwr_abs64(a.y) | kwr_abs64(b.x) | kwr_abs64(b.y);
    int shift = kwr_max(kwr_highest_bit((uint64_t)reach) - 29, 0);
    int64_t cross = (a.x >> shift) * (b.y >> shift) - (a.y >> shift) * (b.x >> shift);
    return rises ? cross < 0 : cross > 0;
}

bool kwr_map_object_contains(const kwr_map_object *object, kwr_point point) {
    kwr_box box = object->bounds;
    if (point.x < box.x || point.x > box.x + box.width || point.y < box.y ||
        point.y > box.y + box.height || object->shape == KWR_OBJECT_POLYLINE)
        return false;
    if (box.width == 0 && box.height == 0) return true;
    uint32_t count = corner_count(object, FINE_CORNERS);
    bool inside = false;
    kwr_point from = {0};
    for (uint32_t i = 0; i <= count; i++) {
        kwr_point to = corner_of(object, i % count, count);
        to = (kwr_point){to.x - point.x, to.y - point.y};
        if (i && crosses_ray(from, to)) inside = !inside;
        from = to;
    }
    return inside;
}

kwr_status kwr_map_object_outline(kwr_engine *engine, const kwr_map_object *object, kwr_point *out,
                                  uint32_t capacity, uint32_t *count) {
    *count = 0;
    if (!object) return kwr_fail(engine, KWR_ERR_ARGUMENT, "object is NULL");
    *count = corner_count(object, ROUND_CORNERS);
    for (uint32_t i = 0; i < *count && i < capacity; i++) out[i] = corner_of(object, i, *count);
    return KWR_OK;
}

/* How a layer draws the tile in one cell. */
typedef struct drawn_tile {
    kwr_cell cell;
    bool hexagonal;
    int32_t scale_x[2], scale_y[2]; /* Each a numerator and a denominator. */
    kwr_point size;                 /* Scaled, but not yet flipped. */
    kwr_point center;               /* In the world. */
} drawn_tile;

static kwr_point scaled(const drawn_tile *drawn, kwr_point point) {
    return (kwr_point){kwr_coord_ratio(point.x, drawn->scale_x[0], drawn->scale_x[1]),
                       kwr_coord_ratio(point.y, drawn->scale_y[0], drawn->scale_y[1])};
}

static drawn_tile fit_tile(const kwr_tile_layer_desc *grid, const kwr_tileset_desc *set,
                           const kwr_tile_desc *tile, kwr_cell cell, kwr_box box) {
    drawn_tile drawn = {.cell = cell, .hexagonal = grid->orientation == KWR_HEXAGONAL};
    int32_t width = set->fit ? grid->cell_width : tile->width;
    int32_t height = set->fit ? grid->cell_height : tile->height;
    int32_t across[2] = {width, tile->width}, down[2] = {height, tile->height};
    bool narrow = (int64_t)width * tile->height < (int64_t)height * tile->width;
    bool even = set->fit == KWR_FIT_ASPECT;
    memcpy(drawn.scale_x, even && !narrow ? down : across, sizeof across);
    memcpy(drawn.scale_y, even && narrow ? across : down, sizeof down);
    drawn.size = scaled(&drawn, (kwr_point){KWR_PIXELS(tile->width), KWR_PIXELS(tile->height)});

    kwr_point offset = scaled(&drawn, (kwr_point){KWR_PIXELS(set->offset_x + tile->offset_x),
                                                  KWR_PIXELS(set->offset_y + tile->offset_y)});
    bool swapped = (cell & KWR_FLIP_DIAGONAL) && !drawn.hexagonal;
    drawn.center.x = box.x + offset.x + KWR_PIXELS(swapped ? height : width) / 2;
    drawn.center.y = box.y + box.height + offset.y - KWR_PIXELS(swapped ? width : height) / 2;
    return drawn;
}

static kwr_point as_drawn(const drawn_tile *drawn, kwr_point point) {
    point = scaled(drawn, point);
    point = (kwr_point){point.x - drawn->size.x / 2, point.y - drawn->size.y / 2};
    bool diagonal = drawn->cell & KWR_FLIP_DIAGONAL;
    if (diagonal && !drawn->hexagonal) point = (kwr_point){point.y, point.x};
    if (drawn->cell & KWR_FLIP_X) point.x = -point.x;
    if (drawn->cell & KWR_FLIP_Y) point.y = -point.y;
    int degrees = (diagonal ? 60 : 0) + (drawn->cell & KWR_TURN_120 ? 120 : 0);
    if (drawn->hexagonal) point = kwr_rotate(point, kwr_rotation_of(KWR_DEGREES(degrees)));
    return (kwr_point){drawn->center.x + point.x, drawn->center.y + point.y};
}

kwr_status kwr_tiles_place_points(kwr_engine *engine, kwr_layer layer, kwr_place place,
                                  kwr_cell cell, kwr_point *points, uint32_t count) {
    kwr_tileset tileset = {0};
    uint32_t id = 0;
    kwr_tile_layer_desc grid = KWR_TILE_LAYER_DESC;
    kwr_tileset_desc set = KWR_TILESET_DESC;
    kwr_tile_desc tile = KWR_TILE_DESC;
    kwr_box box = {0};
    KWR_TRY(kwr_tiles_resolve(engine, layer, cell, &tileset, &id));
    KWR_TRY(kwr_tile_layer_get(engine, layer, &grid));
    KWR_TRY(kwr_tileset_get(engine, tileset, &set));
    KWR_TRY(kwr_tileset_tile(engine, tileset, id, &tile));
    KWR_TRY(kwr_tiles_to_world(engine, layer, place, &box));

    drawn_tile drawn = fit_tile(&grid, &set, &tile, cell, box);
    for (uint32_t i = 0; i < count; i++) points[i] = as_drawn(&drawn, points[i]);
    return KWR_OK;
}

kwr_status kwr_tiles_outline(kwr_engine *engine, kwr_layer layer, kwr_place place, uint32_t shape,
                             kwr_point *out, uint32_t capacity, uint32_t *count) {
    *count = 0;
    kwr_cell cell = 0;
    kwr_tileset tileset = {0};
    uint32_t id = 0;
    KWR_TRY(kwr_tiles_get(engine, layer, place, &cell));
    KWR_TRY(kwr_tiles_resolve(engine, layer, cell, &tileset, &id));
    const kwr_map_tile *data = kwr_tile_data(engine, tileset, id);
    if (!data || shape >= data->shape_count)
        return kwr_fail(engine, KWR_ERR_MISSING, "tile %u has no collision shape %u", (unsigned)id,
                        (unsigned)shape);

    KWR_TRY(kwr_map_object_outline(engine, data->shapes[shape], out, capacity, count));
    return kwr_tiles_place_points(engine, layer, place, cell, out,
                                  *count < capacity ? *count : capacity);
}

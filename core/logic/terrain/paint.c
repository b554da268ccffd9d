/* Painting and erasing, and how terrains with rules pick their tiles. */
#include "logic/terrain/stroke.h"

static kwr_cell pick(const kwr_terrain_object *terrain, kwr_ruling ruling, kwr_place place) {
    kwr_cell variant =
        kwr_brush_pick(&terrain->brush, ruling.piece, kwr_terrain_lot(terrain, place));
    return kwr_flip_cell(variant, (kwr_cell)ruling.flips << KWR_FLIP_SHIFT);
}

/* Where two terrains both have a tile for a cell beside them, the one made first has its way. */
static bool is_free(kwr_engine *engine, const kwr_terrain_object *terrain, kwr_cell cell) {
    if (!cell || cell == terrain->erased) return true;
    for (kwr_object *later = terrain->object.next; (later = kwr_skip_removed(later));
         later = later->next) {
        kwr_terrain_object *other = kwr_object_peek(engine, later->id, KWR_KIND_TERRAIN);
        if (!other || other->layer_id != terrain->layer_id) continue;
        const kwr_brush_tile *member = kwr_brush_tile_of(&other->brush, cell);
        if (member && member->outside) return true;
    }
    return false;
}

/* A variant that still suits is kept unless `anew`, as someone may have chosen it in an editor. */
static kwr_status fit_cell(kwr_stroke *stroke, const kwr_terrain_object *terrain, kwr_place place,
                           bool anew) {
    kwr_cell cell = kwr_terrain_cell(terrain, place);
    const kwr_brush_tile *member = kwr_brush_tile_of(&terrain->brush, cell);
    bool outside = !member || member->outside;
    kwr_ruling ruling = terrain->brush.rulings[outside][kwr_terrain_around(terrain, place)];
    if (ruling.piece == KWR_NO_PIECE)
        return member ? kwr_stroke_put(stroke, terrain->layer, place, terrain->erased) : KWR_OK;
    if (!member && !is_free(stroke->engine, terrain, cell)) return KWR_OK;
    if (member && !anew && !member->ambiguous && member->key == ruling.piece &&
        cell ==
            kwr_flip_cell(member->number | member->flips, (kwr_cell)ruling.flips << KWR_FLIP_SHIFT))
        return KWR_OK;
    return kwr_stroke_put(stroke, terrain->layer, place, pick(terrain, ruling, place));
}

static kwr_status apply(kwr_stroke *stroke, const kwr_terrain_object *terrain, kwr_rect area,
                        kwr_action action) {
    if (terrain->brush.type != KWR_BRUSH_RULES)
        return kwr_wang_apply(stroke, terrain, area, action);
    if (action == KWR_ACTION_FOLLOW) area = kwr_terrain_reach(terrain, area, 1);
    for (kwr_place place = kwr_before(area); kwr_next_place(area, &place);) {
        if (action == KWR_ACTION_REFRESH || action == KWR_ACTION_FOLLOW)
            KWR_TRY(fit_cell(stroke, terrain, place, action == KWR_ACTION_REFRESH));
        else if (kwr_terrain_owns(terrain, place) == (action == KWR_ACTION_ERASE))
            KWR_TRY(kwr_stroke_put(stroke, terrain->layer, place,
                                   action == KWR_ACTION_ERASE
                                       ? terrain->erased
                                       : pick(terrain, terrain->brush.rulings[0][255], place)));
    }
    return KWR_OK;
}

/* The object as a terrain, if it is one that depends on a layer's cells. */
static kwr_terrain_object *follower_of(kwr_engine *engine, const kwr_object *object, kwr_id layer) {
    kwr_terrain_object *terrain = kwr_object_peek(engine, object->id, KWR_KIND_TERRAIN);
    if (!terrain || terrain->layer_id == layer) return terrain;
    for (uint32_t i = 0; i < terrain->joins.count; i++) {
        const kwr_terrain_object *other =
            kwr_object_peek(engine, terrain->joins.items[i].id, KWR_KIND_TERRAIN);
        if (other && other->layer_id == layer)
            return kwr_exists(engine, terrain->layer_id) ? terrain : NULL;
    }
    return NULL;
}

static kwr_status run_stroke(kwr_stroke *stroke, const kwr_terrain_object *terrain, kwr_rect area,
                             kwr_action action) {
    kwr_engine *engine = stroke->engine;
    /* All of the scene's, as following one may ask another what is its own. */
    KWR_EACH_CHILD (child, terrain->object.owner) {
        kwr_terrain_object *other = kwr_object_peek(engine, child->id, KWR_KIND_TERRAIN);
        if (other && kwr_exists(engine, other->layer_id))
            KWR_TRY(kwr_terrain_prepare(engine, other));
    }
    KWR_TRY(apply(stroke, terrain, area, action));
    area = kwr_rect_unite(area, stroke->changed);
    KWR_EACH_CHILD (child, terrain->object.owner) {
        const kwr_terrain_object *other = follower_of(engine, child, terrain->layer_id);
        if (other) KWR_TRY(apply(stroke, other, area, KWR_ACTION_FOLLOW));
    }
    return KWR_OK;
}

static kwr_status find_area(kwr_engine *engine, kwr_terrain handle, const kwr_rect *asked,
                            kwr_terrain_object **terrain, kwr_rect *area) {
    KWR_TRY(kwr_terrain_find(engine, handle, terrain));
    KWR_TRY(kwr_tile_layer_clip(engine, (*terrain)->layer, asked, area));
    if ((int64_t)area->width * area->height <= KWR_PAINT_MAX_CELLS) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_LIMIT,
                    "an area of %dx%d is past the limit of 16 Mi cells for terrains",
                    (int)area->width, (int)area->height);
}

static kwr_status act(kwr_engine *engine, kwr_terrain handle, const kwr_rect *asked,
                      kwr_action action) {
    kwr_terrain_object *terrain = NULL;
    kwr_rect area;
    KWR_TRY(find_area(engine, handle, asked, &terrain, &area));
    if (kwr_rect_empty(area)) return KWR_OK;
    kwr_stroke stroke = kwr_stroke_begin(engine);
    return kwr_stroke_end(&stroke, run_stroke(&stroke, terrain, area, action));
}

kwr_status kwr_terrain_paint(kwr_engine *engine, kwr_terrain terrain, const kwr_rect *area) {
    return act(engine, terrain, area, KWR_ACTION_PAINT);
}

kwr_status kwr_terrain_erase(kwr_engine *engine, kwr_terrain terrain, const kwr_rect *area) {
    return act(engine, terrain, area, KWR_ACTION_ERASE);
}

kwr_status kwr_terrain_refresh(kwr_engine *engine, kwr_terrain terrain, const kwr_rect *area) {
    return act(engine, terrain, area, KWR_ACTION_REFRESH);
}

kwr_status kwr_terrain_uncovered(kwr_engine *engine, kwr_terrain terrain,
                                 uint8_t neighborhoods[256], uint32_t *count) {
    *count = 0;
    kwr_terrain_object *found = NULL;
    KWR_TRY(kwr_terrain_find(engine, terrain, &found));
    const kwr_brush *brush = &found->brush;
    for (unsigned around = 0; around < 256; around++)
        if (!(brush->type == KWR_BRUSH_RULES ? brush->rulings[0][around].exact
                                             : kwr_wang_covers(brush, around)))
            neighborhoods[(*count)++] = (uint8_t)around;
    return KWR_OK;
}

static bool misfits(const kwr_terrain_object *terrain, kwr_place place) {
    if (terrain->brush.type != KWR_BRUSH_RULES) return kwr_wang_misfits(terrain, place);
    return kwr_terrain_owns(terrain, place) &&
           !terrain->brush.rulings[0][kwr_terrain_around(terrain, place)].exact;
}

kwr_status kwr_terrain_misfits(kwr_engine *engine, kwr_terrain terrain, const kwr_rect *area,
                               kwr_place *out, uint32_t capacity, uint32_t *count) {
    *count = 0;
    kwr_terrain_object *found = NULL;
    kwr_rect inside;
    KWR_TRY(find_area(engine, terrain, area, &found, &inside));
    for (kwr_place place = kwr_before(inside); kwr_next_place(inside, &place);) {
        if (!misfits(found, place)) continue;
        if (out && *count < capacity) out[*count] = place;
        ++*count;
    }
    return KWR_OK;
}

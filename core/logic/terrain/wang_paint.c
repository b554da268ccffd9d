/* Painting with Wang colours. The colour of a side or a corner is read from the tiles that share
 * it, so a map drawn in Tiled needs nothing more. */
#include "logic/terrain/stroke.h"

enum { MOST_RINGS = 4 }; /* Of cells that one stroke may change around its area. */

/* A side or a corner of one cell. */
typedef struct feature {
    kwr_place place;
    int direction;
} feature;

/* The same one in each cell that has it, starting with its own. Gives how many. */
static int sharers_of(kwr_lattice lattice, feature own, feature out[4]) {
    int way = own.direction;
    out[0] = own;
    out[1] = (feature){kwr_place_beside(lattice, own.place, way), (way + 4) & 7};
    if (!(way & 1)) return 2;
    out[2] = (feature){kwr_place_beside(lattice, own.place, way - 1), (way + 2) & 7};
    out[3] = (feature){kwr_place_beside(lattice, own.place, way + 1), (way + 6) & 7};
    return 4;
}

/* The colours of a cell's tile. False if that is not in the set. */
static bool read_colors(const kwr_terrain_object *terrain, kwr_place place, kwr_wang_id *out) {
    kwr_cell cell = kwr_terrain_cell(terrain, place);
    const kwr_brush_tile *member = kwr_brush_tile_of(&terrain->brush, cell);
    if (member) *out = kwr_flip_colors(&terrain->brush, member->key, cell);
    return member;
}

static bool is_free(const kwr_terrain_object *terrain, kwr_place place) {
    kwr_cell cell = kwr_terrain_cell(terrain, place);
    return !cell || cell == terrain->erased;
}

static bool is_plain(const kwr_brush *brush, kwr_wang_id colors, uint8_t color) {
    return kwr_directions_with(brush, colors, color) == brush->directions;
}

/* Tiles that were only the nearest disagree with their neighbours, so the sharers vote. A tile of
 * one colour was painted, and outvotes the rest. */
static uint8_t agreed_color(const kwr_terrain_object *terrain, feature own) {
    const kwr_brush *brush = &terrain->brush;
    feature sharers[4];
    uint8_t votes[4], best = brush->ground;
    int weights[4], count = 0, most = 0;
    for (int i = 0, end = sharers_of(terrain->lattice, own, sharers); i < end; i++) {
        kwr_wang_id colors = 0;
        if (!read_colors(terrain, sharers[i].place, &colors)) continue;
        uint8_t color = votes[count] = kwr_color_at(colors, sharers[i].direction);
        weights[count++] = color != brush->ground && is_plain(brush, colors, color) ? 4 : 1;
    }
    for (int i = 0; i < count; i++) {
        int sum = 0;
        for (int j = 0; j < count; j++) sum += votes[j] == votes[i] ? weights[j] : 0;
        if (sum < most || (sum == most && (best == brush->ground ||
                                           (votes[i] != brush->ground && votes[i] > best))))
            continue;
        most = sum;
        best = votes[i];
    }
    return best;
}

static kwr_wang_id agreed_colors(const kwr_terrain_object *terrain, kwr_place place) {
    kwr_wang_id colors = 0;
    for (int way = 0; way < 8; way++)
        if (terrain->brush.directions >> way & 1)
            colors = kwr_with_color(colors, way, agreed_color(terrain, (feature){place, way}));
    return colors;
}

/* How badly a tile suits. Above all it must not change whether its cell is the terrain's. */
static int unlikeness(const kwr_brush *brush, kwr_wang_id tile, kwr_wang_id wanted, bool owned) {
    unsigned own = kwr_directions_with(brush, tile, brush->color);
    int sum = owned == (brush->type == KWR_BRUSH_LINKING ? own != 0 : own == brush->directions)
                  ? 0
                  : 1000;
    for (int way = 0; way < 8; way++) {
        uint8_t got = kwr_color_at(tile, way), asked = kwr_color_at(wanted, way);
        if (got != asked)
            sum += (way & 1 ? 1 : 5) * (2 + (got == brush->color || asked == brush->color));
    }
    return sum;
}

static int64_t likelihood(const kwr_brush *brush, kwr_wang_id tile) {
    int64_t sum = 0;
    for (int way = 0; way < 8; way++) sum += brush->probabilities[kwr_color_at(tile, way)];
    return sum;
}

static kwr_wang_id nearest_colors(const kwr_brush *brush, kwr_wang_id wanted, bool owned) {
    kwr_wang_id best = brush->choices.items[0].key;
    int least = unlikeness(brush, best, wanted, owned);
    for (uint32_t i = 1; i < brush->choices.count; i++) {
        kwr_wang_id tile = brush->choices.items[i].key;
        if (tile == brush->choices.items[i - 1].key) continue;
        int apart = unlikeness(brush, tile, wanted, owned);
        if (apart > least || (apart == least && likelihood(brush, tile) <= likelihood(brush, best)))
            continue;
        least = apart;
        best = tile;
    }
    return best;
}

/* A tile that already has those colours is kept unless `anew`. */
static kwr_status put_colors(kwr_stroke *stroke, const kwr_terrain_object *terrain, kwr_place place,
                             kwr_wang_id wanted, bool owned, bool anew) {
    const kwr_brush *brush = &terrain->brush;
    kwr_wang_id present = 0;
    bool known = read_colors(terrain, place, &present),
         bare = is_plain(brush, wanted, brush->ground);
    if (bare && !owned && !known) return KWR_OK;
    if (bare ? owned : !(known && present == wanted) && !kwr_brush_pick(brush, wanted, 0))
        wanted = nearest_colors(brush, wanted, owned);
    kwr_cell cell = kwr_brush_pick(brush, wanted, kwr_terrain_lot(terrain, place));
    if (known && present == wanted && !(anew && cell)) return KWR_OK;
    return kwr_stroke_put(stroke, terrain->layer, place, cell ? cell : terrain->erased);
}

/* Linking brushes. */

typedef struct linking {
    const kwr_terrain_object *terrain;
    kwr_rect area;
    kwr_action action;
} linking;

static bool will_own(const linking *work, kwr_place place) {
    bool edits = work->action == KWR_ACTION_PAINT || work->action == KWR_ACTION_ERASE;
    return edits && kwr_area_has(work->area, place) ? work->action == KWR_ACTION_PAINT
                                                    : kwr_terrain_owns(work->terrain, place);
}

/* In following another terrain it makes no links between its own cells, which might cover those of
 * another colour. */
static bool is_linked(const linking *work, feature own, bool was_linked) {
    feature sharers[4];
    bool wanted = was_linked || work->action != KWR_ACTION_FOLLOW;
    for (int i = 1, count = sharers_of(work->terrain->lattice, own, sharers); i < count; i++) {
        if (kwr_terrain_borrows(work->terrain, sharers[i].place)) wanted = true;
        else if (!will_own(work, sharers[i].place)) return false;
    }
    return wanted;
}

static kwr_wang_id linked_colors(const linking *work, kwr_place place, bool owned) {
    const kwr_brush *brush = &work->terrain->brush;
    kwr_wang_id colors = kwr_wang_id_of(brush, brush->ground, 0);
    read_colors(work->terrain, place, &colors);
    for (int way = 0; way < 8; way++) {
        if (!(brush->directions >> way & 1)) continue;
        bool was_linked = kwr_color_at(colors, way) == brush->color;
        if (owned && is_linked(work, (feature){place, way}, was_linked))
            colors = kwr_with_color(colors, way, brush->color);
        else if (was_linked) colors = kwr_with_color(colors, way, brush->ground);
    }
    return colors;
}

static kwr_status link_cells(kwr_stroke *stroke, linking work) {
    kwr_rect reach = kwr_terrain_reach(work.terrain, work.area, 1);
    for (kwr_place place = kwr_before(reach); kwr_next_place(reach, &place);) {
        bool owned = will_own(&work, place);
        if (!owned && !kwr_terrain_owns(work.terrain, place)) continue;
        bool anew = work.action == KWR_ACTION_REFRESH && kwr_area_has(work.area, place);
        KWR_TRY(put_colors(stroke, work.terrain, place, linked_colors(&work, place, owned), owned,
                           anew));
    }
    return KWR_OK;
}

/* Spreading brushes. */

typedef struct plan {
    kwr_wang_id colors;
    uint8_t rings[8]; /* From 1 for those of the area itself; 0 for those left alone. */
} plan;

typedef struct spreading {
    const kwr_terrain_object *terrain;
    kwr_rect window;
    plan *plans;
} spreading;

static plan *plan_at(const spreading *work, kwr_place place) {
    kwr_rect window = work->window;
    return &work->plans[(size_t)(place.row - window.y) * (size_t)window.width +
                        (size_t)(place.column - window.x)];
}

static void set_color(const spreading *work, feature own, uint8_t color, int ring) {
    feature sharers[4];
    for (int i = 0, count = sharers_of(work->terrain->lattice, own, sharers); i < count; i++) {
        if (!kwr_area_has(work->window, sharers[i].place)) continue;
        plan *cell = plan_at(work, sharers[i].place);
        cell->colors = kwr_with_color(cell->colors, sharers[i].direction, color);
        cell->rings[sharers[i].direction] = (uint8_t)ring;
    }
}

/* Where no tile has a new colour together with an old one, puts a colour between them. */
static void bridge_colors(const spreading *work, kwr_place place, int ring) {
    const kwr_brush *brush = &work->terrain->brush;
    const plan *cell = plan_at(work, place);
    for (int set = 0; set < 8; set++)
        for (int way = 0; way < 8 && cell->rings[set] == ring; way++) {
            if (cell->rings[way] || !(brush->directions >> way & 1)) continue;
            uint8_t old = kwr_color_at(cell->colors, way);
            uint8_t between =
                brush->towards[kwr_color_at(cell->colors, set) * brush->color_count + old];
            if (between != old) set_color(work, (feature){place, way}, between, ring + 1);
        }
}

static void plan_area(const spreading *work, kwr_rect area, kwr_action action) {
    const kwr_brush *brush = &work->terrain->brush;
    for (kwr_place place = kwr_before(work->window); kwr_next_place(work->window, &place);)
        if (action != KWR_ACTION_PAINT || !kwr_area_has(area, place))
            plan_at(work, place)->colors = agreed_colors(work->terrain, place);
    for (kwr_place place = kwr_before(area); kwr_next_place(area, &place);) {
        unsigned ways =
            action == KWR_ACTION_PAINT
                ? brush->directions
                : kwr_directions_with(brush, plan_at(work, place)->colors, brush->color);
        for (; ways; ways &= ways - 1)
            set_color(work, (feature){place, kwr_lowest_bit(ways)},
                      action == KWR_ACTION_ERASE ? brush->ground : brush->color, 1);
    }
    for (int ring = 1; ring < MOST_RINGS && brush->towards; ring++)
        for (kwr_place place = kwr_before(work->window); kwr_next_place(work->window, &place);)
            bridge_colors(work, place, ring);
}

static kwr_status put_spread(kwr_stroke *stroke, const kwr_terrain_object *terrain, kwr_place place,
                             kwr_wang_id colors, bool anew) {
    return put_colors(stroke, terrain, place, colors,
                      is_plain(&terrain->brush, colors, terrain->brush.color), anew);
}

static kwr_status carry_out(kwr_stroke *stroke, const spreading *work, kwr_rect area,
                            kwr_action action) {
    const kwr_terrain_object *terrain = work->terrain;
    for (kwr_place place = kwr_before(work->window); kwr_next_place(work->window, &place);) {
        const plan *cell = plan_at(work, place);
        bool inside = kwr_area_has(area, place);
        if (!memcmp(cell->rings, (uint8_t[8]){0}, sizeof cell->rings)) continue;
        if ((inside && action == KWR_ACTION_PAINT) || is_free(terrain, place) ||
            read_colors(terrain, place, &(kwr_wang_id){0}))
            KWR_TRY(put_spread(stroke, terrain, place, cell->colors,
                               inside && action == KWR_ACTION_REFRESH));
    }
    return KWR_OK;
}

/* Carries the border on into the cells that another terrain has left. */
static kwr_status fill_gaps(kwr_stroke *stroke, const kwr_terrain_object *terrain, kwr_rect area) {
    area = kwr_terrain_reach(terrain, area, 0);
    for (kwr_place place = kwr_before(area); kwr_next_place(area, &place);) {
        if (!is_free(terrain, place)) continue;
        kwr_wang_id colors = agreed_colors(terrain, place);
        if (kwr_directions_with(&terrain->brush, colors, terrain->brush.color))
            KWR_TRY(put_spread(stroke, terrain, place, colors, false));
    }
    return KWR_OK;
}

kwr_status kwr_wang_apply(kwr_stroke *stroke, const kwr_terrain_object *terrain, kwr_rect area,
                          kwr_action action) {
    if (terrain->brush.type == KWR_BRUSH_LINKING)
        return link_cells(stroke, (linking){terrain, area, action});
    if (action == KWR_ACTION_FOLLOW) return fill_gaps(stroke, terrain, area);
    int32_t rings = terrain->brush.color_count > 2 ? MOST_RINGS : 1;
    spreading work = {terrain, kwr_terrain_reach(terrain, area, rings), NULL};
    work.plans = kwr_alloc(stroke->engine, (size_t)work.window.width * (size_t)work.window.height,
                           sizeof *work.plans);
    if (!work.plans) return KWR_ERR_MEMORY;
    plan_area(&work, area, action);
    kwr_status status = carry_out(stroke, &work, area, action);
    kwr_free(stroke->engine, work.plans);
    return status;
}

bool kwr_wang_covers(const kwr_brush *brush, unsigned neighborhood) {
    unsigned before = (neighborhood << 1 | neighborhood >> 7) & 0xaa,
             after = (neighborhood >> 1 | neighborhood << 7) & 0xaa;
    bool links = brush->type == KWR_BRUSH_LINKING;
    unsigned ways = brush->directions & (links ? neighborhood & (0x55 | (before & after))
                                               : neighborhood | before | after);
    return ways ? kwr_brush_pick(brush, kwr_wang_id_of(brush, brush->color, ways), 0) != 0 : !links;
}

bool kwr_wang_misfits(const kwr_terrain_object *terrain, kwr_place place) {
    kwr_wang_id present = 0;
    if (!read_colors(terrain, place, &present)) return false;
    if (terrain->brush.type == KWR_BRUSH_SPREADING) return present != agreed_colors(terrain, place);
    linking work = {terrain, {0}, KWR_ACTION_REFRESH};
    return kwr_terrain_owns(terrain, place) && present != linked_colors(&work, place, true);
}

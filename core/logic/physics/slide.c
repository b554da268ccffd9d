/* The exact move: go up to the first wall, turn what is left of the move along it, and go on. It
 * never passes a wall, and what is left only gets shorter, so it can neither tunnel nor throw. */
#include "logic/physics/sweep.h"

/* A wall that it already lies against comes first, and then the one that it would sink into first.
 * That is the floor that a box is on, and not the side of the next tile of that floor. */
static bool comes_before(const kwr_wall_hit *a, const kwr_wall_hit *b) {
    return a->at_once != b->at_once ? a->at_once : a->sunk_at < b->sunk_at;
}

static const kwr_wall *first_wall(const kwr_wall_list *walls, const kwr_sweep *sweep, kwr_hull hull,
                                  kwr_point move, kwr_wall_hit *first) {
    kwr_corners box = kwr_hull_box(hull);
    kwr_corners path = kwr_corners_unite(box, kwr_corners_moved(box, move.x, move.y));
    kwr_polar heading = {{0, 0}, 0};
    const kwr_wall *found = NULL;

    for (uint32_t i = 0; i < walls->count; i++) {
        const kwr_wall *wall = &walls->items[i];
        kwr_corners around = kwr_wall_box(wall);
        if (!kwr_corners_overlap(&around, &path)) continue;
        if (wall->type == KWR_WALL_ONE_WAY && wall->normal.y < 0 &&
            sweep->floors == KWR_FLOORS_IGNORE)
            continue;

        kwr_wall_hit hit;
        if (!heading.length) heading = kwr_polar_of(move);
        if (!kwr_wall_sweep(wall, &hull, heading, &hit) || (found && !comes_before(&hit, first)))
            continue;
        *first = hit;
        found = wall;
    }
    return found;
}

static int32_t to_15_bits(int32_t part) {
    enum { DIVISOR = KWR_UNIT >> 15 };
    return (part + (part < 0 ? -DIVISOR : DIVISOR) / 2) / DIVISOR;
}

static const kwr_contact *add_contact(kwr_swept *out, const kwr_wall *wall, kwr_vec normal) {
    kwr_contact *contact = &out->contacts[out->count++];
    *contact = (kwr_contact){to_15_bits(-normal.y), to_15_bits(normal.x), .drawn = wall->drawn,
                             .name = wall->name, .body = wall->body};
    contact->sloped = contact->dx && contact->dy;

    kwr_corners box = kwr_wall_box(wall);
    contact->low = KWR_ON(box.low, !kwr_contact_axis(contact));
    contact->high = KWR_ON(box.high, !kwr_contact_axis(contact));
    return contact;
}

static void start(const kwr_sweep *sweep, kwr_swept *out) {
    out->position = sweep->position;
    out->by_impact = out->wedged = false;
    out->count = 0;
}

bool kwr_cast(const kwr_wall_list *walls, const kwr_sweep *sweep, kwr_swept *out) {
    kwr_point move = {sweep->move.x, sweep->move.y};
    kwr_wall_hit hit;
    const kwr_wall *wall = first_wall(walls, sweep, kwr_sweep_hull(sweep), move, &hit);
    start(sweep, out);
    out->position = kwr_point_plus(out->position, wall ? hit.travel : move);
    if (wall) add_contact(out, wall, hit.normal);
    return wall != NULL;
}

/* Takes out of a move what goes into a surface. It is rounded away from the surface, or a body that
 * slides along would sink in, unit by unit. */
static kwr_point along_surface(kwr_point move, kwr_vec normal) {
    move = kwr_point_minus(move, kwr_times(normal, kwr_along(move, normal) >> KWR_UNIT_BITS));
    int axis = kwr_abs64(normal.x) > kwr_abs64(normal.y) ? KWR_X : KWR_Y;
    while (kwr_along(move, normal) < 0) KWR_ON(move, axis) += KWR_ON(normal, axis) > 0 ? 1 : -1;
    return move;
}

/* With grip, a floor lifts the move and takes nothing from its pace. */
static kwr_point up_floor(kwr_point move, kwr_vec normal) {
    return (kwr_point){move.x, kwr_floor_divide(move.x * normal.x, -normal.y)};
}

static bool was_met_before(const kwr_swept *out, const kwr_contact *latest) {
    for (const kwr_contact *contact = out->contacts; contact < latest; contact++)
        if (contact->dx == latest->dx && contact->dy == latest->dy) return true;
    return false;
}

/* A floor may have ended before the move that it lifted. */
static void come_down(const kwr_wall_list *walls, const kwr_sweep *sweep, kwr_swept *out) {
    kwr_sweep down = *sweep;
    down.position = out->position;
    down.move = (kwr_vec){0, kwr_saturate(sweep->position.y - out->position.y)};
    kwr_swept landed;
    if (down.move.y > 0 && kwr_cast(walls, &down, &landed)) out->position = landed.position;
}

void kwr_slide(const kwr_wall_list *walls, const kwr_sweep *sweep, kwr_swept *out) {
    const kwr_point wanted = {sweep->move.x, sweep->move.y};
    kwr_point rest = wanted, gone = {0, 0};
    kwr_hull hull = kwr_sweep_hull(sweep);
    bool gripping = false;
    start(sweep, out);

    while ((rest.x || rest.y) && out->count < KWR_MOST_CONTACTS && !out->wedged) {
        kwr_wall_hit hit;
        const kwr_wall *wall = first_wall(walls, sweep, kwr_hull_moved(hull, gone), rest, &hit);
        gone = kwr_point_plus(gone, wall ? hit.travel : rest);
        if (!wall) break;

        const kwr_contact *contact = add_contact(out, wall, hit.normal);
        bool grips = kwr_walkable(contact->dx, contact->dy, sweep->grip);
        rest = kwr_point_minus(rest, hit.travel);
        rest = grips ? up_floor(rest, hit.normal) : along_surface(rest, hit.normal);

        /* In a corner each wall turns the move into the other, or back the way it came. */
        bool turned_back = rest.x * wanted.x + rest.y * wanted.y < 0 && !grips;
        bool stuck = hit.distance <= KWR_GRAZE &&
                     (was_met_before(out, contact) || out->count == KWR_MOST_CONTACTS);
        out->wedged = out->count > 1 && (turned_back || stuck || (gripping && !grips));
        gripping |= grips;
    }

    /* Rounding alone must not stir a body that rests in a corner. */
    if (out->count > 1 && kwr_within(gone.x, KWR_GRAZE / 2) && kwr_within(gone.y, KWR_GRAZE / 2))
        return;
    out->position = kwr_point_plus(out->position, gone);
    if (gripping && !out->wedged) come_down(walls, sweep, out);
}

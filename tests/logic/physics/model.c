#include "tests/logic/physics/model.h"

#include <math.h>

enum { X, Y };
#define DT (1.0 / 60)

/* Exact ties come from being put flush against something, which the engine also does exactly. */
static double margin(model *m, double difference) {
    if (difference != 0 && fabs(difference) < 0.004) m->knife_edge = true;
    return difference;
}

static bool exceeds(model *m, double speed, double threshold) {
    if (fabs(speed - threshold) < 0.01) m->knife_edge = true;
    return speed > threshold;
}

static int cell_of(model *m, double at, double size, double (*rounded)(double)) {
    margin(m, at - round(at / size) * size);
    return (int)rounded(at / size);
}

typedef struct trace {
    double from[2], move[2], end[2], line[2];
    const double *extent;
    bool hit[2], sloped, hit_air;
} trace;

static double cross(const double a[2], const double b[2]) { return a[X] * b[Y] - a[Y] * b[X]; }

static bool meets_line(model *m, trace *t, const int at[2]) {
    kwr_cell id = m->cells[at[Y]][at[X]];
    double ends[4], q[2];
    if (!oracle_line_of(id, ends)) return false;
    double line[2] = {(ends[2] - ends[0]) * m->cell, (ends[3] - ends[1]) * m->cell};
    double length = hypot(line[X], line[Y]);
    bool filled = line[X] && line[Y], far_side[2] = {0 > line[Y], line[X] > 0};
    for (int axis = X; axis <= Y; axis++)
        q[axis] = t->from[axis] + t->move[axis] + far_side[axis] * t->extent[axis] -
                  (at[axis] + ends[axis]) * m->cell;
    double depth = margin(m, cross(line, q) / length);
    if (depth <= 0) return false;
    if (margin(m, cross(line, t->move) / length) < 0) return filled;
    double excess = depth - hypot(t->move[X], t->move[Y]);
    if (fabs(excess) < 0.004) m->knife_edge = true;
    if (excess >= 0) return filled || margin(m, cross(line, q) - cross(line, t->move) - 0.5) < 0;
    t->end[X] = t->from[X] + t->move[X] + depth * line[Y] / length;
    t->end[Y] = t->from[Y] + t->move[Y] - depth * line[X] / length;
    memcpy(t->line, line, sizeof line);
    return t->sloped = true;
}

static oracle_body box_at(const double at[2], const double extent[2]) {
    return (oracle_body){at[X], at[Y], extent[X], extent[Y], false};
}

/* Whether a cell that was taken for a block has a side where the box lies against it. */
static bool is_there(const model *m, const trace *t, const int cell[2], int axis, double step) {
    static oracle alone;
    kwr_cell id = m->cells[cell[Y]][cell[X]];
    double line[4], at[2] = {t->end[X], t->from[Y]};
    if (!oracle_line_of(id, line)) return true;
    if (line[0] == line[2] || line[1] == line[3]) return line[axis] == line[2 + axis];
    at[axis] += copysign(0.002, step);
    alone.count = 0;
    oracle_add_cell(&alone, id, cell[X] * m->cell, cell[Y] * m->cell, m->cell);
    return oracle_overlaps(&alone, box_at(at, t->extent), 0.001);
}

static void pass(model *m, trace *t, int axis, double step, bool first) {
    if (step == 0) return;
    double lead = step > 0 ? t->extent[axis] : 0, side = axis == X ? t->from[Y] : t->end[X];
    int entered[2], left[2];
    entered[axis] = cell_of(m, t->end[axis] + lead, m->cell, floor);
    left[axis] = cell_of(m, t->from[axis] + lead, m->cell, floor);
    if (entered[axis] < 0 || entered[axis] >= MODEL_SIDE) return;
    first = first && left[axis] != entered[axis] && left[axis] >= 0 && left[axis] < MODEL_SIDE;
    int end = kwr_min(cell_of(m, side + t->extent[!axis], m->cell, ceil), MODEL_SIDE);
    for (int across = kwr_max(cell_of(m, side, m->cell, floor), 0); across < end; across++) {
        entered[!axis] = left[!axis] = across;
        if (first && meets_line(m, t, left)) return;
        kwr_cell id = m->cells[entered[Y]][entered[X]];
        if (id != 1 && id <= 55) {
            if (!meets_line(m, t, entered)) continue;
            if (t->sloped) return;
        }
        t->hit[axis] = true;
        t->from[axis] = t->end[axis] = (entered[axis] + (step < 0)) * m->cell - lead;
        t->move[axis] = 0;
        t->hit_air |= !is_there(m, t, entered, axis, step);
        return;
    }
}

/* The rules of docs/physics.md, for one trace. */
static bool is_sound(const model *m, const model_body *body, const trace *t, double x, double y) {
    oracle_body from = box_at(body->position, body->extent), to = box_at(t->end, body->extent);
    double across = to.x - from.x, down = to.y - from.y;
    bool backwards = t->sloped ? t->line[Y] && across * x + down * y < -1e-9
                               : across * x < -1e-9 || down * y < -1e-9;
    oracle_body deeper = to, across_first = from, down_first = from;
    deeper.x -= copysign(0.003, t->line[Y]);
    deeper.y += copysign(0.003, t->line[X]);
    across_first.x = to.x;
    down_first.y = to.y;
    bool squeezed = oracle_overlaps(m->walls, across_first, 1e-6) &&
                    oracle_overlaps(m->walls, down_first, 1e-6);
    bool held_by_air = t->sloped && t->line[X] && t->line[Y] &&
                       hypot(across, down) < 0.8 * hypot(x, y) &&
                       !oracle_overlaps(m->walls, deeper, 0.001);
    return !t->hit_air && !held_by_air && !squeezed && !backwards &&
           hypot(across, down) <= hypot(x, y) + 1e-6 && !oracle_overlaps(m->walls, to, 1e-6) &&
           !oracle_crosses(m->walls, from, to) && !oracle_crosses(m->gates, from, to);
}

static trace sweep(model *m, const model_body *body, double x, double y) {
    trace t = {
        .move = {x, y}, .end = {body->position[X], body->position[Y]}, .extent = body->extent};
    int steps = cell_of(m, fmax(fabs(x), fabs(y)) + 0.1, m->cell, ceil);
    for (int i = 0; i < steps && !t.sloped; i++) {
        double step[2] = {t.move[X] / steps, t.move[Y] / steps};
        for (int axis = X; axis <= Y; axis++) {
            t.from[axis] = t.end[axis];
            t.end[axis] += step[axis];
        }
        for (int axis = X; axis <= Y; axis++) pass(m, &t, axis, step[axis], i == 0);
    }
    m->unsound |= !is_sound(m, body, &t, x, y);
    return t;
}

static void move(model *m, model_body *body) {
    double *v = body->velocity;
    v[Y] += m->gravity * body->gravity_factor * DT;
    for (int axis = X; axis <= Y; axis++) {
        double limit = body->limit[axis];
        if (body->acceleration[axis] || !body->friction[axis])
            v[axis] = fmax(-limit, fmin(limit, v[axis] + body->acceleration[axis] * DT));
        else v[axis] = copysign(fmax(fabs(v[axis]) - body->friction[axis] * DT, 0), v[axis]);
        margin(m, v[axis] * DT);
    }
    trace t = sweep(m, body, v[X] * DT, v[Y] * DT);
    memcpy(body->last, body->position, sizeof body->last);
    memcpy(body->position, t.end, sizeof t.end);
    body->standing = false;
    for (int axis = Y; axis >= X; axis--) {
        if (!t.hit[axis]) continue;
        bool bounces = body->bounciness && exceeds(m, fabs(v[axis]), body->min_bounce_speed);
        if (!bounces && axis == Y && v[Y] > 0) body->standing = true;
        v[axis] = bounces ? -v[axis] * body->bounciness : 0;
    }
    if (!t.sloped) return;
    double share = (v[X] * t.line[X] + v[Y] * t.line[Y]) / pow(hypot(t.line[X], t.line[Y]), 2);
    for (int axis = X; axis <= Y; axis++) {
        double along = t.line[axis] * share;
        v[axis] = body->bounciness ? (2 * along - v[axis]) * body->bounciness : along;
    }
    double degrees = atan2(t.line[X], t.line[Y]) * 180 / M_PI;
    if (!body->bounciness && degrees > 44 && degrees < 136) body->standing = true;
}

static bool overlap(model *m, const model_body *a, const double *at_a, const model_body *b,
                    const double *at_b, int axis) {
    return margin(m, at_a[axis] + a->extent[axis] - at_b[axis]) > 0 &&
           margin(m, at_b[axis] + b->extent[axis] - at_a[axis]) > 0;
}

static void push_weak(model *m, model_body *weak, const model_body *strong, int axis, double by) {
    double *v = &weak->velocity[axis], move[2] = {0, 0};
    *v = strong->velocity[axis] - *v * weak->bounciness;
    move[axis] = by;
    if (axis == Y && by < 0 && m->gravity &&
        !exceeds(m, fabs(*v - strong->velocity[Y]), weak->min_bounce_speed)) {
        weak->standing = true;
        move[X] = strong->velocity[X] * DT;
    }
    trace t = sweep(m, weak, move[X], move[Y]);
    weak->position[X] = t.end[X];
    if (axis == Y) weak->position[Y] = t.end[Y];
}

static void push_both(model *m, model_body *first, model_body *second, int axis, double depth) {
    double *v = &first->velocity[axis];
    if (axis == Y && m->gravity && (second->standing || margin(m, *v) > 0)) {
        bool bounces = first->bounciness && exceeds(m, *v, first->min_bounce_speed);
        *v = bounces ? -*v * first->bounciness : 0;
        first->standing |= !bounces;
        first->position[Y] = sweep(m, first, 0, -depth).end[Y];
        return;
    }
    second->velocity[axis] = (*v - second->velocity[axis]) / 2;
    *v = -second->velocity[axis];
    if (axis == X) {
        first->position[X] = cell_of(m, sweep(m, first, -depth / 2, 0).end[X], 1, floor);
        second->position[X] = cell_of(m, sweep(m, second, depth / 2, 0).end[X], 1, ceil);
    } else {
        first->position[Y] = sweep(m, first, second->velocity[X] * DT, -depth / 2).end[Y];
        second->position[Y] = sweep(m, second, 0, depth / 2).end[Y];
    }
}

static void meet(model *m, int i, int j) {
    static const int strengths[] = {0, 1, 2, 4, 8};
    model_body *a = &m->bodies[i], *b = &m->bodies[j];
    if (a->check_against & b->type) m->events = model_add_event(m->events, 2, i, j);
    if (b->check_against & a->type) m->events = model_add_event(m->events, 2, j, i);
    if (!a->collides || !b->collides || strengths[a->collides] + strengths[b->collides] <= 4)
        return;
    int axis = overlap(m, a, a->last, b, b->last, X) ? Y : X;
    if (axis == X && !overlap(m, a, a->last, b, b->last, Y)) return;
    model_body *first = margin(m, a->last[axis] - b->last[axis]) < 0 ? a : b;
    model_body *second = first == a ? b : a, *weak = NULL;
    if (a->collides == KWR_COLLIDES_LITE || b->collides == KWR_COLLIDES_FIXED) weak = a;
    else if (b->collides == KWR_COLLIDES_LITE || a->collides == KWR_COLLIDES_FIXED) weak = b;
    m->unsound |= axis == Y && overlap(m, a, a->last, b, b->last, Y);
    double depth = first->position[axis] + first->extent[axis] - second->position[axis];
    if (weak) push_weak(m, weak, weak == a ? b : a, axis, weak == first ? -depth : depth);
    else push_both(m, first, second, axis, depth);
    m->events = model_add_event(model_add_event(m->events, axis, i, j), axis, j, i);
}

static void meet_earlier(model *m, int i, kwr_rect *areas) {
    const model_body *a = &m->bodies[i];
    areas[i] = (kwr_rect){0};
    if (!a->type && !a->check_against && !a->collides) return;
    int x = cell_of(m, a->position[X], 64, floor), y = cell_of(m, a->position[Y], 64, floor);
    kwr_rect area = {x, y, cell_of(m, a->position[X] + a->extent[X], 64, floor) - x + 1,
                     cell_of(m, a->position[Y] + a->extent[Y], 64, floor) - y + 1};
    bool met[MODEL_BODIES] = {false};
    for (int cell = 0; cell < area.width * area.height; cell++)
        for (int j = 0; j < i; j++) {
            const model_body *b = &m->bodies[j];
            kwr_rect here = {x + cell / area.height, y + cell % area.height, 1, 1};
            if (met[j] || kwr_rect_empty(kwr_rect_intersect(here, areas[j]))) continue;
            met[j] = overlap(m, a, a->position, b, b->position, X) &&
                     overlap(m, a, a->position, b, b->position, Y);
            if (met[j]) meet(m, i, j);
        }
    areas[i] = area;
}

/* Whether a body went into or through a fixed one, as that sees it. */
static bool broke_in(const model_body *body, const model_body *fixed) {
    static oracle alone;
    alone.count = 0;
    oracle_add_box(&alone, 0, 0, fixed->extent[X], fixed->extent[Y]);
    for (int share = 1; share <= 64; share++) {
        double at[2];
        for (int axis = X; axis <= Y; axis++) {
            double from = body->last[axis] - fixed->last[axis];
            at[axis] = from + (body->position[axis] - fixed->position[axis] - from) * share / 64;
        }
        if (oracle_overlaps(&alone, box_at(at, body->extent), 1e-6)) return true;
    }
    return false;
}

static bool began_across(model *m, const model_body *a, const model_body *b) {
    return overlap(m, a, a->last, b, b->last, X) && overlap(m, a, a->last, b, b->last, Y);
}

static void check_fixed_bodies(model *m, bool before_pairs) {
    for (const model_body *a = m->bodies; a < m->bodies + m->body_count; a++)
        for (const model_body *b = m->bodies; b < m->bodies + m->body_count; b++) {
            if (!a->collides || b->collides != KWR_COLLIDES_FIXED) continue;
            if (a->collides == KWR_COLLIDES_FIXED && (a <= b || began_across(m, a, b))) continue;
            bool will_meet = before_pairs && overlap(m, a, a->position, b, b->position, X) &&
                             overlap(m, a, a->position, b, b->position, Y);
            m->unsound |= !will_meet && broke_in(a, b);
        }
}

void model_step(model *m) {
    kwr_rect areas[MODEL_BODIES];
    m->events = 0;
    for (int i = 0; i < m->body_count; i++) move(m, &m->bodies[i]);
    check_fixed_bodies(m, true);
    for (int i = 0; i < m->body_count; i++) meet_earlier(m, i, areas);
    check_fixed_bodies(m, false);

    for (model_body *body = m->bodies; body < m->bodies + m->body_count; body++) {
        body->standing &= m->gravity != 0;
        m->unsound |= oracle_overlaps(m->walls, box_at(body->position, body->extent), 1e-6);
    }
}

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

/* Every slope is one piece of a ramp that is 1 to 3 cells wide or tall, in one of four turns. */
static bool line_of(kwr_cell id, double line[4]) {
    static const uint8_t ramps[4][11] = {{2, 3, 4, 5, 6, 7, 21, 10, 54, 43, 32},
                                         {24, 26, 25, 29, 28, 27, 22, 11, 55, 44, 33},
                                         {13, 14, 15, 16, 17, 18, 8, 19, 30, 41, 52},
                                         {35, 37, 36, 40, 39, 38, 9, 20, 31, 42, 53}};
    static const double pieces[11][3] = {{1, 0, 0}, {2, 0, 0}, {2, 1, 0}, {3, 0, 0},
                                         {3, 1, 0}, {3, 2, 0}, {2, 0, 1}, {2, 1, 1},
                                         {3, 0, 1}, {3, 1, 1}, {3, 2, 1}};
    static const double sides[4][4] = {{0, 0, 1, 0}, {1, 1, 0, 1}, {1, 0, 1, 1}, {0, 1, 0, 0}};
    if (id >= 12 && id <= 45 && id % 11 == 1)
        return memcpy(line, sides[id / 11 - 1], sizeof *sides);
    for (int turn = 0; turn < 4; turn++)
        for (int i = 0; i < 11; i++) {
            if (ramps[turn][i] != id) continue;
            double low = pieces[i][1] / pieces[i][0], high = low + 1 / pieces[i][0];
            double rising[2][4] = {{0, 1 - low, 1, 1 - high}, {low, 1, high, 0}};
            const double *r = rising[(int)pieces[i][2]];
            double turned[4][4] = {{r[0], r[1], r[2], r[3]},
                                   {1 - r[2], r[3], 1 - r[0], r[1]},
                                   {r[2], 1 - r[3], r[0], 1 - r[1]},
                                   {1 - r[0], 1 - r[1], 1 - r[2], 1 - r[3]}};
            return memcpy(line, turned[turn], sizeof *turned);
        }
    return false;
}

typedef struct trace {
    double from[2], move[2], end[2], line[2];
    const double *extent;
    bool hit[2], sloped;
} trace;

static double cross(const double a[2], const double b[2]) { return a[X] * b[Y] - a[Y] * b[X]; }

static bool meets_line(model *m, trace *t, const int at[2]) {
    kwr_cell id = m->cells[at[Y]][at[X]];
    double ends[4], q[2];
    if (!line_of(id, ends)) return false;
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
        return;
    }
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
    if (axis == Y && by < 0 &&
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

void model_step(model *m) {
    kwr_rect areas[MODEL_BODIES];
    m->events = 0;
    for (int i = 0; i < m->body_count; i++) move(m, &m->bodies[i]);
    for (int i = 0; i < m->body_count; i++) meet_earlier(m, i, areas);
}

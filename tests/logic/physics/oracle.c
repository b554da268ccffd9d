#include "tests/logic/physics/oracle.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { X, Y };

/* Every slope is one piece of a ramp that is 1 to 3 cells wide or tall, in one of four turns. */
bool oracle_line_of(unsigned id, double line[4]) {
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

void oracle_add(oracle *walls, const oracle_shape *shape) {
    if (walls->count == ORACLE_SHAPES) abort();
    oracle_shape *added = &walls->shapes[walls->count++];
    memcpy(added->points, shape->points, shape->count * sizeof *shape->points);
    added->count = shape->count;
    added->open = shape->open;
    for (int axis = X; axis <= Y; axis++) {
        added->low[axis] = added->high[axis] = shape->points[0][axis];
        for (int i = 1; i < shape->count; i++) {
            added->low[axis] = fmin(added->low[axis], shape->points[i][axis]);
            added->high[axis] = fmax(added->high[axis], shape->points[i][axis]);
        }
    }
}

void oracle_add_box(oracle *walls, double x, double y, double width, double height) {
    oracle_add(walls,
               &(oracle_shape){{{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}},
                               .count = 4});
}

static double side(const double a[2], const double b[2], const double point[2]) {
    return (b[X] - a[X]) * (point[Y] - a[Y]) - (b[Y] - a[Y]) * (point[X] - a[X]);
}

void oracle_add_cell(oracle *walls, unsigned id, double x, double y, double size) {
    static const double square[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    double line[4];
    if (id == 1 || id > 55) oracle_add_box(walls, x, y, size, size);
    if (!oracle_line_of(id, line) || line[0] == line[2] || line[1] == line[3]) return;

    /* The line's ends, then the corners behind it, clockwise from where it ends. */
    oracle_shape shape = {{{line[0], line[1]}, {line[2], line[3]}}, .count = 2};
    int first = 0;
    while (side(line, line + 2, square[first]) > 1e-9) first++;
    for (int i = first; i < first + 4; i++)
        if (side(line, line + 2, square[i % 4]) > 1e-9)
            memcpy(shape.points[shape.count++], square[i % 4], sizeof *square);
    for (int i = 0; i < shape.count; i++) {
        shape.points[i][X] = x + shape.points[i][X] * size;
        shape.points[i][Y] = y + shape.points[i][Y] * size;
    }
    oracle_add(walls, &shape);
}

static bool segments_cross(const double a[2], const double b[2], const double c[2],
                           const double d[2]) {
    return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
}

static double distance_to(const double a[2], const double b[2], const double point[2]) {
    double x = b[X] - a[X], y = b[Y] - a[Y], square = x * x + y * y;
    double share = square ? ((point[X] - a[X]) * x + (point[Y] - a[Y]) * y) / square : 0;
    share = fmax(0, fmin(1, share));
    return hypot(a[X] + x * share - point[X], a[Y] + y * share - point[Y]);
}

/* Whether an edge comes within `radius` of a box, which is given by its corners in order. */
static bool edge_reaches(const double a[2], const double b[2], double box[4][2], double radius) {
    if (a[X] > box[0][X] && a[X] < box[2][X] && a[Y] > box[0][Y] && a[Y] < box[2][Y]) return true;
    for (int i = 0; i < 4; i++) {
        const double *c = box[i], *d = box[(i + 1) % 4];
        if (segments_cross(a, b, c, d)) return true;
        if (radius > 0 && (distance_to(a, b, c) < radius || distance_to(c, d, a) < radius ||
                           distance_to(c, d, b) < radius))
            return true;
    }
    return false;
}

static bool shape_overlaps(const oracle_shape *shape, double box[4][2], double radius) {
    double middle[2] = {(box[0][X] + box[2][X]) / 2, (box[0][Y] + box[2][Y]) / 2};
    bool inside = false;
    for (int i = 0; i < shape->count - shape->open; i++) {
        const double *a = shape->points[i], *b = shape->points[(i + 1) % shape->count];
        if (edge_reaches(a, b, box, radius)) return true;
        if ((a[Y] > middle[Y]) != (b[Y] > middle[Y]))
            inside ^= a[X] + (b[X] - a[X]) * (middle[Y] - a[Y]) / (b[Y] - a[Y]) > middle[X];
    }
    return inside && !shape->open;
}

bool oracle_overlaps(const oracle *walls, oracle_body body, double depth) {
    double inset = body.round ? fmin(body.width, body.height) / 2 : depth;
    double left = body.x + inset, right = body.x + body.width - inset;
    double top = body.y + inset, bottom = body.y + body.height - inset;
    double box[4][2] = {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
    double spare = fabs(depth);
    for (const oracle_shape *at = walls->shapes; at < walls->shapes + walls->count; at++)
        if (at->low[X] < body.x + body.width + spare && at->high[X] > body.x - spare &&
            at->low[Y] < body.y + body.height + spare && at->high[Y] > body.y - spare &&
            shape_overlaps(at, box, inset - depth))
            return true;
    return false;
}

bool oracle_crosses(const oracle *walls, oracle_body from, oracle_body to) {
    double a[2] = {from.x + from.width / 2, from.y + from.height / 2};
    double b[2] = {to.x + to.width / 2, to.y + to.height / 2};
    for (const oracle_shape *at = walls->shapes; at < walls->shapes + walls->count; at++) {
        if (at->low[X] > fmax(a[X], b[X]) || at->high[X] < fmin(a[X], b[X])) continue;
        for (int i = 0; i < at->count - at->open; i++)
            if (segments_cross(a, b, at->points[i], at->points[(i + 1) % at->count])) return true;
    }
    return false;
}

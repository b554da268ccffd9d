/* Tells in doubles, with none of the engine's code, whether a body is in a wall. */
#ifndef TESTS_PHYSICS_ORACLE_H
#define TESTS_PHYSICS_ORACLE_H

#include <stdbool.h>

enum { ORACLE_POINTS = 128, ORACLE_SHAPES = 256 };

typedef struct oracle_shape {
    double points[ORACLE_POINTS][2];
    int count;
    bool open;
    double low[2], high[2]; /* oracle_add sets these. */
} oracle_shape;

typedef struct oracle {
    oracle_shape shapes[ORACLE_SHAPES];
    int count;
} oracle;

typedef struct oracle_body {
    double x, y, width, height;
    bool round;
} oracle_body;

void oracle_add(oracle *walls, const oracle_shape *shape);
void oracle_add_box(oracle *walls, double x, double y, double width, double height);
/* The solid part of a cell that holds an Impact id, if it has one. */
void oracle_add_cell(oracle *walls, unsigned id, double x, double y, double size);
/* The ends of an Impact id's line, as shares of the cell. False if it has none. */
bool oracle_line_of(unsigned id, double line[4]);

/* Whether it is in a wall by more than `depth`. */
bool oracle_overlaps(const oracle *walls, oracle_body body, double depth);
/* Whether the straight way between the middles of two bodies crosses a wall's edge. */
bool oracle_crosses(const oracle *walls, oracle_body from, oracle_body to);

#endif

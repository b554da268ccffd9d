/* Shortest paths by brute force, in floating point: a graph of all the corners that see each other.
 */
#ifndef TESTS_PATHS_VISIBILITY_H
#define TESTS_PATHS_VISIBILITY_H

#include <stdbool.h>

enum { MAX_CORNERS = 80, MAX_POLYGONS = 40, MAX_NODES = 400 };

typedef struct xy {
    double x, y;
} xy;

typedef struct polygon {
    xy corners[MAX_CORNERS];
    int count;
} polygon;

typedef struct visibility {
    polygon polygons[MAX_POLYGONS];
    int polygon_count;
    double low, high; /* The bounds, on both axes. */
    xy nodes[MAX_NODES];
    int node_count;
    double lengths[MAX_NODES][MAX_NODES];
} visibility;

/* After setting the polygons and the bounds. */
void link_corners(visibility *graph);
bool is_blocked(const visibility *graph, xy point);
/* Whether a line goes no deeper than `slack` into any polygon. */
bool is_visible(const visibility *graph, xy a, xy b, double slack);
/* Whether a corner is nearer than that to a side or to the bounds, without touching. */
bool has_gap_under(const visibility *graph, double width);
/* INFINITY if there is no path. */
double shortest_length(visibility *graph, xy start, xy goal);

#endif

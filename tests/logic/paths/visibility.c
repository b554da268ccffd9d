#include "visibility.h"

#include "tests/support/check.h"

#include <math.h>
#include <stdlib.h>

#define EXACT 1e-7

static double distance_to_side(xy a, xy b, xy point) {
    xy along = {b.x - a.x, b.y - a.y};
    double share = ((point.x - a.x) * along.x + (point.y - a.y) * along.y) /
                   (along.x * along.x + along.y * along.y);
    share = fmin(fmax(share, 0), 1);
    return hypot(a.x + share * along.x - point.x, a.y + share * along.y - point.y);
}

static bool is_inside(const polygon *shape, xy point, double slack) {
    bool inside = false;
    for (int i = 0, j = shape->count - 1; i < shape->count; j = i++) {
        xy a = shape->corners[j], b = shape->corners[i];
        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x))
            inside = !inside;
    }
    for (int i = 0, j = shape->count - 1; inside && i < shape->count; j = i++)
        inside = distance_to_side(shape->corners[j], shape->corners[i], point) > slack;
    return inside;
}

bool is_blocked(const visibility *graph, xy point) {
    for (int i = 0; i < graph->polygon_count; i++)
        if (is_inside(&graph->polygons[i], point, EXACT)) return true;
    return fmin(point.x, point.y) < graph->low || fmax(point.x, point.y) > graph->high;
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Cuts the line where it meets a side, and tries the middle of each piece. */
static bool passes_through(const polygon *shape, xy a, xy b, double slack) {
    double cuts[MAX_CORNERS + 2] = {0, 1};
    int count = 2;
    xy along = {b.x - a.x, b.y - a.y};
    for (int i = 0, j = shape->count - 1; i < shape->count; j = i++) {
        xy c = shape->corners[j], side = {shape->corners[i].x - c.x, shape->corners[i].y - c.y};
        double cross = along.x * side.y - along.y * side.x;
        if (cross == 0) continue;
        double on_side = ((c.x - a.x) * along.y - (c.y - a.y) * along.x) / cross;
        if (on_side < -EXACT || on_side > 1 + EXACT) continue;
        double on_line = ((c.x - a.x) * side.y - (c.y - a.y) * side.x) / cross;
        if (on_line > -EXACT && on_line < 1 + EXACT) cuts[count++] = on_line;
    }
    if (count == 2) return false;
    qsort(cuts, count, sizeof *cuts, by_value);
    for (int i = 1; i < count; i++) {
        double middle = (cuts[i - 1] + cuts[i]) / 2;
        if (is_inside(shape, (xy){a.x + middle * along.x, a.y + middle * along.y}, slack))
            return true;
    }
    return false;
}

bool is_visible(const visibility *graph, xy a, xy b, double slack) {
    for (int i = 0; i < graph->polygon_count; i++)
        if (passes_through(&graph->polygons[i], a, b, slack)) return false;
    return true;
}

static void link_node(visibility *graph, int node, xy at) {
    graph->nodes[node] = at;
    for (int other = 0; other <= node; other++) {
        xy to = graph->nodes[other];
        graph->lengths[node][other] = graph->lengths[other][node] =
            is_visible(graph, at, to, EXACT) ? hypot(at.x - to.x, at.y - to.y) : INFINITY;
    }
}

void link_corners(visibility *graph) {
    graph->node_count = 0;
    for (int i = 0; i < graph->polygon_count; i++)
        for (int j = 0; j < graph->polygons[i].count; j++) {
            CHECK(graph->node_count + 2 < MAX_NODES);
            xy corner = graph->polygons[i].corners[j];
            if (!is_blocked(graph, corner)) link_node(graph, graph->node_count++, corner);
        }
}

bool has_gap_under(const visibility *graph, double width) {
    for (const xy *node = graph->nodes; node < graph->nodes + graph->node_count; node++) {
        if (fmin(node->x, node->y) < graph->low + width ||
            fmax(node->x, node->y) > graph->high - width)
            return true;
        for (const polygon *shape = graph->polygons; shape < graph->polygons + graph->polygon_count;
             shape++)
            for (int i = 0, j = shape->count - 1; i < shape->count; j = i++) {
                double gap = distance_to_side(shape->corners[j], shape->corners[i], *node);
                if (gap > EXACT && gap < width) return true;
            }
    }
    return false;
}

double shortest_length(visibility *graph, xy start, xy goal) {
    int first = graph->node_count, last = first + 1;
    link_node(graph, first, start);
    link_node(graph, last, goal);
    double best[MAX_NODES];
    bool done[MAX_NODES] = {false};
    for (int i = 0; i <= last; i++) best[i] = graph->lengths[first][i];
    for (;;) {
        int next = last;
        for (int i = 0; i < last; i++)
            if (!done[i] && best[i] < best[next]) next = i;
        if (next == last) return best[next];
        done[next] = true;
        for (int i = 0; i <= last; i++)
            best[i] = fmin(best[i], best[next] + graph->lengths[next][i]);
    }
}

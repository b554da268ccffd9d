/* A* over a floor's corners. The corners that one sees are found when it is reached, by following
 * cones of sight from triangle to triangle, and only in the directions that keep the path taut. */
#include "logic/paths/navmesh.h"

typedef struct search {
    kwr_floor *floor;
    kwr_corner *corners;
    kwr_vertex goal;
    uint32_t heap_count;
    uint32_t root; /* The corner that is looking. */
} search;

static int64_t priority(const search *work, uint32_t corner) {
    return work->corners[corner].walked + work->corners[corner].estimate;
}

static void put_in_heap(search *work, uint32_t place, uint32_t corner) {
    work->floor->heap[place] = corner;
    work->corners[corner].heap_place = place;
}

static void sift_up(search *work, uint32_t place, uint32_t corner) {
    const uint32_t *heap = work->floor->heap;
    for (int64_t own = priority(work, corner); place && priority(work, heap[(place - 1) / 2]) > own;
         place = (place - 1) / 2)
        put_in_heap(work, place, heap[(place - 1) / 2]);
    put_in_heap(work, place, corner);
}

static uint32_t take_best(search *work) {
    const uint32_t *heap = work->floor->heap;
    uint32_t best = heap[0], count = --work->heap_count, place = 0;
    for (uint32_t child = 1; child < count; place = child, child = 2 * place + 1) {
        child += child + 1 < count && priority(work, heap[child + 1]) < priority(work, heap[child]);
        put_in_heap(work, place, heap[child]);
    }
    if (count) sift_up(work, place, heap[count]);
    work->corners[best].heap_place = KWR_NO_EDGE;
    return best;
}

/* Whether a distance is sure to be `limit` or more, which spares a square root. */
static bool at_least(kwr_vertex a, kwr_vertex b, int64_t limit) {
    int64_t units = (limit >> KWR_VERTEX_SHIFT) + 1;
    return limit <= 0 || (units <= INT32_MAX && kwr_squared_distance(a, b) >= units * units);
}

static void reach(search *work, uint32_t index) {
    kwr_corner *corner = &work->corners[index];
    const kwr_corner *root = &work->corners[work->root];
    if (corner->search != work->floor->search) {
        corner->search = work->floor->search;
        corner->heap_place = KWR_NO_EDGE;
        corner->walked = INT64_MAX;
        corner->estimate = kwr_vertex_distance(corner->at, work->goal);
    }
    if (at_least(root->at, corner->at, corner->walked - root->walked)) return;
    int64_t walked = root->walked + kwr_vertex_distance(root->at, corner->at);
    if (walked >= corner->walked) return;
    corner->walked = walked;
    corner->parent = work->root;
    sift_up(work, corner->heap_place == KWR_NO_EDGE ? work->heap_count++ : corner->heap_place,
            index);
}

/* A path that runs head on into a corner, with a wall to either side, cannot be taut around it. */
KWR_INLINE void see_corner(search *work, kwr_vertex eye, uint32_t index) {
    if (index == KWR_NO_EDGE) return;
    const kwr_corner *corner = &work->corners[index];
    if (!kwr_opposite(kwr_orient(eye, corner->at, corner->before),
                      kwr_orient(eye, corner->at, corner->after)) &&
        !kwr_same_vertex(eye, corner->at))
        reach(work, index);
}

static bool in_cone(const kwr_cone *cone, kwr_vertex direction) {
    return kwr_cross(cone->right, direction) >= 0 && kwr_cross(direction, cone->left) >= 0;
}

/* A cone includes its sides, but never narrows to a line, so it cannot slip between obstacles that
 * touch. */
static void look_through(search *work, kwr_cone cone) {
    const kwr_floor_view *views = work->floor->views;
    kwr_cone *stack = work->floor->cones, *top = stack;
    kwr_vertex eye = work->corners[work->root].at;
    for (;;) {
        const kwr_floor_view *view = &views[cone.edge];
        if (view->holds_goal && in_cone(&cone, kwr_vertex_minus(work->goal, eye)))
            reach(work, KWR_GOAL_CORNER);
        kwr_vertex apex = kwr_vertex_minus(view->apex, eye);
        int64_t right = kwr_cross(cone.right, apex), left = kwr_cross(apex, cone.left);
        if (right >= 0 && left >= 0) see_corner(work, eye, view->corner);
        if (right > 0 && left > 0) {
            if (view->left != KWR_NO_EDGE) *top++ = (kwr_cone){apex, cone.left, view->left};
            cone.left = apex;
        }
        cone.edge = right > 0 ? view->right : view->left;
        if (cone.edge != KWR_NO_EDGE) continue;
        if (top == stack) return;
        cone = *--top;
    }
}

/* The view of an edge's own triangle, from across that edge. */
static kwr_floor_view *view_across(const kwr_floor *floor, uint32_t edge) {
    return &floor->views[floor->mesh.edges[edge].twin];
}

static kwr_cone cone_to(const search *work, uint32_t edge) {
    kwr_vertex eye = work->corners[work->root].at;
    return (kwr_cone){kwr_vertex_minus(kwr_edge_start(&work->floor->mesh, edge), eye),
                      kwr_vertex_minus(kwr_edge_end(&work->floor->mesh, edge), eye), edge};
}

/* For a cone whose edge belongs to a triangle that the eye is in. */
static void look_from_inside(search *work, kwr_cone cone) {
    const kwr_floor *floor = work->floor;
    kwr_vertex eye = work->corners[work->root].at;
    if (view_across(floor, cone.edge)->holds_goal) reach(work, KWR_GOAL_CORNER);
    see_corner(work, eye, view_across(floor, kwr_next_edge(cone.edge))->corner);
    see_corner(work, eye, view_across(floor, kwr_prior_edge(cone.edge))->corner);
    if (!kwr_is_wall(floor, cone.edge)) look_through(work, cone);
}

/* Sweeps from the wall that the path wraps towards, up to straight ahead. */
static void look_around_corner(search *work) {
    const kwr_half_edge *edges = work->floor->mesh.edges;
    const kwr_corner *corner = &work->corners[work->root];
    kwr_vertex from = work->corners[corner->parent].at, ahead = kwr_vertex_minus(corner->at, from);
    bool wraps_right =
        kwr_orient(from, corner->at, corner->before) + kwr_orient(from, corner->at, corner->after) <
        0;
    for (uint32_t spoke = wraps_right ? corner->wall_out : kwr_next_edge(corner->wall_in);;) {
        kwr_cone cone = cone_to(work, kwr_next_edge(spoke));
        int64_t right = kwr_cross(cone.right, ahead), left = kwr_cross(ahead, cone.left);
        if (right > 0 && left > 0) *(wraps_right ? &cone.left : &cone.right) = ahead;
        look_from_inside(work, cone);
        if ((wraps_right ? left : right) >= 0) return;
        spoke = wraps_right ? edges[kwr_prior_edge(spoke)].twin : kwr_next_edge(edges[spoke].twin);
    }
}

static void look_around_start(search *work, uint32_t triangle_count) {
    for (uint32_t i = 0; i < 3 * triangle_count; i++) {
        kwr_cone cone = cone_to(work, 3 * work->floor->start_triangles[i / 3] + i % 3);
        if (kwr_cross(cone.right, cone.left) > 0) look_from_inside(work, cone);
    }
}

static void mark_goal(kwr_floor *floor, uint32_t triangle_count, bool marked) {
    for (uint32_t i = 0; i < 3 * triangle_count; i++)
        view_across(floor, 3 * floor->goal_triangles[i / 3] + i % 3)->holds_goal = marked;
}

static bool connected(const kwr_floor *floor, uint32_t start_count, uint32_t goal_count) {
    for (uint32_t i = 0; i < start_count; i++)
        for (uint32_t j = 0; j < goal_count; j++)
            if (floor->regions[floor->start_triangles[i]] ==
                floor->regions[floor->goal_triangles[j]])
                return true;
    return false;
}

static void turn_path_forwards(kwr_corner *corners) {
    uint32_t next = KWR_GOAL_CORNER;
    for (uint32_t at = corners[next].parent, prior; at != KWR_START_CORNER; at = prior) {
        prior = corners[at].parent;
        if (!kwr_orient(corners[prior].at, corners[at].at, corners[next].at)) continue;
        corners[at].parent = next;
        next = at;
    }
    corners[KWR_START_CORNER].parent = next;
}

bool kwr_floor_search(kwr_floor *floor, kwr_vertex start, kwr_vertex goal) {
    uint32_t start_count = kwr_floor_locate(floor, start, floor->start_triangles);
    uint32_t goal_count = kwr_floor_locate(floor, goal, floor->goal_triangles);
    if (!connected(floor, start_count, goal_count)) return false;
    search work = {floor, floor->corners.items, goal, 0, KWR_START_CORNER};
    if (!++floor->search) {
        for (uint32_t i = 0; i < floor->corners.count; i++) work.corners[i].search = 0;
        floor->search = 1;
    }
    work.corners[KWR_START_CORNER].at = start;
    work.corners[KWR_GOAL_CORNER].at = goal;
    mark_goal(floor, goal_count, true);
    look_around_start(&work, start_count);
    while (work.heap_count && (work.root = take_best(&work)) != KWR_GOAL_CORNER)
        look_around_corner(&work);
    mark_goal(floor, goal_count, false);
    if (work.root == KWR_GOAL_CORNER) turn_path_forwards(work.corners);
    return work.root == KWR_GOAL_CORNER;
}

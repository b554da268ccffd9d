/* A* over the corners of a navigation mesh. The corners that one sees are found when it is reached,
 * by following cones of sight from triangle to triangle, and only in the directions that keep the
 * path taut. */
#include "logic/paths/navmesh.h"

#define NOT_IN_HEAP UINT32_MAX

typedef struct search {
    kwr_navmesh *navmesh;
    kwr_nav_corner **heap;
    uint32_t heap_count;
    kwr_vertex goal;
    kwr_nav_corner *root; /* The corner that is looking. */
} search;

static int64_t priority(const kwr_nav_corner *corner) { return corner->walked + corner->estimate; }

static void put_in_heap(search *work, uint32_t place, kwr_nav_corner *corner) {
    work->heap[place] = corner;
    corner->heap_place = place;
}

static void sift_up(search *work, uint32_t place, kwr_nav_corner *corner) {
    for (int64_t own = priority(corner); place && priority(work->heap[(place - 1) / 2]) > own;
         place = (place - 1) / 2)
        put_in_heap(work, place, work->heap[(place - 1) / 2]);
    put_in_heap(work, place, corner);
}

/* The hole sinks to a leaf, and the last one rises from there, which takes fewer comparisons. */
static kwr_nav_corner *take_best(search *work) {
    kwr_nav_corner **heap = work->heap, *best = heap[0];
    uint32_t count = --work->heap_count, place = 0;
    for (uint32_t child = 1; child < count; place = child, child = 2 * place + 1) {
        child += child + 1 < count && priority(heap[child + 1]) < priority(heap[child]);
        put_in_heap(work, place, heap[child]);
    }
    if (count) sift_up(work, place, heap[count]);
    best->heap_place = NOT_IN_HEAP;
    return best;
}

/* Whether a distance is sure to be `limit` or more, which spares a square root. */
static bool at_least(kwr_vertex a, kwr_vertex b, int64_t limit) {
    int64_t units = (limit >> KWR_VERTEX_SHIFT) + 1;
    return limit <= 0 || (units <= INT32_MAX && kwr_squared_distance(a, b) >= units * units);
}

static void reach(search *work, kwr_nav_corner *corner) {
    const kwr_nav_corner *root = work->root;
    if (corner->search != work->navmesh->search) {
        corner->search = work->navmesh->search;
        corner->heap_place = NOT_IN_HEAP;
        corner->walked = INT64_MAX;
        corner->estimate = kwr_vertex_distance(corner->at, work->goal);
    }

    if (at_least(root->at, corner->at, corner->walked - root->walked)) return;
    int64_t walked = root->walked + kwr_vertex_distance(root->at, corner->at);
    if (walked >= corner->walked) return;
    corner->walked = walked;
    corner->parent = work->root;
    sift_up(work, corner->heap_place == NOT_IN_HEAP ? work->heap_count++ : corner->heap_place,
            corner);
}

/* A path that runs head on into a corner, with a wall to either side, cannot be taut around it. */
KWR_INLINE void see_corner(search *work, kwr_vertex eye, kwr_nav_corner *corner) {
    if (corner &&
        !kwr_opposite(kwr_orient(eye, corner->at, corner->before),
                      kwr_orient(eye, corner->at, corner->after)) &&
        !kwr_same_vertex(eye, corner->at))
        reach(work, corner);
}

static bool in_cone(const kwr_cone *cone, kwr_vertex direction) {
    return kwr_cross(cone->right, direction) >= 0 && kwr_cross(direction, cone->left) >= 0;
}

/* A cone includes its sides, but never narrows to a line, so it cannot slip between obstacles that
 * touch. */
static void look_through(search *work, kwr_cone cone) {
    kwr_cone *stack = work->navmesh->cones.items, *top = stack;
    kwr_vertex eye = work->root->at;
    for (;;) {
        const kwr_nav_edge *edge = cone.edge;
        if (edge->holds_goal && in_cone(&cone, kwr_vertex_minus(work->goal, eye)))
            reach(work, &work->navmesh->goal);

        /* An apex within the cone splits it, and the left half waits. */
        kwr_vertex apex = kwr_vertex_minus(edge->apex, eye);
        int64_t right = kwr_cross(cone.right, apex), left = kwr_cross(apex, cone.left);
        if (right >= 0 && left >= 0) see_corner(work, eye, edge->corner);
        if (right > 0 && left > 0) {
            if (edge->left) *top++ = (kwr_cone){apex, cone.left, edge->left};
            cone.left = apex;
        }

        cone.edge = right > 0 ? edge->right : edge->left;
        if (cone.edge) continue;
        if (top == stack) return;
        cone = *--top;
    }
}

static kwr_cone cone_to(const search *work, kwr_nav_edge *edge) {
    kwr_vertex eye = work->root->at;
    return (kwr_cone){kwr_vertex_minus(kwr_nav_start(edge), eye),
                      kwr_vertex_minus(kwr_nav_end(edge), eye), edge};
}

/* For a cone that goes out through an edge of a triangle that the eye is in. */
static void look_from_inside(search *work, kwr_cone cone) {
    if (cone.edge->holds_goal) reach(work, &work->navmesh->goal);
    see_corner(work, work->root->at, kwr_nav_next(cone.edge)->corner);
    see_corner(work, work->root->at, kwr_nav_prior(cone.edge)->corner);
    cone.edge = kwr_nav_twin(cone.edge);
    if (cone.edge) look_through(work, cone);
}

/* Sweeps from the wall that the path wraps towards, up to straight ahead. */
static void look_around_corner(search *work) {
    const kwr_nav_corner *corner = work->root;
    kwr_vertex from = corner->parent->at, ahead = kwr_vertex_minus(corner->at, from);
    bool wraps_right =
        kwr_orient(from, corner->at, corner->before) + kwr_orient(from, corner->at, corner->after) <
        0;

    for (kwr_nav_edge *spoke = wraps_right ? corner->wall_out : kwr_nav_next(corner->wall_in);;) {
        kwr_cone cone = cone_to(work, kwr_nav_next(spoke));
        int64_t right = kwr_cross(cone.right, ahead), left = kwr_cross(ahead, cone.left);
        if (right > 0 && left > 0) *(wraps_right ? &cone.left : &cone.right) = ahead;
        look_from_inside(work, cone);
        if ((wraps_right ? left : right) >= 0) return;
        spoke =
            wraps_right ? kwr_nav_twin(kwr_nav_prior(spoke)) : kwr_nav_next(kwr_nav_twin(spoke));
    }
}

static void look_around_start(search *work, uint32_t triangle_count) {
    for (uint32_t i = 0; i < 3 * triangle_count; i++) {
        kwr_cone cone = cone_to(work, work->navmesh->start_triangles.items[i / 3].triangle + i % 3);
        if (kwr_cross(cone.right, cone.left) > 0) look_from_inside(work, cone);
    }
}

static void mark_goal(const kwr_navmesh *navmesh, uint32_t triangle_count, bool marked) {
    for (uint32_t i = 0; i < 3 * triangle_count; i++)
        navmesh->goal_triangles.items[i / 3].triangle[i % 3].holds_goal = marked;
}

static bool connected(const kwr_navmesh *navmesh, uint32_t start_count, uint32_t goal_count) {
    for (uint32_t i = 0; i < start_count; i++)
        for (uint32_t j = 0; j < goal_count; j++)
            if (navmesh->start_triangles.items[i].region == navmesh->goal_triangles.items[j].region)
                return true;
    return false;
}

/* Where a wall crosses the border of a sector, rounding may have bent it by a unit or two. */
static bool is_turn(const kwr_navmesh *navmesh, kwr_vertex from, kwr_vertex at, kwr_vertex to) {
    enum { ROUNDING = 2 };
    int64_t area = kwr_abs64(kwr_orient(from, at, to));
    if (!kwr_navmesh_on_border(navmesh, at)) return area != 0;
    return area > ROUNDING * (kwr_vertex_distance(from, to) >> KWR_VERTEX_SHIFT);
}

static void turn_path_forwards(kwr_navmesh *navmesh) {
    kwr_nav_corner *next = &navmesh->goal;
    for (kwr_nav_corner *at = next->parent, *prior; at != &navmesh->start; at = prior) {
        prior = at->parent;
        if (!is_turn(navmesh, prior->at, at->at, next->at)) continue;
        at->parent = next;
        next = at;
    }
    navmesh->start.parent = next;
}

/* Corners are known to be untouched by their number, until the numbers run out. */
static void count_search(kwr_navmesh *navmesh) {
    if (++navmesh->search) return;
    for (uint32_t i = 0; i < kwr_sector_count(navmesh); i++)
        for (uint32_t j = 0; j < navmesh->sectors[i].corners.count; j++)
            navmesh->sectors[i].corners.items[j].search = 0;
    navmesh->search = 1;
}

bool kwr_navmesh_search(kwr_navmesh *navmesh, kwr_vertex start, kwr_vertex goal) {
    uint32_t start_count = kwr_navmesh_locate(navmesh, start, navmesh->start_triangles.items);
    uint32_t goal_count = kwr_navmesh_locate(navmesh, goal, navmesh->goal_triangles.items);
    if (!connected(navmesh, start_count, goal_count)) return false;
    count_search(navmesh);
    navmesh->start = (kwr_nav_corner){.at = start};
    navmesh->goal = (kwr_nav_corner){.at = goal};

    search work = {navmesh, navmesh->heap.items, 0, goal, &navmesh->start};
    mark_goal(navmesh, goal_count, true);
    look_around_start(&work, start_count);
    while (work.heap_count && (work.root = take_best(&work)) != &navmesh->goal)
        look_around_corner(&work);
    mark_goal(navmesh, goal_count, false);

    if (work.root == &navmesh->goal) turn_path_forwards(navmesh);
    return work.root == &navmesh->goal;
}

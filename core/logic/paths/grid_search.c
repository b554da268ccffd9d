/* The queue is a ring of buckets, each a narrow range of cost plus estimate. A bucket is not
 * sorted: a cell that is improved is visited again, and the search ends only with the goal's
 * bucket, so the answer is exact. Taking the newest cell first follows one of many equal paths to
 * its end. */
#include "logic/paths/grid_search.h"

enum {
    BUCKETS = KWR_BUCKETS,
    LONGEST_JUMP = 2 * 63, /* Keeps a jump within the ring, and within a budget. */
    GOAL_REACH = 1 << 24,  /* A goal farther out of the area is moved in, against overflow. */
    BATCH = 16,
    NEAR_SCAN = 8,
    NO_CELL = 0, /* Part of the margin. */
    NO_ARRIVAL = 8,
    WAITING = 16 /* Added to an arrival. */
};

static void forget_costs(kwr_grid_search *search) {
    for (uint32_t i = 0; i < search->grid->cell_count; i++) search->costs[i] = KWR_NEVER;
    search->base = KWR_NEVER;
}

kwr_status kwr_grid_search_open(kwr_engine *engine, kwr_grid_search *search,
                                const kwr_cost_grid *grid) {
    search->grid = grid;
    search->costs = kwr_resize(engine, NULL, grid->cell_count, sizeof *search->costs);
    search->nodes = kwr_resize(engine, NULL, grid->cell_count + 8 * BATCH, sizeof *search->nodes);
    search->arrivals = kwr_alloc(engine, grid->cell_count, 1);
    if (!search->costs || !search->nodes || !search->arrivals) return KWR_ERR_MEMORY;
    forget_costs(search);
    return KWR_OK;
}

void kwr_grid_search_free(kwr_engine *engine, kwr_grid_search *search) {
    kwr_free(engine, search->costs);
    kwr_free(engine, search->nodes);
    kwr_free(engine, search->arrivals);
}

static void empty_queue(kwr_grid_search *search) {
    memset(search->buckets, 0, sizeof search->buckets);
    search->queued = search->issued = search->returned = 0;
}

/* Some of the first bucket's cells, but for those that have been visited on a cheaper way. With
 * several in hand, the CPU can wait for all their memory at once. */
KWR_INLINE uint32_t take_batch(kwr_grid_search *search, uint32_t cells[BATCH]) {
    while (!search->buckets[search->bucket % BUCKETS]) search->bucket++;
    kwr_queue_node *nodes = search->nodes;
    uint8_t *arrivals = search->arrivals;
    uint32_t first = search->buckets[search->bucket % BUCKETS], last = first, count = 0, taken = 0;

    for (uint32_t at = first; at && count < BATCH; at = nodes[at].next, taken++) {
        uint32_t cell = cells[count] = nodes[at].cell;
        count += arrivals[cell] / WAITING;
        arrivals[cell] %= WAITING;
        last = at;
    }

    /* The nodes that were read go back among the spares in one piece. */
    search->queued -= taken;
    search->buckets[search->bucket % BUCKETS] = nodes[last].next;
    nodes[last].next = search->returned;
    search->returned = first;
    return count;
}

/* `left` is the offset from a cell to the goal. */
KWR_INLINE uint64_t estimate(const kwr_grid_search *search, int32_t left_u, int32_t left_v) {
    int32_t u = kwr_max(left_u, -left_u), v = kwr_max(left_v, -left_v);
    return (uint32_t)kwr_max(u, v) * search->per_long +
           (uint32_t)kwr_min(u, v) * search->per_short[(left_u ^ left_v) < 0];
}

/* Marks are rounded, which can put a cell just outside the ring. Its nearer end does as well. */
KWR_INLINE uint64_t guided_bucket(const kwr_grid_search *search, uint32_t cell, uint64_t cost,
                                  uint64_t left) {
    left = (uint64_t)kwr_max64((int64_t)left, kwr_guide_estimate(&search->guide, cell));
    int64_t ahead = (int64_t)(((cost + left) >> search->bucket_shift) - search->bucket);
    return search->bucket + (uint64_t)kwr_clamp64(ahead, 0, BUCKETS - 1);
}

KWR_INLINE void enqueue(kwr_grid_search *search, uint32_t cell, uint64_t cost, int arrival,
                        int32_t left_u, int32_t left_v) {
    uint64_t left = estimate(search, left_u, left_v);
    uint64_t bucket = search->guide.marks ? guided_bucket(search, cell, cost, left)
                                          : (cost + left) >> search->bucket_shift;

    uint32_t *head = &search->buckets[bucket % BUCKETS], node = search->returned;
    if (node) search->returned = search->nodes[node].next;
    else node = ++search->issued;
    search->nodes[node] = (kwr_queue_node){cell, *head};
    *head = node;
    search->queued++;

    search->costs[cell] = cost;
    search->arrivals[cell] = (uint8_t)(arrival | WAITING);
}

/* A cell that is being visited. */
typedef struct visit {
    uint32_t cell;
    kwr_place place;
    uint64_t cost;
    int32_t left_u, left_v;
} visit;

KWR_INLINE visit visit_of(const kwr_grid_search *search, uint32_t cell) {
    kwr_place place = kwr_cost_grid_place(search->grid, cell);
    kwr_site site = kwr_site_of(search->grid->lattice, place);
    return (visit){cell, place, search->costs[cell], (int32_t)(search->goal_site.u - site.u),
                   (int32_t)(search->goal_site.v - site.v)};
}

/* For when the nodes run out: leaves each waiting cell just one. */
static void queue_afresh(kwr_grid_search *search) {
    empty_queue(search);
    for (uint32_t cell = 0; cell < search->grid->cell_count; cell++) {
        if (!(search->arrivals[cell] & WAITING) ||
            search->costs[cell] - search->base >= search->range)
            continue;
        visit at = visit_of(search, cell);
        enqueue(search, cell, at.cost, search->arrivals[cell], at.left_u, at.left_v);
    }
}

/* A bit for each step that lowers a neighbour's cost. Only the five around `ahead` are tried: the
 * cell before had a cheaper step to the other three. */
KWR_INLINE unsigned better_steps(const kwr_grid_search *search, const int32_t *offsets,
                                 uint32_t cell, int ahead) {
    const kwr_cost_grid *grid = search->grid;
    const uint8_t *grades = grid->grades + cell;
    const uint64_t *costs = search->costs + cell;
    const uint64_t *steps[2] = {grid->steps[ahead & 1], grid->steps[~ahead & 1]};
    int first = (ahead - 2) & 7;
    unsigned better = 0;

    /* Which neighbours improve is too random for branches. */
#pragma GCC unroll 5
    for (int i = 4; i >= 0; i--) {
        ptrdiff_t offset = (offsets + first)[i];
        better += better + (*costs + steps[i & 1][grades[offset]] < costs[offset]);
    }

    /* Turned from five bits around `ahead` to a bit for each direction. */
    return better * 0x101 << first >> 8 & grid->moves[grid->around[cell]];
}

KWR_INLINE void step_from(kwr_grid_search *search, uint32_t cell, bool staggered) {
    const kwr_cost_grid *grid = search->grid;
    const int32_t *offsets =
        staggered ? kwr_cost_grid_offsets(grid, kwr_cost_grid_place(grid, cell)) : grid->offsets[0];
    int arrival = search->arrivals[cell] & ~WAITING;
    unsigned better = better_steps(search, offsets, cell, arrival);
    if (KWR_UNLIKELY(arrival == NO_ARRIVAL)) better |= better_steps(search, offsets, cell, 4);
    if (!better) return;

    visit at = visit_of(search, cell);
    for (; better; better &= better - 1) {
        int way = kwr_lowest_bit(better);
        uint32_t next = cell + (uint32_t)offsets[way];
        kwr_site step = kwr_direction(way);
        enqueue(search, next, at.cost + grid->steps[way & 1][grid->grades[next]], way,
                at.left_u - (int32_t)step.u, at.left_v - (int32_t)step.v);
    }
}

/* Nearly all the time of a search with varied costs goes here. */
static void step_from_all(kwr_grid_search *restrict search, const uint32_t *cells, uint32_t count) {
    if (search->grid->lattice.staggered)
        for (uint32_t i = 0; i < count; i++) step_from(search, cells[i], true);
    else
        for (uint32_t i = 0; i < count; i++) step_from(search, cells[i], false);
}

KWR_INLINE uint64_t bits_from(const uint64_t *scan, uint32_t bit) {
    return scan[bit / 64] >> bit % 64 | scan[bit / 64 + 1] << 1 << (63 - bit % 64);
}

/* How far it is to the goal, or to where a wall alongside ends. Zero for a dead end. */
static int32_t jump_straight(kwr_grid_search *search, kwr_place from, int way) {
    const kwr_cost_grid *grid = search->grid;
    const uint64_t *scan = grid->scans[way / 2];
    uint32_t first = kwr_scan_bit(grid, way / 2, from), gone = 0;
    uint32_t beside = way & 2 ? grid->stride : grid->rows;
    bool dead_end = false;
    search->work++;

    /* 63 cells at a time. It stops at a solid cell, or where one beside it opens. */
    for (; gone < LONGEST_JUMP; gone += 63) {
        uint32_t bit = first + gone;
        uint64_t own = bits_from(scan, bit);
        uint64_t left = bits_from(scan, bit - beside), right = bits_from(scan, bit + beside);
        uint64_t stops = (~own | (left & ~(left << 1)) | (right & ~(right << 1))) & ~(uint64_t)1;
        if (!stops) continue;
        gone += (uint32_t)kwr_lowest_bit(stops);
        dead_end = !(own >> kwr_lowest_bit(stops) & 1);
        break;
    }

    uint32_t to_goal = search->goal_bits[way / 2] - first;
    return (int32_t)(to_goal <= gone ? to_goal : dead_end ? 0 : gone);
}

static int32_t jump_diagonally(kwr_grid_search *search, visit at, int way) {
    const int32_t *offsets = search->grid->offsets[0];
    const uint8_t *here = search->grid->grades + at.cell;
    for (int32_t gone = 1;
         here[offsets[way]] && here[offsets[way - 1]] && here[offsets[(way + 1) % 8]]; gone++) {
        here += offsets[way];
        at.place.column += (int32_t)kwr_direction(way).u;
        at.place.row += (int32_t)kwr_direction(way).v;
        if (gone == LONGEST_JUMP || here == search->grid->grades + search->goal_cell ||
            jump_straight(search, at.place, way - 1) ||
            jump_straight(search, at.place, (way + 1) % 8))
            return gone;
    }
    return 0;
}

/* The ways on that no path through another cell does as well, turned so that bit 0 is ahead. */
static unsigned ways_on(int arrival, unsigned open) {
    if (arrival == NO_ARRIVAL) return 0xff;
    unsigned around = open * 0x101 >> arrival, ways = 0x83;
    if (!(arrival & 1)) ways = 0x01 | (around & 0x08 ? 0 : 0x06) | (around & 0x20 ? 0 : 0xc0);
    return ways * 0x101 << arrival >> 8 & 0xff;
}

static void jump_from(kwr_grid_search *search, visit at) {
    const kwr_cost_grid *grid = search->grid;
    const uint8_t *here = grid->grades + at.cell;
    unsigned open = grid->around[at.cell];
    for (unsigned ways = ways_on(search->arrivals[at.cell] & ~WAITING, open) & grid->moves[open];
         ways; ways &= ways - 1) {
        int way = kwr_lowest_bit(ways);
        int32_t gone =
            way & 1 ? jump_diagonally(search, at, way) : jump_straight(search, at.place, way);
        uint32_t cell = at.cell + (uint32_t)(gone * grid->offsets[0][way]);
        uint64_t cost = at.cost + (uint32_t)gone * grid->steps[way & 1][*here];
        if (cost < search->costs[cell])
            enqueue(search, cell, cost, way, at.left_u - gone * (int32_t)kwr_direction(way).u,
                    at.left_v - gone * (int32_t)kwr_direction(way).v);
    }
}

typedef enum manner { JUMPING_IF_ABLE, STEPPING, FLOODING } manner;

static void begin_pass(kwr_grid_search *search, manner how) {
    const kwr_cost_grid *grid = search->grid;
    empty_queue(search);
    uint64_t cheapest[2] = {KWR_NEVER, KWR_NEVER}, dearest = 0;
    for (int grade = KWR_GRADE_PLAIN; grade < KWR_GRADE_NONE; grade++) {
        if (!grid->population[grade]) continue;
        for (int i = 0; i < 2; i++)
            if (grid->steps[i][grade] < cheapest[i]) cheapest[i] = grid->steps[i][grade];
        if (grid->steps[1][grade] > dearest) dearest = grid->steps[1][grade];
    }

    /* The estimate is the way across open ground at the lowest cost that any cell has. */
    search->jumping = how == JUMPING_IF_ABLE && grid->scans[0] && dearest == cheapest[1];
    search->per_long = cheapest[0];
    for (int rising = 0; rising < 2; rising++)
        search->per_short[rising] =
            grid->moves[0xff] & (rising ? 2 : 8) ? cheapest[1] - cheapest[0] : cheapest[0];
    if (how == FLOODING) search->per_long = search->per_short[0] = search->per_short[1] = 0;
    if (how == FLOODING || search->jumping) search->guide.marks = NULL;

    /* Buckets are as narrow as lets the ring hold the longest step twice over. */
    uint64_t longest = dearest * (search->jumping ? LONGEST_JUMP : 1);
    search->bucket_shift =
        kwr_max(kwr_highest_bit(cheapest[0]) - 2, kwr_highest_bit(2 * longest / (BUCKETS - 2)) + 1);
    search->range = dearest * grid->cell_count + longest;
    if (search->base < search->range) forget_costs(search);
    /* From the start of a bucket, so that ties do not depend on earlier searches. */
    search->base = (search->base - search->range) >> search->bucket_shift << search->bucket_shift;

    search->bound = UINT64_MAX;
    search->best_distance = INT64_MAX;
    visit first = visit_of(search, kwr_cost_grid_cell(grid, search->start));
    int64_t left = (int64_t)estimate(search, first.left_u, first.left_v);
    if (search->guide.marks) left = kwr_max64(left, kwr_guide_estimate(&search->guide, first.cell));
    search->bucket = (search->base + (uint64_t)left) >> search->bucket_shift;
    enqueue(search, first.cell, search->base, NO_ARRIVAL, first.left_u, first.left_v);
}

/* Knowing how near one can be to a solid goal saves visiting every cell that can be reached. */
static int64_t least_distance(const kwr_grid_search *search) {
    kwr_lattice lattice = search->grid->lattice;
    int64_t least = NEAR_SCAN * NEAR_SCAN;
    for (int64_t v = -NEAR_SCAN; v <= NEAR_SCAN; v++)
        for (int64_t u = -NEAR_SCAN; u <= NEAR_SCAN; u++) {
            kwr_site site = {search->goal_site.u + u, search->goal_site.v + v}, offset = {u, v};
            if (kwr_cost_grid_grade(search->grid, kwr_place_of(lattice, site)) != KWR_GRADE_SOLID)
                least = kwr_min64(least, kwr_site_dot(lattice, offset, offset));
        }
    return least;
}

void kwr_grid_search_start(kwr_grid_search *search, kwr_place start, kwr_place goal, bool nearest,
                           kwr_guide guide) {
    const kwr_cost_grid *grid = search->grid;
    kwr_rect area = grid->area;
    bool open = kwr_cost_grid_grade(grid, goal) != KWR_GRADE_SOLID;
    search->start = start;
    search->goal = goal;
    search->nearest = nearest;
    search->work = 0;
    search->outcome = open || nearest ? KWR_PATH_SEARCHING : KWR_PATH_NONE;

    goal.column = kwr_clamp(goal.column, area.x - GOAL_REACH, area.x + area.width + GOAL_REACH);
    goal.row = kwr_clamp(goal.row, area.y - GOAL_REACH, area.y + area.height + GOAL_REACH);
    search->goal_site = kwr_site_of(grid->lattice, goal);
    search->goal_cell = open ? kwr_cost_grid_cell(grid, goal) : NO_CELL;
    for (int scan = 0; scan < 4 && open; scan++)
        search->goal_bits[scan] = kwr_scan_bit(grid, scan, goal);

    search->near_enough = !open && nearest ? least_distance(search) : 0;
    search->guide = guide;
    if (search->outcome == KWR_PATH_SEARCHING)
        begin_pass(search, open ? JUMPING_IF_ABLE : STEPPING);
}

/* Backwards, so a step costs what the cell in hand does. */
static void flood_from(kwr_grid_search *search, uint32_t cell) {
    const kwr_cost_grid *grid = search->grid;
    const int32_t *offsets = kwr_cost_grid_offsets(grid, kwr_cost_grid_place(grid, cell));
    for (unsigned ways = grid->moves[grid->around[cell]]; ways; ways &= ways - 1) {
        int way = kwr_lowest_bit(ways);
        uint32_t next = cell + (uint32_t)offsets[way];
        uint64_t cost = search->costs[cell] + grid->steps[way & 1][grid->grades[cell]];
        if (cost < search->costs[next]) enqueue(search, next, cost, way, 0, 0);
    }
}

void kwr_grid_search_flood(kwr_grid_search *search, kwr_place end) {
    search->start = end;
    search->goal_site = kwr_site_of(search->grid->lattice, end);
    begin_pass(search, FLOODING);
    while (search->queued) {
        uint32_t cells[BATCH], count = take_batch(search, cells);
        if (search->queued >= search->grid->cell_count) queue_afresh(search);
        for (uint32_t i = 0; i < count; i++) flood_from(search, cells[i]);
    }
}

static void weigh_as_end(kwr_grid_search *search, visit at, uint64_t total) {
    kwr_site left = {at.left_u, at.left_v};
    int64_t distance = kwr_site_dot(search->grid->lattice, left, left);
    if (distance > search->best_distance ||
        (distance == search->best_distance && at.cost > search->costs[search->best_cell]))
        return;
    search->best_distance = distance;
    search->best_cell = at.cell;
    if (distance <= search->near_enough) search->bound = total;
}

static void end_pass(kwr_grid_search *search) {
    if (!search->best_distance) search->outcome = KWR_PATH_FOUND;
    else if (!search->nearest) search->outcome = KWR_PATH_NONE;
    else if (!search->jumping) search->outcome = KWR_PATH_NEAREST;
    else begin_pass(search, STEPPING); /* Jumps pass over most cells, and may miss the nearest. */
}

/* Notes the cells at which the path might end, and drops those that cannot lead to a better end. */
static uint32_t weigh_ends(kwr_grid_search *search, uint32_t *cells, uint32_t count) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        visit at = visit_of(search, cells[i]);
        uint64_t total = at.cost + estimate(search, at.left_u, at.left_v);
        if (total < search->bound) weigh_as_end(search, at, total);
        if (total < search->bound) cells[kept++] = cells[i];
    }
    return kept;
}

static void visit_batch(kwr_grid_search *search) {
    uint32_t cells[BATCH] = {0}, count = take_batch(search, cells);
    search->work += count;
    bool may_end = search->nearest || search->bound != UINT64_MAX;
    for (uint32_t i = 0; i < BATCH; i++) may_end |= cells[i] == search->goal_cell;
    if (may_end) count = weigh_ends(search, cells, count);

    if (search->queued >= search->grid->cell_count) queue_afresh(search);
    if (!search->jumping) step_from_all(search, cells, count);
    else
        for (uint32_t i = 0; i < count; i++) jump_from(search, visit_of(search, cells[i]));
}

void kwr_grid_search_run(kwr_grid_search *search, uint64_t work) {
    while (search->outcome == KWR_PATH_SEARCHING) {
        if (!search->queued || search->bucket << search->bucket_shift >= search->bound)
            end_pass(search);
        else if (search->work < work) visit_batch(search);
        else return;
    }
}

/* Walks the path backwards, and stores those of its `count` cells that fit. */
static kwr_path_result trace_back(const kwr_grid_search *search, kwr_place *places,
                                  uint32_t capacity, uint32_t count) {
    const kwr_cost_grid *grid = search->grid;
    kwr_path_result path = {.outcome = search->outcome, .count = 1};
    kwr_place place = kwr_cost_grid_place(grid, search->best_cell);
    uint64_t cost = search->costs[search->best_cell];
    for (int way = NO_ARRIVAL;; path.count++) {
        uint32_t cell = kwr_cost_grid_cell(grid, place);
        if (count - path.count < capacity) places[count - path.count] = place;
        /* The cells within a jump were not visited, or only by a longer way. */
        if (search->costs[cell] <= cost) {
            cost = search->costs[cell];
            way = search->arrivals[cell] & ~WAITING;
        }

        if (way == NO_ARRIVAL) return path;
        cost -= grid->steps[way & 1][grid->grades[cell]];
        path.cost += (int64_t)grid->steps[way & 1][grid->grades[cell]];
        path.length += (int64_t)grid->steps[way & 1][KWR_GRADE_PLAIN];
        place = kwr_place_beside(grid->lattice, place, way + 4);
    }
}

kwr_path_result kwr_grid_search_result(const kwr_grid_search *search, kwr_place *places,
                                       uint32_t capacity) {
    if (search->outcome != KWR_PATH_FOUND && search->outcome != KWR_PATH_NEAREST)
        return (kwr_path_result){.outcome = search->outcome};
    kwr_path_result path = trace_back(search, NULL, 0, 0);
    if (capacity) trace_back(search, places, capacity, path.count);

    enum { EXTRA_BITS = KWR_STEP_BITS - 16, HALF = 1 << (EXTRA_BITS - 1) };
    path.length = (path.length + HALF) >> EXTRA_BITS;
    path.cost = (path.cost + HALF) >> EXTRA_BITS;
    return path;
}

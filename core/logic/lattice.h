/* Every orientation as one square lattice, in which a step in a direction is the same everywhere.
 * On staggered and hexagonal layers it is turned like an isometric one: u runs down to the right,
 * and v down to the left. A hexagon's six neighbours are the four sides and one diagonal. */
#ifndef KWR_LOGIC_LATTICE_H
#define KWR_LOGIC_LATTICE_H

#include "base/common.h"

#include <kawara/tiles.h>

typedef struct kwr_lattice {
    bool staggered, hexagonal, stagger_x, stagger_even;
} kwr_lattice;

typedef struct kwr_site {
    int64_t u, v;
} kwr_site;

static inline kwr_lattice kwr_lattice_of(const kwr_tile_layer_desc *grid) {
    bool hexagonal = grid->orientation == KWR_HEXAGONAL;
    bool staggered = hexagonal || grid->orientation == KWR_STAGGERED;
    return (kwr_lattice){staggered, hexagonal, staggered && grid->stagger_x,
                         staggered && grid->stagger_even};
}

/* Directions run from 0 to 7, clockwise from north. The odd ones are diagonal. */
static inline kwr_site kwr_direction(int direction) {
    static const int8_t across[10] = {-1, -1, 0, 1, 1, 1, 0, -1, -1, -1};
    return (kwr_site){across[(direction & 7) + 2], across[direction & 7]};
}

/* A bit for each direction in which cells share a side. */
static inline unsigned kwr_lattice_sides(kwr_lattice lattice) {
    return !lattice.hexagonal ? 0x55 : lattice.stagger_x ? 0xdd : 0x77;
}

static inline kwr_site kwr_site_of(kwr_lattice lattice, kwr_place place) {
    int64_t x = place.column, y = place.row;
    if (!lattice.staggered) return (kwr_site){x, y};
    int64_t shift = !((lattice.stagger_x ? x : y) & 1) ? 0 : lattice.stagger_even ? -1 : 1;
    if (lattice.stagger_x) y = 2 * y + shift;
    else x = 2 * x + shift;
    return (kwr_site){(x + y) >> 1, (y - x) >> 1};
}

static inline kwr_place kwr_place_of(kwr_lattice lattice, kwr_site site) {
    if (!lattice.staggered) return (kwr_place){(int32_t)site.u, (int32_t)site.v};
    int64_t x = site.u - site.v, y = site.u + site.v;
    if (lattice.stagger_x) y = (y + lattice.stagger_even) >> 1;
    else x = (x + lattice.stagger_even) >> 1;
    return (kwr_place){(int32_t)x, (int32_t)y};
}

/* At most two columns or rows away. */
static inline kwr_place kwr_place_beside(kwr_lattice lattice, kwr_place place, int direction) {
    kwr_site site = kwr_site_of(lattice, place), step = kwr_direction(direction);
    return kwr_place_of(lattice, (kwr_site){site.u + step.u, site.v + step.v});
}

/* Twice the dot product of two offsets, where neighbours that share a side are 1 apart. */
static inline int64_t kwr_site_dot(kwr_lattice lattice, kwr_site a, kwr_site b) {
    int64_t slant = !lattice.hexagonal ? 0 : lattice.stagger_x ? -1 : 1;
    return 2 * (a.u * b.u + a.v * b.v) + slant * (a.u * b.v + a.v * b.u);
}

static inline bool kwr_area_has(kwr_rect area, kwr_place place) {
    return (uint32_t)place.column - (uint32_t)area.x < (uint32_t)area.width &&
           (uint32_t)place.row - (uint32_t)area.y < (uint32_t)area.height;
}

#endif

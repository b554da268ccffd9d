/* Rule sets, and the table from each neighbourhood to its piece. */
#ifndef KWR_LOGIC_TERRAIN_RULES_H
#define KWR_LOGIC_TERRAIN_RULES_H

#include "base/engine.h"
#include "logic/lattice.h"

#include <kawara/terrain.h>

typedef struct kwr_rule {
    uint8_t must, must_not;
    bool outside, mirror_x, mirror_y, turn;
} kwr_rule;

typedef struct kwr_rule_set {
    kwr_sheet sheet; /* Or else there are rules. */
    KWR_ARRAY(kwr_rule) rules;
    KWR_ARRAY(kwr_variant) variants;
} kwr_rule_set;

/* What a file of rules becomes. */
typedef struct kwr_rules_asset {
    kwr_object object;
    kwr_rule_set set;
} kwr_rules_asset;

extern const kwr_kind kwr_rules_kind;
extern const char kwr_sheet_names[KWR_SHEET_FENCE + 1][8];

kwr_status kwr_rule_set_add_rule(kwr_engine *engine, kwr_rule_set *set, const kwr_rule_desc *desc);
kwr_status kwr_rule_set_add_variant(kwr_engine *engine, kwr_rule_set *set, kwr_variant variant);
void kwr_rule_set_free(kwr_engine *engine, kwr_rule_set *set);
void kwr_rule_set_transfer(kwr_io *io, kwr_rule_set *set);

uint32_t kwr_piece_count(const kwr_rule_set *set);
bool kwr_piece_is_outside(const kwr_rule_set *set, uint32_t piece);

/* How flipping a tile moves its sides. Flips are numbered by their three bits in a cell. */
typedef struct kwr_symmetry {
    bool diamond;   /* North is up and to the right. */
    bool hexagonal; /* No flip is a quarter turn. */
} kwr_symmetry;

enum { KWR_FLIP_SHIFT = 29, KWR_FLIP_COUNT = 8 };

int kwr_flip_direction(kwr_symmetry symmetry, kwr_cell flips, int direction);
bool kwr_flips_allowed(kwr_symmetry symmetry, kwr_cell flips, bool mirror_x, bool mirror_y,
                       bool turn);
/* The cell that looks like `cell` does when flipped so. */
kwr_cell kwr_flip_cell(kwr_cell cell, kwr_cell flips);

enum { KWR_NO_PIECE = UINT16_MAX };

typedef struct kwr_ruling {
    uint16_t piece;
    uint8_t flips;
    bool exact; /* Or else only the nearest. */
} kwr_ruling;

/* By whether the cell is outside the terrain, and then by its neighbourhood. */
typedef kwr_ruling kwr_rulings[2][256];

/* The set is not the corner sheet. */
kwr_status kwr_rule_set_tabulate(kwr_engine *engine, const kwr_rule_set *set, kwr_symmetry symmetry,
                                 kwr_rulings out);

#endif

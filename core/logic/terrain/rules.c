#include "logic/terrain/rules.h"

#include "base/io.h"

enum { SIDES = 0x55, BLOB_TILES = 47, FENCE_INSIDE = 16 };

const char kwr_sheet_names[KWR_SHEET_FENCE + 1][8] = {"",      "edge", "corner", "blob",
                                                      "group", "wall", "fence"};

static bool read_pattern(const char *pattern, kwr_rule *out) {
    static const uint8_t neighbors[9] = {KWR_NORTH_WEST, KWR_NORTH, KWR_NORTH_EAST,
                                         KWR_WEST,       0,         KWR_EAST,
                                         KWR_SOUTH_WEST, KWR_SOUTH, KWR_SOUTH_EAST};
    size_t count = 0;
    for (; *pattern; pattern++) {
        char mark = *pattern;
        if (mark == ' ' || mark == '\n' || mark == '\r' || mark == '\t') continue;
        if (count == KWR_COUNT(neighbors)) return false;
        uint8_t neighbor = neighbors[count++];
        if (mark == '#') out->must |= neighbor;
        else if (mark == '.') out->must_not |= neighbor;
        else if (mark != '?' || !neighbor) return false;
        if (!neighbor) out->outside = mark == '.';
    }
    return count == KWR_COUNT(neighbors);
}

kwr_status kwr_rule_set_add_rule(kwr_engine *engine, kwr_rule_set *set, const kwr_rule_desc *desc) {
    if (set->rules.count == KWR_TERRAIN_MAX_RULES)
        return kwr_fail(engine, KWR_ERR_LIMIT, "there are over %d rules", KWR_TERRAIN_MAX_RULES);
    kwr_rule rule = {.mirror_x = desc->mirror_x, .mirror_y = desc->mirror_y, .turn = desc->turn};
    if (!desc->pattern || !read_pattern(desc->pattern, &rule))
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "rule %u: a pattern is three rows of three '#', '.' or '?', with no '?' in "
                        "the middle, as \"?.? .## ?#?\"; got \"%.*s\"",
                        (unsigned)set->rules.count + 1, 40, desc->pattern ? desc->pattern : "");
    if (!KWR_RESERVE(engine, set->rules, 1)) return KWR_ERR_MEMORY;
    set->rules.items[set->rules.count++] = rule;
    return KWR_OK;
}

kwr_status kwr_rule_set_add_variant(kwr_engine *engine, kwr_rule_set *set, kwr_variant variant) {
    if (set->variants.count == KWR_TERRAIN_MAX_VARIANTS)
        return kwr_fail(engine, KWR_ERR_LIMIT, "there are over %d variants",
                        KWR_TERRAIN_MAX_VARIANTS);
    KWR_TRY(kwr_check_range(engine, "a variant's piece", variant.piece, 0,
                            (int64_t)kwr_piece_count(set) - 1));
    if (!KWR_RESERVE(engine, set->variants, 1)) return KWR_ERR_MEMORY;
    set->variants.items[set->variants.count++] = variant;
    return KWR_OK;
}

void kwr_rule_set_free(kwr_engine *engine, kwr_rule_set *set) {
    kwr_free(engine, set->rules.items);
    kwr_free(engine, set->variants.items);
}

void kwr_rule_set_transfer(kwr_io *io, kwr_rule_set *set) {
    KWR_IO_ENUM(io, set->sheet, KWR_SHEET_FENCE);
    KWR_IO_ARRAY(io, set->rules, 6);
    kwr_io_check(io, set->rules.count <= (set->sheet ? 0 : KWR_TERRAIN_MAX_RULES));
    for (uint32_t i = 0; i < set->rules.count; i++) {
        kwr_rule *rule = &set->rules.items[i];
        KWR_IO(io, rule->must);
        KWR_IO(io, rule->must_not);
        kwr_io_bool(io, &rule->outside);
        kwr_io_bool(io, &rule->mirror_x);
        kwr_io_bool(io, &rule->mirror_y);
        kwr_io_bool(io, &rule->turn);
    }
    KWR_IO_ARRAY(io, set->variants, sizeof(kwr_variant));
    kwr_io_integers(io, set->variants.items, 3 * (size_t)set->variants.count, sizeof(uint32_t));
    for (uint32_t i = 0; i < set->variants.count; i++)
        kwr_io_check(io, set->variants.items[i].piece < kwr_piece_count(set));
}

static void release_rules(kwr_engine *engine, kwr_object *object) {
    kwr_rule_set_free(engine, &((kwr_rules_asset *)object)->set);
}

const kwr_kind kwr_rules_kind = {
    .code = KWR_KIND_RULES,
    .size = sizeof(kwr_rules_asset),
    .release = release_rules,
};

uint32_t kwr_piece_count(const kwr_rule_set *set) {
    static const uint8_t counts[] = {0, 16, 16, BLOB_TILES, 13, BLOB_TILES + 4, FENCE_INSIDE + 1};
    return set->sheet ? counts[set->sheet] : set->rules.count;
}

bool kwr_piece_is_outside(const kwr_rule_set *set, uint32_t piece) {
    return set->sheet ? piece >= BLOB_TILES : set->rules.items[piece].outside;
}

int kwr_flip_direction(kwr_symmetry symmetry, kwr_cell flips, int direction) {
    if (flips & KWR_FLIP_DIAGONAL && !symmetry.hexagonal)
        direction = (symmetry.diamond ? 4 : 6) - direction;
    if (flips & KWR_FLIP_X) direction = (symmetry.diamond ? 6 : 0) - direction;
    if (flips & KWR_FLIP_Y) direction = (symmetry.diamond ? 2 : 4) - direction;
    return direction & 7;
}

bool kwr_flips_allowed(kwr_symmetry symmetry, kwr_cell flips, bool mirror_x, bool mirror_y,
                       bool turn) {
    bool x = flips & KWR_FLIP_X, y = flips & KWR_FLIP_Y, diagonal = flips & KWR_FLIP_DIAGONAL;
    if (diagonal && symmetry.hexagonal) return false;
    if (turn) return mirror_x || mirror_y || (x + y + diagonal) % 2 == 0;
    return !diagonal && x <= mirror_x && y <= mirror_y;
}

kwr_cell kwr_flip_cell(kwr_cell cell, kwr_cell flips) {
    if (flips & KWR_FLIP_DIAGONAL && !(cell & KWR_FLIP_X) != !(cell & KWR_FLIP_Y))
        cell ^= KWR_FLIP_X | KWR_FLIP_Y;
    return cell ^ flips;
}

static unsigned flip_neighbors(kwr_symmetry symmetry, kwr_cell flips, unsigned neighbors) {
    unsigned flipped = 0;
    for (; neighbors; neighbors &= neighbors - 1)
        flipped |= 1U << kwr_flip_direction(symmetry, flips, kwr_lowest_bit(neighbors));
    return flipped;
}

static void apply_rule(kwr_ruling *table, kwr_rule rule, uint16_t piece, kwr_symmetry symmetry) {
    /* Mirrors come before turns, as they keep the light in a picture coming from above. */
    static const uint8_t preferred[KWR_FLIP_COUNT] = {0, 4, 2, 6, 5, 3, 1, 7};
    for (int i = 0; i < KWR_FLIP_COUNT; i++) {
        kwr_cell flips = (kwr_cell)preferred[i] << KWR_FLIP_SHIFT;
        if (!kwr_flips_allowed(symmetry, flips, rule.mirror_x, rule.mirror_y, rule.turn)) continue;
        unsigned must = flip_neighbors(symmetry, flips, rule.must);
        unsigned asked = must | flip_neighbors(symmetry, flips, rule.must_not);
        for (unsigned around = 0; around < 256; around++)
            if (!table[around].exact && (around & asked) == must)
                table[around] = (kwr_ruling){piece, preferred[i], true};
    }
}

/* Turns a neighbourhood clockwise by eighths. */
static unsigned turned(unsigned around, int eighths) {
    return around * 0x101 << (eighths & 7) >> 8 & 0xff;
}

/* Without the corners that do not lie between two sides. */
static unsigned blob_shape(unsigned around) {
    return around & (SIDES | (turned(around, 1) & turned(around, -1)));
}

static uint16_t index_of_sides(unsigned sides) {
    return (uint16_t)((sides & 1) | (sides >> 1 & 2) | (sides >> 2 & 4) | (sides >> 3 & 8));
}

static uint16_t fence_piece(unsigned around) {
    unsigned full = blob_shape(around) & ~(unsigned)SIDES;
    return around == 255 ? FENCE_INSIDE
                         : index_of_sides(around & ~(turned(full, 1) & turned(full, -1)));
}

static uint16_t group_piece(unsigned around) {
    static const uint8_t shapes[] = {28, 124, 112, 31, 255, 241, 7, 199, 193, 127, 253, 223, 247};
    for (size_t piece = 0; piece < KWR_COUNT(shapes); piece++)
        if (shapes[piece] == blob_shape(around)) return (uint16_t)piece;
    return KWR_NO_PIECE;
}

/* A face goes on where the next cell has one too. */
static uint16_t wall_face(unsigned around) {
    bool left = around & KWR_NORTH_WEST && !(around & KWR_WEST);
    bool right = around & KWR_NORTH_EAST && !(around & KWR_EAST);
    return (uint16_t)(BLOB_TILES + (left ? 3 - right : right));
}

static void tabulate_sheet(kwr_sheet sheet, kwr_rulings out) {
    uint16_t blob_count = 0;
    for (unsigned around = 0; around < 256; around++) {
        uint16_t piece = sheet == KWR_SHEET_EDGE        ? index_of_sides(around)
                         : sheet == KWR_SHEET_FENCE     ? fence_piece(around)
                         : sheet == KWR_SHEET_GROUP     ? group_piece(around)
                         : around == blob_shape(around) ? blob_count++
                                                        : out[0][blob_shape(around)].piece;
        out[0][around] = (kwr_ruling){piece, 0, piece != KWR_NO_PIECE};
        if (sheet == KWR_SHEET_WALL && around & KWR_NORTH)
            out[1][around] = (kwr_ruling){wall_face(around), 0, true};
    }
}

/* A side that is wrong shows more than all four corners. */
static int difference(unsigned a, unsigned b) {
    int sum = 0;
    for (unsigned bits = a ^ b; bits; bits &= bits - 1) sum += kwr_lowest_bit(bits) & 1 ? 1 : 5;
    return sum;
}

static kwr_ruling nearest_ruling(const kwr_ruling *table, unsigned around) {
    kwr_ruling best = {KWR_NO_PIECE, 0, false};
    int least = INT32_MAX;
    for (unsigned other = 0; other < 256; other++) {
        if (!table[other].exact) continue;
        int apart = difference(around, other);
        if (apart > least || (apart == least && table[other].piece >= best.piece)) continue;
        least = apart;
        best = (kwr_ruling){table[other].piece, table[other].flips, false};
    }
    return best;
}

kwr_status kwr_rule_set_tabulate(kwr_engine *engine, const kwr_rule_set *set, kwr_symmetry symmetry,
                                 kwr_rulings out) {
    for (int i = 0; i < 2 * 256; i++) out[i / 256][i % 256] = (kwr_ruling){KWR_NO_PIECE, 0, false};
    if (set->sheet) tabulate_sheet(set->sheet, out);
    for (uint32_t i = 0; i < set->rules.count; i++)
        apply_rule(out[set->rules.items[i].outside], set->rules.items[i], (uint16_t)i, symmetry);
    out[1][0].piece = KWR_NO_PIECE; /* Such a cell is not next to the terrain. */
    for (unsigned around = 0; around < 256; around++)
        if (!out[0][around].exact) out[0][around] = nearest_ruling(out[0], around);
    if (out[0][0].piece != KWR_NO_PIECE) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_ARGUMENT,
                    "no rule has '#' in the middle, so none is for the terrain's own cells");
}

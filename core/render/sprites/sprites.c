/* A sprite goes one of two ways. At its own size and upright it is a blit, whose place takes two
 * additions. Otherwise its outline is traced on the screen, and it becomes a quad whose gradients
 * lead from each pixel back to a texel. All rounding is anchored at the sprite's own corner, so
 * that a clip or a band never moves one of its pixels. */
#include "render/sprites/sprites.h"

#include "raster/sampling.h"
#include "render/sprites/rounded.h"
#include "render/sprites/styles.h"

/* Past these a sprite is not drawn, which keeps all sums within 64 bits. */
#define FARTHEST KWR_PIXELS((int64_t)1 << 38)
#define LARGEST KWR_PIXELS((int64_t)1 << 28)
#define MOST_TEXELS_A_PIXEL ((int64_t)4096 << 32)

enum { SPRITE_MEMOS = 256 };

static kwr_cached_tile *find_slowly(kwr_pass *pass, kwr_tile_key name, uint32_t hash) {
    if (!pass->sprite_memos.count) {
        uint32_t count = kwr_pass_memo_count(pass, SPRITE_MEMOS);
        if (!KWR_RESERVE(pass->list.engine, pass->sprite_memos, count)) {
            pass->list.failed = true;
            return NULL;
        }
        memset(pass->sprite_memos.items, 0, count * sizeof(kwr_sprite_memo));
        pass->sprite_memos.count = count;
    }

    kwr_tile_key shown = name;
    if (!kwr_object_peek(pass->list.engine, name.palette, KWR_KIND_PALETTE))
        shown.palette = pass->palette.id;
    kwr_cached_tile *cached = kwr_pass_find_tile(pass, shown);
    if (cached != &pass->cache->passing)
        pass->sprite_memos.items[hash & (pass->sprite_memos.count - 1)] =
            (kwr_sprite_memo){name, cached};
    return cached;
}

/* A negative scale mirrors, which is one more flip. */
KWR_INLINE kwr_cached_tile *find_tile(kwr_pass *pass, const kwr_sprite_desc *sprite) {
    uint32_t flips = (uint32_t)(sprite->flip_x != (sprite->scale.x < 0)) * KWR_FLIP_X |
                     (uint32_t)(sprite->flip_y != (sprite->scale.y < 0)) * KWR_FLIP_Y |
                     (uint32_t)sprite->flip_diagonal * KWR_FLIP_DIAGONAL;
    kwr_tile_key name = {sprite->tileset.id, sprite->palette.id,
                         (sprite->tile & KWR_CELL_NUMBER) | flips};
    uint32_t hash =
        name.tile + (flips >> 24) + ((uint32_t)name.source + (uint32_t)name.palette) * 41;
    if (pass->sprite_memos.count) {
        const kwr_sprite_memo *memo =
            &pass->sprite_memos.items[hash & (pass->sprite_memos.count - 1)];
        if (memo->name.tile == name.tile && memo->name.source == name.source &&
            memo->name.palette == name.palette)
            return memo->cached;
    }
    return find_slowly(pass, name, hash);
}

KWR_INLINE kwr_point focus_of(const kwr_pass *pass, const kwr_sprite_desc *sprite) {
    if (sprite->scroll_factor.x == KWR_ONE && sprite->scroll_factor.y == KWR_ONE)
        return pass->focus;
    return kwr_projection_focus(&pass->view.projection, sprite->scroll_factor);
}

KWR_INLINE bool keeps_its_shape(const kwr_cached_tile *cached, const kwr_sprite_desc *sprite) {
    return !(sprite->rotation & (KWR_TURN - 1)) && sprite->scale.x == KWR_ONE &&
           sprite->scale.y == KWR_ONE &&
           (!sprite->extent.x || sprite->extent.x == cached->box_width * KWR_ONE) &&
           (!sprite->extent.y || sprite->extent.y == cached->box_height * KWR_ONE);
}

/* A cached tile's pixels along one of the sprite's own axes, in screen pixels. */
typedef struct side {
    kwr_coord start; /* From the origin. */
    kwr_coord length;
} side;

typedef struct texels {
    int32_t first, count, box, offset;
} texels;

KWR_INLINE bool measure_side(texels of, kwr_fixed extent, kwr_fixed scale, kwr_fixed origin,
                             kwr_fixed zoom, side *out) {
    kwr_coord box = (extent ? extent : KWR_PIXELS(of.box)) * kwr_abs64(scale) >> 16;
    if (zoom != KWR_ONE) box = kwr_scale(box, zoom, 16);
    if (box == 0 || box > LARGEST) return false;
    kwr_coord before = kwr_scale(box, origin, 16);
    int32_t first = of.first + (scale < 0 ? -of.offset : of.offset);
    out->start =
        (first ? kwr_floor_divide(box * first, of.box) : 0) + (scale < 0 ? before - box : -before);
    out->length = of.count == of.box ? box : box * of.count / of.box;
    return out->length > 0;
}

/* A cached tile's pixels on the screen: from `corner`, `size` along axes that are turned by
 * `rotation`. */
typedef struct outline {
    kwr_point corner, size;
    kwr_rotation rotation;
    bool rounded;      /* Turned, with every corner still to be moved to a whole pixel. */
    int64_t left, top; /* The first pixels that it may hold. */
    kwr_bounds bounds; /* All of those in the clip. */
} outline;

static void round_corners(outline *shape, bool upright) {
    kwr_point far = {shape->corner.x + shape->size.x, shape->corner.y + shape->size.y};
    shape->corner = (kwr_point){KWR_PIXELS(kwr_nearest_pixel(shape->corner.x)),
                                KWR_PIXELS(kwr_nearest_pixel(shape->corner.y))};
    if (upright)
        shape->size = (kwr_point){KWR_PIXELS(kwr_nearest_pixel(far.x)) - shape->corner.x,
                                  KWR_PIXELS(kwr_nearest_pixel(far.y)) - shape->corner.y};
}

/* Whether the clip is near enough, along the outline's own axes, for its texel coordinates. */
static bool near_clip(const outline *shape) {
    const kwr_coord slack = KWR_PIXELS(2 * KWR_FRAME_MAX_SIDE);
    if ((shape->size.x | shape->size.y) < slack) return true;
    kwr_point local = kwr_rotate((kwr_point){KWR_PIXELS(shape->bounds.left) - shape->corner.x,
                                             KWR_PIXELS(shape->bounds.top) - shape->corner.y},
                                 (kwr_rotation){shape->rotation.cos, -shape->rotation.sin});
    return local.x > -slack && local.y > -slack && local.x < shape->size.x + slack &&
           local.y < shape->size.y + slack;
}

/* False if none of it is in view. */
static bool trace(const kwr_pass *pass, const kwr_cached_tile *cached,
                  const kwr_sprite_desc *sprite, outline *out) {
    const kwr_projection *projection = &pass->view.projection;
    kwr_point focus = focus_of(pass, sprite);
    kwr_point origin = {sprite->position.x - focus.x, sprite->position.y - focus.y};
    side x, y;
    if (!kwr_within(origin.x, FARTHEST) || !kwr_within(origin.y, FARTHEST) ||
        !measure_side((texels){cached->x, cached->width, cached->box_width, cached->offset_x},
                      sprite->extent.x, sprite->scale.x, sprite->origin.x, projection->zoom, &x) ||
        !measure_side((texels){cached->y, cached->height, cached->box_height, cached->offset_y},
                      sprite->extent.y, sprite->scale.y, sprite->origin.y, projection->zoom, &y))
        return false;
    origin = pass->plain
                 ? (kwr_point){projection->centre.x + origin.x, projection->centre.y + origin.y}
                 : kwr_project(projection, origin);

    kwr_angle angle = ((sprite->rotation & (KWR_TURN - 1)) + projection->angle) & (KWR_TURN - 1);
    kwr_point start = {x.start, y.start};
    out->size = (kwr_point){x.length, y.length};
    out->rotation = (kwr_rotation){1 << KWR_ROTATION_BITS, 0};
    if (angle) {
        out->rotation = kwr_rotation_of(angle);
        start = kwr_rotate(start, out->rotation);
    }

    out->corner = (kwr_point){origin.x + start.x, origin.y + start.y};
    bool rounds = pass->view.round_pixels && keeps_its_shape(cached, sprite);
    out->rounded = rounds && angle && (x.length | y.length) < KWR_ROUNDED_SIDE_MAX;
    if (rounds && !out->rounded) round_corners(out, !angle);

    kwr_point across = {out->size.x, 0}, down = {0, out->size.y};
    if (angle) {
        across = kwr_rotate(across, out->rotation);
        down = kwr_rotate(down, out->rotation);
    }

    /* Turned, an edge that faces up or left holds the pixel centres that lie on it. */
    kwr_point low = {out->corner.x + kwr_min64(across.x, 0) + kwr_min64(down.x, 0),
                     out->corner.y + kwr_min64(across.y, 0) + kwr_min64(down.y, 0)};
    out->left = kwr_nearest_pixel(low.x - (angle != 0));
    out->top = kwr_nearest_pixel(low.y - (angle != 0));
    out->bounds =
        kwr_bounds_within(pass->view.clip, out->left, out->top,
                          kwr_nearest_pixel(low.x + kwr_abs64(across.x) + kwr_abs64(down.x)),
                          kwr_nearest_pixel(low.y + kwr_abs64(across.y) + kwr_abs64(down.y)));
    return !kwr_bounds_empty(out->bounds) && near_clip(out);
}

/* Where a gradient is worked out, and how far the bounds' corner is from there. */
typedef struct anchor {
    kwr_point local;
    int64_t columns, rows;
    int fraction_bits;
} anchor;

/* The sums may wrap round on the way to a result that is small. Everything rounds down. */
KWR_INLINE kwr_gradient gradient_of(int64_t density, kwr_coord along, int32_t across, int32_t down,
                                    const anchor *at) {
    kwr_gradient gradient = {
        .across = kwr_quad_step(kwr_scale(density, across, KWR_ROTATION_BITS), at->fraction_bits),
        .down = kwr_scale(density, down, KWR_ROTATION_BITS),
    };
    gradient.start = (int64_t)((uint64_t)(along >> 16) * (uint64_t)density +
                               (uint64_t)((along & 0xffff) * density >> 16) - 1 +
                               (uint64_t)gradient.across * (uint64_t)at->columns +
                               (uint64_t)gradient.down * (uint64_t)at->rows);
    return gradient;
}

static void add_outline(kwr_pass *pass, kwr_cached_tile *cached, const outline *shape,
                        kwr_paint paint) {
    if (shape->rounded) {
        kwr_pass_add_rounded(pass, cached, shape->corner,
                             kwr_rotate((kwr_point){shape->size.x, 0}, shape->rotation),
                             kwr_rotate((kwr_point){0, shape->size.y}, shape->rotation), paint);
        return;
    }

    int64_t u_density = ((int64_t)cached->width << 48) / shape->size.x, v_density = u_density;
    if (cached->width != cached->height || shape->size.x != shape->size.y)
        v_density = ((int64_t)cached->height << 48) / shape->size.y;
    if (u_density > MOST_TEXELS_A_PIXEL || v_density > MOST_TEXELS_A_PIXEL) return;

    /* At its own corner, wherever the clip is; but not so far out that rounding would add up. */
    int64_t left = kwr_max64(shape->left, pass->view.viewport.x - KWR_FRAME_MAX_SIDE);
    int64_t top = kwr_max64(shape->top, pass->view.viewport.y - KWR_FRAME_MAX_SIDE);
    kwr_rotation turn = shape->rotation;
    anchor at = {
        {KWR_PIXELS(left) + KWR_ONE / 2 - shape->corner.x,
         KWR_PIXELS(top) + KWR_ONE / 2 - shape->corner.y},
        shape->bounds.left - left,
        shape->bounds.top - top,
        kwr_quad_fraction_bits(kwr_max(cached->width, cached->height)),
    };
    at.local = kwr_rotate(at.local, (kwr_rotation){turn.cos, -turn.sin});
    kwr_texel_mapping mapping = {shape->bounds,
                                 gradient_of(u_density, at.local.x, turn.cos, turn.sin, &at),
                                 gradient_of(v_density, at.local.y, -turn.sin, turn.cos, &at)};
    kwr_pass_add_quad(pass, cached, &mapping, paint);
}

void kwr_pass_add_posed(kwr_pass *pass, kwr_cached_tile *cached, const kwr_sprite_desc *pose,
                        kwr_color color) {
    outline shape;
    if (trace(pass, cached, pose, &shape))
        add_outline(pass, cached, &shape, (kwr_paint){.color = color});
}

/* What a sprite with no tileset shows. */
static kwr_cached_tile white_texel(void) {
    static const uint32_t white = UINT32_MAX;
    return (kwr_cached_tile){.width = 1,
                             .height = 1,
                             .box_width = 1,
                             .box_height = 1,
                             .ready = true,
                             .opacity = KWR_OPACITY_OPAQUE,
                             .pitch = 1,
                             .colors = &white};
}

static void add_rectangle(kwr_pass *pass, const kwr_sprite_desc *sprite, kwr_paint paint) {
    kwr_cached_tile cached = white_texel();
    outline shape;
    if (!trace(pass, &cached, sprite, &shape)) return;
    pass->sprites++;
    if (shape.rotation.cos < 1 << KWR_ROTATION_BITS || shape.rotation.sin || paint.corners ||
        paint.tint_mode > KWR_TINT_FILL)
        add_outline(pass, &cached, &shape, paint);
    else
        kwr_list_add_fill(&pass->list, KWR_RUN_FILLS, pass->blend,
                          (kwr_fill){shape.bounds, kwr_tint_factors(paint.color)});
}

static void add_transformed(kwr_pass *pass, kwr_cached_tile *cached, const kwr_sprite_desc *sprite,
                            kwr_paint paint) {
    outline shape;
    if (!trace(pass, cached, sprite, &shape)) return;
    pass->sprites++;
    add_outline(pass, cached, &shape, paint);
}

KWR_INLINE bool is_upright(const kwr_pass *pass, const kwr_cached_tile *cached,
                           const kwr_sprite_desc *sprite, kwr_point *shift) {
    if (!pass->plain || sprite->tint_mode || !keeps_its_shape(cached, sprite)) return false;
    kwr_point focus = focus_of(pass, sprite), centre = pass->view.projection.centre;
    *shift = (kwr_point){centre.x - focus.x - (int64_t)sprite->origin.x * cached->box_width +
                             KWR_PIXELS(cached->x + cached->offset_x) + KWR_ONE / 2,
                         centre.y - focus.y - (int64_t)sprite->origin.y * cached->box_height +
                             KWR_PIXELS(cached->y + cached->offset_y) + KWR_ONE / 2};
    return true;
}

bool kwr_pass_is_upright(const kwr_pass *pass, const kwr_cached_tile *cached,
                         const kwr_sprite_desc *sprite, kwr_point *shift) {
    return is_upright(pass, cached, sprite, shift);
}

kwr_cached_tile *kwr_pass_sprite_tile(kwr_pass *pass, const kwr_sprite_desc *sprite) {
    return find_tile(pass, sprite);
}

/* Whether a box of at most `length`, moved by at most `offset`, must miss the pixels from `first`
 * up to `end`, when its origin is at `position` on the screen. */
static bool must_miss(kwr_coord position, kwr_fixed origin, int32_t length, int32_t offset,
                      int32_t first, int32_t end) {
    const int64_t pixel = position >> 16;
    return (uint32_t)origin <= KWR_ONE &&
           (pixel > end + offset + (origin ? length : 0) ||
            pixel < first - 1 - offset - (origin < KWR_ONE ? length : 0));
}

/* A board prepares every band of the screen by itself, and has no memos. Most sprites are in other
 * bands, which the size of their tileset's largest tile tells for far less than finding their own.
 */
static bool is_far_off(const kwr_pass *pass, const kwr_sprite_desc *sprite) {
    if (!KWR_SMALL || !pass->plain || sprite->rotation || sprite->flip_diagonal ||
        sprite->scale.x != KWR_ONE || sprite->scale.y != KWR_ONE || sprite->extent.x ||
        sprite->extent.y || sprite->scroll_factor.x != KWR_ONE ||
        sprite->scroll_factor.y != KWR_ONE)
        return false;

    const kwr_tileset_object *set =
        kwr_object_peek(pass->list.engine, sprite->tileset.id, KWR_KIND_TILESET);
    const kwr_point *centre = &pass->view.projection.centre;
    const kwr_bounds *clip = &pass->view.clip;
    return set && (must_miss(centre->y + sprite->position.y - pass->focus.y, sprite->origin.y,
                             set->tallest, set->farthest, clip->top, clip->bottom) ||
                   must_miss(centre->x + sprite->position.x - pass->focus.x, sprite->origin.x,
                             set->widest, set->farthest, clip->left, clip->right));
}

/* `part` is NULL unless the sprite has a source, and is then room for that. */
static void add_sprite(kwr_pass *pass, const kwr_sprite_desc *sprite, const kwr_color *corners,
                       kwr_cached_tile *part) {
    kwr_paint paint = {kwr_sprite_color(pass, sprite), corners, sprite->tint_mode};
    if (paint.color >> 24 == 0) return;
    if (!sprite->tileset.id) {
        add_rectangle(pass, sprite, paint);
        return;
    }

    kwr_cached_tile *cached = find_tile(pass, sprite);
    kwr_point shift;
    if (cached && part) cached = kwr_crop_tile(pass->cache, cached, sprite->source, part);
    if (!cached) return;
    if (corners || !is_upright(pass, cached, sprite, &shift)) {
        add_transformed(pass, cached, sprite, paint);
        return;
    }

    int64_t x = (sprite->position.x + shift.x) >> 16, y = (sprite->position.y + shift.y) >> 16;
    if (!kwr_pass_shows(pass, cached, x, y)) return;
    pass->sprites++;
    kwr_pass_add_upright(pass, cached, (int32_t)x, (int32_t)y, paint.color);
}

KWR_NOINLINE static void add_styled(kwr_pass *pass, const kwr_sprite_desc *sprite) {
    const kwr_pass_style before = kwr_style_of_pass(pass);
    kwr_cached_tile part;
    if (kwr_pass_take_style(pass, sprite))
        add_sprite(pass, sprite, NULL, kwr_rect_given(&sprite->source) ? &part : NULL);
    kwr_pass_set_style(pass, before);
}

void kwr_pass_add_sprite(kwr_pass *pass, const kwr_sprite_desc *sprite, const kwr_color *corners) {
    if (KWR_UNLIKELY(kwr_sprite_is_styled(sprite))) add_styled(pass, sprite);
    else if (!is_far_off(pass, sprite)) add_sprite(pass, sprite, corners, NULL);
}

kwr_sprite_form kwr_pass_sprite_form(kwr_pass *pass, const kwr_sprite_desc *sprite,
                                     kwr_shaped_blit *out) {
    kwr_color color = kwr_sprite_color(pass, sprite);
    if (color >> 24 == 0) return KWR_SPRITE_UNSEEN;
    if (!sprite->tileset.id || kwr_sprite_is_styled(sprite)) return KWR_SPRITE_OTHER;
    if (is_far_off(pass, sprite)) return KWR_SPRITE_UNSEEN;
    kwr_cached_tile *cached = find_tile(pass, sprite);
    if (!cached) return KWR_SPRITE_UNSEEN;

    kwr_point shift;
    if (!KWR_SHORTCUTS || !is_upright(pass, cached, sprite, &shift)) {
        outline shape;
        return trace(pass, cached, sprite, &shape) ? KWR_SPRITE_OTHER : KWR_SPRITE_UNSEEN;
    }

    int64_t x = (sprite->position.x + shift.x) >> 16, y = (sprite->position.y + shift.y) >> 16;
    if (!kwr_pass_shows(pass, cached, x, y)) return KWR_SPRITE_UNSEEN;
    kwr_make_tile_ready(pass->cache, cached);
    if (!cached->colors) return KWR_SPRITE_OTHER;

    kwr_blit_op op = kwr_pass_choose_blit(pass, cached, color, &out->blit);
    out->blit.x = (int16_t)x;
    out->blit.y = (int16_t)y;
    out->shape = (kwr_blit_shape){(int16_t)cached->blit_width, (int16_t)cached->height,
                                  cached->pitch, (uint8_t)op, (uint8_t)pass->blend};
    return KWR_SPRITE_BLIT;
}

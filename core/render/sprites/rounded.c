/* Four rounded corners need not make a parallelogram. The cached tile is then two triangles that
 * share the diagonal from its top left to its bottom right, and each row takes a quad from either.
 */
#include "render/sprites/rounded.h"

typedef struct pixel {
    int64_t x, y;
} pixel;

/* The cached tile as a parallelogram with these sides, in whole pixels. */
typedef struct half {
    pixel corner, across, down;
} half;

static pixel nearest(kwr_point a, kwr_point b, kwr_point c) {
    return (pixel){kwr_nearest_pixel(a.x + b.x + c.x), kwr_nearest_pixel(a.y + b.y + c.y)};
}

static pixel minus(pixel a, pixel b) { return (pixel){a.x - b.x, a.y - b.y}; }
static int64_t cross(pixel a, pixel b) { return a.x * b.y - a.y * b.x; }

/* Of the texel coordinate that stays the same along `level`, from the half's corner. It starts low
 * by the most that rounding can add, so that ties go to the lower texel. */
static kwr_gradient gradient_of(const half *shape, int32_t texels, pixel level, int fraction_bits) {
    int64_t whole = (int64_t)texels << 32, area = cross(shape->across, shape->down);
    int64_t across = kwr_floor_divide(whole * level.y, area);
    kwr_gradient along = {0, kwr_quad_step(across, fraction_bits),
                          kwr_floor_divide(whole * -level.x, area)};
    int64_t width = kwr_abs64(shape->across.x) + kwr_abs64(shape->down.x);
    int64_t height = kwr_abs64(shape->across.y) + kwr_abs64(shape->down.y);
    along.start = ((along.across + along.down) >> 1) - width * (across - along.across + 1) - height;
    return along;
}

static void add_part(kwr_pass *pass, kwr_cached_tile *cached, const half *shape, kwr_bounds bounds,
                     kwr_paint paint) {
    if (cross(shape->across, shape->down) <= 0 || kwr_bounds_empty(bounds)) return;
    int bits = kwr_quad_fraction_bits(kwr_max(cached->width, cached->height));
    kwr_texel_mapping mapping = {
        bounds, gradient_of(shape, cached->width, shape->down, bits),
        gradient_of(shape, cached->height, minus((pixel){0, 0}, shape->across), bits)};
    pixel from = minus((pixel){bounds.left, bounds.top}, shape->corner);
    mapping.u.start += mapping.u.across * from.x + mapping.u.down * from.y;
    mapping.v.start += mapping.v.across * from.x + mapping.v.down * from.y;
    kwr_pass_add_quad(pass, cached, &mapping, paint);
}

void kwr_pass_add_rounded(kwr_pass *pass, kwr_cached_tile *cached, kwr_point corner,
                          kwr_point across, kwr_point down, kwr_paint paint) {
    const kwr_point none = {0, 0};
    const pixel at[4] = {nearest(corner, none, none), nearest(corner, across, none),
                         nearest(corner, none, down), nearest(corner, across, down)};
    pixel low = at[0], high = at[0], diagonal = minus(at[3], at[0]);
    for (int i = 1; i < 4; i++) {
        low = (pixel){kwr_min64(low.x, at[i].x), kwr_min64(low.y, at[i].y)};
        high = (pixel){kwr_max64(high.x, at[i].x), kwr_max64(high.y, at[i].y)};
    }

    kwr_bounds all = kwr_bounds_within(pass->view.clip, low.x, low.y, high.x, high.y);
    half upper = {at[0], minus(at[1], at[0]), minus(at[3], at[1])};
    half lower = {at[0], minus(at[3], at[2]), minus(at[2], at[0])};
    if (!memcmp(&upper, &lower, sizeof upper)) {
        add_part(pass, cached, &upper, all, paint);
        return;
    }

    for (int32_t y = all.top; y < all.bottom; y++) {
        /* The first pixel whose centre is right of the diagonal. */
        int64_t lean = diagonal.x * (2 * (y - at[0].y) + 1), rise = kwr_abs64(diagonal.y);
        int64_t split = lean < 0 ? high.x : low.x;
        if (rise)
            split = at[0].x + kwr_floor_divide((diagonal.y < 0 ? -lean : lean) + rise, 2 * rise);
        bool upper_is_right = diagonal.y > 0;
        add_part(pass, cached, upper_is_right ? &lower : &upper,
                 kwr_bounds_within(all, all.left, y, split, y + 1), paint);
        add_part(pass, cached, upper_is_right ? &upper : &lower,
                 kwr_bounds_within(all, split, y, all.right, y + 1), paint);
    }
}

#include "scene/members/pose.h"

#include "base/text.h"

const kwr_animation *kwr_member_animation(const kwr_member_setting *setting, int64_t number) {
    int64_t index = (number - 1) / 2;
    if (number <= 0) return NULL;
    if (number % 2 == 0)
        return index < setting->animation_count ? setting->animations[index] : NULL;
    return index < setting->tileset->animations.count ? setting->tileset->animations.items[index]
                                                      : NULL;
}

int64_t kwr_member_animation_number(const kwr_member_setting *setting, const char *name) {
    for (int64_t i = setting->animation_count; i--;)
        if (kwr_text_compare(setting->animations[i]->name, name) == 0) return 2 * i + 2;

    const kwr_animation *named = kwr_animation_named(setting->tileset, name);
    for (int64_t i = 0; named && i < setting->tileset->animations.count; i++)
        if (setting->tileset->animations.items[i] == named) return 2 * i + 1;
    return 0;
}

static uint32_t tile_shown(const kwr_member *member, const kwr_member_setting *setting,
                           kwr_time time) {
    int64_t frame = kwr_channel_value(member, KWR_VALUE_FRAME, setting->gravity, time);
    if (!member->values[KWR_VALUE_ANIMATION])
        return frame >= 0 && frame <= KWR_TILE_MAX_ID ? (uint32_t)frame : KWR_NO_TILE;

    const kwr_animation *animation =
        kwr_member_animation(setting, member->values[KWR_VALUE_ANIMATION]);
    if (!animation) return KWR_NO_TILE;
    const kwr_animation_frame *frames = animation->frames.items;
    frame = kwr_clamp64(frame, 0, animation->frames.count - 1);
    if (kwr_channel_moves(member, KWR_VALUE_FRAME)) return frames[frame].tile;

    time -= member->values[KWR_VALUE_START];
    if (member->has_motion >> KWR_VALUE_FRAME) time -= member->motions[KWR_VALUE_FRAME].delay;
    while (frame--) time += KWR_MILLISECONDS(frames[frame].milliseconds);
    /* A frame shows from the very start of its time, where a tile's shows only after it. */
    return kwr_animation_tile(animation, time + 1, &(kwr_period){0});
}

/* Mixes a tint in from white, and scales its alpha. */
static kwr_color corner_color(kwr_color color, kwr_fixed blend, kwr_fixed alpha) {
    if (blend != KWR_ONE) {
        blend = kwr_clamp(blend, -255 * KWR_ONE / 2, 255 * KWR_ONE / 2);
        kwr_color mixed = color & ~KWR_WHITE;
        for (int shift = 0; shift < 24; shift += 8) {
            int32_t darkening = ((int32_t)(~color >> shift & 255) * blend + KWR_ONE / 2) >> 16;
            mixed |= (uint32_t)(255 - kwr_clamp(darkening, 0, 255)) << shift;
        }
        color = mixed;
    }
    if (alpha == KWR_ONE) return color;
    uint32_t opacity =
        ((color >> 24) * (uint32_t)kwr_clamp(alpha, 0, 255 * KWR_ONE) + KWR_ONE / 2) >> 16;
    return (uint32_t)kwr_min((int32_t)opacity, 255) << 24 | (color & KWR_WHITE);
}

void kwr_member_pose(const kwr_member *member, const kwr_member_setting *setting, kwr_time time,
                     kwr_sprite_desc *sprite, kwr_member_colors *colors) {
    const int64_t *values = member->values;
    int64_t now[KWR_VALUE_FRAME];
    memcpy(now, values, sizeof now);

    /* Most channels stand still, so only those with a motion are worked out. */
    for (uint32_t left = member->has_motion & ~(1U << KWR_VALUE_FRAME); left; left &= left - 1) {
        int channel = kwr_lowest_bit(left);
        now[channel] = kwr_channel_value(member, channel, setting->gravity, time);
    }

    sprite->tile = tile_shown(member, setting, time);
    sprite->position = (kwr_point){now[KWR_VALUE_X], now[KWR_VALUE_Y]};
    sprite->rotation = (kwr_angle)(now[KWR_VALUE_ROTATION] & (KWR_TURN - 1));
    sprite->scale =
        (kwr_vec){kwr_saturate(now[KWR_VALUE_SCALE_X]), kwr_saturate(now[KWR_VALUE_SCALE_Y])};
    sprite->origin =
        (kwr_vec){(kwr_fixed)values[KWR_VALUE_ORIGIN_X], (kwr_fixed)values[KWR_VALUE_ORIGIN_Y]};
    sprite->scroll_factor =
        (kwr_vec){(kwr_fixed)values[KWR_VALUE_SCROLL_X], (kwr_fixed)values[KWR_VALUE_SCROLL_Y]};
    sprite->tint_mode = (uint8_t)values[KWR_VALUE_TINT_MODE];

    kwr_fixed blend = colors->tint_blend = kwr_saturate(now[KWR_VALUE_TINT_BLEND]);
    kwr_fixed alpha = colors->alpha = kwr_saturate(now[KWR_VALUE_ALPHA]);
    const int64_t *others = values + KWR_VALUE_CORNERS;
    colors->shaded = others[0] | others[1] | others[2];

    kwr_color first = corner_color(kwr_member_corner(member, 0), blend, alpha);
    for (int i = 0; i < 4; i++)
        colors->corners[i] =
            i && colors->shaded ? corner_color(kwr_member_corner(member, i), blend, alpha) : first;

    sprite->tint = first & KWR_WHITE;
    sprite->alpha = (uint8_t)(first >> 24);
    sprite->visible = sprite->tile != KWR_NO_TILE && alpha > 0 && kwr_point_valid(sprite->position);
}

/* Stands for every tile that the member can show, with the offset as a size either way. */
static kwr_tile_desc largest_tile(const kwr_member *member, const kwr_tileset_object *tileset) {
    kwr_tile_desc any = {.width = tileset->widest,
                         .height = tileset->tallest,
                         .offset_x = tileset->farthest,
                         .offset_y = tileset->farthest};

    /* Only a member that keeps to one tile of a list can be bounded by that tile. */
    uint32_t id = (uint32_t)member->values[KWR_VALUE_FRAME];
    if (tileset->columns || member->values[KWR_VALUE_ANIMATION] ||
        kwr_channel_moves(member, KWR_VALUE_FRAME) || kwr_animation_of(tileset, id))
        return any;
    uint32_t index = kwr_tile_index(tileset, id);
    if (index == KWR_NO_TILE) return any;

    kwr_tile_desc tile = kwr_tile_at(tileset, index);
    tile.offset_x = (int32_t)kwr_abs64(tile.offset_x + tileset->desc.offset_x);
    tile.offset_y = (int32_t)kwr_abs64(tile.offset_y + tileset->desc.offset_y);
    return tile;
}

/* From the origin to the tile's edges along one axis, scaled. */
static kwr_range edges_from_origin(int32_t size, int32_t offset, int64_t origin, kwr_range scale) {
    kwr_coord before = kwr_min64(-origin * size, 0) - KWR_PIXELS(offset);
    kwr_coord after = kwr_max64((KWR_ONE - origin) * size, 0) + KWR_PIXELS(offset);

    /* A negative scale mirrors, so either edge may end up on either side. */
    kwr_fixed low = kwr_min(kwr_saturate(scale.low), 0),
              high = kwr_max(kwr_saturate(scale.high), 0);
    return (kwr_range){kwr_min64(kwr_product(before, high, 16), kwr_product(after, low, 16)),
                       kwr_max64(kwr_product(after, high, 16), kwr_product(before, low, 16))};
}

/* No less than the distance to the farthest corner. */
static kwr_coord radius(kwr_extent box) {
    kwr_coord x = kwr_max64(-box.x.low, box.x.high), y = kwr_max64(-box.y.low, box.y.high);
    return kwr_max64(x, y) + kwr_min64(x, y) / 2;
}

/* Whatever has left the world is not drawn, so its edge will do. */
static kwr_range sweep(kwr_range position, kwr_range reach) {
    enum { ROUNDING = KWR_ONE / 16 };
    return (kwr_range){
        kwr_clamp64(position.low, -KWR_COORD_MAX, KWR_COORD_MAX) + reach.low - ROUNDING,
        kwr_clamp64(position.high, -KWR_COORD_MAX, KWR_COORD_MAX) + reach.high + ROUNDING};
}

kwr_extent kwr_member_extent(const kwr_member *member, const kwr_member_setting *setting,
                             kwr_range times, bool *expires) {
    kwr_fixed gravity = setting->gravity;
    kwr_tile_desc tile = largest_tile(member, setting->tileset);
    kwr_extent box = {
        edges_from_origin(tile.width, tile.offset_x, member->values[KWR_VALUE_ORIGIN_X],
                          kwr_channel_range(member, KWR_VALUE_SCALE_X, gravity, times, expires)),
        edges_from_origin(tile.height, tile.offset_y, member->values[KWR_VALUE_ORIGIN_Y],
                          kwr_channel_range(member, KWR_VALUE_SCALE_Y, gravity, times, expires)),
    };

    /* At any angle it stays within a circle. */
    if (member->values[KWR_VALUE_ROTATION] || kwr_channel_moves(member, KWR_VALUE_ROTATION))
        box.x = box.y = (kwr_range){-radius(box), radius(box)};
    return (kwr_extent){
        sweep(kwr_channel_range(member, KWR_VALUE_X, gravity, times, expires), box.x),
        sweep(kwr_channel_range(member, KWR_VALUE_Y, gravity, times, expires), box.y)};
}

// A sprite layer: kwr_member_pose, and then the placing of core/render/sprites.c. Positions stay
// integers until the camera has been taken off them. See members.c for the records.
flat VARYING uvec4 v_picture, v_colors;
flat VARYING ivec3 v_range;         // A kwr_color_range.
flat VARYING ivec4 v_shape;         // A pixel, the size, and the flags.
flat VARYING vec4 v_corner;         // From the top left corner to that pixel, and to the far corner.
flat VARYING vec4 v_upper, v_lower; // From pixels to texels, on either side of that diagonal.

const uint WAS_TURNED = 16u; // By the atlas that it is in.
const uint UNCUT = 32u;      // The bytes of v_colors are shares of v_range.
const int RANGE_ONE = 256, RANGE_MAX = 32 * RANGE_ONE;

#ifdef VERTEX
uniform ivec4 u_members;    // The address of the pages' table, the count, and the gravity.
uniform ivec4 u_art;        // The addresses of the tileset and the layer's animations; their count.
uniform ivec4 u_paint;      // The layer's colour and palette.
uniform ivec4 u_clock;
uniform ivec4 u_still, u_travel; // These and the next two are a kwr_projection's.
uniform ivec4 u_centre;          // Whole pixels, then fractions.
uniform ivec4 u_lens;            // The scroll factor, the zoom and the angle.
uniform ivec4 u_rounds;          // Whether unscaled members land on whole pixels.

const int TURN = 1 << 24;
const float ROUNDED_SIDE_MAX = 2048.0;
const uint MOVING_BITS = 255u, HAS_CORNERS = 1u << 11, HAS_ANIMATION = 1u << 12;

struct Pose {
    long x, y;
    ivec4 shape; // Rotation, the two scales, and alpha.
    int tint_blend, frame;
};

void move(inout Pose pose, uint motions, uint moving) {
    for (; moving != 0u; moving &= moving - 1u, motions += 2u) {
        int channel = (floatBitsToInt(float(moving & (0u - moving))) >> 23) - 127;
        long travel = channel_travel(motions, channel, u_members.z, uvec2(u_clock.xy));
        switch (channel) {
        case 0: pose.x = add(pose.x, travel); break;
        case 1: pose.y = add(pose.y, travel); break;
        case 2: pose.shape.x += int(travel.x); break;
        case 3: pose.shape.y = saturate_int(add(widen(pose.shape.y), travel)); break;
        case 4: pose.shape.z = saturate_int(add(widen(pose.shape.z), travel)); break;
        case 5: pose.shape.w = saturate_int(add(widen(pose.shape.w), travel)); break;
        case 6: pose.tint_blend = saturate_int(add(widen(pose.tint_blend), travel)); break;
        default: pose.frame = saturate_int(add(widen(pose.frame), travel)); break;
        }
    }
}

// `playing` is the animation's number, and when it began.
uint animated_tile(uvec4 playing, int frame, bool frame_moves) {
    uvec4 head = record_at(uint(u_art.x));
    bool own = (playing.x & 1u) == 0u;
    uint index = (playing.x - 1u) >> 1, base = uint(own ? u_art.y : u_art.x);
    if (index >= (own ? uint(u_art.z) : head.w)) return NO_TILE;
    uint animation = base + record_at(base + (own ? 0u : head.z) + index).x;
    frame = clamp(frame, 0, int(record_at(animation).x) - 1);
    if (frame_moves) return record_at(animation + 1u + uint(frame)).x;
    long skipped = frame == 0 ? long(0u) : record_at(animation + uint(frame)).zw;
    return animation_tile(animation,
                          add(subtract(uvec2(u_clock.xy), playing.zw), add(skipped, widen(1))));
}

uint corner_color(uint argb, Pose pose) {
    ivec4 color = ivec4(unpack(argb));
    int blend = clamp(pose.tint_blend, -255 * ONE / 2, 255 * ONE / 2);
    color.rgb = 255 - clamp(((255 - color.rgb) * blend + ONE / 2) >> 16, 0, 255);
    uint alpha = (uint(color.a) * uint(clamp(pose.shape.w, 0, 255 * ONE)) + 32768u) >> 16;
    return pack(mul255(uvec4(color.rgb, min(alpha, 255u)), unpack(uint(u_paint.x))));
}

// This and the next two are as in core/render/members.c.
bool overshoots(uint argb, Pose pose, uint flags) {
    if (pose.shape.w > ONE) return true;
    if (pose.tint_blend >= 0 && pose.tint_blend <= ONE) return false;
    if ((flags & TINT_BY_CORNERS) != 0u) return true;
    return pose.tint_blend < 0 ? (~argb & 0xffffffu) != 0u : (flags & TINT_MODE_BITS) > TINT_FILL;
}

ivec4 uncut_levels(uint argb, Pose pose) {
    vec4 own = vec4(unpack(argb)) / 255.0, layer = vec4(unpack(uint(u_paint.x))) / 255.0;
    vec4 levels = layer * vec4(1.0 - (1.0 - own.rgb) * float(pose.tint_blend) / 65536.0,
                               own.a * float(pose.shape.w) / 65536.0);
    return ivec4(clamp(floor(levels * float(RANGE_ONE) + 0.5), float(-RANGE_MAX), float(RANGE_MAX)));
}

void paint_uncut(uvec4 colors, Pose pose) {
    ivec4 levels[4], most = ivec4(-RANGE_MAX), least = ivec4(RANGE_MAX);
    for (int i = 0; i < 4; i++) {
        levels[i] = uncut_levels(colors[i], pose);
        most = max(most, levels[i]);
        least = min(least, levels[i]);
    }
    int low = min(min(least.r, least.g), least.b);
    ivec3 range = ivec3(low, max(max(most.r, most.g), most.b) - low, most.a);
    ivec4 spans = max(range.yyyz, 1);
    for (int i = 0; i < 4; i++)
        colors[i] = pack(uvec4(((levels[i] - ivec4(range.xxx, 0)) * 255 + spans / 2) / spans));
    v_colors = colors;
    v_range = range;
}

// Gives the flags that the colours need.
uint paint(uvec4 colors, Pose pose, uint flags) {
    if (overshoots(colors.x, pose, flags)) {
        paint_uncut(colors, pose);
        return flags | UNCUT;
    }
    for (int i = 0; i < 4; i++) colors[i] = corner_color(colors[i], pose);
    v_colors = colors;
    v_range = ivec3(0);
    return flags;
}

long from_focus(long position, ivec2 still, ivec2 travel, int layer_factor, int own_factor) {
    int factor = saturate_int(shift_right(multiply_ints(layer_factor, own_factor), 16));
    return subtract(position, add(uvec2(still),
                                  scale(uvec2(travel), clamp(factor, -256 * ONE, 256 * ONE), 16)));
}

bool is_in_world(long position) { return !is_less(long(0u, 1u << 20), magnitude(position)); }

// Exact at right angles. GPUs' own sines are not good enough for large pictures.
mat2 rotation_of(int angle) {
    int shifted = (angle + TURN / 8) & (TURN - 1), quarters = shifted >> 22;
    float x = float((shifted & (TURN / 4 - 1)) - TURN / 8) * (6.28318530718 / float(TURN)), s = x * x;
    vec2 turn = vec2(1.0 - s / 2.0 * (1.0 - s / 12.0 * (1.0 - s / 30.0 * (1.0 - s / 56.0))),
                     x * (1.0 - s / 6.0 * (1.0 - s / 20.0 * (1.0 - s / 42.0 * (1.0 - s / 72.0)))));
    if ((quarters & 1) != 0) turn = vec2(-turn.y, turn.x);
    if ((quarters & 2) != 0) turn = -turn;
    return mat2(turn.x, turn.y, -turn.y, turn.x);
}

// Where the origin is, as a pixel and an offset from it. Unless the camera zooms or turns, the
// offset is small, and so exact.
vec2 project(long x, long y, out ivec2 pixel) {
    pixel = u_centre.xy;
    vec2 offset = vec2(u_centre.zw) / 65536.0;
    if (u_lens.z != ONE || u_lens.w != 0)
        return offset + rotation_of(u_lens.w) * vec2(to_float(x), to_float(y)) *
                            (float(u_lens.z) / 4294967296.0);
    ivec2 whole = ivec2(saturate_int(shift_right(x, 16)), saturate_int(shift_right(y, 16)));
    pixel += clamp(whole, -(1 << 30), 1 << 30);
    return offset + vec2(uvec2(x.x, y.x) & 65535u) / 65536.0;
}

// Zeros, which show nothing, for sides that enclose no area.
vec4 to_texels(ivec2 texels, vec2 across, vec2 down) {
    float area = across.x * down.y - across.y * down.x;
    return area > 0.0 ? vec4(down.y, -across.y, -down.x, across.x) * vec4(texels.xyxy) / area
                      : vec4(0.0);
}

void place(Pose pose, Tile tile, ivec4 anchors, bool may_round) {
    ivec2 pixel;
    vec2 corner = project(from_focus(pose.x, u_still.xy, u_travel.xy, u_lens.x, anchors.z),
                          from_focus(pose.y, u_still.zw, u_travel.zw, u_lens.y, anchors.w), pixel);
    vec2 stretch = vec2(pose.shape.yz) / 65536.0, mirrored = vec2(lessThan(stretch, vec2(0.0)));
    vec2 texel = abs(stretch) * (float(u_lens.z) / 65536.0), box = vec2(tile.box) * texel;
    if (min(texel.x, texel.y) < 1.0 / 4096.0) return;
    vec2 start = (vec2(tile.trim) + vec2(tile.offset) * sign(stretch)) * texel -
                 box * vec2(anchors.xy) / 65536.0 * sign(stretch) - box * mirrored;
    mat2 turn = rotation_of(pose.shape.x + u_lens.w);
    vec2 size = vec2(tile.size) * texel;
    vec4 sides = vec4(turn[0] * size.x, turn[1] * size.y), far_sides = sides;
    corner += turn * start;
    if (may_round && (pose.shape.x & (TURN - 1)) == 0 && pose.shape.yz == ivec2(ONE)) {
        vec4 near = floor(corner.xyxy + sides + 0.5);
        vec2 far = floor(corner + sides.xy + sides.zw + 0.5);
        corner = floor(corner + 0.5);
        if (u_lens.w == 0 || max(size.x, size.y) < ROUNDED_SIDE_MAX) {
            sides = near - corner.xyxy;
            far_sides = far.xyxy - near.zwxy;
        }
    }
    ivec4 upper = bounds_around(corner, sides.xy, far_sides.zw, 0.004);
    ivec4 lower = bounds_around(corner, far_sides.xy, sides.zw, 0.004);
    ivec4 bounds = pixel.xyxy + ivec4(min(upper.xy, lower.xy), max(upper.zw, lower.zw));
    gl_Position = corner_of(bounds);
    v_shape.xy = clamp(bounds.xy, u_clip.xy, u_clip.zw);
    v_corner = vec4(vec2(v_shape.xy - pixel) + 0.5 - corner, sides.xy + far_sides.zw);
    v_upper = to_texels(tile.size, sides.xy, far_sides.zw);
    v_lower = to_texels(tile.size, far_sides.xy, sides.zw);
}

void main() {
    gl_Position = NOWHERE;
    int number = item_number();
    if (number >= u_members.y) return;
    uvec4 page = record_at(uint(u_members.x + gl_InstanceID));
    uint address = page.x + uint(number & 255) * page.y, extra = address + 4u;
    uvec4 position = record_at(address), appearance = record_at(address + 2u);
    uvec4 colors = appearance.zzzz, playing = uvec4(0u);
    bool has_corners = (appearance.w & HAS_CORNERS) != 0u;
    if (has_corners) colors = record_at(extra++);
    if ((appearance.w & HAS_ANIMATION) != 0u) playing = record_at(extra++);
    Pose pose = Pose(position.xy, position.zw, ivec4(record_at(address + 1u)), int(appearance.x),
                     int(appearance.y));
    move(pose, extra, appearance.w & MOVING_BITS);
    if (pose.shape.w <= 0 || !is_in_world(pose.x) || !is_in_world(pose.y)) return;

    uint id = playing.x == 0u ? uint(pose.frame)
                              : animated_tile(playing, pose.frame, (appearance.w >> CHANNEL_FRAME & 1u) != 0u);
    Tile tile = find_tile(uint(u_art.x), id, uvec2(u_clock.xy));
    if (tile.size.x == 0) return;
    uint flips = (pose.shape.y < 0 ? FLIP_X : 0u) | (pose.shape.z < 0 ? FLIP_Y : 0u);
    flip(tile, flips);
    bool plain = u_lens.z == ONE && u_lens.w == 0;
    place(pose, tile, ivec4(record_at(address + 3u)), plain ? !has_corners : u_rounds.x != 0);

    v_picture = with_palette(tile.picture, uint(u_paint.y));
    flips |= (appearance.w >> 8 & (TINT_MODE_BITS | TINT_BY_CORNERS)) | (tile.turned ? WAS_TURNED : 0u);
    v_shape.zw = ivec2(tile.size.x | tile.size.y << 16, int(paint(colors, pose, flips)));
}
#else
// As kwr_tint_uncut.
uvec4 tinted_uncut(uvec4 texel, uvec4 shares, uint mode) {
    vec4 color = vec4((ivec4(shares) * v_range.yyyz + 127) / 255 + ivec4(v_range.xxx, 0)) /
                 float(RANGE_ONE);
    vec3 own = vec3(texel.rgb), tint = color.rgb, level;
    float alpha = float(texel.a);
    if (mode == TINT_MULTIPLY) level = own * tint;
    else if (mode == TINT_FILL) level = alpha * tint;
    else if (mode <= TINT_SCREEN) level = own + (mode == TINT_SCREEN ? alpha - own : vec3(alpha)) * tint;
    else
        level = mix(alpha - 2.0 * (alpha - own) * (1.0 - tint), 2.0 * own * tint,
                    mode == TINT_OVERLAY ? lessThan(2.0 * own, vec3(alpha)) : lessThan(tint, vec3(0.5)));
    return uvec4(clamp(vec4(level, alpha) * color.a + 0.5, 0.0, 255.0));
}

// Corners belong to the picture as its image holds it.
uvec4 painted(uvec4 texel, vec2 share, uint flags) {
    uvec4 tint = unpack(v_colors.x);
    if ((flags & TINT_BY_CORNERS) != 0u) {
        if ((flags & FLIP_X) != 0u) share.x = 1.0 - share.x;
        if ((flags & FLIP_Y) != 0u) share.y = 1.0 - share.y;
        bool turned = (flags & WAS_TURNED) != 0u;
        tint = turned ? mix_corners(v_colors.zxwy, vec2(1.0 - share.y, share.x))
                      : mix_corners(v_colors, share);
    }
    uint mode = flags & TINT_MODE_BITS;
    return (flags & UNCUT) != 0u ? tinted_uncut(texel, tint, mode) : tinted(texel, tint, mode);
}

void main() {
    uint flags = uint(v_shape.w);
    ivec2 size = halves(uint(v_shape.z));
    vec2 from_corner = v_corner.xy + vec2(this_pixel() - v_shape.xy);
    vec4 steps = v_corner.z * from_corner.y < v_corner.w * from_corner.x ? v_upper : v_lower;
    // A little less, so that a tie goes to the lower texel whichever way the floats round.
    vec2 at = mat2(steps.xy, steps.zw) * from_corner - (vec2(size) + 16.0) / 2097152.0;
    if (!is_inside(ivec2(floor(at)), size)) discard;
    uvec4 texel = picture_texel(v_picture, ivec2(floor(at)));
    o_color = as_output(painted(texel, at / vec2(size), flags));
}
#endif

// The stages of core/render/filters, bit for bit. Each program defines one of the names below, and
// covers the clip. filters.c says what u_first and u_second hold for each.
#ifdef VERTEX
void main() { gl_Position = corner_of(u_clip); }
#else
uniform sampler2D u_canvas, u_second_canvas; // In the surface's coordinates.
uniform ivec4 u_first, u_second;
uniform ivec4 u_table[64];

uint table_at(uint index) { return uint(u_table[index >> 2][index & 3u]); }
uvec4 source_at(ivec2 pixel) { return canvas_pixel(u_canvas, pixel + u_surface.xy); }
uvec4 second_at(ivec2 pixel) { return canvas_pixel(u_second_canvas, pixel + u_surface.xy); }

uvec4 straighten(uvec4 pixel) {
    uint reciprocal = (255u * 65536u + pixel.a - 1u) / max(pixel.a, 1u);
    return uvec4((min(pixel.rgb, pixel.a) * reciprocal + 32768u) >> 16, pixel.a);
}

// A stage's image, stretched over its area.
uniform ivec4 u_image, u_image_steps;
uniform ivec4 u_image_area; // Where in the area the clip's corner is, and the area's size.

uvec4 image_at(ivec2 pixel, bool repeats) {
    ivec2 at = u_image_area.xy + pixel - u_clip.xy;
    if (repeats) at %= u_image_area.zw;
    if (!is_inside(at, u_image_area.zw)) return uvec4(0u);
    uvec4 steps = uvec4(u_image_steps);
    long u = add(multiply(steps.xy, widen(at.x)), shift_right(steps.xy, 1));
    long v = add(multiply(steps.zw, widen(at.y)), shift_right(steps.zw, 1));
    return picture_texel(uvec4(u_image), ivec2(uvec2(u.y, v.y)));
}

#if defined(WHITE)
uvec4 filtered(ivec2 pixel) { return uvec4(255u); }

#elif defined(BOX)
uniform ivec4 u_source; // The first and last pixels that may be read.

uvec4 filtered(ivec2 pixel) {
    ivec2 from = u_first.xy + (pixel - u_clip.xy) * u_second.xy, size = u_first.zw;
    uvec4 sum = uvec4(uint(size.x * size.y) >> 1), mean;
    for (int y = 0; y < size.y; y++)
        for (int x = 0; x < size.x; x++)
            sum += source_at(clamp(from + ivec2(x, y), u_source.xy, u_source.zw));
    for (int i = 0; i < 4; i++) mean[i] = shift_right(multiply_words(sum[i], uint(u_second.z)), 31).x;
    return mean;
}

#elif defined(RECOLOR)
const int MATRIX = 0, GRADIENT = 1, CURVE = 2, DITHER = 3;

uvec4 recolored(uvec4 color, ivec2 pixel) {
    if (u_first.x == MATRIX) {
        ivec4 own = ivec4(color);
        ivec4 sums = u_table[0] * own.r + u_table[1] * own.g + u_table[2] * own.b +
                     u_table[3] * own.a + u_table[4];
        return uvec4(clamp(sums >> 12, 0, 255));
    }
    if (u_first.x == GRADIENT) {
        uvec3 parts = color.rgb * uvec3(u_second.xyz);
        uvec4 mapped = unpack(table_at((parts.r + parts.g + parts.b + 32768u) >> 16));
        return uvec4(mapped.rgb, fade(mapped, color.a).a);
    }
    uvec3 entries = uvec3(table_at(color.r), table_at(color.g), table_at(color.b));
    if (u_first.x == DITHER) {
        uvec2 at = uvec2(pixel - u_first.zw);
        uvec2 bits = uvec2(at.x ^ at.y, at.y);
        uint bayer = (bits.x & 1u) << 3 | (bits.y & 1u) << 2 | (bits.x & 2u) | (bits.y & 2u) >> 1;
        entries >>= 8u * uvec3(greaterThan(entries >> 16, uvec3(2u * bayer)));
    }
    return uvec4(entries & 255u, color.a);
}

uvec4 filtered(ivec2 pixel) {
    uvec4 own = source_at(pixel), result = premultiply(recolored(straighten(own), pixel));
    uint share = uint(u_first.y);
    return (own * (256u - share) + result * share + 128u) >> 8;
}

#elif defined(SHADOW)
uvec4 filtered(ivec2 pixel) {
    uvec4 own = source_at(pixel), shadow = unpack(table_at(second_at(pixel - u_first.xy).a));
    return min(own * uint(u_first.z) + fade(shadow, 255u - own.a), 255u);
}

#elif defined(DISPLACEMENT)
uvec4 filtered(ivec2 pixel) {
    uvec4 push = image_at(pixel, u_first.x != 0);
    push = push.a == 0u ? uvec4(128u) : straighten(push);
    return source_at(pixel + ivec2(signed_halves(table_at(push.r)).x, signed_halves(table_at(push.g)).y));
}

#elif defined(MASK)
uvec4 filtered(ivec2 pixel) {
    uint cover = (u_first.z != 0 ? second_at(pixel) : image_at(pixel, u_first.x != 0)).a;
    return fade(source_at(pixel), cover ^ uint(u_first.y));
}

#elif defined(VIGNETTE)
uniform ivec4 u_corner; // From the centre to the centre of the surface's pixel (0, 0).

uint squared_share(long corner, int pixel, int unit) {
    long rest, share = divide(magnitude(add(corner, multiply_ints(pixel, ONE))), widen(unit), rest);
    uint limited = uint(min(saturate_int(share) >> 3, 3 << 13));
    return limited * limited;
}

uvec4 filtered(ivec2 pixel) {
    uvec4 own = source_at(pixel), ramp = uvec4(u_second);
    uint square = squared_share(uvec2(u_corner.xy), pixel.x, u_first.x) +
                  squared_share(uvec2(u_corner.zw), pixel.y, u_first.y);
    if (square < ramp.x) return own;
    uint past = square - ramp.x;
    uvec4 shade = unpack(table_at(past >= ramp.y ? 255u : ((past >> ramp.z) * ramp.w + (1u << 21)) >> 22));
    return uvec4(min(fade(own, 255u - shade.a) + fade(shade, own.a), 255u).rgb, own.a);
}

#elif defined(WIPE)
uvec4 filtered(ivec2 pixel) {
    int along = clamp(u_first.x * pixel.x + u_first.y * pixel.y + u_first.z, 0, u_first.w - 1);
    long rest, place = divide(multiply_ints(2 * along + 1, ONE / 2), widen(u_first.w), rest);
    int softness = u_second.y, past = int(place.x) - u_second.x;
    int cover = past >= softness ? 255 : past <= 0 ? 0 : (past * 255 + softness / 2) / softness;
    return fade(source_at(pixel), uint(cover ^ u_second.z));
}
#endif

void main() { o_color = as_output(filtered(this_pixel())); }
#endif

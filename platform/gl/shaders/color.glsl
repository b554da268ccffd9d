// The arithmetic of core/raster, on red, green, blue and alpha from 0 to 255.

// In place of a kwr_tint_mode: a tint that is premultiplied already.
const uint TINT_PREMULTIPLIED = 7u;
const uint TINT_MODE_BITS = 7u, TINT_BY_CORNERS = 8u;

uvec4 unpack(uint argb) { return uvec4(argb) >> uvec4(16u, 8u, 0u, 24u) & 255u; }
uint pack(uvec4 color) { return color.a << 24 | color.r << 16 | color.g << 8 | color.b; }
vec4 as_output(uvec4 color) { return vec4(color) / 255.0; }
uvec4 canvas_pixel(sampler2D canvas, ivec2 at) {
    return uvec4(texelFetch(canvas, at, 0) * 255.0 + 0.5);
}

uvec4 mul255(uvec4 a, uvec4 b) {
    uvec4 both = a * b + 128u;
    return (both + (both >> 8)) >> 8;
}

uvec4 fade(uvec4 color, uint level) { return mul255(color, uvec4(level)); }
uvec4 premultiply(uvec4 color) { return fade(uvec4(color.rgb, 255u), color.a); }

// As kwr_tint_factors.
uvec4 tint_factors(uvec4 tint) {
    uvec3 both = tint.rgb * tint.a + 1u;
    return uvec4((both + (both >> 8)) >> 8, tint.a);
}

uvec4 tinted(uvec4 texel, uvec4 tint, uint mode) {
    if (mode == TINT_PREMULTIPLIED) return mul255(texel, tint);
    if (mode == TINT_MULTIPLY) return mul255(texel, tint_factors(tint));
    uvec4 alpha = uvec4(texel.a), headroom = alpha - min(texel, alpha), result;
    if (mode <= TINT_SCREEN) {
        result = mul255(tint, mode == TINT_SCREEN ? headroom : alpha);
        if (mode != TINT_FILL) result += texel;
    } else {
        uvec4 dark = uvec4(mode == TINT_OVERLAY ? lessThan(2u * texel, alpha)
                                                : lessThan(tint, uvec4(128u)));
        result = dark * mul255(2u * texel, tint) +
                 (1u - dark) * (alpha - mul255(2u * headroom, 255u - tint));
    }
    return min(fade(uvec4(result.rgb, texel.a), tint.a), 255u);
}

// `place` is a share of the picture's sides.
uvec4 mix_corners(uvec4 corners, vec2 place) {
    uvec2 share = uvec2(clamp(place, 0.0, 1.0) * 256.0 + 0.5);
    uint far = max(share.x, share.y), near = min(share.x, share.y);
    return (unpack(corners.x) * (256u - far) +
            unpack(share.x > share.y ? corners.y : corners.z) * (far - near) +
            unpack(corners.w) * near + 128u) >> 8;
}
